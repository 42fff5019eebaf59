use num_bigint::BigUint;
use num_traits::Zero;

use super::shape::{Arena, Part, Task};

/// A place between two moves of a plan. Its stack is explicit, as plans are 10,000 tasks deep.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    /// The tasks under way, outermost first, each with the index of its next part.
    frames: Vec<(Task, usize)>,
}

impl Cursor {
    pub fn new(task: Task) -> Self {
        Self { frames: vec![(task, 0)] }
    }

    /// Goes `moves` further without making them, and tells `passed` of each part jumped over.
    pub fn skip(&mut self, arena: &Arena, mut moves: BigUint, mut passed: impl FnMut(Part)) {
        while !moves.is_zero() {
            let Some(part) = self.next_where(arena, |task| arena[task].length <= moves) else { break };
            match part {
                Part::Move(_) => moves -= 1u8,
                Part::Task(task) => moves -= &arena[task].length,
            }
            passed(part);
        }
    }

    /// The next move, or the largest whole task of at most `most` moves that begins here.
    pub fn next(&mut self, arena: &Arena, most: u64) -> Option<Part> {
        self.next_where(arena, |task| arena[task].short_length <= most.min(u64::MAX - 1))
    }

    fn next_where(&mut self, arena: &Arena, fits: impl Fn(Task) -> bool) -> Option<Part> {
        loop {
            let (task, index) = self.frames.last_mut()?;
            let Some(&part) = arena[*task].parts.get(*index) else {
                self.frames.pop();
                continue;
            };
            *index += 1;
            match task.place(part) {
                Part::Task(inner) if !fits(inner) => self.frames.push((inner, 0)),
                part => return Some(part),
            }
        }
    }

    /// The tasks that hold the part returned last, outermost first.
    pub fn tasks(&self) -> impl Iterator<Item = Task> + '_ {
        self.frames.iter().map(|&(task, _)| task)
    }
}
