//! The task that the class was set, and the checking of one program's outputs against it.

use std::io;

use anyhow::{Result, ensure};
use hanoi_core::check::{CheckError, Checker, Report, Verdict};
use hanoi_core::{Peg, Pegs, Rule, Setup};

use crate::input::{self, LayoutOption};
use crate::text::counted;

/// More moves than this take hours to print.
const MOST_MOVES: u64 = 1 << 40;

pub struct Task {
    /// The rule, and the pegs if they are given.
    rule: Setup,
    from: String,
    to: String,
    layout: LayoutOption,
    any_length: bool,
}

impl Task {
    pub fn new(rule: Setup, ends: [Option<String>; 2], layout: LayoutOption, any_length: bool) -> Self {
        // The default names stand for the first and the last place, whatever a list calls them.
        let pegs = rule.clone().disks(0).build().map_or_else(|_| Pegs::default(), |puzzle| puzzle.pegs().clone());
        let [from, to] = ends;
        let from = from.unwrap_or_else(|| pegs.names()[0].clone());
        let to = to.unwrap_or_else(|| pegs.names()[pegs.count() - 1].clone());
        Self { rule, from, to, layout, any_length }
    }

    /// A task that no program could pass is the teacher's mistake.
    pub fn ensure_markable(&self, disks: usize) -> Result<()> {
        let report = self.check_nothing(disks).map_err(input::with_advice)?;
        ensure!(disks == 0 || !report.solved, "the tower starts where it must end; give both --from and --to");
        ensure!(
            report.shortest.as_ref().is_none_or(|shortest| *shortest <= MOST_MOVES.into()),
            "no program can print the moves for {} in time; try smaller sizes",
            counted(disks, "disk")
        );
        if report.shortest.is_none() {
            // On three pegs, a length that is not known does not exist.
            ensure!(report.puzzle.pegs().count() > 3, "the puzzle has no solution with {}", counted(disks, "disk"));
            ensure!(
                self.any_length,
                "the fewest moves for {} are not known without a long search; --any-length accepts any solution",
                counted(disks, "disk")
            );
        }
        Ok(())
    }

    /// The report on a list without moves, whose pegs are the default ones if the options fit those.
    fn check_nothing(&self, disks: usize) -> Result<Report, CheckError> {
        let setup = self.setup(disks);
        self.checker(setup.build().map_or(setup, |puzzle| Setup::from(&puzzle))).check(io::empty())
    }

    pub fn is_met_by(&self, report: &Report) -> bool {
        let is_short_enough = self.any_length || report.verdict == Verdict::Optimal;
        report.solved && is_short_enough && !report.misstates_total()
    }

    pub fn setup(&self, disks: usize) -> Setup {
        self.rule.clone().disks(disks).start(&self.from).goal(&self.to)
    }

    /// The task for pegs whose names have no order, and are given as they first appear. Which is
    /// which can then only be taken from the moves.
    pub fn setup_without_order(&self, disks: usize, names: &str) -> Option<Setup> {
        let puzzle = self.check_nothing(disks).ok()?.puzzle;
        let (start, goal) = (puzzle.start().tower_peg()?, puzzle.goal().tower_peg()?);
        let (open, pegs) = (self.rule.clone().disks(disks), names.parse::<Pegs>().ok()?);
        match puzzle.rule() {
            Rule::Classic => Some(open),
            // The first move can only go from the first peg to the second.
            Rule::Adjacent | Rule::Cyclic if start == Peg::new(0) => Some(open.goal(pegs.name(goal)).pegs(pegs)),
            _ => None,
        }
    }

    pub fn checker(&self, setup: Setup) -> Checker {
        self.layout.checker(setup)
    }
}
