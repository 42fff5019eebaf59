//! The counts of one group, and the figures that follow from them.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use crate::check::{FaultKind, Verdict};
use crate::grade::Grade;

/// The normal distribution's 97.5th percentile, which makes an interval of 95%.
const Z: f64 = 1.959_963_984_540_054;

const FAULTS: [FaultKind; 7] = [
    FaultKind::EmptyPeg,
    FaultKind::WrongDisk,
    FaultKind::LargerOnSmaller,
    FaultKind::ForbiddenDirection,
    FaultKind::SamePeg,
    FaultKind::UnknownPeg,
    FaultKind::Malformed,
];

/// What a summary takes from one report. It deserializes from the report's JSON.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Facts {
    pub(super) disks: usize,
    #[serde(deserialize_with = "verdict")]
    verdict: Verdict,
    fault: Option<FirstFault>,
    first_wasted: Option<u64>,
    #[serde(default)]
    strict: bool,
    reward: Option<f64>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
struct FirstFault {
    #[serde(deserialize_with = "fault_kind")]
    kind: FaultKind,
    #[serde(rename = "move")]
    step: u64,
}

impl From<&Grade> for Facts {
    fn from(Grade { report, strict, reward, .. }: &Grade) -> Self {
        Self {
            disks: report.puzzle.disks(),
            verdict: report.verdict,
            fault: report.fault.as_ref().map(|fault| FirstFault { kind: fault.kind, step: fault.step }),
            first_wasted: report.first_wasted,
            strict: *strict,
            reward: *reward,
        }
    }
}

fn verdict<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Verdict, D::Error> {
    one_of([Verdict::Optimal, Verdict::Solved].into_iter().chain(Tally::FAILURES), deserializer)
}

pub(crate) fn fault_kind<'de, D: Deserializer<'de>>(deserializer: D) -> Result<FaultKind, D::Error> {
    one_of(FAULTS, deserializer)
}

fn one_of<'de, T: ToString, D: Deserializer<'de>>(known: impl IntoIterator<Item = T>, name: D) -> Result<T, D::Error> {
    let name = String::deserialize(name)?;
    let found = known.into_iter().find(|known| known.to_string() == name);
    found.ok_or_else(|| de::Error::custom(format!("{name:?} is no verdict or kind of fault")))
}

/// A share of the answers, with Wilson's 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    /// The share that was seen.
    pub seen: f64,
    /// The interval's low end.
    pub low: f64,
    /// The interval's high end.
    pub high: f64,
}

impl Share {
    fn new(part: u64, whole: u64) -> Self {
        let trials = whole as f64;
        let seen = part as f64 / trials;
        let pull = Z * Z / trials;
        let centre = (seen + pull / 2.0) / (1.0 + pull);
        let reach = Z * ((seen * (1.0 - seen) + pull / 4.0) / trials).sqrt() / (1.0 + pull);
        // At none and at all, rounding would leave the share just outside its interval.
        let low = if part == 0 { 0.0 } else { centre - reach };
        let high = if part == whole { 1.0 } else { centre + reach };
        Self { seen, low, high }
    }
}

/// How often each move's number was seen, which is all that a median needs.
#[derive(Clone, Debug, Default)]
struct Steps(BTreeMap<u64, u64>);

impl Steps {
    fn add(&mut self, step: u64) {
        *self.0.entry(step).or_default() += 1;
    }

    fn median(&self) -> Option<f64> {
        let count: u64 = self.0.values().sum();
        let middle = [self.at(count.checked_sub(1)? / 2)?, self.at(count / 2)?];
        Some((middle[0] as f64).midpoint(middle[1] as f64))
    }

    /// The step that has `rank` others before it.
    fn at(&self, rank: u64) -> Option<u64> {
        let mut passed = 0;
        for (&step, &count) in &self.0 {
            passed += count;
            if passed > rank {
                return Some(step);
            }
        }
        None
    }
}

