//! Keeps the files that taught most, and breeds from them.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use banrye_runtime::protocol::Tilt;
use banrye_search::{Dice, Domain, Pool};

use crate::ladders::Ladders;
use crate::lesson::{Goal, Lesson, SITE_FEATURES, margin};
use crate::subject::{Case, Subject, amount};

/// Of 100 files, those bred for near misses, for the sites' extremes and for cost. The pool breeds
/// the rest, and the share of any kind of goal that has no ladder.
const SHARES: [usize; 4] = [42, 17, 8, 33];
/// The longest file, in cases and in bytes. It outlasts a 16-bit counter.
const MOST_CASES: usize = 70_000;
const MOST_BYTES: usize = 4 << 20;

/// A file to try.
#[derive(Clone)]
pub struct Trial {
    pub file: Arc<[Case]>,
    /// With this, the candidate meets the file a second time.
    pub tilt: Option<Tilt>,
    /// What it was bred for.
    goal: Option<Goal>,
}

impl Trial {
    pub fn of(file: Vec<Case>) -> Self {
        Self { file: file.into(), tilt: None, goal: None }
    }
}

impl AsRef<[Case]> for Trial {
    fn as_ref(&self) -> &[Case] {
        &self.file
    }
}

type Kept = (Trial, Arc<Lesson>);

pub struct Breeder {
    pool: Pool<Files>,
    /// In the order of [`SHARES`].
    ladders: [Ladders<Goal, Kept>; 3],
    /// For each site, the cheapest files on which it ran.
    witnesses: Ladders<usize, Trial>,
    /// The conditions whose tilt has ended a process. That costs too much to do again.
    deadly: HashSet<(usize, bool)>,
}

fn kind(goal: Goal) -> usize {
    match goal {
        Goal::Margin(..) | Goal::OtherDetail(_) => 0,
        Goal::Nearest(..) | Goal::Widest(_) | Goal::Oftenest(..) => 1,
        Goal::Slow | Goal::Steep => 2,
    }
}

impl Breeder {
    pub fn new(subject: Arc<dyn Subject>) -> Self {
        Self {
            pool: Pool::new(Files { subject, usual_effort: AtomicU64::new(0) }),
            ladders: Default::default(),
            witnesses: Ladders::default(),
            deadly: HashSet::new(),
        }
    }

    /// Parents that cost more than this get fewer children.
    pub fn expect_effort(&self, usual: u64) {
        self.pool.domain().usual_effort.store(usual, Relaxed);
    }

    /// Returns whether it is the nearest miss yet of some kind.
    pub fn learn(&mut self, trial: Trial, mut lesson: Lesson) -> bool {
        let (scores, mut is_nearer) = (std::mem::take(&mut lesson.scores), false);
        trial.goal.inspect(|&goal| self.ladders[kind(goal)].charge(goal, lesson.effort));
        std::mem::take(&mut lesson.sites)
            .into_iter()
            .for_each(|site| _ = self.witnesses.offer(site, !lesson.effort, &trial));
        let kept = (trial, Arc::new(lesson));
        for (goal, score) in scores {
            let best = self.ladders[kind(goal)].offer(goal, score, &kept);
            is_nearer |= kind(goal) == 0 && best.is_none_or(|best| margin(score) < margin(best));
        }
        self.pool.offer(kept.0, kept.1);
        is_nearer
    }

    pub fn avoid(&mut self, tilt: Tilt) {
        self.deadly.insert((tilt.site, tilt.outcome));
    }

    pub fn breed(&self, dice: &mut Dice<'_>) -> Trial {
        let ladders = self.ladders.get(dice.weighted(SHARES.into_iter()));
        let climbed = (0..4).find_map(|_| {
            let (goal, score, (parent, lesson)) = ladders?.pick(dice)?;
            let mut child =
                Trial { goal: Some(goal), ..self.pool.domain().vary(dice, parent, lesson)? };
            if let Goal::Margin(site, outcome, _) = goal {
                let gap = margin(score);
                let less = [0, 0, 1, gap / 16, gap / 4, gap / 2];
                child.tilt =
                    Some(Tilt { site, outcome, reach: gap.saturating_sub(dice.pick(&less)) });
            }
            Some(child)
        });
        let mut child = climbed.unwrap_or_else(|| self.pool.breed(dice));
        child.tilt.take_if(|it| self.deadly.contains(&(it.site, it.outcome)));
        child
    }

    /// Between them, these run every site that has run.
    pub fn witnesses(&self) -> Vec<Vec<Case>> {
        distinct(self.witnesses.leaders(1))
    }

    /// The ladders' leaders, and then the pool's files from the latest back.
    pub fn kept(&self) -> Vec<Vec<Case>> {
        let leaders =
            self.ladders.iter().rev().flat_map(|it| it.leaders(8)).map(|(trial, _)| trial);
        let holders =
            self.pool.features().iter().rev().filter_map(|&it| Some(self.pool.holder(it)?.0));
        distinct(leaders.chain(holders))
    }
}

fn distinct<'t>(trials: impl Iterator<Item = &'t Trial>) -> Vec<Vec<Case>> {
    let mut seen = HashSet::new();
    trials.filter(|it| seen.insert(it.file.as_ptr())).map(|it| it.file.to_vec()).collect()
}

