//! Tells a slowdown from noise, and says so when it cannot.

use banrye_report::{Pace, Ratio, Result, Speed};

/// The rounds after which the timings are looked at. Each later look is only for those still unsure.
const LOOKS: [usize; 5] = [21, 45, 99, 201, 401];

/// Measures until the result is clear. A slowdown counts only if the next look agrees.
///
/// `time` gives the seconds of one run in a round: of the base (0), the candidate (1) or the base's copy (2).
pub fn measure(
    workload: &str,
    cases: usize,
    threshold: f64,
    mut time: impl FnMut(usize, usize) -> Result<f64>,
) -> Result<Speed> {
    let (mut rounds, mut was_slower, mut runners) = (Vec::<[f64; 3]>::new(), false, 3);
    let mut controls = Vec::new();
    loop {
        let mut times = [0.0; 3];
        // The order rotates, so that none always runs first.
        for binary in (rounds.len()..rounds.len() + runners).map(|turn| turn % runners) {
            times[binary] = time(rounds.len() + 1, binary)?;
        }
        rounds.push(times);
        controls.extend((runners == 3).then_some(times[2] / times[0]));
        if !LOOKS.contains(&rounds.len()) {
            continue;
        }
        let candidate = summarize(rounds.iter().map(|times| times[1] / times[0]).collect());
        let control = summarize(controls.clone());
        runners = if needs_control(candidate, threshold) { 3 } else { 2 };
        let result = pace(candidate, control, threshold);
        let is_sure = result != Pace::TooNoisy && (result != Pace::Slower || was_slower);
        was_slower = result == Pace::Slower;
        if is_sure || LOOKS.last() == Some(&rounds.len()) {
            let base = summarize(rounds.iter().map(|times| times[0]).collect());
            return Ok(Speed {
                workload: workload.into(),
                base_microseconds: base.median * 1e6 / cases as f64,
                candidate,
                control,
                slower: was_slower,
                result: Some(result),
                rounds: Some(rounds.len()),
            });
        }
    }
}

/// The median, and an interval that holds the true one 99 times in 100 whatever the distribution.
/// Timings on a shared machine are far from normal.
fn summarize(mut ratios: Vec<f64>) -> Ratio {
    ratios.sort_by(f64::total_cmp);
    // How many lie below the true median is binomial, and 2.576 deviations leave 0.5% on each side.
    let count = ratios.len();
    let outer = ((count as f64 - 1.0 - 2.576 * (count as f64).sqrt()) / 2.0) as usize;
    Ratio { median: ratios[count / 2], low: ratios[outer], high: ratios[count - 1 - outer] }
}

/// `control` is the base against a copy of itself: a gain must be beyond that to count.
fn pace(candidate: Ratio, control: Ratio, threshold: f64) -> Pace {
    let limit = 1.0 + threshold;
    if candidate.high < control.low.min(1.0 - threshold / 2.0) {
        Pace::Faster
    } else if candidate.high <= limit {
        Pace::Level
    } else if candidate.median > limit
        && candidate.low > 1.0 + threshold / 2.0
        && candidate.low > control.median
    {
        Pace::Slower
    } else {
        Pace::TooNoisy
    }
}

/// The control takes a third of the time, and has no say about a candidate that stays this near the base.
fn needs_control(candidate: Ratio, threshold: f64) -> bool {
    (candidate.median - 1.0).abs() > threshold / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(median: f64, spread: f64) -> Ratio {
        Ratio { median, low: median - spread, high: median + spread }
    }

    #[test]
    fn outliers_move_neither_the_median_nor_the_interval() {
        let mut ratios: Vec<f64> = (1..=25).rev().map(f64::from).collect();
        ratios[..5].fill(1e9);
        assert_eq!(summarize(ratios), Ratio { median: 13.0, low: 6.0, high: 20.0 });
    }

    #[test]
    fn the_interval_is_at_least_as_sure_as_it_claims() {
        for count in LOOKS {
            let outer = summarize((0..count).map(|rank| rank as f64).collect()).low as usize;
            let chances = (0..=outer).scan(0.5_f64.powi(count as i32), |chance, below| {
                Some(std::mem::replace(
                    chance,
                    *chance * (count - below) as f64 / (below + 1) as f64,
                ))
            });
            assert!((0.001..=0.005).contains(&chances.sum::<f64>()), "{count}");
        }
    }

    #[test]
    fn the_control_rests_only_where_it_could_not_change_the_result() {
        let medians = (80..=120).map(|percent| f64::from(percent) / 100.0);
        let candidates =
            medians.flat_map(|median| [0.001, 0.02, 0.1].map(|spread| around(median, spread)));
        let alone: Vec<_> = candidates.filter(|&it| !needs_control(it, 0.05)).collect();
        assert_eq!(alone.len(), 15);
        for candidate in alone {
            let [low, high] = [0.5, 2.0].map(|control| pace(candidate, around(control, 0.0), 0.05));
            assert_eq!(low, high, "{candidate:?}");
        }
    }

    #[test]
    fn level_is_never_another_word_for_unsure() {
        let pace = |candidate| pace(candidate, around(1.0, 0.11), 0.05);
        assert_eq!(pace(Ratio { median: 1.102, low: 1.076, high: 1.141 }), Pace::Slower);
        assert_eq!([around(1.0, 0.03), around(1.04, 0.005)].map(pace), [Pace::Level; 2]);
        assert_eq!(
            [around(1.0, 0.08), around(1.08, 0.1), around(1.045, 0.01)].map(pace),
            [Pace::TooNoisy; 3]
        );
        assert_eq!(pace(around(0.6, 0.1)), Pace::Faster);
    }
}
