//! Renju's forbidden moves, from the tables.

use super::lines::{Window, cells_at};
use super::{Board, Cell, CellSet, Pattern, Threat};
use crate::game::{Color, DIRECTIONS};

/// A chain of imagined black stones, newest first.
struct Imagined<'a> {
    cell: Cell,
    earlier: Option<&'a Imagined<'a>>,
}

impl Board {
    /// Whether `color` would lose by playing this empty cell.
    #[inline]
    pub(crate) fn is_foul(&self, color: Color, cell: Cell) -> bool {
        self.may_be_foul(color, cell) && self.best_case(&Imagined { cell, earlier: None }) == Threat::Foul
    }

    /// Those of these empty cells that the mover may play.
    pub(crate) fn legal(&self, cells: CellSet) -> CellSet {
        match self.rule.has_fouls_for(self.to_move) {
            true => cells.iter().filter(|&cell| !self.is_foul(self.to_move, cell)).collect(),
            false => cells,
        }
    }

    /// If not, the cell is legal and no white stone can change that.
    #[inline]
    pub(crate) fn may_be_foul(&self, color: Color, cell: Cell) -> bool {
        let spot = self.spot(cell);
        self.rule.has_fouls_for(color)
            && (spot.threats[color] == Threat::Foul
                || spot.directions(color, Pattern::OpenThree, Pattern::OpenThree).count() >= 2)
    }

    /// The threat of the newest stone, with double threes judged in full.
    fn best_case(&self, stone: &Imagined) -> Threat {
        let facts = [0, 1, 2, 3].map(|direction| self.tables.facts(self.window_with(stone, direction), Color::Black));
        let threat = Threat::of(facts.map(|facts| facts.pattern), true);
        let threes = || (0..4).filter(|&direction| facts[direction].pattern == Pattern::OpenThree);
        let is_real = |&direction: &usize| {
            cells_at(stone.cell, direction, facts[direction].gains).any(|cell| {
                !matches!(self.best_case(&Imagined { cell, earlier: Some(stone) }), Threat::Foul | Threat::Five)
            })
        };
        let is_double_three = threat != Threat::Five && threes().count() >= 2 && threes().filter(is_real).count() >= 2;
        if is_double_three { Threat::Foul } else { threat }
    }

    fn window_with(&self, stone: &Imagined, direction: usize) -> Window {
        let (dx, dy) = DIRECTIONS[direction];
        let mut window = self.window(stone.cell, direction);
        for other in std::iter::successors(stone.earlier, |other| other.earlier) {
            let apart = (other.cell.x() as i32 - stone.cell.x() as i32, other.cell.y() as i32 - stone.cell.y() as i32);
            if let Some(offset) = (-5..=5).find(|offset| (dx * offset, dy * offset) == apart) {
                window = window.with_black_at(offset);
            }
        }
        window
    }

    pub(super) fn window(&self, cell: Cell, direction: usize) -> Window {
        self.lines.through(cell, direction).window()
    }
}
