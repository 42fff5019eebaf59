//! The page names a peg by its index, and writes a position as the peg of each disk.

use hanoi_core::{Move, Peg, Pegs, Position, Puzzle, Rule};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::JsError;

pub type Result<T> = std::result::Result<T, JsError>;

#[derive(Deserialize, Serialize)]
pub struct PagePuzzle {
    pegs: Vec<String>,
    rule: PageRule,
    start: Vec<u8>,
    goal: Vec<u8>,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged)]
enum PageRule {
    Named(String),
    Arcs(Vec<(u8, u8)>),
}

impl From<&Puzzle> for PagePuzzle {
    fn from(puzzle: &Puzzle) -> Self {
        let rule = match puzzle.rule() {
            Rule::Arcs(arcs) => PageRule::Arcs(arcs.iter().map(|&(from, to)| (index(from), index(to))).collect()),
            named => PageRule::Named(named.name().unwrap_or_default().into()),
        };
        let [start, goal] = [puzzle.start(), puzzle.goal()].map(|end| indices(end.by_disk()));
        Self { pegs: puzzle.pegs().names().into(), rule, start, goal }
    }
}

pub fn read_puzzle(text: &str) -> Result<Puzzle> {
    let PagePuzzle { pegs, rule, start, goal } = serde_json::from_str(text)?;
    let pegs = Pegs::named(pegs)?;
    let rule = match rule {
        PageRule::Named(name) => name.parse()?,
        PageRule::Arcs(arcs) => Rule::Arcs(arcs.into_iter().map(|(from, to)| (Peg::new(from), Peg::new(to))).collect()),
    };
    let (start, goal) = (read_position(&pegs, &start)?, read_position(&pegs, &goal)?);
    Ok(Puzzle::new(pegs, rule, start, goal)?)
}

pub fn read_position(pegs: &Pegs, by_disk: &[u8]) -> Result<Position> {
    Ok(Position::from_disks(pegs.count(), by_disk.iter().copied().map(Peg::new).collect())?)
}

pub fn index(peg: Peg) -> u8 {
    peg.index() as u8
}

pub fn indices(pegs: &[Peg]) -> Vec<u8> {
    pegs.iter().copied().map(index).collect()
}

pub fn page_move(step: Move) -> Value {
    json!({"disk": step.disk, "from": index(step.from), "to": index(step.to)})
}

pub fn json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}
