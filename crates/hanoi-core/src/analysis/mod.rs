//! What many graded records come to: their own keys beside their reports, and a summary by group.

mod label;
mod summary;
mod tally;

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub use label::Label;
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
pub use summary::{Summary, SummaryFormat};
pub(crate) use tally::fault_kind;
pub use tally::{Facts, Share, Tally};

use crate::grade::{Grade, Graded, Grader, Rubric};
use crate::puzzle::{Puzzle, Rule};

/// The keys of a summary when none are asked for.
pub const DEFAULT_KEYS: [&str; 3] = ["rule", "pegs", "disks"];

/// The keys that a report's line has beside those of its grade.
const OUTER_KEYS: [&str; 2] = ["id", "error"];

/// Taken from a real report, so that a new key is never forgotten here.
static REPORT_KEYS: LazyLock<Vec<String>> = LazyLock::new(report_keys);

/// Why records cannot be analysed as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum AnalysisError {
    #[error("cannot keep `{0}`: reports have a key of that name; rename it in the records")]
    KeepTaken(String),
    #[error("cannot group by `{0}`: the summary has a column of that name")]
    GroupTaken(String),
    #[error("`{0}` is named twice")]
    Repeated(String),
    #[error("a key's name cannot be empty")]
    EmptyKey,
    #[error("a summary is written as .csv, .json or .svg, and {0:?} has none of these endings")]
    Format(String),
}

/// A record's keys, with their values as they were written.
type Keys<'a> = BTreeMap<String, &'a RawValue>;

/// Grades records, and sums them up as they pass.
#[derive(Debug)]
pub struct Analysis {
    keep: Vec<String>,
    /// The keys that are taken from the records, and whether any has had them.
    own_keys: BTreeMap<String, bool>,
    summary: Summary,
}

/// A record's report, and then the keys that were kept.
#[derive(Debug, Serialize)]
pub struct Row {
    /// The report.
    #[serde(flatten)]
    pub graded: Graded,
    #[serde(flatten)]
    kept: BTreeMap<String, Option<Box<RawValue>>>,
}

impl Analysis {
    /// Copies the keys in `keep` from each record to its report, and groups the summary `by` others.
    pub fn new(keep: Vec<String>, by: Vec<String>) -> Result<Self, AnalysisError> {
        check_names(&keep)?;
        if let Some(taken) = keep.iter().find(|&key| REPORT_KEYS.contains(key)) {
            return Err(AnalysisError::KeepTaken(taken.clone()));
        }
        let is_own =
            |key: &&String| *key == "id" || !REPORT_KEYS.contains(key) && !DEFAULT_KEYS.contains(&key.as_str());
        let own_keys = keep.iter().chain(by.iter().filter(is_own)).map(|key| (key.clone(), false)).collect();
        Ok(Self { keep, own_keys, summary: Summary::new(by)? })
    }

    /// Grades records on all cores, and keeps their order.
    pub fn grade(&mut self, rubric: &Rubric, records: &[impl AsRef<[u8]>]) -> Vec<Row> {
        records
            .iter()
            .zip(rubric.grade_records(records))
            .map(|(record, graded)| self.add(record.as_ref(), graded))
            .collect()
    }

    /// Counts a record that is already graded.
    pub fn add(&mut self, record: &[u8], graded: Graded) -> Row {
        // Reading a record again costs time, so it is done only where its own keys are wanted.
        let keys =
            if self.own_keys.is_empty() { Keys::new() } else { serde_json::from_slice(record).unwrap_or_default() };
        for (key, was_seen) in &mut self.own_keys {
            *was_seen |= keys.contains_key(key);
        }
        if let Ok(grade) = graded.result() {
            let group = self.summary.keys().iter().map(|key| self.label(key, grade, &keys)).collect();
            self.summary.add(group, &Facts::from(grade));
        }
        let kept = self.keep.iter().map(|key| (key.clone(), keys.get(key).map(|&value| value.to_owned()))).collect();
        Row { graded, kept }
    }

    /// The records so far, but for those that could not be graded.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The keys asked for that no graded record has had, which may be slips of typing.
    pub fn absent_keys(&self) -> impl Iterator<Item = &str> {
        let has_records = self.summary.all().answers() > 0;
        self.own_keys.iter().filter(move |&(_, &was_seen)| has_records && !was_seen).map(|(key, _)| key.as_str())
    }

    fn label(&self, key: &str, grade: &Grade, keys: &Keys) -> Label {
        let puzzle = &grade.report.puzzle;
        let is_reported = REPORT_KEYS.iter().any(|reported| reported == key) && !OUTER_KEYS.contains(&key);
        match key {
            "rule" => Value::from(puzzle.rule().name().unwrap_or("arcs")).into(),
            "pegs" => Value::from(puzzle.pegs().count()).into(),
            "disks" => Value::from(puzzle.disks()).into(),
            _ if is_reported => serde_json::to_value(grade).map_or(Value::Null, |mut report| report[key].take()).into(),
            _ => keys.get(key).map_or(Value::Null.into(), |value| Label::of_json(value.get())),
        }
    }
}

fn report_keys() -> Vec<String> {
    let grade = Puzzle::tower(1, Rule::Classic).ok().and_then(|puzzle| Grader::new().grade(&puzzle, "").ok());
    let Ok(Value::Object(report)) = serde_json::to_value(grade) else { unreachable!("an empty response has a grade") };
    report.into_iter().map(|(key, _)| key).chain(OUTER_KEYS.map(String::from)).collect()
}

fn check_names(keys: &[String]) -> Result<(), AnalysisError> {
    for (index, key) in keys.iter().enumerate() {
        if key.is_empty() {
            return Err(AnalysisError::EmptyKey);
        }
        if keys[..index].contains(key) {
            return Err(AnalysisError::Repeated(key.clone()));
        }
    }
    Ok(())
}
