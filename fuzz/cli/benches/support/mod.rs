//! Times whole processes, taking turns.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use wait4::Wait4;

pub const BANRYE: &str = env!("CARGO_BIN_EXE_banrye");

/// The CPU seconds that the command takes.
pub fn run(command: &mut Command) -> f64 {
    let usage = command.spawn().and_then(|mut child| child.wait4()).expect("the command starts");
    assert!(usage.status.success(), "{command:?} failed");
    (usage.rusage.utime + usage.rusage.stime).as_secs_f64()
}

pub fn solve(binary: impl AsRef<Path>, puzzle: &str, engine: &str) -> Command {
    let mut banrye = Command::new(binary.as_ref());
    banrye.args(["solve", puzzle, "--engine", engine]);
    banrye
}

/// Writes an input of one shape into the folder.
pub fn generated(folder: &Path, puzzle: &str, shape: &str, cases: usize) -> PathBuf {
    let input = folder.join(cases.to_string());
    let arguments = ["gen", puzzle, "--shape", shape, "--cases", &cases.to_string()];
    run(Command::new(BANRYE).args(arguments).stdout(File::create(&input).expect("a new file")));
    input
}

/// For each command, its median CPU seconds on its standard input.
pub fn medians<const N: usize>(rounds: usize, sides: [(&mut Command, &Path); N]) -> [f64; N] {
    let mut sides = sides.map(|side| (side, Vec::new()));
    for _ in 0..rounds {
        for ((command, input), times) in &mut sides {
            let input = File::open(input).expect("it was written");
            times.push(run(command.stdin(input).stdout(Stdio::null())));
        }
    }
    sides.map(|(_, mut times)| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}
