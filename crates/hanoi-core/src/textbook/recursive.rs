//! The recursive method: clear the way for the largest disk, move it, and put the rest back on it.

use num_bigint::BigUint;

use super::{MID, Tower};
use crate::puzzle::Move;

/// One line in the body of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A call for the smaller disks, which may be none.
    Call(Tower),
    /// A move of the call's largest disk.
    Move(Move),
}

/// Tells `visit` of every move and returns their number, or stops at its first error.
pub fn solve<E>(tower: Tower, visit: &mut impl FnMut(Move) -> Result<(), E>) -> Result<u64, E> {
    let mut total = 0;
    for step in body(tower) {
        total += match step {
            Step::Call(smaller) if smaller.disks == 0 => 0,
            Step::Call(smaller) => solve(smaller, visit)?,
            Step::Move(step) => visit(step).map(|()| 1)?,
        };
    }
    Ok(total)
}

/// What one call does: three steps, or five from end to end under the adjacent rule.
#[inline]
pub fn body(tower: Tower) -> impl Iterator<Item = Step> {
    let Tower { disks, from, to, .. } = tower;
    let smaller = |from, to| Some(Step::Call(Tower { disks: disks - 1, from, to, ..tower }));
    let largest = |from, to| Some(Step::Move(Move { disk: disks, from, to }));
    let steps = if disks == 0 {
        [None; 5]
    } else if tower.crosses_the_middle() {
        [smaller(from, to), largest(from, MID), smaller(to, from), largest(MID, to), smaller(from, to)]
    } else {
        let spare = from.third(to);
        [smaller(from, spare), largest(from, to), smaller(spare, to), None, None]
    };
    steps.into_iter().map_while(|step| step)
}

/// The number of moves that a call makes: 2^n − 1, 3^n − 1, or half that to or from the middle.
pub fn cost(tower: Tower) -> BigUint {
    let less_one = |base: u8| BigUint::from(base).pow(tower.disks.into()) - 1u8;
    match (tower.adjacent, tower.crosses_the_middle()) {
        (false, _) => less_one(2),
        (true, true) => less_one(3),
        (true, false) => less_one(3) / 2u8,
    }
}
