//! Has the reader meet a file in other forms. Only a crash can come of that.

use std::hint::black_box;

use banrye_core::text::{self, Case};

/// A read past the end needs the end to fall at the right place, so a short file also ends at each
/// of its last bytes.
pub fn read_each<C: Case>(file: &[u8], is_short: bool, tick: fn()) {
    let read = |bytes: &[u8]| {
        tick();
        black_box(text::read::<C>(&Box::<[u8]>::from(bytes)).is_ok());
    };
    black_box(text::read_from(file, |_: C| tick()).is_ok());
    if !is_short {
        return;
    }
    let cuts = if file.len() <= 1024 { 36 } else { 3 };
    (1..=cuts.min(file.len())).for_each(|cut| read(&file[..file.len() - cut]));
    let text = String::from_utf8_lossy(file);
    let windows = format!("\u{feff}{}", text.replace('\n', " \r\n"));
    read(windows.as_bytes());
    if file.len() <= 1024 {
        read(text.replace(' ', "\t").as_bytes());
        read(&windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    }
}
