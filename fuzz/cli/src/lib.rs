//! The `banrye` command. It is a library only so that the snapshot tests can call it.

mod args;
mod check;
mod checkout;
mod commands;
mod console;
mod draw;
mod error;
mod files;
mod fuzzer;
mod gate;
mod input;
mod interrupt;
mod process;
mod puzzles;
mod report;
#[allow(unsafe_code)]
mod unix;

use std::ffi::OsString;
use std::io::Write;

use clap::Parser;

use crate::console::Console;
use crate::error::Error;

/// Runs a command line, program name first, and returns its exit code.
/// Results go to `output`; progress and warnings go to standard error.
pub fn run(
    arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    output: &mut dyn Write,
) -> u8 {
    let command = match args::Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(error) => {
            // There is nowhere left to report a failure to print.
            _ = error.print();
            return error.exit_code() as u8;
        }
    };
    match command.run(&mut Console::new(output)) {
        Ok(verdict) => verdict.exit_code(),
        Err(Error::ClosedPipe) => 0,
        Err(error) => {
            console::error(&error);
            error.exit_code()
        }
    }
}
