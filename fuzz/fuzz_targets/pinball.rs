//! The check of optimality at any size, and every pinball engine and oracle where brute force is cheap.
#![no_main]

banrye_fuzz::guided_target!(banrye_puzzles::Pinball);
