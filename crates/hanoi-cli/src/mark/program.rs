//! From a submission to a program that can be run. An error here is the job's, and a `NoBuild` the student's.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tempfile::TempDir;

use super::excerpt::Lines;
use super::language::Language;
use super::process::{End, Process};
use super::submission::{self, NoProgram, Sources};
use super::words::{Blanks, DEFAULT, DISKS, EXE, Words};

const BUILD_LIMIT: Duration = Duration::from_secs(120);
/// Some compilers report on standard output, of which this much is kept.
const BUILD_OUTPUT_BYTES: u64 = 4096;

/// Why a student's program could not be built, and what the compiler said.
#[derive(Clone)]
pub struct NoBuild {
    pub reason: String,
    pub errors: String,
}

/// The teacher's commands, and the scratch folder.
pub struct Workshop<'a> {
    build: Option<Words>,
    run: Option<Words>,
    scratch: &'a Path,
    /// For each language, whether its tools were found to work.
    trials: [OnceLock<Result<(), String>>; Language::ALL.len()],
}

pub struct Program {
    folder: TempDir,
    file: PathBuf,
    exe: PathBuf,
    /// Known where the language's own commands are used.
    language: Option<Language>,
    run: Words,
    default_run: Vec<OsString>,
}

impl<'a> Workshop<'a> {
    pub fn new(build: Option<Words>, run: Option<Words>, scratch: &'a Path) -> Result<Self> {
        ensure!(!build.as_ref().is_some_and(|it| it.has(DISKS)), "--build has no {DISKS}: a program is built once");
        Ok(Self { build, run, scratch, trials: Default::default() })
    }

    /// Where the student seems to be at fault, a blank program first shows that the tools are not.
    pub fn build(&self, submission: &Path) -> Result<Result<Program, NoBuild>> {
        let (program, failure) = self.try_build(submission)?;
        let Some(failure) = failure else { return Ok(Ok(program)) };
        self.vouch_for_tools(&program)?;
        Ok(Err(failure))
    }

    pub fn vouch_for_tools(&self, program: &Program) -> Result<()> {
        // A command of the teacher's own may need more of a program than that it does nothing.
        let is_usual = |words: &Option<Words>| words.as_ref().is_none_or(|words| words.has(DEFAULT));
        let Some(language) = program.language.filter(|_| is_usual(&self.build) && is_usual(&self.run)) else {
            return Ok(());
        };
        let trial = || self.try_blank_program(language).map_err(|error| format!("{error:#}"));
        self.trials[language as usize].get_or_init(trial).clone().map_err(|reason| anyhow!(reason))
    }

    fn try_blank_program(&self, language: Language) -> Result<()> {
        let folder = tempfile::tempdir_in(self.scratch)?;
        let file = folder.path().join("blank").with_extension(language.endings()[0]);
        fs::write(&file, language.blank_program())?;
        let (program, failure) = self.try_build(&file)?;
        if let Some(NoBuild { reason, .. }) = failure {
            bail!("the compiler fails even on a blank program: {reason}");
        }
        let (end, errors) = program.start(1, BUILD_LIMIT)?.finish()?;
        let errors = errors.lines(program.folder());
        let tool = program.command(1)?.get_program().display().to_string();
        ensure!(
            end.is_success(),
            "{tool} fails even on a blank program: {}",
            errors.last_words().unwrap_or("no message")
        );
        Ok(())
    }

