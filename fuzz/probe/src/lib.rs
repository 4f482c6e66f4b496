//! What the gate can ask of the core. With `banrye-runtime` it makes the *probe*, a program that
//! links nothing else, and so builds in seconds with any checks.
//!
//! | File | Job |
//! |---|---|
//! | [`back_ends`] | The table of the core's back ends |
//! | [`solvers`] | Both puzzles' solvers, on cases as bytes |
//! | [`reader`] | The text reader, on any bytes |
//! | `main` | The program |

pub mod back_ends;
pub mod reader;
pub mod solvers;
