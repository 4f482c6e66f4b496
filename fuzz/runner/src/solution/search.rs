//! Runs a solution on file after file, on all cores, until one looks wrong or time is up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use banrye_harness::Puzzle;
use banrye_harness::generate::shape::Scale;
use banrye_harness::generate::trials::Trials;
use banrye_harness::outcome::journal::{Event, Listener};
use banrye_harness::outcome::tally::Tally;
use banrye_harness::outcome::words::counted;

use super::program::{Mode, Program, Run};
use super::summary::Summary;
use super::symptom::Symptom;
use crate::error::Result;
use crate::process::interrupt;

/// The cases in a file for a program that is slow even on small boards.
const SHORT_FILE: usize = 3;

/// A file on which a run went wrong.
pub struct Suspect<P: Puzzle> {
    number: u64,
    pub cases: Vec<P::Case>,
    pub mode: Mode,
    pub symptom: Symptom,
}

pub struct Search<'s, P: Puzzle> {
    pub program: &'s Program,
    pub trials: Trials<P>,
    started: Instant,
    deadline: Instant,
    /// When a suspect was handed out. The time until the search goes on is given back to it.
    paused: Option<Instant>,
    sanitizing: bool,
    overlooks_format: bool,
    listener: Listener<'s>,
    state: Mutex<State<P>>,
}

struct State<P: Puzzle> {
    next: u64,
    /// Files to try again, which come before `next`.
    again: BTreeSet<u64>,
    /// By number. The lowest is taken first, so that a rerun meets the same one.
    suspects: BTreeMap<u64, Suspect<P>>,
    /// The answers to each file that ran to its end.
    answered: BTreeMap<u64, Vec<String>>,
    sanitized_cases: usize,
    spent: BTreeMap<Scale, Duration>,
    too_slow: BTreeSet<Scale>,
    left_out: BTreeMap<Scale, u64>,
    tally: Tally,
}

impl<'s, P: Puzzle> Search<'s, P> {
    pub fn new(
        program: &'s Program,
        trials: Trials<P>,
        deadline: Instant,
        listener: Listener<'s>,
    ) -> Self {
        let state = Mutex::new(State {
            next: 0,
            again: BTreeSet::new(),
            suspects: BTreeMap::new(),
            answered: BTreeMap::new(),
            sanitized_cases: 0,
            spent: BTreeMap::new(),
            too_slow: BTreeSet::new(),
            left_out: BTreeMap::new(),
            tally: Tally::default(),
        });
        Self {
            program,
            trials,
            started: Instant::now(),
            deadline,
            paused: None,
            sanitizing: program.sanitized.is_some(),
            overlooks_format: false,
            listener,
            state,
        }
    }

    pub fn next_suspect(&mut self) -> Result<Option<Suspect<P>>> {
        self.deadline += self.paused.take().map_or(Duration::ZERO, |since| since.elapsed());
        let work = || -> Result<()> {
            while let Some(number) = self.claim() {
                let Some(mut cases) = self.trials.file(number) else { break };
                if self.trials.given.is_none() && self.state().too_slow.contains(&Scale::Small) {
                    cases.truncate(SHORT_FILE);
                }
                self.try_file(number, cases)?;
            }
            Ok(())
        };
        rayon::broadcast(|_| work()).into_iter().collect::<Result<()>>()?;
        self.paused = Some(Instant::now());
        let mut state = self.state();
        let first = state.suspects.pop_first().map(|(_, suspect)| suspect);
        // What is made of the first may change what the others mean.
        let others = std::mem::take(&mut state.suspects);
        state.again.extend(others.keys());
        Ok(first.filter(|_| !interrupt::requested()))
    }

    /// From now on, right answers in the wrong format pass.
    pub fn overlook_format(&mut self, suspect: &Suspect<P>) {
        self.state().again.insert(suspect.number);
        self.overlooks_format = true;
    }

    pub fn drop_sanitizer(&mut self) {
        self.sanitizing = false;
    }

    /// Records that a suspect was only slow. Boards of its scale are left out, unless they are the smallest.
    pub fn note_slowness(&mut self, suspect: &Suspect<P>) {
        self.state().too_slow.insert(self.trials.scale(suspect.number));
        if self.state().tally.cases() > 0 {
            self.paused = None;
        }
    }

    /// What the sanitizer says of a file that the plain build failed on.
    pub fn sanitize(&self, suspect: &Suspect<P>) -> Result<Option<Suspect<P>>> {
        if !self.sanitizing || suspect.symptom == Symptom::Stuck {
            return Ok(None);
        }
        let symptom = self
            .program
            .run(Mode::Sanitized, &suspect.cases, &[], self.program.patience(), &|| false)?
            .symptom;
        let cause = |symptom: Symptom| Suspect {
            cases: suspect.cases.clone(),
            mode: Mode::Sanitized,
            symptom,
            ..*suspect
        };
        Ok(symptom.filter(|symptom| *symptom != Symptom::Stuck).map(cause))
    }

