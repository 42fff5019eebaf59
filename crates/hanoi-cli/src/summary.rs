//! The summary of graded answers, as a table for people and as files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use hanoi_core::check::Verdict;
use hanoi_core::internal::{Label, Summary, SummaryFormat, Tally};

use crate::output::{self, Output};
use crate::{table, text};

/// Opened before any grading, so that a bad name costs no work.
pub struct SummaryFiles(Vec<(Output, SummaryFormat)>);

impl SummaryFiles {
    /// Refuses a file that holds records or is to hold the reports.
    pub fn open(paths: &[PathBuf], records: &[&Path], reports: &Path) -> Result<Self> {
        let open = |path: &PathBuf| {
            let format = SummaryFormat::of(path)?;
            output::ensure_apart(path, records)?;
            let is_same_name = place(path).is_some_and(|summary| Some(summary) == place(reports));
            if is_same_name || output::ensure_apart(reports, &[path]).is_err() {
                bail!("cannot write both the summary and the reports to {}; name another", path.display());
            }
            Ok((Output::open(Some(path))?, format))
        };
        paths.iter().map(open).collect::<Result<_>>().map(Self)
    }

    pub fn write(self, summary: &Summary) -> Result<()> {
        let write = |(out, format): (Output, _)| out.write_with(|out| out.write_all(summary.write(format).as_bytes()));
        self.0.into_iter().try_for_each(write)
    }
}

/// Where a file would be made. One that does not exist yet has no other identity.
fn place(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// A line for each group, and one for all.
pub fn table(summary: &Summary) -> Vec<String> {
    let keys = summary.keys();
    let mut titles: Vec<String> = keys.iter().map(|key| text::inert(key)).collect();
    titles.extend(["answers", "solved", "optimal"].map(String::from));
    titles.extend(Tally::FAILURES.map(|verdict| verdict.to_string()));
    titles.extend(["strict", "reward"].map(String::from));

    let mut rows = vec![titles];
    for (labels, tally) in summary.groups() {
        rows.push(row(labels.iter().map(|label| text::inert(&label.to_string())), tally));
    }
    rows.push(row((0..keys.len()).map(|column| if column == 0 { "all" } else { "" }.into()), summary.all()));

    let is_text = |label: &Label| label.value().is_string();
    let holds_text =
        |column: usize| column < keys.len() && summary.groups().any(|(labels, _)| is_text(&labels[column]));
    let is_figure: Vec<bool> = (0..rows[0].len()).map(|column| column > 0 && !holds_text(column)).collect();
    table::lines(&rows, |column| is_figure[column])
}

fn row(labels: impl Iterator<Item = String>, tally: &Tally) -> Vec<String> {
    let mut counts = vec![tally.answers(), tally.solved(), tally.count(Verdict::Optimal)];
    counts.extend(Tally::FAILURES.map(|verdict| tally.count(verdict)));
    counts.push(tally.strict());
    let mean = tally.mean_reward().map_or("-".into(), |mean| format!("{mean:.3}"));
    labels.chain(counts.iter().map(u64::to_string)).chain([mean]).collect()
}
