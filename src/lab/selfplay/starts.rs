//! The positions that games of self-play start from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::engine::Engine;
use crate::game::{NamedOpening, Point, Position, Rule, Size};
use crate::lab::book::place;
use crate::lab::openings::{cluster, scores_within};
use crate::random::Random;
use crate::record::{self, ReadOptions, SEATS};

/// A game this long is called a draw: what follows would teach little.
pub(super) const DRAW_AFTER: usize = 140;
/// Starts may lean this far, so that the network sees good and bad ones.
const MARGIN: u32 = 400;
const ATTEMPTS: usize = 10_000;

#[derive(clap::Args)]
pub(in crate::lab) struct StartFiles {
    /// Games saved by `match --save`: a quarter of the games start from those that its first player lost
    #[arg(long, value_name = "FILE")]
    losses: Vec<PathBuf>,
}

pub(in crate::lab) struct Starts {
    pub(in crate::lab) rule: Rule,
    pub(in crate::lab) size: Size,
    /// The moves of lost games.
    losses: Vec<Vec<Point>>,
}

impl Starts {
    /// Games of another rule or size are passed over.
    pub(in crate::lab) fn read(files: &StartFiles, rule: Rule, size: Size) -> Result<Self> {
        let mut starts = Self { rule, size, losses: Vec::new() };
        for path in &files.losses {
            starts.add_losses(path)?;
        }
        Ok(starts)
    }

    fn add_losses(&mut self, path: &Path) -> Result<()> {
        for entry in record::open(path, ReadOptions::default()) {
            let read = entry.game.and_then(|game| Ok((game.position()?, game)));
            let (end, game) = read.with_context(|| place(path, entry.line))?;
            let winner = game.result().and_then(|result| game.player(result.winner()?));
            if (end.rule(), end.size()) == (self.rule, self.size) && winner == Some(SEATS[1]) {
                self.losses.push(end.stones().map(|(point, _)| point).take(DRAW_AFTER - 10).collect());
            }
        }
        Ok(())
    }

    /// A position that a search of `nodes` finds roughly balanced.
    pub(super) fn draw(&self, engine: &mut Engine, nodes: u64, random: &mut Random) -> Result<Position> {
        // The kind is drawn once, or the kinds that are seldom balanced would seldom be played.
        let kind = random.below(8);
        let balanced = (0..ATTEMPTS).find_map(|attempt| {
            let start = match kind {
                _ if attempt >= ATTEMPTS / 10 => cluster(self.rule, self.size, random),
                0 => self.go_on_from(
                    &NamedOpening::ALL[random.below(NamedOpening::ALL.len())].moves(self.size),
                    2,
                    random,
                ),
                1 | 2 if !self.losses.is_empty() => {
                    let moves = &self.losses[random.below(self.losses.len())];
                    self.go_on_from(&moves[..random.below(moves.len() + 1)], 0, random)
                }
                _ => cluster(self.rule, self.size, random),
            };
            let is_balanced =
                scores_within(engine, &start, nodes / 8, MARGIN + 150) && scores_within(engine, &start, nodes, MARGIN);
            is_balanced.then_some(start)
        });
        balanced.with_context(|| format!("none of {ATTEMPTS} random openings scored within {MARGIN} of 0"))
    }

    /// These moves and from `least` to two more at random near the last, so that games from one start differ.
    fn go_on_from(&self, moves: &[Point], least: usize, random: &mut Random) -> Position {
        let mut position = Position::from_points(self.rule, self.size, moves).expect("the moves were checked");
        let last = moves.last().copied().unwrap_or(self.size.centre());
        let mut near: Vec<_> = position.empty_points().filter(|point| point.distance(last) <= 3).collect();
        random.shuffle(&mut near);
        for &point in near.iter().take(least + random.below(3)) {
            position.play(point).expect("the point is free");
        }
        position
    }
}
