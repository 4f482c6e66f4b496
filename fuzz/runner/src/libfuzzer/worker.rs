//! One libFuzzer process.

use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use banrye_harness::generate::mutator::MOST_BYTES;

use crate::error::Result;
use crate::process::{Finished, Job};

pub struct Worker<'w> {
    pub corpus: &'w Path,
    /// Where a failing input is written.
    pub artifact: &'w Path,
    pub time: Duration,
    /// Whether the target has a mutator of its own, which makes full-size cases at once.
    pub is_guided: bool,
}

impl Worker<'_> {
    /// `watch` is told the number of runs so far, and ends the campaign by returning true.
    pub fn run(&self, mut fuzzer: Command, mut watch: impl FnMut(u64) -> bool) -> Result<Finished> {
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
        let mut runs = 0;
        let mut follow = |mut log: &std::fs::File| {
            let mut news = Vec::new();
            _ = log.read_to_end(&mut news);
            runs = runs.max(runs_in(&String::from_utf8_lossy(&news)));
            watch(runs)
        };
        Job { graceful: true, watch: Some(&mut follow), ..Job::default() }.run(&mut fuzzer)
    }
}

/// The last count of runs in a piece of libFuzzer's log.
pub fn runs_in(log: &str) -> u64 {
    let count = |line: &str| match line.strip_prefix("stat::number_of_executed_units:") {
        Some(total) => total.trim().parse().ok(),
        None => line.strip_prefix('#')?.split_once('\t')?.0.parse().ok(),
    };
    log.lines().rev().find_map(count).unwrap_or(0)
}
