//! A hash key by which a position is known in any orientation and after any order of moves.

use super::{Color, Point, Position, Size, Symmetry};
use crate::random::Random;

/// The position's hash in each orientation. The rule is no part of it.
#[derive(Clone, Copy)]
pub(crate) struct SymmetricKey {
    /// In the order of [`Symmetry::all`]. They are sums, so a point that a bad file fills twice does not cancel out.
    hashes: [u64; 8],
    size: Size,
    pub(crate) to_move: Color,
    pub(crate) stones: u16,
}

impl SymmetricKey {
    pub(crate) fn empty(size: Size) -> Self {
        Self { hashes: [0; 8], size, to_move: Color::Black, stones: 0 }
    }

    pub(crate) fn of(position: &Position) -> Self {
        let key =
            position.stones().fold(Self::empty(position.size()), |key, (point, color)| key.after(color, Some(point)));
        Self { to_move: position.to_move(), ..key }
    }

    /// After a move, or with `None` a pass.
    pub(crate) fn after(self, color: Color, played: Option<Point>) -> Self {
        let Some(point) = played else { return Self { to_move: !color, ..self } };
        Self { to_move: !color, stones: self.stones + 1, ..self.changed(point, color, u64::wrapping_add) }
    }

    /// Before the last move, if that was on this point.
    pub(crate) fn before(self, point: Point) -> Self {
        let mover = !self.to_move;
        Self { to_move: mover, stones: self.stones - 1, ..self.changed(point, mover, u64::wrapping_sub) }
    }

    fn changed(mut self, point: Point, color: Color, change: impl Fn(u64, u64) -> u64) -> Self {
        for (hash, symmetry) in self.hashes.iter_mut().zip(Symmetry::all(self.size)) {
            let Point { x, y } = symmetry.apply(point, self.size);
            *hash = change(*hash, Random::new(u64::from_le_bytes([x, y, color as u8, 0, 0, 0, 0, 0])).next_u64());
        }
        self
    }

    /// The one number that all its images share.
    pub(crate) fn canonical(&self) -> u64 {
        let least = self.hashes.iter().zip(Symmetry::all(self.size)).map(|(&hash, _)| hash).min();
        least.unwrap_or(0) ^ self.to_move as u64
    }

    /// The symmetry that takes this position's points to those of its image. It is the identity if that will do.
    pub(crate) fn onto(&self, image: &Self) -> Symmetry {
        let fitting = Symmetry::all(self.size).zip(self.hashes).find(|&(_, hash)| hash == image.hashes[0]);
        fitting.expect("positions with one canonical key are images of each other").0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    #[test]
    fn keys_agree_just_where_canonical_forms_do() {
        let mut random = Random::new(1);
        for size in ["5", "6x5"].map(|size| size.parse::<Size>().unwrap()) {
            let mut draw = || {
                let mut points: Vec<_> = size.points().collect();
                random.shuffle(&mut points);
                Position::from_points(Rule::Freestyle, size, &points[..random.below(4)]).unwrap()
            };
            let positions: Vec<_> =
                (0..120).map(|_| draw()).map(|position| (position.canonical().0, position)).collect();
            for ((one_form, one), (other_form, other)) in
                positions.iter().flat_map(|a| positions.iter().map(move |b| (a, b)))
            {
                let (key, other_key) = (SymmetricKey::of(one), SymmetricKey::of(other));
                assert_eq!(key.canonical() == other_key.canonical(), one_form == other_form, "{one} and {other}");
                if one_form == other_form {
                    assert_eq!(&one.mapped(|point| key.onto(&other_key).apply(point, size)), other);
                }
            }
        }
    }
}
