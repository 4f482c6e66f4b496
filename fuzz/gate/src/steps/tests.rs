//! Each step's verdicts, on stand-ins for the builds. `clones.rs` tries the real ones.

use std::time::Duration;

use banrye_report::{
    ChangedFile, Finding, Journal, Kind, Line, Report, ReportingCommand, Status, Verdict,
};
use banrye_runtime::protocol::Seen;

use banrye_steer::pair::Stop;
use strum::VariantArray;

use super::builds::{Build, Builds};
use super::examination::{Examined, FLOOD, Setting};
use super::lines::Unrun;
use super::searches::Searches;

use super::step::{Allowance, GateStep};
use super::{lines, speed, statistics, verdict};

mod stand_in;

use stand_in::Halving;

#[derive(Default)]
struct Trial {
    faults: [&'static str; 2],
    allowance: Allowance,
    shortfall: Option<&'static str>,
    touches_unsafe: bool,
    /// In place of a few rounds.
    has_whole_budget: bool,
}

struct Outcome {
    status: Status,
    detail: String,
    report: Report,
    remarks: Vec<String>,
}

fn of(faults: [&'static str; 2]) -> Trial {
    Trial { faults, ..Trial::default() }
}

impl Trial {
    fn take(self, step: GateStep) -> Outcome {
        let mut builds = Builds::default();
        banrye_marking::mark("a.rs".as_ref(), "fn f() { a == b }", &[1].into(), &mut builds.sites);
        for &build in Build::VARIANTS {
            let fault = self.faults[usize::from(!build.is_of_base())];
            builds.programs[build as usize].get_or_init(|| stand_in::program(fault, build));
        }
        self.shortfall.map(|why| builds.shortfall.set(why.into()));
        let time = (!self.has_whole_budget).then_some(Duration::from_millis(1));
        let setting = Setting {
            builds: &builds,
            commit: "abc",
            seed: 1,
            time,
            allowance: &self.allowance,
            touches_unsafe: self.touches_unsafe,
            selection: "",
        };
        let mut searches = Searches {
            subjects: vec![(setting, Examined::new(std::sync::Arc::new(Halving), 1))],
            remarks: Vec::new(),
        };
        let mut journal =
            Journal { report: Report::new(ReportingCommand::Gate), listener: &|_| {} };
        let (status, detail) = searches
            .take(step, &mut journal)
            .unwrap_or_else(|error| (Status::CouldNotRun, error.to_string()));
        Outcome { status, detail, report: journal.report, remarks: searches.remarks }
    }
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

#[test]
fn the_subject_says_which_side_is_wrong() {
    stand_in::serve_if_asked();
    assert_eq!(
        of(["sound", "wrong"]).take(GateStep::Steered).refuses(Kind::WrongAnswer, None).input,
        "[77]"
    );
    of(["wrong", "sound"]).take(GateStep::Steered).is(Status::Passed, "corrects the base on");
    of(["dies", "sound"]).take(GateStep::Steered).is(Status::Passed, "at full speed");
}

#[test]
fn the_search_closes_in_on_a_comparison_and_on_a_counter_that_wraps() {
    let search =
        |fault| Trial { has_whole_budget: true, ..of(["sound", fault]) }.take(GateStep::Steered);
    assert_eq!(search("one-value").refuses(Kind::WrongAnswer, None).input, "[1234567891]");
    assert_eq!(search("wraps").refuses(Kind::WrongAnswer, None).input.split(',').count(), 256);
}

#[test]
fn a_tilt_leads_to_a_case_that_no_comparison_points_at() {
    let outcome =
        Trial { has_whole_budget: true, ..of(["sound", "loose-bound"]) }.take(GateStep::Steered);
    assert_eq!(outcome.refuses(Kind::WrongAnswer, None).input, "[1234567891]");
}

#[test]
fn at_full_speed_a_tie_leads_to_the_wrong_answers_near_it() {
    let builds = ["sound", "ties"].map(|fault| stand_in::program(fault, Build::Plain).unwrap());
    let journal = Journal { report: Report::new(ReportingCommand::Gate), listener: &|_| {} };
    let mut steering = Examined::new(std::sync::Arc::new(Halving), 1).steering;
    let stop = steering.flood(builds.each_ref(), (FLOOD, None), &journal);
    assert!(matches!(stop, Err(Stop::Failed(_, failure)) if failure.kind == Kind::WrongAnswer));
}

#[test]
fn a_death_is_a_finding_only_if_a_build_without_sites_dies_too() {
    assert_eq!(
        of(["sound", "dies"]).take(GateStep::Steered).refuses(Kind::Panic, None).input,
        "[77]"
    );
    of(["sound", "overflows"]).take(GateStep::Steered).refuses(Kind::Panic, Some("--checked"));
    of(["sound", "dies-if-traced"])
        .take(GateStep::Steered)
        .is(Status::CouldNotRun, "in no other build");
}

#[test]
fn the_checked_build_passes_unsafe_code_only_under_asan() {
    let checked = |fault, shortfall, touches_unsafe| {
        Trial { shortfall, touches_unsafe, ..of(["sound", fault]) }.take(GateStep::CheckedBuild)
    };
    assert_eq!(
        checked("overreads", None, false)
            .refuses(Kind::UndefinedBehaviour, Some("--checked"))
            .input,
        "[77]"
    );
    checked("crawls", None, false).is(Status::CouldNotRun, "in no other build");
    checked("sound", None, false).is(Status::Passed, "under ASan");
    checked("sound", Some("no ASan"), false).is(Status::Review, "overflow checks alone");
    checked("sound", Some("no ASan"), true).is(Status::CouldNotRun, "no ASan");
}

#[test]
fn a_slow_case_is_refused_unless_it_is_accepted() {
    assert_eq!(
        of(["sound", "slow"])
            .take(GateStep::WorstCases)
            .refuses(Kind::Slowdown, Some("--base abc"))
            .input,
        "[77]"
    );
    let allowance = Allowance { is_accepted: true, ..Allowance::default() };
    let accepted = Trial { allowance, ..of(["sound", "slow"]) }.take(GateStep::WorstCases);
    accepted.is(Status::Review, "which was accepted");
    assert_eq!(accepted.remarks, ["some cases are slow, which was accepted"]);
}

#[test]
fn a_lesser_slowdown_is_for_review_and_the_bases_own_is_none() {
    of(["sound", "a-little-slow"])
        .take(GateStep::WorstCases)
        .is(Status::Review, "at most 2.5 times");
    of(["slow", "slow"]).take(GateStep::WorstCases).is(Status::Passed, "at most 1.0 times");
}

#[test]
fn memory_that_grows_is_refused_unless_the_bases_grows_too() {
    let weigh = |faults| of(faults).take(GateStep::Memory);
    assert_eq!(
        weigh(["sound", "leak"]).refuses(Kind::MemoryGrowth, Some("--base abc")).input,
        "[77]"
    );
    let shared = weigh(["leak", "leak"]);
    shared.is(Status::Review, "at most 1.0 times");
    assert!(shared.report.exhibits[0].title.ends_with("as the base does"));
    weigh(["sound", "hungry"]).is(Status::Review, "at most 23.0 times");
    weigh(["sound", "sound"]).is(Status::Passed, "at most 1.0 times");
}

#[test]
fn a_line_that_never_ran_is_no_pass_unless_it_only_panics_or_is_accepted() {
    let judge = |deed: &str, is_accepted| {
        let (source, mut sites) =
            (format!("fn f() {{\nif runs > 300 {{\n{deed}\n}}\n}}"), Vec::new());
        banrye_marking::mark("a.rs".as_ref(), &source, &[2, 3, 4].into(), &mut sites);
        let never_true =
            Seen { times: [9, 0], least: [88, u64::MAX], nearest: [212, 300], widest: 300 };
        let seen = [Seen { times: [0, 9], ..Seen::NOTHING }, never_true, Seen::NOTHING];
        let lines = source.lines().zip(1..).map(|(text, number)| Line {
            number,
            text: text.into(),
            ..Line::default()
        });
        let mut changes = [ChangedFile { path: "a.rs".into(), lines: lines.collect() }];
        let (status, _) = lines::judge(
            &mut changes,
            &Vec::from_iter(sites.iter().zip(&seen)),
            if is_accepted { Unrun::Accepted } else { Unrun::Refused },
        );
        assert_eq!(
            Vec::from_iter(changes[0].lines.iter().map(|it| it.runs)),
            [None, Some(9), Some(0), None, None]
        );
        assert_eq!(
            changes[0].lines[1].remarks,
            ["`runs > 300` was never true; the nearest was 212 against 300"]
        );
        status
    };
    assert_eq!(
        [judge("return;", false), judge("return;", true)],
        [Status::CouldNotRun, Status::Review]
    );
    assert_eq!(
        ["unreachable!()", "return Err(1);"].map(|deed| judge(deed, false)),
        [Status::Passed; 2]
    );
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
fn speed_is_timed_in_the_plain_builds() {
    of(["sound", "sluggish"]).take(GateStep::Speed).is(Status::Failed, "slower on small");
    of(["sluggish", "sound"]).take(GateStep::Speed).is(Status::Passed, "faster on small");
    of(["sound", "dies"]).take(GateStep::Speed).is(Status::CouldNotRun, "while it is timed");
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
