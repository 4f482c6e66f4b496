//! Reads a solution's answers, even from output that the judge would reject.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use banrye_report::files;
use regex_lite::Regex;

/// What is kept of an output to show.
const SHOWN_BYTES: usize = 2000;

/// What was printed for each case. Clones share it.
pub type Answers = Arc<[String]>;

#[derive(Clone, Default)]
pub struct Output {
    /// The beginning of it.
    pub text: String,
    /// One for each case, if they can be told apart from whatever else was printed.
    /// Of a run that was cut off, those so far, if it printed nothing else.
    pub answers: Option<Answers>,
    /// Whether it is `#t answer` lines and nothing else, spaces at their ends and
    /// blank lines aside.
    pub is_well_formed: bool,
    is_labelled: bool,
}

impl Output {
    /// Reads the answers from standard output, or else from a file that was written instead.
    /// Any other file is a log, so of several the one that is most like the answers counts.
    pub fn choose(
        stdout: &[u8],
        files: impl Iterator<Item = Vec<u8>>,
        expected: &[i64],
        is_complete: bool,
    ) -> Self {
        let read = if is_complete { Self::read } else { Self::read_beginning };
        let lacks = |it: &Self| (!it.is_labelled, it.answers.is_none(), it.text.is_empty());
        let file = files
            .map(|bytes| read(&bytes, expected.len()))
            .min_by_key(|it| (lacks(it), it.first_wrong(expected).is_some(), !it.is_well_formed));
        std::cmp::min_by_key(read(stdout, expected.len()), file.unwrap_or_default(), lacks)
    }

    /// The first case, counted from 0, whose answer is not the expected one.
    pub fn first_wrong(&self, expected: &[i64]) -> Option<usize> {
        let mut answers = self.answers.as_deref().unwrap_or_default().iter().zip(expected);
        answers.position(|(answer, expected)| *answer != expected.to_string())
    }

    fn read(bytes: &[u8], cases: usize) -> Self {
        let text = files::decoded(bytes);
        let lines = || text.lines().map(str::trim_end).filter(|line| !line.is_empty());
        let labelled = labelled(&text, cases);
        let is_labelled = labelled.is_some();
        let answers =
            labelled.or_else(|| one_per_line(&lines().take(cases + 1).collect::<Vec<_>>(), cases));
        let proper = |answers: &Vec<String>| {
            lines().eq(answers
                .iter()
                .zip(1..)
                .map(|(answer, case): (_, usize)| format!("#{case} {answer}")))
        };
        Self {
            // The judge would not take a byte order mark, or a no-break space at the end of a line.
            is_well_formed: bytes.is_ascii() && answers.as_ref().is_some_and(proper),
            text: shown(&text),
            answers: answers.map(Answers::from),
            is_labelled,
        }
    }

    /// Only whole lines count, since the rest of a number may have been on its way.
    pub fn read_beginning(bytes: &[u8], cases: usize) -> Self {
        let text = files::decoded(&bytes[..bytes.len().min(SHOWN_BYTES + 32 * cases)]);
        let whole = text[..text.rfind('\n').unwrap_or(0)].lines().map(str::trim_end);
        let answer = |(line, case): (&str, usize)| {
            let answer = line.strip_prefix(&format!("#{case} ")).filter(|_| case <= cases)?;
            Some(answer.parse::<i64>().ok()?.to_string())
        };
        let answers: Option<Answers> =
            whole.filter(|line| !line.is_empty()).zip(1..).map(answer).collect();
        let answers = answers.filter(|answers| !answers.is_empty());
        Self { text: shown(&text), is_labelled: answers.is_some(), answers, is_well_formed: false }
    }
}

fn shown(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(SHOWN_BYTES)];
    if shown.len() < text.len() { format!("{shown}\n(cut off)\n") } else { shown.into() }
}

static NUMBER: LazyLock<Regex> = LazyLock::new(|| crate::messages::pattern(r"-?\d+(\.\d+)?"));

