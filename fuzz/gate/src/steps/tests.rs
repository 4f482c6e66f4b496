//! Each step's verdicts, on stand-ins for the two builds. `clones.rs` tries the real ones.

use std::path::PathBuf;
use std::time::Duration;

use banrye_puzzles::PuzzleName;
use banrye_report::{Finding, Journal, Kind, Report, ReportingCommand, Status, Verdict, files};

use super::bulk::{self, Pair};
use super::cases::Cases;
use super::checked::CheckedBuild;
use super::costs::CostStep;
use super::plain::PlainBuilds;
use super::step::{Allowance, StepResult};
use super::{speed, statistics, steered, verdict};
use crate::probe::tracer::Tracer;

/// The smallest board on which a stand-in's fault shows, within the judge's limits.
const SMALLEST: &str = "1\n1 2 2\n0 0\n0 7\n";

struct Outcome {
    status: Status,
    detail: String,
    report: Report,
}

/// Runs a step on a base and a candidate with these faults of `stand-in.sh`.
fn take(
    faults: [&str; 2],
    step: impl FnOnce([PathBuf; 2], &Cases, &mut Journal<'_>) -> StepResult,
) -> Outcome {
    let folder = files::scratch().unwrap();
    let programs = faults.map(|fault| folder.path().join(fault));
    for program in programs.iter().filter(|program| !program.exists()) {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stand-in.sh");
        std::os::unix::fs::symlink(script, program).unwrap();
    }
    files::write(&folder.path().join("bricks.txt"), "0\n").unwrap();
    let cases = Cases { puzzles: vec![PuzzleName::Bricks], seed: 1, kept: folder.path().into() };
    let mut journal = Journal { report: Report::new(ReportingCommand::Gate), listener: &|_| {} };
    let (status, detail) = step(programs, &cases, &mut journal).unwrap();
    Outcome { status, detail, report: journal.report }
}

impl Outcome {
    /// It has no finding.
    #[track_caller]
    fn is(&self, status: Status, words: &str) {
        assert_eq!((self.status, self.report.findings.len()), (status, 0), "{}", self.detail);
        assert!(self.detail.contains(words), "{}", self.detail);
    }

    #[track_caller]
    fn refuses(&self, kind: Kind, replay_options: Option<&str>) -> &Finding {
        let [saved] = &self.report.findings[..] else { panic!("{}", self.detail) };
        assert_eq!((self.status, saved.finding.kind()), (Status::Failed, Some(kind)));
        assert_eq!(saved.finding.replay_options(), replay_options);
        &saved.finding
    }
}

fn checked(fault: &str, shortfall: Option<&str>, touches_unsafe: bool) -> Outcome {
    take(["sound", fault], |[base, program], cases, journal| {
        let build = CheckedBuild { program, shortfall: shortfall.map(String::from) };
        build.check(&base, cases, touches_unsafe, journal)
    })
}

#[test]
fn the_checked_build_refuses_a_sanitizers_report_and_a_wrong_answer() {
    for (fault, kind) in [("overread", Kind::UndefinedBehaviour), ("wrong", Kind::WrongAnswer)] {
        assert_eq!(checked(fault, None, false).refuses(kind, Some("--checked")).input, SMALLEST);
    }
}

#[test]
fn the_checked_build_passes_unsafe_code_only_under_asan() {
    checked("sound", None, true).is(Status::Passed, "under ASan");
    checked("sound", Some("no ASan"), false).is(Status::Review, "overflow checks alone");
    checked("sound", Some("no ASan"), true).is(Status::CouldNotRun, "no ASan");
}

#[test]
fn in_bulk_spec_says_which_side_is_wrong() {
    let compare = |faults| {
        take(faults, |[base, candidate], cases, journal| {
            bulk::compare(&Pair { base: &base, candidate: &candidate }, cases, None, journal)
        })
    };
    assert_eq!(compare(["sound", "wrong"]).refuses(Kind::WrongAnswer, None).input, SMALLEST);
    compare(["wrong", "sound"]).is(Status::Passed, "it corrects the base on 200,000 cases");
}

/// The stand-in reports a comparison in the block at line 5, if it is asked to watch that.
fn steered(fault: &str, edited_line: usize, time: Option<Duration>) -> Outcome {
    take(["sound", fault], |[base, program], cases, journal| {
        let edits = [("core/src/a.rs".into(), [edited_line].into())].into();
        steered::search(&Tracer::new(program, &edits)?, &base, cases, time, journal)
    })
}

#[test]
fn the_steered_search_closes_in_on_a_comparison_in_the_changed_code() {
    let outcome = steered("well-hidden", 5, None);
    let input = &outcome.refuses(Kind::WrongAnswer, None).input;
    assert_eq!(
        ['7', '3'].map(|it| input.lines().skip(2).flat_map(|row| row.matches(it)).count()),
        [61, 47]
    );
}

#[test]
fn the_steered_search_shrinks_a_death_and_passes_only_what_it_has_run() {
    let briefly = Some(Duration::from_millis(1));
    let death = steered("overread", 5, briefly);
    assert_eq!(death.refuses(Kind::UndefinedBehaviour, Some("--checked")).input, SMALLEST);
    steered("well-hidden", 1, briefly).is(Status::Review, "none was seen to run the changed code");
    // Line 3 has no code, so its whole file is watched.
    steered("sound", 3, briefly).is(Status::Passed, "bred to reach the changed code");
}

type CostStepFn = fn(CostStep<'_, '_>, &mut Vec<String>) -> StepResult;
const WORST_CASES: CostStepFn = |step, accepted| step.worst_cases(None, accepted);
const MEMORY: CostStepFn = |step, accepted| step.memory(accepted);

fn costs(step: CostStepFn, faults: [&str; 2], is_accepted: bool) -> Outcome {
    let mut accepted = Vec::new();
    let outcome = take(faults, |programs, cases, journal| {
        let builds = PlainBuilds { commit: "abc".into(), programs };
        let allowance = Allowance { factor: 3.0, is_accepted, inputs: Vec::new() };
        step(CostStep::new(&builds, cases, &allowance, journal), &mut accepted)
    });
    assert_eq!(accepted.len(), usize::from(is_accepted));
    outcome
}

#[test]
fn a_slow_case_is_refused_unless_it_is_accepted() {
    let slow = costs(WORST_CASES, ["sound", "slow"], false);
    assert_eq!(slow.refuses(Kind::Slowdown, Some("--base abc")).input, SMALLEST);
    costs(WORST_CASES, ["sound", "slow"], true).is(Status::Review, "which was accepted");
}

#[test]
fn a_lesser_slowdown_is_for_review_and_the_bases_own_is_none() {
    costs(WORST_CASES, ["sound", "a-little-slow"], false).is(Status::Review, "a lesser slowdown");
    costs(WORST_CASES, ["slow", "slow"], false).is(Status::Passed, "at most 1.0 times");
}

#[test]
fn memory_that_grows_is_refused_unless_the_bases_grows_too() {
    let leak = costs(MEMORY, ["sound", "leak"], false);
    // These cases include sizes below the judge's limits.
    assert_eq!(leak.refuses(Kind::MemoryGrowth, Some("--base abc")).input, "1\n1 1 1\n7\n");
    costs(MEMORY, ["leak", "leak"], false).is(Status::Review, "as in the base");
    costs(MEMORY, ["sound", "hungry"], false).is(Status::Review, "peak more than doubles");
    costs(MEMORY, ["sound", "sound"], false).is(Status::Passed, "at most 1.0 times");
}

#[test]
fn speed_fails_beyond_the_threshold_and_gives_no_verdict_in_noise() {
    let judge = |ratio: f64, noise: f64| {
        // The noise takes turns, up and down, on the candidate alone.
        let time = |round: usize, binary: usize| {
            Ok(if binary == 1 { ratio + noise * [1.0, -1.0][round % 2] } else { 1.0 })
        };
        speed::conclusion(&[statistics::measure("hard", 1, 0.05, time).unwrap()])
    };
    assert_eq!(judge(1.08, 0.01), (Status::Failed, "slower on hard".into()));
    assert_eq!(judge(1.03, 0.01), (Status::Passed, "level on every workload".into()));
    assert_eq!(judge(0.8, 0.01), (Status::Passed, "faster on hard; none is slower".into()));
    assert_eq!(judge(1.0, 0.3).0, Status::CouldNotRun);
}

#[test]
fn the_gravest_step_gives_the_verdict_and_a_pass_names_what_it_left_open() {
    let mut report = Report::new(ReportingCommand::Gate);
    for (name, status, verdict, headline) in [
        ("a", Status::Passed, Verdict::Pass, "this change may merge"),
        ("b", Status::Skipped, Verdict::Pass, "this change may merge; skipped: b"),
        ("c", Status::Review, Verdict::Pass, "this change may merge; skipped: b; to review: c"),
        ("d", Status::CouldNotRun, Verdict::Inconclusive, "could not run: d"),
        ("e", Status::Failed, Verdict::Fail, "do not merge; failed: e"),
    ] {
        report.step(name, status, "");
        verdict::conclude(&[], &[], &mut report);
        assert_eq!((report.verdict, &*report.headline), (verdict, headline));
    }
    verdict::conclude(&["a.rs:1".into()], &["slow, accepted".into()], &mut report);
    assert!(report.headline.ends_with("unsafe code to review at a.rs:1; slow, accepted"));
}
