//! The board-independent parts of the rankbeat monitor.
//!
//! [`App`] is the application loop that every board shares.

#![no_std]
#![warn(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used, clippy::expect_used)]

#[macro_use]
mod log;
mod app;
mod continuity;
mod outbox;

pub use app::App;
pub use outbox::Serial;
