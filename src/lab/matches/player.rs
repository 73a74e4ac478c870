//! A contestant, and the manager's side of the Gomocup protocol.

use std::fmt;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::log::Log;
use crate::game::{Error, Point, Position};
use crate::lab::program::{forward_lines, wait_for_exit};

/// How long a program may take where no clock runs, before it counts as hung.
const PATIENCE: Duration = Duration::from_secs(60);
const MAX_MEMORY: u64 = 160 << 20;

/// The limits that a player thinks under.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Control {
    pub(super) turn: Option<Duration>,
    pub(super) game: Option<Duration>,
    pub(super) nodes: Option<u64>,
}

impl Control {
    /// Gomocup's Fastgame, twenty times as fast.
    pub(super) const STANDARD: Self =
        Self { turn: Some(Duration::from_millis(250)), game: Some(Duration::from_secs(6)), nodes: None };

    pub(super) fn has_clock(self) -> bool {
        self.turn.or(self.game).is_some()
    }

    fn longest_turn(self) -> Duration {
        self.turn.or(self.game).unwrap_or(PATIENCE)
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = [
            self.nodes.map(|nodes| format!("{nodes} nodes a move")),
            self.turn.map(|time| format!("{} ms a move", time.as_millis())),
            self.game.map(|time| format!("{} ms a game", time.as_millis())),
        ];
        f.write_str(&limits.into_iter().flatten().collect::<Vec<_>>().join(" and "))
    }
}

pub(super) struct Contestant {
    pub(super) name: String,
    /// The program and its arguments; never empty.
    pub(super) command: Vec<String>,
    pub(super) control: Control,
    pub(super) grace: Duration,
    pub(super) pause: Duration,
    /// The `key value` of each further INFO line.
    pub(super) settings: Vec<String>,
    pub(super) log: Option<Log>,
}

/// A loss for a reason other than play.
#[derive(Debug)]
pub(super) struct Forfeit {
    /// `time`, `crash`, `illegal` or `error`.
    pub(super) cause: &'static str,
    pub(super) detail: String,
}

impl Forfeit {
    fn crash() -> Self {
        Self { cause: "crash", detail: "the program ended".into() }
    }

    pub(super) fn illegal(detail: impl ToString) -> Self {
        Self { cause: "illegal", detail: detail.to_string() }
    }
}

/// A player's running program.
pub(super) struct Process<'a> {
    pub(super) player: &'a Contestant,
    child: Child,
    /// Lines are stamped as they arrive, so that a busy referee costs the player no time.
    lines: Receiver<(String, Instant)>,
    deaf_until: Instant,
    knows_position: bool,
    /// Thinking time in this game.
    pub(super) used: Duration,
}

