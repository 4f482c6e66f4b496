//! Deliberately faulty bricks solvers.

mod blind;
mod brute_force;
mod unguarded;

use super::Bricks;
use crate::puzzle::engine::Engine;

pub fn planted() -> Vec<Engine<Bricks>> {
    brute_force::engines().chain(blind::engines()).chain([unguarded::engine()]).collect()
}
