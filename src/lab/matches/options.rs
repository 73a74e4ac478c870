//! What a match is asked to be.

use std::fmt::Display;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};

use super::player::{Contestant, Control};
use crate::lab::book::Book;
use crate::lab::elo::Sprt;

const EXAMPLES: &str = "\
A value shown as N[,N] is for both players, or for the first and the second.
With no limit given, the clock is 250 ms a move and 6000 ms a game.

Examples:
  tengen-lab match ./new ./old --openings book.txt --turn-ms 20 --sprt 0,10 --jobs 2
  tengen-lab match ./pbrain-tengen --openings book.txt --nodes 20000 --second-info max_depth=6
  tengen-lab match ./pbrain-tengen ./pbrain-rapfi --openings book.txt --pause-ms 0,20 --grace-ms 100,1000";

/// Play two Gomocup programs, or two settings of one, against each other
///
/// Each opening is played twice, with the colours swapped. Results are from the first player's side.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::lab) struct Options {
    /// The program under test, or a quoted command line
    first: String,
    /// Its opponent [default: the same program]
    second: Option<String>,

    /// The most games to play, rounded up to whole pairs [default: two for each opening]
    #[arg(long, value_name = "N")]
    pub(super) games: Option<NonZeroU32>,
    /// Stop once the first player is shown to be ELO1 stronger rather than ELO0, or the reverse, with 5% errors
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    pub(super) sprt: Option<Sprt>,
    /// Games to play at once
    #[arg(long, short, value_name = "N", default_value = "1")]
    pub(super) jobs: NonZeroUsize,
    /// Append each game to this file as a line of JSON
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,

    #[command(flatten)]
    pub(super) book: Book,
    /// Shuffle the openings with this seed [default: the file's order]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Call a game drawn at this many stones [default: 200 in renju, else a full board]
    #[arg(long, value_name = "STONES")]
    pub(super) draw_after: Option<NonZeroUsize>,

    /// Time for a move
    #[arg(long, value_name = "N[,N]", help_heading = "Limits")]
    turn_ms: Option<PerPlayer<NonZeroU32>>,
    /// Time for a game
    #[arg(long, value_name = "N[,N]", help_heading = "Limits")]
    match_ms: Option<PerPlayer<NonZeroU32>>,
    /// Nodes for a move, sent as INFO max_node. With no clock, a move may take a minute
    #[arg(long, value_name = "N[,N]", help_heading = "Limits")]
    nodes: Option<PerPlayer<NonZeroU64>>,
    /// How far a player may overstep either clock before it forfeits
    #[arg(long, value_name = "N[,N]", default_value = "100", help_heading = "Limits")]
    grace_ms: PerPlayer<u32>,

    /// An INFO setting for both players; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting, help_heading = "Players")]
    info: Vec<String>,
    /// An INFO setting for the first player; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting, help_heading = "Players")]
    first_info: Vec<String>,
    /// An INFO setting for the second player; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting, help_heading = "Players")]
    second_info: Vec<String>,
    /// Send a player nothing for this long after its move, off the clock. Rapfi needs 20
    #[arg(long, value_name = "N[,N]", default_value = "0", help_heading = "Players")]
    pause_ms: PerPlayer<u32>,
    /// Start new processes for every game, as Gomocup does
    #[arg(long, help_heading = "Players")]
    pub(super) fresh: bool,
}

impl Options {
    pub(super) fn players(&self) -> Result<[Contestant; 2]> {
        Ok([self.player(0)?, self.player(1)?])
    }

    fn player(&self, seat: usize) -> Result<Contestant> {
        let line = [&self.first, self.second.as_ref().unwrap_or(&self.first)][seat];
        // A plain path needs no quoting, whatever spaces or backslashes it holds.
        let words = if Path::new(line).is_file() { Some(vec![line.clone()]) } else { shlex::split(line) };
        let command = words.filter(|words| !words.is_empty()).with_context(|| format!("{line:?} is not a command"))?;
        let millis = |ms: u32| Duration::from_millis(ms.into());
        let mut control = Control {
            turn: self.turn_ms.map(|ms| millis(ms.0[seat].get())),
            game: self.match_ms.map(|ms| millis(ms.0[seat].get())),
            nodes: self.nodes.map(|nodes| nodes.0[seat].get()),
        };
        if control == Control::default() {
            control = Control::STANDARD;
        }
        Ok(Contestant {
            name: format!("{} player ({line})", ["first", "second"][seat]),
            command,
            control,
            grace: millis(self.grace_ms.0[seat]),
            pause: millis(self.pause_ms.0[seat]),
            settings: self.info.iter().chain([&self.first_info, &self.second_info][seat]).cloned().collect(),
        })
    }
}

/// One value for both players, or two with a comma between.
#[derive(Clone, Copy)]
struct PerPlayer<T>([T; 2]);

impl<T: FromStr<Err: Display>> FromStr for PerPlayer<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |text: &str| text.trim().parse::<T>().map_err(|cause| cause.to_string());
        let (first, second) = text.split_once(',').unwrap_or((text, text));
        Ok(Self([parse(first)?, parse(second)?]))
    }
}

/// Turns `key=value` into the `key value` of an INFO line.
fn setting(text: &str) -> Result<String, &'static str> {
    let is_word = |key: &str| !key.is_empty() && !key.contains(' ');
    let parts = text.split_once('=').filter(|(key, _)| is_word(key) && !text.contains(char::is_control));
    parts.map(|(key, value)| format!("{key} {value}")).ok_or("give a key and its value, such as max_depth=6")
}
