//! The loop of a game: draw, let the engine move or obey what is typed, save.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::opening::{request, told};
use super::screen;
use crate::atomic::{is_same_file, write_whole};
use crate::book::Drill;
use crate::cli::output::Output;
use crate::cli::score::{abridged, prospect};
use crate::cli::search::SearchOptions;
use crate::cli::standing;
use crate::engine::Engine;
use crate::engine::level::Level;
use crate::game::{Error, Point};
use crate::limits::Limits;
use crate::lines::Lines;
use crate::play::{Advice, LiveGame, Player};
use crate::random::Random;
use crate::record::{self, Format, typed};
use crate::text;
use crate::text::printable;

const HELP: &str = "Type a point such as h8, or pass, undo, hint, resign, save FILE or quit.";
const MAX_LINE_BYTES: usize = 4096;

pub(super) struct Terminal {
    game: LiveGame,
    drill: Option<Drill>,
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

impl Terminal {
    pub(super) fn new(game: LiveGame, drill: Option<Drill>, search: SearchOptions) -> Result<Self> {
        let (engine, limits, random) = (search.engine()?, search.limits(), Random::from_clock());
        let is_outside = drill.as_ref().is_some_and(|drill| drill.moves(&game.position).is_empty());
        let news =
            [HELP].into_iter().chain(is_outside.then_some("The library has no move here.")).map(Into::into).collect();
        Ok(Self { game, drill, engine, limits, random, file: None, save_failure: None, hint: None, news })
    }

    pub(super) fn run(mut self, file: Option<&Path>, output: &mut Output) -> Result<()> {
        file.map_or(Ok(()), |path| self.keep_in(path))?;
        let mut lines = Lines::new(text::transcoded(io::stdin(), None), MAX_LINE_BYTES);
        loop {
            let actor = self.game.actor();
            if let (Player::Engine(level), None) = (self.game.players[actor], self.game.position.outcome()) {
                if output.is_styled() {
                    output.print(&(screen::draw(&self.game, None, true)? + "Thinking..."))?;
                }
                self.reply(Level::nearest(level.into()))?;
                continue;
            }
            self.prompt(output)?;
            let Some(line) = lines.next().transpose()? else { return self.leave("\n", output) };
            let line = text::decode(&line.bytes, None).0.trim().to_owned();
            if !io::stdin().is_terminal() {
                output.print(&format!("{}\n", printable(&line)))?;
            }
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let obeyed = match (word.to_lowercase().as_str(), rest.trim()) {
                ("quit" | "q" | "exit", "") => return self.leave("", output),
                ("undo" | "u", "") => self.change(LiveGame::undo),
                ("pass" | "--", "") if self.game.pending().is_none() => self.play(None),
                ("hint", "") => self.give_hint(),
                ("resign", "") => match self.change(LiveGame::resign) {
                    Ok(()) => return self.leave(&format!("{actor} resigns: {} has won\n", !actor), output),
                    refusal => refusal,
                },
                ("save", name) => self.save_as(name),
                ("" | "help" | "?", _) => Err(anyhow!(HELP)),
                _ => self.play_typed(&line),
            };
            self.news.extend(obeyed.err().map(|refusal| format!("{refusal:#}")));
        }
    }

    fn prompt(&mut self, output: &mut Output) -> Result<()> {
        let mut text = screen::draw(&self.game, self.hint, output.is_styled())?;
        let failure = self.save_failure.as_ref().map(|failure| format!("{failure:#}"));
        text.extend(self.news.drain(..).chain(failure).map(|line| printable(&line) + "\n"));
        if let Some(opening) = self.game.pending() {
            return output.print(&format!("{text}{}\n{}> ", request(&opening.negotiation), self.game.actor()));
        }
        let choices = if self.game.position.outcome().is_some() { "; undo, save FILE or quit" } else { "" };
        output.print(&format!("{text}{}{choices}> ", standing::state(&self.game.position)))
    }

