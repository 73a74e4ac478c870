//! A game in progress, between people or against the engine.

use anyhow::{Context, Result, ensure};

use super::position::Position;
use super::record::Game;
use crate::game::{Color, Point};
use crate::play::Player;
use crate::record::{GameResult, Reason};

const PLAYERS: [&str; 2] = ["PB", "PW"];

#[derive(Clone)]
pub(crate) struct LiveGame {
    pub(crate) position: Position,
    pub(crate) players: [Player; 2],
    /// That result stands until the game changes.
    resigner: Option<Color>,
}

impl LiveGame {
    pub(crate) fn new(position: Position, players: [Player; 2]) -> Self {
        Self { position, players, resigner: None }
    }

    /// A game that [`Self::record`] wrote, unless it holds anything more.
    pub(crate) fn resume(game: &Game) -> Option<Self> {
        let [black, white] = PLAYERS.map(|name| Player::named(game.fact(name)?));
        let resigned =
            |&color: &Color| game.fact("RE") == Some(&GameResult::Win(!color, Reason::Resignation).to_string());
        let live = Self {
            position: game.position.clone(),
            players: [black?, white?],
            resigner: Color::BOTH.into_iter().find(resigned),
        };
        (live.record().facts == game.facts && !game.has_more).then_some(live)
    }

    pub(crate) fn record(&self) -> Game {
        let mut game = Game { position: self.position.clone(), ..Game::default() };
        Color::BOTH.into_iter().for_each(|color| game.add_fact(PLAYERS[color], &self.players[color].name()));
        game.add_fact("RE", &self.result().map(|result| result.to_string()).unwrap_or_default());
        game
    }

    pub(crate) fn result(&self) -> Option<GameResult> {
        self.resigner
            .map(|loser| GameResult::Win(!loser, Reason::Resignation))
            .or(self.position.outcome().map(GameResult::from))
    }

    /// The engine's level, if it is the engine's turn.
    pub(crate) fn level(&self) -> Option<u8> {
        self.players[self.position.to_move()].level().filter(|_| self.position.outcome().is_none())
    }

    pub(crate) fn play(&mut self, turn: &[Point]) -> Result<()> {
        self.position.play(turn).map(|()| self.resigner = None)
    }

    /// Takes back a person's last turn, or the half of it, and the engine's answer.
    pub(crate) fn undo(&mut self) -> Result<()> {
        let turns: Vec<_> = self.position.turns().collect();
        let last = (0..turns.len())
            .rfind(|index| self.players[index % 2] == Player::Person)
            .context("there is no turn to undo")?;
        (self.position, self.resigner) = (Position::of(&turns[..last].concat())?, None);
        Ok(())
    }

    pub(crate) fn resign(&mut self) -> Result<()> {
        ensure!(self.position.outcome().is_none(), "the game is over");
        self.resigner = Some(self.position.to_move());
        Ok(())
    }
}
