//! Lists whose moves share a line, or take several.

use super::memo::{Entry, Memo};
use super::{ENDED, ENDS_EARLY, GARBLED, Listener, Parsed, Parser, Place, STOPPED, Suspicion};
use crate::notation::read::aside;
use crate::notation::read::layout::Wording;
use crate::notation::read::pattern::Match;
use crate::notation::read::source::Source;
use crate::notation::read::token::{Token, by_line, span};
use crate::notation::read::words::is_comment;

/// The text looked at for the next move: first a little, and more only if that has none.
const WINDOWS: [usize; 4] = [96, 512, 4 << 10, 32 << 10];

pub(super) fn parse<L: Listener>(wording: &Wording, source: &mut Source, parser: &mut Parser<L>) -> Parsed {
    let (mut memo, mut tokens) = (Memo::overlapping(), Vec::new());
    loop {
        if parser.adjacent && parser.suspect.is_none() && memo.replay(source, parser.listener).is_break() {
            return STOPPED;
        }
        let (mut found, mut is_last) = (None, false);
        for bytes in WINDOWS {
            wording.tokenize(source.window(bytes)?, &mut tokens);
            is_last = source.ends_within(bytes);
            // A move at the window's edge may go on beyond it.
            found = next_move(wording, &tokens, 0).filter(|found| is_last || found.end + 2 < tokens.len());
            if found.is_some() || is_last {
                break;
            }
        }
        let (text, line) = (source.rest(), source.line);
        let Some(found) = found else {
            if is_last {
                between(wording, text, &tokens, None, line, parser);
                return ENDED;
            }
            let half = WINDOWS[3] / 2;
            let whole_lines = memchr::memrchr(b'\n', &text[..half]).filter(|&at| at > half / 2);
            let whole_tokens =
                || tokens.iter().map(|token| token.end as usize).find(|&end| end >= half).unwrap_or(half);
            let end = whole_lines.unwrap_or_else(whole_tokens);
            between(
                wording,
                text,
                &tokens[..tokens.partition_point(|token| token.end as usize <= end)],
                None,
                line,
                parser,
            );
            parser.passed(end)?;
            source.pass(end);
            continue;
        };
        let (first, last) = (tokens[found.start], tokens[found.end - 1]);
        between(wording, text, &tokens[..found.start], Some(first.line), line, parser);
        let (plain, said) = (parser.adjacent && parser.suspect.is_none(), parser.said(text, &tokens, &found));
        let place = Place { line: line + u64::from(first.line), text: &text[span(&tokens[found.start..found.end])] };
        if parser.moved(said, place).is_break() {
            return STOPPED;
        }
        // The byte after the move shows that its last word has ended.
        let end = last.end as usize;
        if let Some(piece) =
            text.get(..=end).filter(|piece| plain && piece[end].is_ascii() && !piece[end].is_ascii_alphanumeric())
        {
            let step = tokens[found.step].first().filter(|_| !wording.main().fine).map(|step| step.start as usize);
            memo.learn(piece, step, Entry { said: Some(said), breaks: (first.line as u16, last.line as u16) });
        }
        source.pass(end);
    }
}

/// The first move from `start` on, outside comments.
pub(in crate::notation::read) fn next_move(wording: &Wording, tokens: &[Token], start: usize) -> Option<Match> {
    let (pattern, mut comment) = (wording.main(), None);
    let has_comments = !pattern.fixed().any(|token| token.is_any("#/"));
    (start..tokens.len()).find_map(|at| {
        if has_comments
            && is_comment(&tokens[at..])
            && tokens.get(at + 1).is_none_or(|next| !next.is_number() || next.spaced)
        {
            comment = Some(tokens[at].line);
        }
        let is_negative = at > 0 && tokens[at - 1].is('-') && tokens[at].is_number() && !tokens[at].spaced;
        let accept = |found: &Match| {
            let one_line = tokens[at].line == tokens[found.end - 1].line;
            let known = wording.known_pegs(tokens, found) > 0 || wording.names.is_empty() || pattern.has_words();
            (one_line || wording.spans_lines) && known && wording.is_move(pattern, tokens, found)
        };
        (comment != Some(tokens[at].line) && !is_negative).then(|| pattern.find(tokens, at, accept))?
    })
}

/// Takes what lies between two moves. `next` is the line of the second, counted like the tokens'.
fn between<L: Listener>(
    wording: &Wording,
    text: &[u8],
    tokens: &[Token],
    next: Option<u32>,
    line: u64,
    parser: &mut Parser<L>,
) {
    let is_peg = |name: &[Token]| wording.is_peg(name);
    let is_value = |token: &Token| token.is_number() || is_peg(&[*token]);
    for whole in by_line(tokens) {
        let part = &whole[..(0..whole.len()).find(|&at| is_comment(&whole[at..])).unwrap_or(whole.len())];
        let Some(first) = part.iter().position(|token| !token.is_sign()) else {
            if aside::dots_at(part).is_some() {
                parser.aside(text, part, line + u64::from(whole[0].line), || None);
            }
            continue;
        };
        let core = &part[first..part.iter().rposition(|token| !token.is_sign()).map_or(first, |last| last + 1)];
        let beside_a_move = parser.started && core[0].line == 0 || next == Some(core[0].line);
        let bracketed = part[..first].iter().any(|token| token.is_any("[({"));
        let main = wording.main();
        let suspicion = if main.is_cut_short(text, core, is_peg) || main.is_cut_short(text, &part[first..], is_peg) {
            Some(Suspicion::Strong(ENDS_EARLY))
        } else if core.iter().all(|token| token.is_sign() || is_value(token)) {
            Some(if bracketed { Suspicion::Strong(GARBLED) } else { Suspicion::Fair })
        } else if main.resembles(&core[..core.len().min(200)], is_peg) && !aside::is_about_a_tower(core) {
            Some(if bracketed && core.iter().any(is_value) { Suspicion::Fair } else { Suspicion::Weak })
        } else {
            (beside_a_move && core.iter().any(is_value)).then_some(Suspicion::Weak)
        };
        // A number left over beside a move is part of a broken one, and no total.
        if core.len() == 1 && core[0].is_number() && parser.started && (bracketed || beside_a_move && main.is_bare()) {
            parser.prompted = true;
        }
        parser.aside(
            text,
            if core.len() == 1 && !bracketed { core } else { part },
            line + u64::from(core[0].line),
            || suspicion,
        );
    }
}