/// Most files have one case. The others look for state that a solver keeps.
struct Files {
    subject: Arc<dyn Subject>,
    usual_effort: AtomicU64,
}

impl Domain for Files {
    type Case = Trial;
    type Notes = Arc<Lesson>;

    const FEATURES: usize = 2 * SITE_FEATURES;
    const MAIN_FEATURES: usize = SITE_FEATURES;
    const MAIN_PERCENT: usize = 70;
    const FRESH_PERCENT: usize = 20;

    fn fresh(&self, dice: &mut Dice<'_>) -> Self::Case {
        Trial::of(vec![self.subject.fresh(dice)])
    }

    fn vary(
        &self,
        dice: &mut Dice<'_>,
        parent: &Self::Case,
        lesson: &Arc<Lesson>,
    ) -> Option<Self::Case> {
        // A costly parent gets fewer children, so that it takes no more time than any other.
        if lesson.effort >> 10
            > (self.usual_effort.load(Relaxed) << 11) / (1 + dice.below(1 << 20) as u64)
        {
            return None;
        }
        let (last, earlier) = parent.file.split_last()?;
        if let Some(aimed) = self.subject.aimed(dice, last, &lesson.sides) {
            return Some(Trial::of([earlier, &[aimed]].concat()));
        }
        let varied = |dice: &mut Dice<'_>| self.subject.vary(dice, last, &lesson.answer);
        let near = |dice: &mut Dice<'_>| {
            if dice.chance(60) { self.subject.twin(dice, last) } else { varied(dice) }
        };
        let file = match if self.subject.has_state() { dice.below(1000) } else { 999 } {
            ..200 if !earlier.is_empty() => stretched(dice, &parent.file)?,
            200..450 if !earlier.is_empty() => [earlier, &[near(dice)?]].concat(),
            450..520 if !earlier.is_empty() => [&parent.file[..], &[near(dice)?]].concat(),
            520..600 if !earlier.is_empty() => {
                [&[self.subject.twin(dice, &earlier[0])?], &parent.file[1..]].concat()
            }
            600..660 => vec![last.clone(), near(dice)?],
            660..685 => vec![near(dice)?, last.clone()],
            685..700 => vec![last.clone(), self.subject.fresh(dice), near(dice)?],
            // What a case leaves behind is still there when a counter comes round, if those between touch little.
            // Only a solver that has been seen to keep state is worth the longest gaps.
            turn @ 700..720 if turn < 702 || !earlier.is_empty() => {
                let bits = if !earlier.is_empty() && dice.chance(25) { 16 } else { 9 };
                let between = vec![self.subject.tiny(dice); amount(dice, bits).saturating_sub(1)];
                [vec![last.clone()], between, vec![near(dice)?]].concat()
            }
            _ => vec![varied(dice)?],
        };
        Some(Trial {
            tilt: (!self.subject.is_foreign() && dice.chance(35))
                .then(|| any_tilt(dice, lesson))
                .flatten(),
            ..Trial::of(file)
        })
    }

    fn cross(
        &self,
        dice: &mut Dice<'_>,
        one: &Self::Case,
        other: &Self::Case,
    ) -> Option<Self::Case> {
        let (one, other) = (one.file.last()?, other.file.last()?);
        let is_sequence = self.subject.has_state() && dice.chance(25);
        Some(Trial::of(if is_sequence {
            vec![one.clone(), other.clone()]
        } else {
            vec![self.subject.cross(dice, one, other)?]
        }))
    }

    fn features(&self, lesson: &Arc<Lesson>, visit: impl FnMut(usize)) {
        lesson.features.iter().map(|&feature| feature as usize).for_each(visit);
    }

    fn cost(&self, lesson: &Arc<Lesson>) -> u32 {
        u32::try_from(lesson.effort / 1000).unwrap_or(u32::MAX)
    }
}

/// One that would flip a condition on the parent, by anything from the least that does to all the way.
fn any_tilt(dice: &mut Dice<'_>, lesson: &Lesson) -> Option<Tilt> {
    let ((site, seen), outcome) = (dice.one_of(&lesson.conditions)?, dice.chance(50));
    let outcome = if seen.times[usize::from(!outcome)] > 0 { outcome } else { !outcome };
    let least = seen.least[usize::from(!outcome)];
    let more = (seen.widest - least) / 4 * dice.below(5) as u64;
    Some(Tilt {
        site,
        outcome,
        reach: least.saturating_add(more >> dice.below(3)).saturating_add(dice.below(4) as u64),
    })
}

/// With a run of its cases repeated, or left out. So the length of a file is bred like any number.
fn stretched(dice: &mut Dice<'_>, file: &[Case]) -> Option<Vec<Case>> {
    let length =
        dice.pick(&[1, file.len() / 16, file.len() / 4, file.len() / 2, file.len() - 1]).max(1);
    let (start, copies) = (dice.below(file.len() - length), dice.pick(&[0, 2, 2, 3]));
    let (before, run, after) =
        (&file[..start], &file[start..start + length], &file[start + length..]);
    let cases = before.iter().chain(std::iter::repeat_n(run, copies).flatten()).chain(after);
    let fits = cases.clone().count() <= MOST_CASES
        && cases.clone().map(|it| it.bytes().len()).sum::<usize>() <= MOST_BYTES;
    fits.then(|| cases.cloned().collect())
}
