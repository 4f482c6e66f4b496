//! Prints the table in `docs/figures.md`: the CPU time per case of `banrye solve` and of the
//! blog's C++ at `-O2`, each as a whole process that reads standard input. banrye is timed
//! on thousands of cases, and on the blog's own few, where starting up is most of its time.
//!
//! `BANRYE_SHARED` names a folder with the blog's programs in `blog/`. Without it, the ports stand in.

mod support;

use std::path::Path;
use std::process::Command;

use banrye_harness::Puzzle;
use banrye_puzzles::{Bricks, Pinball};
use support::{BANRYE, generated, medians, run};

const ROUNDS: usize = 7;

fn main() {
    println!(
        "| Workload | Blog, µs a case | banrye, µs a case | Speed-up | On the blog's own file |\n|---|--:|--:|--:|--:|"
    );
    compare::<Bricks>("bricks-recursive.cpp", "blog-recursive", 10_000);
    compare::<Pinball>("pinball.cpp", "blog-loop", 1000);
}

fn compare<P: Puzzle>(original: &str, port: &str, our_cases: usize) {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let solve = |engine: &str| support::solve(BANRYE, P::NAME, engine);
    let (mut blog, mut ours, mut ours_again) = (solve(port), solve("core"), solve("core"));
    if let Some(shared) = std::env::var_os("BANRYE_SHARED") {
        let binary = scratch.path().join("blog");
        run(Command::new("g++")
            .args(["-O2", "-w", "-o"])
            .arg(&binary)
            .arg(Path::new(&shared).join("blog").join(original)));
        blog = Command::new(binary);
    } else {
        eprintln!("BANRYE_SHARED is not set, so the blog's side is the port {port}.");
    }

    for workload in P::WORKLOADS {
        let blog_cases = if workload.name.ends_with("snake") { 3 } else { 50 };
        let input = |cases: usize| generated(scratch.path(), P::NAME, workload.name, cases);
        let (few, many) = (input(blog_cases), input(our_cases));
        let times =
            medians(ROUNDS, [(&mut blog, &few), (&mut ours, &many), (&mut ours_again, &few)]);
        let cases = [blog_cases, our_cases, blog_cases];
        let [blog, ours, on_few] = [0, 1, 2].map(|side| 1e6 * times[side] / cases[side] as f64);
        println!(
            "| {} | {blog:.0} | {ours:.1} | {:.0}× | {:.0}× |",
            workload.name,
            blog / ours,
            blog / on_few
        );
    }
}
