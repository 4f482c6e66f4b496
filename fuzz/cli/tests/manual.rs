//! The output that the README and the docs show is what the commands print. The examples that need
//! a checkout are in `clones.rs`.

mod support;

use banrye_harness::{Defect, Oracles};
use banrye_puzzles::Bricks;
use support::Sandbox;
use support::manual::{assert_shows, examples, project_file};

fn check_page(name: &str, word: &str) {
    let mut examples = examples(name);
    examples.retain(|(command, _)| command.contains(word));
    assert!(!examples.is_empty());
    for (command, shown) in examples {
        let here = Sandbox::new();
        here.write("docs/examples/bricks.py", project_file("docs/examples/bricks.py"));
        let line =
            command.trim_start_matches("cargo run --release --").trim_start_matches("banrye");
        assert_shows(&shown, &here.run(line).stdout);
    }
}

#[test]
fn the_readmes_check_is_true() {
    check_page("README.md", "banrye check");
}

#[test]
#[ignore = "slow"]
fn the_readmes_campaign_is_true() {
    check_page("README.md", "verify");
}

#[test]
fn the_korean_quick_start_is_true() {
    check_page("docs/quick-start.ko.md", "banrye check");
}

#[test]
fn the_table_of_known_defects_is_the_harnesss_own() {
    let page = project_file("docs/rules.md");
    let table = page
        .split("## Known defects")
        .nth(1)
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("| `"));
    let listed: Vec<&str> = table.map(|row| row.rsplitn(3, '|').last().unwrap()).collect();
    let row = |defect: &Defect<Bricks>| {
        format!(
            "| `{}` | `{}` {} | {} ",
            defect.engines.join("`, `"),
            defect.function,
            defect.line,
            defect.access.replace("map[nx][ny]", "`map[nx][ny]`")
        )
    };
    assert_eq!(listed, Bricks::DEFECTS.iter().map(row).collect::<Vec<_>>());
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in
        docs.filter(|path| path.extension() == Some("md".as_ref())).chain([root.join("README.md")])
    {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.contains("://"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let slug = |heading: &str| {
                heading
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(|c: char| c != '-' && !c.is_alphanumeric(), "")
            };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines()
                    .filter_map(|line| line.strip_prefix('#')?.split_once(' '))
                    .any(|(_, heading)| slug(heading) == anchor)
            };
            assert!(
                target.exists() && (anchor.is_empty() || has_heading()),
                "{}: {link}",
                page.display()
            );
        }
    }
}
