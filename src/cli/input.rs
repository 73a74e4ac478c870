//! INPUTs: files, positions and standard input, as one stream of games.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::iter::once;
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::options::InputOptions;
use super::output::{self, Origin};
use crate::game::{Error, Position};
use crate::record::{self, Entries, Entry, Game};

pub(super) const HELP: &str = "A game file or a position: h8i9j10, '1. h8 i9 2. j10', kagetsu, empty, h8i9/g7/b. \
    With none, or -, standard input is read";

/// Each game of each argument, or what is wrong with it. Nothing is read before it is asked for.
pub(super) fn games(arguments: &[OsString], options: InputOptions) -> impl Iterator<Item = (Origin, Result<Game>)> {
    let standard_input = arguments.is_empty().then_some(OsStr::new("-"));
    arguments.iter().map(OsString::as_os_str).chain(standard_input).flat_map(move |argument| {
        let (file, mut entries) = source(argument, options);
        if let Some(number) = options.game {
            entries = Box::new(once(pick(entries, number.get())));
        }
        entries.map(move |Entry { line, number, text, game, request }| {
            if game.as_ref().is_ok_and(|game| game.is_cut_off) {
                output::complain(&format!("note: {}: {}", file.as_deref().unwrap_or("-"), record::CUT_OFF));
            }
            (Origin { file: file.clone(), line, game: number, text, request }, game)
        })
    })
}

/// As [`games`], for a subcommand that hands them to the engine.
pub(super) fn playable_games(
    arguments: &[OsString],
    options: InputOptions,
) -> impl Iterator<Item = (Origin, Result<Game>)> {
    games(arguments, options)
        .map(|(origin, game)| (origin, game.and_then(|game| Ok(game.size().ensure_playable().map(|()| game)?))))
}

/// The end of the first game of an argument.
pub(super) fn position(argument: &OsStr, options: InputOptions) -> Result<Position> {
    let (_, game) = games(&[argument.to_owned()], options).next().context("the input holds no game")?;
    game.and_then(|game| Ok(game.position()?)).with_context(|| Error::excerpt(&argument.to_string_lossy()))
}

/// The entries of an argument, and its name if it is a file.
fn source(argument: &OsStr, options: InputOptions) -> (Option<String>, Entries<'static>) {
    if argument == "-" {
        if io::stdin().is_terminal() {
            output::complain("type one position a line, such as h8i9j10");
        }
        return (None, record::read(io::stdin(), options.reading()));
    }
    let (path, text) = (Path::new(argument), argument.to_string_lossy().into_owned());
    let position = record::parse_position(&text, &options.reading());
    // A folder that happens to be called `empty` or `kagetsu` must not hide the position.
    let is_file = if position.is_ok() { path.exists() && !path.is_dir() } else { path.exists() || is_file_name(path) };
    if is_file {
        (Some(text), record::open(path, options.reading()))
    } else {
        (None, Box::new(once(Entry { text: Some(text), ..Entry::whole(position) })))
    }
}

/// Whether an argument that is neither a file nor a position was meant as a file.
pub(super) fn is_file_name(path: &Path) -> bool {
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    extension.len() >= 2 && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn pick(entries: Entries, number: usize) -> Entry {
    match (1..=number).zip(entries).last() {
        // The only entry of a source that could not be read says why.
        Some((count, entry)) if count == number || count == 1 && entry.game.is_err() => entry,
        last => Entry::whole(Err(anyhow!("there is no game {number}, only {}", last.map_or(0, |last| last.0)))),
    }
}
