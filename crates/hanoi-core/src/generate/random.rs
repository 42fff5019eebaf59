//! Randomness that is the same on every platform and in every release: ChaCha's raw words, and
//! arithmetic of our own on them.

use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::puzzle::Peg;

pub(super) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, with a bias of at most `bound` in 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    pub fn big_below(&mut self, bound: &BigUint) -> BigUint {
        (0..bound.bits() / 64 + 2).fold(BigUint::ZERO, |number, _| (number << 64u8) + self.word()) % bound
    }

    pub fn peg(&mut self, pegs: usize) -> Peg {
        Peg(self.below(pegs) as u8)
    }
}

/// The numbers below a bound, each once, in a random order and in constant memory.
pub(super) struct Shuffle {
    bound: u64,
    bits: u32,
    keys: [u64; 4],
    counter: u64,
}

impl Shuffle {
    /// `bound` is at most 2^62.
    pub fn new(bound: u64, random: &mut Random) -> Self {
        Self {
            bound,
            bits: bound.next_power_of_two().ilog2().max(2),
            keys: std::array::from_fn(|_| random.word()),
            counter: 0,
        }
    }
}

impl Iterator for Shuffle {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        let mask = (1 << self.bits) - 1;
        // Adding, an odd multiplier and a shifted xor each permute the numbers of so many bits.
        let round = |number: u64, key: &u64| {
            let number = number.wrapping_add(*key).wrapping_mul(key >> 32 | 1) & mask;
            number ^ number >> (self.bits / 2)
        };
        while self.counter <= mask {
            let number = self.keys.iter().fold(self.counter, round);
            self.counter += 1;
            if number < self.bound {
                return Some(number);
            }
        }
        None
    }
}
