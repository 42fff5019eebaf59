use serde::Serialize;

use super::{Peg, Pegs};

/// One disk going from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The disk; 1 is the smallest.
    pub disk: u16,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}

impl Move {
    /// The same disk going the other way.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// A move as JSON has it: `{"disk":1,"from":"left","to":"mid"}`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct NamedMove<'a> {
    disk: u16,
    from: &'a str,
    to: &'a str,
}

impl<'a> NamedMove<'a> {
    /// The move, with these pegs' names.
    pub fn new(step: Move, pegs: &'a Pegs) -> Self {
        Self { disk: step.disk, from: pegs.name(step.from), to: pegs.name(step.to) }
    }
}

/// Why a move cannot be made.
///
/// `Display` numbers the pegs from 1; [`IllegalMove::describe`] uses their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.words(|peg| format!("peg {}", peg.index() + 1)))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named for what they hold")]
pub enum IllegalMove {
    /// The puzzle has no such peg.
    UnknownPeg { peg: Peg },
    /// The source and the target are one peg.
    SamePeg { peg: Peg },
    /// The source holds no disk.
    EmptyPeg { peg: Peg },
    /// The disk named is not on top of the source.
    WrongDisk { named: u16, top: u16, peg: Peg },
    /// The rule has no arc from the source to the target.
    ForbiddenDirection { from: Peg, to: Peg },
    /// The target holds a smaller disk.
    LargerOnSmaller { disk: u16, smaller: u16, peg: Peg },
}

impl IllegalMove {
    /// The reason as a clause, with the pegs' names.
    pub fn describe(&self, pegs: &Pegs) -> String {
        self.words(|peg| pegs.name(peg).into())
    }

    fn words(&self, name: impl Fn(Peg) -> String) -> String {
        match *self {
            Self::UnknownPeg { peg } => format!("there is no peg {}", peg.index() + 1),
            Self::SamePeg { peg } => format!("{} is both the source and the target", name(peg)),
            Self::EmptyPeg { peg } => format!("there is no disk on {}", name(peg)),
            Self::WrongDisk { named, top, peg } => {
                format!("the top disk on {} is disk {top}, not disk {named}", name(peg))
            }
            Self::ForbiddenDirection { from, to } => {
                format!("the rule allows no move from {} to {}", name(from), name(to))
            }
            Self::LargerOnSmaller { disk, smaller, peg } => {
                format!("disk {disk} cannot go on the smaller disk {smaller} on {}", name(peg))
            }
        }
    }
}
