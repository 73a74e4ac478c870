//! Turns a lead into a strategy that answers every defence.
//!
//! The defender first passes. Only the moves in the zone of the win that follows need answers of their own, and each
//! is first met with a strategy that won next door, mended where it fails.

use super::cache::{StrategyCache, Win};
use super::strategy::{Response, Strategy, order};
use super::vct::VctSearch;
use super::zone::Windows;
use crate::board::{Cell, Threat};
use crate::game::Rule;

/// More than the VCT search gives a VCF, since the rest of one that it found is looked for afresh.
const THOROUGH_VCF: u64 = 400;
/// The most nodes for following a hint to its end.
const HINT_NODES: u64 = 300_000;
/// The nodes for a new VCT in each place where a hint fails.
const MENDING_EFFORT: u64 = 200;
/// What the VCT search proved stays in its table, and these nodes find it again if another position took its place.
const RECALL_EFFORT: u64 = 2000;
/// Building a strategy may take this many times the nodes that were allowed for finding it.
const BUILD_FACTOR: u64 = 50;

/// How far a part of the proof may go.
#[derive(Clone, Copy)]
struct Scope {
    /// The highest order of its strategies.
    order: u8,
    /// The nodes for each search for a new VCT.
    effort: u64,
}

/// The answers that served in a position like this one.
#[derive(Clone, Copy, Default)]
struct Guide<'a> {
    answers: &'a [Response],
    otherwise: Option<&'a Strategy>,
}

pub(super) struct StrategyBuilder<'a, 'b> {
    pub(super) search: VctSearch<'a>,
    windows: &'b mut Windows,
    cache: &'b mut StrategyCache,
    /// The count of nodes at which it gives up.
    last_node: u64,
}

impl<'a, 'b> StrategyBuilder<'a, 'b> {
    /// The attacker is to move, and `windows` holds the search's position.
    pub(super) fn new(search: VctSearch<'a>, windows: &'b mut Windows, cache: &'b mut StrategyCache) -> Self {
        Self { search, windows, cache, last_node: u64::MAX }
    }

    /// A win that follows `hint`, if it needs only a little mending.
    pub(super) fn like(&mut self, hint: &Strategy) -> Option<Win> {
        self.last_node = self.search.meter.nodes() + HINT_NODES;
        self.attack(Some(hint), Scope { order: hint.order(), effort: 0 })
    }

    /// A VCT, if a search of about `effort` nodes finds one.
    pub(super) fn vct(&mut self, effort: u64) -> Option<Win> {
        self.last_node = self.search.meter.nodes() + BUILD_FACTOR * effort;
        self.attack(None, Scope { order: order::VCT, effort })
    }

    /// A VCT that begins with this move.
    pub(super) fn vct_by(&mut self, cell: Cell, effort: u64) -> Option<Win> {
        self.last_node = self.search.meter.nodes() + BUILD_FACTOR * effort;
        self.play(cell, Guide::default(), Scope { order: order::VCT, effort })
    }

    fn attack(&mut self, hint: Option<&Strategy>, scope: Scope) -> Option<Win> {
        let board = &self.search.board;
        if board.counts(board.to_move()).has(Threat::Five) {
            return self.make_five();
        }
        if scope.order == order::FIVE || self.is_spent() {
            return None;
        }
        let (key, is_freestyle) = (board.key(), board.rule() == Rule::Freestyle);
        // A win within five plies is smaller than any hint.
        let hint = hint.filter(|hint| hint.order() <= scope.order && board.static_win().is_none_or(|plies| plies > 3));
        if let Some(win) = hint.and_then(|hint| self.cache.with_fewer_stones(hint, self.windows, is_freestyle)) {
            return Some(win);
        }
        if let Some(win) = self.cache.at(key).filter(|win| win.strategy.order() <= scope.order) {
            return Some(win.clone());
        }
        // A VCF is followed about as fast as it is looked up.
        if scope.order >= order::VCT
            && let Some(win) = self.cache.with_a_stone_less(board, self.windows, scope.order)
        {
            if win.strategy.has_quiet_moves() {
                self.cache.keep(key, &win, self.windows);
            }
            return Some(win);
        }

        let nodes_before = self.search.meter.nodes();
        let win = hint.and_then(|hint| self.follow(hint)).or_else(|| self.discover(scope))?;
        if self.search.meter.nodes() - nodes_before > 6 {
            self.cache.keep(key, &win, self.windows);
        }
        Some(win)
    }

