//! The `banrye` program: runs the command line on a thread with the stack that engines are given.

use std::process::ExitCode;

use banrye_harness::STACK;
use banrye_report::Revision;

fn main() -> std::io::Result<ExitCode> {
    if let Some(commit) = option_env!("BANRYE_COMMIT") {
        let dirty = option_env!("BANRYE_DIRTY") == Some("true");
        banrye::BUILT_FROM.get_or_init(|| Revision { commit: commit.into(), dirty });
    }
    // The first thread's stack differs from system to system.
    let run = || banrye::run(std::env::args_os(), &mut anstream::stdout());
    let thread = std::thread::Builder::new().name("main".into()).stack_size(STACK).spawn(run)?;
    Ok(thread.join().unwrap_or(101).into())
}
