//! `tengen show`.

use std::ffi::OsString;
use std::fmt::Write;

use anyhow::Result;
use serde::Serialize;

use super::input;
use super::openings::OpeningRecord;
use super::options::InputOptions;
use super::output::Output;
use super::scene::{Scene, SceneRecord};
use super::standing;
use crate::game::{Color, ForcingMove, NamedOpening, Position, forcing_moves};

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
            Ok(scene) if args.json => output.answer(&origin, &record(&scene))?,
            Ok(scene) => {
                output.print(&format!("{separator}{}", scene.draw(&facts(&scene)?, output.is_styled())))?;
                separator = "\n";
            }
            Err(error) => output.refuse(&origin, &error, args.json)?,
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct ShowRecord<'a> {
    #[serde(flatten)]
    scene: SceneRecord<'a>,
    opening: Option<OpeningRecord>,
    threats: Vec<ThreatRecord>,
}

#[derive(Serialize)]
struct ThreatRecord {
    point: String,
    side: String,
    makes: &'static str,
}

/// Each threat with its name in JSON and its words for people, strongest first.
const THREATS: [(ForcingMove, &str, &str); 3] = [
    (ForcingMove::Five, "five", "five"),
    (ForcingMove::UnstoppableFour, "unstoppable-four", "an unstoppable four"),
    (ForcingMove::Four, "four", "a four"),
];

/// For each side and each kind of threat, its two names and its points. A finished game has none.
fn threats(position: &Position) -> impl Iterator<Item = (Color, &'static str, &'static str, Vec<String>)> {
    Color::BOTH.into_iter().filter(|_| position.outcome().is_none()).flat_map(|side| {
        let moves = forcing_moves(position, side);
        THREATS.map(|(threat, name, words)| {
            (side, name, words, moves.iter().filter(|each| each.1 == threat).map(|each| each.0.to_string()).collect())
        })
    })
}

fn record(scene: &Scene) -> ShowRecord<'_> {
    let position = &scene.position;
    let threats = threats(position).flat_map(|(side, makes, _, points)| {
        points.into_iter().map(move |point| ThreatRecord { point, side: side.to_string(), makes })
    });
    let opening = NamedOpening::of(position).map(|opening| OpeningRecord::new(opening, position.size()));
    ShowRecord { scene: scene.record(), opening, threats: threats.collect() }
}

fn facts(scene: &Scene) -> Result<String> {
    let mut text = format!("Position: {}\n", scene.text);
    for (title, name) in [("Black", "PB"), ("White", "PW"), ("Event", "EV"), ("Date", "DT"), ("Result", "RE")] {
        if let Some(value) = scene.game.fact(name) {
            writeln!(text, "{title}: {}", value.replace('\n', " "))?;
        }
    }
    if let Some(opening) = standing::opening(&scene.position) {
        writeln!(text, "Opening: {opening}")?;
    }
    for (side, _, words, points) in threats(&scene.position).filter(|threat| !threat.3.is_empty()) {
        writeln!(text, "Threat: {side} makes {words} at {}", points.join(", "))?;
    }
    Ok(text)
}
