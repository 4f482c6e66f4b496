//! What makes one best play unlike another.
//!
//! A puzzle measures a fixed list of quantities, all taken from its rules. A *feature* is one
//! quantity at a fine level, which rewards each step towards an extreme, or two quantities at
//! coarse levels, which rewards two extremes at once.

/// The most quantities that a puzzle may measure.
const QUANTITIES: usize = 66;
const FINE_LEVELS: usize = 96;
const COARSE_LEVELS: usize = 6;
/// The features below this are of one quantity.
pub(crate) const SINGLES: usize = QUANTITIES * FINE_LEVELS;

/// Every feature is a number below this.
pub const FEATURES: usize = SINGLES + QUANTITIES * (QUANTITIES - 1) / 2 * COARSE_LEVELS.pow(2);

/// The quantities of one best play, in its puzzle's order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    levels: Vec<Level>,
    measured: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Level {
    quantity: u8,
    fine: u8,
    coarse: u8,
}

impl Profile {
    /// A quantity from 0 to `most` whose steps all count alike.
    /// Both ends have a level to themselves.
    pub fn even(&mut self, value: usize, most: usize) {
        let value = value.min(most);
        let fine = if most < 32 { value } else { value * 32 / most };
        self.push(fine, coarse(value, most));
    }

    /// A count up to about `most`, for which a doubling is one step.
    pub fn count(&mut self, value: usize, most: usize) {
        let bits = |value: usize| (usize::BITS - value.leading_zeros()) as usize;
        let fine = match bits(value) {
            ..=5 => value,
            // The leading three bits split each doubling in four.
            length => 32 + 4 * (length - 6) + (value >> (length - 3) & 3),
        };
        self.push(fine, coarse(bits(value.min(most)), bits(most)));
    }

    /// Quantities that this play does not have.
    pub fn skip(&mut self, quantities: u8) {
        self.measured += quantities;
    }

    fn push(&mut self, fine: usize, coarse: usize) {
        assert!(usize::from(self.measured) < QUANTITIES && fine < FINE_LEVELS);
        self.levels.push(Level { quantity: self.measured, fine: fine as u8, coarse: coarse as u8 });
        self.measured += 1;
    }

    /// Visits the feature of each quantity and of each pair, as numbers below [`FEATURES`].
    pub fn for_each_feature(&self, mut visit: impl FnMut(usize)) {
        for (index, level) in self.levels.iter().enumerate() {
            let quantity = usize::from(level.quantity);
            visit(quantity * FINE_LEVELS + usize::from(level.fine));
            let pairs_before = quantity * quantity.saturating_sub(1) / 2;
            let row = (pairs_before * COARSE_LEVELS + quantity * usize::from(level.coarse))
                * COARSE_LEVELS;
            for earlier in &self.levels[..index] {
                visit(
                    SINGLES
                        + row
                        + usize::from(earlier.quantity) * COARSE_LEVELS
                        + usize::from(earlier.coarse),
                );
            }
        }
    }
}

/// 0 for 0, the top level for `most`, and the others shared evenly.
fn coarse(value: usize, most: usize) -> usize {
    if value == 0 { 0 } else { 1 + value * (COARSE_LEVELS - 2) / most }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn different_levels_and_pairs_never_share_a_feature() {
        let mut features = HashSet::new();
        for (first, second) in
            (0..QUANTITIES as u8).flat_map(|second| (0..second).map(move |first| (first, second)))
        {
            for values in 0..36 {
                let mut profile = Profile::default();
                profile.skip(first);
                profile.even([0, 1, 2, 4, 6, 8][values % 6], 8);
                profile.skip(second - first - 1);
                profile.even([0, 1, 2, 4, 6, 8][values / 6], 8);
                profile.for_each_feature(|feature| _ = features.insert(feature));
            }
        }
        assert_eq!(features.len(), QUANTITIES * 6 + FEATURES - SINGLES);
        assert_eq!(features.into_iter().max(), Some(FEATURES - 1));
    }
}
