//! From the beginning of a text to its layout.
//!
//! Lines are grouped into tables in a few ways, each table is read as moves if it can be, and the
//! reading that accounts best for the sample wins.

mod column;
mod roles;
mod table;

use roles::{Context, Guess};
use table::{LONGEST_MOVE, Table};

use super::ReadError;
use super::aside::{after_prompt, counts_disks, is_about_a_tower};
use super::layout::{Expected, Layout, Wording};
use super::parse::{flow, lines};
use super::pattern::{Pattern, Slot};
use super::stacks::Stacks;
use super::token::{Token, by_line, tokenize};
use super::words::Role;

/// Further lines of a sample would only cost time.
const LINES: usize = 1200;

struct Candidate {
    layout: Layout,
    rival: Option<Pattern>,
    moves: usize,
    /// The line of the first move, from 0.
    first_line: u32,
    weight: f64,
}

/// The layout of the moves in a sample, and the line on which they begin, from 0.
pub(super) fn infer(text: &[u8], expected: &Expected) -> Result<Option<(Layout, u32)>, ReadError> {
    let mut tokens = Vec::new();
    tokenize(text, false, &mut tokens);
    if tokens.iter().all(Token::is_sign) {
        return Ok(None);
    }
    let stacks = Stacks::infer(text, &by_line(&tokens).collect::<Vec<_>>(), expected.pegs);
    if let Some(stacks) = &stacks {
        stacks.remove(&mut tokens);
    }
    let context = Context { text, expected, given: expected.ids(false), fine: false };
    let by_lines = best_by_lines(&context, &tokens, stacks.as_ref());
    if let Some(stacks) = stacks {
        // Beside positions, only a real list of moves is preferred to them.
        let moves =
            by_lines.filter(|lines| lines.moves * 2 + 1 >= stacks.found && lines.weight > 1.2 * lines.moves as f64);
        return Ok(Some(moves.map_or((Layout::Positions(stacks), 0), |moves| (moves.layout, moves.first_line))));
    }
    let by_lines = by_lines.or_else(|| glued(text, expected));
    // Read as a flow, a list of lines would take in its headers too, so a flow must find far more.
    let to_beat = by_lines.as_ref().map_or(0, |lines| {
        let is_plain = lines.layout.wording().is_some_and(|wording| others(wording.main()) == 0);
        if is_plain && lines.moves > 1 { 2 * lines.moves + 1 } else { lines.moves }
    });
    let by_flow = (to_beat < LINES).then(|| best_by_flow(&context, &tokens)).flatten();
    let outweighs =
        |flow: &Candidate| flow.moves > to_beat && by_lines.as_ref().is_none_or(|lines| flow.weight > lines.weight);
    let Some(best) = by_flow.filter(outweighs).or(by_lines) else { return Ok(None) };
    match best.rival {
        Some(rival) => Err(ReadError::Ambiguous { first: best.layout.to_string(), second: rival.to_string() }),
        None => Ok(Some((best.layout, best.first_line))),
    }
}

fn others(pattern: &Pattern) -> usize {
    pattern.count(|slot| matches!(slot, Slot::Other(_)))
}

/// Lists such as `AC`, `1AC` or `13`, whose fields touch.
fn glued(text: &[u8], expected: &Expected) -> Option<Candidate> {
    let mut tokens = Vec::new();
    tokenize(&text[..text.len().min(4096)], true, &mut tokens);
    let short = by_line(&tokens).filter(|line| line.len() <= 12);
    let tokens: Vec<Token> = short.flatten().copied().collect();
    let context = Context { text, expected, given: expected.ids(true), fine: true };
    let best = best_by_lines(&context, &tokens, None)?;
    let plain = best.layout.wording().is_some_and(|wording| !wording.main().has_words() && others(wording.main()) == 0);
    (plain
        && best.moves >= 3
        && best.moves * 2 > by_line(&tokens).count().min(LINES)
        && best.weight >= 0.9 * best.moves as f64)
        .then_some(best)
}

fn wording_of(guess: &Guess) -> Wording {
    Wording {
        patterns: vec![guess.pattern.clone()],
        names: guess.names.clone(),
        name_kind: guess.name_kind,
        ..Wording::default()
    }
}

fn weight(guess: &Guess, moves: usize) -> f64 {
    moves as f64 * guess.quality * if guess.linked { moves.min(2) as f64 * 1.5 } else { 1.0 }
}

