//! Seeds a target's corpus, and merges corpora with libFuzzer's own merge.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use banrye_harness::{Engines, MOST_BYTES, MOST_CASES, NO_POOL, Sample, Shapes, regressions};
use banrye_process as process;
use banrye_puzzles::{Target, with_puzzle};
use banrye_report::{Context, Error, Event, Listener, Result, files, files_under};

use super::build::Fuzzers;
use crate::Checkout;
use banrye_runtime::digest;

/// In how many orders a merge must lose an edge to be refused.
const ORDERS: u32 = 8;

/// Writes the regression cases into a target's corpus.
pub fn seed(target: Target, folder: &Path) -> Result<()> {
    fn samples<P: Engines + Shapes>() -> Vec<Vec<u8>> {
        regressions::load::<P>()
            .0
            .iter()
            .flat_map(|file| file.chunks(MOST_CASES).map(Sample::<P>::encode))
            .collect()
    }
    let seeds = match target.puzzle() {
        Some(name) => with_puzzle!(name, P => samples::<P>()),
        None => regressions::FILES.iter().map(|(_, _, bytes)| bytes.to_vec()).collect(),
    };
    seeds.iter().enumerate().try_for_each(|(index, seed)| {
        files::write(&folder.join(format!("regression-{index}")), seed)
    })
}

/// One target's inputs before and after a merge.
pub struct Merged {
    /// The name of the fuzz target, and of its folder.
    pub target: &'static str,
    /// The inputs of all the corpora together.
    pub before: Measure,
    /// Those that were kept.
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
    let has = |root: &Path, target: Target| root.join(target.name()).is_dir();
    if let Some(stray) =
        others.iter().find(|root| !Target::DIFFERENTIAL.into_iter().any(|target| has(root, target)))
    {
        return Err(Error::Usage(format!(
            "{} is no corpus: it has no folder with a target's name",
            stray.display()
        )));
    }
    let roots: Vec<&Path> = others.iter().map(PathBuf::as_path).chain([into]).collect();
    let targets: Vec<Target> = Target::DIFFERENTIAL
        .into_iter()
        .filter(|&target| roots.iter().any(|root| has(root, target)))
        .collect();
    if targets.is_empty() {
        return Err(Error::Usage(format!("there is no corpus in {}", into.display())));
    }
    let fuzzers = Fuzzers::build(checkout, &targets, false, listener)?;
    fs::create_dir_all(into).or_usage(format_args!("write to {}", into.display()))?;
    let merge = |target: Target| {
        listener(Event::Status(&format!("Merging {}", target.name())));
        let sources: Vec<PathBuf> = roots
            .iter()
            .filter(|root| has(root, target))
            .map(|root| root.join(target.name()))
            .collect();
        merge_target(&fuzzers, target, &sources, into)
    };
    targets.into_iter().map(merge).collect()
}

fn merge_target(
    fuzzers: &Fuzzers,
    target: Target,
    sources: &[PathBuf],
    into: &Path,
) -> Result<Merged> {
    let (work, place) = (files::scratch()?, into.join(target.name()));
    let (all, kept) = (work.path().join("all"), work.path().join("kept"));
    seed(target, &all)?;
    seed(target, &kept)?;
    let inputs = gather(sources, &all)?;
    let run = |arguments: &[&str], attempt: &str| {
        let mut fuzzer = fuzzers.command_in(target.name(), work.path())?;
        process::run(
            fuzzer
                .env(NO_POOL, "1")
                .arg(format!("-max_len={MOST_BYTES}"))
                .arg("-timeout=30")
                .args(arguments),
        )?
        .or_fail(attempt)
    };
    // libFuzzer's merge has one process run a list of inputs, and add what each
    // reached to that list.
    let replay = |folder: &Path, order: u32| -> Result<Reached> {
        let mut inputs = files_under(folder).or_inconclusive("list the inputs")?;
        inputs.sort_by_cached_key(|input| digest((order, input.file_name())));
        let name = |input: &PathBuf| {
            format!("{}\n", input.strip_prefix(work.path()).expect("under it").display())
        };
        let list = work.path().join("list");
        files::write(
            &list,
            format!("{}\n0\n{}", inputs.len(), inputs.iter().map(name).collect::<String>()),
        )?;
        let attempt =
            format!("run every input of {}; `banrye fuzz` shrinks one that fails", target.name());
        run(&["-merge_inner=1", "-merge_control_file=list"], &attempt)?;
        Reached::in_list(&fs::read_to_string(list).or_inconclusive("read what the inputs reached")?)
    };
    // This comes first because the merge would drop a failing input without a word.
    let before = replay(&all, 1)?;
    run(&["-merge=1", "kept", "all"], "merge the inputs")?;
    let after = replay(&kept, 1)?;
    let lost = lost_edges([&before, &after].map(|it| it.edges.clone()), |order| {
        Ok([replay(&all, order)?.edges, replay(&kept, order)?.edges])
    })?;
    if lost > 0 {
        return Err(Error::Inconclusive(format!(
            "merging {} would lose {lost} of {} edges, so its corpus stays as it is",
            target.name(),
            before.edges.len()
        )));
    }
    let left = replace(&place, &inputs, &kept)
        .or_inconclusive(format_args!("write {}", place.display()))?;
    Ok(Merged {
        target: target.name(),
        before: before.measure(inputs.len()),
        after: after.measure(left),
    })
}

