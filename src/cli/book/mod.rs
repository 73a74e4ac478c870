//! `tengen book`.

mod json;
mod text;
mod view;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::HumanCount;

use super::input;
use super::library::{self, Home};
use super::options::{BoardOptions, InputOptions, Usage};
use super::output::{self, Origin, Output};
use super::search::SearchOptions;
use super::status::Status;
use crate::book::Book;
use crate::budget::NEVER;
use crate::game::{Error, Point, Position};
use crate::limits::Limits;
use crate::record;
use view::View;

const EXAMPLES: &str = "\
Examples:
  tengen book study.lib h8h9i9 --rule renju
  tengen book study.lib h8h9i9 --add g7i8 --label g7=A --comment 'The main line'
  tengen book study.lib h8h9i9 --delete g7
  tengen book kagetsu.db kagetsu --rule renju --grow --time 10m
  tengen book study.lib kagetsu --games tournament.sgf renjunet.rif
  tengen book kagetsu.proof --json | jq -r '.moves[] | [.move, .nodes] | @tsv'";

const DEFAULT_GROWTH: Duration = Duration::from_secs(60);

/// Browse, edit and grow a library of variations
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time", |arg| arg.help("How long to grow it, as 30s or 10m [default: 1m, unless there is another limit]")))]
#[command(mut_arg("nodes", |arg| arg.help("The most nodes for all its growth")))]
#[command(mut_arg("depth", |arg| arg.help("The depth of each search while it grows. Alone, it grows until it is interrupted")))]
#[command(mut_arg("game", |arg| arg.hide(true)))]
pub(super) struct Args {
    /// A RenLib or SGF file, a database of Yixin or Rapfi, a proof, or a collection of games. An edit starts a new one
    file: PathBuf,
    /// The position to show or change, or a game file that ends in it [default: the library's start]
    position: Option<OsString>,
    /// Add these moves after the position, or with none, the position itself
    #[arg(long, value_name = "MOVES", num_args = 0..=1, default_missing_value = "empty")]
    add: Vec<String>,
    /// Delete the last of these moves after the position with all that follows it, or with none, the position itself
    #[arg(long, value_name = "MOVES", num_args = 0..=1, default_missing_value = "empty")]
    delete: Vec<String>,
    /// Put a label on a point. An empty one removes it
    #[arg(long, value_name = "POINT=TEXT", value_parser = label)]
    label: Vec<(Point, String)>,
    /// Replace the position's comment. An empty one removes it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    comment: Option<String>,
    /// Deepen the lines after the position that matter most. The file is saved every few seconds
    #[arg(long)]
    grow: bool,
    /// Count how each move has scored in these games, and list those that reached the position
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<OsString>,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    reading: InputOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn label(text: &str) -> Result<(Point, String), &'static str> {
    let parts = text.split_once('=').and_then(|(point, label)| Some((point.parse().ok()?, label.to_owned())));
    parts.ok_or("write a point and its label, as in h8=A")
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    if args.search.has_limit() && !args.grow {
        return Err(Usage("--time, --nodes and --depth are limits for --grow").into());
    }
    let edits = args.add.len() + args.delete.len() + args.label.len() + args.comment.iter().len();
    let (home, mut book) = match edits > 0 || args.grow {
        true => Home::open(&args.file, args.reading, output).map(|(home, book)| (Some(home), book))?,
        false => (None, library::open(&args.file, args.reading, output)?),
    };
    let board = BoardOptions { rule: Some(book.start().rule()), size: Some(book.start().size()) };
    let reading = InputOptions { board, ..args.reading };
    let position = args.position.as_ref().map_or(Ok(book.start().clone()), |text| input::position(text, reading))?;
    if let Some(mut home) = home {
        args.edit(&mut book, &position, reading)?;
        if args.grow {
            args.grow(&mut book, &position, &mut home)?;
        }
        home.save(&book)?;
    }

    let mut view = View::new(&book, position);
    if args.games.is_empty() {
        for (game, number) in book.games().iter().zip(1..) {
            let origin =
                Origin { file: Some(args.file.display().to_string()), game: Some(number), ..Origin::default() };
            // A study may hold a line that no game could, and is none the worse for it.
            view.count(&origin, game).ok();
        }
    } else {
        for (origin, game) in input::games(&args.games, InputOptions { game: None, ..args.reading }) {
            game.and_then(|game| view.count(&origin, &game)).or_else(|error| output.refuse(&origin, &error, false))?;
        }
    }
    if args.json { output.json(&json::record(&view)) } else { output.print(&text::page(&view, output.is_styled())?) }
}

impl Args {
    fn edit(&self, book: &mut Book, position: &Position, reading: InputOptions) -> Result<()> {
        let moves = |text: &str| {
            let moves = record::parse_position(text, &reading.reading())
                .and_then(|game| game.moves().context("these are no moves"));
            moves.with_context(|| format!("'{}'", Error::excerpt(text)))
        };
        for text in &self.delete {
            book.delete(
                &moves(text)?.into_iter().try_fold(position.clone(), |position, played| position.after(played))?,
            )?;
        }
        self.add.iter().try_for_each(|text| book.add_line(position, &moves(text)?))?;
        self.label.iter().try_for_each(|(point, text)| book.set_label(position, *point, text))?;
        self.comment.iter().try_for_each(|text| book.set_comment(position, text))
    }

    fn grow(&self, book: &mut Book, position: &Position, home: &mut Home) -> Result<()> {
        if book.is_rule_assumed {
            output::complain(&format!("note: the values are for {}, and --rule sets another rule", position.rule()));
        }
        let (limits, status) = (self.search.limits_or(Limits::time(DEFAULT_GROWTH)), Status::new());
        let report = |book: &Book, searches| {
            status.show(|| format!("{} searches", HumanCount(searches)));
            home.save(book)
        };
        book.grow_with(&mut self.search.engine()?, position, &limits, &NEVER, report).map(drop)
    }
}
