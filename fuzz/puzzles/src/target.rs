//! The fuzz targets that `banrye fuzz` offers.

use banrye_harness::{Panel, Sample, Scope, Shapes, targets};

use crate::{PuzzleName, with_puzzle};

/// A file in `fuzz/fuzz_targets/`. The one other there, `planted`, is for `banrye score` alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Target {
    /// Guided search for brick breaking.
    BricksAnswers,
    /// Single shots at full size.
    BricksShots,
    /// Guided search for pinball.
    Pinball,
    /// The text reader, on raw bytes.
    Reader,
    /// It is meant to crash, on the blog's known defects.
    BlogDefects,
}

impl Target {
    /// Those in which a crash is a finding against the core.
    pub const DIFFERENTIAL: [Self; 4] =
        [Self::BricksAnswers, Self::BricksShots, Self::Pinball, Self::Reader];

    /// Each with its name.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        Self::DIFFERENTIAL.into_iter().chain([Self::BlogDefects]).map(|it| (it.name(), it))
    }

    /// The name of its file and of its corpus.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The puzzle's target that mutates with guided search's variations.
    pub fn guided_for(puzzle: PuzzleName) -> Self {
        match puzzle {
            PuzzleName::Bricks => Self::BricksAnswers,
            PuzzleName::Pinball => Self::Pinball,
        }
    }

    /// Whether it mutates with guided search's variations.
    pub fn is_guided(self) -> bool {
        self.puzzle().map(Self::guided_for) == Some(self)
    }

    /// The puzzle of its samples. `None` if it takes raw bytes.
    pub fn puzzle(self) -> Option<PuzzleName> {
        match self {
            Self::BricksAnswers | Self::BricksShots | Self::BlogDefects => Some(PuzzleName::Bricks),
            Self::Pinball => Some(PuzzleName::Pinball),
            Self::Reader => None,
        }
    }

    /// The cases that one of its inputs spells.
    pub fn decode<P: Shapes>(self, bytes: &[u8]) -> Vec<P::Case> {
        if self == Self::BricksShots {
            Sample::<P, true>::decode(bytes).0
        } else {
            Sample::<P>::decode(bytes).0
        }
    }

    /// Does with one input what the target does, and so panics on a failure.
    pub fn run(self, bytes: &[u8]) {
        let Some(puzzle) = self.puzzle() else {
            return PuzzleName::ALL
                .into_iter()
                .for_each(|it| with_puzzle!(it, P => targets::reader::<P>(bytes)));
        };
        with_puzzle!(puzzle, P => {
            let (panel, sample) = (Panel::standard(), Sample::<P>(self.decode::<P>(bytes)));
            match self {
                Self::BricksShots => targets::differential(&panel, &sample, Scope::Steps),
                Self::BlogDefects => {
                    targets::differential(&targets::ports_without_ledger(), &sample, Scope::Everything)
                }
                _ => targets::guided(&panel, &sample, |_, _| {}),
            }
        })
    }
}
