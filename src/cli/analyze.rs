//! `tengen analyze`.

use std::ffi::OsString;
use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use serde::Serialize;

use super::diagram::Diagram;
use super::input;
use super::options::InputOptions;
use super::output::Output;
use super::score::{ScoreRecord, abridged, move_name, prospect};
use super::search::SearchOptions;
use super::standing::{self, ForbiddenRecord, OutcomeRecord};
use crate::engine::{Analysis, Engine, Limits, Variation};
use crate::game::{Foul, Point, Position};
use crate::record::{self, Game};

const EXAMPLES: &str = "\
Examples:
  tengen analyze h8i9j10
  tengen analyze kagetsu --rule renju --multipv 3 --time 5s
  tengen analyze game.psq --depth 12
  tengen analyze --nodes 10000 --json < positions.txt | jq -r '[.position, .best, .win_rate] | @tsv'";

/// Find the best moves, with their scores and lines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, alias = "analyse")]
pub(super) struct Args {
    #[arg(value_name = "INPUT", help = input::HELP)]
    inputs: Vec<OsString>,
    /// How many best lines to find
    #[arg(long, value_name = "K", default_value = "1")]
    multipv: NonZeroUsize,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    reading: InputOptions,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    let mut engine = args.search.engine()?;
    let limits = Limits { lines: args.multipv.get(), ..args.search.limits() };
    let is_live = !args.json && io::stdout().is_terminal();
    let mut separator = "";
    for (origin, game) in input::playable_games(&args.inputs, args.reading) {
        match game.and_then(Subject::new) {
            Ok(subject) if is_live => {
                output.print(&format!("{separator}{}", subject.heading(output.is_styled())?))?;
                output.print(&subject.watch(&mut engine, &limits)?)?;
                separator = "\n";
            }
            Ok(subject) => {
                let analysis = subject.search(&mut engine, &limits, |_| {})?;
                if args.json {
                    output.json(&subject.record(analysis.as_ref()))?;
                } else {
                    output.print(&subject.plain(analysis.as_ref())?)?;
                }
            }
            Err(error) => output.refuse(&origin, &error, args.json)?,
        }
    }
    Ok(())
}

/// The position to analyse: the end of a game's main line.
struct Subject {
    game: Game,
    text: String,
    position: Position,
    last_move: Option<Point>,
    forbidden: Vec<(Point, Foul)>,
}

#[derive(Serialize)]
struct AnalysisRecord<'a> {
    position: &'a str,
    rule: &'static str,
    rule_assumed: bool,
    size: String,
    to_move: String,
    outcome: Option<OutcomeRecord>,
    best: Option<String>,
    #[serde(flatten)]
    score: ScoreRecord,
    depth: u32,
    nodes: u64,
    time_ms: u128,
    lines: Vec<LineRecord>,
    forbidden: Vec<ForbiddenRecord>,
}

#[derive(Serialize)]
struct LineRecord {
    r#move: String,
    #[serde(flatten)]
    score: ScoreRecord,
    pv: Vec<String>,
}

impl Subject {
    fn new(game: Game) -> Result<Self> {
        let mut last_move = None;
        let position = game.replay(|_, played| last_move = played.point)?;
        Ok(Self {
            text: record::move_string(&game)?,
            forbidden: standing::forbidden(&position),
            game,
            position,
            last_move,
        })
    }

    /// A search that owes nothing to earlier ones, or `None` if the game is over.
    fn search(&self, engine: &mut Engine, limits: &Limits, report: impl FnMut(&Analysis)) -> Result<Option<Analysis>> {
        if self.position.outcome().is_some() {
            return Ok(None);
        }
        engine.clear();
        let mut position = self.position.clone();
        if position.must_pass() {
            position.pass();
        }
        Ok(Some(engine.analyze_with(&position, limits, &AtomicBool::new(false), report)?))
    }

    /// The best lines. Where the only move is a pass, the search was of the position after it.
    fn lines(&self, analysis: &Analysis) -> Vec<Variation> {
        match self.position.must_pass() {
            true => vec![Variation::of_pass(&analysis.lines[0])],
            false => analysis.lines.iter().map(Variation::from).collect(),
        }
    }

