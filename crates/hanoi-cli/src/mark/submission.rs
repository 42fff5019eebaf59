//! What a student handed in, a file or a folder, as a copy that its language's tools accept.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::language::Language;

/// Deep enough for `src/main/java/` and a package.
const DEEPEST: usize = 10;
/// What tools and archives leave in a folder.
const NOT_THE_STUDENTS: [&str; 6] = ["__MACOSX", "__pycache__", "node_modules", "target", "venv", "CMakeFiles"];
/// Files that a program's source may include.
const HEADERS: [&str; 3] = ["h", "hpp", "hh"];
/// Among several files, the one with the first of these names starts the program.
const MAIN_NAMES: [&str; 3] = ["main", "hanoi", "index"];

/// The copy. Its paths begin with `.`, the scratch folder, so that no name is taken for an option.
pub struct Sources {
    pub language: Language,
    /// What the language's tool is given: never none, and several only if it takes all sources.
    pub files: Vec<PathBuf>,
}

/// Why a folder holds no program, in words for the student.
pub struct NoProgram(pub String);

pub fn copy(submission: &Path, scratch: &Path) -> io::Result<Result<Sources, NoProgram>> {
    let (folder, names) = match (submission.parent(), submission.file_name()) {
        (Some(parent), Some(name)) if !submission.is_dir() => (parent, vec![name.into()]),
        _ => (submission, files_in(submission)?),
    };
    let has_sources = |&language: &Language| names.iter().any(|name| Language::of(name) == Some(language));
    let language = match Language::ALL.into_iter().filter(has_sources).collect::<Vec<_>>()[..] {
        [language] => language,
        [] => return Ok(Err(NoProgram(format!("the folder has no file that ends in {}", known_endings())))),
        _ => return Ok(Err(NoProgram("the folder has programs in several languages; hand in one".into()))),
    };
    let mut files = Vec::new();
    for name in &names {
        let is_header = name.extension().is_some_and(|ending| HEADERS.iter().any(|header| ending == *header));
        if Language::of(name).is_some() {
            let bytes = fs::read(folder.join(name))?;
            let source = as_text(&bytes);
            let name = Path::new(".").join(language.file_name(name, &source));
            // Python reads a file's own declaration of its encoding, and C takes bytes as they are.
            let needs_utf8 = matches!(language, Language::Java | Language::Rust);
            write(&scratch.join(&name), if needs_utf8 { source.as_bytes() } else { &bytes })?;
            files.push(name);
        } else if is_header {
            write(&scratch.join(name), &fs::read(folder.join(name))?)?;
        }
    }
    if !language.takes_all_sources() && !files.iter().all(|file| is_test(file)) {
        files.retain(|file| !is_test(file));
    }
    if files.len() > 1 && !language.takes_all_sources() {
        let named = |name| files.iter().find(|file| file.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(name)));
        let Some(main) = MAIN_NAMES.into_iter().find_map(named) else {
            let ending = language.endings()[0];
            return Ok(Err(NoProgram(format!("the folder has several files; call the one to start main.{ending}"))));
        };
        files = vec![main.clone()];
    }
    Ok(Ok(Sources { language, files }))
}

/// `test_hanoi.py`, `hanoi.test.js` and the like.
fn is_test(file: &Path) -> bool {
    let name = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    name.split(['_', '.', '-']).any(|word| word == "test" || word == "tests")
}

pub fn known_endings() -> String {
    Language::ALL.map(|language| format!(".{}", language.endings()[0])).join(", ")
}

/// Editors on Windows add a byte order mark, or write accents in a legacy encoding.
fn as_text(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').into(),
        Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
    }
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

/// The files in and below a folder, in order and named from it. Hidden files and links are left out.
pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(below) = folders.pop() {
        for entry in fs::read_dir(folder.join(&below))? {
            let entry = entry?;
            let (name, kind) = (entry.file_name(), entry.file_type()?);
            if name.as_encoded_bytes().starts_with(b".") || NOT_THE_STUDENTS.iter().any(|other| name == *other) {
                continue;
            }
            if kind.is_file() {
                files.push(below.join(name));
            } else if kind.is_dir() && below.iter().count() < DEEPEST {
                folders.push(below.join(name));
            }
        }
    }
    files.sort();
    Ok(files)
}
