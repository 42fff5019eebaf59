//! The choice between the two exact searches.

use super::gates::GateSearch;
use super::{Count, Limits, SolveError, search};
use crate::plan::Plan;
use crate::puzzle::{Graph, Peg, Puzzle, largest_moving};

/// Gates are tried only where breadth-first search has not finished within this many positions.
const GLANCE_POSITIONS: u64 = 1 << 19;
/// Or within this many, where few disks are sure to move. That takes about ten seconds, beside which
/// a search by gates after it adds little.
const LONG_LOOK_POSITIONS: u64 = 1 << 32;

/// On more pegs a level grows too fast to be of use.
const MOST_PEGS_FOR_GATES: usize = 5;

/// How to search where no formula gives the answer. Each method is exact, so each can check the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Search {
    /// Whichever suits the puzzle.
    #[default]
    Auto,
    /// Breadth-first from both ends, which visits positions.
    Breadth,
    /// By gates, which replaces the small disks by a table of distances.
    Gates,
}

/// Counts one puzzle after another. Where each adds larger disks to the last, as a row of growing
/// towers does, a search by gates goes on from the levels that it has.
#[derive(Default)]
pub struct Counter {
    last: Option<(Puzzle, GateSearch)>,
}

impl Counter {
    /// Like [`Puzzle::count`].
    pub fn count(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Count, SolveError> {
        puzzle.count_or(limits, || {
            let (graph, [start, goal]) = (puzzle.graph(), moving(puzzle));
            let by_breadth = |limits: &Limits| search::distance(graph, start, goal, limits);
            pick(puzzle, limits, by_breadth, || self.levels_for(puzzle).distance(start, goal, limits))
        })
    }

    fn levels_for(&mut self, puzzle: &Puzzle) -> &mut GateSearch {
        let is_extended = |last: &Puzzle| {
            let mut ends = moving(puzzle).into_iter().zip(moving(last));
            last.graph() == puzzle.graph() && ends.all(|(end, last_end)| end.starts_with(last_end))
        };
        let search = match self.last.take() {
            Some((last, search)) if is_extended(&last) => search,
            _ => GateSearch::new(puzzle.graph()),
        };
        &mut self.last.insert((puzzle.clone(), search)).1
    }
}

/// A shortest solution by search.
pub(super) fn plan(puzzle: &Puzzle, limits: &Limits) -> Result<Plan, SolveError> {
    let (graph, [start, goal]) = (puzzle.graph(), moving(puzzle));
    let by_breadth = |limits: &Limits| Ok(Plan::from_moves(puzzle, search::moves(graph, start, goal, limits)?));
    pick(puzzle, limits, by_breadth, || {
        let (arena, root) = GateSearch::plan(graph, start, goal, limits)?;
        Ok(Plan::new(puzzle, arena, root, true))
    })
}

/// The start and the goal without the largest disks that are in place.
fn moving(puzzle: &Puzzle) -> [&[Peg]; 2] {
    let ends = [puzzle.start().by_disk(), puzzle.goal().by_disk()];
    ends.map(|end| &end[..largest_moving(ends[0], ends[1])])
}

fn pick<T>(
    puzzle: &Puzzle,
    limits: &Limits,
    by_breadth: impl Fn(&Limits) -> Result<T, SolveError>,
    by_gates: impl FnOnce() -> Result<T, SolveError>,
) -> Result<T, SolveError> {
    match limits.search {
        Search::Breadth => return by_breadth(limits),
        Search::Gates => return by_gates(),
        Search::Auto if limits.large_disks.is_some() => return by_gates(),
        Search::Auto => {}
    }
    // A limit of positions is a limit on breadth-first search, whose reach within it must not change.
    if limits.positions < u64::MAX || puzzle.pegs().count() > MOST_PEGS_FOR_GATES {
        return by_breadth(limits);
    }
    let ([start, goal], fewest_disks) = (moving(puzzle), fewest_disks_for_gates(puzzle.graph()));
    if start.len() < fewest_disks {
        return or_if_too_large(by_breadth(limits), by_gates);
    }
    // Many disks may still be few moves from their goal, or stuck.
    let first_look = if search::disks_that_must_move(start, goal) < fewest_disks {
        limits.clone().positions(LONG_LOOK_POSITIONS)
    } else {
        limits.clone().positions(GLANCE_POSITIONS).threads(1).unreported()
    };
    match by_breadth(&first_look) {
        Err(error) if is_too_large(&error) => {}
        settled => return settled,
    }
    or_if_too_large(by_gates(), || by_breadth(limits))
}

/// The slower search may be the one that fits into the memory.
fn or_if_too_large<T>(
    faster: Result<T, SolveError>,
    slower: impl FnOnce() -> Result<T, SolveError>,
) -> Result<T, SolveError> {
    match faster {
        Err(first) if is_too_large(&first) => slower().map_err(|second| stronger(first, second)),
        settled => settled,
    }
}

/// Where gates overtake breadth-first search, even on the easier random positions. The fewer pairs of
/// pegs a rule joins, the smaller are its levels. The fewer arcs it has, the longer are its solutions.
fn fewest_disks_for_gates(graph: &Graph) -> usize {
    let arcs = graph.arcs().count();
    let pairs = graph.arcs().filter(|&(from, to)| from < to || !graph.allows(to, from)).count();
    match (graph.pegs(), pairs) {
        (4, _) if arcs <= 4 => 13,
        (4, ..=3) => 15,
        (4, _) if arcs == 5 => 16,
        (4, 4) => 17,
        (4, _) => 18,
        _ => usize::MAX,
    }
}

fn is_too_large(error: &SolveError) -> bool {
    matches!(error, SolveError::OutOfReach { .. } | SolveError::OutOfMemory { .. } | SolveError::OutOfPositions { .. })
}

/// Why two searches both failed, with the better of their bounds.
fn stronger(first: SolveError, second: SolveError) -> SolveError {
    match (first, second) {
        (first, SolveError::OutOfReach { .. }) => first,
        (SolveError::OutOfMemory { at_least: one }, second) => match second {
            SolveError::OutOfMemory { at_least } | SolveError::Cancelled { at_least } => {
                second.proving(at_least.max(one))
            }
            second => second,
        },
        (_, second) => second,
    }
}