/// Whether so many moves among so many lines are a list. Any long text, such as a program handed in
/// for its output, has a few lines that could pass for moves.
fn is_credible(guess: &Guess, moves: usize, lines: usize) -> bool {
    let pattern = &guess.pattern;
    let is_plain = others(pattern) == 0 && guess.quality > 0.85;
    let speaks_of_moves = pattern.fixed().any(|word| word.has_any(&[Role::Move, Role::Disk]) && !word.has(Role::Total));
    let is_terse = !pattern.has_words() && pattern.slots.len() <= 8;
    let is_clear = match moves {
        ..3 => is_plain && guess.linked && (speaks_of_moves && pattern.slots.len() <= 16 || is_terse),
        3..7 => is_plain && (guess.linked || speaks_of_moves || is_terse || pattern.has_disk()),
        _ => is_plain || guess.linked && guess.quality > 0.5,
    };
    is_clear || lines <= 6 + 3 * moves
}

fn best(candidates: impl DoubleEndedIterator<Item = Candidate>) -> Option<Candidate> {
    // Of equals, the earliest wins.
    candidates.rev().max_by(|a, b| a.weight.total_cmp(&b.weight))
}

fn best_by_lines(context: &Context, tokens: &[Token], stacks: Option<&Stacks>) -> Option<Candidate> {
    let mut all: Vec<&[Token]> = by_line(tokens).collect();
    // In a short list, the move that a prompt runs into is much of the evidence.
    if all.iter().filter(|line| after_prompt(line).is_some()).count() == 1 {
        all.iter_mut().for_each(|line| *line = after_prompt(line).unwrap_or(line));
    }
    // A header may speak of the whole tower. If many lines do, that is just how moves are worded.
    let is_wording = all.iter().filter(|line| is_about_a_tower(line) && !counts_disks(line)).count() > 2;
    let is_summary = |line: &[Token]| if is_wording { counts_disks(line) } else { is_about_a_tower(line) };
    let mut sample: Vec<&[Token]> =
        all.iter().copied().filter(|line| line.len() <= LONGEST_MOVE && !is_summary(line)).collect();
    let name_parts: Vec<u64> = context
        .expected
        .names
        .iter()
        .flat_map(|name| super::token::tokens(name.as_bytes()))
        .filter(Token::is_word)
        .map(|token| token.id)
        .collect();
    // Of a long sample, both ends are kept, as the moves may come late.
    if sample.len() > LINES {
        sample.drain(LINES / 2..sample.len() - LINES / 2);
    }
    let guesses = |lines: &[&[Token]]| -> Vec<(Guess, Vec<u32>)> {
        let guess = |table: Table| {
            let header = all
                .iter()
                .rev()
                .skip_while(|line| line[0].line >= table.rows[0][0].line)
                .find(|line| line.iter().any(Token::is_word));
            let guess = roles::guess(context, &table, header.copied().unwrap_or_default())?;
            let wording = wording_of(&guess);
            let matched: Vec<u32> = lines
                .iter()
                .filter(|line| lines::is_clear_move(&wording, context.text, line))
                .map(|line| line[0].line)
                .collect();
            (!matched.is_empty()).then_some((guess, matched))
        };
        let mut guesses: Vec<_> =
            table::by_shape(lines).into_iter().chain(table::by_anchors(lines, &name_parts)).filter_map(guess).collect();
        guesses.sort_by(|a, b| weight(&b.0, b.1.len()).total_cmp(&weight(&a.0, a.1.len())));
        guesses
    };
    let candidate = |(guess, mut matched): (Guess, Vec<u32>)| {
        let (mut wording, mut weight) = (wording_of(&guess), weight(&guess, matched.len()));
        let rest = |matched: &[u32]| -> Vec<&[Token]> {
            sample.iter().copied().filter(|line| matched.binary_search(&line[0].line).is_err()).collect()
        };
        for _ in 0..2 {
            let mut others = guesses(&rest(&matched)).into_iter();
            let Some((other, lines)) =
                others.find(|(other, lines)| is_base_case(context, (&guess, &matched), (other, lines)))
            else {
                break;
            };
            matched.extend(lines);
            matched.sort_unstable();
            wording.patterns.push(other.pattern);
            wording.names.extend(other.names);
            weight = self::weight(&guess, matched.len());
        }
        let inside =
            rest(&matched).into_iter().filter(|line| (matched[0]..matched[matched.len() - 1]).contains(&line[0].line));
        let resembling = inside.filter(|line| lines::resembles_a_move(&wording, line)).count();
        wording.chatty = resembling >= 3 && resembling * 4 >= matched.len();
        wording.stacks = stacks.cloned();
        is_credible(&guess, matched.len(), sample.len()).then(|| Candidate {
            layout: Layout::Lines(wording),
            rival: guess.rival,
            moves: matched.len(),
            first_line: matched[0],
            weight,
        })
    };
    best(guesses(&sample).into_iter().take(3).filter_map(candidate))
}

