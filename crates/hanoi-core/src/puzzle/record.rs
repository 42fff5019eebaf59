//! A puzzle as JSON, the form that records and saved games hold.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Peg, Pegs, Position, Puzzle, PuzzleError, Rule};

/// Unchecked. Pegs may be named by numbers as well as strings.
#[derive(Deserialize, Serialize)]
pub(crate) struct PuzzleRecord {
    pub pegs: Value,
    pub rule: Value,
    pub start: Value,
    pub goal: Value,
}

impl PuzzleRecord {
    pub fn puzzle(&self) -> Result<Puzzle, String> {
        let in_key = |key: &'static str| move |error: String| format!("`{key}`: {error}");
        let pegs = self.pegs().map_err(in_key("pegs"))?;
        let rule = self.rule(&pegs).map_err(in_key("rule"))?;
        let (start, goal) =
            (position(&self.start).map_err(in_key("start"))?, position(&self.goal).map_err(in_key("goal"))?);
        Puzzle::new(pegs, rule, start, goal).map_err(|error| error.to_string())
    }

    fn pegs(&self) -> Result<Pegs, String> {
        let names = self.pegs.as_array().and_then(|names| names.iter().map(name).collect::<Option<Vec<_>>>());
        Pegs::named(names.ok_or("expected a list of names")?).map_err(|error| error.to_string())
    }

    fn rule(&self, pegs: &Pegs) -> Result<Rule, String> {
        let arc = |arc: &Value| match arc.as_array()?.as_slice() {
            [from, to] => Some((name(from)?, name(to)?)),
            _ => None,
        };
        let rule = match &self.rule {
            Value::String(name) => name.parse(),
            other => {
                let arcs = other.as_array().and_then(|arcs| arcs.iter().map(arc).collect::<Option<Vec<_>>>());
                let arcs = arcs.ok_or("expected a rule's name, or a list of [from, to]")?;
                let find = |(from, to): &(String, String)| Ok::<_, PuzzleError>((pegs.find(from)?, pegs.find(to)?));
                arcs.iter().map(find).collect::<Result<_, _>>().map(Rule::Arcs)
            }
        };
        rule.map_err(|error| error.to_string())
    }
}

fn name(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or_else(|| value.as_u64().map(|number| number.to_string()))
}

fn position(value: &Value) -> Result<Position, String> {
    let stacks = Vec::<Vec<u16>>::deserialize(value)
        .map_err(|_| "expected a list of disks for each peg, such as [[3,1],[2],[]]")?;
    Position::from_stacks(&stacks).map_err(|error| error.to_string())
}

/// `{"pegs":[…],"rule":…,"start":[…],"goal":[…]}`, where the rule is a name or a list of arcs.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let arc = |(from, to): (Peg, Peg)| Value::from([self.pegs.name(from), self.pegs.name(to)]);
        let rule = self.rule.name().map_or_else(|| self.graph.arcs().map(arc).collect(), Value::from);
        let (start, goal) = (self.start.stacks().into(), self.goal.stacks().into());
        PuzzleRecord { pegs: self.pegs.names().into(), rule, start, goal }.serialize(serializer)
    }
}

/// Reads what `Serialize` writes, and passes over any other keys.
impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        PuzzleRecord::deserialize(deserializer)?.puzzle().map_err(serde::de::Error::custom)
    }
}
