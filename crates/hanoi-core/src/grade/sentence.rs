//! One move in words, as a line of prose holds it: `3. **Move disk 1 from Peg2 to Peg 3** (done)`.

use std::ops::Range;

use crate::notation::read::aside::is_about_a_tower;
use crate::notation::read::token::{Kind, Token};
use crate::notation::read::words::{Role, has_arrow, mentions};

pub(super) struct Sentence {
    pub disk: Option<u32>,
    pub from: Range<usize>,
    pub to: Range<usize>,
    pub end: usize,
}

/// Reads sentences about pegs with these names, each given as its tokens.
pub(super) struct Sentences {
    pub names: Vec<Vec<Token>>,
}

/// The tokens of a bullet, a number or a "Then", and the number.
pub(super) fn lead(tokens: &[Token]) -> (usize, Option<u32>) {
    let (mut at, mut number) = (0, None);
    loop {
        let closes = |token: &Token| token.is_any(".):*") || token.is('-') && token.spaced;
        at += match &tokens[at..] {
            [sign, ..] if sign.is_sign() && !sign.is_any("[({") => 1,
            [word, ..] if word.has(Role::Then) => 1,
            [label, figure, close, rest @ ..]
                if label.has(Role::Step)
                    && figure.is_number()
                    && closes(close)
                    && !rest.first().is_some_and(|next| next.is('>') || next.has(Role::From)) =>
            {
                number = Some(figure.value);
                3
            }
            [figure, close, ..] if matches!(figure.kind, Kind::Number | Kind::Letter) && close.is_any(".):") => {
                number = figure.is_number().then_some(figure.value).or(number);
                2
            }
            [figure, verb, ..] if figure.is_number() && verb.has(Role::Move) => {
                number = Some(figure.value);
                1
            }
            _ => return (at, number),
        };
    }
}

impl Sentences {
    /// The move that begins at `start`.
    pub fn read(&self, tokens: &[Token], start: usize) -> Option<Sentence> {
        let (mut disk, mut at) = (None, start);
        while at < tokens.len().min(start + 24) {
            let token = &tokens[at];
            let last_word = tokens[start..at].iter().rev().find(|token| !token.is_sign() && !token.has(Role::Numbered));
            let names_disk = token.is_number() && disk.is_none() && last_word.is_some_and(|word| word.has(Role::Disk));
            let labelled = token.has(Role::From) && !self.is_name(&tokens[at..=at]);
            if !names_disk && let Some(sentence) = self.pegs(tokens, at + usize::from(labelled), labelled) {
                return Some(Sentence { disk, ..sentence });
            }
            if token.is_number() && disk.is_none() {
                disk = Some(token.value);
            } else if !token.is_sign() && !token.has_any(&[Role::Move, Role::Disk, Role::Numbered, Role::Article]) {
                return None;
            }
            at += 1;
        }
        None
    }

    /// `X to Y` or `X -> Y`. Unless "from" came before, the source must look like a peg.
    fn pegs(&self, tokens: &[Token], at: usize, labelled: bool) -> Option<Sentence> {
        let (from, after) = self.name(tokens, at)?;
        let signs = tokens[after..].iter().take(8).take_while(|token| token.is_sign()).count();
        let worded = tokens.get(after + signs).is_some_and(|token| token.has(Role::To));
        let like_a_peg = labelled || tokens[from.start].kind != Kind::Word || self.is_name(&tokens[from.clone()]);
        if !like_a_peg || !worded && !has_arrow(&tokens[after..after + signs]) {
            return None;
        }
        let (to, end) = self.name(tokens, after + signs + usize::from(worded))?;
        Some(Sentence { disk: None, from, to, end })
    }

    /// A peg's name, and where the words about it end.
    fn name(&self, tokens: &[Token], mut at: usize) -> Option<(Range<usize>, usize)> {
        for _ in 0..8 {
            let rest = &tokens[at.min(tokens.len())..];
            let begins =
                |name: &&Vec<Token>| rest.len() >= name.len() && name.iter().zip(rest).all(|(a, b)| a.id == b.id);
            let known = self.names.iter().filter(begins).map(Vec::len).max();
            let first = rest.first()?;
            if known.is_none()
                && (first.is_any("\"'`*_:=#")
                    || first.has(Role::Peg)
                    || first.kind == Kind::Word && first.has(Role::Article))
            {
                at += 1;
                continue;
            }
            let end = at + known.or((!first.is_sign()).then_some(1))?;
            return Some((at..end, end + usize::from(tokens.get(end).is_some_and(|next| next.has(Role::Peg)))));
        }
        None
    }

    pub fn is_name(&self, tokens: &[Token]) -> bool {
        self.names.iter().any(|name| name.iter().map(|token| token.id).eq(tokens.iter().map(|token| token.id)))
    }
}

/// Whether what follows a move on its line leaves it standing: a remark, and no doubt.
pub(super) fn stands(rest: &[Token]) -> bool {
    let goes_on = rest.first().is_some_and(|next| !next.is_sign() && !next.has(Role::Onto))
        || has_arrow(&rest[..rest.len().min(2)])
            && rest.iter().skip(1).take(2).any(|next| !next.is_sign())
            && !mentions(rest, Role::Peg);
    !goes_on && !is_doubted(rest)
}

fn is_doubted(tokens: &[Token]) -> bool {
    let denied = tokens.windows(2).any(|pair| pair[0].has(Role::Not) && pair[1].has(Role::Allowed));
    denied || tokens.iter().any(|token| token.is('?') || token.has(Role::Doubt))
}

/// Whether words that make no move were meant as one.
pub(super) fn is_broken(tokens: &[Token]) -> bool {
    let words: Vec<&Token> = tokens.iter().filter(|token| !token.is_sign()).collect();
    let like_a_move = match words[..] {
        [verb] => verb.has(Role::Move) && !verb.has(Role::Total),
        [verb, noun] => verb.has(Role::Move) && (noun.has(Role::Disk) || noun.is_number()),
        [verb, noun, next, ..] if verb.has(Role::Move) => {
            noun.has(Role::Disk) || noun.is_number() && next.has(Role::From)
        }
        [_, noun, number, from, ..] => noun.has(Role::Disk) && number.is_number() && from.has(Role::From),
        _ => false,
    };
    let is_heading = tokens.iter().rev().find(|token| !token.is('*')).is_some_and(|last| last.is(':'));
    like_a_move && words.len() <= 14 && !is_heading && !is_about_a_tower(tokens) && !is_doubted(tokens)
}
