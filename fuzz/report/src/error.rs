//! Why a command could not give a verdict.

use std::fmt::Display;

/// A result whose error is banrye's own [`Error`], unless another is named.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A message for the user. Its variant decides the exit code.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The user asked for something that cannot be done.
    #[error("{0}")]
    Usage(String),
    /// Something could not be built, run or written.
    #[error("{0}")]
    Inconclusive(String),
}

/// Says what was being attempted when a lower-level error came up, and whose fault it is.
pub trait Context<T> {
    /// Blames the request. The message is `cannot ATTEMPT: ERROR`.
    fn or_usage(self, attempt: impl Display) -> Result<T>;
    /// The same message, where the user is not at fault.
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
