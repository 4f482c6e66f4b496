//! Makes a suspect file as small as it can be while the solution still fails on it.

use std::cell::Cell;
use std::time::Duration;

use banrye_harness::{Puzzle, Rules, Scale, Shrinker, Standing};
use banrye_process::clock;
use banrye_search::Dice;
use rayon::prelude::*;

use crate::input::{Input, SMALL_AREA, Spaces, area};
use crate::program::{Mode, Program, Run};
use crate::suspect::Suspect;
use crate::symptom::Symptom;

/// Only a fault that needs a huge board, or many cases, comes near this.
const SHRINK_TIME: Duration = Duration::from_secs(20);
/// Saving waits for the disk, and most steps take milliseconds.
const SAVE_EVERY: Duration = Duration::from_millis(500);
/// With more cells than this that are not empty, a finding is hard to read.
const CROWDED: usize = 100;

pub struct SuspectShrinker<'s, P: Rules> {
    pub program: &'s Program,
    pub suspect: &'s Suspect<P>,
    pub standing: Standing,
    /// After how long a run counts as stuck.
    pub limit: Duration,
    /// Hears of the smallest so far, now and then.
    pub save: &'s (dyn Fn(&Suspect<P>) + Sync),
}

/// How far shrinking got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// No step makes it smaller.
    Minimal,
    CutShort,
    /// The failure does not bear shrinking.
    Unshrunk,
}

