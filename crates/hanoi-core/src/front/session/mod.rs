//! A game with a timed log of all that was done in it. The log is the game: storing it keeps the
//! position, the turns to undo and those to redo.

mod log;
mod way;

pub use log::{Action, Row, StoreError};
use log::{Entry, Pairs, Stored};
pub use way::Way;

use super::standing::{self, Prospect, Standing};
use crate::Game;
use crate::puzzle::{IllegalMove, Move, Peg, Puzzle};

pub struct Session {
    game: Game,
    log: Vec<Entry>,
    /// The milliseconds played, which the front end keeps up to date.
    pub clock: u64,
    at_start: Prospect,
    /// The way on from the present position.
    way: Way,
}

impl Session {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { game: Game::new(puzzle), log: Vec::new(), clock: 0, at_start: Prospect::Pending, way: Way::default() }
    }

    /// Goes on with a game from elsewhere, whose moves have no times.
    pub fn resuming(game: Game) -> Self {
        let moves: Pairs = game.moves().iter().copied().collect();
        let new = Self::new(game.puzzle().clone());
        Self { game, log: vec![Entry { at: 0, action: Action::Open, moves }], ..new }
    }

    /// Reads what [`store`](Self::store) wrote, in this or an earlier release.
    pub fn restore(text: &str) -> Result<Self, StoreError> {
        let Stored { puzzle, clock, log, .. } = Stored::read(text)?;
        let mut session = Self { clock, ..Self::new(puzzle) };
        for entry in log.iter() {
            entry.apply(&mut session.game)?;
        }
        Ok(Self { log: log.into_owned(), ..session })
    }

    pub fn store(&self) -> String {
        Stored::write(self.game.puzzle(), self.clock, &self.log)
    }

    /// The log for a spreadsheet. On four pegs and more, each distance may need a short search.
    pub fn rows(&self) -> Vec<Row> {
        log::rows(self.game.puzzle(), &self.log)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn standing(&self) -> Standing<'_> {
        Standing { game: &self.game, at_start: self.at_start.clone(), from_here: self.way.prospect.clone() }
    }

    pub fn way(&self) -> &Way {
        &self.way
    }

    pub fn has_log(&self) -> bool {
        !self.log.is_empty()
    }

    /// The clock's reading when the present attempt began.
    pub fn attempt_began(&self) -> u64 {
        self.log.iter().rfind(|entry| entry.action == Action::Restart).map_or(0, |entry| entry.at)
    }

    /// What is said once the goal is reached by a move.
    pub fn ending(&self) -> Option<String> {
        if !self.game.is_solved() || self.game.moves().is_empty() {
            return None;
        }
        let last_mover = self.log.iter().map(|entry| entry.action).rfind(|action| action.makes_moves());
        let was_helped = matches!(last_mover, Some(Action::Finish | Action::FinishOn));
        Some(if was_helped { self.standing().finished() } else { self.standing().congratulation() })
    }

    /// Takes what a search found for the start.
    pub fn advise_on_start(&mut self, way: Way) {
        self.at_start = way.prospect;
    }

    /// Takes what a search found for the present position.
    pub fn advise(&mut self, way: Way) {
        if self.game.moves().is_empty() && way.prospect != Prospect::Unknown {
            self.at_start = way.prospect.clone();
        }
        self.way = way;
    }

    pub fn play(&mut self, from: Peg, to: Peg) -> Result<Move, IllegalMove> {
        let result = self.game.play(from, to);
        self.note(if result.is_ok() { Action::Move } else { Action::Refused }, Pairs(vec![(from, to)]));
        if result.is_ok() {
            self.way.follow(from, to);
        }
        result
    }

    /// Gives the number of moves taken back.
    pub fn undo(&mut self) -> usize {
        let moves = self.game.undo().len();
        if moves > 0 {
            self.jumped(Action::Undo);
        }
        moves
    }

    /// Gives the number of moves made again.
    pub fn redo(&mut self) -> usize {
        let moves = self.game.redo().len();
        if moves > 0 {
            self.jumped(Action::Redo);
        }
        moves
    }

    pub fn restart(&mut self) {
        self.game.restart();
        self.jumped(Action::Restart);
    }

    /// The next move of the way, if that is known, and the sentence that gives it.
    pub fn hint(&mut self) -> Option<(Move, String)> {
        let &(from, to) = self.way.ahead.0.first()?;
        let step = self.game.check(from, to).ok()?;
        self.note(Action::Hint, Pairs(vec![(from, to)]));
        Some((step, standing::hint(step, self.game.puzzle().pegs())))
    }

    /// Makes up to `most` moves of the way. With `goes_on` they join the last turn, so that one
    /// undo takes back a whole finish.
    pub fn finish(&mut self, most: usize, goes_on: bool) {
        let Some(moves) = self.way.take(most) else { return };
        let entry = Entry { at: self.clock, action: if goes_on { Action::FinishOn } else { Action::Finish }, moves };
        entry.apply(&mut self.game).expect("the way leads on from this position");
        self.log.push(entry);
    }

    fn jumped(&mut self, action: Action) {
        self.way = Way::default();
        self.note(action, Pairs::default());
    }

    fn note(&mut self, action: Action, moves: Pairs) {
        self.log.push(Entry { at: self.clock, action, moves });
    }
}
