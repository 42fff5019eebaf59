use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use hanoi_core::check::{self, CheckError, FaultKind, Report, Verdict};
use hanoi_core::notation::ReadError;

use crate::input::{self, LayoutOption};
use crate::options::PuzzleOptions;
use crate::output::{self, Output};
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
        /// Write the report as XML; testlib's spellings -appes and -APPES work too
        #[arg(long, requires = "report")]
        appes: bool,
        /// Ignored; Polygon passes it
        #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
        testset: Option<OsString>,
        /// Ignored; Polygon passes it
        #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
        group: Option<OsString>,
        #[command(flatten)]
        terms: Terms,
    },
}

#[derive(Args, Debug)]
struct Terms {
    /// Accept any solution, not only a shortest one
    #[arg(long)]
    any_length: bool,
    /// Read only the jury's layout: the total where the jury has it, and no other text
    #[arg(long)]
    strict: bool,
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

impl Ruling {
    fn in_words(self, reason: &str) -> String {
        let heading = match self {
            Self::Accepted => "ok",
            Self::Wrong => "wrong answer",
            Self::Unreadable => "wrong output format",
            Self::Failed => "FAIL",
        };
        format!("{heading}: {}", text::inert(reason))
    }

    /// The XML is all ASCII, so it reads the same to a judge that expects testlib's windows-1251.
    fn in_xml(self, reason: &str) -> String {
        let outcome = match self {
            Self::Accepted => "accepted",
            Self::Wrong => "wrong-answer",
            Self::Unreadable => "presentation-error",
            Self::Failed => "fail",
        };
        let escape = |c: char| match c {
            '&' => "&amp;".into(),
            '<' => "&lt;".into(),
            '>' => "&gt;".into(),
            '"' => "&quot;".into(),
            // XML cannot hold these two even as references.
            '\u{fffe}' | '\u{ffff}' => "?".into(),
            _ if c.is_ascii() => c.to_string(),
            _ => format!("&#{};", u32::from(c)),
        };
        let message: String = text::inert(reason).chars().map(escape).collect();
        format!(r#"<?xml version="1.0" encoding="UTF-8"?><result outcome = "{outcome}">{message}</result>"#)
    }
}

/// Testlib writes one long flag with a single dash, which the parser would take for five short ones.
pub fn respell_testlib_flags(args: &mut [OsString]) {
    for arg in args.iter_mut().take_while(|arg| *arg != "--") {
        if arg == "-appes" || arg == "-APPES" {
            *arg = "--appes".into();
        }
    }
}

impl Judge {
    pub fn run(self) -> Outcome {
        let (protocol, terms, files, report, is_xml) = match self.call {
            Call::Kattis { input, answer, feedback_dir, terms } => {
                let report = feedback_dir.join("judgemessage.txt");
                (Protocol::Kattis, terms, [input, "-".into(), answer], Some(report), false)
            }
            Call::Testlib { input, output, answer, report, appes, terms, .. } => {
                (Protocol::Testlib, terms, [input, output, answer], report, appes)
            }
        };
        let files @ [input, output, answer] = files.each_ref().map(PathBuf::as_path);
        let (ruling, reason) =
            terms.rule(input, output, answer).unwrap_or_else(|error| (Ruling::Failed, format!("{error:#}")));
        if report.is_none() || ruling == Ruling::Failed {
            text::tell(ruling.in_words(&reason));
        }
        let message = if is_xml { ruling.in_xml(&reason) } else { ruling.in_words(&reason) };
        let written = report.map_or(Ok(()), |path| {
            output::ensure_apart(&path, &files)?;
            Output::in_place(&path)?.lines([message])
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
        let judge = judge.with_context(|| named(answer))?.strict(self.strict);
        if let Some(jury) = judge.jury().filter(|_| !self.any_length) {
            ensure!(
                jury.verdict == Verdict::Optimal || jury.shortest.is_none(),
                "the jury's answer is not the shortest: {}",
                report::summary(jury)
            );
        }
        let list = match input::open(output) {
            // As in testlib, it is the contestant's program that should have made the file.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok((Ruling::Unreadable, format!("there is no output file {}", named(output))));
            }
            opened => opened.with_context(|| named(output))?,
        };
        match judge.check(list) {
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
