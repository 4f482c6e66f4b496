//! The one place where a puzzle's name becomes its type.

use super::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleName {
    Bricks,
    Pinball,
}

/// Evaluates `$work` with `$puzzle` standing for the named puzzle's type.
#[macro_export]
macro_rules! with_puzzle {
    ($name:expr, $puzzle:ident => $work:expr) => {
        match $name {
            $crate::puzzles::PuzzleName::Bricks => {
                type $puzzle = $crate::Bricks;
                $work
            }
            $crate::puzzles::PuzzleName::Pinball => {
                type $puzzle = $crate::Pinball;
                $work
            }
        }
    };
}

impl PuzzleName {
    pub const ALL: [Self; 2] = [Self::Bricks, Self::Pinball];

    pub fn name(self) -> &'static str {
        with_puzzle!(self, P => P::NAME)
    }

    /// Its title and its number on the judge.
    pub fn listing(self) -> (&'static str, &'static str) {
        match self {
            Self::Bricks => ("Brick breaking", "5656"),
            Self::Pinball => ("Pinball", "5650"),
        }
    }

    /// By name or by number.
    pub fn parse(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|puzzle| [puzzle.name(), puzzle.listing().1].contains(&word))
    }
}
