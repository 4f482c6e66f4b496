//! Scores `verify`, `fuzz` and the steered search on faults in the real core.
//!
//! Each fault in `fuzz/faults/SET/` is a patch. It is applied to the core of the commit that
//! `SET/COMMIT` names, and today's harness is built around that. So `core` needs no hooks, and is
//! free to change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use banrye_harness::score;
use banrye_process::{self as process, Job, interrupt};
use banrye_puzzles::{PuzzleName, Target};
use banrye_report::{
    Catch, Catches, Context, Error, Event, Finding, Journal, Listener, Report, ReportingCommand,
    Result, ScoreRow, files, files_under,
};

use crate::libfuzzer::Fuzzers;
use crate::source::stage::Stage;
use crate::source::tree::Tree;
use crate::steps::builds::{Build, Builds};
use crate::steps::change::Change;
use crate::steps::examination::Setting;
use crate::steps::probes;
use crate::steps::searches::Searches;
use crate::steps::step::GateStep;

use crate::{Allowance, Checkout};

/// A patch that makes the real core wrong, unsafe or slow.
pub struct CoreFault {
    /// Such as `known/bricks-sixteen-waves`.
    pub name: String,
    /// `None` for a fault in the reader.
    pub puzzle: Option<PuzzleName>,
    /// One that gives wrong answers has a witness, the `.txt` file beside it.
    pub patch: PathBuf,
}

impl CoreFault {
    /// The commit whose core it patches. A set that names none patches the working tree's.
    fn commit(&self) -> Option<String> {
        Some(std::fs::read_to_string(self.patch.with_file_name("COMMIT")).ok()?.trim().into())
    }
}

/// How much searching each fault gets.
pub struct ScorePlan {
    /// How many seeds `verify` gets, from 1.
    pub seeds: u64,
    /// `None` leaves `verify` its default budget.
    pub time: Option<Duration>,
    /// How long `fuzz` gets on the puzzle's target, if it is scored.
    pub fuzz_time: Option<Duration>,
    /// Whether the gate's steered search is scored, in place of both.
    pub is_steered: bool,
}

/// The faults whose names contain one of the filters, or all of them. The `sound` sets have none.
pub fn list(
    checkout: &Checkout,
    filters: &[String],
    needs_witness: bool,
) -> Result<Vec<CoreFault>> {
    let folder = checkout.root.join("fuzz/faults");
    let fault = |patch: PathBuf| {
        let set = patch.parent()?.file_name()?.to_str()?;
        let stem = patch.file_name()?.to_str()?.strip_suffix(".patch")?;
        let puzzle = PuzzleName::parse(stem.split('-').next()?);
        let name = format!("{set}/{stem}");
        let is_scored =
            !set.starts_with("sound") && (!needs_witness || patch.with_extension("txt").exists());
        is_scored.then_some(CoreFault { name, puzzle, patch })
    };
    let files = files_under(&folder).or_usage(format_args!("list {}", folder.display()))?;
    let is_wanted = |fault: &CoreFault| {
        filters.is_empty() || filters.iter().any(|filter| fault.name.contains(filter))
    };
    let faults: Vec<CoreFault> = files.into_iter().filter_map(fault).filter(is_wanted).collect();
    if faults.is_empty() {
        return Err(Error::Usage(format!("no fault in {} has such a name", folder.display())));
    }
    Ok(faults)
}

/// Builds each fault, and times how soon it is caught. For `verify`, the cores must first pass it
/// without any fault.
pub fn score(
    checkout: &Checkout,
    faults: &[CoreFault],
    plan: &ScorePlan,
    listener: Listener<'_>,
) -> Result<Vec<ScoreRow>> {
    let tree = Tree::working(checkout).map_err(|error| {
        Error::Inconclusive(format!("the faults need a clone with its whole history; {error}"))
    })?;
    let stage = Stage::open(checkout, None, "stage", listener)?;
    let kept = files::scratch()?;
    if plan.is_steered {
        listener(Event::Status("Finding the hardest cases to start from"));
        let mut verify =
            Command::new(std::env::current_exe().or_inconclusive("find this program")?);
        process::run(
            verify.args(["verify", "--keep"]).arg(kept.path()).arg("--out").arg(kept.path()),
        )?
        .or_fail("run verify")?;
    }
    let mut sound: BTreeMap<Option<String>, Tree> = BTreeMap::new();
    for commit in faults.iter().map(CoreFault::commit).collect::<BTreeSet<_>>() {
        let core = match &commit {
            None => Tree::working(checkout)?,
            Some(commit) => Tree::at(checkout, commit).map_err(|_| {
                Error::Inconclusive(format!("these faults patch the core of commit {commit:.12}, which this copy lacks: they need a clone with its whole history"))
            })?,
        };
        let tree = tree.with_core_of(&core);
        let has_finding = || {
            listener(Event::Status("Verifying the core without any fault"));
            FaultyBuild { stage: &stage, binary: stage.binary(&tree)? }.run(&["verify"], None)
        };
        if !plan.is_steered && has_finding()?.is_some() {
            return Err(Error::Inconclusive(
                "`verify` fails without any fault, so a catch would mean nothing".into(),
            ));
        }
        sound.insert(commit, tree);
    }
    let catches = |fault: &CoreFault| {
        listener(Event::Status(&format!("Scoring {}", fault.name)));
        let base = &sound[&fault.commit()];
        let tree = base.patched(&fault.patch)?;
        if plan.is_steered {
            let change = &Change::of_core(base.clone(), tree, fault.commit().unwrap_or_default());
            return probes::beside(checkout, None, change, &Build::OF_CORE, |builds| {
                let trials = (1..=plan.seeds)
                    .map(|seed| search(change, builds, kept.path(), (seed, plan.time), listener));
                Ok(vec![trials.collect::<Result<_>>()?])
            });
        }
        FaultyBuild { stage: &stage, binary: stage.build(&tree)? }.catches(fault, plan, listener)
    };
    // There is one stage, so they take turns.
    score::each(faults, |fault| &fault.name, 1, listener, catches)
}

