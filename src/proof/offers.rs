//! Checks that the wins of a proof with several offers begin with different moves.

use anyhow::{Context, Result, ensure};

use super::format::{Answer, NodeId, Proof};
use crate::game::{Color, Point, Symmetry};

impl Proof {
    /// After each legal move of the loser, no two of the roots may play the same point or mirror images.
    pub(super) fn check_offers(&self, winner: Color, roots: &[NodeId]) -> Result<()> {
        ensure!(self.position.to_move() != winner, "with several offers, {} must be to move", !winner);
        for reply in self.position.legal_moves() {
            let (mut after, mut offers) = (self.position.clone(), Vec::new());
            after.place(reply, !winner)?;
            for &root in roots {
                let offer = self.move_against(root, reply).with_context(|| format!("{reply} has no answer"))?;
                let twin = offers.iter().find(|&&other| Symmetry::equates(&after, other, offer));
                ensure!(
                    twin.is_none(),
                    "after {reply}, the offer {offer} repeats or mirrors {}",
                    twin.unwrap_or(&offer)
                );
                offers.push(offer);
            }
        }
        Ok(())
    }

    fn move_against(&self, root: NodeId, reply: Point) -> Option<Point> {
        let (answers, size) = (self.nodes.get(root).answers, self.variant.size);
        let node_for = |wanted: Option<Point>| {
            answers.iter().find_map(|&answer| match answer {
                Answer::Node(point, next) if wanted == Some(point) => Some(next),
                Answer::Otherwise(next) if wanted.is_none() => Some(next),
                _ => None,
            })
        };
        let image = answers.iter().find_map(|&answer| match answer {
            Answer::Mirror(point, image) if point == reply => Some(image),
            _ => None,
        });
        let named = image.unwrap_or(reply);
        let play = self.nodes.get(node_for(Some(named)).or_else(|| node_for(None))?).play?;
        Some(Symmetry::keeping(&self.position).find(|symmetry| symmetry.apply(named, size) == reply)?.apply(play, size))
    }
}
