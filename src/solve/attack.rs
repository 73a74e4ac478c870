//! The open part of a proof with quiet moves, grown best first: the positions in which the attacker is to move.
//!
//! Each carries an estimate of the nodes that proving it will take: the least over the attacker's [`Plan`]s, and the sum
//! over the replies to a plan. The next job is always the hardest reply to the cheapest plan. A position that is won
//! leaves the tree, and only its strategy stays.

use std::collections::HashMap;

use super::plan::{HOPELESS, Plan, Turn, after, prior};
use super::strategy::{Strategy, order};
use super::worker::{Finding, Job, breadth, effort};
use crate::board::{Board, Cell, CellSet};
use crate::game::{Position, Symmetry};
use crate::search::value::{Value, is_loss};

/// A position is studied again once the work below it, done and expected, is this many times what the study takes.
const PATIENCE: f32 = 15.0;
/// Each level of study is less likely than the last to find a better move.
const PATIENCE_GROWTH: f32 = 1.3;
/// The position that was asked about has less patience, up to the level at which puzzles are solved.
const ROOT_PATIENCE: f32 = 2.0;
const PUZZLE_LEVEL: u32 = 4;
/// Each move deeper makes an estimate this much dearer, or the search would follow a spent attack to the board's edge.
const DEPTH_FACTOR: f32 = 1.3;
/// The share of its cost that is expected of a plan that won next door.
const GUIDED_COST: f32 = 0.2;

/// The won positions that were hard enough to remember, by their keys.
pub(super) struct Known<'a> {
    pub(super) wins: &'a mut HashMap<u64, Strategy>,
    /// Whether some came from a file, and so may lie under any move.
    pub(super) has_loaded: bool,
    /// Those that are still to be saved.
    pub(super) fresh: Vec<(Position, Strategy)>,
}

/// A position in which the attacker is to move.
#[derive(Default)]
pub(super) struct Attack {
    pub(super) hint: Option<Strategy>,
    plans: Vec<Plan>,
    /// How often it has been studied.
    pub(super) level: u32,
    pub(super) is_busy: bool,
    /// Whether every move worth a thought is among the plans.
    is_exhausted: bool,
    /// The nodes spent on it and below it.
    pub(super) work: u64,
    /// The best that the last study found.
    pub(super) value: Value,
    pub(super) cost: f32,
}

pub(super) struct Won {
    pub(super) strategy: Strategy,
    /// After a pass, the replies that need answers of their own, if that is known.
    pub(super) critical: Option<CellSet>,
}

impl Attack {
    pub(super) fn new(hint: Option<&Strategy>) -> Self {
        Self { hint: hint.cloned(), ..Self::default() }
    }

    /// The next job below this position. `path` is left at that job.
    pub(super) fn next_job(&mut self, path: &mut Vec<Turn>, position: &Position) -> Option<Job> {
        if !self.is_busy && self.needs_study(path.is_empty()) {
            self.is_busy = true;
            return Some(Job {
                position: position.clone(),
                ply: path.len(),
                hint: self.hint.clone(),
                level: self.level,
            });
        }
        let plan =
            self.plans.iter_mut().filter(|plan| plan.cost < HOPELESS).min_by(|a, b| a.rank().total_cmp(&b.rank()))?;
        path.push(plan.play);
        let job = plan.next_job(path, &after(position, plan.play));
        if job.is_none() {
            path.pop();
        }
        job
    }

    /// A position is studied again when the work below it has grown, since a better move would save the most there.
    fn needs_study(&self, is_root: bool) -> bool {
        let is_stuck = self.plans.iter().all(|plan| plan.cost == HOPELESS);
        if self.level == 0 || is_stuck {
            return !self.is_exhausted;
        }
        let patience = match is_root && self.level <= PUZZLE_LEVEL {
            true => ROOT_PATIENCE,
            false => PATIENCE * PATIENCE_GROWTH.powi(self.level as i32),
        };
        let work = self.plans.iter().map(|plan| plan.work).sum::<u64>() as f32 + self.cost;
        (is_root || !self.is_exhausted) && work > patience * effort(self.level) as f32
    }

