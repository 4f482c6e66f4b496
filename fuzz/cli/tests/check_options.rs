//! `banrye check` with the user's own flags, headers, time limit and inputs.

mod support;

use support::{BOARD, Sandbox};

#[test]
fn flags_and_headers_beside_the_source_reach_the_compiler() {
    let here = Sandbox::new();
    let source = "#include \"stdafx.h\"\n#include \"mine.h\"\n#include <far.h>\nint main(void) { fprintf(stdout, \"#1 %d\\n\", NEAR + FAR + FLAG); }";
    here.write("src/a.c", source)
        .write("src/stdafx.h", "#include <stdio.h>")
        .write("in.txt", BOARD);
    here.write("src/mine.h", "#define NEAR 3").write("include/far.h", "#define FAR 4");
    let line = "check bricks src/a.c --input in.txt --flag -Iinclude --flag";
    here.run(&format!("{line} -DFLAG=-5")).gives(0, &[]);
    here.run(&format!("{line} -DFLAG=0")).gives(1, &["#1 7", "--flag -Iinclude --flag"]);
    here.write("a.py", "").run("check bricks a.py --flag -O").gives(2, &["Python has none"]);
}

#[test]
#[cfg(unix)]
fn each_input_in_a_folder_is_tried() {
    let here = Sandbox::new();
    let script = |options: &str, body: &str| support::script(&here, options, body);
    here.write("in/a.txt", format!("#1 of my tests\n{BOARD}"))
        .write("in/a.out", "#1 2\n")
        .write("in/.hidden", "no input");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    here.write("in/bom.txt", "\u{feff}#1 2")
        .write("in/wide.txt", utf16("\u{feff}#1 2\r\n"))
        .write("in/bare.txt", utf16("#1 2\r\n"));
    here.write("in/titled.txt", "Output\n\n#1\t2\n")
        .write("in/Desktop.ini", "[a]")
        .write("in/__MACOSX/a", "b");
    here.write("in/deeper/b.txt", "2\n1 2 2\n0 0\n0 0\n1 3 2\n9 9 0\n1 1 1\n");
    script("--input in", "right").gives(0, &["3 cases in 2 files"]);
    script("--input in", "right | sed 's/ 0$/ 7/'").gives(1, &["found in in/deeper/b.txt"]);
    script("--input banrye-out/findings --out again", "right").gives(0, &["1 case in 1 file"]);
    here.run("check pinball --input banrye-out/findings -- cat").gives(2, &["no pinball input"]);
    here.write("in/notes.txt", "1\nnot a board");
    script("--input in", "right").gives(2, &["in/notes.txt"]);
}

#[test]
#[cfg(unix)]
fn near_the_users_own_limit_the_headline_says_so() {
    let here = Sandbox::new();
    here.write("in.txt", BOARD);
    support::script(&here, "--input in.txt --time-limit 1500ms", "sleep 1.3; right")
        .gives(0, &["; close to the time limit\n", "the limit is 1.5 s"]);
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn a_timed_file_that_takes_long_is_saved() {
    let here = Sandbox::new();
    // Only the timed file has a case of full size at its very end.
    let body = r#"input=$(cat); echo "$input" | tail -n 16 | grep -q '^4 12 15$' && sleep 2; echo "$input" | right"#;
    let phrases =
        ["; close to the time limit\n", "the limit is 2 s", "banrye-out/timed-bricks.txt"];
    support::script(&here, "--time-limit 2s --time 5s", body).gives(0, &phrases);
    assert!(here.read("banrye-out/timed-bricks.txt").starts_with("50\n"));
}
