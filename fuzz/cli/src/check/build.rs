//! Makes a copy of a source file runnable, whatever its author's habits.
//!
//! No edit to the copy adds or removes a line, so messages point at the author's own lines.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use encoding_rs::{EUC_KR, UTF_8};
use regex_lite::Regex;

use super::program::{JUDGE_MEMORY, JUDGE_STACK, Program};
use crate::error::{Context, Error, Result};
use crate::files::{files_under, write};
use crate::process::{Finished, Job};

/// The stem of the copy's file name. Messages show the real name in its place.
const COPY: &str = "solution";

const JUDGE_TIME: Duration = Duration::from_secs(3);
const PYTHON_TIME: Duration = Duration::from_secs(15);
const QUICK_SEARCH: Duration = Duration::from_secs(10);
const SLOW_SEARCH: Duration = Duration::from_secs(25);

/// Builds source text in one language.
type Builder = fn(&Workshop<'_>, &str) -> Result<Program>;

/// A command of unknown language gets the most lenient time limit, and no other.
pub fn from_command(command: &[OsString], scratch: &Path) -> Program {
    Program {
        plain: command.to_vec(),
        time_limit: PYTHON_TIME,
        default_time: SLOW_SEARCH,
        scratch: scratch.into(),
        ..Program::default()
    }
}

pub fn from_source(path: &Path, scratch: &Path) -> Result<Program> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let (language, copy_extension): (Builder, &str) = match extension.as_str() {
        "c" => (c_family, "c"),
        "cpp" | "cc" | "cxx" | "c++" => (c_family, "cpp"),
        "java" => (java, "java"),
        "py" => (python, "py"),
        "rs" => (rust, "rs"),
        _ => {
            return Err(Error::Usage(format!(
                "{} is not a .c, .cpp, .java, .py or .rs file; run anything else as `-- COMMAND`",
                path.display()
            )));
        }
    };
    let bytes = std::fs::read(path).or_usage(format_args!("read {}", path.display()))?;
    // `decode` lets a BOM overrule this guess.
    let encoding = if std::str::from_utf8(&bytes).is_ok() { UTF_8 } else { EUC_KR };
    let source = encoding
        .decode(&bytes)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{a0}', '\u{3000}'], " ");

    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    crate::console::status(format_args!("Building {name}"));
    let workshop = Workshop { folder: scratch, copy: format!("{COPY}.{copy_extension}") };
    match language(&workshop, &source) {
        Ok(program) => {
            Ok(Program { source: Some((workshop.copy, name)), scratch: scratch.into(), ..program })
        }
        Err(error) => Err(Error::Inconclusive(error.to_string().replace(&workshop.copy, &name))),
    }
}

struct Workshop<'w> {
    folder: &'w Path,
    /// The file name of the copy.
    copy: String,
}

impl Workshop<'_> {
    fn write(&self, name: &str, contents: &str) -> Result<()> {
        write(&self.folder.join(name), contents)
    }

    fn path(&self, name: &str) -> OsString {
        self.folder.join(name).into()
    }

    fn compile(&self, tool: &str, arguments: &[&[&str]]) -> Result<Finished> {
        let mut command = Command::new(tool);
        command
            .args(arguments.concat())
            .current_dir(self.folder)
            .env("TMPDIR", self.folder)
            .env("LC_ALL", "C.UTF-8");
        let mut run =
            Job { timeout: Some(Duration::from_secs(120)), ..Job::default() }.run(&mut command)?;
        // The first error is the one to read.
        run.stderr = run.stderr.lines().take(30).collect::<Vec<_>>().join("\n");
        run.or_fail(&format!("compile {}", self.copy))
    }

    fn compile_file_shim(&self) -> Result<Finished> {
        self.write("files.c", include_str!("shims/files.c"))?;
        self.compile("g++", &[&["-x", "c", "-U_FORTIFY_SOURCE", "-fPIC", "-w", "-c", "files.c"]])
    }

    fn native(&self) -> Program {
        Program {
            plain: vec![self.path("plain")],
            time_limit: JUDGE_TIME,
            default_time: QUICK_SEARCH,
            limits_apply: true,
            ..Program::default()
        }
    }
}

fn replace(source: &str, pattern: &str, replacement: &str) -> String {
    Regex::new(pattern).expect("a valid pattern").replace_all(source, replacement).into_owned()
}

