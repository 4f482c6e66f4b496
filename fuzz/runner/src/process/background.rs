//! Builds that get a head start while other work goes on.

use std::fs::File;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Job;

/// Runs the builds one after another beside the work, and waits for them only if the work returns
/// true. Their results are dropped: whoever needs one runs it again, and finds it done or failing.
pub fn beside(builds: Vec<Command>, work: impl FnOnce() -> bool) {
    let is_needless = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for mut build in builds.into_iter().take_while(|_| !is_needless.load(Relaxed)) {
                let watch = &mut |_: &File| is_needless.load(Relaxed);
                _ = Job { watch: Some(watch), ..Job::default() }.run(&mut build);
            }
        });
        is_needless.store(!work(), Relaxed);
    });
}
