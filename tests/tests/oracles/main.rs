//! Each fast algorithm against a slow, obvious one, and against a peer's values.

mod grid;
mod link;
mod monitor;
mod signal;
mod window;
