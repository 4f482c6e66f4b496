//! A folder in which one tree after another is built.
//!
//! Sharing it means that cargo rebuilds only what differs, and that equal code gives equal
//! binaries, since no path differs. A different layout alone can shift a timing by percents.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use banrye_report::{Context, Error, Listener, Result, files_under, lock_folder};
use banrye_runtime::digest;

use super::cargo::Cargo;
use super::incremental;
use super::tree::{CORE_ROOT, PROBE_SOURCE, Tree, is_compiled};
use crate::Checkout;

const KEPT_BINARIES: usize = 48;

const PROBE: &str = "banrye-probe";

pub struct Stage<'l> {
    checkout: Checkout,
    binaries: PathBuf,
    /// The checkout's own release build.
    lender: PathBuf,
    listener: Listener<'l>,
    /// Two gates on one cache take turns.
    _lock: File,
}

impl<'l> Stage<'l> {
    /// The builds go into the folder of this name in `cache`, or else in `target/gate`.
    /// The source goes into the user's own cache folder, because cargo
    /// and rustup read their settings from every folder above it, and so would read the checkout's.
    pub fn open(
        source: &Checkout,
        cache: Option<&Path>,
        name: &str,
        listener: Listener<'l>,
    ) -> Result<Self> {
        let cache = cache.map_or(source.target.join("gate"), PathBuf::from);
        let open = || -> io::Result<Self> {
            let cache = std::path::absolute(cache.join(name))?;
            let [target, binaries] = ["target", "binaries"].map(|name| cache.join(name));
            fs::create_dir_all(&binaries)?;
            let root = dirs::cache_dir()
                .ok_or(io::ErrorKind::NotFound)?
                .join(format!("banrye/stage-{:016x}", digest(cache.canonicalize()?)));
            let _lock = lock_folder(&cache)?;

            incremental::drop_unfinished(&target)?;
            pair(&root, &cache.join("source"))?;
            Ok(Self {
                checkout: Checkout { root, target },
                lender: source.target.join("release"),
                binaries,
                listener,
                _lock,
            })
        };
        let stage = open()
            .or_inconclusive(format_args!("use {} and the user's cache folder", cache.display()))?;
        if stage.root().starts_with(&source.root) {
            return Err(Error::Inconclusive("the user's cache folder lies inside the checkout: set XDG_CACHE_HOME to one outside it".into()));
        }
        Ok(stage)
    }

    pub fn root(&self) -> &Path {
        &self.checkout.root
    }

    pub fn checkout(&self) -> &Checkout {
        &self.checkout
    }

    /// A command on the stage. A `banrye` that builds uses the stage's own folder for that.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.checkout.command(program);
        command.env("CARGO_TARGET_DIR", &self.checkout.target);
        command
    }

    /// A call of cargo on the tree that is on the stage.
    pub fn cargo(&self, arguments: &str) -> Cargo {
        Cargo::new(&self.checkout, &self.checkout.target, arguments)
    }

    /// The tree's `banrye`, from the cache if it was built before.
    pub fn binary(&self, tree: &Tree) -> Result<PathBuf> {
        let path = self.cached_path(tree, None)?;
        if is_kept(&path) { Ok(path) } else { self.build(tree) }
    }

    /// The tree's probe, with these flags for it and the core alone. The rest is built once for all.
    pub fn probe(&self, tree: &Tree, flags: &[&str], features: &str) -> Result<PathBuf> {
        let path = self.cached_path(tree, Some(&format!("{flags:?} {features}")))?;
        if !is_kept(&path) {
            self.put(tree)?;
            let (checkout, tested) = (&self.checkout, ["banrye-core", PROBE]);
            let mut cargo = Cargo::with_flags(checkout, &checkout.target, &tested, flags);
            cargo
                .command
                .args(["-p", PROBE, "--features", features])
                .arg("--config=profile.release.strip=false");
            self.keep(tree, &cargo.program(PROBE, self.listener)?, &path)?;
        }
        Ok(path)
    }

    /// Puts the tree on the stage, and returns its `banrye`.
    pub fn build(&self, tree: &Tree) -> Result<PathBuf> {
        self.put(tree)?;
        let release = self.checkout.target.join("release");
        if !release.exists() {
            borrow_dependencies(&self.lender, &release)
                .or_inconclusive("copy the built dependencies")?;
        }
        let built = self.cargo("build --release").program("banrye", self.listener)?;
        let path = self.cached_path(tree, None)?;
        self.keep(tree, &built, &path)?;
        Ok(path)
    }

    pub fn put(&self, tree: &Tree) -> Result<()> {
        let (mut stamped, stamp) = (tree.clone(), stamp(tree));
        let line =
            format!("\n#[used]\nstatic BANRYE_STAMP: [u8; {}] = *b{stamp:?};\n", stamp.len());
        stamped.0.entry(CORE_ROOT.into()).and_modify(|root| root.extend(line.bytes()));
        stamped.write_to(self.root())
    }

    /// Named after all that cargo's own choice to rebuild goes by.
    fn cached_path(&self, tree: &Tree, probe: Option<&str>) -> Result<PathBuf> {
        let compiler = self.checkout.ask("rustc", &["-vV"])?;
        let is_linked = |path: &Path| {
            probe.is_none()
                || !path.starts_with("fuzz")
                || PROBE_SOURCE.iter().any(|it| path.starts_with(it))
        };
        let sources: Vec<_> =
            tree.0.iter().filter(|(path, _)| is_compiled(path) && is_linked(path)).collect();
        let variables: BTreeMap<_, _> = std::env::vars_os()
            .filter(|(name, _)| affects_builds(&name.to_string_lossy()))
            .collect();
        let home = std::env::var_os("CARGO_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(dirs::home_dir()?.join(".cargo")));
        let folders =
            self.root().ancestors().skip(1).map(|folder| folder.join(".cargo")).chain(home);
        let settings: Vec<_> = folders
            .flat_map(|folder| {
                ["config.toml", "config"].map(|name| fs::read(folder.join(name)).ok())
            })
            .collect();
        let name = digest((sources, stamp(tree), compiler, variables, settings, probe));
        Ok(self.binaries.join(format!("{name:016x}{EXE_SUFFIX}")))
    }

    /// Only a binary that has the tree's stamp is taken for the tree's.
    fn keep(&self, tree: &Tree, built: &Path, path: &Path) -> Result<()> {
        let binary = fs::read(built).or_inconclusive("read the binary")?;
        if memchr::memmem::find(&binary, stamp(tree).as_bytes()).is_none() {
            return Err(Error::Inconclusive(format!(
                "cargo's binary is not built from the core in {}. Look for a `paths` or `patch` setting of cargo's, or delete {}",
                self.root().display(),
                self.checkout.target.display()
            )));
        }
        self.store(built, path).or_inconclusive("keep the binary")
    }

    fn store(&self, built: &Path, path: &Path) -> io::Result<()> {
        let draft = self.binaries.join("draft");
        fs::copy(built, &draft)?;
        fs::rename(draft, path)?;
        let mut kept = files_under(&self.binaries)?;
        kept.sort_by_cached_key(|path| {
            std::cmp::Reverse(path.metadata().and_then(|about| about.modified()).ok())
        });
        kept.iter().skip(KEPT_BINARIES).try_for_each(fs::remove_file)
    }
}

