//! The exact number of threats: the fewest stones that block every window that would win next turn.
//!
//! A sum over lines would be too high, since crossing lines can share a blocking point.

use arrayvec::ArrayVec;

use super::windows::{Cell, Windows};
use crate::game::Color;

/// A turn's two stones. A single stone stands twice.
pub(super) type Turn = [Cell; 2];

/// The one or two empty cells of each window that would win. One stone is in 24 windows at most, and a turn has two.
#[derive(Clone, Default)]
pub(super) struct Threats(ArrayVec<Turn, 48>);

impl Threats {
    pub(super) fn of(windows: &Windows, color: Color) -> Self {
        let mut threats = Self::default();
        if windows.has(color, 4) {
            windows.gaps(color, 4).for_each(|gaps| threats.add(&gaps));
        }
        threats
    }

    /// More than there is room for can only come of turns that passed a six by.
    pub(super) fn add(&mut self, gaps: &[Cell]) {
        if let (Some(&first), Some(&last)) = (gaps.first(), gaps.last()) {
            self.0.try_push([first, last]).ok();
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A turn that makes six, with as few stones as can be.
    pub(super) fn six(&self) -> Option<Turn> {
        self.0.iter().copied().min_by_key(|gaps| gaps[0] != gaps[1])
    }

    /// Those that a stone here leaves.
    pub(super) fn after(&self, block: Cell) -> Self {
        let mut left = Self::default();
        self.0.iter().filter(|&&[one, other]| one != block && other != block).for_each(|&gaps| left.0.push(gaps));
        left
    }

    /// The same threats once their owner has a further stone here.
    pub(super) fn beside(&self, stone: Cell) -> Self {
        let filled = |&[one, other]: &Turn| {
            if one == stone {
                [other; 2]
            } else if other == stone {
                [one; 2]
            } else {
                [one, other]
            }
        };
        let mut threats = Self::default();
        self.0.iter().for_each(|gaps| threats.0.push(filled(gaps)));
        threats
    }

    /// Two stones that block what they can, where there are three threats.
    pub(super) fn futile_block(&self) -> Turn {
        let first = self.0[0][0];
        [first, self.after(first).0[0][0]]
    }

    /// The cells of one window. Every defence has a stone on one of them.
    pub(super) fn first_blocks(&self) -> ArrayVec<Cell, 2> {
        self.0.first().map_or_else(ArrayVec::new, |&[one, other]| {
            [one, other].into_iter().take(1 + usize::from(one != other)).collect()
        })
    }

    /// The cells where one stone blocks them all.
    pub(super) fn single_blocks(&self) -> ArrayVec<Cell, 2> {
        self.first_blocks().into_iter().filter(|block| self.0.iter().all(|gaps| gaps.contains(block))).collect()
    }

    /// The turns that block them all, if no single stone does.
    pub(super) fn double_blocks(&self) -> ArrayVec<Turn, 4> {
        let mut turns = ArrayVec::new();
        for first in self.first_blocks() {
            for second in self.after(first).single_blocks() {
                if !turns.contains(&[second, first]) {
                    turns.push([first, second]);
                }
            }
        }
        turns
    }

    /// 3 stands for any number that two stones cannot block.
    pub(super) fn count(&self) -> usize {
        let Some(&firsts) = self.0.first() else { return 0 };
        let misses = |&&[one, other]: &&Turn, block| one != block && other != block;
        let needed = |first| {
            let left = || self.0.iter().filter(|gaps| misses(gaps, first));
            left().next().map_or(1, |seconds| {
                2 + usize::from(seconds.iter().all(|&second| left().any(|gaps| misses(&gaps, second))))
            })
        };
        needed(firsts[0]).min(needed(firsts[1]))
    }
}
