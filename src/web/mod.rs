//! The front end behind the page in `web/`: a request in JSON, and its answer. `web/src/engine/types.ts` has their shapes.

mod board;
mod connect6;
mod files;
mod library;
mod play;
mod search;
#[cfg(test)]
mod tests;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::bench::fixed_search;
use crate::book::Drill;
use crate::engine::Engine;
use crate::game::{NamedOpening, Size};
use crate::limits::{Clock, Limits};
use board::Board;
use files::File;
use play::NewGame;

/// Phones are short of memory.
const HASH_BYTES: usize = 32 << 20;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    View { board: Board },
    Openings,
    Games { file: File },
    NewGame(NewGame),
    Act { sgf: String, action: Option<String> },
    Advise { sgf: String, hint: bool, seed: u64 },
    Analyze { board: Board, lines: usize },
    Judge { board: Board },
    Prove { board: Board },
    Review { file: File, index: usize },
    OpenLibrary { file: File },
    LookUp { board: Board, seed: u64 },
    Bench,
}

#[derive(Deserialize)]
struct Envelope {
    #[serde(flatten)]
    request: Request,
    /// The time for a search.
    #[serde(default)]
    ms: u64,
}

/// What one worker of the page keeps between requests.
pub struct PageSession {
    engine: Engine,
    clock: Clock,
    library: Option<Drill>,
}

impl PageSession {
    /// A browser has no system clock, so the page hands one in.
    pub fn new(clock: Clock) -> Self {
        let mut engine = Engine::new();
        engine.set_hash_bytes(HASH_BYTES);
        Self { engine, clock, library: None }
    }

    /// `bytes` are those of the file that the request names, if any. `report` hears of a long task's progress, in JSON.
    pub fn answer(&mut self, request: &str, bytes: Vec<u8>, mut report: impl FnMut(&str)) -> Result<String> {
        let Envelope { request, ms } = serde_json::from_str(request)?;
        let limits = Limits { clock: self.clock, ..Limits::time(std::time::Duration::from_millis(ms)) };
        let (engine, report) = (&mut self.engine, |progress: Value| report(&progress.to_string()));
        let answer = match request {
            Request::View { board } => board::view(&board.position()?),
            Request::Openings => NamedOpening::ALL.map(opening).into(),
            Request::Games { file } => files::games(&file, &bytes)?,
            Request::NewGame(setup) => play::start(&setup)?,
            Request::Act { sgf, action } => match connect6::resume(&sgf) {
                Some(game) => connect6::act(game, action.as_deref())?,
                None => play::act(&sgf, action.as_deref())?,
            },
            Request::Advise { sgf, hint, seed } => match connect6::resume(&sgf) {
                Some(game) => connect6::advise(&game, hint, &limits, seed)?.into(),
                None => play::advise(&sgf, hint, engine, &limits, seed)?.into(),
            },
            Request::Analyze { board, lines } => {
                search::analyze(&board.position()?, engine, Limits { lines, ..limits }, report)?
            }
            Request::Judge { board } => search::judge(&board.position()?, engine, &limits)?,
            Request::Prove { board } => search::prove(&board.position()?, &limits, report)?,
            Request::Review { file, index } => files::review(&file, &bytes, index, engine, &limits, report)?,
            Request::OpenLibrary { file } => library::open(&file, bytes, &mut self.library)?,
            Request::LookUp { board, seed } => library::look_up(self.library.as_ref(), &board.position()?, seed)?,
            Request::Bench => {
                let began = self.clock.now();
                json!({ "nodes": fixed_search(), "ms": (self.clock.now() - began).as_millis() })
            }
        };
        Ok(answer.to_string())
    }
}

fn opening(opening: NamedOpening) -> Value {
    let NamedOpening { code, japanese, chinese, .. } = opening;
    json!({ "code": code, "en": japanese, "zh": chinese, "moves": opening.moves(Size::default()).map(|point| point.to_string()) })
}
