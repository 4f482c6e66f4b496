//! Runs libFuzzer against one planted fault at a time.

use std::time::{Duration, Instant};

use banrye_harness::{FAILURE_PREFIX, PLANTED};
use banrye_report::{Catch, Listener, Point, Result, files};

use super::build::Fuzzers;
use super::worker::{Worker, read_log};
use crate::Checkout;

/// A fresh build of the `planted` target.
pub struct Planted(Fuzzers);

impl Planted {
    /// Runs cargo-fuzz, without a sanitizer.
    pub fn build(checkout: &Checkout, listener: Listener<'_>) -> Result<Self> {
        Fuzzers::build(checkout, &[], false, listener).map(Self)
    }

    /// One trial from an empty corpus. Its runs count as cases.
    pub fn trial(&self, fault: &str, seed: u64, cap: Duration) -> Result<Option<Catch>> {
        let scratch = files::scratch()?;
        let mut fuzzer = self.0.command("planted");
        fuzzer.env(PLANTED, fault).arg(format!("-seed={seed}"));
        let started = Instant::now();
        let (corpus, artifact) = (scratch.path(), &scratch.path().join("crash"));
        let worker = Worker { corpus, artifact, time: cap, is_guided: true };
        let run = worker.run(fuzzer, |_| started.elapsed() > cap)?;
        let (cases, time) = (Some(read_log(&run.stderr, Point::default()).runs), started.elapsed());
        Ok(run.stderr.contains(FAILURE_PREFIX).then_some(Catch { cases, time, flaw: None }))
    }
}
