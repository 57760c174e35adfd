//! The host's side of the serial link to a device.
//!
//! A [`Device`] works on any port whose reads time out. With the `qemu` feature, `qemu::Qemu` is
//! such a port.
//!
//! ```no_run
//! use std::{net::TcpStream, time::Duration};
//! use rankbeat::{Beat, Details, Settings, link::Device};
//!
//! let port = TcpStream::connect("localhost:4000")?;
//! port.set_read_timeout(Some(Duration::from_millis(100)))?;
//! let mut device = Device::connect(port)?;
//! device.start(Settings::DEFAULT, Details::NONE)?;
//! let reports = device.push(&[Beat::Interval(800); 64])?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod device;
#[cfg(all(feature = "qemu", unix))]
pub mod qemu;

pub use device::{Device, LinkError};
