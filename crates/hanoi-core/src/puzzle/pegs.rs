use std::str::FromStr;
use std::sync::Arc;

use super::{MAX_PEGS, MIN_PEGS, PuzzleError};

/// A peg, by its place from the left. [`Pegs`] knows its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(pub(crate) u8);

impl Peg {
    /// The peg at this index; the leftmost is 0.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// The index; the leftmost peg has 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Of three pegs, the one that is neither of these two.
    pub(crate) const fn third(self, other: Self) -> Self {
        Self(3 - self.0 - other.0)
    }

    pub(crate) fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..count as u8).map(Self)
    }
}

/// The names of 3 to 16 pegs, left to right. The default is `left`, `mid`, `right`.
///
/// ```
/// use hanoi_core::{Peg, Pegs};
///
/// let pegs: Pegs = "source,spare,target".parse()?;
/// assert_eq!(pegs.find("SPARE")?, Peg::new(1));
/// assert_eq!("4".parse::<Pegs>()?.names(), ["A", "B", "C", "D"]);
/// # Ok::<(), hanoi_core::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pegs(Arc<[String]>);

impl Pegs {
    /// Pegs with these names, which must differ by more than letter case.
    pub fn named(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, PuzzleError> {
        let names: Vec<String> = names.into_iter().map(|name| name.as_ref().trim().into()).collect();
        check_count(names.len())?;
        for (index, name) in names.iter().enumerate() {
            if name.is_empty() || name.chars().any(char::is_control) {
                return Err(PuzzleError::BadName(name.clone()));
            }
            if names[..index].iter().any(|earlier| same_name(earlier, name)) {
                return Err(PuzzleError::RepeatedName(name.clone()));
            }
        }
        Ok(Self(names.into()))
    }

    /// Pegs named A, B, C and so on.
    pub fn lettered(count: usize) -> Result<Self, PuzzleError> {
        check_count(count)?;
        Self::named(('A'..).take(count).map(String::from))
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The pegs, left to right.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Peg> + Clone + use<> {
        Peg::all(self.count())
    }

    /// The names, left to right.
    pub fn names(&self) -> &[String] {
        &self.0
    }

    /// The name of a peg, or `?` for one that is not among these.
    pub fn name(&self, peg: Peg) -> &str {
        self.0.get(peg.index()).map_or("?", String::as_str)
    }

    /// Finds a peg by its name, in any letter case.
    ///
    /// A number stands for a place (1 is the first) where no peg is named by a number, and a
    /// letter (A is the first) where none is named by a letter.
    pub fn find(&self, name: &str) -> Result<Peg, PuzzleError> {
        let name = name.trim();
        let by_name = self.iter().find(|&peg| same_name(self.name(peg), name));
        by_name
            .or_else(|| self.by_number(name, 1))
            .or_else(|| self.by_letter(name))
            .ok_or_else(|| PuzzleError::UnknownPeg { name: name.into(), pegs: self.0.join(", ") })
    }

    pub(crate) fn by_number(&self, text: &str, first: usize) -> Option<Peg> {
        if !is_number(text) || self.0.iter().any(|name| is_number(name)) {
            return None;
        }
        self.iter().nth(text.parse::<usize>().ok()?.checked_sub(first)?)
    }

    pub(crate) fn by_letter(&self, text: &str) -> Option<Peg> {
        let index = letter_index(text)?;
        let taken = self.0.iter().any(|name| letter_index(name).is_some());
        self.iter().nth(index).filter(|_| !taken)
    }

    pub(crate) fn last(&self) -> Peg {
        Peg(self.count() as u8 - 1)
    }
}

impl Default for Pegs {
    fn default() -> Self {
        Self(["left", "mid", "right"].map(String::from).into())
    }
}

impl FromStr for Pegs {
    type Err = PuzzleError;

    /// Reads a count, or names between commas.
    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let text = text.trim();
        if text.contains(',') {
            Self::named(text.split(','))
        } else if is_number(text) {
            Self::lettered(text.parse().map_err(|_| PuzzleError::PegCount(text.into()))?)
        } else {
            Err(PuzzleError::NotPegs(text.into()))
        }
    }
}

/// Whether a character would break the line that it stands in, or turn the rest of it round. A name
/// may hold one, so what shows names must look out for them.
pub fn reorders(c: char) -> bool {
    matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub(super) fn check_count(count: usize) -> Result<(), PuzzleError> {
    if (MIN_PEGS..=MAX_PEGS).contains(&count) { Ok(()) } else { Err(PuzzleError::PegCount(count.to_string())) }
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn letter_index(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_lowercase() - b'a')),
        _ => None,
    }
}

fn same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_uppercase).eq(b.chars().flat_map(char::to_uppercase))
}
