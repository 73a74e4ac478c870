//! The loop of a game: draw, let the engine move or obey what is typed, save.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::opening::{request, told};
use super::{Player, saved, screen};
use crate::cli::output::{Output, printable};
use crate::cli::score::{abridged, prospect};
use crate::cli::search::SearchOptions;
use crate::cli::{input, standing};
use crate::engine::{Engine, Level, Limits};
use crate::game::{Action, Color, Error, Point, Position, Rule};
use crate::lines::Lines;
use crate::opening::{Choice, choose};
use crate::random::Random;
use crate::record::{self, Game, OpeningSteps, typed};
use crate::text;

const HELP: &str = "Type a point such as h8, or pass, undo, hint, resign, save FILE or quit.";
const MAX_LINE_BYTES: usize = 4096;

/// A game in progress.
pub(super) struct Sitting {
    /// The stones that were set up and not played, which undo leaves alone.
    start: Position,
    /// The moves and passes since then.
    moves: Vec<Option<Point>>,
    /// What they lead to.
    position: Position,
    opening: Option<OpeningSteps>,
    players: [Player; 2],
    resigned: Option<Color>,
    /// Who resigned before the game was resumed. That result stands until the game changes.
    old_resigner: Option<Color>,
    engine: Engine,
    limits: Limits,
    random: Random,
    file: Option<PathBuf>,
    /// Why the file is behind the game, if it is.
    save_failure: Option<anyhow::Error>,
    hint: Option<Point>,
    /// What to say under the next board.
    news: Vec<String>,
}

impl Sitting {
    pub(super) fn new(
        start: Position,
        moves: Vec<Option<Point>>,
        opening: Option<OpeningSteps>,
        players: [Player; 2],
        old_resigner: Option<Color>,
        search: SearchOptions,
    ) -> Result<Self> {
        Ok(Self {
            position: game_of(&start, &moves).position()?,
            start,
            moves,
            opening,
            players,
            resigned: None,
            old_resigner,
            engine: search.engine()?,
            limits: search.limits(),
            random: Random::from_clock(),
            file: None,
            save_failure: None,
            hint: None,
            news: vec![HELP.to_owned()],
        })
    }

    pub(super) fn run(mut self, file: Option<&Path>, output: &mut Output) -> Result<()> {
        file.map_or(Ok(()), |path| self.keep_in(path))?;
        let mut lines = Lines::new(text::transcoded(io::stdin(), None), MAX_LINE_BYTES);
        while self.resigned.is_none() {
            if let (Player::Engine(level), None) = (self.players[self.actor()], self.position.outcome()) {
                if output.is_styled() {
                    output.print(
                        &(screen::draw(&self.position, self.opening.as_ref(), self.players, None, true)?
                            + "Thinking..."),
                    )?;
                }
                self.reply(level)?;
                continue;
            }
            self.prompt(output)?;
            let Some(line) = lines.next().transpose()? else { break };
            let line = text::decode(&line.bytes, None).0.trim().to_owned();
            if !io::stdin().is_terminal() {
                output.print(&format!("{}\n", printable(&line)))?;
            }
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let obeyed = match (word.to_lowercase().as_str(), rest.trim()) {
                ("quit" | "q" | "exit", "") => return self.leave(output),
                ("undo" | "u", "") => self.undo(),
                ("pass" | "--", "") if self.pending().is_none() => self.pass(),
                ("hint", "") => self.give_hint(),
                ("resign", "") => self.resign(),
                ("save", name) => self.save_as(name),
                ("" | "help" | "?", _) => Err(anyhow!(HELP)),
                _ => self.play_typed(&line),
            };
            self.news.extend(obeyed.err().map(|refusal| format!("{refusal:#}")));
        }
        match self.resigned {
            Some(loser) => output.print(&format!("{loser} resigns: {} has won\n", !loser))?,
            None => output.print("\n")?,
        }
        self.leave(output)
    }

    /// The opening, while it has steps left.
    fn pending(&self) -> Option<&OpeningSteps> {
        self.opening.as_ref().filter(|opening| !opening.is_over())
    }

    /// The colour of the player whose turn it is.
    fn actor(&self) -> Color {
        self.pending().map_or(self.position.to_move(), |opening| opening.negotiation.actor())
    }

    fn prompt(&mut self, output: &mut Output) -> Result<()> {
        let mut text =
            screen::draw(&self.position, self.opening.as_ref(), self.players, self.hint, output.is_styled())?;
        let failure = self.save_failure.as_ref().map(|failure| format!("{failure:#}"));
        text.extend(self.news.drain(..).chain(failure).map(|line| printable(&line) + "\n"));
        if let Some(opening) = self.pending() {
            return output.print(&format!("{text}{}\n{}> ", request(&opening.negotiation), self.actor()));
        }
        let choices = if self.position.outcome().is_some() { "; undo, save FILE or quit" } else { "" };
        output.print(&format!("{text}{}{choices}> ", standing::state(&self.position)))
    }

    /// Prints the moves, so that no game is lost for want of a file.
    fn leave(self, output: &mut Output) -> Result<()> {
        output.print(&format!("Position: {}\n", record::move_string(&game_of(&self.start, &self.moves))?))?;
        self.save_failure.map_or(Ok(()), Err)
    }

