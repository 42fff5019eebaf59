//! A rule as the search sees it: its gates, and the renamings of pegs that leave it as it is.

use crate::plan::PegMap;
use crate::puzzle::{Graph, Move, Peg};

/// Each symmetry adds two states to every level. This many are all that four pegs can have.
const MOST_SYMMETRIES: usize = 24;
/// Symmetries are found by trying every order of this many pegs.
const MOST_RENAMED: usize = 6;

/// The index of the symmetry that renames nothing.
pub(super) const IDENTITY: usize = 0;

/// A set of gates, a bit for each. The bit after the last gate's stands for the ends.
pub(super) type GateSet = u128;

#[derive(Clone)]
pub(super) struct Gates {
    pub graph: Graph,
    /// The pairs of pegs that the rule joins, either way.
    pairs: Vec<[Peg; 2]>,
    /// A group, with the identity first.
    symmetries: Vec<PegMap>,
}

impl Gates {
    pub fn new(graph: &Graph) -> Self {
        let mut pairs: Vec<_> = graph.arcs().map(|(from, to)| [from.min(to), from.max(to)]).collect();
        pairs.sort_unstable();
        pairs.dedup();
        Self { graph: *graph, pairs, symmetries: symmetries(graph) }
    }

    /// The same gates and symmetries, with every arc turned round.
    pub fn reversed(&self) -> Self {
        Self { graph: self.graph.reversed(), ..self.clone() }
    }

    pub fn is_two_way(&self) -> bool {
        self.graph == self.graph.reversed()
    }

    pub fn count(&self) -> usize {
        self.pairs.len()
    }

    /// The starts and goals are kept like the states of one more gate, which has this index.
    pub fn ends(&self) -> usize {
        self.count()
    }

    pub fn pegs(&self) -> impl Iterator<Item = Peg> + Clone + use<> {
        Peg::all(self.graph.pegs())
    }

    /// Whether a disk on this peg is out of the gate's way.
    pub fn is_clear(&self, gate: usize, peg: Peg) -> bool {
        !self.pairs[gate].contains(&peg)
    }

    /// The move that the large disks can make through a gate, numbered among themselves.
    pub fn exit(&self, gate: usize, placement: &[Peg]) -> Option<Move> {
        self.crossing(gate, placement).filter(|step| self.graph.allows(step.from, step.to))
    }

    /// The move through a gate that can have led to this placement.
    pub fn entry(&self, gate: usize, placement: &[Peg]) -> Option<Move> {
        self.crossing(gate, placement).map(Move::reversed).filter(|step| self.graph.allows(step.from, step.to))
    }

    /// The gates with an [`exit`](Self::exit).
    pub fn exits(&self, placement: &[Peg]) -> GateSet {
        (0..self.count()).filter(|&gate| self.exit(gate, placement).is_some()).map(|gate| 1 << gate).sum()
    }

    /// Only the smallest disk on a gate's two pegs can cross it.
    fn crossing(&self, gate: usize, placement: &[Peg]) -> Option<Move> {
        let [one, other] = self.pairs[gate];
        let index = placement.iter().position(|&peg| peg == one || peg == other)?;
        let from = placement[index];
        Some(Move { disk: index as u16 + 1, from, to: if from == one { other } else { one } })
    }

    pub fn symmetries(&self) -> std::ops::Range<usize> {
        0..self.symmetries.len()
    }

    pub fn rename_peg(&self, symmetry: usize, peg: Peg) -> Peg {
        self.symmetries[symmetry].get(peg)
    }

    pub fn rename(&self, symmetry: usize, placement: &[Peg]) -> Vec<Peg> {
        placement.iter().map(|&peg| self.rename_peg(symmetry, peg)).collect()
    }

    pub fn rename_gate(&self, symmetry: usize, gate: usize) -> usize {
        let Some(pair) = self.pairs.get(gate) else { return self.ends() };
        let [one, other] = pair.map(|peg| self.rename_peg(symmetry, peg));
        self.pairs.binary_search(&[one.min(other), one.max(other)]).expect("a symmetry takes gates to gates")
    }

    /// The symmetry that does `first` and then `second`.
    pub fn compose(&self, first: usize, second: usize) -> usize {
        let both = PegMap::new(self.pegs().map(|peg| self.rename_peg(second, self.rename_peg(first, peg))));
        self.symmetries.iter().position(|&symmetry| symmetry == both).expect("the symmetries are a group")
    }

    pub fn inverse(&self, symmetry: usize) -> usize {
        self.symmetries().find(|&other| self.compose(symmetry, other) == IDENTITY).expect("the symmetries are a group")
    }
}

/// The rule's symmetries among its last pegs, for as many pegs as keep them few.
fn symmetries(graph: &Graph) -> Vec<PegMap> {
    let pegs = graph.pegs();
    let keeps_rule = |map: &PegMap| graph.arcs().all(|(from, to)| graph.allows(map.get(from), map.get(to)));
    let among_last = |renamed: usize| {
        let mut orders = vec![Vec::from_iter(Peg::all(pegs))];
        for place in pegs - renamed..pegs {
            let swapped = |order: &[Peg], other: usize| {
                let mut order = order.to_vec();
                order.swap(place, other);
                order
            };
            orders = orders.iter().flat_map(|order| (place..pegs).map(|other| swapped(order, other))).collect();
        }
        orders.into_iter().map(PegMap::new).filter(keeps_rule).collect::<Vec<_>>()
    };
    let mut groups = (0..=pegs.min(MOST_RENAMED)).rev().map(among_last);
    groups.find(|group| group.len() <= MOST_SYMMETRIES).expect("the identity alone is few enough")
}