fn c_family(workshop: &Workshop<'_>, source: &str) -> Result<Program> {
    const SANITIZE: &[&str] = &[
        "-O1",
        "-g1",
        "-fsanitize=address,undefined,bounds-strict",
        "-fno-sanitize-recover=all",
        "-D_GLIBCXX_ASSERTIONS",
    ];
    workshop.write(&workshop.copy, &replace(source, r"\bvoid([ \t]+main[ \t]*\()", "int$1"))?;
    workshop.write("visual_studio.h", include_str!("shims/visual_studio.h"))?;
    for header in ["pch.h", "stdafx.h", "targetver.h", "tchar.h", "windows.h", "Windows.h"] {
        workshop.write(header, "")?;
    }
    workshop.write("conio.h", "#define getch() 0\n#define _getch() 0\n")?;
    workshop.compile_file_shim()?;

    // A .c file may be C++, and C++17 reserves names that older solutions use.
    let dialects: [&[&str]; 4] = [
        &["-x", "c"],
        &["-x", "c++", "-std=gnu++17", "-fpermissive"],
        &["-x", "c++", "-std=gnu++14", "-fpermissive"],
        &["-x", "c++", "-std=gnu++20", "-fpermissive"],
    ];
    let may_be_c = workshop.copy.ends_with(".c")
        && !source.contains("using namespace")
        && !source.contains("std::");
    let mut first_error = None;
    for dialect in &dialects[usize::from(!may_be_c)..] {
        let build = |flags: &[&str], output: &str| {
            let rest = [
                "-w",
                "-I.",
                "-include",
                "visual_studio.h",
                &workshop.copy,
                "-x",
                "none",
                "files.o",
                "-o",
                output,
            ];
            workshop.compile("g++", &[dialect, flags, &rest])
        };
        match rayon::join(|| build(&["-O2"], "plain"), || build(SANITIZE, "sanitized")) {
            (Ok(_), Ok(_)) => {
                return Ok(Program {
                    sanitized: Some(vec![workshop.path("sanitized")]),
                    ..workshop.native()
                });
            }
            (Ok(_), Err(error)) => {
                let caveat = format!(
                    "Undefined behaviour was not looked for, as the sanitizer build failed: {error}"
                );
                return Ok(Program { caveat: Some(caveat), ..workshop.native() });
            }
            (Err(error), _) => _ = first_error.get_or_insert(error),
        }
    }
    Err(first_error.expect("a dialect was tried"))
}

fn rust(workshop: &Workshop<'_>, source: &str) -> Result<Program> {
    workshop.write(&workshop.copy, source)?;
    workshop.compile_file_shim()?;
    let build = |edition: &str| {
        workshop.compile(
            "rustc",
            &[&[
                "-O",
                "-Awarnings",
                "--edition",
                edition,
                "-Clink-arg=files.o",
                "-o",
                "plain",
                &workshop.copy,
            ]],
        )
    };
    build("2021").or_else(|error| build("2024").map_err(|_| error))?;
    Ok(workshop.native())
}

fn python(workshop: &Workshop<'_>, source: &str) -> Result<Program> {
    workshop.write(&workshop.copy, source)?;
    workshop.write("launcher.py", include_str!("shims/launcher.py"))?;
    workshop.compile("python3", &[&["-B", "launcher.py", &workshop.copy, "--compile-only"]])?;
    // A version manager's `python3` is a script that takes longer to start than Python does.
    let interpreter =
        workshop.compile("python3", &[&["-c", "import sys; print(sys.executable)"]])?.stdout_text();
    let plain = vec![
        interpreter.trim().into(),
        "-B".into(),
        workshop.path("launcher.py"),
        workshop.path(&workshop.copy),
    ];
    Ok(Program {
        plain,
        time_limit: PYTHON_TIME,
        default_time: SLOW_SEARCH,
        limits_apply: true,
        ..Program::default()
    })
}

fn java(workshop: &Workshop<'_>, source: &str) -> Result<Program> {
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
    workshop.write(&workshop.copy, &source)?;
    workshop.write("Redirect.java", include_str!("shims/Redirect.java"))?;
    let quick_start = ["-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"];
    workshop.compile(
        "javac",
        &[
            &quick_start,
            &["-nowarn", "-encoding", "UTF-8", "-d", "classes", &workshop.copy, "Redirect.java"],
        ],
    )?;

    let limits = [format!("-Xmx{JUDGE_MEMORY}"), format!("-Xss{JUDGE_STACK}")];
    let options = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-cp"]
        .map(String::from);
    let mut plain: Vec<OsString> =
        ["java".into()].into_iter().chain(limits).chain(options).map(OsString::from).collect();
    plain.extend([workshop.path("classes"), main_class(&workshop.folder.join("classes"))?.into()]);
    Ok(Program { plain, time_limit: JUDGE_TIME, default_time: SLOW_SEARCH, ..Program::default() })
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
