//! The decisions of a game's opening, as far as its record tells them.

use anyhow::Result;

use super::rule::opening_rule_named;
use super::tree::NodeId;
use super::{Game, OpeningSteps};
use crate::game::{Action, OpeningRule, Point, Step};

/// The SGF properties for swaps and for the fifth moves on offer, as iwzq.com names them.
pub(super) const SWAPS: &str = "SW";
pub(super) const OFFERS: &str = "5A";

/// The words before a colon by which a comment introduces the same.
const SWAP_WORDS: [&str; 3] = ["swap", "换手", "交换"];
const OFFER_WORDS: [&str; 4] = ["offer", "alternative", "备选", "打点"];

/// The index of the move that is offered.
const FIFTH: usize = 4;

/// One decision under an opening rule. It falls to the player whose colour is to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    /// Puts down this many stones.
    Place(usize),
    /// Whether the players changed colours, if the record says.
    Swap(Option<bool>),
    /// Black offers fifth moves, and White keeps the one that the game goes on with.
    Offer {
        /// Those that are known, the kept one first.
        points: Vec<Point>,
        count: Option<usize>,
    },
}

impl Game {
    /// The opening rule and the decisions under it, if the game has one and starts from the empty board.
    pub(crate) fn opening(&self) -> Result<Option<(OpeningRule, Vec<Decision>)>> {
        let moves: Vec<_> = self.moves().unwrap_or_default().into_iter().map_while(|point| point).collect();
        if let Some(steps) = OpeningSteps::of(self)? {
            return Ok(Some((steps.rule, saved_decisions(&steps, &moves))));
        }
        let offers = self.offers(&moves);
        // iwzq.com names no rule, and played RIF's until Yamaguchi's brought more offers.
        let is_signed = [SWAPS, OFFERS].iter().any(|name| self.tree.property(NodeId::ROOT, name).is_some());
        let signed = if offers.len() > 2 { OpeningRule::YAMAGUCHI } else { OpeningRule::RIF };
        let rule = self.fact("RU").map_or(is_signed.then_some(signed), opening_rule_named);
        let rule = rule.filter(|_| !moves.is_empty());
        Ok(rule.map(|rule| (rule, decisions(rule.steps, &self.swaps(), &offers))))
    }

    fn swaps(&self) -> Vec<bool> {
        let text = self.fact(SWAPS).map(str::to_owned).or_else(|| self.commented(&SWAP_WORDS)).unwrap_or_default();
        let text =
            text.to_lowercase().replace("true", "+").replace("yes", "+").replace("false", "-").replace("no", "-");
        let signs = text.chars().filter(|c| !c.is_whitespace() && !",，".contains(*c));
        signs.map(|sign| "+r1-0".find(sign).map(|at| at < 3)).collect::<Option<_>>().unwrap_or_default()
    }

    /// The fifth move, and the others that were offered. A number stands for the point of the move with that number.
    fn offers(&self, moves: &[Point]) -> Vec<Point> {
        let text = self.fact(OFFERS).map(str::to_owned).or_else(|| self.commented(&OFFER_WORDS)).unwrap_or_default();
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        let listed = words.flat_map(|word| match word.parse::<usize>() {
            Ok(number) => number.checked_sub(1).and_then(|index| moves.get(index)).copied().into_iter().collect(),
            Err(_) => Point::parse_list(word).unwrap_or_default(),
        });
        let (placed, rest) = moves.split_at(moves.len().min(FIFTH));
        let mut offers = Vec::new();
        for point in rest.first().copied().into_iter().chain(listed) {
            if self.size.contains(point) && !placed.contains(&point) && !offers.contains(&point) {
                offers.push(point);
            }
        }
        offers
    }

    /// What follows the colon in the first line of the game's comment that has one of these words before it.
    fn commented(&self, words: &[&str]) -> Option<String> {
        let comment = self.tree.comment(NodeId::ROOT)?.to_lowercase();
        let mut fields = comment.lines().filter_map(|line| line.split_once([':', '：']));
        fields.find(|(name, _)| words.iter().any(|word| name.contains(word))).map(|(_, value)| value.to_owned())
    }
}

