//! The gate for anyone's crate. Its subjects are examples that call `banrye_search::subject`, and its
//! steps are the core's.
//!
//! | File | Job |
//! |---|---|
//! | `repository` | Finds the examples, and reads both sides |
//! | `manifests` | Lends the examples to the base |
//! | `workshop` | Builds them |
//! | `words` | The constants to try |

mod manifests;
mod repository;
mod words;
mod workshop;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use banrye_harness::{Failure, Retrial};
use banrye_report::{Error, Journal, Kind, Listener, Result, Status, counted, files, number};
use banrye_runtime::protocol::{Blob, DEFAULT};
use banrye_search::remote;
use banrye_steer::launch::{Probe, Program};
use banrye_steer::pair::{Expected, Pair};
use banrye_subjects::Example;

pub use self::repository::{Repository, Selection};
use self::workshop::Workshop;
use crate::GatePlan;
use crate::steps::builds::{Build, Builds, under_valgrind};
use crate::steps::examination::{Examined, Setting};
use crate::steps::roster::Roster;
use crate::steps::searches::Searches;
use crate::steps::step::{GateStep, StepResult};
use crate::steps::{introduce, replay, speed, statistics, unsafety, verdict};

const BUILDS: [Build; 6] = [
    Build::Plain,
    Build::PlainBase,
    Build::Traced,
    Build::TracedBase,
    Build::Checked,
    Build::CheckedBase,
];
/// How much of what the search kept is timed, and about how long one run of the base over that takes.
const TIMED: (usize, Duration) = (1_000_000, Duration::from_millis(10));

fn plain<'b>(builds: &'b Builds, listener: Listener<'_>) -> Result<[&'b Program; 2]> {
    let candidate = builds.get(Build::Plain, listener)?;
    Ok([builds.get(Build::PlainBase, listener)?, candidate])
}

/// Runs every step, and gives the journal's report its verdict. `out` is where that is stored.
pub fn gate_examples(
    repository: &Repository,
    plan: &GatePlan,
    out: &Path,
    journal: &mut Journal<'_>,
) -> Result<()> {
    let change = &repository.change(&plan.base, out)?;
    let (seed, workshop) = (
        introduce(change, plan, journal),
        Workshop::open(repository, change, plan.cache.as_deref())?,
    );
    journal.report.runs.iter_mut().for_each(|run| run.back_ends.clear());
    let options = Vec::from_iter(repository.examples.iter().map(|it| repository.options(it)));
    let make = &|number, which, tree: &_, flags: &[&str]| workshop.make(number, which, tree, flags);
    let remarks = Builds::beside(change, (options.len(), &BUILDS), make, |builds| {
        let (mut roster, mut searches) = (
            Roster::announce(GateStep::OF_EXAMPLES.into(), journal),
            Searches { subjects: Vec::new(), remarks: Vec::new() },
        );
        let (time, touches_unsafe) =
            (plan.time.map(|it| it / options.len() as u32), unsafety::is_touched(change));
        for step in GateStep::OF_EXAMPLES {
            if !roster.begin(step, journal) {
                continue;
            }
            let result = match step {
                GateStep::Example => {
                    let setting = |(builds, selection)| Setting {
                        builds,
                        commit: &change.commit,
                        seed,
                        time,
                        allowance: &plan.allowance,
                        touches_unsafe,
                        selection,
                    };
                    let settings =
                        builds.iter().zip(options.iter().map(String::as_str)).map(setting);
                    open(&mut searches, repository, &words::groups(change), settings, journal)
                        .inspect_err(|_| roster.is_over = Some("there is nothing to compare"))
                }
                GateStep::Memory if !workshop.can_weigh => {
                    Ok((Status::Skipped, "the code has an allocator of its own".into()))
                }
                GateStep::Speed => time_all(&searches, plan.threshold, journal),
                _ => searches.take(step, journal),
            };
            roster.end(step, result, journal);
        }
        searches.remarks
    });
    verdict::conclude(&unsafety::places(change), &remarks, &mut journal.report);
    Ok(())
}

/// The first step. It adds each example to the searches.
fn open<'s>(
    searches: &mut Searches<'s>,
    repository: &Repository,
    words: &[Vec<remote::Word>],
    settings: impl Iterator<Item = Setting<'s>>,
    journal: &Journal<'_>,
) -> StepResult {
    let mut rows = Vec::new();
    for (target, setting) in repository.examples.iter().zip(settings) {
        let example = Example::open(
            &target.name,
            plain(setting.builds, journal.listener)?,
            words,
            setting.seed,
        )?;
        let (inputs, room) = (counted(example.answered(), "input"), number(example.room));
        rows.push(format!(
            "{}: both sides decode {inputs} alike, and answer steadily; lengths up to {room}",
            target.name
        ));
        searches.subjects.push((setting, Examined::new(Arc::new(example), setting.seed)));
    }
    Ok((Status::Passed, rows.join("; ")))
}

