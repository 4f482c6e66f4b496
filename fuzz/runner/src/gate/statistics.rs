//! Tells a slowdown from noise.

use banrye_harness::outcome::report::Ratio;

/// Paired timings per workload.
pub const ROUNDS: usize = 25;
/// The median lies between the 6th and the 20th of 25 samples with probability 99.6%, whatever
/// their distribution. Timings on a shared machine are far from normal.
const OUTER: usize = 5;

pub fn summarize(mut ratios: [f64; ROUNDS]) -> Ratio {
    ratios.sort_by(f64::total_cmp);
    Ratio { median: ratios[ROUNDS / 2], low: ratios[OUTER], high: ratios[ROUNDS - 1 - OUTER] }
}

/// Beyond the threshold, surely above 1, and beyond what the base differs from itself by.
pub fn is_slower(candidate: Ratio, control: Ratio, threshold: f64) -> bool {
    let noise = control.high.max(control.low.recip());
    candidate.median > (1.0 + threshold).max(noise) && candidate.low > 1.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(median: f64, spread: f64) -> Ratio {
        Ratio { median, low: median - spread, high: median + spread }
    }

    #[test]
    fn outliers_move_neither_the_median_nor_the_interval() {
        let mut ratios: [f64; ROUNDS] = std::array::from_fn(|index| (ROUNDS - index) as f64);
        ratios[..5].fill(1e9);
        assert_eq!(summarize(ratios), Ratio { median: 13.0, low: 6.0, high: 20.0 });
    }

    #[test]
    fn a_slowdown_must_exceed_both_the_threshold_and_the_noise() {
        assert!(is_slower(around(1.2, 0.02), around(1.0, 0.02), 0.05));
        assert!(!is_slower(around(1.04, 0.001), around(1.0, 0.001), 0.05));
        assert!(!is_slower(around(1.08, 0.02), around(1.0, 0.1), 0.05));
        assert!(!is_slower(around(1.08, 0.1), around(1.0, 0.01), 0.05));
    }
}
