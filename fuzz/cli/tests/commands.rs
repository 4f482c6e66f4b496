//! `solve`, `explain`, `gen`, `replay` and `verify`, as users run them.

mod support;

use std::fs::File;
use std::process::Stdio;

use banrye_probe::back_ends;
use support::{BOARD, Ran, Sandbox};

#[test]
fn solve_reads_a_file_or_standard_input_with_any_engine() {
    let here = Sandbox::new();
    here.write("in.txt", BOARD);
    for line in
        ["bricks in.txt", "5656 -", "bricks", "bricks --engine spec", "bricks --engine blog-bfs"]
    {
        let output = here
            .command(&format!("solve {line}"))
            .stdin(File::open(here.path("in.txt")).unwrap())
            .output();
        let ran = Ran::from(output.unwrap()).gives(0, &[]);
        assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("#1 2\n", ""));
    }
    here.run("solve bricks in.txt --engine blog-loop")
        .gives(2, &["no engine `blog-loop`", "blog-dfs"]);
    here.run("solve bricks missing.txt").gives(2, &["cannot read missing.txt"]);
    here.run("solve chess").gives(2, &["bricks", "pinball"]);
}

#[test]
fn bad_input_gets_its_line_shown_and_no_answers() {
    let here = Sandbox::new();
    here.write("in.txt", "2\n1 2 2\n0 0\n1 1\n1 2 2\n0 0\n1 12\n");
    for command in [
        "solve bricks in.txt",
        "explain bricks in.txt",
        "replay bricks in.txt",
        "check bricks --input in.txt -- cat",
    ] {
        let ran = here.run(command).gives(
            2,
            &["in.txt: line 7, case 2: a cell is 12, but must be 0 to 9", "7 | 1 12", "^^"],
        );
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn an_oversize_file_is_refused_unread() {
    let here = Sandbox::new();
    File::create(here.path("huge.txt")).unwrap().set_len((1 << 30) + 1).unwrap();
    here.run("solve pinball huge.txt").gives(2, &["over the limit of 1024 MiB"]);

    for (name, line, limit) in [
        ("big.cpp", "check pinball big.cpp", 16),
        ("big.bin", "replay --target pinball big.bin", 16),
        ("big.list", "score --known-misses big.list", 16),
        ("big.txt", "check pinball --input big.txt -- cat", 256),
        ("report.json", "report .", 512),
    ] {
        File::create(here.path(name)).unwrap().set_len((limit << 20) + 1).unwrap();
        here.run(line).gives(2, &[&format!("{name}: it is over the limit of {limit} MiB")]);
    }
    here.write("many.txt", format!("100001\n{}", "1 2 2 0 0 0 0\n".repeat(100_001)));
    here.run("check bricks --input many.txt -- cat").gives(2, &["limit of 100,000 cases"]);
}

#[test]
fn what_is_no_input_is_refused_before_its_end() {
    let here = Sandbox::new();
    for (start, piece, cause) in [
        ("", "\0", "line 1: expected a whole number"),
        (BOARD, "\0", "16 MiB with no number"),
        ("1\n", "0", "16 MiB with no number"),
        ("", "2026-01-01 a line of a log\n", "line 1: expected a whole number"),
    ] {
        let mut command = here.command("solve bricks");
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut input, piece) = (child.stdin.take().unwrap(), piece.repeat(1 << 16));
        let mut pieces =
            std::iter::once(start).chain(std::iter::repeat_n(&*piece, (32 << 20) / piece.len()));
        assert!(
            pieces.any(|piece| std::io::Write::write_all(&mut input, piece.as_bytes()).is_err())
        );
        Ran::from(child).gives(2, &[cause]);
    }
}

#[test]
fn a_refused_gen_leaves_the_answers_file_as_it_was() {
    let here = Sandbox::new();
    here.write("kept.txt", "mine");
    for name in ["kept.txt", "new.txt"] {
        here.run(&format!("gen pinball --shape undersized --answers {name}")).gives(2, &[]);
    }
    assert_eq!((here.read("kept.txt").as_str(), here.path("new.txt").exists()), ("mine", false));
    assert_eq!(
        here.run("gen pinball --answers no/such.txt").gives(2, &["cannot write"]).stdout,
        ""
    );
}

#[test]
fn pasted_answers_are_compared_with_ours() {
    let here = Sandbox::new();
    here.write("right.txt", format!("{BOARD}\n#1 2\n"))
        .write("wrong.txt", format!("{BOARD}\n#1 3\n#2 0\n"));
    assert_eq!(here.run("solve bricks right.txt").stderr, "");
    for command in ["solve", "explain", "replay"] {
        here.run(&format!("{command} bricks wrong.txt")).gives(
            0,
            &["pasted answer to case 1 is 3, but ours is 2", "2 answers pasted below 1 case"],
        );
    }
}

#[test]
fn explain_picks_a_case_and_colours_only_on_request() {
    let here = Sandbox::new();
    here.write("in.txt", "2\n1 2 2\n0 0\n1 1\n1 2 2\n0 0\n2 1\n");
    let plain = here.run("explain bricks in.txt --case 2").gives(0, &["#2 0", "[2][1]"]).stdout;
    assert!(!plain.contains("#1") && !plain.contains('\x1b'));
    let with = |variables: &[&str]| {
        Ran::from(
            here.command("explain bricks in.txt")
                .env_remove("NO_COLOR")
                .envs(variables.iter().map(|name| (name, "1")))
                .output()
                .unwrap(),
        )
    };
    assert!(with(&["CLICOLOR_FORCE"]).stdout.contains('\x1b'));
    assert!(!with(&["CLICOLOR_FORCE", "NO_COLOR"]).stdout.contains('\x1b'));
    here.run("explain bricks in.txt --case 3").gives(2, &["no case 3"]);
    here.run("explain bricks in.txt --case 0").gives(2, &["no case 0"]);
}

#[test]
fn gen_writes_repeatable_official_files_with_their_answers() {
    let here = Sandbox::new();
    for puzzle in ["bricks", "pinball"] {
        let input = here
            .run(&format!("gen {puzzle} --seed 3 --cases 20 --answers out.txt"))
            .gives(0, &[])
            .stdout;
        assert_eq!(input, here.run(&format!("gen {puzzle} --seed 3 --cases 20")).stdout);
        assert_ne!(input, here.run(&format!("gen {puzzle} --seed 4 --cases 20")).stdout);
        let solved =
            here.write("in.txt", input).run(&format!("solve {puzzle} in.txt --engine spec"));
        assert_eq!((solved.stdout, solved.stderr), (here.read("out.txt"), String::new()));
    }
    let floats = |line: &str| {
        let boards: Vec<banrye_core::bricks::Board> =
            banrye_core::text::read(here.run(line).stdout.as_bytes()).unwrap();
        boards.iter().any(|board| !board.is_settled())
    };
    assert!(!floats("gen bricks --cases 500") && floats("gen bricks --cases 500 --corners"));
    for shape in ["composed", "guided"] {
        let input =
            here.run(&format!("gen bricks --shape {shape} --cases 200")).gives(0, &[]).stdout;
        assert_eq!(input.lines().filter(|line| *line == "4 12 15").count(), 200);
    }
    here.run("gen bricks --shape snake").gives(2, &["bricks-hard"]);
    assert_eq!(here.run("gen pinball --shape undersized").gives(2, &["never gives"]).stdout, "");
}

#[test]
fn replay_shows_flagged_accesses() {
    Sandbox::new()
        .write("in.txt", BOARD)
        .run("replay bricks in.txt")
        .gives(0, &["agrees", "breakWall2:74 reads map[0][-1]", "known defect"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let here = Sandbox::new();
    let mut child = here
        .command("gen pinball --cases 100000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).gives(0, &[]).stderr, "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let here = Sandbox::new();
    let full = || File::options().write(true).open("/dev/full").unwrap();
    Ran::from(here.command("gen bricks").stdout(full()).output().unwrap())
        .gives(3, &["cannot write the output"]);
    Ran::from(here.command("solve bricks missing.txt").stderr(full()).output().unwrap())
        .gives(2, &[]);
}

#[test]
fn shards_merge_into_the_whole_run() {
    let here = Sandbox::new();
    here.run("verify --cases 200 --out whole")
        .gives(0, &["PASS", "--seed 1", "breakWall2:74", "core-portable"]);
    here.run("verify --cases 200 --shard 1/2 --out a").gives(0, &[]);
    here.run("verify --cases 200 --shard 2/2 --out b").gives(0, &[]);
    here.run("report b a --out merged").gives(0, &["PASS"]);
    assert_eq!(here.report("merged")["puzzles"], here.report("whole")["puzzles"]);

    let merged = here.report("merged");
    assert_eq!(
        [&merged["runs"][1]["command"], &merged["searches"][0]["name"]],
        ["banrye verify --cases 200 --shard 2/2 --out b", "guided bricks in a"]
    );
    here.run("report merged --against whole")
        .gives(0, &["Beside an earlier run", "bricks: answers checked", "+0"]);

    here.run("report a").gives(2, &["shard 2/2 is missing"]);
    here.run("report a a").gives(2, &["shard 1/2 is given twice"]);
    here.write("c/report.json", here.read("b/report.json").replace("\"seed\": 1", "\"seed\": 2"));
    here.run("report a c").gives(2, &["mixed campaigns", "seed 2"]);
    here.run("report nowhere").gives(2, &["cannot read nowhere/report.json"]);
}

#[test]
fn a_run_that_compares_nothing_does_not_pass() {
    let here = Sandbox::new();
    here.run("verify --cases 8 --shard 90000/90000").gives(3, &["nothing was compared"]);
    here.run("verify --shard 3/2").gives(2, &["K/N"]);
    here.run("verify --time 0s").gives(2, &["over zero"]);
}

#[test]
fn the_answers_are_written_whole_though_the_cases_are_not_read() {
    let here = Sandbox::new();
    let mut child = here
        .command("gen bricks --cases 3000 --answers out.txt")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    here.run("gen bricks --cases 3000 --answers whole.txt").gives(0, &[]);
    assert_eq!(
        (here.read("out.txt").lines().count(), here.read("out.txt")),
        (3000, here.read("whole.txt"))
    );
}

#[test]
fn replay_takes_findings_and_libfuzzers_files() {
    let here = Sandbox::new();
    let board = [1, 0, 1, 2, 2, 0, 0, 1, 1, 1];
    here.write("findings/bricks-wrong-answer-1/input.txt", BOARD)
        .write("findings/reader-crash-2/input.txt", "1\n2 x")
        .write("artifacts/bricks_answers/crash-12-0", board)
        .write(&format!("corpus/{}", "5a".repeat(20)), board)
        .write("odd", board);
    here.run("replay findings/bricks-wrong-answer-1 findings/reader-crash-2/")
        .gives(0, &["agrees", "breakWall2:74", "the reader's checks hold"]);
    for line in [
        "artifacts/bricks_answers/crash-12-0",
        &format!("bricks corpus/{}", "5a".repeat(20)),
        "odd --target bricks_shots",
    ] {
        here.run(&format!("replay {line}")).gives(0, &["agrees", &format!("reads it:\n{BOARD}")]);
    }
    here.run("replay odd").gives(2, &["put bricks or pinball first"]);
    here.run("replay bricks odd").gives(2, &["odd: line 1"]);
}

#[test]
fn commands_that_build_need_a_checkout() {
    let here = Sandbox::new();
    here.run("fuzz").gives(2, &["needs a checkout"]);
    for command in ["gate", "corpus", "coverage", "score --core"] {
        here.run(command).gives(2, &["needs a checkout"]);
    }
    here.write("Cargo.toml", "broken").write("core/a", "").write("fuzz/fuzz_targets/a", "");
    here.run("gate").gives(2, &["needs a git checkout"]);
    Ran::from(here.command("fuzz").env("PATH", "").output().unwrap())
        .gives(3, &["cargo install --locked cargo-fuzz"]);
    Ran::from(here.command("coverage").env("PATH", "").output().unwrap())
        .gives(3, &["skipped", "rustup component add llvm-tools"]);
    here.run("corpus core").gives(2, &["core is no corpus"]);
    here.run("fuzz chess").gives(2, &["bricks_shots"]);
    here.commit_all();
    here.run("gate --base nowhere").gives(2, &["no revision `nowhere`"]);
    let cache = Sandbox::new();
    Ran::from(here.command("gate").env("XDG_CACHE_HOME", cache.path("")).output().unwrap())
        .gives(3, &["could not run: building the working tree"]);
}

#[test]
fn it_describes_itself() {
    let here = Sandbox::new();
    here.run("--version").gives(0, &[env!("CARGO_PKG_VERSION")]);
    here.run("completions zsh").gives(0, &["#compdef banrye", "--exhaustive"]);
    for command in [
        "", "check", "solve", "explain", "gen", "verify", "replay", "fuzz", "gate", "score",
        "corpus", "coverage", "report",
    ] {
        here.run(&format!("{command} --help")).gives(0, &["Example"]);
    }
}

#[test]
fn slowest_draws_and_saves_an_input_for_each_back_end() {
    let here = Sandbox::new();
    let printed = here
        .run("slowest bricks --time 1s")
        .gives(0, &["times a typical full-size case", "Best play:"])
        .stdout;
    for (name, _) in back_ends::available(back_ends::BRICKS) {
        assert!(printed.contains(&format!("bricks {name}: ")), "{printed}");
        here.run(&format!("solve bricks banrye-out/slowest-bricks-{name}.txt")).gives(0, &["#1 "]);
    }
}
