//! A report for a pull request.

use super::outline::abridged;
use crate::{Block, TextTable, inert};

/// A comment on a pull request holds 65,536 characters.
const MOST_LINES: usize = 60;

/// The text of `report.md`. It leaves out appendices, pictures and texts side by side.
pub fn render(blocks: &[Block]) -> String {
    blocks.iter().filter_map(block).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Verdict(verdict, headline) => format!("## {verdict}: {}", escaped(headline)),
        Block::Heading(text) => format!("### {}", escaped(text)),
        Block::Text(text) => escaped(text),
        Block::Table(table) => grid(table),
        Block::Code { label, text } => {
            // A fence longer than any run of backticks inside cannot be closed from there.
            let fence =
                "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
            format!("{label}\n{fence}text\n{}\n{fence}", inert(&abridged(text, MOST_LINES)))
                .trim_start()
                .into()
        }
        Block::Appendix(_)
        | Block::Drawing(_)
        | Block::Chart(_)
        | Block::Growth(_)
        | Block::SideBySide { .. } => return None,
    })
}

fn grid(table: &TextTable) -> String {
    let line = |cells: &Vec<String>| {
        format!("| {} |", cells.iter().map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | "))
    };
    let rule: String = (0..table.head.len())
        .map(|column| if table.is_numeric(column) { "|--:" } else { "|---" })
        .collect();
    [line(&table.head), rule + "|"]
        .into_iter()
        .chain(table.rows.iter().map(line))
        .collect::<Vec<_>>()
        .join("\n")
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '\n' => " ".into(),
        '<' => "&lt;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '|' | '#' | '&' | '~' | '$' | '@' => {
            format!("\\{c}")
        }
        _ => c.to_string(),
    };
    inert(text).chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let blocks =
            [Block::Text("<img> [a](b) | *c*\n# d".into()), Block::code("Actual", "```\n# out")];
        assert_eq!(
            render(&blocks),
            "&lt;img\\> \\[a\\](b) \\| \\*c\\* \\# d\n\nActual\n````text\n```\n# out\n````\n"
        );
    }
}
