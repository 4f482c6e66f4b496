//! Colours for the terminal, and text that no terminal obeys.

use anstyle::{AnsiColor, Style};

/// For headings.
pub const BOLD: Style = Style::new().bold();
/// For failures and errors, and in drawings for the launch and what a shot destroys.
pub const RED: Style = AnsiColor::Red.on_default().bold();
/// For a pass, and for highlights in drawings.
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
/// For warnings, and for what is inconclusive.
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// Someone's text, with nothing left in it that a terminal would obey.
pub fn inert(text: &str) -> String {
    text.replace("\r\n", "\n")
        .replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}
