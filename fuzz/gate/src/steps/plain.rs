//! The probes of both cores as users build them, on which costs are compared.

use std::path::PathBuf;

use banrye_harness::Rules;
use banrye_report::Result;

use super::back_ends::{self, BackEndPair};
use super::change::Change;
use crate::probe::Probe;
use crate::source::stage::Stage;

pub struct PlainBuilds {
    /// The base's commit.
    pub commit: String,
    /// The base's probe, and then the candidate's.
    pub programs: [PathBuf; 2],
}

impl PlainBuilds {
    /// Builds the candidate's beside the base's, which is from [`Self::base`].
    pub fn of(stage: &Stage<'_>, change: &Change, base: PathBuf) -> Result<Self> {
        let programs = [base, stage.probe(&change.candidate, &[])?];
        Ok(Self { commit: change.commit.clone(), programs })
    }

    /// Both get the candidate's probe if the base's is another, so that they time the same work.
    pub fn base(stage: &Stage<'_>, Change { base, candidate, .. }: &Change) -> Result<PathBuf> {
        // A change to the core's API may keep the candidate's probe from building around the base.
        let differs = base.differences(candidate).any(|path| path.starts_with("fuzz/probe"));
        let hybrid = differs.then(|| stage.probe(&candidate.with_core_of(base), &[]).ok());
        hybrid.flatten().map_or_else(|| stage.probe(base, &[]), Ok)
    }

    /// For each back end, the base's and the candidate's.
    pub fn probes<P: Rules>(&self) -> Result<Vec<[Probe; 2]>> {
        let probes = |BackEndPair { names, .. }| {
            [0, 1].map(|side| Probe::new(&self.programs[side], &names[side]))
        };
        Ok(self.back_ends(P::NAME)?.into_iter().map(probes).collect())
    }

    /// The same by name.
    pub fn back_ends(&self, puzzle: &str) -> Result<Vec<BackEndPair>> {
        let [base, candidate] = &self.programs;
        Ok(back_ends::pair(&Probe::back_ends(base, puzzle)?, &back_ends::of(candidate, puzzle)?))
    }
}
