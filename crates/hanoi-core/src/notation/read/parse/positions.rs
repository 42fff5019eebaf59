//! Lists of positions. Each differs from the one before by a move.

use super::{ENDED, Listener, Parsed, Parser, Place, Remark, STOPPED, Said, Suspicion};
use crate::notation::read::source::Source;
use crate::notation::read::stacks::Stacks;
use crate::notation::read::token::tokenize;
use crate::puzzle::{Peg, Position};

/// Enough for a position of 10,000 disks. A longer line is cut after a stack.
const LONGEST_LINE: usize = 256 << 10;

pub(super) fn parse<L: Listener>(
    way: &Stacks,
    start: Option<&Position>,
    source: &mut Source,
    parser: &mut Parser<L>,
) -> Parsed {
    let mut before = start.unwrap_or(&way.first).stacks();
    let (mut tokens, mut pending, mut line_goes_on) = (Vec::new(), Vec::new(), false);
    loop {
        let length = source.line_length(LONGEST_LINE)?;
        let after_a_stack =
            || memchr::memrchr2(b']', b')', &source.rest()[..LONGEST_LINE]).map_or(LONGEST_LINE, |at| at + 1);
        let text = &source.rest()[..length.unwrap_or_else(after_a_stack)];
        let place = Place { line: source.line, text };
        parser.passed(text.len())?;
        tokenize(text, false, &mut tokens);
        let stacks = way.read(&tokens);
        if !pending.is_empty() && (text.is_empty() || stacks.len() >= way.pegs && !line_goes_on) {
            pending.clear();
            if parser.started {
                parser
                    .listener
                    .remark(Remark::Broken("a position ends early"), Place { line: source.line - 1, text: &[] });
            }
        }
        if text.is_empty() {
            return ENDED;
        }
        if stacks.is_empty() && !tokens.is_empty() {
            let cut = tokens[0].is_any("[(") && tokens.get(1).is_some_and(|next| next.is_number());
            parser.aside(text, &tokens, source.line, || cut.then_some(Suspicion::Fair));
        }
        pending.extend(stacks);
        for printed in pending.chunks_exact(way.pegs) {
            let after = way.bottom_first(printed);
            match difference(&before, &after) {
                Ok(None) => {}
                Ok(Some(said)) if parser.moved(said, place).is_break() => return STOPPED,
                Ok(Some(_)) => {}
                Err(reason) => {
                    parser.listener.remark(Remark::Broken(reason), place);
                    return STOPPED;
                }
            }
            before = after;
        }
        pending.drain(..pending.len() / way.pegs * way.pegs);
        line_goes_on = length.is_none();
        source.pass(text.len());
    }
}

/// The move between two positions. Whether it is legal is for the replay to say.
fn difference(before: &[Vec<u16>], after: &[Vec<u16>]) -> Result<Option<Said>, &'static str> {
    const NO_MOVE: &str = "this position is not one move from the one before";
    let changed: Vec<usize> = (0..before.len()).filter(|&peg| before[peg] != after[peg]).collect();
    let (from, to) = match changed[..] {
        [] => return Ok(None),
        [a, b] => {
            if after[a].len() < before[a].len() {
                (a, b)
            } else {
                (b, a)
            }
        }
        _ => return Err(NO_MOVE),
    };
    let (&disk, under) = after[to].split_last().ok_or(NO_MOVE)?;
    let left_behind = before[from].iter().filter(|&&other| other != disk);
    if under != before[to] || after[from].len() + 1 != before[from].len() || !left_behind.eq(&after[from]) {
        return Err(NO_MOVE);
    }
    Ok(Some(Said { disk: Some(disk), from: Peg(from as u8), to: Peg(to as u8) }))
}
