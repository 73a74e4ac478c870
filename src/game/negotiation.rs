//! Two players on their way through an opening rule.

use std::fmt;

use super::{Area, Color, OpeningRule, Point, Position, Rule, Size, Step, Symmetry};

/// The least side of a board for renju's rules: it holds their largest square, and enough different offers.
const RENJU_MIN_SIDE: u8 = 9;

/// A player's answer to a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Stones in move order, and the number of offers where the step has one declared.
    Place(Vec<Point>, Option<usize>),
    /// Changes colours with the opponent.
    Swap,
    /// Keeps the colours as they are.
    Stay,
    /// Black's fifth moves, for White to choose from.
    Offer(Vec<Point>),
    /// The one of them that stays on the board.
    Keep(Point),
}

/// Why an action was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    rule: OpeningRule,
    cause: String,
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "under {}, {}", self.rule, self.cause)
    }
}

impl std::error::Error for Breach {}

/// An opening in progress. Players are known by the colour that they hold now, which [`Action::Swap`] changes.
#[derive(Clone, Debug)]
pub struct Negotiation {
    rule: OpeningRule,
    position: Position,
    steps: &'static [Step],
    declared: usize,
    offers: Vec<Point>,
}

impl Negotiation {
    /// The empty board. It fails if that is too small for the opening rule.
    pub fn new(opening_rule: OpeningRule, rule: Rule, size: Size) -> Result<Self, Breach> {
        size.ensure_playable().map_err(|error| Breach { rule: opening_rule, cause: error.to_string() })?;
        if opening_rule.is_for_renju() && size.width().min(size.height()) < RENJU_MIN_SIDE {
            let cause = format!("the board is at least {RENJU_MIN_SIDE}x{RENJU_MIN_SIDE}, not {size}");
            return Err(Breach { rule: opening_rule, cause });
        }
        let position = Position::new(rule, size);
        Ok(Self { rule: opening_rule, position, steps: opening_rule.steps, declared: 0, offers: Vec::new() })
    }

    /// The stones so far.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The step that is due, or `None` once ordinary play begins.
    pub fn step(&self) -> Option<Step> {
        self.steps.first().copied()
    }

    /// The steps to come, the one that is due first.
    pub(crate) fn steps(&self) -> &'static [Step] {
        self.steps
    }

    /// The colour of the player who acts next.
    pub fn actor(&self) -> Color {
        if matches!(self.steps, [Step::Keep, ..]) { Color::White } else { self.position.to_move() }
    }

    /// How many fifth moves a [`Step::Offer`] with this number calls for.
    pub fn offers_due(&self, fixed: Option<usize>) -> usize {
        fixed.unwrap_or(self.declared)
    }

    /// The fifth moves that wait for White's choice.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// The empty points of an area.
    pub(crate) fn points_in(&self, area: Area) -> Vec<Point> {
        self.position.empty_points().filter(|&point| area.contains(point, self.position.size())).collect()
    }

    /// Takes the next step. A refused action changes nothing.
    pub fn act(&mut self, action: &Action) -> Result<(), Breach> {
        let mut next = self.clone();
        next.follow(self.steps, action).map_err(|cause| Breach { rule: self.rule, cause })?;
        *self = next;
        Ok(())
    }

    fn follow(&mut self, steps: &'static [Step], action: &Action) -> Result<(), String> {
        let (&step, rest) = steps.split_first().ok_or("the opening is over")?;
        match (step, action) {
            (Step::Place(areas, most), Action::Place(stones, declared)) if stones.len() == areas.len() => {
                self.place(areas, stones)?;
                self.declare(most, *declared)?;
            }
            (Step::Swap(_), Action::Swap | Action::Stay) => {}
            (Step::Swap(instead @ [_, ..]), _) => return self.follow(instead, action),
            (Step::Offer(fixed), Action::Offer(offers)) => self.offer(self.offers_due(fixed), offers)?,
            (Step::Keep, &Action::Keep(point)) if self.offers.contains(&point) => {
                self.offers.clear();
                self.place(&[Area::Anywhere], &[point])?;
            }
            _ => return Err(format!("{} must now {}", self.actor(), self.duty())),
        }
        self.steps = rest;
        Ok(())
    }

    fn place(&mut self, areas: &[Area], stones: &[Point]) -> Result<(), String> {
        for (area, &point) in areas.iter().zip(stones) {
            let number = self.position.stones().count() + 1;
            self.position.play(point).map_err(|cause| format!("move {number} needs an empty point: {cause}"))?;
            if !area.contains(point, self.position.size()) {
                return Err(format!("move {number} goes {area}, and {point} is not"));
            }
        }
        Ok(())
    }

    fn declare(&mut self, most: Option<usize>, declared: Option<usize>) -> Result<(), String> {
        match (most, declared) {
            (None, None) => {}
            (None, Some(_)) => return Err("no number is declared at this step".into()),
            (Some(most), Some(count)) if (1..=most).contains(&count) => self.declared = count,
            (Some(most), _) => {
                return Err(format!("a number of fifth moves from 1 to {most} is declared at this step"));
            }
        }
        Ok(())
    }

    fn offer(&mut self, due: usize, offers: &[Point]) -> Result<(), String> {
        if offers.len() != due {
            return Err(format!("black offers {}, not {}", fifth_moves(due), offers.len()));
        }
        for (index, &point) in offers.iter().enumerate() {
            self.position.clone().play(point).map_err(|cause| format!("an offer needs an empty point: {cause}"))?;
            match offers[..index].iter().find(|&&other| Symmetry::equates(&self.position, other, point)) {
                Some(&other) if other == point => return Err(format!("offers must differ, and {point} comes twice")),
                Some(other) => return Err(format!("offers must differ, and {other} and {point} are symmetrical")),
                None => {}
            }
        }
        self.offers = offers.to_vec();
        Ok(())
    }

    /// What the actor has to do, as words that can follow "must".
    pub fn duty(&self) -> String {
        self.steps.first().map_or_else(|| "play a move".into(), |&step| self.describe(step))
    }

    fn describe(&self, step: Step) -> String {
        match step {
            Step::Place(areas, most) => {
                let numbered = areas.iter().zip(self.position.stones().count() + 1..);
                let stones: Vec<_> = numbered.map(|(area, number)| format!("move {number} {area}")).collect();
                let declaration = most.map(|most| format!(", and declare 1 to {most} fifth moves"));
                format!("place {}{}", stones.join(", "), declaration.unwrap_or_default())
            }
            Step::Swap([]) => "swap or stay".into(),
            Step::Swap([instead, ..]) => format!("swap, stay, or {}", self.describe(*instead)),
            Step::Offer(fixed) => format!("offer {}", fifth_moves(self.offers_due(fixed))),
            Step::Keep => {
                let offers: Vec<_> = self.offers.iter().map(Point::to_string).collect();
                format!("keep one of {}", offers.join(" "))
            }
        }
    }
}

