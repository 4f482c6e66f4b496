//! The characters that code treats specially, in families that meet in real text.

use std::ops::RangeInclusive;

use crate::Dice;

type Family = &'static [RangeInclusive<char>];

#[rustfmt::skip]
pub const FAMILIES: [Family; 11] = [
    // What formats quote, escape or end with.
    &[' '..='"', '\\'..='\\', '\n'..='\n', '\r'..='\r', '\t'..='\t', '\0'..='\0', '&'..='/', ':'..='?', '['..='`', '{'..='\u{7f}', '\0'..='\u{1f}'],
    // Where UTF-8 and UTF-16 change their length, and the marks of an encoding.
    &['\u{7e}'..='\u{81}', '\u{fe}'..='\u{101}', '\u{7fe}'..='\u{801}', '\u{d7fe}'..='\u{d7ff}', '\u{e000}'..='\u{e001}', '\u{feff}'..='\u{feff}', '\u{fffc}'..='\u{10001}', '\u{10fffe}'..='\u{10ffff}'],
    // Spaces, line ends, and what has no width.
    &['\t'..='\r', ' '..=' ', '\u{85}'..='\u{85}', '\u{a0}'..='\u{a0}', '\u{ad}'..='\u{ad}', '\u{2000}'..='\u{200f}', '\u{2028}'..='\u{202f}', '\u{2060}'..='\u{2069}', '\u{3000}'..='\u{3000}'],
    // Letters with accents, composed and not.
    &['a'..='e', 'À'..='ÿ', '\u{100}'..='\u{24f}', '\u{300}'..='\u{308}', '\u{300}'..='\u{36f}', '\u{1e00}'..='\u{1fff}'],
    // Letters whose other case is longer, or depends on their neighbours.
    &['A'..='Z', 'ß'..='ß', 'İ'..='ı', 'ſ'..='ſ', 'Ǆ'..='ǌ', 'Σ'..='Σ', 'α'..='ω', 'А'..='я', '\u{2126}'..='\u{212b}', '\u{fb00}'..='\u{fb06}', '\u{10400}'..='\u{1044f}'],
    // Digits of several scripts, and what stands between them.
    &['0'..='9', '\''..='\'', '+'..='.', '²'..='³', '\u{660}'..='\u{66c}', '\u{2150}'..='\u{216f}', '\u{ff10}'..='\u{ff19}'],
    // Hangul: leading, middle and final letters, and whole syllables.
    &['\u{1100}'..='\u{1112}', '\u{1161}'..='\u{1175}', '\u{11a7}'..='\u{11c3}', '가'..='각', '가'..='힣'],
    // Wide and narrow scripts of East Asia.
    &['\u{3001}'..='\u{30ff}', '\u{3099}'..='\u{309c}', '\u{4e00}'..='\u{9fff}', '\u{ff01}'..='\u{ffee}', '\u{20000}'..='\u{200ff}'],
    // Right to left, and scripts whose letters join.
    &['\u{591}'..='\u{5f4}', '\u{600}'..='\u{606}', '\u{621}'..='\u{655}', '\u{915}'..='\u{939}', '\u{93c}'..='\u{94c}', '\u{94d}'..='\u{94d}', '\u{e01}'..='\u{e4e}', '\u{200c}'..='\u{200f}'],
    // Emoji, and what joins or alters them.
    &['\u{1f300}'..='\u{1f64f}', '\u{1f440}'..='\u{1f487}', '\u{2600}'..='\u{27bf}', '\u{1f3fb}'..='\u{1f3ff}', '\u{200d}'..='\u{200d}', '\u{fe0e}'..='\u{fe0f}', '\u{1f1e6}'..='\u{1f1ff}', '\u{20e3}'..='\u{20e3}', '\u{e0061}'..='\u{e007f}'],
    // Any.
    &['\u{80}'..='\u{33ff}', '\u{a000}'..='\u{d7ff}', '\u{f900}'..='\u{1ffff}', '\u{10000}'..='\u{10ffff}'],
];

pub fn one_of(dice: &mut Dice<'_>, family: Family) -> char {
    let range = &family[dice.below(family.len())];
    char::from_u32(dice.within(*range.start() as i32..=*range.end() as i32) as u32).unwrap_or('?')
}
