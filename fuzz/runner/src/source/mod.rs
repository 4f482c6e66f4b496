//! banrye's own source: the `checkout`, a `tree` of its files, and the `stage` where trees are built.

pub mod checkout;
pub mod incremental;
pub mod stage;
pub mod tree;
