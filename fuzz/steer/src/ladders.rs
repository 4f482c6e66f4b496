//! Climbs towards many goals at once. Each has a *ladder*: the few things that score best for it.

use std::collections::HashMap;
use std::hash::Hash;

use banrye_search::Dice;

const RUNGS: usize = 24;

pub struct Ladders<G, T> {
    /// In the order in which they were begun, so that a seed gives the same choices.
    all: Vec<Ladder<G, T>>,
    places: HashMap<G, usize>,
}

struct Ladder<G, T> {
    goal: G,
    /// The best first, and of equals the newest, so that the search drifts across a plateau.
    rungs: Vec<(u64, T)>,
    /// What has been spent on it in all, and what had been when it last rose.
    effort: [u64; 2],
}

impl<G, T> Default for Ladders<G, T> {
    fn default() -> Self {
        Self { all: Vec::new(), places: HashMap::new() }
    }
}

impl<G: Copy + Eq + Hash, T: Clone> Ladders<G, T> {
    /// Returns the best score before this one.
    pub fn offer(&mut self, goal: G, score: u64, thing: &T) -> Option<u64> {
        let Ladder { rungs, effort, .. } = self.ladder(goal);
        let best = rungs.first().map(|&(best, _)| best);
        if best.is_none_or(|best| score > best) {
            effort[1] = effort[0];
        }
        let place = rungs.partition_point(|&(higher, _)| higher > score);
        if place < RUNGS {
            rungs.truncate(RUNGS - 1);
            rungs.insert(place, (score, thing.clone()));
        }
        best
    }

    pub fn charge(&mut self, goal: G, effort: u64) {
        let ladder = self.ladder(goal);
        ladder.effort[0] = ladder.effort[0].saturating_add(effort);
    }

    /// A parent, with its goal and score. The ladders share the effort evenly, but that which led to
    /// a rise counts only a quarter.
    pub fn pick(&self, dice: &mut Dice<'_>) -> Option<(G, u64, &T)> {
        let drawn = (0..3).filter_map(|_| self.all.get(dice.below(self.all.len())));
        let ladder = drawn.min_by_key(|it| it.effort[0] - it.effort[1] / 4 * 3)?;
        let (score, thing) =
            ladder.rungs.get(dice.below(ladder.rungs.len()).min(dice.below(ladder.rungs.len())))?;
        Some((ladder.goal, *score, thing))
    }

    /// The best few of each ladder.
    pub fn leaders(&self, each: usize) -> impl Iterator<Item = &T> {
        self.all.iter().flat_map(move |it| it.rungs.iter().take(each)).map(|(_, thing)| thing)
    }

    /// Empties a ladder, and returns what it held.
    pub fn take(&mut self, goal: G) -> Vec<T> {
        self.ladder(goal).rungs.drain(..).map(|(_, thing)| thing).collect()
    }

    fn ladder(&mut self, goal: G) -> &mut Ladder<G, T> {
        let place = *self.places.entry(goal).or_insert_with(|| {
            self.all.push(Ladder { goal, rungs: Vec::new(), effort: [0; 2] });
            self.all.len() - 1
        });
        &mut self.all[place]
    }
}
