//! The constants in a repository, for the search to try.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use banrye_marking::declarations::constants;
use banrye_search::remote::Word;

use crate::steps::change::Change;

/// No more of the source than this is read for its texts.
const MOST_BYTES: usize = 4 << 20;

/// Those on the changed lines, the texts and the numbers in the changed files, and the texts in all
/// others. Tests are among those, and they show what a valid input looks like.
pub fn groups(change: &Change) -> Vec<Vec<Word>> {
    let [mut in_lines, mut in_files, mut anywhere] = [(); 3].map(|()| BTreeMap::new());
    for is_of_base in [false, true] {
        for file in change.lines(is_of_base) {
            let (text, lines) = (
                change.sides(is_of_base)[0].text(Path::new(&file.path)),
                BTreeSet::from_iter(file.lines.iter().map(|it| it.number)),
            );
            constants(&text, &|line| lines.contains(&line), &mut in_lines);
            constants(&text, &|_| true, &mut in_files);
        }
    }
    let mut room = MOST_BYTES;
    for (_, bytes) in
        change.candidate.0.iter().filter(|(path, _)| path.extension() == Some("rs".as_ref()))
    {
        if let Some(left) = room.checked_sub(bytes.len()) {
            constants(&String::from_utf8_lossy(bytes), &|_| true, &mut anywhere);
            room = left;
        }
    }
    let is_text = |word: &Word| matches!(word, Word::Text(_));
    let (texts, numbers) = in_files.into_values().partition(is_text);
    vec![
        in_lines.into_values().collect(),
        texts,
        numbers,
        anywhere.into_values().filter(is_text).collect(),
    ]
}
