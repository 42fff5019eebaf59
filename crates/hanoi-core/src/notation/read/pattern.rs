//! The wording of one move, and matching it against tokens.

use std::fmt;
use std::ops::Range;

use super::token::{Token, fold, shown};
use super::words::Role;

/// How many tokens a field takes.
pub(super) type Width = (usize, usize);

/// A name of unknown length.
pub(super) const NAME_WIDTH: Width = (1, 12);

#[derive(Clone, Debug)]
pub(super) enum Slot {
    Fixed(Token, String),
    Step,
    Disk,
    From(Width),
    To(Width),
    /// Something that varies and is no part of the move.
    Other(Width),
}

impl Slot {
    pub fn fixed(text: &[u8], token: Token) -> Self {
        Self::Fixed(token, shown(text, &[token]))
    }

    pub fn token(&self) -> Option<&Token> {
        match self {
            Self::Fixed(token, _) => Some(token),
            _ => None,
        }
    }

    fn is_peg(&self) -> bool {
        matches!(self, Self::From(_) | Self::To(_))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pattern {
    /// Each slot, and whether a space comes before it.
    pub slots: Vec<(Slot, bool)>,
    /// Whether each character is a token, since fields touch, as in `AC`.
    pub fine: bool,
}

/// Where a move's fields lie among the tokens.
#[derive(Clone, Debug, Default)]
pub(super) struct Match {
    pub start: usize,
    pub end: usize,
    pub step: Range<usize>,
    pub disk: Option<u32>,
    pub from: Range<usize>,
    pub to: Range<usize>,
}

impl Pattern {
    pub fn fixed(&self) -> impl Iterator<Item = &Token> {
        self.slots.iter().filter_map(|(slot, _)| slot.token())
    }

    pub fn count(&self, wanted: impl Fn(&Slot) -> bool) -> usize {
        self.slots.iter().filter(|(slot, _)| wanted(slot)).count()
    }

    pub fn has_disk(&self) -> bool {
        self.count(|slot| matches!(slot, Slot::Disk)) > 0
    }

    /// Whether it has only fields, and no fixed word or sign.
    pub fn is_bare(&self) -> bool {
        self.fixed().next().is_none()
    }

    pub fn has_words(&self) -> bool {
        self.fixed().any(Token::is_word)
    }

    /// The most tokens that a peg's field takes.
    pub fn widest_name(&self) -> usize {
        let width = |slot: &Slot| if let Slot::From(width) | Slot::To(width) = slot { width.1 } else { 0 };
        self.slots.iter().map(|(slot, _)| width(slot)).max().unwrap_or(0)
    }

    /// Whether the tokens match through the first peg, a known one, and what links it to the second.
    pub fn opens(&self, tokens: &[Token], is_peg: impl Fn(&[Token]) -> bool) -> bool {
        let second = self.slots.iter().rposition(|(slot, _)| slot.is_peg()).unwrap_or(0);
        // A word just before the second peg may be part of its name.
        let is_title = |slot: &Slot| slot.token().is_some_and(|word| word.has(Role::Peg));
        let end = second - usize::from(second > 0 && is_title(&self.slots[second - 1].0));

        let named = |found: &Match| is_peg(&tokens[found.from.clone()]) || is_peg(&tokens[found.to.clone()]);
        self.find_head(end, tokens, 0, named).is_some()
    }

    /// The first way to match from `start` on that `accept` agrees to.
    pub fn find(&self, tokens: &[Token], start: usize, accept: impl FnMut(&Match) -> bool) -> Option<Match> {
        self.find_head(self.slots.len(), tokens, start, accept)
    }

    /// Like [`find`](Self::find), with only the first `length` slots.
    fn find_head(
        &self,
        length: usize,
        tokens: &[Token],
        start: usize,
        accept: impl FnMut(&Match) -> bool,
    ) -> Option<Match> {
        // The fuel bounds backtracking, so that time stays linear on any input.
        let found = Match { start, ..Match::default() };
        let mut matcher =
            Matcher { slots: &self.slots[..length], fine: self.fine, tokens, accept, found, fuel: 600 + length };
        matcher.step(0, start).then_some(matcher.found)
    }

    /// Whether the tokens are this pattern's beginning, through at least one fixed word or sign.
    pub fn is_cut_short(&self, text: &[u8], tokens: &[Token], is_peg: impl Fn(&[Token]) -> bool) -> bool {
        let Some((last, whole)) = tokens.split_last().filter(|_| tokens.len() <= self.slots.len() + 2 * NAME_WIDTH.1)
        else {
            return false;
        };
        (1..self.slots.len()).any(|length| {
            let fixed = || self.slots[..length].iter().filter_map(|(slot, _)| slot.token());
            let is_worded = || fixed().filter(|token| token.is_word()).count() > 1;
            let matches = |tokens: &[Token]| {
                let named = |peg: &Range<usize>| peg.is_empty() || is_worded() || is_peg(&tokens[peg.clone()]);
                self.find_head(length, tokens, 0, |found| {
                    found.end == tokens.len() && named(&found.from) && named(&found.to)
                })
                .is_some()
            };
            let cut_in_a_word = || {
                let begun = |word: &str| last.is_word() && fold(word).starts_with(&fold(&shown(text, &[*last])));
                matches!(&self.slots[length].0, Slot::Fixed(_, word) if matches(whole) && begun(word))
            };
            fixed().next().is_some() && matches(tokens) || cut_in_a_word()
        })
    }

    /// How many slots the tokens fill in order, with any left out or put between.
    pub fn likeness(&self, tokens: &[Token], is_peg: impl Fn(&[Token]) -> bool) -> usize {
        let mut best = vec![0; self.slots.len() + 1];
        for token in tokens {
            let (peg, mut diagonal) = (is_peg(&[*token]), 0);
            for (index, (slot, _)) in self.slots.iter().enumerate() {
                let fits = match slot {
                    Slot::Fixed(fixed, _) => fixed.id == token.id,
                    Slot::Step | Slot::Disk => token.is_number(),
                    Slot::From(_) | Slot::To(_) => peg,
                    Slot::Other(_) => true,
                };
                let above = best[index + 1];
                best[index + 1] = above.max(best[index]).max(diagonal + usize::from(fits));
                diagonal = above;
            }
        }
        best[self.slots.len()]
    }

    /// Whether the tokens fill two thirds of the slots.
    pub fn resembles(&self, tokens: &[Token], is_peg: impl Fn(&[Token]) -> bool) -> bool {
        self.likeness(tokens, is_peg) * 3 >= self.slots.len() * 2
    }

    /// For each peg field, the fixed text just before it and just after, nearest first.
    pub fn surroundings(&self) -> impl Iterator<Item = [Vec<&(Slot, bool)>; 2]> {
        let fixed = |slot: &&(Slot, bool)| slot.0.token().is_some();
        (0..self.slots.len()).filter(|&at| self.slots[at].0.is_peg()).map(move |at| {
            [
                self.slots[..at].iter().rev().take_while(fixed).take(8).collect(),
                self.slots[at + 1..].iter().take_while(fixed).take(8).collect(),
            ]
        })
    }

    /// Letters that touch both pegs' fields, like the T of `T1`, and so belong to the names.
    pub fn name_prefix(&self) -> String {
        let prefix = |at: usize| {
            let touching = (0..at).rev().take_while(|&before| !self.slots[before + 1].1);
            let parts = touching.map_while(|before| match &self.slots[before].0 {
                Slot::Fixed(token, text) if token.is('_') || token.is_word() && text.is_ascii() => Some(text.as_str()),
                _ => None,
            });
            parts.fold(String::new(), |prefix, part| format!("{part}{prefix}"))
        };
        let prefixes: Vec<String> = (0..self.slots.len()).filter(|&at| self.slots[at].0.is_peg()).map(prefix).collect();
        match &prefixes[..] {
            [first, second] if first == second && !self.fine => first.clone(),
            _ => String::new(),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (slot, spaced)) in self.slots.iter().enumerate() {
            let text = match slot {
                Slot::Fixed(_, text) => &text.replace('{', "{{").replace('}', "}}"),
                Slot::Step => "{step}",
                Slot::Disk => "{disk}",
                Slot::From(_) => "{from}",
                Slot::To(_) => "{to}",
                Slot::Other(_) => "…",
            };
            write!(f, "{}{text}", if *spaced && index > 0 { " " } else { "" })?;
        }
        Ok(())
    }
}

struct Matcher<'a, F> {
    slots: &'a [(Slot, bool)],
    fine: bool,
    tokens: &'a [Token],
    accept: F,
    found: Match,
    fuel: usize,
}

impl<F: FnMut(&Match) -> bool> Matcher<'_, F> {
    fn step(&mut self, index: usize, at: usize) -> bool {
        let Some(fuel) = self.fuel.checked_sub(1) else { return false };
        self.fuel = fuel;
        let Some((slot, spaced)) = self.slots.get(index) else {
            self.found.end = at;
            return (self.accept)(&self.found);
        };
        let rest = &self.tokens[at..];
        // With fine tokens only a space tells where one field ends and the next begins.
        if self.fine && *spaced && index > 0 && rest.first().is_some_and(|next| !next.spaced) {
            return false;
        }
        match *slot {
            Slot::Fixed(ref fixed, _) => {
                rest.first().is_some_and(|next| next.id == fixed.id) && self.step(index + 1, at + 1)
            }
            Slot::Step | Slot::Disk => {
                let digit =
                    |&(place, token): &(usize, &Token)| token.is_number() && (place == 0 || self.fine && !token.spaced);
                let digits = rest.iter().enumerate().take_while(digit).take(64).count();
                (1..=digits).rev().any(|width| {
                    if let Slot::Step = slot {
                        self.found.step = at..at + width;
                    } else {
                        let append = |number: u32, digit: &Token| number.saturating_mul(10).saturating_add(digit.value);
                        self.found.disk = Some(rest[..width].iter().fold(0, append));
                    }
                    self.step(index + 1, at + width)
                })
            }
            Slot::From((least, most)) | Slot::To((least, most)) | Slot::Other((least, most)) => {
                if slot.is_peg() && most == 1 && rest.first().is_some_and(Token::is_sign) {
                    return false;
                }
                (least..=most.min(rest.len())).any(|width| {
                    match slot {
                        Slot::From(_) => self.found.from = at..at + width,
                        Slot::To(_) => self.found.to = at..at + width,
                        _ => {}
                    }
                    self.step(index + 1, at + width)
                })
            }
        }
    }
}
