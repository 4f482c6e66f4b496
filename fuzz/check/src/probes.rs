//! Inputs that the judge may never give, so that a failure on them is only a note.

use banrye_harness::{Puzzle, Rules, Trials};
use banrye_report::{Report, Status, counted};

use crate::input::{Input, Spaces};
use crate::program::{Mode, PATIENCE, Program, Run};
use crate::symptom::Symptom;
use crate::wording;

pub fn corners<P: Puzzle>(program: &Program, trials: &Trials<P>, report: &mut Report) {
    let input = Input::<P>::plain(&trials.corners());
    let run = program.run(Mode::Plain, &input, PATIENCE);
    if add_step("open corner", P::CORNER, &input, &run, report) == Status::Review {
        report.note(format!("The statement leaves open a case with {}, and the judge may never give one. --corners shows the failure.", P::CORNER));
    }
}

pub fn spaced_headers<P: Puzzle>(program: &Program, trials: &Trials<P>, report: &mut Report) {
    let input = Input::<P>::new(trials.file(0)[..2].to_vec(), Spaces::AfterHeaders);
    let run = program.confirm(Mode::Plain, &input, PATIENCE);
    let feature = "a space after the header";
    if add_step("spaced headers", feature, &input, &run, report) == Status::Review {
        let failure = wording::headline(program, &input, &run);
        report.note(format!("{failure}, when a case's header ends in a space. None does in the judge's samples, but hidden cases are reported to: trim the line before you parse it."));
    }
}

fn add_step<P: Rules>(
    name: &str,
    feature: &str,
    input: &Input<P>,
    run: &Run,
    report: &mut Report,
) -> Status {
    let (status, detail) = match &run.symptom {
        _ if run.is_right() => {
            (Status::Passed, format!("{} with {feature}", counted(input.cases.len(), "case")))
        }
        None => (Status::Skipped, "no time was left".into()),
        Some(Symptom::Stuck) => {
            (Status::Review, format!("it does not finish a file of cases with {feature}"))
        }
        Some(_) => (Status::Review, format!("it fails on a case with {feature}")),
    };
    report.step(name, status, detail);
    status
}
