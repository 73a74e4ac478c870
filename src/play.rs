//! A game in progress, between people or against the engine.

use anyhow::{Context, Result, bail, ensure};

use crate::engine::level::Level;
use crate::engine::{Analysis, Engine};
use crate::game::{Action, Color, OpeningRule, Point, Position, Rule};
use crate::limits::Limits;
use crate::opening::choose;
use crate::random::Random;
use crate::record::{Game, GameResult, OpeningSteps, Reason};

/// Who moves a side's stones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Player {
    Person,
    /// The engine, at the level with this number.
    Engine(u8),
}

impl Player {
    pub(crate) fn name(self) -> String {
        match self {
            Self::Person => "Player".to_owned(),
            Self::Engine(level) => format!("tengen level {level}"),
        }
    }

    /// The player whom a saved game names for this side.
    pub(crate) fn of(game: &Game, color: Color) -> Option<Self> {
        Self::named(game.player(color)?)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        (1..=10).map(Self::Engine).chain([Self::Person]).find(|player| player.name() == name)
    }

    pub(crate) fn level(self) -> Option<u8> {
        if let Self::Engine(level) = self { Some(level) } else { None }
    }
}

/// What the engine would do.
pub(crate) enum Advice {
    Step(Action),
    Pass,
    Move(Analysis),
}

#[derive(Clone)]
pub(crate) struct LiveGame {
    /// The stones that were set up and not played, which undo leaves alone.
    start: Position,
    /// The moves and passes since then.
    moves: Vec<Option<Point>>,
    /// What they lead to.
    pub(crate) position: Position,
    pub(crate) opening: Option<OpeningSteps>,
    pub(crate) players: [Player; 2],
    /// That result stands until the game changes.
    resigner: Option<Color>,
}

impl LiveGame {
    /// Goes on from the end of a record, under its own opening rule or else under this one.
    pub(crate) fn new(game: &Game, opening_rule: Option<OpeningRule>, players: [Player; 2]) -> Result<Self> {
        let position = game.position()?;
        let opening = match (OpeningSteps::of(game)?, opening_rule) {
            (Some(saved), Some(rule)) if saved.rule != rule => bail!("the game is under {}, not {rule}", saved.rule),
            (None, Some(rule)) => {
                let is_empty = position.stones().next().is_none() && position.alternates();
                ensure!(is_empty, "{rule} starts from the empty board, and this game has begun without it");
                Some(OpeningSteps::new(rule, &position)?)
            }
            (saved, _) => saved,
        };
        let (start, moves) = game.line()?;
        Ok(Self { start, moves, position, opening, players, resigner: resigner(game) })
    }

    /// Whether a game holds nothing that [`Self::record`] would leave out. A plain rule is no fact, so any `RU` says more.
    pub(crate) fn would_keep(game: &Game) -> Result<bool> {
        let result = result(&game.position()?, resigner(game));
        Ok(game.is_bare(|name, value| match name {
            "PB" | "PW" => Player::named(value).is_some(),
            "RE" => result.is_some_and(|result| result.to_string() == value),
            _ => name == OpeningSteps::FACT,
        }))
    }

    pub(crate) fn record(&self) -> Result<Game> {
        let mut game = Game::from_position(&self.start);
        game.play_on(self.start.to_move(), &self.moves);
        self.opening.iter().try_for_each(|opening| game.add_fact(OpeningSteps::FACT, &opening.saved()))?;
        Color::BOTH.into_iter().try_for_each(|color| game.add_player(color, &self.players[color].name()))?;
        self.result().map_or(Ok(()), |result| game.set_result(result))?;
        Ok(game)
    }

    pub(crate) fn result(&self) -> Option<GameResult> {
        result(&self.position, self.resigner)
    }

    /// The opening, while it has steps left.
    pub(crate) fn pending(&self) -> Option<&OpeningSteps> {
        self.opening.as_ref().filter(|opening| !opening.is_over())
    }

    /// The colour of the player whose turn it is.
    pub(crate) fn actor(&self) -> Color {
        self.pending().map_or(self.position.to_move(), |opening| opening.negotiation.actor())
    }

