//! Numbers as reports spell them.

use thousands::Separable;

/// A count with thousands separators.
pub fn number(count: impl TryInto<u64>) -> String {
    count.try_into().unwrap_or(u64::MAX).separate_with_commas()
}

/// A count with its noun, such as `1 case` or `2,000 cases`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = number(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
