//! The `hanoi` program. This file alone decides the exit status.

mod cli;
mod commands;
mod interrupt;
mod options;
mod output;
mod text;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use hanoi_core::SolveError;

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Yes,
    No,
    /// Part of the job could not be done, and the command has said why.
    Trouble,
}

fn main() -> ExitCode {
    let status = match cli::Cli::try_parse() {
        Ok(cli) => cli.command.run().map_or_else(|error| fail(&error), status_of),
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { 2 } else { 0 }
        }
    };
    ExitCode::from(status)
}

fn status_of(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Yes => 0,
        Outcome::No => 1,
        Outcome::Trouble => 2,
    }
}

fn fail(error: &anyhow::Error) -> u8 {
    let closed = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    if error.chain().filter_map(|cause| cause.downcast_ref()).any(closed) {
        return 0;
    }
    let cause = error.chain().find_map(|cause| cause.downcast_ref::<SolveError>());
    if cause == Some(&SolveError::Unsolvable) {
        let _ = writeln!(io::stderr(), "This puzzle has no solution.");
        return 1;
    }
    text::error(error);
    match cause {
        Some(SolveError::Cancelled { .. }) => return interrupt::STATUS,
        Some(SolveError::OutOfReach { .. } | SolveError::OutOfMemory { .. }) => {
            text::note("--memory sets the limit; the default is half of the machine's memory");
        }
        _ => {}
    }
    2
}
