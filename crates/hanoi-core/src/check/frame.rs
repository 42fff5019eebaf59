//! The puzzle that a list is held against: what was given, and what is taken from the list.

use super::naming::{self, Naming};
use super::{Assumption, CheckError};
use crate::notation::read::{List, Name};
use crate::puzzle::{End, Graph, MAX_DISKS, Peg, Pegs, Position, Puzzle, PuzzleError, Rule, Setup};

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub rule: Rule,
    pub graph: Graph,
    /// `None`: as many as the list moves.
    pub disks: Option<usize>,
    pub start: End,
    /// `None`: a tower on any other peg.
    pub goal: Option<End>,
    pub assumed: Vec<Assumption>,
}

impl Frame {
    pub fn of(puzzle: &Puzzle) -> Self {
        let [start, goal] = [puzzle.start(), puzzle.goal()].map(|end| End::Position(end.clone()));
        let (rule, graph) = (puzzle.rule().clone(), *puzzle.graph());
        Self { rule, graph, disks: Some(puzzle.disks()), start, goal: Some(goal), assumed: Vec::new() }
    }

    pub fn infer(setup: &Setup, list: &List) -> Result<(Self, Naming), CheckError> {
        let (mut naming, ordered) = naming_of(setup, list);
        let pegs = naming.pegs.clone();
        let parts = by_place(setup, &pegs).resolve(&pegs)?;
        let graph = Graph::new(&parts.rule, pegs.count())?;
        let by_name = |name: &&str| pegs.names().iter().any(|own| own.eq_ignore_ascii_case(name.trim()));
        let uses_places = [&setup.start, &setup.goal].into_iter().flatten().any(|end| Position::is_stacks(end))
            || !names_in(setup).iter().all(by_name);
        let needs_order = !graph.is_complete() && (setup.arcs.is_none() || setup.goal.is_none());
        if !ordered && (uses_places || needs_order) {
            return Err(CheckError::PegOrder { names: pegs.names().join(",") });
        }

        let open = [
            (Assumption::Pegs, setup.pegs.is_none()),
            (Assumption::Disks, parts.disks.is_none()),
            (Assumption::Start, parts.start.is_none()),
            (Assumption::Goal, parts.goal.is_none()),
            (Assumption::DisksFromZero, list.survey.disks_from_zero()),
        ];
        let first_source = match list.positions() {
            Some((first, _)) => first.by_disk().last().copied(),
            None => list.survey.names.first().map(|name| naming.peg(&name.shown)).filter(|&peg| peg != naming::UNKNOWN),
        };
        // A list that sets out from the goal is not a solution of no moves.
        let goal_peg = parts.goal.as_ref().and_then(End::tower_peg);
        let source = first_source.into_iter().chain(pegs.iter()).find(|&peg| Some(peg) != goal_peg);
        let start =
            parts.start.unwrap_or_else(|| End::Tower(source.filter(|_| setup.pegs.is_none()).unwrap_or(Peg(0))));
        let goal = parts.goal.or_else(|| match start.tower_peg() {
            Some(_) if graph.is_complete() => None,
            Some(peg) if peg == pegs.last() => Some(End::Tower(Peg(0))),
            _ => Some(End::Tower(pegs.last())),
        });
        let disks = parts.disks.or(list.positions().map(|(first, _)| first.disks()));
        let assumed = open.into_iter().filter(|&(_, open)| open).map(|(part, _)| part).collect();
        Ok((Self { rule: parts.rule, graph, disks, start, goal, assumed }, naming))
    }

    pub fn assumes(&self, part: Assumption) -> bool {
        self.assumed.contains(&part)
    }

    /// The start. Where the disks are open, it is as high a tower as there can be.
    pub fn start(&self, pegs: &Pegs) -> Result<Position, PuzzleError> {
        self.start.position(self.disks.unwrap_or(MAX_DISKS), pegs)
    }

    pub fn puzzle(&self, pegs: &Pegs, disks: usize, goal: &End) -> Result<Puzzle, PuzzleError> {
        Puzzle::new(pegs.clone(), self.rule.clone(), self.start.position(disks, pegs)?, goal.position(disks, pegs)?)
    }
}

/// The list's naming, and whether the order of its pegs is known.
pub(super) fn naming_of(setup: &Setup, list: &List) -> (Naming, bool) {
    if let Some(pegs) = &setup.pegs {
        return (Naming::of_list(pegs.clone(), list), true);
    }
    let (seen, spelling) = (&list.survey.names, list.spelling());
    match list.positions() {
        Some((_, labels)) => {
            let label = |label: &String| Name { shown: label.clone(), folded: label.to_lowercase(), uses: 1 };
            let unlabelled =
                || naming::infer_pegs(&names_in(setup), &labels.iter().map(label).collect::<Vec<_>>(), &spelling).0;
            (Naming::by_names(Pegs::named(labels).unwrap_or_else(|_| unlabelled()), spelling), true)
        }
        None => {
            let (pegs, ordered) = naming::infer_pegs(&names_in(setup), seen, &spelling);
            (Naming::by_names(pegs, spelling), ordered || seen.is_empty())
        }
    }
}

/// The pegs' names that a description uses.
pub(super) fn names_in(setup: &Setup) -> Vec<&str> {
    let ends = [&setup.start, &setup.goal].into_iter().flatten().filter(|end| !Position::is_stacks(end));
    let ends = ends.flat_map(|end| end.trim().trim_start_matches("by-disk:").split(','));
    ends.chain(setup.arcs.iter().flat_map(|arcs| arcs.split([',', ':'])))
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .collect()
}

/// Where the pegs are left open, their default names still stand for their places.
fn by_place(setup: &Setup, pegs: &Pegs) -> Setup {
    let translate = |end: &Option<String>| {
        let place = |name: &String| {
            Pegs::default()
                .find(name)
                .ok()
                .filter(|_| setup.pegs.is_none() && pegs.find(name).is_err() && name.len() > 1)
        };
        end.as_ref().map(|name| place(name).map_or(name.as_str(), |peg| pegs.name(peg)).to_owned())
    };
    Setup { start: translate(&setup.start), goal: translate(&setup.goal), ..setup.clone() }
}
