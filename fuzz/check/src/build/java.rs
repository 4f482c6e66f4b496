//! Java, with any package and class name.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use banrye_report::{Context, Result, files_under};

use super::folder::{BuildFolder, replace};
use super::refusals;
use crate::judge;
use crate::program::{Build, SLOW_SEARCH};
use crate::refusal::Refusal;

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Build> {
    let code = refusals::code(source, false);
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
    // A path does not say how it will be opened.
    let writes = r"\b(?:java\.nio\.file\.)?Files[ \t]*\.[ \t]*(write(?:String)?|newBufferedWriter|newOutputStream|delete(?:IfExists)?)[ \t]*\(";
    let source = if source.contains("java.nio.file") {
        replace(&source, writes, "banrye.Redirect.$1(")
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
    let mut refusals = refusals::find(refusals::JAVA, &code);
    if let Err(error) = compile(&["--release", "8"]) {
        compile(&[])?;
        // With no line it was the flag that was refused, as by JDK 8 itself.
        refusals.extend(folder.line_in(&error).map(|it| Refusal::new("Java newer than 8", [it])));
    }
    let declared = |pattern| refusals::find(&[(pattern, "$1")], &code);
    let public =
        declared(r"\bpublic\s+(?:(?:final|abstract|strictfp)\s+)*(?:class|enum)\s+([^\s{<]+)");
    let class = main_class(&folder.root.join("classes"), &public)?;
    let name = class.rsplit(['.', '$']).next().unwrap_or_default();
    if name != "Solution" {
        let lines =
            declared(r"\b(?:class|enum)\s+([^\s{<]+)").into_iter().filter(|it| it.what == name);
        refusals
            .push(Refusal::new(format!("the class name `{name}`"), lines.flat_map(|it| it.lines)));
    }
    let java = |options: &[&str], class: &str| -> Vec<OsString> {
        let limits = [format!("-Xmx{}", judge::MEMORY), format!("-Xss{}", judge::STACK)];
        let words = ["java", &limits[0], &limits[1], "-XX:+UseSerialGC", "-XX:-UsePerfData"];
        let words = words.iter().chain(options).chain(&["-cp"]).map(OsString::from);
        words.chain([folder.path("classes"), class.into()]).collect()
    };
    Ok(Build {
        // Its quick compiler alone suits the search's many short runs, but is not
        // how the judge runs.
        plain: java(&["-XX:TieredStopAtLevel=1"], &class),
        timed: Some(java(&[], &class)),
        trivial: Some(java(&[], "banrye.Redirect")),
        time_limit: judge::TIME,
        default_time: SLOW_SEARCH,
        refusals,
        ..Build::default()
    })
}

/// The compiled class with a `main`. Of several, the public one, or else `Solution`, or
/// else the outermost.
fn main_class(classes: &Path, public: &[Refusal]) -> Result<String> {
    let has_main = |file: &Path| {
        let bytes = std::fs::read(file).unwrap_or_default();
        // The method's name and type, as they stand in the constant pool.
        [&b"\x01\x00\x04main"[..], b"([Ljava/lang/String;)V"]
            .iter()
            .all(|entry| bytes.windows(entry.len()).any(|window| window == *entry))
    };
    let files = files_under(classes).or_inconclusive("list the compiled classes")?;
    let name = |file: &PathBuf| {
        let path = file.strip_prefix(classes).expect("found under it").with_extension("");
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, ".")
    };
    let rank = |class: &String| {
        let name = class.rsplit('.').next().unwrap_or_default();
        (public.iter().all(|it| it.what != name), name != "Solution", name.contains('$'))
    };
    let mut mains: Vec<String> = files.iter().filter(|file| has_main(file)).map(name).collect();
    mains.retain(|class| !class.starts_with("banrye."));
    mains.sort_by_key(rank);
    match &mains[..] {
        [] => Err("no class has a main method".into()),
        [one, other, ..] if rank(one) == rank(other) => {
            Err(format!("{one} and {other} both have a main method: name the one to run Solution"))
        }
        [main, ..] => Ok(main.clone()),
    }
    .or_inconclusive("run the solution")
}
