use std::str::FromStr;

use super::{MAX_PEGS, Peg, Pegs, PuzzleError};

/// The directions in which a disk may move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// From any peg to any other.
    #[default]
    Classic,
    /// Between neighbours only.
    Adjacent,
    /// From each peg to the next, and from the last to the first.
    Cyclic,
    /// To and from the second peg only.
    Star,
    /// Along these `(from, to)` pairs only.
    Arcs(Vec<(Peg, Peg)>),
}

impl Rule {
    /// The name that [`str::parse`] reads back; arcs have none.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::Classic => Some("classic"),
            Self::Adjacent => Some("adjacent"),
            Self::Cyclic => Some("cyclic"),
            Self::Star => Some("star"),
            Self::Arcs(_) => None,
        }
    }

    /// Reads `A:B,B:C`.
    pub(crate) fn parse_arcs(text: &str, pegs: &Pegs) -> Result<Self, PuzzleError> {
        let arc = |text: &str| {
            // A name may hold a colon too, so each colon gets its turn.
            let mut found = Err(PuzzleError::NotAnArc(text.into()));
            for (at, _) in text.match_indices(':') {
                found = found.or_else(|_| Ok((pegs.find(&text[..at])?, pegs.find(&text[at + 1..])?)));
            }
            found
        };
        text.split(',').map(arc).collect::<Result<_, _>>().map(Self::Arcs)
    }
}

impl FromStr for Rule {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Self, PuzzleError> {
        match name.trim().to_ascii_lowercase().as_str() {
            "classic" => Ok(Self::Classic),
            "adjacent" | "linear" => Ok(Self::Adjacent),
            "cyclic" => Ok(Self::Cyclic),
            "star" => Ok(Self::Star),
            _ => Err(PuzzleError::UnknownRule(name.into())),
        }
    }
}

/// A rule on a known number of pegs. Solvers and checkers see only this, never a rule's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Graph {
    pegs: u8,
    /// For each peg, a bit for every peg that it leads to.
    targets: [u16; MAX_PEGS],
}

impl Graph {
    pub fn new(rule: &Rule, pegs: usize) -> Result<Self, PuzzleError> {
        Ok(match rule {
            Rule::Classic => Self::from_fn(pegs, |_, _| true),
            Rule::Adjacent => Self::from_fn(pegs, |a, b| a.0.abs_diff(b.0) == 1),
            Rule::Cyclic => Self::from_fn(pegs, |a, b| (a.index() + 1) % pegs == b.index()),
            Rule::Star => Self::from_fn(pegs, |a, b| a.0 == 1 || b.0 == 1),
            Rule::Arcs(arcs) => {
                for &(from, to) in arcs {
                    let index = from.max(to).index();
                    if index >= pegs {
                        return Err(PuzzleError::PegOutOfRange { index, pegs });
                    }
                    if from == to {
                        return Err(PuzzleError::Loop(index + 1));
                    }
                }
                Self::from_fn(pegs, |a, b| arcs.contains(&(a, b)))
            }
        })
    }

    fn from_fn(pegs: usize, allows: impl Fn(Peg, Peg) -> bool) -> Self {
        let mut targets = [0; MAX_PEGS];
        for from in Peg::all(pegs) {
            for to in Peg::all(pegs).filter(|&to| to != from && allows(from, to)) {
                targets[from.index()] |= 1 << to.0;
            }
        }
        Self { pegs: pegs as u8, targets }
    }

    pub fn pegs(&self) -> usize {
        self.pegs.into()
    }

    #[inline]
    pub fn allows(&self, from: Peg, to: Peg) -> bool {
        (from.0 | to.0) < MAX_PEGS as u8 && self.targets[from.index()] >> to.0 & 1 == 1
    }

    pub fn arcs(&self) -> impl Iterator<Item = (Peg, Peg)> + '_ {
        let pegs = Peg::all(self.pegs());
        let pairs = pegs.clone().flat_map(move |from| pegs.clone().map(move |to| (from, to)));
        pairs.filter(|&(from, to)| self.allows(from, to))
    }

    /// Whether a disk that is alone can get from one peg to the other, in any number of moves.
    pub fn leads(&self, from: Peg, to: Peg) -> bool {
        let mut reached = 1u16 << from.0;
        for _ in 1..self.pegs {
            for (peg, targets) in self.targets.iter().enumerate() {
                if reached >> peg & 1 == 1 {
                    reached |= targets;
                }
            }
        }
        reached >> to.0 & 1 == 1
    }

    pub fn reversed(&self) -> Self {
        Self::from_fn(self.pegs(), |from, to| self.allows(to, from))
    }

    pub fn is_complete(&self) -> bool {
        *self == Self::from_fn(self.pegs(), |_, _| true)
    }

    /// The peg that every move begins or ends on, where the graph is a star. Three pegs in a row
    /// are one too.
    pub fn centre(&self) -> Option<Peg> {
        Peg::all(self.pegs()).find(|&hub| *self == Self::from_fn(self.pegs(), |a, b| a == hub || b == hub))
    }
}
