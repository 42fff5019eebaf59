//! The parts that a plan is made of.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::puzzle::{MAX_PEGS, Move, Peg};

/// Shapes up to this length also keep their moves in a flat list, so walks need not enter them.
pub(crate) const FLAT_MOVES: u64 = 512;

/// A renaming of pegs, four bits for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PegMap(u64);

impl PegMap {
    pub const IDENTITY: Self = Self(0xfedc_ba98_7654_3210);

    /// Takes peg 0 to the first of these, peg 1 to the second, and so on.
    pub fn new(images: impl IntoIterator<Item = Peg>) -> Self {
        Self(images.into_iter().enumerate().map(|(index, peg)| u64::from(peg.0) << (4 * index)).sum())
    }

    #[inline]
    pub fn get(self, peg: Peg) -> Peg {
        Peg((self.0 >> (4 * peg.0)) as u8 & 15)
    }

    fn after(self, inner: Self) -> Self {
        if self == Self::IDENTITY {
            return inner;
        }
        Self::new(Peg::all(MAX_PEGS).map(|peg| self.get(inner.get(peg))))
    }
}

/// A shape applied to real disks and pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Task {
    pub shape: u32,
    /// Added to each of the shape's disks.
    pub offset: u16,
    pub map: PegMap,
}

impl Task {
    /// The same shape on larger disks and other pegs.
    pub fn moved(self, offset: u16, map: PegMap) -> Self {
        Self { shape: self.shape, offset: self.offset + offset, map: map.after(self.map) }
    }

    #[inline]
    pub fn place_move(self, step: Move) -> Move {
        Move { disk: step.disk + self.offset, from: self.map.get(step.from), to: self.map.get(step.to) }
    }

    /// A part of this task's shape, on this task's disks and pegs.
    pub fn place(self, part: Part) -> Part {
        match part {
            Part::Move(step) => Part::Move(self.place_move(step)),
            Part::Task(task) => Part::Task(task.moved(self.offset, self.map)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Move(Move),
    Task(Task),
}

/// A way to move the disks from 1 to `disks`, as moves and smaller tasks.
#[derive(Debug)]
pub(crate) struct Shape {
    pub disks: u16,
    /// Where these disks begin as a tower. `None`: as in the puzzle's start.
    pub from: Option<Peg>,
    /// Where they end as a tower. `None`: as in the puzzle's goal.
    pub to: Option<Peg>,
    /// For a shape that a search found, the peg on which each disk ends. `from` and `to` then say nothing.
    pub found_end: Option<Vec<Peg>>,
    pub parts: Vec<Part>,
    pub length: BigUint,
    /// The length, or `u64::MAX` for anything longer.
    pub short_length: u64,
    /// All its moves, if it has at most [`FLAT_MOVES`].
    pub flat: Vec<Move>,
}

/// Shapes, each after all that it refers to.
#[derive(Debug, Default)]
pub(crate) struct Arena {
    pub shapes: Vec<Shape>,
}

impl Arena {
    pub fn add(&mut self, disks: usize, from: Option<Peg>, to: Option<Peg>, parts: Vec<Part>) -> Task {
        let mut length = BigUint::ZERO;
        for part in &parts {
            match *part {
                Part::Move(_) => length += 1u8,
                Part::Task(task) => length += &self[task].length,
            }
        }
        let short_length = length.to_u64().unwrap_or(u64::MAX);
        let mut flat = Vec::new();
        if short_length <= FLAT_MOVES {
            parts.iter().for_each(|&part| self.flatten(part, &mut flat));
        }
        self.shapes.push(Shape { disks: disks as u16, from, to, found_end: None, parts, length, short_length, flat });
        Task { shape: self.shapes.len() as u32 - 1, offset: 0, map: PegMap::IDENTITY }
    }

    /// Adds a shape that a search found, which leaves the smallest disks on these pegs.
    pub fn add_found(&mut self, end: Vec<Peg>, parts: Vec<Part>) -> Task {
        let task = self.add(end.len(), None, None, parts);
        self.shapes[task.shape as usize].found_end = Some(end);
        task
    }

    /// Appends the moves of a part that has at most [`FLAT_MOVES`].
    pub fn flatten(&self, part: Part, moves: &mut Vec<Move>) {
        match part {
            Part::Move(step) => moves.push(step),
            Part::Task(Task { shape, offset: 0, map: PegMap::IDENTITY }) => {
                moves.extend_from_slice(&self.shapes[shape as usize].flat);
            }
            Part::Task(task) => moves.extend(self[task].flat.iter().map(|&step| task.place_move(step))),
        }
    }

    pub fn short_length(&self, part: Part) -> u64 {
        match part {
            Part::Move(_) => 1,
            Part::Task(task) => self[task].short_length,
        }
    }

    /// The indices of the task's disks in a position.
    pub fn disks(&self, task: Task) -> Range<usize> {
        usize::from(task.offset)..usize::from(task.offset + self[task].disks)
    }
}

impl std::ops::Index<Task> for Arena {
    type Output = Shape;

    fn index(&self, task: Task) -> &Shape {
        &self.shapes[task.shape as usize]
    }
}
