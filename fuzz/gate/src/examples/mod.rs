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

use banrye_report::{Journal, Listener, Result, Status, counted, files, number};
use banrye_search::remote;
use banrye_subjects::Example;

pub use self::repository::{Repository, Selection};
use self::workshop::Workshop;
use crate::GatePlan;
use crate::steps::builds::{Build, Builds};
use crate::steps::examination::{Examined, Setting};
use crate::steps::replay::{ReplayPlan, Replayed};
use crate::steps::searches::Searches;
use crate::steps::step::{GateStep, StepResult};
use crate::steps::{introduce, roster, unsafety, verdict};

const BUILDS: [Build; 6] = [
    Build::Plain,
    Build::PlainBase,
    Build::Traced,
    Build::TracedBase,
    Build::Checked,
    Build::CheckedBase,
];

/// Runs every step, and gives the journal's report its verdict. `out` is where that is stored.
pub fn gate_examples(
    repository: &Repository,
    plan: &GatePlan,
    out: &Path,
    journal: &mut Journal<'_>,
) -> Result<()> {
    let change = &repository.change(&plan.base, out)?;
    let seed = introduce(change, plan, journal);
    let workshop = Workshop::open(repository, change, plan.cache.as_deref())?;
    journal.report.runs.iter_mut().for_each(|run| run.back_ends.clear());
    let options = Vec::from_iter(repository.examples.iter().map(|it| repository.options(it)));
    let make = &|number, which, tree: &_, flags: &[&str]| workshop.make(number, which, tree, flags);
    let remarks = Builds::beside(change, (options.len(), &BUILDS), make, |builds| {
        let time = plan.time.map(|it| it / options.len() as u32);
        let setting = |builds| Setting::new(change, builds, &plan.allowance, seed, time);
        let settings =
            builds.iter().zip(&options).map(|(it, selection)| Setting { selection, ..setting(it) });
        let mut searches = Searches { subjects: Vec::new(), remarks: Vec::new() };
        roster::announce(&GateStep::OF_EXAMPLES, journal);
        roster::take(&GateStep::OF_EXAMPLES, journal, |step, journal| match step {
            GateStep::Example => {
                open(&mut searches, repository, &words::groups(change), settings.clone(), journal)
            }
            GateStep::Memory if !workshop.can_weigh => {
                Ok((Status::Skipped, "the code has an allocator of its own".into()))
            }
            _ => searches.take(step, journal),
        });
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
        let plain = setting.builds.plain(journal.listener)?;
        let example = Example::open(&target.name, plain, words, setting.seed)?;
        let (inputs, room) = (counted(example.answered(), "input"), number(example.room));
        rows.push(format!(
            "{}: both sides decode {inputs} alike, and answer steadily; lengths up to {room}",
            target.name
        ));
        searches.subjects.push((setting, Examined::new(Arc::new(example), setting.seed)));
    }
    Ok((Status::Passed, rows.join("; ")))
}

/// How the working tree does on the finding in each of these folders. The base is `main`, unless the plan names one.
pub fn replay_example(
    repository: &Repository,
    plan: ReplayPlan<'_>,
    findings: &[&Path],
    listener: Listener<'_>,
) -> Result<Vec<Replayed>> {
    let read = |file: &Path| {
        files::read(file, files::SMALL_FILE).map(|it| String::from_utf8_lossy(&it).into_owned())
    };
    let stored = |it: &&Path| Ok([read(&it.join("bytes.txt"))?, read(&it.join("input.txt"))?]);
    let stored = findings.iter().map(stored).collect::<Result<Vec<_>>>()?;
    let (base, out) = (plan.base.unwrap_or("main"), findings[0].parent().and_then(Path::parent));
    let change = &repository.change(base, out.unwrap_or(findings[0]))?;
    let workshop = Workshop::open(repository, change, None)?;
    let make = &|number, which, tree: &_, flags: &[&str]| workshop.make(number, which, tree, flags);
    let wanted = [&BUILDS[..2], if plan.is_checked { &BUILDS[4..] } else { &[] }].concat();
    Builds::beside(change, (1, &wanted), make, |builds| {
        let (builds, plan) = (&builds[0], ReplayPlan { base: Some(base), ..plan });
        let example = Example::open(&repository.examples[0].name, builds.plain(listener)?, &[], 1)?;
        let replay = |[bytes, text]: &[String; 2]| {
            plan.run(builds, &example, &example.stored(bytes, text)?, listener)
        };
        stored.iter().map(replay).collect()
    })
}
