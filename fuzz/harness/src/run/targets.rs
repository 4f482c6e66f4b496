//! The bodies of the fuzz targets, and how they talk to `banrye fuzz`.

use banrye_core::text;

use crate::generate::sample::Sample;
use crate::oracle::{Panel, Scope, misreading};
use crate::outcome::finding::Failure;
use crate::{Bricks, Pinball, Puzzle};

/// A fuzz target, as `banrye fuzz` lists it.
pub struct Target {
    pub name: &'static str,
    /// The puzzle of its samples. `None` if it takes raw bytes.
    pub puzzle: Option<&'static str>,
    /// False for a target that is meant to crash.
    pub differential: bool,
}

/// Every target in `fuzz/fuzz_targets/` but `planted`, which only `banrye score` runs.
pub const TARGETS: [Target; 5] = [
    Target { name: "bricks_answers", puzzle: Some(Bricks::NAME), differential: true },
    Target { name: "bricks_shots", puzzle: Some(Bricks::NAME), differential: true },
    Target { name: "pinball", puzzle: Some(Pinball::NAME), differential: true },
    Target { name: "reader", puzzle: None, differential: true },
    Target { name: "blog_defects", puzzle: Some(Bricks::NAME), differential: false },
];

/// With this variable set, a target shows each sample before running it, which may be fatal.
pub const SHOW_CASES: &str = "BANRYE_SHOW_CASES";
/// Names the engine for the `planted` target.
pub const PLANTED: &str = "BANRYE_PLANTED";
/// Starts the line with a sample's text, as a JSON string.
pub const CASES_PREFIX: &str = "banrye-cases: ";
/// Starts the line with a [`Failure`], as JSON.
pub const FAILURE_PREFIX: &str = "banrye-failure: ";

/// Panics if any of the panel's engines fails on the sample.
pub fn differential<P: Puzzle, const FULL: bool>(
    panel: &Panel<P>,
    sample: &Sample<P, FULL>,
    scope: Scope,
) {
    if std::env::var_os(SHOW_CASES).is_some() {
        eprintln!("{CASES_PREFIX}{}", serde_json::Value::from(text::write(&sample.0)));
    }
    if let Some(failure) = panel.failures(&sample.0, scope).first() {
        crash(failure);
    }
}

fn crash(failure: &Failure) -> ! {
    let json = serde_json::to_string(failure).expect("a failure is plain data");
    panic!("{}: {}\n{FAILURE_PREFIX}{json}", failure.engine, failure.summary);
}

/// The bricks ports with an empty ledger, so that each known defect is a crash.
pub fn ports_without_ledger() -> Panel<Bricks> {
    let mut panel = Panel::standard();
    panel.engines.retain(|engine| engine.role == crate::puzzles::engine::Role::Port);
    panel.ledger = &[];
    panel
}

/// Tries the planted fault that [`PLANTED`] names. False if it is not one of this puzzle's.
pub fn planted<P: Puzzle>(bytes: &[u8]) -> bool {
    let panel = Panel::of(P::planted()).only(&std::env::var(PLANTED).unwrap_or_default());
    if !panel.engines.is_empty() {
        differential(&panel, &Sample::<P>::decode(bytes), Scope::NoPorts);
    }
    !panel.engines.is_empty()
}

/// Panics if the text reader does, or if it reads `input` as something that it does not say.
pub fn reader<P: Puzzle>(input: &[u8]) {
    let result = text::read::<P::Case>(input);
    let Ok(input) = std::str::from_utf8(input) else { return };
    if !input.contains('\0') {
        // Tabs keep a file off the fast path, so this compares the two.
        let with_tabs = text::read::<P::Case>(input.replace(' ', "\t").as_bytes());
        assert_eq!(
            result.as_ref().ok(),
            with_tabs.as_ref().ok(),
            "spaces and tabs read differently"
        );
    }
    let cases = match result {
        Ok(cases) => cases,
        Err(error) => {
            let (excerpt, span) = error.excerpt();
            return assert!(excerpt.get(span).is_some(), "an error points outside its excerpt");
        }
    };
    let written = text::write(&cases);
    assert_eq!(misreading::<P>(&written, &cases), None, "written cases do not read back");
    let numbers =
        |text: &str| text.split_ascii_whitespace().map(str::parse).collect::<Result<Vec<i64>, _>>();
    if let (Ok(given), Ok(read), false) = (numbers(input), numbers(&written), input.contains('+')) {
        assert!(given == read || given == read[1..], "the numbers read are not the numbers given");
    }
}
