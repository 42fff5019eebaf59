//! Lists that are read a line at a time.

use super::memo::{Entry, Memo};
use super::{Cutter, ENDED, Parsed, Parser, STOPPED};
use crate::notation::read::classify::{Form, Item, Stated};
use crate::notation::read::event::{Listener, Place};
use crate::notation::read::source::Source;

pub(super) fn parse<L: Listener>(source: &mut Source, parser: &mut Parser<L>) -> Parsed {
    let mut cutter = Cutter::new(parser.layout);
    // One for whole lines, and one for the items of a long line.
    let mut memos = [Memo::default(), Memo::default()];
    loop {
        let in_long_line = cutter.is_in_long_line();
        let memo = &mut memos[usize::from(in_long_line)];
        let is_plain = parser.account.is_plain() && parser.classifier.is_idle();
        if is_plain && memo.replay(source, &mut parser.account).is_break() {
            return STOPPED;
        }
        source.fill(cutter.window())?;
        if !in_long_line && parser.pass_blank_lines(source)? {
            continue;
        }
        let text = &source.rest()[..cutter.next(source.rest())];
        if text.is_empty() {
            return ENDED;
        }
        parser.account.passed(text.len())?;
        let place = Place { line: source.line, text };
        let items = parser.classifier.read(place);
        if items.iter().try_for_each(|item| parser.account.take(item, place)).is_break() {
            return STOPPED;
        }
        let breaks = memchr::memchr_iter(b'\n', text).count();
        let is_whole_piece = cutter.is_in_long_line() == in_long_line && breaks == usize::from(!in_long_line);
        match &items[..] {
            [Item::Move(stated)] if is_plain && is_whole_piece && parser.classifier.is_idle() && is_simple(stated) => {
                let (said, step) = (parser.account.said(stated), stated.step.map(|(_, offset)| offset));
                let step = step.filter(|_| !parser.layout.is_fine());
                memo.learn(text, step, Entry { said, breaks: (0, breaks as u16) });
            }
            [.., Item::Header] => memos = Default::default(),
            _ => {}
        }
        source.pass_lines(text.len(), breaks as u64);
    }
}

/// Whether a move is played as it stands, whatever the lines around it.
fn is_simple(stated: &Stated) -> bool {
    !stated.may_be_title && !stated.may_be_stack && stated.form != Form::Halves
}
