//! Runs a build whose core reports what it does, and tells what is near a change. It knows no puzzle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use banrye_core::text::{self, Case};
use banrye_harness::{Failure, Trace};
use banrye_probe::{ANSWER, READINGS_PER_BLOCK, Task, WATCHED};
use banrye_report::{Error, Result};

use super::Probe;
use super::launch::miscount;

/// One process gets at most so many, or it could print more than is kept of its output.
const MOST_CASES: usize = 512;

/// By file, the lines at which it was edited.
pub type Edits = BTreeMap<PathBuf, BTreeSet<usize>>;

pub struct Tracer {
    pub program: PathBuf,
    /// For each block of its code, whether it is near the change.
    watched: Vec<bool>,
}

/// What came of one file.
#[derive(Default)]
pub struct Traced {
    /// Each twice, as a check gives them.
    pub answers: Vec<[i64; 2]>,
    pub trace: Trace,
}

impl Tracer {
    /// Watches the blocks that hold an edited line. Where none does, as after an edit to a constant,
    /// it watches those of the edited files.
    pub fn new(program: PathBuf, edits: &Edits) -> Result<Self> {
        let listing = banrye_process::run(Command::new(&program).arg("blocks"))?;
        let listing = listing.or_fail("list the blocks of the core")?.stdout_text();
        let holding = |is_wanted: fn(&BTreeSet<usize>, usize) -> bool| -> Vec<bool> {
            let is_edited = |place: &str| {
                let (file, line) = place.rsplit_once(':')?;
                let (_, lines) = edits.iter().find(|(path, _)| Path::new(file).ends_with(path))?;
                Some(is_wanted(lines, line.parse().ok()?))
            };
            listing.lines().map(|it| it.split('\t').filter_map(is_edited).any(|it| it)).collect()
        };
        let mut watched = holding(|lines, line| lines.contains(&line));
        if !watched.contains(&true) {
            watched = holding(|_, _| true);
        }
        if watched.is_empty() {
            return Err(Error::Inconclusive("the core was built without its callbacks".into()));
        }
        Ok(Self { program, watched })
    }

    /// Each file up to the first that it does not survive, and how it died on that one.
    pub fn run<C: Case>(
        &self,
        puzzle: &str,
        engine: &str,
        files: &[Vec<C>],
    ) -> Result<(Vec<Traced>, Option<Failure>)> {
        let flags: String = self.watched.iter().map(|&it| if it { '1' } else { '0' }).collect();
        let probe =
            Probe { variable: Some((WATCHED, flags.into())), ..Probe::new(&self.program, engine) };

        let mut traced = Vec::new();
        while traced.len() < files.len() {
            let mut cases = 0;
            let lot = files[traced.len()..].iter().take_while(|file| {
                cases += file.len();
                cases == file.len() || cases <= MOST_CASES
            });
            let written: Vec<_> = lot.map(|file| text::write(file)).collect();
            let readings = probe.run_on(puzzle, Task::Trace, 1, &written)?;
            for file in readings.files.into_iter().map(|lines| self.read(lines, engine)) {
                if file.answers.len() != files[traced.len()].len() {
                    return Ok((traced, Some(miscount(engine))));
                }
                traced.push(file);
            }
            if readings.death.is_some() {
                return Ok((traced, readings.death));
            }
        }
        Ok((traced, None))
    }

    /// From the lines that the probe printed for one file.
    fn read(&self, lines: Vec<[i64; 2]>, engine: &str) -> Traced {
        let Traced { mut answers, mut trace } = Traced::default();
        trace.engine = engine.into();
        for case in lines.split_inclusive(|&[reading, _]| reading == ANSWER) {
            let (&[_, answer], readings) = case.split_last().expect("no piece is empty");
            let is_count = |reading: i64| (reading as usize).is_multiple_of(READINGS_PER_BLOCK);
            let work: i64 = readings.iter().filter(|it| is_count(it[0])).map(|it| it[1]).sum();
            for &[reading, value] in readings {
                let is_near = self.watched[reading as usize / READINGS_PER_BLOCK];
                // That a shortcut is taken says little of whether it matters, so the cases that take
                // it are also told apart by their answers and their work.
                let aspects = if is_near && is_count(reading) { 3 } else { 1 };
                for (aspect, value) in (0..aspects).zip([value, answer, work]) {
                    trace.add(reading as u64 * 3 + aspect, value as u64, is_near);
                }
            }
            answers.push([answer; 2]);
            trace.work += work as u64;
        }
        if answers.len() > 1 {
            trace.settle();
        }
        Traced { answers, trace }
    }
}
