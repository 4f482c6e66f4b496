//! The check of optimality, against the reference's exact solver, and the quantities that tell one
//! best launch from another.

use banrye_core::pinball::{MAX_SIZE, Table};
use banrye_harness::{Contradiction, Profile, Proof, Rules, Studied};
use banrye_reference::orbits::{Orbit, orbits};
use banrye_reference::spec::pinball::{HEADINGS, WORMHOLES};
use banrye_reference::{Cell, Grid};

use super::track::{End, Track, TrackCell, is_slope};
use crate::Pinball;

const LAST_LINE: usize = MAX_SIZE - 1;

pub fn study(table: &Table, answer: i64) -> Studied<Pinball> {
    let grid = Pinball::grid(table);
    let orbits = orbits(&grid);
    let best = orbits.iter().max_by_key(|orbit| orbit.score);
    let score = best.map_or(0, |best| best.score);
    if answer != score as i64 {
        return Err(Contradiction {
            summary: format!("answers {answer}, but the orbits give {score}"),
            related: Vec::new(),
        });
    }
    let mut profile = Profile::default();
    if let Some(best) = best {
        let track = Track::through(&grid, (best.start, best.heading));
        measure_rivals(best, &track, &orbits, &mut profile);
        measure_track(best, &track, &grid, &mut profile);
        measure_place(best, &track, &grid, &mut profile);
    }
    Ok(Proof::new(best.map(|best| (best.start, best.heading)).into_iter().collect(), profile))
}

fn measure_rivals(best: &Orbit, track: &Track, orbits: &[Orbit], profile: &mut Profile) {
    let count = |test: &dyn Fn(&Orbit) -> bool| orbits.iter().filter(|orbit| test(orbit)).count();
    // A loop is two orbits, one each way.
    let own = 1 + usize::from(track.ends[0] == End::Loop);
    let runner_up =
        orbits.iter().map(|orbit| orbit.score).filter(|&score| score < best.score).max();
    let is_tied = count(&|orbit| orbit.score == best.score) > own;
    let lead = if is_tied { 0 } else { best.score - runner_up.unwrap_or(0) };
    profile.count(best.score, 8192);
    profile.count(lead, 32);
    // A bound that is a little too tight shows only at one score, and only in a close finish.
    // It takes a rival that looks better than the winner, as a longer track does.
    let is_close = |orbit: &Orbit| {
        lead > 0 && (best.score.saturating_sub(2)..best.score).contains(&orbit.score)
    };
    for rivals in
        [count(&is_close), count(&|orbit| is_close(orbit) && orbit.lap_score > best.lap_score)]
    {
        if rivals > 0 { profile.count(best.score, 64) } else { profile.skip(1) }
    }
    profile.count(count(&|orbit| orbit.lap_score > best.lap_score), 256);
    profile.count(count(&|orbit| orbit.score * 4 >= best.score * 3).saturating_sub(own), 256);
    profile.count(count(&|orbit| orbit.lap_score > 16), 256);
    profile.count(orbits.len(), 4096);
    profile.count(orbits.iter().take_while(|orbit| orbit.score == 0).count(), 16);
}

fn measure_track(best: &Orbit, track: &Track, grid: &Grid, profile: &mut Profile) {
    let (slopes, passes) = (track.slopes(), track.passes(grid));
    let is_crossed = |step: &TrackCell| step.value == 0 && passes[step.cell] > 1;
    profile.count(slopes, 4096);
    profile.count(track.runs().count(), 2048);
    profile.count(track.steps.iter().filter(|step| step.value == 0).count(), 8192);
    profile.count(track.steps.iter().filter(|step| is_crossed(step)).count() / 2, 512);
    profile.even(track.steps.iter().filter(|step| WORMHOLES.contains(&step.value)).count() / 2, 20);
    track.ends.iter().for_each(|&end| profile.even(end as usize, 3));

    // What the track would score if the ball could start anywhere on it and never
    // crossed its start.
    let can_bounce = track.ends.iter().any(|end| matches!(end, End::Wall | End::FlatFace));
    let ideal = if can_bounce { 2 * slopes + 1 } else { slopes };
    profile.count(ideal.saturating_sub(best.score), 64);
    profile.even(usize::from(passes[best.start] > 1), 1);
    // The starts near either end that a crossing cuts short.
    let starts = track.steps.iter().filter(|step| step.value == 0);
    profile.count(starts.clone().take_while(|step| is_crossed(step)).count(), 32);
    profile.count(starts.rev().take_while(|step| is_crossed(step)).count(), 32);
    let blocks = track.steps.split(|step| step.value == 0);
    profile.count(blocks.map(<[TrackCell]>::len).max().unwrap_or(0), 256);

    // Runs between two obstacles on the track, since those at its ends can be lost without harm.
    let inner: Vec<&[TrackCell]> = track.steps.split(|step| step.value != 0).skip(1).collect();
    let inner = &inner[..inner.len().saturating_sub(1)];
    for heading in HEADINGS {
        let runs =
            inner.iter().filter(|run| run.first().is_some_and(|step| step.heading == heading));
        profile.even(runs.map(|run| run.len()).max().unwrap_or(0), LAST_LINE - 1);
    }
}

fn measure_place(best: &Orbit, track: &Track, grid: &Grid, profile: &mut Profile) {
    profile.even(best.start.0 as usize, LAST_LINE);
    profile.even(best.start.1 as usize, LAST_LINE);
    profile.even(HEADINGS.iter().take_while(|&&heading| heading != best.heading).count(), 3);
    let obstacles = || track.steps.iter().filter(|step| step.value != 0).map(|step| step.cell);
    for lines in [
        obstacles().map(|cell| cell.0).collect::<Vec<_>>(),
        obstacles().map(|cell| cell.1).collect(),
    ] {
        profile.even(lines.iter().min().map_or(0, |&line| line as usize), LAST_LINE);
        profile.even(lines.iter().max().map_or(0, |&line| line as usize), LAST_LINE);
    }
    profile.count(grid.values().iter().filter(|&&value| is_slope(value)).count(), 4096);

    // How near to each wall the track jumps, and whether it jumps beyond the rows that have slopes.
    let mouths: Vec<Cell> = track
        .steps
        .iter()
        .filter(|step| WORMHOLES.contains(&step.value))
        .map(|step| step.cell)
        .collect();
    let last = grid.width() - 1;
    let gaps = |&(row, column): &Cell| [row, last - row, column, last - column];
    for wall in 0..4 {
        match mouths.iter().map(|mouth| gaps(mouth)[wall]).min() {
            Some(gap) => profile.count(gap as usize, 32),
            None => profile.skip(1),
        }
    }
    let has_slope = |row: &[i8]| row.iter().any(|&value| is_slope(value));
    let rows = || grid.values().chunks(grid.width() as usize);
    let margins = [rows().position(has_slope), rows().rev().position(has_slope)];
    for (wall, margin) in margins.into_iter().enumerate() {
        profile.even(
            usize::from(mouths.iter().any(|mouth| Some(gaps(mouth)[wall] as usize) < margin)),
            1,
        );
    }
}
