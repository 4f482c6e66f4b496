//! Makes a suspect file as small as it can be while the solution still fails on it.

use std::time::{Duration, Instant};

use banrye_harness::shrink::Shrinker;
use banrye_harness::{Puzzle, Standing};
use rayon::prelude::*;

use super::input::{Input, SMALL_AREA, area};
use super::program::{Mode, PATIENCE, Program};
use super::suspect::Suspect;
use super::symptom::Symptom;
use crate::error::Result;
use crate::process::interrupt;

/// Only a fault that needs a huge board, or many cases, comes near this.
const SHRINK_TIME: Duration = Duration::from_secs(20);
/// While shrinking a hang, these stand for never, on top of starting up. A longer run confirms it.
/// The first is quick, and the second is for a program that turns out to be slow as well.
pub const STAND_INS: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(1000)];

pub struct Shrinking<'s, P: Puzzle> {
    pub program: &'s Program,
    pub suspect: &'s Suspect<P>,
    pub standing: Standing,
    /// After how long a small case counts as stuck.
    pub quick: Duration,
}

impl<P: Puzzle> Shrinking<'_, P> {
    /// The smallest file that was found, and whether no step makes it smaller. `None` if a run that
    /// seemed stuck is only slow.
    pub fn run(&self) -> Result<Option<(Input<P>, bool)>> {
        let (original, is_stuck) = (&self.suspect.input, self.suspect.symptom == Symptom::Stuck);
        let mut cases = match self.suspect.symptom {
            Symptom::Wrong { case } => original.cases[..=case].to_vec(),
            Symptom::Stuck => self.pin_hang()?,
            _ => original.cases.clone(),
        };
        if cases.is_empty() {
            return Ok(None);
        }
        let is_spaced =
            original.is_spaced() && self.first_failing(&[cases.clone()], false).is_none();
        if let Some(rung) = (!is_stuck).then(|| self.lowest_rung(&cases, is_spaced)).flatten() {
            cases = vec![rung];
        }

        let started = Instant::now();
        let should_stop = || interrupt::requested() || started.elapsed() > SHRINK_TIME;
        let shrinker = Shrinker { standing: self.standing, group: 32, should_stop: &should_stop };
        let minimal = shrinker.shrink::<P>(&mut cases, |files| {
            // Starting a process costs more than a small case does, so candidates share one first.
            let is_cheap =
                |file: &Vec<P::Case>| file.len() == 1 && area::<P>(&file[0]) <= 4 * SMALL_AREA;
            if files.iter().all(is_cheap) && !is_stuck {
                match self.symptom(&files.concat(), is_spaced) {
                    None => return None,
                    Some(Symptom::Misformatted)
                        if self.suspect.symptom != Symptom::Misformatted =>
                    {
                        return None;
                    }
                    Some(Symptom::Wrong { case }) if self.fails(&files[case], is_spaced) => {
                        return Some(case);
                    }
                    Some(_) => {}
                }
            }
            let cores = rayon::current_num_threads();
            let mut turns = files.chunks(cores).enumerate().take_while(|_| !should_stop());
            turns.find_map(|(turn, files)| {
                Some(turn * cores + self.first_failing(files, is_spaced)?)
            })
        });
        Ok(Some((Input::new(cases, is_spaced), minimal && !should_stop())))
    }

    fn symptom(&self, cases: &[P::Case], is_spaced: bool) -> Option<Symptom> {
        let limit = if self.suspect.symptom == Symptom::Stuck { self.quick } else { PATIENCE };
        let mode = if self.suspect.mode == Mode::Timed { Mode::Plain } else { self.suspect.mode };
        self.program.run(mode, &Input::<P>::new(cases.to_vec(), is_spaced), limit).ok()?.symptom
    }

    fn fails(&self, cases: &[P::Case], is_spaced: bool) -> bool {
        self.symptom(cases, is_spaced).is_some_and(|symptom| symptom.is_like(&self.suspect.symptom))
    }

    fn first_failing(&self, files: &[Vec<P::Case>], is_spaced: bool) -> Option<usize> {
        files.par_iter().position_first(|cases| self.fails(cases, is_spaced))
    }

    /// The first of the puzzle's ladder that fails, where the file has a much larger case.
    fn lowest_rung(&self, cases: &[P::Case], is_spaced: bool) -> Option<P::Case> {
        let largest = cases.iter().map(area::<P>).max().filter(|&area| area > SMALL_AREA)?;
        let mut ladder = P::ladder();
        ladder.retain(|rung| area::<P>(rung) < largest);
        let fails = |rung: &P::Case| self.fails(std::slice::from_ref(rung), is_spaced);
        let lowest = fails(ladder.last()?).then(|| ladder.partition_point(|rung| !fails(rung)))?;
        ladder.into_iter().nth(lowest)
    }

    /// The part of a file that hangs: one case, or all of it if each is quick alone. None if it is just slow.
    fn pin_hang(&self) -> Result<Vec<P::Case>> {
        let (input, mut times) = (&self.suspect.input, Vec::new());
        for case in input.cases.chunks(1) {
            let alone = input.with(case);
            // A larger case may well take longer than `quick`, and finish.
            let run = self.program.run(
                Mode::Plain,
                &alone,
                if alone.is_small() { self.quick } else { PATIENCE },
            )?;
            if run.symptom == Some(Symptom::Stuck) {
                return Ok(alone.cases);
            }
            times.push(run.time);
            if run.cancelled || times.iter().sum::<Duration>() > 4 * PATIENCE {
                return Ok(Vec::new());
            }
        }
        // Less the cost of starting each process, do the cases account for the time?
        let start_up = times.iter().min().copied().unwrap_or_default();
        let is_slow = times.iter().map(|&time| time - start_up).sum::<Duration>() > PATIENCE / 2;
        Ok(if is_slow { Vec::new() } else { input.cases.clone() })
    }
}
