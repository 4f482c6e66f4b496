//! The probes that the searches run on. They are built beside other work.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use banrye_report::{Error, Event, Listener, Result};
use banrye_steer::launch::Program;
use banrye_steer::sites::Site;

use super::change::{Change, Marks};
use crate::source::tree::Tree;

const CHECKS: [&str; 2] = ["-Coverflow-checks=on", "-Cdebug-assertions=on"];
const SANITIZER: [&str; 2] = ["-Zsanitizer=address", "-Cdebuginfo=line-tables-only"];
const EDGE_COUNTERS: [&str; 5] = [
    // Unoptimized, the callback would call code that calls it.
    "-Copt-level=3",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-trace-pc-guard",
    "--cap-lints=allow",
];

/// Traced frames are larger. With so many times the stack, what overflows it overflows in any build.
const TRACED_STACKS: usize = 16;

/// The builds with sites that may fail, before the files go without any.
const MOST_ATTEMPTS: usize = 4;

/// One way to build one side.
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
    /// Only a foreign base is built so.
    #[strum(to_string = "the checked base")]
    CheckedBase,
}

impl Build {
    /// In the order in which the core's gate needs them.
    pub const OF_CORE: [Self; 5] =
        [Self::Traced, Self::TracedBase, Self::Plain, Self::PlainBase, Self::Checked];

    pub fn is_of_base(self) -> bool {
        matches!(self, Self::TracedBase | Self::PlainBase | Self::CheckedBase)
    }

    pub fn is_plain(self) -> bool {
        matches!(self, Self::Plain | Self::PlainBase)
    }

    pub fn is_traced(self) -> bool {
        matches!(self, Self::Traced | Self::TracedBase)
    }
}

/// Builds the program with this number from a tree, with these flags for the code under test.
pub type Maker<'m> = &'m (dyn Fn(usize, Build, &Tree, &[&str]) -> Result<Program> + Sync);

/// Every build of one program.
#[derive(Default)]
pub struct Builds {
    /// Those of the traced candidate.
    pub sites: Vec<Site>,
    /// By [`Build`].
    pub programs: [OnceLock<Result<Program>>; 6],
    /// The candidate's files that have no sites after all, and why.
    pub unmarked: OnceLock<(Vec<PathBuf>, Error)>,
    /// Why the checked build has no ASan.
    pub shortfall: OnceLock<String>,
}

impl Builds {
    /// Makes the wanted builds of `count` programs, one after another, until the work is done.
    pub fn beside<R>(
        change: &Change,
        (count, wanted): (usize, &[Build]),
        make: Maker<'_>,
        work: impl FnOnce(&[Self]) -> R,
    ) -> R {
        let marks = [false, true].map(|is_of_base| change.marks(is_of_base));
        let all = Vec::from_iter(
            (0..count).map(|_| Self { sites: marks[0].sites.clone(), ..Self::default() }),
        );
        let is_done = AtomicBool::new(false);
        let order = wanted.iter().flat_map(|&it| (0..count).map(move |number| (it, number)));
        std::thread::scope(|scope| {
            scope.spawn(|| {
                for (which, number) in order.take_while(|_| !is_done.load(Relaxed)) {
                    let (builds, side) = (&all[number], which.is_of_base());
                    let (tree, marks) = (change.sides(side)[0], &marks[usize::from(side)]);
                    let make = |tree: &Tree, flags: &[&str]| make(number, which, tree, flags);
                    builds.programs[which as usize].get_or_init(|| match which {
                        _ if which.is_plain() => make(tree, &[]),
                        _ if which.is_traced() => builds.traced(change, which, marks, make),
                        _ => builds.with_checks(|flags| make(tree, flags)),
                    });
                }
            });
            let result = work(&all);
            is_done.store(true, Relaxed);
            result
        })
    }

    /// A file that does not compile with sites in it goes without, and still has its edges to steer by.
    fn traced(
        &self,
        change: &Change,
        which: Build,
        marks: &Marks,
        make: impl Fn(&Tree, &[&str]) -> Result<Program>,
    ) -> Result<Program> {
        let (flags, mut files, mut errors) =
            ([&CHECKS[..], &EDGE_COUNTERS].concat(), marks.files.clone(), Vec::new());
        let mut program = loop {
            match make(&change.marked(which.is_of_base(), &files), &flags) {
                Ok(program) => break program,
                Err(error) if files.is_empty() => return Err(error),
                Err(error) => errors.push(error),
            }
            let (log, before) = (errors[errors.len() - 1].to_string(), files.len());
            let named = Vec::from_iter(
                log.lines().filter_map(|line| line.split_once("--> ")?.1.split(':').next()),
            );
            files.retain(|path, _| !named.iter().any(|it| path.ends_with(it)));
            if files.len() == before || errors.len() == MOST_ATTEMPTS {
                files.clear();
            }
        };
        if let Some(first) = errors.into_iter().next().filter(|_| which == Build::Traced) {
            let without = marks.files.keys().filter(|it| !files.contains_key(*it));
            _ = self.unmarked.set((without.cloned().collect(), first));
        }
        program.stack *= TRACED_STACKS;
        Ok(program)
    }

    /// Waits for one that is wanted.
    pub fn get(&self, which: Build, listener: Listener<'_>) -> Result<&Program> {
        awaited(&self.programs[which as usize], &format!("building {which}"), listener)
    }

    /// The base and the candidate, as users build them.
    pub fn plain(&self, listener: Listener<'_>) -> Result<[&Program; 2]> {
        let candidate = self.get(Build::Plain, listener)?;
        Ok([self.get(Build::PlainBase, listener)?, candidate])
    }

    /// The base and the checked candidate. What a foreign base does wrong too is not the change's doing,
    /// so it gets the same checks.
    pub fn checked(&self, is_foreign: bool, listener: Listener<'_>) -> Result<[&Program; 2]> {
        let base = if is_foreign { Build::CheckedBase } else { Build::PlainBase };
        Ok([self.get(base, listener)?, self.get(Build::Checked, listener)?])
    }

    /// The same for valgrind, which sees reads of uninitialized memory. `None` if that does not run.
    pub fn under_valgrind(&self, is_foreign: bool, listener: Listener<'_>) -> Option<[Program; 2]> {
        let valgrind =
            "valgrind --quiet --error-exitcode=1 --exit-on-first-error=yes --fair-sched=try";
        let under = |plain: &Program| {
            let words = valgrind.split(' ').map(Into::into).chain(plain.command.clone());
            let mut program = Program::open(words).ok()?;
            program.patience *= 20;
            Some(program)
        };
        let [base, candidate] = self.plain(listener).ok()?;
        Some([if is_foreign { under(base)? } else { base.again() }, under(candidate)?])
    }

    /// Where ASan does not build or does not start, it has the other checks alone.
    fn with_checks(&self, make: impl Fn(&[&str]) -> Result<Program>) -> Result<Program> {
        make(&[CHECKS, SANITIZER].concat()).or_else(|error| {
            let (program, message) = (make(&CHECKS)?, error.to_string());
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

/// Waits for what another thread is making.
pub fn awaited<'t, T>(
    cell: &'t OnceLock<Result<T>>,
    message: &str,
    listener: Listener<'_>,
) -> Result<&'t T> {
    let started = Instant::now();
    while cell.get().is_none() {
        let waited = started.elapsed().as_secs_f64();
        listener(Event::Progress { fraction: waited / (waited + 10.0), message });
        std::thread::sleep(Duration::from_millis(20));
    }
    cell.wait().as_ref().map_err(Error::clone)
}
