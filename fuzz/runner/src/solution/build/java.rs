//! Java, with any package and class name.

use std::ffi::OsString;
use std::path::Path;

use super::folder::{BuildFolder, replace};
use crate::error::{Context, Result};
use crate::files::files_under;
use crate::solution::judge;
use crate::solution::program::{Program, SLOW_SEARCH};

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Program> {
    // A class that is not public may have any name in any file.
    let source = replace(
        source,
        r"\bpublic(\s+(?:(?:final|abstract|strictfp)\s+)*(?:class|interface|enum|record)\s)",
        "$1",
    );
    let opens_file = r"\bnew[ \t]+(?:java\.io\.)?(File(?:InputStream|OutputStream|Reader|Writer)?|RandomAccessFile|PrintStream|PrintWriter)([ \t]*\()";
    let source = replace(&source, opens_file, "banrye.Redirect.$1$2");
    // Without the import, `Path` is the solution's own class.
    let names_path = if source.contains("import java.nio.file") {
        r"\b(?:java\.nio\.file\.)?"
    } else {
        r"\bjava\.nio\.file\."
    };
    let source = replace(
        &source,
        &format!(r"{names_path}(?:Paths\.get|Path\.of)\("),
        "banrye.Redirect.Path(",
    );
    folder.write(&folder.copy, &source)?;
    folder.write("Redirect.java", include_str!("shims/Redirect.java"))?;
    let quick_start = ["-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"];
    folder.compile(
        "javac",
        &[
            &quick_start,
            &["-nowarn", "-encoding", "UTF-8", "-d", "classes", &folder.copy, "Redirect.java"],
        ],
    )?;

    let limits = [format!("-Xmx{}", judge::MEMORY), format!("-Xss{}", judge::STACK)];
    let options = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-cp"]
        .map(String::from);
    let mut plain: Vec<OsString> =
        ["java".into()].into_iter().chain(limits).chain(options).map(OsString::from).collect();
    plain.extend([folder.path("classes"), main_class(&folder.root.join("classes"))?.into()]);
    Ok(Program { plain, time_limit: judge::TIME, default_time: SLOW_SEARCH, ..Program::default() })
}

/// The compiled class with a `main`: `Solution` if there are several.
fn main_class(classes: &Path) -> Result<String> {
    let has_main = |file: &Path| {
        let bytes = std::fs::read(file).unwrap_or_default();
        // The method's name and type, as they stand in the constant pool.
        [&b"\x01\x00\x04main"[..], b"([Ljava/lang/String;)V"]
            .iter()
            .all(|entry| bytes.windows(entry.len()).any(|window| window == *entry))
    };
    let files = files_under(classes).or_inconclusive("list the compiled classes")?;
    let main = files
        .iter()
        .filter(|file| has_main(file))
        .min_by_key(|file| !file.ends_with("Solution.class"));
    let main = main
        .and_then(|file| file.strip_prefix(classes).ok())
        .ok_or("no class has a main method")
        .or_inconclusive("run the solution")?;
    Ok(main.with_extension("").to_string_lossy().replace('/', "."))
}
