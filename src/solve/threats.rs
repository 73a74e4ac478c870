//! Depth-first proof-number search for a win by threats.
//!
//! A position's number estimates the work that is left to prove it: the least over the attacker's moves, each weighted
//! by how unlikely the network finds it, and the sum over the defences. There are no disproof numbers, since a budget
//! ends the search. What it finds is only a lead: the [`Builder`](super::builder::Builder) makes the proof.

use super::budget::Budget;
use super::fours;
use crate::board::{Board, Cell, Pattern, Threat};
use crate::eval::{Evaluator, NAT};
use crate::game::Color;

const PROVEN: f32 = 0.0;
const HOPELESS: f32 = f32::INFINITY;
/// How many fours a look for a run of them may try.
const QUICK_FOURS: u32 = 40;
/// The numbers that an unsearched move starts with, by what it makes.
const FOUR_NUMBER: f32 = 1.0;
const THREE_NUMBER: f32 = 1.5;
const QUIET_NUMBER: f32 = 10.0;
const DEFENCE_NUMBER: f32 = 0.3;
/// Each attacking move multiplies the number by this, which keeps lines short, and by a power of the odds against it.
const MOVE_WEIGHT: f32 = 2.3;
const POLICY_POWER: f32 = 0.35;
/// A move may run this far past the next best, which saves many switches between the two.
const OVERRUN: f32 = 2.0;
const NO_MOVE: u32 = (1 << Cell::BITS) - 1;

/// The numbers found so far. A new entry always replaces the old.
pub(super) struct Table(Vec<[u64; 2]>);

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        Self(vec![[0; 2]; (bytes / size_of::<[u64; 2]>()).max(1)])
    }

    fn get(&self, key: u64) -> Option<(f32, Option<Cell>)> {
        let [stored_key, data] = self.0[self.index(key)];
        let best = (data >> 32) as u32;
        (stored_key == key).then(|| (f32::from_bits(data as u32), (best != NO_MOVE).then(|| Cell::from_bits(best))))
    }

    fn put(&mut self, key: u64, number: f32, best: Option<Cell>) -> f32 {
        let index = self.index(key);
        self.0[index] = [key, u64::from(number.to_bits()) | u64::from(best.map_or(NO_MOVE, Cell::bits)) << 32];
        number
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }
}

#[derive(Clone, Copy)]
struct Child {
    cell: Cell,
    number: f32,
    weight: f32,
}

pub(super) struct ThreatSearch<'a> {
    pub(super) board: Board,
    evaluator: Evaluator,
    pub(super) budget: Budget<'a>,
    table: &'a mut Table,
    attacker: Color,
    /// The children of each node on the current line.
    children: Vec<Child>,
    /// The count of nodes at which the current search ends.
    last_node: u64,
}

impl<'a> ThreatSearch<'a> {
    /// The attacker is to move on `board`.
    pub(super) fn new(board: Board, table: &'a mut Table, budget: Budget<'a>) -> Self {
        let (evaluator, attacker) = (Evaluator::new(&board), board.to_move());
        Self { board, evaluator, budget, table, attacker, children: Vec::new(), last_node: 0 }
    }

    /// The first move of a win by threats, if about this many nodes find one.
    pub(super) fn winning_move(&mut self, nodes: u64) -> Option<Cell> {
        self.last_node = self.budget.nodes() + nodes;
        (self.attack(f32::MAX) == PROVEN).then(|| self.table.get(self.key(self.board.key()))?.1)?
    }

    /// Looks through every order of fours, and leaves a win in the table. The network is no guide in a very long run.
    pub(super) fn try_all_fours(&mut self, nodes: u64) {
        self.last_node = self.budget.nodes() + nodes;
        self.wins_by_fours();
    }

    fn wins_by_fours(&mut self) -> bool {
        let (board, key) = (&self.board, self.key(self.board.key()));
        let failure_key = key.rotate_left(1);
        if board.counts(self.attacker).has(Threat::Five) {
            return true;
        }
        if self.table.get(failure_key).is_some() || board.ply() + 3 > self.budget.plies {
            return false;
        }
        let fours = *board.forcing(self.attacker) & board.blocks();
        for cell in board.legal(fours).iter() {
            self.budget.spend(2);
            self.board.make(cell);
            let blocks = self.board.blocks();
            let wins = !self.board.counts(!self.attacker).has(Threat::Five)
                && self.board.legal(blocks).iter().all(|block| {
                    self.board.make(block);
                    let wins = self.wins_by_fours();
                    self.board.undo();
                    wins
                });
            self.board.undo();
            if wins {
                self.table.put(key, PROVEN, Some(cell));
            }
            if wins || self.is_spent() {
                return wins;
            }
        }
        self.table.put(failure_key, HOPELESS, None);
        false
    }

    /// Drops a winning move that could not be proved.
    pub(super) fn retract(&mut self, cell: Cell) {
        self.table.put(self.key(self.board.key_after(cell)), HOPELESS, None);
        self.table.put(self.key(self.board.key()), 1.0, None);
    }

    pub(super) fn run_of_fours(&mut self, most: u32) -> Option<fours::Run> {
        let (mut left, plies) = (most, self.budget.plies.saturating_sub(self.board.ply()));
        let run = fours::find(&mut self.board, plies, &mut left);
        self.budget.spend(2 * u64::from(most - left));
        run
    }

