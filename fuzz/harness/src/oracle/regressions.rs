//! The cases in `regressions/PUZZLE/`, which every run tries first.

use banrye_core::text;
use banrye_report::{Finding, Kind, REGRESSION_CASE, judge_output};

use crate::{Engines, Failure};

/// Each file's puzzle, name and contents.
pub const FILES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/regressions.rs"));

/// A puzzle's regression files, and a finding for each that does not read or has other answers
/// below its cases than `spec` gives.
pub fn load<P: Engines>() -> (Vec<Vec<P::Case>>, Vec<Finding>) {
    let (mut files, mut findings) = (Vec::new(), Vec::new());
    for (_, name, bytes) in FILES.iter().filter(|(puzzle, ..)| *puzzle == P::NAME) {
        match read::<P>(name, bytes) {
            Ok(cases) => files.push(cases),
            Err(finding) => findings.push(*finding),
        }
    }
    (files, findings)
}

/// The cases of one such file, or the finding against it.
pub fn read<P: Engines>(name: &str, bytes: &[u8]) -> Result<Vec<P::Case>, Box<Finding>> {
    let finding = |failure: Failure| {
        let failure = failure.of(&format!("{REGRESSION_CASE} {name}"), 0);
        let input = banrye_report::files::decoded(bytes).into();
        Box::new(Finding { input, ..P::finding(failure, &[]) })
    };
    let mut cases = Vec::new();
    let notes = text::read_each(bytes, |case| cases.push(case)).map_err(|error| {
        finding(
            Failure::new(Kind::Misread, "does not read")
                .showing("a valid input\n", format!("{error}\n")),
        )
    })?;
    if !notes.answers.is_empty() {
        let answers = P::spec().answers(&cases);
        if answers != notes.answers {
            let failure = Failure::new(Kind::WrongAnswer, "spec differs from the recorded answers");
            return Err(finding(
                failure.showing(judge_output(&notes.answers), judge_output(&answers)),
            ));
        }
    }
    Ok(cases)
}
