//! An answer against the right one.

use super::Complaint;
use crate::outcome::finding::{Oracle, judge_output};

/// `expected` holds the right answers of the file so far, this case's last.
pub(super) fn check(expected: &[i64], answer: i64) -> Option<Complaint> {
    let (&right, earlier) = expected.split_last()?;
    (answer != right).then(|| {
        let outputs = [right, answer].map(|last| judge_output(&[earlier, &[last]].concat()));
        Complaint::new(Oracle::Answer, format!("answers {answer}, but spec says {right}"), outputs)
    })
}
