//! What all SVG pictures share.

use std::fmt;

use super::palette::{Colour, GROUND, INK, WOOD};
use crate::puzzle::reorders;

pub(super) struct Hex(pub Colour);

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Text that stays text. XML has no way to hold control characters, so they are replaced, and
/// with them what would reorder a caption.
pub(super) fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || reorders(c) || c == '\u{fffe}' || c == '\u{ffff}', "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub(super) fn document(width: i32, height: i32, title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"system-ui, sans-serif\" font-size=\"14\" text-anchor=\"middle\" fill=\"{}\">\n\
         <title>{}</title>\n\
         <rect x=\".5\" y=\".5\" width=\"{}\" height=\"{}\" rx=\"10\" fill=\"{}\" stroke=\"{}\" stroke-opacity=\".5\"/>\n{body}</svg>\n",
        Hex(INK),
        escape(title),
        width - 1,
        height - 1,
        Hex(GROUND),
        Hex(WOOD),
    )
}

/// Centred lines of text, the first with its baseline at `y`.
pub(super) fn lines(x: i32, y: i32, lines: &[String]) -> String {
    (0..)
        .zip(lines)
        .map(|(index, line)| format!("<text x=\"{x}\" y=\"{}\">{}</text>", y + 18 * index, escape(line)))
        .collect()
}
