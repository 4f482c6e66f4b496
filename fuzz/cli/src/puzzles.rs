//! The one place where a puzzle's name becomes its type.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum PuzzleName {
    /// Brick breaking, also 5656
    #[value(alias = "5656")]
    Bricks,
    /// Pinball, also 5650
    #[value(alias = "5650")]
    Pinball,
}

impl PuzzleName {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied()
    }

    pub fn parse(name: &str) -> Option<Self> {
        Self::from_str(name, false).ok()
    }
}

/// Evaluates `$work` with `$puzzle` standing for the named puzzle's type.
macro_rules! with_puzzle {
    ($name:expr, $puzzle:ident => $work:expr) => {
        match $name {
            $crate::puzzles::PuzzleName::Bricks => {
                type $puzzle = banrye_harness::Bricks;
                $work
            }
            $crate::puzzles::PuzzleName::Pinball => {
                type $puzzle = banrye_harness::Pinball;
                $work
            }
        }
    };
}

pub(crate) use with_puzzle;
