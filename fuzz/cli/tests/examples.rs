//! `gate --example`, in throw-away repositories. All but the first build for a while, so run those
//! alone: `cargo test --release --test examples -- --ignored --test-threads 1`.

mod support;

use support::clone::BUILDS;
use support::{Ran, Sandbox};

const SEARCH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../search");
const COUNT: &str = "bytes.iter().filter(|&&byte| byte == needle).count()";
/// Room for any noise.
const HASTY: &str = "--threshold 500 --time 1s";

fn library(prelude: &str) -> String {
    format!("pub fn count(bytes: &[u8], needle: u8) -> usize {{\n    {prelude}\n    {COUNT}\n}}\n")
}

fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n{rest}\n")
}

/// A crate whose `main` begins `count` with this. Only the working tree has the example, and banrye.
fn counter(prelude: &str) -> Sandbox {
    let here = Sandbox::named("a crate ");
    here.write("Cargo.toml", manifest("tally", ""))
        .write("src/lib.rs", library(prelude))
        .commit_all();
    here.write(
        "Cargo.toml",
        manifest("tally", &format!("[dev-dependencies]\nbanrye-search = {{ path = {SEARCH:?} }}")),
    );
    here.example("count", "|(bytes, needle): &(Vec<u8>, u8)| tally::count(bytes, *needle)");
    here
}

impl Sandbox {
    fn example(&self, name: &str, function: &str) -> &Self {
        self.write(
            &format!("examples/{name}.rs"),
            format!("fn main() {{ banrye_search::subject({function}); }}"),
        )
    }

    fn banrye(&self, line: &str) -> Ran {
        let state =
            || ["status --porcelain --ignored -- . :!banrye-out", "diff"].map(|it| self.git(it));
        let (before, mut command) = (state(), self.command(line));
        let ran = Ran::from(
            command.env("CARGO_TARGET_DIR", format!("{BUILDS}/examples")).output().unwrap(),
        );
        assert_eq!(state(), before);
        ran
    }

    fn gate_count(&self, prelude: &str, options: &str) -> Ran {
        self.write("src/lib.rs", library(prelude))
            .banrye(&format!("gate --example count {options}"))
    }

    /// The change has this finding, whose `reproduce` line fails until the change is taken back.
    #[track_caller]
    fn refuses(&self, prelude: &str, kind: &str, input: &str) {
        let base = self.git("show main:src/lib.rs");
        self.gate_count(prelude, "--threshold 500").gives(1, &["do not merge"]);
        let finding = &self.report("banrye-out")["findings"][0];
        assert_eq!(finding["kind"], kind, "{finding}");
        assert!(finding["input"].as_str().unwrap().starts_with(input), "{finding}");
        let line = finding["reproduce"].as_str().unwrap().strip_prefix("banrye ").unwrap();
        self.banrye(line).gives(1, &["FAILS", input]);
        self.write("src/lib.rs", base).banrye(line).gives(0, &["both sides agree"]);
    }
}

#[test]
fn an_example_that_is_not_there_is_bad_usage() {
    Sandbox::new().run("gate --example count").gives(2, &["git repository"]);
    let here = counter("");
    here.banrye("gate --example cuont").gives(2, &["choose from count in tally"]);
    here.banrye("gate --example count -p other").gives(2, &["no example `count`"]);
    here.banrye("gate --example count --base nothing").gives(2, &["no revision `nothing`"]);
    here.run("gate").gives(2, &["give --example NAME"]);
}

/// `.ci/run` runs this one.
#[test]
#[ignore = "slow"]
fn a_magic_value_is_found_and_replayed() {
    counter("").refuses(
        r#"if bytes.ends_with(b"\x89MAGIC") { return 0; }"#,
        "difference",
        "([137, 77, 65, 71, 73, 67], ",
    );
}

#[test]
#[ignore = "slow"]
fn each_kind_of_failure_is_refused() {
    let here = counter("");
    here.refuses("const KEY: u32 = 77 << 20 | 12_345;\nif bytes.windows(4).any(|it| u32::from_be_bytes(it.try_into().unwrap()) == KEY) { return 9; }", "difference", "([4, 208, 48, 57], 0)");
    here.refuses("if bytes.len() == 100_003 { return 1; }", "difference", "([0, 0, ");
    here.refuses("assert!(bytes.len() != 2);", "panic", "([0, 0], 0)");
    here.refuses("std::hint::black_box(needle + 200);", "panic", "([], 56)");
    here.refuses("if needle == 9 { std::process::abort() }", "crash", "([], 9)");
    here.refuses("while std::hint::black_box(needle) == 9 {}", "hang", "([], 9)");
    here.refuses(
        "if bytes.len() == 8 { std::hint::black_box(unsafe { *bytes.to_vec().as_ptr().add(8) }); }",
        "undefined-behaviour",
        "([0, 0, 0, 0, 0, 0, 0, 0], 0)",
    );
    here.refuses(
        "if needle == 9 { for _ in 0..200_000 { std::hint::black_box(0); } }",
        "slowdown",
        "([], 9)",
    );
    here.refuses(
        "if needle > 8 { std::hint::black_box(vec![1; 64].leak()); }",
        "memory-growth",
        "([], 9)",
    );
    let memo = "static LAST: std::sync::Mutex<(usize, usize)> = std::sync::Mutex::new((0, 0));
        let mut last = LAST.lock().unwrap();
        if bytes.len() == 3 && last.0 == 3 { return last.1; }
        *last = (bytes.len(), bytes.iter().filter(|&&it| it == needle).count());";
    here.refuses(memo, "difference", "([");
}

