//! A puzzle's solver as a subject.

use std::marker::PhantomData;
use std::sync::Arc;

use banrye_core::text;
use banrye_harness::{
    FailingFile, Failure, Puzzle, Retrial, Scale, Shape, bold, marathon, play, regressions, shape,
    spectrum, typical,
};
use banrye_probe::solvers::{parts, whole_inputs};
use banrye_process::interrupt;
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_reference::Grid;
use banrye_report::{Finding, Kind};
use banrye_runtime::protocol::{Answer, Reading};
use banrye_search::Dice;
use banrye_steer::subject::{Case, Subject, Workload};

use crate::typed::Typed;

/// `own` are the author's files, and `hardest` the cases that `verify` kept.
pub fn solver(puzzle: PuzzleName, own: Vec<Vec<Case>>, hardest: Vec<Case>) -> Arc<dyn Subject> {
    with_puzzle!(puzzle, P => Arc::new(Solver::<P> { own, hardest, puzzle: PhantomData }))
}

/// The cases of an input in the judge's format.
pub fn cases_in(puzzle: PuzzleName, input: &[u8]) -> Result<Vec<Case>, text::Error> {
    with_puzzle!(puzzle, P => Ok(all::<P>(text::read(input)?)))
}

struct Solver<P> {
    own: Vec<Vec<Case>>,
    hardest: Vec<Case>,
    puzzle: PhantomData<fn() -> P>,
}

fn encoded<P: Puzzle>(case: &P::Case) -> Case {
    let grid = P::grid(case);
    let header = [P::moves_allowed(case) as u8, grid.height() as u8, grid.width() as u8];
    Case::new(&Vec::from_iter(
        header.into_iter().chain(grid.values().iter().map(|&value| value as u8)),
    ))
}

fn decoded<P: Puzzle>(case: &Case) -> P::Case {
    let ([moves, _, width], cells) = parts(case.bytes());
    P::assemble(moves, &Grid::new(width, cells)).expect("it was a case before")
}

fn all<P: Puzzle>(file: Vec<P::Case>) -> Vec<Case> {
    file.iter().map(encoded::<P>).collect()
}

/// The play in an answer's detail.
fn play_in<P: Puzzle>(answer: &Answer) -> Vec<P::Move> {
    P::play_of(answer.detail.get(1..).unwrap_or_default())
}

/// Each input is read and solved as `banrye solve` would. No case repeats, or the
/// branch predictor would learn it.
pub fn workloads<P: Puzzle>() -> Vec<Workload> {
    let workload = |shape: &'static Shape<P>| {
        let case = |number| (shape.generate)(&mut Dice::seeded(1, number as u64), Scale::Full);
        let input = move |count| text::write(&Vec::from_iter((0..count).map(case)));
        Workload {
            name: shape.name.into(),
            offer: whole_inputs(P::NAME),
            input: Box::new(move |count| (Case::new(input(count).as_bytes()), count)),
        }
    };
    P::WORKLOADS.iter().map(workload).collect()
}

