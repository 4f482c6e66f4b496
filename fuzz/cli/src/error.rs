//! Why a command could not give a verdict.

use std::fmt::Display;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Usage(String),
    #[error("{file}: {error}")]
    Input { file: String, error: banrye_core::text::Error },
    /// Something could not be built, run or written.
    #[error("{0}")]
    Inconclusive(String),
    /// Whoever read the output has seen enough, which is no failure.
    #[error("the output was closed")]
    ClosedPipe,
}

impl Error {
    pub fn exit_code(&self) -> u8 {
        if matches!(self, Self::Usage(_) | Self::Input { .. }) { 2 } else { 3 }
    }
}

/// Says what was being attempted when a lower-level error came up, and whose fault it is.
pub trait Context<T> {
    fn or_usage(self, attempt: impl Display) -> Result<T>;
    fn or_inconclusive(self, attempt: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn or_usage(self, attempt: impl Display) -> Result<T> {
        self.map_err(|error| Error::Usage(format!("cannot {attempt}: {error}")))
    }

    fn or_inconclusive(self, attempt: impl Display) -> Result<T> {
        self.map_err(|error| Error::Inconclusive(format!("cannot {attempt}: {error}")))
    }
}
