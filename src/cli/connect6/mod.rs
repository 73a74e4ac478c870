//! `tengen connect6`.

mod analyze;
mod input;
mod play;
mod screen;
mod search;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::output::{self, Output};
use crate::atomic::{is_same_file, write_whole};
use crate::connect6::protocol;
use input::Reading;
use search::SearchOptions;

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

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    match &args.command {
        Command::Engine(search) => protocol::serve(search.given(), io::stdin(), |reply| output.print(reply)),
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
    let Some(path) = path.filter(|path| path.as_os_str() != "-") else { return output.print(&text) };
    write_whole(path, |out| {
        ensure!(!text.is_empty(), "the input holds no good game");
        ensure!(!output.has_refused(), "some input was bad; without -o, the good games go to standard output");
        let is_replaced = inputs.iter().any(|input| is_same_file(input.as_ref(), path));
        ensure!(
            !is_replaced || !has_more && reading.game.is_none(),
            "a file is not overwritten with a part of itself: give -o another name"
        );
        Ok(out.write_all(text.as_bytes())?)
    })
}