/// What some inputs reach between them, by libFuzzer's numbers for each.
struct Reached {
    edges: BTreeSet<u64>,
    features: BTreeSet<u64>,
}

impl Reached {
    fn in_list(list: &str) -> Result<Self> {
        let [edges, features] = ["COV ", "FT "].map(|label| {
            let lines = list.lines().filter_map(|line| line.strip_prefix(label));
            // The first number on a line is the input's.
            lines
                .flat_map(|line| line.split(' ').skip(1).flat_map(str::parse::<u64>))
                .collect::<BTreeSet<_>>()
        });
        if edges.is_empty() {
            return Err(Error::Inconclusive(
                "libFuzzer names no edge that the inputs reach".into(),
            ));
        }
        Ok(Self { edges, features })
    }

    fn measure(&self, inputs: usize) -> Measure {
        Measure { inputs, edges: self.edges.len() as u64, features: self.features.len() as u64 }
    }
}

/// How many edges are reached in every order before the merge, and in none after it. A few edges go
/// by a buffer's alignment, and so by the inputs that ran earlier.
fn lost_edges(
    [before, after]: [BTreeSet<u64>; 2],
    replay: impl Fn(u32) -> Result<[BTreeSet<u64>; 2]>,
) -> Result<usize> {
    let mut lost = &before - &after;
    for order in 2..=ORDERS {
        if !lost.is_empty() {
            let [before, after] = replay(order)?;
            lost.retain(|edge| before.contains(edge) && !after.contains(edge));
        }
    }
    Ok(lost.len())
}

/// Copies the kept inputs into the corpus, and only then removes its others among the `merged`. So
/// nothing is lost wherever this stops. Returns how many were kept.
fn replace(corpus: &Path, merged: &[PathBuf], kept: &Path) -> std::io::Result<usize> {
    fs::create_dir_all(corpus)?;
    let mut places = BTreeSet::new();
    for input in files_under(kept)? {
        let place = corpus.join(input.file_name().expect("a file has a name"));
        let draft = tempfile::NamedTempFile::with_prefix_in(".draft", corpus)?;
        fs::copy(&input, &draft)?;
        draft.persist(&place)?;
        places.insert(place);
    }
    let mut needless = merged.iter().filter(|it| it.starts_with(corpus) && !places.contains(*it));
    needless.try_for_each(fs::remove_file).map(|()| places.len())
}

/// Copies every input into one folder under a plain name, and returns their own paths.
fn gather(sources: &[PathBuf], folder: &Path) -> Result<Vec<PathBuf>> {
    let listed: std::io::Result<Vec<_>> = sources.iter().map(|it| files_under(it)).collect();
    let inputs: BTreeSet<_> = listed.or_usage("list the inputs")?.into_iter().flatten().collect();
    for (index, input) in inputs.iter().enumerate() {
        files::write(&folder.join(index.to_string()), files::read(input, files::SMALL_FILE)?)?;
    }
    Ok(inputs.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_is_lost_if_every_order_loses_that_very_edge() {
        let lost = |edges: fn(u32) -> [&'static [u64]; 2]| {
            let replay = |order| edges(order).map(|it| it.iter().copied().collect());
            lost_edges(replay(1), |order| Ok(replay(order))).unwrap()
        };
        assert_eq!(lost(|order| [if order == ORDERS { &[1] } else { &[1, 2] }, &[1]]), 0);
        assert_eq!(lost(|order| [&[1, 2], if order == 3 { &[1, 2] } else { &[1] }]), 0);
        assert_eq!(lost(|_| [&[1, 2], &[1, 3, 4]]), 1);
        assert_eq!(
            lost(|order| if order == 1 { [&[1, 2, 3], &[1]] } else { [&[1, 2], &[1, 3]] }),
            1
        );
    }

    #[test]
    fn the_old_inputs_go_only_once_the_kept_ones_are_in_place() {
        let folder = files::scratch().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in
            ["corpus/old", "corpus/newer", "corpus/b/in the way", "other/old", "kept/a", "kept/b"]
        {
            files::write(&path(name), name).unwrap();
        }
        let replace =
            || replace(&path("corpus"), &["corpus/old", "other/old"].map(path), &path("kept"));
        assert!(replace().is_err() && path("corpus/old").exists());
        fs::remove_dir_all(path("corpus/b")).unwrap();
        assert_eq!(replace().unwrap(), 2);
        assert_eq!(
            files_under(&path("corpus")).unwrap(),
            ["corpus/a", "corpus/b", "corpus/newer"].map(path)
        );
        assert!(path("other/old").exists());
    }
}
