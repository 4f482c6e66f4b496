//! Something in a solution that runs here, but that the judge would refuse.

use std::fmt;

use banrye_report::Report;

/// More lines than this are left out of the list.
const MOST_LINES: usize = 5;

pub struct Refusal {
    pub what: String,
    /// Counted from 1. None where it is the whole file.
    pub lines: Vec<usize>,
}

impl Refusal {
    pub fn new(what: impl Into<String>, lines: impl IntoIterator<Item = usize>) -> Self {
        let mut lines = Vec::from_iter(lines);
        lines.dedup();
        Self { what: what.into(), lines }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.lines.iter().take(MOST_LINES).map(usize::to_string).collect();
        let (what, more) =
            (&self.what, if self.lines.len() > MOST_LINES { " and more" } else { "" });
        match &lines[..] {
            [] => write!(f, "{what}"),
            [line] => write!(f, "{what} (line {line})"),
            _ => write!(f, "{what} (lines {}{more})", lines.join(", ")),
        }
    }
}

/// Names them in the headline, so that no one takes a pass for the judge's.
pub fn announce(refusals: &[Refusal], report: &mut Report) {
    if !refusals.is_empty() {
        let list = refusals.iter().map(Refusal::to_string).collect::<Vec<_>>().join(", ");
        report.headline += &format!("; the judge would refuse {list}");
        report.note(format!(
            "The judge is reported to refuse {list}: change that before you submit. It takes one file of C, C++14, Java 8 with a class named Solution, or Python 3.7."
        ));
    }
}
