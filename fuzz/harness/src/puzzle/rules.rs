//! What a puzzle says about its engines' results, beyond that they must equal `spec`'s.

use std::cmp::Ordering;

use banrye_reference::Cell;
use banrye_reference::c_array::{Kind, Stray};

use super::Puzzle;

/// A change to a case with a known effect on its answer.
pub struct Relation<P: Puzzle> {
    pub name: &'static str,
    /// The changed case, if it is within the limits and the relation applies.
    pub change: fn(&P::Case) -> Option<P::Case>,
    /// Whether the changed case's answer may compare with the original's in this way.
    pub allows: fn(Ordering) -> bool,
}

/// One faulting site in the blog's code.
pub struct Defect<P: Puzzle> {
    pub engines: &'static [&'static str],
    pub function: &'static str,
    pub line: u32,
    pub kind: Kind,
    /// What goes wrong, in words.
    pub access: &'static str,
    /// A whole input on which it must fire, in each of its engines.
    pub witness: &'static str,
    /// Whether it may fire on this case, first at this index.
    pub condition: fn(&P::Case, Cell) -> bool,
}

impl<P: Puzzle> Defect<P> {
    pub fn name(&self) -> String {
        format!("{} {}:{} {}", self.engines.join(", "), self.function, self.line, self.access)
    }

    pub(crate) fn is_site_of(&self, engine: &str, stray: &Stray) -> bool {
        self.engines.contains(&engine)
            && (self.function, self.line, self.kind) == (stray.function, stray.line, stray.kind)
    }
}
