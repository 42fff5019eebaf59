//! The two textbook methods, for the classic and the adjacent puzzle.
//!
//! [`recursive`] and [`stack`] share nothing with each other or with [`Plan`](crate::Plan), and
//! all three make the same moves.
//!
//! ```
//! use std::convert::Infallible;
//! use hanoi_core::{Puzzle, Rule, textbook};
//!
//! let tower = textbook::Tower::of(&Puzzle::tower(2, Rule::Adjacent)?)?;
//! let mut moves = Vec::new();
//! let total = textbook::stack::solve(tower, &mut |step| {
//!     moves.push(step);
//!     Ok::<(), Infallible>(())
//! })?;
//! assert_eq!((total, moves.len()), (8, 8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod recursive;
pub mod stack;

use crate::puzzle::{Peg, Puzzle};

/// The middle one of the three pegs.
const MID: Peg = Peg(1);

/// The task of taking the smallest disks, as a tower, from one of three pegs to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tower {
    disks: u16,
    from: Peg,
    to: Peg,
    adjacent: bool,
}

/// Why the textbook methods do not apply to a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum NotTextbook {
    #[error("the recursive and the stack method need three pegs")]
    Pegs,
    #[error("the recursive and the stack method need the classic or the adjacent rule")]
    Rule,
    #[error("the recursive and the stack method move a whole tower from one peg to another")]
    Position,
}

impl Tower {
    /// The puzzle as such a task. A tower that already stands on its goal is one of no disks.
    pub fn of(puzzle: &Puzzle) -> Result<Self, NotTextbook> {
        if puzzle.pegs().count() != 3 {
            return Err(NotTextbook::Pegs);
        }
        let adjacent = puzzle.graph().centre() == Some(MID);
        if !adjacent && !puzzle.graph().is_complete() {
            return Err(NotTextbook::Rule);
        }
        match (puzzle.start().tower_peg(), puzzle.goal().tower_peg()) {
            (Some(from), Some(to)) if from != to => Ok(Self { disks: puzzle.disks() as u16, from, to, adjacent }),
            (None, _) | (_, None) if puzzle.disks() > 0 => Err(NotTextbook::Position),
            _ => Ok(Self { disks: 0, from: Peg(0), to: Peg(2), adjacent }),
        }
    }

    /// How many disks move.
    pub fn disks(self) -> u16 {
        self.disks
    }

    /// Where they begin.
    pub fn from(self) -> Peg {
        self.from
    }

    /// Where they end.
    pub fn to(self) -> Peg {
        self.to
    }

    /// Whether the adjacent rule holds, rather than the classic one.
    pub fn is_adjacent(self) -> bool {
        self.adjacent
    }

    /// Whether each disk must stop on the middle peg on its way.
    pub fn crosses_the_middle(self) -> bool {
        self.adjacent && self.from != MID && self.to != MID
    }
}
