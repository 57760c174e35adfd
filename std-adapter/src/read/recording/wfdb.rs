//! WFDB annotation files, as PhysioNet's `annot(5)` describes them.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Event, Found, Options, has_extension};
use crate::read::{Problem, ReadError, Source, Unit};
use crate::{Beat, Tick};

/// The usual annotators of beats, the audited one first.
const ANNOTATORS: [&str; 8] = ["atr", "qrsc", "qrs", "ecg", "wqrs", "gqrs", "ari", "wabp"];

const SKIP: u16 = 59;
const AUX: u16 = 63;
const NOTE: u16 = 22;

pub(super) fn is_annotator(path: &Path) -> bool {
    has_extension(path, &ANNOTATORS)
}

/// The annotation file that `path` means: itself, or the one beside a header or a record's name.
pub(super) fn annotation_file(path: &Path) -> Option<PathBuf> {
    let is_record = path.extension().is_none() && !path.exists() && path != Path::new("-");
    if is_record || has_extension(path, &["hea"]) {
        return ANNOTATORS.iter().map(|each| path.with_extension(each)).find(|file| file.is_file());
    }
    is_annotator(path).then(|| path.to_owned())
}

pub(super) fn read(
    source: Source,
    hertz_in_header: Option<f64>,
    options: &Options,
) -> Result<Found, ReadError> {
    let mut annotations = Annotations { source, offset: 0, time: 0, code: 0, hertz: None };
    let mut last = annotations
        .next_beat()?
        .ok_or_else(|| annotations.error("it has no beats; give a file of beat annotations"))?;
    let (unit, ms_per_count) = match (options.unit, annotations.hertz.or(hertz_in_header)) {
        (Some(unit), _) if unit != Unit::Bpm => (unit, unit.to_ms(1.0)),
        (_, Some(hertz)) => {
            let tick =
                Tick::per_second(hertz as u16).ok().filter(|_| hertz == f64::from(hertz as u16));
            (tick.map_or(Unit::Milliseconds, Unit::Ticks), 1000.0 / hertz)
        }
        _ => {
            let advice = "no sampling frequency is given; put the record's .hea file beside it, or pass --unit such as 1/360s";
            return Err(ReadError::of(&annotations.source.name, advice));
        }
    };
    let uses_labels = !options.ignore_labels;
    let origin_ms = last.time as f64 * ms_per_count;
    let next = move || -> Result<Option<Event>, ReadError> {
        let Some(beat) = annotations.next_beat()? else { return Ok(None) };
        let before = std::mem::replace(&mut last, beat);
        if beat.time < before.time {
            return Err(
                annotations.error("a beat comes before the last; sort the file with sortann")
            );
        }
        let is_flagged = uses_labels && !(before.is_normal && beat.is_normal);
        let counts = beat.time.abs_diff(before.time) as f64;
        let ms = if let Unit::Ticks(_) = unit { unit.to_ms(counts) } else { counts * ms_per_count };
        Ok(Some((if is_flagged { Beat::Flagged } else { Beat::Interval }, ms)))
    };
    let layout =
        format!("WFDB annotations, labels {}", if uses_labels { "used" } else { "ignored" });
    Ok(Found { origin_ms, ..Found::new(layout, unit, next) })
}

/// The record line is `name signals frequency[/counter frequency] …`.
pub(super) fn hertz_in_header(annotations: &Path) -> Option<f64> {
    let header =
        ["hea", "HEA"].iter().find_map(|each| fs::read(annotations.with_extension(each)).ok())?;
    let header = String::from_utf8_lossy(&header);
    let record =
        header.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'))?;
    frequency(record.split_whitespace().nth(2)?.split('/').next()?)
}

fn frequency(text: &str) -> Option<f64> {
    text.parse().ok().filter(|hertz| (1.0..=1e9).contains(hertz))
}

#[derive(Clone, Copy)]
struct Mark {
    time: i64,
    /// Whether it came from the sinus node: N, L, R, or B for a bundle branch block of no side.
    is_normal: bool,
}

struct Annotations {
    source: Source,
    offset: u64,
    time: i64,
    /// The code of the last annotation.
    code: u16,
    /// The time resolution, if a note has given it.
    hertz: Option<f64>,
}

impl Annotations {
    fn next_beat(&mut self) -> Result<Option<Mark>, ReadError> {
        loop {
            let word = self.word()?;
            match (word >> 10, word & 1023) {
                (0, 0) => return Ok(None),
                (SKIP, _) => {
                    let step =
                        (u32::from(self.word()?) << 16 | u32::from(self.word()?)).cast_signed();
                    self.time = self.time.saturating_add(step.into());
                }
                (AUX, length) => self.take_text(length.into())?,
                (60..=62, _) => {}
                (50..=58, _) => {
                    return Err(self.error("this is no annotation; give a WFDB annotation file"));
                }
                (code, step) => {
                    (self.time, self.code) = (self.time.saturating_add(step.into()), code);
                    if matches!(code, 1..=13 | 25 | 30 | 34 | 35 | 38 | 41) {
                        return Ok(Some(Mark {
                            time: self.time,
                            is_normal: matches!(code, 1..=3 | 25),
                        }));
                    }
                }
            }
        }
    }

    fn take_text(&mut self, length: usize) -> Result<(), ReadError> {
        let mut padded = vec![0; length.next_multiple_of(2)];
        self.fill(&mut padded)?;
        let text = String::from_utf8_lossy(&padded);
        if let Some(hertz) = text.strip_prefix("## time resolution:").filter(|_| self.code == NOTE)
        {
            self.hertz = frequency(hertz.trim_matches([' ', '\0']));
        }
        Ok(())
    }

    fn word(&mut self) -> Result<u16, ReadError> {
        let mut bytes = [0; 2];
        self.fill(&mut bytes).map(|()| u16::from_le_bytes(bytes))
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), ReadError> {
        self.source.bytes.read_exact(bytes).map_err(|cause| match cause.kind() {
            std::io::ErrorKind::UnexpectedEof => {
                self.error("the file ends without its end mark; fetch a whole copy")
            }
            _ => ReadError::of(&self.source.name, cause),
        })?;
        self.offset += bytes.len() as u64;
        Ok(())
    }

    fn error(&self, cause: &str) -> ReadError {
        ReadError::of(
            &self.source.name,
            Problem::Format(format!("at byte {}, {cause}", self.offset)),
        )
    }
}
