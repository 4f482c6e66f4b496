//! Runs a solution on file after file, on all cores, until one looks wrong or time is up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use banrye_harness::Puzzle;
use banrye_harness::generate::budget::trial_scale;
use banrye_harness::generate::shape::Scale;
use banrye_harness::generate::trials::Trials;
use banrye_harness::outcome::journal::{Event, Listener};
use banrye_harness::outcome::tally::Tally;
use banrye_harness::outcome::words::counted;

use super::input::Input;
use super::program::{Mode, PATIENCE, Program, Run};
use super::record::Record;
use super::suspect::Suspect;
use super::symptom::Symptom;
use super::timing::TimedFile;
use crate::error::Result;
use crate::process::interrupt;

/// The cases in a file for a program that is slow even on small boards.
const SHORT_FILE: usize = 3;
/// The number of the timed file. Any other suspect goes before it, being smaller.
pub const TIMED: u64 = u64::MAX;
/// It starts after so many files, which show most faults sooner.
const BEFORE_TIMED: u64 = 3;
/// A sanitizer that has failed so often, and never worked, is given up.
const SANITIZER_TRIES: usize = 4;

pub struct Search<'s, P: Puzzle> {
    pub program: &'s Program,
    /// `None` if the timed file is the user's own, and the only one.
    trials: Option<&'s Trials<P>>,
    timed: &'s TimedFile<P>,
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
    is_timed_due: bool,
    timed_run: Option<Run>,
    /// By number. The lowest is taken first, so that a rerun meets the same one.
    suspects: BTreeMap<u64, Suspect<P>>,
    spent: BTreeMap<Scale, Duration>,
    record: Record,
}

impl<'s, P: Puzzle> Search<'s, P> {
    pub fn new(
        program: &'s Program,
        trials: Option<&'s Trials<P>>,
        timed: &'s TimedFile<P>,
        deadline: Instant,
        listener: Listener<'s>,
    ) -> Self {
        let state = Mutex::new(State {
            next: 0,
            again: BTreeSet::new(),
            is_timed_due: true,
            timed_run: None,
            suspects: BTreeMap::new(),
            spent: BTreeMap::new(),
            record: Record::default(),
        });
        Self {
            program,
            trials,
            timed,
            started: Instant::now(),
            deadline,
            paused: None,
            sanitizing: program.has_sanitizer(),
            overlooks_format: false,
            listener,
            state,
        }
    }

    /// The first file that looks wrong, with its number.
    pub fn next_suspect(&mut self) -> Result<Option<(u64, Suspect<P>)>> {
        self.deadline += self.paused.take().map_or(Duration::ZERO, |since| since.elapsed());
        let work =
            || std::iter::from_fn(|| self.claim()).try_for_each(|number| self.try_file(number));
        rayon::broadcast(|_| work()).into_iter().collect::<Result<()>>()?;
        self.paused = Some(Instant::now());
        let mut state = self.state();
        let first = state.suspects.pop_first();
        // What is made of the first may change what the others mean.
        std::mem::take(&mut state.suspects).into_keys().for_each(|number| state.repeat(number));
        Ok(first.filter(|_| !interrupt::requested()))
    }

    /// From now on, right answers in the wrong format pass.
    pub fn overlook_format(&mut self, number: u64) {
        self.state().repeat(number);
        self.overlooks_format = true;
    }

    pub fn drop_sanitizer(&mut self) {
        self.sanitizing = false;
    }

    pub fn is_sanitizing(&self) -> bool {
        self.sanitizing
    }

    /// Records that a file was only slow. Boards of its scale are left out, unless they are the smallest.
    pub fn note_slowness(&mut self, number: u64) {
        self.state().record.too_slow.insert(trial_scale(number));
        if self.state().record.tally.cases() > 0 {
            self.paused = None;
        }
    }

    /// Each file that it answered, with its answers.
    pub fn answered(&self) -> impl Iterator<Item = (Input<P>, Vec<String>)> {
        let answered = self.state().record.answered.clone();
        let readable = answered.into_iter().filter(|(_, answers)| !answers.is_empty());
        readable.map(|(number, answers)| (self.file(number), answers))
    }

    /// What was tried, and the run of the timed file if it was not cancelled.
    pub fn finish(self) -> (Record, Option<Run>) {
        let mut state = self.state.into_inner().expect("no worker panicked");
        for number in state.again {
            *state.record.left_out.entry(trial_scale(number)).or_default() += 1;
        }
        (state.record, state.timed_run)
    }

