//! The search of the large disks from one end.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::Halt;
use super::block::Label;
use super::product::{Offer, PRODUCTS_AT_ONCE, Product, multiply};
use super::rule::{Gates, IDENTITY};
use super::states::States;
use super::table::Table;
use super::vector::{Parcel, Vector};
use super::work::{Work, map};
use crate::puzzle::Peg;

/// A wave takes the exits whose labels are within the level's longest distance, divided by this, of the
/// least. A wider window keeps more threads busy, but sends more labels that are later beaten.
const WINDOWS: u64 = 64;
const LARGEST_WAVE: usize = 512;
/// What a placement takes beside its labels and disks: its entries in the index and the queue.
const BYTES_BESIDE: usize = 320;

struct Node<L> {
    placement: Vec<Peg>,
    vector: Vector<L>,
    /// The label under which each gate waits in the queue.
    waiting: Vec<L>,
}

/// A placement's vector, away from its node to take in its mail: parcels, each under a symmetry.
struct Visit<'a, L> {
    node: usize,
    vector: Vector<L>,
    mail: Vec<(&'a Parcel<L>, usize)>,
}

/// Placements that the origin's symmetries take to each other have the same labels, renamed. Only
/// the least of them has a vector.
pub(super) struct Side<'a, L> {
    pub gates: &'a Gates,
    pub states: &'a States,
    pub table: &'a Table<L>,
    /// Those that leave the origin as it is.
    pub symmetries: Vec<usize>,
    nodes: Vec<Node<L>>,
    index: FxHashMap<Vec<Peg>, usize>,
    /// The exits that have labels to send: the least of those, the node and the gate.
    queue: BTreeSet<(L, usize, usize)>,
    work: &'a Work<'a>,
    charged: usize,
}

impl<'a, L: Label> Side<'a, L> {
    pub fn new(
        gates: &'a Gates,
        states: &'a States,
        table: &'a Table<L>,
        symmetries: Vec<usize>,
        work: &'a Work<'a>,
    ) -> Self {
        let (nodes, index, queue) = Default::default();
        Self { gates, states, table, symmetries, nodes, index, queue, work, charged: 0 }
    }

    /// Begins the search, and returns the node of the origin.
    pub fn begin(&mut self, placement: &[Peg], slot: usize) -> Result<Vec<usize>, Halt> {
        let origin = Parcel::origin(self.states, slot);
        let node = self.node_of(placement.to_vec())?;
        Ok(self.deliver(BTreeMap::from([(node, vec![(&origin, IDENTITY)])])))
    }

    pub fn placements(&self) -> usize {
        self.nodes.len()
    }

    /// Every move of a large disk that can be made after fewer moves than this has been followed.
    /// `None` once all have been.
    pub fn radius(&self) -> Option<u64> {
        self.queue.first().map(|&(label, ..)| label.into())
    }

    pub fn node(&self, node: usize) -> (&[Peg], &Vector<L>) {
        (&self.nodes[node].placement, &self.nodes[node].vector)
    }

    /// The vector that stands for a placement, and the symmetry that leads to its slots.
    pub fn find(&self, placement: &[Peg]) -> Option<(&Vector<L>, usize)> {
        let (least, symmetry) = self.least_image(placement);
        self.index.get(&least).map(|&node| (&self.nodes[node].vector, symmetry))
    }

    fn least_image(&self, placement: &[Peg]) -> (Vec<Peg>, usize) {
        let images = self.symmetries.iter().map(|&symmetry| (self.gates.rename(symmetry, placement), symmetry));
        images.min().expect("the identity is a symmetry")
    }

