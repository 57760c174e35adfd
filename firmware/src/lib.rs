//! The board-independent parts of the rankbeat monitor.
//!
//! [`App`] is the application loop that every board shares. The [`max30003`] driver, the
//! flash [`store`] and the [`shelf`] for models work without it, in any executor.

#![no_std]
#![warn(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used, clippy::expect_used)]

#[macro_use]
mod log;
mod app;
mod continuity;
pub mod max30003;
mod outbox;
pub mod shelf;
pub mod store;

pub use app::App;
pub use outbox::Serial;
