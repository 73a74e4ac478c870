//! What a match and a gauntlet both settle: the openings, the limits, and how the programs are run.

use std::fmt::Display;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::player::{Contestant, Control};
use crate::game::Position;
use crate::lab::book::Book;
use crate::lab::program::command_words;
use crate::lab::progress::ProgressLine;

#[derive(clap::Args)]
pub(super) struct Terms {
    /// The most games between two players, rounded up to whole pairs [default: two for each opening]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU32>,
    /// Games to play at once
    #[arg(long, short, value_name = "N", default_value = "1")]
    pub(super) jobs: NonZeroUsize,

    #[command(flatten)]
    pub(super) book: Book,
    /// Shuffle the openings with this seed [default: the file's order]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Call a game drawn at this many stones [default: 200 in renju, else a full board]
    #[arg(long, value_name = "STONES")]
    draw_after: Option<NonZeroUsize>,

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

    /// An INFO setting for every player; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting, help_heading = "Players")]
    info: Vec<String>,
    /// Send a player nothing for this long after its move, off the clock. Rapfi needs 20
    #[arg(long, value_name = "N[,N]", default_value = "0", help_heading = "Players")]
    pause_ms: PerPlayer<u32>,
    /// Start new processes for every game, as Gomocup does
    #[arg(long, help_heading = "Players")]
    pub(super) fresh: bool,
}

impl Terms {
    pub(super) fn pairs(&self, openings: &[Position]) -> usize {
        self.games.map_or(openings.len(), |games| games.get().div_ceil(2) as usize)
    }

    /// A bar for so many games, under a warning if there are too few openings.
    pub(super) fn progress(&self, games: usize, openings: &[Position]) -> ProgressLine {
        let (progress, fresh) = (ProgressLine::new(games as u64, "games"), 2 * openings.len());
        if self.pairs(openings) > openings.len() {
            progress
                .note(&format!("warning: openings repeat after {fresh} games, which makes the interval too narrow"));
        }
        progress
    }

    pub(super) fn draw_after(&self) -> usize {
        self.draw_after.map_or(self.book.draw_after(), usize::from)
    }

    pub(super) fn check_count(&self, players: usize) -> Result<()> {
        for (option, count) in [
            ("turn-ms", self.turn_ms.as_ref().map_or(1, PerPlayer::count)),
            ("match-ms", self.match_ms.as_ref().map_or(1, PerPlayer::count)),
            ("nodes", self.nodes.as_ref().map_or(1, PerPlayer::count)),
            ("grace-ms", self.grace_ms.count()),
            ("pause-ms", self.pause_ms.count()),
        ] {
            ensure!(count == 1 || count == players, "--{option} has {count} values for {players} players");
        }
        Ok(())
    }

    /// The player in this seat, which runs the command `line`, with its own INFO settings.
    pub(super) fn player(&self, seat: usize, name: String, line: &str, settings: &[String]) -> Result<Contestant> {
        let command = command_words(line)?;
        let millis = |ms: u32| Duration::from_millis(ms.into());
        let control = Control {
            turn: self.turn_ms.as_ref().map(|ms| millis(ms.of(seat).get())),
            game: self.match_ms.as_ref().map(|ms| millis(ms.of(seat).get())),
            nodes: self.nodes.as_ref().map(|nodes| nodes.of(seat).get()),
        };
        Ok(Contestant {
            name,
            command,
            control: if control == Control::default() { Control::STANDARD } else { control },
            grace: millis(self.grace_ms.of(seat)),
            pause: millis(self.pause_ms.of(seat)),
            settings: [&self.info, settings].concat(),
            log: None,
        })
    }

    /// The rule and size, the players' limits and the book.
    pub(super) fn describe(&self, players: &[Contestant]) -> String {
        let limits = |player: &Contestant| {
            let grace = player.control.has_clock().then(|| format!(" (grace {} ms)", player.grace.as_millis()));
            format!("{}{}", player.control, grace.unwrap_or_default())
        };
        let limits: Vec<_> = players.iter().map(limits).collect();
        let limits =
            if limits.iter().all(|each| *each == limits[0]) { limits[0].clone() } else { limits.join(" against ") };
        format!("{} {}, {limits}, {}", self.book.rule, self.book.size, self.book.name())
    }
}

/// One value for all players, or one for each with commas between.
#[derive(Clone)]
struct PerPlayer<T>(Vec<T>);

impl<T: Copy> PerPlayer<T> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn of(&self, seat: usize) -> T {
        self.0[seat % self.0.len()]
    }
}

impl<T: FromStr<Err: Display>> FromStr for PerPlayer<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let values = text.split(',').map(|text| text.trim().parse::<T>().map_err(|cause| cause.to_string()));
        values.collect::<Result<_, _>>().map(Self)
    }
}

/// Turns `key=value` into the `key value` of an INFO line.
pub(super) fn setting(text: &str) -> Result<String, &'static str> {
    let is_word = |key: &str| !key.is_empty() && !key.contains(' ');
    let parts = text.split_once('=').filter(|(key, _)| is_word(key) && !text.contains(char::is_control));
    parts.map(|(key, value)| format!("{key} {value}")).ok_or("give a key and its value, such as max_depth=6")
}
