//! Deliberately faulty bricks solvers.

mod brute_force;
mod unguarded;

use super::Bricks;
use crate::engine::Engine;

pub fn catalogue() -> Vec<Engine<Bricks>> {
    brute_force::engines().chain([unguarded::engine()]).collect()
}
