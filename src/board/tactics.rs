//! What the threats on the board settle without a search: sure wins, and the only moves that do not lose.

use super::lines::cells_at;
use super::{Board, Cell, CellSet, Pattern, Threat};
use crate::game::Color;

/// The moves to try first, and what is known of the others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Replies {
    /// These may include fouls.
    pub(crate) cells: CellSet,
    /// Every other move loses within this many plies. If `None`, the others are merely far from the stones.
    pub(crate) others_lose_in: Option<i32>,
}

impl Board {
    /// Whether the opponent is one move from a five.
    pub(crate) fn faces_four(&self) -> bool {
        self.counts(!self.to_move).has(Threat::Five)
    }

    /// The plies within which the mover is sure to make five, if the threats alone show it.
    pub(crate) fn static_win(&self) -> Option<i32> {
        let us = self.to_move;
        let ours = self.counts(us);
        if !ours.has_at_least(Threat::DoubleThree) {
            None
        } else if ours.has(Threat::Five) {
            Some(1)
        } else if self.faces_four() {
            None
        } else if ours.has(Threat::OpenFour)
            && self.cells_with(us, Threat::OpenFour).any(|cell| !self.is_foul(us, cell))
        {
            Some(3)
        } else {
            (self.wins_by_double_three()
                || ours.has(Threat::FourThree) && self.winning_four_threes(us).next().is_some())
            .then_some(5)
        }
    }

    /// A double three that wins within five plies, since the opponent has no four to answer it with.
    pub(crate) fn winning_double_three(&self) -> Option<Cell> {
        let find = || self.empty.iter().find(|&cell| self.threat(self.to_move, cell) == Threat::DoubleThree);
        self.wins_by_double_three().then(find)?
    }

    fn wins_by_double_three(&self) -> bool {
        self.counts(self.to_move).has(Threat::DoubleThree) && !self.may_make_four(!self.to_move)
    }

    /// The mover's sensible moves, given that it has no five to make.
    pub(crate) fn replies(&self) -> Replies {
        let (us, them) = (self.to_move, !self.to_move);
        let theirs = self.counts(them);
        let intersect = |all: CellSet, one: CellSet| all & one;
        if theirs.has(Threat::Five) {
            return Replies { cells: self.blocks(), others_lose_in: Some(2) };
        }
        if theirs.has(Threat::OpenFour) {
            let sure = self.cells_with(them, Threat::OpenFour).filter(|&cell| !self.may_be_foul(them, cell));
            if let Some(defences) = sure.map(|cell| self.defences_against(them, cell, Pattern::Four)).reduce(intersect)
            {
                return Replies { cells: defences | *self.forcing(us), others_lose_in: Some(4) };
            }
        }
        if theirs.has(Threat::FourThree)
            && let Some(defences) =
                self.winning_four_threes(them).map(|cell| self.four_three_defences(cell)).reduce(intersect)
        {
            return Replies { cells: defences | *self.forcing(us), others_lose_in: Some(6) };
        }
        Replies { cells: self.summary().near & self.empty, others_lose_in: None }
    }

    /// The allowed defences if there is a threat to answer and any of them is allowed, and otherwise all allowed moves.
    pub(crate) fn replies_among(&self, allowed: CellSet) -> Replies {
        let Replies { cells, others_lose_in } = self.replies();
        let has_five = self.counts(self.to_move).has(Threat::Five);
        if others_lose_in.is_some() && !has_five && !(cells & allowed).is_empty() {
            Replies { cells: cells & allowed, others_lose_in }
        } else {
            Replies { cells: allowed, others_lose_in: None }
        }
    }

    /// The only moves that may not lose, if the opponent threatens to win.
    pub(crate) fn defences(&self) -> Option<CellSet> {
        let Replies { cells, others_lose_in } = self.replies();
        others_lose_in.map(|_| cells)
    }

    /// The cells that may stop every five of the opponent. Caro can have two, or one for two fives.
    pub(crate) fn blocks(&self) -> CellSet {
        let them = !self.to_move;
        if !self.rule.is_caro() && self.counts(them).count(Threat::Five) == 1 {
            return self.cells_with(them, Threat::Five).take(1).collect();
        }
        self.cells_with(them, Threat::Five)
            .fold(self.empty, |all, cell| all & self.defences_against(them, cell, Pattern::Five))
    }

