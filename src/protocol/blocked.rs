//! Moves that the user has ruled out. They outlast games, since Yixin-Board starts one before every search.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use crate::game::{Color, Point, Position};

/// Yixin-Board blocks all moves but one with a path for each point, so this is room for many of those.
const MAX_PATHS: usize = 10_000;

/// What a command blocks or frees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum BlockedMove {
    /// These points, whoever is to move.
    Points(Vec<Point>),
    /// The last of these moves, in the position after the others.
    Path(Vec<Point>),
    /// A point, to one side.
    Side(Color, Point),
}

/// Every block in force.
#[derive(Default)]
pub(super) struct BlockedMoves {
    pub points: BTreeSet<Point>,
    pub paths: BTreeSet<Vec<Point>>,
    sides: [BTreeSet<Point>; 2],
}

impl BlockedMoves {
    pub fn add(&mut self, block: BlockedMove) -> Result<()> {
        match block {
            BlockedMove::Points(points) => self.points.extend(points),
            BlockedMove::Path(path) => {
                ensure!(self.paths.len() < MAX_PATHS, "{MAX_PATHS} paths are blocked already: send yxblockpathreset");
                self.paths.insert(path);
            }
            BlockedMove::Side(color, point) => self.sides[color as usize].extend([point]),
        }
        Ok(())
    }

    pub fn unblock(&mut self, block: &BlockedMove) {
        match block {
            BlockedMove::Points(points) => self.points.retain(|point| !points.contains(point)),
            BlockedMove::Path(path) => self.paths.retain(|other| other != path),
            BlockedMove::Side(color, point) => self.sides[*color as usize].retain(|other| other != point),
        }
    }

    /// The legal moves that the blocks leave. Empty means any move: nothing is blocked, or everything is.
    pub fn root_moves(&self, position: &Position) -> Vec<Point> {
        let stones = position.stones().count();
        let leads_here = |moves: &[Point]| {
            let colors = Color::BOTH.into_iter().cycle();
            moves.len() == stones && moves.iter().zip(colors).all(|(&at, color)| position.stone_at(at) == Some(color))
        };
        let paths = self.paths.iter().filter_map(|path| path.split_last());
        let mut blocked = &self.points | &self.sides[position.to_move() as usize];
        blocked.extend(paths.filter(|(_, moves)| leads_here(moves)).map(|(last, _)| last));
        // On an empty board the engine wants nothing but the centre.
        if blocked.is_empty() || (stones == 0 && !blocked.contains(&position.size().centre())) {
            return Vec::new();
        }
        position.legal_moves().filter(|point| !blocked.contains(point)).collect()
    }
}
