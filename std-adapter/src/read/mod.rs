//! Reading signals, intervals and diagrams.
//!
//! ```
//! use rankbeat::read::{self, Source};
//!
//! let source = Source::new("pulse.txt", "3\n1.5\n2\n".as_bytes());
//! assert_eq!(read::signal(source)?, [3.0, 1.5, 2.0]);
//! # Ok::<(), rankbeat::read::ReadError>(())
//! ```

mod diagram;
mod error;
mod recording;
mod source;
mod table;
mod unit;

pub use diagram::diagram;
pub use error::{Problem, ReadError};
pub use recording::{Options, Reading, Recording};
pub use source::Source;
pub use unit::{Unit, UnitError};

/// Reads a column of finite numbers.
pub fn signal(source: Source) -> Result<Vec<f64>, ReadError> {
    let mut table = table::Table::new(source);
    let mut values = Vec::new();
    while let Some(value) = table.next_single_number()? {
        values.push(value);
    }
    Ok(values)
}
