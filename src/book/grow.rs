//! Growing a library by drop-out expansion.
//!
//! Each step follows the line that costs least, where each ply costs a little and each move costs what it gives away
//! against the best one. A search extends that line, and the values are backed up by minimax. Every position keeps one
//! move that has not been extended, which stands for all those that are not in the library. So the library itself holds
//! all that is needed to carry on.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::change::Change;
use super::store::Book;
use crate::budget::{Budget, NEVER};
use crate::engine::{Engine, first_move};
use crate::game::{Point, Position, SymmetricKey, Symmetry};
use crate::limits::Limits;
use crate::record::MoveValue;

/// The nodes for each search, unless the limits name a depth.
const SEARCH_NODES: u64 = 200_000;
/// A short run gives each search less, so that it has time for this many.
const FEWEST_SEARCHES: usize = 20;
/// What a ply costs, as a score. A move that gives this much away is followed one ply less far.
const PLY_COST: i32 = 60;
/// The most moves without a value that one search takes on.
const MOST_LINES: usize = 4;
/// The least time between reports.
const REPORT_INTERVAL: Duration = Duration::from_secs(5);

struct Edge {
    point: Point,
    value: Option<MoveValue>,
    is_extended: bool,
    /// Of the cheapest line after it, as far as this run has seen. `None` if there is nothing left to do.
    cost: Option<i32>,
}

struct Node {
    /// In the orientation that its moves have.
    position: Position,
    edges: Vec<Edge>,
    /// The worth of the best move outside the library, once a search has shown that each of those loses.
    rest: Option<MoveValue>,
}

impl Node {
    fn best(&self) -> Option<MoveValue> {
        let values = self.edges.iter().filter_map(|edge| edge.value).chain(self.rest);
        values.max_by_key(|value| (value.score().as_number(), !value.is_proved()))
    }

    /// Whether a move has no value, or none stands for those outside the library.
    fn needs_search(&self) -> bool {
        let is_frontier = |edge: &Edge| !edge.is_extended && edge.value.is_some_and(|value| !value.is_proved());
        let is_covered = self.rest.is_some() || self.edges.iter().any(is_frontier);
        let is_won = matches!(self.best(), Some(MoveValue::Win(_)));
        !is_won && (!is_covered || self.edges.iter().any(|edge| edge.value.is_none()))
    }

    /// The move whose line costs least, and that cost.
    fn cheapest(&self) -> Option<(i32, usize)> {
        let best = self.best().filter(|best| !matches!(best, MoveValue::Win(_)))?.score().as_number();
        let costs = self.edges.iter().enumerate().filter_map(|(index, edge)| match edge.value? {
            MoveValue::Estimate(score) => Some((best - score + PLY_COST + edge.cost?, index)),
            _ => None,
        });
        costs.min()
    }
}

struct Grower<'a> {
    book: &'a mut Book,
    engine: &'a mut Engine,
    budget: Budget<'a>,
    nodes: u64,
    searches: u64,
    by_key: HashMap<u64, Node>,
    changes: Vec<(Position, Change)>,
}

impl Book {
    /// Deepens the lines after a position that matter most, and backs the values up. It returns the number of searches.
    ///
    /// The time and the nodes of `limits` are for all the work, and the depth is that of each search.
    pub fn grow(&mut self, engine: &mut Engine, position: &Position, limits: &Limits) -> Result<u64> {
        self.grow_with(engine, position, limits, &NEVER, |_, _| Ok(()))
    }

    /// As [`Self::grow`], but it ends once `stop` is set, and every few seconds shows the library and the number of
    /// searches so far. That is the time to save it.
    pub fn grow_with(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        mut report: impl FnMut(&Self, u64) -> Result<()>,
    ) -> Result<u64> {
        ensure!(position.outcome().is_none(), "the game is over");
        let budget = Budget::start(limits, stop);
        self.add_line(position, &[])?;
        let (by_key, changes, mut reported) = (HashMap::new(), Vec::new(), Duration::ZERO);
        let mut grower = Grower { book: self, engine, budget, nodes: 0, searches: 0, by_key, changes };
        loop {
            let is_done = grower.extend(position)?.1.is_none() || budget.is_spent(grower.nodes);
            if is_done || budget.elapsed() >= reported + REPORT_INTERVAL {
                grower.book.change(&std::mem::take(&mut grower.changes))?;
                if is_done {
                    return Ok(grower.searches);
                }
                report(grower.book, grower.searches)?;
                reported = budget.elapsed();
            }
        }
    }
}

