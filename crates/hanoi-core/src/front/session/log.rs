//! The log, and the form in which the page stores it. Every later release must read version 1:
//!
//! ```text
//! {"version":1,"puzzle":{…},"clock":4200,"log":[{"at":0,"do":"move","moves":"AC"},{"at":900,"do":"undo"}]}
//! ```

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::Game;
use crate::puzzle::{IllegalMove, Move, Peg, Puzzle};
use crate::solve::Oracle;

const VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("it has version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("it is damaged: {0}")]
    Json(#[from] serde_json::Error),
    #[error("it holds a move that cannot be made: {0}")]
    Move(#[from] IllegalMove),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Stored<'a> {
    version: u32,
    pub puzzle: Puzzle,
    pub clock: u64,
    pub log: Cow<'a, [Entry]>,
}

impl Stored<'_> {
    pub fn read(text: &str) -> Result<Self, StoreError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        match serde_json::from_str::<Versioned>(text)?.version {
            VERSION => Ok(serde_json::from_str(text)?),
            other => Err(StoreError::Version(other)),
        }
    }

    pub fn write(puzzle: &Puzzle, clock: u64, log: &[Entry]) -> String {
        let stored = Stored { version: VERSION, puzzle: puzzle.clone(), clock, log: log.into() };
        serde_json::to_string(&stored).expect("all keys are text")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    /// In milliseconds of play.
    pub at: u64,
    #[serde(rename = "do")]
    pub action: Action,
    #[serde(default, skip_serializing_if = "Pairs::is_empty")]
    pub moves: Pairs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Move,
    Refused,
    Hint,
    Undo,
    Redo,
    Restart,
    /// Moves made for the player, as one turn.
    Finish,
    /// More of them, in the same turn.
    FinishOn,
    /// Moves from a file, each a turn.
    Open,
}

impl Action {
    pub(super) fn makes_moves(self) -> bool {
        matches!(self, Self::Move | Self::Finish | Self::FinishOn | Self::Open)
    }
}

impl Entry {
    pub fn apply(&self, game: &mut Game) -> Result<(), IllegalMove> {
        let moves = self.moves.0.iter().copied();
        match self.action {
            Action::Move | Action::Open => game.play_all(moves, |_| false)?,
            Action::Finish => game.play_all(moves, |index| index > 0)?,
            Action::FinishOn => game.play_all(moves, |_| true)?,
            Action::Undo => _ = game.undo(),
            Action::Redo => _ = game.redo(),
            Action::Restart => game.restart(),
            Action::Refused | Action::Hint => {}
        }
        Ok(())
    }
}

/// Sources and targets, written as letters for the pegs' places: `ACAB` is two moves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Pairs(pub Vec<(Peg, Peg)>);

impl Pairs {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<Move> for Pairs {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().map(|step| (step.from, step.to)).collect())
    }
}

impl From<Pairs> for String {
    fn from(pairs: Pairs) -> Self {
        pairs.0.into_iter().flat_map(<[Peg; 2]>::from).map(|peg| char::from(b'A' + peg.0)).collect()
    }
}

impl TryFrom<String> for Pairs {
    type Error = &'static str;

    fn try_from(letters: String) -> Result<Self, Self::Error> {
        match letters.as_bytes().as_chunks() {
            (pairs, []) if letters.bytes().all(|letter| letter.is_ascii_uppercase()) => {
                Ok(Self(pairs.iter().map(|[from, to]| (Peg(from - b'A'), Peg(to - b'A'))).collect()))
            }
            _ => Err("moves are pairs of capital letters"),
        }
    }
}

/// One move, or one action that makes none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Row {
    pub milliseconds: u64,
    pub action: Action,
    /// The moves that stand after it.
    pub moves: usize,
    pub disk: Option<usize>,
    pub from: Option<String>,
    pub to: Option<String>,
    /// The proven fewest moves to the goal after it, where a short search finds them.
    pub distance: Option<String>,
}

pub(super) fn rows(puzzle: &Puzzle, log: &[Entry]) -> Vec<Row> {
    let (mut game, oracle) = (Game::new(puzzle.clone()), Oracle::new(puzzle));
    let name = |peg| puzzle.pegs().name(peg).to_owned();
    let mut rows = Vec::new();
    for entry in log.iter().flat_map(one_move_at_a_time) {
        let pair = entry.moves.0.first().copied();
        let top = pair.and_then(|(from, _)| game.position().by_disk().iter().position(|&peg| peg == from));
        entry.apply(&mut game).expect("the log has been played once");
        rows.push(Row {
            milliseconds: entry.at,
            action: if entry.action == Action::FinishOn { Action::Finish } else { entry.action },
            moves: game.moves().len(),
            disk: top.map(|index| index + 1),
            from: pair.map(|(from, _)| name(from)),
            to: pair.map(|(_, to)| name(to)),
            distance: oracle.distance(game.position()).moves().map(|moves| moves.to_string()),
        });
    }
    rows
}

/// Entries that do the same, and have at most one move each.
fn one_move_at_a_time(entry: &Entry) -> Vec<Entry> {
    if entry.moves.is_empty() {
        return vec![entry.clone()];
    }
    let single = |(index, &pair)| {
        let action = if entry.action == Action::Finish && index > 0 { Action::FinishOn } else { entry.action };
        Entry { at: entry.at, action, moves: Pairs(vec![pair]) }
    };
    entry.moves.0.iter().enumerate().map(single).collect()
}
