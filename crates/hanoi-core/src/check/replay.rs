//! Making a list's moves, up to the first that cannot be made.

use std::ops::ControlFlow;

use super::frame::Frame;
use super::naming::{Naming, UNKNOWN};
use super::waste::WasteFinder;
use super::{Assumption, FaultKind, Report};
use crate::notation::read::aside::{Gap, Total};
use crate::notation::read::{Listener, Place, Remark, Said};
use crate::plan::Stumble;
use crate::puzzle::{Board, MAX_DISKS, Move, Peg, Position, PuzzleError};
use crate::solve::{Distance, Oracle};

/// How many of the first moves are kept for the diagnosis.
const OPENING: usize = 4096;
/// After a fault the list is read this much further, for its size and its total.
const MOVES_AFTER_FAULT: u64 = 1 << 21;

/// Why the replay ended before the list did.
pub(super) enum Cause {
    Move(Said),
    Unreadable(FaultKind, String),
    Gap(Gap),
}

pub(super) struct Stop {
    pub cause: Cause,
    pub line: u64,
    pub text: String,
}

/// What can be measured along the way, where the disks and the goal are known from the first.
pub(super) struct Course {
    pub oracle: Oracle,
    pub shortest: Distance,
    pub waste: Option<WasteFinder>,
}

pub(crate) struct Replay {
    pub(super) frame: Frame,
    pub(super) naming: Naming,
    pub(super) board: Board,
    pub(super) course: Option<Course>,
    pub(super) stop: Option<Stop>,
    /// The legal moves, and all moves read.
    pub(super) moves: u64,
    pub(super) listed: u64,
    /// The largest disk moved or named.
    pub(super) largest: u16,
    pub(super) opening: Vec<Said>,
    pub(super) totals: Vec<Total>,
    pub(super) ignored: u64,
    /// The legal moves, up to `keep` of them.
    pub(super) kept: Vec<Move>,
    keep: usize,
    shift: u16,
}

impl Replay {
    /// `shortest` spares a search where the caller knows it.
    pub fn new(frame: Frame, naming: Naming, shortest: Option<Distance>) -> Result<Self, PuzzleError> {
        let start = frame.start(&naming.pegs)?;
        let puzzle = frame
            .disks
            .zip(frame.goal.as_ref())
            .map(|(disks, goal)| frame.puzzle(&naming.pegs, disks, goal))
            .transpose()?;
        let course = puzzle.map(|puzzle| {
            let oracle = Oracle::new(&puzzle);
            let given = !frame.assumes(Assumption::Disks) && !frame.assumes(Assumption::Goal);
            Course {
                shortest: shortest.unwrap_or_else(|| oracle.distance(&start)),
                oracle,
                waste: given.then(|| WasteFinder::new(&start)),
            }
        });
        Ok(Self {
            board: Board::new(&frame.graph, &start),
            shift: frame.assumes(Assumption::DisksFromZero).into(),
            frame,
            naming,
            course,
            stop: None,
            moves: 0,
            listed: 0,
            largest: 0,
            opening: Vec::new(),
            totals: Vec::new(),
            ignored: 0,
            kept: Vec::new(),
            keep: 0,
        })
    }

    pub(super) fn keeping(self, keep: usize) -> Self {
        Self { keep, ..self }
    }

    pub fn position(&self) -> Position {
        self.board.position()
    }

    /// What ended the replay early, for a playback.
    pub(super) fn stumble(&self, report: &Report) -> Option<Stumble> {
        let stop = self.stop.as_ref().filter(|_| !report.solved)?;
        let gap = || format!("move {}: the moves from here on are not written out", self.moves + 1);
        let message =
            format!("line {}, {}", stop.line, report.fault.as_ref().map_or_else(gap, |fault| fault.message.clone()));
        Some(Stumble {
            message,
            pegs: if let Cause::Move(said) = stop.cause { Some((said.from, said.to)) } else { None },
        })
    }

    fn stop(&mut self, cause: Cause, place: Place) {
        if self.stop.is_none() {
            let text = place.text.trim_ascii();
            let text = String::from_utf8_lossy(&text[..text.len().min(200)]).into_owned();
            self.stop = Some(Stop { cause, line: place.line, text });
        }
    }

    #[cold]
    fn refuse(&mut self, said: Said, place: Place) -> ControlFlow<()> {
        if self.stop.is_none() {
            let cause = if said.from == UNKNOWN || said.to == UNKNOWN {
                let pegs = self.naming.as_written().names().join(", ");
                Cause::Unreadable(
                    FaultKind::UnknownPeg,
                    format!("there is no peg {:?}; the pegs are {pegs}", self.naming.stranger),
                )
            } else {
                Cause::Move(said)
            };
            self.stop(cause, place);
        }
        // One wild number is a slip, and says nothing of the tower's height.
        let plausible = usize::from(self.largest.saturating_add(8)).min(MAX_DISKS);
        self.largest = self.largest.max(said.disk.filter(|&disk| usize::from(disk) <= plausible).unwrap_or(0));
        if self.listed - self.moves < MOVES_AFTER_FAULT { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    #[cold]
    fn test_block(&mut self) {
        if let Some(Course { oracle, shortest, waste: Some(waste) }) = &mut self.course {
            let now = self.board.position();
            let distance = oracle.distance(&now);
            waste.test(oracle, shortest, now, &distance);
        }
    }
}

impl Listener for Replay {
    fn peg(&mut self, name: &str) -> Peg {
        self.naming.peg(name)
    }

    #[inline(always)]
    fn moved(&mut self, mut said: Said, place: Place) -> ControlFlow<()> {
        said.disk = said.disk.map(|disk| disk.saturating_add(self.shift));
        self.listed += 1;
        if self.opening.len() < OPENING {
            self.opening.push(said);
        }
        let Some(Ok(step)) = self.stop.is_none().then(|| self.board.play(said.disk, said.from, said.to)) else {
            return self.refuse(said, place);
        };
        self.moves += 1;
        // A store on every move would stall the wider load of it on the next.
        if step.disk > self.largest {
            self.largest = step.disk;
        }
        if self.kept.len() < self.keep {
            self.kept.push(step);
        }
        if self.course.as_mut().and_then(|course| course.waste.as_mut()).is_some_and(|waste| waste.push(step)) {
            self.test_block();
        }
        ControlFlow::Continue(())
    }

    fn remark(&mut self, remark: Remark, place: Place) {
        match remark {
            Remark::Broken(reason) => self.stop(Cause::Unreadable(FaultKind::Malformed, reason.into()), place),
            Remark::Gap(gap) => self.stop(Cause::Gap(gap), place),
            Remark::Total(total) => {
                self.totals.truncate(7);
                self.totals.push(total);
            }
            Remark::Ignored => self.ignored += 1,
        }
    }
}
