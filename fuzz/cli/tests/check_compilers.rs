//! `banrye check` takes what the judge's compiler takes, whichever compiler it is given. Set `CXX` and
//! `CC` to try others: `CXX='clang++ -stdlib=libc++' CC=clang cargo test --test check_compilers -- --include-ignored`.

mod support;

use support::{BOARD, Ran, Sandbox, solution};

fn check(name: &str, source: &str, options: &str) -> Ran {
    let here = Sandbox::new();
    here.write(name, source).write("in.txt", BOARD).run(&format!("check bricks {name} {options}"))
}

#[test]
#[ignore = "slow"]
fn c_that_gcc_10_forgives_passes() {
    let habits = "typedef enum { false, true } bool;\nold(n) { int *p = n; char c[4]; memset(c, 0, 4); p = c; if (n) return; return sqrt(n) + undeclared(); }\nint undeclared() { int new = 0; return new; }\n";
    let correct = solution("correct/bricks.c");
    check("a.c", &format!("{habits}{correct}"), "--time 3s").gives(0, &["ASan and UBSan   passed"]);
}

#[test]
#[ignore = "slow"]
fn cpp_that_gcc_10_forgives_passes() {
    let habits = "long wide = n; int narrow[2] = {wide, 0.5};\nint zeros[w] = {0,}, one = 1; register int r = 0;\nfor (int i = 0; i < w; i++) if (zeros[i]) return 9;\nBoard b{};";
    let correct = solution("correct/bricks.cpp").replace("Board b{};", habits);
    check("a.cpp", &format!("#include <bits/stdc++.h>\n{correct}"), "--time 3s")
        .gives(0, &["ASan and UBSan   passed"]);
    let implied = "#include <iostream>\nint main() { uint64_t t; std::cin >> t; std::cout << \"#1 \" << (INT_MAX & 2); }";
    assert!(!check("a.cpp", implied, "--input in.txt").gives(0, &[]).stdout.contains("C++17"));
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn an_index_past_a_vectors_end_is_named() {
    let source = "#include <cstdio>\n#include <vector>\nint main() { std::vector<int> v; v.reserve(9); int t; scanf(\"%d\", &t);\nv[t] = 2;\nprintf(\"#1 %d\\n\", 2); }";
    check("a.cpp", source, "--input in.txt").gives(1, &["a.cpp:4: a library container is misused"]);
}

#[test]
#[cfg(unix)]
fn the_named_compiler_is_used_and_clang_is_told_from_gcc() {
    let here = Sandbox::new();
    let fake = "case $* in *--version*) echo \"$1 clang 20\";; *solution*) echo \"error: $1 says no\" >&2; exit 1;; esac";
    here.write("fake.sh", fake).write("a.c", "").write("a.cpp", "");
    let named = |word: &str| format!("sh {} {word}", here.path("fake.sh").display());
    for (name, phrase) in [("a.c", "cc says no"), ("a.cpp", "cxx says no")] {
        let mut command = here.command(&format!("check bricks {name}"));
        Ran::from(command.env("CC", named("cc")).env("CXX", named("cxx")).output().unwrap())
            .gives(3, &[phrase, "a real GCC is needed", "CXX=g++"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn a_sanitizer_build_that_hangs_as_it_starts_is_given_up() {
    let stalls =
        "#include <unistd.h>\nconst char *__asan_default_options(void) { for (;;) pause(); }\n";
    let ran = check("a.c", &format!("{}{stalls}", solution("correct/bricks.c")), "--time 6s");
    ran.gives(
        3,
        &["no result: ASan and UBSan", "that build hangs as it starts", "answers          passed"],
    );
}
