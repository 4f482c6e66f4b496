//! The puzzles' names, as they are typed and stored, and what a name alone leads to.

use std::sync::atomic::AtomicBool;

use banrye_harness::{Engines, Feed, Hints, PlantedFault, Role, VerifyPlan};

use crate::with_puzzle;

/// A puzzle that is chosen at run time. [`with_puzzle!`] turns it into a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleName {
    /// Brick breaking, SWEA 5656.
    Bricks,
    /// Pinball, SWEA 5650.
    Pinball,
}

impl PuzzleName {
    /// In the order in which commands take them.
    pub const ALL: [Self; 2] = [Self::Bricks, Self::Pinball];

    /// As it is typed and stored.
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

    /// The names of the core's back ends that this CPU can run.
    pub fn back_ends(self) -> Vec<&'static str> {
        with_puzzle!(self, P => P::engines().iter().filter(|it| it.role == Role::Core).map(|it| it.name).collect())
    }

    /// Its part of `verify`.
    pub fn feeds(self, plan: VerifyPlan, stop: &'static AtomicBool) -> [Feed; 2] {
        with_puzzle!(self, P => Feed::both::<P>(plan, stop))
    }

    /// Its faults in plain solvers.
    pub fn planted(self) -> Vec<PlantedFault> {
        with_puzzle!(self, P => P::planted().into_iter().map(PlantedFault::of).collect())
    }

    /// By name or by number.
    pub fn parse(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|puzzle| [puzzle.name(), puzzle.listing().1].contains(&word))
    }
}