/// One trial of the gate's searches. Its time runs from the end of the traced builds until the finding is shrunk.
fn search(
    change: &Change,
    builds: &Builds,
    kept: &Path,
    (seed, time): (u64, Option<Duration>),
    listener: Listener<'_>,
) -> Result<Option<Catch>> {
    builds.get(Build::TracedBase, listener)?;
    builds
        .unmarked
        .get()
        .inspect(|(_, error)| listener(Event::Status(&format!("It has no sites: {error}"))));
    let allowance = &Allowance::default();
    let setting = Setting::new(change, builds, allowance, seed, time);
    let (started, mut searches) = (Instant::now(), Searches::of(change, kept, setting)?);
    let mut journal = Journal { report: Report::new(ReportingCommand::Gate), listener };
    for step in GateStep::SEARCHES {
        match searches.take(step, &mut journal) {
            Err(error) if interrupt::requested() => return Err(error),
            Err(error) => {
                journal.status(format_args!("{step} could not run: {:.200}", error.to_string()))
            }
            Ok(_) => {}
        }
        if let Some(saved) = journal.report.findings.first() {
            let flaw = (!saved.finding.minimal).then_some("not fully shrunk");
            return Ok(Some(Catch { time: started.elapsed(), cases: None, flaw }));
        }
    }
    Ok(None)
}

/// The `banrye` of the tree that is on the stage.
struct FaultyBuild<'s> {
    stage: &'s Stage<'s>,
    binary: PathBuf,
}

impl FaultyBuild<'_> {
    /// How `verify` does, and then `fuzz` if it is scored.
    fn catches(
        &self,
        fault: &CoreFault,
        plan: &ScorePlan,
        listener: Listener<'_>,
    ) -> Result<Catches> {
        let puzzle = fault.puzzle.ok_or(Error::Usage(format!("{} names no puzzle", fault.name)))?;
        if !self.answers_wrongly(puzzle, &fault.patch.with_extension("txt"))? {
            return Err(Error::Inconclusive(format!("{} is right on its own witness", fault.name)));
        }
        let verify = |seed: u64| self.run(&["verify", &format!("--seed={seed}")], plan.time);
        let mut catches = vec![(1..=plan.seeds).map(verify).collect::<Result<_>>()?];
        if plan.fuzz_time.is_some() {
            // Staging the tree has emptied the corpus.
            let target = Target::guided_for(puzzle);
            Fuzzers::build(self.stage.checkout(), &[target], false, listener)?;
            catches.push(vec![self.run(&["fuzz", target.name()], plan.fuzz_time)?]);
        }
        Ok(catches)
    }

    /// Runs a command until its first finding.
    fn run(&self, arguments: &[&str], time: Option<Duration>) -> Result<Option<Catch>> {
        let (out, started) = (files::scratch()?, Instant::now());
        let mut has_found = |_: &std::fs::File| {
            out.path().join("findings").read_dir().is_ok_and(|mut saved| saved.next().is_some())
        };
        let job = Job { graceful: true, watch: Some(&mut has_found), ..Job::default() };
        let mut banrye = self.stage.command(&self.binary);
        banrye.args(arguments).args(time.map(|time| format!("--time={}ms", time.as_millis())));
        let run = job.run(banrye.arg("--out").arg(out.path()))?;
        let time = started.elapsed();
        let finding =
            Report::load(out.path()).ok().and_then(|report| report.findings.into_iter().next());
        match finding.filter(|_| !interrupt::requested()) {
            Some(saved) => Ok(Some(Catch { time, cases: None, flaw: self.flaw(&saved.finding)? })),
            None => run.or_fail(&format!("run {}", arguments[0])).map(|_| None),
        }
    }

    /// What a finding leaves to be desired.
    fn flaw(&self, finding: &Finding) -> Result<Option<&'static str>> {
        if !finding.minimal {
            return Ok(Some("not fully shrunk"));
        }
        let scratch = files::scratch()?;
        let input = scratch.path().join("input.txt");
        files::write(&input, &finding.input)?;
        let is_wrong =
            PuzzleName::parse(&finding.puzzle).map(|it| self.answers_wrongly(it, &input));
        Ok((is_wrong.transpose()? != Some(true)).then_some("no wrong answer"))
    }

    /// Whether any variant of the core differs from `spec` on the input.
    fn answers_wrongly(&self, puzzle: PuzzleName, input: &Path) -> Result<bool> {
        let solve = |engine: &str| {
            let mut banrye = self.stage.command(&self.binary);
            process::run(banrye.args(["solve", puzzle.name(), "--engine", engine]).arg(input))
        };
        let right = solve("spec")?.or_fail(&format!("solve {}", input.display()))?.stdout;
        puzzle
            .back_ends()
            .into_iter()
            .try_fold(false, |is_wrong, name| Ok(is_wrong || solve(name)?.stdout != right))
    }
}