    /// Takes in what the job at the end of `path` found.
    pub(super) fn take_in(
        &mut self,
        path: &[Turn],
        position: &Position,
        found: (Finding, u64),
        known: &mut Known,
    ) -> Option<Won> {
        self.work += found.1;
        let won = match (path, found.0) {
            ([], Finding::Win(strategy, critical)) => Some(Won { strategy, critical: critical.map(|cells| *cells) }),
            ([], Finding::Moves(moves)) => {
                self.adopt(&moves, position, known);
                None
            }
            ([play, rest @ ..], finding) => {
                let plan = self.plans.iter_mut().find(|plan| plan.play == *play)?;
                let won = plan.take_in(rest, &after(position, *play), (finding, found.1), known);
                won.map(|strategy| Won { strategy, critical: None })
            }
        };
        let cheapest = DEPTH_FACTOR * self.plans.iter().fold(HOPELESS, |least, plan| least.min(plan.cost));
        // A move that is not among the plans yet may still win.
        self.cost = if self.is_exhausted { cheapest } else { cheapest.min(1e6 * effort(self.level) as f32) };
        if let Some(Won { strategy, .. }) = &won
            && self.work >= 2 * effort(0)
            && known.wins.insert(Board::key_of(position), strategy.clone()).is_none()
        {
            known.fresh.push((position.clone(), strategy.clone()));
        }
        won
    }

    fn adopt(&mut self, moves: &[(Cell, Value)], position: &Position, known: &Known) {
        self.is_exhausted = moves.len() < breadth(self.level) || moves.iter().any(|&(_, value)| is_loss(value));
        (self.is_busy, self.level) = (false, self.level + 1);
        self.value = moves.iter().map(|&(_, value)| value).max().unwrap_or(0);
        // A move that has dropped out of the list is no better than the last one in it.
        let worst = moves.iter().map(|&(_, value)| prior(value)).fold(0.0, f32::max);
        self.plans.iter_mut().for_each(|plan| plan.prior = plan.prior.max(worst));
        for &(cell, value) in moves {
            let guide = self.hint.clone().filter(|hint| hint.play() == Some(cell) && hint.order() > order::THREATS);
            let prior = prior(value) * if guide.is_some() { GUIDED_COST } else { 1.0 };
            match self
                .plans
                .iter_mut()
                .find(|plan| plan.play.is_some_and(|play| Symmetry::equates(position, play.into(), cell.into())))
            {
                Some(plan) => plan.prior = prior,
                None => self.plans.push(Plan::new(Some(cell), prior, guide)),
            }
        }
        if known.has_loaded
            && self.level == 1
            && let Some(cell) = most_worked_on(position, known)
        {
            self.plans.retain(|plan| plan.play != Some(cell));
            self.plans.push(Plan::new(Some(cell), 1.0, None));
        }
        self.plans.iter_mut().for_each(Plan::reckon);
    }

    pub(super) fn cheapest_plan(&self) -> Option<&Plan> {
        self.plans.iter().min_by(|a, b| a.rank().total_cmp(&b.rank()))
    }
}

/// The move under which the most replies are known to lose.
fn most_worked_on(position: &Position, known: &Known) -> Option<Cell> {
    let mut board = Board::new(position);
    let counts = (*board.empty()).iter().collect::<Vec<_>>().into_iter().map(|cell| {
        board.make(cell);
        let count = board.empty().iter().filter(|&reply| known.wins.contains_key(&board.key_after(reply))).count();
        board.undo();
        (count, cell)
    });
    counts
        .filter(|&(count, cell)| count > 0 && position.is_legal(cell.into()))
        .max_by_key(|&(count, _)| count)
        .map(|best| best.1)
}
