//! The gate's end of a [`subject`](crate::subject). It is no part of this library's interface.

pub use banrye_runtime as runtime;
use banrye_runtime::protocol::{Answer, Blob};
use nanoserde::{DeBin, SerBin};

pub use crate::inputs::{Draft, Inputs, ROOM, Word};

/// The argument on which an example serves.
pub const SERVE: &str = "--serve-banrye";

/// The offer that takes an input's bytes, and gives the `Debug` text of the function's answer.
pub const ANSWER: &str = "example";
/// The one that gives the text of the input itself.
pub const TEXT: &str = "text";
/// The one that times many inputs at once. See [`laps`].
pub const LAPS: &str = "laps";
/// The one that says what comes at a place in an input. See [`inputs`].
pub const SURVEY: &str = "survey";
/// The one that gives the values to start from. See [`starts`].
pub const STARTS: &str = "starts";

/// The result where the type does not take the bytes. No `Debug` text has this first character.
pub const REFUSED: &str = "\0refused";
/// The result where the function panics.
pub const PANICS: &str = "\0panics";

pub(crate) fn packed(message: &impl SerBin) -> Answer {
    Answer {
        result: String::new(),
        detail: message.serialize_bin().into_iter().map(i64::from).collect(),
    }
}

fn unpacked<M: DeBin + Default>(answer: &Answer) -> M {
    M::deserialize_bin(&Vec::from_iter(answer.detail.iter().map(|&byte| byte as u8)))
        .unwrap_or_default()
}

/// The inputs of a type in another process. `ask` puts a case to its [`SURVEY`].
pub fn inputs(ask: impl Fn(Vec<u8>) -> Answer + Send + Sync + 'static) -> Inputs {
    Inputs::surveyed_by(move |place| unpacked(&ask(place.serialize_bin())))
}

/// Reads the answer of [`STARTS`].
pub fn starts(answer: &Answer) -> Vec<Draft> {
    unpacked(answer)
}

/// The case for [`LAPS`] that goes through these inputs so many times.
pub fn laps(laps: usize, inputs: &[&[u8]]) -> Vec<u8> {
    (laps, Vec::from_iter(inputs.iter().map(|&it| Blob(it.into())))).serialize_bin()
}
