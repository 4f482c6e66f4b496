//! A document that the terminal, Markdown and HTML each render in their own way.
//! All text in it is plain: a renderer escapes it for its medium.

use crate::search::SearchRecord;
use crate::{Speed, Verdict};

pub enum Block {
    Verdict(Verdict, String),
    Heading(String),
    Text(String),
    Table(TextTable),
    /// What only the HTML page has room for.
    Appendix(Vec<Block>),
    Code {
        label: String,
        text: String,
    },
    Drawing(Drawing),
    Chart(Vec<Speed>),
    Growth(Vec<SearchRecord>),
    /// The old text and the new.
    SideBySide {
        caption: String,
        sides: [Side; 2],
    },
}

/// A play, drawn by its puzzle. Unlike other text here it is ready for its medium.
pub struct Drawing {
    /// For the terminal, with colour.
    pub text: String,
    /// For the page: each picture's caption, and its SVG.
    pub figures: Vec<(String, String)>,
}

/// Each line, and whether the other side lacks it.
pub type Side = Vec<(String, bool)>;

impl Block {
    pub fn code(label: &str, text: &str) -> Self {
        let text = if text.is_empty() { "(nothing)" } else { text.trim_end_matches(['\r', '\n']) };
        Self::Code { label: label.into(), text: text.into() }
    }
}

#[derive(Default)]
pub struct TextTable {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// For each row, the colour that repeats what it says, if it should stand out.
    pub tones: Vec<Option<Verdict>>,
}

impl TextTable {
    pub fn new<'h>(head: impl IntoIterator<Item = &'h str>) -> Self {
        Self { head: head.into_iter().map(String::from).collect(), ..Self::default() }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.push_toned(None, row);
    }

    pub fn push_toned(&mut self, tone: Option<Verdict>, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
        self.tones.push(tone);
    }

    /// The table under a heading, or nothing if it has no rows.
    pub fn under(self, heading: &str) -> Vec<Block> {
        if self.rows.is_empty() {
            Vec::new()
        } else {
            vec![Block::Heading(heading.into()), Block::Table(self)]
        }
    }

    /// Whether a column holds numbers, which line up on the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let is_number =
            |cell: &str| cell.chars().all(|c| c.is_ascii_digit() || ",.+-()/ ".contains(c));
        self.rows.iter().all(|row| is_number(&row[column]))
    }
}

pub fn is_long(text: &str) -> bool {
    text.lines().count() > 40
}

/// The first lines of a long text, and how many are left out.
pub fn abridged(text: &str, most_lines: usize) -> String {
    match text.match_indices('\n').nth(most_lines - 1) {
        Some((end, _)) => format!(
            "{}\n... and {} more lines in report.html",
            &text[..end],
            text[end + 1..].lines().count()
        ),
        None => text.into(),
    }
}
