//! A game, and the searches that advise it.

use hanoi_core::internal::session::{Session, Way};
use hanoi_core::internal::{standing, triangle};
use hanoi_core::{BigUint, Peg};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::convert::{PagePuzzle, Result, indices, json, page_move, read_position, read_puzzle};

/// The most points of a path on the triangle.
const PATH_POINTS: usize = 4096;

/// Searches for the way from a position to a puzzle's goal.
#[wasm_bindgen]
pub fn way(puzzle: &str, position: &[u8], insists: bool) -> Result<String> {
    let puzzle = read_puzzle(puzzle)?;
    json(&Way::find(&puzzle, &read_position(puzzle.pegs(), position)?, crate::limits(), insists))
}

/// A stored game's log.
#[wasm_bindgen]
pub fn rows(stored: &str) -> Result<String> {
    json(&Session::restore(stored)?.rows())
}

#[wasm_bindgen]
pub struct Game(Session);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &str) -> Result<Self> {
        Ok(Self(Session::new(read_puzzle(puzzle)?)))
    }

    pub fn restore(stored: &str) -> Result<Self> {
        Ok(Self(Session::restore(stored)?))
    }

    pub fn store(&self) -> String {
        self.0.store()
    }

    /// The game as the terminal saves it.
    pub fn list(&self) -> String {
        self.0.game().to_list()
    }

    pub fn puzzle(&self) -> Result<String> {
        json(&PagePuzzle::from(self.0.game().puzzle()))
    }

    #[wasm_bindgen(getter)]
    pub fn clock(&self) -> f64 {
        self.0.clock as f64
    }

    #[wasm_bindgen(setter)]
    pub fn set_clock(&mut self, milliseconds: f64) {
        self.0.clock = milliseconds as u64;
    }

    pub fn view(&self) -> Result<String> {
        let (game, standing, way) = (self.0.game(), self.0.standing(), self.0.way());
        let has_triangle = game.puzzle().pegs().count() == 3;
        json(&json!({
            "position": indices(game.position().by_disk()),
            "moves": game.moves().len(),
            "solved": game.is_solved(),
            "ending": self.0.ending(),
            "canRedo": game.can_redo(),
            "hasLog": self.0.has_log(),
            "attemptBegan": self.0.attempt_began(),
            "fewestLabel": standing.fewest_label(),
            "fewest": standing.fewest(),
            "outlook": standing.outlook(),
            "onCourse": standing.detour().map(|detour| detour == BigUint::ZERO),
            "way": {
                "pending": way.is_pending(),
                "hasNext": way.has_next(),
                "whole": way.is_whole(),
                "tooLong": way.is_too_long(),
                "obstacle": way.obstacle(),
            },
            "path": has_triangle.then(|| triangle::path(game.puzzle().start(), game.moves(), PATH_POINTS)),
        }))
    }

    pub fn advise(&mut self, way: &str) -> Result<()> {
        self.0.advise(serde_json::from_str(way)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = adviseOnStart)]
    pub fn advise_on_start(&mut self, way: &str) -> Result<()> {
        self.0.advise_on_start(serde_json::from_str(way)?);
        Ok(())
    }

    pub fn allows(&self, from: u8, to: u8) -> bool {
        self.0.game().check(Peg::new(from), Peg::new(to)).is_ok()
    }

    /// Makes a move, and gives the refusal if there is one.
    pub fn play(&mut self, from: u8, to: u8) -> Option<String> {
        let illegal = self.0.play(Peg::new(from), Peg::new(to)).err()?;
        Some(standing::refusal(illegal, self.0.game().puzzle().pegs()))
    }

    pub fn undo(&mut self) -> usize {
        self.0.undo()
    }

    pub fn redo(&mut self) -> usize {
        self.0.redo()
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    pub fn hint(&mut self) -> Result<String> {
        json(&self.0.hint().map(|(step, sentence)| json!({"move": page_move(step), "sentence": sentence})))
    }

    pub fn finish(&mut self, at_once: bool, goes_on: bool) {
        self.0.finish(if at_once { usize::MAX } else { 1 }, goes_on);
    }
}
