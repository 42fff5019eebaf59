//! Bracketed lists such as `[[1, 0, 2], [2, 0, 1]]`, with comments, in one pass over their bytes.

use std::ops::Range;

use super::list::{Ending, Item, What};
use super::sentence::{Sentences, lead};
use crate::notation::read::aside::{self, Gap};
use crate::notation::read::token::{span, tokens};
use crate::notation::read::words::{Role, mentions};
use crate::puzzle::Position;

/// No move is longer than this.
const LONGEST_ITEM: usize = 300;

pub(super) struct Brackets {
    pub items: Vec<Item>,
    pub end: usize,
    pub ending: Ending,
    /// Nothing but triples, commas and white space.
    pub tidy: bool,
}

/// The values between commas, without their quotes.
pub(super) fn fields(text: &[u8], inside: Range<usize>, separator: u8) -> Vec<Range<usize>> {
    let (mut fields, mut start) = (Vec::with_capacity(4), inside.start);
    for field in text[inside].split(|&byte| byte == separator) {
        let is_padding = |byte: &&u8| byte.is_ascii_whitespace() || b"\"'`*".contains(byte);
        let front = field.iter().take_while(is_padding).count();
        let back = field[front..].iter().rev().take_while(is_padding).count();
        fields.push(start + front..start + field.len() - back);
        start += field.len() + 1;
    }
    fields
}

pub(super) fn number(text: &[u8]) -> Option<u32> {
    let digits = Some(text).filter(|text| !text.is_empty() && text.iter().all(u8::is_ascii_digit))?;
    Some(digits.iter().fold(0, |number: u32, digit| number.saturating_mul(10).saturating_add(u32::from(digit - b'0'))))
}

/// A triple or a pair as a move.
pub(super) fn tuple(text: &[u8], fields: &[Range<usize>]) -> What {
    match fields {
        _ if fields.iter().any(Range::is_empty) => What::Broken,
        [disk, from, to] => number(&text[disk.clone()]).map_or(What::Broken, |disk| What::Move {
            disk: Some(disk),
            from: from.clone(),
            to: to.clone(),
        }),
        [from, to] => What::Move { disk: None, from: from.clone(), to: to.clone() },
        _ => What::Broken,
    }
}

