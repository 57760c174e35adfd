//! The firmware's log: `defmt` frames in an RTT ring buffer.

use std::{fmt, io};

use defmt_decoder::{DecodeError, Table};

use super::debugger::Debugger;
use super::{Image, QemuError};

const SIGNATURE: &[u8] = b"SEGGER RTT";
/// Offsets in the control block: the first channel's buffer, size, write and read positions.
const CHANNEL: u32 = 28;
const READ_POSITION: u32 = CHANNEL + 12;

/// A line that the firmware logged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    /// `trace`, `debug`, `info`, `warn` or `error`; `print` for a line without a level.
    pub level: &'static str,
    /// The formatted text.
    pub message: String,
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.level, self.message)
    }
}

/// Takes what waits in the first channel. Before the firmware has set it up, that is nothing.
pub(super) fn drain(debugger: &mut Debugger, control_block: u32) -> io::Result<Vec<u8>> {
    let block = debugger.read(control_block, READ_POSITION + 4)?;
    let words = block[CHANNEL as usize..].as_chunks().0;
    let [buffer, size, write, read] = std::array::from_fn(|index| u32::from_le_bytes(words[index]));
    if !block.starts_with(SIGNATURE) || write >= size || read >= size {
        return Ok(Vec::new());
    }
    let (end, wrapped) = if read <= write { (write, 0) } else { (size, write) };
    let mut bytes = debugger.read(buffer.wrapping_add(read), end - read)?;
    bytes.extend(debugger.read(buffer, wrapped)?);
    debugger.write_word(control_block.wrapping_add(READ_POSITION), write)?;
    Ok(bytes)
}

pub(super) fn decode(image: &Image, bytes: &[u8]) -> Result<Vec<LogLine>, QemuError> {
    let Some(table) = Table::parse(&image.elf).map_err(|cause| image.error(cause))? else {
        return Ok(Vec::new());
    };
    let mut decoder = table.new_stream_decoder();
    decoder.received(bytes);
    let mut lines = Vec::new();
    loop {
        lines.push(match decoder.decode() {
            Ok(frame) => LogLine {
                level: frame.level().map_or("print", |level| level.as_str()),
                message: frame.display_message().to_string(),
            },
            Err(DecodeError::Malformed) if table.encoding().can_recover() => {
                LogLine { level: "warn", message: "a line was cut by a full log buffer".into() }
            }
            Err(_) => return Ok(lines),
        });
    }
}
