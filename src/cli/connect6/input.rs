//! INPUTs: records, positions and standard input, as one stream of games.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::iter::once;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use encoding_rs::Encoding;

use crate::cli::input::is_file_name;
use crate::cli::options;
use crate::cli::output::Origin;
use crate::connect6::record::{self, Game};
use crate::lines::Lines;
use crate::record::Request;
use crate::text;

pub(super) const HELP: &str =
    "A record, or stones in their order such as 'j10 j9l11'. With none, or -, standard input is read";
/// No more of an input is read. A collection may stand on one line, so a line may be as long.
const MAX_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Reading {
    /// The encoding of a file's text, such as gbk [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = options::encoding)]
    encoding: Option<&'static Encoding>,
    /// Take only the Nth game or position of an input, from 1
    #[arg(long, value_name = "N")]
    pub(super) game: Option<NonZeroUsize>,
}

type Games = Box<dyn Iterator<Item = (Origin, Result<Game>)>>;

fn only(game: Result<Game>) -> Games {
    Box::new(once((Origin::default(), game)))
}

fn of_text(text: &str) -> Result<Game> {
    Ok(Game { position: record::parse_position(text)?, ..Game::default() })
}

pub(super) fn games(arguments: &[OsString], reading: Reading) -> impl Iterator<Item = (Origin, Result<Game>)> {
    arguments.iter().map(OsString::as_os_str).chain(arguments.is_empty().then_some(OsStr::new("-"))).flat_map(
        move |argument| {
            let (path, name) = (Path::new(argument), argument.to_string_lossy().into_owned());
            let is_file = path.is_file() || of_text(&name).is_err() && (path.exists() || is_file_name(path));
            let mut games = match name.as_str() {
                "-" => stream(io::stdin(), reading),
                _ if is_file => {
                    let mut games = File::open(path)
                        .map_or_else(|error| only(Err(error.into())), |file| stream(file, reading))
                        .peekable();
                    if games.peek().is_some() { Box::new(games) } else { only(Err(anyhow!("the file holds no game"))) }
                }
                _ => Box::new(once((Origin { text: Some(name.clone()), ..Origin::default() }, of_text(&name)))),
            };
            if let Some(number) = reading.game {
                games = games
                    .nth(number.get() - 1)
                    .map_or_else(|| only(Err(anyhow!("there is no game {number}"))), |game| Box::new(once(game)));
            }
            games.map(move |(origin, game)| (Origin { file: is_file.then(|| name.clone()), ..origin }, game))
        },
    )
}

/// Each line is answered as it arrives, until one begins a record. Then all the rest is read as records.
fn stream(reader: impl Read + 'static, reading: Reading) -> Games {
    let mut lines = Lines::new(text::transcoded(reader, reading.encoding).take(MAX_BYTES as u64), MAX_BYTES);
    let next = move || {
        let line = match lines.next()? {
            Ok(line) => line,
            Err(error) => return Some(only(Err(error.into()))),
        };
        let text = text::decode(&line.bytes, None).0.into_owned();
        let mut origin = Origin { line: Some(line.number), ..Origin::default() };
        if record::is_record(&text) {
            let rest: Vec<_> = once(line).chain(lines.by_ref().map_while(Result::ok)).map(|line| line.bytes).collect();
            let games = record::read(&text::decode(&rest.join(&b'\n'), None).0);
            let is_collection = games.len() > 1;
            let numbered =
                move |(game, number)| (Origin { game: is_collection.then_some(number), ..Origin::default() }, game);
            return Some(Box::new(games.into_iter().zip(1..).map(numbered)));
        }
        let stones = text.split('#').next().unwrap_or_default().trim();
        let game = if text.trim_start().starts_with('{') {
            of_request(&text, &mut origin.request)
        } else if stones.is_empty() {
            return Some(Box::new(std::iter::empty()));
        } else {
            origin.text = Some(stones.into());
            of_text(&stones.replace(['"', ';'], " "))
        };
        Some(Box::new(once((origin, game))))
    };
    Box::new(std::iter::from_fn(next).flatten())
}

fn of_request(line: &str, request: &mut Request) -> Result<Game> {
    let keys = serde_json::from_str(line).map_err(|cause| anyhow!("this is not a whole JSON object: {cause}"))?;
    let position = request.read_keys(&keys)?;
    ensure!(keys.get("rule").is_none_or(|rule| rule.is_null() || rule == "connect6"), "the line is not for connect6");
    of_text(&position)
}
