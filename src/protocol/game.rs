//! The game in hand. The protocol speaks of "own" and "opponent's" stones; here they get their colours.

use anyhow::{Result, anyhow};

use super::command::Owner;
use super::reply::Pair;
use crate::game::{Color, Error, Point, Position, Rule, Size};

/// A position, and the engine's side in it.
#[derive(Clone, Debug)]
pub(super) struct ManagedGame {
    position: Position,
    /// Open until somebody moves: then the mover has the colour whose turn it is.
    own: Option<Color>,
}

impl ManagedGame {
    pub fn new(size: Size) -> Self {
        Self { position: Position::new(Rule::default(), size), own: None }
    }

    /// The game that `BOARD` describes.
    pub fn from_stones(size: Size, stones: &[(Point, Owner)]) -> Result<Self> {
        let mover = mover_color(stones);
        let mut game = Self::new(size);
        for &(point, owner) in stones {
            let placed = match owner {
                Owner::Mover => game.position.place(point, mover),
                Owner::Opponent => game.position.place(point, !mover),
                Owner::Nobody => game.position.place_dead(point),
            };
            placed.map_err(in_pairs)?;
        }
        game.position.set_to_move(mover);
        Ok(game)
    }

    /// The game after these moves, with the sides still open.
    pub fn from_moves(size: Size, moves: &[Point]) -> Result<Self> {
        Ok(Self { position: Position::from_points(Rule::default(), size, moves).map_err(in_pairs)?, own: None })
    }

    pub fn size(&self) -> Size {
        self.position.size()
    }

    /// The position to search, with the engine to move. The rule is a setting, and may change in mid-game.
    pub fn position(&self, rule: Rule) -> Position {
        let mut position = self.position.clone();
        position.set_rule(rule);
        position.set_to_move(self.own_color());
        position
    }

    /// The position with the move where play has left it, which may be with the opponent.
    pub fn as_it_stands(&self, rule: Rule) -> Position {
        self.clone().with_open_sides().position(rule)
    }

    /// The same game, in which the engine will take whichever side is to move.
    pub fn with_open_sides(self) -> Self {
        Self { own: None, ..self }
    }

    pub fn play_own(&mut self, point: Point) -> Result<()> {
        let own = self.own_color();
        self.place(point, own, own)
    }

    pub fn play_opponent(&mut self, point: Point) -> Result<()> {
        let own = self.own.unwrap_or(!self.position.to_move());
        self.place(point, !own, own)
    }

    pub fn take_back(&mut self, point: Point) -> Result<()> {
        self.position.take_back(point).map_err(in_pairs)?;
        if self.position.empty_points().count() == self.size().area() {
            *self = Self::new(self.size());
        }
        Ok(())
    }

    fn own_color(&self) -> Color {
        self.own.unwrap_or(self.position.to_move())
    }

    fn place(&mut self, point: Point, color: Color, own: Color) -> Result<()> {
        self.position.place(point, color).map_err(in_pairs)?;
        self.position.set_to_move(!color);
        self.own = Some(own);
        Ok(())
    }
}

/// The colour of the side to move, which the protocol never sends.
fn mover_color(stones: &[(Point, Owner)]) -> Color {
    let count = |owner| stones.iter().filter(|stone| stone.1 == owner).count();
    let could_alternate = matches!(count(Owner::Opponent).checked_sub(count(Owner::Mover)), Some(0 | 1));
    let is_black = if could_alternate || count(Owner::Nobody) > 0 {
        stones.len().is_multiple_of(2)
    } else {
        // Colour matters only in renju, where the list is in move order.
        stones[0].1 == Owner::Mover
    };
    if is_black { Color::Black } else { Color::White }
}

/// Words an error with `x,y` points, as the manager wrote them.
fn in_pairs(error: Error) -> anyhow::Error {
    match error {
        Error::OffBoard(point, size) => anyhow!("{} is off the {size} board", Pair(point)),
        Error::Taken(point) => anyhow!("{} is already taken", Pair(point)),
        Error::Vacant(point) => anyhow!("there is no stone on {}", Pair(point)),
        Error::InMove(_, cause) => in_pairs(*cause),
        other => other.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The engine's colour after a `BOARD` with these third fields.
    fn color_after_board(fields: &str) -> Color {
        let owners =
            fields.bytes().map(|field| [Owner::Mover, Owner::Opponent, Owner::Nobody][usize::from(field - b'1')]);
        let stones: Vec<_> = Size::default().points().zip(owners).collect();
        ManagedGame::from_stones(Size::default(), &stones).unwrap().position(Rule::Renju).to_move()
    }

    #[test]
    fn the_number_of_stones_tells_the_colour_in_any_order_and_with_dead_stones() {
        for fields in ["", "1212", "2211", "33333222", "23"] {
            assert_eq!(color_after_board(fields), Color::Black, "{fields}");
        }
        for fields in ["2", "212", "122", "3333312", "113"] {
            assert_eq!(color_after_board(fields), Color::White, "{fields}");
        }
    }

    #[test]
    fn with_counts_that_no_game_has_the_first_stone_is_black() {
        for (fields, color) in
            [("1", Color::Black), ("1222", Color::Black), ("22", Color::White), ("211", Color::White)]
        {
            assert_eq!(color_after_board(fields), color, "{fields}");
        }
    }

    #[test]
    fn the_engine_keeps_its_colour_until_the_board_is_empty() {
        let [a, b, c] = [0, 1, 2].map(|x| Point::new(x, 0));
        let mut game = ManagedGame::new(Size::default());
        game.play_opponent(a).unwrap();
        game.play_own(b).unwrap();
        game.take_back(b).unwrap();
        game.play_opponent(c).unwrap();
        assert_eq!(game.position(Rule::Renju).to_string(), "a1c1//w");
        game.take_back(c).unwrap();
        game.take_back(a).unwrap();
        assert_eq!(game.position(Rule::Renju).to_move(), Color::Black);
    }
}
