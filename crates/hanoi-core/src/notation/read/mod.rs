//! From anyone's text to moves, in one-way stages: decode, infer the layout, parse.
//!
//! No stage sees the replay, so a reading is never chosen because it passes.

pub(crate) mod aside;
mod infer;
mod layout;
mod parse;
mod pattern;
pub(crate) mod source;
mod stacks;
mod survey;
pub(crate) mod token;
pub(crate) mod words;

use std::io::{self, Read};

pub(crate) use layout::Expected;
use layout::Layout;
pub(crate) use parse::{Listener, Place, Remark, Said};
use source::Source;
pub(crate) use survey::{Name, Survey};

use super::Template;
use crate::puzzle::Position;

/// The text that a layout is inferred from.
const SAMPLE_BYTES: usize = 32 << 10;
/// The most text that may pass without a move.
const LONGEST_STRETCH: usize = 64 << 20;

/// Why a text cannot be read as a list of moves.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is a binary file, not text")]
    Binary,
    #[error("over 64 MiB went by without a move")]
    Endless,
    #[error("the list can be read as {first:?} or as {second:?}")]
    #[non_exhaustive]
    Ambiguous { first: String, second: String },
    #[error("a template for reading is short, and has {{from}} and {{to}} once each and {{disk}} at most once")]
    Template,
}

/// A text whose layout is known, and whose moves have not been read yet.
pub(crate) struct List<'a> {
    source: Source<'a>,
    layout: Option<Layout>,
    pub survey: Survey,
    /// What stood before the sample in which the moves were found.
    preamble: Preamble,
}

impl<'a> List<'a> {
    pub fn open(input: impl Read + 'a) -> Result<Self, ReadError> {
        Ok(Self { source: Source::new(input)?, layout: None, survey: Survey::default(), preamble: Preamble::default() })
    }

    /// Passes over a first line that begins with `prefix`, and gives the rest of it.
    pub fn take_heading(&mut self, prefix: &str) -> Result<Option<String>, ReadError> {
        let length = self.source.line_length(1 << 20)?.unwrap_or(0);
        let heading = self.source.rest()[..length]
            .strip_prefix(prefix.as_bytes())
            .map(|rest| String::from_utf8_lossy(rest).into_owned());
        if heading.is_some() {
            self.source.pass(length);
            self.preamble.lines += 1;
        }
        Ok(heading)
    }

    /// Finds the layout, if the text has moves at all.
    pub fn infer(&mut self, expected: &Expected, template: Option<&Template>) -> Result<(), ReadError> {
        let given = template.map(|template| Layout::from_template(template, expected)).transpose()?;
        let (mut passed, mut fruitless) = (0, Vec::new());
        loop {
            self.source.fill(SAMPLE_BYTES + 1)?;
            let (is_last, rest) = (self.source.ends_within(SAMPLE_BYTES), self.source.rest());
            let sample = if is_last { rest } else { &rest[..whole_lines(&rest[..SAMPLE_BYTES])] };
            let step = if is_last { sample.len() } else { whole_lines(&sample[..sample.len() * 3 / 4]) };
            let repeated = sample == fruitless;
            let found = match &given {
                _ if repeated => None,
                Some(layout) => Some((layout.clone(), 0)),
                None => infer::infer(sample, expected)?,
            };
            let breaks = memchr::memchr_iter(b'\n', &sample[..step]).count();
            // Moves that begin near the sample's end are seen better in the next.
            if let Some((layout, _)) = found.filter(|&(_, line)| is_last || line as usize <= breaks) {
                parse::parse(&layout, &mut Source::of(sample), None, &mut self.survey)?;
                if given.is_none() || !self.survey.names.is_empty() {
                    self.layout = Some(layout);
                    return Ok(());
                }
            }
            if passed == 0 || is_last {
                parse::pass_over(&sample[..step], self.source.line, &mut self.preamble);
            } else {
                self.preamble.lines += breaks as u64;
            }
            fruitless = sample.to_vec();
            self.source.pass(step);
            passed += step;
            if is_last {
                return Ok(());
            } else if passed > LONGEST_STRETCH {
                return Err(ReadError::Endless);
            }
        }
    }

    /// Numbers its lines as if so many came before.
    pub fn after_lines(mut self, lines: u64) -> Self {
        self.source.line += lines;
        self
    }

    pub fn layout(&self) -> Option<String> {
        self.layout.as_ref().map(Layout::to_string)
    }

    /// For a list of positions, the first one and the labels of its stacks.
    pub fn positions(&self) -> Option<(&Position, &[String])> {
        match &self.layout {
            Some(Layout::Positions(stacks)) => Some((&stacks.first, &stacks.labels)),
            _ => None,
        }
    }

    /// How the list's pegs are written, apart from the list itself.
    pub fn spelling(&self) -> Spelling {
        Spelling(self.layout.as_ref().and_then(Layout::wording).cloned())
    }

    /// Reads the moves. `start` is the position before them, where that is known.
    pub fn read(mut self, start: Option<&Position>, listener: &mut impl Listener) -> Result<u64, ReadError> {
        for total in self.preamble.totals {
            listener.remark(Remark::Total(total), Place { line: 0, text: &[] });
        }
        if let Some(layout) = &self.layout {
            parse::parse(layout, &mut self.source, start, listener)?;
        }
        Ok(self.preamble.lines)
    }
}

/// The length of a text up to its last line break, or failing that its last space or comma.
fn whole_lines(text: &[u8]) -> usize {
    let late = |at: &usize| *at > text.len() / 2;
    let cut = memchr::memrchr(b'\n', text).filter(late).or_else(|| memchr::memrchr2(b' ', b',', text).filter(late));
    cut.map_or(text.len(), |at| at + 1)
}

/// The fixed text around the pegs' fields, which may be part of their names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spelling(Option<layout::Wording>);

impl Spelling {
    /// A folded name, and the longer ones that it makes with the text around it.
    pub fn variants(&self, folded: &str) -> Vec<String> {
        self.0.as_ref().map_or_else(|| vec![folded.into()], |wording| wording.spellings(folded))
    }

    /// Letters that touch every name, like the T of `T1`.
    pub fn prefix(&self) -> String {
        self.0.as_ref().map(|wording| wording.main().name_prefix()).unwrap_or_default()
    }

    /// Whether a move is three bare values, in which pegs are often numbered from 0.
    pub fn is_triples(&self) -> bool {
        self.0.as_ref().is_some_and(|wording| wording.main().has_disk() && !wording.main().has_words())
    }
}

#[derive(Default)]
struct Preamble {
    lines: u64,
    totals: Vec<aside::Total>,
}

impl Listener for Preamble {
    fn peg(&mut self, _: &str) -> crate::Peg {
        crate::Peg(0)
    }

    fn moved(&mut self, _: Said, _: Place) -> std::ops::ControlFlow<()> {
        std::ops::ControlFlow::Continue(())
    }

    fn remark(&mut self, remark: Remark, _: Place) {
        match remark {
            Remark::Total(total) => self.totals.push(total),
            Remark::Ignored => self.lines += 1,
            Remark::Broken(_) | Remark::Gap(_) => {}
        }
    }
}
