//! Suunto's logs, which hold milliseconds at `DeviceLog`, `R-R`, `Data`.

use quick_xml::events::Event as Xml;
use serde_json::Value;

use super::{Event, Found};
use crate::Beat;
use crate::read::{Problem, ReadError, Source, Unit};

const MAX_MIB: u64 = 128;
const MAX_DEPTH: usize = 64;
const PATH: [&str; 3] = ["DeviceLog", "R-R", "Data"];

pub(super) fn read_xml(source: Source) -> Result<Found, ReadError> {
    let name = source.name.clone();
    let text = source.document(MAX_MIB)?;
    let mut reader = quick_xml::Reader::from_str(&text);
    let (mut open, mut data) = (Vec::new(), String::new());
    loop {
        let event = reader.read_event();
        let error = |cause: String| {
            let before = text.bytes().take(reader.buffer_position() as usize);
            let line = 1 + before.filter(|&byte| byte == b'\n').count() as u64;
            ReadError::at(&name, line, format!("{cause}; export the log again"))
        };
        match event.map_err(|cause| error(cause.to_string()))? {
            Xml::Start(_) if open.len() == MAX_DEPTH => {
                return Err(error(format!("elements nest over {MAX_DEPTH} deep")));
            }
            Xml::Start(element) => {
                let element = element.local_name();
                open.push(
                    PATH.into_iter().find(|each| element.as_ref() == *each).unwrap_or_default(),
                );
            }
            Xml::End(_) => {
                open.pop();
                data.push(' ');
            }
            Xml::Text(text) if open.ends_with(&PATH) => data.push_str(&text),
            Xml::CData(text) if open.ends_with(&PATH) => data.push_str(&text),
            Xml::GeneralRef(_) if open.ends_with(&PATH) => data.push(' '),
            Xml::Eof if open.is_empty() => break,
            Xml::Eof => return Err(error("the file is cut short".into())),
            _ => {}
        }
    }
    found(&name, data.split_whitespace().map(|word| word.parse().map_err(|_| word.to_owned())))
}

pub(super) fn read_json(source: Source) -> Result<Found, ReadError> {
    #[derive(serde::Deserialize)]
    struct Document {
        #[serde(rename = "DeviceLog")]
        log: Option<Log>,
    }
    #[derive(serde::Deserialize)]
    struct Log {
        #[serde(rename = "R-R")]
        intervals: Option<Value>,
    }
    let name = source.name.clone();
    let document: Document = serde_json::from_str(&source.document(MAX_MIB)?)
        .map_err(|cause| ReadError::of(&name, format!("{cause}; give a Suunto log")))?;
    let intervals = document.log.and_then(|log| log.intervals).unwrap_or_default();
    let values = intervals["Data"].as_array().into_iter().flatten();
    found(&name, values.map(|value| value.as_f64().ok_or_else(|| value.to_string())))
}

fn found(
    name: &str,
    values: impl Iterator<Item = Result<f64, String>>,
) -> Result<Found, ReadError> {
    let check = |value: Result<f64, String>| match value {
        Ok(ms) if (0.0..f64::INFINITY).contains(&ms) => Ok(ms),
        Ok(ms) => Err(Problem::Negative(ms)),
        Err(text) => Err(Problem::not_a_number(&text)),
    };
    let values: Vec<_> =
        values.map(check).collect::<Result<_, _>>().map_err(|cause| ReadError::of(name, cause))?;
    if values.is_empty() {
        let advice =
            "it has no DeviceLog/R-R/Data; give a Suunto log that was recorded with a chest strap";
        return Err(ReadError::of(name, advice));
    }
    let mut events = values.into_iter().map(|ms| -> Event { (Beat::Interval, ms) });
    Ok(Found::new("Suunto log", Unit::Milliseconds, move || Ok(events.next())))
}
