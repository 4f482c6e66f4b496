//! Known defects: out-of-bounds accesses that are reported without failing a run.

use banrye_core::text;
use banrye_reference::c_array::{Kind, Stray};

use super::Complaint;
use crate::Puzzle;
use crate::outcome::finding::{Failure, Finding, Oracle};
use crate::outcome::tally::Tally;
use crate::puzzle::engine::Engine;
use crate::puzzle::guard::guard;
pub use crate::puzzle::rules::Defect;

/// The defect that allows this access, or why none does.
pub fn excuse<'l, P: Puzzle>(
    ledger: &'l [Defect<P>],
    engine: &str,
    case: &P::Case,
    stray: &Stray,
) -> Result<&'l Defect<P>, &'static str> {
    let defect =
        ledger.iter().find(|defect| defect.is_site_of(engine, stray)).ok_or("not in the ledger")?;
    if (defect.condition)(case, stray.first_index) {
        Ok(defect)
    } else {
        Err("outside its condition in the ledger")
    }
}

/// Counts an access that the ledger allows, and complains of any other.
pub(super) fn check<P: Puzzle>(
    ledger: &[Defect<P>],
    engine: &str,
    case: &P::Case,
    stray: &Stray,
    tally: &mut Tally,
) -> Option<Complaint> {
    match excuse(ledger, engine, case, stray) {
        Ok(defect) => {
            tally.defects.entry(defect.name().into()).or_default().accesses += stray.count;
            None
        }
        Err(reason) => {
            let access = describe(stray);
            let summary = format!("{access}: {reason}");
            let complaint =
                Complaint::new(Oracle::Access, summary, ["no such access\n".into(), access + "\n"]);
            Some(complaint.at(format!("{}:{}", stray.function, stray.line)))
        }
    }
}

/// An access in words, such as `go:155 reads map[15][1]`.
pub fn describe(stray: &Stray) -> String {
    let verb = if stray.kind == Kind::Read { "reads" } else { "writes" };
    let (row, column) = stray.first_index;
    let again = if stray.count > 1 {
        format!(", the first of {} strays", stray.count)
    } else {
        String::new()
    };
    format!("{}:{} {verb} map[{row}][{column}]{again}", stray.function, stray.line)
}

/// Runs every witness. One that does not fire means that a port has drifted from its original.
pub fn check_witnesses<P: Puzzle>(
    ledger: &[Defect<P>],
    engines: &[Engine<P>],
    tally: &mut Tally,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for defect in ledger {
        let cases: Vec<P::Case> =
            text::read(defect.witness.as_bytes()).expect("a witness is a valid input");
        tally.defects.entry(defect.name().into()).or_default().witness = defect.witness.into();
        for &name in defect.engines {
            let solve = |engine: &Engine<P>| guard(|| engine.start().solve(&cases[0])).ok();
            let solved = engines.iter().find(|engine| engine.name == name).and_then(solve);
            if !solved.is_some_and(|solved| {
                solved.strays.iter().any(|stray| defect.is_site_of(name, stray))
            }) {
                let site = format!("{}:{}", defect.function, defect.line);
                let failure = Failure {
                    engine: name.into(),
                    family: name.into(),
                    oracle: Oracle::Witness,
                    case: 0,
                    summary: format!("the known defect at {site} does not fire on its witness"),
                    expected: format!("{site} {}\n", defect.access),
                    actual: "no such access\n".into(),
                    site,
                };
                findings.push(failure.into_finding::<P>(&cases, true));
            }
        }
    }
    findings
}
