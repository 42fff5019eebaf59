//! Checking one program's outputs, largest first. A short list says little about its own pegs, so
//! they are learned from the first output that has moves.

use std::io::{self, Read};

use hanoi_core::check::{CheckError, Report};
use hanoi_core::{Position, Puzzle, Setup};

use super::task::Task;

/// The checker knows a list's names long before it has read this much.
const REREAD_BYTES: usize = 1 << 20;

pub struct Reader<'a> {
    task: &'a Task,
    learned: Option<Puzzle>,
}

impl<'a> Reader<'a> {
    pub fn new(task: &'a Task) -> Self {
        Self { task, learned: None }
    }

    pub fn check(&mut self, disks: usize, output: impl Read) -> Result<Report, CheckError> {
        if let Some(puzzle) = &self.learned {
            return self.task.checker(resized(puzzle, disks)).check(output);
        }
        let report = self.check_first(disks, output)?;
        if report.reading.layout.is_some() {
            self.learned = Some(report.puzzle.clone());
        }
        Ok(report)
    }

    fn check_first(&self, disks: usize, output: impl Read) -> Result<Report, CheckError> {
        let mut output = Recorder { input: output, seen: Some(Vec::new()) };
        let checked = self.task.checker(self.task.setup(disks)).check(&mut output);
        if let Err(CheckError::PegOrder { names, .. }) = &checked
            && let Some(setup) = self.task.setup_without_order(disks, names)
            && let Some(seen) = output.seen
        {
            return self.task.checker(setup).check(seen.as_slice().chain(output.input));
        }
        checked
    }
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
