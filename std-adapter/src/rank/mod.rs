//! Rank functions of diagrams.
//!
//! ```
//! use rankbeat::rank::SampledRank;
//! use rankbeat::{Bar, Barcode, Direction, Grid};
//!
//! let bars = Barcode::from_bars(Direction::Sublevel, [Bar::finite(1.0, 3.0)])?;
//! let rank = SampledRank::of(&bars, Grid::new(0.0, 4.0, 5)?);
//! assert_eq!(rank.rows()[1], [0, 1, 1, 0, 0]);
//! assert_eq!(rank.to_barcode()?, bars);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod sampled;

pub use sampled::{SampledRank, grid_over};
