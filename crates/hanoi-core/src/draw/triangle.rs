//! Where each position on three pegs lies in the Sierpiński triangle.
//!
//! The largest disk's peg picks one of the three corner triangles, the next disk one within that,
//! and so on. Two triangles touch where all smaller disks stand on the third peg.

use crate::puzzle::{Board, Move, Peg, Position, Puzzle};

/// Smaller disks than the largest so many shift a point by less than anyone can see.
const PLACED_DISKS: usize = 24;

/// Across and down, in a triangle whose side is 1.
pub type Point = (f64, f64);

/// The place of a position, given as the peg of each disk.
pub fn place(position: &[Peg]) -> Point {
    let position = &position[position.len().saturating_sub(PLACED_DISKS)..];
    let corners = [(0.0, 1.0), (0.5, 0.0), (1.0, 1.0)];
    let (mut corner_of, mut sum) = ([0, 1, 2], (0.0, 0.0));
    for (index, peg) in position.iter().enumerate().rev() {
        let ((x, y), weight) = (corners[corner_of[peg.index()]], f64::from(1u32 << index));
        sum = (sum.0 + x * weight, sum.1 + y * weight);
        corner_of.swap((peg.index() + 1) % 3, (peg.index() + 2) % 3);
    }
    let steps = f64::from((1u32 << position.len()) - 1).max(1.0);
    (sum.0 / steps, sum.1 / steps * 0.75f64.sqrt())
}

/// All positions of so many disks.
pub fn positions(disks: usize) -> impl Iterator<Item = Position> {
    let position =
        move |number: usize| (0..disks as u32).map(|disk| Peg((number / 3usize.pow(disk) % 3) as u8)).collect();
    (0..3usize.pow(disks as u32)).map(move |number| Position::trusted(3, position(number)))
}

/// The moves that a puzzle's rule allows among so many disks, as their two ends and whether they
/// can be taken back. Those that can are listed once.
pub fn edges(puzzle: &Puzzle, disks: usize) -> Vec<(Point, Point, bool)> {
    let mut edges = Vec::new();
    for position in positions(disks) {
        for (from, to) in puzzle.graph().arcs().filter(|&(from, to)| from < to || !puzzle.allows(to, from)) {
            let mut board = Board::new(puzzle.graph(), &position);
            if board.play(None, from, to).is_ok() {
                edges.push((place(position.by_disk()), place(board.position().by_disk()), puzzle.allows(to, from)));
            }
        }
    }
    edges
}

/// The places that legal moves pass, from the start to the last. Of more than `most`, an even
/// sample is taken.
pub fn path(start: &Position, moves: &[Move], most: usize) -> Vec<Point> {
    let mut position = start.clone();
    let mut points = vec![place(position.by_disk())];
    for stretch in moves.chunks(moves.len().div_ceil(most).max(1)) {
        stretch.iter().for_each(|&step| position.apply(step));
        points.push(place(position.by_disk()));
    }
    points
}
