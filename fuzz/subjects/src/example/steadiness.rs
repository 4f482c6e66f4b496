//! Makes sure that a difference between the sides would mean something.

use banrye_report::{Error, Result};
use banrye_runtime::digest;
use banrye_runtime::protocol::DEFAULT;
use banrye_search::remote;
use banrye_steer::launch::Probe;
use banrye_steer::pair::{QUICK_PATIENCE, singly};
use banrye_steer::subject::{Case, Subject};

use super::Example;

const BASE: usize = 0;
const CANDIDATE: usize = 1;

/// A digest of `Debug` text that does not depend on the order of a set's or a map's items.
pub fn contents(text: &str) -> u64 {
    text.split([',', '{', '}']).map(|part| digest(part.trim())).fold(0, u64::wrapping_add)
}

impl Example {
    /// An error unless both sides decode the same inputs, and each answers alike in so many new processes.
    pub(super) fn hold_steady(&self, cases: &[Case], runs: usize) -> Result<()> {
        let texts = [
            self.results(BASE, remote::TEXT, cases)?,
            self.results(CANDIDATE, remote::TEXT, cases)?,
        ];
        let cause = "does not make the same input of the same bytes on both sides; define the input's type in the example";
        self.refuse(cause, cases, texts.each_ref(), |one, other| contents(one) != contents(other))?;
        let backwards = Vec::from_iter(cases.iter().rev().cloned());
        for (side, name) in [(BASE, "base"), (CANDIDATE, "candidate")] {
            let cause = format!(
                "differs from itself from run to run, in the {name}; return an answer with no HashMap's order, address or time in it"
            );
            let first = self.results(side, remote::ANSWER, cases)?;
            for _ in (1..runs).take_while(|_| first.len() == cases.len()) {
                // The base is what both are held to, so its answers must not depend on their order either.
                let mut again = self.results(
                    side,
                    remote::ANSWER,
                    if side == BASE { &backwards } else { cases },
                )?;
                if side == BASE {
                    again.resize(cases.len(), "a death".into());
                    again.reverse();
                }
                self.refuse(&cause, cases, [&first, &again], |one, other| one != other)?;
            }
        }
        Ok(())
    }

    /// What an offer gives in a new process, up to any death. The search will tell of the candidate's.
    fn results(&self, side: usize, offer: &str, cases: &[Case]) -> Result<Vec<String>> {
        let probe = Probe { is_fresh: true, ..self.builds[side].probe(offer, DEFAULT) };
        let patience = if side == CANDIDATE && offer == remote::ANSWER {
            QUICK_PATIENCE
        } else {
            probe.patience
        };
        let (replies, _) = Probe { patience, ..probe }.run(&singly(cases))?;
        Ok(replies.into_iter().flat_map(|it| it.readings).map(|it| it.answer.result).collect())
    }

    /// An error that shows the smallest case on which two lists of results differ, if there is one.
    fn refuse(
        &self,
        cause: &str,
        cases: &[Case],
        [ones, others]: [&Vec<String>; 2],
        differ: fn(&str, &str) -> bool,
    ) -> Result<()> {
        let unlike = cases.iter().zip(ones.iter().zip(others)).filter(|(_, it)| differ(it.0, it.1));
        let Some((case, (one, other))) = unlike.min_by_key(|(case, _)| case.bytes().len()) else {
            return Ok(());
        };
        let (name, input) = (&self.name, self.text(std::slice::from_ref(case)));
        Err(Error::Inconclusive(format!(
            "{name} {cause}\ninput: {:.600}\none: {one:.600}\nother: {other:.600}",
            input.trim_end()
        )))
    }
}
