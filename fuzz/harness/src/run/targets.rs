//! The bodies of the fuzz targets, and how they talk to `banrye fuzz`.

use std::sync::atomic::AtomicBool;

use banrye_core::text;
use banrye_report::Tally;
use xxhash_rust::xxh64::xxh64;

use crate::generate::budget::ALL_VARIANTS_EVERY;
use crate::{
    Batch, CHEAP_WORK, Failure, Hints, Oracles, Panel, Puzzle, Role, Rules, Sample, Scope, Study,
    Variants, investigate, misreading,
};

/// With this variable set, a target only has the core solve the sample's own cases.
pub const CORE_ALONE: &str = "BANRYE_CORE_ALONE";
/// With this variable set, a target keeps no pool, whose edges depend on the order of the inputs.
pub const NO_POOL: &str = "BANRYE_NO_POOL";
/// Names the engine for the `planted` target.
pub const PLANTED: &str = "BANRYE_PLANTED";

/// Starts the line with a [`Failure`], as JSON.
pub const FAILURE_PREFIX: &str = "banrye-failure: ";

/// With this variable set, a target shrinks its failure itself before it panics.
pub const INVESTIGATE: &str = "BANRYE_INVESTIGATE";
/// Starts the line with the finding that comes of that, as JSON.
pub const FINDING_PREFIX: &str = "banrye-finding: ";

/// Panics if any of the panel's engines fails on the sample.
pub fn differential<P: Puzzle, const FULL: bool>(
    panel: &Panel<P>,
    sample: &Sample<P, FULL>,
    scope: Scope,
) {
    if let Some(failure) = panel.failures(&sample.0, scope).into_iter().next() {
        crash(panel, &sample.0, scope, failure);
    }
}

/// Panics if the core fails the check of optimality, or any engine fails where brute force is
/// cheap. `learn` is given the study of each case with a full-size grid.
pub fn guided<P: Puzzle>(
    panel: &Panel<P>,
    sample: &Sample<P>,
    mut learn: impl FnMut(&P::Case, Study<P>),
) {
    let cases = &sample.0;
    if std::env::var_os(CORE_ALONE).is_some() {
        let variants = panel.engines.iter().filter(|engine| engine.role == Role::Core);
        return variants.for_each(|engine| drop(engine.answers(cases)));
    }
    // The turn goes by the input, so that an artifact fails again.
    let turn = xxh64(&Sample::<P>::encode(cases), 0) % ALL_VARIANTS_EVERY;
    let (studies, failure) = panel.study(
        cases,
        if turn == 0 { Variants::All } else { Variants::Default },
        &mut Tally::default(),
    );
    // On smaller boards the features would be met more cheaply, and so crowd out the large ones.
    for (case, study) in cases.iter().zip(studies).filter(|(case, _)| P::has_full_grid(case)) {
        learn(case, study);
    }
    let is_small = |case: &P::Case| is_cheap::<P>(case) && !P::is_full_size(case);
    let brute_force = || {
        cases
            .iter()
            .all(is_small)
            .then(|| panel.failures(cases, Scope::Everything))?
            .into_iter()
            .next()
    };
    if let Some(failure) = failure.or_else(brute_force) {
        crash(panel, cases, Scope::Everything, failure);
    }
}

fn is_cheap<P: Rules>(case: &P::Case) -> bool {
    P::work(case) <= CHEAP_WORK as u64
}

fn crash<P: Puzzle>(panel: &Panel<P>, cases: &[P::Case], scope: Scope, failure: Failure) -> ! {
    let json = serde_json::to_string(&failure).expect("a failure is plain data");
    let mut message = format!("{}: {}\n{FAILURE_PREFIX}{json}", failure.engine, failure.summary);
    if std::env::var_os(INVESTIGATE).is_some() {
        let finding = investigate(
            panel,
            Batch { cases: cases.to_vec(), scope },
            failure,
            &AtomicBool::new(false),
        );
        message += &format!(
            "\n{FINDING_PREFIX}{}",
            serde_json::to_string(&finding).expect("a finding is plain data")
        );
    }
    panic!("{message}");
}

/// The ports with an empty ledger, so that each known defect is a crash.
pub fn ports_without_ledger<P: Oracles>() -> Panel<P> {
    let mut panel = Panel::standard();
    panel.engines.retain(|engine| engine.role == Role::Port);
    panel.ledger = &[];
    panel
}

fn planted_panel<P: Oracles + Hints>() -> Panel<P> {
    Panel::of(P::planted()).only(&std::env::var(PLANTED).unwrap_or_default())
}

/// Whether [`PLANTED`] names one of this puzzle's faults.
pub fn is_planted<P: Oracles + Hints>() -> bool {
    !planted_panel::<P>().engines.is_empty()
}

/// Tries the planted fault that [`PLANTED`] names, which must be one of this puzzle's.
pub fn planted<P: Puzzle>(bytes: &[u8]) {
    let (panel, sample) = (planted_panel::<P>(), Sample::<P>::decode(bytes));
    assert!(!panel.engines.is_empty(), "set {PLANTED} to the name of a planted fault");
    // These faults are in brute-force solvers.
    if sample.0.iter().all(is_cheap::<P>) {
        differential(&panel, &sample, Scope::NoPorts);
    }
}

/// Panics if the text reader does, or if it reads `input` as something that it does not say.
pub fn reader<P: Rules>(input: &[u8]) {
    let result = text::read::<P::Case>(input);
    assert_eq!(
        crate::oracle::streamed::<P>(input),
        result,
        "a stream and a slice read differently"
    );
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
