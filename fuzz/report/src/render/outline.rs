//! A document that the terminal, Markdown and HTML each render in their own way.
//! All text in it is plain: a renderer escapes it for its medium.

use crate::search::SearchRecord;
use crate::{Speed, Verdict};

/// One piece of a document. A renderer skips those that its medium cannot show.
pub enum Block {
    /// The opening line, with the report's headline.
    Verdict(Verdict, String),
    /// Begins a section. There is only one level.
    Heading(String),
    /// A paragraph.
    Text(String),
    /// Rows under a head, with columns of numbers set to the right.
    Table(TextTable),
    /// What only the HTML page has room for.
    Appendix(Vec<Block>),
    /// Text that keeps its lines and spaces, such as an input or a log.
    Code {
        /// Shown above it. It may be empty.
        label: String,
        /// Only the HTML page shows all of a long one.
        text: String,
    },
    /// A best play in pictures. Markdown leaves it out.
    Drawing(Drawing),
    /// Each workload's ratio and its interval, on the HTML page alone.
    Chart(Vec<Speed>),
    /// A curve of each search's progress, on the HTML page alone.
    Growth(Vec<SearchRecord>),
    /// The old text and the new.
    SideBySide {
        /// Says what the two are versions of.
        caption: String,
        /// The old, and then the new.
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
    /// A code block without its last line ends. An empty text shows as `(nothing)`.
    pub fn code(label: &str, text: &str) -> Self {
        let text = if text.is_empty() { "(nothing)" } else { text.trim_end_matches(['\r', '\n']) };
        Self::Code { label: label.into(), text: text.into() }
    }
}

/// A table of plain text. Each row must have a cell for each column.
#[derive(Default)]
pub struct TextTable {
    /// The columns' titles.
    pub head: Vec<String>,
    /// Add to them with [`push`](Self::push), which keeps `tones` in step.
    pub rows: Vec<Vec<String>>,
    /// For each row, the colour that repeats what it says, if it should stand out.
    pub tones: Vec<Option<Verdict>>,
}

impl TextTable {
    /// A table with these columns, and no rows yet.
    pub fn new<'h>(head: impl IntoIterator<Item = &'h str>) -> Self {
        Self { head: head.into_iter().map(String::from).collect(), ..Self::default() }
    }

    /// Adds a row that does not stand out.
    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.push_toned(None, row);
    }

    /// Adds a row in the colour of this verdict, if there is one.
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

/// Whether the text has too many lines for a terminal to show it whole.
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