impl<P: Puzzle> Subject for Solver<P> {
    fn offer(&self) -> &'static str {
        P::NAME
    }

    fn own(&self) -> &[Vec<Case>] {
        &self.own
    }

    fn starts(&self, seed: u64) -> Vec<Vec<Case>> {
        let alone = all::<P>(spectrum::<P>(seed))
            .into_iter()
            .chain(self.hardest.iter().cloned())
            .map(|case| vec![case]);
        // The long file is the slowest to shrink, so any other failure goes first.
        regressions::load::<P>()
            .0
            .into_iter()
            .map(all::<P>)
            .chain(alone)
            .chain([all::<P>(marathon::mixed::<P>(seed))])
            .collect()
    }

    fn typical(&self) -> Vec<Case> {
        all::<P>(typical::<P>(32))
    }

    fn workloads(&self, _: Vec<Case>) -> Vec<Workload> {
        workloads::<P>()
    }

    fn fresh(&self, dice: &mut Dice<'_>) -> Case {
        encoded::<P>(&bold::fresh::<P>(dice))
    }

    fn tiny(&self, dice: &mut Dice<'_>) -> Case {
        encoded::<P>(&shape::mixed::<P>(dice, Scale::Small))
    }

    fn vary(&self, dice: &mut Dice<'_>, case: &Case, answer: &Answer) -> Option<Case> {
        bold::varied::<P>(dice, &decoded::<P>(case), &play_in::<P>(answer))
            .as_ref()
            .map(encoded::<P>)
    }

    fn twin(&self, dice: &mut Dice<'_>, case: &Case) -> Option<Case> {
        bold::twin::<P>(dice, &decoded::<P>(case)).as_ref().map(encoded::<P>)
    }

    fn cross(&self, dice: &mut Dice<'_>, one: &Case, other: &Case) -> Option<Case> {
        P::crossed(dice, &decoded::<P>(one), &decoded::<P>(other)).as_ref().map(encoded::<P>)
    }

    /// `spec` has the last word. Its search is needed only where the base does not vouch for the result.
    fn settle(&self, case: &Case, base: Option<&Answer>, readings: &[Reading]) -> Option<Failure> {
        let case = &decoded::<P>(case);
        let (ours, earlier) =
            readings.split_last().map(|(ours, earlier)| (&ours.answer, earlier))?;
        let number = |answer: &Answer| answer.result.parse::<i64>().unwrap_or(-1);
        let (given, play) = (number(ours), play_in::<P>(ours));
        let right = base.map(number).filter(|&it| it == given);
        let right = right.unwrap_or_else(|| P::spec().answers(std::slice::from_ref(case))[0]);
        if right != given {
            return Failure::of_answer(
                &Vec::from_iter(earlier.iter().map(|it| number(&it.answer)).chain([right])),
                given,
            );
        }
        let by_steps = *ours.detail.first()?;
        let summary = || format!("answers {given}, but its own steps make {by_steps} of its play");
        let wrong_step = || {
            Failure::new(Kind::WrongStep, summary())
                .showing(format!("{given}\n"), format!("{by_steps}\n"))
        };
        play::check::<P>(case, given, &play).or_else(|| (by_steps != given).then(wrong_step))
    }

    fn text(&self, file: &[Case]) -> String {
        text::write(&Vec::from_iter(file.iter().map(decoded::<P>)))
    }

    fn finding(
        &self,
        file: Vec<Case>,
        failure: Failure,
        retrial: &dyn Retrial<Case>,
    ) -> Option<Finding> {
        let (is_quick, retrial) =
            (failure.kind == Kind::WrongAnswer, &Typed(retrial, encoded::<P>));
        let mut failing = FailingFile::<P>::new(
            file.iter().map(decoded::<P>).collect(),
            failure,
            &interrupt::FLAG,
        );
        failing = if is_quick { failing } else { failing.in_haste() };
        failing.adopt_culprit(retrial).then(|| failing.shrunk(retrial))
    }
}

#[cfg(test)]
mod tests {
    use banrye_core::bricks::Board;
    use banrye_puzzles::Bricks;

    use super::*;

    #[test]
    fn spec_settles_the_result_the_play_and_the_steps() {
        // A shot at column 0 leaves no brick, and one at column 1 leaves one.
        let board = Board::new(1, 2, 1, vec![2, 1]).unwrap();
        let answer = |(result, detail): (&str, [i64; 2])| Answer {
            result: result.into(),
            detail: detail.into(),
        };
        let complaint = |base, ours| {
            let readings = [Reading { answer: answer(ours), ..Reading::default() }];
            solver(PuzzleName::Bricks, Vec::new(), Vec::new())
                .settle(&encoded::<Bricks>(&board), Some(&answer(base)), &readings)
                .map(|it| it.kind)
        };
        let (right, wrong) = (("0", [0, 0]), ("1", [1, 1]));
        assert_eq!(complaint(wrong, right), None);
        assert_eq!(complaint(right, wrong), Some(Kind::WrongAnswer));
        assert_eq!(complaint(right, ("0", [0, 1])), Some(Kind::WrongPlay));
        assert_eq!(complaint(right, ("0", [1, 0])), Some(Kind::WrongStep));
    }
}
