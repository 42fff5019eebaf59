//! Marking programs: build each once, run it for each size, and check what it prints.

mod children;
mod excerpt;
pub mod formats;
mod java;
mod language;
mod process;
mod program;
mod reader;
mod run;
mod strays;
mod submission;
mod task;
mod words;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use hanoi_core::check::{Bug, CheckError};
use hanoi_core::internal::diagnose_together;
use hanoi_core::notation::ReadError;
use indicatif::{ProgressBar, ProgressStyle};
pub use language::Language;
use program::{Program, Workshop};
use rayon::prelude::*;
use reader::Reader;
use run::{Run, Trouble};
pub use task::Task;
pub use words::Words;

pub struct Marker {
    pub task: Task,
    /// Distinct, and smallest first.
    pub sizes: Vec<usize>,
    pub build: Option<Words>,
    pub run: Option<Words>,
    pub timeout: Duration,
    /// How many programs run at once; 0 is one for each core.
    pub jobs: usize,
}

/// One student's result. An error is the job's failure, and no mark.
pub struct Row {
    pub file: String,
    pub marks: Result<Marks>,
}

/// A run for each size, smallest first.
pub struct Marks(Vec<Run>);

impl Marks {
    pub fn passed(&self) -> usize {
        self.0.iter().filter(|run| run.passed).count()
    }

    pub fn first_failure(&self) -> Option<&Run> {
        self.0.iter().find(|run| !run.passed)
    }

    fn bugs(&self) -> Vec<Bug> {
        let mut bugs: Vec<Bug> = self.0.iter().filter(|run| !run.passed).flat_map(Run::bugs).copied().collect();
        bugs.sort();
        bugs.dedup();
        bugs
    }
}

impl Marker {
    /// The rows, in the order of the files.
    pub fn mark(&self, files: &[PathBuf]) -> Result<Vec<Row>> {
        self.sizes.iter().try_for_each(|&disks| self.task.ensure_markable(disks))?;
        let scratch =
            tempfile::Builder::new().prefix("hanoi-mark-").tempdir().context("cannot make a scratch folder")?;
        // Tools name files by their real paths, and those are to be cut from their messages.
        let folder = if cfg!(unix) { scratch.path().canonicalize()? } else { scratch.path().into() };
        children::watch(&folder);
        let workshop = Workshop::new(self.build.clone(), self.run.clone(), &folder)?;
        let style = ProgressStyle::with_template("marking {wide_bar} {pos}/{len} programs, {eta} left")?;
        let bar = ProgressBar::new(files.len() as u64).with_style(style);
        bar.tick();
        let row = |file: &PathBuf| {
            let marks = self.mark_one(&workshop, file);
            bar.inc(1);
            Row { file: file.display().to_string(), marks }
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs).build()?;
        let rows = pool.install(|| files.par_iter().with_max_len(1).map(row).collect());
        bar.finish_and_clear();
        children::end_strays();
        Ok(rows)
    }

    /// A program's runs take turns, since they share its folder.
    fn mark_one(&self, workshop: &Workshop, file: &Path) -> Result<Marks> {
        let program = match workshop.build(file)? {
            Ok(program) => program,
            Err(failure) => {
                let trouble = || Some(Trouble::NoBuild(failure.clone()));
                let run = |&disks: &usize| Run { disks, passed: false, report: None, trouble: trouble() };
                return Ok(Marks(self.sizes.iter().map(run).collect()));
            }
        };
        let mut reader = Reader::new(&self.task);
        let largest_first = self.sizes.iter().rev().map(|&disks| self.run_once(&program, disks, &mut reader));
        let mut runs = largest_first.collect::<Result<Vec<Run>>>()?;
        runs.reverse();
        if runs.iter().all(|run| matches!(run.trouble, Some(Trouble::Crash(..)))) {
            workshop.vouch_for_tools(&program)?;
        }
        let endings: Vec<_> = runs.iter().map(Run::ending).collect();
        let reports = runs.iter_mut().zip(endings).filter_map(|(run, ending)| Some((run.report.as_mut()?, ending)));
        diagnose_together(&mut reports.collect::<Vec<_>>());
        Ok(Marks(runs))
    }

    fn run_once(&self, program: &Program, disks: usize, reader: &mut Reader) -> Result<Run> {
        let mut process = program.start(disks, self.timeout)?;
        let checked = reader.check(disks, &mut process);
        let (end, errors) = process.finish()?;
        let trouble = Trouble::of(end, self.timeout, errors.lines(program.folder()));
        Ok(match checked {
            Ok(report) => {
                Run { disks, passed: trouble.is_none() && self.task.is_met_by(&report), report: Some(report), trouble }
            }
            Err(CheckError::Read(ReadError::Io(error))) => return Err(error).context("cannot read its output"),
            Err(error) => {
                let unreadable = || Trouble::unreadable(&error);
                Run { disks, passed: false, report: None, trouble: Some(trouble.unwrap_or_else(unreadable)) }
            }
        })
    }
}
