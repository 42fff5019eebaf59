//! From a finished replay to its report.

use num_bigint::BigUint;

use super::replay::{Cause, Course, Replay, Stop};
use super::{Assumption, Fault, Reading, Report, Verdict, diagnosis};
use crate::notation::read::aside::{Gap, Total};
use crate::puzzle::{Board, End, Position, Puzzle, PuzzleError};
use crate::solve::{Distance, Oracle};

/// A report, with the distances that its null figures stand for.
pub(crate) struct Outcome {
    pub report: Report,
    pub shortest: Distance,
    pub remaining: Distance,
}

impl Replay {
    /// `cut_off` says that the text broke off, perhaps in the middle of a move.
    pub fn finish(&mut self, layout: Option<String>, cut_off: bool) -> Result<Outcome, PuzzleError> {
        let position = self.final_position();
        let puzzle = self.puzzle(&position)?;
        let Course { oracle, shortest, waste } = self.course.take().unwrap_or_else(|| {
            let oracle = Oracle::new(&puzzle);
            Course { shortest: oracle.distance(puzzle.start()), oracle, waste: None }
        });
        let remaining = if self.moves == 0 { shortest.clone() } else { oracle.distance(&position) };
        let first_wasted = waste.and_then(|mut waste| waste.test(&oracle, &shortest, position.clone(), &remaining));
        let stated_total = self.stated_total(position.disks());

        let at_goal = position == *puzzle.goal();
        let promises_more =
            self.frame.disks.is_none() && stated_total.as_ref().is_some_and(|total| *total > self.moves.into());
        let verdict = match self.stop.as_ref().map(|stop| &stop.cause) {
            Some(Cause::Move(_) | Cause::Unreadable(..)) => Verdict::Illegal,
            Some(Cause::Gap(gap)) if *gap == Gap::Certain || !at_goal => Verdict::Elided,
            _ if cut_off => Verdict::Unfinished,
            _ if self.moves == 0 && !(at_goal && self.frame.disks.is_some()) => Verdict::Empty,
            _ if at_goal && promises_more => Verdict::Unfinished,
            _ if at_goal && shortest == Distance::Moves(self.moves.into()) => Verdict::Optimal,
            _ if at_goal => Verdict::Solved,
            _ if position.tower_peg().is_some()
                && position != *puzzle.start()
                && puzzle.goal().tower_peg().is_some() =>
            {
                Verdict::WrongPeg
            }
            _ => Verdict::Unfinished,
        };
        let solved = matches!(verdict, Verdict::Optimal | Verdict::Solved);
        // With the disks open, a list that ends too soon does not show how many there are.
        let size_known = self.frame.disks.is_some()
            || position.disks() > 0 && !(at_goal && matches!(verdict, Verdict::Unfinished | Verdict::Elided));
        let mut report = Report {
            verdict,
            solved,
            moves: self.moves,
            shortest: shortest.clone().moves().filter(|_| size_known),
            remaining: remaining.clone().moves().filter(|_| size_known),
            first_wasted,
            stated_total,
            fault: self.stop.as_ref().and_then(|stop| self.fault(stop, &position)),
            position: Some(position).filter(|position| self.frame.disks.is_some() || position.disks() > 0),
            reading: Reading {
                layout,
                pegs: puzzle.pegs().names().into(),
                assumed: self.frame.assumed.clone(),
                ignored_lines: self.ignored,
            },
            hints: Vec::new(),
            bugs: Default::default(),
            puzzle,
        };
        diagnosis::diagnose(&mut report, self, &remaining, cut_off);
        Ok(Outcome { report, shortest, remaining })
    }

    /// The position reached, with as many disks as were given or as the list moves.
    fn final_position(&self) -> Position {
        let full = self.board.position();
        let tried = match self.stop.as_ref().map(|stop| &stop.cause) {
            Some(Cause::Move(said)) if said.disk.is_none() => {
                full.by_disk().iter().position(|&peg| peg == said.from).map_or(0, |index| index + 1)
            }
            _ => 0,
        };
        let disks = self.frame.disks.unwrap_or(usize::from(self.largest).max(tried));
        Position::trusted(full.pegs(), full.by_disk()[..disks].to_vec())
    }

    /// An open goal is the other peg that has the largest of the disks that have left the start, or
    /// the peg from which that one can be built on.
    fn puzzle(&self, position: &Position) -> Result<Puzzle, PuzzleError> {
        let pegs = &self.naming.pegs;
        let with_goal = |goal: &End| self.frame.puzzle(pegs, position.disks(), goal);
        if let Some(goal) = &self.frame.goal {
            return with_goal(goal);
        }
        let others = || pegs.iter().rev().filter(|&peg| Some(peg) != self.frame.start.tower_peg());
        let under_largest = others().find(|peg| position.by_disk().last() == Some(peg));
        let nearest = || {
            let distance = |&peg: &_| Oracle::new(&with_goal(&End::Tower(peg)).ok()?).distance(position).moves();
            if pegs.count() == 3 { others().min_by_key(distance) } else { others().next() }
        };
        with_goal(&End::Tower(under_largest.or_else(nearest).unwrap_or(pegs.last())))
    }

    /// A wrong total is preferred, so that a right one cannot hide it. Beside another total, a bare
    /// number of disks is an echo of the input.
    fn stated_total(&self, disks: usize) -> Option<BigUint> {
        let is_echo = |total: &&Total| self.totals.len() > 1 && total.bare && total.value == disks.into();
        let wrong =
            self.totals.iter().rev().filter(|total| !is_echo(total)).find(|total| total.value != self.listed.into());
        wrong.or(self.totals.iter().rev().find(|total| !is_echo(total))).map(|total| total.value.clone())
    }

    fn fault(&self, stop: &Stop, position: &Position) -> Option<Fault> {
        let (kind, reason) = match &stop.cause {
            Cause::Move(said) => {
                let illegal = Board::new(&self.frame.graph, position).play(said.disk, said.from, said.to).err()?;
                let counted =
                    if self.frame.assumes(Assumption::DisksFromZero) { " (counting disks from 1)" } else { "" };
                (illegal.into(), format!("{}{counted}", illegal.describe(&self.naming.pegs)))
            }
            Cause::Unreadable(kind, reason) => (*kind, reason.clone()),
            Cause::Gap(_) => return None,
        };
        let step = self.moves + 1;
        Some(Fault { kind, step, line: stop.line, message: format!("move {step}: {reason}"), text: stop.text.clone() })
    }
}
