//! How much checking a file of cases gets.

use crate::Role;

/// Which engines and oracles a file goes through. Brute force is thousands of times slower than
/// the core, so leaving some out buys many more cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every engine, under every oracle.
    Everything,
    /// Every oracle, without the ports.
    NoPorts,
    /// Every engine, without relations and text.
    /// For enumerations, which hold each related case too.
    Enumerated,
    /// The core's plays and relations, which need no brute force.
    SelfChecks,
    /// Single steps, with no search.
    Steps,
}

impl Scope {
    pub(crate) fn includes(self, role: Role) -> bool {
        match self {
            Self::NoPorts => role != Role::Port,
            Self::SelfChecks => role == Role::Core,
            _ => true,
        }
    }
}
