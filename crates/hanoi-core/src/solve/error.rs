use crate::puzzle::PuzzleError;

/// Why there is no answer.
///
/// `at_least` is what a search had proven when it stopped: a lower bound on the length, or on the
/// greatest distance for [`Puzzle::explore`](crate::Puzzle::explore).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SolveError {
    #[error("this puzzle has no solution")]
    Unsolvable,
    #[error(
        "no formula covers this puzzle, and a search of {disks} disks on {pegs} pegs is out of reach of the memory allowed"
    )]
    #[non_exhaustive]
    OutOfReach { disks: usize, pegs: usize },
    #[error("the search outgrew the memory allowed; it has proven a distance of at least {at_least} moves")]
    #[non_exhaustive]
    OutOfMemory { at_least: u64 },
    #[error("the search passed its limit of positions; it has proven a distance of at least {at_least} moves")]
    #[non_exhaustive]
    OutOfPositions { at_least: u64 },
    #[error("the search was stopped; it has proven a distance of at least {at_least} moves")]
    #[non_exhaustive]
    Cancelled { at_least: u64 },
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

impl SolveError {
    /// The same cause, for a search that had proven this bound.
    pub(crate) fn proving(mut self, bound: u64) -> Self {
        if let Self::OutOfMemory { at_least } | Self::OutOfPositions { at_least } | Self::Cancelled { at_least } =
            &mut self
        {
            *at_least = bound;
        }
        self
    }
}
