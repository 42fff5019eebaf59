//! A textbook method, line by line.

use hanoi_core::internal::lesson::{self, MOST_DISKS, Method};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, indices, json};

#[wasm_bindgen]
pub struct Lesson(lesson::Lesson);

#[wasm_bindgen]
impl Lesson {
    #[wasm_bindgen(constructor)]
    pub fn new(disks: usize, adjacent: bool, recursive: bool) -> Result<Self> {
        let lesson = lesson::Lesson::new(disks, adjacent, if recursive { Method::Recursive } else { Method::Stack });
        lesson.map(Self).ok_or_else(|| JsError::new(&format!("a lesson has 1 to {MOST_DISKS} disks")))
    }

    pub fn view(&self) -> Result<String> {
        let playback = self.0.playback();
        json(&json!({
            "position": indices(playback.position().by_disk()),
            "step": playback.step().to_string(),
            "length": playback.length().to_string(),
            "linesRun": self.0.lines_run(),
            "atEnd": self.0.is_at_end(),
            "beat": self.0.beat(),
            "tree": self.0.tree(),
            "recurrence": self.0.recurrence(),
        }))
    }

    pub fn step(&mut self, forward: bool, by_line: bool) {
        match (forward, by_line) {
            (true, true) => self.0.next_line(),
            (true, false) => self.0.next_move(),
            (false, true) => self.0.previous_line(),
            (false, false) => self.0.previous_move(),
        }
    }

    pub fn jump(&mut self, step: &str, lines: usize) -> Result<bool> {
        Ok(self.0.jump(step.parse()?, lines))
    }
}
