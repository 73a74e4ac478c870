//! What is said in the terminal about the steps of an opening.

use crate::cli::score::names;
use crate::game::{Action, Negotiation, Step};

/// What is due, and how to type it.
pub(super) fn request(negotiation: &Negotiation) -> String {
    let form = match negotiation.steps() {
        [Step::Place([_], Some(_)), ..] => "\nType the point, then the number.",
        [Step::Place(_, Some(_)), ..] => "\nType the points on one line, then the number.",
        [Step::Place([_, _, ..], _) | Step::Offer(_), ..] => "\nType the points on one line.",
        [Step::Swap([_, ..]), ..] => "\nType swap, stay, or the points on one line.",
        _ => "",
    };
    let declared = match (negotiation.steps(), negotiation.offers_due(None)) {
        ([Step::Swap(_) | Step::Place(..), ..], count @ 1..) => format!(" The number declared is {count}."),
        _ => String::new(),
    };
    format!("Now {}.{declared}{form}", negotiation.duty())
}

/// An action as words that follow the name of who made it.
pub(super) fn told(action: &Action) -> String {
    match action {
        Action::Place(stones, None) => format!("places {}", names(stones).join(" ")),
        Action::Place(stones, Some(count)) => format!("places {} and declares {count}", names(stones).join(" ")),
        Action::Swap => "swaps colours".into(),
        Action::Stay => "stays with its colour".into(),
        Action::Offer(offers) => format!("offers {}", names(offers).join(" ")),
        Action::Keep(point) => format!("keeps {point}"),
    }
}
