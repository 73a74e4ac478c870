//! `tengen show`.

use std::ffi::OsString;
use std::fmt::Write;

use anyhow::Result;
use serde::Serialize;

use super::diagram::Diagram;
use super::input;
use super::openings::OpeningRecord;
use super::options::InputOptions;
use super::output::Output;
use super::standing::{self, ForbiddenRecord, OutcomeRecord};
use super::threats::{Threat, threats};
use crate::game::{Color, Foul, NamedOpening, Point, Position};
use crate::record::{self, Game};

const EXAMPLES: &str = "\
Examples:
  tengen show kagetsu
  tengen show game.psq
  tengen show h8a1i8a3g9a5g10a7 --rule renju --json | jq .forbidden";

/// Draw a board, with its opening's name, its threats and its forbidden points
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(value_name = "INPUT", help = input::HELP)]
    inputs: Vec<OsString>,
    #[command(flatten)]
    reading: InputOptions,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    let mut separator = "";
    for (origin, game) in input::games(&args.inputs, args.reading) {
        match game.and_then(Scene::new) {
            Ok(scene) if args.json => output.json(&scene.record()?)?,
            Ok(scene) => {
                output.print(&format!("{separator}{}", scene.text(output.is_styled())?))?;
                separator = "\n";
            }
            Err(error) => output.refuse(&origin, &error, args.json)?,
        }
    }
    Ok(())
}

/// The end of a game's main line. A finished game has no threats or forbidden points.
struct Scene {
    game: Game,
    position: Position,
    last_move: Option<Point>,
    threats: [Vec<(Point, Threat)>; 2],
    forbidden: Vec<(Point, Foul)>,
}

#[derive(Serialize)]
struct SceneRecord {
    position: String,
    rule: &'static str,
    rule_assumed: bool,
    size: String,
    to_move: String,
    opening: Option<OpeningRecord>,
    outcome: Option<OutcomeRecord>,
    threats: Vec<ThreatRecord>,
    forbidden: Vec<ForbiddenRecord>,
}

#[derive(Serialize)]
struct ThreatRecord {
    point: String,
    side: String,
    makes: &'static str,
}

/// Each threat with its name in JSON and its words for people, strongest first.
const THREATS: [(Threat, &str, &str); 3] = [
    (Threat::Five, "five", "five"),
    (Threat::UnstoppableFour, "unstoppable-four", "an unstoppable four"),
    (Threat::Four, "four", "a four"),
];

impl Scene {
    fn new(game: Game) -> Result<Self> {
        let mut last_move = None;
        let position = game.replay(|_, played| last_move = played.point)?;
        let mut scene = Self { game, position, last_move, threats: Default::default(), forbidden: Vec::new() };
        let position = &scene.position;
        if position.outcome().is_none() {
            scene.threats = Color::BOTH.map(|color| threats(position, color));
            scene.forbidden = standing::forbidden(position);
        }
        Ok(scene)
    }

    fn points_making(&self, color: Color, threat: Threat) -> impl Iterator<Item = String> {
        self.threats[color].iter().filter(move |each| each.1 == threat).map(|each| each.0.to_string())
    }

    fn record(&self) -> Result<SceneRecord> {
        let position = &self.position;
        let mut threats = Vec::new();
        for side in Color::BOTH {
            for (threat, makes, _) in THREATS {
                let points = self.points_making(side, threat);
                threats.extend(points.map(|point| ThreatRecord { point, side: side.to_string(), makes }));
            }
        }
        Ok(SceneRecord {
            position: record::move_string(&self.game)?,
            rule: position.rule().name(),
            rule_assumed: self.game.is_rule_assumed(),
            size: position.size().to_string(),
            to_move: position.to_move().to_string(),
            opening: NamedOpening::of(position).map(|opening| OpeningRecord::new(opening, position.size())),
            outcome: OutcomeRecord::of(position),
            threats,
            forbidden: self.forbidden.iter().map(ForbiddenRecord::from).collect(),
        })
    }

    fn text(&self, styled: bool) -> Result<String> {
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
        writeln!(text, "Position: {}", record::move_string(&self.game)?)?;
        for (title, name) in [("Black", "PB"), ("White", "PW"), ("Event", "EV"), ("Date", "DT"), ("Result", "RE")] {
            if let Some(value) = self.game.fact(name) {
                writeln!(text, "{title}: {}", value.replace('\n', " "))?;
            }
        }
        if let Some(opening) = standing::opening(position) {
            writeln!(text, "Opening: {opening}")?;
        }
        for color in Color::BOTH {
            for (threat, _, words) in THREATS {
                let points: Vec<_> = self.points_making(color, threat).collect();
                if !points.is_empty() {
                    writeln!(text, "Threat: {color} makes {words} at {}", points.join(", "))?;
                }
            }
        }
        for (point, foul) in &self.forbidden {
            writeln!(text, "Forbidden ({}): {point}, {foul}", Diagram::FORBIDDEN)?;
        }
        Ok(text)
    }
}
