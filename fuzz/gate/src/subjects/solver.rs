//! A puzzle's solver as a subject.

use banrye_core::text;
use banrye_harness::{
    FailingFile, Failure, File, Puzzle, Retrial, Scale, bold, marathon, play, regressions, shape,
    spectrum, typical,
};
use banrye_process::interrupt;
use banrye_report::{Finding, Kind};
use banrye_runtime::protocol::{Answer, Reading};
use banrye_search::Dice;

use banrye_steer::subject::Subject;

use super::Examinee;

pub struct Solver<P: Puzzle> {
    pub own: Vec<File<P>>,
    /// Those that `verify` kept.
    pub hardest: File<P>,
}

impl<P: Puzzle> Default for Solver<P> {
    fn default() -> Self {
        Self { own: Vec::new(), hardest: Vec::new() }
    }
}

/// The play in an answer's detail.
fn play_in<P: Puzzle>(answer: &Answer) -> Vec<P::Move> {
    P::play_of(answer.detail.get(1..).unwrap_or_default())
}

impl<P: Puzzle> Examinee for Solver<P> {}

impl<P: Puzzle> Subject for Solver<P> {
    type Case = P::Case;

    const NAME: &'static str = P::NAME;
    const HAS_STATE: bool = true;

    fn encode(case: &P::Case) -> Vec<u8> {
        let grid = P::grid(case);
        let header = [P::moves_allowed(case) as u8, grid.height() as u8, grid.width() as u8];
        header.into_iter().chain(grid.values().iter().map(|&value| value as u8)).collect()
    }

    fn own(&self) -> &[File<P>] {
        &self.own
    }

    fn starts(&self, seed: u64) -> Vec<File<P>> {
        let alone = spectrum::<P>(seed)
            .into_iter()
            .chain(self.hardest.iter().cloned())
            .map(|case| vec![case]);
        // The long file is the slowest to shrink, so any other failure goes first.
        regressions::load::<P>()
            .0
            .into_iter()
            .chain(alone)
            .chain([marathon::mixed::<P>(seed)])
            .collect()
    }

    fn typical(&self) -> File<P> {
        typical::<P>(32)
    }

    fn fresh(&self, dice: &mut Dice<'_>) -> P::Case {
        bold::fresh::<P>(dice)
    }

    fn tiny(&self, dice: &mut Dice<'_>) -> P::Case {
        shape::mixed::<P>(dice, Scale::Small)
    }

    fn vary(&self, dice: &mut Dice<'_>, case: &P::Case, answer: &Answer) -> Option<P::Case> {
        bold::varied::<P>(dice, case, &play_in::<P>(answer))
    }

    fn twin(&self, dice: &mut Dice<'_>, case: &P::Case) -> Option<P::Case> {
        bold::twin::<P>(dice, case)
    }

    fn cross(&self, dice: &mut Dice<'_>, one: &P::Case, other: &P::Case) -> Option<P::Case> {
        P::crossed(dice, one, other)
    }

    /// `spec` has the last word. Its search is needed only where the base does not vouch for the result.
    fn settle(
        &self,
        case: &P::Case,
        base: Option<&Answer>,
        readings: &[Reading],
    ) -> Option<Failure> {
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

    fn text(&self, file: &[P::Case]) -> String {
        text::write(file)
    }

    fn finding(
        &self,
        file: File<P>,
        failure: Failure,
        retrial: &impl Retrial<P::Case>,
    ) -> Option<Finding> {
        let (is_quick, mut failing) = (
            failure.kind == Kind::WrongAnswer,
            FailingFile::<P>::new(file, failure, &interrupt::FLAG),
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
            Solver::<Bricks>::default()
                .settle(&board, Some(&answer(base)), &readings)
                .map(|it| it.kind)
        };
        let (right, wrong) = (("0", [0, 0]), ("1", [1, 1]));
        assert_eq!(complaint(wrong, right), None);
        assert_eq!(complaint(right, wrong), Some(Kind::WrongAnswer));
        assert_eq!(complaint(right, ("0", [0, 1])), Some(Kind::WrongPlay));
        assert_eq!(complaint(right, ("0", [1, 0])), Some(Kind::WrongStep));
    }
}
