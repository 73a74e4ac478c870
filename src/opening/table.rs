//! The table that a renju player takes to a tournament: each fourth move of an opening, and the fifth moves after it.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};

use super::candidates;
use super::sub_search::SubSearch;
use crate::engine::{Engine, Score};
use crate::game::{Action, Area, Negotiation, OpeningRule, Point, Position, Step, Symmetry};
use crate::limits::Limits;

/// Yamaguchi's rule has no limit, but nobody declares more.
const MOST_OFFERS: usize = 10;
/// A fifth move is playable if Black can expect this much of the point.
const PLAYABLE: f64 = 0.4;
/// The rounds of searches: how many fourth moves each takes, the strongest first, and its part of what is left.
const ROUNDS: [(usize, usize); 3] = [(usize::MAX, 4), (48, 3), (24, 1)];

pub(crate) struct Table {
    pub(crate) opening: Position,
    /// The numbers of offers that the rule allows.
    pub(crate) offers: RangeInclusive<usize>,
    /// Whether Black may swap after the fourth move. If not, White's swap before it is the last.
    pub(crate) swaps_after_fourth: bool,
    /// The strongest first.
    pub(crate) fourths: Vec<Fourth>,
}

pub(crate) struct Fourth {
    pub(crate) point: Point,
    /// As many as can be asked for, the best first.
    pub(crate) fifths: Vec<Fifth>,
}

#[derive(Clone, Copy)]
pub(crate) struct Fifth {
    pub(crate) point: Point,
    /// For Black.
    pub(crate) score: Score,
    pub(crate) draw_rate: f64,
}

impl Fifth {
    pub(crate) fn is_playable(self) -> bool {
        self.score.win_rate() >= PLAYABLE
    }
}

impl Fourth {
    /// The fifth move that White keeps from this many offers.
    pub(crate) fn kept(&self, offers: usize) -> Fifth {
        self.fifths[offers.min(self.fifths.len()) - 1]
    }

    pub(crate) fn playable(&self) -> usize {
        self.fifths.iter().filter(|fifth| fifth.is_playable()).count()
    }
}

impl Table {
    /// The position has an opening's three stones, or four for that row alone. `report` hears of the nodes so far.
    pub(crate) fn new(
        engine: &mut Engine,
        rule: OpeningRule,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        mut report: impl FnMut(u64),
    ) -> Result<Self> {
        let mut table = Self::empty(rule, position)?;
        let (mut search, budget) = SubSearch::start(engine, limits, stop, &mut report);
        let rounds = if table.fourths.len() == 1 { &ROUNDS[2..] } else { &ROUNDS };
        for &(count, parts) in rounds {
            let (round, count) = (search.share(budget, parts), count.min(table.fourths.len()));
            for (index, fourth) in table.fourths.iter_mut().take(count).enumerate() {
                if !fourth.fifths.is_empty() && budget.is_spent(search.nodes()) {
                    break;
                }
                let position = table.opening.after(Some(fourth.point))?;
                let (moves, share) = (candidates::likeliest(&position, usize::MAX), search.share(round, count - index));
                let lines = search.best(&position, &moves, *table.offers.end(), share)?.lines;
                let fifths = lines.into_iter().map(|line| {
                    // A draw is half a point to each side, which bounds its rate.
                    let expected = line.score.win_rate();
                    let draw_rate = Engine::draw_rate(&position.after_all(&line.moves[..1])?);
                    Ok(Fifth {
                        point: line.moves[0],
                        score: line.score,
                        draw_rate: draw_rate.min(2.0 * expected.min(1.0 - expected)),
                    })
                });
                fourth.fifths = fifths.collect::<Result<_>>()?;
            }
            // The less Black gets on average, the stronger the fourth move.
            let strength = |fourth: &Fourth| {
                (1..=*table.offers.end()).map(|offers| fourth.kept(offers).score.win_rate()).sum::<f64>()
            };
            table.fourths.sort_by(|one, other| strength(one).total_cmp(&strength(other)));
        }
        Ok(table)
    }

    fn empty(rule: OpeningRule, position: &Position) -> Result<Self> {
        let most = |step: &Step| match *step {
            Step::Place(_, Some(most)) => Some(1..=most.min(MOST_OFFERS)),
            Step::Offer(Some(count)) | Step::Swap(&[Step::Offer(Some(count)), ..]) => Some(count..=count),
            _ => None,
        };
        let offers = rule.steps.iter().find_map(most).with_context(|| format!("{rule} has no fifth moves on offer"))?;
        let stones: Vec<_> = position.stones().map(|stone| stone.0).collect();
        ensure!(
            (3..=4).contains(&stones.len()) && position.alternates(),
            "an opening has three moves, or four for one row"
        );

        let (mut negotiation, mut rest) = (Negotiation::new(rule, position.rule(), position.size())?, &stones[..3]);
        let area = loop {
            let action = match negotiation.step() {
                Some(Step::Place(areas, _)) if rest.is_empty() => {
                    break areas.first().copied().unwrap_or(Area::Anywhere);
                }
                Some(Step::Place(areas, most)) => {
                    Action::Place(rest.split_off(..areas.len()).unwrap_or_default().to_vec(), most)
                }
                _ => Action::Stay,
            };
            negotiation.act(&action)?;
        };
        let (opening, mut points) = (negotiation.position().clone(), negotiation.points_in(area));
        points.retain(|point| stones.get(3).is_none_or(|fourth| fourth == point));
        ensure!(!points.is_empty(), "under {rule}, move 4 goes {area}");
        let fourths = Symmetry::distinct(&opening, candidates::ranked(&opening, &points));
        let fourths = fourths.into_iter().map(|point| Fourth { point, fifths: Vec::new() }).collect();
        Ok(Self { opening, offers, swaps_after_fourth: matches!(negotiation.steps(), [_, Step::Swap(_), ..]), fourths })
    }

    /// White's best fourth move against this many offers.
    pub(crate) fn strongest(&self, offers: usize) -> &Fourth {
        self.fourths
            .iter()
            .min_by_key(|fourth| fourth.kept(offers).score.as_number())
            .expect("a table has a fourth move")
    }
}
