//! Runs a solution on file after file, on all cores, until one looks wrong or time is up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use banrye_harness::{Breeding, Puzzle, Rules, Scale, TRIAL_CASES, Trials, trial_scale};
use banrye_process::clock;
use banrye_report::{Event, Listener, Tally, counted};

use crate::input::{Input, Spaces};
use crate::output::Answers;
use crate::program::{Mode, PATIENCE, Program, Run, Sanitizer};
use crate::record::{FLOOR, Record};
use crate::suspect::Suspect;
use crate::symptom::Symptom;
use crate::timing::TimedFile;
use crate::{GivenFile, wording};

/// The cases in a file for a program that is slow even on small boards.
const SHORT_FILE: usize = 3;
/// The number of the first timed file. Any other suspect goes before it, being smaller.
const TIMED: u64 = 1 << 63;
/// It starts after so many files, which show most faults sooner.
const BEFORE_TIMED: u64 = 3;
/// A sanitizer that has failed so often, and never worked, is given up.
const SANITIZER_TRIES: usize = 4;

pub struct SuspectSearch<'s, P: Breeding> {
    pub program: &'s Program,
    /// `None` if the timed files are the user's own, and the only ones.
    trials: Option<&'s Trials<P>>,
    pub timed: &'s [TimedFile<P>],
    /// This and the next three are times on the `clock`.
    started: Duration,
    deadline: Duration,
    /// No file starts later, even if too few have been tried.
    last_call: Duration,
    /// When a suspect was handed out. The time until the search goes on is given back to it.
    paused: Option<Duration>,
    overlooks_format: bool,
    listener: Listener<'s>,
    state: Mutex<State<P>>,
}

struct State<P: Rules> {
    next: u64,
    /// Files to try again, which come before `next`.
    again: BTreeSet<u64>,
    running: u64,
    timed_due: BTreeSet<u64>,
    timed_runs: Vec<Option<Run>>,
    sanitizing: bool,
    /// By number. The lowest is taken first, so that a rerun meets the same one.
    suspects: BTreeMap<u64, Suspect<P>>,
    spent: BTreeMap<Scale, Duration>,
    record: Record,
}

impl<'s, P: Puzzle> SuspectSearch<'s, P> {
    pub fn new(
        program: &'s Program,
        trials: Option<&'s Trials<P>>,
        timed: &'s [TimedFile<P>],
        (time, overtime): (Duration, Duration),
        listener: Listener<'s>,
    ) -> Self {
        let state = Mutex::new(State {
            next: 0,
            again: BTreeSet::new(),
            running: 0,
            timed_due: (TIMED..).take(timed.len()).collect(),
            timed_runs: vec![None; timed.len()],
            sanitizing: matches!(program.build.sanitizer, Sanitizer::Built(_)),
            suspects: BTreeMap::new(),
            spent: BTreeMap::new(),
            record: Record::default(),
        });
        let started = clock::now();
        Self {
            program,
            trials,
            timed,
            started,
            deadline: started + time,
            last_call: started + time + overtime * 2 / 3,
            paused: None,
            overlooks_format: false,
            listener,
            state,
        }
    }

    /// The first file that looks wrong, with its number.
    pub fn next_suspect(&mut self) -> Option<(u64, Suspect<P>)> {
        let pause = self.paused.take().map_or(Duration::ZERO, |since| clock::now() - since);
        self.deadline = self.last_call.min(self.deadline + pause);
        rayon::broadcast(|_| {
            while let Some(number) = self.claim() {
                self.try_file(number);
                self.state().running -= 1;
            }
        });
        self.paused = Some(clock::now());
        let mut state = self.state();
        let first = state.suspects.pop_first();
        // What is made of the first may change what the others mean, but a wrong answer stays one.
        let is_open = |_: &u64, it: &mut Suspect<P>| !matches!(it.symptom, Symptom::Wrong(_));
        let open: Vec<_> = state.suspects.extract_if(.., is_open).collect();
        open.into_iter().for_each(|(number, _)| state.repeat(number));
        first
    }

