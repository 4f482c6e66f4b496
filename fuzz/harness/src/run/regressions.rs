//! The cases in `regressions/PUZZLE/`, which every run tries first.

use banrye_core::text;

use crate::Puzzle;
use crate::outcome::finding::{Failure, Finding, Oracle, judge_output};
use crate::puzzle::engine::Engine;

/// Each file's puzzle, name and contents.
pub const FILES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/regressions.rs"));

/// A puzzle's regression files, and a finding for each that does not read or has other answers
/// below its cases than `spec` gives.
pub fn load<P: Puzzle>() -> (Vec<Vec<P::Case>>, Vec<Finding>) {
    let (mut files, mut findings) = (Vec::new(), Vec::new());
    for (_, name, bytes) in FILES.iter().filter(|(puzzle, ..)| *puzzle == P::NAME) {
        match read::<P>(name, bytes) {
            Ok(cases) => files.push(cases),
            Err(finding) => findings.push(*finding),
        }
    }
    (files, findings)
}

fn read<P: Puzzle>(name: &str, bytes: &[u8]) -> Result<Vec<P::Case>, Box<Finding>> {
    let finding = |oracle: Oracle, problem: &str, expected: String, actual: String| {
        let (engine, summary) = (format!("regression case {name}"), problem.into());
        let failure = Failure {
            family: engine.clone(),
            engine,
            oracle,
            site: String::new(),
            case: 0,
            summary,
            expected,
            actual,
        };
        Box::new(Finding {
            input: String::from_utf8_lossy(bytes).into(),
            ..failure.into_finding::<P>(&[], true)
        })
    };
    let mut cases = Vec::new();
    let notes = text::read_each(bytes, |case| cases.push(case)).map_err(|error| {
        finding(Oracle::Text, "does not read", "a valid input\n".into(), format!("{error}\n"))
    })?;
    if !notes.answers.is_empty() {
        let answers = Engine::<P>::spec().answers(&cases);
        if answers != notes.answers {
            let problem = "spec differs from the recorded answers";
            return Err(finding(
                Oracle::Answer,
                problem,
                judge_output(&notes.answers),
                judge_output(&answers),
            ));
        }
    }
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use super::read;
    use crate::Bricks;

    #[test]
    fn a_wrong_recorded_answer_or_a_damaged_file_is_a_finding() {
        assert!(read::<Bricks>("a", b"1\n1 2 2\n0 0\n1 1\n#1 1\n").is_ok());
        assert_eq!(
            read::<Bricks>("a", b"1\n1 2 2\n0 0\n1 1\n#1 0\n").unwrap_err().kind,
            "wrong-answer"
        );
        assert_eq!(read::<Bricks>("a", b"1\n1 2 2\n0 0\n").unwrap_err().kind, "misread");
    }
}
