//! A game's opening under an opening rule: the steps so far, as they are typed, told and saved.

use anyhow::{Context, Result, bail, ensure};

use crate::cli::score::names;
use crate::game::{Action, Error, Negotiation, OpeningRule, Point, Position, Step};

/// The SGF property that keeps the steps, as in `1; rif; h8 h9 i9; swap; g7; offer i7 i8`.
pub(super) const FACT: &str = "TGOPENING";
/// The first field of that property.
const VERSION: &str = "1";

#[derive(Clone)]
pub(super) struct Opening {
    pub(super) rule: OpeningRule,
    pub(super) negotiation: Negotiation,
    /// Each action, with the state before it.
    history: Vec<(Negotiation, Action)>,
}

impl Opening {
    /// An opening yet to be played, with the rule and the board of `position`.
    pub(super) fn new(rule: OpeningRule, position: &Position) -> Result<Self> {
        Ok(Self { rule, negotiation: Negotiation::new(rule, position.rule(), position.size())?, history: Vec::new() })
    }

    /// The opening that [`Self::saved`] wrote for a game that has reached `position`.
    pub(super) fn restore(text: &str, position: &Position) -> Result<Self> {
        let mut fields = text.split(';').map(str::trim);
        ensure!(fields.next() == Some(VERSION), "only version {VERSION} can be read");
        let rule = fields.next().unwrap_or_default().parse().map_err(anyhow::Error::msg)?;
        let mut opening = Self::new(rule, position)?;
        for field in fields {
            opening.act(opening.read(field)?)?;
        }
        let settled: Vec<_> = opening.negotiation.position().stones().collect();
        let count = if opening.is_over() { opening.stone_count() } else { usize::MAX };
        ensure!(position.alternates() && position.stones().take(count).eq(settled), "they differ from the moves");
        Ok(opening)
    }

    pub(super) fn saved(&self) -> String {
        let actions = self.history.iter().map(|(_, action)| typed(action));
        [VERSION.to_owned(), self.rule.to_string()].into_iter().chain(actions).collect::<Vec<_>>().join("; ")
    }

    pub(super) fn is_over(&self) -> bool {
        self.negotiation.steps().is_empty()
    }

    pub(super) fn stone_count(&self) -> usize {
        self.negotiation.position().stones().count()
    }

    /// Whether the player who began as Black is now White.
    pub(super) fn is_swapped(&self) -> bool {
        self.history.iter().filter(|(_, action)| *action == Action::Swap).count() % 2 == 1
    }

    pub(super) fn act(&mut self, action: Action) -> Result<()> {
        let before = self.negotiation.clone();
        self.negotiation.act(&action)?;
        self.history.push((before, action));
        Ok(())
    }

    /// Takes back the last action, and returns it.
    pub(super) fn undo(&mut self) -> Option<Action> {
        let (before, action) = self.history.pop()?;
        self.negotiation = before;
        Some(action)
    }

    /// The action that a line names. Bare points mean whatever the step calls for.
    pub(super) fn read(&self, line: &str) -> Result<Action> {
        let line = line.to_lowercase();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let (word, rest) = match (word, self.negotiation.steps()) {
            ("swap", _) if rest.is_empty() => return Ok(Action::Swap),
            ("stay", _) if rest.is_empty() => return Ok(Action::Stay),
            ("offer" | "keep" | "place", _) => (word, rest),
            (_, [Step::Offer(_) | Step::Swap([Step::Offer(_), ..]), ..]) => ("offer", line.as_str()),
            (_, [Step::Keep, ..]) => ("keep", line.as_str()),
            _ => ("place", line.as_str()),
        };
        let declared = rest.rsplit_once([' ', ',']).and_then(|(points, last)| Some((points, last.parse().ok()?)));
        let (points, declared) = declared.map_or((rest, None), |(points, count)| (points, Some(count)));
        let points = Point::parse_list(points).ok();
        match (word, points.with_context(|| format!("'{}' is no step or command", Error::excerpt(&line)))?, declared) {
            ("place", stones, _) => Ok(Action::Place(stones, declared)),
            ("offer", offers, None) => Ok(Action::Offer(offers)),
            ("keep", kept, None) if kept.len() == 1 => Ok(Action::Keep(kept[0])),
            _ => bail!("under {}, {} must now {}", self.rule, self.negotiation.actor(), self.negotiation.duty()),
        }
    }

    /// What is due, and how to type it.
    pub(super) fn request(&self) -> String {
        let form = match self.negotiation.steps() {
            [Step::Place([_], Some(_)), ..] => "\nType the point, then the number.",
            [Step::Place(_, Some(_)), ..] => "\nType the points on one line, then the number.",
            [Step::Place([_, _, ..], _) | Step::Offer(_), ..] => "\nType the points on one line.",
            [Step::Swap([_, ..]), ..] => "\nType swap, stay, or the points on one line.",
            _ => "",
        };
        let declared = match (self.negotiation.steps(), self.negotiation.offers_due(None)) {
            ([Step::Swap(_) | Step::Place(..), ..], count @ 1..) => format!(" The number declared is {count}."),
            _ => String::new(),
        };
        format!("Now {}.{declared}{form}", self.negotiation.duty())
    }
}

/// An action as a person would type it.
pub(super) fn typed(action: &Action) -> String {
    match action {
        Action::Place(stones, None) => names(stones).join(" "),
        Action::Place(stones, Some(count)) => format!("{} {count}", names(stones).join(" ")),
        Action::Swap => "swap".into(),
        Action::Stay => "stay".into(),
        Action::Offer(offers) => format!("offer {}", names(offers).join(" ")),
        Action::Keep(point) => format!("keep {point}"),
    }
}

/// An action as words that follow the name of who made it.
pub(super) fn told(action: &Action) -> String {
    match action {
        Action::Place(stones, None) => format!("places {}", names(stones).join(" ")),
        Action::Place(stones, Some(count)) => format!("places {} and declares {count}", names(stones).join(" ")),
        Action::Swap => "swaps colours".into(),
        Action::Stay => "stays with its colour".into(),
        Action::Offer(offers) => format!("offers {}", names(offers).join(" ")),
        Action::Keep(point) => format!("keeps {point}"),
    }
}
