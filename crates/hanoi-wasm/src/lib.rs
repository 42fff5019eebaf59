//! The library for the page. This crate converts values and holds no logic.
//!
//! Compound values cross as JSON, whose shapes `web/src/engine/types.ts` declares.

mod check;
mod convert;
mod learn;
mod play;

use convert::{Result, indices, json, read_puzzle};
use hanoi_core::internal::{triangle, words};
use hanoi_core::{BigUint, Limits};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The most disks whose positions the triangle shows one by one.
const TRIANGLE_DISKS: usize = 6;

/// A search's share of the 4 GiB that WebAssembly can address, and that a phone can spare.
fn limits() -> Limits {
    Limits::new().memory(1 << 30)
}

/// Checks a puzzle, and gives its allowed directions as pairs and in words.
#[wasm_bindgen]
pub fn describe(puzzle: &str) -> Result<String> {
    let puzzle = read_puzzle(puzzle)?;
    let pegs = || puzzle.pegs().iter();
    let pairs = pegs().flat_map(|from| pegs().map(move |to| (from, to)));
    let arcs: Vec<_> = pairs.filter(|&(from, to)| puzzle.allows(from, to)).map(<[_; 2]>::from).collect();
    json(&json!({
        "arcs": arcs.iter().map(|arc| indices(arc)).collect::<Vec<_>>(),
        "directions": words::directions(&puzzle),
    }))
}

/// Reads a position of a puzzle, such as `3 1/2/`, as the peg of each disk.
#[wasm_bindgen]
pub fn position(puzzle: &str, text: &str) -> Result<Vec<u8>> {
    Ok(indices(read_puzzle(puzzle)?.position(text)?.by_disk()))
}

/// Reads one of `length` steps, such as `2^63`, and gives its digits.
#[wasm_bindgen]
pub fn step(text: &str, length: &str) -> Result<String> {
    let step = words::step(text, &length.parse::<BigUint>()?, "move").map_err(|reason| JsError::new(&reason))?;
    Ok(step.to_string())
}

/// The triangle of a puzzle on three pegs.
#[wasm_bindgen(js_name = triangle)]
pub fn triangle_of(puzzle: &str) -> Result<String> {
    let puzzle = read_puzzle(puzzle)?;
    if puzzle.pegs().count() != 3 {
        return json(&());
    }
    let disks = puzzle.disks().min(TRIANGLE_DISKS);
    json(&json!({
        "disks": disks,
        "dots": triangle::positions(disks).map(|position| triangle::place(position.by_disk())).collect::<Vec<_>>(),
        "edges": triangle::edges(&puzzle, disks),
        "goal": triangle::place(puzzle.goal().by_disk()),
    }))
}
