//! Finding every list of moves in a response, and keeping separate attempts apart.

use std::ops::Range;

use super::brackets;
use super::line::{Columns, Line, LineReader, Tone};
use super::list::{Ending, Form, Found, Item, Rank, What};
use super::regions::{Region, holds_text};
use super::sentence::Sentences;
use crate::notation::read::aside::Gap;
use crate::notation::read::token::tokens;
use crate::notation::read::words::Role;

/// A longer line is read in pieces, cut between moves.
const LONGEST_LINE: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Fence {
    Outside,
    Text,
    Program,
}

/// Moves on consecutive lines, and what has come since the last of them.
struct Run {
    found: Found,
    number: Option<u32>,
    since: Option<Tone>,
    /// A gap that counts only if no more moves follow.
    likely_gap: Option<Item>,
}

struct Scanner<'a> {
    text: &'a [u8],
    region: &'a Region,
    lines: LineReader<'a>,
    lists: Vec<Found>,
    fence: Fence,
    columns: Option<Columns>,
    run: Option<Run>,
    /// A broken move with no list yet before it.
    stray: Option<Item>,
}

/// The lists in one region of a response, in order.
pub(super) fn lists(text: &[u8], region: &Region, sentences: &Sentences) -> Vec<Found> {
    let text = &text[..region.range.end];
    let lines = LineReader { text, sentences, tokens: Vec::new() };
    let mut scanner = Scanner {
        text,
        region,
        lines,
        lists: Vec::new(),
        fence: Fence::Outside,
        columns: None,
        run: None,
        stray: None,
    };
    let mut at = region.range.start;
    while at < text.len() {
        let rest = &text[at..text.len().min(at + LONGEST_LINE)];
        let between_moves = || memchr::memrchr3(b',', b';', b'.', rest).filter(|_| rest.len() == LONGEST_LINE);
        let end = at + memchr::memchr(b'\n', rest).or_else(between_moves).map_or(rest.len(), |end| end + 1);
        at = scanner.line(at..end);
    }
    scanner.end_run(!region.closed);
    scanner.lists
}

