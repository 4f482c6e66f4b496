//! The commands that fit in one file each. `check` and `gate` have folders of their own.

pub mod explain;
pub mod fuzz;
pub mod generate;
pub mod merge;
pub mod replay;
pub mod score;
pub mod solve;
pub mod verify;

use crate::error::{Error, Result};

/// The option with this name, or an error that lists them all.
pub fn choose<T>(
    what: &str,
    wanted: &str,
    options: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T> {
    let mut names = Vec::new();
    for (name, option) in options {
        if name == wanted {
            return Ok(option);
        }
        names.push(name);
    }
    Err(Error::Usage(format!("there is no {what} `{wanted}`; choose from {}", names.join(", "))))
}
