//! Renju's forbidden moves, read straight from the rule.

use super::position::row_ends;
use super::{Color, DIRECTIONS, Foul, Point, Position, Rule};

impl Position {
    /// Whether the side to move may play this point: it is empty, and no foul.
    pub fn is_legal(&self, point: Point) -> bool {
        self.is_empty_at(point) && self.foul_for(self.to_move(), point).is_none()
    }

    /// The points that the side to move may play, row by row from `a1`. It does not ask whether the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Point> {
        self.size().points().filter(|&point| self.is_legal(point))
    }

    /// The points that Black may not play, whoever is to move. A finished game has none.
    pub fn forbidden_points(&self) -> Vec<(Point, Foul)> {
        let points: Vec<_> = self.empty_points().filter_map(|at| Some((at, self.foul_at(at)?))).collect();
        if points.is_empty() || self.outcome().is_none() { points } else { Vec::new() }
    }

    /// The foul that a stone of this colour would be. White has none.
    pub(crate) fn foul_for(&self, color: Color, point: Point) -> Option<Foul> {
        self.rule().has_fouls_for(color).then(|| self.foul_at(point))?
    }

    /// The foul that a black stone on this empty point would be. Only renju has any.
    pub fn foul_at(&self, point: Point) -> Option<Foul> {
        let applies = self.rule() == Rule::Renju && self.is_empty_at(point);
        applies.then(|| Trial { position: self, stone: point, earlier: None }.foul())?
    }

    /// Whether Black's legal move here is no five and seems to make two threes. Only then can more white stones make
    /// it a foul.
    pub(crate) fn may_become_foul(&self, point: Point) -> bool {
        let trial = Trial { position: self, stone: point, earlier: None };
        self.rule() == Rule::Renju && !trial.makes_five() && trial.threes().count() >= 2
    }
}

type Direction = (i32, i32);

/// A position with a chain of imagined black stones on it. The methods speak of the newest.
#[derive(Clone, Copy)]
struct Trial<'a> {
    position: &'a Position,
    stone: Point,
    earlier: Option<&'a Trial<'a>>,
}

impl Trial<'_> {
    fn foul(&self) -> Option<Foul> {
        if self.makes_five() {
            None
        } else if DIRECTIONS.into_iter().map(|direction| self.fours(direction)).sum::<usize>() >= 2 {
            Some(Foul::DoubleFour)
        } else if self.makes_double_three() {
            Some(Foul::DoubleThree)
        } else {
            DIRECTIONS.into_iter().any(|direction| self.length(direction) > 5).then_some(Foul::Overline)
        }
    }

    fn makes_five(&self) -> bool {
        DIRECTIONS.into_iter().any(|direction| self.length(direction) == 5)
    }

    fn fours(&self, direction: Direction) -> usize {
        let fives = self.extensions(direction).filter(|next| next.length(direction) == 5).count();
        // The two ends of an open four are one four.
        if self.length(direction) == 4 { fives.min(1) } else { fives }
    }

    fn is_open_four(&self, direction: Direction) -> bool {
        self.length(direction) == 4
            && self.extensions(direction).filter(|next| next.length(direction) == 5).count() == 2
    }

    fn makes_double_three(&self) -> bool {
        let is_real =
            |&direction: &Direction| self.open_fours(direction).any(|next| !next.makes_five() && next.foul().is_none());
        self.threes().count() >= 2 && self.threes().filter(is_real).count() >= 2
    }

    /// The directions in which one more stone, legal or not, makes an open four.
    fn threes(&self) -> impl Iterator<Item = Direction> {
        DIRECTIONS.into_iter().filter(|&direction| self.open_fours(direction).next().is_some())
    }

    fn open_fours(&self, direction: Direction) -> impl Iterator<Item = Trial<'_>> {
        self.extensions(direction).filter(move |next| next.is_open_four(direction))
    }

    /// This trial with one more stone, at either free end of the row.
    fn extensions(&self, direction: Direction) -> impl Iterator<Item = Trial<'_>> {
        let (before, after) = self.ends(direction);
        [before, after]
            .into_iter()
            .filter_map(move |steps| self.stone.step(direction, steps))
            .filter(|&end| self.position.is_empty_at(end))
            .map(|stone| Trial { position: self.position, stone, earlier: Some(self) })
    }

    fn length(&self, direction: Direction) -> i32 {
        let (before, after) = self.ends(direction);
        after - before - 1
    }

    fn ends(&self, direction: Direction) -> (i32, i32) {
        row_ends(|steps| self.stone.step(direction, steps).is_some_and(|point| self.is_black(point)))
    }

    fn is_black(&self, point: Point) -> bool {
        match self.earlier {
            _ if point == self.stone => true,
            Some(earlier) => earlier.is_black(point),
            None => self.position.stone_at(point) == Some(Color::Black),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn foul_at_star(diagram: &str) -> Option<Foul> {
        let (position, stars) = Position::from_diagram(Rule::Renju, diagram);
        position.foul_at(stars[0])
    }

    #[test]
    fn one_line_can_hold_two_fours() {
        for row in ["x . x * x . x", "x x . * x . x x", "x x x . * . x x x"] {
            assert_eq!(foul_at_star(row), Some(Foul::DoubleFour), "{row}");
        }
        assert_eq!(foul_at_star(". x x * x ."), None);
    }

    #[test]
    fn a_five_excuses_an_overline() {
        assert_eq!(foul_at_star("x x x * x x"), Some(Foul::Overline));
        let with_a_five = "
            . . . x . .
            . . . x . .
            x x x * x x
            . . . x . .
            . . . x . .";
        assert_eq!(foul_at_star(with_a_five), None);
    }

    #[test]
    fn a_three_is_real_only_if_a_legal_move_opens_it() {
        let diagram = "
            . . . . . . .
            . . . . . . .
            . . . x . ? .
            . . . x . ? .
            o . x * x . .
            . . . . . ? .
            . . . . . . .";
        assert_eq!(foul_at_star(&diagram.replace('?', ".")), Some(Foul::DoubleThree));
        // Now the row's only open four would be a double four.
        assert_eq!(foul_at_star(&diagram.replace('?', "x")), None);
    }
}
