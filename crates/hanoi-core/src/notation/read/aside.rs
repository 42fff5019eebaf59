//! What the text around the moves says: a total, or that moves were left out.

use num_bigint::BigUint;

use super::token::{Token, span};
use super::words::{Role, mentions};

/// Text that stands for moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    /// Dots, alone or with words such as "more".
    Certain,
    /// It may be mere talk, so after a whole solution it does not count.
    Likely,
}

pub(crate) fn dots_at(tokens: &[Token]) -> Option<usize> {
    (0..tokens.len()).find(|&at| {
        let two = tokens[at].is_any(".·") && tokens.get(at + 1).is_some_and(|next| next.is_any(".·"));
        two || tokens[at].is_any("…⋮⋯")
    })
}

pub(crate) fn gap(tokens: &[Token]) -> Option<Gap> {
    let dots = dots_at(tokens);
    if tokens.iter().all(Token::is_sign) {
        return dots.map(|_| Gap::Certain);
    }
    let so_on = tokens.windows(2).any(|pair| pair[0].has(Role::So) && pair[1].has(Role::On));
    let says_so = (so_on || mentions(tokens, Role::Elision)) && !mentions(tokens, Role::Prompt);
    match dots {
        Some(_) if says_so => Some(Gap::Certain),
        // Dots that touch a word, as in "...Program finished", stand for nothing.
        Some(at)
            if tokens[..at].iter().all(Token::is_sign)
                && tokens[at..]
                    .iter()
                    .find(|next| !next.is_any(".…"))
                    .is_some_and(|next| next.spaced || next.is_sign()) =>
        {
            Some(Gap::Likely)
        }
        _ => (says_so && !tokens.iter().any(|token| token.is_any(":=?"))).then_some(Gap::Likely),
    }
}

/// Whether a line speaks of several disks at once, as in "Moving 3 disks from A to C".
pub(crate) fn is_about_a_tower(tokens: &[Token]) -> bool {
    let whole_peg = |three: &[Token]| {
        three[0].has_any(&[Role::Move, Role::Article]) && three[1].has(Role::Peg) && three[2].has(Role::From)
    };
    counts_disks(tokens)
        || tokens.windows(2).any(|pair| pair[0].is_word() && pair[1].has(Role::Disks))
        || tokens.windows(3).any(whole_peg)
}

pub(crate) fn counts_disks(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|pair| pair[0].is_number() && pair[0].value != 1 && pair[1].has(Role::Disks))
}

/// What follows a question for the number of disks on its line, if that is more than the answer.
pub(crate) fn after_prompt(tokens: &[Token]) -> Option<&[Token]> {
    let (prompt, rest) = tokens.split_at(tokens.iter().take(16).position(|token| token.is_any(":?"))? + 1);
    let asks = prompt.iter().filter(|token| token.has_any(&[Role::Prompt, Role::Disks])).count() > 1;
    (asks && rest.len() > 1 && !prompt.iter().any(Token::is_number)).then_some(rest)
}

/// A number of moves that a list states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Total {
    pub value: BigUint,
    /// It stands alone on its line, so it could be something else.
    pub bare: bool,
}

/// The number alone on a line, or beside a word for moves, steps or total.
pub(crate) fn total(text: &[u8], tokens: &[Token]) -> Option<Total> {
    let mut at = 0;
    while at < tokens.len() {
        if !tokens[at].is_number() {
            at += 1;
            continue;
        }
        let end = at + figure_length(text, &tokens[at..]);
        let (before, after) = (&tokens[..at], &tokens[end..]);
        let bare = before.is_empty() && after.iter().all(|token| token.is_any(",;."));
        // In `2^3 - 1 = 7` only the result counts.
        let in_sum = after.iter().find(|token| token.is_word() || token.is('=')).is_some_and(Token::is_sign);
        let sum = if before.last().is_some_and(|token| token.is('=')) {
            before.iter().rev().take_while(|token| !token.is_word()).count()
        } else {
            0
        };
        let mut words_before =
            before[..at - sum].iter().rev().take(12).filter(|token| !token.is_sign() && !token.has(Role::Filler));
        let word_after = after.first().filter(|token| token.is_word());
        let counts_moves = word_after.is_some_and(|word| word.has_any(&[Role::Total, Role::Counted]));
        let counts_else = word_after.is_some_and(|word| word.has_any(&[Role::Unit, Role::Disks]));
        let follows_total = words_before.next().is_some_and(|word| word.has(Role::Total));
        if (bare || !in_sum && (counts_moves || follows_total && !counts_else))
            && let Some(value) = figure(&String::from_utf8_lossy(&text[span(&tokens[at..end])]))
        {
            return Some(Total { value, bare });
        }
        at = end;
        if at > 200 {
            break;
        }
    }
    None
}

/// The tokens of a figure such as `1,048,575`, `1 048 575` or `1.04858e+06`.
fn figure_length(text: &[u8], tokens: &[Token]) -> usize {
    let three_digits = |token: &Token| token.is_number() && token.end - token.start == 3;
    let mut length = 1;
    loop {
        length += match &tokens[length..] {
            [group, ..]
                if three_digits(group)
                    && group.start - tokens[length - 1].end <= 3
                    && text[group.start as usize - 1] != b'\t' =>
            {
                1
            }
            [mark, digits, ..] if mark.is_any(".,'_") && digits.is_number() && !mark.spaced && !digits.spaced => 2,
            [e, digits, ..]
                if e.is_word() && e.value == 'e' as u32 && e.end - e.start == 1 && !e.spaced && digits.is_number() =>
            {
                2
            }
            [e, plus, digits, ..]
                if e.is_word() && e.value == 'e' as u32 && !e.spaced && plus.is('+') && digits.is_number() =>
            {
                3
            }
            _ => return length,
        };
    }
}

/// A figure's value, if that is a whole number.
fn figure(text: &str) -> Option<BigUint> {
    let text = super::token::fold(text);
    if text.len() > 10_000 {
        return None;
    }
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let exponent = exponent.parse::<usize>().ok().filter(|&exponent| exponent <= 10_000)?;
    let groups: Vec<&str> = digits.split(['.', ',', '\'', '_']).collect();
    match groups[..] {
        [first, ref rest @ ..]
            if exponent == 0 && (first != "0" || rest.is_empty()) && rest.iter().all(|group| group.len() == 3) =>
        {
            groups.concat().parse().ok()
        }
        [whole] => format!("{whole}{:0<exponent$}", "").parse().ok(),
        [whole, fraction] => {
            let fraction = fraction.trim_end_matches('0');
            (fraction.len() <= exponent).then(|| format!("{whole}{fraction:0<exponent$}").parse().ok())?
        }
        _ => None,
    }
}
