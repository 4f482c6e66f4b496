//! Deliberately faulty pinball solvers.

mod blind;
mod brute_force;

use super::Pinball;
use crate::puzzles::engine::Engine;

pub fn catalogue() -> Vec<Engine<Pinball>> {
    brute_force::engines().chain(blind::engines()).collect()
}
