//! The search that is steered by the change.
//!
//! It goes in rounds. Each round's files are bred from what was known before it, and learnt from in
//! order, so they do not depend on the number of cores.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use banrye_report::{Journal, Result, counted};
use banrye_runtime::digest;
use banrye_runtime::protocol::{DEFAULT, Seen};
use banrye_search::Dice;
use rayon::prelude::*;

use crate::batch::{Attempt, Tried, try_batch};
use crate::breeder::{Breeder, Trial};
use crate::launch::Program;
use crate::lesson::Yardstick;
use crate::pair::{Pair, Stop, singly};
use crate::sites::Site;
use crate::subject::{Case, Subject, volume};

/// The batches in a round, and the files in a batch.
pub(crate) const ROUND: (usize, usize) = (12, 32);
/// What is spent on breeding, by the lessons' effort. While it comes ever nearer to a miss, the search
/// goes on for a third of that at a time, up to the second figure.
const EFFORT: [u64; 2] = [7_000_000_000, 24_000_000_000];

/// Where typical cases are large, small ones still get most turns.
const MOST_USUAL_EFFORT: u64 = 300_000;
/// Only the most telling of the files that count more than this get into a sample.
const LARGE: usize = 40_000;
/// What a difference costs to settle.
const SETTLING_EFFORT: u64 = 5_000_000;
/// And what it costs to find that a foreign base does not survive a file.
const LEAVING_EFFORT: u64 = 30_000_000;
/// The effort that is worth one unit of [`volume`].
pub(crate) const EFFORT_A_BYTE: u64 = 32;

/// One subject's search, and what it has seen so far.
pub struct Steering {
    /// Its source of cases.
    pub subject: Arc<dyn Subject>,
    pub(crate) seed: u64,
    pub(crate) breeder: Breeder,
    /// By back end, the sites that ran on it.
    sites: BTreeMap<String, BTreeSet<usize>>,
    /// The back ends that the change reaches, once the search has ended.
    reached: Vec<String>,
    /// The back end that the default picks, if it is one of the others.
    pub alias: Option<String>,
    /// The effort of each file that took much, by its digest.
    costly: HashMap<u64, u64>,
    /// For each of the candidate's sites.
    pub seen: Vec<Seen>,
    /// How many it has tried.
    pub cases: usize,
    /// Those on which the results differ, and the candidate's stands.
    pub corrected: usize,
    /// The files that a foreign base did not survive.
    pub left_out: usize,
}

/// The two builds that report what they do.
pub struct Traced<'t> {
    /// With sites in the lines that the change takes out.
    pub base: &'t Program,
    /// With sites in those that it adds.
    pub candidate: &'t Program,
    /// The candidate's.
    pub sites: &'t [Site],
}

impl Steering {
    /// A search that has not begun.
    pub fn new(subject: Arc<dyn Subject>, seed: u64) -> Self {
        Self {
            breeder: Breeder::new(Arc::clone(&subject)),
            subject,
            seed,
            sites: BTreeMap::new(),
            costly: HashMap::new(),
            reached: Vec::new(),
            alias: None,
            seen: Vec::new(),
            cases: 0,
            corrected: 0,
            left_out: 0,
        }
    }

    /// The author's files, a file for each site that ran, and about `most` volume of those that it kept and of
    /// the others. A case counts its bytes and 2,000 more, or as much more as it is slow.
    pub fn sample(&self, others: &[Vec<Case>], most: usize) -> Vec<Vec<Case>> {
        let size = |file: &Vec<Case>| {
            let effort =
                self.costly.get(&digest(&file[..])).map_or(0, |effort| effort / EFFORT_A_BYTE);
            file.iter().map(volume).sum::<usize>().max(effort as usize)
        };
        let kept = self.breeder.kept();
        let sized = Vec::from_iter(
            kept.iter().chain(others).map(|file| (file, size(file))).filter(|it| it.1 <= most / 4),
        );
        // The most telling come first, and a third of the volume goes to them.
        let (stride, mut sum) = (
            1 + 3 * sized.iter().map(|it| it.1).filter(|&size| size <= LARGE).sum::<usize>()
                / (2 * most),
            0,
        );
        let taken = sized.into_iter().enumerate().filter(|&(index, (_, size))| {
            sum += size;
            sum <= most / 3 || size <= LARGE && index % stride == 0
        });
        let taken = taken.map(|(_, (file, _))| file.clone());
        taken.chain(self.breeder.witnesses()).chain(self.subject.own().iter().cloned()).collect()
    }

