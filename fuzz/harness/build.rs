//! Embeds `regressions/`, so that a copied file is all it takes and an installed binary has them.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // A macro that embeds a folder would not notice a new file in it.
    println!("cargo::rerun-if-changed=regressions");
    let mut table = String::new();
    for file in glob::glob("regressions/*/[!.]*")? {
        let file = std::path::absolute(file?)?;
        let (name, puzzle) = (file.file_name(), file.parent().and_then(Path::file_name));
        let [puzzle, name] = [puzzle, name].map(|part| part.unwrap_or_default().to_string_lossy());
        table += &format!("({puzzle:?}, {name:?}, include_bytes!({file:?})),");
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("regressions.rs"), format!("&[{table}]"))?)
}
