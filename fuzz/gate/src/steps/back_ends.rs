//! Which back ends the gate compares. It asks the builds, since its own program may be older
//! than the change.

use std::path::Path;

use banrye_probe::back_ends::DEFAULT;
use banrye_report::{Error, Result};

use crate::probe::Probe;

/// Those of a build, with the default last.
pub fn of(program: &Path, puzzle: &str) -> Result<Vec<String>> {
    let names = Probe::back_ends(program, puzzle)?;
    if names.is_empty() {
        return Err(Error::Inconclusive(format!("the probe lists no back end for {puzzle}")));
    }
    Ok(names)
}

/// One of the candidate's back ends, and the base's that it is held to.
pub struct BackEndPair {
    /// The base's, and then the candidate's.
    pub names: [String; 2],
    pub is_default: bool,
}

/// One for each of the candidate's back ends. A new one is held to the portable one, which is the
/// least that its CPUs had before.
pub fn pair(base: &[String], candidate: &[String]) -> Vec<BackEndPair> {
    let pair = |(name, number): (&String, usize)| {
        let is_default = number == candidate.len();
        let other = if base.contains(name) { name } else { &candidate[0] };
        BackEndPair {
            names: [if is_default { DEFAULT } else { other }, name].map(String::from),
            is_default,
        }
    };
    candidate.iter().zip(1..).map(pair).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_back_end_is_compared_whichever_the_default_is() {
        let names = |names: &str| names.split(' ').map(String::from).collect::<Vec<_>>();
        assert_eq!(
            super::pair(&names("plain wide core"), &names("plain wide new core"))
                .into_iter()
                .map(|it| it.names)
                .collect::<Vec<_>>(),
            [["plain", "plain"], ["wide", "wide"], ["plain", "new"], ["core", "core"]]
        );
    }
}
