//! What to do in a position under an opening rule, where only the stones are known and not the steps that led there.

use anyhow::{Context, Result, ensure};

use super::choice::choose;
use crate::engine::{Analysis, Engine};
use crate::game::{Action, Color, Negotiation, OpeningRule, Position, Step};
use crate::limits::Limits;

/// The steps that are due, up to the next stones.
pub(crate) struct Advice {
    /// The colour that acts, and what it should do.
    pub(crate) steps: Vec<(Color, Action)>,
    /// The lines of the stones in the last step, or the best ones if the opening ends without any.
    pub(crate) analysis: Analysis,
}

/// The opening as it stands once the position's last stone is down, or `None` if it is over by then.
pub(crate) fn negotiation_at(
    rule: OpeningRule,
    position: &Position,
    declared: Option<usize>,
) -> Result<Option<Negotiation>> {
    ensure!(position.alternates(), "an opening rule needs the moves in their order");
    let mut negotiation = Negotiation::new(rule, position.rule(), position.size())?;
    let stones: Vec<_> = position.stones().map(|stone| stone.0).collect();
    let (mut rest, mut is_guessed) = (&stones[..], false);
    while let (Some(step), [_, ..]) = (negotiation.step(), rest) {
        let (areas, most) = match step {
            Step::Place(areas, most) => (areas, most),
            Step::Swap(&[Step::Place(areas, most), ..]) if areas.len() == rest.len() => (areas, most),
            Step::Swap(_) => {
                negotiation.act(&Action::Stay)?;
                continue;
            }
            Step::Offer(_) | Step::Keep => return Ok(None),
        };
        let placed = rest
            .split_off(..areas.len())
            .with_context(|| format!("under {rule}, {} stones go down at once", areas.len()))?;
        is_guessed |= most.is_some() && declared.is_none();
        match negotiation.act(&Action::Place(placed.to_vec(), most.map(|_| declared.unwrap_or(1)))) {
            // A fifth move from among ten offers may lie anywhere.
            Err(_) if stones.len() >= 5 && placed == &stones[4..5] => return Ok(None),
            acted => acted?,
        }
    }
    ensure!(!is_guessed, "under {rule}, the choice depends on the number of fifth moves that was declared");
    Ok(negotiation.step().map(|_| negotiation))
}

pub(crate) fn advise_on(engine: &mut Engine, mut negotiation: Negotiation, limits: &Limits) -> Result<Advice> {
    let (position, mut steps) = (negotiation.position().clone(), Vec::new());
    let parts = 2 + u32::from(matches!(negotiation.steps(), [Step::Swap(_), _, ..]));
    let (time, nodes) = (limits.time.map(|time| time / parts), limits.nodes.map(|nodes| nodes.div_ceil(parts.into())));
    let mut limits = Limits { time, nodes, ..limits.clone() };
    while negotiation.step().is_some() && limits.root_moves.is_empty() {
        let action = choose(engine, &negotiation, &limits, 0)?.action;
        limits.root_moves = match &action {
            Action::Place(stones, _) => stones[..1].to_vec(),
            Action::Offer(offers) => offers.clone(),
            Action::Keep(point) => vec![*point],
            Action::Swap | Action::Stay => Vec::new(),
        };
        steps.push((negotiation.actor(), action.clone()));
        negotiation.act(&action)?;
    }
    if !limits.root_moves.is_empty() {
        limits.lines = limits.root_moves.len();
    }
    Ok(Advice { steps, analysis: engine.analyze(&position, &limits.without_mirror_images(&position))? })
}
