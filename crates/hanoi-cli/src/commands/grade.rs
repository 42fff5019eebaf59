use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use hanoi_core::check::Verdict;
use hanoi_core::grade::{Grade as Mark, Grader, Pick};

use crate::output::{self, Output, OutputOption};
use crate::{Outcome, input, records, table, text};

/// How many bad records are named on standard error. All are in the output.
const NAMED_ERRORS: u64 = 10;

const FAILURES: [Verdict; 5] =
    [Verdict::Illegal, Verdict::WrongPeg, Verdict::Unfinished, Verdict::Elided, Verdict::Empty];

/// Grade language models' answers, a JSON record a line
#[derive(Args, Debug)]
#[command(after_help = "\
A record needs pegs, rule, start, goal and response. Reports come in the same order, and a
summary goes to standard error. The exit status is 2 if a record was bad, and otherwise 0.

Examples:
  hanoi grade answers.jsonl -o graded.jsonl
  zcat answers.jsonl.gz | hanoi grade --pick first")]
pub struct Grade {
    /// The records [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Which of several equally marked lists counts
    #[arg(long, value_enum, default_value_t)]
    pick: PickName,
    #[command(flatten)]
    output: OutputOption,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
enum PickName {
    First,
    #[default]
    Last,
}

impl Grade {
    pub fn run(self) -> Result<Outcome> {
        let grader = Grader::new().pick(if self.pick == PickName::First { Pick::First } else { Pick::Last });
        let paths = input::or_standard_input(&self.files);
        let cannot_read = |path: &Path| format!("cannot read {}", path.display());
        for &path in paths.iter().filter(|&&path| path != Path::new("-")) {
            path.metadata().with_context(|| cannot_read(path))?;
        }
        // Standard output counts too: reports appended to the input would be read as records for ever.
        output::ensure_apart(self.output.output.as_deref().unwrap_or(Path::new("-")), &paths)?;
        let (mut out, mut summary) = (self.output.open()?, Summary::default());
        for path in paths {
            for batch in records::batches(input::open(path).with_context(|| cannot_read(path))?) {
                let written = summary.grade(grader, path, &batch.with_context(|| cannot_read(path))?, &mut out);
                if written.is_err() {
                    return out.finish(written).map(|()| Outcome::Trouble);
                }
            }
        }
        out.finish(Ok(()))?;
        text::tell(summary.lines().join("\n"));
        Ok(if summary.bad > 0 { Outcome::Trouble } else { Outcome::Yes })
    }
}

#[derive(Default)]
struct Summary {
    /// By rule, pegs and disks.
    rows: BTreeMap<(&'static str, usize, usize), Tally>,
    all: Tally,
    bad: u64,
}

#[derive(Default)]
struct Tally {
    verdicts: BTreeMap<Verdict, u64>,
    strict: u64,
    rewarded: u64,
    reward: f64,
}

impl Summary {
    fn grade(&mut self, grader: Grader, path: &Path, batch: &[records::Line], out: &mut Output) -> io::Result<()> {
        let mut reports = String::new();
        for (line, graded) in batch.iter().zip(grader.grade_records(batch)) {
            reports += &text::json(&graded);
            reports.push('\n');
            match graded.result() {
                Ok(mark) => {
                    let puzzle = &mark.report.puzzle;
                    self.rows
                        .entry((puzzle.rule().name().unwrap_or("arcs"), puzzle.pegs().count(), puzzle.disks()))
                        .or_default()
                        .add(mark);
                    self.all.add(mark);
                }
                Err(error) => {
                    self.bad += 1;
                    if self.bad <= NAMED_ERRORS {
                        text::error(&anyhow::anyhow!("{}:{}: {error}", path.display(), line.number));
                    }
                }
            }
        }
        out.write_all(reports.as_bytes())
    }

    fn lines(&self) -> Vec<String> {
        let titles = ["rule", "pegs", "disks", "answers", "solved", "optimal"].map(String::from).into_iter();
        let mut rows = vec![
            titles
                .chain(FAILURES.map(|verdict| verdict.to_string()))
                .chain(["strict", "reward"].map(String::from))
                .collect(),
        ];
        rows.extend(
            self.rows
                .iter()
                .map(|((rule, pegs, disks), tally)| tally.row([rule.to_string(), pegs.to_string(), disks.to_string()])),
        );
        rows.push(self.all.row(["all", "", ""].map(String::from)));
        let mut lines = table::lines(&rows, |column| column > 0);
        lines.extend((self.bad > 0).then(|| format!("{} could not be graded.", text::counted(self.bad, "record"))));
        lines
    }
}

impl Tally {
    fn add(&mut self, mark: &Mark) {
        *self.verdicts.entry(mark.report.verdict).or_default() += 1;
        self.strict += u64::from(mark.strict);
        self.rewarded += u64::from(mark.reward.is_some());
        self.reward += mark.reward.unwrap_or(0.0);
    }

    fn row(&self, key: [String; 3]) -> Vec<String> {
        let count = |verdict| self.verdicts.get(&verdict).copied().unwrap_or(0);
        let solved =
            [self.verdicts.values().sum(), count(Verdict::Optimal) + count(Verdict::Solved), count(Verdict::Optimal)];
        let counts = solved.into_iter().chain(FAILURES.map(count)).chain([self.strict]).map(|count| count.to_string());
        let mean = if self.rewarded == 0 { "-".into() } else { format!("{:.3}", self.reward / self.rewarded as f64) };
        key.into_iter().chain(counts).chain([mean]).collect()
    }
}
