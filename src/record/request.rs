//! A line of JSON that asks about a position, with an id and limits of its own.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Game, ReadOptions, moves};

/// What a line says besides its position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    /// Any value, which is given back with the answer.
    pub(crate) id: Option<Value>,
    /// A number and its unit, such as `500ms`.
    pub(crate) time: Option<String>,
    pub(crate) nodes: Option<NonZeroU64>,
    pub(crate) depth: Option<NonZeroU32>,
    pub(crate) multipv: Option<NonZeroUsize>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Moves {
    Text(String),
    List(Vec<String>),
}

impl Request {
    /// Takes in a line's keys, and returns its game.
    pub(super) fn read(&mut self, keys: &Map<String, Value>, options: &ReadOptions) -> Result<Game> {
        let text = self.read_keys(keys)?;
        let rule = field::<String>(keys, "rule", "a rule's name")?.map(|name| name.parse()).transpose()?;
        let size = keys.get("size").filter(|size| !size.is_null());
        let size = size.map(|size| size.as_str().map_or(size.to_string(), Into::into).parse()).transpose()?;
        moves::parse_position(
            &text,
            &ReadOptions { rule: rule.or(options.rule), size: size.or(options.size), ..*options },
        )
    }

    /// Returns the position's text. The id comes first, so that an error can be answered by it. Other keys are ignored.
    pub(crate) fn read_keys(&mut self, keys: &Map<String, Value>) -> Result<String> {
        self.id = keys.get("id").cloned();
        let milliseconds = field::<u64>(keys, "time_ms", "a whole number")?.map(|count| format!("{count}ms"));
        // An answer has these too, where they tell what its search took.
        if !keys.contains_key("best") {
            self.time = field(keys, "time", r#"a text such as "500ms""#)?.or(milliseconds);
            self.nodes = field(keys, "nodes", "a whole number from 1")?;
            self.depth = field(keys, "depth", "a whole number from 1")?;
        }
        self.multipv = field(keys, "multipv", "a whole number from 1")?;
        let key = if keys.contains_key("position") { "position" } else { "moves" };
        let text = match field(keys, key, "a text or a list of moves")? {
            Some(Moves::Text(text)) => text,
            Some(Moves::List(moves)) => moves.join(" "),
            None => bail!(r#"the line has no "position""#),
        };
        Ok(if text.is_empty() { "empty".into() } else { text })
    }
}

/// A `null` counts as left out.
fn field<T: DeserializeOwned>(keys: &Map<String, Value>, name: &str, kind: &str) -> Result<Option<T>> {
    Option::deserialize(keys.get(name).unwrap_or(&Value::Null))
        .ok()
        .with_context(|| format!(r#""{name}" needs {kind}"#))
}