    fn follow(&mut self, hint: &Strategy) -> Option<Win> {
        let guide = Guide { answers: hint.answers(), otherwise: Some(hint.otherwise()?) };
        self.play(hint.play()?, guide, Scope { order: hint.order(), effort: MENDING_EFFORT })
    }

    fn discover(&mut self, scope: Scope) -> Option<Win> {
        if let Some(vcf) = self.search.vcf(THOROUGH_VCF)
            && let Some(win) = self.play(vcf.first, Guide::default(), Scope { order: order::VCF, ..scope })
        {
            return Some(win);
        }
        while scope.order >= order::VCT && scope.effort > 0 && !self.is_spent() {
            let cell = self.search.winning_move(scope.effort)?;
            let effort = scope.effort.max(RECALL_EFFORT);
            match self.play(cell, Guide::default(), Scope { order: order::VCT, effort }) {
                None if !self.is_spent() => self.search.retract(cell),
                win => return win,
            }
        }
        None
    }

    fn make_five(&mut self) -> Option<Win> {
        let board = &self.search.board;
        let cell = board.cells_with(board.to_move(), Threat::Five).next()?;
        let mut zone = self.windows.zone_of_win(cell);
        if board.rule().is_caro() {
            zone.reserved.extend(board.ends_of_five(cell));
        }
        Some(Win { strategy: self.cache.share(Strategy::new(Some(cell), Vec::new(), None)), zone })
    }

    fn play(&mut self, cell: Cell, guide: Guide, scope: Scope) -> Option<Win> {
        let (board, us) = (&self.search.board, self.search.board.to_move());
        if !board.empty().contains(cell) || board.is_foul(us, cell) || !self.search.meter.allows_attack(board.ply()) {
            return None;
        }
        // A white stone far away can make a false three real.
        let is_fragile = board.may_be_foul(us, cell);
        let mut win = self.after(cell, |builder| builder.defend(cell, guide, scope))?;
        win.zone.reserved.insert(cell);
        if is_fragile {
            win.zone.reserve_all(self.windows);
        }
        Some(win)
    }

    /// Answers every reply to the move `played`.
    fn defend(&mut self, played: Cell, guide: Guide, scope: Scope) -> Option<Win> {
        let (board, us) = (&self.search.board, self.search.board.to_move());
        if board.static_win().is_some() {
            return None;
        }
        let fours = *board.forcing(us);
        self.search.board.pass();
        let after_pass = self.attack(guide.otherwise, Scope { order: scope.order - 1, ..scope });
        self.search.board.pass();
        let Win { strategy: otherwise, mut zone } = after_pass?;
        let critical = zone.before_pass(self.windows);

        // Fours come last: once one is blocked, the answers to the other replies mostly still hold.
        let mut answers = Vec::new();
        for cell in (critical - fours).iter().chain((critical & fours).iter()) {
            if self.search.board.is_foul(us, cell) {
                // A black stone far away may make the move legal.
                zone.reserve_all(self.windows);
                continue;
            }
            let (hint, so_far) =
                (Response::to(guide.answers, cell), Guide { answers: &answers, otherwise: Some(&otherwise) });
            let win = self.after(cell, |builder| {
                let resumed = hint.is_none().then(|| builder.block_and_resume(so_far, scope)).flatten();
                resumed.or_else(|| builder.attack(hint.or(so_far.otherwise), scope))
            })?;
            zone.include(&win.zone);
            answers.push(Response::Strategy(cell, win.strategy));
        }
        Some(Win { strategy: self.cache.share(Strategy::new(Some(played), answers, Some(otherwise))), zone })
    }

    /// Meets a four with its block, and then goes on as if neither had been played.
    fn block_and_resume(&mut self, guide: Guide, scope: Scope) -> Option<Win> {
        let (board, key) = (&self.search.board, self.search.board.key());
        if !board.faces_four() || board.static_win().is_some() || self.cache.at(key).is_some() || self.is_spent() {
            return None;
        }
        let block = board.blocks().iter().next()?;
        let win = self.play(block, guide, scope)?;
        self.cache.keep(key, &win, self.windows);
        Some(win)
    }

    fn after<T>(&mut self, cell: Cell, task: impl FnOnce(&mut Self) -> T) -> T {
        let color = self.search.board.to_move();
        self.search.meter.spend(2);
        self.search.board.make(cell);
        self.windows.toggle(cell, color);
        let result = task(self);
        self.windows.toggle(cell, color);
        self.search.board.undo();
        result
    }

    fn is_spent(&self) -> bool {
        self.search.meter.has_reached(self.last_node)
    }
}
