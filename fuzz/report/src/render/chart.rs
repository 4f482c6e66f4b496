//! The geometry of the page's charts. The template draws them.

use crate::search::{SearchRecord, span};
use crate::{Point, Ratio, Speed, number};

/// The speed chart's horizontal axis. It is logarithmic, so that half and double look alike.
pub struct Axis {
    /// The greatest ratio on it.
    reach: f64,
}

impl Axis {
    const CENTRE: f64 = 430.0;
    const HALF_WIDTH: f64 = 270.0;

    pub fn fitting(speeds: &[Speed]) -> Self {
        let ends = |ratio: Ratio| [ratio.high, ratio.low.recip()];
        let extremes =
            speeds.iter().flat_map(|speed| [speed.candidate, speed.control]).flat_map(ends);
        Self { reach: extremes.fold(1.1, f64::max) }
    }

    pub fn x(&self, ratio: &f64) -> f64 {
        (Self::CENTRE + Self::HALF_WIDTH * ratio.ln() / self.reach.ln()).round()
    }

    pub fn ticks(&self) -> [f64; 5] {
        [-1.0, -0.5, 0.0, 0.5, 1.0].map(|power| self.reach.powf(power))
    }
}

/// One count's growth over a search, in a box of 240 by 100 whose floor is 0.
pub struct Curve {
    pub title: String,
    pub points: String,
    pub top: String,
    pub end: String,
}

impl Curve {
    pub fn all_of(search: &SearchRecord) -> Vec<Self> {
        let curve = |name: &str, count: fn(&Point) -> Option<u64>| {
            let points = || search.growth.iter().chain([&search.end]);
            let top = points().filter_map(count).max().filter(|&top| top > 0)?;
            let place = |point: &Point| {
                let (x, y) = (
                    point.seconds / search.end.seconds.max(1e-3),
                    count(point)? as f64 / top as f64,
                );
                Some(format!("{:.1},{:.1} ", 240.0 * x, 100.0 - 100.0 * y))
            };
            Some(Self {
                title: format!("{}: {name}", search.name),
                points: points().filter_map(place).collect(),
                top: number(top),
                end: span(search.end.seconds),
            })
        };
        [
            curve("edges", |point| point.edges),
            curve("features", |point| Some(point.features)),
            curve("corpus", |point| Some(point.corpus)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
