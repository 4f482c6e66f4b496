//! A campaign may be ended at any time, but it passes only once it has done a default run's work.

use banrye_harness::{Breeding, DEFAULT_CASES, DEFAULT_FUZZ_TIME};
use banrye_report::{Report, ReportingCommand, Status, Tally, Verdict};

use crate::{PuzzleName, with_puzzle};

/// Takes the pass from a `verify` or a `fuzz` that was cut short of that.
pub fn withhold_pass(report: &mut Report) {
    let has_done_enough = match report.command {
        ReportingCommand::Verify => has_default_cases(report),
        ReportingCommand::Fuzz => has_default_time(report),
        _ => true,
    };
    if report.interrupted && report.verdict == Verdict::Pass && !has_done_enough {
        report.verdict = Verdict::Inconclusive;
        report.headline += ", which is less than a default run";
    }
}

/// Whether it has as many random and guided cases as its shard of a default run.
fn has_default_cases(report: &Report) -> bool {
    let shards = report.shard.map_or(1, |shard| u64::from(shard.count));
    let has_enough = |(name, tally): (&String, &Tally)| {
        let guided = PuzzleName::parse(name).map(|name| with_puzzle!(name, P => P::GUIDED.cases));
        tally.drawn() * shards >= DEFAULT_CASES + guided.unwrap_or(0)
    };
    !report.puzzles.is_empty() && report.puzzles.iter().all(has_enough)
}

/// Whether each target has had its share.
fn has_default_time(report: &Report) -> bool {
    let share = DEFAULT_FUZZ_TIME.as_secs_f64() / report.searches.len() as f64;
    report.steps.iter().all(|step| step.status == Status::Passed)
        && report.searches.iter().all(|search| search.end.seconds >= share)
}

#[cfg(test)]
mod tests {
    use banrye_report::Point;

    use super::*;

    #[test]
    fn a_fuzz_run_that_is_cut_short_needs_time_on_every_target() {
        let verdict = |seconds: [Option<f64>; 2]| {
            let mut report = Report::new(ReportingCommand::Fuzz);
            for (name, seconds) in ["a", "b"].into_iter().zip(seconds) {
                report.step(name, seconds.map_or(Status::Skipped, |_| Status::Passed), "");
                seconds.inspect(|&seconds| {
                    _ = report.observe(name, Point { seconds, runs: 1, ..Point::default() })
                });
            }
            report.conclude_runs();
            report.end(0.0, true);
            withhold_pass(&mut report);
            report.verdict as u8
        };
        assert_eq!(
            [[Some(900.0), Some(30.0)], [Some(900.0), Some(1.0)], [Some(900.0), None]].map(verdict),
            [0, 3, 3]
        );
    }
}
