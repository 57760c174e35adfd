//! The machines that the harness knows.

use std::fmt;
use std::str::FromStr;

/// A board that QEMU emulates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    /// The BBC micro:bit v1: a Cortex-M0 with 16 KiB of RAM.
    Microbit,
    /// Arm's MPS2 with the AN386 image: a Cortex-M4F.
    Mps2An386,
}

/// A name is that of no [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the boards are microbit and mps2-an386")]
pub struct UnknownBoard;

impl Board {
    /// Every board.
    pub const ALL: [Self; 2] = [Self::Microbit, Self::Mps2An386];

    /// QEMU's name for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Microbit => "microbit",
            Self::Mps2An386 => "mps2-an386",
        }
    }

    /// The Rust target to build for.
    pub const fn target(self) -> &'static str {
        match self {
            Self::Microbit => "thumbv6m-none-eabi",
            Self::Mps2An386 => "thumbv7em-none-eabihf",
        }
    }
}

impl AsRef<str> for Board {
    fn as_ref(&self) -> &str {
        self.name()
    }
}

impl FromStr for Board {
    type Err = UnknownBoard;

    fn from_str(name: &str) -> Result<Self, UnknownBoard> {
        Self::ALL.into_iter().find(|board| board.name() == name).ok_or(UnknownBoard)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
