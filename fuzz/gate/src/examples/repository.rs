//! Someone's repository, and the examples in it that are to be gated.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use banrye_report::{Context, Error, Result, Revision, files};
use serde::Deserialize;

use super::manifests::{self, Package};
use crate::Checkout;
use crate::source::tree::{Tree, merge_base};
use crate::steps::change::Change;

/// Which examples, and how to build them. The options are cargo's.
#[derive(Clone, Default)]
pub struct Selection {
    /// Their names.
    pub examples: Vec<String>,
    /// The package that has them.
    pub package: Option<String>,
    /// Such as `--features=a,b`.
    pub feature_options: Vec<String>,
}

/// A git repository with a cargo package or workspace in it.
pub struct Repository {
    pub(super) checkout: Checkout,
    /// From the repository's root, as are all paths here.
    pub(super) workspace: PathBuf,
    pub(super) examples: Vec<Target>,
    pub(super) selection: Selection,
}

/// One example.
pub struct Target {
    pub name: String,
    pub source: PathBuf,
    pub edition: String,
    pub package: String,
}

/// What `cargo metadata` says.
#[derive(Deserialize)]
struct Workspace {
    packages: Vec<Member>,
    workspace_default_members: Vec<String>,
    workspace_root: PathBuf,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Member {
    id: String,
    name: String,
    targets: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
    edition: String,
}

impl Repository {
    /// The one that holds the current folder.
    pub fn find(selection: Selection) -> Result<Self> {
        let here = Checkout { root: ".".into(), target: PathBuf::new() };
        let root = here
            .ask("git", &["rev-parse", "--show-toplevel"])
            .and_then(|it| dunce::canonicalize(it).or_usage("find it"));
        let root = root.or_usage("find the git repository")?;
        let listing = here
            .ask("cargo", &["metadata", "--no-deps", "--format-version=1"])
            .or_usage("find the package")?;
        let workspace: Workspace =
            serde_json::from_str(&listing).or_inconclusive("read what cargo says")?;
        let inside = |path: &Path| {
            let found = dunce::canonicalize(path)
                .ok()
                .and_then(|it| Some(it.strip_prefix(&root).ok()?.to_owned()));
            found.ok_or_else(|| {
                Error::Usage(format!("{} is not inside the git repository", path.display()))
            })
        };
        let is_chosen = |member: &&Member| {
            selection.package.as_ref().is_none_or(|it| it.split('@').next() == Some(&member.name))
        };
        let all = workspace
            .packages
            .iter()
            .filter(is_chosen)
            .flat_map(|member| member.targets.iter().map(move |it| (member, it)));
        let all = Vec::from_iter(all.filter(|(_, it)| it.kind == ["example"]));
        let target = |name: &String| {
            let mut named = Vec::from_iter(all.iter().filter(|(_, it)| it.name == *name));
            if named.len() > 1 {
                named
                    .retain(|(member, _)| workspace.workspace_default_members.contains(&member.id));
            }
            let [(member, it)] = named[..] else {
                let known = Vec::from_iter(
                    all.iter().map(|(member, it)| format!("{} in {}", it.name, member.name)),
                )
                .join(", ");
                return Err(Error::Usage(match named.len() {
                    0 if Path::new("examples").join(name).with_extension("rs").exists()
                        && selection.package.is_none() =>
                    {
                        format!(
                            "cargo does not list the example `{name}`; if Cargo.toml has `autoexamples = false`, add an [[example]] for it"
                        )
                    }
                    0 if all.is_empty() => format!(
                        "there is no example `{name}`; write examples/{name}.rs, or check -p"
                    ),
                    0 => format!("there is no example `{name}`; choose from {known}"),
                    _ => format!(
                        "several packages have an example `{name}`; choose one with -p, from {known}"
                    ),
                }));
            };
            Ok(Target {
                name: name.clone(),
                source: inside(&it.src_path)?,
                edition: it.edition.clone(),
                package: member.name.clone(),
            })
        };
        let examples = BTreeSet::from_iter(&selection.examples)
            .into_iter()
            .map(target)
            .collect::<Result<_>>()?;
        let folder = inside(&workspace.workspace_root)?;
        Ok(Self {
            checkout: Checkout { root, target: workspace.target_directory },
            workspace: folder,
            examples,
            selection,
        })
    }

    /// `None` if it has no commit.
    pub fn revision(&self) -> Option<Revision> {
        self.checkout.revision_of(&["*.rs", "*.toml"])
    }

    /// The options that choose one example again, each after a space.
    pub(super) fn options(&self, example: &Target) -> String {
        let package = self.selection.package.iter().map(|it| format!("--package {it}"));
        let rest: String = package
            .chain(self.selection.feature_options.iter().cloned())
            .map(|it| format!(" {it}"))
            .collect();
        format!(" --example {}{rest}", example.name)
    }

    /// From the merge base of a revision and HEAD. Both sides can build the working tree's examples,
    /// wherever they are put. `out` holds no source.
    pub(super) fn change(&self, revision: &str, out: &Path) -> Result<Change> {
        let (Checkout { root, target }, commit) =
            (&self.checkout, merge_base(&self.checkout, revision)?);
        let outputs = [out, target].map(|it| dunce::canonicalize(it).unwrap_or(it.into()));
        let is_output = |folder: &Path| {
            outputs.iter().any(|it| it == folder) || folder.join("CACHEDIR.TAG").exists()
        };
        let is_source =
            |path: &Path| !root.join(path).ancestors().take_while(|it| it != root).any(is_output);
        let (mut base, mut candidate) =
            (Tree::at(&self.checkout, &commit)?, Tree::on_disk(&self.checkout, &is_source)?);
        // Git may be told to ignore these.
        let settings = ["Cargo.lock", ".cargo/config.toml"].map(|it| self.workspace.join(it));
        for path in self.examples.iter().map(|it| &it.source).chain(&settings) {
            if let (None, Ok(bytes)) =
                (candidate.get(path), files::read(&root.join(path), files::SMALL_FILE))
            {
                base.0.entry(path.clone()).or_insert(bytes.clone());
                candidate.0.insert(path.clone(), bytes);
            }
        }
        manifests::lend_examples(&candidate, &mut base, self)?;
        let (mut library, mut roots) = (
            BTreeSet::new(),
            BTreeSet::from_iter(self.examples.iter().map(|it| it.source.clone())),
        );
        for tree in [&mut base, &mut candidate] {
            manifests::anchor_paths(tree, root);
            let packages = Package::all(tree);
            let is_library = |path: &&PathBuf| {
                Package::holding(&packages, path).is_some_and(|it| it.is_library_file(path))
                    && !roots.contains(*path)
            };
            library.extend(tree.0.keys().filter(is_library).cloned());
        }
        roots.extend(
            [&base, &candidate]
                .into_iter()
                .flat_map(Package::all)
                .filter(Package::is_tested)
                .map(|it| it.library),
        );
        Ok(Change { commit, base, candidate, library, roots })
    }
}
