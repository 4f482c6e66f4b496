//! Reads the manifests in a tree, and edits them so that a copy of it builds the examples.

use std::path::{Path, PathBuf};

use banrye_report::{Error, Result};
use toml::{Table, Value};

use super::repository::Repository;
use crate::source::tree::Tree;

/// The folders of a package that hold no part of its library.
const APART: [&str; 4] = ["tests", "benches", "examples", "fuzz_targets"];

pub struct Package {
    pub name: String,
    pub folder: PathBuf,
    /// The root of its library, which need not exist.
    pub library: PathBuf,
    /// The same for its build script.
    pub build_script: PathBuf,
    pub is_macro: bool,
}

fn read(tree: &Tree, path: &Path) -> Table {
    tree.text(path).parse().unwrap_or_default()
}

/// The file is left as it is unless the edit changes something.
fn edit(tree: &mut Tree, path: &Path, change: impl FnOnce(&mut Table)) {
    let (old, mut new) = (read(tree, path), read(tree, path));
    change(&mut new);
    if new != old {
        tree.0.insert(path.into(), new.to_string().into());
    }
}

fn get<'t>(table: &'t Table, keys: &[&str]) -> Option<&'t Value> {
    keys[1..].iter().try_fold(table.get(keys[0])?, |value, key| value.get(key))
}

/// It is made if it is not there.
fn table_at<'t>(table: &'t mut Table, keys: &[&str]) -> Option<&'t mut Table> {
    keys.iter().try_fold(table, |table, &key| {
        table.entry(key).or_insert(Table::new().into()).as_table_mut()
    })
}

impl Package {
    pub fn all(tree: &Tree) -> Vec<Self> {
        let package = |path: &PathBuf| {
            let (manifest, folder) = (read(tree, path), path.parent()?.to_owned());
            let file = |keys: &[&str], usual: &str| {
                folder
                    .join(get(&manifest, keys).and_then(Value::as_str).unwrap_or(usual))
                    .components()
                    .filter(|it| it.as_os_str() != ".")
                    .collect()
            };
            Some(Self {
                name: get(&manifest, &["package", "name"])?.as_str()?.into(),
                library: file(&["lib", "path"], "src/lib.rs"),
                build_script: file(&["package", "build"], "build.rs"),
                is_macro: ["proc-macro", "proc_macro"]
                    .iter()
                    .any(|key| get(&manifest, &["lib", key]) == Some(&true.into())),
                folder,
            })
        };
        tree.0.keys().filter(|path| path.ends_with("Cargo.toml")).filter_map(package).collect()
    }

    /// The innermost.
    pub fn holding<'p>(all: &'p [Self], path: &Path) -> Option<&'p Self> {
        all.iter()
            .filter(|it| path.starts_with(&it.folder))
            .max_by_key(|it| it.folder.iter().count())
    }

    /// Whether its code is under test. A macro's runs in the compiler, and banrye's own does the testing.
    pub fn is_tested(&self) -> bool {
        !self.is_macro && !["banrye-search", "banrye-runtime"].contains(&&*self.name)
    }

    pub fn is_library_file(&self, path: &Path) -> bool {
        let is_apart = APART.iter().any(|it| path.starts_with(self.folder.join(it)));
        self.is_tested()
            && path.extension() == Some("rs".as_ref())
            && path != self.build_script
            && !is_apart
    }
}

