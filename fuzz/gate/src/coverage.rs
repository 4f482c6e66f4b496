//! Counts how often each line of the core runs, with LLVM's source-based coverage.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use banrye_process as process;
use banrye_puzzles::Target;
use banrye_report::{
    Context, Error, FileLines, Journal, Line, Listener, Result, Status, Verdict, counted, files,
    files_under, lines, number,
};
use rayon::prelude::*;
use tempfile::TempDir;

use crate::Checkout;
use crate::source::cargo::Cargo;

const COUNTERS: &str = "-Cinstrument-coverage";
const STEP: &str = "line coverage";
const MISSING_TOOLS: &str = "llvm-cov and llvm-profdata of rustc's LLVM version were not found: run `rustup component add llvm-tools`, or put them on PATH";

/// By path from the root and then by line, how often it ran. Only lines of code are there.
type Counts = BTreeMap<PathBuf, BTreeMap<usize, u64>>;

/// `banrye coverage`: adds the step, and gives the verdict.
pub fn run(checkout: &Checkout, corpus: &Path, journal: &mut Journal<'_>) -> Result<()> {
    add_step(checkout, corpus, journal)?;
    let report = &mut journal.report;
    let step = report.steps.last().expect("just added");
    let verdict = if step.status == Status::Passed { Verdict::Pass } else { Verdict::Inconclusive };
    (report.verdict, report.headline) = (verdict, step.detail.clone());
    Ok(())
}

/// Measures the lines that a default `verify` and the corpus run between them.
pub(crate) fn add_step(
    checkout: &Checkout,
    corpus: &Path,
    journal: &mut Journal<'_>,
) -> Result<()> {
    journal.status("Building with line counters");
    let Some(meter) = LineMeter::build(checkout, journal.listener)? else {
        journal.report.step(STEP, Status::Skipped, MISSING_TOOLS);
        return Ok(());
    };
    journal.status("Counting the lines that verify runs");
    meter.verify()?;
    let by_verify = lines::total(&summary(checkout, &meter.counts()?)).0;
    journal.status("Counting the lines that the corpus runs");
    let inputs = meter.corpus(corpus)?;
    journal.report.lines = summary(checkout, &meter.counts()?);
    let (ran, code) = lines::total(&journal.report.lines);
    let detail = format!(
        "{} of the core's {} ran: {} under verify, and {} more on the corpus of {}",
        number(ran),
        counted(code, "line"),
        number(by_verify),
        number(ran - by_verify),
        counted(inputs, "input")
    );
    journal.report.step(STEP, Status::Passed, detail);
    Ok(())
}

fn summary(checkout: &Checkout, counts: &Counts) -> Vec<FileLines> {
    let file = |(path, counts): (&PathBuf, &BTreeMap<usize, u64>)| {
        let source = std::fs::read_to_string(checkout.root.join(path)).unwrap_or_default();
        let never_ran =
            source.lines().zip(1..).filter(|(_, number)| counts.get(number) == Some(&0));
        FileLines {
            path: path.display().to_string(),
            code: counts.len() as u64,
            never_ran: never_ran
                .map(|(text, number)| Line {
                    number,
                    text: text.into(),
                    runs: Some(0),
                    ..Line::default()
                })
                .collect(),
        }
    };
    counts.iter().map(file).collect()
}

/// A program with line counters, and the counts of all its runs so far.
struct LineMeter<'m> {
    checkout: &'m Checkout,
    binary: PathBuf,
    /// llvm-profdata and llvm-cov.
    tools: [PathBuf; 2],
    profiles: TempDir,
}

impl<'m> LineMeter<'m> {
    /// `None` without LLVM's tools.
    fn build(checkout: &'m Checkout, listener: Listener<'_>) -> Result<Option<Self>> {
        let Some(tools) = tools(checkout) else { return Ok(None) };
        // Counters in the reference would triple the time. The core's generic code is compiled in
        // the crates that use it, so those need them.
        let counted = ["banrye-core", "banrye-harness", "banrye-puzzles", "banrye"];
        let mut cargo =
            Cargo::with_flags(checkout, &checkout.target.join("coverage"), &counted, &[COUNTERS]);
        // These are half of the build, and do next to none of the work.
        let unoptimized =
            |name: &str| format!("--config=profile.release.package.{name}.opt-level=0");
        cargo
            .command
            .args(["banrye-report", "banrye-check", "banrye-gate", "banrye"].map(unoptimized));
        // Build scripts get counters too, and must not leave their counts in the checkout.
        let unwanted = files::scratch()?;
        cargo.command.env("LLVM_PROFILE_FILE", unwanted.path().join("%p"));
        Ok(Some(Self {
            checkout,
            binary: cargo.program("banrye", listener)?,
            tools,
            profiles: files::scratch()?,
        }))
    }