fn saved_decisions(steps: &OpeningSteps, moves: &[Point]) -> Vec<Decision> {
    let decision = |action: &Action| match action {
        Action::Place(stones, _) => Some(Decision::Place(stones.len())),
        Action::Swap | Action::Stay => Some(Decision::Swap(Some(*action == Action::Swap))),
        Action::Offer(offers) => {
            let mut points = offers.clone();
            points.sort_by_key(|point| moves.get(FIFTH) != Some(point));
            Some(Decision::Offer { count: Some(points.len()), points })
        }
        Action::Keep(_) => None,
    };
    steps.actions().filter_map(decision).collect()
}

fn decisions(steps: &[Step], swaps: &[bool], offers: &[Point]) -> Vec<Decision> {
    let Some((&step, rest)) = steps.split_first() else { return Vec::new() };
    let (decision, swaps) = match step {
        Step::Place(areas, _) => (Decision::Place(areas.len()), swaps),
        Step::Swap(instead @ [Step::Offer(_), ..]) if offers.len() > 1 => return decisions(instead, swaps, offers),
        // Where nothing is known of Swap2's choices, the fourth and fifth stones may have been placed for balance.
        Step::Swap(instead @ [Step::Place(..), ..]) if swaps.len() != 1 => {
            return decisions(instead, &swaps[swaps.len().saturating_sub(1)..], offers);
        }
        Step::Swap(_) => (Decision::Swap(swaps.first().copied()), swaps.get(1..).unwrap_or_default()),
        Step::Offer(fixed) => {
            let count = fixed.or((offers.len() > 1).then_some(offers.len())).map(|count| count.max(offers.len()));
            (Decision::Offer { points: offers.to_vec(), count }, swaps)
        }
        Step::Keep => return decisions(rest, swaps, offers),
    };
    [vec![decision], decisions(rest, swaps, offers)].concat()
}

#[cfg(test)]
mod tests {
    use super::Decision::{Place, Swap};
    use super::*;
    use crate::record::{ReadOptions, read};

    fn opening(file: &str) -> Option<(OpeningRule, Vec<Decision>)> {
        read(file.as_bytes(), ReadOptions::default()).next().unwrap().game.unwrap().opening().unwrap()
    }

    fn of_sgf(root: &str) -> Option<(OpeningRule, Vec<Decision>)> {
        opening(&format!("(;{root};B[hh];W[hg];B[ig];W[gi];B[ii];W[jj])"))
    }

    fn offer(points: &str, count: Option<usize>) -> Decision {
        Decision::Offer { points: Point::parse_list(points).unwrap(), count }
    }

    #[test]
    fn swaps_and_offers_are_read_wherever_programs_put_them() {
        let soosorv = vec![Place(3), Swap(Some(true)), Place(1), Swap(Some(false)), offer("i7 i8 j6", Some(3))];
        let rif_file = r#"<database><rule id="1" name="Soosyrv-8"/>
            <game rule="1" swap="R-" alt="i8,j6"><move>h8 h9 i9 g7 i7 j6</move></game></database>"#;
        let readings = [
            of_sgf("RU[Soosyrv-8]C[换手(Swap): +, -\n官方给出的备选: I8, I7, J6]"),
            of_sgf("RU[Soosorv]SW[True,False]5A[i8,6]"),
            of_sgf("RU[renju]TGOPENING[1; soosorv-8; h8 h9 i9; swap; g7 3; stay; offer i8 i7 j6; keep i7]"),
            opening(rif_file),
        ];
        assert_eq!(readings.to_vec(), vec![Some((OpeningRule::SOOSORV_8, soosorv)); 4]);
    }

    #[test]
    fn what_a_record_leaves_out_stays_unknown() {
        let rif = vec![Place(3), Swap(Some(false)), Place(1), offer("i7", Some(2))];
        assert_eq!(of_sgf("5A[]SW[False]"), Some((OpeningRule::RIF, rif)));
        assert_eq!(of_sgf("RU[Yamaguchi]").unwrap().1, [Place(3), Swap(None), Place(1), offer("i7", None)]);
        assert_eq!(of_sgf("RU[Swap2]").unwrap().1, [Place(3), Place(2), Swap(None)]);
        assert_eq!(of_sgf("RU[Swap2]SW[+]").unwrap().1, [Place(3), Swap(Some(true))]);
        assert_eq!([of_sgf("RU[renju]"), of_sgf("RU[RIF]AB[aa]")], [None, None]);
    }
}
