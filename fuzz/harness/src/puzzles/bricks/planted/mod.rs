//! Deliberately faulty bricks solvers.

mod blind;
mod brute_force;
mod unguarded;

use super::Bricks;
use crate::puzzles::engine::Engine;

pub fn catalogue() -> Vec<Engine<Bricks>> {
    brute_force::engines().chain(blind::engines()).chain([unguarded::engine()]).collect()
}
