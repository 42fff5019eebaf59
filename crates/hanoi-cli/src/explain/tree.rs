//! The recursive method: its calls as a tree, and the recurrence that counts their moves.

use std::io::{self, Write};

use hanoi_core::textbook::Tower;
use hanoi_core::textbook::recursive::{Step, body, cost};
use hanoi_core::{BigUint, Pegs};

use crate::text::{counted, move_line, rounded};

/// The calls at the deepest level shown.
pub fn least_lines(tower: Tower, depth: u16) -> BigUint {
    let levels = u32::from(depth.min(tower.disks()));
    if tower.is_adjacent() { BigUint::from(3u8).pow(levels) / 2u8 } else { BigUint::from(2u8).pow(levels) }
}

pub fn write(out: &mut dyn Write, tower: Tower, pegs: &Pegs, depth: u16) -> io::Result<()> {
    if tower.disks() == 0 {
        return writeln!(out, "No disk has to move, so there is no call to make: T(0) = 0.");
    }
    Tree { out, pegs, made: BigUint::ZERO, indent: String::new() }.call(tower, depth)?;
    writeln!(out, "\n{}", recurrence(tower))
}

struct Tree<'a> {
    out: &'a mut dyn Write,
    pegs: &'a Pegs,
    /// The moves before the current line.
    made: BigUint,
    indent: String,
}

impl Tree<'_> {
    fn call(&mut self, tower: Tower, depth: u16) -> io::Result<()> {
        let (moves, from, to) = (cost(tower), self.pegs.name(tower.from()), self.pegs.name(tower.to()));
        write!(
            self.out,
            "{} {from} → {to}  ({})",
            counted(tower.disks(), "disk"),
            counted(rounded(&moves, 40), "move")
        )?;
        if depth == 0 {
            self.made += moves;
            return writeln!(self.out, " …");
        }
        writeln!(self.out)?;
        let steps: Vec<Step> =
            body(tower).filter(|step| !matches!(step, Step::Call(smaller) if smaller.disks() == 0)).collect();
        for (index, &step) in steps.iter().enumerate() {
            let (branch, below) = if index + 1 == steps.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            write!(self.out, "{}{branch}", self.indent)?;
            match step {
                Step::Move(step) => {
                    self.made += 1u8;
                    writeln!(self.out, "{}. {}", rounded(&self.made, 40), move_line(step, self.pegs))?;
                }
                Step::Call(smaller) => {
                    self.indent.push_str(below);
                    self.call(smaller, depth - 1)?;
                    self.indent.truncate(self.indent.len() - below.len());
                }
            }
        }
        Ok(())
    }
}

fn recurrence(tower: Tower) -> String {
    const ACROSS: &str = "From end to end, the smaller disks cross three times and the largest moves twice:\n  \
                          T(0) = 0,  T(n) = 3 T(n − 1) + 2,  so T(n) = 3^n − 1";
    let (n, moves) = (tower.disks(), cost(tower));
    if !tower.is_adjacent() {
        format!(
            "The smaller disks move twice, and the largest once between them:\n  \
             T(0) = 0,  T(n) = 2 T(n − 1) + 1,  so T(n) = 2^n − 1\n  T({n}) = 2^{n} − 1 = {moves}"
        )
    } else if tower.crosses_the_middle() {
        format!("{ACROSS}\n  T({n}) = 3^{n} − 1 = {moves}")
    } else {
        format!(
            "{ACROSS}\nTo or from the middle, they cross once and go half way once, and the largest moves once:\n  \
             H(0) = 0,  H(n) = T(n − 1) + 1 + H(n − 1),  so H(n) = (3^n − 1)/2\n  H({n}) = (3^{n} − 1)/2 = {moves}"
        )
    }
}
