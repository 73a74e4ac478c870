//! The loop: take a command, carry it out, answer it.

use std::io::Write;
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::blocked::BlockedMoves;
use super::command::Command;
use super::database::DatabaseState;
use super::game::ManagedGame;
use super::inbox::Inbox;
use super::overline;
use super::reply::{HELP, Reply, ReplyWriter};
use super::report::{Report, Style};
use super::settings::{Key, Settings};
use crate::engine::{Analysis, Engine};
use crate::game::{Position, Rule, Size};
use crate::limits::Limits;

/// One conversation with a manager.
pub(super) struct Session<W> {
    pub(super) inbox: Inbox,
    pub(super) output: ReplyWriter<W>,
    pub(super) engine: Engine,
    pub(super) settings: Settings,
    pub(super) blocked: BlockedMoves,
    pub(super) database: DatabaseState,
    pub(super) game: Option<ManagedGame>,
    /// When the last search was answered. A request that had to wait for it is timed from then.
    free_since: Option<Instant>,
    /// The engine has moved, and nothing has changed since.
    awaits_opponent: bool,
}

impl<W: Write> Session<W> {
    pub fn new(inbox: Inbox, output: ReplyWriter<W>) -> Self {
        Self {
            inbox,
            output,
            engine: Engine::new(),
            settings: Settings::default(),
            blocked: BlockedMoves::default(),
            database: DatabaseState::default(),
            game: None,
            free_since: None,
            awaits_opponent: false,
        }
    }

    /// Answers commands until `END`, the end of input, or the loss of the output.
    pub fn run(mut self) {
        while !self.output.is_closed()
            && let Some((command, arrived)) = self.inbox.take()
            && command != Command::End
        {
            log::debug!("command: {command:?}");
            let began = self.free_since.map_or(arrived, |free| free.max(arrived));
            // Yixin-Board asks for the forbidden points after each of the engine's moves.
            self.awaits_opponent &= command == Command::ShowForbid;
            if let Err(cause) = self.obey(command, began) {
                self.refuse(&cause);
            }
            if self.awaits_opponent && self.settings.ponders() && !self.output.is_closed() {
                self.ponder();
            }
        }
        self.close_database().unwrap_or_else(|cause| self.refuse(&cause));
    }

    fn refuse(&mut self, cause: &anyhow::Error) {
        self.output.send(Reply::Error(&format!("{cause:#}").replace(char::is_control, " ")));
    }

    /// Commands work on a copy of the game, which takes its place only once nothing can fail.
    fn obey(&mut self, command: Command, began: Instant) -> Result<()> {
        match command {
            Command::Start(size) | Command::StartOver(size) => self.start(size),
            Command::Restart => self.start(self.game()?.size()),
            Command::Begin => self.play(self.game()?, 1, began)?,
            Command::Turn(point) => {
                let mut game = self.game()?;
                game.play_opponent(point)?;
                self.play(game, 1, began)?;
            }
            Command::Board(stones) => self.play(ManagedGame::from_stones(self.game()?.size(), &stones)?, 1, began)?,
            Command::Swap2Board(moves) => self.swap2_board(&moves, began)?,
            Command::TakeBack(point) => {
                let mut game = self.game()?;
                game.take_back(point)?;
                self.commit(game, Reply::Ok);
            }
            Command::Play(point) => {
                let mut game = self.game()?;
                game.play_own(point)?;
                self.commit(game, Reply::Moves(&[point]));
            }
            Command::Info(key, value) => {
                self.settings.set(key, value);
                if let (Key::Rule, Ok(rule)) = (key, self.settings.rule()) {
                    self.load(rule);
                } else if key == Key::UseDatabase {
                    self.switch_database()?;
                }
            }
            Command::About => self.output.send(Reply::About),
            Command::Help => HELP.lines().for_each(|line| self.output.send(Reply::Message(line))),
            // The inbox has already acted on a stop.
            Command::End | Command::Stop => {}
            Command::ShowInfo => {
                self.settings.is_dialect = true;
                self.output.send(Reply::Ranges);
            }
            Command::SetBoard(stones) => self.game = Some(ManagedGame::from_stones(self.game()?.size(), &stones)?),
            Command::ShowForbid => self.show_forbidden()?,
            Command::Analyze { lines } => {
                let game = self.game()?.with_open_sides();
                let lines = lines.min(game.size().area());
                self.play(game, lines, began)?;
            }
            Command::Balance { moves, target } => self.balance(moves, target, began)?,
            Command::Block(block) => self.blocked.add(block)?,
            Command::Unblock(block) => self.blocked.unblock(&block),
            Command::UnblockPoints => self.blocked.points.clear(),
            Command::UnblockPaths => self.blocked.paths.clear(),
            Command::ClearHash => self.engine.clear(),
            Command::Swap2Step { stones } => self.swap2_step(stones, began)?,
            Command::Soosorv(step, moves) => self.soosorv_step(step, &moves, began)?,
            Command::Database(command) => self.obey_database(command)?,
            Command::Unknown(word) => self.output.send(Reply::Unknown(&word)),
            Command::Malformed(cause) => bail!(cause),
        }
        Ok(())
    }

