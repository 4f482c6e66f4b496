//! C and C++: an ordinary build, and one with the sanitizers.

use crate::messages::pattern;
use banrye_process::system;
use banrye_report::{Error, Result};

use super::compiler::Compiler;
use super::folder::{BuildFolder, read_source, replace};
use super::refusals;
use crate::judge;
use crate::program::{Build, ROOMY_STACK, Sanitizer};
use crate::refusal::Refusal;

/// Each with what the judge would refuse in a source that needs it.
/// A .c file may be C++. The judge's gcc 10 has the first two.
const DIALECTS: [(&[&str], &str); 5] = [
    (&["-x", "c", "-std=gnu11"], ""),
    (&["-x", "c++", "-std=gnu++14"], ""),
    (
        &["-x", "c++", "-std=gnu++14", "-include", "implied.h"],
        "a name whose header is not included",
    ),
    (&["-x", "c++", "-std=gnu++17"], "C++17"),
    (&["-x", "c++", "-std=gnu++2a"], "C++20"),
];
/// What gcc 10's headers bring in with them, and newer ones may not.
const IMPLIED: [&str; 8] =
    ["algorithm", "cctype", "climits", "cstdint", "cstdio", "cstdlib", "limits", "utility"];

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Build> {
    let runnable = replace(source, r"\bvoid(\s+main\s*\()", "int$1");
    write_headers(folder)?;
    let may_be_c = folder.copy.ends_with(".c")
        && !source.contains("using namespace")
        && !source.contains("std::");
    let (mut errors, mut is_clang) = (Vec::new(), false);
    for (index, (dialect, refused)) in DIALECTS.into_iter().enumerate().skip(usize::from(!may_be_c))
    {
        let compiler = Compiler::find(index == 0, folder)?;
        if errors.is_empty() {
            compiler.compile_shims()?;
        }
        is_clang = compiler.is_clang;
        let recipe = Recipe { folder, compiler, dialect };
        match recipe.build(runnable.clone()) {
            Ok(build) => {
                let mut refusals = recipe.refusals(source)?;
                let line = errors.last().and_then(|error| folder.line_in(error));
                refusals.extend((!refused.is_empty()).then(|| Refusal::new(refused, line)));
                return Ok(Build { refusals, ..build });
            }
            Err(error) => errors.push(error),
        }
    }
    // The dialect with the fewest complaints is the one that the author meant, if g++ knows it.
    let complaints = |error: &String| (error.contains("-std="), error.matches("error:").count());
    let mut error =
        errors.iter().map(Error::to_string).min_by_key(complaints).expect("a dialect was tried");
    if is_clang {
        error += "\nThis compiler is clang, and the judge's is GCC. If the judge compiles this file, a real GCC is needed: name it as in `CXX=g++-15 CC=gcc-15 banrye check ...`";
    }
    Err(Error::Inconclusive(error))
}

fn write_headers(folder: &BuildFolder<'_>) -> Result<()> {
    folder.write("visual_studio.h", include_str!("shims/visual_studio.h"))?;
    // MinGW's own C++ library needs the real one.
    let windows = ["windows.h", "Windows.h"].into_iter().filter(|_| !cfg!(windows));
    for header in ["targetver.h", "tchar.h"].into_iter().chain(windows) {
        folder.write(header, "")?;
    }
    for header in ["pch.h", "stdafx.h"] {
        // The author's own may be where the library's headers are included.
        let own = Some(folder.home.join(header)).filter(|own| own.exists());
        folder.write(header, &own.map_or(Ok(String::new()), |own| read_source(&own))?)?;
    }
    folder.write("conio.h", "#define getch() 0\n#define _getch() 0\n")?;
    folder.write("implied.h", &IMPLIED.map(|name| format!("#include <{name}>\n")).concat())?;
    folder.write("last/bits/stdc++.h", include_str!("shims/stdc++.h"))
}

struct Recipe<'r> {
    folder: &'r BuildFolder<'r>,
    compiler: Compiler<'r>,
    dialect: &'r [&'r str],
}

