//! Persistent homology, rank functions and heart-rate variability.
//!
//! ```text
//! read -> signal | space -> filtration -> diagram -> rank, metric, vector -> learn -> write, plot
//!                     \-> bifiltration, shape
//! ```
//!
//! ```
//! use rankbeat::{Direction, Grid, rank::SampledRank, signal};
//!
//! let diagram = signal::persistence(&[700.0, 880.0, 780.0, 900.0], Direction::Sublevel)?;
//! assert_eq!(diagram.degree(0).finite(), [[780.0, 880.0]]);
//!
//! let rank = SampledRank::of(diagram.degree(0), Grid::new(700.0, 900.0, 5)?);
//! assert_eq!(rank.get(2, 3), Some(2)); // Both bars span 800 to 850.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`embedded`] is what a wearable runs, and [`link`] talks to one. The library never prints or
//! exits. Where an error advises a flag such as `--unit`, set the field or method of that name.

pub mod bifiltration;
pub mod diagram;
pub mod filtration;
pub mod learn;
pub mod link;
pub mod metric;
#[cfg(feature = "plot")]
pub mod plot;
pub mod rank;
pub mod read;
pub mod shape;
pub mod signal;
pub mod space;
mod support;
pub mod vector;
pub mod write;

pub use diagram::{Barcode, Diagram};
pub use filtration::Rips;
pub use rankbeat_core as embedded;
pub use rankbeat_core::link::Details;
pub use rankbeat_core::{Bar, Beat, Direction, Grid, Report, Settings, Tick};
pub use support::TooLarge;
