//! The command line. Each command's options are beside its code.

use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::commands::{explain, fuzz, generate, merge, replay, score, solve, verify};
use crate::console::Console;
use crate::error::Result;
use crate::puzzles::with_puzzle;
use crate::report::Verdict;
use crate::{check, gate};

/// Counterexamples for SW Expert Academy's brick breaking (5656) and pinball (5650).
#[derive(Parser)]
#[command(
    name = "banrye",
    version,
    after_help = "\
Examples:
  banrye check pinball Solution.java   Find the smallest input that a solution gets wrong
  banrye solve bricks input.txt        Print the right answers
  banrye verify                        Compare every engine on both puzzles

Exit codes: 0 nothing found, 1 a finding, 2 bad usage or input, 3 inconclusive."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    Check(check::Options),
    Solve(solve::Options),
    Explain(explain::Options),
    Gen(generate::Options),
    Verify(verify::Options),
    Replay(replay::Options),
    Fuzz(fuzz::Options),
    Gate(gate::Options),
    Score(score::Options),
    Report(merge::Options),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  banrye completions bash > ~/.local/share/bash-completion/completions/banrye"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// The option of every command that makes a report.
#[derive(Args)]
pub struct Out {
    /// The folder for the report and the findings
    #[arg(long, value_name = "DIR", default_value = "banrye-out")]
    pub out: PathBuf,
}

/// Reads `--time` and its like. The limit keeps every deadline representable.
pub fn duration(text: &str) -> std::result::Result<std::time::Duration, String> {
    const YEAR: u64 = 365 * 24 * 60 * 60;
    let duration =
        humantime::parse_duration(text).map_err(|error| format!("{error}; try 30s, 10m or 2h"))?;
    if duration.is_zero() || duration.as_secs() > YEAR {
        return Err("must be over zero and at most a year".into());
    }
    Ok(duration)
}

impl Command {
    pub fn run(self, console: &mut Console<'_>) -> Result<Verdict> {
        match self {
            Self::Solve(options) => {
                with_puzzle!(options.puzzle, P => solve::run::<P>(&options, console))
            }
            Self::Explain(options) => {
                with_puzzle!(options.puzzle, P => explain::run::<P>(&options, console))
            }
            Self::Gen(options) => {
                with_puzzle!(options.puzzle, P => generate::run::<P>(&options, console))
            }
            Self::Replay(options) => {
                with_puzzle!(options.puzzle, P => replay::run::<P>(&options, console))
            }
            Self::Check(options) => {
                with_puzzle!(options.puzzle, P => check::run::<P>(&options, console))
            }
            Self::Gate(options) => gate::run(&options, console),
            Self::Verify(options) => verify::run(&options, console),
            Self::Fuzz(options) => fuzz::run(&options, console),
            Self::Score(options) => score::run(&options, console),
            Self::Report(options) => merge::run(&options, console),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "banrye", &mut script);
                console.print(&String::from_utf8_lossy(&script)).map(|()| Verdict::Pass)
            }
        }
    }
}
