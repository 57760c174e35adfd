//! What to do where bars that never die need an end.

use std::fmt;

use crate::{Bar, Barcode};

/// A treatment of essential bars.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Essential {
    /// They stay.
    Keep,
    /// They are left out.
    Drop,
    /// They die at the last finite end of all the barcodes at hand.
    Cap,
    /// They die at this level. One that is not born by then is left out.
    CapAt(f64),
}

impl Essential {
    /// Itself, with the level of [`Cap`](Self::Cap) fixed by `barcodes`.
    pub fn resolved<'a>(self, barcodes: impl IntoIterator<Item = &'a Barcode>) -> Self {
        if self != Self::Cap {
            return self;
        }
        let ends = barcodes
            .into_iter()
            .flat_map(|barcode| barcode.ends().map(|end| (barcode.direction().sign() * end, end)));
        ends.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Self::Drop, |(_, end)| Self::CapAt(end))
    }

    /// A treated copy of `barcode`.
    pub fn apply(self, barcode: &Barcode) -> Barcode {
        let mut finite =
            Barcode::trusted(barcode.direction(), barcode.finite().to_vec(), Vec::new());
        match self.resolved([barcode]) {
            Self::CapAt(level) if level.is_finite() => {
                for &birth in barcode.essential() {
                    // A bar that would run backwards is the one to leave out.
                    let _ = finite.insert(Bar::finite(birth, level));
                }
                finite
            }
            Self::Drop => finite,
            _ => barcode.clone(),
        }
    }
}

impl fmt::Display for Essential {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keep => f.write_str("kept"),
            Self::Drop => f.write_str("dropped"),
            Self::Cap => f.write_str("capped"),
            Self::CapAt(level) => write!(f, "capped at {level}"),
        }
    }
}
