//! The words of a prompt. They are part of what a seed promises.

use super::Prompt;
use crate::puzzle::{Peg, Position, Puzzle, Rule};

pub(super) fn write(puzzle: &Puzzle, form: Prompt) -> String {
    let pegs = puzzle.pegs();
    // In triples a number stands for a place only where no peg is named by one.
    let by_place = form == Prompt::Triples && pegs.by_number("0", 0).is_some();
    let name = |peg: Peg| if by_place { peg.index().to_string() } else { pegs.name(peg).to_owned() };
    let names: Vec<String> = pegs.iter().map(name).collect();
    let stacks = |position: &Position| -> String {
        names.iter().zip(position.stacks()).map(|(name, stack)| format!("\n  peg {name}: {stack:?}")).collect()
    };
    let arcs = || {
        puzzle.graph().arcs().map(|(from, to)| format!("{} to {}", name(from), name(to))).collect::<Vec<_>>().join(", ")
    };
    let rule = match puzzle.rule() {
        Rule::Classic => "A disk may move from any peg to any other.".into(),
        _ => format!("A disk may move only in these directions: {}.", arcs()),
    };
    let (from, to) = puzzle.graph().arcs().next().map_or_else(Default::default, |(from, to)| (name(from), name(to)));
    let quoted = |name: &str| {
        if name.bytes().all(|byte| byte.is_ascii_digit()) { name.to_owned() } else { format!("\"{name}\"") }
    };
    let format = match form {
        Prompt::Lines => format!(
            "Give your final answer between <answer> and </answer>, one move a line, each in the form\n\
             Move <disk> from <peg> to <peg>\n\
             For example, \"Move 1 from {from} to {to}\" moves disk 1."
        ),
        Prompt::Triples => format!(
            "Give your final answer as one list in the form\n\
             moves = [[disk, from peg, to peg], ...]\n\
             For example, [1, {}, {}] moves disk 1 from peg {from} to peg {to}.",
            quoted(&from),
            quoted(&to)
        ),
    };
    let disks = match puzzle.disks() {
        1 => "There is one disk, disk 1.".into(),
        disks => format!("There are {disks} disks, numbered from 1 (the smallest) to {disks} (the largest)."),
    };
    format!(
        "Solve this Tower of Hanoi puzzle in as few moves as possible.\n\n\
         The pegs, from left to right, are {}. {disks} A move takes the top disk of one peg and puts it on another. \
         A disk may never lie on a smaller one. {rule}\n\n\
         Each peg's disks are listed from bottom to top.\nStart:{}\nGoal:{}\n\n{format} Write out every move.",
        names.join(", "),
        stacks(puzzle.start()),
        stacks(puzzle.goal()),
    )
}
