//! One thread's tools, and its one job: to study a position in which the attacker is to move.

use super::budget::{Account, Budget};
use super::builder::Builder;
use super::memory::Memory;
use super::strategy::{Strategy, order};
use super::threats::{Table, ThreatSearch};
use super::zone::Windows;
use crate::board::{Board, Cell, CellSet};
use crate::engine::first_move;
use crate::eval::Network;
use crate::game::Position;
use crate::search::value::Value;
use crate::search::{Clock, Params, SearchLimits, Task, Team};

/// Most puzzles are wins by threats, so the position that was asked about gets this many times the look for one.
const ROOT_THREAT_FACTOR: u64 = 6;
/// Only a composed puzzle has fours enough to use this up.
const ROOT_FOURS_EFFORT: u64 = 2_000_000;

pub(super) struct Job {
    pub(super) position: Position,
    /// How far it is from the position to be solved.
    pub(super) ply: usize,
    /// A strategy that won in a position like this one.
    pub(super) hint: Option<Strategy>,
    /// How often the position has been studied before. Each study looks further.
    pub(super) level: u32,
}

pub(super) enum Finding {
    /// With the replies that need answers of their own, if the last move was a pass and the zone is known.
    Win(Strategy, Option<Box<CellSet>>),
    /// No win yet. These moves look best, by the alpha-beta search's values.
    Moves(Vec<(Cell, Value)>),
}

pub(super) struct Worker {
    table: Table,
    memory: Memory,
    team: Team,
    windows: Windows,
}

/// About how many nodes a study at this level takes.
pub(super) fn effort(level: u32) -> u64 {
    3000 << (2 * level.min(9))
}

/// How many moves a study at this level proposes. In the end that is all of them.
pub(super) fn breadth(level: u32) -> usize {
    1 + level as usize + (1 << level.saturating_sub(6).min(10))
}

impl Worker {
    pub(super) fn new(position: &Position, bytes: usize) -> Self {
        let windows = Windows::new(position, 5, position.to_move());
        Self { table: Table::new(bytes / 4), memory: Memory::new(bytes / 2), team: Team::new(bytes / 4), windows }
    }

    /// Also returns the nodes that it took.
    pub(super) fn study(&mut self, job: &Job, account: &Account) -> (Finding, u64) {
        let us = job.position.to_move();
        self.windows.reset(&job.position, us);
        let budget = Budget::new(account, job.ply);
        if job.position.outcome().is_some()
            || self.windows.open_to(us).all(|(_, empty)| 2 * usize::from(empty) > budget.plies.saturating_add(1))
        {
            return (Finding::Moves(Vec::new()), 0);
        }
        let search = ThreatSearch::new(Board::new(&job.position), &mut self.table, budget);
        let mut builder = Builder::new(search, &mut self.windows, &mut self.memory);
        let threat_effort = effort(job.level) * if job.ply == 0 { ROOT_THREAT_FACTOR } else { 1 };
        if job.ply == 0 {
            builder.search.try_all_fours(threat_effort.max(ROOT_FOURS_EFFORT));
        } else if job.level > 0 {
            builder.search.try_all_fours(threat_effort / 2);
        }
        let win = builder.win(job.hint.as_ref().filter(|_| job.level == 0), threat_effort);
        let ThreatSearch { board, mut budget, .. } = builder.search;
        if let Some(mut win) = win {
            let critical = win.zone.before_pass(&self.windows);
            return (Finding::Win(win.strategy, Some(Box::new(critical))), budget.nodes());
        }

        let allowed: CellSet = match first_move(&job.position) {
            // No first move is better, and its symmetry leaves the fewest replies.
            Some(centre) => [centre.into()].into_iter().collect(),
            None => board.legal(*board.empty()),
        };
        let nodes = effort(job.level);
        let mut moves = best_moves(&mut self.team, &board, allowed, breadth(job.level), nodes, &mut budget);
        if let Some(hinted) = job.hint.as_ref().and_then(Strategy::play).filter(|&cell| allowed.contains(cell))
            && job.hint.as_ref().is_some_and(|hint| hint.order() > order::THREATS)
            && moves.iter().all(|&(cell, _)| cell != hinted)
        {
            moves.extend(best_moves(&mut self.team, &board, [hinted].into_iter().collect(), 1, nodes / 4, &mut budget));
        }
        (Finding::Moves(moves), budget.nodes())
    }
}

fn best_moves(
    team: &mut Team,
    board: &Board,
    allowed: CellSet,
    lines: usize,
    nodes: u64,
    budget: &mut Budget,
) -> Vec<(Cell, Value)> {
    let account = budget.account;
    let (mut moves, mut searched) = (Vec::new(), 0);
    if !allowed.is_empty() {
        let clock = Clock::start(Some(account.time_left()), None, None);
        let limits = SearchLimits { depth: None, nodes: nodes.min(account.nodes_left()), clock, stop: &account.stop };
        let network = &Network::of(board.rule());
        team.search(
            Task {
                board,
                network,
                allowed,
                lines,
                completes_lines: false,
                threads: 1,
                params: Params::default(),
                limits,
            },
            |progress| {
                moves = progress.lines.iter().map(|line| (line.cells[0], line.value)).collect();
                searched = progress.nodes;
            },
        );
    }
    budget.spend(searched);
    moves
}
