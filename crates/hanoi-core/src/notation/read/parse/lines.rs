//! Lists with a move a line.

use super::memo::{Entry, Memo};
use super::{ENDED, ENDS_EARLY, GARBLED, Listener, Parsed, Parser, Place, STOPPED, Suspicion};
use crate::notation::read::aside::{self, is_about_a_tower};
use crate::notation::read::layout::Wording;
use crate::notation::read::pattern::{Match, Slot};
use crate::notation::read::source::Source;
use crate::notation::read::token::{Kind, Token};
use crate::notation::read::words::{Role, is_comment, mentions};

/// A longer line is no move, and is passed a piece at a time.
const LONGEST_LINE: usize = 64 << 10;

pub(super) fn parse<L: Listener>(wording: &Wording, source: &mut Source, parser: &mut Parser<L>) -> Parsed {
    let (mut memo, mut tokens, mut in_long_line) = (Memo::default(), Vec::new(), false);
    loop {
        if parser.adjacent && parser.suspect.is_none() && memo.replay(source, parser.listener).is_break() {
            return STOPPED;
        }
        let length = source.line_length(LONGEST_LINE)?;
        let text = &source.rest()[..length.unwrap_or(LONGEST_LINE)];
        if text.is_empty() {
            return ENDED;
        }
        parser.passed(text.len())?;
        let (line, bytes) = (source.line, text.len());
        if length.is_none() || in_long_line {
            if !in_long_line {
                wording.tokenize(&text[..200], &mut tokens);
                parser.aside(text, &tokens, line, || Some(Suspicion::Fair));
            }
            in_long_line = length.is_none();
            source.pass(bytes);
            continue;
        }
        wording.tokenize(text, &mut tokens);
        let found = if parser.started { find(wording, text, &tokens, 0) } else { find_first(wording, text, &tokens) };
        let entry = |said| Entry { said, breaks: (0, 1) };
        if let Some(found) = found {
            let (said, rest) = (parser.said(text, &tokens, &found), &tokens[found.end..]);
            let (was_started, plain) = (parser.started, is_quiet(rest) || is_remark(rest));
            if parser.moved(said, Place { line, text }).is_break() {
                return STOPPED;
            }
            if !plain {
                parser.aside(text, rest, line, || None);
            } else if was_started && text.ends_with(b"\n") {
                let step = tokens[found.step].first().filter(|_| !wording.main().fine);
                memo.learn(text, step.map(|step| step.start as usize), entry(Some(said)));
            }
        } else if tokens.iter().all(|token| token.is_any(",;\"")) {
            if text.ends_with(b"\n") && !text.iter().any(u8::is_ascii_digit) && parser.idle < 1000 {
                memo.learn(text, None, entry(None));
            }
        } else {
            parser.aside(text, &tokens, line, || suspicion(wording, text, &tokens));
        }
        source.pass(bytes);
    }
}

pub(in crate::notation::read) fn is_clear_move(wording: &Wording, text: &[u8], tokens: &[Token]) -> bool {
    find(wording, text, tokens, 0)
        .is_some_and(|found| wording.main().has_words() || wording.known_pegs(tokens, &found) == 2)
}

fn is_quiet(rest: &[Token]) -> bool {
    rest.iter().all(Token::is_sign) && aside::dots_at(rest).is_none()
}

/// A comment, or words in brackets.
fn is_remark(rest: &[Token]) -> bool {
    let rest = &rest[rest.iter().take_while(|token| token.is_any(",;.")).count()..];
    let bracketed = matches!(rest, [open, word, .., close] if open.is('(') && word.is_word() && close.is(')'));
    (is_comment(rest) || bracketed) && !mentions(rest, Role::Via)
}

/// The move that begins at `start` and fills the rest of the line.
fn find(wording: &Wording, text: &[u8], tokens: &[Token], start: usize) -> Option<Match> {
    let ends_well = |rest: &[Token]| {
        rest.iter().all(Token::is_sign)
            || is_remark(rest)
            || rest.len() < 12 && rest[0].is_word() && aside::total(text, rest).is_some()
    };
    // The first item of a list may share its line with the opening bracket.
    let loose = tokens[start..].iter().take(4).take_while(|token| token.is_any(",;[(\"")).count();
    // Known names go first, as one may hold a word of the pattern.
    [2, 0].into_iter().find_map(|known| {
        wording.patterns.iter().find_map(|pattern| {
            let accept = |found: &Match| {
                let whole_name = known == 2 || tokens[found.end..].iter().all(Token::is_sign);
                wording.known_pegs(tokens, found) >= known
                    && whole_name
                    && ends_well(&tokens[found.end..])
                    && wording.is_move(pattern, tokens, found)
            };
            (start..=start + loose).find_map(|start| pattern.find(tokens, start, accept))
        })
    })
}

