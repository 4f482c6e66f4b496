//! Source trees in memory. Git is only ever read, so the user's tree, index and branches
//! stay as they are.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use banrye_process::{self as process, system};
use banrye_report::{Context, Error, Result, files};

use crate::Checkout;

pub const CORE_ROOT: &str = "core/src/lib.rs";
/// All that a probe is made of, besides the core.
pub const PROBE_SOURCE: [&str; 2] = ["fuzz/probe", "fuzz/runtime"];
const BACK_ENDS: &str = "fuzz/probe/src/back_ends.rs";
/// The mode of one, in git's index.
const SUBMODULE: &[u8] = b"160000";
const MOST_FILE_BYTES: u64 = 64 << 20;

/// A version's files, by their paths from the root.
#[derive(Clone)]
pub struct Tree(pub BTreeMap<PathBuf, Vec<u8>>);

pub fn merge_base(checkout: &Checkout, revision: &str) -> Result<String> {
    // Git's own words tell a missing repository from one that it refuses, such as another user's.
    let head = process::run(checkout.command("git").args(["rev-parse", "HEAD"]))?;
    if !head.succeeded() {
        return Err(Error::Usage(format!(
            "`banrye gate` needs a git checkout, and of {} git says:\n{}",
            checkout.root.display(),
            head.stderr.trim_end()
        )));
    }
    let find = |revision: &str| {
        checkout.ask(
            "git",
            &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")],
        )
    };
    let commit = find(revision).map_err(|_| {
        let likely =
            [&format!("origin/{revision}"), "main", "master", "origin/HEAD", "origin/master"];
        let advice = likely.into_iter().find(|name| find(name).is_ok());
        let advice = advice.map_or(String::new(), |name| format!("; try `--base {name}`"));
        Error::Usage(format!("there is no revision `{revision}`{advice}"))
    })?;
    checkout.ask("git", &["merge-base", &commit, "HEAD"]).map_err(|_| {
        Error::Usage(format!("`{revision}` shares no history with HEAD; is this a shallow clone?"))
    })
}

/// Whether a file that git does not track counts. This leaves out reports, and notes at the root.
fn is_source(path: &Path) -> bool {
    let folders = ["core", "reference", "fuzz", "snapshots", ".cargo", ".ci", ".config", ".github"];
    is_root_setting(path) || folders.iter().any(|folder| path.starts_with(folder))
}

fn is_root_setting(path: &Path) -> bool {
    ["Cargo.toml", "Cargo.lock", "rust-toolchain.toml", "rust-toolchain"]
        .iter()
        .any(|name| path == *name)
}

/// Whether the file can affect the `banrye` binary.
pub fn is_compiled(path: &Path) -> bool {
    let is_apart = ["snapshots", "fuzz/faults", "docs", ".ci", ".github"]
        .iter()
        .any(|folder| path.starts_with(folder));
    let is_test = path.components().any(|part| part == Component::Normal("tests".as_ref()))
        && !path.components().any(|part| part == Component::Normal("src".as_ref()));
    !is_apart && !is_test && path.extension().is_none_or(|extension| extension != "md")
}

/// Text with Unix line ends. Files are compared in this form, so that `core.autocrlf`
/// makes no difference.
pub fn normalized(bytes: &[u8]) -> Cow<'_, [u8]> {
    match str::from_utf8(bytes) {
        Ok(text) if text.contains('\r') => text.replace("\r\n", "\n").into_bytes().into(),
        _ => bytes.into(),
    }
}

fn listed(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|entry| !entry.is_empty())
}

impl Tree {
    /// The working tree, with uncommitted changes and new files that git does not ignore.
    pub fn working(checkout: &Checkout) -> Result<Self> {
        Self::on_disk(checkout, &is_source)
    }

    /// The same for any repository. A file that git does not track counts only if it is wanted.
    pub fn on_disk(checkout: &Checkout, is_wanted: &dyn Fn(&Path) -> bool) -> Result<Self> {
        let list = |options: &[&str]| -> Result<Vec<PathBuf>> {
            let run = process::run(checkout.command("git").args(["ls-files", "-z"]).args(options))?
                .or_fail("list the working tree")?;
            Ok(listed(&run.stdout).map(system::path_from_bytes).collect())
        };
        let new =
            list(&["--others", "--exclude-standard"])?.into_iter().filter(|path| is_wanted(path));
        let paths = Vec::from_iter(list(&["--cached"])?.into_iter().chain(new));
        let mut tree = Self::read(&checkout.root, &paths)?;
        for (path, inner) in paths.iter().filter_map(|path| Some((path, checkout.inner(path)?))) {
            tree.graft(path, Self::on_disk(&inner, &|file| is_wanted(&path.join(file)))?);
        }
        Ok(tree)
    }

