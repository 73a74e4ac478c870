//! The engine's answer to each step of an opening rule.
//!
//! Stones that the opponent may take over should be balanced; all others should be strong. Where Black must offer
//! n fifth moves, a position is worth what the n-th best is worth, as White will keep that one.

use std::sync::atomic::AtomicBool;

use super::candidates;
use super::thinker::{Budget, Thinker, after};
use crate::engine::{Analysis, Engine, Limits, Line};
use crate::game::{Action, Area, Color, Error, Negotiation, Point, Position, Step};
use crate::random::Random;

/// Scores this near to 0 count as equally balanced, which lets chance vary the openings.
const BALANCED: i32 = 12;
/// The most offers that the engine declares.
const MOST_DECLARED: usize = 8;
/// How many fifth moves are searched besides the number to be offered.
const SPARE_FIFTHS: usize = 8;
/// How many fourth moves are tried against the offers that would follow.
const FOURTHS: usize = 16;

/// An action, and the search behind it.
pub(crate) struct Choice {
    pub(crate) action: Action,
    /// For the side to move: after the stones of an [`Action::Place`], and otherwise before the action.
    /// If [`Action::Stay`] ends the opening, its best move is the one to play.
    pub(crate) analysis: Analysis,
}

/// Decides the step that is due, within the limits of one move. It fails only when the opening is over.
pub(crate) fn choose(
    engine: &mut Engine,
    negotiation: &Negotiation,
    limits: &Limits,
    stop: &AtomicBool,
    random: &mut Random,
) -> Result<Choice, Error> {
    let (thinker, budget) = Thinker::start(engine, limits, stop);
    let mut chooser = Chooser { thinker, negotiation, random };
    let (action, analysis) = chooser.decide(budget)?;
    Ok(Choice { action, analysis: chooser.thinker.total(analysis) })
}

struct Chooser<'a> {
    thinker: Thinker<'a>,
    negotiation: &'a Negotiation,
    random: &'a mut Random,
}

type Decision = Result<(Action, Analysis), Error>;