/// Like [`find`], but a prompt may run into the first move, and a header may look like it.
fn find_first(wording: &Wording, text: &[u8], tokens: &[Token]) -> Option<Match> {
    let main = wording.main();
    let numbered = main.count(|slot| matches!(slot, Slot::Disk | Slot::Step)) > 0 && !main.is_bare();
    let is_prompt = |before: &[Token]| {
        let Some(last) = before.last() else { return true };
        let asks = mentions(before, Role::Prompt) || before.iter().any(|token| token.is('?'));
        let counts_disks =
            before.windows(2).any(|pair| pair[0].is_number() && pair[1].has_any(&[Role::Disk, Role::Disks]));
        let announces = mentions(before, Role::Heading) && !numbered || counts_disks && !numbered && !main.has_words();
        let ends = last.is_any(":?>=-.!)]：。") || last.is_number() && main.has_words();
        if main.is_bare() { asks && ends } else { asks || ends && !announces || numbered && main.has_words() }
    };
    let found = (0..tokens.len().min(200)).find_map(|start| {
        let found = find(wording, text, tokens, start)?;
        (start == 0 || wording.known_pegs(tokens, &found) == 2 && is_prompt(&tokens[..start])).then_some(found)
    })?;
    let is_word = |peg: &std::ops::Range<usize>| tokens[peg.start].is_word() && !wording.is_peg(&tokens[peg.clone()]);
    let numbers = wording.name_kind == Some(Kind::Number);
    let titles = [&found.from, &found.to]
        .into_iter()
        .filter(|peg| is_word(peg) && (numbers || tokens[peg.start].has_any(&[Role::From, Role::To])))
        .count();
    let is_header = titles > 0
        || wording.name_kind.is_some() && is_word(&found.from) && is_word(&found.to)
        || is_summary(wording, &tokens[found.start..]);
    (!is_header).then_some(found)
}

/// Whether a line speaks of a whole tower, in a list whose moves do not.
fn is_summary(wording: &Wording, tokens: &[Token]) -> bool {
    is_about_a_tower(tokens) && !is_about_a_tower(&wording.main().fixed().copied().collect::<Vec<_>>())
}

pub(in crate::notation::read) fn resembles_a_move(wording: &Wording, tokens: &[Token]) -> bool {
    !is_summary(wording, tokens) && wording.resembles(&wording.with_whole_names(tokens))
}

fn suspicion(wording: &Wording, text: &[u8], tokens: &[Token]) -> Option<Suspicion> {
    let (main, is_peg) = (wording.main(), |name: &[Token]| wording.is_peg(name));
    if wording.patterns.iter().any(|pattern| pattern.is_cut_short(text, tokens, is_peg)) {
        return Some(Suspicion::Strong(ENDS_EARLY));
    }
    if wording.chatty {
        return None;
    }
    let opens_alike = main.opens(tokens, is_peg);
    let tokens = &wording.with_whole_names(tokens)[..];
    if matches!(tokens, [alone] if alone.is_number()) {
        return None;
    }
    let values = tokens.iter().filter(|&token| token.is_number() || is_peg(&[*token])).count();
    let only_values = values > 0 && tokens.iter().filter(|token| !token.is_sign()).count() == values;
    let (alike, slots) = (main.likeness(tokens, is_peg), main.slots.len());
    if main.is_bare() && only_values {
        return Some(if alike == tokens.len() { Suspicion::Strong(GARBLED) } else { Suspicion::Fair });
    }
    if is_summary(wording, tokens) || !wording.resembles(tokens) {
        let is_short = tokens.iter().filter(|token| token.spaced).count() <= slots;
        let counts = tokens.iter().any(|token| token.has_any(&[Role::Unit, Role::Disks]));
        return (opens_alike && is_short && !counts).then_some(Suspicion::Fair);
    }
    let lacks_a_part = alike == tokens.len() && values > 0;
    let has_a_wrong_part = tokens.len() == slots && alike + 1 >= slots && alike > 1;
    let begins_alike =
        main.slots[0].0.token().map_or(tokens[0].is_number() || is_peg(&tokens[..1]), |first| first.id == tokens[0].id);
    Some(if lacks_a_part {
        Suspicion::Strong(GARBLED)
    } else if opens_alike && main.has_words() {
        Suspicion::Begun
    } else if has_a_wrong_part
        || opens_alike
        || begins_alike && (main.has_words() || only_values || alike == slots && alike > 2)
    {
        Suspicion::Fair
    } else {
        Suspicion::Weak
    })
}