    fn try_build(&self, submission: &Path) -> Result<(Program, Option<NoBuild>)> {
        let is_folder = fs::metadata(submission)?.is_dir();
        let folder = tempfile::tempdir_in(self.scratch).context("cannot make a scratch folder")?;
        let (build, run) = self.commands(submission);
        let uses_defaults = run.has(DEFAULT) || build.as_ref().is_some_and(|build| build.has(DEFAULT));
        let mut program = Program {
            file: path::absolute(submission)?,
            exe: folder.path().join("program").with_extension(EXE_EXTENSION),
            folder,
            language: None,
            run,
            default_run: Vec::new(),
        };
        let mut sources = Vec::new();
        if uses_defaults {
            ensure!(
                is_folder || Language::of(submission).is_some(),
                "its name does not end in {}; leave it out, or say how to run it with --run",
                submission::known_endings()
            );
            match submission::copy(submission, program.folder())? {
                Ok(Sources { language, files }) => (program.language, sources) = (Some(language), files),
                Err(NoProgram(reason)) => return Ok((program, Some(NoBuild { reason, errors: String::new() }))),
            }
        }
        let failure = match build {
            Some(build) => program.compile(&build, &sources)?,
            None => None,
        };
        let failure = failure.or_else(|| program.find_entry(&sources));
        Ok((program, failure))
    }

    /// The teacher's commands, and the language's for what those leave out.
    fn commands(&self, submission: &Path) -> (Option<Words>, Words) {
        let default = || Words::only(DEFAULT);
        let language = Language::of(submission);
        match (&self.build, &self.run) {
            (None, None) => (Some(default()), default()),
            (None, Some(run)) => ((run.has(EXE) || run.has(DEFAULT)).then(default), run.clone()),
            (Some(build), Some(run)) => (Some(build.clone()), run.clone()),
            (Some(build), None) => {
                let makes_exe = build.has(EXE) && !language.is_some_and(Language::is_interpreted);
                (Some(build.clone()), if makes_exe { Words::only(EXE) } else { default() })
            }
        }
    }
}

impl Program {
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Runs it with the number of disks on its standard input.
    pub fn start(&self, disks: usize, limit: Duration) -> Result<Process> {
        start(self.command(disks)?, &format!("{disks}\n"), limit)
    }

    fn command(&self, disks: usize) -> Result<Command> {
        self.run.command(&self.blanks(&self.default_run, Some(disks))).context("there is no command to run it")
    }

    fn blanks<'a>(&'a self, default: &'a [OsString], disks: Option<usize>) -> Blanks<'a> {
        Blanks { file: &self.file, exe: &self.exe, disks, default, folder: self.folder() }
    }

    fn compile(&self, build: &Words, sources: &[PathBuf]) -> Result<Option<NoBuild>> {
        let default = self.language.map(|language| language.build(sources, &self.exe)).unwrap_or_default();
        let needs_none = build.has(DEFAULT) && default.is_empty();
        let Some(command) = build.command(&self.blanks(&default, None)).filter(|_| !needs_none) else {
            return Ok(None);
        };
        let (mut process, mut output) = (start(command, "", BUILD_LIMIT)?, Vec::new());
        process.by_ref().take(BUILD_OUTPUT_BYTES).read_to_end(&mut output)?;
        let (end, mut errors) = process.finish()?;
        errors.push(&output);
        Ok((!end.is_success()).then(|| NoBuild::of(end, &errors.lines(self.folder()))))
    }

    /// Settles the language's own command to run it, which for Java depends on what was built.
    fn find_entry(&mut self, sources: &[PathBuf]) -> Option<NoBuild> {
        let (language, main) = (self.language?, sources.first()?);
        match language.run(main, &self.exe, self.folder()) {
            Some(run) => self.default_run = run,
            None if self.run.has(DEFAULT) => {
                let reason = "no class has a method public static void main(String[] args)".into();
                return Some(NoBuild { reason, errors: String::new() });
            }
            None => {}
        }
        None
    }
}

impl NoBuild {
    fn of(end: End, errors: &Lines) -> Self {
        let reason = match end {
            End::TimedOut => format!("the build took more than {} seconds", BUILD_LIMIT.as_secs()),
            End::Exited(status) => errors.first_error().map_or_else(|| status.to_string(), String::from),
        };
        Self { reason, errors: errors.beginning() }
    }
}

fn start(command: Command, input: &str, limit: Duration) -> Result<Process> {
    let tool = command.get_program().display().to_string();
    Process::start(command, input, limit).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!("cannot run {tool}: it is not installed, or not on the PATH"),
        _ => anyhow!("cannot run {tool}: {error}"),
    })
}
