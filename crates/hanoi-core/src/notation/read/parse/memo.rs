//! The fast path. A long list has only a few hundred distinct lines, so each is read once.
//!
//! The text is cut where the last move ended, and a piece that was read before is looked up whole.
//! A wrong cut only misses, so the result never depends on it.

use std::ops::{ControlFlow, Range};

use rustc_hash::FxHashMap;

use super::{Listener, Place, Said};
use crate::notation::read::source::Source;

const MOST_ENTRIES: usize = 1 << 14;
const LONGEST_PIECE: usize = 400;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// `None` for a blank line.
    pub said: Option<Said>,
    /// The piece's last bytes that belong to what follows.
    pub keep: u8,
    /// The line breaks before the move, and in all.
    pub breaks: (u16, u16),
}

/// A piece ends with the `count`th `byte`, and has a step number as its `step`th run of digits.
#[derive(Clone, Copy, Default, PartialEq)]
struct Cut {
    byte: u8,
    count: usize,
    step: Option<usize>,
}

#[derive(Default)]
pub(super) struct Memo {
    cut: Cut,
    known: FxHashMap<Box<[u8]>, Entry>,
    key: Vec<u8>,
}

impl Memo {
    /// Remembers a piece. `step` is where its step number begins.
    pub fn learn(&mut self, piece: &[u8], step: Option<usize>, entry: Entry) {
        let Some(&byte) = piece.last().filter(|_| piece.len() <= LONGEST_PIECE) else { return };
        let step = step.and_then(|start| digit_runs(piece).position(|run| run.start == start));
        let cut = Cut { byte, count: memchr::memchr_iter(byte, piece).count(), step };
        if entry.said.is_some() {
            // Keys made with another step's place could mean something else.
            if cut.step != self.cut.step {
                self.known.clear();
            }
            self.cut = cut;
        }
        if self.known.len() == MOST_ENTRIES {
            self.known.clear();
        }
        self.known.insert(key(piece, self.cut.step, &mut self.key).into(), entry);
    }

    /// Passes over all the known pieces that come next.
    pub fn replay(&mut self, source: &mut Source, listener: &mut impl Listener) -> ControlFlow<()> {
        let (text, Cut { byte, count, step }) = (source.rest(), self.cut);
        let (mut at, mut line, mut flow) = (0, source.line, ControlFlow::Continue(()));
        while flow.is_continue()
            && let Some(length) = piece_length(&text[at..], byte, count)
        {
            let piece = &text[at..at + length];
            let Some(entry) = self.known.get(key(piece, step, &mut self.key)) else { break };
            if let Some(said) = entry.said {
                flow = listener.moved(said, Place { line: line + u64::from(entry.breaks.0), text: piece });
            }
            at += length - usize::from(entry.keep);
            line += u64::from(entry.breaks.1);
        }
        source.pass_lines(at, line - source.line);
        flow
    }
}

/// Looks at eight bytes at a time, which for short lines beats a call to `memchr`.
#[inline]
fn piece_length(text: &[u8], byte: u8, mut count: usize) -> Option<usize> {
    const LOW: u64 = u64::from_ne_bytes([0x7f; 8]);
    for (index, word) in text[..text.len().min(LONGEST_PIECE)].as_chunks::<8>().0.iter().enumerate() {
        let differs = u64::from_le_bytes(*word) ^ u64::from_ne_bytes([byte; 8]);
        let mut hits = !(((differs & LOW) + LOW) | differs | LOW);
        while hits != 0 {
            if count <= 1 {
                return Some(index * 8 + hits.trailing_zeros() as usize / 8 + 1);
            }
            count -= 1;
            hits &= hits - 1;
        }
    }
    None
}

#[inline]
fn digit_runs(piece: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + piece[end..].iter().position(u8::is_ascii_digit)?;
        end = start + piece[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        Some(start..end)
    })
}

/// The piece with one digit in place of its step number.
#[inline]
fn key<'a>(piece: &'a [u8], step: Option<usize>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
    let Some(run) = step.and_then(|step| digit_runs(piece).nth(step)) else { return piece };
    if run.start == 0 {
        // Keeping the last digit makes ten times the keys, and spares a copy.
        return &piece[run.end - 1..];
    }
    buffer.clear();
    buffer.extend_from_slice(&piece[..run.start]);
    buffer.extend_from_slice(&piece[run.end - 1..]);
    buffer
}
