//! Distances to a goal for those who must not wait: by formula, or by a search of fixed size.

use num_bigint::BigUint;

use super::{Limits, SolveError};
use crate::plan::Plan;
use crate::puzzle::{Position, Puzzle};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Distance {
    Moves(BigUint),
    Unreachable,
    /// It would need a long search.
    Unknown,
}

impl Distance {
    pub fn moves(self) -> Option<BigUint> {
        if let Self::Moves(moves) = self { Some(moves) } else { None }
    }
}

pub(crate) struct Oracle {
    puzzle: Puzzle,
    /// On many pegs, a proven plan spares a search for the positions along it.
    plan: Option<Plan>,
    limits: Limits,
}

impl Oracle {
    pub fn new(puzzle: &Puzzle) -> Self {
        let pegs = puzzle.pegs().count();
        // More pegs make each position dearer. The bytes are a backstop for one huge layer; with
        // one thread they are counted alike on every machine.
        let positions = match pegs {
            ..=4 => 1 << 24,
            5..=6 => 1 << 22,
            _ => 1 << 18,
        };
        let limits = Limits::new().exact(true).threads(1).positions(positions).memory(32 << 20);
        let plan = (pegs > 3).then(|| puzzle.by_formula(&limits)?.ok()).flatten();
        Self { puzzle: puzzle.clone(), plan, limits }
    }

    /// Like [`new`](Self::new), with the caller's limits in place of the fixed ones.
    pub fn within(puzzle: &Puzzle, limits: Option<&Limits>) -> Self {
        let oracle = Self::new(puzzle);
        Self { limits: limits.map_or(oracle.limits, |limits| limits.clone().exact(true)), ..oracle }
    }

    pub fn distance(&self, position: &Position) -> Distance {
        if let Some((plan, step)) = self.plan.as_ref().and_then(|plan| Some((plan, plan.step_of(position)?))) {
            return Distance::Moves(plan.length() - step);
        }
        match self
            .puzzle
            .with_start(position.clone())
            .map_err(SolveError::from)
            .and_then(|rest| rest.count(&self.limits))
        {
            Ok(count) => Distance::Moves(count.length),
            Err(SolveError::Unsolvable) => Distance::Unreachable,
            Err(_) => Distance::Unknown,
        }
    }
}
