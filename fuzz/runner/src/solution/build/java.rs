//! Java, with any package and class name.

use std::ffi::OsString;
use std::path::Path;

use super::folder::{BuildFolder, replace};
use crate::error::{Context, Result};
use crate::files::files_under;
use crate::solution::judge;
use crate::solution::program::{Build, SLOW_SEARCH};

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Build> {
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
    // A path does not say how it will be opened. The condition takes the place of the first argument.
    let writes = r"\bFiles[ \t]*\.[ \t]*(?:write(?:String)?|newBufferedWriter|newOutputStream|delete(?:IfExists)?)[ \t]*\(";
    let source = if source.contains("java.nio.file") {
        replace(&source, writes, "${0}true ? banrye.Redirect.outputPath() : ")
    } else {
        source
    };
    let resource = r"(?:[^\s(),;=.+]+(?:\(\))?\.)+get(?:System)?Resource(AsStream)?\(";
    let source = replace(&source, resource, "banrye.Redirect.Resource${1}(");
    folder.write(&folder.copy, &source)?;
    folder.write("Redirect.java", include_str!("shims/Redirect.java"))?;
    // JDK 8 does not make the folder itself.
    std::fs::create_dir(folder.root.join("classes")).or_inconclusive("make a folder")?;
    let compile = |release: &[&str]| {
        let quick_start = ["-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"];
        let files =
            ["-nowarn", "-encoding", "UTF-8", "-d", "classes", &folder.copy, "Redirect.java"];
        folder.compile("javac", &[&quick_start, release, &folder.flags(), &files])
    };
    let mut notes = Vec::new();
    if let Err(error) = compile(&["--release", "8"]) {
        compile(&[])?;
        // Otherwise it was the flag that was refused, as by JDK 8 itself.
        if error.to_string().contains(&format!("\n{}:", folder.copy)) {
            notes.push("The judge is reported to have Java 8, and this needs a later one.".into());
        }
    }

    let class = main_class(&folder.root.join("classes"))?;
    let name = class.rsplit('.').next().unwrap_or_default();
    if name != "Solution" {
        notes.push(format!(
            "The judge is reported to need a class named Solution, and this one is {name}."
        ));
    }
    let java = |options: &[&str], class: &str| -> Vec<OsString> {
        let limits = [format!("-Xmx{}", judge::MEMORY), format!("-Xss{}", judge::STACK)];
        let words = ["java", &limits[0], &limits[1], "-XX:+UseSerialGC", "-XX:-UsePerfData"];
        let words = words.iter().chain(options).chain(&["-cp"]).map(OsString::from);
        words.chain([folder.path("classes"), class.into()]).collect()
    };
    Ok(Build {
        // Its quick compiler alone suits the search's many short runs, but is not how the judge runs.
        plain: java(&["-XX:TieredStopAtLevel=1"], &class),
        timed: Some(java(&[], &class)),
        trivial: Some(java(&[], "banrye.Redirect")),
        time_limit: judge::TIME,
        default_time: SLOW_SEARCH,
        notes,
        ..Build::default()
    })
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
        .filter(|file| has_main(file) && !file.ends_with("banrye/Redirect.class"))
        .min_by_key(|file| !file.ends_with("Solution.class"));
    let main = main
        .and_then(|file| file.strip_prefix(classes).ok())
        .ok_or("no class has a main method")
        .or_inconclusive("run the solution")?;
    Ok(main.with_extension("").to_string_lossy().replace(std::path::MAIN_SEPARATOR, "."))
}
