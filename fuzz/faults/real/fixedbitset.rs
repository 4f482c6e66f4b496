pub type Input = Vec<bool>;

pub fn answer(bits: &Input) -> usize {
    let mut set = fixedbitset::FixedBitSet::with_capacity(bits.len());
    bits.iter().enumerate().for_each(|(index, &bit)| set.set(index, bit));
    set.count_ones(..)
}

/// It reads past the end where the last block is full.
pub fn is_listed(bits: &Input, _: &usize) -> bool {
    bits.len().is_multiple_of(32)
}