    /// A commit's files, checked out through an index of our own into a temporary folder.
    pub fn at(checkout: &Checkout, commit: &str) -> Result<Self> {
        let scratch = files::scratch()?;
        let root = scratch.path().join("files");
        let prefix = format!("--prefix={}/", root.display());
        let git = |arguments: &[&str]| {
            let mut git = checkout.command("git");
            git.env("GIT_INDEX_FILE", scratch.path().join("index")).args(arguments);
            process::run(&mut git)?.or_fail(&format!("read commit {commit:.12}"))
        };
        // The project may be a folder of a larger repository now, and have had its own back then.
        let up = git(&["rev-parse", "--show-cdup"])?.stdout_text();
        let top = if up.trim().is_empty() { "." } else { up.trim() };
        git(&["read-tree", &format!("{commit}:./")]).or_else(|_| git(&["read-tree", commit]))?;
        git(&[
            "-C",
            top,
            "-c",
            "core.autocrlf=false",
            "-c",
            "core.eol=lf",
            "checkout-index",
            "--all",
            &prefix,
        ])?;
        let entries = git(&["-C", top, "ls-files", "-z", "--stage"])?.stdout;
        let entries = Vec::from_iter(listed(&entries).filter_map(|entry| {
            let mut parts = entry.splitn(4, u8::is_ascii_whitespace);
            Some((
                parts.next()?,
                str::from_utf8(parts.next()?).ok()?,
                system::path_from_bytes(parts.nth(1)?),
            ))
        }));
        let mut tree = Self::read(&root, &Vec::from_iter(entries.iter().map(|it| it.2.clone())))?;
        for (_, commit, path) in entries.iter().filter(|it| it.0 == SUBMODULE) {
            if let Some(inner) = checkout.inner(path) {
                tree.graft(
                    path,
                    Self::at(&inner, commit)
                        .or_inconclusive(format_args!("use the submodule {}", path.display()))?,
                );
            }
        }
        Ok(tree)
    }

    fn graft(&mut self, folder: &Path, inner: Self) {
        self.0.extend(inner.0.into_iter().map(|(path, bytes)| (folder.join(path), bytes)));
    }

    /// Makes a folder hold just these files. Only those that differ are written, since cargo goes by their times.
    pub fn write_to(&self, root: &Path) -> Result<()> {
        for file in files::files_under(root).unwrap_or_default() {
            if self.get(file.strip_prefix(root).expect("found under the root")).is_none() {
                std::fs::remove_file(&file).or_inconclusive("copy the source")?;
            }
        }
        for (file, bytes) in self.0.iter().map(|(path, bytes)| (root.join(path), bytes)) {
            if std::fs::read(&file).ok().as_ref() != Some(bytes) {
                files::write(&file, bytes)?;
                // A build script may run it.
                #[cfg(unix)]
                if bytes.starts_with(b"#!/") {
                    _ = std::fs::set_permissions(
                        &file,
                        std::os::unix::fs::PermissionsExt::from_mode(0o755),
                    );
                }
            }
        }
        Ok(())
    }

    fn under(root: &Path) -> Result<Self> {
        let files = files::files_under(root).or_inconclusive("list the source")?;
        Self::read(
            root,
            &Vec::from_iter(
                files.iter().filter_map(|file| Some(file.strip_prefix(root).ok()?.into())),
            ),
        )
    }

    /// A link to a folder stands for that folder's files. One that is too large to be source is left out.
    fn read(root: &Path, paths: &[PathBuf]) -> Result<Self> {
        let mut tree = Self(BTreeMap::new());
        for (path, file) in paths.iter().map(|path| (path, root.join(path))) {
            let is_rust = path.extension() == Some("rs".as_ref());
            if file.is_symlink() && file.is_dir() {
                Self::under(&file).into_iter().for_each(|linked| tree.graft(path, linked));
            } else if file
                .metadata()
                .is_ok_and(|it| it.is_file() && (is_rust || it.len() <= MOST_FILE_BYTES))
            {
                let bytes = files::read(&file, MOST_FILE_BYTES)?;
                // rustc reads both kinds of line end alike, but to a test they may be data.
                tree.0
                    .insert(path.clone(), if is_rust { normalized(&bytes).into() } else { bytes });
            }
        }
        Ok(tree)
    }

