//! What one file teaches: its features, which keep the search broad, and its scores, which take it deep.

use banrye_runtime::protocol::{Answer, Flips, Reply, Seen, Tilt};

use crate::sites::{Site, SiteKind, Standing};
use banrye_runtime::digest;

/// The features of the sites are below this, and those of all edges below twice this.
pub const SITE_FEATURES: usize = 1 << 18;
/// Added to the number of a site in the base, which has sites in the lines that were taken out.
const IN_BASE: usize = 1 << 24;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Goal {
    /// A result that the least tilt of a condition, to this outcome, changes.
    Margin(usize, bool, Niche),
    /// The base's result with another detail. The change has lost the base's best play, and only a
    /// tie has saved it.
    OtherDetail(Niche),
    /// The least gap at a condition that went this way.
    Nearest(usize, bool),
    /// The widest gap, or the highest value.
    Widest(usize),
    /// The most runs of a site with this outcome.
    Oftenest(usize, bool),
    /// The most work next to the base's, on a case that is also more work than a typical one.
    Slow,
    /// The same on any case.
    Steep,
}

/// A kind of near miss. A rule is often exact on some trivial kind of case, and those would crowd
/// out the others. So each kind climbs on its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Niche {
    /// The bits in the amount of work.
    Work(u32),
    /// A site that ran just before, and the bits in its value.
    Value(usize, u32),
}

#[derive(Default)]
pub struct Lesson {
    pub answer: Answer,
    pub features: Vec<u32>,
    /// Higher is better.
    pub scores: Vec<(Goal, u64)>,
    /// Those that ran on any case, on either side.
    pub sites: Vec<usize>,
    /// The conditions that ran on the last case, and what they did.
    pub conditions: Vec<(usize, Seen)>,
    /// The two sides of each comparison among them, when they were nearest.
    pub sides: Vec<[i128; 2]>,
    /// About the nanoseconds that the file took to try, but the same on every run.
    pub effort: u64,
}

/// What a reply is measured by.
pub struct Yardstick<'y> {
    /// The candidate's.
    pub sites: &'y [Site],
    /// The base's, on a typical case.
    pub typical_work: u64,
    /// How many times slower a case must be to fail.
    pub factor: f64,
}

