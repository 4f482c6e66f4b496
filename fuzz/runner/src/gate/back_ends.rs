//! Which back ends the gate compares. It asks the builds, since its own program may be older than the change.

use std::path::Path;

use banrye_probe::back_ends::DEFAULT;

use crate::error::{Error, Result};
use crate::probe::Probe;

/// Those of a build, with the default last.
pub fn of(program: &Path, puzzle: &str) -> Result<Vec<String>> {
    let names = Probe::back_ends(program, puzzle)?;
    if names.is_empty() {
        return Err(Error::Inconclusive(format!("the probe lists no back end for {puzzle}")));
    }
    Ok(names)
}

/// Each of the candidate's back ends, after the base's that it is held to.
pub fn paired([base, candidate]: [&Path; 2], puzzle: &str) -> Result<Vec<[String; 2]>> {
    Ok(pair(&Probe::back_ends(base, puzzle)?, &of(candidate, puzzle)?))
}

/// A new back end is held to the portable one, which is the least that its CPUs had before.
fn pair(base: &[String], candidate: &[String]) -> Vec<[String; 2]> {
    let (default, others) = candidate.split_last().expect("there is one");
    let with_base = |name: &String| {
        [if base.contains(name) { name } else { &candidate[0] }.clone(), name.clone()]
    };
    others.iter().map(with_base).chain([[DEFAULT.into(), default.clone()]]).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_back_end_is_compared_whichever_the_default_is() {
        let names = |names: &str| names.split(' ').map(String::from).collect::<Vec<_>>();
        assert_eq!(
            super::pair(&names("plain wide core"), &names("plain wide new core")),
            [["plain", "plain"], ["wide", "wide"], ["plain", "new"], ["core", "core"]]
        );
    }
}
