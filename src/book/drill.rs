//! Playing by a library, for a player who wants to learn it.

use super::page::BookMove;
use super::store::Book;
use crate::game::{Point, Position};
use crate::random::Random;
use crate::record::MoveValue;

pub(crate) struct Drill(pub(crate) Book);

impl Drill {
    /// The legal moves that the library has here. A pass is left out, since carpets use it for any other move.
    pub(crate) fn moves(&self, position: &Position) -> Vec<(Point, BookMove)> {
        let known = self.0.look_up(position).into_iter().flat_map(|page| page.moves);
        known.filter_map(|known| Some((known.point.filter(|&point| position.is_legal(point))?, known))).collect()
    }

    /// A move of the library. It takes a proved win and avoids a proved loss; otherwise a larger subtree comes more often.
    pub(crate) fn choose(&self, position: &Position, random: &mut Random) -> Option<Point> {
        let class = |known: &BookMove| match known.value {
            Some(MoveValue::Win(_)) => 2,
            Some(MoveValue::Loss(_)) => 0,
            _ => 1,
        };
        let moves = self.moves(position);
        let best = moves.iter().map(|(_, known)| class(known)).max()?;
        let choices = moves.iter().filter(|(_, known)| class(known) == best);
        let weighted: Vec<_> =
            choices.map(|(point, known)| (*point, (known.nodes.isqrt() as usize).clamp(1, 1000))).collect();
        let mut lot = random.below(weighted.iter().map(|choice| choice.1).sum());
        weighted
            .into_iter()
            .find(|(_, weight)| lot.checked_sub(*weight).map(|rest| lot = rest).is_none())
            .map(|choice| choice.0)
    }

    /// What there is to say of a move that led from one position to the next.
    pub(crate) fn remark(&self, before: &Position, after: &Position) -> Option<String> {
        match self.0.look_up(after) {
            Some(page) if page.moves.is_empty() && after.outcome().is_none() => {
                Some(page.comment.map_or(String::new(), |comment| comment + "\n") + "The library ends here.")
            }
            Some(page) => page.comment,
            None => {
                let name = |(point, known): &(Point, BookMove)| match &known.label {
                    Some(label) => format!("{point} ({label})"),
                    None => point.to_string(),
                };
                let names: Vec<_> = self.moves(before).iter().map(name).collect();
                let played = after.last_move().map_or("The pass".to_owned(), |point| point.to_string());
                (!names.is_empty()).then(|| {
                    format!("{played} leaves the library, which has {}. Type undo to try again.", names.join(", "))
                })
            }
        }
    }
}
