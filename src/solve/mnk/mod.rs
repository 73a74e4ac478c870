//! m,n,k games: shorter rows, and boards with so few empty points that a draw can be proved. Freestyle only.
//!
//! Two plain searches take turns with a growing budget: one for a win, and one for a way to hold off the other side.

mod hold;
mod pairing;
mod win;

use std::collections::HashMap;

use super::budget::{Account, Budget};
use super::zone::Windows;
use super::{Progress, Settings, Verdict};
use crate::board::{Board, Cell, CellSet};
use crate::game::{Color, Position, Rule};
use crate::proof::Variant;
use crate::random::Random;

/// With more empty points than this, five in a row is left to the main solver.
const MOST_EMPTY_POINTS: usize = 49;
const FIRST_BUDGET: u64 = 1000;

pub(crate) fn is_mnk(variant: Variant, position: &Position) -> bool {
    let is_small = variant.rule == Rule::Freestyle && position.empty_points().count() <= MOST_EMPTY_POINTS;
    variant.in_a_row < 5 || variant.size.is_narrow() || is_small
}

pub(super) fn solve(
    position: &Position,
    in_a_row: u8,
    settings: &Settings,
    account: &Account,
    report: &(dyn Fn(&Progress) + Sync),
) -> Option<Verdict> {
    let (sides, bytes) = ([position.to_move(), !position.to_move()], settings.hash_bytes / 4);
    let mut wins = sides.map(|side| win::Search::new(Field::new(position, in_a_row, side, account, report), bytes));
    let mut holds = sides.map(|side| hold::Search::new(Field::new(position, in_a_row, !side, account, report), bytes));
    let mut held = [None, None];
    let mut nodes = FIRST_BUDGET;
    while !account.is_spent() {
        let mut is_open = false;
        for (index, side) in sides.into_iter().enumerate() {
            if held[!side].is_none() && !wins[index].is_finished {
                is_open = true;
                if let Some(strategy) = wins[index].run(position.to_move(), nodes) {
                    return Some(Verdict::Win(side, strategy));
                }
            }
            if held[side].is_none() && !holds[index].is_finished {
                is_open = true;
                held[side] = holds[index].run(position.to_move(), nodes);
            }
        }
        match held {
            [Some(black), Some(white)] => return Some(Verdict::Draw([black, white])),
            _ if !is_open => break,
            _ => nodes = nodes.saturating_mul(2),
        }
    }
    None
}

/// A position, seen as the windows that each side could still fill.
struct Field<'a> {
    windows: Windows,
    /// Of the stones alone.
    key: u64,
    ply: usize,
    budget: Budget<'a>,
    /// The count of nodes at which this turn of the search ends.
    last_node: u64,
    report: &'a (dyn Fn(&Progress) + Sync),
}

impl<'a> Field<'a> {
    fn new(
        position: &Position,
        in_a_row: u8,
        attacker: Color,
        account: &'a Account,
        report: &'a (dyn Fn(&Progress) + Sync),
    ) -> Self {
        let (windows, key) = (Windows::new(position, in_a_row, attacker), Board::key_of(position));
        Self { windows, key, ply: 0, budget: Budget::new(account, 0), last_node: 0, report }
    }

    fn allow(&mut self, nodes: u64) {
        self.last_node = self.budget.nodes().saturating_add(nodes);
    }

    fn is_spent(&self) -> bool {
        self.budget.has_reached(self.last_node)
    }

    fn make(&mut self, cell: Cell, color: Color) {
        self.toggle(cell, color);
        self.ply += 1;
        self.budget.spend(1);
        if self.budget.nodes().is_multiple_of(1 << 16) {
            (self.report)(&Progress { nodes: self.budget.account.nodes(), ..Progress::default() });
        }
    }

    fn undo(&mut self, cell: Cell, color: Color) {
        self.toggle(cell, color);
        self.ply -= 1;
    }

    fn toggle(&mut self, cell: Cell, color: Color) {
        self.windows.toggle(cell, color);
        self.key ^= Random::new(u64::from(cell.bits()) << 1 | color as u64).next_u64();
    }

    /// The empty cells of the windows in which `color` lacks at most this many stones.
    fn within(&self, color: Color, stones: usize) -> CellSet {
        let close = self.windows.open_to(color).filter(|&(_, empty)| usize::from(empty) <= stones);
        close.fold(CellSet::default(), |all, (&cells, _)| all | cells) & self.windows.empty()
    }

    /// The cells, those in the most and the fullest open windows first. The attacker's count for more.
    fn ranked(&self, cells: CellSet) -> Vec<Cell> {
        let mut scores = [0u32; 1 << Cell::BITS];
        for (color, weight) in [(self.windows.attacker, 3), (!self.windows.attacker, 2)] {
            for (&window, empty) in self.windows.open_to(color) {
                (window & cells).iter().for_each(|cell| scores[cell.bits() as usize] += weight << (5 - empty));
            }
        }
        let mut ranked: Vec<_> = cells.iter().collect();
        ranked.sort_by_key(|cell| std::cmp::Reverse(scores[cell.bits() as usize]));
        ranked
    }
}

/// What a search knows by the position's key. When it is full, it forgets the half that was cheaper to find out.
struct Notes<T> {
    entries: HashMap<u64, (T, u64)>,
    most: usize,
}

impl<T> Notes<T> {
    /// An entry also keeps `heap_bytes` alive.
    fn new(bytes: usize, heap_bytes: usize) -> Self {
        Self { entries: HashMap::new(), most: (bytes / (3 * size_of::<(u64, T, u64)>() + heap_bytes)).max(2) }
    }

    fn get(&self, key: u64) -> Option<&T> {
        self.entries.get(&key).map(|(note, _)| note)
    }

    fn put(&mut self, key: u64, note: T, nodes: u64) {
        if self.entries.len() >= self.most {
            let mut costs: Vec<_> = self.entries.values().map(|&(_, nodes)| nodes).collect();
            let median = *costs.select_nth_unstable(self.most / 2).1;
            self.entries.retain(|_, (_, nodes)| *nodes > median);
        }
        self.entries.insert(key, (note, nodes));
    }
}
