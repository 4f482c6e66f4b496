//! How much of the heap a solver takes for one case, and whether that grows from case to case.

use std::collections::HashSet;

use banrye_harness::{Failure, File, Retrial, Rules};
use banrye_probe::Task;
use banrye_report::{Error, Kind, Result, counted, number};

use super::launch::Probe;

/// In bytes. A smaller difference is not worth a word.
pub const SLACK: i64 = 4096;
/// One solver meets a file at least this often, and meets at least this many cases in all.
const LAPS: usize = 4;
const CASES: usize = 8192;
/// Buffers grow a few times each. More cases than this that all need more memory are a leak.
const MOST_GROWERS: usize = 128;

pub struct HeapMeter<'s>(pub &'s Probe);

impl HeapMeter<'_> {
    /// The most bytes that a fresh solver takes for each case.
    pub fn peaks<P: Rules>(&self, cases: &[P::Case]) -> Result<Vec<i64>> {
        let readings = self.0.run::<P>(Task::Weigh, 1, &cases.chunks(1).collect::<Vec<_>>())?;
        match readings.death {
            Some(death) => Err(Error::Inconclusive(format!("{} {}", death.engine, death.summary))),
            None => Ok(readings.files.iter().flatten().map(|&[peak, _]| peak).collect()),
        }
    }

    /// A solver may keep buffers for its largest cases. Then the few cases that made them
    /// grow explain all that it keeps. Memory that they do not explain, and that grows late
    /// in the run, is a leak.
    pub fn growth<P: Rules>(&self, file: &[P::Case]) -> Result<Option<Failure>> {
        let kept = |cases: &[P::Case], laps: usize| -> Result<Result<Vec<i64>, Failure>> {
            let readings = self.0.run::<P>(Task::Weigh, laps as u64, &[cases])?;
            let kept = readings.files.iter().flatten().map(|&[_, kept]| kept);
            Ok(readings.death.map_or(Ok(kept.collect()), Err))
        };
        let kept_by_all = match kept(file, LAPS.max(CASES / file.len()))? {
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
        let growers =
            records.iter().map(|index| &file[index % file.len()]).filter(|&it| seen.insert(it));
        let growers: File<P> = growers.take(MOST_GROWERS).cloned().collect();
        let explained = kept(&growers, 2)?.unwrap_or_default().into_iter().max().unwrap_or(most);
        let [few, all] =
            [(explained, 2 * growers.len()), (most, kept_by_all.len())].map(|(bytes, cases)| {
                format!("{} bytes after {}", number(bytes as u64), counted(cases, "case"))
            });
        let summary = format!("keeps more memory the more it solves: {few}, and {all}");
        let failure = Failure::new(Kind::MemoryGrowth, summary)
            .showing(few + ", and no more later\n", all + "\n");
        Ok((most > explained + SLACK).then(|| failure.of_core(&self.0.engine, file.len() - 1)))
    }
}

impl<P: Rules> Retrial<P> for HeapMeter<'_> {
    const GROUP: usize = 2;

    fn failure(&self, file: &[P::Case]) -> Option<Failure> {
        self.growth::<P>(file).ok()?
    }
}
