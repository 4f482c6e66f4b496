//! Pictures of a play. Each puzzle describes a `scene` once, and `text` and `svg` draw it.
//! `sparse` lists the cells of a table that is too large to draw.

pub mod scene;
pub mod sparse;
mod svg;
pub mod text;

use banrye_harness::Engines;
use banrye_report::{Drawing, Finding, Illustration};

use crate::{Draw, PuzzleName, with_puzzle};

/// A play as `spec` runs it.
pub fn drawing<P: Draw>(case: &P::Case, play: &[P::Move]) -> Drawing {
    let scenes = P::scenes(case, play);
    let figures = scenes.iter().map(|scene| (scene.caption.clone(), svg::svg(scene))).collect();
    Drawing { text: text::text(&scenes), figures }
}

/// Draws a finding's last case, which is the one that fails.
/// The play comes from `spec`, since the core may be what is broken.
pub fn illustrate(finding: &Finding) -> Illustration {
    fn of<P: Engines + Draw>(input: &str) -> Option<Illustration> {
        let case = banrye_core::text::read::<P::Case>(input.as_bytes()).ok()?.pop()?;
        let play = P::spec().start().solve(&case).play?;
        Some(Illustration {
            brief: sparse::brief::<P>(input),
            drawing: Some(drawing::<P>(&case, &play)),
        })
    }
    let puzzle = PuzzleName::parse(&finding.puzzle);
    puzzle.and_then(|name| with_puzzle!(name, P => of::<P>(&finding.input))).unwrap_or_default()
}
