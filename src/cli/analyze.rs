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
use super::jobs::Jobs;
use super::options::{self, InputOptions};
use super::output::{Origin, Output};
use super::scene::{Scene, SceneRecord};
use super::score::{LineRecord, ScoreRecord, abridged, move_name, prospect};
use super::search::SearchOptions;
use super::standing;
use crate::budget::NEVER;
use crate::engine::{Analysis, Engine, Variation};
use crate::game::{Negotiation, OpeningRule};
use crate::limits::Limits;
use crate::opening::{Advice, advise_on, negotiation_at};
use crate::record::{Game, Request, typed};

const EXAMPLES: &str = "\
Examples:
  tengen analyze h8i9j10
  tengen analyze kagetsu --rule renju --multipv 3 --time 5s
  tengen analyze game.psq --depth 12
  tengen analyze h8h9i9g7 --opening-rule soosorv-8 --offers 3
  tengen analyze --nodes 10000 --json < positions.txt | jq -r '[.position, .best, .win_rate] | @tsv'";

/// Find the best moves, with their scores and lines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, alias = "analyse")]
pub(super) struct Args {
    #[arg(value_name = "INPUT", help = input::HELP)]
    inputs: Vec<OsString>,
    /// How many best lines to find. Moves that are mirror images of each other count as one
    #[arg(long, value_name = "K", default_value = "1")]
    multipv: NonZeroUsize,
    /// Advise on the step of this rule that is due: a swap, the stones to place or the fifth moves to offer
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = options::opening_rule_parser())]
    opening_rule: Option<OpeningRule>,
    /// The number of fifth moves that was declared
    #[arg(long, value_name = "N", requires = "opening_rule")]
    offers: Option<NonZeroUsize>,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    reading: InputOptions,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    let questions = input::playable_games(&args.inputs, args.reading).map(|(origin, game)| {
        let question = game.and_then(|game| args.question(game, &origin.request));
        (origin, question)
    });
    if !args.json && io::stdout().is_terminal() && args.jobs.is_single() {
        return watch_each(questions, &mut args.search.engine()?, output);
    }
    let work = |engine: &mut Engine, (origin, question): (Origin, Result<Question>)| {
        (origin, question.and_then(|question| Ok((question.answer(engine, |_| {})?, question))))
    };
    args.jobs.run(
        questions,
        || args.search.engine(),
        work,
        |(origin, answered)| match answered {
            Ok((advice, question)) if args.json => output.answer(&origin, &question.record(advice.as_ref())),
            Ok((advice, question)) => output.print(&question.plain(advice.as_ref())?),
            Err(error) => output.refuse(&origin, &error, args.json),
        },
    )
}

/// For a terminal: each board, and under it the best lines so far.
fn watch_each(
    questions: impl Iterator<Item = (Origin, Result<Question>)>,
    engine: &mut Engine,
    output: &mut Output,
) -> Result<()> {
    let mut separator = "";
    for (origin, question) in questions {
        match question {
            Ok(question) => {
                output.print(&format!("{separator}{}", question.scene.draw("", output.is_styled())))?;
                output.print(&question.watch(engine)?)?;
                separator = "\n";
            }
            Err(error) => output.refuse(&origin, &error, false)?,
        }
    }
    Ok(())
}

struct Question {
    scene: Scene,
    limits: Limits,
    /// While an opening rule has steps left.
    negotiation: Option<Negotiation>,
}

impl Args {
    fn question(&self, mut game: Game, request: &Request) -> Result<Question> {
        game.assume_rule(self.opening_rule.map(OpeningRule::usual_rule));
        let (scene, lines) = (Scene::new(game)?, request.multipv.unwrap_or(self.multipv).get());
        let negotiation =
            self.opening_rule.map(|rule| negotiation_at(rule, &scene.position, self.offers.map(usize::from)));
        let limits = Limits { lines, ..self.search.for_request(request, self.search.limits())? };
        Ok(Question { scene, limits, negotiation: negotiation.transpose()?.flatten() })
    }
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<StepRecord>,
}

#[derive(Serialize)]
struct StepRecord {
    by: String,
    choice: String,
}

