//! The turns and mirrors that map a board onto itself.

use std::collections::BTreeSet;

use super::{Point, Position, Size};

/// A rotation or reflection, as up to three mirrors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    flips_x: bool,
    flips_y: bool,
    transposes: bool,
}

impl Symmetry {
    /// The eight symmetries of a square or the four of an oblong, the identity first.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let count = if size.width() == size.height() { 8 } else { 4 };
        (0..count).map(|bits| Self { flips_x: bits & 1 != 0, flips_y: bits & 2 != 0, transposes: bits & 4 != 0 })
    }

    /// Where a point goes. It must be on the board.
    pub fn apply(self, point: Point, size: Size) -> Point {
        let x = if self.flips_x { size.width() - 1 - point.x } else { point.x };
        let y = if self.flips_y { size.height() - 1 - point.y } else { point.y };
        if self.transposes { Point::new(y, x) } else { Point::new(x, y) }
    }

    /// The symmetry that takes every point back.
    pub fn inverse(self) -> Self {
        if self.transposes { Self { flips_x: self.flips_y, flips_y: self.flips_x, ..self } } else { self }
    }

    /// This symmetry, followed by another.
    pub(crate) fn then(self, next: Self) -> Self {
        let (flips_x, flips_y) =
            if self.transposes { (next.flips_y, next.flips_x) } else { (next.flips_x, next.flips_y) };
        let transposes = self.transposes ^ next.transposes;
        Self { flips_x: self.flips_x ^ flips_x, flips_y: self.flips_y ^ flips_y, transposes }
    }

    /// The first of each set of moves that a symmetry of the position makes the same.
    pub(crate) fn distinct(position: &Position, moves: Vec<Point>) -> Vec<Point> {
        let (mut kept, keeping) = (Vec::new(), Self::keeping(position).collect::<Vec<_>>());
        for point in moves {
            if !keeping.iter().any(|symmetry| kept.contains(&symmetry.apply(point, position.size()))) {
                kept.push(point);
            }
        }
        kept
    }

    /// Whether some symmetry leaves the stones as they are and takes the point `from` to `to`.
    pub(crate) fn equates(position: &Position, from: Point, to: Point) -> bool {
        Self::keeping(position).any(|symmetry| symmetry.apply(from, position.size()) == to)
    }

    /// The symmetries that leave the stones as they are.
    pub(crate) fn keeping(position: &Position) -> impl Iterator<Item = Self> {
        let size = position.size();
        Self::all(size).filter(move |symmetry| {
            position.stones().all(|(point, color)| position.stone_at(symmetry.apply(point, size)) == Some(color))
        })
    }
}

impl Position {
    /// The one image that all rotations and reflections of this position share, and the symmetry that leads to it.
    ///
    /// ```
    /// use tengen::{Position, Rule, Size};
    ///
    /// let after = |moves| Position::from_moves(Rule::Renju, Size::default(), moves);
    /// assert_eq!(after("h8 h9 i9")?.canonical().0, after("i7 i8 h8")?.canonical().0);
    /// # Ok::<(), tengen::Error>(())
    /// ```
    pub fn canonical(&self) -> (Self, Symmetry) {
        let size = self.size();
        let form = |symmetry: &Symmetry| {
            let stones = self.stones().map(|(point, color)| (symmetry.apply(point, size), color as u8));
            stones.collect::<BTreeSet<_>>()
        };
        let symmetry = Symmetry::all(size).min_by_key(form).expect("every board has the identity");
        (self.mapped(|point| symmetry.apply(point, size)), symmetry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_symmetry_is_a_different_map_of_the_board_onto_itself() {
        for (size, count) in [("15", 8), ("20", 8), ("20x15", 4)] {
            let size: Size = size.parse().unwrap();
            let images: BTreeSet<_> = Symmetry::all(size).map(|each| each.apply(Point::new(0, 1), size)).collect();
            assert_eq!(images.len(), count);
            for symmetry in Symmetry::all(size) {
                let moved: BTreeSet<_> = size.points().map(|point| symmetry.apply(point, size)).collect();
                assert_eq!(moved, size.points().collect());
                for (next, point) in Symmetry::all(size).map(|next| (next, Point::new(0, 1))) {
                    assert_eq!(symmetry.then(next).apply(point, size), next.apply(symmetry.apply(point, size), size));
                }
            }
        }
    }
}
