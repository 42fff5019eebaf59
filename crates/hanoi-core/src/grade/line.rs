//! What one line of a response is.

use std::ops::Range;

use super::brackets::{fields, number, tuple};
use super::list::{Form, Item, What};
use super::sentence::{Sentences, is_broken, lead, stands};
use crate::notation::read::aside::{self, Gap, is_about_a_tower};
use crate::notation::read::token::{Token, span, tokenize};
use crate::notation::read::words::{Role, mentions};

pub(super) enum Line {
    Blank,
    Moves {
        form: Form,
        number: Option<u32>,
        items: Vec<Item>,
    },
    /// The header of CSV or of a table.
    Header(Columns),
    Broken,
    Gap(Gap),
    Text(Tone),
}

/// How strongly a line of text parts the moves before it from those after, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tone {
    /// A position, or a remark on the last move.
    Note,
    /// The title of one stage of a solution.
    Stage,
    Prose,
    /// "Wait", "let me try again".
    Retry,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Columns {
    separator: u8,
    count: usize,
    disk: Option<usize>,
    from: usize,
    to: usize,
}

pub(super) struct LineReader<'a> {
    pub text: &'a [u8],
    pub sentences: &'a Sentences,
    pub tokens: Vec<Token>,
}

impl LineReader<'_> {
    /// `columns` is the header that stands over the line, and `form` that of the moves before it.
    pub fn read(&mut self, line: Range<usize>, columns: Option<Columns>, form: Option<Form>) -> Line {
        tokenize(&self.text[line.clone()], false, &mut self.tokens);
        let tokens = &self.tokens[..];
        if tokens.iter().all(Token::is_sign) {
            return aside::gap(tokens).map_or(Line::Blank, Line::Gap);
        }
        let (start, number) = lead(tokens);
        if let Some(line) = self.row(line.clone(), columns, form) {
            return line;
        }
        let moves = self.tuples(line.start, start).map(|items| (Form::Tuples, items));
        if let Some((form, items)) =
            moves.or_else(|| self.sentences(line.start, start).map(|items| (Form::Sentences, items)))
        {
            return Line::Moves { form, number, items };
        }
        let body = &tokens[start..];
        let cut_tuple = form == Some(Form::Tuples)
            && body.first().is_some_and(|first| first.is_any("[("))
            && body.len() < 12
            && !body.iter().any(Token::is_word);
        match aside::gap(tokens) {
            Some(Gap::Certain) => Line::Gap(Gap::Certain),
            _ if is_broken(body) || cut_tuple => Line::Broken,
            Some(gap) if !is_about_a_tower(tokens) || aside::dots_at(tokens).is_some() => Line::Gap(gap),
            _ => Line::Text(tone(tokens, start)),
        }
    }

    fn place(&self, offset: usize, tokens: Range<usize>) -> Range<usize> {
        let bytes = span(&self.tokens[tokens]);
        offset + bytes.start..offset + bytes.end
    }

    /// Moves in words, one after another from `start`.
    fn sentences(&self, offset: usize, mut start: usize) -> Option<Vec<Item>> {
        let (mut items, tokens) = (Vec::new(), &self.tokens[..]);
        let mut sentence = self.sentences.read(tokens, start)?;
        loop {
            let what = What::Move {
                disk: sentence.disk,
                from: self.place(offset, sentence.from),
                to: self.place(offset, sentence.to),
            };
            items.push(Item { what, span: self.place(offset, start..sentence.end) });
            let (rest, end) = (&tokens[sentence.end..], sentence.end);
            start = end + lead(rest).0;
            let restates = rest.first().is_some_and(|sign| sign.is_any(":(="));
            match self
                .sentences
                .read(tokens, start)
                .filter(|_| !restates && !tokens.get(start).is_some_and(|next| next.is('(')))
            {
                Some(next) => sentence = next,
                None => {
                    let dots = aside::dots_at(&rest[..rest.len().min(3)])
                        .filter(|_| rest[0].is(',') || aside::gap(rest).is_some() && rest.len() > 3);
                    let broken = (items.len() > 1 && is_broken(&tokens[start..])).then_some(What::Broken);
                    items.extend(
                        dots.map(|_| What::Gap(Gap::Certain))
                            .or(broken)
                            .map(|what| Item { what, span: self.place(offset, end..tokens.len()) }),
                    );
                    return stands(rest).then_some(items);
                }
            }
        }
    }

    /// Triples in brackets, one after another from `start`.
    fn tuples(&self, offset: usize, mut start: usize) -> Option<Vec<Item>> {
        let (mut items, tokens) = (Vec::new(), &self.tokens[..]);
        while tokens.get(start).is_some_and(|open| open.is_any("[(")) {
            let close = start + 1 + tokens[start + 1..].iter().take(30).position(|token| token.is_any("[]()"))?;
            let inside = offset + tokens[start].end as usize..offset + tokens[close].start as usize;
            // A stack among others, as in `[3, 2, 1] [] []`, is no move.
            let what = Some(tuple(self.text, &fields(self.text, inside, b',')))
                .filter(|what| matches!(what, What::Move { disk: Some(_), .. }));
            items.push(Item {
                what: what.or((items.len() > 2).then_some(What::Broken))?,
                span: self.place(offset, start..close + 1),
            });
            start = close + 1 + tokens[close + 1..].iter().take_while(|token| token.is_any(",;")).count();
        }
        let rest = &tokens[start.min(tokens.len())..];
        if rest.iter().all(Token::is_sign) && aside::dots_at(rest).is_some() {
            items.push(Item { what: What::Gap(Gap::Certain), span: self.place(offset, start..tokens.len()) });
        }
        (!items.is_empty() && stands(rest)).then_some(items)
    }

    /// A header or a row, of CSV or of a table.
    fn row(&self, line: Range<usize>, columns: Option<Columns>, form: Option<Form>) -> Option<Line> {
        let separator = if self.tokens[0].is('|') { b'|' } else { b',' };
        let content = &self.text[line.clone()];
        if content.len() > 300 || !content.contains(&separator) && (form != Some(Form::Csv) || self.tokens.len() > 1) {
            return None;
        }
        let end = line.start + memchr::memchr(b'#', content).filter(|_| separator == b',').unwrap_or(content.len());
        let mut cells = fields(self.text, line.start..end, separator);
        while cells.pop_if(|cell| Range::is_empty(cell)).is_some() {}
        let words = |cell: &Range<usize>| {
            let at = |byte: usize| self.tokens.partition_point(|token| line.start + (token.start as usize) < byte);
            &self.tokens[at(cell.start)..at(cell.end)]
        };
        let column = |role| {
            cells.iter().position(|cell| {
                words(cell).len() <= 3 && mentions(words(cell), role) && !self.sentences.is_name(words(cell))
            })
        };
        if let (Some(from), Some(to)) = (column(Role::From), column(Role::To))
            && from != to
            && !self.tokens.iter().any(|token| token.is_number() || token.is_any("[("))
        {
            return Some(Line::Header(Columns { separator, count: cells.len(), disk: column(Role::Disk), from, to }));
        }
        let is_value = |cell: &Range<usize>| {
            words(cell).len() == 1 && !words(cell)[0].is_sign() || self.sentences.is_name(words(cell))
        };
        let plain = separator == b','
            && cells.iter().all(|cell| cell.is_empty() || is_value(cell))
            && cells.first().is_some_and(|cell| number(&self.text[cell.clone()]).is_some());
        let usual = Columns { separator, count: 3, disk: Some(0), from: 1, to: 2 };
        let columns = columns.filter(|columns| {
            columns.separator == separator && (plain || separator == b'|' || cells.len() == columns.count)
        });
        let Some(columns) = columns.or((plain && cells.len() == 3).then_some(usual)) else {
            return (plain && form == Some(Form::Csv)).then_some(Line::Broken);
        };
        let value = |column: usize| {
            let cell = cells.get(column).filter(|_| cells.len() == columns.count || separator == b'|')?;
            let bare = words(cell)
                .iter()
                .skip_while(|word| word.has_any(&[Role::Peg, Role::Disk]) && !self.sentences.is_name(words(cell)));
            let skipped = words(cell).len() - bare.count();
            Some(line.start + words(cell).get(skipped)?.start as usize..cell.end)
        };
        let what = || {
            let disk = match columns.disk {
                Some(column) => Some(number(&self.text[value(column)?])?),
                None => None,
            };
            Some(What::Move { disk, from: value(columns.from)?, to: value(columns.to)? })
        };
        let form = if separator == b',' { Form::Csv } else { Form::Table };
        match what() {
            Some(what) => Some(Line::Moves { form, number: None, items: vec![Item { what, span: line }] }),
            None => (plain || separator == b'|')
                .then(|| aside::dots_at(&self.tokens).map_or(Line::Broken, |_| Line::Gap(Gap::Certain))),
        }
    }
}

fn tone(tokens: &[Token], lead: usize) -> Tone {
    let has_stacks =
        tokens.iter().any(|token| token.is('[')) || tokens.iter().take(lead + 3).any(|token| token.has(Role::State));
    let is_title = tokens[0].is_any("#*") || tokens.last().is_some_and(|last| last.is(':')) || lead > 0;
    if mentions(tokens, Role::Retry) {
        Tone::Retry
    } else if mentions(tokens, Role::Recap) {
        Tone::Prose
    } else if has_stacks || tokens.get(lead).is_some_and(|first| first.has(Role::Peg) || first.is('(')) {
        Tone::Note
    } else if is_title
        && (mentions(tokens, Role::Disks)
            || mentions(tokens, Role::Disk)
            || tokens.iter().take(4).any(|token| token.has(Role::Stage)))
    {
        Tone::Stage
    } else {
        Tone::Prose
    }
}
