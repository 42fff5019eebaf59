use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Call, Plan};
use crate::puzzle::{Move, Peg, Position, Puzzle};

/// A place in a plan or in someone's list, which can step both ways and jump.
///
/// ```
/// use hanoi_core::{Playback, Puzzle, Rule};
///
/// let mut playback = Playback::new(Puzzle::tower(64, Rule::Classic)?.solve()?);
/// assert!(playback.jump(1u64 << 63));
/// assert_eq!(playback.back().map(|step| step.disk), Some(64));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback {
    puzzle: Puzzle,
    track: Track,
    length: BigUint,
    step: BigUint,
    position: Position,
}

#[derive(Clone, Debug)]
enum Track {
    Plan(Plan),
    List(Arc<[Move]>, Option<Stumble>),
}

/// What ends a list before it should end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stumble {
    /// What is wrong, in a sentence.
    pub message: String,
    /// The source and the target of the move that cannot be made, if it has them.
    pub pegs: Option<(Peg, Peg)>,
}

impl Playback {
    /// At the start of a plan.
    pub fn new(plan: Plan) -> Self {
        Self::at_start(plan.puzzle().clone(), plan.length().clone(), Track::Plan(plan))
    }

    /// At the start of a list of legal moves.
    pub(crate) fn of_list(puzzle: Puzzle, moves: Vec<Move>, stumble: Option<Stumble>) -> Self {
        Self::at_start(puzzle, moves.len().into(), Track::List(moves.into(), stumble))
    }

    fn at_start(puzzle: Puzzle, length: BigUint, track: Track) -> Self {
        Self { position: puzzle.start().clone(), puzzle, track, length, step: BigUint::ZERO }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The plan, unless this is someone's list.
    pub fn plan(&self) -> Option<&Plan> {
        if let Track::Plan(plan) = &self.track { Some(plan) } else { None }
    }

    /// How many moves there are.
    pub fn length(&self) -> &BigUint {
        &self.length
    }

    /// How many have been made.
    pub fn step(&self) -> &BigUint {
        &self.step
    }

    /// Where the disks stand.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What follows the last move of a faulty list.
    pub fn stumble(&self) -> Option<&Stumble> {
        match &self.track {
            Track::Plan(_) => None,
            Track::List(_, stumble) => stumble.as_ref(),
        }
    }

    /// The move made last.
    pub fn last_move(&self) -> Option<Move> {
        self.move_at(&self.step)
    }

    /// The call stack of the move made last, or at the start of the first, as [`Plan::calls_at`].
    pub fn calls(&self) -> Vec<Call> {
        self.plan().map(|plan| plan.calls_at(self.step.clone().max(1u8.into()))).unwrap_or_default()
    }

    /// Makes the next move, if there is one.
    pub fn forward(&mut self) -> Option<Move> {
        let step = self.move_at(&(&self.step + 1u8))?;
        self.step += 1u8;
        self.position.apply(step);
        Some(step)
    }

    /// Takes back the last move, if there is one, and gives it as it was made.
    pub fn back(&mut self) -> Option<Move> {
        let step = self.last_move()?;
        self.step -= 1u8;
        self.position.apply(step.reversed());
        Some(step)
    }

    /// Goes to the position after so many moves. False, and no change, if there are fewer.
    pub fn jump(&mut self, step: impl Into<BigUint>) -> bool {
        let step = step.into();
        let position = match &self.track {
            Track::Plan(plan) => plan.position_after(step.clone()),
            Track::List(moves, _) => step.to_usize().and_then(|step| moves.get(..step)).map(|made| {
                let mut position = self.puzzle.start().clone();
                made.iter().for_each(|&step| position.apply(step));
                position
            }),
        };
        position.map(|position| (self.position, self.step) = (position, step)).is_some()
    }

    fn move_at(&self, step: &BigUint) -> Option<Move> {
        match &self.track {
            Track::Plan(plan) => plan.move_at(step.clone()),
            Track::List(moves, _) => moves.get(step.to_usize()?.checked_sub(1)?).copied(),
        }
    }
}
