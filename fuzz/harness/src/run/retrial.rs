//! The one route from a failure to a finding: try the file again, shrink it, and confirm it.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use banrye_report::Finding;
use banrye_search::Budget;

use crate::oracle::relation::relatives;
use crate::shrink::{LONG_FILE, standing};
use crate::{Failure, File, Puzzle, Retrial, Rules, Shrinker, Standing};

/// Only a fault that needs a huge board comes near this.
const PATIENCE: Duration = Duration::from_secs(120);
const SHORT_PATIENCE: Duration = Duration::from_secs(20);

/// A file that failed, on its way to becoming a finding.
pub struct FailingFile<'l, P: Rules> {
    /// The smallest so far that fails.
    pub file: File<P>,
    /// How `file` fails.
    pub failure: Failure,
    /// Whether no step makes the file smaller.
    pub is_minimal: bool,
    /// When to give up shrinking.
    pub patience: Budget<'l>,
}

impl<'l, P: Puzzle> FailingFile<'l, P> {
    /// Drops the cases after the one that failed. Setting `stop` ends any shrinking.
    pub fn new(mut file: File<P>, failure: Failure, stop: &'l AtomicBool) -> Self {
        file.truncate(failure.case + 1);
        let patience = if file.len() > LONG_FILE { SHORT_PATIENCE } else { PATIENCE };
        Self { file, failure, is_minimal: false, patience: Budget::lasting(patience, Some(stop)) }
    }

    /// For a retrial whose every try is slow, or that may need the largest case there is.
    pub fn in_haste(self) -> Self {
        Self { patience: Budget::lasting(SHORT_PATIENCE, self.patience.stop), ..self }
    }

    /// Takes up the first of these files that fails. False if none does.
    pub fn adopt(
        &mut self,
        retrial: &dyn Retrial<P::Case>,
        files: impl IntoIterator<Item = File<P>>,
    ) -> bool {
        for file in files {
            if let Some(failure) = retrial.failure(&file) {
                (self.file, self.failure, self.is_minimal) = (file, failure, false);
                return true;
            } else if self.patience.is_over() {
                break;
            }
        }
        false
    }

    /// For a retrial in which an engine only solves the file. The checks also put relatives of the
    /// last case to it, and a crash may be theirs.
    pub fn adopt_culprit(&mut self, retrial: &dyn Retrial<P::Case>) -> bool {
        let last = self.file[self.file.len() - 1].clone();
        self.adopt(retrial, [vec![last.clone()], self.file.clone()]) || {
            let relatives = relatives::<P>(&last);
            self.adopt(retrial, relatives.chunks(1).chain([&relatives[..]]).map(<[_]>::to_vec))
        }
    }

    /// The file stays as it is unless the retrial confirms the smaller one.
    pub fn shrink(&mut self, retrial: &dyn Retrial<P::Case>) -> bool {
        let (mut smaller, should_stop) = (self.file.clone(), || self.patience.is_over());
        // A finding may shrink to a corner case, but one within the judge's limits stays so.
        let standing = standing::<P>(&smaller).max(Standing::Corner);
        let shrinker = Shrinker { standing, group: retrial.group(), should_stop: &should_stop };
        let is_minimal =
            shrinker.shrink::<P>(&mut smaller, |files| retrial.first_failing(files, &self.failure));
        let is_confirmed = self.adopt(retrial, [smaller]);
        self.is_minimal = is_confirmed && is_minimal;
        is_confirmed
    }

    /// The finding, once the file is as small as this retrial can make it.
    pub fn shrunk(mut self, retrial: &dyn Retrial<P::Case>) -> Finding {
        self.shrink(retrial);
        self.into_finding()
    }

    /// The finding for the file as it stands, with no more shrinking.
    pub fn into_finding(self) -> Finding {
        Finding { minimal: self.is_minimal, ..P::finding(self.failure, &self.file) }
    }
}