    fn reply(&mut self, level: u8) -> Result<()> {
        if let Some(Choice { action, .. }) = self.choose()? {
            self.news.push(format!("tengen {}", told(&action)));
            return self.act(action);
        }
        if self.position.must_pass() {
            self.news.push("tengen passes".to_owned());
            return self.play(None);
        }
        // As a game's limit, the time is not waited out for a forced move.
        let limits = Limits { time: None, turn_time: self.limits.time, ..self.limits.clone() };
        let limits = Level::nearest(level.into()).hold_back(&mut self.engine, &self.position, limits, &mut self.random);
        let point = self.engine.analyze(&self.position, &limits)?.best();
        self.news.push(format!("tengen plays {point}"));
        self.play(Some(point))
    }

    /// The engine's choice for the step of the opening that is due, if one is.
    fn choose(&mut self) -> Result<Option<Choice>> {
        let Some(negotiation) = self.pending().map(|opening| opening.negotiation.clone()) else { return Ok(None) };
        Ok(Some(choose(&mut self.engine, &negotiation, &self.limits, &AtomicBool::new(false), &mut self.random)?))
    }

    /// Takes the step of the opening that is due.
    fn act(&mut self, action: Action) -> Result<()> {
        let opening = self.opening.as_mut().context("the game has no opening rule")?;
        let swaps = action == Action::Swap;
        opening.act(action)?;
        self.moves = stones_of(opening);
        if swaps {
            self.players.reverse();
        }
        self.note_change()
    }

    fn play_typed(&mut self, text: &str) -> Result<()> {
        if let Some(opening) = self.pending() {
            return self.act(opening.read(text)?);
        }
        let Ok(point) = text.parse() else { bail!("'{}' is no point or command. {HELP}", Error::excerpt(text)) };
        self.ensure_unfinished()?;
        if let Some(foul) = self.position.foul_for(self.position.to_move(), point) {
            bail!("{point} is forbidden: {foul}{}", if self.position.must_pass() { "; only pass is left" } else { "" });
        }
        self.play(Some(point))
    }

    fn pass(&mut self) -> Result<()> {
        self.ensure_unfinished()?;
        ensure!(self.position.rule() == Rule::Renju, "only renju lets a player pass");
        self.play(None)
    }

    fn play(&mut self, point: Option<Point>) -> Result<()> {
        point.map_or(Ok(()), |point| self.position.clone().play(point))?;
        self.moves.push(point);
        self.note_change()
    }

    /// Takes back a person's last move, and the engine's answer to it.
    fn undo(&mut self) -> Result<()> {
        let fixed = self.opening.as_ref().map_or(0, OpeningSteps::stone_count);
        let mover = |index: usize| if index.is_multiple_of(2) { self.start.to_move() } else { !self.start.to_move() };
        match (fixed..self.moves.len()).rfind(|&index| self.players[mover(index)] == Player::Person) {
            Some(last) => self.moves.truncate(last),
            None => self.undo_step().context("there is no move to undo")?,
        }
        self.note_change()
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

    fn give_hint(&mut self) -> Result<()> {
        self.ensure_unfinished()?;
        if let Some(Choice { action, .. }) = self.choose()? {
            self.news.push(format!("Hint: {}", typed(&action)));
            return Ok(());
        }
        if self.position.must_pass() {
            self.news.push("Hint: pass".to_owned());
            return Ok(());
        }
        let analysis = self.engine.analyze(&self.position, &self.limits)?;
        let (best, line) = (analysis.best(), abridged(&analysis.lines[0].moves, 40));
        self.news.push(format!("Hint: {best} ({}), expecting {line}", prospect(analysis.score())));
        self.hint = Some(best);
        Ok(())
    }

    fn resign(&mut self) -> Result<()> {
        self.ensure_unfinished()?;
        self.resigned = Some(self.actor());
        self.note_change()
    }

    fn save_as(&mut self, name: &str) -> Result<()> {
        let named = (!name.is_empty()).then(|| PathBuf::from(name));
        let path = named.or(self.file.clone()).context("name a file, as in: save game.sgf")?;
        let is_ours = self.file.as_ref().is_some_and(|file| input::is_same_file(file, &path));
        ensure!(is_ours || !saved::is_taken(&path), "{} exists: name another file", path.display());
        self.keep_in(&path)
    }

    /// Saves the game to this file, now and after each change.
    fn keep_in(&mut self, path: &Path) -> Result<()> {
        let dropped = self.write(path)?;
        let caveat = if dropped.is_empty() { String::new() } else { format!(", without {}", dropped.join(", ")) };
        self.news.push(format!("The game is kept in {}{caveat}.", path.display()));
        (self.file, self.save_failure) = (Some(path.to_owned()), None);
        Ok(())
    }

    fn write(&self, path: &Path) -> Result<Vec<&'static str>> {
        saved::write(
            path,
            game_of(&self.start, &self.moves),
            self.opening.as_ref(),
            self.players,
            self.resigned.or(self.old_resigner),
        )
    }

    fn note_change(&mut self) -> Result<()> {
        self.position = game_of(&self.start, &self.moves).position()?;
        (self.hint, self.old_resigner) = (None, None);
        self.save_failure = self.file.as_ref().and_then(|path| self.write(path).err());
        Ok(())
    }

    fn ensure_unfinished(&self) -> Result<()> {
        ensure!(self.position.outcome().is_none(), "the game is over");
        Ok(())
    }
}

fn game_of(start: &Position, moves: &[Option<Point>]) -> Game {
    let mut game = Game::from_position(start);
    game.play_on(start.to_move(), moves);
    game
}

fn stones_of(opening: &OpeningSteps) -> Vec<Option<Point>> {
    opening.negotiation.position().stones().map(|(point, _)| Some(point)).collect()
}
