//! The front door for cost: the input on which the fast function does worst against the plain one.

use std::fmt::{self, Debug, Display};
use std::hint::black_box;
use std::time::{Duration, Instant};

use arbitrary::Arbitrary;

use crate::compare::Comparison;
use crate::explore::{Trial, explore, feature};
use crate::inputs::{Draft, decode};
use crate::{Budget, shrink};

/// It is added to both times, so that inputs too small to time do not lead.
const SLACK: Duration = Duration::from_micros(1);
/// The laps of which the least counts: in the search, and for an input that is about to lead.
const HASTY: usize = 2;
const CAREFUL: usize = 7;
const SHRINK_TIME: Duration = Duration::from_secs(5);
/// Shrinking may give up this share of the ratio.
const SHRINK_LOSS: f64 = 0.25;

/// The input with the highest ratio of the fast function's time to the plain one's.
#[derive(Debug)]
#[non_exhaustive]
pub struct Slowest<I> {
    /// The input, shrunk while it kept most of its ratio.
    pub input: I,
    /// The least time that the plain function took on it.
    pub plain: Duration,
    /// The same for the fast one.
    pub fast: Duration,
    /// How many inputs were timed.
    pub cases: u64,
}

impl<I> Slowest<I> {
    /// The fast function's time over the plain one's, with a microsecond added to each.
    pub fn ratio(&self) -> f64 {
        ratio([self.plain, self.fast])
    }
}

fn ratio([plain, fast]: [Duration; 2]) -> f64 {
    (fast + SLACK).div_duration_f64(plain + SLACK)
}

impl<I: for<'a> Arbitrary<'a> + Debug, A: PartialEq + Debug> Comparison<'_, I, A> {
    /// Searches for cost instead of a difference. `None` if no input was timed. The answers are not
    /// compared, and a panic is not caught. Timings vary, so a seed does not fix the result.
    ///
    /// ```no_run
    /// let plain = |numbers: &Vec<u8>| numbers.iter().max().copied();
    /// let quadratic = |numbers: &Vec<u8>| {
    ///     numbers.iter().copied().find(|n| numbers.iter().all(|other| other <= n))
    /// };
    /// let worst = banrye_search::compare(plain, quadratic).slowest().unwrap();
    /// assert!(worst.ratio() < 10.0, "{worst}");
    /// ```
    pub fn slowest(mut self) -> Option<Slowest<I>> {
        let (inputs, starts) = self.inputs();
        let mut leader: Option<(Draft, I, [Duration; 2])> = None;
        let cases = explore::<true>(&inputs, &starts, self.plan(), &mut |draft| {
            let Some(input) = decode(&draft.bytes()) else { return Trial::Refused };
            let answer = self.sides[0](&input);
            let mut features = self.features_of(&input, &answer);
            let mut times = self.times(&input, HASTY);
            let best = leader.as_ref().map_or(0.0, |(.., times)| ratio(*times));
            let leads = |times: [Duration; 2]| ratio(times) > best;
            if leads(times) {
                times = self.times(&input, CAREFUL);
                if leads(times) {
                    leader = Some((draft.clone(), input, times));
                }
            }
            // The costliest input of each size, and of each time, keeps the search broad.
            let [plain, fast] = times.map(|time| (time + SLACK).as_nanos().ilog2());
            let size = draft.size().ilog2();
            features.extend([("size", size), ("plain", plain), ("fast", fast)].map(feature));
            Trial::Seen(features, (ratio(times) * 1000.0) as u32)
        });
        let (mut draft, mut input, mut times) = leader?;
        let (least, patience) =
            (ratio(times) * (1.0 - SHRINK_LOSS), Budget::lasting(SHRINK_TIME, None));
        let stays_slow = |drafts: &[Draft]| {
            let smaller = decode(&drafts[0].bytes())?;
            let mut slow =
                |laps: usize| Some(self.times(&smaller, laps)).filter(|&it| ratio(it) >= least);
            times = slow(1).and_then(|_| slow(CAREFUL))?;
            input = smaller;
            Some(0)
        };
        shrink(&inputs, &mut draft, 1, || patience.is_over(), stays_slow);
        let [plain, fast] = times;
        Some(Slowest { input, plain, fast, cases })
    }

    /// The least time of each side, taking turns.
    fn times(&mut self, input: &I, laps: usize) -> [Duration; 2] {
        let mut least = [Duration::MAX; 2];
        for _ in 0..laps {
            for (side, least) in self.sides.iter_mut().zip(&mut least) {
                let started = Instant::now();
                black_box(side(black_box(input)));
                *least = started.elapsed().min(*least);
            }
        }
        least
    }
}

impl<I: Debug> Display for Slowest<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { input, plain, fast, cases } = self;
        write!(
            f,
            "fast takes {fast:.1?} and plain {plain:.1?} on the worst of {cases} inputs\ninput: {input:?}"
        )
    }
}
