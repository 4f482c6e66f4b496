//! Whether a solver's memory grows from case to case.

use std::collections::HashSet;

use banrye_report::{Failure, Kind, Result, Retrial, counted, number};

use crate::launch::Probe;
use crate::pair::encode;
use crate::subject::{Case, Subject};

/// In bytes. A smaller difference is not worth a word.
pub const SLACK: i64 = 4096;
/// One solver meets a file at least this often, and meets at least this many cases in all.
const LAPS: usize = 4;
const CASES: usize = 8192;
/// It meets fewer if they would take more than this.
const MOST_BYTES: usize = 128 << 20;
/// Buffers grow a few times each. More cases than this that all need more memory are a leak.
const MOST_GROWERS: usize = 128;

/// Looks for a leak in one probe.
pub struct LeakMeter<'m>(Probe<'m>, &'m dyn Subject);

impl<'m> LeakMeter<'m> {
    /// The probe must count its allocations.
    pub fn new(subject: &'m dyn Subject, probe: Probe<'m>) -> Self {
        Self(Probe { is_weighed: true, ..probe }, subject)
    }

    /// A solver may keep buffers for its largest cases. Then the few cases that made them
    /// grow explain all that it keeps. Memory that they do not explain, and that grows late
    /// in the run, is a leak.
    pub fn growth(&self, file: &[Case]) -> Result<Option<Failure>> {
        let kept = |cases: &[Case], laps: usize| -> Result<Result<Vec<i64>, Failure>> {
            let file = encode(&[cases]).remove(0).0;
            let (replies, death) = self
                .0
                .run(&[(file.iter().cycle().take(laps * file.len()).cloned().collect(), None)])?;
            let kept = replies.iter().flat_map(|it| &it.readings).map(|it| it.kept);
            Ok(death
                .map(|death| Failure { case: cases.len() - 1, ..death })
                .map_or(Ok(kept.collect()), Err))
        };
        let kept_by_all = match kept(
            file,
            LAPS.max(
                (CASES / self.1.scarcity()).min(MOST_BYTES / (1 + file[0].bytes().len()))
                    / file.len(),
            ),
        )? {
            Ok(kept) => kept,
            Err(death) => return Ok(Some(death)),
        };
        let (mut most, mut records) = (0, Vec::new());
        for (index, &bytes) in kept_by_all.iter().enumerate() {
            records.extend((bytes > most).then_some(index));
            most = most.max(bytes);
        }
        // New cases expose a memo that grows, and repeated ones a log that does.
        let is_late = |index: &usize| {
            (file.len() / 2..file.len()).contains(index) || *index >= kept_by_all.len() / 2
        };
        if !records.iter().any(is_late) {
            return Ok(None);
        }
        let mut seen = HashSet::new();
        let growers = records
            .iter()
            .map(|index| &file[index % file.len()])
            .filter(|&it| seen.insert(it.bytes()));
        let growers: Vec<Case> = growers.take(MOST_GROWERS).cloned().collect();
        let explained = kept(&growers, 2)?.unwrap_or_default().into_iter().max().unwrap_or(most);
        let [few, all] =
            [(explained, 2 * growers.len()), (most, kept_by_all.len())].map(|(bytes, cases)| {
                format!("{} bytes after {}", number(bytes as u64), counted(cases, "case"))
            });
        let summary = format!("keeps more memory the more it solves: {few}, and {all}");
        let failure = Failure::new(Kind::MemoryGrowth, summary)
            .showing(few + ", and no more later\n", all + "\n");
        Ok((most > explained + SLACK).then(|| failure.of_core(self.0.back_end, file.len() - 1)))
    }
}

impl Retrial<Case> for LeakMeter<'_> {
    fn group(&self) -> usize {
        2
    }

    fn failure(&self, file: &[Case]) -> Option<Failure> {
        self.growth(file).ok()?
    }
}
