//! C and C++: an ordinary build, and one with the sanitizers.

use super::folder::{BuildFolder, replace};
use crate::error::Result;
use crate::solution::program::Program;

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Program> {
    const SANITIZE: &[&str] = &[
        "-O1",
        "-g1",
        "-fsanitize=address,undefined,bounds-strict",
        "-fno-sanitize-recover=all",
        "-D_GLIBCXX_ASSERTIONS",
    ];
    folder.write(&folder.copy, &replace(source, r"\bvoid([ \t]+main[ \t]*\()", "int$1"))?;
    folder.write("visual_studio.h", include_str!("shims/visual_studio.h"))?;
    for header in ["pch.h", "stdafx.h", "targetver.h", "tchar.h", "windows.h", "Windows.h"] {
        folder.write(header, "")?;
    }
    folder.write("conio.h", "#define getch() 0\n#define _getch() 0\n")?;
    folder.compile_file_shim()?;

    // A .c file may be C++, and C++17 reserves names that older solutions use.
    let dialects: [&[&str]; 4] = [
        &["-x", "c"],
        &["-x", "c++", "-std=gnu++17", "-fpermissive"],
        &["-x", "c++", "-std=gnu++14", "-fpermissive"],
        &["-x", "c++", "-std=gnu++20", "-fpermissive"],
    ];
    let may_be_c = folder.copy.ends_with(".c")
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
                &folder.copy,
                "-x",
                "none",
                "files.o",
                "-o",
                output,
            ];
            folder.compile("g++", &[dialect, flags, &rest])
        };
        match rayon::join(|| build(&["-O2"], "plain"), || build(SANITIZE, "sanitized")) {
            (Ok(_), Ok(_)) => {
                return Ok(Program {
                    sanitized: Some(vec![folder.path("sanitized")]),
                    ..folder.native()
                });
            }
            (Ok(_), Err(error)) => {
                let caveat = format!(
                    "Undefined behaviour was not looked for, as the sanitizer build failed: {error}"
                );
                return Ok(Program { caveat: Some(caveat), ..folder.native() });
            }
            (Err(error), _) => _ = first_error.get_or_insert(error),
        }
    }
    Err(first_error.expect("a dialect was tried"))
}
