//! Known defects: out-of-bounds accesses that are reported without failing a run.

use banrye_core::text;
use banrye_reference::c_array::{self, Stray};
use banrye_report::{Finding, Kind, Tally};

use super::regressions::FILES;
use crate::{Defect, Engine, Failure, Rules, guard};

/// The defect that allows this access, or why none does.
pub fn excuse<'l, P: Rules>(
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
pub(super) fn check<P: Rules>(
    ledger: &[Defect<P>],
    engine: &str,
    case: &P::Case,
    stray: &Stray,
    tally: &mut Tally,
) -> Option<Failure> {
    match excuse(ledger, engine, case, stray) {
        Ok(defect) => {
            tally.defects.entry(defect.name().into()).or_default().accesses += stray.count;
            None
        }
        Err(reason) => {
            let access = describe(stray);
            let failure = Failure::new(Kind::StrayAccess, format!("{access}: {reason}"));
            Some(
                failure
                    .at(format!("{}:{}", stray.function, stray.line))
                    .showing("no such access\n", access + "\n"),
            )
        }
    }
}

/// An access in words, such as `go:155 reads map[15][1]`.
pub fn describe(stray: &Stray) -> String {
    let verb = if stray.kind == c_array::Kind::Read { "reads" } else { "writes" };
    let (row, column) = stray.first_index;
    let again = if stray.count > 1 {
        format!(", the first of {} strays", stray.count)
    } else {
        String::new()
    };
    format!("{}:{} {verb} map[{row}][{column}]{again}", stray.function, stray.line)
}

/// Runs every witness. One that does not fire means that a port has drifted from its original.
pub fn check_witnesses<P: Rules>(
    ledger: &[Defect<P>],
    engines: &[Engine<P>],
    tally: &mut Tally,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for defect in ledger {
        let file = FILES.iter().find(|file| (file.0, file.1) == (P::NAME, defect.witness));
        let witness = file.map_or(&[][..], |file| file.2);
        let cases: Vec<P::Case> = text::read(witness).unwrap_or_default();
        tally.defects.entry(defect.name().into()).or_default().witness =
            banrye_report::files::decoded(witness).into();
        for &name in defect.engines {
            let solve =
                |engine: &Engine<P>| guard(|| Some(engine.start().solve(cases.first()?))).ok()?;
            let solved = engines.iter().find(|engine| engine.name == name).and_then(solve);
            if !solved.is_some_and(|solved| {
                solved.strays.iter().any(|stray| defect.is_site_of(name, stray))
            }) {
                let site = format!("{}:{}", defect.function, defect.line);
                let summary = format!("the known defect at {site} does not fire on its witness");
                let failure = Failure::new(Kind::SilentWitness, summary)
                    .showing(format!("{site} {}\n", defect.access), "no such access\n");
                findings.push(P::finding(failure.at(site).of(name, 0), &cases));
            }
        }
    }
    findings
}
