//! What a model says in one turn of an episode: its answer's moves and positions, not yet replayed.
#![allow(dead_code, reason = "episodes call it")]

use std::ops::{ControlFlow, Range};

use super::Rubric;
use super::answer::Response;
use crate::check::FaultKind;
use crate::check::naming::Naming;
use crate::notation::read::token::{Token, tokens};
use crate::notation::read::words::{Role, mentions_any};
use crate::notation::read::{Event, Excerpt, Gap, Listener, Place, Printed, Said, UNKNOWN};
use crate::puzzle::{Peg, Puzzle};

/// The bytes at a response's end in which a move within a sentence is looked for, and the tries.
const LAST_BYTES: usize = 2000;
const TRIES: usize = 8;

pub(crate) enum What {
    /// Its source is `UNSTATED` where the position has to supply it.
    Move(Said),
    Position(Printed),
    Gap,
    /// A move that cannot be made in any position, and why.
    Broken(FaultKind, String),
}

struct Collector {
    naming: Naming,
    stranger: String,
    items: Vec<(What, Excerpt)>,
}

/// The items of the list that counts, in order. There are none if the text has no move.
///
/// A peg's meaning never depends on the turn: it is a name, or else a place as a letter or from 0.
pub(crate) fn read_turn(rubric: &Rubric, puzzle: &Puzzle, text: &str) -> Vec<(What, Excerpt)> {
    let response = Response::new(puzzle, text.as_bytes(), rubric);
    let read = |span: Range<usize>| {
        let mut collector = Collector {
            naming: Naming::by_names(puzzle.pegs().clone(), None),
            stranger: String::new(),
            items: Vec::new(),
        };
        let list = response.open(span.clone(), response.line_at(span.start), Some(0)).ok()?;
        list.read(Some(puzzle.start()), &mut collector).ok()?;
        Some(collector.items)
    };
    let has_move = |items: &Vec<(What, Excerpt)>| items.iter().any(|(what, _)| matches!(what, What::Move(_)));
    match response.answer(rubric).0 {
        Some(answer) => read(answer.span.clone()),
        None if rubric.marked_only => None,
        None => within_sentences(&response.parts.text).into_iter().filter_map(read).find(has_move),
    }
    .unwrap_or_default()
}

/// The last few stretches that may be a move within a sentence, as in "I will play [A C].", the last first.
fn within_sentences(text: &[u8]) -> Vec<Range<usize>> {
    let text = text.trim_ascii_end();
    let offset = text.len().saturating_sub(LAST_BYTES);
    let words = tokens(&text[offset..]);
    let stretch = |at: usize| {
        let same_line = |token: &&Token| token.line == words[at].line;
        let before: Vec<_> =
            words[..at].iter().rev().take_while(same_line).take_while(|token| !token.is_any(".,;:")).copied().collect();
        let last = words[at..].iter().take_while(same_line).find(|token| words[at].is('[') && token.is(']'));
        let last = last.or_else(|| words[at..].iter().take_while(same_line).last())?;
        let begins_move =
            words[at].is('[') || words[at].has(Role::Move) || at == 0 || words[at - 1].line != words[at].line;
        let is_talk = mentions_any(&before, &[Role::Not, Role::Suppose, Role::Example]);
        (begins_move && !is_talk).then(|| offset + words[at].start as usize..offset + last.end as usize)
    };
    (0..words.len()).rev().filter_map(stretch).take(TRIES).collect()
}

impl Listener for Collector {
    fn peg(&mut self, name: &str) -> Peg {
        self.naming.in_any_scheme(name).unwrap_or_else(|| {
            self.naming.peg(name);
            self.stranger = self.naming.no_such_peg();
            UNKNOWN
        })
    }

    fn event(&mut self, event: Event, place: Place) -> ControlFlow<()> {
        let what = match event {
            Event::Move(said) if said.from == UNKNOWN || said.to == UNKNOWN => {
                What::Broken(FaultKind::UnknownPeg, self.stranger.clone())
            }
            Event::Move(said) => What::Move(said),
            Event::Position(printed) => What::Position(printed.clone()),
            Event::Gap(Gap::Certain) => What::Gap,
            Event::Broken(reason) => What::Broken(FaultKind::Malformed, reason.into()),
            Event::Doubt(_) => {
                What::Broken(FaultKind::Malformed, "this may be a move, and cannot be read as one".into())
            }
            Event::Gap(Gap::Likely) | Event::Total(_) | Event::Text => return ControlFlow::Continue(()),
        };
        self.items.push((what, place.excerpt()));
        ControlFlow::Continue(())
    }
}
