//! One line of JSON with a puzzle and a response.

use std::fmt;

use num_bigint::BigUint;
use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::puzzle::{Puzzle, PuzzleRecord};

#[derive(Deserialize)]
pub(super) struct Record<'a> {
    #[serde(borrow)]
    pub id: Option<&'a RawValue>,
    pegs: Option<Value>,
    rule: Option<Value>,
    start: Option<Value>,
    goal: Option<Value>,
    #[serde(borrow)]
    shortest: Option<&'a RawValue>,
    #[serde(borrow)]
    response: Option<&'a RawValue>,
}

impl Record<'_> {
    pub fn puzzle(&self) -> Result<Puzzle, String> {
        let key =
            |name: &str, value: &Option<Value>| value.clone().ok_or_else(|| format!("the record has no `{name}`"));
        let (pegs, rule) = (key("pegs", &self.pegs)?, key("rule", &self.rule)?);
        PuzzleRecord { pegs, rule, start: key("start", &self.start)?, goal: key("goal", &self.goal)? }.puzzle()
    }

    pub fn shortest(&self) -> Result<Option<BigUint>, String> {
        let parse = |raw: &RawValue| {
            let digits = Some(raw.get().trim_matches('"'))
                .filter(|digits| digits.len() < 10_000 && digits.bytes().all(|byte| byte.is_ascii_digit()));
            digits.and_then(|digits| digits.parse().ok()).ok_or_else(|| "`shortest`: expected a whole number".into())
        };
        self.shortest.map(parse).transpose()
    }

    /// As bytes, since a model's output may hold half of a surrogate pair.
    pub fn response(&self) -> Result<Vec<u8>, String> {
        let raw = self.response.ok_or("the record has no `response`")?;
        serde_json::Deserializer::from_str(raw.get())
            .deserialize_bytes(Bytes)
            .map_err(|_| "`response`: expected a string".into())
    }
}

struct Bytes;

impl Visitor<'_> for Bytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }
}
