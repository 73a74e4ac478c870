//! `tengen puzzles`.

use std::collections::HashSet;
use std::ffi::OsString;

use anyhow::Result;
use serde::Serialize;

use super::input;
use super::jobs::Jobs;
use super::options::InputOptions;
use super::output::{Origin, Output};
use super::score::{move_name, names};
use super::search::SearchOptions;
use crate::engine::Engine;
use crate::limits::Limits;
use crate::record::{self, Game};
use crate::review::{GamePuzzle, find_puzzles};
use crate::solve::Puzzle;

const EXAMPLES: &str = "\
Examples:
  tengen puzzles tournament.sgf
  tengen puzzles games/*.psq --rule renju --jobs 2 > puzzles.txt
  tengen puzzles tournament.sgf --json | jq -c 'select(.grade >= 3 and .played != .best)'";

const DEFAULT_NODES: u64 = 200_000;

/// Find the positions of games in which one move wins, and grade them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time", |arg| arg.help("The time to look for a second win in each position, as 500ms or 2s")))]
#[command(mut_arg("nodes", |arg| arg.help("The same in nodes [default: 200000, unless there is another limit]")))]
pub(super) struct Args {
    #[arg(value_name = "INPUT", help = input::HELP)]
    inputs: Vec<OsString>,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    reading: InputOptions,
    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct PuzzleRecord<'a> {
    position: String,
    rule: &'static str,
    size: String,
    to_move: String,
    grade: u8,
    by: &'static str,
    plies: usize,
    best: String,
    pv: Vec<String>,
    played: Option<String>,
    file: Option<&'a str>,
    game: Option<usize>,
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    let work = |engine: &mut Engine, (origin, game): (Origin, Result<Game>)| {
        let limits = args.search.for_request(&origin.request, Limits::nodes(DEFAULT_NODES));
        (origin, game.and_then(|game| find_puzzles(&game, engine, &limits?)))
    };
    let mut seen = HashSet::new();
    let games = input::playable_games(&args.inputs, args.reading);
    args.jobs.run(
        games,
        || args.search.engine(),
        work,
        |(origin, found)| match found {
            Ok(found) => found.iter().filter(|found| seen.insert(found.position.canonical().0)).try_for_each(|found| {
                let record = PuzzleRecord::new(found, &origin);
                if args.json { output.answer(&origin, &record) } else { output.print(&record.plain()) }
            }),
            Err(error) => output.refuse(&origin, &error, args.json),
        },
    )
}

impl<'a> PuzzleRecord<'a> {
    fn new(found: &GamePuzzle, origin: &'a Origin) -> Self {
        let GamePuzzle { position, puzzle: Puzzle { line, kind, grade }, played } = found;
        Self {
            position: record::position_string(position),
            rule: position.rule().name(),
            size: position.size().to_string(),
            to_move: position.to_move().to_string(),
            grade: *grade,
            by: kind.name(),
            plies: line.len(),
            best: line[0].to_string(),
            pv: names(line),
            played: played.map(move_name),
            file: origin.file.as_deref(),
            game: origin.game.or(origin.line),
        }
    }

    /// The answer is a comment, so that the output is a list of positions.
    fn plain(&self) -> String {
        let Self { position, rule, size, to_move, grade, by, plies, pv, .. } = self;
        format!(
            "{position} # {rule} {size} to_move {to_move} grade {grade} by {by} plies {plies} pv {}\n",
            pv.join(" ")
        )
    }
}
