//! Grading a language model's raw output: finding its final answer, replaying it, and a reward.
//!
//! ```
//! use hanoi_core::grade::Grader;
//! use hanoi_core::{Puzzle, Rule};
//!
//! let puzzle = Puzzle::tower(2, Rule::Classic)?;
//! let response = "Let me see.\nmoves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]";
//! let grade = Grader::new().grade(&puzzle, response)?;
//! assert_eq!((grade.reward, grade.strict), (Some(1.0), true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod brackets;
mod extract;
mod line;
mod list;
mod markup;
mod record;
mod regions;
mod reward;
mod sentence;

use answer::Answer;
use num_bigint::BigUint;
use record::Record;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::check::Report;
use crate::puzzle::Puzzle;
use crate::solve::{Distance, Limits};
use crate::threads;

/// The most bytes in one record or response.
pub const MAX_RECORD_BYTES: usize = 64 << 20;

/// Which of several equally marked lists counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// The first.
    First,
    /// The last.
    #[default]
    Last,
}

/// A graded response. It serializes as a [`Report`] with three more keys.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The replay of the answer.
    #[serde(flatten)]
    pub report: Report,
    /// From 0 to 1, or `None` where it would need a long search. A solution earns
    /// `0.5 + 0.5 × shortest / moves`, and a failure `0.4 × (shortest − remaining) / shortest`, or 0.
    pub reward: Option<f64>,
    /// Whether the answer is exactly in one of the forms that generated prompts ask for.
    pub strict: bool,
    /// The lists in the response.
    pub lists: Lists,
}

/// How many lists a response has, and where the graded one stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Lists {
    /// How many there are outside the thinking.
    pub found: usize,
    /// Which of them was graded, from 1.
    pub graded: Option<usize>,
    /// The line on which it begins, from 1.
    pub line: Option<u64>,
}

/// Why a record cannot be graded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RecordError(String);

/// The result for one record. It serializes as its `id` and either its grade or an `error`.
#[derive(Clone, Debug)]
pub struct Graded {
    id: Option<Box<RawValue>>,
    result: Result<Grade, RecordError>,
}

impl Graded {
    /// The grade, or why there is none.
    pub fn result(&self) -> Result<&Grade, &RecordError> {
        self.result.as_ref()
    }
}

impl Serialize for Graded {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Line<'a> {
            id: Option<&'a RawValue>,
            #[serde(flatten)]
            grade: Option<&'a Grade>,
            #[serde(skip_serializing_if = "Option::is_none")]
            error: Option<&'a str>,
        }
        Line { id: self.id.as_deref(), grade: self.result().ok(), error: self.result().err().map(|error| &*error.0) }
            .serialize(serializer)
    }
}

/// Grades responses, in time linear in their size.
///
/// A list that is marked as the answer outranks one that is set apart, which outranks moves in
/// prose. Among equals, [`Pick`] decides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grader {
    pick: Pick,
}

impl Grader {
    /// A grader for which the last of equal lists counts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says which of equal lists counts.
    #[must_use]
    pub fn pick(self, pick: Pick) -> Self {
        Self { pick }
    }

    /// Grades one response. Only one of over [`MAX_RECORD_BYTES`] is refused.
    pub fn grade(&self, puzzle: &Puzzle, response: &str) -> Result<Grade, RecordError> {
        within_limit(response.as_bytes())
            .and_then(|()| self.grade_knowing(puzzle, response.as_bytes(), None))
            .map_err(RecordError)
    }

    /// Grades a JSON object with `pegs`, `rule`, `start`, `goal` and `response`. Its `id` is passed
    /// on, and its `shortest` saves a search.
    pub fn grade_record(&self, json: &[u8]) -> Graded {
        let record = within_limit(json).and_then(|()| match json.trim_ascii_start().first() {
            Some(b'{') => {
                serde_json::from_slice::<Record>(json).map_err(|error| format!("the record is not valid JSON: {error}"))
            }
            _ => Err("a record is a JSON object on one line".into()),
        });
        let id = record.as_ref().ok().and_then(|record| record.id).map(RawValue::to_owned);
        let result =
            record.and_then(|record| self.grade_knowing(&record.puzzle()?, &record.response()?, record.shortest()?));
        Graded { id, result: result.map_err(RecordError) }
    }

    /// Grades records on all cores, and keeps their order.
    pub fn grade_records(&self, records: &[impl AsRef<[u8]>]) -> Vec<Graded> {
        let mut records: Vec<&[u8]> = records.iter().map(AsRef::as_ref).collect();
        let threads = usize::from(records.len() < 4);
        threads::with(threads, |threads| threads::map(threads > 1, &mut records, |_, json| self.grade_record(json)))
    }

    fn grade_knowing(&self, puzzle: &Puzzle, response: &[u8], stated: Option<BigUint>) -> Result<Grade, String> {
        let contradiction = |truth: String| Err(format!("`shortest` is wrong: {truth}"));
        if let Some(stated) = &stated {
            // No positions are allowed, so this only asks the formulas.
            let known = puzzle.count(&Limits::new().exact(true).positions(0).threads(1));
            if let Some(known) = known.ok().filter(|known| known.length != *stated) {
                return contradiction(format!("the puzzle needs {} moves", known.length));
            }
        }
        let answer = Answer::find(puzzle, response, self.pick);
        let outcome = answer.replay(stated.clone().map(Distance::Moves)).map_err(|error| error.to_string())?;
        if let (Some(stated), Distance::Moves(left)) = (stated, &outcome.remaining)
            && left + outcome.report.moves < stated
        {
            return contradiction(format!("the response shows a way in {} moves", left + outcome.report.moves));
        }
        Ok(Grade {
            reward: reward::reward(&outcome),
            strict: answer.is_strict(),
            lists: answer.lists,
            report: outcome.report,
        })
    }
}

fn within_limit(bytes: &[u8]) -> Result<(), String> {
    if bytes.len() > MAX_RECORD_BYTES { Err("a record has at most 64 MiB".into()) } else { Ok(()) }
}
