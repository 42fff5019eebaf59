//! Opening the files that commands read, and checking the lists in them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use hanoi_core::check::{CheckError, Checker, Report};
use hanoi_core::notation::{ReadError, Template};
use hanoi_core::{Move, Setup};

use crate::text;

/// The most moves that a replay holds in memory.
const REPLAY_MOVES: usize = 1 << 24;

/// The files named, or standard input.
pub fn or_standard_input(files: &[PathBuf]) -> Vec<&Path> {
    if files.is_empty() { vec![Path::new("-")] } else { files.iter().map(PathBuf::as_path).collect() }
}

/// Opens a file; `-` is standard input.
pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if path != Path::new("-") {
        return Ok(Box::new(File::open(path)?));
    }
    if io::stdin().is_terminal() {
        text::note("reading from the keyboard; end with Ctrl-D");
    }
    Ok(Box::new(io::stdin()))
}

#[derive(Args, Clone, Debug)]
pub struct LayoutOption {
    /// Read moves in this wording, with {step}, {disk}, {from} and {to}, instead of inferring it
    #[arg(long, allow_hyphen_values = true)]
    template: Option<Template>,
}

impl LayoutOption {
    pub fn checker(&self, setup: Setup) -> Checker {
        self.template.iter().cloned().fold(Checker::new(setup), Checker::template)
    }

    /// The report on a file and all its legal moves.
    pub fn replay(&self, setup: Setup, path: &Path) -> Result<(Report, Vec<Move>)> {
        let read = || {
            let (report, moves) = self.checker(setup).check_and_keep(open(path)?, REPLAY_MOVES).map_err(with_advice)?;
            ensure!(
                report.moves == moves.len() as u64,
                "a replay has at most {REPLAY_MOVES} moves; `hanoi check` takes any number"
            );
            ensure!(report.position.is_some(), "no moves were found");
            Ok((report, moves))
        };
        read().with_context(|| path.display().to_string())
    }
}

/// The error, with the option that settles it.
pub fn with_advice(error: CheckError) -> anyhow::Error {
    match error {
        CheckError::PegOrder { .. } => anyhow!("{error}; give them left to right with --pegs"),
        CheckError::Read(ReadError::Ambiguous { .. }) => anyhow!("{error}; say which with --template"),
        other => other.into(),
    }
}