impl Yardstick<'_> {
    /// `bytes` is the size of the file.
    pub fn lesson(&self, bytes: usize, base: &Reply, ours: &Reply) -> Lesson {
        let (answer, work) =
            (ours.readings.last().expect("no file is empty").answer.clone(), ours.last.work());
        let traces = [&base.earlier, &base.last, &ours.earlier, &ours.last];
        let calls: u64 =
            traces.iter().flat_map(|it| &it.sites).map(|(_, it)| it.times[0] + it.times[1]).sum();
        let all_work: u64 = traces.iter().map(|it| it.work()).sum();
        let cases = ours.readings.len() as u64;
        let effort = 30_000 + 2_000 * cases + 12 * bytes as u64 + 3 * all_work + 8 * calls;
        let sites = traces
            .iter()
            .zip([IN_BASE, IN_BASE, 0, 0])
            .flat_map(|(it, first)| it.sites.iter().map(move |(site, _)| first + site))
            .collect();
        let outline = digest(&answer.result) % 61;
        let mut lesson = Lesson { answer, sites, effort, ..Lesson::default() };
        for &(edge, count) in &ours.last.edges {
            lesson
                .features
                .push(feature([edge.into(), level(count.into())]) + SITE_FEATURES as u32);
        }
        let in_base = base.last.sites.iter().map(|&(site, seen)| (site + IN_BASE, seen));
        for (site, seen) in ours.last.sites.iter().copied().chain(in_base) {
            let kind = self
                .sites
                .get(site)
                .filter(|it| it.standing != Standing::AsksCpu)
                .map(|it| it.kind);
            let can_tilt = matches!(kind, Some(SiteKind::Condition | SiteKind::Lap));
            lesson.conditions.extend(can_tilt.then_some((site, seen)));
            if kind == Some(SiteKind::Lap) {
                continue;
            }
            if kind == Some(SiteKind::Condition) && seen.nearest[0] != seen.nearest[1] {
                lesson.sides.push(seen.nearest);
            }
            lesson.scores.extend((seen.widest > 0).then_some((Goal::Widest(site), seen.widest)));
            for outcome in [false, true].into_iter().filter(|&it| seen.times[usize::from(it)] > 0) {
                let (times, least) =
                    (seen.times[usize::from(outcome)], seen.least[usize::from(outcome)]);
                // That a shortcut is taken says little of whether it matters, so the cases that take
                // it are also told apart by their results and their work.
                let aspects = [
                    level(times),
                    level(least),
                    level(seen.widest),
                    outline,
                    level(work),
                    cases.ilog2().into(),
                ];
                let name = 2 * site as u64 + u64::from(outcome);
                lesson.features.extend(
                    aspects
                        .into_iter()
                        .zip(0..)
                        .map(|(value, aspect)| feature([name * 8 + aspect, value])),
                );
                if kind != Some(SiteKind::Value) {
                    lesson.scores.push((Goal::Oftenest(site, outcome), times));
                    lesson.scores.extend(
                        (least > 0 && seen.times[usize::from(!outcome)] == 0)
                            .then_some((Goal::Nearest(site, outcome), !least)),
                    );
                }
            }
        }
        // Far past the limit, the cheaper case is the better: the clock must run it many times.
        let capped = |value: f64, most: f64| {
            ((value.min(most) * 256.0) as u64) << 32
                | if value < most { 0 } else { u64::from(!(work as u32)) }
        };
        let slack = 1 + self.typical_work / 50;
        let ratio = (work + slack) as f64 / (base.last.work() + slack) as f64;
        let excess = (ratio / self.factor).min(work as f64 / (self.typical_work + 1) as f64);
        lesson.features.push(feature([u64::MAX, level((ratio * 64.0) as u64)]));
        lesson.scores.extend([
            (Goal::Slow, capped(excess, 8.0)),
            (Goal::Steep, capped(ratio, 8.0 * self.factor)),
        ]);
        let theirs = base.readings.last().map(|it| &it.answer);
        lesson.scores.extend(
            theirs
                .is_some_and(|it| it.detail != lesson.answer.detail)
                .then_some((Goal::OtherDetail(Niche::Work((work + 1).ilog2())), 0)),
        );
        lesson
    }
}

impl Lesson {
    /// Adds the score of a tilted run, if that changed the result. Fewer flips are a nearer miss.
    pub fn add_tilted(&mut self, tilt: Tilt, tilted: &Reply) {
        let Flips { count, gap, context } = tilted.flips;
        if count > 0
            && tilted.readings.last().is_some_and(|it| it.answer.result != self.answer.result)
        {
            let values = context
                .into_iter()
                .filter(|&it| it != (0, 0))
                .map(|(site, bits)| Niche::Value(site, bits));
            for niche in values.chain([Niche::Work((tilted.last.work() + 1).ilog2())]) {
                self.scores.push((
                    Goal::Margin(tilt.site, tilt.outcome, niche),
                    !(gap.min(1 << 47) << 16 | count.min(0xffff)),
                ));
            }
        }
    }
}

/// The gap in a score of [`Goal::Margin`].
pub fn margin(score: u64) -> u64 {
    !score >> 16
}

/// Values are told apart exactly up to 16, and then by eighths of a doubling. From about four million
/// on, where most are hashes or masks, only their widths are.
fn level(value: u64) -> u64 {
    let dropped = value.max(8).ilog2() - 3;
    8 * u64::from(dropped) + if dropped < 19 { value >> dropped } else { 8 }
}

fn feature([name, value]: [u64; 2]) -> u32 {
    ((name << 10 | value).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SITE_FEATURES.ilog2()))
        as u32
}
