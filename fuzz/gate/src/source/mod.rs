//! banrye's own source: the `checkout`, a `tree` of its files, and the `stage` where
//! `cargo` builds trees. `incremental` mends what a killed build leaves.

pub mod cargo;
pub mod checkout;
pub mod incremental;
pub mod stage;
pub mod tree;
