//! Each fast algorithm against a slow, obvious one, and against a peer's values.

mod baseline;
mod cleaning;
mod figures;
mod grid;
mod monitor;
mod signal;
mod summary;
mod window;
