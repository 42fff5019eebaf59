//! Why a puzzle has no solution.
//!
//! A solution stays one when disks are left out, so a few disks that are stuck alone are a proof.

use super::{Limits, SolveError};
use crate::puzzle::{Position, Puzzle, largest_moving};

/// No larger group of disks is tried.
const MOST_IN_GROUP: usize = 6;
/// Each group's search gives up after this many positions.
const POSITIONS: u64 = 1 << 16;

/// The reason as a clause, if one disk or a few of the largest show it.
pub fn why_unsolvable(puzzle: &Puzzle) -> Option<String> {
    stranded_disk(puzzle).or_else(|| stuck_group(puzzle))
}

/// The largest disk that no chain of allowed moves takes to its goal.
fn stranded_disk(puzzle: &Puzzle) -> Option<String> {
    let (start, goal) = (puzzle.start().by_disk(), puzzle.goal().by_disk());
    let index = (0..start.len()).rfind(|&index| !puzzle.graph().leads(start[index], goal[index]))?;
    let [from, to] = [start[index], goal[index]].map(|peg| puzzle.pegs().name(peg));
    Some(format!("disk {} cannot get from {from} to {to}: the rule has no way there", index + 1))
}

/// The fewest of the largest disks that cannot all reach their goals.
fn stuck_group(puzzle: &Puzzle) -> Option<String> {
    let largest = largest_moving(puzzle.start().by_disk(), puzzle.goal().by_disk());
    let is_stuck = |&size: &usize| {
        let [start, goal] = [puzzle.start(), puzzle.goal()]
            .map(|end| Position::trusted(end.pegs(), end.by_disk()[largest - size..largest].to_vec()));
        let group = Puzzle::new(puzzle.pegs().clone(), puzzle.rule().clone(), start, goal);
        let limits = Limits::new().threads(1).positions(POSITIONS);
        group.is_ok_and(|group| group.count(&limits) == Err(SolveError::Unsolvable))
    };
    let size = (2..=largest.min(MOST_IN_GROUP)).find(is_stuck)?;
    let (link, all) = if size == 2 { ("and", "both") } else { ("to", "all") };
    let smallest = largest + 1 - size;
    Some(format!("disks {smallest} {link} {largest} are in each other's way, and cannot {all} reach their goals"))
}
