use std::io::Read;

use super::frame::{self, Frame};
use super::naming::Naming;
use super::{Assumption, CheckError, Checker, Report, Verdict};
use crate::notation::read::List;
use crate::puzzle::{Pegs, Puzzle, Setup};

/// A checker for a programming contest, which assumes nothing about the lists it is given.
///
/// The tower goes from the first peg to the last unless the [`Setup`] says otherwise, and the pegs
/// and disks are named as in the jury's answer.
///
/// ```
/// use hanoi_core::Setup;
/// use hanoi_core::check::{Checker, Judge};
///
/// let judge = Judge::new(&Checker::new(Setup::new().disks(2)), "1 2\n1 3\n2 3\n".as_bytes())?;
/// assert!(!judge.check("1 3\n1 2\n3 2\n".as_bytes())?.solved);
/// # Ok::<(), hanoi_core::check::CheckError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Judge {
    checker: Checker,
    frame: Frame,
    pegs: Pegs,
    jury: Report,
}

impl Judge {
    /// Reads the jury's answer. It may be without moves only if the pegs are given.
    pub fn new(checker: &Checker, answer: impl Read) -> Result<Self, CheckError> {
        let setup = &checker.setup;
        let list = checker.infer(List::open(answer)?, setup)?;
        let (naming, ordered) = frame::naming_of(setup, &list);
        let has_moves = list.layout().is_some();
        let (mut frame, naming) = if ordered {
            let puzzle = Setup { pegs: Some(naming.pegs.clone()), ..setup.clone() }.build()?;
            (Frame::of(&puzzle), naming)
        } else {
            // Names without an order: first and last are where the jury's tower begins and ends.
            Frame::infer(setup, &list)?
        };
        frame.assumed.clear();
        frame.assumed.extend(list.survey.disks_from_zero().then_some(Assumption::DisksFromZero));
        let (numbering, written) = (frame.assumed.clone(), naming.as_written());
        let (jury, _) = super::replay(list, frame, naming, 0)?;
        if !jury.solved && (has_moves || setup.pegs.is_none()) {
            let reason = jury
                .fault
                .as_ref()
                .map_or_else(|| format!("its verdict is {}", jury.verdict), |fault| fault.message.clone());
            return Err(CheckError::Jury { reason });
        }
        let pegs = if ordered { written } else { jury.puzzle.pegs().clone() };
        Ok(Self {
            checker: checker.clone(),
            frame: Frame { assumed: numbering, ..Frame::of(&jury.puzzle) },
            pegs,
            jury,
        })
    }

    /// The puzzle that every list must solve.
    pub fn puzzle(&self) -> &Puzzle {
        &self.jury.puzzle
    }

    /// The report on the jury's own answer, unless that had no moves.
    pub fn jury(&self) -> Option<&Report> {
        Some(&self.jury).filter(|jury| jury.verdict != Verdict::Empty)
    }

    /// Replays a contestant's list.
    pub fn check(&self, output: impl Read) -> Result<Report, CheckError> {
        let list = self.checker.infer(List::open(output)?, &Setup::new().pegs(self.pegs.clone()))?;
        let naming = Naming::by_names(self.pegs.clone(), list.spelling());
        Ok(super::replay(list, self.frame.clone(), naming, 0)?.0)
    }
}