    fn state(&self) -> MutexGuard<'_, State<P>> {
        self.state.lock().expect("no worker panicked")
    }

    fn file(&self, number: u64) -> Input<P> {
        match self.trials.filter(|_| number != TIMED) {
            Some(trials) => Input::new(trials.file(number), number % 4 == 1),
            None => self.timed.input.clone(),
        }
    }

    /// The next file to try, if there is time and no suspect is waiting.
    fn claim(&self) -> Option<u64> {
        let mut state = self.state();
        while state.suspects.is_empty() && !interrupt::requested() {
            let has_time =
                self.trials.is_some() && (state.next == 0 || Instant::now() < self.deadline);
            if state.is_timed_due && (state.next >= BEFORE_TIMED || !has_time) {
                state.is_timed_due = false;
                return Some(TIMED);
            } else if !has_time {
                break;
            }
            let number = state.again.pop_first().unwrap_or_else(|| {
                state.next += 1;
                state.next - 1
            });
            // Costly boards get a fixed share of the time, or a slow program would meet little else.
            let scale = trial_scale(number);
            let share = (self.deadline - self.started) * rayon::current_num_threads() as u32 / 6;
            let is_spent = scale >= Scale::Heavy
                && state.spent.get(&scale).is_some_and(|&spent| spent > share);
            if scale == Scale::Small
                || !(is_spent || state.record.too_slow.range(..=scale).next().is_some())
            {
                return Some(number);
            }
            *state.record.left_out.entry(scale).or_default() += 1;
        }
        None
    }

    fn try_file(&self, number: u64) -> Result<()> {
        let (mut input, scale) =
            (self.file(number), (number != TIMED).then(|| trial_scale(number)));
        if scale.is_some() && self.state().record.too_slow.contains(&Scale::Small) {
            input = input.with(&input.cases[..SHORT_FILE]);
        }
        let is_costly = scale >= Some(Scale::Heavy);
        let is_overtaken = || self.state().suspects.range(..number).next().is_some();
        let is_late = || self.trials.is_some() && Instant::now() > self.deadline;
        let (mode, limit) = if number == TIMED {
            (Mode::Timed, self.timed.cut_off)
        } else {
            (Mode::Plain, PATIENCE)
        };

        // A cheap file may overrun the deadline, since it is either about to finish or a hang.
        let run = self
            .program
            .run_unless(mode, &input, limit, &|| is_overtaken() || is_costly && is_late())?;
        self.count(number, &input, &run);
        let mut suspect = match run.symptom {
            _ if run.cancelled => {
                self.state().repeat(number);
                return Ok(());
            }
            // Correct programs are slow on these too.
            Some(Symptom::Stuck) if is_costly => {
                self.state().record.too_slow.extend(scale);
                return Ok(());
            }
            Some(Symptom::Misformatted) if self.overlooks_format => None,
            _ => Suspect::of(input.clone(), mode, run),
        };
        if suspect.is_none() && self.sanitizer_works() {
            let is_moot = || is_overtaken() || (is_costly || scale.is_none()) && is_late();
            let run = self.program.run_unless(Mode::Sanitized, &input, limit, &is_moot)?;
            suspect = self.count_sanitized(scale, input, run);
        }
        self.state().suspects.extend(suspect.map(|suspect| (number, suspect)));
        Ok(())
    }

    fn sanitizer_works(&self) -> bool {
        let record = &self.state().record;
        self.sanitizing
            && (record.sanitized_cases > 0 || record.sanitizer_failures.len() < SANITIZER_TRIES)
    }

    fn count(&self, number: u64, input: &Input<P>, run: &Run) {
        let is_complete = !run.cancelled && run.symptom != Some(Symptom::Stuck);
        let mut tally = Tally::default();
        if is_complete {
            tally.count_cases("shapes", &input.cases);
            let mut core = P::core().start();
            for case in &input.cases {
                P::observe(case, &core.solve(case).play.unwrap_or_default(), &mut tally.coverage);
            }
        }
        let state = &mut *self.state();
        if number != TIMED {
            *state.spent.entry(trial_scale(number)).or_default() += run.time;
            state.record.reached.extend(is_complete.then(|| trial_scale(number)));
        } else if !run.cancelled {
            state.timed_run = Some(run.clone());
        }
        let (record, answers) = (&mut state.record, run.output.answers.clone().unwrap_or_default());
        if is_complete && record.answered.insert(number, answers).is_none() {
            record.tally.add(tally);
        }
        let fraction = self.started.elapsed().div_duration_f64(self.deadline - self.started);
        (self.listener)(Event::Progress {
            fraction,
            message: &counted(record.tally.cases(), "case"),
        });
    }

    /// A sanitized run is evidence only if it reports something, or ends well with every answer.
    fn count_sanitized(
        &self,
        scale: Option<Scale>,
        input: Input<P>,
        run: Run,
    ) -> Option<Suspect<P>> {
        let mut state = self.state();
        scale.into_iter().for_each(|scale| *state.spent.entry(scale).or_default() += run.time);
        let said =
            run.stderr.lines().find(|line| line.contains(char::is_alphabetic)).unwrap_or("nothing");
        let failure = match &run.symptom {
            _ if run.is_right() => {
                state.record.sanitized_cases += input.cases.len();
                return None;
            }
            Some(Symptom::Undefined { .. }) => return Suspect::of(input, Mode::Sanitized, run),
            // It is several times slower than the plain build.
            None | Some(Symptom::Stuck | Symptom::OutOfMemory) => return None,
            Some(Symptom::Crash { cause }) => {
                format!("that build ends with {cause}, and says {said:.120}")
            }
            Some(_) => {
                "that build prints other answers, as after reading what was never set".into()
            }
        };
        state.record.sanitizer_failures.push(failure);
        None
    }
}

impl<P: Puzzle> State<P> {
    fn repeat(&mut self, number: u64) {
        if number == TIMED {
            self.is_timed_due = true;
        } else {
            self.again.insert(number);
        }
    }
}
