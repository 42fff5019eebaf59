//! The inner loops: one page's next layer, worked out in the first-level cache without branches.

use super::layer::Entries;
use super::space::{PAGE_WORDS, Space};

/// Between pages `bits` is all zero and `count` is 0.
pub(super) struct Scratch {
    bits: [u64; PAGE_WORDS],
    /// The words that have had a bit set. One more is written than is kept, hence the size.
    touched: [u16; 2 * PAGE_WORDS],
    masks: [u64; PAGE_WORDS],
    count: usize,
}

/// Spares the bounds check: no word's index is any larger.
#[inline(always)]
fn slot(word: u16) -> usize {
    usize::from(word) % PAGE_WORDS
}

impl Scratch {
    pub fn new() -> Box<Self> {
        Box::new(Self { bits: [0; PAGE_WORDS], touched: [0; 2 * PAGE_WORDS], masks: [0; PAGE_WORDS], count: 0 })
    }

    pub fn add(&mut self, word: u16, mask: u64) {
        self.count = self.add_at(self.count, word, mask);
    }

    #[inline(always)]
    fn add_at(&mut self, count: usize, word: u16, mask: u64) -> usize {
        let old = self.bits[slot(word)];
        self.bits[slot(word)] = old | mask;
        self.touched[count % (2 * PAGE_WORDS)] = word;
        count + usize::from((old == 0) & (mask != 0))
    }

    /// Adds every position of the page that one move leads to from these.
    pub fn expand(&mut self, space: &Space, entries: Entries) {
        // The graphs on three and four pegs get loops that the compiler unrolls.
        match space.pairs.len() {
            2 => self.expand_unrolled::<2>(space, entries),
            3 => self.expand_unrolled::<3>(space, entries),
            4 => self.expand_unrolled::<4>(space, entries),
            5 => self.expand_unrolled::<5>(space, entries),
            6 => self.expand_unrolled::<6>(space, entries),
            _ => self.expand_across(space, entries, &space.pairs.iter().map(|pair| pair.free).collect::<Vec<_>>()),
        }
    }

    fn expand_unrolled<const PAIRS: usize>(&mut self, space: &Space, entries: Entries) {
        self.expand_across(space, entries, &std::array::from_fn::<_, PAIRS, _>(|pair| space.pairs[pair].free));
    }

    #[inline(always)]
    fn expand_across(&mut self, space: &Space, entries: Entries, free: &[u64]) {
        let mut count = self.count;
        for (word, mask) in entries.iter() {
            count = self.add_at(count, word, space.spread(mask));
            let neighbours = &space.neighbours[usize::from(word) * free.len()..][..free.len()];
            for (&neighbour, &free) in neighbours.iter().zip(free) {
                count = self.add_at(count, neighbour, mask & free);
            }
        }
        self.count = count;
    }

    /// Takes these positions out. Nothing may be added afterwards.
    pub fn remove(&mut self, entries: Entries) {
        for (word, mask) in entries.iter() {
            self.bits[slot(word)] &= !mask;
        }
    }

    /// Takes out the positions that `seen` has, and gives it the others.
    pub fn remove_seen(&mut self, seen: &mut [u64]) {
        for &word in &self.touched[..self.count] {
            let (bits, seen) = (&mut self.bits[slot(word)], &mut seen[usize::from(word)]);
            *bits &= !*seen;
            *seen |= *bits;
        }
    }

    /// The smallest word and bit that is both here and among these.
    pub fn first_common(&self, entries: Entries) -> Option<(u16, u8)> {
        let common = entries.iter().map(|(word, mask)| (word, mask & self.bits[slot(word)]));
        common.filter(|&(_, mask)| mask != 0).map(|(word, mask)| (word, mask.trailing_zeros() as u8)).min()
    }

    /// Empties the page, and gives what it held.
    pub fn drain(&mut self) -> Entries<'_> {
        let mut kept = 0;
        for index in 0..std::mem::take(&mut self.count).min(PAGE_WORDS) {
            let word = self.touched[index];
            let mask = std::mem::take(&mut self.bits[slot(word)]);
            (self.touched[kept % PAGE_WORDS], self.masks[kept % PAGE_WORDS]) = (word, mask);
            kept += usize::from(mask != 0);
        }
        Entries { words: &self.touched[..kept], masks: &self.masks[..kept] }
    }
}
