//! A game's opening under an opening rule: the steps so far, as they are typed and saved.

use anyhow::{Context, Result, bail, ensure};

use super::Game;
use crate::game::{Action, Error, Negotiation, OpeningRule, Point, Position, Step};

/// The first field of the saved steps.
const VERSION: &str = "1";

#[derive(Clone)]
pub(crate) struct OpeningSteps {
    pub(crate) rule: OpeningRule,
    pub(crate) negotiation: Negotiation,
    /// Each action, with the state before it.
    history: Vec<(Negotiation, Action)>,
}

impl OpeningSteps {
    /// The SGF property that keeps the steps, as in `1; rif; h8 h9 i9; swap; g7; offer i7 i8`.
    pub(crate) const FACT: &str = "TGOPENING";

    /// An opening yet to be played, with the rule and the board of `position`.
    pub(crate) fn new(rule: OpeningRule, position: &Position) -> Result<Self> {
        Ok(Self { rule, negotiation: Negotiation::new(rule, position.rule(), position.size())?, history: Vec::new() })
    }

    /// The steps that [`Self::saved`] wrote into this game, if it has any.
    pub(crate) fn of(game: &Game) -> Result<Option<Self>> {
        let restored = game.fact(Self::FACT).map(|text| Self::restore(text, game));
        restored.transpose().context("cannot follow the saved steps of the opening")
    }

    fn restore(text: &str, game: &Game) -> Result<Self> {
        let mut fields = text.split(';').map(str::trim);
        ensure!(fields.next() == Some(VERSION), "only version {VERSION} can be read");
        let rule = fields.next().unwrap_or_default().parse().map_err(anyhow::Error::msg)?;
        let mut opening = Self::new(rule, &game.position()?)?;
        for field in fields {
            opening.act(opening.read(field)?)?;
        }
        let settled = opening.negotiation.position().stones().map(|(point, _)| Some(point));
        let count = if opening.is_over() { opening.stone_count() } else { usize::MAX };
        let agrees = game.moves().is_some_and(|moves| moves.into_iter().take(count).eq(settled));
        ensure!(agrees, "they differ from the moves");
        Ok(opening)
    }

    pub(crate) fn saved(&self) -> String {
        let actions = self.actions().map(typed);
        [VERSION.to_owned(), self.rule.to_string()].into_iter().chain(actions).collect::<Vec<_>>().join("; ")
    }

    pub(super) fn actions(&self) -> impl Iterator<Item = &Action> {
        self.history.iter().map(|(_, action)| action)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.negotiation.steps().is_empty()
    }

    pub(crate) fn stone_count(&self) -> usize {
        self.negotiation.position().stones().count()
    }

    /// Whether the player who began as Black is now White.
    pub(crate) fn is_swapped(&self) -> bool {
        self.history.iter().filter(|(_, action)| *action == Action::Swap).count() % 2 == 1
    }

    pub(crate) fn act(&mut self, action: Action) -> Result<()> {
        let before = self.negotiation.clone();
        self.negotiation.act(&action)?;
        self.history.push((before, action));
        Ok(())
    }

    /// Takes back the last action, and returns it.
    pub(crate) fn undo(&mut self) -> Option<Action> {
        let (before, action) = self.history.pop()?;
        self.negotiation = before;
        Some(action)
    }

    /// The action that a line names. Bare points mean whatever the step calls for.
    pub(crate) fn read(&self, line: &str) -> Result<Action> {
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
}

/// An action as a person would type it.
pub(crate) fn typed(action: &Action) -> String {
    match action {
        Action::Place(stones, None) => spaced(stones),
        Action::Place(stones, Some(count)) => format!("{} {count}", spaced(stones)),
        Action::Swap => "swap".into(),
        Action::Stay => "stay".into(),
        Action::Offer(offers) => format!("offer {}", spaced(offers)),
        Action::Keep(point) => format!("keep {point}"),
    }
}

fn spaced(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}