/// Gives the base the candidate's examples, and what they need: the dev-dependencies, the names of
/// the features, and the toolchain.
pub fn lend_examples(candidate: &Tree, base: &mut Tree, repository: &Repository) -> Result<()> {
    let [ours, theirs] = [candidate, base].map(Package::all);
    let is_toolchain = |path: &Path| path.file_stem() == Some("rust-toolchain".as_ref());
    base.0.retain(|path, _| !is_toolchain(path));
    base.0.extend(
        candidate
            .0
            .iter()
            .filter(|it| is_toolchain(it.0))
            .map(|(path, bytes)| (path.clone(), bytes.clone())),
    );
    for example in &repository.examples {
        let [ours, theirs] = [&ours, &theirs].map(|all| {
            Package::holding(all, &example.source).filter(|it| it.name == example.package)
        });
        let missing = || {
            Error::Usage(format!(
                "the base has no package `{}` in the same folder, so there is nothing to compare with",
                example.package
            ))
        };
        let folder = &ours.and(theirs).ok_or_else(missing)?.folder;
        let is_lent =
            |path: &Path| path == example.source || path.starts_with(folder.join("examples"));
        base.0.extend(
            candidate
                .0
                .iter()
                .filter(|it| is_lent(it.0))
                .map(|(path, bytes)| (path.clone(), bytes.clone())),
        );
        let lent = read(candidate, &folder.join("Cargo.toml"));
        edit(base, &folder.join("Cargo.toml"), |manifest| {
            manifest.remove("dev_dependencies");
            manifest.insert(
                "dev-dependencies".into(),
                lent.get("dev-dependencies").cloned().unwrap_or(Table::new().into()),
            );
            for (platform, tables) in
                lent.get("target").and_then(Value::as_table).into_iter().flatten()
            {
                let its = tables.get("dev-dependencies").cloned().unwrap_or(Table::new().into());
                table_at(manifest, &["target", platform])
                    .map(|it| it.insert("dev-dependencies".into(), its));
            }
            for feature in
                lent.get("features").and_then(Value::as_table).into_iter().flat_map(Table::keys)
            {
                if get(manifest, &["dependencies", feature, "optional"]).is_none() {
                    table_at(manifest, &["features"])
                        .map(|it| it.entry(feature).or_insert(Value::Array(Vec::new())));
                }
            }
            let entries =
                repository.examples.iter().filter(|it| it.package == example.package).map(|it| {
                    let path =
                        it.source.strip_prefix(folder).unwrap_or(&it.source).to_string_lossy();
                    Table::from_iter(
                        [("name", &*it.name), ("path", &path), ("edition", &it.edition)]
                            .map(|(key, value)| (key.into(), value.into())),
                    )
                });
            manifest.insert("example".into(), Vec::from_iter(entries).into());
        });
    }
    let root = repository.workspace.join("Cargo.toml");
    for (name, dependency) in get(&read(candidate, &root), &["workspace", "dependencies"])
        .and_then(Value::as_table)
        .into_iter()
        .flatten()
    {
        edit(base, &root, |manifest| {
            if let Some(all) = table_at(manifest, &["workspace", "dependencies"])
                .filter(|it| name == "banrye-search" || !it.contains_key(name))
            {
                all.insert(name.clone(), dependency.clone());
            }
        });
    }
    Ok(())
}

/// Adds the candidate's versions of banrye, and of the packages that the tree's lock file does not name.
pub fn lend_lock(tree: &mut Tree, path: &Path, candidates: &str) {
    let Ok(lent) = candidates.parse::<Table>() else { return };
    let packages =
        |lock: &Table| lock.get("package").and_then(Value::as_array).cloned().unwrap_or_default();
    let name = |package: &Value| {
        package.get("name").and_then(Value::as_str).unwrap_or_default().to_owned()
    };
    tree.0.entry(path.into()).or_insert(candidates.into());
    edit(tree, path, |lock| {
        let mut all = packages(lock);
        all.retain(|it| !name(it).starts_with("banrye-"));
        let names = Vec::from_iter(all.iter().map(name));
        all.extend(packages(&lent).into_iter().filter(|it| !names.contains(&name(it))));
        all.sort_by_cached_key(name);
        lock.insert("package".into(), all.into());
    });
}

/// Has each dependency by path lead into the copy if the tree has it, and otherwise to where it is on disk.
pub fn anchor_paths(tree: &mut Tree, root: &Path) {
    fn visit(table: &mut Table, anchored: &dyn Fn(&str) -> Option<String>) {
        for (key, value) in table {
            match value {
                Value::Table(inner) => visit(inner, anchored),
                Value::String(path) if key == "path" => {
                    *path = anchored(path).unwrap_or(path.clone())
                }
                _ => {}
            }
        }
    }
    let paths = Vec::from_iter(
        tree.0
            .keys()
            .filter(|it| it.ends_with("Cargo.toml") || it.ends_with(".cargo/config.toml"))
            .cloned(),
    );
    for path in &paths {
        let folder =
            path.ancestors().nth(if path.ends_with("Cargo.toml") { 1 } else { 2 }).unwrap_or(root);
        let anchored = |written: &str| {
            let found = dunce::canonicalize(root.join(folder).join(written))
                .ok()
                .filter(|it| it.join("Cargo.toml").exists())?;
            let inside =
                found.strip_prefix(root).ok().filter(|it| paths.contains(&it.join("Cargo.toml")));
            let up = PathBuf::from_iter(folder.iter().map(|_| "..").chain(["."]));
            inside.map_or(found.clone(), |it| up.join(it)).to_str().map(String::from)
        };
        edit(tree, path, |manifest| visit(manifest, &anchored));
    }
}
