use super::{Graph, IllegalMove, MAX_PEGS, Move, Peg, Position};

/// Stands for no disk, and is larger than any.
const FLOOR: u16 = u16::MAX;

/// A position under a rule, kept so that a move is tested and made in constant time.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    graph: Graph,
    top: [u16; MAX_PEGS],
    /// The disk under each disk. Index 0 is unused.
    under: Vec<u16>,
}

impl Board {
    pub fn new(graph: &Graph, position: &Position) -> Self {
        let mut board = Self { graph: *graph, top: [FLOOR; MAX_PEGS], under: vec![FLOOR; position.disks() + 1] };
        for (index, peg) in position.by_disk().iter().enumerate().rev() {
            board.under[index + 1] = std::mem::replace(&mut board.top[peg.index()], index as u16 + 1);
        }
        board
    }

    /// Moves the top disk of `from`, which must be `named` if that is given.
    #[inline]
    pub fn play(&mut self, named: Option<u16>, from: Peg, to: Peg) -> Result<Move, IllegalMove> {
        if self.graph.allows(from, to) {
            let (disk, below) = (self.top[from.index()], self.top[to.index()]);
            if disk < below && named.is_none_or(|named| named == disk) {
                self.top[from.index()] = std::mem::replace(&mut self.under[usize::from(disk)], below);
                self.top[to.index()] = disk;
                return Ok(Move { disk, from, to });
            }
        }
        Err(self.objection(named, from, to))
    }

    #[cold]
    fn objection(&self, named: Option<u16>, from: Peg, to: Peg) -> IllegalMove {
        if from.max(to).index() >= self.graph.pegs() {
            return IllegalMove::UnknownPeg { peg: from.max(to) };
        }
        let top = self.top[from.index()];
        match named {
            _ if from == to => IllegalMove::SamePeg { peg: from },
            _ if top == FLOOR => IllegalMove::EmptyPeg { peg: from },
            Some(named) if named != top => IllegalMove::WrongDisk { named, top, peg: from },
            _ if !self.graph.allows(from, to) => IllegalMove::ForbiddenDirection { from, to },
            _ => IllegalMove::LargerOnSmaller { disk: top, smaller: self.top[to.index()], peg: to },
        }
    }

    /// A peg's disks, from the top down.
    pub fn stack(&self, peg: Peg) -> impl Iterator<Item = u16> + '_ {
        let disk = |disk: u16| (disk != FLOOR).then_some(disk);
        std::iter::successors(disk(self.top[peg.index()]), move |&above| disk(self.under[usize::from(above)]))
    }

    /// The peg that holds a disk.
    pub fn peg_of(&self, disk: u16) -> Option<Peg> {
        Peg::all(self.graph.pegs()).find(|&peg| self.stack(peg).find(|&other| other >= disk) == Some(disk))
    }

    pub fn position(&self) -> Position {
        let mut by_disk = vec![Peg(0); self.under.len() - 1];
        for peg in Peg::all(self.graph.pegs()) {
            let mut disk = self.top[peg.index()];
            while disk != FLOOR {
                by_disk[usize::from(disk) - 1] = peg;
                disk = self.under[usize::from(disk)];
            }
        }
        Position::trusted(self.graph.pegs(), by_disk)
    }
}
