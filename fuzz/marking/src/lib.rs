//! Writes calls of the `hooks` into the changed lines, so that a build says what those do.
//!
//! This is done in the source, where a line and a condition are what the author wrote. In optimized
//! code they are merged, moved or gone. No line is added, so a panic names the right one.
//!
//! | File | Job |
//! |---|---|
//! | `marker`, `macros` | Write the calls |
//! | `hooks`, `constant_hooks` | What they lead to |
//! | `declarations` | The names and the constants in some lines |

pub mod declarations;
#[cfg(test)]
#[allow(dead_code, unsafe_code, reason = "it is compiled here only to be checked")]
mod hooks;
mod macros;
mod marker;
#[cfg(test)]
mod tests;

pub use marker::mark;

/// A crate's root with the modules that its sites call. Those in a `const fn` or a macro need an
/// unstable intrinsic, so they are only there if there are such sites.
pub fn rooted(source: &str, has_constant_sites: bool) -> String {
    let [features, constant] = match has_constant_sites {
        true => [
            "#![feature(core_intrinsics, const_eval_select)] ",
            concat!("pub mod constant {\n", include_str!("constant_hooks.rs.txt"), "}"),
        ],
        false => [""; 2],
    };
    let (source, hooks) = (source.trim_start_matches('\u{feff}'), include_str!("hooks.rs"));
    format!("{features}{source}\n#[doc(hidden)]\npub mod banrye_hooks {{\n{hooks}{constant}}}\n")
}

/// Whether marked source has a site that is in a `const fn` or a macro.
pub fn has_constant_sites(marked: &str) -> bool {
    marked.contains("banrye_hooks::constant")
}
