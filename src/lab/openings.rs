//! Balanced random openings.

use std::io::Write;

use anyhow::{Context, Result};

use super::progress::ProgressLine;
use crate::engine::{Engine, Score};
use crate::game::{Point, Position, Rule, Size};
use crate::limits::Limits;
use crate::random::Random;

/// A win rate within 12 points of even.
pub(super) const BALANCED: u32 = 190;
const ATTEMPTS: usize = 10_000;
/// For each search, what divides `--nodes` and the percentage of `--margin` that it allows. The small ones spare most
/// of the large, and drop openings that are balanced only by one hidden move.
const SEARCHES: [(u64, u32); 4] = [(200, 230), (20, 155), (4, 120), (1, 100)];

/// Print balanced random openings, one move string a line
///
/// Each is three to eight stones in a square of 5x5 or 7x7, which may lie anywhere on the board. Four searches of
/// growing size must all find it balanced.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tengen-lab openings --rule renju --count 500 --seed 1 > book.txt")]
pub(super) struct Options {
    /// freestyle, standard, renju, caro or caro-overline
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The board, such as 15 or 20x15
    #[arg(long, default_value_t)]
    size: Size,
    /// How many to print
    #[arg(long, default_value_t = 100)]
    count: u64,
    /// The same seed gives the same openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Nodes for the largest search
    #[arg(long, default_value_t = 400_000)]
    nodes: u64,
    /// The largest score that counts as balanced in that search. The smaller ones allow more
    #[arg(long, default_value_t = BALANCED)]
    margin: u32,
}

pub(super) fn run(options: &Options) -> Result<()> {
    let (mut engine, mut random) = (Engine::new(), Random::new(options.seed));
    let mut progress = ProgressLine::new(options.count, "openings");
    for _ in 0..options.count {
        let opening =
            balanced_opening(&mut engine, options.rule, options.size, options.nodes, options.margin, &mut random)?;
        match writeln!(std::io::stdout(), "{opening}") {
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
        progress.advance(1, String::new());
    }
    Ok(())
}

/// A random opening that every search finds balanced. `nodes` and `margin` are those of the largest.
pub(super) fn balanced_opening(
    engine: &mut Engine,
    rule: Rule,
    size: Size,
    nodes: u64,
    margin: u32,
    random: &mut Random,
) -> Result<Position> {
    let is_balanced = |opening: &Position| {
        SEARCHES.iter().all(|&(divisor, percent)| {
            scores_within(engine, opening, nodes / divisor, margin.saturating_mul(percent) / 100)
        })
    };
    let balanced = (0..ATTEMPTS).map(|_| cluster(rule, size, random)).find(is_balanced);
    balanced.with_context(|| format!("none of {ATTEMPTS} random openings scored within {margin} of 0"))
}

/// Whether the game goes on, and a search of `nodes` scores it within `margin` of 0.
pub(super) fn scores_within(engine: &mut Engine, position: &Position, nodes: u64, margin: u32) -> bool {
    let mut score = || engine.analyze(position, &Limits::nodes(nodes).without_lines()).map(|analysis| analysis.score());
    position.outcome().is_none() && matches!(score(), Ok(Score::Estimate(score)) if score.unsigned_abs() <= margin)
}

/// Three to eight random moves in a square of 5x5 or 7x7.
pub(super) fn cluster(rule: Rule, size: Size, random: &mut Random) -> Position {
    let side = [5, 7][random.below(2)];
    let [columns, rows] = [size.width(), size.height()].map(|length| {
        let first = random.below(usize::from(length.saturating_sub(side)) + 1) as u8;
        first..first + side
    });
    let mut points: Vec<Point> =
        size.points().filter(|point| columns.contains(&point.x) && rows.contains(&point.y)).collect();
    let mut opening = Position::new(rule, size);
    for _ in 0..3 + random.below(6) {
        opening.play(points.swap_remove(random.below(points.len()))).expect("each point is drawn once");
    }
    opening
}