impl Question {
    /// A search that owes nothing to earlier ones, or `None` if the game is over.
    fn answer(&self, engine: &mut Engine, report: impl FnMut(&Analysis)) -> Result<Option<Advice>> {
        let position = &self.scene.position;
        if position.outcome().is_some() {
            return Ok(None);
        }
        engine.clear();
        if let Some(negotiation) = self.negotiation.clone() {
            return advise_on(engine, negotiation, &self.limits).map(Some);
        }
        let limits = self.limits.clone().without_mirror_images(position);
        Ok(Some(Advice { steps: Vec::new(), analysis: engine.analyze_or_pass(position, &limits, &NEVER, report)? }))
    }

    /// Searches with the best lines so far on display, and returns the last ones.
    fn watch(&self, engine: &mut Engine) -> Result<String> {
        let display = ProgressBar::new_spinner();
        display.set_style(indicatif::ProgressStyle::with_template("{msg}{spinner} {elapsed}")?);
        display.enable_steady_tick(Duration::from_millis(100));
        let advice = self.answer(engine, |progress| display.set_message(self.table(progress)));
        display.finish_and_clear();
        let Some(Advice { steps, analysis }) = advice? else { return Ok(String::new()) };
        let steps: String =
            steps.iter().map(|(color, action)| format!("Best for {color}: {}\n", typed(action))).collect();
        Ok(steps + &self.table(&analysis))
    }

    /// One line of text for each step of the opening, and for each best line.
    fn plain(&self, advice: Option<&Advice>) -> Result<String> {
        let Scene { text: name, position, forbidden, .. } = &self.scene;
        let Some(Advice { steps, analysis: analysis @ Analysis { depth, nodes, .. } }) = advice else {
            return Ok(format!("{name} finished: {}\n", standing::state(position)));
        };
        let mut text: String =
            steps.iter().map(|(color, action)| format!("{name} by {color} choice {}\n", typed(action))).collect();
        for Variation { score, moves } in Variation::all(position, analysis) {
            write!(text, "{name} move {} score {score} win_rate {:.3}", move_name(moves[0]), score.win_rate())?;
            write!(text, " depth {depth} nodes {nodes} pv {}", abridged(&moves, usize::MAX))?;
            for (point, foul) in forbidden {
                write!(text, " forbidden {point} {foul}")?;
            }
            text.push('\n');
        }
        Ok(text)
    }

    fn record(&self, advice: Option<&Advice>) -> AnalysisRecord<'_> {
        let (analysis, steps) = (advice.map(|advice| &advice.analysis), advice.iter().flat_map(|advice| &advice.steps));
        let line_record =
            |line: &Variation| LineRecord::new(line.score, line.moves.iter().copied().map(move_name).collect());
        let lines = analysis.map(|analysis| Variation::all(&self.scene.position, analysis)).unwrap_or_default();
        AnalysisRecord {
            scene: self.scene.record(),
            best: lines.first().map(|line| move_name(line.moves[0])),
            score: lines.first().map_or(ScoreRecord::NONE, |line| line.score.into()),
            depth: analysis.map_or(0, |analysis| analysis.depth),
            nodes: analysis.map_or(0, |analysis| analysis.nodes),
            time_ms: analysis.map_or(0, |analysis| analysis.elapsed.as_millis()),
            lines: lines.iter().map(line_record).collect(),
            steps: steps.map(|(color, action)| StepRecord { by: color.to_string(), choice: typed(action) }).collect(),
        }
    }

    /// The best lines for a terminal of 80 columns.
    fn table(&self, analysis: &Analysis) -> String {
        let row = |Variation { score, moves }: &Variation| {
            format!("{:<4} {score:>6} {:>12}  {}\n", move_name(moves[0]), prospect(*score), abridged(moves, 52))
        };
        let rows: String = Variation::all(&self.scene.position, analysis).iter().map(row).collect();
        let (depth, nodes, seconds) =
            (analysis.depth, indicatif::HumanCount(analysis.nodes), analysis.elapsed.as_secs_f64());
        format!("\nmove  score     win rate  line\n{rows}\ndepth {depth}, {nodes} nodes, {seconds:.1} s\n")
    }
}
