//! The results of several programs in one table, with ratings.

use super::tally::Tally;
use crate::lab::elo::Pairs;

const ROUNDS: usize = 2000;

/// Two programs by their places in the list, and their games.
pub(super) struct Pairing {
    pub(super) players: [usize; 2],
    pub(super) tally: Tally,
}

/// One program's pairs against each of its opponents, from its own side.
fn results(player: usize, pairings: &[Pairing]) -> impl Iterator<Item = (usize, Pairs)> {
    pairings.iter().filter(|pairing| pairing.tally.pairs.count() > 0).filter_map(move |pairing| {
        let (seat, mut pairs) = (pairing.players.iter().position(|&each| each == player)?, pairing.tally.pairs);
        if seat == 1 {
            pairs.0.reverse();
        }
        Some((pairing.players[1 - seat], pairs))
    })
}

/// The likeliest ratings under the Bradley-Terry model, with the first at 0. A further draw in each pairing keeps them finite.
fn ratings(count: usize, pairings: &[Pairing]) -> Vec<f64> {
    let mut strengths = vec![1.0; count];
    for player in (0..ROUNDS).flat_map(|_| 0..count) {
        let (mut points, mut expected) = (0.0, 0.0);
        for (other, pairs) in results(player, pairings) {
            let games = 2.0 * pairs.count() as f64;
            points += games * pairs.score() + 0.5;
            expected += (games + 1.0) / (strengths[player] + strengths[other]);
        }
        if points > 0.0 {
            strengths[player] = points / expected;
        }
    }
    strengths.iter().map(|strength: &f64| 400.0 * (strength / strengths[0]).log10()).collect()
}

/// A row for each program, the strongest first.
pub(super) fn cross_table(names: &[String], pairings: &[Pairing]) -> String {
    let (ratings, mut order) = (ratings(names.len(), pairings), (0..names.len()).collect::<Vec<_>>());
    order.sort_by(|&one, &other| ratings[other].total_cmp(&ratings[one]));
    let width = names.iter().map(|name| console::measure_text_width(name)).fold("Name".len(), usize::max);
    let percent = |pairs: Pairs| if pairs.count() == 0 { "-".into() } else { format!("{:.1}%", 100.0 * pairs.score()) };
    let mut text = format!(" #  {:width$}    Elo     +-  Games   Score", "Name");
    text.extend((1..=names.len()).map(|rank| format!("{rank:>8}")));
    for (rank, &player) in (1..).zip(&order) {
        let against = |wanted: Option<usize>| {
            let chosen = results(player, pairings).filter(|&(other, _)| wanted.is_none_or(|wanted| wanted == other));
            chosen.fold(Pairs::default(), |all, (_, pairs)| Pairs(std::array::from_fn(|at| all.0[at] + pairs.0[at])))
        };
        let (all, name) = (against(None), console::pad_str(&names[player], width, console::Alignment::Left, None));
        let (rating, margin) = (ratings[player], all.elo().margin());
        text += &format!("\n{rank:>2}  {name} {rating:>6.0} {margin:>6.0} {:>6} {:>7}", 2 * all.count(), percent(all));
        text.extend(order.iter().map(|&other| format!("{:>8}", percent(against(Some(other))))));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_add_up_along_a_chain() {
        let pairing = |players| {
            let mut tally = Tally::default();
            tally.pairs = Pairs([0, 0, 5000, 0, 5000]);
            Pairing { players, tally }
        };
        let ratings = ratings(3, &[pairing([0, 1]), pairing([1, 2])]);
        assert_eq!(ratings.iter().map(|rating| rating.round()).collect::<Vec<_>>(), [0.0, -191.0, -382.0]);
    }
}