    /// Searches until the position is proved or its number reaches `limit`, and returns the number.
    fn attack(&mut self, limit: f32) -> f32 {
        let key = self.key(self.board.key());
        match self.table.get(key) {
            Some((number, _)) if number == PROVEN || number >= limit => return number,
            Some(_) => {}
            None => {
                if let Some(run) = self.run_of_fours(QUICK_FOURS) {
                    return self.table.put(key, PROVEN, Some(run.first));
                }
            }
        }
        let start = self.children.len();
        self.add_attacks();
        let (number, best) = loop {
            let (mut best, mut least, mut second) = (start, HOPELESS, HOPELESS);
            for (index, child) in self.children.iter().enumerate().skip(start) {
                let cost = child.number * child.weight;
                second = second.min(cost.max(least));
                if cost < least {
                    (best, least) = (index, cost);
                }
            }
            if least == PROVEN || least >= limit || self.is_spent() {
                break (least, self.children.get(best).map(|child| child.cell));
            }
            let Child { cell, number, weight } = self.children[best];
            let limit = (limit.min(second * OVERRUN) / weight).max(number * 1.01);
            self.children[best].number = self.visit(cell, limit, Self::defend);
        };
        self.children.truncate(start);
        self.table.put(key, number, best)
    }

    fn defend(&mut self, limit: f32) -> f32 {
        let key = self.key(self.board.key());
        let start = self.children.len();
        if self.add_defences().is_none() {
            return self.table.put(key, HOPELESS, None);
        }
        let number = loop {
            let children = &self.children[start..];
            let sum = children.iter().fold(PROVEN, |sum, child| sum + child.number);
            if sum == PROVEN || sum >= limit || self.is_spent() {
                break sum;
            }
            let hardest = (start..self.children.len())
                .reduce(|one, other| if self.children[other].number > self.children[one].number { other } else { one });
            let hardest = hardest.unwrap_or(start);
            let Child { cell, number, .. } = self.children[hardest];
            let limit = (limit - (sum - number)).max(number * 1.01);
            self.children[hardest].number = self.visit(cell, limit, Self::attack);
        };
        self.children.truncate(start);
        self.table.put(key, number, None)
    }

    fn visit(&mut self, cell: Cell, limit: f32, search: fn(&mut Self, f32) -> f32) -> f32 {
        match self.table.get(self.key(self.board.key_after(cell))) {
            Some((number, _)) if number == PROVEN || number >= limit => number,
            _ => {
                self.budget.spend(1);
                self.board.make(cell);
                let number = search(self, limit.min(f32::MAX));
                self.board.undo();
                number
            }
        }
    }

    /// The moves that may threaten a run of fours.
    fn add_attacks(&mut self) {
        let (board, us, start) = (&self.board, self.attacker, self.children.len());
        if board.ply() + 3 > self.budget.plies {
            return;
        }
        if board.faces_four() {
            let legal = board.legal(board.blocks());
            return self.children.extend(legal.iter().map(|cell| Child { cell, number: FOUR_NUMBER, weight: 1.0 }));
        }
        let weakest = if board.counts(us).has_at_least(Threat::Four) { Pattern::OpenTwo } else { Pattern::ClosedThree };
        let (children, mut total) = (&mut self.children, 0.0);
        self.evaluator.score_moves(board, &board.replies().cells, |cell, score| {
            let odds = quick_exp(score as f32 / NAT as f32);
            total += odds;
            if board.spot(cell).directions(us, weakest, Pattern::Five).next().is_some() && !board.is_foul(us, cell) {
                children.push(Child { cell, number: 0.0, weight: score as f32 / NAT as f32 });
            }
        });
        let total = f32::ln(total);
        for child in &mut self.children[start..] {
            child.number = match board.threat(us, child.cell) {
                Threat::Foul | Threat::None => QUIET_NUMBER,
                Threat::Three | Threat::DoubleThree => THREE_NUMBER,
                _ => FOUR_NUMBER,
            };
            child.weight = MOVE_WEIGHT * quick_exp(POLICY_POWER * (total - child.weight));
        }
    }

    /// The moves that may stop the attacker's threat, or `None` if there is no threat or it comes too late.
    fn add_defences(&mut self) -> Option<()> {
        if self.board.static_win().is_some() || self.board.empty().is_empty() {
            return None;
        }
        let cells = match self.board.defences() {
            Some(cells) => cells,
            None => {
                self.board.pass();
                let run = self.run_of_fours(QUICK_FOURS);
                self.board.pass();
                run?.defences & *self.board.empty()
            }
        };
        for cell in self.board.legal(cells).iter() {
            let known = self.table.get(self.key(self.board.key_after(cell)));
            self.children.push(Child { cell, number: known.map_or(DEFENCE_NUMBER, |known| known.0), weight: 1.0 });
        }
        Some(())
    }

    fn is_spent(&self) -> bool {
        self.budget.has_reached(self.last_node)
    }

    /// One table serves both sides' attacks.
    fn key(&self, board_key: u64) -> u64 {
        if self.attacker == Color::Black { board_key } else { !board_key }
    }
}

/// The exponential to within a few percent, by writing straight into the bits of a float.
fn quick_exp(x: f32) -> f32 {
    f32::from_bits((x.clamp(-60.0, 60.0) * 12_102_203.0 + 1_064_866_805.0) as u32)
}