impl<P: Puzzle> SuspectShrinker<'_, P> {
    pub fn run(&self) -> (Suspect<P>, Reach) {
        // The rest of the time is for confirming and explaining, and a hang is slow to confirm.
        let share = if self.is_hang() { 0.5 } else { 0.75 };
        let (started, time) =
            (clock::now(), self.program.time_left().mul_f64(share).min(SHRINK_TIME));
        let end = started + time;
        let Some(mut best) = self.start(end) else {
            let reach = if self.is_over(end) { Reach::CutShort } else { Reach::Unshrunk };
            return (self.suspect.clone(), reach);
        };
        if let Some(rung) = self.lowest_rung(&best.input, end) {
            best = rung;
        }
        let mut is_minimal = self.shrink(&mut best, started + time / 4, end);
        // No small step leads from one shape to another, where the same fault may need far less.
        if let Some(other) = self.other_shape(&best.input, started + time * 3 / 4) {
            (best, is_minimal) = (other, false);
        }
        is_minimal = is_minimal || self.shrink(&mut best, end, end);
        (best, if is_minimal { Reach::Minimal } else { Reach::CutShort })
    }

    /// The cases up to the one that fails, with no more blank space than the failure needs.
    fn start(&self, end: Duration) -> Option<Suspect<P>> {
        let Suspect { input, symptom, .. } = self.suspect;
        let cases = match *symptom {
            Symptom::Wrong(case) => &input.cases[..=case],
            _ => &input.cases[..],
        };
        let own = input.spaces();
        let failing = [Spaces::None, Spaces::AfterRows, Spaces::AfterHeaders]
            .into_iter()
            .filter(|&spaces| spaces == Spaces::None || own.is_none_or(|own| own == spaces))
            .find_map(|spaces| self.failure(Input::new(cases.to_vec(), spaces), end));
        // A failure that comes and goes may come back on a smaller file.
        failing.or_else(|| (own.is_some() && !self.is_hang()).then(|| self.suspect.clone()))
    }

    /// Returns whether it got to a minimal file. While that is crowded, it stops at `crowded_end`.
    fn shrink(&self, best: &mut Suspect<P>, crowded_end: Duration, end: Duration) -> bool {
        let (model, mut cases) = (best.input.clone(), best.input.cases.to_vec());
        let is_crowded = Cell::new(filled::<P>(&cases) > CROWDED);
        let should_stop = || self.is_over(if is_crowded.get() { crowded_end } else { end });
        let (mut saved_at, mut is_saved) = (Duration::ZERO, false);
        let shrinker = Shrinker { standing: self.standing, group: 32, should_stop: &should_stop };
        let is_minimal = shrinker.shrink::<P>(&mut cases, |files| {
            if !is_saved && clock::now() > saved_at + SAVE_EVERY {
                (self.save)(best);
                (saved_at, is_saved) = (clock::now(), true);
            }
            let (index, smaller) = self.first_of_group(&model, files, &should_stop, end)?;
            is_crowded.set(filled::<P>(&smaller.input.cases) > CROWDED);
            (*best, is_saved) = (smaller, false);
            Some(index)
        });
        is_minimal && !should_stop()
    }

    fn first_of_group(
        &self,
        model: &Input<P>,
        files: &[Vec<P::Case>],
        should_stop: &dyn Fn() -> bool,
        end: Duration,
    ) -> Option<(usize, Suspect<P>)> {
        // Starting a process costs more than a small case does, so candidates share one first.
        let is_cheap =
            |file: &Vec<P::Case>| file.len() == 1 && area::<P>(&file[0]) <= 4 * SMALL_AREA;
        if files.iter().all(is_cheap) && !self.is_hang() {
            match self.run_on(&model.with(&files.concat()), end).symptom? {
                Symptom::Misformatted if self.suspect.symptom != Symptom::Misformatted => {
                    return None;
                }
                Symptom::Wrong(case) => {
                    if let Some(alone) = self.failure(model.with(&files[case]), end) {
                        return Some((case, alone));
                    }
                }
                _ => {}
            }
        }
        self.first_failing(model, files, should_stop, end)
    }

    fn first_failing(
        &self,
        model: &Input<P>,
        files: &[Vec<P::Case>],
        should_stop: &dyn Fn() -> bool,
        end: Duration,
    ) -> Option<(usize, Suspect<P>)> {
        let cores = rayon::current_num_threads();
        files.chunks(cores).enumerate().take_while(|_| !should_stop()).find_map(|(turn, files)| {
            files.par_iter().enumerate().find_map_first(|(index, cases)| {
                Some((turn * cores + index, self.failure(model.with(cases), end)?))
            })
        })
    }

    /// The first of the puzzle's ladder that fails, where the file has a much larger case.
    fn lowest_rung(&self, input: &Input<P>, end: Duration) -> Option<Suspect<P>> {
        let largest = input.cases.iter().map(area::<P>).max();
        let largest = largest.filter(|&area| area > SMALL_AREA && !self.is_hang())?;
        let mut ladder = P::ladder();
        ladder.retain(|rung| area::<P>(rung) < largest);
        let failure = |rung: &P::Case| self.failure(input.with(std::slice::from_ref(rung)), end);
        let mut lowest = failure(&ladder.pop()?)?;
        // Each failure that the bisection meets is lower than the one before.
        _ = ladder.partition_point(|rung| failure(rung).map(|lower| lowest = lower).is_none());
        Some(lowest)
    }

    /// For a crowded file, a case of any shape that fails with under half as many filled cells.
    fn other_shape(&self, input: &Input<P>, end: Duration) -> Option<Suspect<P>> {
        const DRAWS: usize = 96;
        /// About a second of brute force in Python.
        const MOST_WORK: u64 = 4_000_000;
        let most_filled = filled::<P>(&input.cases) / 2;
        if most_filled <= CROWDED / 2 || self.is_hang() {
            return None;
        }
        let (dice, mut files) = (&mut Dice::seeded(0, 0), Vec::new());
        for shape in P::SHAPES.iter().take_while(|_| !self.is_over(end)) {
            let drawn = (0..DRAWS).map(|_| vec![(shape.generate)(dice, Scale::Heavy)]);
            let is_fit = |file: &Vec<P::Case>| {
                filled::<P>(file) <= most_filled
                    && P::work(&file[0]) <= MOST_WORK
                    && P::standing(&file[0]) <= self.standing
            };
            let mut drawn: Vec<_> = drawn.filter(is_fit).collect();
            drawn.sort_by_cached_key(|file| P::work(&file[0]));
            // A costlier case of a shape is worth a run only if its answer sets a record.
            let mut record = -1;
            files.extend(drawn.into_iter().filter(|file| {
                let (answer, before) = (P::core().answers(file)[0], record);
                record = record.max(answer);
                answer > before
            }));
        }
        files.sort_by_cached_key(|file| P::work(&file[0]));
        Some(self.first_failing(input, &files, &|| self.is_over(end), end)?.1)
    }

    fn failure(&self, input: Input<P>, end: Duration) -> Option<Suspect<P>> {
        let run = Some(self.run_on(&input, end)).filter(|run| self.suspect.recurs_in(run))?;
        Suspect::of(input, self.mode(), run)
    }

    fn run_on(&self, input: &Input<P>, end: Duration) -> Run {
        self.program.run_unless(self.mode(), input, self.limit, &|| self.is_over(end))
    }

    fn mode(&self) -> Mode {
        if self.suspect.mode == Mode::Timed { Mode::Plain } else { self.suspect.mode }
    }

    fn is_hang(&self) -> bool {
        self.suspect.symptom == Symptom::Stuck
    }

    fn is_over(&self, end: Duration) -> bool {
        self.program.is_stopped() || clock::now() > end
    }
}

/// The cells that are not empty.
fn filled<P: Rules>(cases: &[P::Case]) -> usize {
    cases.iter().map(|case| P::grid(case).values().iter().filter(|&&cell| cell != 0).count()).sum()
}
