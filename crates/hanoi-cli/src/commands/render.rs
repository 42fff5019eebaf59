use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};
use hanoi_core::draw::{DrawError, Drawing, puzzle_svg};
use hanoi_core::{BigUint, Playback, Puzzle};

use crate::input::LayoutOption;
use crate::options::{PuzzleArgs, SearchOptions, number};
use crate::output::OutputOption;
use crate::{Outcome, text};

/// Draw the solution, or someone's list, as SVG or GIF
#[derive(Args, Debug)]
#[command(after_help = "\
The ending of -o FILE picks the format. Without -o, SVG goes to standard output.

Examples:
  hanoi render 4 -o towers.gif
  hanoi render 64 --step 1000000 -o still.svg
  hanoi render 3 --rule adjacent --view graph -o graph.svg
  hanoi render --replay out.txt -o fault.svg")]
pub struct Render {
    /// What to draw
    #[arg(long, value_enum, default_value_t)]
    view: View,
    /// A still picture, after move K
    #[arg(long, value_name = "K", value_parser = number, allow_negative_numbers = true)]
    step: Option<BigUint>,
    /// Draw the list in FILE, with its fault marked
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    layout: LayoutOption,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
enum View {
    /// The disks on their pegs
    #[default]
    Towers,
    /// All positions on three pegs, with the solution's path
    Graph,
}

impl Render {
    pub fn run(self) -> Result<Outcome> {
        let (is_gif, out) = (self.is_gif()?, self.output.open()?);
        ensure!(!out.is_terminal(), "a picture needs a file: add -o FILE.svg or -o FILE.gif");
        let mut playback = match &self.replay {
            Some(path) => self.layout.playback(self.puzzle.setup(), path)?.1,
            None => {
                let puzzle = self.puzzle.puzzle()?;
                self.refuse_before_searching(&puzzle).map_err(with_advice)?;
                let plan = self.search.run(|limits| puzzle.solve_with(limits))?;
                text::note_if_unproven(plan.is_proven());
                Playback::new(plan)
            }
        };
        if let Some(step) = &self.step {
            ensure!(playback.jump(step.clone()), text::beyond(step, playback.length()));
        }
        let drawing = if self.step.is_some() { Drawing::still(&playback) } else { Drawing::whole(&playback) };
        let picture = match self.view {
            View::Towers if is_gif => drawing.towers_gif(),
            View::Towers => drawing.towers_svg().map(String::into_bytes),
            View::Graph => drawing.graph_svg().map(String::into_bytes),
        };
        let picture = picture.map_err(with_advice)?;
        out.write_with(|out| out.write_all(&picture))?;
        Ok(Outcome::Yes)
    }

    fn is_gif(&self) -> Result<bool> {
        let ending = self
            .output
            .output
            .as_ref()
            .and_then(|path| path.extension())
            .map(|ending| ending.to_string_lossy().to_lowercase());
        match ending.as_deref() {
            None | Some("svg") => Ok(false),
            Some("gif") if self.view == View::Towers => Ok(true),
            Some("gif") => bail!("the graph is drawn as SVG only; name a FILE.svg"),
            Some(other) => bail!("cannot draw a .{other} file; name a FILE.svg or a FILE.gif"),
        }
    }

    fn refuse_before_searching(&self, puzzle: &Puzzle) -> Result<(), DrawError> {
        if self.view == View::Graph && puzzle.pegs().count() > 3 {
            Err(DrawError::GraphTooLarge)
        } else {
            puzzle_svg(puzzle).map(drop)
        }
    }
}

fn with_advice(error: DrawError) -> anyhow::Error {
    let advice = match error {
        DrawError::TooManyMoves => "ask for fewer disks, for one moment with --step K, or for `hanoi play --watch`",
        DrawError::GraphTooLarge => "ask for fewer disks, for --view towers, or for `hanoi explore`",
        _ => "`hanoi at --step K` prints a position of any size",
    };
    anyhow!("{error}; {advice}")
}
