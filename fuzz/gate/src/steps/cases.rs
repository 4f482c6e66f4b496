//! The cases that the gate gives to its probes.

use std::path::PathBuf;

use banrye_core::text;
use banrye_harness::{Breeding, File, Rules, Shrinking, every_size, extremes, marathon, weight};
use banrye_puzzles::PuzzleName;
use banrye_report::{Context, Result};
use banrye_search::Dice;

/// The cases in a file, and about the weight of all the files of one process.
const FILE_CASES: usize = 16;
const LOT_WEIGHT: u64 = 1_500_000;

pub struct Cases {
    /// Those that the change can reach.
    pub puzzles: Vec<PuzzleName>,
    pub seed: u64,
    /// Where `verify --keep` has saved its hardest cases.
    pub kept: PathBuf,
}

impl Cases {
    /// The options that have `verify` meet the same cases.
    pub fn options(&self) -> Vec<String> {
        let mut options = vec![format!("--seed={}", self.seed)];
        if let [only] = &self.puzzles[..] {
            options.push(format!("--puzzle={}", only.name()));
        }
        options
    }

    pub fn hardest<P: Rules>(&self) -> Result<File<P>> {
        let input = std::fs::read(self.kept.join(P::NAME).with_extension("txt"));
        let input = input.or_inconclusive("find the cases that verify kept")?;
        // A short `--time` can run out before guided search begins.
        if input == b"0\n" {
            return Ok(Vec::new());
        }
        text::read(&input).or_inconclusive("read the cases that verify kept")
    }

    /// Files for one process each: the extremes, every size both alone and after other sizes, the
    /// hardest cases, and one file that outlasts a 16-bit counter.
    pub fn lots<P: Breeding + Shrinking>(&self) -> Result<Vec<Vec<File<P>>>> {
        let dice = &mut Dice::seeded(self.seed, 0);
        let (alone, mut mixed) = (every_size::<P>(dice, 300), every_size::<P>(dice, 600));
        mixed.sort_by_cached_key(|_| dice.below(1 << 30));
        let together = [extremes::<P>(dice, 8), mixed, self.hardest::<P>()?].concat();
        let (mut lots, mut filled) = (vec![vec![marathon::mixed::<P>(self.seed)]], LOT_WEIGHT);
        for file in alone.chunks(1).chain(together.chunks(FILE_CASES)) {
            if filled >= LOT_WEIGHT {
                lots.push(Vec::new());
                filled = 0;
            }
            filled += weight::<P>(file);
            lots.last_mut().expect("just added").push(file.to_vec());
        }
        // The long file is the slowest to shrink, so any other failure goes first.
        lots.rotate_left(1);
        Ok(lots)
    }
}
