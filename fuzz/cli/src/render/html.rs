//! A report as one self-contained page. The template escapes all text.

use askama::Template;
use banrye_harness::outcome::report::{Ratio, Report, Speed};

use super::outline::Block;
use crate::render::draw;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'p> {
    report: &'p Report,
    blocks: Vec<&'p Block>,
}

pub fn render(report: &Report, blocks: &[Block]) -> String {
    Page { report, blocks: flattened(blocks) }.render().expect("writing to a String cannot fail")
}

fn flattened(blocks: &[Block]) -> Vec<&Block> {
    blocks
        .iter()
        .flat_map(
            |block| if let Block::Appendix(inner) = block { flattened(inner) } else { vec![block] },
        )
        .collect()
}

/// The speed chart's horizontal axis. It is logarithmic, so that half and double look alike.
struct Axis {
    /// The greatest ratio on it.
    reach: f64,
}

impl Axis {
    const CENTRE: f64 = 430.0;
    const HALF_WIDTH: f64 = 270.0;

    fn fitting(speeds: &[Speed]) -> Self {
        let ends = |ratio: Ratio| [ratio.high, ratio.low.recip()];
        let extremes =
            speeds.iter().flat_map(|speed| [speed.candidate, speed.control]).flat_map(ends);
        Self { reach: extremes.fold(1.1, f64::max) }
    }

    fn x(&self, ratio: &f64) -> f64 {
        (Self::CENTRE + Self::HALF_WIDTH * ratio.ln() / self.reach.ln()).round()
    }

    fn ticks(&self) -> [f64; 5] {
        [-1.0, -0.5, 0.0, 0.5, 1.0].map(|power| self.reach.powf(power))
    }
}
