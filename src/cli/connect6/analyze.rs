//! `tengen connect6 analyze`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;

use anyhow::Result;
use serde::Serialize;

use super::input::{self, Reading};
use super::screen::{draw, state};
use super::search::SearchOptions;
use crate::budget::NEVER;
use crate::cli::jobs::Jobs;
use crate::cli::output::{Origin, Output};
use crate::cli::score::{LineRecord, ScoreRecord, prospect};
use crate::cli::standing::OutcomeRecord;
use crate::cli::status::Status;
use crate::connect6::record::Game;
use crate::connect6::{Analysis, Engine, Line, Position, turn_name};
use crate::limits::Limits;

/// Find the best turns, with their scores and lines
#[derive(clap::Args)]
#[command(alias = "analyse")]
pub(super) struct Args {
    #[arg(value_name = "INPUT", help = input::HELP)]
    inputs: Vec<OsString>,
    /// How many best lines to find
    #[arg(long, value_name = "K", default_value = "1")]
    multipv: NonZeroUsize,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    reading: Reading,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct AnalysisRecord {
    position: String,
    rule: &'static str,
    size: String,
    to_move: String,
    stones_due: usize,
    outcome: Option<OutcomeRecord>,
    best: Option<String>,
    #[serde(flatten)]
    score: ScoreRecord,
    depth: u32,
    nodes: u64,
    time_ms: u128,
    lines: Vec<LineRecord>,
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    let is_live = !args.json && io::stdout().is_terminal();
    let analyze = |engine: &mut Engine, origin: &Origin, game: Result<Game>| {
        let (position, lines) = (game?.position, origin.request.multipv.unwrap_or(args.multipv).get());
        let limits = Limits { lines, ..args.search.limits(&origin.request)? };
        let status = (is_live && args.jobs.is_single()).then(Status::new);
        let report = |found: &Analysis| {
            status.iter().for_each(|status| status.show(|| format!("depth {}: {}", found.depth, row(&found.lines[0]))))
        };
        engine.clear();
        let analysis =
            position.outcome().is_none().then(|| engine.analyze(&position, &limits, &NEVER, report)).transpose()?;
        anyhow::Ok((position, analysis))
    };
    let work = |engine: &mut Engine, (origin, game)| (analyze(engine, &origin, game), origin);
    args.jobs.run(
        input::games(&args.inputs, args.reading),
        || Ok(Engine::default()),
        work,
        |(answer, origin)| match answer {
            Ok((position, analysis)) if args.json => output.answer(&origin, &record(&position, analysis.as_ref())),
            Ok((position, analysis)) if is_live => {
                let rows: String =
                    analysis.iter().flat_map(|analysis| &analysis.lines).map(|line| row(line) + "\n").collect();
                output.print(&format!(
                    "{}\nconnect6, {}\n{rows}",
                    draw(&position, &[], output.is_styled()),
                    state(&position)
                ))
            }
            Ok((position, analysis)) => output.print(&plain(&position, analysis.as_ref())),
            Err(error) => output.refuse(&origin, &error, args.json),
        },
    )
}

fn names(line: &Line) -> Vec<String> {
    line.turns.iter().map(|turn| turn_name(turn)).collect()
}

fn row(line: &Line) -> String {
    format!("{:>12}  {}", prospect(line.score), names(line).into_iter().take(8).collect::<Vec<_>>().join(" "))
}

/// One word, as the columns of a pipe need it.
fn compact(position: &Position) -> String {
    position.to_string().replace(' ', "")
}

fn plain(position: &Position, analysis: Option<&Analysis>) -> String {
    let name = compact(position);
    let Some(Analysis { lines, depth, nodes, .. }) = analysis else {
        return format!("{name} finished: {}\n", state(position));
    };
    let text = |line @ Line { score, turns }: &Line| {
        let (best, rate, pv) = (turn_name(&turns[0]), score.win_rate(), names(line).join(" "));
        format!("{name} move {best} score {score} win_rate {rate:.3} depth {depth} nodes {nodes} pv {pv}\n")
    };
    lines.iter().map(text).collect()
}

fn record(position: &Position, analysis: Option<&Analysis>) -> AnalysisRecord {
    let lines = analysis.map_or(&[][..], |analysis| &analysis.lines);
    let winner = position.outcome().map(|outcome| outcome.winner());
    AnalysisRecord {
        position: compact(position),
        rule: "connect6",
        size: Position::size().to_string(),
        to_move: position.to_move().to_string(),
        stones_due: position.due(),
        outcome: winner.map(|winner| OutcomeRecord::new(winner, winner.map_or("full-board", |_| "six").into())),
        best: analysis.map(|analysis| turn_name(analysis.best())),
        score: lines.first().map_or(ScoreRecord::NONE, |line| line.score.into()),
        depth: analysis.map_or(0, |analysis| analysis.depth),
        nodes: analysis.map_or(0, |analysis| analysis.nodes),
        time_ms: analysis.map_or(0, |analysis| analysis.elapsed.as_millis()),
        lines: lines.iter().map(|line| LineRecord::new(line.score, names(line))).collect(),
    }
}
