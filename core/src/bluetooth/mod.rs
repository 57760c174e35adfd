//! Bluetooth packets: heartbeats in, reports out. No radio stack is involved.
//!
//! ```
//! use rankbeat_core::bluetooth::Measurement;
//!
//! let (measurement, intervals) = Measurement::decode(&[0x10, 0x43, 0x72, 0x03, 0x8a, 0x03])?;
//! assert_eq!(measurement.bpm, 67);
//! assert!(intervals.eq([882, 906])); // In ticks of 1/1024 s: `Tick::BLUETOOTH`.
//! # Ok::<(), rankbeat_core::bluetooth::PacketError>(())
//! ```

mod measurement;
mod short_report;

pub use measurement::Measurement;
pub use short_report::ShortReport;

/// Why some bytes are no packet, or a packet does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum PacketError {
    /// The bytes end inside a field, or go on after the last.
    #[error("the packet's length does not match its flags; pass one whole notification")]
    Length,
    /// The buffer is too short.
    #[error("the packet does not fit the buffer; send fewer intervals at once")]
    NoRoom,
    /// A short report is of another version, or has a code that this one lacks.
    #[error("the short report is of an unknown version; update the receiver")]
    Version,
}
