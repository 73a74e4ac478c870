//! The text protocol of Cloudict and ConnectMore, and the dialect of the Chinese competition platform.

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::engine::Engine;
use super::notation::{letters, parse_letters};
use super::position::Position;
use crate::budget::NEVER;
use crate::game::Error;
use crate::limits::Limits;
use crate::lines::Lines;
use crate::text::{self, printable};

const HELP: &str = "\
tengen plays Connect6. A point is two letters from A to S, so the centre is JJ, and a turn is two points.
  new black, new white     a new game, with tengen in that colour
  move JKKJ                your turn, which tengen answers with its own
  black JJ, white JKKJ     a turn without an answer
  next                     tengen plays for the side to move
  depth 5                  the level: each step up from 1 to 7 gives it four times as long, and 5 is a second
  quit";
const MAX_LINE_BYTES: usize = 4096;
const TIME_AT_LEVEL_5: Duration = Duration::from_secs(1);

struct Session {
    /// If there are any, they overrule the level.
    limits: Option<Limits>,
    engine: Engine,
    position: Position,
    /// Neither protocol sends a clock.
    time: Duration,
    /// The platform writes a single stone as `JJ@@`, which ConnectMore would drop.
    is_platform: bool,
}

/// Obeys the input to its end, and gives each reply to `print`.
pub(crate) fn serve(limits: Option<Limits>, input: impl Read, mut print: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let mut session = Session {
        limits,
        engine: Engine::default(),
        position: Position::default(),
        time: TIME_AT_LEVEL_5,
        is_platform: false,
    };
    for line in Lines::new(text::transcoded(input, None), MAX_LINE_BYTES) {
        let line = String::from_utf8_lossy(&line?.bytes).to_ascii_lowercase();
        let mut words = line.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        let (word, rest) = (words.next().unwrap_or_default(), words.collect::<String>());
        if matches!(word, "quit" | "exit") {
            break;
        }
        let reply = session
            .obey(word, &rest)
            .unwrap_or_else(|cause| Some(format!("error: {}", printable(&format!("{cause:#}")))));
        reply.map_or(Ok(()), |reply| print(&(reply + "\n")))?;
    }
    Ok(())
}

impl Session {
    fn obey(&mut self, word: &str, rest: &str) -> Result<Option<String>> {
        match word {
            "name" | "name?" => {
                self.is_platform = word == "name?";
                return Ok(Some("name tengen".into()));
            }
            "new" => {
                self.position = Position::default();
                return (rest == "black").then(|| self.answer()).transpose();
            }
            "black" | "white" => {
                let mover = self.position.to_move();
                ensure!(word == mover.to_string() || self.position.outcome().is_some(), "it is {mover}'s turn");
                self.position.play(&parse_letters(rest)?)?;
            }
            "move" => {
                self.position.play(&parse_letters(rest)?)?;
                return self.position.outcome().is_none().then(|| self.answer()).transpose();
            }
            "next" => return self.answer().map(Some),
            "depth" => {
                let level =
                    rest.parse::<u32>().ok().filter(|&level| level > 0).context("depth needs a number from 1")?;
                self.time = TIME_AT_LEVEL_5 * 4_u32.pow(level.min(7)) / 4_u32.pow(5);
            }
            "help" | "?" => return Ok(Some(HELP.into())),
            "" | "vcf" | "unvcf" | "end" | "error" => {}
            _ => bail!("'{}' is not a command: type help for a list", Error::excerpt(word)),
        }
        Ok(None)
    }

    fn answer(&mut self) -> Result<String> {
        let limits = self.limits.clone().unwrap_or(Limits::time(self.time)).in_a_game();
        let analysis = self.engine.analyze(&self.position, &limits, &NEVER, |_| {})?;
        self.position.play(analysis.best())?;
        let padding = if self.is_platform && analysis.best().len() == 1 { "@@" } else { "" };
        Ok(format!("move {}{padding}", letters(analysis.best())))
    }
}
