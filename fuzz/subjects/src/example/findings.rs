//! Shrinks an example's failure to a finding, and reads one back.

use std::time::Duration;

use banrye_harness::Retrial;
use banrye_process::interrupt;
use banrye_report::{Error, Finding, Result};
use banrye_search::Budget;
use banrye_search::remote::{self, Draft};
use banrye_steer::subject::{Case, Subject};

use super::steadiness::contents;
use super::{Example, case, draft};
use crate::cuts::cut;
use crate::typed::Typed;

impl Example {
    /// First to the fewest inputs, and then each of those. `None` if the file does not fail again.
    pub(super) fn shrunk(&self, file: &[Case], retrial: &dyn Retrial<Case>) -> Option<Finding> {
        let (mut file, retrial) = (
            Vec::from_iter(file.iter().map(draft).cloned()),
            Typed(retrial, |it: &Draft| case(it.clone())),
        );
        let (like, patience) = (
            retrial.failure(&file)?,
            Budget::lasting(Duration::from_secs(30), Some(&interrupt::FLAG)),
        );
        file.truncate(like.case + 1);
        // What a function keeps in a static is gone only in a new process.
        let fails = |file: &[Draft]| {
            !file.is_empty() && retrial.failure(file).is_some_and(|it| it.bug() == like.bug())
        };
        if file.len() > 1 && fails(&file[like.case..]) {
            file.drain(..like.case);
        }
        let mut smaller = file.clone();
        let mut minimal = smaller.len() == 1
            || cut(&mut smaller, 1, || patience.is_over(), |files| fails(&files[0]).then_some(0));
        for index in (0..smaller.len()).rev().take_while(|_| !patience.is_over()) {
            let others = smaller.clone();
            let with = |draft: &Draft| {
                [&others[..index], std::slice::from_ref(draft), &others[index + 1..]].concat()
            };
            minimal &= self.inputs.minimize(
                &mut smaller[index],
                if others.len() == 1 { 16 } else { 1 },
                &|| patience.is_over(),
                &mut |drafts| match others.len() {
                    1 => retrial.first_failing(&Vec::from_iter(drafts.iter().map(with)), &like),
                    _ => fails(&with(&drafts[0])).then_some(0),
                },
            );
        }
        let (file, failure, minimal) = retrial
            .failure(&smaller)
            .map_or((file, like, false), |it| (smaller, it, minimal && !patience.is_over()));
        let notes = Vec::from_iter(
            (file.len() > 1).then(|| "It takes all of these inputs, one after another.".into()),
        );
        let file = Vec::from_iter(file.into_iter().map(case));
        let bytes = Some(file.iter().map(|it| hex::encode(it.bytes()) + "\n").collect());
        Some(Finding {
            puzzle: remote::ANSWER.into(),
            minimal,
            notes,
            bytes,
            ..failure.of(&self.name, 0).on_text(self.text(&file))
        })
    }

    /// The inputs of a stored finding. They must still be what its text says.
    pub fn stored(&self, bytes: &str, text: &str) -> Result<Vec<Case>> {
        let file: Result<Vec<_>, _> = bytes
            .lines()
            .map(|line| hex::decode(line.trim()).map(|it| case(Draft::of_bytes(&it))))
            .collect();
        let stale = || {
            Error::Usage(format!(
                "the finding's bytes do not make its input any more; has the input type of {} changed?",
                self.name
            ))
        };
        file.ok()
            .filter(|file| !file.is_empty() && contents(&self.text(file)) == contents(text))
            .ok_or_else(stale)
    }
}
