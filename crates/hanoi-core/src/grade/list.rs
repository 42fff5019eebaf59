//! A list of moves found in a response.

use std::ops::Range;

use crate::notation::read::aside::Gap;

/// How plainly a list is offered as the answer. A higher rank outranks any number of lower ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// One move in prose.
    Mention,
    Prose,
    /// In a code fence, or a bracketed list that begins a line.
    SetApart,
    /// In answer tags or a box, after `moves =`, or CSV.
    Marked,
}

#[derive(Clone, Debug)]
pub(super) enum What {
    /// The pegs' names are places in the response.
    Move {
        disk: Option<u32>,
        from: Range<usize>,
        to: Range<usize>,
    },
    Broken,
    Gap(Gap),
}

#[derive(Clone, Debug)]
pub(super) struct Item {
    pub what: What,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Sentences,
    /// One bracketed list.
    Brackets,
    /// A bracketed move a line.
    Tuples,
    Csv,
    Table,
    /// None of these: its layout is inferred, as for any file.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Closed,
    /// The text ends, or goes on with something else, before the list is closed.
    Open,
    InAMove,
}

#[derive(Clone, Debug)]
pub(super) struct Found {
    pub rank: Rank,
    pub form: Form,
    pub items: Vec<Item>,
    pub span: Range<usize>,
    pub ending: Ending,
    /// Exactly in a form that the generated prompts ask for.
    pub strict: bool,
}

impl Found {
    pub fn moves(&self) -> usize {
        self.items.iter().filter(|item| matches!(item.what, What::Move { .. })).count()
    }
}

impl Form {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Sentences => "moves in words",
            Self::Brackets => "a bracketed list",
            Self::Tuples => "a bracketed move a line",
            Self::Csv => "CSV",
            Self::Table => "a table",
            Self::Other => "inferred",
        }
    }
}
