//! Level random openings.

use std::io::Write;

use anyhow::{Result, bail};

use super::progress::Progress;
use crate::engine::{Engine, Limits, Score};
use crate::game::{Point, Position, Rule, Size};
use crate::random::Random;

/// Print level random openings, one move string a line
///
/// Each is two to nine stones in a cluster, which may lie anywhere: on an edge, in a corner or in the middle.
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
    /// Nodes for the search that judges each
    #[arg(long, default_value_t = 20_000)]
    nodes: u64,
    /// The largest score that counts as level
    #[arg(long, default_value_t = 100)]
    margin: u32,
}

pub(super) fn run(options: &Options) -> Result<()> {
    let (mut engine, mut random) = (Engine::new(), Random::new(options.seed));
    let mut progress = Progress::new(options.count, "openings");
    let sieve = Sieve { rule: options.rule, size: options.size, nodes: options.nodes, margin: options.margin };
    for _ in 0..options.count {
        let opening = sieve.draw(&mut engine, &mut random)?;
        match writeln!(std::io::stdout(), "{opening}") {
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
        progress.advance(1, String::new());
    }
    Ok(())
}

/// What an opening must be to be kept.
pub(super) struct Sieve {
    pub(super) rule: Rule,
    pub(super) size: Size,
    pub(super) nodes: u64,
    pub(super) margin: u32,
}

impl Sieve {
    pub(super) fn draw(&self, engine: &mut Engine, random: &mut Random) -> Result<Position> {
        const ATTEMPTS: usize = 10_000;
        for _ in 0..ATTEMPTS {
            let opening = self.cluster(random);
            // A glance at a wider margin spares most full searches.
            let mut is_within = |nodes, margin| {
                let score = engine.analyze(&opening, &Limits::nodes(nodes)).map(|analysis| analysis.score());
                matches!(score, Ok(Score::Estimate(score)) if score.unsigned_abs() <= margin)
            };
            let glance = self.nodes / 16;
            if opening.outcome().is_none()
                && is_within(glance, self.margin.saturating_add(150))
                && is_within(self.nodes, self.margin)
            {
                return Ok(opening);
            }
        }
        bail!("none of {ATTEMPTS} random openings scored within {} of level", self.margin)
    }

    fn cluster(&self, random: &mut Random) -> Position {
        let mut points: Vec<Point> = self.size.points().collect();
        let centre = points[random.below(points.len())];
        let radius = [2, 3, 3, 4, 4, 7][random.below(6)];
        points.retain(|point| point.distance(centre) <= radius);
        let mut opening = Position::new(self.rule, self.size);
        for _ in 0..2 + random.below(8) {
            opening.play(points.swap_remove(random.below(points.len()))).expect("each point is drawn once");
        }
        opening
    }
}