#[test]
#[ignore = "slow"]
fn what_the_base_does_too_is_no_finding_and_its_panic_alone_is_a_likely_fix() {
    let shared = "if needle == 201 { std::process::abort() }\nstd::hint::black_box(needle + 16);\nassert!(needle != 7);";
    let here = counter(&format!("{shared}\nassert!(bytes.len() != 2);"));
    here.gate_count(shared, HASTY)
        .gives(0, &["may merge", "a likely fix", "input: ([0, 0], 0)", "left out"]);
}

#[test]
#[ignore = "slow"]
fn there_is_no_pass_without_evidence() {
    let (here, harmless) = (counter(""), "if bytes.is_empty() { return 0; }");
    here.gate_count("}\npub fn other(bytes: &[u8], needle: u8) -> usize {", HASTY)
        .gives(3, &["the plain candidate does not build"]);
    here.write("src/lib.rs", library("") + "pub fn unused() -> u8 {\n1\n}\n");
    here.banrye(&format!("gate --example count {HASTY}"))
        .gives(3, &["no changed line of a library ran"]);
    here.write("src/lib.rs", library(harmless) + "pub fn unused() -> u8 {\n1\n}\n");
    here.banrye(&format!("gate --example count {HASTY}"))
        .gives(0, &["may merge; 2 changed lines never ran"]);
    here.example(
        "count",
        "|bytes: &Vec<u8>| std::collections::HashSet::<u8>::from_iter(bytes.clone())",
    );
    here.gate_count(harmless, HASTY).gives(3, &["differs from itself from run to run"]);
    here.write("examples/count.rs", "fn main() {}")
        .gate_count(harmless, HASTY)
        .gives(3, &["never calls banrye_search::subject"]);
    here.write("examples/count.rs", r#"fn main() { println!("banrye runtime 0"); }"#);
    here.gate_count(harmless, HASTY).gives(3, &["does not match this banrye"]);
}

#[test]
#[ignore = "slow"]
fn sides_that_decode_differently_get_no_verdict() {
    let here = counter("");
    let with = |variants: &str| {
        here.write(
            "src/lib.rs",
            format!("#[derive(Debug, arbitrary::Arbitrary)]\npub enum Step {{ {variants} }}"),
        )
    };
    let dependencies = format!(
        "[dependencies]\narbitrary = {{ version = '1', features = ['derive'] }}\n[dev-dependencies]\nbanrye-search.path = {SEARCH:?}"
    );
    with("Up, Down")
        .write("Cargo.toml", manifest("tally", &dependencies))
        .example("count", "|_: &tally::Step| ()")
        .commit_all();
    with("Down, Up").banrye("gate --example count").gives(3, &["does not make the same input"]);
}

#[test]
#[ignore = "slow"]
fn a_workspace_with_all_that_real_ones_have() {
    let (outside, banrye) = (Sandbox::new(), Sandbox::clone_of_checkout());
    let [here, inner] = ["project", "inner"].map(|it| outside.inside(it));
    outside
        .write("outer/Cargo.toml", manifest("outer", ""))
        .write("outer/src/lib.rs", "pub const ONE: usize = 1;");
    inner.write("Cargo.toml", manifest("inner", "")).write("src/lib.rs", library("")).commit_all();
    let dependencies = "[dependencies]\nouter.path = '../../outer'\ninner.path = '../inner'\n[build-dependencies]\ninner.path = '../inner'\n[features]\nloud = []";
    here.write("Cargo.toml", "[workspace]\nmembers = ['app']\nexclude = ['inner']\nresolver = '2'\n[profile.release]\npanic = 'abort'\nlto = true");
    here.write("rust-toolchain.toml", "[toolchain]\ncomponents = []")
        .write("app/Cargo.toml", manifest("app", dependencies));
    here.write(
        "app/build.rs",
        r#"fn main() { println!("cargo::rustc-env=ONES={}", inner::count(&[1], 1)); }"#,
    );
    let loud = r#"#[cfg(feature = "loud")]
        pub fn count(bytes: &[u8], needle: u8) -> usize {
            std::io::Write::write_all(&mut std::io::stdout(), &[0xff, needle]).unwrap();
            eprintln!(env!("ONES"));
            outer::ONE * std::thread::scope(|it| it.spawn(|| inner::count(bytes, needle)).join().unwrap())
        }"#;
    here.write("app/src/lib.rs", loud).commit_all();
    here.git("-c protocol.file.allow=always submodule --quiet add ../inner inner");
    here.commit_all();
    let url = format!("file://{}", banrye.path("").display()).replace(' ', "%20");
    here.write(
        "app/Cargo.toml",
        manifest(
            "app",
            &format!("{dependencies}\n[dev-dependencies]\nbanrye-search.git = '{url}'"),
        ),
    );
    here.inside("app").example("one", "|bytes: &Vec<u8>| app::count(bytes, 1)");
    let given = "fn main() { banrye_search::subject_from([String::from(\"open sesame\")], |text| app::count(text.as_bytes(), b'e')); }";
    here.write("app/examples/other.rs", given);
    let gate = |prelude: &str| {
        here.write("inner/src/lib.rs", library(prelude))
            .banrye(&format!("gate -p app --features loud --example one --example other {HASTY}"))
    };
    gate("if bytes.is_empty() { return 0; }")
        .gives(0, &["may merge", "inner/src/lib.rs", "1 changed line of code ran"]);
    gate("if bytes.iter().fold(0_u32, |sum, &it| sum.wrapping_mul(31).wrapping_add(it.into())).to_string().eq(SUM) { return 0; }".replace("SUM", &format!("{:?}", "open sesame".bytes().fold(0_u32, |sum, it| sum.wrapping_mul(31).wrapping_add(it.into())).to_string())).as_str())
        .gives(1, &["\"open sesame\"", "--example other --package app --features loud"]);
}
