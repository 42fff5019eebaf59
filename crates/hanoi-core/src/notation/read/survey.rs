//! What the beginning of a list shows of its pegs and disks.

use std::ops::ControlFlow;

use super::parse::{Listener, Place, Remark, Said};
use super::token::fold;
use crate::puzzle::Peg;

/// More distinct names than this are wrong anyway.
const MOST_NAMES: usize = 40;

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub shown: String,
    pub folded: String,
    pub uses: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Survey {
    /// The pegs' names as they appear, so the first move's source comes first.
    pub names: Vec<Name>,
    pub moves: usize,
    /// How often disk 0 and disk 1 are named.
    smallest: [usize; 2],
}

impl Survey {
    pub fn disks_from_zero(&self) -> bool {
        self.smallest[0] > 0 && self.smallest[0] >= self.smallest[1]
    }
}

impl Listener for Survey {
    fn peg(&mut self, name: &str) -> Peg {
        let folded = fold(name);
        let index = self.names.iter().position(|known| known.folded == folded).unwrap_or(self.names.len());
        if index == self.names.len() && index < MOST_NAMES {
            self.names.push(Name { shown: name.into(), folded, uses: 0 });
        }
        Peg(index as u8)
    }

    fn moved(&mut self, said: Said, _: Place) -> ControlFlow<()> {
        self.moves += 1;
        for peg in [said.from, said.to] {
            self.names.get_mut(peg.index()).into_iter().for_each(|name| name.uses += 1);
        }
        if let Some(count) = said.disk.and_then(|disk| self.smallest.get_mut(usize::from(disk))) {
            *count += 1;
        }
        ControlFlow::Continue(())
    }

    fn remark(&mut self, _: Remark, _: Place) {}
}
