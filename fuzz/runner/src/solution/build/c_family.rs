//! C and C++: an ordinary build, and one with the sanitizers.

use regex_lite::Regex;

use super::compiler::Compiler;
use super::folder::{BuildFolder, decoded, replace};
use crate::error::{Error, Result};
use crate::process::system;
use crate::solution::judge;
use crate::solution::program::{Build, ROOMY_STACK, Sanitizer};

/// Each with its note. A .c file may be C++. The judge's gcc 10 has the first two.
const DIALECTS: [(&[&str], &str); 5] = [
    (&["-x", "c", "-std=gnu11"], ""),
    (&["-x", "c++", "-std=gnu++14"], ""),
    (
        &["-x", "c++", "-std=gnu++14", "-include", "implied.h"],
        "It uses a name without including its header, which the judge's compiler may not forgive.",
    ),
    (&["-x", "c++", "-std=gnu++17"], "The judge is reported to have C++14, and this needs C++17."),
    (&["-x", "c++", "-std=gnu++2a"], "The judge is reported to have C++14, and this needs C++20."),
];
/// What gcc 10's headers bring in with them, and newer ones may not.
const IMPLIED: [&str; 8] =
    ["algorithm", "cctype", "climits", "cstdint", "cstdio", "cstdlib", "limits", "utility"];

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Build> {
    let source = replace(source, r"\bvoid([ \t]+main[ \t]*\()", "int$1");
    write_headers(folder)?;
    let may_be_c = folder.copy.ends_with(".c")
        && !source.contains("using namespace")
        && !source.contains("std::");
    let (mut errors, mut is_clang) = (Vec::new(), false);
    for (index, (dialect, note)) in DIALECTS.into_iter().enumerate().skip(usize::from(!may_be_c)) {
        let compiler =
            if index == 0 { Compiler::for_c(folder) } else { Compiler::for_cpp(folder) }?;
        if errors.is_empty() {
            compiler.compile_shims()?;
        }
        is_clang = compiler.is_clang;
        match (Recipe { folder, compiler, dialect }).build(source.clone()) {
            Ok(build) => {
                let notes = Vec::from_iter((!note.is_empty()).then(|| note.into()));
                return Ok(Build { notes, ..build });
            }
            Err(error) => errors.push(error.to_string()),
        }
    }
    // The dialect with the fewest complaints is the one that the author meant, if g++ knows it.
    let complaints = |error: &String| (error.contains("-std="), error.matches("error:").count());
    let mut error = errors.into_iter().min_by_key(complaints).expect("a dialect was tried");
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
        let own = std::fs::read(folder.home.join(header)).unwrap_or_default();
        folder.write(header, &decoded(&own))?;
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
        let lenient = if self.compiler.is_clang { "-Wno-everything" } else { "-fpermissive" };
        let home = self.folder.home.to_string_lossy();
        let headers = ["-I.", "-iquote", &home, "-idirafter", &home, "-idirafter", "last"];
        // On the judge `char` is signed, and on Linux for Arm it is not.
        let source =
            [lenient, "-fsigned-char", "-w", "-include", "visual_studio.h", &self.folder.copy];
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

/// No flag makes clang take `int a[n] = {0}`, so on each line where it refuses that, a second
/// declarator fills the array. `None` if there is no such line.
fn with_arrays_zeroed(source: &str, error: &str) -> Option<String> {
    let pattern = |text: &str| Regex::new(text).expect("a valid pattern");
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
