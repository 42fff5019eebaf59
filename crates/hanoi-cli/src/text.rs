//! Words and figures for people and for JSON.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use hanoi_core::{BigUint, Move, Pegs};
use serde_json::{Value, json};

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const STRONG: Style = Style::new().bold();

pub fn error(error: &anyhow::Error) {
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", inert(&format!("{error:#}")));
}

pub fn note(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{STRONG}note:{STRONG:#} {}", inert(&message.to_string()));
}

/// Spells out the characters that would steer a terminal or reorder a line.
pub fn inert(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            _ if steers(c) => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    shown
}

/// One line of JSON that is safe on a terminal too: JSON itself leaves some controls raw.
pub fn json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_else(|_| "null".into());
    if json.bytes().all(|byte| byte < 0x7f) {
        return json;
    }
    json.chars().map(|c| if steers(c) { format!("\\u{:04x}", c as u32) } else { c.into() }).collect()
}

fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `1 move`, `2 moves`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The number itself, or its leading digits and its size where it has more than `most` digits.
pub fn rounded(number: &BigUint, most: usize) -> String {
    let digits = number.to_string();
    if digits.len() <= most { digits } else { format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1) }
}

pub fn move_line(step: Move, pegs: &Pegs) -> String {
    format!("Move {} from {} to {}", step.disk, pegs.name(step.from), pegs.name(step.to))
}

pub fn move_json(step: Move, pegs: &Pegs) -> Value {
    json!({"disk": step.disk, "from": pegs.name(step.from), "to": pegs.name(step.to)})
}

/// `left [3, 1]  mid [2]  right []`.
pub fn stacks(stacks: &[impl AsRef<[u16]>], pegs: &Pegs) -> String {
    let stack = |(name, stack): (&String, &[u16])| format!("{name} {stack:?}");
    pegs.names().iter().zip(stacks.iter().map(AsRef::as_ref)).map(stack).collect::<Vec<_>>().join("  ")
}

pub fn note_if_unproven(proven: bool) {
    if !proven {
        note("this is the best known solution, not a proven shortest one; --exact runs a search");
    }
}

/// The complaint about a step that lies after the last.
pub fn beyond(step: &BigUint, length: &BigUint) -> String {
    format!("there is no step {}: the last is step {}", rounded(step, 40), rounded(length, 40))
}
