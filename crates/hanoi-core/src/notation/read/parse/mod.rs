//! From text and its layout to moves and remarks. Nothing is repaired, and nothing skipped unsaid.

pub(super) mod flow;
pub(super) mod lines;
mod memo;
mod positions;

use std::ops::ControlFlow::{self, Break, Continue};

use super::aside::{self, Gap, Total};
use super::layout::Layout;
use super::pattern::Match;
use super::source::Source;
use super::token::{Token, by_line, shown};
use super::words::{Role, mentions};
use super::{LONGEST_STRETCH, ReadError};
use crate::puzzle::{Peg, Position};

/// A move as a list states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Said {
    pub disk: Option<u16>,
    pub from: Peg,
    pub to: Peg,
}

/// Where something stands in the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place<'a> {
    pub line: u64,
    pub text: &'a [u8],
}

/// Anything in a list that is not a move.
#[derive(Clone, Debug)]
pub(crate) enum Remark {
    /// It should have been a move, and this is why it is none.
    Broken(&'static str),
    Gap(Gap),
    Total(Total),
    /// A line that was passed over.
    Ignored,
}

const ENDS_EARLY: &str = "the move ends early";
const GARBLED: &str = "this does not read like the other moves";

pub(crate) trait Listener {
    /// The peg that a name stands for. The same name must always give the same peg.
    fn peg(&mut self, name: &str) -> Peg;
    fn moved(&mut self, said: Said, place: Place) -> ControlFlow<()>;
    fn remark(&mut self, remark: Remark, place: Place);
}

/// `start` is the position before the first move, which a list of positions may leave out.
pub(super) fn parse(
    layout: &Layout,
    source: &mut Source,
    start: Option<&Position>,
    listener: &mut impl Listener,
) -> Result<(), ReadError> {
    let mut parser = Parser::new(listener);
    let flow = match layout {
        Layout::Lines(wording) => lines::parse(wording, source, &mut parser),
        Layout::Flow(wording) => flow::parse(wording, source, &mut parser),
        Layout::Positions(stacks) => positions::parse(stacks, start, source, &mut parser),
    };
    if flow?.is_continue() {
        parser.finish();
    }
    Ok(())
}

/// Goes through a text that has no moves, for its totals and its number of lines.
pub(super) fn pass_over(text: &[u8], first_line: u64, listener: &mut impl Listener) {
    let mut parser = Parser::new(listener);
    for line in by_line(&super::token::tokens(text)) {
        parser.aside(text, line, first_line + u64::from(line[0].line), || None);
    }
}

/// How sure it is that a text is a broken move.
#[derive(Clone, Copy, PartialEq)]
enum Suspicion {
    /// Enough within the list or right beside it.
    Strong(&'static str),
    /// Enough within the list or right after it. Before it, headers look like this.
    Begun,
    /// The same, unless it states a total.
    Fair,
    /// Enough only if more moves follow.
    Weak,
}

struct Suspect {
    remark: Remark,
    line: u64,
    text: Vec<u8>,
    /// Whether it counts even if no move follows.
    at_end: bool,
}

/// What all layouts share: telling headers and totals from what interrupts the list.
pub(super) struct Parser<'a, L> {
    listener: &'a mut L,
    started: bool,
    /// Whether the last text was a move.
    adjacent: bool,
    /// Whether the last text asked for a number.
    prompted: bool,
    suspect: Option<Suspect>,
    /// A total after a move. If another move follows, it was a running count.
    total: Option<(Total, u64)>,
    /// The bytes since the last move.
    idle: usize,
}

impl<'a, L: Listener> Parser<'a, L> {
    fn new(listener: &'a mut L) -> Self {
        Self { listener, started: false, adjacent: false, prompted: false, suspect: None, total: None, idle: 0 }
    }

