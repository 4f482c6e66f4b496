//! The `banrye` command: it parses the command line, calls the other crates, and prints. It is a
//! library only so that the snapshot tests can call it.
//!
//! | File | Job |
//! |---|---|
//! | `main` | The program, which calls [`run`] |
//! | `commands/` | A file for each command, with its name |
//! | `args` | The options that several commands share |
//! | `input/` | Reads boards from files, folders and standard input |
//! | `console` | Results on standard output, and all else on standard error |
//! | `recorder` | Follows a long run, and has it stored in `--out` |
//! | `deaths` | Turns an engine that dies or hangs into a finding |
//! | `error` | Why a command gave no verdict, and its exit code |
//!
//! ```
//! let mut output = Vec::new();
//! assert_eq!(banrye::run(["banrye", "gen", "pinball", "--cases", "2"], &mut output), 0);
//! assert!(output.starts_with(b"2\n"));
//! ```

mod args;
mod commands;
mod console;
mod deaths;
mod error;
mod input;

mod recorder;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use banrye_report::store;
use clap::Parser;

use self::console::Console;
use self::error::Error;

pub use crate::recorder::BUILT_FROM;

/// Runs a command line, program name first, and returns its exit code.
/// Results go to `output`; progress and warnings go to standard error.
pub fn run(
    arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    output: &mut dyn Write,
) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let command = match commands::Cli::try_parse_from(&arguments) {
        Ok(cli) => cli.command,
        Err(error) => {
            // There is nowhere left to report a failure to print.
            _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let typed: Vec<String> = arguments.iter().skip(1).map(console::quoted).collect();
    let out = command.out().map(Path::to_owned);
    match command.run(&mut Console::new(output, format!("banrye {}", typed.join(" ")))) {
        Ok(verdict) => verdict as u8,
        Err(Error::ClosedPipe) => 0,
        Err(error) => {
            console::error(&error);
            // The last run's verdict must not pass for this one's.
            if let Some(Err(other)) = out.map(|folder| store::retire(&folder))
                && other.to_string() != error.to_string()
            {
                console::error(&other.into());
            }
            error.exit_code()
        }
    }
}
