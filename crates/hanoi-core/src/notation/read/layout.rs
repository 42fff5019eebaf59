//! How a list is printed: the result of inference, or of a template.

use std::fmt;

use super::ReadError;
use super::pattern::{Match, NAME_WIDTH, Pattern, Slot};
use super::stacks::Stacks;
use super::token::{Kind, Token, fold, joint_id, tokenize};
use crate::notation::template::{Field, Piece, Template};

/// What is known of the puzzle before a list is read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Expected {
    pub pegs: usize,
    pub names: Vec<String>,
    /// Whether the start is no tower, so that any disk may move first.
    pub scattered: bool,
}

impl Expected {
    pub(super) fn ids(&self, fine: bool) -> Vec<u64> {
        let mut tokens = Vec::new();
        let id = |name: &String| {
            tokenize(name.as_bytes(), fine, &mut tokens);
            joint_id(&tokens)
        };
        self.names.iter().map(id).collect()
    }
}

#[derive(Clone, Debug)]
pub(super) enum Layout {
    /// A move a line.
    Lines(Wording),
    /// Moves that share lines, or take several.
    Flow(Wording),
    Positions(Stacks),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Wording {
    /// The usual wording, and then those of a base case.
    pub patterns: Vec<Pattern>,
    /// The pegs' names that were seen or given.
    pub names: Vec<u64>,
    /// The kind of token that those are, if all are one.
    pub name_kind: Option<Kind>,
    /// Whether a move may run over a line break.
    pub spans_lines: bool,
    /// Positions printed among the moves, which are passed over.
    pub stacks: Option<Stacks>,
    /// Whether many lines between the moves resemble them, as a trace of the calls does.
    pub chatty: bool,
}

impl Wording {
    pub fn main(&self) -> &Pattern {
        &self.patterns[0]
    }

    pub fn is_peg(&self, name: &[Token]) -> bool {
        !name.is_empty() && self.names.contains(&joint_id(name))
    }

    pub fn known_pegs(&self, tokens: &[Token], found: &Match) -> usize {
        [&found.from, &found.to].into_iter().filter(|&peg| self.is_peg(&tokens[peg.clone()])).count()
    }

    /// The first tokens of a line, with each known name of several words as one.
    pub fn with_whole_names(&self, tokens: &[Token]) -> Vec<Token> {
        let (mut rest, mut joined) = (&tokens[..tokens.len().min(200)], Vec::new());
        let widest = self.main().widest_name();
        while let Some(&first) = rest.first() {
            let width = (2..=widest.min(rest.len())).rev().find(|&width| self.is_peg(&rest[..width])).unwrap_or(1);
            joined.push(Token { id: joint_id(&rest[..width]), end: rest[width - 1].end, ..first });
            rest = &rest[width..];
        }
        joined
    }

    /// Whether tokens [with whole names](Self::with_whole_names) resemble any of its patterns.
    pub fn resembles(&self, tokens: &[Token]) -> bool {
        self.patterns.iter().any(|pattern| pattern.resembles(tokens, |name| self.is_peg(name)))
    }

    /// Whether a match is a move, even a wrong one. Without fixed words, almost any text matches.
    pub fn is_move(&self, pattern: &Pattern, tokens: &[Token], found: &Match) -> bool {
        let alike = |at: usize| self.name_kind.is_some_and(|kind| kind != Kind::Word && kind == tokens[at].kind);
        let alike = found.from.len() + found.to.len() == 2 && alike(found.from.start) && alike(found.to.start);
        let enough = match self.known_pegs(tokens, found) {
            0 => 3,
            _ if self.name_kind == Some(Kind::Word) => 0,
            1 => 1,
            _ => 0,
        };
        alike || self.names.is_empty() || pattern.slots.len() - 2 >= enough
    }

    pub fn tokenize(&self, text: &[u8], tokens: &mut Vec<Token>) {
        tokenize(text, self.main().fine, tokens);
        if let Some(stacks) = &self.stacks {
            stacks.remove(tokens);
        }
    }

    /// A folded name, and the longer ones that it makes with the fixed text around its field.
    pub fn spellings(&self, name: &str) -> Vec<String> {
        let texts = |slots: Vec<&(Slot, bool)>| -> Vec<String> {
            slots
                .into_iter()
                .filter_map(|(slot, _)| if let Slot::Fixed(_, text) = slot { Some(fold(text)) } else { None })
                .collect()
        };
        let mut spellings = vec![name.to_owned()];
        for [before, after] in self.patterns.iter().flat_map(Pattern::surroundings) {
            let (before, after) = (texts(before), texts(after));
            for left in 0..=before.len() {
                let prefix: String = before[..left].iter().rev().map(String::as_str).collect();
                spellings.extend((0..=after.len()).map(|right| format!("{prefix}{name}{}", after[..right].concat())));
            }
        }
        spellings
    }
}

impl Layout {
    pub fn from_template(template: &Template, expected: &Expected) -> Result<Self, ReadError> {
        let once = |field| template.count(field) == 1;
        if !once(Field::From) || !once(Field::To) || template.count(Field::Disk) > 1 || template.pieces.len() > 200 {
            return Err(ReadError::Template);
        }
        let touches = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric());
        let fine = template.pieces.windows(2).any(|pair| match pair {
            [Piece::Text(text), _] => touches(text.chars().next_back()),
            [_, Piece::Text(text)] => touches(text.chars().next()),
            _ => true,
        });
        let longest = expected.names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let width = (1, longest.max(if fine { 32 } else { NAME_WIDTH.1 }));
        let (mut pattern, mut tokens, mut spaced) = (Pattern { slots: Vec::new(), fine }, Vec::new(), false);
        let mut spans_lines = false;
        for piece in &template.pieces {
            let slot = match piece {
                Piece::Text(text) => {
                    tokenize(text.as_bytes(), fine, &mut tokens);
                    let slots = tokens
                        .iter()
                        .map(|&token| (Slot::fixed(text.as_bytes(), token), token.spaced && token.start > 0));
                    pattern.slots.extend(slots);
                    spaced = text.ends_with(char::is_whitespace);
                    spans_lines |= text.contains('\n');
                    continue;
                }
                Piece::Field(Field::Step) => Slot::Step,
                Piece::Field(Field::Disk) => Slot::Disk,
                Piece::Field(Field::From) => Slot::From(width),
                Piece::Field(Field::To) => Slot::To(width),
            };
            pattern.slots.push((slot, std::mem::take(&mut spaced)));
        }
        if pattern.slots.len() > 1000 {
            return Err(ReadError::Template);
        }
        let wording = Wording { patterns: vec![pattern], names: expected.ids(fine), spans_lines, ..Wording::default() };
        Ok(if spans_lines { Self::Flow(wording) } else { Self::Lines(wording) })
    }

    pub fn wording(&self) -> Option<&Wording> {
        match self {
            Self::Lines(wording) | Self::Flow(wording) => Some(wording),
            Self::Positions(_) => None,
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(wording) = self.wording() else { return f.write_str("a list of positions") };
        f.write_str(&wording.patterns.iter().map(Pattern::to_string).collect::<Vec<_>>().join("  or  "))
    }
}
