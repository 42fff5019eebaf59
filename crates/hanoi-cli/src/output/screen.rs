//! The last guard before a terminal: whatever a command prints, no peg's name reorders a line.

use crate::text;

/// Spells out direction overrides in a stream of UTF-8 that is cut anywhere.
#[derive(Default)]
pub struct Screen {
    /// The beginning of a character whose rest is still to come.
    unfinished: Vec<u8>,
}

impl Screen {
    pub fn filter(&mut self, bytes: &[u8]) -> String {
        self.unfinished.extend(bytes);
        let whole = match std::str::from_utf8(&self.unfinished) {
            Err(error) if error.error_len().is_none() => error.valid_up_to(),
            _ => self.unfinished.len(),
        };
        let shown = text::in_order(&String::from_utf8_lossy(&self.unfinished[..whole]));
        self.unfinished.drain(..whole);
        shown
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_override_is_found_wherever_the_stream_is_cut() {
        let line = "\x1b[1m左\u{202e}é\n".as_bytes();
        for size in 1..=line.len() {
            let mut screen = Screen::default();
            let shown: String = line.chunks(size).map(|chunk| screen.filter(chunk)).collect();
            assert_eq!(shown, "\x1b[1m左\\u202eé\n");
        }
    }
}