    /// Prints the moves, so that no game is lost for want of a file.
    fn leave(self, farewell: &str, output: &mut Output) -> Result<()> {
        output.print(&format!("{farewell}Position: {}\n", record::move_string(&self.game.record()?)?))?;
        self.save_failure.map_or(Ok(()), Err)
    }

    fn reply(&mut self, level: Level) -> Result<()> {
        if let Some(point) = self.drill.as_ref().and_then(|drill| drill.choose(&self.game.position, &mut self.random)) {
            self.news.push(format!("tengen plays {point}, from the library"));
            return self.play(Some(point));
        }
        let advice = self.game.advise(&mut self.engine, &self.limits, level, &mut self.random)?;
        let played = match advice {
            Advice::Step(action) => {
                self.news.push(format!("tengen {}", told(&action)));
                return self.change(|game| game.act(action));
            }
            Advice::Pass => None,
            Advice::Move(found) => Some(found.best()),
        };
        self.news.push(played.map_or("tengen passes".to_owned(), |point| format!("tengen plays {point}")));
        self.play(played)
    }

    fn play_typed(&mut self, text: &str) -> Result<()> {
        match (self.game.pending().map(|opening| opening.read(text)), text.parse()) {
            (Some(action), _) => self.change(|game| game.act(action?)),
            (None, Ok(point)) => self.play(Some(point)),
            (None, Err(_)) => bail!("'{}' is no point or command. {HELP}", Error::excerpt(text)),
        }
    }

    fn play(&mut self, played: Option<Point>) -> Result<()> {
        let before = self.game.position.clone();
        self.change(|game| game.play(played))?;
        let remark = self.drill.as_ref().and_then(|drill| drill.remark(&before, &self.game.position));
        self.news.extend(remark.iter().flat_map(|remark| remark.lines()).map(Into::into));
        Ok(())
    }

    fn give_hint(&mut self) -> Result<()> {
        let known: Vec<_> =
            self.drill.iter().flat_map(|drill| drill.moves(&self.game.position)).map(|known| known.0).collect();
        if !known.is_empty() {
            self.hint = Some(known[0]);
            self.news.push(format!("Hint: the library has {}", abridged(&known, 50)));
            return Ok(());
        }
        let words = match self.game.advise(&mut self.engine, &self.limits, Level::FULL, &mut self.random)? {
            Advice::Step(action) => typed(&action),
            Advice::Pass => "pass".to_owned(),
            Advice::Move(found) => {
                let (best, line) = (self.hint.insert(found.best()), abridged(&found.lines[0].moves, 40));
                format!("{best} ({}), expecting {line}", prospect(found.score()))
            }
        };
        self.news.push(format!("Hint: {words}"));
        Ok(())
    }

    fn change(&mut self, change: impl FnOnce(&mut LiveGame) -> Result<()>) -> Result<()> {
        change(&mut self.game)?;
        (self.hint, self.save_failure) = (None, self.file.as_ref().and_then(|path| self.write(path).err()));
        Ok(())
    }

    fn save_as(&mut self, name: &str) -> Result<()> {
        let named = (!name.is_empty()).then(|| PathBuf::from(name));
        let path = named.or(self.file.clone()).context("name a file, as in: save game.sgf")?;
        let is_ours = self.file.as_ref().is_some_and(|file| is_same_file(file, &path));
        ensure!(is_ours || !is_taken(&path), "{} exists: name another file", path.display());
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

    /// Writes the game, and returns what the format drops.
    fn write(&self, path: &Path) -> Result<Vec<&'static str>> {
        let (game, format, mut dropped) = (self.game.record()?, format_for(path), Vec::new());
        let is_kept = self.game.opening.is_none() || format == Format::Sgf;
        ensure!(is_kept, "only SGF keeps the steps of an opening rule: name a file such as game.sgf");
        write_whole(path, |out| record::write([game], format, out).map(|parts| dropped = parts))?;
        Ok(dropped)
    }
}

/// Whether writing to this path would replace anything.
pub(in crate::cli) fn is_taken(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

/// The format that the file's name shows, or else SGF.
pub(super) fn format_for(path: &Path) -> Format {
    Format::of_path(path).unwrap_or(Format::Sgf)
}
