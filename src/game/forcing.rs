//! What each side could make with its next stone, read straight from the rules.

use super::{Color, DIRECTIONS, Point, Position};

/// What a stone on an empty point would make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ForcingMove {
    /// A five next, unless it is blocked.
    Four,
    /// A five next, and no legal stone blocks it: an open four, two fours, or a four whose block is forbidden.
    UnstoppableFour,
    Five,
}

/// The legal points on which `color` would make a threat, whoever is to move.
pub(crate) fn forcing_moves(position: &Position, color: Color) -> Vec<(Point, ForcingMove)> {
    position.empty_points().filter_map(|point| Some((point, threat_at(position, color, point)?))).collect()
}

fn threat_at(position: &Position, color: Color, point: Point) -> Option<ForcingMove> {
    let near = |reach: i32| {
        DIRECTIONS.into_iter().flat_map(move |direction| (-reach..=reach).filter_map(move |n| point.step(direction, n)))
    };
    if near(4).filter(|&other| position.stone_at(other) == Some(color)).count() < 3 {
        return None;
    }
    let after = with_stone(position, color, point)?;
    if after.wins_through(point) {
        return Some(ForcingMove::Five);
    }
    // A five that was there to be made already is not this stone's doing.
    let completes = |position: &Position, last| with_stone(position, color, last).is_some_and(|p| p.wins_through(last));
    let fives: Vec<_> = near(4).filter(|&last| completes(&after, last) && !completes(position, last)).collect();
    if fives.is_empty() {
        return None;
    }
    // In caro a stone just beyond the end of a five can stop it too.
    let mut replies = near(5).filter_map(|reply| with_stone(&after, !color, reply));
    let is_stoppable = replies.any(|reply| !fives.iter().any(|&last| completes(&reply, last)));
    Some(if is_stoppable { ForcingMove::Four } else { ForcingMove::UnstoppableFour })
}

/// The position with one more stone, if that is legal.
fn with_stone(position: &Position, color: Color, point: Point) -> Option<Position> {
    let is_legal = position.is_empty_at(point) && position.foul_for(color, point).is_none();
    let mut after = is_legal.then(|| position.clone())?;
    after.place(point, color).ok()?;
    Some(after)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    fn at_star(rule: Rule, color: Color, diagram: &str) -> Option<ForcingMove> {
        let (position, stars) = Position::from_diagram(rule, diagram);
        threat_at(&position, color, stars[0])
    }

    #[test]
    fn a_threat_depends_on_the_rule() {
        let cases = [
            (Rule::Freestyle, ". x x x * x x .", Some(ForcingMove::Five)),
            (Rule::Standard, ". x x x * x x .", None),
            (Rule::Freestyle, "o x x x * . .", Some(ForcingMove::Four)),
            (Rule::Freestyle, "o . x x x * . .", Some(ForcingMove::UnstoppableFour)),
            (Rule::Caro, "o . x x x * . .", Some(ForcingMove::Four)),
            (Rule::Freestyle, "x . x * x . x", Some(ForcingMove::UnstoppableFour)),
            (Rule::Renju, "x . x * x . x", None),
            (Rule::Freestyle, ". x x * . .", None),
        ];
        for (rule, row, threat) in cases {
            assert_eq!(at_star(rule, Color::Black, row), threat, "{row} in {rule}");
        }
    }

    #[test]
    fn a_four_whose_block_is_forbidden_cannot_be_stopped() {
        let diagram = "
            . . . x . . .
            . . . o . . .
            . . . o . . .
            . . . o . . .
            . . . * . . .
            x x x . x x .";
        assert_eq!(at_star(Rule::Renju, Color::White, diagram), Some(ForcingMove::UnstoppableFour));
        assert_eq!(at_star(Rule::Standard, Color::White, diagram), Some(ForcingMove::Four));
    }
}
