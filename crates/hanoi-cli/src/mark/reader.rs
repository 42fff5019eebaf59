//! Checking one program's outputs, largest first. A short list says little about its own layout and
//! pegs, so they are learned from the first output that shows them well.

use std::io::{self, Read};

use hanoi_core::check::{CheckError, FaultKind, Report};
use hanoi_core::internal::{Habits, check_learning, with_habits};
use hanoi_core::{Position, Puzzle, Setup};

use super::task::Task;

/// The checker knows a list's names long before it has read this much.
const REREAD_BYTES: usize = 1 << 20;

pub struct Reader<'a> {
    task: &'a Task,
    learned: Option<Learned>,
}

struct Learned {
    habits: Habits,
    /// Which peg is which, where their names have no order.
    puzzle: Option<Puzzle>,
}

impl<'a> Reader<'a> {
    pub fn new(task: &'a Task) -> Self {
        Self { task, learned: None }
    }

    pub fn check(&mut self, disks: usize, output: impl Read) -> Result<Report, CheckError> {
        if let Some(Learned { habits, puzzle }) = &self.learned {
            let setup = puzzle.as_ref().map_or_else(|| self.task.setup(disks), |puzzle| resized(puzzle, disks));
            return with_habits(self.task.checker(setup), habits).check(output);
        }
        let (report, learned) = self.learn(disks, output)?;
        if shows_its_habits(&report) {
            self.learned = Some(learned);
        }
        Ok(report)
    }

    fn learn(&self, disks: usize, output: impl Read) -> Result<(Report, Learned), CheckError> {
        let mut output = Recorder { input: output, seen: Some(Vec::new()) };
        let checked = check_learning(&self.task.checker(self.task.setup(disks)), &mut output);
        if let Err(CheckError::PegOrder { names, .. }) = &checked
            && let Some(setup) = self.task.setup_without_order(disks, names)
            && let Some(seen) = output.seen
        {
            let (report, habits) = check_learning(&self.task.checker(setup), seen.as_slice().chain(output.input))?;
            let puzzle = Some(report.puzzle.clone());
            return Ok((report, Learned { habits, puzzle }));
        }
        checked.map(|(report, habits)| (report, Learned { habits, puzzle: None }))
    }
}

/// A list with a garbled move or a fourth name may have been misread.
fn shows_its_habits(report: &Report) -> bool {
    let fault = report.fault.as_ref().map(|fault| fault.kind);
    report.reading.layout.is_some() && !matches!(fault, Some(FaultKind::Malformed | FaultKind::UnknownPeg))
}

fn resized(puzzle: &Puzzle, disks: usize) -> Setup {
    let written =
        |end: &Position| end.tower_peg().map_or_else(|| end.to_string(), |peg| puzzle.pegs().name(peg).into());
    Setup::from(puzzle).disks(disks).start(written(puzzle.start())).goal(written(puzzle.goal()))
}

/// Keeps what is read, for as long as that is little.
struct Recorder<R> {
    input: R,
    seen: Option<Vec<u8>>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.seen.take_if(|seen| seen.len() > REREAD_BYTES);
        if let Some(seen) = &mut self.seen {
            seen.extend(&buffer[..length]);
        }
        Ok(length)
    }
}
