//! One back end of a traced candidate against the base, on many files at once.

use banrye_harness::{Engines, FailingFile, Failure, File, Puzzle, Retrial, Trace};
use banrye_probe::Task;
use banrye_process::interrupt;
use banrye_report::{Finding, Kind, Result};

use super::tracer::Tracer;
use super::{Checks, Expected, Probe};

/// A file that fails, and how.
pub type Failed<P> = Option<(File<P>, Failure)>;

pub struct Comparison<'c> {
    pub tracer: &'c Tracer,
    /// The tracer's program.
    pub candidate: Probe,
    pub base: &'c Probe,
}

impl Comparison<'_> {
    /// The first file that fails, and the traces of those before it.
    pub fn first<P: Engines>(&self, files: &[File<P>]) -> Result<(Vec<Trace>, Failed<P>)> {
        let (traced, death) = self.tracer.run::<P::Case>(P::NAME, &self.candidate.engine, files)?;
        let mut traces = Vec::new();
        for ((file, traced), base) in files.iter().zip(traced).zip(self.bases::<P>(files)?) {
            if let Some(failure) = self.checks().wrong_answer::<P>(file, &base, &traced.answers) {
                return Ok((traces, Some((file.clone(), failure))));
            }
            traces.push(traced.trace);
        }
        let file = &files[traces.len().min(files.len() - 1)];
        Ok((traces, death.map(|death| (file.clone(), Failure { case: file.len() - 1, ..death }))))
    }

    /// The shrunk finding.
    pub fn finding<P: Puzzle>(&self, file: File<P>, failure: Failure) -> Finding {
        if failure.kind == Kind::WrongAnswer {
            return FailingFile::<P>::new(file, failure, &interrupt::FLAG).shrunk(self);
        }
        let shrunk = self.checks().finding::<P>(file.clone(), failure.clone());
        // An overflow or a debug assertion does not show in an ordinary build.
        shrunk.unwrap_or_else(|| failure.into_finding::<P>(&file, false)).shown_by("--checked")
    }

    /// The base's answers to each file. One solver meets them all, which is quicker. If it dies there are none.
    fn bases<P: Engines>(&self, files: &[File<P>]) -> Result<Vec<Vec<[i64; 2]>>> {
        let mut all =
            self.base.run::<P>(Task::Check, 1, &[files.concat()])?.files.into_iter().flatten();
        Ok(files.iter().map(|file| all.by_ref().take(file.len()).collect()).collect())
    }

    fn checks(&self) -> Checks<'_> {
        Checks { probe: &self.candidate, expected: Expected::Base(self.base) }
    }
}

/// The base stands in for `spec` while shrinking, and `spec` has the last word.
impl<P: Engines> Retrial<P> for Comparison<'_> {
    const GROUP: usize = 48;

    fn failure(&self, file: &[P::Case]) -> Option<Failure> {
        Some(self.first::<P>(&[file.to_vec()]).ok()?.1?.1)
    }

    fn first_failing(&self, files: &[File<P>], _: &Failure) -> Option<usize> {
        let trace = || self.tracer.run::<P::Case>(P::NAME, &self.candidate.engine, files);
        let (traced, bases) = rayon::join(trace, || self.bases::<P>(files));
        let mut pairs = traced.ok()?.0.into_iter().zip(bases.ok()?);
        pairs.position(|(traced, base)| !base.is_empty() && traced.answers != base)
    }
}
