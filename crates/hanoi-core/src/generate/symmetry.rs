//! A puzzle's core, up to the renamings of pegs that keep the rule, and its fixed hash.
//!
//! The hash decides the split between training and test puzzles. It must never change.

use rustc_hash::FxHashMap;

use crate::puzzle::{Graph, MAX_PEGS, Peg, largest_moving};

/// FNV-1a, and then SplitMix64's finalizer, so that every bit depends on all the bytes.
pub(super) fn fixed_hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let hash = bytes
        .into_iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    let hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ hash >> 31
}

pub(super) struct Symmetry {
    graph: Graph,
    /// Each peg's number of arcs out and in, which a renaming must keep.
    degrees: Vec<(usize, usize)>,
    /// The best renaming for each order in which pegs first appear.
    known: FxHashMap<Vec<Peg>, [u8; MAX_PEGS]>,
    order: Vec<Peg>,
}

impl Symmetry {
    pub fn new(graph: Graph) -> Self {
        let degree =
            |peg| (graph.arcs().filter(|arc| arc.0 == peg).count(), graph.arcs().filter(|arc| arc.1 == peg).count());
        Self {
            graph,
            degrees: Peg::all(graph.pegs()).map(degree).collect(),
            known: FxHashMap::default(),
            order: Vec::new(),
        }
    }

    /// The hash of the core's smallest renaming: each disk's start and goal, largest disk first.
    pub fn core_hash(&mut self, start: &[Peg], goal: &[Peg]) -> u64 {
        let disks = largest_moving(start, goal);
        let pegs = || (0..disks).rev().flat_map(|disk| [start[disk], goal[disk]]);
        self.order.clear();
        for peg in pegs().chain(Peg::all(self.graph.pegs())) {
            if !self.order.contains(&peg) {
                self.order.push(peg);
            }
        }
        let renaming = self.known.get(&self.order).copied().unwrap_or_else(|| {
            let (mut images, mut renaming) = (Vec::new(), [0; MAX_PEGS]);
            self.extend(&mut images);
            self.order.iter().zip(images).for_each(|(peg, image)| renaming[peg.index()] = image.0);
            if self.known.len() < 1 << 16 {
                self.known.insert(self.order.clone(), renaming);
            }
            renaming
        });
        fixed_hash(pegs().map(|peg| renaming[peg.index()]))
    }

    /// Gives the next peg in `order` the smallest image with which the renaming can be completed.
    fn extend(&self, images: &mut Vec<Peg>) -> bool {
        let Some(&peg) = self.order.get(images.len()) else { return true };
        let allows = |a, b| self.graph.allows(a, b);
        Peg::all(self.graph.pegs()).any(|image| {
            let keeps = |(&other, &theirs): (&Peg, &Peg)| {
                theirs != image
                    && allows(peg, other) == allows(image, theirs)
                    && allows(other, peg) == allows(theirs, image)
            };
            if self.degrees[peg.index()] != self.degrees[image.index()]
                || !self.order.iter().zip(images.iter()).all(keeps)
            {
                return false;
            }
            images.push(image);
            self.extend(images) || images.pop().is_none()
        })
    }

    /// Of the cores with these many disks, at least this many are renamings of each other.
    pub fn least_copies(&self) -> u64 {
        match self.graph.pegs() as u64 {
            pegs if self.graph.is_complete() => pegs * (pegs - 1),
            _ => 1,
        }
    }
}
