//! `banrye check` runs what its author would run, and says where the judge or a compiler would not.

mod support;

use support::{BOARD, Ran, Sandbox};

/// The answer to `BOARD` is 2.
fn check(here: &Sandbox, name: &str, source: impl AsRef<[u8]>) -> Ran {
    here.write(name, source)
        .write("in.txt", BOARD)
        .run(&format!("check bricks {name} --input in.txt"))
}

fn headline(ran: Ran) -> String {
    ran.gives(0, &[]).stdout.lines().next().unwrap().into()
}

#[test]
fn a_character_that_no_compiler_accepts_is_named_with_its_line() {
    let here = Sandbox::new();
    for (name, source) in [("a.py", "# a\nbest\u{a0}= 2"), ("a.cpp", "// a\nint\u{a0}main() {}")] {
        check(&here, name, source).gives(3, &[&format!("{name}: line 2 has U+00A0")]);
    }
    let utf16: Vec<u8> = "print('#1 2')\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    check(&here, "a.py", utf16).gives(3, &["UTF-16", "save the file as UTF-8"]);
}

#[test]
fn a_no_break_space_in_a_string_is_printed_as_it_is() {
    check(&Sandbox::new(), "a.py", "input()\nprint('#1\u{a0}2')").gives(1, &["Output format"]);
}

#[test]
fn the_headline_names_each_stand_in_that_was_needed() {
    let source = "#include \"pch.h\"\n#include <stdio.h>\n#include \"mine.h\"\n#ifdef LOCAL\n#include <conio.h>\n#endif\n#define printf_s printf\nvoid main() { int t;\nscanf_s(\"%d\", &t); printf_s(\"#1 2\"); }";
    assert_eq!(
        headline(check(Sandbox::new().write("mine.h", ""), "a.cpp", source)),
        "PASS: no findings in 1 case; the judge would refuse `pch.h` (line 1), `void main` (line 8), `scanf_s` (line 9), the second file `mine.h` (line 3)"
    );
}

#[test]
fn a_module_beside_the_solution_is_found() {
    let here = Sandbox::new();
    here.write("src/helper.py", "ANSWER = 2");
    let ran = check(&here, "src/a.py", "import helper\nprint('#1', helper.ANSWER)");
    assert!(headline(ran).ends_with("would refuse the second file `helper.py` (line 1)"));
    assert!(!here.path("src/__pycache__").exists());
    here.write("src/helper.rs", "");
    check(&here, "src/a.rs", "mod helper; fn main() {}")
        .gives(3, &["helper.rs (line 1)", "must be one file"]);
}

#[test]
fn a_log_is_no_part_of_the_answers() {
    let python =
        "print('#1 2', file=open('output.txt', 'a'))\nprint('done', 1, file=open('log.txt', 'a'))";
    let c = "#include <stdio.h>\nint main(void) { fputs(\"#1 2\", fopen(\"a\", \"w\")); fputs(\"done 1\", fopen(\"b\", \"w\")); }";
    for (name, source) in [("a.py", python), ("a.c", c)] {
        assert!(headline(check(&Sandbox::new(), name, source)).contains("refuse opening a file"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn other_answers_under_the_sanitizers_are_no_pass() {
    let source = "#include <stdio.h>\nint main(void) { int t; scanf(\"%d\", &t); puts(\"#1 2\");\n#ifdef __SANITIZE_ADDRESS__\nif (t > 1) return 0;\n#endif\nif (t > 1) puts(\"#2 2\"); }";
    let here = Sandbox::new();
    here.write("in/a.txt", BOARD)
        .write("in/b.txt", format!("2{0}{0}", &BOARD[1..]))
        .write("a.c", source);
    here.run("check bricks a.c --input in")
        .gives(3, &["no result: ASan and UBSan", "prints other answers"]);
}

#[test]
#[ignore = "needs javac"]
fn in_java_the_public_class_is_run_and_a_log_is_no_answer() {
    let helper =
        "class Helper { public static void main(String[] a) { System.out.println(\"test\"); } }";
    let main = "class Main { public static void main(String[] a) throws Exception {\n\
        try (java.io.Writer log = new java.io.FileWriter(new java.io.File(\"log\"))) { log.write(\"done 1\"); }\n\
        java.nio.file.Files.write(java.nio.file.Paths.get(\"out\"), \"#1 2\".getBytes()); } }";
    let ran = check(&Sandbox::new(), "A.java", format!("{helper}\npublic {main}"));
    assert!(headline(ran).ends_with("the class name `Main` (line 2)"));
    check(&Sandbox::new(), "A.java", format!("{helper}\n{main}"))
        .gives(3, &["Helper and Main both have a main"]);
}
