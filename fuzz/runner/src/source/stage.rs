//! The one folder in which every tree is built.
//!
//! Sharing it means that cargo rebuilds only what differs, and that equal code gives equal
//! binaries, since no path differs. A different layout alone can shift a timing by percents.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use super::tree::Tree;
use crate::error::{Context, Result};
use crate::files::{files_under, lock_folder};
use crate::process::{self, Finished, Job};
use crate::source::checkout::Checkout;

const KEPT_BINARIES: usize = 12;

pub struct Stage {
    checkout: Checkout,
    binaries: PathBuf,
    /// Two gates on one cache take turns.
    _lock: File,
}

impl Stage {
    pub fn open(cache: &Path) -> Result<Self> {
        let open = || -> io::Result<Self> {
            let cache = std::path::absolute(cache)?;
            let [root, target, binaries] =
                ["tree", "target", "binaries"].map(|name| cache.join("stage").join(name));
            fs::create_dir_all(&root)?;
            fs::create_dir_all(&binaries)?;
            Ok(Self { _lock: lock_folder(&root)?, checkout: Checkout { root, target }, binaries })
        };
        open().or_inconclusive(format_args!("use {} as the cache", cache.display()))
    }

    pub fn root(&self) -> &Path {
        &self.checkout.root
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        self.checkout.command(program)
    }

    pub fn checkout(&self) -> &Checkout {
        &self.checkout
    }

    /// The tree's `banrye`, from the cache if it was built before.
    pub fn binary(&self, tree: &Tree) -> Result<PathBuf> {
        let path = self.cached_path(tree)?;
        match File::open(&path).and_then(|binary| binary.set_modified(SystemTime::now())) {
            Ok(()) => Ok(path),
            Err(_) => self.load(tree),
        }
    }

    /// Puts the tree on the stage, builds it with its tests, and returns its `banrye`.
    pub fn load(&self, tree: &Tree) -> Result<PathBuf> {
        self.build(tree, &["--test", "properties", "--test", "snapshots"])
    }

    /// Puts the tree on the stage, builds `banrye` and any other cargo targets, and returns it.
    pub fn build(&self, tree: &Tree, targets: &[&str]) -> Result<PathBuf> {
        self.sync(tree).or_inconclusive("copy the source")?;
        let built = Checkout::built_by(self.command("cargo").arg("build").args(targets))?;
        let path = self.cached_path(tree)?;
        self.keep(&built, &path).or_inconclusive("keep the binary")?;
        Ok(path)
    }

    /// Runs one test file of the tree that is on the stage.
    pub fn test(&self, name: &str, variables: &[(&str, &OsStr)]) -> Result<Finished> {
        let mut cargo = self.command("cargo");
        cargo
            .args(["test", "--release", "--test", name])
            .envs([("RUST_BACKTRACE", "0"), ("CARGO_INCREMENTAL", "1")])
            .envs(variables.iter().copied());
        Job { timeout: Some(Duration::from_secs(180)), ..Job::default() }.run(&mut cargo)
    }

    fn cached_path(&self, tree: &Tree) -> Result<PathBuf> {
        let compiler = process::run(self.command("rustc").arg("-vV"))?.or_fail("run rustc")?.stdout;
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((
            tree,
            compiler,
            std::env::var_os("RUSTFLAGS"),
        ));
        Ok(self.binaries.join(format!("{key:016x}")))
    }

    fn keep(&self, built: &Path, path: &Path) -> io::Result<()> {
        let draft = self.binaries.join("draft");
        fs::copy(built, &draft)?;
        fs::rename(draft, path)?;
        let mut kept = files_under(&self.binaries)?;
        kept.sort_by_cached_key(|path| {
            std::cmp::Reverse(path.metadata().and_then(|about| about.modified()).ok())
        });
        kept.iter().skip(KEPT_BINARIES).try_for_each(fs::remove_file)
    }

    /// Writes only the files that differ, since cargo goes by their times.
    fn sync(&self, tree: &Tree) -> io::Result<()> {
        for file in files_under(self.root())? {
            let path = file.strip_prefix(self.root()).expect("found under the root");
            if tree.get(path).is_none() && !path.starts_with("fuzz/corpus") {
                fs::remove_file(&file)?;
            }
        }
        for (path, bytes) in &tree.0 {
            let file = self.root().join(path);
            if fs::read(&file).ok().as_ref() != Some(bytes) {
                fs::create_dir_all(file.parent().expect("under the root"))?;
                fs::write(file, bytes)?;
            }
        }
        Ok(())
    }
}
