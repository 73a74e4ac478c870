//! `tengen analyze`.

use std::ffi::OsString;
use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use serde::Serialize;

use super::input;
use super::options::InputOptions;
use super::output::Output;
use super::scene::{Scene, SceneRecord};
use super::score::{ScoreRecord, abridged, move_name, prospect};
use super::search::SearchOptions;
use super::standing;
use crate::budget::NEVER;
use crate::engine::{Analysis, Engine, Variation};
use crate::limits::Limits;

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
        match game.and_then(Scene::new) {
            Ok(scene) if is_live => {
                output.print(&format!("{separator}{}", scene.draw("", output.is_styled())))?;
                output.print(&scene.watch(&mut engine, &limits)?)?;
                separator = "\n";
            }
            Ok(scene) => {
                let analysis = scene.search(&mut engine, &limits, |_| {})?;
                if args.json {
                    output.json(&scene.analysis_record(analysis.as_ref()))?;
                } else {
                    output.print(&scene.plain(analysis.as_ref())?)?;
                }
            }
            Err(error) => output.refuse(&origin, &error, args.json)?,
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct AnalysisRecord<'a> {
    #[serde(flatten)]
    scene: SceneRecord<'a>,
    best: Option<String>,
    #[serde(flatten)]
    score: ScoreRecord,
    depth: u32,
    nodes: u64,
    time_ms: u128,
    lines: Vec<LineRecord>,
}

#[derive(Serialize)]
struct LineRecord {
    r#move: String,
    #[serde(flatten)]
    score: ScoreRecord,
    pv: Vec<String>,
}

impl Scene {
    /// A search that owes nothing to earlier ones, or `None` if the game is over.
    fn search(&self, engine: &mut Engine, limits: &Limits, report: impl FnMut(&Analysis)) -> Result<Option<Analysis>> {
        if self.position.outcome().is_some() {
            return Ok(None);
        }
        engine.clear();
        Ok(Some(engine.analyze_or_pass(&self.position, limits, &NEVER, report)?))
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

    /// One line of text for each best line.
    fn plain(&self, analysis: Option<&Analysis>) -> Result<String> {
        let Some(analysis @ Analysis { depth, nodes, .. }) = analysis else {
            return Ok(format!("{} finished: {}\n", self.text, standing::state(&self.position)));
        };
        let mut text = String::new();
        for Variation { score, moves } in Variation::all(&self.position, analysis) {
            write!(text, "{} move {} score {score} win_rate {:.3}", self.text, move_name(moves[0]), score.win_rate())?;
            write!(text, " depth {depth} nodes {nodes} pv {}", abridged(&moves, usize::MAX))?;
            for (point, foul) in &self.forbidden {
                write!(text, " forbidden {point} {foul}")?;
            }
            text.push('\n');
        }
        Ok(text)
    }

    fn analysis_record(&self, analysis: Option<&Analysis>) -> AnalysisRecord<'_> {
        let line_record = |line: &Variation| LineRecord {
            r#move: move_name(line.moves[0]),
            score: line.score.into(),
            pv: line.moves.iter().copied().map(move_name).collect(),
        };
        let lines = analysis.map(|analysis| Variation::all(&self.position, analysis)).unwrap_or_default();
        AnalysisRecord {
            scene: self.record(),
            best: lines.first().map(|line| move_name(line.moves[0])),
            score: lines.first().map_or(ScoreRecord::NONE, |line| line.score.into()),
            depth: analysis.map_or(0, |analysis| analysis.depth),
            nodes: analysis.map_or(0, |analysis| analysis.nodes),
            time_ms: analysis.map_or(0, |analysis| analysis.elapsed.as_millis()),
            lines: lines.iter().map(line_record).collect(),
        }
    }

    /// The best lines for a terminal of 80 columns.
    fn table(&self, analysis: &Analysis) -> String {
        let row = |Variation { score, moves }: &Variation| {
            format!("{:<4} {score:>6} {:>12}  {}\n", move_name(moves[0]), prospect(*score), abridged(moves, 52))
        };
        let rows: String = Variation::all(&self.position, analysis).iter().map(row).collect();
        let (depth, nodes, seconds) =
            (analysis.depth, indicatif::HumanCount(analysis.nodes), analysis.elapsed.as_secs_f64());
        format!("\nmove  score     win rate  line\n{rows}\ndepth {depth}, {nodes} nodes, {seconds:.1} s\n")
    }
}
