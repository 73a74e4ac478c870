//! Stones on a board, and who is to move.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Color, DIRECTIONS, Error, Outcome, Point, Rule, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Content {
    Empty,
    Stone(Color),
    /// Occupied by nobody: the remains of a won row in a continuous game.
    Dead,
}

/// Stones and the side to move. It need not come from alternating play, and it may already be won.
///
/// It prints as a move string when its stones alternate, and otherwise as `BLACK/WHITE/SIDE`: `h8i9/g7/b`.
/// Two positions are equal if they have the same rule, size, stones and side to move, whatever moves led there.
#[derive(Clone, Debug)]
pub struct Position {
    rule: Rule,
    size: Size,
    to_move: Color,
    contents: Vec<Content>,
    order: Vec<Point>,
    /// Each move that ended the game or, with `None`, let a foul lapse. The last one stands.
    /// A foul, or a caro five shut in later, leaves no trace on the board.
    endings: Vec<(Point, Option<Outcome>)>,
    /// How many passes have come since the stones last changed.
    passes: u8,
}

impl Position {
    /// An empty board with Black to move.
    pub fn new(rule: Rule, size: Size) -> Self {
        let contents = vec![Content::Empty; size.area()];
        Self { rule, size, to_move: Color::Black, contents, order: Vec::new(), endings: Vec::new(), passes: 0 }
    }

    /// The position after a move string such as `h8i9j10`, `H8 I9 J10` or `1. h8 i9 2. j10`.
    pub fn from_moves(rule: Rule, size: Size, moves: &str) -> Result<Self, Error> {
        Self::from_points(rule, size, &Point::parse_list(moves)?)
    }

    /// The position after these moves.
    pub(crate) fn from_points(rule: Rule, size: Size, moves: &[Point]) -> Result<Self, Error> {
        let mut position = Self::new(rule, size);
        for (index, &point) in moves.iter().enumerate() {
            position.play(point).map_err(|cause| Error::InMove(index + 1, Box::new(cause)))?;
        }
        Ok(position)
    }

    /// The rule of play.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The side to move.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Gives the move to `color`.
    pub fn set_to_move(&mut self, color: Color) {
        self.to_move = color;
    }

