//! Naming the bug where the list shows it. A diagnosis is a hint, and never changes the verdict.

use super::replay::Replay;
use super::{Assumption, FaultKind, Report, Verdict, recursion_bugs};
use crate::notation::read::Said;
use crate::puzzle::{Board, Graph, Move, Peg, Position, Rule};
use crate::solve::{Distance, three_pegs};

pub(super) fn hints(replay: &Replay, report: &Report, remaining: &Distance) -> Vec<String> {
    let case = Case { replay, report };
    let cause = match report.verdict {
        Verdict::Illegal => (case.backward().or_else(|| case.misnumbered()).or_else(|| case.other_size()))
            .or_else(|| case.classic().or_else(|| case.recursion()).or_else(|| case.more_pegs())),
        Verdict::WrongPeg => case.wrong_peg(),
        Verdict::Unfinished => case.other_size().or_else(|| case.recursion()),
        Verdict::Elided => {
            replay.stop.as_ref().map(|stop| format!("line {} stands for moves that are not written out", stop.line))
        }
        _ => None,
    };
    let dead_end =
        (*remaining == Distance::Unreachable).then(|| "the goal cannot be reached from the last position".into());
    [cause, case.total(), dead_end].into_iter().flatten().collect()
}

struct Case<'a> {
    replay: &'a Replay,
    report: &'a Report,
}