impl Recipe<'_> {
    fn build(&self, mut source: String) -> Result<Build> {
        loop {
            self.folder.write(&self.folder.copy, &source)?;
            let optimized = |stack, output: &str| self.compile(&["-O2"], stack, output);
            let (plain, (sanitizer, roomy)) = rayon::join(
                || optimized(judge::STACK, "plain"),
                || (self.sanitized(), self.folder.roomy(optimized)),
            );
            let Err(error) = plain else {
                return Ok(Build { sanitizer, roomy, ..self.folder.native() });
            };
            source = with_arrays_zeroed(&source, &error.to_string()).ok_or(error)?;
        }
    }

    /// The habits in the lines that the preprocessor leaves, with the author's macros and
    /// not the stand-ins.
    fn refusals(&self, source: &str) -> Result<Vec<Refusal>> {
        self.folder.write("original", source)?;
        let (home, own) = (self.folder.home.to_string_lossy(), self.folder.flags());
        let run = self.compiler.run(&[
            self.dialect,
            &header_flags(&home),
            &["-w", "-E", "-dI", "original"],
            &own,
        ]);
        let live = run.map_or(source.into(), |run| lines_from("original", &run.stdout_text()));
        let code = refusals::code(&live, false);
        let mut found = refusals::find(refusals::C_FAMILY, &code);
        let includes = [(r#"#[ \t]*include[ \t]*[<"](.+?)[>"]"#, "$1")];
        let mut headers = refusals::neighbours(&includes, &code, self.folder.home);
        headers.retain(|header| found.iter().all(|it| it.lines != header.lines));
        found.extend(headers);
        Ok(found)
    }

    fn sanitized(&self) -> Sanitizer {
        if !system::HAS_SANITIZERS {
            return Sanitizer::Missing("not applied: this system's g++ has none".into());
        }
        let mut flags =
            vec!["-O1", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
        flags.extend((!self.compiler.is_clang).then_some("-fsanitize=bounds-strict"));
        // Each library ignores the other's switch. libc++ says what is wrong only in this mode.
        flags.extend([
            "-D_GLIBCXX_ASSERTIONS",
            "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
        ]);
        match self.compile(&flags, ROOMY_STACK, "sanitized") {
            Ok(()) => Sanitizer::Built(self.folder.program("sanitized")),
            Err(error) => {
                let message = error.to_string();
                Sanitizer::Missing(format!(
                    "not applied: that build fails with {:.120}",
                    message.lines().nth(1).unwrap_or(&message)
                ))
            }
        }
    }

    fn compile(&self, flags: &[&str], stack: u64, output: &str) -> Result<()> {
        // Newer compilers refuse by default much that gcc 10 only warns of.
        // The judge's GCC refuses a no-break space, and clang only warns of it.
        let lenient = if self.compiler.is_clang {
            ["-Wno-everything", "-Werror=unicode-whitespace"]
        } else {
            ["-fpermissive", "-w"]
        };
        let home = self.folder.home.to_string_lossy();
        let headers = header_flags(&home);
        // On the judge `char` is signed, and on Linux for Arm it is not.
        let source = [
            lenient[0],
            lenient[1],
            "-fsigned-char",
            "-include",
            "visual_studio.h",
            &self.folder.copy,
        ];
        let (link, stack) =
            (["-x", "none", "files.o", "-lm", "-o", output], system::stack_flag(stack));
        let (stack, own) = (stack.as_deref(), self.folder.flags());
        let arguments = [
            self.dialect,
            flags,
            &headers,
            &source,
            &link,
            system::LINK_FLAGS,
            stack.as_slice(),
            &own,
        ];
        self.compiler.run(&arguments).map(drop)
    }
}

fn header_flags(home: &str) -> [&str; 7] {
    ["-I.", "-iquote", home, "-idirafter", home, "-idirafter", "last"]
}

/// What a preprocessor's output has of one file, each piece on the line that it came from.
fn lines_from(file: &str, preprocessed: &str) -> String {
    let (mut lines, mut place) = (Vec::<String>::new(), None::<usize>);
    for line in preprocessed.lines() {
        // A marker says where the next line is from, as in `# 12 "file" 2`.
        let marker = line.strip_prefix("# ").and_then(|rest| rest.split_once(" \""));
        if let Some((number, name)) = marker {
            place = number.parse().ok().filter(|_| name.split('"').next() == Some(file));
        } else if let Some(number @ 1..=10_000_000) = place {
            lines.resize(lines.len().max(number), String::new());
            lines[number - 1] += line;
            place = Some(number + 1);
        }
    }
    lines.join("\n")
}

/// No flag makes clang take `int a[n] = {0}`, so on each line where it refuses that, a second
/// declarator fills the array. `None` if there is no such line.
fn with_arrays_zeroed(source: &str, error: &str) -> Option<String> {
    let refusal = pattern(r":(\d+):\d+: error: variable-sized object may not be initialized");
    let of_numbers = pattern(r"^\s*(unsigned|int|long|short|char|bool|float|double|ll)\b");
    let zeroed = r"(\w+)((?:\s*\[[^;=]*?\])+)\s*=?\s*\{[\s{]*(?:0|false)?[\s,}]*\}";
    let filled = "$1$2, *banrye_zeroed_$1 = (__builtin_memset($1, 0, sizeof $1), nullptr)";
    let refused: Vec<usize> =
        refusal.captures_iter(error).filter_map(|found| found[1].parse().ok()).collect();
    let edit = |(line, number): (&str, usize)| match refused.contains(&number) {
        true if of_numbers.is_match(line) => replace(line, zeroed, filled),
        _ => line.into(),
    };
    let edited: String = source.split_inclusive('\n').zip(1..).map(edit).collect();
    (edited != source).then_some(edited)
}

#[cfg(test)]
mod tests {
    use super::with_arrays_zeroed;

    #[test]
    fn only_refused_arrays_of_zeros_are_filled() {
        let error = "a.cpp:2:7: error: variable-sized object may not be initialized";
        let edited =
            |line: &str| with_arrays_zeroed(&format!("int k[2] = {{0}};\n{line}\n"), error);
        assert_eq!(
            edited("bool a[n][m + 1] = {{false,},}, b = 1;").unwrap(),
            "int k[2] = {0};\nbool a[n][m + 1], *banrye_zeroed_a = (__builtin_memset(a, 0, sizeof a), nullptr), b = 1;\n"
        );
        for line in ["int a[n] = {1};", "int a[n] = {0, 1};", "Cell a[n] = {};"] {
            assert_eq!(edited(line), None, "{line}");
        }
    }
}
