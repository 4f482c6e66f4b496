//! The command line. Each command has a file with its name, its options and its help.

pub mod check;
mod corpus;
mod coverage;
mod explain;
mod fuzz;
mod gate;
mod r#gen;
mod probe;
mod replay;
mod report;
mod run_target;
mod score;
mod slowest;
mod solve;
mod verify;

use std::path::Path;

use banrye_puzzles::with_puzzle;
use banrye_report::Verdict;
use clap::{CommandFactory, Parser, Subcommand};

use crate::console::Console;
use crate::error::Result;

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
    Gen(r#gen::Options),
    Verify(verify::Options),
    Replay(replay::Options),
    Fuzz(fuzz::Options),
    Corpus(corpus::Options),
    Coverage(coverage::Options),
    Gate(gate::Options),
    Slowest(slowest::Options),
    Score(score::Options),
    Report(report::Options),
    RunTarget(run_target::Options),
    Probe(probe::Options),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  banrye completions bash > ~/.local/share/bash-completion/completions/banrye"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// The folder whose report this command is to replace.
    pub fn out(&self) -> Option<&Path> {
        match self {
            Self::Check(options) => Some(&options.out.out),
            Self::Verify(options) => Some(&options.out.out),
            Self::Fuzz(options) => Some(&options.out.out),
            Self::Coverage(options) => Some(&options.out.out),
            Self::Gate(options) => Some(&options.out.out),
            Self::Report(options) if !options.reads_its_out() => Some(&options.out.out),
            _ => None,
        }
    }

    pub fn run(self, console: &mut Console<'_>) -> Result<Verdict> {
        match self {
            Self::Solve(options) => {
                with_puzzle!(options.puzzle, P => solve::run::<P>(&options, console))
            }
            Self::Explain(options) => {
                with_puzzle!(options.puzzle, P => explain::run::<P>(&options, console))
            }
            Self::Gen(options) => {
                with_puzzle!(options.puzzle, P => r#gen::run::<P>(&options, console))
            }
            Self::Replay(options) => replay::run(&options, console),
            Self::Corpus(options) => corpus::run(&options, console),
            Self::Coverage(options) => coverage::run(&options, console),
            Self::Probe(_) => probe::run(),
            Self::RunTarget(options) => run_target::run(&options),
            Self::Check(options) => {
                with_puzzle!(options.puzzle, P => check::run::<P>(&options, console))
            }
            Self::Gate(options) => gate::run(options, console),
            Self::Verify(options) => verify::run(&options, console),
            Self::Fuzz(options) => fuzz::run(&options, console),
            Self::Slowest(options) => slowest::run(&options, console),
            Self::Score(options) => score::run(&options, console),
            Self::Report(options) => report::run(&options, console),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "banrye", &mut script);
                console.print(&String::from_utf8_lossy(&script)).map(|()| Verdict::Pass)
            }
        }
    }
}
