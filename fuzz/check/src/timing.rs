//! The files whose time is set against the judge's limit.

use std::path::Path;
use std::time::Duration;

use banrye_core::text;
use banrye_harness::{Engines, Rules, Shapes, TRIAL_CASES, like_the_judges};
use banrye_report::{Finding, Kind, Report, Saved, Status, counted, store};

use crate::input::Input;
use crate::program::{Mode, PATIENCE, Program, Run};
use crate::symptom::Symptom;
use crate::{GivenFile, judge, wording};

const STEP: &str = "time and memory";

pub struct TimedFile<P: Rules> {
    pub given: GivenFile<P>,
    /// Whether its cases are known to be ordinary. A user's own may be worst cases.
    pub is_ordinary: bool,
    limit: Duration,
    /// When a run of it is ended.
    pub cut_off: Duration,
}

/// What comes of an ordinary file that was cut off.
pub enum Overdue {
    Blamed(Finding),
    /// The second run was not cut off.
    Finished(Run),
    Unproven,
}

/// Each file with a run that says how long all its cases take. One that crashed or hung does not.
fn timings<'t, P: Rules>(
    files: &'t [TimedFile<P>],
    runs: &'t [Option<Run>],
) -> impl Iterator<Item = (&'t TimedFile<P>, &'t Run)> {
    let ran = files.iter().zip(runs).filter_map(|(file, run)| Some((file, run.as_ref()?)));
    ran.filter(|(file, run)| {
        run.is_right() || run.symptom == Some(Symptom::Stuck) && !file.given.input.is_small()
    })
}

pub fn is_close<P: Engines + Shapes>(files: &[TimedFile<P>], runs: &[Option<Run>]) -> bool {
    timings(files, runs).any(|(file, run)| file.is_close(run))
}

/// Adds the step that says how the slowest run compares with the limits.
pub fn describe<P: Engines + Shapes>(
    files: &[TimedFile<P>],
    runs: &[Option<Run>],
    program: &Program,
    out: &Path,
    report: &mut Report,
) {
    let untimed = files.len() - timings(files, runs).count();
    if untimed > 0 && report.findings.is_empty() {
        let when = if program.is_stopped() { " before the check had to end" } else { "" };
        let detail = format!("{} did not finish{when}", counted(untimed, "timed file"));
        return report.step(STEP, Status::CouldNotRun, detail);
    }
    let share = |(file, run): &(&TimedFile<P>, &Run)| run.time.div_duration_f64(file.limit);
    let slowest = timings(files, runs).max_by(|a, b| share(a).total_cmp(&share(b)));
    let Some((file, run)) = slowest else { return };
    let (status, note) = file.judge(program, run, report);
    report.step(STEP, status, file.figures(run));
    if note.is_empty() {
        return;
    }
    report.note(note);
    if file.is_ordinary {
        report.note(
            match store::write_input(out, &format!("timed-{}", P::NAME), &file.given.input.text()) {
                Ok(path) => format!("To profile it, run it on {}.", path.display()),
                Err(error) => format!("The timed input could not be saved: {error}"),
            },
        );
    }
}

impl<P: Engines + Shapes> TimedFile<P> {
    /// The user's own inputs, or else one like the judge's. `limit` is for 50 cases.
    pub fn all(mut given: Vec<GivenFile<P>>, limit: Duration) -> Vec<Self> {
        let ordinary = like_the_judges::<P>();
        if given.is_empty() {
            let input = Input::plain(&ordinary);
            given.push(GivenFile { name: "the input".into(), input, foreign: None });
        }
        let timed = |given: GivenFile<P>| {
            let input = &given.input;
            let limit = limit * input.cases.len().div_ceil(TRIAL_CASES).max(1) as u32;
            let cut_off = if input.is_small() { PATIENCE } else { limit * judge::LEEWAY };
            Self { is_ordinary: *input.cases == ordinary, given, limit, cut_off }
        };
        given.into_iter().map(timed).collect()
    }

    /// Whether the judge's machine could put the run on either side of the limit.
    fn is_close(&self, run: &Run) -> bool {
        let close = self.limit / judge::LEEWAY..=self.limit * judge::LEEWAY;
        run.is_complete && close.contains(&run.time)
    }

    fn figures(&self, run: &Run) -> String {
        let time = if run.is_complete {
            format!("{:.2}", run.time.as_secs_f64())
        } else {
            format!("over {}", self.cut_off.as_secs_f64())
        };
        let cases = counted(self.given.input.cases.len(), "case");
        format!(
            "{time} s of CPU time (the limit is {} s) and {} MB ({} MB), on {}",
            self.limit.as_secs_f64(),
            run.peak_memory.div_ceil(1 << 20),
            judge::MEMORY >> 20,
            if self.is_ordinary {
                format!("{cases} like the judge's")
            } else {
                format!("{cases} in {}", self.given.name)
            },
        )
    }

