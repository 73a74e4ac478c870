//! `tengen play`.

mod opening;
mod screen;
mod terminal;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::options::{InputOptions, Usage, opening_rule_parser};
use super::output::Output;
use super::search::SearchOptions;
use super::{input, library};
use crate::atomic::is_same_file;
use crate::book::{Book, Drill};
use crate::game::{Color, OpeningRule, Position, Rule};
use crate::play::{LiveGame, Player};
use crate::record::{self, Game, OpeningSteps};
pub(super) use screen::CLEAR;
pub(super) use terminal::is_taken;
use terminal::{Terminal, format_for};

const EXAMPLES: &str = "\
Examples:
  tengen play
  tengen play --level 7 --as white --rule renju
  tengen play --as both --size 19
  tengen play --opening-rule soosorv-8   you open; with --as white, the engine does
  tengen play kagetsu --rule renju       from a position, or from the end of a game file
  tengen play --book study.lib --rule renju   the engine follows the library, and says when you leave it
  tengen play --save game.sgf            saved after each move; the same command resumes it

In the game, type a point such as h8, or pass, undo, hint, resign, save FILE, help or quit.";

const DEFAULT_LEVEL: u8 = 3;

/// Play in the terminal, against the engine or another person
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A position or a game file to go on from [default: the game in --save, else the empty board]
    #[arg(value_name = "INPUT")]
    input: Option<OsString>,
    /// The engine's strength, from 1 to 10 [default: the saved game's, else 3]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=10))]
    level: Option<u8>,
    /// The side that you play [default: the saved game's, else black]
    #[arg(long = "as", value_name = "SIDE", ignore_case = true)]
    side: Option<Side>,
    /// Settle the first stones and the colours by this rule; --as is then the side that you begin with
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = opening_rule_parser())]
    opening_rule: Option<OpeningRule>,
    /// Drill a library or a proof: the engine follows it, and says when you leave it
    #[arg(long, value_name = "FILE", conflicts_with = "opening_rule")]
    book: Option<PathBuf>,
    /// Keep the game in this file, and resume it if the file exists
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    reading: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Side {
    Black,
    White,
    Both,
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    let empty = Position::new(args.rule().unwrap_or_default(), args.reading.board.size.unwrap_or_default());
    let book = args.book.as_deref().map(|path| args.open_book(path, output)).transpose()?;
    let start = book.as_ref().map_or(&empty, Book::start);
    let game =
        args.game(book.as_ref().map(|_| start.rule()).or(args.rule()))?.unwrap_or_else(|| Game::from_position(start));
    let players = Side::players(args.side, args.level, Color::BOTH.map(|color| Player::of(&game, color)));
    let mut game = LiveGame::new(&game, args.opening_rule, players)?;
    if args.side.is_some() && game.opening.as_ref().is_some_and(OpeningSteps::is_swapped) {
        game.players.reverse();
    }
    Terminal::new(game, book.map(Drill), args.search)?.run(args.save.as_deref(), output)
}

impl Args {
    fn rule(&self) -> Option<Rule> {
        self.reading.board.rule.or(self.opening_rule.map(OpeningRule::usual_rule))
    }

    fn open_book(&self, path: &Path, output: &mut Output) -> Result<Book> {
        if self.save.as_ref().is_some_and(|save| is_same_file(save, path)) {
            return Err(Usage("--save must not name the library").into());
        }
        let book = library::open(path, self.reading, output)?;
        book.start().size().ensure_playable()?;
        Ok(book)
    }

    /// The game to go on from. A file that saving would replace must hold no more than saving puts back.
    fn game(&self, rule: Option<Rule>) -> Result<Option<Game>> {
        let old_save = self.save.as_deref().filter(|path| is_taken(path));
        let Some(source) = self.input.clone().or(old_save.map(|path| Path::new(".").join(path).into())) else {
            return Ok(None);
        };
        if source == "-" {
            return Err(Usage("play reads your moves from standard input: give the game as an argument").into());
        }
        let sources = [source];
        let mut games =
            input::playable_games(&sources, InputOptions { wants_variations: old_save.is_some(), ..self.reading });
        let name = self.input.as_ref().map(Path::new).or(old_save).unwrap_or(Path::new("")).display();
        let mut game = games.next().context("the input holds no game")?.1.with_context(|| name.to_string())?;
        game.assume_rule(rule);
        if let Some(path) = old_save {
            let file = path.display();
            ensure!(
                is_same_file(Path::new(&sources[0]), path),
                "{file} exists: leave out the INPUT to resume it, or --save another file"
            );
            ensure!(
                record::has_format(path, format_for(path), self.reading.reading())?,
                "saving would change the format of {file}: give it as the INPUT, and --save another file"
            );
            if !LiveGame::would_keep(&game)? || self.reading.game.is_some() || games.next().is_some() {
                bail!("{file} holds more than saving would keep: give it as the INPUT, and --save another file");
            }
        }
        Ok(Some(game))
    }
}

impl Side {
    /// What the user has named, or else what the saved game has.
    pub(super) fn players(side: Option<Self>, level: Option<u8>, saved: [Option<Player>; 2]) -> [Player; 2] {
        let saved_level = saved.into_iter().find_map(|player| player?.level());
        let engine = Player::Engine(level.or(saved_level).unwrap_or(DEFAULT_LEVEL));
        let saved_side = match saved {
            [Some(Player::Engine(_)), Some(Player::Person)] => Self::White,
            [Some(Player::Person), Some(Player::Person)] => Self::Both,
            _ => Self::Black,
        };
        match side.unwrap_or(saved_side) {
            Self::Black => [Player::Person, engine],
            Self::White => [engine, Player::Person],
            Self::Both => [Player::Person; 2],
        }
    }
}
