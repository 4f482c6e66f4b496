//! Source with sites in it still compiles, still does the same, and reports what it does.

use std::process::Command;

use banrye_steer::sites::{SiteKind, Standing};

use super::{has_constant_sites, mark, rooted};

const SOURCE: &str = r#"
const fn twice(n: usize) -> usize { if n > 1 { n * 2 } else { n + n } }
macro_rules! clamps { ($($name:ident $most:expr),*) => { $(fn $name(n: usize) -> usize { if n > $most { return $most; } n })* } }
clamps!(to_three 3);
fn main() {
    const LIMIT: usize = if 1 < 2 { 3 } else { 4 };
    let (names, mut total) = (vec![String::from("é"); twice(to_three(2))], [0_u8; LIMIT + twice(1) / 2]);
    let kept = &String::from("é");
    for (index, name) in names.iter().enumerate() {
        total[index] += 100 + (index % 2) as u8;
        if index > 7 && name == kept { unreachable!() }
    }
    let wide = (1 << 20) as u64;
    #[cfg(target_os = "none")]
    println!("elsewhere");
    let last = match total.iter().filter(|&&n| n >= 101).count() {
        0 => return,
        n if n.is_power_of_two() => n,
        _ => 0,
    };
    println!("{total:?} {wide} {last}");
}
#[cfg(test)]
mod tests { fn a() { b(); } }
"#;

const RECORDER: &str = r#"
#[unsafe(no_mangle)]
fn banrye_site(site: usize, outcome: bool, left: i128, right: i128) -> bool {
    eprintln!("{site} {outcome} {left} {right}");
    outcome != (std::env::var("FLIP") == Ok(format!("{site} {left}")))
}"#;

#[test]
fn marked_source_does_the_same_and_reports_each_site() {
    let (source, mut sites) = (SOURCE, Vec::new());
    let marked = mark("a.rs".as_ref(), source, &(1..30).collect(), &mut sites);
    assert_eq!(marked.lines().count(), source.lines().count());
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("a.rs"),
        rooted(&marked, has_constant_sites(&marked)) + RECORDER,
    )
    .unwrap();
    let rustc = Command::new("rustc")
        .args(["--edition=2024", "a.rs"])
        .env("RUSTC_BOOTSTRAP", "1")
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(rustc.status.success(), "{}", String::from_utf8_lossy(&rustc.stderr));
    let run = Command::new(folder.path().join("a")).output().unwrap();
    assert_eq!(str::from_utf8(&run.stdout).unwrap().trim(), "[100, 101, 100, 101] 1048576 2");

    let log = String::from_utf8(run.stderr).unwrap();
    let reports = |text: &str| -> Vec<&str> {
        let site = sites.iter().position(|it| it.text == text).expect(text);
        log.lines().filter_map(|line| line.strip_prefix(&format!("{site} "))).collect()
    };
    assert_eq!(reports("index > 7"), ["false 0 7", "false 1 7", "false 2 7", "false 3 7"]);
    assert_eq!([reports("n > 1"), reports("n > $most")], [["true 2 1"], ["false 2 3"]]);
    assert_eq!(reports("total[index]")[..2], ["true 100 0", "true 101 0"]);
    assert_eq!(reports("n.is_power_of_two()"), ["true 0 0"]);
    let lap = sites.iter().position(|it| it.kind == SiteKind::Lap).unwrap();
    let mut tilted = Command::new(folder.path().join("a"));
    let run = tilted.env("FLIP", format!("{lap} 3")).output().unwrap();
    assert_eq!(str::from_utf8(&run.stdout).unwrap().trim(), "[100, 101, 100, 0] 1048576 1");
    let unrun = sites
        .iter()
        .filter(|it| reports(&it.text).is_empty())
        .map(|it| (&*it.text, it.standing != Standing::Counted));
    let elsewhere = r#"#[cfg(target_os = "none")] println!("elsewhere");"#;
    assert_eq!(
        Vec::from_iter(unrun),
        [
            ("n + n", true),
            ("return $most;", true),
            ("name == kept", false),
            ("unreachable!()", true),
            (elsewhere, false),
            ("0 => return,", false),
            ("_ => 0,", false)
        ]
    );
}