    /// Tries the starts, and breeds from them. `factor` is how many times slower a case must be to fail.
    /// With `time`, it breeds for that long in place of its usual amount.
    pub fn steer(
        &mut self,
        traced: &Traced<'_>,
        starts: &[Vec<Case>],
        (factor, time): (f64, Option<Duration>),
        journal: &Journal<'_>,
    ) -> Result<(), Stop> {
        let (subject, all) =
            (&*Arc::clone(&self.subject), traced.candidate.back_ends(self.subject.offer()));
        let pair = |back_end: &str| {
            let name = all.iter().find(|&&it| it == back_end).unwrap_or(&DEFAULT);
            Pair::new(subject, traced.candidate, name, Some(traced.base))
        };
        // A tilt may damage the process that it runs in.
        let tilted = &traced.candidate.again();
        let typical = singly(&subject.typical());
        let bases = pair(DEFAULT).base.expect("just given").run_all(&typical)?;
        let typical_work =
            bases.iter().flatten().map(|it| it.last.work()).sum::<u64>() / bases.len() as u64;
        // The default is most often one of the others, but for a few edges that choose it. Asking the CPU can
        // take longer than a case does, so that other then takes its turns.
        let work = |name: &str| {
            let replies = traced.candidate.probe(subject.offer(), name).run(&typical);
            replies.map(|it| it.0.iter().map(|it| it.last.work()).sum::<u64>())
        };
        let (others, defaults) = (&all[..all.len() - 1], work(DEFAULT)?);
        let is_alias = |name: &&&str| {
            work(name).is_ok_and(|it| it.abs_diff(defaults) < 32 * typical.len() as u64)
        };
        self.alias = others.iter().find(is_alias).map(|&name| name.into());

        let usual_effort = 30_000 + 12 * typical[0].0[0].0.len() as u64 + 6 * typical_work;
        self.breeder.expect_effort(usual_effort.min(MOST_USUAL_EFFORT));
        let yardstick = &Yardstick { sites: traced.sites, typical_work, factor };
        self.seen = vec![Seen::NOTHING; traced.sites.len()];

        // The author's files meet every back end. For all others the back ends take turns.
        let own = all.iter().flat_map(|&back_end| {
            subject.own().chunks(ROUND.1).map(move |files| (files, back_end))
        });
        let batches: Vec<_> =
            own.chain(starts.chunks(ROUND.1).zip(all.iter().copied().cycle())).collect();
        for (round, number) in batches.chunks(4 * ROUND.0).zip(0..) {
            let begun = number * 4 * ROUND.0 * ROUND.1;
            journal.progress(
                0.0,
                format_args!("{}: starting, {begun} of {}", subject.name(), starts.len()),
            );
            let trials = |files: &[Vec<Case>]| files.iter().cloned().map(Trial::of).collect();
            let batch = |&(files, back_end): &(_, _)| {
                try_batch(&pair(back_end), tilted, yardstick, trials(files))
            };
            self.learn(round.par_iter().with_max_len(1).map(batch).collect())?;
        }

        let (mut spent, mut budget) = (0, EFFORT[0]);
        self.in_rounds(time, "", journal, |this, numbers| {
            let turns = this.among(&all);
            let batch = |number: usize| {
                let dice = &mut Dice::seeded(this.seed, 1 << 40 | number as u64);
                let trials = (0..ROUND.1).map(|_| this.breeder.breed(dice)).collect();
                // The rest still get a turn now and then.
                let back_end = if number.is_multiple_of(13) {
                    all[number / 13 % all.len()]
                } else {
                    &turns[number % turns.len()]
                };
                try_batch(&pair(back_end), tilted, yardstick, trials)
            };
            let (effort, is_nearer) =
                this.learn(numbers.into_par_iter().with_max_len(1).map(batch).collect())?;
            spent += effort;
            if is_nearer {
                budget = (spent + EFFORT[0] / 3).clamp(budget, EFFORT[1]);
            }
            Ok(spent as f64 / budget as f64)
        })?;
        self.reached = self.among(&all);
        Ok(())
    }

