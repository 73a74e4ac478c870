//! VCDT, the victory by continuous double threats: each turn takes both of the defender's stones to block.

use super::threats::{Threats, Turn};
use super::windows::{Cell, Gaps, Windows};
use crate::game::Color;
use crate::meter::Meter;

/// The most free stones that are tried beside one that makes both threats alone.
const FREE_STONES: usize = 5;
const FAILURES: usize = 1 << 15;
/// A node here takes as long as so many of the main search.
const NODE_COST: u64 = 4;
const MOST_TURNS: u32 = 15;

/// The turns that block the opponent's threats and make two or more, with the number, the most promising first.
pub(super) fn double_threats(windows: &Windows, us: Color, faced: &Threats) -> Vec<(Turn, usize)> {
    let threes: Vec<_> = windows.gaps(us, 3).collect();
    let forcing = cells_of(threes.iter().cloned());
    let mut found = Vec::<(Turn, usize)>::new();
    // Unless a block comes first, one of the stones makes a threat by itself, or the two make an open four.
    for &first in if faced.is_empty() { forcing.clone() } else { faced.first_blocks().to_vec() }.iter() {
        let (mut made, left) = (Threats::default(), faced.after(first));
        windows.gaps_beside(first, us, 3).for_each(|gaps| made.add(&gaps));
        // The windows that a second stone would make into threats.
        let ripe: Vec<_> = threes
            .iter()
            .filter(|gaps| !gaps.contains(&first))
            .cloned()
            .chain(windows.gaps_beside(first, us, 2))
            .collect();
        let mut seconds = if left.is_empty() { cells_of(ripe.iter().cloned()) } else { left.single_blocks().to_vec() };
        if left.is_empty() && made.count() >= 2 {
            let mut free = cells_of(windows.gaps(us, 2).chain(threes.iter().cloned()));
            free.retain(|cell| *cell != first && !seconds.contains(cell));
            free.sort_by_cached_key(|&cell| -windows.promise(cell, us));
            seconds.extend(free.into_iter().take(FREE_STONES));
        }
        for second in seconds {
            let mut threats = made.beside(second);
            for gaps in ripe.iter().filter(|gaps| gaps.contains(&second)) {
                let at = usize::from(gaps[0] == second);
                threats.add(&[gaps[at], gaps[2 - usize::from(gaps[2] == second)]]);
            }
            match threats.count() {
                2 => found.push(([first.min(second), first.max(second)], 2)),
                3 => return vec![([first, second], 3)],
                _ => {}
            }
        }
    }
    if faced.is_empty() {
        found.extend(windows.open_fours(us).map(|[one, other]| ([one.min(other), one.max(other)], 2)));
    }
    found.sort_unstable();
    found.dedup();
    found.sort_by_cached_key(|(turn, _)| -windows.promise(turn[0], us) - windows.promise(turn[1], us));
    found
}

fn cells_of(windows: impl Iterator<Item = Gaps>) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(64);
    windows.for_each(|gaps| cells.extend_from_slice(&gaps));
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The attacker's turns, each with the block that holds out longest. The last comes first.
pub(super) type Win = Vec<[Turn; 2]>;

pub(super) struct Vcdt {
    /// By key, positions that had no win within so many of the attacker's turns.
    failures: Vec<(u64, u32)>,
    nodes_left: u64,
    /// Whether a line was cut for its length.
    is_cut: bool,
}

impl Vcdt {
    pub(super) fn new() -> Self {
        Self { failures: vec![(0, 0); FAILURES], nodes_left: 0, is_cut: false }
    }

    /// A win for a mover who has no six to make, unless this many nodes go into lines that fail. It deepens by `step`.
    pub(super) fn find(
        &mut self,
        windows: &Windows,
        us: Color,
        nodes: u64,
        step: usize,
        meter: &mut Meter,
    ) -> Option<Win> {
        self.nodes_left = nodes;
        for turns in (step as u32..=MOST_TURNS).step_by(step) {
            self.is_cut = false;
            let win = self.attack(windows, us, turns, meter);
            if win.is_some() || !self.is_cut || self.nodes_left == 0 || meter.stopped {
                return win;
            }
        }
        None
    }

    fn attack(&mut self, windows: &Windows, us: Color, turns: u32, meter: &mut Meter) -> Option<Win> {
        let (key, was_cut) = (windows.key ^ us as u64, self.is_cut);
        let (known, reach) = self.failures[key as usize % FAILURES];
        if known == key && reach >= turns {
            self.is_cut |= reach != u32::MAX;
            return None;
        }
        self.is_cut = false;
        for (turn, count) in double_threats(windows, us, &Threats::of(windows, !us)) {
            if count == 2 && (turns == 1 || self.nodes_left == 0 || meter.must_stop()) {
                self.is_cut = true;
                break;
            }
            let mut next = *windows;
            turn.into_iter().for_each(|cell| next.place(cell, us));
            if let Some(win) = self.defend(&next, turn, us, turns - 1, meter) {
                self.is_cut |= was_cut;
                return Some(win);
            }
        }
        if self.nodes_left > 0 && !meter.stopped {
            self.failures[key as usize % FAILURES] = (key, if self.is_cut { turns } else { u32::MAX });
        }
        self.is_cut |= was_cut;
        None
    }

    /// The win after this turn of ours, if every block loses.
    fn defend(&mut self, windows: &Windows, turn: Turn, us: Color, turns: u32, meter: &mut Meter) -> Option<Win> {
        let threats = Threats::of(windows, us);
        let (mut blocks, mut longest) = (threats.double_blocks(), Win::new());
        if blocks.is_empty() {
            return Some(vec![[turn, threats.futile_block()]]);
        }
        blocks.sort_by_cached_key(|block| -windows.promise(block[0], !us) - windows.promise(block[1], !us));
        for block in blocks {
            // A block that loses costs nothing, or no long win could be shown to the end.
            let (mut next, nodes_left) = (*windows, self.nodes_left);
            self.nodes_left = nodes_left.saturating_sub(1);
            meter.add(NODE_COST);
            block.into_iter().for_each(|cell| next.place(cell, !us));
            let mut win = self.attack(&next, us, turns, meter)?;
            self.nodes_left = nodes_left;
            win.push([turn, block]);
            longest = std::cmp::max_by_key(win, longest, Vec::len);
        }
        Some(longest)
    }
}
