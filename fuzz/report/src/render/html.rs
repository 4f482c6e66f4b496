//! A report as one self-contained page. The template escapes all text.

use askama::Template;

use super::chart::{Axis, Curve};
use crate::{Block, Report, inert};

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'p> {
    report: &'p Report,
    blocks: Vec<&'p Block>,
}

/// The text of `report.html`. It shows every block, appendices included.
pub fn render(report: &Report, blocks: &[Block]) -> String {
    let page = Page { report, blocks: flattened(blocks) };
    inert(&page.render().expect("writing to a String cannot fail"))
}

fn flattened(blocks: &[Block]) -> Vec<&Block> {
    blocks
        .iter()
        .flat_map(
            |block| if let Block::Appendix(inner) = block { flattened(inner) } else { vec![block] },
        )
        .collect()
}
