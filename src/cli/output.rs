//! Results on standard output, complaints on standard error.

use std::fmt::Write as _;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use crate::record::Request;
use crate::text::printable;

/// Where a game came from.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    pub(super) file: Option<String>,
    pub(super) line: Option<usize>,
    /// The game's number in a collection.
    pub(super) game: Option<usize>,
    /// The position as it was written, if it is one line.
    pub(super) text: Option<String>,
    pub(super) request: Request,
}

/// Standard output, and whether any input has been refused, which decides the exit status.
#[derive(Default)]
pub(super) struct Output {
    has_refused: bool,
}

#[derive(Serialize)]
struct AnswerRecord<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Value>,
    #[serde(flatten)]
    record: &'a T,
}

#[derive(Serialize)]
struct ErrorRecord<'a> {
    position: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<usize>,
    error: &'a str,
}

impl Output {
    /// Whether standard output takes colours: it is a terminal, and `NO_COLOR` is not set.
    pub(super) fn is_styled(&self) -> bool {
        AutoStream::choice(&io::stdout()) != ColorChoice::Never
    }

    /// Writes text at once. Unlike `print!`, it reports a closed pipe as an error.
    pub(super) fn print(&mut self, text: &str) -> Result<()> {
        let mut out = anstream::stdout().lock();
        out.write_all(text.as_bytes())?;
        Ok(out.flush()?)
    }

    /// Writes one line of JSON at once.
    pub(super) fn json(&mut self, record: &impl Serialize) -> Result<()> {
        let mut line = String::new();
        for c in serde_json::to_string(record)?.chars() {
            // JSON leaves DEL and the C1 codes bare, and some terminals obey them.
            if c.is_control() {
                write!(line, "\\u{:04x}", u32::from(c))?;
            } else {
                line.push(c);
            }
        }
        self.print(&(line + "\n"))
    }

    /// The same, with the id of the line that asked for it.
    pub(super) fn answer(&mut self, origin: &Origin, record: &impl Serialize) -> Result<()> {
        self.json(&AnswerRecord { id: origin.request.id.as_ref(), record })
    }

    /// Reports a bad input: as a record in its place among the results if `json`, else on standard error.
    pub(super) fn refuse(&mut self, origin: &Origin, error: &anyhow::Error, json: bool) -> Result<()> {
        self.has_refused = true;
        let error = &with_hint(&format!("{error:#}"));
        let Origin { file, line, game, text, .. } = origin;
        if json {
            let (position, file) = (text.as_deref(), file.as_deref());
            return self.answer(origin, &ErrorRecord { position, file, line: *line, game: *game, error });
        }
        let argument =
            text.as_ref().filter(|_| line.is_none()).map(|text| format!("'{}'", crate::Error::excerpt(text)));
        let places =
            [file.clone(), argument, line.map(|line| format!("line {line}")), game.map(|game| format!("game {game}"))];
        complain(&places.into_iter().flatten().chain([error.clone()]).collect::<Vec<_>>().join(": "));
        Ok(())
    }

    pub(super) fn has_refused(&self) -> bool {
        self.has_refused
    }
}

/// The library knows no flags, so the one that helps is added here, by how its message ends.
pub(super) fn with_hint(message: &str) -> String {
    let hint = match message {
        _ if message.contains(", and the game is on ") => ": leave out --size",
        _ if message.contains(" is off the ") && message.ends_with(" board") => ": --size sets another",
        _ if message.ends_with("sgf holds any game") => ": use --to sgf",
        _ if message.ends_with("saved work, not a proof") => ": carry on with tengen solve --work",
        _ if message.ends_with("fifth moves that was declared") => ": give --offers",
        "every game but the first" => " (--game picks another)",
        _ => "",
    };
    format!("{message}{hint}")
}

/// Writes a line to standard error.
pub(super) fn complain(message: &str) {
    // If standard error is closed, there is nobody left to tell.
    writeln!(io::stderr(), "tengen: {}", printable(message)).ok();
}