    fn said(&mut self, text: &[u8], tokens: &[Token], found: &Match) -> Said {
        let [from, to] = [&found.from, &found.to].map(|peg| self.listener.peg(&shown(text, &tokens[peg.clone()])));
        Said { disk: found.disk.map(|disk| u16::try_from(disk).unwrap_or(u16::MAX)), from, to }
    }

    fn moved(&mut self, said: Said, place: Place) -> ControlFlow<()> {
        self.confirm_suspect();
        (self.started, self.adjacent, self.prompted, self.total, self.idle) = (true, true, false, None, 0);
        self.listener.moved(said, place)
    }

    /// Takes the tokens of one line that hold no move.
    fn aside(&mut self, text: &[u8], tokens: &[Token], line: u64, suspicion: impl FnOnce() -> Option<Suspicion>) {
        let place = Place { line, text: &text[super::token::span(tokens)] };
        // Before the list, only the line right next to it can be a broken move. In it, only the first counts.
        let may_be_suspect = !self.started || self.suspect.is_none();
        let total = aside::total(text, tokens);
        let suspicion = if may_be_suspect || total.is_some() { suspicion() } else { None };
        // "Disk 3 moves from A to" is no total.
        let is_move = matches!(suspicion, Some(Suspicion::Strong(_) | Suspicion::Begun));
        let total = total.filter(|total| !(is_move || total.bare && self.prompted));
        let gap = aside::gap(tokens);
        let suspect = match (suspicion, gap) {
            (_, Some(Gap::Certain)) if self.started => Some((Remark::Gap(Gap::Certain), true)),
            (Some(Suspicion::Strong(reason)), _) => Some((Remark::Broken(reason), self.adjacent)),
            _ if !self.started => None,
            (Some(suspicion), _) if total.is_none() => {
                Some((Remark::Broken(GARBLED), self.adjacent && suspicion != Suspicion::Weak))
            }
            (_, Some(gap)) => Some((Remark::Gap(gap), true)),
            _ => None,
        };
        if may_be_suspect {
            self.suspect = suspect.map(|(remark, at_end)| Suspect { remark, line, text: place.text.to_vec(), at_end });
        }
        match total.filter(|_| gap.is_none()) {
            // A bare number is never preferred to a total in words.
            Some(total) if self.started => {
                self.total = self.total.take().filter(|old| total.bare && !old.0.bare).or(Some((total, line)))
            }
            Some(total) => self.listener.remark(Remark::Total(total), place),
            None => {}
        }
        let asks = mentions(tokens, Role::Prompt)
            || mentions(tokens, Role::Disks)
            || tokens.last().is_some_and(|last| last.is('?'));
        self.prompted = asks && !mentions(tokens, Role::Total) && !tokens.iter().any(Token::is_number);
        self.adjacent = false;
        self.listener.remark(Remark::Ignored, place);
    }

    /// Counts text without a move, of which there can only be so much.
    fn passed(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.idle += bytes;
        if self.idle > LONGEST_STRETCH { Err(ReadError::Endless) } else { Ok(()) }
    }

    fn confirm_suspect(&mut self) {
        if let Some(Suspect { remark, line, text, .. }) = self.suspect.take() {
            // With moves after it, a likely gap is a gap.
            let remark = if let Remark::Gap(_) = remark { Remark::Gap(Gap::Certain) } else { remark };
            self.listener.remark(remark, Place { line, text: &text });
        }
    }

    fn finish(self) {
        if let Some(Suspect { remark, line, text, at_end: true }) = self.suspect {
            self.listener.remark(remark, Place { line, text: &text });
        }
        if let Some((total, line)) = self.total {
            self.listener.remark(Remark::Total(total), Place { line, text: &[] });
        }
    }
}

/// What a layout's parser returns: whether it reached the end, or the listener stopped it.
type Parsed = Result<ControlFlow<()>, ReadError>;
const STOPPED: Parsed = Ok(Break(()));
const ENDED: Parsed = Ok(Continue(()));
