//! The states of a level, and the slots that they have in its table and in every vector.

use std::ops::Range;

use super::block::LANES;
use super::rule::{Gates, IDENTITY};
use crate::puzzle::Peg;

/// A placement of the small disks: one of the level below, and the peg of the disk added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    pub peg: Peg,
    /// Its slot in the level below.
    pub below: u32,
}

/// One of a puzzle's two positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Start,
    Goal,
}

impl End {
    pub fn other(self) -> Self {
        match self {
            Self::Start => Self::Goal,
            Self::Goal => Self::Start,
        }
    }
}

/// The states, a gate after the other and the ends last. The ends are the start and the goal under
/// each symmetry, so that a symmetry takes every state to a state.
///
/// A gate's states are in the order of their largest disks. Those in a block are then near each
/// other, which the bounds of a product live on. Each gate begins a block, and the spare slots of
/// its last block repeat its last state.
#[derive(Clone)]
pub(super) struct States {
    by_slot: Vec<State>,
    /// The slots of each gate, without the spare ones.
    slots: Vec<Range<usize>>,
    /// For each symmetry, where it takes each slot.
    images: Vec<Vec<u32>>,
}

impl States {
    /// Without disks there is one state for each gate.
    pub fn without_disks(gates: &Gates) -> Self {
        let nothing = State { peg: Peg(0), below: 0 };
        let mut by_gate = vec![vec![nothing]; gates.count()];
        by_gate.push(vec![nothing; 2 * gates.symmetries().len()]);
        Self::new(gates, by_gate, |_, _, _| 0)
    }

    /// Each state with one more disk out of its gate's way, and the ends with that disk's own pegs.
    pub fn with_disk(&self, gates: &Gates, start: Peg, goal: Peg) -> Self {
        let beside = |gate: usize| {
            let pegs = gates.pegs().filter(|&peg| gates.is_clear(gate, peg));
            pegs.flat_map(|peg| self.slots(gate).map(move |below| State { peg, below: below as u32 })).collect()
        };
        let mut by_gate: Vec<Vec<State>> = (0..gates.count()).map(beside).collect();
        let own_pegs = gates.symmetries().flat_map(|symmetry| [start, goal].map(|peg| gates.rename_peg(symmetry, peg)));
        let ends = own_pegs.zip(self.slots(gates.ends())).map(|(peg, below)| State { peg, below: below as u32 });
        by_gate.push(ends.collect());
        Self::new(gates, by_gate, |symmetry, gate, index| {
            let (slots, renamed_gate) = (self.slots(gate), gates.rename_gate(symmetry, gate));
            let clear_pegs = |gate| gates.pegs().filter(move |&peg| gates.is_clear(gate, peg));
            let peg = clear_pegs(gate).nth(index / slots.len()).expect("each state has a peg");
            let pegs_before = clear_pegs(renamed_gate).filter(|&other| other < gates.rename_peg(symmetry, peg)).count();
            let below = self.image(symmetry, slots.start + index % slots.len());
            pegs_before * slots.len() + below - self.slots(renamed_gate).start
        })
    }

    /// The states that are kept, which the symmetries must take to each other, and for each of their
    /// slots the one that it had.
    pub fn only(&self, gates: &Gates, kept: &[bool]) -> (Self, Vec<usize>) {
        let kept_slots = |gate| self.slots(gate).filter(|&slot| kept[slot]).collect();
        let old: Vec<Vec<usize>> = (0..=gates.ends()).map(kept_slots).collect();
        let by_gate = old.iter().map(|slots| slots.iter().map(|&slot| self.by_slot[slot]).collect()).collect();
        let states = Self::new(gates, by_gate, |symmetry, gate, index| {
            let image = self.image(symmetry, old[gate][index]);
            old[gates.rename_gate(symmetry, gate)].binary_search(&image).expect("a kept state's images are kept")
        });
        (states, old.into_iter().flat_map(padded).collect())
    }

    /// `image(symmetry, gate, index)` is the index of a state's image among those of its own gate.
    fn new(gates: &Gates, by_gate: Vec<Vec<State>>, image: impl Fn(usize, usize, usize) -> usize) -> Self {
        let (mut by_slot, mut slots) = (Vec::new(), Vec::new());
        for states in by_gate {
            slots.push(by_slot.len()..by_slot.len() + states.len());
            by_slot.extend(padded(states));
        }
        let images_of_gate = |symmetry: usize, gate: usize| {
            let first = slots[gates.rename_gate(symmetry, gate)].start;
            let index_of_image = |index: usize| {
                if gate == gates.ends() {
                    2 * gates.compose(index / 2, symmetry) + index % 2
                } else {
                    image(symmetry, gate, index)
                }
            };
            padded((0..slots[gate].len()).map(|index| (first + index_of_image(index)) as u32).collect())
        };
        let images_under = |symmetry| (0..=gates.ends()).flat_map(|gate| images_of_gate(symmetry, gate)).collect();
        let images = gates.symmetries().map(images_under).collect();
        Self { by_slot, slots, images }
    }

    pub fn count(&self) -> usize {
        self.slots.iter().map(Range::len).sum()
    }

    /// The slots, the spare ones too.
    pub fn width(&self) -> usize {
        self.by_slot.len()
    }

    /// The gates' indices, and that of the ends.
    pub fn gates(&self) -> Range<usize> {
        0..self.slots.len()
    }

    pub fn slots(&self, gate: usize) -> Range<usize> {
        self.slots[gate].clone()
    }

    pub fn all_slots(&self) -> impl Iterator<Item = usize> + '_ {
        self.slots.iter().cloned().flatten()
    }

    pub fn blocks(&self, gate: usize) -> Range<usize> {
        self.slots[gate].start / LANES..self.slots[gate].end.div_ceil(LANES)
    }

    pub fn gate_of(&self, slot: usize) -> usize {
        self.slots.partition_point(|slots| slots.start <= slot) - 1
    }

    pub fn is_spare(&self, slot: usize) -> bool {
        slot >= self.slots[self.gate_of(slot)].end
    }

    pub fn end(&self, end: End) -> usize {
        self.slots[self.slots.len() - 1].start + 2 * IDENTITY + end as usize
    }

    pub fn state(&self, slot: usize) -> State {
        self.by_slot[slot]
    }

    #[inline(always)]
    pub fn image(&self, symmetry: usize, slot: usize) -> usize {
        self.images[symmetry][slot] as usize
    }

    pub fn images(&self, symmetry: usize) -> &[u32] {
        &self.images[symmetry]
    }

    pub fn bytes(&self) -> usize {
        self.width() * (size_of::<State>() + self.images.len() * size_of::<u32>())
    }
}

/// Fills the last block with copies of the last item.
fn padded<T: Copy>(mut items: Vec<T>) -> Vec<T> {
    if let Some(&last) = items.last() {
        items.resize(items.len().next_multiple_of(LANES), last);
    }
    items
}
