//! Builds the examples. Each [`Build`] has its own copy of the repository and its own flags, so that
//! cargo keeps them apart, and rebuilds only what an edit has changed. Other people's crates are built once.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use banrye_process::{Job, last_lines};
use banrye_report::{Context, Error, Result, files};
use banrye_runtime::protocol::GREETING;
use banrye_search::remote::SERVE;
use banrye_steer::death::REPOSITORY;
use banrye_steer::launch::Program;
use tempfile::TempDir;

use super::manifests::{self, Package};
use super::repository::{Repository, Target};
use crate::Checkout;
use crate::source::cargo::Cargo;
use crate::source::stage::Stage;
use crate::source::tree::Tree;
use crate::steps::builds::Build;
use crate::steps::change::Change;

/// As much as a program's first thread has on Linux.
const STACK: usize = 8 << 20;
/// Aligned functions keep an unchanged loop's speed from depending on where it happens to lie.
const ALWAYS: [&str; 2] = ["--cap-lints=allow", "-Cllvm-args=-align-all-functions=6"];

const CALLBACKS: &str = "\nbanrye_search::remote::runtime::edge_callbacks!();\n";
const ALLOCATOR: &str = "\n#[global_allocator]\nstatic BANRYE_HEAP: banrye_search::remote::runtime::CountingAllocator = banrye_search::remote::runtime::CountingAllocator;\n";
/// A build script or a macro may link traced code, but no runtime.
const IDLE_CALLBACKS: &str = r#"
#[unsafe(no_mangle)] extern "C" fn __sanitizer_cov_trace_pc_guard_init(_: *mut u32, _: *mut u32) {}
#[unsafe(no_mangle)] extern "C" fn __sanitizer_cov_trace_pc_guard(_: *mut u32) {}
#[unsafe(no_mangle)] fn banrye_site(_: usize, outcome: bool, _: i128, _: i128) -> bool { outcome }
"#;

pub struct Workshop<'w> {
    repository: &'w Repository,
    stage: Stage<'w>,
    programs: TempDir,
    /// Whether the heap can be counted. It cannot if the code has an allocator of its own.
    pub can_weigh: bool,
}

impl<'w> Workshop<'w> {
    pub fn open(repository: &'w Repository, change: &Change, cache: Option<&Path>) -> Result<Self> {
        let has_allocator = |tree: &Tree, path: &Path| {
            memchr::memmem::find(tree.get(path).unwrap_or_default(), b"#[global_allocator]")
                .is_some()
        };
        let linked = change
            .library
            .iter()
            .chain(&change.roots)
            .filter(|it| !it.ends_with("src/main.rs") && !it.iter().any(|part| part == "bin"));
        let can_weigh = !linked
            .into_iter()
            .any(|path| change.sides(true).iter().any(|tree| has_allocator(tree, path)));
        Ok(Self {
            repository,
            stage: Stage::open(&repository.checkout, cache, "examples", &|_| {})?,
            programs: files::scratch()?,
            can_weigh,
        })
    }

    fn root(&self, which: Build) -> PathBuf {
        self.stage.root().join((which as usize).to_string()).join(REPOSITORY)
    }

