//! The engine's answer to each step of an opening rule.
//!
//! Stones that the opponent may take over should be balanced; all others should be strong. Where Black must offer
//! n fifth moves, a position is worth what the n-th best is worth, as White will keep that one.

use std::sync::atomic::AtomicBool;

use super::candidates;
use super::sub_search::SubSearch;
use crate::budget::{Budget, NEVER};
use crate::engine::{Analysis, Engine, Line};
use crate::game::{Action, Area, Color, Error, Negotiation, Point, Position, Step};
use crate::limits::Limits;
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
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// What to do.
    pub action: Action,
    /// For the side to move: after the stones of an [`Action::Place`], and otherwise before the action.
    /// If [`Action::Stay`] ends the opening, its best move is the one to play.
    pub analysis: Analysis,
}

/// Decides the step that is due, within the limits of one move. It fails only when the opening is over.
///
/// The `seed` picks among choices that are equally good, so that openings can vary.
pub fn choose(engine: &mut Engine, negotiation: &Negotiation, limits: &Limits, seed: u64) -> Result<Choice, Error> {
    choose_with(engine, negotiation, limits, seed, &NEVER, drop)
}

/// As [`choose`], but it reports the nodes so far, and answers at once when `stop` is set.
pub fn choose_with(
    engine: &mut Engine,
    negotiation: &Negotiation,
    limits: &Limits,
    seed: u64,
    stop: &AtomicBool,
    mut report: impl FnMut(u64),
) -> Result<Choice, Error> {
    let (search, budget) = SubSearch::start(engine, limits, stop, &mut report);
    let mut chooser = Chooser { search, negotiation, random: &mut Random::new(seed) };
    let (action, analysis) = chooser.decide(budget)?;
    Ok(Choice { action, analysis: chooser.search.total(analysis) })
}

struct Chooser<'a> {
    search: SubSearch<'a>,
    negotiation: &'a Negotiation,
    random: &'a mut Random,
}

impl Chooser<'_> {
    fn decide(&mut self, budget: Budget) -> Result<(Action, Analysis), Error> {
        let negotiation = self.negotiation;
        let position = negotiation.position();
        match *negotiation.steps() {
            [] => Err(Error::NoMove),
            [Step::Place(..), Step::Offer(fixed), ..] => {
                let (fourth, analysis) =
                    best_fourth(&mut self.search, negotiation.position(), negotiation.offers_due(fixed), budget)?;
                Ok((Action::Place(vec![fourth], None), analysis))
            }
            [Step::Place(areas, most), ref later @ ..] => self.balance(areas, most, later, budget),
            [Step::Swap(&[Step::Place(areas, most), ref later @ ..]), ..] => {
                let (action, analysis) = self.pick_color(&[], self.search.share(budget, 2))?;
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
                    self.search.sift(negotiation.offers().to_vec(), budget, |search, &offer, budget| {
                        let analysis = search.follow(position, &[offer], budget)?;
                        Ok((analysis.score().as_number(), analysis))
                    })?;
                Ok((Action::Keep(kept), analysis))
            }
        }
    }

    /// Takes the colour that is better off once the `later` steps are made.
    fn pick_color(&mut self, later: &[Step], budget: Budget) -> Result<(Action, Analysis), Error> {
        let negotiation = self.negotiation;
        let analysis = match *later {
            [Step::Offer(fixed), ..] => self.offer(negotiation.offers_due(fixed), budget)?.1,
            [Step::Place(..), Step::Offer(fixed), ..] => {
                let (fourth, analysis) =
                    best_fourth(&mut self.search, negotiation.position(), negotiation.offers_due(fixed), budget)?;
                preceded_by(fourth, analysis)
            }
            _ => self.search.best(negotiation.position(), &[], 1, budget)?,
        };
        Ok((if analysis.score().as_number() < 0 { Action::Swap } else { Action::Stay }, analysis))
    }

    /// The best `count` fifth moves, with the line of the worst of them.
    fn offer(&mut self, count: usize, budget: Budget) -> Result<(Action, Analysis), Error> {
        let analysis = fifths(&mut self.search, self.negotiation.position(), count, budget)?;
        let mut offers: Vec<_> = analysis.lines.iter().map(|line| line.moves[0]).collect();
        // The rule must be met even if the search gave fewer lines.
        let mut spare = candidates::likeliest(self.negotiation.position(), count + SPARE_FIFTHS);
        spare.retain(|point| !offers.contains(point));
        offers.extend(spare);
        offers.truncate(count);
        Ok((Action::Offer(offers), last_line(analysis)))
    }

    /// The stones, and the number of offers up to `most`, that favour neither colour.
    fn balance(
        &mut self,
        areas: &[Area],
        most: Option<usize>,
        later: &[Step],
        budget: Budget,
    ) -> Result<(Action, Analysis), Error> {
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
        let (stones, mut analysis) = self.search.sift(placements, budget, |search, stones, budget| {
            let next = position.after_all(stones)?;
            let analysis = match offers {
                None => search.best(&next, &[], 1, budget)?,
                Some(count) if next.to_move() == Color::Black => fifths(search, &next, count, budget)?,
                Some(count) => {
                    let fourth = search.best(&next, &[], 1, search.share(budget, 3))?.best();
                    preceded_by(fourth, fifths(search, &next.after(Some(fourth))?, count, budget)?)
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
    search: &mut SubSearch,
    position: &Position,
    count: usize,
    budget: Budget,
) -> Result<(Point, Analysis), Error> {
    search.sift(candidates::likeliest(position, FOURTHS), budget, |search, &fourth, budget| {
        let analysis = last_line(fifths(search, &position.after(Some(fourth))?, count, budget)?);
        Ok((analysis.score().as_number(), analysis))
    })
}

/// What the engine would do where `count` fifth moves are due: the fourth move, or after it the offers.
pub(crate) fn advise(
    engine: &mut Engine,
    position: &Position,
    count: usize,
    limits: &Limits,
    stop: &AtomicBool,
) -> Result<Vec<Point>, Error> {
    let report = &mut drop;
    let (search, budget) = &mut SubSearch::start(engine, limits, stop, report);
    Ok(match position.to_move() {
        Color::White => vec![best_fourth(search, position, count, *budget)?.0],
        Color::Black => fifths(search, position, count, *budget)?.lines.iter().map(|line| line.moves[0]).collect(),
    })
}

/// Black's best `count` moves that differ in shape.
fn fifths(search: &mut SubSearch, position: &Position, count: usize, budget: Budget) -> Result<Analysis, Error> {
    let moves = candidates::likeliest(position, count + SPARE_FIFTHS);
    search.best(position, &moves, count, budget)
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
