//! Records the commit that this binary is built from, for its reports.

use std::path::Path;
use std::process::Command;

const SOURCE: [&str; 15] = [
    "Cargo.toml",
    "Cargo.lock",
    "core",
    "reference",
    "fuzz/runtime",
    "fuzz/search",
    "fuzz/probe",
    "fuzz/report",
    "fuzz/process",
    "fuzz/harness",
    "fuzz/puzzles",
    "fuzz/check",
    "fuzz/steer",
    "fuzz/gate",
    "fuzz/cli",
];

fn git(arguments: &[&str]) -> Option<String> {
    let mut git = Command::new("git");
    let output =
        git.current_dir("../..").env("GIT_OPTIONAL_LOCKS", "0").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A package or a copy may lie inside a repository that does not track it.
    if git(&["ls-files", "--error-unmatch", "fuzz/cli/build.rs"]).is_none() {
        return;
    }
    let changes = git(&[&["status", "--porcelain", "--"][..], &SOURCE].concat());
    let (Some(commit), Some(changes)) = (git(&["rev-parse", "HEAD"]), changes) else { return };
    println!("cargo::rustc-env=BANRYE_COMMIT={commit}");
    println!("cargo::rustc-env=BANRYE_DIRTY={}", !changes.is_empty());
    let moves = ["HEAD", "logs/HEAD"].map(|file| git(&["rev-parse", "--git-path", file]));
    for path in SOURCE.into_iter().chain(moves.iter().flatten().map(String::as_str)) {
        let path = Path::new("../..").join(path);
        if path.exists() {
            println!("cargo::rerun-if-changed={}", path.display());
        }
    }
}
