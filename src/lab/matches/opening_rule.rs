//! `tengen-lab opening-rule`: what the engine's choices under an opening rule are worth.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;

use super::referee::{Ending, MatchGame};
use super::tally::Tally;
use crate::engine::Engine;
use crate::game::{Action, Area, Color, Negotiation, OpeningRule, Outcome, Rule, Size, Step, Symmetry};
use crate::lab::book::draw_after;
use crate::lab::progress::ProgressLine;
use crate::lab::workers::share_out;
use crate::limits::Limits;
use crate::opening;
use crate::random::Random;

/// Play choices by search against choices at random, under an opening rule
///
/// The first player searches and the second draws lots. They take turns to open, and after the opening the same
/// engine moves for both.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tengen-lab opening-rule soosorv-8 --games 100")]
pub(in crate::lab) struct Options {
    /// swap1, swap2, rif, yamaguchi, soosorv-8 or taraguchi-10
    opening_rule: OpeningRule,
    /// The rule of play [default: freestyle for swap1, standard for swap2, else renju]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, such as 15 or 20x15
    #[arg(long, default_value_t)]
    size: Size,
    /// How many games, rounded up to whole pairs
    #[arg(long, default_value = "100")]
    games: NonZeroU32,
    /// Nodes for each move after the opening
    #[arg(long, default_value = "1500")]
    nodes: NonZeroU64,
    /// Nodes for each choice in the opening
    #[arg(long, default_value = "30000")]
    choice_nodes: NonZeroU64,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many games to play at once
    #[arg(long, default_value = "1")]
    jobs: NonZeroUsize,
}

pub(in crate::lab) fn run(options: &Options) -> Result<()> {
    let Options { opening_rule, size, nodes, choice_nodes, seed, .. } = *options;
    let rule = options.rule.unwrap_or(opening_rule.usual_rule());
    let start = Negotiation::new(opening_rule, rule, size)?;
    let pairs = options.games.get().div_ceil(2);
    let (mut tally, mut different) = (Tally::default(), BTreeSet::new());
    let mut progress = ProgressLine::new(2 * u64::from(pairs), "games");
    share_out(
        pairs as usize,
        options.jobs,
        |engine: &mut Engine, pair| {
            let mut random = Random::for_task(seed, pair as u64);
            let mut play = |searcher| play(engine, start.clone(), searcher, options, &mut random);
            Ok([play(Color::Black)?, play(Color::White)?])
        },
        |games| {
            tally.add(&games.each_ref().map(|game| game.saved(0, &game.position)));
            different.extend(games.iter().map(|game| game.position.to_string()));
            progress.advance(2, tally.standing(None));
            Ok(ControlFlow::Continue(()))
        },
    )?;
    drop(progress);
    let conditions = format!(
        "{rule} {size}, {opening_rule}, {nodes} nodes a move, {choice_nodes} a choice, {} different games",
        different.len()
    );
    Ok(writeln!(io::stdout(), "{}", tally.summary(&conditions, None))?)
}

/// A game in which the player who searches begins with the colour `searcher`.
fn play(
    engine: &mut Engine,
    mut negotiation: Negotiation,
    mut searcher: Color,
    options: &Options,
    random: &mut Random,
) -> Result<MatchGame> {
    engine.clear();
    let limits = Limits::nodes(options.choice_nodes.get());
    while let Some(step) = negotiation.step() {
        let action = if negotiation.actor() == searcher {
            opening::choose(engine, &negotiation, &limits, random.next_u64())?.action
        } else {
            draw_lots(&negotiation, step, random)
        };
        negotiation.act(&action)?;
        if action == Action::Swap {
            searcher = !searcher;
        }
    }

    // Only the choices are measured, not what their searches left in the transposition table.
    engine.clear();
    let mut position = negotiation.position().clone();
    while position.outcome().is_none() && position.stones().count() < draw_after(position.rule(), position.size()) {
        position.play(engine.analyze(&position, &Limits::nodes(options.nodes.get()))?.best())?;
    }
    let ending = Ending::Played(position.outcome().unwrap_or(Outcome::Draw));
    Ok(MatchGame { first: searcher, position, ending, used: [Duration::ZERO; 2] })
}

/// A legal action: each kind is as likely as another, and so is each point and each number.
fn draw_lots(negotiation: &Negotiation, step: Step, random: &mut Random) -> Action {
    match step {
        Step::Place(areas, most) => {
            let mut stones = Vec::new();
            for &area in areas {
                let mut points = negotiation.points_in(area);
                points.retain(|point| !stones.contains(point));
                stones.push(points[random.below(points.len())]);
            }
            Action::Place(stones, most.map(|most| 1 + random.below(most)))
        }
        Step::Swap(instead) => match (random.below(if instead.is_empty() { 2 } else { 3 }), instead) {
            (0, _) => Action::Swap,
            (2, &[other, ..]) => draw_lots(negotiation, other, random),
            _ => Action::Stay,
        },
        Step::Offer(fixed) => {
            let mut points = negotiation.points_in(Area::Anywhere);
            random.shuffle(&mut points);
            let mut offers = Symmetry::distinct(negotiation.position(), points);
            offers.truncate(negotiation.offers_due(fixed));
            Action::Offer(offers)
        }
        Step::Keep => Action::Keep(negotiation.offers()[random.below(negotiation.offers().len())]),
    }
}
