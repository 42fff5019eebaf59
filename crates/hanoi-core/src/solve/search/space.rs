//! How positions are numbered, and the tables that move 64 of them at once.
//!
//! The smallest disks pick a bit in a word, the next ones a word in a page, and the rest the page.
//! A move of one of the smallest disks stays in its word. Any other move keeps the bit, and is open
//! to just those bits whose small disks avoid its two pegs: one mask for each pair of pegs.

use super::plain::legal_moves;
use crate::puzzle::{Graph, MAX_PEGS, Peg};

/// The most words in a page. Their scratch copy then fits the first-level cache.
pub(super) const PAGE_WORDS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Address {
    pub page: u64,
    pub word: u16,
    pub bit: u8,
}

/// Two pegs that the rule joins in at least one direction.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    a: Peg,
    b: Peg,
    /// The bits whose small disks stand on neither.
    pub free: u64,
}

impl Pair {
    pub fn pegs(self) -> u16 {
        1 << self.a.0 | 1 << self.b.0
    }
}

pub(super) struct Space {
    pub graph: Graph,
    disks: usize,
    bit_disks: usize,
    word_disks: usize,
    pub pairs: Vec<Pair>,
    /// For each byte of a mask, the bits that one move of a small disk leads to.
    within: Box<[[u64; 256]; 8]>,
    /// For each word and pair, the word that a move between those pegs leads to; or the word
    /// itself, whose bits have been seen, where there is no such move in the page.
    pub neighbours: Vec<u16>,
    /// For each word, the pegs that its disks stand on.
    pub occupied: Vec<u16>,
    /// For each word, the bits from which a move may leave the page.
    pub border: Vec<u64>,
}

impl Space {
    /// Whether a page's number has room for this many disks.
    pub fn holds(pegs: usize, disks: usize) -> bool {
        let (bit_disks, word_disks) = split(pegs, disks);
        (disks - bit_disks - word_disks) * peg_bits(pegs) <= 64
    }

    pub fn new(graph: Graph, disks: usize) -> Self {
        let pegs = graph.pegs();
        let (bit_disks, word_disks) = split(pegs, disks);
        let joined = graph.arcs().filter(|&(a, b)| a < b || !graph.allows(b, a));
        let mut pairs: Vec<Pair> = joined.map(|(a, b)| Pair { a, b, free: 0 }).collect();

        let mut reached = [0u64; 64];
        for (bit, reached) in reached.iter_mut().enumerate().take(pegs.pow(bit_disks as u32)) {
            let small: Vec<Peg> = digits(bit, pegs, bit_disks).collect();
            for step in legal_moves(&graph, &small) {
                let weight = pegs.pow(u32::from(step.disk) - 1);
                *reached |= 1 << (bit + weight * step.to.index() - weight * step.from.index());
            }
            for pair in pairs.iter_mut().filter(|pair| !small.contains(&pair.a) && !small.contains(&pair.b)) {
                pair.free |= 1 << bit;
            }
        }
        let mut within = Box::new([[0; 256]; 8]);
        for (table, reached) in within.iter_mut().zip(reached.chunks(8)) {
            for byte in 1..256usize {
                table[byte] = table[byte & (byte - 1)] | reached[byte.trailing_zeros() as usize];
            }
        }

        let (mut neighbours, mut occupied, mut border) = (Vec::new(), Vec::new(), Vec::new());
        for word in 0..pegs.pow(word_disks as u32) {
            let weights = top_weights(digits(word, pegs, word_disks), pegs as u64);
            let used = Peg::all(pegs).filter(|peg| weights[peg.index()] != u64::MAX).map(|peg| 1 << peg.0).sum();
            neighbours.extend(
                pairs.iter().map(|&pair| moved(&graph, word as u64, &weights, pair).unwrap_or(word as u64) as u16),
            );
            border.push(pairs.iter().filter(|pair| pair.pegs() & used == 0).fold(0, |bits, pair| bits | pair.free));
            occupied.push(used);
        }
        Self { graph, disks, bit_disks, word_disks, pairs, within, neighbours, occupied, border }
    }

