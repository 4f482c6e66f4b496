//! The probes that the searches run on. They are built on a stage of their own, beside other work.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use banrye_report::{Error, Event, Listener, Result};
use banrye_runtime::protocol::GREETING;

use super::change::{self, Change};
use crate::Checkout;
use crate::source::stage::Stage;
use crate::source::tree::Tree;
use banrye_steer::launch::Program;
use banrye_steer::sites::Site;

const CHECKS: [&str; 2] = ["-Coverflow-checks=on", "-Cdebug-assertions=on"];
const SANITIZER: [&str; 2] = ["-Zsanitizer=address", "-Cdebuginfo=line-tables-only"];
const EDGE_COUNTERS: [&str; 4] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-trace-pc-guard",
    "--cap-lints=allow",
];

/// In the order in which the gate needs them.
#[derive(Clone, Copy, PartialEq, strum::Display, strum::VariantArray)]
pub enum Build {
    /// With sites, counters on every edge, overflow checks and debug assertions.
    #[strum(to_string = "the traced candidate")]
    Traced,
    #[strum(to_string = "the traced base")]
    TracedBase,
    /// As users build it.
    #[strum(to_string = "the plain candidate")]
    Plain,
    #[strum(to_string = "the plain base")]
    PlainBase,
    /// With ASan, overflow checks and debug assertions.
    #[strum(to_string = "the checked candidate")]
    Checked,
}

#[derive(Default)]
pub struct Builds {
    /// Those of the traced candidate.
    pub sites: Vec<Site>,
    /// By [`Build`].
    pub programs: [OnceLock<Result<Program>>; 5],
    /// Why the traced candidate has no sites after all.
    pub unmarked: OnceLock<Error>,
    /// Why the checked build has no ASan.
    pub shortfall: OnceLock<String>,
}

impl Builds {
    /// Builds those that are wanted, one after another, until the work is done.
    pub fn beside<R>(
        checkout: &Checkout,
        cache: Option<&Path>,
        change: &Change,
        wanted: &[Build],
        work: impl FnOnce(&Self) -> R,
    ) -> R {
        let Change { base, candidate, .. } = change;
        // The base's probe judges, so that a change cannot weaken it. An older one, or one that does
        // not build around the new core, gives way to the candidate's.
        let is_current =
            base.text("fuzz/runtime/src/protocol.rs".as_ref()).contains(&format!("{GREETING:?}"));
        let (marked, sites) = change::marked(candidate, base);
        let (builds, is_done) = (&Self { sites, ..Self::default() }, &AtomicBool::new(false));
        let build = |stage: &Stage<'_>, which: Build| {
            let make = |tree: &Tree| match which {
                Build::Traced | Build::TracedBase => probe(
                    stage,
                    tree,
                    &[&CHECKS[..], &EDGE_COUNTERS].concat(),
                    "program,banrye-runtime/traced",
                ),
                Build::Plain | Build::PlainBase => probe(stage, tree, &[], "program"),
                Build::Checked => builds.checked(stage, tree),
            };
            let framed = |tree: &Tree| match which {
                Build::TracedBase | Build::PlainBase if !is_current => {
                    make(&candidate.with_core_of(tree))
                }
                _ if is_current && tree.with_probe_of(base).differences(tree).next().is_some() => {
                    make(&tree.with_probe_of(base)).or_else(|_| make(tree))
                }
                _ => make(tree),
            };
            // Code that does not compile with sites in it still has its edges to steer by.
            match which {
                Build::Traced => framed(&marked)
                    .or_else(|error| framed(candidate).inspect(|_| _ = builds.unmarked.set(error))),
                Build::TracedBase => {
                    framed(&change::marked(base, candidate).0).or_else(|_| framed(base))
                }
                Build::Plain | Build::Checked => framed(candidate),
                Build::PlainBase => framed(base),
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let stage = Stage::open(checkout, cache, "probes", &|_| {});
                for &which in wanted.iter().take_while(|_| !is_done.load(Relaxed)) {
                    builds.programs[which as usize]
                        .get_or_init(|| build(stage.as_ref().map_err(Error::clone)?, which));
                }
            });
            let result = work(builds);
            is_done.store(true, Relaxed);
            result
        })
    }

    /// Waits for one that is wanted.
    pub fn get(&self, which: Build, listener: Listener<'_>) -> Result<&Program> {
        let started = Instant::now();
        loop {
            if let Some(program) = self.programs[which as usize].get() {
                return program.as_ref().map_err(Error::clone);
            }
            let waited = started.elapsed().as_secs_f64();
            listener(Event::Progress {
                fraction: waited / (waited + 10.0),
                message: &format!("building {which}"),
            });
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Where ASan does not build or does not start, it has the other checks alone.
    fn checked(&self, stage: &Stage<'_>, tree: &Tree) -> Result<Program> {
        probe(stage, tree, &[CHECKS, SANITIZER].concat(), "program").or_else(|error| {
            let (program, message) = (probe(stage, tree, &CHECKS, "program")?, error.to_string());
            let reason = message
                .lines()
                .find(|line| line.to_lowercase().contains("error"))
                .or(message.lines().next());
            self.shortfall.get_or_init(|| {
                format!("ASan cannot run here ({:.100})", reason.unwrap_or_default())
            });
            Ok(program)
        })
    }
}

fn probe(stage: &Stage<'_>, tree: &Tree, flags: &[&str], features: &str) -> Result<Program> {
    Program::open([stage.probe(tree, flags, features)?])
}

/// A plain build under valgrind, which sees reads of uninitialized memory. `None` if that does not run.
pub fn under_valgrind(plain: &Program) -> Option<Program> {
    let valgrind = [
        "valgrind",
        "--quiet",
        "--error-exitcode=1",
        "--exit-on-first-error=yes",
        "--fair-sched=try",
    ];
    let mut program = Program::open(valgrind.map(Into::into).iter().chain(&plain.command)).ok()?;
    program.patience *= 20;
    Some(program)
}
