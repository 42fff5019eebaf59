//! The 36 ways to pass three pegs to two recursive calls each print a different list, so the list
//! shows which call has which arguments swapped.

use crate::notation::read::Said;
use crate::puzzle::Peg;

const ROLES: [&str; 3] = ["source", "target", "spare"];

/// For a call's source, target and spare, which of its caller's three it is given.
type Order = [usize; 3];

const ORDERS: [Order; 6] = [[0, 2, 1], [0, 1, 2], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
const RIGHT: [Order; 2] = [[0, 2, 1], [2, 1, 0]];

/// The hint, if a wrong recursion on this many disks begins with these moves. `ends` are the
/// starts and goals to consider, the likeliest first.
pub(super) fn explain(moves: &[Said], disks: u16, ends: impl Iterator<Item = (Peg, Peg)>) -> Option<String> {
    let programs =
        ends.flat_map(|ends| ORDERS.into_iter().flat_map(move |first| ORDERS.map(|second| (ends, [first, second]))));
    let prints_them = |&((from, to), calls): &((Peg, Peg), [Order; 2])| {
        prints(disks, [from, to, from.third(to)], calls, &mut moves.iter())
    };
    let misplaced =
        |calls: [Order; 2]| calls.as_flattened().iter().zip(RIGHT.as_flattened()).filter(|(a, b)| a != b).count();
    let (_, calls) = programs.filter(prints_them).min_by_key(|&(_, calls)| misplaced(calls))?;
    let faults: Vec<String> = ["first", "second"]
        .into_iter()
        .zip(calls)
        .zip(RIGHT)
        .filter_map(|((which, given), right)| describe(which, given, right))
        .collect();
    (!faults.is_empty()).then(|| format!("this is what the recursion prints when {}", faults.join(", and ")))
}

/// Whether the program's moves agree with these for as long as they last.
fn prints<'a>(
    disks: u16,
    pegs: [Peg; 3],
    calls: [Order; 2],
    moves: &mut impl ExactSizeIterator<Item = &'a Said>,
) -> bool {
    if disks == 0 || moves.len() == 0 {
        return true;
    }
    let agrees = |said: &Said| (said.from, said.to) == (pegs[0], pegs[1]) && said.disk.is_none_or(|disk| disk == disks);
    prints(disks - 1, calls[0].map(|role| pegs[role]), calls, moves)
        && moves.next().is_none_or(agrees)
        && prints(disks - 1, calls[1].map(|role| pegs[role]), calls, moves)
}

fn describe(which: &str, given: Order, right: Order) -> Option<String> {
    let wrong: Vec<&str> = (0..3).filter(|&place| given[place] != right[place]).map(|place| ROLES[place]).collect();
    let fault = match wrong[..] {
        [] => return None,
        [a, b] => format!("its {a} and {b} arguments swapped"),
        _ => "all three peg arguments out of place".into(),
    };
    let route = |order: Order| format!("from {} to {}", ROLES[order[0]], ROLES[order[1]]);
    Some(format!(
        "the {which} recursive call has {fault} (it moves the smaller disks {}, not {})",
        route(given),
        route(right)
    ))
}