    /// Sends the least labels through their gates, and returns the nodes that gained by it.
    pub fn advance(&mut self) -> Result<Vec<usize>, Halt> {
        let window = self.radius().unwrap_or(0) + self.table.longest.into() / WINDOWS;
        let wave = self.queue.iter().take(LARGEST_WAVE).take_while(|&&(label, ..)| label.into() <= window).count();
        let scratch = 2 * wave * Vector::<L>::bytes(self.states);
        self.charge(scratch)?;
        let mut sent = Vec::new();
        while sent.len() < wave
            && let Some((_, node, gate)) = self.queue.pop_first()
        {
            let Node { placement, vector, waiting } = &mut self.nodes[node];
            waiting[gate] = L::NONE;
            let (step, mut neighbour) = (self.gates.exit(gate, placement).expect("only exits wait"), placement.clone());
            neighbour[usize::from(step.disk) - 1] = step.to;
            sent.push((vector.send(self.states, gate, self.table.longest)?, neighbour));
        }
        let mut mail: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for (parcel, neighbour) in &sent {
            let (least, _) = self.least_image(neighbour);
            let leading_there =
                self.symmetries.iter().filter(|&&symmetry| self.gates.rename(symmetry, neighbour) == least);
            let copies: Vec<_> = leading_there.map(|&symmetry| (parcel, symmetry)).collect();
            mail.entry(self.node_of(least)?).or_default().extend(copies);
        }
        let gained = self.deliver(mail);
        self.work.budget.refund(scratch);
        self.charged -= scratch;
        Ok(gained)
    }

    fn charge(&mut self, bytes: usize) -> Result<(), Halt> {
        self.charged += bytes;
        Ok(self.work.budget.charge(bytes)?)
    }

    fn node_of(&mut self, placement: Vec<Peg>) -> Result<usize, Halt> {
        if let Some(&node) = self.index.get(&placement) {
            return Ok(node);
        }
        let waiting = vec![L::NONE; self.gates.count()];
        self.charge(Vector::<L>::bytes(self.states) + 2 * placement.len() + size_of_val(&waiting[..]) + BYTES_BESIDE)?;
        self.index.insert(placement.clone(), self.nodes.len());
        self.nodes.push(Node { placement, vector: Vector::new(self.states), waiting });
        Ok(self.nodes.len() - 1)
    }

    fn deliver(&mut self, mail: BTreeMap<usize, Vec<(&Parcel<L>, usize)>>) -> Vec<usize> {
        let visit = |(node, mail): (usize, _)| Visit {
            node,
            vector: std::mem::replace(&mut self.nodes[node].vector, Vector::EMPTY),
            mail,
        };
        let mut visits: Vec<Visit<L>> = mail.into_iter().map(visit).collect();
        let spread = visits.len() > 1 && self.work.spreads(visits.len() * self.states.width() / PRODUCTS_AT_ONCE);
        let together = if spread { visits.len().div_ceil(2 * self.work.threads) } else { PRODUCTS_AT_ONCE };
        let mut groups = Vec::from_iter(visits.chunks_mut(together.min(PRODUCTS_AT_ONCE)));
        let gained = map(spread, &mut groups, |_, visits| self.lower(visits)).concat();
        for Visit { node, vector, .. } in visits {
            self.nodes[node].vector = vector;
        }
        gained.iter().for_each(|&node| self.enqueue(node));
        gained
    }

    /// Lowers the vectors by their mail, and returns the nodes whose mail had news.
    fn lower(&self, visits: &mut [Visit<L>]) -> Vec<usize> {
        let (mut products, mut gained) = (Vec::new(), Vec::new());
        for Visit { node, vector, mail } in visits {
            let mut offer = Offer::new(self.states.width());
            for &(parcel, symmetry) in mail.iter() {
                vector.receive_renamed(parcel, (self.gates, self.states), symmetry, &mut offer);
            }
            if offer.gates != 0 {
                let wanted = self.gates.exits(&self.nodes[*node].placement) | 1 << self.gates.ends();
                products.push(Product { vector, offer, wanted });
                gained.push(*node);
            }
        }
        multiply(self.table, self.gates.ends(), &mut products);
        gained
    }

    fn enqueue(&mut self, node: usize) {
        let Node { placement, vector, waiting } = &mut self.nodes[node];
        for (gate, waiting) in waiting.iter_mut().enumerate() {
            let least = vector.least_unsent(self.states, gate);
            if least < *waiting && self.gates.exit(gate, placement).is_some() {
                self.queue.remove(&(*waiting, node, gate));
                self.queue.insert((least, node, gate));
                *waiting = least;
            }
        }
    }
}

impl<L> Drop for Side<'_, L> {
    fn drop(&mut self) {
        self.work.budget.refund(self.charged);
    }
}
