//! The plain game: slow, and obviously right.

use std::fmt;

use anyhow::{Context, Result, ensure};

use crate::game::{self, Color, DIRECTIONS, Error, Outcome, Point, Rule, Size};

pub(super) const SIDE: u8 = 19;
pub(super) const AREA: usize = SIDE as usize * SIDE as usize;

/// The stones in their order. It may stop in the middle of a turn, as some records do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    stones: Vec<Point>,
    winner: Option<Color>,
}

fn color_of(index: usize) -> Color {
    Color::BOTH[index.div_ceil(2) % 2]
}

/// A turn's stones as one word, such as `j9l11`.
pub(crate) fn turn_name(stones: &[Point]) -> String {
    stones.iter().map(Point::to_string).collect()
}

impl Position {
    pub(crate) fn size() -> Size {
        Size::new(SIDE, SIDE).expect("19 is a board's side")
    }

    pub(crate) fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        self.stones.iter().enumerate().map(|(index, &point)| (point, color_of(index)))
    }

    pub(crate) fn turns(&self) -> impl Iterator<Item = &[Point]> {
        let (first, rest) = self.stones.split_at(self.stones.len().min(1));
        first.chunks(1).chain(rest.chunks(2))
    }

    pub(crate) fn to_move(&self) -> Color {
        color_of(self.stones.len())
    }

    /// How many stones the turn still takes.
    pub(crate) fn due(&self) -> usize {
        1 + self.stones.len() % 2
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Five).or((self.stones.len() == AREA).then_some(Outcome::Draw))
    }

    /// Plays one stone. A turn whose first stone wins may still have its second.
    pub(crate) fn place(&mut self, point: Point) -> Result<()> {
        let (color, size) = (self.to_move(), Self::size());
        ensure!(self.winner.is_none_or(|winner| winner == color), "the game is over");
        ensure!(size.contains(point), "{point} is not on the board, which goes to s19");
        ensure!(!self.stones.contains(&point), Error::Taken(point));
        self.stones.push(point);
        let is_own = |at: Option<Point>| self.stones().any(|stone| Some(stone.0) == at && stone.1 == color);
        let run = |direction, sign: i32| (1..).take_while(|steps| is_own(point.step(direction, sign * steps))).count();
        if DIRECTIONS.into_iter().any(|direction| run(direction, 1) + run(direction, -1) >= 5) {
            self.winner = Some(color);
        }
        Ok(())
    }

    /// Plays all the stones that are due, or fewer if they win. A refused turn changes nothing.
    pub(crate) fn play(&mut self, turn: &[Point]) -> Result<()> {
        ensure!(self.outcome().is_none(), "the game is over");
        let (mut next, due) = (self.clone(), self.due());
        turn.iter().take(due).try_for_each(|&point| next.place(point))?;
        let is_whole = turn.len() == due || turn.len() < due && next.winner.is_some();
        ensure!(is_whole, "{} plays {} now, not {}", self.to_move(), ["one stone", "two stones"][due - 1], turn.len());
        *self = next;
        Ok(())
    }

    /// The game after these stones.
    pub(crate) fn of(stones: &[Point]) -> Result<Self> {
        let mut position = Self::default();
        for (index, &point) in stones.iter().enumerate() {
            position.place(point).with_context(|| format!("turn {}", index.div_ceil(2) + 1))?;
        }
        Ok(position)
    }

    /// The same stones on a gomoku board, for what only draws them.
    pub(crate) fn picture(&self) -> game::Position {
        let mut picture = game::Position::new(Rule::Freestyle, Self::size());
        self.stones().try_for_each(|(point, color)| picture.place(point, color)).expect("the stones were checked");
        picture.set_to_move(self.to_move());
        picture
    }
}

/// It prints as `j10 j9l11`, or `empty`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turns: Vec<_> = self.turns().map(turn_name).collect();
        f.pad(if turns.is_empty() { "empty".into() } else { turns.join(" ") }.as_str())
    }
}