/// Names a tree's core. It is compiled into that core, and so shows which one a binary has.
fn stamp(tree: &Tree) -> String {
    let core: Vec<_> = tree.0.iter().filter(|(path, _)| path.starts_with("core/src")).collect();
    format!("banrye-core {:016x}", digest(core))
}

/// Saves the first build from compiling other people's crates again.
/// Cargo rebuilds any that do not fit.
fn borrow_dependencies(from: &Path, to: &Path) -> io::Result<()> {
    // The fingerprints go last, so that none vouches for a file that is missing.
    for folder in ["deps", "build", ".fingerprint"] {
        for file in files_under(&from.join(folder)).unwrap_or_default() {
            let path = file.strip_prefix(from).expect("found under it");
            if !path.to_string_lossy().contains("banrye") {
                let copy = to.join(path);
                fs::create_dir_all(copy.parent().expect("under the folder"))?;
                fs::copy(&file, &copy)?;
                filetime::set_file_mtime(copy, file.metadata()?.modified()?.into())?;
            }
        }
    }
    Ok(())
}

/// Also marks it as used, so that it stays.
fn is_kept(binary: &Path) -> bool {
    filetime::set_file_mtime(binary, filetime::FileTime::now()).is_ok()
}

/// Empties the source folder unless `record` says that the last build was of it. Cargo goes by the
/// files' times, so it would take a later build of another folder for one of this.
fn pair(root: &Path, record: &Path) -> io::Result<()> {
    let name = root.as_os_str().as_encoded_bytes();
    if root.exists() && fs::read(record).ok().as_deref() != Some(name) {
        fs::remove_dir_all(root)?;
    }
    fs::create_dir_all(root)?;
    fs::write(record, name)
}

fn affects_builds(variable: &str) -> bool {
    let prefixes = [
        "RUSTFLAGS",
        "RUSTC",
        "CARGO_BUILD_",
        "CARGO_ENCODED_RUSTFLAGS",
        "CARGO_PROFILE_",
        "CARGO_TARGET_",
        "CARGO_UNSTABLE_",
    ];
    prefixes.iter().any(|prefix| variable.starts_with(prefix))
        && !["CARGO_TARGET_DIR", "CARGO_BUILD_JOBS"].contains(&variable)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_sources_do_not_outlast_a_build_of_another_folder() {
        let scratch = tempfile::tempdir().unwrap();
        let [ours, other, record] = ["a", "b", "record"].map(|name| scratch.path().join(name));
        pair(&ours, &record).unwrap();
        fs::write(ours.join("lib.rs"), "").unwrap();
        pair(&ours, &record).unwrap();
        assert!(ours.join("lib.rs").exists());

        pair(&other, &record).unwrap();
        pair(&ours, &record).unwrap();
        assert!(!ours.join("lib.rs").exists());
    }
}