/// Answers after `#1`, `# 1` or, counting from zero, `#0`, with anything between them.
fn labelled(text: &str, cases: usize) -> Option<Vec<String>> {
    let entry = |piece: &str| {
        let piece = piece.trim_start_matches(' ');
        let (label, rest) = piece.split_at(piece.find(|c: char| !c.is_ascii_digit())?);
        let line = rest.trim_start().lines().next()?;
        let answer = NUMBER.find(line).map_or(line.trim(), |number| number.as_str());
        Some((label.parse::<usize>().ok()?, answer.strip_suffix(".0").unwrap_or(answer).to_owned()))
    };
    let entries: Vec<(usize, String)> = text.split('#').skip(1).filter_map(entry).collect();
    if entries.len() == cases {
        return Some(entries.into_iter().map(|(_, answer)| answer).collect());
    }
    // Debug prints may carry labels too. The last for a case is its answer.
    let mut last: HashMap<_, _> = entries.into_iter().collect();
    (1..=cases).map(|case| last.remove(&case)).collect()
}

/// The last number of each line, where there is a line for each case.
fn one_per_line(lines: &[&str], cases: usize) -> Option<Vec<String>> {
    let answer = |(line, case): (&&str, usize)| {
        let unlabelled = line.strip_prefix(&format!("#{case}")).unwrap_or(line);
        Some(NUMBER.find_iter(unlabelled).last()?.as_str().to_owned())
    };
    (lines.len() == cases).then(|| lines.iter().zip(1..).map(answer).collect()).flatten()
}

#[cfg(test)]
mod tests {
    use super::Output;

    #[test]
    fn answers_are_found_behind_every_common_format_fault() {
        let forms = [
            "# 1 12\n# 2 0\n",
            "#0 12\n#1 0\n",
            "12\n0\n",
            "#1 12#2 0",
            "#112\n#20\n",
            "#1: 12\n#2: 0\n",
            "7 7\n#1 12\nx #2 9\n#2 0\n",
            "Case 1 12\nCase 2 0\n",
            "#1 12.0\n#2 0.0\n",
        ];
        for form in forms {
            let output = Output::read(form.as_bytes(), 2);
            assert_eq!(output.answers.unwrap().to_vec(), ["12", "0"], "{form:?}");
            assert!(!output.is_well_formed, "{form:?}");
        }
    }

    #[test]
    fn a_written_file_counts_only_if_standard_output_has_no_answers() {
        let answers = |stdout: &[u8]| {
            let files = [b"#1 7\n", b"#1 0\n", b"done\n"].map(Vec::from).into_iter();
            Output::choose(stdout, files, &[0], true).answers.unwrap().to_vec()
        };
        assert_eq!(
            [answers(b"#1 99 debug\n"), answers(b"debug 7\n"), answers(b"")],
            [["99"], ["0"], ["0"]]
        );
    }

    #[test]
    fn a_run_that_was_cut_off_has_only_its_whole_and_proper_lines() {
        let answers = |text: &str| Output::read_beginning(text.as_bytes(), 3).answers;
        assert_eq!(answers("#1 12\n\n#2 0 \r\n#3 1").unwrap()[..], ["12", "0"]);
        for text in ["", "#1 1", "#1 5\n#1 12\n", "debug\n#1 12\n", "#1 0\n#2 0\n#3 0\n#4 0\n"] {
            assert_eq!(answers(text), None, "{text:?}");
        }
    }

    #[test]
    fn spaces_at_line_ends_are_no_fault_and_a_missing_answer_is() {
        assert!(Output::read(b"#1 12 \r\n#2 0\r\n\r\n", 2).is_well_formed);
        assert!(!Output::read("\u{feff}#1 12\n".as_bytes(), 1).is_well_formed);
        assert_eq!(Output::read(b"#1 12\n", 2).answers, None);
        assert_eq!(Output::read(b"#1 inf\n", 1).answers.unwrap().to_vec(), ["inf"]);
    }
}