/// Whether `other` is a second wording within the same list, as a recursion's base case often has.
fn is_base_case(context: &Context, (main, main_lines): (&Guess, &[u32]), (other, lines): (&Guess, &[u32])) -> bool {
    let names =
        column::tally(main.names.iter().chain(&other.names).copied().filter(|name| !context.given.contains(name)));
    let same_pegs = main.name_kind == other.name_kind && names.len() <= context.expected.pegs;
    let inside = lines.iter().filter(|line| (main_lines[0]..main_lines[main_lines.len() - 1]).contains(line)).count();
    let mixed = inside > 0 && inside * 4 >= main_lines.len() || main_lines.len() == 1 && lines == [main_lines[0] + 1];
    // A single line that has lost its disk or its end is a broken move, not a wording.
    let whole = lines.len() > 1
        || other.pattern.has_disk() >= main.pattern.has_disk()
            && other.pattern.slots.len() + 2 >= main.pattern.slots.len();
    let worded = other.linked || !main.linked && other.pattern.has_words() && main.pattern.has_words();
    same_pegs && mixed && whole && worded && others(&other.pattern) == 0 && other.quality > 0.9
}

fn best_by_flow(context: &Context, tokens: &[Token]) -> Option<Candidate> {
    let lines = by_line(tokens).count();
    let candidate = |table: Table| {
        let crosses = |row: &&[Token]| row[0].line != row[row.len() - 1].line;
        let spans_lines = table.rows.iter().filter(|row| crosses(row)).count() > usize::from(table.rows.len() > 3);
        let guess = roles::guess(context, &table, &[])?;
        // With nothing fixed, only a line for each field can show where a move ends.
        let line_each = table.rows.iter().all(|row| row.windows(2).all(|pair| pair[0].line != pair[1].line));
        let is_shapeless = guess.pattern.is_bare()
            && (others(&guess.pattern) > 0 || spans_lines && !(line_each && table.rows.len() >= 3));
        if is_shapeless || table.straddles_brackets() || guess.quality < 0.6 {
            return None;
        }
        let wording = Wording { spans_lines, ..wording_of(&guess) };
        let (mut at, mut found) = (0, Vec::new());
        while let Some(next) = flow::next_move(&wording, tokens, at).filter(|_| found.len() < LINES) {
            at = next.end;
            found.push(next);
        }
        let values = |tokens: &[Token]| tokens.iter().filter(|token| !token.is_sign()).count();
        let covered: usize = found.iter().map(|one| values(&tokens[one.start..one.end])).sum();
        let density = covered as f64 / values(&tokens[found.first()?.start..at]) as f64;
        // Of the ways to turn one cycle of tokens, the move is the one that begins a line, and first.
        let begins_line = |start: usize| {
            tokens[..start].iter().rev().take_while(|token| token.line == tokens[start].line).all(Token::is_sign)
        };
        let early = 1e-3 / (1.0 + found[0].start as f64);
        let tidy =
            1.0 + 0.01 * f64::from(begins_line(found[0].start)) + early + 1e-12 * guess.pattern.slots.len() as f64;
        let (moves, first_line) = (found.len(), tokens[found[0].start].line);
        // A shorter cycle finds more moves in any text, so it is mainly the tokens explained that count.
        let weight = weight(&guess, covered)
            * (moves as f64 / covered as f64).powf(0.2)
            * guess.quality.powi(3)
            * density
            * tidy;
        let bracketed = table.rows[0].iter().any(|token| token.is(','));
        (density > 0.6 && moves > 1 && is_credible(&guess, moves, lines)).then(|| Candidate {
            layout: Layout::Flow(wording),
            rival: guess.rival.filter(|_| !bracketed),
            moves,
            first_line,
            weight,
        })
    };
    best(table::by_period(tokens).into_iter().filter_map(candidate))
}
