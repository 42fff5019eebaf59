use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use hanoi_core::check::{Assumption, Checker, Report, Verdict};
use serde::Serialize;
use serde_json::json;

use crate::input::{self, LayoutOption};
use crate::options::PuzzleOptions;
use crate::output::OutputOption;
use crate::{Outcome, report, table, text};

/// Replay move lists, however they are printed, and say what is wrong
#[derive(Args, Debug)]
#[command(
    mut_arg("pegs", |pegs| pegs.help("A count, or the names, left to right [default: three, named as in the list]")),
    mut_arg("disks", |disks| disks.help("The number of disks [default: as many as the list moves]")),
    mut_arg("from", |from| from.help("The start: a peg, or a position such as '3 1/2/' [default: the first move's source; with --pegs, the first peg]")),
    mut_arg("to", |to| to.help("The goal, written like the start [default: any other peg under the classic rule, else the last peg]"))
)]
#[command(after_help = "\
What the options leave open is taken from each list, and the report names it.

Examples:
  hanoi check out.txt
  python3 hanoi.py | hanoi check -n 5 --from A --to C --optimal
  hanoi check -n 4 --from A --to C --json class/*.txt")]
pub struct Check {
    /// The lists [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail a list that is longer than the shortest
    #[arg(long)]
    optimal: bool,
    /// Check only the K-th of several runs in a file
    #[arg(long, value_name = "K")]
    list: Option<NonZeroUsize>,
    /// Print a JSON report a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    layout: LayoutOption,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

#[derive(Serialize)]
struct Named<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: &'a Report,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let paths = input::or_standard_input(&self.files);
        let (checker, out) = (self.layout.checker(self.puzzle.setup()), self.output.open_apart_from(&paths)?);
        // A fault in the options is reported once, and not blamed on a file.
        checker.check(std::io::empty()).map_err(input::with_advice)?;
        let checker = self.list.map(NonZeroUsize::get).into_iter().fold(checker, Checker::list);
        let mut results: Vec<(String, Result<Report>)> =
            paths.into_iter().map(|path| (path.display().to_string(), check_file(&checker, path))).collect();
        if let [(file, Err(_))] = &results[..]
            && !self.json
        {
            let file = file.clone();
            return results.remove(0).1.map(|_| Outcome::Trouble).context(file);
        }
        let outcome = results.iter().map(|(file, result)| self.outcome(file, result)).max().unwrap_or(Outcome::Yes);
        match &results[..] {
            _ if self.json => out.lines(results.iter().map(|(file, result)| match result {
                Ok(report) => text::json(&Named { file, report }),
                Err(error) => text::json(&json!({"file": file, "error": format!("{error:#}")})),
            })),
            [(file, Ok(report))] => {
                let text = report::in_full(file, report);
                let text = if out.has_colour() { text } else { anstream::adapter::strip_str(&text).to_string() };
                out.lines([text])
            }
            _ => out.lines(overview(&results)),
        }
        // The verdict stands even if nobody reads it.
        .or_else(|error| if crate::is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
        Ok(outcome)
    }

    fn outcome(&self, file: &str, result: &Result<Report>) -> Outcome {
        match result {
            Ok(report) if report.verdict == Verdict::Solved && self.optimal => {
                if report.shortest.is_some() {
                    return Outcome::No;
                }
                text::note(format!(
                    "{file}: --optimal cannot tell, as the fewest moves would need a long search; `hanoi count --exact` runs it"
                ));
                Outcome::Trouble
            }
            Ok(report) if report.solved => Outcome::Yes,
            Ok(_) => Outcome::No,
            Err(error) => {
                text::error(&anyhow!("{file}: {error:#}"));
                Outcome::Trouble
            }
        }
    }
}

/// Even a panic costs only the one file.
fn check_file(checker: &Checker, path: &Path) -> Result<Report> {
    let list = input::open(path)?;
    let checked = panic::catch_unwind(AssertUnwindSafe(|| checker.check(list)));
    checked
        .map_err(|_| anyhow!("checking this file failed, which is a fault in hanoi; please report it"))?
        .map_err(input::with_advice)
}

/// A row for each file, and a total.
fn overview(results: &[(String, Result<Report>)]) -> Vec<String> {
    let assumes_disks =
        |report: &Report| report.reading.assumed.contains(&Assumption::Disks) && report.position.is_some();
    let mut rows = vec![["file", "verdict", "disks", "moves", "fewest", "note"].map(String::from).to_vec()];
    let mut verdicts = BTreeMap::new();
    for (file, result) in results {
        let cells = match result {
            Ok(report) => [
                report.verdict.to_string(),
                report.position.as_ref().map_or("-".into(), |position| {
                    format!("{}{}", position.disks(), if assumes_disks(report) { "?" } else { "" })
                }),
                report.moves.to_string(),
                report.shortest.as_ref().map_or("-".into(), |shortest| text::rounded(shortest, 20)),
                report::complaint(report).unwrap_or_default(),
            ],
            Err(error) => ["unreadable".into(), "-".into(), "-".into(), "-".into(), text::inert(&format!("{error:#}"))],
        };
        verdicts
            .entry((result.is_err(), result.as_ref().ok().map(|report| report.verdict)))
            .or_insert((cells[0].clone(), 0))
            .1 += 1;
        rows.push([text::inert(file)].into_iter().chain(cells).collect());
    }
    let reports = || results.iter().filter_map(|(_, result)| result.as_ref().ok());
    let counts: Vec<String> = verdicts.values().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    let mut lines = table::lines(&rows, |column| (2..=4).contains(&column));
    lines.push(format!(
        "\n{} of {} solved: {}",
        reports().filter(|report| report.solved).count(),
        results.len(),
        counts.join(", ")
    ));
    if reports().any(assumes_disks) {
        lines.push("? marks a number of disks assumed from the list; -n settles it.".into());
    }
    lines
}
