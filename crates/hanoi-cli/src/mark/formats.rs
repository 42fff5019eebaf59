//! The marks, for a teacher's eyes, a spreadsheet, a script or Gradescope.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hanoi_core::check::{Bug, Report};
use hanoi_core::internal::lesson;
use serde_json::{Value, json};

use super::run::Run;
use super::{Marks, Row};
use crate::table;
use crate::text::{self, counted, inert};

/// A spreadsheet takes a cell that begins with one of these for a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// The outcome of a row that has no marks.
const NOT_MARKED: &str = "not-marked";

/// A row's facts as text, each empty where it does not apply.
#[derive(Default)]
struct Cells {
    passed: String,
    of: String,
    fails_at: String,
    outcome: String,
    bugs: String,
    reason: String,
}

impl Cells {
    fn of(row: &Row) -> Self {
        let marks = match &row.marks {
            Ok(marks) => marks,
            Err(error) => return Self { outcome: NOT_MARKED.into(), reason: format!("{error:#}"), ..Self::default() },
        };
        let failure = marks.first_failure();
        Self {
            passed: marks.passed().to_string(),
            of: marks.0.len().to_string(),
            fails_at: failure.map(|run| run.disks.to_string()).unwrap_or_default(),
            outcome: failure.map(outcome_of_failure).unwrap_or_default(),
            bugs: marks.bugs().iter().map(Bug::to_string).collect::<Vec<_>>().join(" "),
            reason: failure.map(Run::reason).unwrap_or_default(),
        }
    }
}

/// Beside a lost point, a verdict of `optimal` would read as a mistake of ours.
fn outcome_of_failure(run: &Run) -> String {
    let misstates_total = run.trouble.is_none() && run.report.as_ref().is_some_and(Report::misstates_total);
    if misstates_total { Bug::WrongTotal.to_string() } else { run.outcome() }
}

/// A row for each student. One student alone also gets the compiler's or the crash's own words.
pub fn table(rows: &[Row]) -> Vec<String> {
    let line = |row: &Row| {
        let Cells { passed, of, fails_at, outcome, reason, .. } = Cells::of(row);
        let score = if of.is_empty() { "-".into() } else { format!("{passed}/{of}") };
        vec![inert(&row.file), score, fails_at, outcome, inert(&reason)]
    };
    let titles = ["file", "passed", "fails at", "outcome", "why"].map(String::from).to_vec();
    let cells: Vec<Vec<String>> = [titles].into_iter().chain(rows.iter().map(line)).collect();
    let mut lines = table::lines(&cells, |column| matches!(column, 1 | 2));
    if let [Row { marks: Ok(marks), .. }] = rows
        && let Some(errors) = marks.first_failure().and_then(Run::errors)
    {
        lines.push(String::new());
        lines.extend(errors.lines().map(|line| format!("  {}", inert(line))));
    }
    lines
}

/// How many pass, and the bugs, the most common first.
pub fn summary(rows: &[Row]) -> Vec<String> {
    let marked: Vec<&Marks> = rows.iter().filter_map(|row| row.marks.as_ref().ok()).collect();
    let flawless = marked.iter().filter(|marks| marks.first_failure().is_none()).count();
    let mut lines = vec![format!("{flawless} of {} passed every size.", counted(marked.len(), "program"))];
    if marked.len() < rows.len() {
        lines.push(format!("{} could not be marked.", counted(rows.len() - marked.len(), "file")));
    }
    let mut counts = BTreeMap::<Bug, usize>::new();
    for bug in marked.iter().flat_map(|marks| marks.bugs()) {
        *counts.entry(bug).or_default() += 1;
    }
    if marked.len() > 1 && !counts.is_empty() {
        let mut counts: Vec<(Bug, usize)> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let titles = ["programs", "bug", "to teach again"].map(String::from).to_vec();
        let cells = counts.into_iter().map(|(bug, count)| vec![count.to_string(), bug.to_string(), lesson(bug).into()]);
        lines.push(String::new());
        lines.extend(table::lines(&[titles].into_iter().chain(cells).collect::<Vec<_>>(), |column| column == 0));
    }
    lines
}

pub fn csv(rows: &[Row]) -> Vec<String> {
    let line = |row: &Row| {
        let Cells { passed, of, fails_at, outcome, bugs, reason } = Cells::of(row);
        [csv_text(&row.file), passed, of, fails_at, outcome, bugs, csv_text(&reason)].join(",")
    };
    ["file,passed,of,fails_at,outcome,bugs,reason".into()].into_iter().chain(rows.iter().map(line)).collect()
}

/// A spreadsheet that splits at semicolons begins a cell after each, whatever the quotes.
fn csv_text(text: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(FORMULA_SIGNS);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    let text = inert(text).split(';').map(defuse).collect::<Vec<_>>().join(";");
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

pub fn jsonl(rows: &[Row]) -> Vec<String> {
    let line = |row: &Row| match &row.marks {
        Ok(marks) => json!({
            "file": row.file,
            "passed": marks.passed(),
            "of": marks.0.len(),
            "fails_at": marks.first_failure().map(|run| run.disks),
            "bugs": marks.bugs(),
            "runs": marks.0.iter().map(run_as_json).collect::<Vec<_>>(),
        }),
        Err(error) => json!({"file": row.file, "error": format!("{error:#}")}),
    };
    rows.iter().map(|row| text::json(&line(row))).collect()
}

fn run_as_json(run: &Run) -> Value {
    let mut object = run.report.as_ref().map_or_else(|| json!({"hints": [], "bugs": []}), |report| json!(report));
    object["disks"] = run.disks.into();
    object["passed"] = run.passed.into();
    object["outcome"] = run.outcome().into();
    object["reason"] = run.reason().into();
    object["stderr"] = run.errors().into();
    object
}

/// Gradescope's `results.json`, with a point for each size.
pub fn gradescope(marks: &Marks) -> String {
    let test = |run: &Run| {
        let output = [Some(run.reason()), run.errors()].into_iter().flatten().collect::<Vec<_>>().join("\n\n");
        json!({
            "name": counted(run.disks, "disk"),
            "score": u8::from(run.passed),
            "max_score": 1,
            "status": if run.passed { "passed" } else { "failed" },
            "output": output.lines().map(inert).collect::<Vec<_>>().join("\n"),
            "output_format": "text",
        })
    };
    text::json(&json!({"tests": marks.0.iter().map(test).collect::<Vec<_>>()}))
}
