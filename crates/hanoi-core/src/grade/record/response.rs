//! What a model said, out of the JSON that a chat interface gives.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};
use serde_json::value::RawValue;

const EXPECTED: &str = "expected a string, null, or chat messages with a `role` and a `content`";

#[derive(Deserialize)]
struct Message<'a> {
    role: String,
    #[serde(borrow)]
    content: Option<&'a RawValue>,
    #[serde(borrow)]
    tool_calls: Option<Vec<Call<'a>>>,
}

/// OpenAI's form has the arguments under `function`, and others have them beside its name.
#[derive(Deserialize)]
struct Call<'a> {
    #[serde(borrow)]
    function: Option<&'a RawValue>,
    #[serde(borrow)]
    arguments: Option<&'a RawValue>,
}

/// A piece of a message's content.
#[derive(Deserialize)]
struct Part<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(borrow)]
    text: Option<&'a RawValue>,
    /// The arguments of a `tool_use`.
    #[serde(borrow)]
    input: Option<&'a RawValue>,
}

/// The text of a string, nothing for null, and of chat messages what the assistant said last.
///
/// A message with tool calls stands for their arguments, since its words only announce them.
pub fn response_text(json: &RawValue) -> Result<Vec<u8>, &'static str> {
    let messages: Vec<Message> = match json.get().as_bytes().first() {
        Some(b'"') => return string(json),
        Some(b'n') => return Ok(Vec::new()),
        Some(b'{') => vec![parse(json)?],
        _ => parse(json)?,
    };
    let last = messages.into_iter().rfind(|message| message.role.eq_ignore_ascii_case("assistant"));
    last.map_or(Ok(Vec::new()), Message::text)
}

impl Message<'_> {
    fn text(self) -> Result<Vec<u8>, &'static str> {
        let mut calls: Vec<&RawValue> = self.tool_calls.iter().flatten().filter_map(Call::arguments).collect();
        let mut words = Vec::new();
        match self.content {
            Some(parts) if parts.get().starts_with('[') => {
                for part in parse::<Vec<&RawValue>>(parts)? {
                    let part =
                        if is_string(part) { Part { kind: None, text: Some(part), input: None } } else { parse(part)? };
                    match part.kind.as_deref() {
                        None | Some("text" | "output_text") => words.extend(part.text),
                        Some("tool_use") => calls.extend(part.input),
                        // Thinking, pictures and the like.
                        Some(_) => {}
                    }
                }
            }
            content => words.extend(content),
        }
        let pieces: Result<Vec<Vec<u8>>, _> = if calls.is_empty() {
            words.into_iter().map(string).collect()
        } else {
            calls.into_iter().map(|call| if is_string(call) { string(call) } else { Ok(call.get().into()) }).collect()
        };
        Ok(pieces?.join(&b'\n'))
    }
}

impl<'a> Call<'a> {
    fn arguments(&self) -> Option<&'a RawValue> {
        self.arguments.or_else(|| parse::<Call>(self.function?).ok()?.arguments)
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a RawValue) -> Result<T, &'static str> {
    serde_json::from_str(json.get()).map_err(|_| EXPECTED)
}

fn is_string(json: &RawValue) -> bool {
    json.get().starts_with('"')
}

fn string(json: &RawValue) -> Result<Vec<u8>, &'static str> {
    serde_json::Deserializer::from_str(json.get()).deserialize_bytes(Bytes).map_err(|_| EXPECTED)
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
