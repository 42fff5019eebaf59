use std::iter::FusedIterator;
use std::sync::Arc;

use super::{Arena, Cursor, FLAT_MOVES};
use crate::puzzle::Move;

/// A lazy iterator over the moves of a [`Plan`](super::Plan). `nth` and `skip` jump.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Moves {
    arena: Arc<Arena>,
    cursor: Cursor,
    /// A few hundred moves made ready at once, so that `next` is a load and a comparison.
    ready: Vec<Move>,
    taken: usize,
}

impl Moves {
    pub(super) fn new(arena: Arc<Arena>, cursor: Cursor) -> Self {
        Self { arena, cursor, ready: Vec::new(), taken: 0 }
    }

    #[inline(never)]
    fn refill(&mut self) -> bool {
        self.ready.clear();
        self.taken = 0;
        while self.ready.len() < FLAT_MOVES as usize {
            let Some(part) = self.cursor.next(&self.arena, FLAT_MOVES) else { break };
            self.arena.flatten(part, &mut self.ready);
        }
        !self.ready.is_empty()
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.taken == self.ready.len() && !self.refill() {
            return None;
        }
        self.taken += 1;
        Some(self.ready[self.taken - 1])
    }

    fn nth(&mut self, n: usize) -> Option<Move> {
        let near = n.min(self.ready.len() - self.taken);
        self.taken += near;
        self.cursor.skip(&self.arena, (n - near).into(), |_| {});
        self.next()
    }

    fn fold<B, F: FnMut(B, Move) -> B>(mut self, mut value: B, mut f: F) -> B {
        loop {
            value = self.ready[self.taken..].iter().copied().fold(value, &mut f);
            if !self.refill() {
                return value;
            }
        }
    }
}

impl FusedIterator for Moves {}
