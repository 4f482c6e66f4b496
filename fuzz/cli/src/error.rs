//! Why a command could not give a verdict.

use banrye_report::Error as RunError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("{file}: {error}")]
    Input { file: String, error: banrye_core::text::Error },
    /// Whoever read the output has seen enough, which is no failure.
    #[error("the output was closed")]
    ClosedPipe,
}

impl Error {
    pub fn usage(message: impl ToString) -> Self {
        RunError::Usage(message.to_string()).into()
    }

    pub fn exit_code(&self) -> u8 {
        if matches!(self, Self::Run(RunError::Usage(_)) | Self::Input { .. }) { 2 } else { 3 }
    }
}
