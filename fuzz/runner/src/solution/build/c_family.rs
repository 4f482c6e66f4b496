//! C and C++: an ordinary build, and one with the sanitizers.

use super::folder::{BuildFolder, decoded, replace};
use crate::error::{Error, Result};
use crate::process::system;
use crate::solution::judge;
use crate::solution::program::{Build, ROOMY_STACK, Sanitizer};

/// A .c file may be C++. The judge has the first two.
const DIALECTS: [(&str, &[&str]); 4] = [
    ("C", &["-x", "c"]),
    ("C++14", &["-x", "c++", "-std=gnu++14", "-fpermissive"]),
    ("C++17", &["-x", "c++", "-std=gnu++17", "-fpermissive"]),
    ("C++20", &["-x", "c++", "-std=gnu++2a", "-fpermissive"]),
];

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Build> {
    folder.write(&folder.copy, &replace(source, r"\bvoid([ \t]+main[ \t]*\()", "int$1"))?;
    folder.write("visual_studio.h", include_str!("shims/visual_studio.h"))?;
    // MinGW's own C++ library needs the real one.
    let windows = ["windows.h", "Windows.h"].into_iter().filter(|_| !cfg!(windows));
    for header in ["targetver.h", "tchar.h"].into_iter().chain(windows) {
        folder.write(header, "")?;
    }
    for header in ["pch.h", "stdafx.h"] {
        // The author's own may be where the library's headers are included.
        folder.write(
            header,
            &decoded(&std::fs::read(folder.home.join(header)).unwrap_or_default()),
        )?;
    }
    folder.write("conio.h", "#define getch() 0\n#define _getch() 0\n")?;
    folder.compile_shims()?;

    let may_be_c = folder.copy.ends_with(".c")
        && !source.contains("using namespace")
        && !source.contains("std::");
    let mut errors = Vec::new();
    for (index, (name, dialect)) in DIALECTS.into_iter().enumerate().skip(usize::from(!may_be_c)) {
        let (plain, sanitizer) = rayon::join(
            || compile(folder, dialect, &["-O2"], judge::STACK, "plain"),
            || sanitized(folder, dialect),
        );
        let newer = (index > 1)
            .then(|| format!("The judge is reported to have C++14, and this needs {name}."));
        match plain {
            Ok(()) => {
                return Ok(Build { sanitizer, notes: Vec::from_iter(newer), ..folder.native() });
            }
            Err(error) => errors.push(error),
        }
    }
    // The dialect with the fewest complaints is the one that the author meant, if g++ knows it.
    let complaints = |error: &Error| {
        let message = error.to_string();
        (message.contains("-std="), message.matches("error:").count())
    };
    Err(errors.into_iter().min_by_key(complaints).expect("a dialect was tried"))
}

fn sanitized(folder: &BuildFolder<'_>, dialect: &[&str]) -> Sanitizer {
    let Some(sanitizers) = system::SANITIZERS else {
        return Sanitizer::Missing("not applied: this system's g++ has none".into());
    };
    let sanitize = format!("-fsanitize={sanitizers}");
    let flags = ["-O1", "-g1", &sanitize, "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"];
    match compile(folder, dialect, &flags, ROOMY_STACK, "sanitized") {
        Ok(()) => Sanitizer::Built(folder.program("sanitized")),
        Err(error) => {
            let message = error.to_string();
            Sanitizer::Missing(format!(
                "not applied: that build fails with {:.120}",
                message.lines().nth(1).unwrap_or(&message)
            ))
        }
    }
}

fn compile(
    folder: &BuildFolder<'_>,
    dialect: &[&str],
    flags: &[&str],
    stack: u64,
    output: &str,
) -> Result<()> {
    // On the judge `char` is signed, and on Linux for Arm it is not.
    let source = ["-fsigned-char", "-w", "-I.", "-include", "visual_studio.h", &folder.copy];
    let home = folder.home.to_string_lossy();
    let headers = ["-iquote", &home, "-idirafter", &home];
    let (link, stack) = (["-x", "none", "files.o", "-o", output], system::stack_flag(stack));
    folder
        .compile(
            "g++",
            &[
                dialect,
                flags,
                &headers,
                &source,
                &link,
                system::LINK_FLAGS,
                stack.as_deref().as_slice(),
                &folder.flags(),
            ],
        )
        .map(drop)
}
