//! Builds that get a head start while other work goes on.

use std::fs::File;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::Job;

/// A build that is killed loses its cache. One that has a cache to lose is done in about this long.
const GRACE: Duration = Duration::from_secs(10);

/// Runs each queue's builds one after another beside the work, and drops the rest if the work
/// returns false. Their results are ignored: whoever needs one runs it again, and finds it
/// done or failing.
pub fn beside(queues: Vec<Vec<Command>>, work: impl FnOnce() -> bool) {
    let is_needless = AtomicBool::new(false);
    let work_off = |queue: Vec<Command>| {
        for mut build in queue.into_iter().take_while(|_| !is_needless.load(Relaxed)) {
            let started = Instant::now();
            let watch = &mut |_: &File| is_needless.load(Relaxed) && started.elapsed() > GRACE;
            _ = Job { watch: Some(watch), ..Job::default() }.run(&mut build);
        }
    };
    std::thread::scope(|scope| {
        for queue in queues {
            scope.spawn(move || work_off(queue));
        }
        is_needless.store(!work(), Relaxed);
    });
}
