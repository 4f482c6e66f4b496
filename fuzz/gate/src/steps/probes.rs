//! Builds the probe around the core, on a stage of its own.

use std::path::Path;
use std::sync::LazyLock;

use banrye_report::Error;
use banrye_runtime::protocol::GREETING;
use banrye_steer::launch::Program;

use super::builds::{Build, Builds};
use super::change::Change;
use crate::Checkout;
use crate::source::stage::Stage;
use crate::source::tree::Tree;

/// An edit shifts the code that follows it, which alone can change that code's time by a sixth. With each
/// function at the start of a page, one that is unchanged lies as it did.
const PAGE_ALIGNED: &str = "-Cllvm-args=-align-all-functions=12";

/// Makes the wanted builds while the work goes on.
pub fn beside<R>(
    checkout: &Checkout,
    cache: Option<&Path>,
    change: &Change,
    wanted: &[Build],
    work: impl FnOnce(&Builds) -> R,
) -> R {
    let (Change { base, candidate, .. }, stage) =
        (change, LazyLock::new(|| Stage::open(checkout, cache, "probes", &|_| {})));
    // The base's probe judges, so that a change cannot weaken it. An older one, or one that does
    // not build around the new core, gives way to the candidate's.
    let is_current =
        base.text("fuzz/runtime/src/protocol.rs".as_ref()).contains(&format!("{GREETING:?}"));
    let make = |_: usize, which: Build, tree: &Tree, flags: &[&str]| {
        let stage = stage.as_ref().map_err(Error::clone)?;
        let features = if which.is_traced() { "program,traced" } else { "program" };
        let flags = if which.is_plain() { &[PAGE_ALIGNED] } else { flags };

        let probe = |tree: &Tree| Program::open([stage.probe(tree, flags, features)?]);
        if !is_current {
            probe(&if which.is_of_base() { candidate.with_core_of(tree) } else { tree.clone() })
        } else if tree.with_probe_of(base).differences(tree).next().is_some() {
            probe(&tree.with_probe_of(base)).or_else(|_| probe(tree))
        } else {
            probe(tree)
        }
    };
    Builds::beside(change, (1, wanted), &make, |builds| work(&builds[0]))
}