impl Chooser<'_> {
    fn decide(&mut self, budget: Budget) -> Decision {
        let negotiation = self.negotiation;
        let position = negotiation.position();
        match *negotiation.steps() {
            [] => Err(Error::NoMove),
            [Step::Place(..), Step::Offer(fixed), ..] => {
                let (fourth, analysis) =
                    best_fourth(&mut self.thinker, negotiation.position(), negotiation.offers_due(fixed), budget)?;
                Ok((Action::Place(vec![fourth], None), analysis))
            }
            [Step::Place(areas, most), ref later @ ..] => self.balance(areas, most, later, budget),
            [Step::Swap(&[Step::Place(areas, most), ref later @ ..]), ..] => {
                let (action, analysis) = self.pick_color(&[], self.thinker.share(budget, 2))?;
                // With nothing to gain from either colour, two more stones leave the opponent's preparation.
                if imbalance(&analysis.lines[0]) <= BALANCED {
                    let more = self.balance(areas, most, later, budget)?;
                    if imbalance(&more.1.lines[0]) <= BALANCED {
                        return Ok(more);
                    }
                }
                Ok((action, analysis))
            }
            [Step::Swap(&[Step::Offer(fixed), ..]), ..] => {
                // Swapping leaves the fifth move to the opponent and the last choice of colour to us,
                // which is worth at least an even game. Staying is worth at most that.
                let (offer, analysis) = self.offer(negotiation.offers_due(fixed), budget)?;
                Ok((if analysis.score().as_number() > 0 { offer } else { Action::Swap }, analysis))
            }
            [Step::Swap(_), ref later @ ..] => self.pick_color(later, budget),
            [Step::Offer(fixed), ..] => self.offer(negotiation.offers_due(fixed), budget),
            [Step::Keep, ..] => {
                let (kept, analysis) =
                    self.thinker.sift(negotiation.offers().to_vec(), budget, |thinker, &offer, budget| {
                        let analysis = thinker.follow(position, &[offer], budget)?;
                        Ok((analysis.score().as_number(), analysis))
                    })?;
                Ok((Action::Keep(kept), analysis))
            }
        }
    }

    /// Takes the colour that is better off once the `later` steps are made.
    fn pick_color(&mut self, later: &[Step], budget: Budget) -> Decision {
        let negotiation = self.negotiation;
        let analysis = match *later {
            [Step::Offer(fixed), ..] => self.offer(negotiation.offers_due(fixed), budget)?.1,
            [Step::Place(..), Step::Offer(fixed), ..] => {
                let (fourth, analysis) =
                    best_fourth(&mut self.thinker, negotiation.position(), negotiation.offers_due(fixed), budget)?;
                preceded_by(fourth, analysis)
            }
            _ => self.thinker.search(negotiation.position(), &[], 1, budget)?,
        };
        Ok((if analysis.score().as_number() < 0 { Action::Swap } else { Action::Stay }, analysis))
    }

    /// The best `count` fifth moves, with the line of the worst of them.
    fn offer(&mut self, count: usize, budget: Budget) -> Decision {
        let analysis = fifths(&mut self.thinker, self.negotiation.position(), count, budget)?;
        let mut offers: Vec<_> = analysis.lines.iter().map(|line| line.moves[0]).collect();
        // The rule must be met even if the search gave fewer lines.
        let mut spare = candidates::likeliest(self.negotiation.position(), count + SPARE_FIFTHS);
        spare.retain(|point| !offers.contains(point));
        offers.extend(spare);
        offers.truncate(count);
        Ok((Action::Offer(offers), last_line(analysis)))
    }

    /// The stones, and the number of offers up to `most`, that favour neither colour.
    fn balance(&mut self, areas: &[Area], most: Option<usize>, later: &[Step], budget: Budget) -> Decision {
        let position = self.negotiation.position();
        let placements = if most.is_some() && areas.len() == 1 {
            let mut fourths = candidates::likeliest(position, FOURTHS);
            self.random.shuffle(&mut fourths);
            fourths.into_iter().map(|fourth| vec![fourth]).collect()
        } else {
            candidates::placements(self.negotiation, areas, self.random)?
        };
        let fixed = later.iter().find_map(|step| if let Step::Offer(fixed) = step { *fixed } else { None });
        let offers = fixed.or(most.map(|most| most.min(MOST_DECLARED)));
        // Where a number is declared, any of the lines can be made the one that counts.
        let line_that_counts = |analysis: &Analysis| match most {
            Some(_) => (0..analysis.lines.len()).min_by_key(|&index| imbalance(&analysis.lines[index])).unwrap_or(0),
            None => analysis.lines.len() - 1,
        };
        let (stones, mut analysis) = self.thinker.sift(placements, budget, |thinker, stones, budget| {
            let next = after(position, stones)?;
            let analysis = match offers {
                None => thinker.search(&next, &[], 1, budget)?,
                Some(count) if next.to_move() == Color::Black => fifths(thinker, &next, count, budget)?,
                Some(count) => {
                    let fourth = thinker.search(&next, &[], 1, thinker.share(budget, 3))?.best();
                    preceded_by(fourth, fifths(thinker, &after(&next, &[fourth])?, count, budget)?)
                }
            };
            Ok((imbalance(&analysis.lines[line_that_counts(&analysis)]).max(BALANCED), analysis))
        })?;
        let index = line_that_counts(&analysis);
        analysis.lines.truncate(index + 1);
        Ok((Action::Place(stones, most.map(|_| index + 1)), last_line(analysis)))
    }
}

/// The fourth move that makes the worst of Black's `count` offers worst.
fn best_fourth(
    thinker: &mut Thinker,
    position: &Position,
    count: usize,
    budget: Budget,
) -> Result<(Point, Analysis), Error> {
    thinker.sift(candidates::likeliest(position, FOURTHS), budget, |thinker, &fourth, budget| {
        let analysis = last_line(fifths(thinker, &after(position, &[fourth])?, count, budget)?);
        Ok((analysis.score().as_number(), analysis))
    })
}

/// What the engine would do where `count` fifth moves are due: the fourth move, or after it the offers.
#[cfg(feature = "cli")]
pub(crate) fn advise(
    engine: &mut Engine,
    position: &Position,
    count: usize,
    limits: &Limits,
    stop: &AtomicBool,
) -> Result<Vec<Point>, Error> {
    let (thinker, budget) = &mut Thinker::start(engine, limits, stop);
    Ok(match position.to_move() {
        Color::White => vec![best_fourth(thinker, position, count, *budget)?.0],
        Color::Black => fifths(thinker, position, count, *budget)?.lines.iter().map(|line| line.moves[0]).collect(),
    })
}

/// Black's best `count` moves that differ in shape.
fn fifths(thinker: &mut Thinker, position: &Position, count: usize, budget: Budget) -> Result<Analysis, Error> {
    let moves = candidates::likeliest(position, count + SPARE_FIFTHS);
    thinker.search(position, &moves, count, budget)
}

fn imbalance(line: &Line) -> i32 {
    line.score.as_number().abs()
}

fn last_line(mut analysis: Analysis) -> Analysis {
    analysis.lines.drain(..analysis.lines.len() - 1);
    analysis
}

/// The same lines as the side that played `point` sees them.
fn preceded_by(point: Point, mut analysis: Analysis) -> Analysis {
    for line in &mut analysis.lines {
        line.score = line.score.one_ply_earlier();
        line.moves.insert(0, point);
    }
    analysis
}
