//! From a space to its persistence diagram.
//!
//! ```
//! use rankbeat::Rips;
//!
//! let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
//! let diagram = Rips::new().max_dim(2).compute(&square)?;
//! assert_eq!(diagram.degree(1).finite(), [[1.0, 2f64.sqrt()]]);
//! # Ok::<(), rankbeat::filtration::FiltrationError>(())
//! ```

mod error;
mod field;
mod meter;
mod rips;
mod union_find;

pub use error::FiltrationError;
pub use meter::Progress;
pub use rips::{Class, Rips};