/// Reads the list whose `[` is at `open`. It always reports where it stopped, so that no byte is
/// scanned twice, and has no items if it is no list of moves.
pub(super) fn read(text: &[u8], open: usize, sentences: &Sentences) -> Brackets {
    let mut list = Brackets { items: Vec::new(), end: open + 1, ending: Ending::Open, tidy: true };
    // The first few items as stacks, in case this is a position.
    let (mut stacks, mut commas, mut last_comment) = (Vec::new(), 1, None);
    while let Some(&byte) = text.get(list.end) {
        let (at, rest) = (list.end, &text[list.end..]);
        let line = || memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        if byte.is_ascii_whitespace() || byte == b',' {
            commas += usize::from(byte == b',');
            list.end += 1;
        } else if byte == b']' {
            (list.end, list.ending, list.tidy) = (at + 1, Ending::Closed, list.tidy && commas == 0);
            break;
        } else if byte == b'#' || rest.starts_with(b"//") {
            (list.end, list.tidy) = (at + line(), false);
            let words = tokens(&rest[..line().min(LONGEST_ITEM)]);
            let alone = text[..at].iter().rev().find(|byte| !b" \t".contains(byte)) == Some(&b'\n');
            match aside::gap(&words).filter(|_| alone || mentions(&words, Role::Elision)) {
                Some(Gap::Certain) if alone => {
                    list.items.push(Item { what: What::Gap(Gap::Certain), span: at..list.end })
                }
                gap => last_comment = gap.map(|_| at..list.end),
            }
        } else if let Some(close) = closing(byte) {
            let inside = &rest[1..rest.len().min(LONGEST_ITEM)];
            let Some(length) = inside
                .iter()
                .position(|&other| other == close || other == b'[')
                .filter(|&length| inside[length] == close)
            else {
                let rest_of_text = inside.len() + 1 == rest.len() && !inside.contains(&b'[');
                if rest_of_text
                    || inside
                        .iter()
                        .take_while(|&&other| other != b'\n' && other != b'`')
                        .all(|other| !b"[]".contains(other))
                        && !list.items.is_empty()
                {
                    (list.end, list.ending) = (at + 1, Ending::InAMove);
                } else if !list.items.is_empty() {
                    list.items.push(Item { what: What::Broken, span: at..at + line().min(20) });
                    list.end += 1;
                    continue;
                }
                break;
            };
            let (inside, span) = (at + 1..at + 1 + length, at..at + length + 2);
            let fields = fields(text, inside.clone(), b',');
            list.tidy &= byte == b'[' && fields.len() == 3 && commas == 1;
            if stacks.len() <= sentences.names.len() {
                let disks = fields
                    .iter()
                    .filter(|field| !field.is_empty())
                    .map(|field| number(&text[field.clone()])?.try_into().ok());
                stacks.push(disks.collect::<Option<Vec<u16>>>());
            }
            let what =
                if b"[(".contains(&byte) { tuple(text, &fields) } else { in_words(text, inside.clone(), sentences) };
            let gap = || aside::gap(&tokens(&text[inside])).map(What::Gap);
            let what = if matches!(what, What::Broken) || fields.len() != 3 { gap().unwrap_or(what) } else { what };
            (list.end, commas, last_comment) = (span.end, 0, None);
            list.items.push(Item { what, span });
        } else {
            let length = rest.iter().take(LONGEST_ITEM).take_while(|other| !b"[]\n".contains(other)).count();
            let what = match aside::gap(&tokens(&rest[..length])) {
                Some(_) if !rest.starts_with(b"`") => What::Gap(Gap::Certain),
                _ if !list.items.is_empty()
                    && rest.get(length).is_some_and(|next| b"[]".contains(next))
                    && length < 20 =>
                {
                    What::Broken
                }
                _ => break,
            };
            (list.end, list.tidy) = (at + length, false);
            list.items.push(Item { what, span: at..list.end });
        }
    }
    list.items.extend(last_comment.map(|span| Item { what: What::Gap(Gap::Likely), span }));
    settle(&mut list.items, &stacks, sentences.names.len());
    list
}

fn closing(open: u8) -> Option<u8> {
    [(b'[', b']'), (b'(', b')'), (b'{', b'}'), (b'"', b'"'), (b'\'', b'\'')]
        .into_iter()
        .find(|pair| pair.0 == open)
        .map(|pair| pair.1)
}

/// A quoted sentence, or a JSON object.
fn in_words(text: &[u8], inside: Range<usize>, sentences: &Sentences) -> What {
    let words = tokens(&text[inside.clone()]);
    let place = |name: Range<usize>| {
        let bytes = span(&words[name]);
        inside.start + bytes.start..inside.start + bytes.end
    };
    let sentence = sentences
        .read(&words, lead(&words).0)
        .filter(|sentence| !words[sentence.end..].iter().any(|word| word.has(Role::Disk)));
    sentence.map_or(What::Broken, |sentence| What::Move {
        disk: sentence.disk,
        from: place(sentence.from),
        to: place(sentence.to),
    })
}

/// Drops a position, and breaks the pairs of a list of triples.
fn settle(items: &mut Vec<Item>, stacks: &[Option<Vec<u16>>], pegs: usize) {
    if let Some(stacks) = stacks.iter().cloned().collect::<Option<Vec<_>>>().filter(|stacks| stacks.len() == pegs) {
        let uneven = stacks.iter().any(|stack| stack.len() != stacks[0].len());
        let falling = stacks.iter().all(|stack| stack.is_sorted_by(|a, b| a > b) && !stack.contains(&0));
        if Position::from_stacks(&stacks).is_ok() || stacks.iter().any(Vec::is_empty) || uneven && falling {
            items.clear();
        }
    }
    if items.iter().any(|item| matches!(item.what, What::Move { disk: Some(_), .. })) {
        items
            .iter_mut()
            .filter(|item| matches!(item.what, What::Move { disk: None, .. }))
            .for_each(|item| item.what = What::Broken);
    }
}
