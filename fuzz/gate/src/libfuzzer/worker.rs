//! One libFuzzer process.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use banrye_harness::MOST_BYTES;
use banrye_process::{Finished, Job, Tail};
use banrye_report::{Point, Result};

pub struct Worker<'w> {
    pub corpus: &'w Path,
    /// Where a failing input is written.
    pub artifact: &'w Path,
    pub time: Duration,
    /// Whether the target has a mutator of its own, which makes full-size cases at once.
    pub is_guided: bool,
}

impl Worker<'_> {
    /// `watch` is told how far it has come, and ends the campaign by returning true.
    pub fn run(
        &self,
        mut fuzzer: Command,
        mut watch: impl FnMut(Point) -> bool,
    ) -> Result<Finished> {
        let mut artifact = std::ffi::OsString::from("-exact_artifact_path=");
        artifact.push(self.artifact);
        // Slow inputs would otherwise take over, since big boards reach higher loop counts.
        fuzzer.arg("-entropic_scale_per_exec_time=1");
        let (most_bytes, growth) = if self.is_guided { (MOST_BYTES, 0) } else { (1024, 20) };
        fuzzer.args([format!("-max_len={most_bytes}"), format!("-len_control={growth}")]);
        fuzzer.args(["-print_final_stats=1", "-timeout=30", "-report_slow_units=3600"]);
        fuzzer
            .arg(format!("-max_total_time={}", self.time.as_secs().max(1)))
            .arg(artifact)
            .arg(self.corpus);
        let (mut point, mut tail) = (Point::default(), Tail::default());
        let mut follow = |log: &std::fs::File| {
            point = read_log(&tail.read(log), point);
            watch(point)
        };
        Job { graceful: true, watch: Some(&mut follow), ..Job::default() }.run(&mut fuzzer)
    }
}

/// Where libFuzzer stands after these lines of its log.
pub fn read_log(log: &str, mut point: Point) -> Point {
    for line in log.lines() {
        let after = |label: &str| {
            line.split_once(label)?
                .1
                .trim_start()
                .split(['\t', ' ', '/'])
                .next()?
                .parse::<u64>()
                .ok()
        };
        if let (true, Some(edges), Some(features)) =
            (line.starts_with('#'), after("cov:"), after("ft:"))
        {
            let (runs, corpus) =
                (after("#").unwrap_or(point.runs), after("corp:").unwrap_or(point.corpus));
            point = Point { runs, edges: Some(edges), features, corpus, ..point };
        }
        point.runs = after("stat::number_of_executed_units:").unwrap_or(point.runs);
    }
    point
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_status_line_and_the_final_count_are_read() {
        let log = "#2\tINITED cov: 9 ft: 9 corp: 1/1b exec/s: 0\n#91\tNEW    cov: 1784 ft: 8148 corp: 749/12Kb lim: 4\n    #1 0x55 in main\n";
        let point = read_log(log, Point::default());
        assert_eq!(
            point,
            Point { seconds: 0.0, runs: 91, edges: Some(1784), features: 8148, corpus: 749 }
        );
        assert_eq!(
            read_log("stat::number_of_executed_units: 120\n", point),
            Point { runs: 120, ..point }
        );
    }
}
