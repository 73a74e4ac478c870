//! Ten levels of strength.
//!
//! A weak level errs as a person does: it looks at only the few moves that catch its eye, and not far ahead.
//! Those moves come from [`Engine::rank_moves`], so every level makes its five, blocks a four and answers a three.

use std::cmp::Reverse;

use super::Engine;
use crate::eval::NAT;
use crate::game::Position;
use crate::limits::Limits;
use crate::random::Random;

/// A strength from 1, which plays by shape alone, to 10, which is held back by nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level(u8);

/// How much of a position a level sees.
struct Sight {
    /// The moves that it considers.
    moves: usize,
    /// The most that chance adds to a move's shape score, which makes games differ.
    blur: i32,
    nodes: u64,
}

/// Levels 1 to 9.
const SIGHTS: [Sight; 9] = [
    Sight { moves: 1, blur: 0, nodes: 1 },
    Sight { moves: 2, blur: NAT / 2, nodes: 20 },
    Sight { moves: 3, blur: NAT / 2, nodes: 70 },
    Sight { moves: 4, blur: NAT, nodes: 180 },
    Sight { moves: 5, blur: NAT, nodes: 400 },
    Sight { moves: 6, blur: NAT, nodes: 1000 },
    Sight { moves: 8, blur: NAT, nodes: 2500 },
    Sight { moves: 10, blur: NAT, nodes: 6000 },
    Sight { moves: 14, blur: NAT, nodes: 14_000 },
];

impl Level {
    pub(crate) const FULL: Self = Self(10);

    /// The level with this number, or the nearest one.
    pub(crate) fn nearest(number: i64) -> Self {
        Self(number.clamp(1, Self::FULL.0.into()) as u8)
    }

    /// Readies `engine` for a move at this level, and narrows `limits` to what the level sees.
    pub(crate) fn hold_back(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: Limits,
        random: &mut Random,
    ) -> Limits {
        let Some(sight) = SIGHTS.get(usize::from(self.0 - 1)) else { return limits };
        // What a deeper search left behind would be seen for free.
        engine.clear();
        let mut moves = Engine::rank_moves(position);
        moves.sort_by_cached_key(|&(_, score)| {
            (Reverse(score + random.below(sight.blur as usize + 1) as i32), random.next_u64())
        });
        Limits {
            nodes: Some(limits.nodes.map_or(sight.nodes, |nodes| nodes.min(sight.nodes))),
            root_moves: moves.into_iter().take(sight.moves).map(|(point, _)| point).collect(),
            ..limits
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::game::{Point, Rule, Size};

    /// The moves that a level makes under several seeds.
    fn choices(level: i64, position: &Position) -> BTreeSet<Point> {
        let mut engine = Engine::new();
        engine.set_hash_bytes(1 << 20);
        let choice = |seed| {
            let limits =
                Level::nearest(level).hold_back(&mut engine, position, Limits::nodes(2000), &mut Random::new(seed));
            engine.analyze(position, &limits).unwrap().best()
        };
        (0..8).map(choice).collect()
    }

    fn after(rule: Rule, moves: &str) -> Position {
        Position::from_moves(rule, Size::default(), moves).unwrap()
    }

    #[test]
    fn every_level_makes_its_five_blocks_a_four_and_answers_a_three() {
        let cases = [("h8g8i8a1j8a2k8a3o1a4", "l8"), ("h8g8i8a1j8a3k8", "l8"), ("h8a1i8o1j8", "f8g8k8l8")];
        for level in 1..=10 {
            for (moves, answers) in cases {
                let answers = Point::parse_list(answers).unwrap();
                let chosen = choices(level, &after(Rule::Renju, moves));
                assert!(chosen.iter().all(|point| answers.contains(point)), "level {level} after {moves}: {chosen:?}");
            }
        }
    }

    #[test]
    fn no_level_plays_a_forbidden_point() {
        let position = after(Rule::Renju, "h8a1i8a3g9a5g10a7");
        for level in 1..=10 {
            assert!(choices(level, &position).into_iter().all(|point| position.is_legal(point)), "level {level}");
        }
    }

    #[test]
    fn level_one_takes_the_best_shape_score() {
        for moves in ["h8", "h8i9j8", "h8h9i9g7i7i8"] {
            let position = after(Rule::Freestyle, moves);
            let ranked = Engine::rank_moves(&position);
            assert!(choices(1, &position).into_iter().all(|point| ranked.contains(&(point, ranked[0].1))), "{moves}");
        }
    }

    #[test]
    fn a_low_level_varies_its_games() {
        assert!(choices(2, &after(Rule::Freestyle, "h8")).len() > 1);
    }
}