    /// A [`Maker`](crate::steps::builds::Maker). The plain candidate must come first, as it settles the versions.
    pub fn make(
        &self,
        number: usize,
        which: Build,
        tree: &Tree,
        flags: &[&str],
    ) -> Result<Program> {
        let (example, packages, root) =
            (&self.repository.examples[number], Package::all(tree), self.root(which));
        self.fitted(tree.clone(), &packages, which).write_to(&root)?;
        let folder = Package::holding(&packages, &example.source)
            .map_or(root.clone(), |it| root.join(&it.folder));
        let names = |is_tested: bool| {
            Vec::from_iter(
                packages.iter().filter(|it| it.is_tested() == is_tested).map(|it| &*it.name),
            )
        };
        let (target, own) =
            (&self.stage.checkout().target, format!("--cfg=banrye_build_{}", which as usize));
        let copy = Checkout { root: folder, target: target.clone() };
        let mut cargo =
            Cargo::with_flags(&copy, target, &names(true), &[&ALWAYS[..], &[&own], flags].concat());
        cargo.add_flags(&names(false), &[ALWAYS[0], &own]);
        let profile = ["panic='unwind'", "strip=false", "lto=false"]
            .into_iter()
            .take(if flags.is_empty() { 2 } else { 3 });
        cargo
            .command
            .args(profile.map(|it| format!("--config=profile.release.{it}")))
            .args(["-p", &example.package]);
        cargo
            .command
            .args(&self.repository.selection.feature_options)
            .env("ASAN_OPTIONS", "detect_leaks=0");
        let built = cargo
            .target(["--example", &example.name], &|_| {})
            .map_err(|error| explained(which, &error.to_string()))?;
        let kept = self
            .programs
            .path()
            .join(format!("{number}-{}", which as usize))
            .with_extension(std::env::consts::EXE_EXTENSION);
        std::fs::copy(built, &kept).or_inconclusive("keep the binary")?;
        if flags.is_empty() {
            greets(example, &kept)?;
        }
        let mut program = Program::open([kept, SERVE.into()])?;
        program.stack = STACK;
        Ok(program)
    }

    /// With what this build needs at its roots, and with the versions that the plain candidate was last built with.
    fn fitted(&self, mut tree: Tree, packages: &[Package], which: Build) -> Tree {
        let mut append = |path: &Path, text: &str| {
            _ = tree.0.entry(path.into()).and_modify(|it| it.extend(text.bytes()))
        };
        for example in &self.repository.examples {
            match which {
                Build::Traced | Build::TracedBase => append(&example.source, CALLBACKS),
                Build::Plain | Build::PlainBase if self.can_weigh => {
                    append(&example.source, ALLOCATOR)
                }
                _ => {}
            }
        }
        for package in packages.iter().filter(|_| which.is_traced()) {
            append(&package.build_script, IDLE_CALLBACKS);
            append(&package.library, if package.is_macro { IDLE_CALLBACKS } else { "" });
        }
        let lock = self.repository.workspace.join("Cargo.lock");
        match std::fs::read_to_string(self.root(Build::Plain).join(&lock)) {
            Ok(settled) if which.is_of_base() => manifests::lend_lock(&mut tree, &lock, &settled),
            Ok(settled) if which != Build::Plain || tree.get(&lock).is_none() => {
                _ = tree.0.insert(lock, settled.into())
            }
            _ => {}
        }
        tree
    }
}

fn explained(which: Build, log: &str) -> Error {
    let advice = match which {
        _ if log == "interrupted" => return Error::Inconclusive(log.into()),
        _ if log.contains("`remote` in `banrye_search`") => {
            "; its banrye-search does not match this banrye, so update it"
        }
        _ if log.contains("crate `banrye_search`") => {
            "; add banrye-search to the package's dev-dependencies"
        }
        Build::PlainBase => "; the example can use only what both sides have",
        _ => "",
    };
    Error::Inconclusive(format!(
        "{which} does not build{advice}\n{}",
        log.split_once('\n').map_or(log, |it| it.1)
    ))
}

/// An error unless the program serves, and as this banrye expects. With no input, it then ends at once.
fn greets(Target { name, .. }: &Target, program: &Path) -> Result<()> {
    let job = Job { timeout: Some(Duration::from_secs(20)), ..Job::default() };
    let (run, any_greeting) =
        (job.run(Command::new(program).arg(SERVE))?, GREETING.trim_end_matches(char::is_numeric));
    match String::from_utf8_lossy(&run.stdout).lines().find(|line| line.starts_with(any_greeting)) {
        Some(GREETING) => Ok(()),
        Some(other) => Err(Error::Usage(format!(
            "the banrye-search of {name} does not match this banrye: it has \"{other}\", and not \"{GREETING}\". Take both from one commit"
        ))),
        None => Err(Error::Usage(format!(
            "the example {name} never calls banrye_search::subject\n{}",
            last_lines(&run.stderr, 10)
        ))),
    }
}