    pub(crate) fn advise(
        &self,
        engine: &mut Engine,
        limits: &Limits,
        level: Level,
        random: &mut Random,
    ) -> Result<Advice> {
        self.ensure_unfinished()?;
        if let Some(opening) = self.pending() {
            return Ok(Advice::Step(choose(engine, &opening.negotiation, limits, random.next_u64())?.action));
        } else if self.position.must_pass() {
            return Ok(Advice::Pass);
        }
        // As a game's limit, the time is not waited out for a forced move.
        let limits = limits.clone().in_a_game();
        let limits = level.hold_back(engine, &self.position, limits, random);
        Ok(Advice::Move(engine.analyze(&self.position, &limits)?))
    }

    /// Takes the step of the opening that is due.
    pub(crate) fn act(&mut self, action: Action) -> Result<()> {
        let opening = self.opening.as_mut().context("the game has no opening rule")?;
        let swaps = action == Action::Swap;
        opening.act(action)?;
        self.moves = stones_of(opening);
        if swaps {
            self.players.reverse();
        }
        self.replay()
    }

    /// Plays a legal move, or with `None` passes.
    pub(crate) fn play(&mut self, point: Option<Point>) -> Result<()> {
        self.ensure_unfinished()?;
        let position = &self.position;
        match point.map(|point| (point, position.foul_for(position.to_move(), point))) {
            Some((point, Some(foul))) => {
                bail!("{point} is forbidden: {foul}{}", if position.must_pass() { "; only pass is left" } else { "" })
            }
            Some((point, None)) => position.clone().play(point)?,
            None => ensure!(position.rule() == Rule::Renju, "only renju lets a player pass"),
        }
        self.moves.push(point);
        self.replay()
    }

    /// Takes back a person's last move, and the engine's answer to it.
    pub(crate) fn undo(&mut self) -> Result<()> {
        let fixed = self.opening.as_ref().map_or(0, OpeningSteps::stone_count);
        let mover = |index: usize| if index.is_multiple_of(2) { self.start.to_move() } else { !self.start.to_move() };
        match (fixed..self.moves.len()).rfind(|&index| self.players[mover(index)] == Player::Person) {
            Some(last) => self.moves.truncate(last),
            None => self.undo_step().context("there is no move to undo")?,
        }
        self.replay()
    }

    /// Goes back to a person's last step in the opening, if there is one.
    fn undo_step(&mut self) -> Option<()> {
        let (mut opening, mut players) = (self.opening.clone()?, self.players);
        loop {
            if opening.undo()? == Action::Swap {
                players.reverse();
            }
            if players[opening.negotiation.actor()] == Player::Person {
                self.moves = stones_of(&opening);
                (self.opening, self.players) = (Some(opening), players);
                return Some(());
            }
        }
    }

    /// The player whose turn it is resigns.
    pub(crate) fn resign(&mut self) -> Result<()> {
        self.ensure_unfinished().map(|()| self.resigner = Some(self.actor()))
    }

    fn replay(&mut self) -> Result<()> {
        (self.position, self.resigner) = (self.record()?.position()?, None);
        Ok(())
    }

    fn ensure_unfinished(&self) -> Result<()> {
        ensure!(self.position.outcome().is_none(), "the game is over");
        Ok(())
    }
}

fn stones_of(opening: &OpeningSteps) -> Vec<Option<Point>> {
    opening.negotiation.position().stones().map(|(point, _)| Some(point)).collect()
}

/// Who resigned, in a game that we saved. Playing on must not erase the result of anybody else's game.
fn resigner(game: &Game) -> Option<Color> {
    let is_ours = Color::BOTH.into_iter().all(|color| Player::of(game, color).is_some());
    let has_resigned = |&color: &Color| game.result() == Some(GameResult::Win(!color, Reason::Resignation));
    Color::BOTH.into_iter().find(has_resigned).filter(|_| is_ours)
}

fn result(position: &Position, resigner: Option<Color>) -> Option<GameResult> {
    resigner.map(|loser| GameResult::Win(!loser, Reason::Resignation)).or(position.outcome().map(GameResult::from))
}
