//! One game of self-play, with its variations.

use std::sync::Arc;

use anyhow::Result;

use super::starts::{DRAW_AFTER, Starts};
use crate::board::{Board, Cell, CellSet};
use crate::engine::{Engine, Score};
use crate::eval::simd::InstructionSet;
use crate::eval::{Evaluator, NAT, Network};
use crate::game::{Outcome, Point, Position};
use crate::lab::shard::{ShardGame, ShardTurn, ShardVariation};
use crate::limits::Limits;
use crate::random::Random;
use crate::search::value::is_proven;

/// Threats alone settle a win this near, so the game ends there.
const SETTLED_PLIES: u32 = 5;
/// From this many stones on most games are dead draws, and other moves are not worth their searches.
const VARY_BEFORE: usize = 85;
/// A variation goes on past a position one time in this many.
const GO_ON_ONE_IN: usize = 3;
const MAX_VARIATION_TURNS: usize = 12;
/// Above 1, since the search also tries moves that the policy thinks unlikely.
const TEMPERATURE: f32 = 1.25;

/// How much searching goes into a game.
#[derive(Clone, Copy, clap::Args)]
pub(in crate::lab) struct Effort {
    /// Nodes for each move. A position in a variation gets a third as many
    #[arg(long, default_value_t = 1500)]
    nodes: u64,
    /// How many other moves than the best to try at each turn
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(..=16))]
    variations: u8,
}

pub(super) struct SelfPlayer {
    engine: Engine,
    network: Arc<Network>,
    effort: Effort,
}

/// A line of play, in the two forms that the engine and the policy take.
struct Playout {
    position: Position,
    board: Board,
    evaluator: Evaluator,
}

impl SelfPlayer {
    pub(super) fn new(network: Arc<Network>, effort: Effort) -> Self {
        let mut engine = Engine::new();
        engine.set_hash_bytes(1 << 20);
        engine.set_network(network.clone());
        Self { engine, network, effort }
    }

    /// The game with this number among those of the seed.
    pub(super) fn play(&mut self, starts: &Starts, seed: u64, number: u64) -> Result<ShardGame> {
        let random = &mut Random::for_task(seed, number);
        self.engine.clear();
        let position = starts.draw(&mut self.engine, self.effort.nodes / 2, random)?;
        let opening: Vec<_> = position.stones().map(|(point, _)| point).collect();
        let board = Board::new(&position);
        let evaluator = Evaluator::with(&self.network, InstructionSet::chosen(), &board);
        let mut line = Playout { position, board, evaluator };
        let (mut turns, mut variations) = (Vec::new(), Vec::new());
        let winner = loop {
            let outcome = line.position.outcome();
            if outcome.is_some() || opening.len() + turns.len() >= DRAW_AFTER {
                break outcome.and_then(Outcome::winner);
            }
            let (turn, score) = self.search(&line, self.effort.nodes)?;
            let has_choice =
                !line.board.faces_four() && !matches!(score, Score::Loss(_)) && line.board.static_win().is_none();
            if has_choice && opening.len() + turns.len() < VARY_BEFORE {
                let mut tried = CellSet::from_iter([turn.best.into()]);
                for _ in 0..self.effort.variations {
                    let Some(first) = line.likely_move(tried, random) else { break };
                    tried.insert(first.into());
                    let followed = self.follow(&mut line, first, random)?;
                    variations.extend(followed.map(|followed| ShardVariation {
                        turn: turns.len() as u16,
                        first,
                        turns: followed,
                    }));
                }
            }
            turns.push(turn);
            match score {
                Score::Win(..=SETTLED_PLIES) => break Some(line.board.to_move()),
                Score::Loss(..=SETTLED_PLIES) => break Some(!line.board.to_move()),
                _ => line.play(turn.played)?,
            }
        };
        Ok(ShardGame { opening, turns, variations, winner })
    }

    fn search(&mut self, line: &Playout, nodes: u64) -> Result<(ShardTurn, Score)> {
        // A forced block needs no label, and takes its value from the next position.
        let nodes = if line.board.faces_four() { 1 } else { nodes };
        let analysis = self.engine.analyze(&line.position, &Limits::nodes(nodes).without_lines())?;
        let (best, score) = (analysis.best(), analysis.score());
        Ok((ShardTurn { best, score: score.as_number() as i16, played: best }, score))
    }

    /// The turns of a variation, unless its first move ends the game. It leaves `line` as it was.
    ///
    /// Its moves follow the policy, as those inside a search do. Good play alone would never show the network a
    /// position in which the last move was a blunder.
    fn follow(&mut self, line: &mut Playout, first: Point, random: &mut Random) -> Result<Option<Box<[ShardTurn]>>> {
        let (ply, mut turns) = (line.board.ply(), Vec::new());
        line.play(first)?;
        while line.position.outcome().is_none() {
            let (mut turn, _) = self.search(line, self.effort.nodes / 3)?;
            let is_forced = line.board.faces_four();
            let goes_on = !is_proven(turn.score.into())
                && (is_forced || turns.len() < MAX_VARIATION_TURNS && random.below(GO_ON_ONE_IN) == 0);
            if goes_on && !is_forced {
                turn.played = line.likely_move(CellSet::default(), random).unwrap_or(turn.best);
            }
            turns.push(turn);
            if !goes_on {
                break;
            }
            line.play(turn.played)?;
        }
        while line.board.ply() > ply {
            line.position.take_back(line.board.delta(line.board.ply()).cell.into())?;
            line.board.undo();
        }
        Ok((!turns.is_empty()).then(|| turns.into()))
    }
}

impl Playout {
    fn play(&mut self, point: Point) -> Result<()> {
        self.position.play(point)?;
        self.board.make(point.into());
        Ok(())
    }

    /// A move drawn by the policy from those that the search would try, without the `excluded` ones.
    fn likely_move(&mut self, excluded: CellSet, random: &mut Random) -> Option<Point> {
        let mut best: Option<(f32, Cell)> = None;
        // The Gumbel-max trick draws from a softmax without summing it.
        self.evaluator.score_moves(
            &self.board,
            &self.board.legal(self.board.replies().cells - excluded),
            |cell, score| {
                let noisy = score as f32 / NAT as f32 / TEMPERATURE - (-random.fraction().ln()).ln();
                best = best.filter(|&(highest, _)| highest >= noisy).or(Some((noisy, cell)));
            },
        );
        best.map(|(_, cell)| cell.into())
    }
}