    /// The step's status, and a note unless all is clear.
    fn judge(&self, program: &Program, run: &Run, report: &Report) -> (Status, &'static str) {
        let is_blamed = |saved: &Saved| saved.finding.kind() == Some(Kind::TimeLimit);
        let is_within = run.is_complete && run.time <= self.limit;
        match (self.is_close(run), program.build.is_handicapped) {
            _ if report.findings.iter().any(is_blamed) => (Status::Failed, ""),
            (false, _) if is_within => (Status::Passed, ""),
            (true, true) => (
                if is_within { Status::Passed } else { Status::CouldNotRun },
                "Its answers to the timed file were right, and its time is close to the limit under CPython. The judge runs PyPy, which is often many times faster. Install pypy3 to settle the time.",
            ),
            (true, false) if is_within => (
                Status::Passed,
                "It takes over half the time limit here. The judge's machine and cases differ from these, so it may or may not pass.",
            ),
            (true, false) => (
                Status::CouldNotRun,
                "It is over the time limit here, but by less than twice. The judge's machine and cases differ from these, so it may or may not pass.",
            ),
            (false, true) => (
                Status::CouldNotRun,
                "It takes over twice the time limit under CPython, but the judge runs PyPy, which is often many times faster. Install pypy3 for a verdict.",
            ),
            (false, false) if self.is_ordinary => (
                Status::CouldNotRun,
                "Slow: it took over twice the time limit once, and a second run did not confirm that. Check it again with a longer --time.",
            ),
            (false, false) => (
                Status::CouldNotRun,
                "Slow: it did not finish this input in twice the limit, but the input may be harder than any of the judge's. Without --input, it is timed on ordinary cases.",
            ),
        }
    }

    /// Sees whether a run that was cut off is the solution's fault.
    pub fn look_into(&self, program: &Program, run: &Run) -> Overdue {
        // Under CPython only an endless loop is a fault, and finding that is a
        // second run in itself.
        let is_handicapped = program.build.is_handicapped;
        let rerun = || program.confirm(Mode::Timed, &self.given.input, self.cut_off);
        let (again, slowest) =
            rayon::join(|| (!is_handicapped).then(rerun), || self.slowest(program));
        let is_confirmed = match again {
            Some(run) if run.symptom == Some(Symptom::Stuck) => true,
            Some(run) if !run.cancelled => return Overdue::Finished(run),
            _ => slowest.as_ref().is_some_and(|slowest| slowest.is_loop),
        };
        if !is_confirmed || !program.runs_trivial_program(&self.given.input) {
            return Overdue::Unproven;
        }
        let summary = format!(
            "Time limit: {} takes over {} s on {} like the judge's, and the limit is {} s",
            program.name(),
            self.cut_off.as_secs_f64(),
            counted(self.given.input.cases.len(), "case"),
            self.limit.as_secs_f64()
        );
        let notes = Vec::from_iter(slowest.map(|slowest| self.diagnosis(slowest)));
        Overdue::Blamed(Finding {
            summary,
            notes,
            ..wording::bare(Kind::TimeLimit, &self.given.input, run)
        })
    }

    fn diagnosis(&self, SlowestAlone { case, time, is_loop }: SlowestAlone) -> String {
        let header = text::write_case(&self.given.input.cases[case]);
        let header = header.lines().next().unwrap_or_default();
        let case = format!("case {} (header `{header}`)", case + 1);
        match time {
            None if is_loop => format!(
                "It seems to be an endless loop: {case} alone is still running after {} s, while slightly smaller ones take next to no time.",
                PATIENCE.as_secs()
            ),
            None => format!(
                "It seems to be only slow, as its time grows with the size. The slowest is {case}, at over {} s alone.",
                PATIENCE.as_secs()
            ),
            Some(time) => format!(
                "It is only slow: every case that was tried alone finishes. The slowest is {case}, at {:.2} s.",
                time.as_secs_f64()
            ),
        }
    }

    /// Times the cases alone, the smallest first, until one is cut off or they have taken long.
    /// Then the largest is tried too. `None` if the check ends first.
    fn slowest(&self, program: &Program) -> Option<SlowestAlone> {
        let (cases, mut times) = (&self.given.input.cases, Vec::<(usize, Duration)>::new());
        for (index, case) in cases.chunks(1).enumerate() {
            let start_up = times.iter().map(|&(_, time)| time).min().unwrap_or_default();
            let worked: Duration = times.iter().map(|&(_, time)| time - start_up).sum();
            if worked > PATIENCE && index + 1 < cases.len() {
                continue;
            }
            let run = program.run(Mode::Timed, &self.given.input.with(case), PATIENCE);
            if run.cancelled {
                return None;
            } else if run.symptom == Some(Symptom::Stuck) {
                // What this case should take, going by the last few and by brute
                // force's work on each.
                let scaled = |&(other, time): &(usize, Duration)| {
                    (time - start_up)
                        .mul_f64(P::work(&case[0]) as f64 / P::work(&cases[other]).max(1) as f64)
                };
                let expected = times.iter().rev().take(3).map(scaled).max().unwrap_or_default();
                return Some(SlowestAlone {
                    case: index,
                    time: None,
                    is_loop: expected * 10 < PATIENCE,
                });
            }
            times.push((index, run.time));
        }
        let slowest = times.into_iter().max_by_key(|&(_, time)| time);
        slowest.map(|(case, time)| SlowestAlone { case, time: Some(time), is_loop: false })
    }
}

struct SlowestAlone {
    case: usize,
    /// `None` if it was cut off.
    time: Option<Duration>,
    is_loop: bool,
}
