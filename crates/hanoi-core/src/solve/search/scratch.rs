//! The inner loops: one page's next layer, worked out in the first-level cache without branches.

use super::layer::Entries;
use super::space::{PAGE_WORDS, Space};

/// Between pages `bits` and `touched` are all zero.
pub(super) struct Scratch {
    bits: [u64; PAGE_WORDS],
    /// A bit for each word that may have a bit set. A list of them would be slower: its length
    /// would depend on each load, and hold up the next.
    touched: [u64; PAGE_WORDS / 64],
    /// What [`Scratch::drain`] gives.
    words: [u16; PAGE_WORDS],
    masks: [u64; PAGE_WORDS],
}

/// Spares the bounds check: no word's index is any larger.
#[inline(always)]
fn slot(word: u16) -> usize {
    usize::from(word) % PAGE_WORDS
}

/// Calls `visit` with each word that has its bit set, in rising order.
#[inline(always)]
fn each_word(touched: &[u64; PAGE_WORDS / 64], mut visit: impl FnMut(u16)) {
    for (index, mut group) in touched.iter().copied().enumerate() {
        while group != 0 {
            visit(index as u16 * 64 + group.trailing_zeros() as u16);
            group &= group - 1;
        }
    }
}

impl Scratch {
    pub fn new() -> Box<Self> {
        Box::new(Self { bits: [0; _], touched: [0; _], words: [0; _], masks: [0; _] })
    }

    #[inline(always)]
    pub fn add(&mut self, word: u16, mask: u64) {
        self.bits[slot(word)] |= mask;
        self.touched[slot(word) / 64] |= u64::from(mask != 0) << (word % 64);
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
        for (word, mask) in entries.iter() {
            self.add(word, space.spread(mask));
            let neighbours = &space.neighbours[usize::from(word) * free.len()..][..free.len()];
            for (&neighbour, &free) in neighbours.iter().zip(free) {
                self.add(neighbour, mask & free);
            }
        }
    }

    /// Takes these positions out.
    pub fn remove(&mut self, entries: Entries) {
        for (word, mask) in entries.iter() {
            self.bits[slot(word)] &= !mask;
        }
    }

    /// Takes out the positions that `seen` has, and gives it the others.
    pub fn remove_seen(&mut self, seen: &mut [u64]) {
        each_word(&self.touched, |word| {
            let (bits, seen) = (&mut self.bits[slot(word)], &mut seen[usize::from(word)]);
            *bits &= !*seen;
            *seen |= *bits;
        });
    }

    /// The smallest word and bit that is both here and among these.
    pub fn first_common(&self, entries: Entries) -> Option<(u16, u8)> {
        let common = entries.iter().map(|(word, mask)| (word, mask & self.bits[slot(word)]));
        common.filter(|&(_, mask)| mask != 0).map(|(word, mask)| (word, mask.trailing_zeros() as u8)).min()
    }

    /// Empties the page, and gives what it held.
    pub fn drain(&mut self) -> Entries<'_> {
        let mut kept = 0;
        each_word(&self.touched, |word| {
            let mask = std::mem::take(&mut self.bits[slot(word)]);
            (self.words[kept % PAGE_WORDS], self.masks[kept % PAGE_WORDS]) = (word, mask);
            kept += usize::from(mask != 0);
        });
        self.touched.fill(0);
        Entries { words: &self.words[..kept], masks: &self.masks[..kept] }
    }
}
