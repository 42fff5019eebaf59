use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use hanoi_core::check::{self, CheckError, FaultKind, Report, Verdict};
use hanoi_core::notation::ReadError;

use crate::input::{self, LayoutOption};
use crate::options::PuzzleOptions;
use crate::{Outcome, report, text};

/// Act as the checker of a programming judge
#[derive(Args, Debug)]
#[command(after_help = "\
INPUT holds the number of disks. The tower goes from the first peg to the last, in the fewest
moves, with the pegs named as in the jury's ANSWER.

Examples:
  hanoi judge kattis 1.in 1.ans feedback/ < output
  hanoi judge testlib --rule adjacent input.txt output.txt answer.txt")]
pub struct Judge {
    #[command(subcommand)]
    call: Call,
}

#[derive(Debug, Subcommand)]
enum Call {
    /// Reads the output from standard input; exits with 42 (accepted) or 43 (wrong)
    Kattis {
        /// The test's input, with the number of disks
        input: PathBuf,
        /// The jury's answer
        answer: PathBuf,
        /// The folder for judgemessage.txt
        feedback_dir: PathBuf,
        #[command(flatten)]
        terms: Terms,
    },
    /// Exits with 0 (accepted), 1 (wrong), 2 (presentation error) or 3 (the checker's own failure)
    Testlib {
        /// The test's input, with the number of disks
        input: PathBuf,
        /// The contestant's output
        output: PathBuf,
        /// The jury's answer
        answer: PathBuf,
        /// A file for the message [default: standard error]
        report: Option<PathBuf>,
        #[command(flatten)]
        terms: Terms,
    },
}

#[derive(Args, Debug)]
struct Terms {
    /// Accept any solution, not only a shortest one
    #[arg(long)]
    any_length: bool,
    #[command(flatten)]
    layout: LayoutOption,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Protocol {
    Kattis,
    Testlib,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ruling {
    Accepted,
    Wrong,
    Unreadable,
    /// The fault is the checker's or the jury's.
    Failed,
}

impl Judge {
    pub fn run(self) -> Outcome {
        let (protocol, ruled, message_file) = match self.call {
            Call::Kattis { input, answer, feedback_dir, terms } => (
                Protocol::Kattis,
                terms.rule(&input, Path::new("-"), &answer),
                Some(feedback_dir.join("judgemessage.txt")),
            ),
            Call::Testlib { input, output, answer, report, terms } => {
                (Protocol::Testlib, terms.rule(&input, &output, &answer), report)
            }
        };
        let (ruling, reason) = ruled.unwrap_or_else(|error| (Ruling::Failed, format!("{error:#}")));
        let heading = match ruling {
            Ruling::Accepted => "ok",
            Ruling::Wrong => "wrong answer",
            Ruling::Unreadable => "wrong output format",
            Ruling::Failed => "FAIL",
        };
        let message = format!("{heading}: {}\n", text::inert(&reason));
        if message_file.is_none() || ruling == Ruling::Failed {
            let _ = io::stderr().write_all(message.as_bytes());
        }
        let written = message_file.map_or(Ok(()), |path| {
            fs::write(&path, &message).with_context(|| format!("cannot write to {}", path.display()))
        });
        Outcome::Ruled(protocol, written.inspect_err(text::error).map_or(Ruling::Failed, |()| ruling))
    }
}

impl Terms {
    fn rule(&self, input: &Path, output: &Path, answer: &Path) -> Result<(Ruling, String)> {
        let named = |path: &Path| path.display().to_string();
        let disks = match self.puzzle.disks {
            Some(disks) => disks,
            None => disks_in(input).with_context(|| named(input))?,
        };
        let checker = self.layout.checker(self.puzzle.setup().disks(disks));
        let judge = File::open(answer)
            .map_err(Into::into)
            .and_then(|file| check::Judge::new(&checker, file).map_err(input::with_advice));
        let judge = judge.with_context(|| named(answer))?;
        if let Some(jury) = judge.jury().filter(|_| !self.any_length) {
            ensure!(
                jury.verdict == Verdict::Optimal || jury.shortest.is_none(),
                "the jury's answer is not the shortest: {}",
                report::summary(jury)
            );
        }
        match judge.check(input::open(output).with_context(|| named(output))?) {
            Ok(report) => self.weigh(&report, judge.jury()),
            Err(CheckError::Read(ReadError::Io(error))) => Err(error).with_context(|| named(output)),
            Err(error) => Ok((Ruling::Unreadable, error.to_string())),
        }
    }

    fn weigh(&self, report: &Report, jury: Option<&Report>) -> Result<(Ruling, String)> {
        let mut reason = [Some(report::summary(report)), report::complaint(report)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("; ");
        let unreadable = report.fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::Malformed);
        let ruling = match report.verdict {
            _ if unreadable || report.verdict == Verdict::Empty => Ruling::Unreadable,
            _ if !report.solved || report.misstates_total() => Ruling::Wrong,
            Verdict::Solved if !self.any_length && report.shortest.is_some() => Ruling::Wrong,
            Verdict::Solved if !self.any_length => {
                // Where the fewest is not proven, the jury's length is the one to meet.
                let jury =
                    jury.context("the fewest moves are not proven, and the jury's answer has none to compare with")?;
                ensure!(
                    report.moves >= jury.moves,
                    "the output has {} moves, fewer than the jury's {}",
                    report.moves,
                    jury.moves
                );
                reason = format!("{reason}; the jury has {}", jury.moves);
                if report.moves == jury.moves { Ruling::Accepted } else { Ruling::Wrong }
            }
            _ => Ruling::Accepted,
        };
        Ok((ruling, reason))
    }
}

/// The number that a judge's input begins with.
fn disks_in(path: &Path) -> Result<usize> {
    let mut head = Vec::new();
    File::open(path)?.take(4096).read_to_end(&mut head)?;
    let head = String::from_utf8_lossy(&head);
    let first = head.trim_start_matches('\u{feff}').split_whitespace().next();
    first.and_then(|word| word.parse().ok()).context("the input must begin with the number of disks")
}