impl Case<'_> {
    fn name(&self, peg: Peg) -> &str {
        self.report.puzzle.pegs().name(peg)
    }

    fn fault_is(&self, kind: FaultKind) -> bool {
        self.report.fault.as_ref().is_some_and(|fault| fault.kind == kind)
    }

    /// The opening's moves after a change, if all are then legal and they go on past the fault.
    fn legal(&self, graph: &Graph, start: &Position, change: impl Fn(Said) -> Said) -> Option<(Vec<Move>, Position)> {
        let mut board = Board::new(graph, start);
        let moves = self
            .replay
            .opening
            .iter()
            .map(|&said| change(said))
            .map(|said| board.play(said.disk, said.from, said.to).ok());
        let moves: Vec<Move> = moves.collect::<Option<_>>()?;
        (moves.len() > 2 || self.is_whole() && board.position().tower_peg().is_some())
            .then(|| (moves, board.position()))
    }

    /// Whether the opening is the whole list.
    fn is_whole(&self) -> bool {
        self.replay.opening.len() as u64 == self.replay.listed
    }

    /// Whether only the first move says where the tower starts.
    fn start_is_open(&self) -> bool {
        self.replay.frame.assumes(Assumption::Start) && self.replay.frame.assumes(Assumption::Pegs)
    }

    fn fault_is_in_opening(&self) -> bool {
        self.report.moves < self.replay.opening.len() as u64
    }

    fn backward(&self) -> Option<String> {
        let (puzzle, first) =
            (&self.report.puzzle, self.replay.opening.first().filter(|_| self.fault_is_in_opening())?);
        let turned = Position::tower(puzzle.disks().max(13), puzzle.pegs().count(), first.to).ok();
        let start = turned.filter(|_| self.start_is_open()).unwrap_or_else(|| puzzle.start().clone());
        self.legal(puzzle.graph(), &start, |said| Said { from: said.to, to: said.from, ..said })?;
        Some("source and target are printed the wrong way round: read the other way, the moves are legal".into())
    }

    fn misnumbered(&self) -> Option<String> {
        let puzzle =
            Some(&self.report.puzzle).filter(|_| self.fault_is(FaultKind::WrongDisk) && self.fault_is_in_opening())?;
        let (moves, _) = self.legal(puzzle.graph(), puzzle.start(), |said| Said { disk: None, ..said })?;
        let numbers: Vec<(i32, i32)> = self
            .replay
            .opening
            .iter()
            .zip(moves)
            .filter_map(|(said, step)| Some((said.disk?.into(), step.disk.into())))
            .collect();
        let (named, real) = *numbers.first()?;
        Some(match named - real {
            offset @ (1 | -1) if numbers.iter().all(|pair| pair.0 - pair.1 == offset) => {
                format!("the disk numbers are off by one: each is one too {}", if offset > 0 { "high" } else { "low" })
            }
            _ if numbers.iter().all(|pair| pair.0 + pair.1 == named + real) => {
                "the disks are numbered from the largest; disk 1 must be the smallest".into()
            }
            _ => "the pegs make legal moves, and only the disk numbers are wrong".into(),
        })
    }

    fn other_size(&self) -> Option<String> {
        let puzzle =
            Some(&self.report.puzzle).filter(|_| self.replay.frame.disks.is_some() && self.replay.listed > 0)?;
        let (graph, from) = (puzzle.graph(), puzzle.start().tower_peg()?);
        let tower = |disks, peg| Position::trusted(graph.pegs(), vec![peg; disks]);
        let fits = |&disks: &usize| {
            let Some((_, end)) = self.legal(graph, &tower(disks, from), |said| said) else { return false };
            let length = |to| three_pegs::distance(graph, &vec![from; disks], &vec![to; disks]);
            if self.is_whole() {
                end.tower_peg().is_some_and(|peg| peg != from)
            } else {
                graph.pegs() == 3 && Peg::all(3).any(|to| length(to) == Some(self.replay.listed.into()))
            }
        };
        let moved =
            self.legal(graph, &tower(4096, from), |said| said)?.0.iter().map(|step| usize::from(step.disk)).max()?;
        let disks = (moved..if self.is_whole() { moved + 1 } else { 64 })
            .filter(|&disks| disks != puzzle.disks())
            .find(fits)?;
        let or_cut = if disks < puzzle.disks() { ", or was cut off there" } else { "" };
        Some(format!(
            "the list solves a puzzle of {disks} disk{}, not {}{or_cut}",
            if disks == 1 { "" } else { "s" },
            puzzle.disks()
        ))
    }

    fn classic(&self) -> Option<String> {
        let puzzle = Some(&self.report.puzzle).filter(|_| self.fault_is(FaultKind::ForbiddenDirection))?;
        let start = self.replay.frame.start(puzzle.pegs()).ok()?;
        let (moves, end) = self.legal(&Graph::new(&Rule::Classic, start.pegs()).ok()?, &start, |said| said)?;
        let moved = moves.iter().map(|step| usize::from(step.disk)).max()?;
        let arrives =
            crate::puzzle::common_peg(&end.by_disk()[..moved]).is_some() || end == *puzzle.goal() || !self.is_whole();
        let rule = puzzle.rule().name().unwrap_or("given");
        arrives.then(|| format!("this is a solution under the classic rule, but the puzzle has the {rule} rule"))
    }

    fn recursion(&self) -> Option<String> {
        let (puzzle, listed) = (&self.report.puzzle, self.replay.listed);
        let whole = (listed + 1).is_power_of_two().then(|| (listed + 1).ilog2() as usize);
        let disks =
            whole.or(self.replay.frame.disks.filter(|&disks| listed >= 7 && disks < 64)).filter(|&disks| disks >= 2)?;
        let (from, to) = (puzzle.start().tower_peg()?, puzzle.goal().tower_peg()?);
        let goal_is_open = self.replay.frame.assumes(Assumption::Goal);
        let ends = [(0, 2), (0, 1), (1, 2), (1, 0), (2, 0), (2, 1)].into_iter().map(|(a, b)| (Peg(a), Peg(b)));
        let ends = ends.filter(|&(a, b)| (a == from || self.start_is_open()) && (b == to || goal_is_open));
        (puzzle.pegs().count() == 3 && puzzle.graph().is_complete())
            .then(|| recursion_bugs::explain(&self.replay.opening, disks as u16, ends))?
    }

    fn more_pegs(&self) -> Option<String> {
        let applies = self.fault_is(FaultKind::UnknownPeg) && self.replay.frame.assumes(Assumption::Pegs);
        applies.then(|| "three pegs are assumed; if the puzzle has more, give them all".into())
    }

    fn wrong_peg(&self) -> Option<String> {
        let (end, goal) = (self.report.position.as_ref()?.tower_peg()?, self.report.puzzle.goal().tower_peg()?);
        let cause = if self.report.puzzle.graph().is_complete() {
            "; the outermost call may have its target and spare arguments swapped"
        } else {
            ""
        };
        Some(format!("the tower ends on the spare peg {}, not on {}{cause}", self.name(end), self.name(goal)))
    }

    fn total(&self) -> Option<String> {
        let (stated, listed) = (self.report.stated_total.as_ref()?, self.replay.listed);
        let rounded =
            listed > 999_999 && format!("{listed:.5e}") == format!("{:.5e}", u64::try_from(stated).unwrap_or(0));
        let cause = if rounded { "; it was printed as a floating-point number" } else { "" };
        (*stated != listed.into() && self.report.verdict != Verdict::Illegal)
            .then(|| format!("the list states a total of {stated}, but has {listed}{cause}"))
    }
}
