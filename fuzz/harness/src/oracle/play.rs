//! A best play, replayed on `spec`. It shows that an answer can be reached, not
//! that it is the best.

use banrye_report::Kind;

use crate::{Failure, Rules};

/// The failure of a play that does not achieve the answer.
pub fn check<P: Rules>(case: &P::Case, answer: i64, play: &[P::Move]) -> Option<Failure> {
    let achieved = P::replay(case, play);
    (achieved != Some(answer)).then(|| {
        let moves: Vec<String> = play.iter().map(|&step| P::describe_move(step)).collect();
        let result = achieved.map_or("is illegal".into(), |answer| format!("gives {answer}"));
        Failure::new(
            Kind::WrongPlay,
            format!("answers {answer}, but its play ({}) {result}", moves.join("; ")),
        )
        .showing(format!("a play that gives {answer}\n"), format!("a play that {result}\n"))
    })
}
