//! `banrye check`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use banrye_check::{CheckPlan, Solution};
use banrye_harness::{Puzzle, Rules};
use banrye_puzzles::PuzzleName;
use banrye_report::{ReportingCommand, Verdict};

use crate::args::Out;
use crate::console::{Console, quoted};
use crate::error::Result;
use crate::recorder::Recorder;
use crate::{args, input};

/// Find the smallest input that a solution gets wrong
#[derive(clap::Args)]
#[command(after_help = "\
The solution runs with your rights: this is not a sandbox.

Examples:
  banrye check pinball Solution.java
  banrye check 5656 main.cpp --time 1m
  banrye check bricks -- node solution.js")]
pub struct Options {
    #[arg(value_parser = crate::args::puzzle())]
    pub puzzle: PuzzleName,
    /// A C, C++, Java, Python or Rust source file, as it is
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    solution: Option<PathBuf>,
    /// How long to search. All but compiling ends in about twice this [default: 10s for C, C++ and Rust, otherwise 25s]
    #[arg(long, value_name = "D", value_parser = args::duration)]
    time: Option<Duration>,
    /// The same seed gives the same cases in the same order
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also try floating bricks, or tables with no empty cell, which the statement leaves open
    #[arg(long)]
    corners: bool,
    /// Try only this input, or each one in this folder
    #[arg(long, value_name = "PATH")]
    input: Option<PathBuf>,
    /// The time limit for 50 cases [default: the judge's 3s, or 15s for Python and commands]
    #[arg(long, value_name = "D", value_parser = args::duration)]
    time_limit: Option<Duration>,
    /// A flag for the compiler, such as -DLOCAL. Repeat it for each one
    #[arg(
        long = "flag",
        value_name = "FLAG",
        allow_hyphen_values = true,
        conflicts_with = "command"
    )]
    flags: Vec<String>,
    /// The interpreter for a .py file [default: pypy3, as on the judge, or else python3]
    #[arg(long, value_name = "PROGRAM", conflicts_with = "command")]
    python: Option<PathBuf>,
    #[command(flatten)]
    pub out: Out,
    /// Instead of a file, any command that reads standard input
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub fn run<P: Puzzle>(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let given = options.input.as_deref().map_or(Ok(Vec::new()), input::for_solution::<P>)?;
    let Options { seed, time, corners, time_limit, .. } = *options;
    let (flags, out) = (options.flags.clone(), options.out.out.clone());
    let plan = CheckPlan::<P> { seed, time, corners, given, flags, time_limit, out };
    let solution =
        options.solution.as_deref().map_or(Solution::Command(&options.command), |path| {
            Solution::Source(path, options.python.as_deref())
        });
    Recorder::open(&options.out.out, &|_, input| reproduce::<P>(options, input))?.record(
        ReportingCommand::Check,
        console,
        |journal| banrye_check::check(&solution, plan, journal),
    )
}

fn reproduce<P: Rules>(options: &Options, input: &Path) -> String {
    let solution = options.solution.iter().map(|path| {
        if path.to_string_lossy().starts_with('-') {
            Path::new(".").join(path)
        } else {
            path.clone()
        }
    });
    let separator = options.solution.is_none().then(|| "--".to_owned());
    let python = options.python.iter().map(|python| format!("--python {}", quoted(python)));
    let limit = options.time_limit.map(|limit| humantime::format_duration(limit).to_string());
    let subject: Vec<String> = python
        .chain(limit.map(|limit| format!("--time-limit {}", limit.replace(' ', ""))))
        .chain(options.flags.iter().map(|flag| format!("--flag {}", quoted(flag))))
        .chain(separator)
        .chain(solution.map(quoted))
        .chain(options.command.iter().map(quoted))
        .collect();
    format!("banrye check {} --input {} {}", P::NAME, quoted(input), subject.join(" "))
}