impl Scanner<'_> {
    fn rank(&self, outside: Rank) -> Rank {
        match self.fence {
            _ if self.region.marked => Rank::Marked,
            Fence::Outside => outside,
            _ => outside.max(Rank::SetApart),
        }
    }

    /// Takes one line, and gives the offset at which to go on.
    fn line(&mut self, line: Range<usize>) -> usize {
        let content = self.text[line.clone()].trim_ascii();
        if let Some(language) = content.strip_prefix(b"```").filter(|rest| rest.len() < 20 && !rest.contains(&b'[')) {
            self.end_run(false);
            let is_text = holds_text(language);
            (self.fence, self.columns) = (
                if self.fence != Fence::Outside {
                    Fence::Outside
                } else if is_text {
                    Fence::Text
                } else {
                    Fence::Program
                },
                None,
            );
            return line.end;
        }
        // A line that opens a list is not tokenized, as it may be very long.
        let opens_list = self
            .next_list(line.start..line.end.min(line.start + 40))
            .is_some_and(|open| self.begins_line(line.start, open) || self.is_assigned(open));
        let is_comment = content.starts_with(b"#") || content.starts_with(b"//");
        let form = self.run.as_ref().map(|run| run.found.form);
        let kind = match self.fence {
            Fence::Program if is_comment => return line.end,
            _ if opens_list => Line::Text(Tone::Note),
            _ => self.lines.read(line.clone(), self.columns, form),
        };
        let item = |what| Item { what, span: line.clone() };
        match (kind, &mut self.run) {
            (Line::Blank, _) => {}
            (Line::Moves { form, number, items }, _) => self.moves(form, number, items),
            (Line::Header(columns), _) => {
                self.end_run(false);
                self.columns = Some(columns);
            }
            (Line::Broken, Some(run)) if run.since.is_none() || self.region.marked => {
                run.found.items.push(item(What::Broken))
            }
            (Line::Broken, None) if self.region.marked || self.fence == Fence::Text || self.columns.is_some() => {
                self.stray = Some(item(What::Broken))
            }
            (Line::Broken, _) => self.text(Tone::Stage),
            (Line::Gap(Gap::Certain), Some(run)) if run.since < Some(Tone::Prose) => {
                run.found.items.push(item(What::Gap(Gap::Certain)))
            }
            (Line::Gap(_), run) => {
                run.iter_mut()
                    .filter(|run| run.since.is_none())
                    .for_each(|run| run.likely_gap = Some(item(What::Gap(Gap::Likely))));
                self.text(Tone::Prose);
            }
            (Line::Text(tone), _) => {
                self.text(tone);
                return self.bracketed_lists(line);
            }
        }
        line.end
    }

    fn text(&mut self, tone: Tone) {
        self.stray = None;
        if let Some(run) = &mut self.run {
            run.since = run.since.max(Some(tone));
        }
    }

    fn moves(&mut self, form: Form, number: Option<u32>, items: Vec<Item>) {
        let set_apart = self.region.marked || self.fence != Fence::Outside;
        let goes_on = self.run.as_ref().is_some_and(|run| {
            let counts_on = run.number.zip(number).is_some_and(|(last, next)| last.checked_add(1) == Some(next));
            let restarts = run.number.is_some() && number.is_some_and(|next| next <= 1 && Some(next) < run.number);
            run.found.form == form
                && match run.since {
                    Some(Tone::Retry) => counts_on && !set_apart,
                    Some(Tone::Prose) => counts_on || set_apart && !restarts,
                    Some(Tone::Stage) => true,
                    Some(Tone::Note) | None => !restarts,
                }
        });
        if !goes_on {
            self.end_run(false);
        }
        let rank = self.rank(if form == Form::Csv { Rank::Marked } else { Rank::Prose });
        let span = items[0].span.clone();
        let found = || Found {
            rank,
            form,
            items: self.stray.take().into_iter().collect(),
            span,
            ending: Ending::Closed,
            strict: false,
        };
        let mut found = self.run.take().map_or_else(found, |run| run.found);
        found.items.extend(items);
        self.run = Some(Run { found, number, since: None, likely_gap: None });
    }

    /// `text_ends` says that the response may have been cut off here.
    fn end_run(&mut self, text_ends: bool) {
        let Some(Run { mut found, since, likely_gap, .. }) = self.run.take() else { return };
        if text_ends && since.is_none() {
            if self.region.marked || self.fence != Fence::Outside {
                found.ending = Ending::Open;
            }
            if found.items.pop_if(|last| self.is_cut(last)).is_some() {
                found.ending = Ending::InAMove;
            }
        }
        if let Some(gap) = likely_gap {
            found.items.insert(found.items.partition_point(|item| item.span.start < gap.span.start), gap);
        }
        if found.moves() == 1
            && found.items.len() == 1
            && self.rank(Rank::Prose) == Rank::Prose
            && self.columns.is_none()
        {
            found.rank = Rank::Mention;
        }
        if found.moves() > 0 {
            self.lists.push(found);
        }
    }

    /// Whether an item at the very end is a move that breaks off.
    fn is_cut(&self, item: &Item) -> bool {
        match &item.what {
            What::Broken => true,
            What::Move { to, .. } if to.end == self.text.len() => {
                let written = &self.text[to.clone()];
                !written[0].is_ascii_digit()
                    && !self.lines.sentences.is_name(&tokens(written))
                    && (written.len() > 1 || written.eq_ignore_ascii_case(b"p"))
            }
            _ => false,
        }
    }

    /// Where the next `[` that opens a list of items stands.
    fn next_list(&self, within: Range<usize>) -> Option<usize> {
        memchr::memchr_iter(b'[', &self.text[within.clone()]).map(|at| within.start + at).find(|&open| {
            self.text[open + 1..]
                .iter()
                .take(200)
                .find(|byte| !byte.is_ascii_whitespace())
                .is_some_and(|next| b"[({\"'#/".contains(next))
        })
    }

    fn begins_line(&self, line: usize, open: usize) -> bool {
        open - line < 40 && self.text[line..open].iter().all(|byte| b" \t`*$".contains(byte))
    }

    /// Whether `moves =` or `"moves":` stands before a list.
    fn is_assigned(&self, open: usize) -> bool {
        let before = tokens(&self.text[open.saturating_sub(24)..open]);
        let signs = before.iter().rev().take_while(|token| token.is_sign()).count();
        let (words, signs) = before.split_at(before.len() - signs);
        let assigns = signs.iter().any(|sign| sign.is('=')) || signs.len() == 2 && signs[0].is('"') && signs[1].is(':');
        assigns && !signs.iter().any(|sign| sign.is('+')) && words.last().is_some_and(|name| name.has(Role::Answer))
    }

    /// Reads the lists that begin on a line, and gives the offset after the line or the last list.
    fn bracketed_lists(&mut self, line: Range<usize>) -> usize {
        let mut at = line.start;
        while let Some(open) = self.next_list(at..line.end) {
            let list = brackets::read(self.text, open, self.lines.sentences);
            let (assigned, begins_line) = (self.is_assigned(open), self.begins_line(line.start, open));
            let rank = self.rank(if assigned {
                Rank::Marked
            } else if begins_line {
                Rank::SetApart
            } else {
                Rank::Prose
            });
            let exact = assigned
                && self.text[..open]
                    .trim_ascii_end()
                    .strip_suffix(b"=")
                    .is_some_and(|name| name.trim_ascii_end().ends_with(b"moves"));
            let strict = exact && list.tidy && list.ending == Ending::Closed;
            let found = Found {
                rank,
                form: Form::Brackets,
                items: list.items,
                span: open..list.end,
                ending: list.ending,
                strict,
            };
            if found.moves() > 0 && (assigned || begins_line || self.fence != Fence::Program) {
                self.end_run(false);
                self.lists.push(found);
            }
            at = list.end;
            if at >= line.end {
                return at;
            }
        }
        line.end
    }
}
