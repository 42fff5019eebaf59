//! Positions in a text: `[3, 2] [] [1]`, `3 2 / / 1` or `A: 3 2  B:  C: 1`.

use std::ops::Range;

use super::token::{Token, by_line};
use crate::puzzle::Position;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Brackets,
    Separated,
    Labelled,
}

/// How a list prints its positions.
#[derive(Clone, Debug)]
pub(super) struct Stacks {
    style: Style,
    pub pegs: usize,
    /// The first position printed.
    pub first: Position,
    /// How many were found in the sample.
    pub found: usize,
    /// The pegs' names, where the stacks have labels.
    pub labels: Vec<String>,
    from_zero: bool,
    top_first: bool,
}

impl Stacks {
    /// The style under which most of the sample's stacks make positions of the same disks.
    pub fn infer(text: &[u8], lines: &[&[Token]], pegs: usize) -> Option<Self> {
        [Style::Brackets, Style::Separated, Style::Labelled].into_iter().find_map(|style| {
            let mut cells: Vec<(&[Token], Range<usize>)> = Vec::new();
            for &line in lines {
                let found = style.cells(line, pegs);
                // A lone stack that no two others follow is something else, like the 3 of `hanoi(3)`.
                if found.len() >= pegs {
                    cells.truncate(cells.len() / pegs * pegs);
                }
                cells.extend(found.into_iter().map(|cell| (line, cell)));
            }
            let stacks: Vec<Vec<u32>> = cells.iter().map(|(line, cell)| numbers(&line[cell.clone()])).collect();
            let from_zero = stacks.get(..pegs)?.iter().flatten().any(|&disk| disk == 0);
            let rising = |wanted| stacks.iter().filter(|stack| stack.len() > 1 && stack.is_sorted() == wanted).count();
            let first = Position::trusted(pegs, Vec::new());
            let mut way = Self {
                style,
                pegs,
                first,
                found: 0,
                labels: Vec::new(),
                from_zero,
                top_first: rising(true) > rising(false),
            };
            let position = |stacks: &[Vec<u32>]| Position::from_stacks(&way.bottom_first(stacks)).ok();
            let first = position(&stacks[..pegs]).filter(|first| first.disks() > 0)?;
            way.found =
                stacks.chunks_exact(pegs).filter_map(position).filter(|other| other.disks() == first.disks()).count();
            way.first = first;
            let label = |(line, cell): &(&[Token], Range<usize>)| {
                let name = line[..cell.start]
                    .iter()
                    .rev()
                    .take(3)
                    .find(|token| !token.is_any(":=\"'"))
                    .filter(|token| token.is_word())?;
                Some(super::token::shown(text, &[*name]))
            };
            way.labels = cells[..pegs].iter().map(label).collect::<Option<_>>().unwrap_or_default();
            // A move's three numbers can look like a position of three disks, each alone on its peg.
            let has_a_stack = stacks.iter().any(Vec::is_empty);
            (has_a_stack && way.found >= 2 && way.found * 10 >= stacks.len() / pegs * 6).then_some(way)
        })
    }

    /// The stacks on a line, as printed.
    pub fn read(&self, line: &[Token]) -> Vec<Vec<u32>> {
        self.style.cells(line, self.pegs).into_iter().map(|cell| numbers(&line[cell])).collect()
    }

    /// Printed stacks with the bottom first and the smallest disk as 1.
    pub fn bottom_first(&self, stacks: &[Vec<u32>]) -> Vec<Vec<u16>> {
        let stack = |printed: &Vec<u32>| {
            let disks = printed
                .iter()
                .map(|&disk| u16::try_from(disk.saturating_add(self.from_zero.into())).unwrap_or(u16::MAX));
            if self.top_first { disks.rev().collect() } else { disks.collect() }
        };
        stacks.iter().map(stack).collect()
    }

    /// Takes the position out of each line, which leaves any move beside it.
    pub fn remove(&self, tokens: &mut Vec<Token>) {
        let kept = |line: &[Token]| {
            let cells = self.style.cells(line, self.pegs);
            let dropped = match &cells[..] {
                [only] if only.start <= 4 && only.end == line.len() => 0..line.len(),
                [.., last] if cells.len() >= self.pegs && self.style != Style::Separated => {
                    cells[cells.len() - self.pegs].start..last.end
                }
                _ => 0..0,
            };
            [&line[..dropped.start], &line[dropped.end..]].concat()
        };
        *tokens = by_line(tokens).flat_map(kept).collect();
    }
}

fn numbers(tokens: &[Token]) -> Vec<u32> {
    tokens.iter().filter(|token| token.is_number()).map(|token| token.value).collect()
}

impl Style {
    fn cells(self, line: &[Token], pegs: usize) -> Vec<Range<usize>> {
        let disks_end = |from: usize| {
            from + line[from..].iter().take_while(|token| token.is_number() || token.is_any(",;")).count()
        };
        let all = 0..line.len();
        match self {
            Self::Brackets => {
                let opened = all.filter(|&at| line[at].is_any("[({")).map(|at| at..disks_end(at + 1) + 1);
                opened.filter(|cell| line.get(cell.end - 1).is_some_and(|token| token.is_any("])}"))).collect()
            }
            Self::Labelled => {
                let labelled = all.skip(1).filter(|&at| line[at].is_any(":=|") && line[at - 1].is_word());
                let cells: Vec<_> = labelled.map(|at| at + 1..disks_end(at + 1)).collect();
                let short_label =
                    |cell: &Range<usize>| cell.start <= 3 && line[cell.start - 2].end - line[cell.start - 2].start <= 6;
                match &cells[..] {
                    [only] if only.end == line.len() && short_label(only) => cells,
                    [.., last] if cells.len() >= pegs && line[last.end..].iter().all(Token::is_sign) => {
                        cells[cells.len() - pegs..].to_vec()
                    }
                    _ => Vec::new(),
                }
            }
            Self::Separated => {
                let start = line.iter().rposition(|token| token.is_word() || token.is(':')).map_or(0, |at| at + 1);
                let cuts: Vec<usize> = all.skip(start).filter(|&at| line[at].is_any("/|")).collect();
                let starts = std::iter::once(start).chain(cuts.iter().map(|cut| cut + 1));
                let cells: Vec<_> =
                    starts.zip(cuts.iter().copied().chain([line.len()])).map(|(start, end)| start..end).collect();
                match cells.len() {
                    count if count == pegs => cells,
                    count if count == pegs + 2 => cells[1..=pegs].to_vec(),
                    _ => Vec::new(),
                }
            }
        }
    }
}
