//! What is claimed of which position, as `solve` and `verify` both print it.

use serde::Serialize;

use crate::game::Color;
use crate::proof::{Claim, Variant};

#[derive(Serialize)]
pub(super) struct ClaimRecord {
    pub(super) position: String,
    rule: &'static str,
    size: String,
    in_a_row: u8,
    pub(super) to_move: String,
    /// As the mover sees it.
    pub(super) result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) offers: Option<usize>,
}

impl ClaimRecord {
    pub(super) fn new(position: String, variant: Variant, mover: Color, claim: Option<Claim>, offers: usize) -> Self {
        let won = |winner| if winner == mover { "win" } else { "loss" };
        let result = claim.map_or("unknown", |claim| claim.winner().map_or("draw", won));
        let Variant { rule, size, in_a_row } = variant;
        Self {
            position,
            rule: rule.name(),
            size: size.to_string(),
            in_a_row,
            to_move: mover.to_string(),
            result,
            offers: (offers > 1).then_some(offers),
        }
    }
}
