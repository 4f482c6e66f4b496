//! Why a command could not give a verdict.

pub use banrye_runner::Context;
use banrye_runner::Error::{Inconclusive, Usage};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Run(#[from] banrye_runner::Error),
    #[error("{file}: {error}")]
    Input { file: String, error: banrye_core::text::Error },
    /// Whoever read the output has seen enough, which is no failure.
    #[error("the output was closed")]
    ClosedPipe,
}

impl Error {
    pub fn usage(message: impl ToString) -> Self {
        Usage(message.to_string()).into()
    }

    pub fn inconclusive(message: impl ToString) -> Self {
        Inconclusive(message.to_string()).into()
    }

    pub fn exit_code(&self) -> u8 {
        if matches!(self, Self::Run(Usage(_)) | Self::Input { .. }) { 2 } else { 3 }
    }
}
