//! Who chose each stone of a game, and to what end.
//!
//! Of several swaps only the last counts: whatever came before, the stones that follow can balance the game again.

use super::verdict::{Role, Turn};
use crate::game::Color;
use crate::record::Decision;

/// A stone's part in the game. A player is known by the colour that they have once the opening is over.
pub(super) struct Part {
    pub(super) role: Role,
    pub(super) decider: Option<Color>,
    /// The swap that was decided just before it.
    pub(super) swap: Option<Swap>,
}

pub(super) struct Swap {
    pub(super) is_taken: bool,
    pub(super) by: Option<Color>,
    pub(super) is_last: bool,
}

pub(super) fn parts(decisions: &[Decision], turns: &[Turn]) -> Vec<Part> {
    let mut parts: Vec<_> =
        turns.iter().map(|turn| Part { role: Role::Move, decider: Some(turn.mover()), swap: None }).collect();
    let is_swap = |decision: &Decision| matches!(decision, Decision::Swap(_));
    let mut stones = 0;
    for (index, decision) in decisions.iter().enumerate() {
        let follow = |color: Color, decision: &Decision| match *decision {
            Decision::Swap(is_taken) => is_taken.map(|is_taken| if is_taken { !color } else { color }),
            _ => Some(color),
        };
        let (actor, later) =
            (decisions[index..].iter().try_fold(Color::BOTH[stones % 2], follow), &decisions[index + 1..]);
        let swaps_left = later.iter().filter(|decision| is_swap(decision)).count();
        match *decision {
            Decision::Place(count) => {
                let role = match *later {
                    [Decision::Swap(_), ..] if swaps_left == 1 && stones + count < turns.len() => Role::Balance,
                    [Decision::Offer { count: Some(offers), .. }, ..] if stones + count < turns.len() => {
                        Role::Fourth(offers)
                    }
                    _ => Role::Opening,
                };
                for (number, part) in (1..=count).zip(parts.iter_mut().skip(stones)) {
                    (part.role, part.decider) = (if number == count { role.clone() } else { Role::Opening }, actor);
                }
                stones += count;
            }
            Decision::Swap(is_taken) => {
                if let Some(part) = parts.get_mut(stones) {
                    part.swap = is_taken.map(|is_taken| Swap { is_taken, by: actor, is_last: swaps_left == 0 });
                }
            }
            Decision::Offer { ref points, count } => {
                if let Some(part) = parts.get_mut(stones).filter(|_| !points.is_empty()) {
                    (part.role, part.decider) = (Role::Kept { offers: points.clone(), count }, Some(Color::White));
                }
                stones += 1;
            }
        }
    }
    parts
}
