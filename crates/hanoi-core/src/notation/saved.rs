//! A saved game: one line that states the puzzle, and then a plain list of moves.
//!
//! ```text
//! # hanoi game 1: {"pegs":["left","mid","right"],"rule":"classic","start":[[2,1],[],[]],"goal":[[],[],[2,1]]}
//! Move 1 from left to mid
//! ```
//!
//! The number is the format's version. Every later release must read this one.

use crate::puzzle::{Move, Puzzle};

pub(crate) const PREFIX: &str = "# hanoi game ";
const VERSION: &str = "1";

pub(crate) fn write(puzzle: &Puzzle, moves: &[Move]) -> String {
    let name = |peg| puzzle.pegs().name(peg);
    let lines = moves.iter().map(|step| format!("Move {} from {} to {}\n", step.disk, name(step.from), name(step.to)));
    std::iter::once(format!("{PREFIX}{VERSION}: {}\n", serde_json::json!(puzzle))).chain(lines).collect()
}

/// Reads the first line, after its [`PREFIX`].
pub(crate) fn puzzle(heading: &str) -> Result<Puzzle, String> {
    match heading.split_once(':') {
        Some((VERSION, json)) => serde_json::from_str(json).map_err(|error| error.to_string()),
        _ => Err(format!("this release reads version {VERSION} of the format")),
    }
}
