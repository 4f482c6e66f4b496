//! `banrye check`

mod build;
mod hint;
mod inquiry;
mod output;
mod program;
mod search;
mod symptom;
mod trials;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use banrye_harness::finding::Finding;
use banrye_harness::{Puzzle, Standing, shrink};

use crate::args::{self, Out};
use crate::console::{self, Console, quoted};
use crate::error::Result;
use crate::puzzles::PuzzleName;
use crate::report::{Recorder, Verdict};
use crate::{input, interrupt, unix};
use inquiry::Inquiry;
use search::{Search, Suspect};
use symptom::Symptom;

/// Find the smallest input that a solution gets wrong
#[derive(clap::Args)]
#[command(after_help = "\
The solution runs with your rights: this is not a sandbox.

Examples:
  banrye check pinball Solution.java
  banrye check 5656 main.cpp --time 1m
  banrye check bricks -- node solution.js")]
pub struct Options {
    pub puzzle: PuzzleName,
    /// A C, C++, Java, Python or Rust source file, as it is
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    solution: Option<PathBuf>,
    /// How long to search [default: 10s for C, C++ and Rust, otherwise 25s]
    #[arg(long, value_name = "D", value_parser = args::duration)]
    time: Option<Duration>,
    /// The same seed gives the same cases in the same order
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also try floating bricks, or tables with no empty cell, which the statement leaves open
    #[arg(long)]
    corners: bool,
    /// Try only this input
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    out: Out,
    /// Instead of a file, any command that reads standard input
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub fn run<P: Puzzle>(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let started = Instant::now();
    let given = options
        .input
        .as_deref()
        .map(|path| input::all::<P>(Some(path)))
        .transpose()?
        .map(|(_, cases)| cases);
    interrupt::listen();
    let scratch = crate::files::scratch()?;
    let _orphanage = unix::Orphanage::open();
    let mut recorder = Recorder::open("check", &options.out.out)?;
    recorder.report.seed = Some(options.seed);
    let program = match &options.solution {
        Some(path) => build::from_source(path, scratch.path())?,
        None => build::from_command(&options.command, scratch.path()),
    };
    recorder.report.notes.extend(program.caveat.clone());

    let asked = if options.corners { Standing::Corner } else { Standing::Judge };
    let standing = given.as_deref().map_or(asked, |cases| shrink::standing::<P>(cases).max(asked));
    let deadline =
        options.time.map_or(started + program.default_time, |time| Instant::now() + time);
    let mut search = Search::<P>::new(
        &program,
        trials::Trials { seed: options.seed, standing, given },
        deadline,
    );
    while let Some(suspect) = search.next_suspect()? {
        let inquiry = Inquiry { program: &program, standing };
        let mut save = |finding: Finding| {
            console::status(format_args!("Found: {}", finding.summary));
            recorder.save(finding, |_, input| reproduce::<P>(options, input));
        };
        let Some(mut finding) = inquiry.pursue::<P>(&suspect)? else {
            search.note_slowness(&suspect);
            continue;
        };
        // The answers can still be checked behind these two.
        match suspect.symptom {
            Symptom::Misformatted => search.overlook_format(&suspect),
            Symptom::Undefined { .. } => search.drop_sanitizer(),
            _ => {
                finding.notes.extend(hint::likely_mistake(&finding, &search)?);
                // Undefined behaviour is the likeliest cause of anything else, and has a line number.
                let cause =
                    search.sanitize(&suspect)?.map(|cause: Suspect<P>| inquiry.pursue::<P>(&cause));
                [Some(finding), cause.transpose()?.flatten()].into_iter().flatten().for_each(save);
                break;
            }
        }
        save(finding);
    }

    search.conclude(&mut recorder.report);
    recorder.finish(console)
}

fn reproduce<P: Puzzle>(options: &Options, input: &Path) -> String {
    let solution = options.solution.iter().map(|path| {
        if path.to_string_lossy().starts_with('-') {
            Path::new(".").join(path)
        } else {
            path.clone()
        }
    });
    let separator = options.solution.is_none().then(|| "--".to_owned());
    let subject: Vec<String> = separator
        .into_iter()
        .chain(solution.map(quoted))
        .chain(options.command.iter().map(quoted))
        .collect();
    format!("banrye check {} --input {} {}", P::NAME, quoted(input), subject.join(" "))
}