    /// Goes on until the time is spent, or else the budget. A round is given the numbers of its batches,
    /// and says what part of the budget has gone.
    pub(crate) fn in_rounds(
        &mut self,
        time: Option<Duration>,
        manner: &str,
        journal: &Journal<'_>,
        mut round: impl FnMut(&mut Self, Range<usize>) -> Result<f64, Stop>,
    ) -> Result<(), Stop> {
        let (started, mut first, mut done) = (Instant::now(), 0, 0.0);
        while done < 1.0 {
            let cases = counted(self.cases, "case");
            journal.progress(done, format_args!("{}: {cases}{manner}", self.subject.name()));
            let spent = round(self, first..first + ROUND.0)?;
            // A subject that never runs the change's sites gets a quarter of each budget.
            let haste = if self.seen.is_empty() || self.has_met_the_change() { 1.0 } else { 4.0 };
            done = time.map_or(spent * haste, |time| started.elapsed().div_duration_f64(time));
            first += ROUND.0;
        }
        Ok(())
    }

    /// Those of a build's back ends that the change reaches. All, until the search has ended.
    pub fn reached<'p>(&self, build: &'p Program) -> Vec<&'p str> {
        let is_reached =
            |name: &&str| self.reached.is_empty() || self.reached.iter().any(|it| it == name);
        build.back_ends(self.subject.offer()).into_iter().filter(is_reached).collect()
    }

    /// Whether any site has run, on either side.
    pub fn has_met_the_change(&self) -> bool {
        !self.sites.values().all(BTreeSet::is_empty)
    }

    /// The back ends on which a site has run, or else all. A default that is an alias counts only if a
    /// site has run on it alone.
    fn among(&self, back_ends: &[&str]) -> Vec<String> {
        let sites = |name: &&str| self.sites.get(*name).into_iter().flatten();
        let (default, others) = back_ends.split_last().expect("there is a back end");
        let is_needless = self.alias.is_some()
            && sites(default).all(|site| others.iter().flat_map(sites).any(|it| it == site));
        let distinct = if is_needless { others } else { back_ends };
        let has_any = distinct.iter().flat_map(sites).next().is_some();
        distinct
            .iter()
            .filter(|name| !has_any || sites(name).next().is_some())
            .map(|&name| name.into())
            .collect()
    }

    /// Returns the effort of the differences and the deaths.
    pub(crate) fn count(&mut self, cases: usize, corrected: usize, left_out: usize) -> u64 {
        self.cases += cases;
        self.corrected += corrected;
        self.left_out += left_out;
        LEAVING_EFFORT * left_out as u64
            + if self.subject.is_foreign() { 0 } else { SETTLING_EFFORT * corrected as u64 }
    }

    /// Returns the round's effort, and whether it has come nearer to a miss.
    fn learn(&mut self, round: Vec<Attempt>) -> Result<(u64, bool), Stop> {
        let (mut effort, mut is_nearer) = (0, false);
        for tried in round {
            let Tried { back_end, lessons, seen, cases, sites, deadly, corrected, left_out } =
                tried?;
            self.sites.entry(back_end).or_default().extend(sites);
            seen.iter().for_each(|(site, seen)| self.seen[*site].add(seen));
            deadly.into_iter().for_each(|tilt| self.breeder.avoid(tilt));
            effort += self.count(cases, corrected, left_out);
            for (trial, lesson) in lessons {
                effort += lesson.effort;
                self.costly.extend(
                    (lesson.effort > 1 << 20).then(|| (digest(&trial.file[..]), lesson.effort)),
                );
                is_nearer |= self.breeder.learn(trial, lesson);
            }
        }
        Ok((effort, is_nearer))
    }
}