    pub fn timed_file(&self, number: u64) -> Option<&'s TimedFile<P>> {
        Some(&self.timed[number.checked_sub(TIMED)? as usize])
    }

    /// From now on, right answers in the wrong format pass.
    pub fn overlook_format(&mut self, number: u64) {
        self.state().repeat(number);
        self.overlooks_format = true;
    }

    pub fn drop_sanitizer(&mut self) {
        self.state().sanitizing = false;
    }

    pub fn is_sanitizing(&self) -> bool {
        let State { sanitizing, record, .. } = &*self.state();
        *sanitizing
            && (record.sanitized_cases > 0 || record.sanitizer_failures.len() < SANITIZER_TRIES)
    }

    /// Records a failure that could not be confirmed. Its file is tried again.
    pub fn note_unconfirmed(&mut self, number: u64, failure: String) {
        let mut state = self.state();
        state.record.unconfirmed.push(failure);
        state.repeat(number);
    }

    pub fn has_unconfirmed(&self) -> bool {
        !self.state().record.unconfirmed.is_empty()
    }

    /// Records that a file was only slow. Boards of its scale are left out, unless they
    /// are the smallest.
    pub fn note_slowness(&mut self, number: u64) {
        self.state().record.too_slow.extend(scale_of(number));
        if self.state().record.tally.cases() > 0 {
            self.paused = None;
        }
    }

    /// Each file of the usual length that it answered, with its answers.
    pub fn answered(&self) -> impl Iterator<Item = (Input<P>, Answers)> {
        let answered = self.state().record.answered.clone();
        let readable =
            answered.into_iter().filter(|(_, answers)| (1..=TRIAL_CASES).contains(&answers.len()));
        readable.map(|(number, answers)| (self.file(number), answers))
    }

    /// What was tried, and the run of each timed file that was not cancelled.
    pub fn finish(self) -> (Record, Vec<Option<Run>>) {
        let mut state = self.state.into_inner().expect("no worker panicked");
        for number in state.again {
            *state.record.left_out.entry(trial_scale(number)).or_default() += 1;
        }
        (state.record, state.timed_runs)
    }

    fn state(&self) -> MutexGuard<'_, State<P>> {
        self.state.lock().expect("no worker panicked")
    }

    fn file(&self, number: u64) -> Input<P> {
        match (self.timed_file(number), self.trials) {
            (Some(timed), _) => timed.given.input.clone(),
            (None, trials) => Input::new(
                trials.expect("only trials have such numbers").file(number),
                if number % 4 == 1 { Spaces::AfterRows } else { Spaces::None },
            ),
        }
    }

    /// The next file to try, if there is time and no suspect is waiting.
    fn claim(&self) -> Option<u64> {
        let mut state = self.state();
        while state.suspects.is_empty() && !self.program.is_stopped() {
            let (now, expected) = (clock::now(), state.running * TRIAL_CASES as u64);
            let is_short = state.record.tally.cases() + expected < FLOOR;
            let has_time = self.trials.is_some()
                && now < if is_short { self.last_call } else { self.deadline };
            if (state.next >= BEFORE_TIMED || !has_time)
                && let Some(number) = state.timed_due.pop_first()
            {
                state.running += 1;
                return Some(number);
            } else if !has_time {
                break;
            }
            let number = state.again.pop_first().unwrap_or_else(|| {
                state.next += 1;
                state.next - 1
            });
            // Costly boards get a fixed share of the time, or a slow program would
            // meet little else.
            let scale = trial_scale(number);
            let share = (self.deadline - self.started) * rayon::current_num_threads() as u32 / 6;
            let is_spent = scale >= Scale::Heavy
                && (now > self.deadline
                    || state.spent.get(&scale).is_some_and(|&spent| spent > share));
            if scale == Scale::Small
                || !(is_spent || state.record.too_slow.range(..=scale).next().is_some())
            {
                state.running += 1;
                return Some(number);
            }
            *state.record.left_out.entry(scale).or_default() += 1;
        }
        None
    }

    fn try_file(&self, number: u64) {
        let (mut input, scale) = (self.file(number), scale_of(number));
        if scale.is_some() && self.state().record.too_slow.contains(&Scale::Small) {
            input = input.with(&input.cases[..SHORT_FILE]);
        }
        let is_costly = scale >= Some(Scale::Heavy);
        let is_moot = |is_costly: bool| {
            self.program.is_stopped()
                || self.state().suspects.range(..number).next().is_some()
                || is_costly && self.trials.is_some() && clock::now() > self.deadline
        };
        let timed = self.timed_file(number);
        let (mode, limit) = timed.map_or((Mode::Plain, PATIENCE), |it| (Mode::Timed, it.cut_off));

        // A cheap file may overrun the deadline, since it is either about to finish or a hang.
        let cancel = &|| is_moot(is_costly);
        let run = |input: &Input<P>| self.program.run_unless(mode, input, limit, cancel);
        let run = timed.map_or_else(|| run(&input), |file| self.run_given(&file.given, run));
        self.count(number, &input, &run);
        let mut suspect = match run.symptom {
            _ if run.cancelled => return self.state().repeat(number),
            // Correct programs are slow on these too.
            Some(Symptom::Stuck) if is_costly => return self.state().record.too_slow.extend(scale),
            Some(Symptom::Misformatted) if self.overlooks_format => None,
            _ => Suspect::of(input.clone(), mode, run),
        };
        if suspect.is_none() && self.is_sanitizing() {
            let cancel = || is_moot(is_costly || timed.is_some());
            let run = self.program.run_unless(Mode::Sanitized, &input, limit, &cancel);
            if run.symptom == Some(Symptom::Stuck) && self.sanitizer_hangs(&input) {
                let mut state = self.state();
                state.sanitizing = false;
                state.record.sanitizer_failures.push("that build hangs as it starts".into());
            }
            suspect = self.count_sanitized(scale, input, run);
        }
        self.state().suspects.extend(suspect.map(|suspect| (number, suspect)));
    }

    /// Whether that build is stuck even on a case that takes no work.
    fn sanitizer_hangs(&self, model: &Input<P>) -> bool {
        let smallest = P::ladder().into_iter().next().unwrap_or(model.cases[0].clone());
        let run = self.program.confirm(Mode::Sanitized, &model.with(&[smallest]), PATIENCE / 3);
        run.symptom == Some(Symptom::Stuck)
    }

    /// Runs a user's file as it is. A failure counts only if the judge's layout brings it too.
    fn run_given(&self, file: &GivenFile<P>, run: impl Fn(&Input<P>) -> Run) -> Run {
        let GivenFile { name, input, foreign } = file;
        let as_it_is = run(foreign.as_ref().unwrap_or(input));
        if foreign.is_none() || as_it_is.is_right() || as_it_is.cancelled {
            return as_it_is;
        }
        let run = run(input);
        if run.is_right() {
            let failure = wording::headline(self.program, input, &as_it_is);
            self.state().record.layout_failures.push(format!("{failure}, on {name}"));
        }
        run
    }

    pub fn count(&self, number: u64, input: &Input<P>, run: &Run) {
        let is_complete = run.is_complete;
        let mut tally = Tally::default();
        if is_complete {
            tally.count_cases("shapes", &input.cases);
            let mut core = P::core().start();
            for case in input.cases.iter() {
                P::observe(case, &core.solve(case).play.unwrap_or_default(), &mut tally.coverage);
            }
        }
        let state = &mut *self.state();
        if let Some(scale) = scale_of(number) {
            *state.spent.entry(scale).or_default() += run.time;
            state.record.reached.extend(is_complete.then_some(scale));
        } else if !run.cancelled {
            state.timed_runs[(number - TIMED) as usize] = Some(run.clone());
        }
        let (record, answers) = (&mut state.record, run.output.answers.clone().unwrap_or_default());
        if is_complete && record.answered.insert(number, answers).is_none() {
            record.tally.add(tally);
            record.full_size_cases += input.cases.iter().filter(|it| P::is_full_size(it)).count();
        }
        let fraction = (clock::now() - self.started).div_duration_f64(self.deadline - self.started);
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
            Some(Symptom::Crash(cause)) => {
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

impl<P: Rules> State<P> {
    fn repeat(&mut self, number: u64) {
        if number >= TIMED { &mut self.timed_due } else { &mut self.again }.insert(number);
    }
}

/// `None` for a timed file.
fn scale_of(number: u64) -> Option<Scale> {
    (number < TIMED).then(|| trial_scale(number))
}
