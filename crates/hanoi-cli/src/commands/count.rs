use anyhow::Result;
use clap::Args;
use hanoi_core::{BigUint, Limits, Puzzle, SolveError};
use serde_json::json;

use crate::options::{PuzzleArgs, SearchOptions};
use crate::output::OutputOption;
use crate::{Outcome, text};

/// Print the length of a shortest solution
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  hanoi count 64
  hanoi count 5 --rule cyclic --by-disk
  hanoi count 12 --pegs 5 --exact --json")]
pub struct Count {
    /// Also say how often each disk moves
    #[arg(long)]
    by_disk: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    search: SearchOptions,
}

struct Answer {
    length: BigUint,
    proven: bool,
    by_disk: Vec<BigUint>,
}

impl Count {
    pub fn run(self) -> Result<Outcome> {
        let (puzzle, out) = (self.puzzle.puzzle()?, self.output.open()?);
        let answer = match self.search.run(|limits| self.answer(&puzzle, limits)) {
            Err(SolveError::Unsolvable) if self.json => None,
            other => Some(other?),
        };
        match &answer {
            Some(answer) if !self.json => {
                text::note_if_unproven(answer.proven);
                let disks = (1..).zip(&answer.by_disk).map(|(disk, moves)| format!("disk {disk}: {moves}"));
                out.lines(std::iter::once(answer.length.to_string()).chain(disks))?;
            }
            answer => {
                let answer = answer.as_ref();
                let (length, proven) =
                    (answer.map(|answer| answer.length.to_string()), answer.is_none_or(|answer| answer.proven));
                let mut json = json!({"length": length, "proven": proven});
                if self.by_disk {
                    json["by_disk"] =
                        answer.map(|answer| Vec::from_iter(answer.by_disk.iter().map(BigUint::to_string))).into();
                }
                out.lines([json])?;
            }
        }
        Ok(if answer.is_some() { Outcome::Yes } else { Outcome::No })
    }

    fn answer(&self, puzzle: &Puzzle, limits: &Limits) -> Result<Answer, SolveError> {
        if self.by_disk {
            let plan = puzzle.solve_with(limits)?;
            return Ok(Answer {
                length: plan.length().clone(),
                proven: plan.is_proven(),
                by_disk: plan.moves_by_disk(),
            });
        }
        let count = puzzle.count(limits)?;
        Ok(Answer { length: count.length, proven: count.proven, by_disk: Vec::new() })
    }
}