    /// Keeps the stones and changes the rule.
    pub(crate) fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
        self.endings.clear();
    }

    /// The colour of the stone on a point, if there is one.
    pub fn stone_at(&self, point: Point) -> Option<Color> {
        match self.content(point) {
            Some(Content::Stone(color)) => Some(color),
            _ => None,
        }
    }

    /// Whether the point is on the board and free.
    pub fn is_empty_at(&self, point: Point) -> bool {
        self.content(point) == Some(Content::Empty)
    }

    /// The stones, in the order in which they were put down.
    pub fn stones(&self) -> impl DoubleEndedIterator<Item = (Point, Color)> {
        self.order.iter().filter_map(|&point| Some((point, self.stone_at(point)?)))
    }

    /// The stone that was put down last, unless there has been a pass since.
    pub fn last_move(&self) -> Option<Point> {
        self.stones().next_back().map(|(point, _)| point).filter(|_| self.passes == 0)
    }

    /// The same game with every point moved.
    pub(crate) fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        let endings = self.endings.iter().map(|&(point, outcome)| (map(point), outcome)).collect();
        let mut image = Self { to_move: self.to_move, endings, ..Self::new(self.rule, self.size) };
        for (point, content) in self.order.iter().filter_map(|&point| Some((point, self.content(point)?))) {
            image.fill(map(point), content).expect("a symmetry maps the board onto itself");
        }
        Self { passes: self.passes, ..image }
    }

    fn identity(&self) -> (Rule, Size, Color, &[Content]) {
        (self.rule, self.size, self.to_move, &self.contents)
    }

    /// The position as `BLACK/WHITE/SIDE`.
    pub(crate) fn by_color(&self) -> String {
        let [black, white] = Color::BOTH.map(|side| {
            self.stones().filter(|&(_, color)| color == side).map(|(point, _)| point.to_string()).collect::<String>()
        });
        format!("{black}/{white}/{}", ["b", "w"][self.to_move])
    }

    /// Whether the sides could have put the stones down in turn, Black first.
    pub(crate) fn alternates(&self) -> bool {
        let colors = self.stones().map(|(_, color)| color).chain([self.to_move]);
        colors.enumerate().all(|(index, color)| color == Color::BOTH[index % 2])
    }

    pub(crate) fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.is_empty_at(point))
    }

    /// Plays a stone for the side to move. Any empty point is taken: [`Self::outcome`] tells of a five or a foul.
    pub fn play(&mut self, point: Point) -> Result<(), Error> {
        let mover = self.to_move;
        let foul = self.foul_for(mover, point);
        self.place(point, mover)?;
        self.to_move = !mover;
        let outcome = foul.map(Outcome::Foul).or_else(|| self.wins_through(point).then_some(Outcome::Five(mover)));
        // A foul that White plays on from, instead of claiming it, has lapsed.
        if !matches!(self.ending(), Some(Outcome::Five(_))) && outcome.or(self.ending()).is_some() {
            self.endings.push((point, outcome));
        }
        Ok(())
    }

    /// The position after a move, or with `None` after a pass.
    pub(crate) fn after(&self, played: Option<Point>) -> Result<Self, Error> {
        let mut next = self.clone();
        match played {
            Some(point) => next.play(point)?,
            None => next.pass(),
        }
        Ok(next)
    }

    /// The position after these moves.
    pub(crate) fn after_all(&self, moves: &[Point]) -> Result<Self, Error> {
        let mut next = self.clone();
        moves.iter().try_for_each(|&point| next.play(point))?;
        Ok(next)
    }

    /// Gives up the turn. Of the rules only renju allows that, and there two passes in a row draw the game.
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.passes = self.passes.saturating_add(1);
    }

    /// Whether the game goes on and the side to move can only pass: in renju, every empty point may be forbidden.
    pub(crate) fn must_pass(&self) -> bool {
        self.legal_moves().next().is_none() && self.outcome().is_none()
    }

    /// Sets up a stone, leaving the side to move as it is.
    pub fn place(&mut self, point: Point, color: Color) -> Result<(), Error> {
        self.fill(point, Content::Stone(color))
    }

    /// Blocks a point for both sides, as the edge of the board does.
    pub(crate) fn place_dead(&mut self, point: Point) -> Result<(), Error> {
        self.fill(point, Content::Dead)
    }

    /// Takes a stone off the board and gives the move to its owner.
    pub fn take_back(&mut self, point: Point) -> Result<(), Error> {
        let index = self.size.index_of(point).ok_or(Error::OffBoard(point, self.size))?;
        match std::mem::replace(&mut self.contents[index], Content::Empty) {
            Content::Empty => return Err(Error::Vacant(point)),
            Content::Stone(color) => self.to_move = color,
            Content::Dead => {}
        }
        if self.order.last() == Some(&point) {
            self.endings.pop_if(|&mut (last, _)| last == point);
        } else if let Some(&(last, _)) = self.endings.last() {
            // Without this stone, the moves after it may have ended nothing.
            let mut played = self.order.iter().take_while(|&&earlier| earlier != last);
            if point == last || played.any(|&earlier| earlier == point) {
                self.endings.clear();
            }
        }
        self.order.retain(|&other| other != point);
        self.passes = 0;
        Ok(())
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let five = || self.stones().find(|&(point, _)| self.wins_through(point)).map(|(_, color)| Outcome::Five(color));
        let is_drawn = self.order.len() == self.size.area() || self.rule == Rule::Renju && self.passes >= 2;
        self.ending().or_else(five).or(is_drawn.then_some(Outcome::Draw))
    }

    fn ending(&self) -> Option<Outcome> {
        self.endings.last()?.1
    }

    /// Whether the stone on `point` is part of a winning row.
    pub(crate) fn wins_through(&self, point: Point) -> bool {
        self.winning_row(point, 5).is_some()
    }

    /// Whether the stone on `point` is one of six or more in a row.
    pub(crate) fn is_in_overline(&self, point: Point) -> bool {
        let Some(color) = self.stone_at(point) else { return false };
        DIRECTIONS.into_iter().any(|direction| {
            let is_own = |steps| point.step(direction, steps).and_then(|at| self.stone_at(at)) == Some(color);
            let (before, after) = row_ends(is_own);
            after - before - 1 > 5
        })
    }

    /// The points just past the ends of a winning row through this stone, where `in_a_row` stones count as five.
    pub(crate) fn winning_row(&self, point: Point, in_a_row: u8) -> Option<[Option<Point>; 2]> {
        let color = self.stone_at(point)?;
        DIRECTIONS.into_iter().find_map(|direction| {
            let stone = |steps| self.stone_at(point.step(direction, steps)?);
            let (before, after) = row_ends(|steps| stone(steps) == Some(color));
            let shut_in = stone(before) == Some(!color) && stone(after) == Some(!color);
            let wins = self.rule.row_wins(color, after - before - 1 + 5 - i32::from(in_a_row), shut_in);
            wins.then(|| [before, after].map(|steps| point.step(direction, steps)))
        })
    }

    fn content(&self, point: Point) -> Option<Content> {
        Some(self.contents[self.size.index_of(point)?])
    }

    fn fill(&mut self, point: Point, content: Content) -> Result<(), Error> {
        let index = self.size.index_of(point).ok_or(Error::OffBoard(point, self.size))?;
        if self.contents[index] != Content::Empty {
            return Err(Error::Taken(point));
        }
        self.contents[index] = content;
        self.order.push(point);
        self.passes = 0;
        Ok(())
    }
}

