//! Barcodes as functions of one variable, and as vectors.
//!
//! ```
//! use rankbeat::vector::{self, Landscape};
//! use rankbeat::{Bar, Barcode, Direction, Grid};
//!
//! let bars = Barcode::from_bars(Direction::Sublevel, [Bar::finite(0.0, 4.0), Bar::finite(1.0, 3.0)])?;
//! let grid = Grid::new(0.0, 4.0, 5)?;
//! assert_eq!(vector::betti_curve(&bars, grid), [1, 2, 2, 1, 0]);
//! assert_eq!(Landscape::of(&bars)?.sample(grid, 2), [[0.0, 1.0, 2.0, 1.0, 0.0], [0.0, 0.0, 1.0, 0.0, 0.0]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod curves;
mod haar;
mod image;
mod landscape;

pub use curves::{betti_curve, euler_curve};
pub use haar::haar;
pub use image::Image;
pub use landscape::Landscape;