    /// Searches with the best lines so far on display, and returns the last ones.
    fn watch(&self, engine: &mut Engine, limits: &Limits) -> Result<String> {
        let display = ProgressBar::new_spinner();
        display.set_style(indicatif::ProgressStyle::with_template("{msg}{spinner} {elapsed}")?);
        display.enable_steady_tick(Duration::from_millis(100));
        let analysis = self.search(engine, limits, |progress| display.set_message(self.table(progress)));
        display.finish_and_clear();
        Ok(analysis?.as_ref().map(|analysis| self.table(analysis)).unwrap_or_default())
    }

    fn heading(&self, styled: bool) -> Result<String> {
        let position = &self.position;
        let marks: Vec<_> = self.forbidden.iter().map(|&(point, _)| (point, Diagram::FORBIDDEN)).collect();
        let mut text = Diagram { position, last_move: self.last_move, marks: &marks, styled }.to_string();
        writeln!(
            text,
            "\n{}, {}, {}",
            standing::rule(&self.game, position),
            position.size(),
            standing::state(position)
        )?;
        for (point, foul) in &self.forbidden {
            writeln!(text, "Forbidden ({}): {point}, {foul}", Diagram::FORBIDDEN)?;
        }
        Ok(text)
    }

    /// One line of text for each best line.
    fn plain(&self, analysis: Option<&Analysis>) -> Result<String> {
        let Some(analysis @ Analysis { depth, nodes, .. }) = analysis else {
            return Ok(format!("{} finished: {}\n", self.text, standing::state(&self.position)));
        };
        let mut text = String::new();
        for Variation { score, moves } in self.lines(analysis) {
            write!(text, "{} move {} score {score} win_rate {:.3}", self.text, move_name(moves[0]), score.win_rate())?;
            write!(text, " depth {depth} nodes {nodes} pv {}", abridged(&moves, usize::MAX))?;
            for (point, foul) in &self.forbidden {
                write!(text, " forbidden {point} {foul}")?;
            }
            text.push('\n');
        }
        Ok(text)
    }

    fn record(&self, analysis: Option<&Analysis>) -> AnalysisRecord<'_> {
        let line_record = |line: &Variation| LineRecord {
            r#move: move_name(line.moves[0]),
            score: line.score.into(),
            pv: line.moves.iter().copied().map(move_name).collect(),
        };
        let lines = analysis.map(|analysis| self.lines(analysis)).unwrap_or_default();
        AnalysisRecord {
            position: &self.text,
            rule: self.position.rule().name(),
            rule_assumed: self.game.is_rule_assumed(),
            size: self.position.size().to_string(),
            to_move: self.position.to_move().to_string(),
            outcome: OutcomeRecord::of(&self.position),
            best: lines.first().map(|line| move_name(line.moves[0])),
            score: lines.first().map_or(ScoreRecord::NONE, |line| line.score.into()),
            depth: analysis.map_or(0, |analysis| analysis.depth),
            nodes: analysis.map_or(0, |analysis| analysis.nodes),
            time_ms: analysis.map_or(0, |analysis| analysis.elapsed.as_millis()),
            lines: lines.iter().map(line_record).collect(),
            forbidden: self.forbidden.iter().map(ForbiddenRecord::from).collect(),
        }
    }

    /// The best lines for a terminal of 80 columns.
    fn table(&self, analysis: &Analysis) -> String {
        let row = |Variation { score, moves }: &Variation| {
            format!("{:<4} {score:>6} {:>12}  {}\n", move_name(moves[0]), prospect(*score), abridged(moves, 52))
        };
        let rows: String = self.lines(analysis).iter().map(row).collect();
        let (depth, nodes, seconds) =
            (analysis.depth, indicatif::HumanCount(analysis.nodes), analysis.elapsed.as_secs_f64());
        format!("\nmove  score     win rate  line\n{rows}\ndepth {depth}, {nodes} nodes, {seconds:.1} s\n")
    }
}
