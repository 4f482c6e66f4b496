//! Seeds a target's corpus, and merges corpora with libFuzzer's own merge.

use std::cmp::{max_by_key, min_by_key};
use std::fs;
use std::path::{Path, PathBuf};

use banrye_harness::generate::mutator::MOST_BYTES;
use banrye_harness::generate::sample::{MOST_CASES, Sample};
use banrye_harness::outcome::journal::{Event, Listener};
use banrye_harness::outcome::search::Point;
use banrye_harness::run::regressions;
use banrye_harness::run::targets::{NO_POOL, TARGETS, Target};
use banrye_harness::{Puzzle, with_puzzle};

use super::build::Fuzzers;
use super::worker::read_log;
use crate::error::{Context, Error, Result};
use crate::files::{self, files_under};
use crate::process;
use crate::source::checkout::Checkout;

/// In how many orders a merge must lose an edge to be refused.
const ORDERS: u32 = 8;

/// Writes the regression cases into a target's corpus.
pub fn seed(target: &Target, folder: &Path) -> Result<()> {
    fn samples<P: Puzzle>() -> Vec<Vec<u8>> {
        regressions::load::<P>()
            .0
            .iter()
            .flat_map(|file| file.chunks(MOST_CASES).map(Sample::<P>::encode))
            .collect()
    }
    let seeds = match target.puzzle_name() {
        Some(name) => with_puzzle!(name, P => samples::<P>()),
        None => regressions::FILES.iter().map(|(_, _, bytes)| bytes.to_vec()).collect(),
    };
    seeds.iter().enumerate().try_for_each(|(index, seed)| {
        files::write(&folder.join(format!("regression-{index}")), seed)
    })
}

/// One target's inputs before and after a merge.
pub struct Merged {
    pub target: &'static str,
    pub before: Measure,
    pub after: Measure,
}

pub struct Measure {
    pub inputs: usize,
    pub edges: u64,
    pub features: u64,
}

/// Replaces the corpus in `into` by the few inputs that cover all that it and `others` do.
/// Each folder holds one for each target. Those in `others` are only read.
pub fn merge(
    checkout: &Checkout,
    others: &[PathBuf],
    into: &Path,
    listener: Listener<'_>,
) -> Result<Vec<Merged>> {
    let has = |root: &Path, target: &Target| target.differential && root.join(target.name).is_dir();
    if let Some(stray) = others.iter().find(|root| !TARGETS.iter().any(|target| has(root, target)))
    {
        return Err(Error::Usage(format!(
            "{} is no corpus: it has no folder with a target's name",
            stray.display()
        )));
    }
    let roots: Vec<&Path> = others.iter().map(PathBuf::as_path).chain([into]).collect();
    let targets: Vec<&Target> =
        TARGETS.iter().filter(|target| roots.iter().any(|root| has(root, target))).collect();
    if targets.is_empty() {
        return Err(Error::Usage(format!("there is no corpus in {}", into.display())));
    }
    let fuzzers = Fuzzers::build(
        checkout,
        &targets.iter().map(|target| target.name).collect::<Vec<_>>(),
        false,
        listener,
    )?;
    fs::create_dir_all(into).or_usage(format_args!("write to {}", into.display()))?;
    let merge = |target: &'static Target| {
        listener(Event::Status(&format!("Merging {}", target.name)));
        let sources: Vec<PathBuf> = roots
            .iter()
            .filter(|root| has(root, target))
            .map(|root| root.join(target.name))
            .collect();
        merge_target(&fuzzers, target, &sources, into)
    };
    targets.into_iter().map(merge).collect()
}

fn merge_target(
    fuzzers: &Fuzzers,
    target: &Target,
    sources: &[PathBuf],
    into: &Path,
) -> Result<Merged> {
    // Beside the corpus, so that the result can be renamed into place.
    let work = tempfile::Builder::new()
        .prefix(".merge")
        .tempdir_in(into)
        .or_inconclusive("make a temporary folder")?;
    let (all, kept) = (work.path().join("all"), work.path().join("kept"));
    seed(target, &all)?;
    seed(target, &kept)?;
    let inputs = gather(sources, &all).or_inconclusive("copy the inputs")?;
    let run = |arguments: &[&str], attempt: &str| {
        let mut fuzzer = fuzzers.command_in(target.name, work.path())?;
        process::run(
            fuzzer
                .env(NO_POOL, "1")
                .arg(format!("-max_len={MOST_BYTES}"))
                .arg("-timeout=30")
                .args(arguments),
        )?
        .or_fail(attempt)
    };
    let measure = |folder: &str, inputs: usize, order: u32| -> Result<Measure> {
        let attempt =
            format!("run every input of {}; `banrye fuzz` shrinks one that fails", target.name);
        let replay = run(&["-runs=0", &format!("-seed={order}"), folder], &attempt)?;
        let point = read_log(&replay.stderr, Point::default());
        Ok(Measure { inputs, edges: point.edges.unwrap_or(0), features: point.features })
    };

    // This comes first because the merge would drop a failing input without a word.
    let before = measure("all", inputs, 1)?;
    run(&["-merge=1", "kept", "all"], "merge the inputs")?;
    let left = files_under(&kept).or_inconclusive("list the merged inputs")?.len();
    let (before, after) = confirm_loss((before, measure("kept", left, 1)?), |order| {
        Ok((measure("all", inputs, order)?, measure("kept", left, order)?))
    })?;
    if after.edges < before.edges {
        return Err(Error::Inconclusive(format!(
            "merging {} would keep only {} of {} edges, so its corpus stays as it is",
            target.name, after.edges, before.edges
        )));
    }
    let place = into.join(target.name);
    _ = fs::rename(&place, work.path().join("replaced"));
    fs::rename(kept, &place).or_inconclusive(format_args!("write {}", place.display()))?;
    Ok(Merged { target: target.name, before, after })
}

/// A few edges go by a buffer's alignment, and so by the inputs that ran earlier. So while edges seem
/// lost, this replays in other orders, and keeps the fewest before the merge and the most after it.
fn confirm_loss(
    (mut before, mut after): (Measure, Measure),
    replay: impl Fn(u32) -> Result<(Measure, Measure)>,
) -> Result<(Measure, Measure)> {
    for order in 2..=ORDERS {
        if after.edges >= before.edges {
            break;
        }
        let (all, kept) = replay(order)?;
        before = min_by_key(before, all, |measure| measure.edges);
        after = max_by_key(after, kept, |measure| measure.edges);
    }
    Ok((before, after))
}

/// Copies every input into one folder under a plain name, and returns how many there are.
fn gather(sources: &[PathBuf], folder: &Path) -> std::io::Result<usize> {
    let mut count = 0;
    for source in sources {
        for input in files_under(source)? {
            fs::copy(input, folder.join(count.to_string()))?;
            count += 1;
        }
    }
    Ok(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_is_lost_only_if_it_is_lost_in_every_order() {
        let confirmed = |edges: fn(u32) -> (u64, u64)| {
            let measure = |edges| Measure { inputs: 1, edges, features: edges };
            let replay = |order| (measure(edges(order).0), measure(edges(order).1));
            let (before, after) = confirm_loss(replay(1), |order| Ok(replay(order))).unwrap();
            (before.edges, after.edges)
        };
        assert_eq!(confirmed(|order| (if order == ORDERS { 99 } else { 100 }, 99)), (99, 99));
        assert_eq!(confirmed(|order| (100, if order == 3 { 100 } else { 99 })), (100, 100));
        assert_eq!(confirmed(|_| (100, 99)), (100, 99));
    }
}
