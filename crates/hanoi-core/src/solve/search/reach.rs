//! Which searches are hopeless, and which puzzles plainly have no solution.
//!
//! The estimates err on the low side, so that what they refuse is far beyond the limit.

use num_traits::ToPrimitive;

use crate::puzzle::{Graph, Peg};
use crate::solve::three_pegs;

/// A low estimate of the bytes that a search between two positions needs. Their last disks differ.
pub(super) fn bytes_between(graph: &Graph, start: &[Peg], goal: &[Peg]) -> f64 {
    // Four classic pegs and the star are the cheapest cases measured, near 4^n / 1,000 bytes at 20.
    (graph.pegs() as f64 / 2.0 + 2.0).powi(disks_that_must_move(start, goal) as i32) / 4096.0
}

/// Under any rule, a disk must move if it is misplaced, or lies on a peg of a larger one that must.
pub(crate) fn disks_that_must_move(start: &[Peg], goal: &[Peg]) -> usize {
    let (mut disturbed, mut disks) = (0u16, 0);
    for (from, to) in start.iter().zip(goal).rev() {
        if from != to || disturbed >> from.0 & 1 == 1 {
            disks += 1;
            disturbed |= 1 << from.0 | 1 << to.0;
        }
    }
    disks
}

/// A low estimate of the bytes that visiting every position needs.
pub(super) fn bytes_around(graph: &Graph, start: &[Peg]) -> f64 {
    let positions = (graph.pegs() as f64).powi(start.len() as i32);
    if graph.pegs() > 3 {
        return positions / 64.0;
    }
    // On three pegs the layers are narrow, and it is their list that grows.
    let to_tower = |peg| three_pegs::distance(graph, start, &vec![peg; start.len()])?.to_f64();
    Peg::all(3).filter_map(to_tower).fold(positions / 1024.0, |most, distance| most.max(distance * 8.0))
}

/// Whether some disk has no way to its goal peg, even alone.
pub(super) fn is_cut_off(graph: &Graph, start: &[Peg], goal: &[Peg]) -> bool {
    start.iter().zip(goal).any(|(&from, &to)| !graph.leads(from, to))
}
