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

mod complex;
mod error;
mod field;
mod matrix;
mod meter;
mod rips;
mod union_find;

pub use complex::Complex;
pub use error::FiltrationError;
pub(crate) use meter::Meter;
pub use meter::Progress;
pub use rips::{Class, Rips};

#[inline]
fn simplex_hash(simplex: &[u32]) -> u64 {
    simplex
        .iter()
        .fold(0, |hash: u64, &vertex| {
            (hash.rotate_left(26) ^ u64::from(vertex)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
        .rotate_left(26)
}
