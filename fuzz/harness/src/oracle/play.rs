//! A best play, replayed on `spec`. It shows that an answer can be reached, not that it is the best.

use super::Complaint;
use crate::Puzzle;
use crate::outcome::finding::Oracle;

pub(super) fn check<P: Puzzle>(case: &P::Case, answer: i64, play: &[P::Move]) -> Option<Complaint> {
    let achieved = P::replay(case, play);
    (achieved != Some(answer)).then(|| {
        let moves: Vec<String> = play.iter().map(|&step| P::describe_move(step)).collect();
        let result = achieved.map_or("is illegal".into(), |answer| format!("gives {answer}"));
        Complaint::new(
            Oracle::Play,
            format!("answers {answer}, but its play ({}) {result}", moves.join("; ")),
            [format!("a play that gives {answer}\n"), format!("a play that {result}\n")],
        )
    })
}
