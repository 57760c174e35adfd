//! How a command fails.

use anyhow::anyhow;
use std::fmt;
use std::path::Path;

/// Flags that cannot work together, or with this input.
#[derive(Debug)]
pub struct Usage(pub String);

impl Usage {
    /// Refuses a flag that is given, and does not apply under the value of `choice`.
    pub fn unless_all_apply<const N: usize>(
        choice: &str,
        flags: [(&str, bool, bool); N],
    ) -> Result<(), Self> {
        let idle = flags.into_iter().find(|&(_, is_given, applies)| is_given && !applies);
        idle.map_or(Ok(()), |(flag, ..)| {
            Err(Self(format!("{flag} has no meaning for this {choice}; leave it out")))
        })
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

pub trait InFile<T> {
    /// Names the file that an error is about.
    fn in_file(self, path: &Path) -> anyhow::Result<T>;
}

impl<T, E: fmt::Display> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> anyhow::Result<T> {
        self.map_err(|cause| anyhow!("{}: {cause}", path.display()))
    }
}