impl Grower<'_> {
    /// Extends the cheapest line from a position. Returns the best move's worth, and the cost of the next line.
    fn extend(&mut self, position: &Position) -> Result<(Option<MoveValue>, Option<i32>)> {
        let key = SymmetricKey::of(position).canonical();
        let mut node = self.by_key.remove(&key).unwrap_or_else(|| self.load(position));
        if let Some((_, index)) = node.cheapest().filter(|_| !node.needs_search()) {
            let edge = &mut node.edges[index];
            let next = node.position.after(Some(edge.point))?;
            let (reply, cost) = if next.outcome().is_none() { self.extend(&next)? } else { (None, None) };
            let value = reply.map(MoveValue::one_ply_earlier).filter(|&value| Some(value) != edge.value);
            self.changes.extend(value.map(|value| (node.position.clone(), Change::Value(edge.point, value, 0))));
            (edge.value, edge.is_extended, edge.cost) = (value.or(edge.value), true, cost);
        }
        while node.needs_search() && self.search(&mut node)? {}
        // A value that rests on only some of the moves would be too low.
        let found = match node.needs_search() {
            true => (None, Some(0)),
            false => (node.best(), node.cheapest().map(|(cost, _)| cost)),
        };
        self.by_key.insert(key, node);
        Ok(found)
    }

    fn load(&self, position: &Position) -> Node {
        let known = self.book.look_up(position).map(|page| page.moves).unwrap_or_default();
        let legal = known.iter().filter_map(|known| known.point).filter(|&point| position.is_legal(point));
        let edges = Symmetry::distinct(position, legal.collect()).into_iter().filter_map(|point| {
            let known = known.iter().find(|known| known.point == Some(point))?;
            Some(Edge { point, value: known.value, is_extended: known.nodes > 1, cost: Some(0) })
        });
        Node { position: position.clone(), edges: edges.collect(), rest: None }
    }

    /// Values the library's moves that lack a value, or else adds the best other move. It tells whether there was time.
    fn search(&mut self, node: &mut Node) -> Result<bool> {
        let Node { position, edges, rest } = node;
        let mut root_moves: Vec<_> =
            edges.iter().filter(|edge| edge.value.is_none()).map(|edge| edge.point).take(MOST_LINES).collect();
        let lines = root_moves.len().max(1);
        if root_moves.is_empty() {
            let others =
                position.legal_moves().filter(|&point| first_move(position).is_none_or(|centre| centre == point));
            let moves = edges.iter().map(|edge| edge.point).chain(others);
            root_moves = Symmetry::distinct(position, moves.collect()).split_off(edges.len());
        }
        if root_moves.is_empty() {
            // Where renju leaves no legal move the player passes, which the search counts as a draw.
            *rest = Some(if edges.is_empty() { MoveValue::Estimate(0) } else { MoveValue::Loss(Some(2)) });
            return Ok(true);
        }

        let Budget { depth, clock, stop, .. } = self.budget;
        let (left, share) =
            (self.budget.time.saturating_sub(self.budget.elapsed()), self.budget.nodes / FEWEST_SEARCHES as u64);
        let (nodes, time) = match depth {
            Some(_) => (self.budget.nodes.saturating_sub(self.nodes), left),
            None => (SEARCH_NODES.min(share), left.min(self.budget.time / FEWEST_SEARCHES as u32)),
        };
        let limits = Limits {
            depth,
            nodes: Some(nodes.max(1)),
            time: Some(time),
            clock,
            lines,
            root_moves,
            ..Limits::default()
        };
        let analysis = self.engine.analyze_with(position, &limits.without_lines(), stop, |_| {})?;
        self.nodes += analysis.nodes.max(1);
        if self.budget.is_spent(self.nodes) && self.searches > 0 {
            return Ok(false);
        }
        self.searches += 1;

        for line in analysis.lines {
            let (point, value) = (line.moves[0], MoveValue::from(line.score));
            if let Some(edge) = edges.iter_mut().find(|edge| edge.point == point) {
                edge.value = Some(value);
            } else {
                *rest = Some(value).filter(|value| matches!(value, MoveValue::Loss(_)));
                if rest.is_some() && !edges.is_empty() {
                    break;
                }
                edges.push(Edge { point, value: Some(value), is_extended: false, cost: Some(0) });
                self.changes.push((position.clone(), Change::Add(Some(point))));
            }
            self.changes.push((position.clone(), Change::Value(point, value, analysis.depth)));
        }
        Ok(true)
    }
}
