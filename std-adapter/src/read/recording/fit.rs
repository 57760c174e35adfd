//! The `hrv` messages of Garmin's FIT files.
//!
//! Only the framing is needed to find them. The `fitparser` crate would load the whole file, and
//! can overflow on a malformed developer field.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};

use crc::{CRC_16_ARC, Crc, Digest};

use super::{Event, Found};
use crate::Beat;
use crate::read::{ReadError, Source, Unit};

const HRV_MESSAGE: u16 = 78;
const TIME_FIELD: u8 = 0;
const PADDING: u16 = 0xffff;
static CHECKSUM: Crc<u16> = Crc::<u16>::new(&CRC_16_ARC);

pub(super) fn is_fit(start: &[u8]) -> bool {
    start.get(8..12) == Some(b".FIT")
}

pub(super) fn read(source: Source) -> Result<Found, ReadError> {
    let mut file = Records {
        source,
        offset: 0,
        end: None,
        digest: CHECKSUM.digest(),
        definitions: Default::default(),
        intervals: VecDeque::new(),
    };
    if !file.find_intervals()? {
        let advice = "it has no beat-to-beat intervals; turn on \"Log HRV\" on the watch, and wear a chest strap";
        return Err(ReadError::of(&file.source.name, advice));
    }
    Ok(Found::new("Garmin FIT", Unit::Milliseconds, move || {
        file.find_intervals()?;
        Ok(file.intervals.pop_front().map(|ms| -> Event { (Beat::Interval, ms.into()) }))
    }))
}

/// The layout of the messages of one local type.
#[derive(Clone, Default)]
struct Definition {
    size: usize,
    is_big_endian: bool,
    /// Where the intervals lie in an `hrv` message.
    intervals: std::ops::Range<usize>,
}

struct Records {
    source: Source,
    offset: u64,
    /// Where the records of the current file end. Several files can be chained.
    end: Option<u64>,
    digest: Digest<'static, u16>,
    definitions: [Option<Definition>; 16],
    intervals: VecDeque<u16>,
}

impl Records {
    /// Reads on until an interval is waiting, and says whether one is.
    fn find_intervals(&mut self) -> Result<bool, ReadError> {
        while self.intervals.is_empty() {
            match self.end {
                None if self.source.peek()?.is_empty() => return Ok(false),
                None => self.header()?,
                Some(end) if self.offset < end => self.record()?,
                Some(_) => {
                    // The checksum of data and its checksum is zero.
                    self.take(2)?;
                    if std::mem::replace(&mut self.digest, CHECKSUM.digest()).finalize() != 0 {
                        return Err(self.error("the checksum is wrong"));
                    }
                    self.end = None;
                }
            }
        }
        Ok(true)
    }

    fn header(&mut self) -> Result<(), ReadError> {
        let start = self.take(12)?;
        let (&[length @ 12..=255, _, _, _, a, b, c, d, ..], true) = (&start[..], is_fit(&start))
        else {
            return Err(self.error("this is no FIT header"));
        };
        self.take(usize::from(length) - 12)?;
        self.end = Some(self.offset + u64::from(u32::from_le_bytes([a, b, c, d])));
        self.definitions = Default::default();
        Ok(())
    }

    fn record(&mut self) -> Result<(), ReadError> {
        let header = self.take(1)?[0];
        let local = match header >> 6 {
            0 => header & 15,
            1 => return self.define(header),
            // The header also holds a short time stamp.
            _ => header >> 5 & 3,
        };
        let definition = self.definitions[usize::from(local)].clone();
        let Definition { size, is_big_endian, intervals } =
            definition.ok_or_else(|| self.error("a message has no definition"))?;
        let message = self.take(size)?;
        let items =
            message[intervals].as_chunks().0.iter().map(|&bytes| word(bytes, is_big_endian));
        self.intervals.extend(items.filter(|&ms| ms != PADDING));
        Ok(())
    }

    fn define(&mut self, header: u8) -> Result<(), ReadError> {
        let fixed = self.take(5)?;
        let mut definition = Definition { is_big_endian: fixed[1] == 1, ..Definition::default() };
        let is_hrv = word([fixed[2], fixed[3]], definition.is_big_endian) == HRV_MESSAGE;
        for &[number, size, _] in self.take(3 * usize::from(fixed[4]))?.as_chunks().0 {
            let start = definition.size;
            definition.size += usize::from(size);
            if is_hrv && number == TIME_FIELD {
                definition.intervals = start..definition.size;
            }
        }
        let has_developer_fields = header & 0x20 != 0;
        if has_developer_fields {
            let count = usize::from(self.take(1)?[0]);
            definition.size +=
                self.take(3 * count)?.chunks(3).map(|field| usize::from(field[1])).sum::<usize>();
        }
        self.definitions[usize::from(header & 15)] = Some(definition);
        Ok(())
    }

    fn take(&mut self, count: usize) -> Result<Vec<u8>, ReadError> {
        let mut bytes = vec![0; count];
        self.source.bytes.read_exact(&mut bytes).map_err(|cause| match cause.kind() {
            ErrorKind::UnexpectedEof => self.error("the file is cut short"),
            _ => ReadError::of(&self.source.name, cause),
        })?;
        self.digest.update(&bytes);
        self.offset += count as u64;
        Ok(bytes)
    }

    fn error(&self, cause: &str) -> ReadError {
        ReadError::of(
            &self.source.name,
            format!("at byte {}, {cause}; export it again", self.offset),
        )
    }
}

fn word(bytes: [u8; 2], is_big_endian: bool) -> u16 {
    if is_big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) }
}