    pub(super) fn game(&self) -> Result<ManagedGame> {
        self.game.clone().context("there is no board yet: send START 15 first")
    }

    fn commit(&mut self, game: ManagedGame, reply: Reply<'_>) {
        self.game = Some(game);
        self.output.send(reply);
    }

    fn start(&mut self, size: Size) {
        self.settings.restart_clock();
        self.commit(ManagedGame::new(size), Reply::Ok);
    }

    fn show_forbidden(&mut self) -> Result<()> {
        let position = self.game()?.as_it_stands(self.settings.rule()?);
        let is_forbidden = |&point: &_| position.foul_for(position.to_move(), point).is_some();
        self.output.send(Reply::Forbidden(&position.empty_points().filter(is_forbidden).collect::<Vec<_>>()));
        Ok(())
    }

    /// Finds the best `lines`, and plays the first move of the best.
    fn play(&mut self, mut game: ManagedGame, lines: usize, began: Instant) -> Result<()> {
        let (rule, limits) = self.prepare(began)?;
        let mut report = Report::new(Style::of(&self.settings, game.size()));
        let position = game.position(rule);
        let contempt = self.settings.contempt(position.to_move());
        let analysis = self.search(&position, Limits { lines, contempt, ..limits }, &mut report)?;
        game.play_own(analysis.best())?;
        self.conclude(game, report, &analysis, [Reply::Moves(&[analysis.best()])], began);
        self.awaits_opponent = true;
        Ok(())
    }

    /// Sets the engine up for a move request whose clock started at `began`.
    pub(super) fn prepare(&mut self, began: Instant) -> Result<(Rule, Limits)> {
        self.settings.check()?;
        let rule = self.settings.rule()?;
        self.load(rule);
        self.engine.set_threads(self.settings.threads());
        self.engine.set_hash_bytes(self.settings.next_hash_bytes());
        if self.settings.must_repeat() {
            self.engine.clear();
        }
        Ok((rule, self.settings.limits(began.elapsed())))
    }

    fn load(&self, rule: Rule) {
        if self.settings.limits_memory() { Engine::load_only(rule) } else { Engine::load(rule) }
    }

    fn search(&mut self, position: &Position, limits: Limits, report: &mut Report) -> Result<Analysis> {
        let unblocked = self.blocked.root_moves(position);
        let mut limits =
            self.settings.level().hold_back(&mut self.engine, position, limits, &mut self.settings.random());
        limits.root_moves.retain(|point| unblocked.is_empty() || unblocked.contains(point));
        if limits.root_moves.is_empty() {
            limits.root_moves = unblocked;
        }
        let recall = self.recall(position, &mut limits);
        let tell = |progress: &Analysis| {
            if !self.inbox.is_ending() {
                report.progress(&mut self.output, progress);
                self.inbox.stop().fetch_or(self.output.is_closed(), Ordering::SeqCst);
            }
        };
        let analysis = self.engine.analyze_with(position, &limits, self.inbox.stop(), tell)?;
        let analysis =
            overline::safer_win(&mut self.engine, position, &limits, self.inbox.stop(), &analysis).unwrap_or(analysis);
        Ok(self.remember(position, recall, analysis))
    }

    /// Ends a move request with what the search found, then the answer.
    pub(super) fn conclude<'a>(
        &mut self,
        game: ManagedGame,
        report: Report,
        analysis: &Analysis,
        replies: impl IntoIterator<Item = Reply<'a>>,
        began: Instant,
    ) {
        if !self.inbox.is_ending() {
            self.game = Some(game);
            report.finish(&mut self.output, analysis);
            replies.into_iter().for_each(|reply| self.output.send(reply));
        }
        self.settings.charge(began.elapsed());
        self.free_since = Some(Instant::now());
    }

    /// Searches for the opponent until a command comes. All that is kept of it is in the transposition table.
    fn ponder(&mut self) {
        let (Some(game), Ok(rule)) = (&self.game, self.settings.rule()) else { return };
        let position = game.as_it_stands(rule);
        if position.outcome().is_none() && !self.inbox.has_news().load(Ordering::SeqCst) {
            log::debug!("pondering");
            let limits = Limits { contempt: self.settings.contempt(!position.to_move()), ..Limits::default() };
            // Only a full board makes this fail, and that is an outcome.
            let _ = self.engine.analyze_with(&position, &limits, self.inbox.has_news(), |_| {});
        }
    }
}