/// The nearest offsets on either side of 0 that are not part of the row.
pub(crate) fn row_ends(in_row: impl Fn(i32) -> bool) -> (i32, i32) {
    let end = |step| {
        let mut offset = step;
        while in_row(offset) {
            offset += step;
        }
        offset
    };
    (end(-1), end(1))
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.alternates() {
            true => self.stones().try_for_each(|(point, _)| write!(f, "{point}")),
            false => f.write_str(&self.by_color()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Foul;

    fn winner_of_row(rule: Rule, row: &str) -> Option<Color> {
        Position::from_diagram(rule, row).0.outcome().and_then(Outcome::winner)
    }

    #[test]
    fn each_rule_judges_long_and_shut_rows_its_own_way() {
        use Rule::*;
        let cases: [(&str, &[Rule]); 6] = [
            (". x x x x x o", &Rule::ALL),
            ("x x x x x o .", &Rule::ALL),
            ("o x x x x x o", &[Freestyle, Standard, Renju]),
            ("# x x x x x o", &Rule::ALL),
            ("o x x x x x x o", &[Freestyle, CaroOverline]),
            ("x o o o o o o x", &[Freestyle, Renju, CaroOverline]),
        ];
        for (row, winning) in cases {
            for rule in Rule::ALL {
                assert_eq!(winner_of_row(rule, row).is_some(), winning.contains(&rule), "{row} in {rule}");
            }
        }
    }

    #[test]
    fn a_caro_five_cannot_be_spoiled_afterwards() {
        let mut position = Position::from_moves(Rule::Caro, Size::default(), "b1a1c1a3d1a5e1a7f1g1").unwrap();
        assert_eq!(position.outcome(), Some(Outcome::Five(Color::Black)));
        position.take_back(Point::new(3, 0)).unwrap();
        assert_eq!(position.outcome(), None);
    }

    #[test]
    fn a_foul_ends_the_game_unless_white_plays_on() {
        let outcome = |moves| Position::from_moves(Rule::Renju, Size::default(), moves).unwrap().outcome();
        assert_eq!(outcome("f8a1g8a3h6a5h7a7h8"), Some(Outcome::Foul(Foul::DoubleThree)));
        assert_eq!(outcome("f8a1g8a3h6a5h7a7h8i8"), None);
    }

    #[test]
    fn two_passes_in_a_row_draw_renju_unless_play_goes_on() {
        for rule in Rule::ALL {
            let mut position = Position::from_moves(rule, Size::default(), "h8").unwrap();
            position.pass();
            assert_eq!((position.outcome(), position.to_move()), (None, Color::Black));
            position.pass();
            assert_eq!(position.outcome(), (rule == Rule::Renju).then_some(Outcome::Draw));
            position.play(Point::new(0, 0)).unwrap();
            position.pass();
            assert_eq!(position.outcome(), None);
        }
    }

    #[test]
    fn each_move_taken_back_restores_the_outcome_before_it() {
        let moves = Point::parse_list("f8a1g8a3h6a5h7a7h8i8o1o3").unwrap();
        let after = |count| Position::from_points(Rule::Renju, Size::default(), &moves[..count]).unwrap();
        let mut position = after(moves.len());
        for (count, &point) in moves.iter().enumerate().rev() {
            position.take_back(point).unwrap();
            assert_eq!(position.outcome(), (count == 9).then_some(Outcome::Foul(Foul::DoubleThree)), "{count}");
        }
    }

    #[test]
    fn it_prints_as_moves_only_while_the_stones_alternate() {
        let mut position = Position::from_moves(Rule::Renju, Size::default(), "H8 G7 I9").unwrap();
        assert_eq!(position.to_string(), "h8g7i9");
        position.set_to_move(Color::Black);
        assert_eq!(position.to_string(), "h8i9/g7/b");
    }

    #[test]
    fn a_bad_move_is_named() {
        let refusal = |moves| Position::from_moves(Rule::Renju, Size::default(), moves).unwrap_err().to_string();
        assert_eq!(refusal("h8h8"), "move 2: h8 is already taken");
        assert_eq!(refusal("h8i9p1"), "move 3: p1 is off the 15x15 board");
    }
}
