use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::pegs::{check_count, is_number};
use super::{MAX_DISKS, Move, Peg, Pegs, PuzzleError, common_peg};

/// Where every disk stands. It holds only each disk's peg, so it cannot be illegal.
///
/// It prints and serializes as stacks, bottom first, and is read back from both.
///
/// ```
/// use hanoi_core::{Peg, Position};
///
/// let position = Position::from_stacks(&[vec![3, 1], vec![2], vec![]])?;
/// assert_eq!(position.by_disk(), [0, 1, 0].map(Peg::new));
/// assert_eq!(position.to_string(), "[[3,1],[2],[]]");
/// assert_eq!(position, "3 1/2/".parse()?);
/// # Ok::<(), hanoi_core::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pegs: u8,
    by_disk: Vec<Peg>,
}

impl Position {
    /// From the peg of each disk, disk 1 first.
    pub fn from_disks(pegs: usize, by_disk: Vec<Peg>) -> Result<Self, PuzzleError> {
        check_count(pegs)?;
        check_disks(by_disk.len())?;
        match by_disk.iter().find(|peg| peg.index() >= pegs) {
            Some(peg) => Err(PuzzleError::PegOutOfRange { index: peg.index(), pegs }),
            None => Ok(Self::trusted(pegs, by_disk)),
        }
    }

    /// All disks on one of `pegs` pegs.
    pub fn tower(disks: usize, pegs: usize, on: Peg) -> Result<Self, PuzzleError> {
        check_disks(disks)?;
        Self::from_disks(pegs, vec![on; disks])
    }

    /// From a stack for each peg, bottom first. Top first is read too where all stacks agree on
    /// it, as it can mean only one thing.
    pub fn from_stacks(stacks: &[impl AsRef<[u16]>]) -> Result<Self, PuzzleError> {
        check_count(stacks.len())?;
        let stacks = || stacks.iter().map(AsRef::as_ref);
        let largest = stacks().flatten().max().map_or(0, |&disk| usize::from(disk));
        check_disks(largest)?;
        let mut by_disk = vec![None; largest];
        for (peg, stack) in (0..).map(Peg).zip(stacks()) {
            for &disk in stack {
                let index = usize::from(disk).checked_sub(1).ok_or(PuzzleError::DiskZero)?;
                if by_disk[index].replace(peg).is_some() {
                    return Err(PuzzleError::RepeatedDisk(disk.into()));
                }
            }
        }
        if let Some(index) = by_disk.iter().position(Option::is_none) {
            return Err(PuzzleError::MissingDisk { missing: index + 1, largest });
        }
        let rising = stacks().flat_map(|stack| stack.windows(2)).find(|pair| pair[0] < pair[1]);
        if let Some(pair) = rising.filter(|_| !stacks().all(<[u16]>::is_sorted)) {
            return Err(PuzzleError::LargerOnSmaller { upper: pair[1].into(), lower: pair[0].into() });
        }
        Ok(Self::trusted(stacks().len(), by_disk.into_iter().flatten().collect()))
    }

    pub(crate) fn trusted(pegs: usize, by_disk: Vec<Peg>) -> Self {
        Self { pegs: pegs as u8, by_disk }
    }

    /// Whether a text is meant as stacks, rightly written or not.
    pub(crate) fn is_stacks(text: &str) -> bool {
        text.trim().starts_with('[') || text.contains('/')
    }

    /// Reads `3 1/2/`, `[[3,1],[2],[]]` or `by-disk:A,B,A`. `None` if the text is not meant as
    /// any of them.
    pub(crate) fn parse(text: &str, pegs: &Pegs) -> Option<Result<Self, PuzzleError>> {
        if let Some(names) = text.strip_prefix("by-disk:") {
            let names = names.split(',').filter(|_| !names.trim().is_empty());
            let by_disk: Result<_, _> = names.map(|name| pegs.find(name)).collect();
            return Some(by_disk.and_then(|by_disk| Self::from_disks(pegs.count(), by_disk)));
        }
        Self::is_stacks(text).then(|| {
            let stacks = parse_stacks(text)?;
            if stacks.len() != pegs.count() {
                return Err(PuzzleError::StackCount { stacks: stacks.len(), pegs: pegs.count() });
            }
            Self::from_stacks(&stacks)
        })
    }

    /// The number of disks.
    pub fn disks(&self) -> usize {
        self.by_disk.len()
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.pegs.into()
    }

    /// The peg of each disk, disk 1 first.
    pub fn by_disk(&self) -> &[Peg] {
        &self.by_disk
    }

    /// The disks on each peg, bottom first.
    pub fn stacks(&self) -> Vec<Vec<u16>> {
        let mut stacks = vec![Vec::new(); self.pegs()];
        for (index, peg) in self.by_disk.iter().enumerate().rev() {
            stacks[peg.index()].push(index as u16 + 1);
        }
        stacks
    }

    /// The peg that holds every disk, if there are disks and one does.
    pub fn tower_peg(&self) -> Option<Peg> {
        common_peg(&self.by_disk)
    }

    /// Makes a move that is known to be legal.
    pub(crate) fn apply(&mut self, step: Move) {
        self.by_disk[usize::from(step.disk) - 1] = step.to;
    }

    pub(crate) fn by_disk_mut(&mut self) -> &mut [Peg] {
        &mut self.by_disk
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.stacks().serialize(serializer)
    }
}

impl FromStr for Position {
    type Err = PuzzleError;

    /// Reads `3 1/2/` or `[[3,1],[2],[]]`. The forms that name pegs need
    /// [`Puzzle::position`](super::Puzzle::position).
    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        if !Self::is_stacks(text) {
            let reason = "without a puzzle to name the pegs, it needs a stack for each";
            return Err(not_a_position(text, reason.into()));
        }
        Self::from_stacks(&parse_stacks(text.trim())?)
    }
}

/// Reads what `Serialize` writes, and checks it as [`Position::from_stacks`] does.
impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_stacks(&Vec::<Vec<u16>>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

fn not_a_position(text: &str, reason: String) -> PuzzleError {
    PuzzleError::NotAPosition { text: text.chars().take(60).collect(), reason }
}

pub(super) fn check_disks(disks: usize) -> Result<(), PuzzleError> {
    if disks > MAX_DISKS { Err(PuzzleError::TooManyDisks(disks.to_string())) } else { Ok(()) }
}

fn parse_stacks(text: &str) -> Result<Vec<Vec<u16>>, PuzzleError> {
    let refuse = |reason| not_a_position(text, reason);
    let disk = |word: &str| match word.parse() {
        _ if !is_number(word) => Err(refuse(format!("{word:?} is not a disk's number"))),
        Ok(disk) => Ok(disk),
        Err(_) => Err(PuzzleError::TooManyDisks(word.into())),
    };
    if text.starts_with('[') {
        let stacks: Vec<Vec<serde_json::Number>> =
            serde_json::from_str(text).map_err(|error| refuse(error.to_string()))?;
        stacks.iter().map(|stack| stack.iter().map(|number| disk(&number.to_string())).collect()).collect()
    } else {
        let stack = |text: &str| text.replace(',', " ").split_whitespace().map(disk).collect();
        text.split('/').map(stack).collect()
    }
}
