//! Replaying anyone's move list, however it is printed.
//!
//! ```
//! use hanoi_core::Setup;
//! use hanoi_core::check::{Checker, FaultKind, Verdict};
//!
//! let list = "Towers of Hanoi\nA -> C\nA -> B\nA -> B\n";
//! let report = Checker::new(Setup::new().disks(3)).check(list.as_bytes())?;
//! assert_eq!((report.verdict, report.moves), (Verdict::Illegal, 2));
//! assert_eq!(report.fault.map(|fault| (fault.kind, fault.line)), Some((FaultKind::LargerOnSmaller, 4)));
//! # Ok::<(), hanoi_core::check::CheckError>(())
//! ```

pub(crate) mod bugs;
pub(crate) mod diagnosis;
pub(crate) mod frame;
mod judge;
pub(crate) mod naming;
pub(crate) mod replay;
mod report;
pub(crate) mod verdict;
mod waste;

use std::io::Read;

pub use bugs::Bug;
pub use diagnosis::Bugs;
use frame::Frame;
pub use judge::Judge;
use naming::Naming;
use replay::Replay;
pub use report::{Assumption, Fault, FaultKind, Reading, Report, Verdict};

use crate::notation::read::{Expected, List};
use crate::notation::{ReadError, Template, saved};
use crate::plan::Playback;
use crate::puzzle::{Puzzle, PuzzleError, Setup};

/// The most moves that a playback holds in memory.
const PLAYBACK_MOVES: usize = 1 << 24;

/// Why a list could not be checked. A list that is merely wrong gets a [`Report`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum CheckError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("the pegs' order matters here, and the names {names:?} have none")]
    #[non_exhaustive]
    PegOrder { names: String },
    #[error("the first line of this saved game cannot be read: {reason}")]
    #[non_exhaustive]
    SavedGame { reason: String },
    #[error("the jury's answer does not solve the puzzle: {reason}")]
    #[non_exhaustive]
    Jury { reason: String },
    #[error("a list to step through has at most {PLAYBACK_MOVES} moves")]
    TooLong,
}

/// Checks lists against a puzzle. What the [`Setup`] leaves open is taken from each list, and
/// named in its report.
#[derive(Clone, Debug, Default)]
pub struct Checker {
    setup: Setup,
    template: Option<Template>,
}

impl Checker {
    /// A checker that infers each list's layout.
    pub fn new(setup: Setup) -> Self {
        Self { setup, template: None }
    }

    /// Reads moves in this wording instead.
    #[must_use]
    pub fn template(self, template: Template) -> Self {
        Self { template: Some(template), ..self }
    }

    /// Replays a list of any length, in constant memory. The reader needs no buffer.
    pub fn check(&self, list: impl Read) -> Result<Report, CheckError> {
        Ok(self.read(list, 0)?.0)
    }

    /// Like [`check`](Self::check), and keeps the legal moves to step through or to draw.
    pub fn playback(&self, list: impl Read) -> Result<(Report, Playback), CheckError> {
        let (report, replay) = self.read(list, PLAYBACK_MOVES)?;
        if report.moves > PLAYBACK_MOVES as u64 {
            return Err(CheckError::TooLong);
        }
        let stumble = replay.stumble(&report);
        let playback = Playback::of_list(report.puzzle.clone(), replay.kept, stumble);
        Ok((report, playback))
    }

    fn read(&self, list: impl Read, keep: usize) -> Result<(Report, Replay), CheckError> {
        let mut list = List::open(list)?;
        let heading = list.take_heading(saved::PREFIX)?;
        // A list may state its own puzzle only where the caller has said nothing of one.
        let saved = heading.filter(|_| self.setup == Setup::new()).map(|heading| saved::puzzle(&heading)).transpose();
        let saved: Option<Puzzle> = saved.map_err(|reason| CheckError::SavedGame { reason })?;
        let (list, frame, naming) = if let Some(puzzle) = saved {
            let setup = Setup::from(&puzzle);
            let list = Self::new(Setup::new()).template(saved::template()).infer(list, &setup)?;
            let assumed =
                vec![Assumption::Pegs, Assumption::Disks, Assumption::Start, Assumption::Goal, Assumption::Rule];
            (list, Frame { assumed, ..Frame::of(&puzzle) }, Naming::by_names(puzzle.pegs().clone(), Default::default()))
        } else {
            let list = self.infer(list, &self.setup)?;
            let (frame, naming) = Frame::infer(&self.setup, &list)?;
            (list, frame, naming)
        };
        replay(list, frame, naming, keep)
    }

    fn infer<'a>(&self, mut list: List<'a>, setup: &Setup) -> Result<List<'a>, ReadError> {
        let (pegs, names) = match &setup.pegs {
            Some(pegs) => (pegs.count(), pegs.names().into()),
            None => (3, frame::names_in(setup).into_iter().map(String::from).collect()),
        };
        let scattered = setup.build().is_ok_and(|puzzle| puzzle.start().tower_peg().is_none());
        list.infer(&Expected { pegs, names, scattered }, self.template.as_ref())?;
        Ok(list)
    }
}

fn replay(list: List, frame: Frame, naming: Naming, keep: usize) -> Result<(Report, Replay), CheckError> {
    let (layout, start) = (list.layout(), frame.start(&naming.pegs)?);
    let mut replay = Replay::new(frame, naming, None)?.keeping(keep);
    replay.ignored += list.read(Some(&start), &mut replay)?;
    Ok((replay.finish(layout, false)?.report, replay))
}