impl<'a> Process<'a> {
    pub(super) fn launch(player: &'a Contestant) -> Result<Self> {
        let failure = || format!("cannot start the {}", player.name);
        let mut command = Command::new(&player.command[0]);
        command.args(&player.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        if let Some(log) = &player.log {
            command.stderr(log.for_stderr().with_context(failure)?);
        }
        let mut child = command.spawn().with_context(failure)?;
        let output = child.stdout.take().expect("stdout is piped");
        let ((sender, lines), log, id) = (mpsc::sync_channel(64), player.log.clone(), child.id());
        let overhear = move |line: &str| log.iter().for_each(|log| log.add(id, '<', line));
        let process =
            Self { player, child, lines, deaf_until: Instant::now(), knows_position: false, used: Duration::ZERO };
        thread::Builder::new().spawn(move || forward_lines(output, &sender, overhear)).with_context(failure)?;
        Ok(process)
    }

    /// Sets up a game with the rule and size of `opening`, off the clock.
    pub(super) fn start(&mut self, opening: &Position) -> Result<(), Forfeit> {
        (self.knows_position, self.used) = (false, Duration::ZERO);
        let (width, height) = (opening.size().width(), opening.size().height());
        let start = if width == height { format!("START {width}") } else { format!("RECTSTART {width},{height}") };
        self.ask(&[start], PATIENCE, |line| line.eq_ignore_ascii_case("OK").then_some(()))?;

        let control = self.player.control;
        let mut settings = vec![
            format!("rule {}", opening.rule().number()),
            format!("timeout_turn {}", control.longest_turn().as_millis()),
            format!("timeout_match {}", control.game.unwrap_or_default().as_millis()),
            format!("max_memory {MAX_MEMORY}"),
            "game_type 1".into(),
            "thread_num 1".into(),
        ];
        settings.extend(control.nodes.map(|nodes| format!("max_node {nodes}")));
        let mut lines: Vec<_> = settings.iter().chain(&self.player.settings).map(|it| format!("INFO {it}")).collect();
        // INFO has no answer. That to ABOUT, whatever it is, shows that the settings have taken effect.
        lines.push("ABOUT".into());
        self.ask(&lines, PATIENCE, |_| Some(())).map(drop)
    }

    /// The player's move, which is yet to be judged.
    pub(super) fn think(&mut self, position: &Position) -> Result<Point, Forfeit> {
        let Contestant { control, grace, pause, .. } = *self.player;
        let left = control.game.map_or(i32::MAX as u128, |game| game.saturating_sub(self.used).as_millis().max(1));
        let mut lines = vec![format!("INFO time_left {left}")];
        match position.stones().next_back() {
            Some((last, _)) if self.knows_position => lines.push(format!("TURN {},{}", last.x, last.y)),
            _ => {
                let owner = |color| if color == position.to_move() { 1 } else { 2 };
                lines.push("BOARD".into());
                lines.extend(position.stones().map(|(at, color)| format!("{},{},{}", at.x, at.y, owner(color))));
                lines.push("DONE".into());
            }
        }
        self.knows_position = true;

        // The game's clock has its grace once in all, not once a move.
        let for_game = control.game.map_or(Duration::MAX, |game| (game + grace).saturating_sub(self.used));
        let ((x, y), taken) = self.ask(&lines, for_game.min(control.longest_turn() + grace), |line| {
            let (x, y) = line.split_once(',')?;
            x.trim().parse::<i64>().ok().zip(y.trim().parse::<i64>().ok())
        })?;
        self.used += taken;
        self.deaf_until = Instant::now() + pause;
        let point = u8::try_from(x).ok().zip(u8::try_from(y).ok()).map(|(x, y)| Point::new(x, y));
        point.ok_or_else(|| Forfeit::illegal(format!("{x},{y} is off the board")))
    }

    /// The first line that `read` understands, and how long it took. Others are skipped, as Gomocup's judge does.
    fn ask<T>(
        &mut self,
        lines: &[String],
        allowed: Duration,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<(T, Duration), Forfeit> {
        let asked_at = self.send(lines)?;
        loop {
            let (line, at) = match self.lines.recv_timeout(allowed.saturating_sub(asked_at.elapsed())) {
                Ok((line, at)) if at <= asked_at + allowed => (line, at),
                Err(RecvTimeoutError::Disconnected) => return Err(Forfeit::crash()),
                _ => return Err(Forfeit { cause: "time", detail: format!("no answer in {} ms", allowed.as_millis()) }),
            };
            if let Some(answer) = read(&line) {
                return Ok((answer, at.saturating_duration_since(asked_at)));
            }
            if line.starts_with("ERROR") || line.starts_with("UNKNOWN") {
                return Err(Forfeit { cause: "error", detail: format!("it answered '{}'", Error::excerpt(&line)) });
            }
        }
    }

    /// Returns the moment of sending.
    fn send(&mut self, lines: &[String]) -> Result<Instant, Forfeit> {
        thread::sleep(self.deaf_until.saturating_duration_since(Instant::now()));
        if let Some(log) = &self.player.log {
            lines.iter().for_each(|line| log.add(self.child.id(), '>', line));
        }
        let text = lines.join("\r\n") + "\r\n";
        let input = self.child.stdin.as_mut().expect("stdin is piped");
        let now = Instant::now();
        input.write_all(text.as_bytes()).map(|()| now).map_err(|_| Forfeit::crash())
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        if self.send(&["END".into()]).is_ok() {
            self.child.stdin = None;
            wait_for_exit(&self.lines);
        }
        // Both fail only if the program is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
