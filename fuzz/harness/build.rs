//! Embeds `regressions/`, so that a copied file is all it takes and an installed binary has them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=regressions");
    let root =
        Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("set by cargo")).join("regressions");
    let mut table = String::from("&[");
    for folder in sorted(&root)?.into_iter().filter(|path| path.is_dir()) {
        for file in sorted(&folder)? {
            let [puzzle, name] =
                [&folder, &file].map(|path| path.file_name().unwrap_or_default().to_string_lossy());
            if !name.starts_with('.') {
                table += &format!("({puzzle:?}, {name:?}, include_bytes!({file:?})),");
            }
        }
    }
    fs::write(
        Path::new(&env::var_os("OUT_DIR").expect("set by cargo")).join("regressions.rs"),
        table + "]",
    )
}

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