    /// Runs `verify` as shards of one thread each, since threads would lose each other's counts.
    fn verify(&self) -> Result<()> {
        let (shards, out) = (rayon::current_num_threads(), files::scratch()?);
        (1..=shards).into_par_iter().try_for_each(|shard| {
            let mut banrye = self.banrye();
            banrye.args(["verify", &format!("--shard={shard}/{shards}"), "--out"]).arg(out.path());
            let run = process::run(&mut banrye)?;
            if run.exit_code() == Some(1) {
                return Err(Error::Inconclusive(
                    "`verify` has a finding, so its lines were not counted".into(),
                ));
            }
            run.or_fail("run verify with line counters").map(drop)
        })
    }

    /// Runs every differential target's inputs, and returns how many there are.
    fn corpus(&self, corpus: &Path) -> Result<usize> {
        /// Few enough for any command line.
        const AT_ONCE: usize = 200;
        let mut count = 0;
        for target in
            Target::DIFFERENTIAL.into_iter().filter(|target| corpus.join(target.name()).is_dir())
        {
            let inputs =
                files_under(&corpus.join(target.name())).or_inconclusive("list the corpus")?;
            count += inputs.len();
            inputs.par_chunks(AT_ONCE).try_for_each(|inputs| {
                let run =
                    process::run(self.banrye().args(["run-target", target.name()]).args(inputs))?;
                run.or_fail(&format!("run the corpus of {}", target.name())).map(drop)
            })?;
        }
        Ok(count)
    }

    fn banrye(&self) -> Command {
        let mut banrye = Command::new(&self.binary);
        banrye
            .env("RAYON_NUM_THREADS", "1")
            .env("LLVM_PROFILE_FILE", self.profiles.path().join("%4m.profraw"));
        banrye
    }

    fn counts(&self) -> Result<Counts> {
        let scratch = files::scratch()?;
        let (merged, [profdata, cov]) = (scratch.path().join("profile"), &self.tools);
        let profiles = files_under(self.profiles.path()).or_inconclusive("list the counts")?;
        process::run(
            Command::new(profdata).args(["merge", "-sparse", "-o"]).arg(&merged).args(profiles),
        )?
        .or_fail("merge the counts")?;
        // On Windows, std's own would add a prefix that the paths in the counts lack.
        let root = dunce::canonicalize(&self.checkout.root).or_inconclusive("find the source")?;
        let mut export = Command::new(cov);
        export
            .args(["export", "-format=lcov", "-skip-functions", "-instr-profile"])
            .arg(merged)
            .arg(&self.binary)
            .arg(root.join("core/src"));
        let counts = parse_lcov(
            &process::run(&mut export)?.or_fail("export the counts")?.stdout_text(),
            &root,
        );
        if counts.values().flat_map(BTreeMap::values).all(|&runs| runs == 0) {
            return Err(Error::Inconclusive("no line of the core was counted".into()));
        }
        Ok(counts)
    }
}

/// rustup's, or else the first on `PATH` that are of rustc's LLVM version.
/// No other reads its counts.
fn tools(checkout: &Checkout) -> Option<[PathBuf; 2]> {
    let major = |text: String| {
        let version = text.split_once("LLVM version")?.1.trim_start_matches([':', ' ']);
        version.split('.').next().map(String::from)
    };
    let wanted = major(checkout.ask("rustc", &["-vV"]).ok()?)?;
    let libraries = checkout.ask("rustc", &["--print", "target-libdir"]).ok()?;
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::iter::once(Path::new(&libraries).with_file_name("bin"))
        .chain(std::env::split_paths(&path))
        .map(|folder| ["llvm-profdata", "llvm-cov"].map(|name| folder.join(name)))
        .find(|[_, cov]| {
            checkout.ask(cov, &["--version"]).ok().and_then(major).as_ref() == Some(&wanted)
        })
}

fn parse_lcov(text: &str, root: &Path) -> Counts {
    let line = |entry: &str| {
        let (number, runs) = entry.strip_prefix("DA:")?.split_once(',')?;
        Some((number.parse().ok()?, runs.parse().ok()?))
    };
    let file = |record: &str| {
        let path = Path::new(record.lines().find_map(|entry| entry.strip_prefix("SF:"))?)
            .strip_prefix(root)
            .ok()?;
        path.starts_with("core").then(|| (path.into(), record.lines().filter_map(line).collect()))
    };
    text.split("end_of_record").filter_map(file).collect()
}
