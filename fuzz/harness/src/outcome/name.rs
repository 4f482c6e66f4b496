//! The puzzles' names, as they are typed and stored.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleName {
    Bricks,
    Pinball,
}

impl PuzzleName {
    pub const ALL: [Self; 2] = [Self::Bricks, Self::Pinball];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Bricks => "bricks",
            Self::Pinball => "pinball",
        }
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
