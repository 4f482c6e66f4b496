//! Deliberately faulty pinball solvers.

mod blind;
mod brute_force;

use super::Pinball;
use crate::puzzle::engine::Engine;

pub fn planted() -> Vec<Engine<Pinball>> {
    brute_force::engines().chain(blind::engines()).collect()
}