    /// The solution's answers so far, by file.
    pub fn answered(&self) -> BTreeMap<u64, Vec<String>> {
        self.state().answered.clone()
    }

    pub fn into_summary(self) -> Summary {
        let timeout = self.timeout();
        let state = self.state.into_inner().expect("no worker panicked");
        Summary {
            tally: state.tally,
            files: state.answered.len(),
            sanitized_cases: self.sanitizing.then_some(state.sanitized_cases),
            reached_full_scale: state.spent.contains_key(&Scale::Full),
            left_out: state.left_out,
            too_slow: state.too_slow,
            timeout,
            given: self.trials.given.map(|cases| cases.len()),
            standing: self.trials.standing,
        }
    }

    /// The user's own input gets all the time that the judge would give it.
    fn timeout(&self) -> Duration {
        if self.trials.given.is_some() { self.program.time_limit } else { self.program.patience() }
    }

    fn state(&self) -> MutexGuard<'_, State<P>> {
        self.state.lock().expect("no worker panicked")
    }

    /// The next file to try, if there is time and no suspect is waiting.
    fn claim(&self) -> Option<u64> {
        let mut state = self.state();
        while state.suspects.is_empty()
            && !interrupt::requested()
            && (self.trials.given.is_some() || state.next == 0 || Instant::now() < self.deadline)
        {
            let number = state.again.pop_first().unwrap_or_else(|| {
                state.next += 1;
                state.next - 1
            });
            // Costly boards get a fixed share of the time, or a slow program would meet little else.
            let scale = self.trials.scale(number);
            let share = (self.deadline - self.started) * rayon::current_num_threads() as u32 / 6;
            let is_spent = scale >= Scale::Heavy
                && state.spent.get(&scale).is_some_and(|&spent| spent > share);
            if scale == Scale::Small
                || !(is_spent || state.too_slow.range(..=scale).next().is_some())
            {
                return Some(number);
            }
            *state.left_out.entry(scale).or_default() += 1;
        }
        None
    }

    fn try_file(&self, number: u64, cases: Vec<P::Case>) -> Result<()> {
        let scale = self.trials.scale(number);
        // A cheap file may overrun the deadline, since it is either about to finish or a hang.
        let is_moot = || {
            let is_overtaken = self.state().suspects.range(..number).next().is_some();
            is_overtaken || scale >= Scale::Heavy && Instant::now() > self.deadline
        };
        let expected = P::core().answers(&cases);
        for mode in
            [Mode::Plain, Mode::Sanitized].into_iter().take(1 + usize::from(self.sanitizing))
        {
            let run = self.program.run(mode, &cases, &expected, self.timeout(), &is_moot)?;
            self.count(number, &cases, mode, &run);
            let mut state = self.state();
            match run.symptom {
                _ if run.cancelled => _ = state.again.insert(number),
                None => continue,
                Some(Symptom::Misformatted) if self.overlooks_format => continue,
                // Correct programs are slow on these too, and under a sanitizer on any.
                Some(Symptom::Stuck) if scale >= Scale::Heavy && mode == Mode::Plain => {
                    _ = state.too_slow.insert(scale)
                }
                Some(Symptom::Stuck) if mode == Mode::Sanitized => {}
                Some(symptom) => {
                    _ = state.suspects.insert(number, Suspect { number, cases, mode, symptom })
                }
            }
            break;
        }
        Ok(())
    }

    fn count(&self, number: u64, cases: &[P::Case], mode: Mode, run: &Run) {
        let is_complete = !run.cancelled && run.symptom != Some(Symptom::Stuck);
        let mut tally = Tally::default();
        if is_complete && mode == Mode::Plain {
            tally.count_cases("shapes", cases);
            let mut core = P::core().start();
            cases.iter().for_each(|case| {
                P::observe(case, &core.solve(case).play.unwrap_or_default(), &mut tally.coverage)
            });
        }
        let mut state = self.state();
        *state.spent.entry(self.trials.scale(number)).or_default() += run.time;
        if is_complete && mode == Mode::Sanitized {
            state.sanitized_cases += cases.len();
        } else if is_complete
            && state
                .answered
                .insert(number, run.output.answers.clone().unwrap_or_default())
                .is_none()
        {
            state.tally.add(tally);
        }
        let fraction = self.started.elapsed().div_duration_f64(self.deadline - self.started);
        (self.listener)(Event::Progress {
            fraction,
            message: &counted(state.tally.cases(), "case"),
        });
    }
}