    pub fn words(&self) -> usize {
        self.occupied.len()
    }

    pub fn positions_per_page(&self) -> u64 {
        (self.graph.pegs() as u64).pow((self.bit_disks + self.word_disks) as u32)
    }

    /// The bits that one move of a small disk leads to from any bit of `mask`.
    #[inline(always)]
    pub fn spread(&self, mask: u64) -> u64 {
        self.within.iter().zip(mask.to_le_bytes()).fold(0, |bits, (table, byte)| bits | table[usize::from(byte)])
    }

    /// The pairs across which one of a page's own disks may move, each with the page reached.
    pub fn exits(&self, page: u64) -> impl Iterator<Item = (Pair, u64)> + '_ {
        let weights = top_weights(self.page_disks(page), 1 << peg_bits(self.graph.pegs()));
        self.pairs.iter().filter_map(move |&pair| Some((pair, moved(&self.graph, page, &weights, pair)?)))
    }

    pub fn address(&self, position: &[Peg]) -> Address {
        let number =
            |disks: &[Peg], base: u64| disks.iter().rev().fold(0, |number, peg| number * base + u64::from(peg.0));
        let (small, rest) = position.split_at(self.bit_disks);
        let (middle, large) = rest.split_at(self.word_disks);
        let pegs = self.graph.pegs();
        Address {
            page: number(large, 1 << peg_bits(pegs)),
            word: number(middle, pegs as u64) as u16,
            bit: number(small, pegs as u64) as u8,
        }
    }

    pub fn position(&self, Address { page, word, bit }: Address) -> Vec<Peg> {
        let pegs = self.graph.pegs();
        let small = digits(bit.into(), pegs, self.bit_disks);
        small.chain(digits(word.into(), pegs, self.word_disks)).chain(self.page_disks(page)).collect()
    }

    fn page_disks(&self, page: u64) -> impl Iterator<Item = Peg> + use<> {
        let bits = peg_bits(self.graph.pegs());
        let count = self.disks - self.bit_disks - self.word_disks;
        (0..count).map(move |index| Peg((page >> (index * bits)) as u8 & ((1 << bits) - 1)))
    }
}

/// How many disks pick the bit, and how many the word.
fn split(pegs: usize, disks: usize) -> (usize, usize) {
    let bit_disks = disks.min(64usize.ilog(pegs) as usize);
    // A small search is over before large tables would have paid for themselves.
    let words = if (pegs as f64).powi(disks as i32) < 1e7 { 256 } else { PAGE_WORDS.min(65_536 / (pegs * pegs)) };
    (bit_disks, (disks - bit_disks).min(words.ilog(pegs) as usize))
}

fn peg_bits(pegs: usize) -> usize {
    pegs.next_power_of_two().ilog2() as usize
}

fn digits(mut number: usize, pegs: usize, count: usize) -> impl Iterator<Item = Peg> {
    (0..count).map(move |_| {
        let peg = Peg((number % pegs) as u8);
        number /= pegs;
        peg
    })
}

/// For each peg, the place value of the smallest of these disks on it, or `u64::MAX`.
fn top_weights(disks: impl Iterator<Item = Peg>, base: u64) -> [u64; MAX_PEGS] {
    let (mut weights, mut weight) = ([u64::MAX; MAX_PEGS], 1u64);
    for peg in disks {
        weights[peg.index()] = weights[peg.index()].min(weight);
        weight = weight.wrapping_mul(base);
    }
    weights
}

/// The number after the one move that a pair of pegs permits, if the rule allows its direction.
fn moved(graph: &Graph, number: u64, weights: &[u64; MAX_PEGS], Pair { a, b, .. }: Pair) -> Option<u64> {
    let (from, to) = if weights[a.index()] < weights[b.index()] { (a, b) } else { (b, a) };
    let weight = weights[from.index()];
    (weight != u64::MAX && graph.allows(from, to))
        .then(|| number - weight * u64::from(from.0) + weight * u64::from(to.0))
}