/// The last step. Each run is a new process, which goes through the inputs that the search kept.
fn time_all(searches: &Searches<'_>, threshold: f64, journal: &mut Journal<'_>) -> StepResult {
    for (setting, examined) in &searches.subjects {
        let (example, [base, candidate]) =
            (&*examined.steering.subject, plain(setting.builds, journal.listener)?);
        let kept = Vec::from_iter(
            examined
                .known(TIMED.0 / example.scarcity())
                .into_iter()
                .filter_map(|mut file| file.pop()),
        );
        let kept =
            Pair::new(example, candidate, DEFAULT, Expected::Base(base)).fit_to_measure(&kept)?;
        let inputs = Vec::from_iter(kept.iter().map(|it| it.bytes()));
        let seconds = |program: &Program, case: &[u8]| {
            let probe = Probe {
                is_fresh: true,
                patience: Duration::from_secs(60),
                ..program.probe(remote::LAPS, DEFAULT)
            };
            match probe.run(&[(vec![Blob(case.into())], None)])? {
                (_, Some(death)) => Err(Error::Inconclusive(format!(
                    "while it is timed, {} {}",
                    example.name(),
                    death.summary
                ))),
                (replies, None) => Ok(replies[0].readings[0].nanoseconds.max(1) as f64 / 1e9),
            }
        };
        let laps = (TIMED.1.as_secs_f64() / seconds(base, &remote::laps(1, &inputs))?)
            .clamp(1.0, 1e5) as usize;
        let case = remote::laps(laps, &inputs);
        let speed =
            statistics::measure(example.name(), laps * kept.len(), threshold, |round, runner| {
                journal.progress(0.0, format_args!("{}, round {round}", example.name()));
                seconds([base, candidate][runner % 2], &case)
            })?;
        journal.report.speed.push(speed);
    }
    Ok(speed::conclusion(&journal.report.speed, &[]))
}

/// How the working tree fails on the findings in these folders, against a base: each one's failure,
/// or else a line on its time. With `is_checked`, both sides have ASan and overflow checks.
pub fn replay_example(
    repository: &Repository,
    (base, factor): (&str, f64),
    is_checked: bool,
    findings: &[&Path],
    listener: Listener<'_>,
) -> Result<Vec<Result<Vec<String>, Failure>>> {
    let read = |file: &Path| {
        files::read(file, files::SMALL_FILE).map(|it| String::from_utf8_lossy(&it).into_owned())
    };
    let stored = findings
        .iter()
        .map(|it| Ok([read(&it.join("bytes.txt"))?, read(&it.join("input.txt"))?]))
        .collect::<Result<Vec<_>>>()?;
    let change = &repository
        .change(base, findings[0].parent().and_then(Path::parent).unwrap_or(findings[0]))?;
    let (workshop, wanted) = (
        Workshop::open(repository, change, None)?,
        [&BUILDS[..2], if is_checked { &BUILDS[4..] } else { &[] }].concat(),
    );
    Builds::beside(
        change,
        (1, &wanted),
        &|number, which, tree, flags| workshop.make(number, which, tree, flags),
        |builds| {
            let (builds, plain) = (&builds[0], plain(&builds[0], listener)?);
            let example = &Example::open(&repository.examples[0].name, plain, &[], 1)?;
            let replay = |[bytes, text]: &[String; 2]| {
                let file = example.stored(bytes, text)?;
                let failure = |[base, candidate]: [&Program; 2]| {
                    Pair::new(example, candidate, DEFAULT, Expected::Base(base)).failure(&file)
                };
                if is_checked {
                    let by_valgrind = || {
                        failure([&under_valgrind(plain[0])?, &under_valgrind(plain[1])?])
                            .filter(|it| it.kind == Kind::UndefinedBehaviour)
                    };
                    let checked = [
                        builds.get(Build::CheckedBase, listener)?,
                        builds.get(Build::Checked, listener)?,
                    ];
                    match (failure(checked).or_else(by_valgrind), builds.shortfall.get()) {
                        (Some(failure), _) => return Ok(Err(failure)),
                        (None, Some(why)) => return Err(Error::Inconclusive(why.clone())),
                        (None, None) => {}
                    }
                }
                failure(plain).map_or_else(
                    || replay::against(example, &file, plain, factor),
                    |it| Ok(Err(it)),
                )
            };
            stored.iter().map(replay).collect()
        },
    )
}