    pub fn get(&self, path: &Path) -> Option<&[u8]> {
        self.0.get(path).map(Vec::as_slice)
    }

    /// Empty if there is no such file.
    pub fn text(&self, path: &Path) -> String {
        files::decoded(&normalized(self.get(path).unwrap_or_default())).into()
    }

    /// The folders of `core/src` in which the other tree differs.
    /// `None` if any other compiled file does.
    pub fn changed_parts<'t>(&'t self, other: &'t Self) -> Option<BTreeSet<&'t str>> {
        let part = |path: &'t Path| path.strip_prefix("core/src").ok()?.parent()?.iter().next();
        self.compiled_differences(other).map(|path| part(path)?.to_str()).collect()
    }

    /// This tree after a patch of its `core/`.
    pub fn patched(&self, patch: &Path) -> Result<Self> {
        let scratch = files::scratch()?;
        for (path, bytes) in self.0.iter().filter(|(path, _)| path.starts_with("core")) {
            files::write(&scratch.path().join(path), bytes)?;
        }
        let mut git = Command::new("git");
        // Inside a repository, git would take the patch's paths from that one's root.
        git.current_dir(&scratch).env("GIT_DIR", "none").arg("apply").arg(patch);
        process::run(&mut git)?.or_fail(&format!("apply {}", patch.display()))?;
        Ok(self.with_core_of(&Self::under(scratch.path())?))
    }

    /// This tree with its `core/` replaced by the other's, less any back end that the other lacks.
    pub fn with_core_of(&self, other: &Self) -> Self {
        let mut tree = self.taking(other, |path| path.starts_with("core"));
        let table = tree.text(BACK_ENDS.as_ref());
        let rows: String = table.split_inclusive('\n').filter(|row| other.can_make(row)).collect();
        tree.0.entry(BACK_ENDS.into()).and_modify(|table| *table = rows.into());
        tree
    }

    /// This tree with the other's probe, but its own table of back ends.
    pub fn with_probe_of(&self, other: &Self) -> Self {
        self.taking(other, |path| {
            path != BACK_ENDS && PROBE_SOURCE.iter().any(|it| path.starts_with(it))
        })
    }

    fn taking(&self, other: &Self, is_taken: impl Fn(&Path) -> bool) -> Self {
        let ours = self.0.iter().filter(|(path, _)| !is_taken(path));
        let theirs = other.0.iter().filter(|(path, _)| is_taken(path));
        Self(ours.chain(theirs).map(|(path, bytes)| (path.clone(), bytes.clone())).collect())
    }

    /// False for a row of the table of back ends whose constructor this core does not have.
    fn can_make(&self, row: &str) -> bool {
        let Some((_, call)) = row.split_once("::Solver::") else { return true };
        let name =
            call.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        let mut core = self.0.keys().filter(|path| path.starts_with("core/src"));
        core.any(|path| self.text(path).contains(&format!("pub fn {name}(")))
    }

    /// The paths that were added, deleted or changed.
    pub fn differences<'t>(&'t self, other: &'t Self) -> impl Iterator<Item = &'t Path> {
        let paths: BTreeSet<&Path> =
            self.0.keys().chain(other.0.keys()).map(PathBuf::as_path).collect();
        paths.into_iter().filter(|path| {
            self.get(path) != other.get(path)
                && self.get(path).map(normalized) != other.get(path).map(normalized)
        })
    }

    /// Those of them that can change what the other tree's solvers do. Of the files at the root,
    /// those are the settings, and any that the core names, as it would to include it.
    pub fn compiled_differences<'t>(&'t self, other: &'t Self) -> impl Iterator<Item = &'t Path> {
        let is_named = |path: &Path| {
            let mut core = other.0.keys().filter(|file| file.starts_with("core"));
            core.any(|file| other.text(file).contains(&format!("../{}\"", path.display())))
        };
        let is_stray = move |path: &Path| {
            path.components().count() == 1 && !is_root_setting(path) && !is_named(path)
        };
        self.differences(other).filter(move |path| is_compiled(path) && !is_stray(path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_harness_builds_around_an_older_core_without_its_newer_back_ends() {
        let table = "[\n(a, bricks::Solver::neon),\n(b, || Some(bricks::Solver::new())),\n]";
        let today = Tree([(BACK_ENDS.into(), table.into())].into());
        let older = Tree([("core/src/a.rs".into(), "pub fn new() {}".into())].into());
        assert_eq!(
            today.with_core_of(&older).text(BACK_ENDS.as_ref()),
            table.replace("(a, bricks::Solver::neon),\n", "")
        );
    }
}
