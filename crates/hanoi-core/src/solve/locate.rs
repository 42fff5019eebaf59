use num_bigint::BigUint;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Limits, SolveError};
use crate::plan::{Plan, Playback};
use crate::puzzle::{Move, NamedMove, Pegs, Position, Puzzle};

/// Where a position stands between a puzzle's start and its goal.
///
/// It serializes as `{"step":"3","remaining":"4","next":{"disk":3,"from":"left","to":"right"}}`,
/// with `"proven":false` added where that is so.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// Its distance from the start, if it lies on a shortest solution.
    pub step: Option<BigUint>,
    /// The fewest moves from it to the goal, if the goal can be reached.
    pub remaining: Option<BigUint>,
    /// The first of those moves.
    pub next: Option<Move>,
    /// False where a figure rests on a solution that is only the best known.
    pub proven: bool,
    /// To name the next move's pegs.
    pegs: Pegs,
}

impl Serialize for Location {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Location", if self.proven { 3 } else { 4 })?;
        fields.serialize_field("step", &self.step.as_ref().map(BigUint::to_string))?;
        fields.serialize_field("remaining", &self.remaining.as_ref().map(BigUint::to_string))?;
        fields.serialize_field("next", &self.next.map(|step| NamedMove::new(step, &self.pegs)))?;
        if !self.proven {
            fields.serialize_field("proven", &false)?;
        }
        fields.end()
    }
}

impl Puzzle {
    /// Finds out where a position stands.
    ///
    /// ```
    /// use hanoi_core::{Limits, Puzzle, Rule};
    ///
    /// let puzzle = Puzzle::tower(3, Rule::Classic)?;
    /// let found = puzzle.locate(&puzzle.position("3/2 1/")?, &Limits::new())?;
    /// assert_eq!((found.step, found.remaining), (Some(3u8.into()), Some(4u8.into())));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn locate(&self, position: &Position, limits: &Limits) -> Result<Location, SolveError> {
        let (onward, pegs) = (self.with_start(position.clone())?, self.pegs().clone());
        if let Some((plan, step)) = self.formula_through(position, limits) {
            let (remaining, next) = (Some(plan.length() - &step), plan.move_at(&step + 1u8));
            return Ok(Location { step: Some(step), remaining, next, proven: plan.is_proven(), pegs });
        }
        let Some(rest) = solvable(onward.solve_with(limits))? else {
            return Ok(Location { step: None, remaining: None, next: None, proven: true, pegs });
        };
        let (mut step, mut proven) = (None, rest.is_proven());
        let so_far = Self::new(self.pegs().clone(), self.rule().clone(), self.start().clone(), position.clone())?;
        if let Some(so_far) = solvable(so_far.count(limits))? {
            let whole = self.count(limits)?;
            proven &= so_far.proven && whole.proven;
            step = (&so_far.length + rest.length() <= whole.length).then_some(so_far.length);
        }
        Ok(Location { step, remaining: Some(rest.length().clone()), next: rest.move_at(1u8), proven, pegs })
    }

    /// A shortest way to the goal, standing at a position, so that its next move leads on from there.
    pub fn way_from(&self, position: &Position, limits: &Limits) -> Result<Playback, SolveError> {
        let onward = self.with_start(position.clone())?;
        let Some((plan, step)) = self.formula_through(position, limits) else {
            return onward.solve_with(limits).map(Playback::new);
        };
        let mut playback = Playback::new(plan);
        playback.jump(step);
        Ok(playback)
    }

    /// The formula's plan and a step, if it passes through the position.
    fn formula_through(&self, position: &Position, limits: &Limits) -> Option<(Plan, BigUint)> {
        let plan = self.by_formula(limits)?.ok()?;
        plan.step_of(position).map(|step| (plan, step))
    }
}

fn solvable<T>(result: Result<T, SolveError>) -> Result<Option<T>, SolveError> {
    match result {
        Err(SolveError::Unsolvable) => Ok(None),
        other => other.map(Some),
    }
}
