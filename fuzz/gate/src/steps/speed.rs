//! One subject's step "speed": the time that each back end takes on each workload.

use std::time::Duration;

use banrye_process::interrupt;
use banrye_report::{Error, Journal, Pace, Result, Speed, Status};
use banrye_runtime::protocol::DEFAULT;
use banrye_steer::launch::{Bytes, Probe};
use banrye_steer::pair::{Pair, encode};
use banrye_steer::subject::Workload;

use super::examination::{Examined, Setting};
use super::statistics::measure;

/// In seconds. The shorter the runs, the more of their noise a pair of them shares.
const RUN_TIME: f64 = 0.005;
const MOST_BYTES: usize = 4 << 20;
/// How much of what is [known](Examined::known) a subject may make its workload of.
const KNOWN_VOLUME: usize = 1_000_000;

impl Examined {
    /// Adds each timing to the report. The back end that the default picks is timed only as the default.
    pub fn time(&self, setting: &Setting<'_>, journal: &mut Journal<'_>) -> Result<()> {
        let (subject, [base, candidate]) =
            (&*self.steering.subject, setting.builds.plain(journal.listener)?);
        let pair = |back_end| Pair::new(subject, candidate, back_end, Some(base));
        let known =
            self.known(KNOWN_VOLUME / subject.scarcity()).into_iter().filter_map(|mut it| it.pop());
        let workloads = subject.workloads(pair(DEFAULT).fit_to_measure(&Vec::from_iter(known))?);
        let others = candidate.back_ends(subject.offer()).into_iter().rev().skip(1);
        let others = others.filter(|&it| Some(it) != self.steering.alias.as_deref());
        for back_end in [DEFAULT].into_iter().chain(others) {
            for (workload, done) in workloads.iter().zip(0..) {
                let suffix = (back_end != DEFAULT)
                    .then(|| format!(" ({})", back_end.trim_start_matches("core-")));
                let name = workload.name.clone() + &suffix.unwrap_or_default();
                // The reader has the same workloads as the solvers.
                if journal.report.speed.iter().any(|it| it.workload == name) {
                    continue;
                }
                // Where its code happens to be loaded sways a process's time, so each run has a new one.
                let (subject, patience) = (workload.offer, Duration::from_secs(60));
                let pair =
                    pair(back_end).map(|it| Probe { subject, patience, is_fresh: true, ..it });
                let probes = [pair.base.expect("just given"), pair.candidate];
                let (file, cases) = sized(workload, &probes[0])?;
                let speed = measure(&name, cases, setting.allowance.threshold, |round, runner| {
                    let fraction = f64::from(done) / workloads.len() as f64;
                    journal.progress(fraction, format_args!("{name}, round {round}"));
                    seconds(&probes[runner % 2], &file)
                })?;
                journal.report.speed.push(speed);
            }
        }
        Ok(())
    }
}

/// A file that takes the base about [`RUN_TIME`], and how many of the user's cases it stands for.
fn sized(workload: &Workload, base: &Probe<'_>) -> Result<(Vec<Bytes>, usize)> {
    let mut size = 1;
    loop {
        let (input, cases) = (workload.input)(size);
        let (bytes, file) = (input.bytes().len(), encode(&[[input]]));
        let shortfall = (RUN_TIME / seconds(base, &file)?).min(MOST_BYTES as f64 / bytes as f64);
        if shortfall < 1.25 || size > 1 << 20 {
            return Ok((file, cases));
        }
        size = (size as f64 * shortfall.min(100.0)).ceil() as usize;
    }
}

fn seconds(probe: &Probe<'_>, file: &[Bytes]) -> Result<f64> {
    match probe.run(file)? {
        _ if interrupt::requested() => Err(Error::Inconclusive("interrupted".into())),
        (_, Some(death)) => {
            Err(Error::Inconclusive(format!("while it is timed, it {}", death.summary)))
        }
        (replies, None) => Ok(replies[0].readings[0].nanoseconds.max(1) as f64 / 1e9),
    }
}

/// The step's row, from each workload's result.
pub fn conclusion(speeds: &[Speed]) -> (Status, String) {
    let those = |pace: Pace| {
        let names = speeds.iter().filter(|it| it.result == Some(pace)).map(|it| &*it.workload);
        Some(Vec::from_iter(names).join(", ")).filter(|names| !names.is_empty())
    };
    match [Pace::Slower, Pace::TooNoisy, Pace::Faster].map(those) {
        [Some(slower), ..] => (Status::Failed, format!("slower on {slower}")),
        [_, Some(noisy), _] => (
            Status::CouldNotRun,
            format!("too noisy, or too near the threshold, to tell on {noisy}"),
        ),
        [.., Some(faster)] => (Status::Passed, format!("faster on {faster}; none is slower")),
        _ => (Status::Passed, "level on every workload".into()),
    }
}