/// The answers of one group, counted.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    verdicts: BTreeMap<Verdict, u64>,
    faults: HashMap<FaultKind, u64>,
    first_faults: Steps,
    first_wasted: Steps,
    strict: u64,
    rewarded: u64,
    reward: f64,
}

impl Tally {
    /// The verdicts that are no solution.
    pub const FAILURES: [Verdict; 5] =
        [Verdict::Illegal, Verdict::WrongPeg, Verdict::Unfinished, Verdict::Elided, Verdict::Empty];

    pub(super) fn add(&mut self, facts: &Facts) {
        *self.verdicts.entry(facts.verdict).or_default() += 1;
        if let Some(fault) = facts.fault {
            *self.faults.entry(fault.kind).or_default() += 1;
            self.first_faults.add(fault.step);
        }
        if let Some(step) = facts.first_wasted {
            self.first_wasted.add(step);
        }
        if let Some(reward) = facts.reward {
            self.rewarded += 1;
            self.reward += reward;
        }
        self.strict += u64::from(facts.strict);
    }

    /// How many answers there are.
    pub fn answers(&self) -> u64 {
        self.verdicts.values().sum()
    }

    /// How many have this verdict.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.verdicts.get(&verdict).copied().unwrap_or(0)
    }

    /// How many are solutions, the optimal ones included.
    pub fn solved(&self) -> u64 {
        self.count(Verdict::Optimal) + self.count(Verdict::Solved)
    }

    /// How many are exactly in the form asked for.
    pub fn strict(&self) -> u64 {
        self.strict
    }

    /// The mean of the rewards that are known.
    pub fn mean_reward(&self) -> Option<f64> {
        (self.rewarded > 0).then(|| self.reward / self.rewarded as f64)
    }

    pub(super) fn share_solved(&self) -> Share {
        Share::new(self.solved(), self.answers())
    }

    /// Every figure, under its column's name.
    pub(super) fn columns(&self) -> Vec<(String, Value)> {
        let mut columns = vec![("answers".to_owned(), self.answers().into())];
        for (name, count) in [("solved", self.solved()), ("optimal", self.count(Verdict::Optimal))] {
            let share = Share::new(count, self.answers());
            columns.push((name.into(), count.into()));
            for (part, figure) in [("share", share.seen), ("low", share.low), ("high", share.high)] {
                columns.push((format!("{name}_{part}"), figure.into()));
            }
        }
        columns.extend(Self::FAILURES.map(|verdict| (verdict.to_string(), self.count(verdict).into())));
        columns.extend(FAULTS.map(|kind| (kind.to_string(), self.faults.get(&kind).copied().unwrap_or(0).into())));
        columns.extend([
            ("median_first_fault".into(), self.first_faults.median().into()),
            ("median_first_wasted".into(), self.first_wasted.median().into()),
            ("strict".into(), self.strict.into()),
            ("reward".into(), self.mean_reward().into()),
        ]);
        columns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each end is a p that solves |seen − p| = Z √(p (1 − p) / n).
    #[test]
    fn an_intervals_ends_are_as_far_as_the_score_test_allows() {
        for (part, whole) in [(81, 263), (1, 29), (24, 25), (500, 1000)] {
            let share = Share::new(part, whole);
            for end in [share.low, share.high] {
                let allowed = Z * (end * (1.0 - end) / whole as f64).sqrt();
                assert!(((share.seen - end).abs() - allowed).abs() < 1e-12, "{part} of {whole}");
            }
            assert!(share.low < share.seen && share.seen < share.high);
        }
        assert_eq!((Share::new(0, 25).low, Share::new(25, 25).high), (0.0, 1.0));
    }

    #[test]
    fn an_even_count_has_its_median_between_two() {
        let median = |steps: &[u64]| {
            let mut seen = Steps::default();
            steps.iter().for_each(|&step| seen.add(step));
            seen.median()
        };
        assert_eq!([median(&[]), median(&[9, 1, 1]), median(&[8, 1, 3, 90])], [None, Some(1.0), Some(5.5)]);
    }
}
