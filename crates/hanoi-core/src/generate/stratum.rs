//! The candidates that share a largest moving disk.

use num_bigint::BigUint;

use super::random::{Random, Shuffle};
use crate::puzzle::{Graph, Peg};
use crate::solve::three_pegs;

/// How a core's smaller disks are placed.
#[derive(Clone, Copy)]
pub(super) enum Smaller {
    /// On the largest, at both ends.
    Tower,
    /// So many of the smallest anywhere, and any others out of the largest's way.
    Free(usize),
}

pub(super) struct Stratum {
    pub largest: usize,
    pegs: usize,
    smaller: Smaller,
    /// How many candidates there are, unless they are too many to number.
    pub size: Option<u64>,
    order: Option<Shuffle>,
    /// The draws since the last one that gave a puzzle.
    pub misses: u64,
}

impl Stratum {
    pub fn new(largest: usize, pegs: usize, smaller: Smaller, random: &mut Random) -> Self {
        let (smaller, free) = match smaller {
            Smaller::Tower => (smaller, 0),
            Smaller::Free(free) => (Smaller::Free(free.min(largest - 1)), free.min(largest - 1)),
        };
        let pegs64 = pegs as u64;
        let size = pegs64
            .checked_pow(2 * free as u32)
            .and_then(|size| size.checked_mul(pegs64 * (pegs64 - 1)))
            .filter(|&size| size < 1 << 62);
        Self { largest, pegs, smaller, size, order: size.map(|size| Shuffle::new(size, random)), misses: 0 }
    }

    /// Fills in the next candidate's start and goal. False when all have been drawn.
    pub fn draw(&mut self, random: &mut Random, start: &mut Vec<Peg>, goal: &mut Vec<Peg>) -> bool {
        let mut index = match self.order.as_mut().map(Iterator::next) {
            Some(None) => return false,
            index => index.flatten(),
        };
        let mut digit = |base: usize| match &mut index {
            Some(index) => (std::mem::replace(index, *index / base as u64) % base as u64) as u8,
            None => random.below(base) as u8,
        };
        let from = Peg(digit(self.pegs));
        let to = Peg((from.0 + 1 + digit(self.pegs - 1)) % self.pegs as u8);
        for (position, end) in [(start, from), (goal, to)] {
            position.clear();
            if let Smaller::Free(free) = self.smaller {
                position.extend((0..free).map(|_| Peg(digit(self.pegs))));
                position.resize_with(self.largest - 1, || from.third(to));
            }
            position.resize(self.largest, end);
        }
        true
    }
}

/// How many of the smallest disks can be out of place in a three-peg puzzle of at most `moves`.
///
/// When the largest disk moves, all others form a tower. Within so few moves of a tower, only a
/// disk whose smaller ones have had time to get off it can have moved.
pub(super) fn free_disks(graph: &Graph, moves: &BigUint, most: usize) -> usize {
    let can_move = |disk: usize| {
        let cost =
            |(from, to): (u8, u8)| three_pegs::distance(graph, &vec![Peg(from); disk - 1], &vec![Peg(to); disk - 1]);
        [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].into_iter().filter_map(cost).any(|cost| cost < *moves)
    };
    (1..=most.min(moves.bits() as usize + 1)).collect::<Vec<_>>().partition_point(|&disk| can_move(disk))
}
