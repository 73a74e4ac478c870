//! `tengen connect6`.

mod analyze;
mod input;
mod play;
mod protocol;

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::diagram::Diagram;
use super::output::{self, Output};
use super::search::{duration, limits_for};
use crate::atomic::write_whole;
use crate::connect6::Position;
use crate::game::{Outcome, Point};
use crate::limits::Limits;
use crate::record::Request;
use input::Reading;

const EXAMPLES: &str = "\
Examples:
  tengen connect6 play --level 5
  tengen connect6 analyze 'j10 j9l11' --multipv 3
  tengen connect6 convert record.txt -o game.sgf
  tengen connect6 engine --time 2s";

/// Connect6: two stones a turn, and six in a row on 19x19
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Speak the protocol of Cloudict, ConnectMore and the Chinese competition platform
    Engine(SearchOptions),
    Analyze(analyze::Args),
    Play(play::Args),
    /// Write games as SGF
    Convert {
        #[arg(value_name = "INPUT", help = input::HELP)]
        inputs: Vec<OsString>,
        /// The file to write, whole or not at all [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        reading: Reading,
    },
}

#[derive(Clone, Copy, clap::Args)]
struct SearchOptions {
    /// The time for each turn, as 500ms, 2s or 10m [default: 1s, unless there is another limit]
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// The most nodes for each turn
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// The depth for each turn, in turns
    #[arg(long, value_name = "TURNS")]
    depth: Option<NonZeroU32>,
}

impl SearchOptions {
    fn limits(self, request: &Request, default: Duration) -> Result<Limits> {
        Ok(limits_for(request)?.or(Limits::of(self.time, self.nodes, self.depth)).unwrap_or(Limits::time(default)))
    }

    /// As a game's limit, the time is not waited out for a forced turn.
    fn game_limits(self, default: Duration) -> Limits {
        let limits = Limits::of(self.time, self.nodes, self.depth).unwrap_or(Limits::time(default));
        Limits { time: None, turn_time: limits.time, ..limits }
    }
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    match &args.command {
        Command::Engine(search) => protocol::run(*search, output),
        Command::Analyze(args) => analyze::run(args, output),
        Command::Play(args) => play::run(args, output),
        Command::Convert { inputs, output: path, reading } => convert(inputs, path.as_ref(), *reading, output),
    }
}

fn convert(inputs: &[OsString], path: Option<&PathBuf>, reading: Reading, output: &mut Output) -> Result<()> {
    let (mut text, mut has_more) = (String::new(), false);
    for (origin, game) in input::games(inputs, reading) {
        match game {
            Ok(game) => (text, has_more) = (text + &game.sgf(), has_more || game.has_more),
            Err(error) => output.refuse(&origin, &error, false)?,
        }
    }
    if has_more {
        output::complain("note: comments and variations are left out");
    }
    let Some(path) = path else { return output.print(&text) };
    write_whole(path, |out| {
        ensure!(!text.is_empty(), "the input holds no good game");
        ensure!(!output.has_refused(), "some input was bad; without -o, the good games go to standard output");
        ensure!(
            !has_more || !inputs.iter().any(|input| super::input::is_same_file(input.as_ref(), path)),
            "that would lose them"
        );
        Ok(out.write_all(text.as_bytes())?)
    })
}

fn state(position: &Position) -> String {
    match position.outcome().map(Outcome::winner) {
        None => format!("{} to play {}", position.to_move(), ["one stone", "two stones"][position.due() - 1]),
        Some(Some(winner)) => format!("{winner} has won"),
        Some(None) => "drawn".into(),
    }
}

fn draw(position: &Position, hint: &[Point], styled: bool) -> String {
    let (picture, marks) = (position.picture(), hint.iter().map(|&point| (point, '*')).collect::<Vec<_>>());
    Diagram { position: &picture, last_move: picture.last_move(), marks: &marks, styled }.to_string()
}
