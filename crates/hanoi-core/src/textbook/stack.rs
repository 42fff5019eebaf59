//! The method without recursion: three stacks, and a rule that picks each next move.
//!
//! Under the adjacent rule there are four actions, and two principles leave exactly one: never
//! a larger disk on a smaller, and never undo the last action. Under the classic rule the smallest
//! disk moves round in one direction on every other turn, and the turn between has one legal move.

use super::{MID, Tower};
use crate::puzzle::{Move, Peg, Position};

const LEFT: Peg = Peg(0);
const RIGHT: Peg = Peg(2);

/// Tells `visit` of every move and returns their number, or stops at its first error.
pub fn solve<E>(tower: Tower, visit: &mut impl FnMut(Move) -> Result<(), E>) -> Result<u64, E> {
    Stacks::new(tower).try_fold(0, |total, step| visit(step).map(|()| total + 1))
}

/// What keeps an action from being the next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bar {
    /// Its source stack is empty.
    Empty,
    /// It would put a larger disk on a smaller.
    LargerOnSmaller,
    /// It would undo the last move.
    Undo,
    /// It is the first move from the middle, and would take the tower to the other end.
    Parity,
}

/// The three stacks, as an iterator over the moves that empty one onto another.
#[derive(Clone, Debug)]
pub struct Stacks {
    tower: Tower,
    stacks: [Vec<u16>; 3],
    last: Option<Move>,
}

impl Stacks {
    /// The stacks before the first move.
    pub fn new(tower: Tower) -> Self {
        let mut stacks: [Vec<u16>; 3] = Default::default();
        stacks[tower.from.index()].extend((1..=tower.disks).rev());
        Self { tower, stacks, last: None }
    }

    /// The stacks in a position along the way, which `last` led to.
    pub(crate) fn at(tower: Tower, position: &Position, last: Option<Move>) -> Self {
        let mut stacks = position.stacks().into_iter();
        Self { tower, stacks: std::array::from_fn(|_| stacks.next().unwrap_or_default()), last }
    }

    /// The disks on each stack, bottom first.
    pub fn stacks(&self) -> [&[u16]; 3] {
        self.stacks.each_ref().map(Vec::as_slice)
    }

    /// The adjacent rule's four actions as `(from, to, bar)`. The one without a bar comes next.
    pub fn actions(&self) -> [(Peg, Peg, Option<Bar>); 4] {
        [(LEFT, MID), (MID, LEFT), (MID, RIGHT), (RIGHT, MID)].map(|(from, to)| (from, to, self.bar(from, to)))
    }

    fn bar(&self, from: Peg, to: Peg) -> Option<Bar> {
        match (self.top(from), self.top(to), self.last) {
            (None, _, _) => Some(Bar::Empty),
            (Some(disk), Some(below), _) if disk > below => Some(Bar::LargerOnSmaller),
            (_, _, Some(last)) if (last.to, last.from) == (from, to) => Some(Bar::Undo),
            (_, _, None) if from == MID && to != self.first_target() => Some(Bar::Parity),
            _ => None,
        }
    }

    fn adjacent_action(&self) -> Option<(Peg, Peg)> {
        self.actions().into_iter().find_map(|(from, to, bar)| bar.is_none().then_some((from, to)))
    }

    fn classic_action(&self) -> Option<(Peg, Peg)> {
        let smallest = Peg::all(3).find(|&peg| self.top(peg) == Some(1))?;
        let ahead = |places: u8| Peg((smallest.0 + places) % 3);
        if self.last.is_none_or(|last| last.disk != 1) {
            let direction = 3 + self.first_target().0 - self.tower.from.0;
            return Some((smallest, ahead(direction)));
        }
        let (a, b) = (ahead(1), ahead(2));
        Some(if self.bar(a, b).is_none() { (a, b) } else { (b, a) })
    }

    /// Given a choice, disk 1 first goes to the goal of an odd tower, and away from an even one's.
    fn first_target(&self) -> Peg {
        let Tower { disks, from, to, .. } = self.tower;
        if disks % 2 == 1 { to } else { from.third(to) }
    }

    fn top(&self, peg: Peg) -> Option<u16> {
        self.stacks[peg.index()].last().copied()
    }
}

impl Iterator for Stacks {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        if self.stacks[self.tower.to.index()].len() == usize::from(self.tower.disks) {
            return None;
        }
        let (from, to) = if self.tower.adjacent { self.adjacent_action() } else { self.classic_action() }?;
        let disk = self.stacks[from.index()].pop()?;
        self.stacks[to.index()].push(disk);
        self.last = Some(Move { disk, from, to });
        self.last
    }
}