fn fifth_moves(count: usize) -> String {
    format!("{count} fifth move{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Who acts at each step, and the stones at the end, when each takes the first legal action of a list.
    fn actors(rule: OpeningRule, takes_the_branch: bool) -> String {
        let points = |text| Point::parse_list(text).unwrap();
        let mut actions = vec![Action::Keep(points("a1")[0]), Action::Offer(points("a1 a2"))];
        actions.push(Action::Offer(points("a1 a2 a3 a4 a5 a6 a7 a8 a9 a10")));
        for stones in ["h8 h9 i9", "h8", "h9", "i9", "g7", "j8", "g7 j8"] {
            actions.extend([None, Some(2)].map(|declared| Action::Place(points(stones), declared)));
        }
        actions.insert(if takes_the_branch { actions.len() } else { 0 }, Action::Stay);

        let mut negotiation = Negotiation::new(rule, Rule::Renju, Size::default()).unwrap();
        let mut actors = String::new();
        while !negotiation.steps().is_empty() {
            actors.push(['b', 'w'][negotiation.actor()]);
            assert!(actions.iter().any(|action| negotiation.act(action).is_ok()), "{rule} after {actors}");
        }
        format!("{actors} {}", negotiation.position())
    }

    #[test]
    fn each_step_falls_to_the_colour_that_the_rule_names() {
        assert_eq!(actors(OpeningRule::SWAP1, false), "bw h8");
        assert_eq!(actors(OpeningRule::SWAP2, false), "bw h8h9i9");
        assert_eq!(actors(OpeningRule::SWAP2, true), "bww h8h9i9g7j8");
        assert_eq!(actors(OpeningRule::RIF, false), "bwwbw h8h9i9g7a1");
        assert_eq!(actors(OpeningRule::YAMAGUCHI, false), "bwwbw h8h9i9g7a1");
        assert_eq!(actors(OpeningRule::SOOSORV_8, false), "bwwbbw h8h9i9g7a1");
        assert_eq!(actors(OpeningRule::TARAGUCHI_10, false), "bwwbbwwbbw h8h9i9g7j8");
        assert_eq!(actors(OpeningRule::TARAGUCHI_10, true), "bwwbbwwbw h8h9i9g7a1");
    }
}
