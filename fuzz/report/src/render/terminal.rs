//! A report for the terminal. Colour only repeats what the words say.

use anstyle::Style;

use super::outline::abridged;
use crate::{BOLD, Block, GREEN, RED, TextTable, Verdict, YELLOW, inert, is_long};

/// The lines that are shown of a text that does not fit on a screen.
const FEW_LINES: usize = 6;

/// Text with ANSI colours. It abridges long code, and leaves out appendices and charts.
pub fn render(blocks: &[Block]) -> String {
    blocks.iter().map(block).collect()
}

fn block(block: &Block) -> String {
    match block {
        Block::Verdict(verdict, headline) => {
            let colour = colour(*verdict);
            format!("{colour}{verdict}{colour:#}: {}\n", inert(headline))
        }
        Block::Heading(text) => format!("\n{BOLD}{}{BOLD:#}\n", inert(text)),
        Block::Text(text) => inert(text) + "\n",
        Block::Table(table) => aligned(table),
        Block::Code { label, text } if label.is_empty() => inert(text) + "\n",
        Block::Code { label, text } if is_long(text) => {
            let lines: Vec<String> =
                abridged(text, FEW_LINES).lines().map(|line| format!("{line:.100}\n")).collect();
            format!("\n{}:\n{}", inert(label), inert(&lines.concat()))
        }
        Block::Code { label, text } => format!("\n{label}:\n{}\n", inert(text)),
        Block::Drawing(drawing) => format!("\nBest play:\n{}", drawing.text),
        Block::Appendix(_) | Block::Chart(_) | Block::Growth(_) | Block::SideBySide { .. } => {
            String::new()
        }
    }
}

fn colour(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GREEN,
        Verdict::Fail => RED,
        Verdict::Inconclusive => YELLOW,
    }
}

fn aligned(table: &TextTable) -> String {
    let rows = || std::iter::once(&table.head).chain(&table.rows);
    let layout = |column: usize| {
        (rows().map(|row| row[column].chars().count()).max().unwrap_or(0), table.is_numeric(column))
    };
    let columns: Vec<(usize, bool)> = (0..table.head.len()).map(layout).collect();
    let line = |(row, tone): (&Vec<String>, Option<Verdict>)| {
        let style = tone.map_or(Style::new(), colour);
        let pad = |(cell, &(width, numeric)): (&String, &(usize, bool))| {
            if numeric { format!("  {cell:>width$}") } else { format!("  {cell:width$}") }
        };
        format!(
            "{style}{}{style:#}\n",
            inert(row.iter().zip(&columns).map(pad).collect::<String>().trim_end())
        )
    };
    rows().zip([None].into_iter().chain(table.tones.iter().copied())).map(line).collect()
}
