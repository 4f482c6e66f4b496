//! Sheer numbers find what no site tells of. So builds without sites, which are far quicker, meet new
//! cases, twins, and children of those that were kept, many to one solver.
//!
//! They also meet children of *ties*: cases on which the candidate has lost the base's play, but not its result.

use std::time::Duration;

use banrye_report::Journal;
use banrye_runtime::protocol::Answer;
use banrye_search::Dice;
use rayon::prelude::*;

use crate::batch::unseen_effort;
use crate::launch::Program;
use crate::pair::{Compared, Pair, Stop};
use crate::steering::{EFFORT_A_BYTE, ROUND, Steering};
use crate::subject::{Case, volume};

/// How many of the latest ties are bred from.
const TIES: usize = 32;

/// With the base's answer.
type Tie = (Case, Answer);

impl Steering {
    /// It ends once its cases count for `most`, as in [`sample`](Self::sample), or else after `time`.
    pub fn flood(
        &mut self,
        [base, candidate]: [&Program; 2],
        (most, time): (u64, Option<Duration>),
        journal: &Journal<'_>,
    ) -> Result<(), Stop> {
        let (back_ends, mut ties, mut spent) = (self.reached(candidate), Vec::new(), 0);
        self.in_rounds(time, ", now at full speed", journal, |this, numbers| {
            let batch = |number: usize| {
                let (subject, back_end) = (&*this.subject, back_ends[number % back_ends.len()]);
                let cases =
                    this.drawn(&mut Dice::seeded(this.seed, 2 << 40 | number as u64), &ties);
                let length =
                    if subject.has_state() && !subject.is_foreign() { cases.len() } else { 1 };
                let files = Vec::from_iter(cases.chunks(length).map(<[_]>::to_vec));
                Pair::new(subject, candidate, back_end, Some(base))
                    .hold(&files)
                    .map(|it| (files, it))
            };
            for batch in Vec::from_par_iter(numbers.into_par_iter().with_max_len(1).map(batch)) {
                let (files, Compared { replies, corrected, .. }) = batch?;
                let (mut cases, mut left_out) = (0, 0);
                for (file, (base, ours)) in files.into_iter().zip(replies) {
                    cases += ours.readings.len();
                    left_out += usize::from(ours.readings.is_empty());
                    spent += file.iter().map(volume).sum::<usize>() as u64;
                    spent +=
                        unseen_effort(&*this.subject, base.iter().chain([&ours])) / EFFORT_A_BYTE;
                    let readings = base.into_iter().flat_map(|it| it.readings).zip(ours.readings);
                    let tied =
                        file.into_iter().zip(readings).filter(|(_, it)| it.0.answer != it.1.answer);
                    ties.extend(tied.map(|(case, (base, _))| (case, base.answer)));
                }
                spent += this.count(cases, corrected, left_out) / 16;
            }
            ties.drain(..ties.len().saturating_sub(TIES));
            Ok(spent as f64 / most as f64)
        })
    }

    /// The cases of one batch.
    fn drawn(&self, dice: &mut Dice<'_>, ties: &[Tie]) -> Vec<Case> {
        let (subject, mut cases) = (&*self.subject, Vec::new());
        while cases.len() < (4 * ROUND.1).div_ceil(subject.scarcity()) {
            let case = match dice.below(10) {
                ..2 => cases.last().and_then(|last| subject.twin(dice, last)),
                2..5 => self.breeder.breed(dice).file.last().cloned(),
                5..7 => {
                    ties.get(dice.below(ties.len())).and_then(|it| subject.vary(dice, &it.0, &it.1))
                }
                _ => None,
            };
            cases.push(case.unwrap_or_else(|| subject.fresh(dice)));
        }
        cases
    }
}
