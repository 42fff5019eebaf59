//! Java ties a file's name to its class, and is started by a class's name.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::submission::files_in;

/// In a class file: the name `main` with its length, and that method's usual type.
const MAIN_NAME: &[u8] = b"\x01\x00\x04main";
const MAIN_TYPE: &[u8] = b"([Ljava/lang/String;)V";

/// The name that `javac` demands: that of the public class, if there is one.
pub fn file_name(given: &Path, source: &str) -> OsString {
    let outline = outline(source);
    let is_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let words = outline.split(|c| !is_name(c)).filter(|word| !word.is_empty());
    let is_type = |word: &&str| ["class", "interface", "enum", "record"].contains(word);
    let public_class = words.skip_while(|&word| word != "public").skip_while(|word| !is_type(word)).nth(1);
    let mut name = public_class.map_or_else(|| given.file_stem().unwrap_or_default().into(), OsString::from);
    name.push(".java");
    name
}

/// The source without its comments, its literals and all that stands in braces.
fn outline(source: &str) -> String {
    let (mut outline, mut depth, mut rest) = (String::new(), 0usize, source);
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        rest = match first {
            '/' if after.starts_with('/') => after.find('\n').map_or("", |at| &after[at..]),
            '/' if after.starts_with('*') => after[1..].split_once("*/").map_or("", |(_, rest)| rest),
            '"' | '\'' => after_literal(after, first),
            _ => after,
        };
        match first {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 {
            outline.push(first);
        }
    }
    outline
}

fn after_literal(text: &str, quote: char) -> &str {
    let mut chars = text.chars();
    while let Some(c) = chars.next().filter(|&c| c != quote) {
        if c == '\\' {
            chars.next();
        }
    }
    chars.as_str()
}

/// The built class that has a `main` method, with its package.
pub fn main_class(folder: &Path) -> Option<String> {
    let classes = files_in(folder).ok()?.into_iter().filter(|file| file.extension().is_some_and(|it| it == "class"));
    let has_main = |class: &Path| {
        let bytes = fs::read(folder.join(class)).unwrap_or_default();
        [MAIN_NAME, MAIN_TYPE].iter().all(|sign| bytes.windows(sign.len()).any(|window| window == *sign))
    };
    let class = classes.filter(|class| has_main(class)).min_by_key(|class| !class.ends_with("Main.class"))?;
    let class = class.with_extension("");
    Some(class.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_for_its_public_class() {
        for (source, name) in [
            ("import java.util.*; public final class Hanoi{}", "Hanoi.java"),
            ("// public class Old\n/* public class Older { */ public class Größe {}", "Größe.java"),
            ("class Peg { public class In {} char c = '{'; String s = \"\\\"{\"; } public class Two {}", "Two.java"),
            ("class Main { public static void main(String[] a) {} }", "ada.java"),
            ("/* never closed", "ada.java"),
        ] {
            assert_eq!(file_name(Path::new("ada.JAVA"), source), name, "{source}");
        }
    }
}
