//! How a position has gone in real games.

use anyhow::Result;

use crate::game::{Color, Point, Position, Size, SymmetricKey};
use crate::record::{Game, GameResult};

/// Games, and their results for the side to move. The rest have no result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) games: u32,
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) losses: u32,
}

impl Tally {
    fn add(&mut self, result: Option<GameResult>, mover: Color) {
        self.games += 1;
        match result.map(GameResult::winner) {
            Some(Some(winner)) if winner == mover => self.wins += 1,
            Some(Some(_)) => self.losses += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
    }

    /// The share of the points, over the games that have a result.
    pub(crate) fn score(self) -> Option<f64> {
        let decided = self.wins + self.draws + self.losses;
        (decided > 0).then(|| f64::from(2 * self.wins + self.draws) / f64::from(2 * decided))
    }
}

/// How one game went on from the position.
pub(crate) struct Passage {
    /// `None` if the game ends there, and `Some(None)` for a pass.
    pub(crate) next: Option<Option<Point>>,
    pub(crate) result: Option<GameResult>,
}

pub(crate) struct Statistics {
    key: SymmetricKey,
    size: Size,
    /// Mirror images share their count.
    pub(crate) moves: Vec<(Option<Point>, Tally)>,
}

impl Statistics {
    /// A move that is a mirror image of one of these gets no count of its own.
    pub(crate) fn new(position: &Position, known: impl Iterator<Item = Option<Point>>) -> Self {
        let moves = known.map(|played| (played, Tally::default())).collect();
        Self { key: SymmetricKey::of(position), size: position.size(), moves }
    }

    /// Counts a game whose main line reaches the position, in any orientation and by any order of moves.
    pub(crate) fn add(&mut self, game: &Game) -> Result<Option<Passage>> {
        let (wanted, size) = (self.key, self.size);
        let to_wanted = |position: &Position| {
            let is_alike = position.size() == size && position.stones().count() == usize::from(wanted.stones);
            let key = is_alike.then(|| SymmetricKey::of(position))?;
            (key.canonical() == wanted.canonical()).then(|| key.onto(&wanted))
        };
        let mut next = None;
        let end = game.replay(|position, played| {
            next = next.or_else(|| to_wanted(position).map(|symmetry| played.point.map(|at| symmetry.apply(at, size))));
        })?;
        let result = end.outcome().map(GameResult::from).or(game.result());
        let Some(played) = next else { return Ok(to_wanted(&end).map(|_| Passage { next: None, result })) };
        let after = |played| wanted.after(wanted.to_move, played).canonical();
        let index = self.moves.iter().position(|known| after(known.0) == after(played)).unwrap_or_else(|| {
            self.moves.push((played, Tally::default()));
            self.moves.len() - 1
        });
        self.moves
            .iter_mut()
            .filter(|known| after(known.0) == after(played))
            .for_each(|known| known.1.add(result, wanted.to_move));
        Ok(Some(Passage { next: Some(self.moves[index].0), result }))
    }
}
