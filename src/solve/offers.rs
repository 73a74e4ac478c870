//! Several fifth moves: each further win of a position must meet every reply with a move that no earlier one has.

use std::collections::HashMap;

use super::strategy::{Response, Strategy};
use crate::board::{Cell, CellSet};
use crate::game::{Position, Symmetry};

/// By reply, where `None` is a pass, the moves that have been offered against it, and their mirror images.
#[derive(Default)]
pub(super) struct Offered(HashMap<Option<Cell>, CellSet>);

impl Offered {
    /// The loser is to move in the position, and these are the wins so far.
    pub(super) fn by(wins: &[Strategy], position: &Position) -> Self {
        let (mut offered, symmetries) = (Self::default(), Symmetry::keeping(position).collect::<Vec<_>>());
        for win in wins {
            let is_mirrored =
                |reply| win.answers().iter().any(|it| matches!(*it, Response::Mirror(cell, _) if cell == reply));
            let replies = position.empty_points().map(Cell::from).filter(|&reply| !is_mirrored(reply));
            for reply in replies.map(Some).chain([None]) {
                let answer = reply.and_then(|reply| Response::to(win.answers(), reply)).or(win.otherwise());
                let Some(offer) = answer.and_then(Strategy::play) else { continue };
                // The next win may answer a reply by its mirror image, so the two share what they have had.
                for symmetry in &symmetries {
                    let image = |cell: Cell| Cell::from(symmetry.apply(cell.into(), position.size()));
                    offered.0.entry(reply.map(image)).or_default().insert(image(offer));
                }
            }
        }
        // A reply can complete a symmetry that the position lacked.
        for (reply, offers) in &mut offered.0 {
            let mut after = position.clone();
            if reply.is_none_or(|reply| after.place(reply.into(), position.to_move()).is_ok()) {
                let images = |symmetry: Symmetry| {
                    offers.iter().map(move |cell| symmetry.apply(cell.into(), position.size()).into())
                };
                *offers = Symmetry::keeping(&after).flat_map(images).collect();
            }
        }
        offered
    }

    pub(super) fn against(&self, reply: Option<Cell>) -> CellSet {
        self.0.get(&reply).copied().unwrap_or_default()
    }

    /// The replies that have had this offer.
    pub(super) fn replies_with(&self, offer: Option<Cell>) -> CellSet {
        let has_had = |offers: &CellSet| offer.is_some_and(|offer| offers.contains(offer));
        self.0.iter().filter_map(|(&reply, offers)| reply.filter(|_| has_had(offers))).collect()
    }
}