    /// The cells where `color` makes exactly this threat, which is a four or better.
    pub(crate) fn cells_with(&self, color: Color, threat: Threat) -> impl Iterator<Item = Cell> {
        self.forcing(color).iter().filter(move |&cell| self.threat(color, cell) == threat)
    }

    /// The cells that block the four that `color` can make on `cell`.
    pub(crate) fn blocks_after(&self, color: Color, cell: Cell) -> impl Iterator<Item = Cell> {
        let fours = self.spot(cell).directions(color, Pattern::Four, Pattern::Four);
        fours.flat_map(move |direction| self.defences_along(color, cell, direction))
    }

    /// Whether the mover's four on `cell` is a four-three or better, or builds a second line that crosses a third where
    /// the attack could go on. Looking costs far less than playing the four and its block, and two in three fail.
    pub(crate) fn four_leads_on(&self, cell: Cell) -> bool {
        use Pattern::*;
        let us = self.to_move;
        let builds = |built: Pattern, least_across: Pattern| {
            self.spot(cell).directions(us, built, built).any(|direction| {
                self.empty_along(cell, direction).filter(|&next| next != cell).any(|next| {
                    self.spot(next).directions(us, least_across, Five).any(|across| across != direction)
                        && self.spot(next).directions(us, built, Five).any(|along| along == direction)
                })
            })
        };
        match self.threat(us, cell) {
            Threat::FourPlus => builds(ClosedThree, OpenTwo) || builds(OpenTwo, OpenThree),
            threat => threat > Threat::FourPlus,
        }
    }

    /// The empty cells that could shut in the mover's five on `cell`, and perhaps a few more on its line.
    pub(crate) fn ends_of_five(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let fives = self.spot(cell).directions(self.to_move, Pattern::Five, Pattern::Five).take(1);
        fives.flat_map(move |direction| self.empty_along(cell, direction))
    }

    fn may_make_four(&self, color: Color) -> bool {
        self.counts(color).has_at_least(Threat::Four)
            || self.rule.has_fouls_for(color) && self.empty.iter().any(|cell| self.threat(color, cell).may_be_four())
    }

    /// The four-threes whose block makes no four. Black's may be false in renju, so they are left to the search.
    fn winning_four_threes(&self, color: Color) -> impl Iterator<Item = Cell> {
        self.cells_with(color, Threat::FourThree).filter(move |&cell| {
            !self.rule.has_fouls_for(color)
                && self.blocks_after(color, cell).all(|block| !self.threat(!color, block).may_be_four())
        })
    }

    /// Spoil the four or the three, or prepare a four on the block.
    fn four_three_defences(&self, cell: Cell) -> CellSet {
        let us = self.to_move;
        let mut defences = self.defences_against(!us, cell, Pattern::OpenThree);
        for block in self.blocks_after(!us, cell) {
            for direction in self.spot(block).directions(us, Pattern::ClosedThree, Pattern::OpenThree) {
                defences.extend(
                    self.empty_along(block, direction).filter(|&cell| self.may_gain_along(us, cell, direction)),
                );
            }
        }
        // A stone at one end of a caro four makes its other end a second block.
        if self.rule.is_caro() {
            let fours = self.spot(cell).directions(!us, Pattern::Four, Pattern::Four);
            defences.extend(fours.flat_map(|direction| self.empty_along(cell, direction)));
        }
        defences
    }

    fn empty_along(&self, cell: Cell, direction: usize) -> impl Iterator<Item = Cell> {
        let neighbours = self.lines.through(cell, direction).empty_neighbours(self.tables.reach);
        neighbours.map(move |offset| cell.step(direction, offset))
    }

    /// Whether a stone on `cell` would be one stone from a four along this line.
    fn may_gain_along(&self, color: Color, cell: Cell, direction: usize) -> bool {
        self.spot(cell).directions(color, Pattern::ClosedThree, Pattern::Five).any(|other| other == direction)
    }

    /// `cell` itself, and the cells that weaken any of its patterns from `weakest` up.
    fn defences_against(&self, color: Color, cell: Cell, weakest: Pattern) -> CellSet {
        let directions = self.spot(cell).directions(color, weakest, Pattern::Five);
        directions.flat_map(|direction| self.defences_along(color, cell, direction)).chain([cell]).collect()
    }

    fn defences_along(&self, color: Color, cell: Cell, direction: usize) -> impl Iterator<Item = Cell> {
        let window = self.window(cell, direction);
        cells_at(cell, direction, window.empty_among(self.tables.facts(window, color).defence_mask))
    }
}
