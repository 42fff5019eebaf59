//! The languages that need no `--build` or `--run`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::java;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    C,
    Cpp,
    Java,
    JavaScript,
    Rust,
}

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

impl Language {
    pub const ALL: [Self; 6] = [Self::Python, Self::C, Self::Cpp, Self::Java, Self::JavaScript, Self::Rust];

    pub fn of(file: &Path) -> Option<Self> {
        let ending = file.extension()?.to_str()?;
        // To a compiler, a capital C is C++.
        if ending == "C" {
            return Some(Self::Cpp);
        }
        Self::ALL.into_iter().find(|language| language.endings().iter().any(|own| own.eq_ignore_ascii_case(ending)))
    }

    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["py"],
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
            Self::Java => &["java"],
            Self::JavaScript => &["js", "mjs", "cjs"],
            Self::Rust => &["rs"],
        }
    }

    /// Whether the compiler is given every source file, and not only the one that starts the program.
    pub fn takes_all_sources(self) -> bool {
        matches!(self, Self::C | Self::Cpp | Self::Java)
    }

    /// Whether the program runs from its source, and not from what a build made.
    pub fn is_interpreted(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript)
    }

    /// The name under which the tools accept a file, which may have been renamed when it was handed in.
    pub fn file_name(self, given: &Path, source: &str) -> PathBuf {
        let is_import = |line: &str| line.starts_with("import ") || line.starts_with("export ");
        match self {
            Self::Java => given.with_file_name(java::file_name(given, source)),
            Self::JavaScript if source.lines().any(is_import) => given.with_extension("mjs"),
            Self::JavaScript | Self::Python => given.into(),
            Self::C | Self::Cpp | Self::Rust => given.with_extension(self.endings()[0]),
        }
    }

    /// The command that builds, if one is needed. C is not optimised, since that makes a missing
    /// `return` or base case fail in other ways than the student saw.
    pub fn build(self, sources: &[PathBuf], exe: &Path) -> Vec<OsString> {
        let sources = || sources.iter().map(OsString::from).collect::<Vec<_>>();
        let output = vec!["-o".into(), exe.into()];
        match self {
            Self::Python | Self::JavaScript => Vec::new(),
            Self::C => [words("cc -w"), output, sources(), words("-lm")].concat(),
            Self::Cpp => [words("c++ -w -std=gnu++17"), output, sources()].concat(),
            Self::Java => [words("javac -nowarn -proc:none -encoding UTF-8 -d ."), sources()].concat(),
            Self::Rust => [words("rustc -Awarnings --edition 2021 --crate-name program"), output, sources()].concat(),
        }
    }

    /// The command that runs what was built in `folder`. Java has none without a `main` method.
    pub fn run(self, main: &Path, exe: &Path, folder: &Path) -> Option<Vec<OsString>> {
        let (tool, program) = match self {
            Self::Python => (PYTHON, main.into()),
            Self::JavaScript => ("node", main.into()),
            Self::Java => {
                ("java -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -cp .", java::main_class(folder)?.into())
            }
            Self::C | Self::Cpp | Self::Rust => ("", exe.into()),
        };
        Some([words(tool), vec![program]].concat())
    }

    /// A program that does nothing, to tell broken tools from a broken program.
    pub fn blank_program(self) -> &'static str {
        match self {
            Self::Python | Self::JavaScript => "",
            Self::C => "#include <stdio.h>\nint main(void) { return 0; }\n",
            Self::Cpp => "#include <cstdio>\nint main() {}\n",
            Self::Java => "class Blank { public static void main(String[] arguments) {} }\n",
            Self::Rust => "fn main() {}\n",
        }
    }
}

fn words(line: &str) -> Vec<OsString> {
    line.split_whitespace().map(OsString::from).collect()
}
