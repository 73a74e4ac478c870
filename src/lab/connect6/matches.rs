//! Matches between programs that speak ConnectMore's protocol, judged by the plain rules.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::openings::opening;
use crate::connect6::notation::{letters, parse_letters};
use crate::connect6::{Engine, Position};
use crate::game::Color;
use crate::lab::elo::Pairs;
use crate::lab::program::{command_words, forward_lines, wait_for_exit};
use crate::lab::progress::ProgressLine;
use crate::lab::workers::share_out;
use crate::random::Random;

/// The protocol has no clock, so only a program that takes this long counts as hung.
const PATIENCE: Duration = Duration::from_secs(300);

/// Play two programs against each other, from level openings with both colours
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tengen-lab connect6 match 'tengen-connect6 --time 200ms' ./cloudict --depth 4")]
pub(super) struct Options {
    /// The command of the program whose score is given
    first: String,
    /// Its opponent's
    second: String,
    /// How many games, which is rounded up to whole pairs
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZeroUsize,
    /// The depth that both are told
    #[arg(long, value_name = "N", default_value_t = 4)]
    depth: u32,
    /// Decides the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Games to play at once
    #[arg(long, short, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
}

struct Program {
    child: Child,
    lines: Receiver<(String, Instant)>,
    used: Duration,
}

impl Program {
    fn launch(command: &str, depth: u32) -> Result<Self> {
        let words = command_words(command)?;
        let spawned = Command::new(&words[0]).args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| format!("cannot start '{command}'"))?;
        let (output, (sender, lines)) = (child.stdout.take().expect("stdout is piped"), mpsc::sync_channel(64));
        std::thread::spawn(move || forward_lines(output, &sender, |_| {}));
        let mut program = Self { child, lines, used: Duration::ZERO };
        program
            .ask(&format!("depth {depth}\nvcf\nname\n"), "name ")
            .with_context(|| format!("'{command}' gives no name"))?;
        program.used = Duration::ZERO;
        Ok(program)
    }

    /// The one word that follows this one on a line. Cloudict's help has longer lines that begin alike.
    fn ask(&mut self, commands: &str, word: &str) -> Result<String> {
        let began = Instant::now();
        self.child.stdin.as_mut().expect("stdin is piped").write_all(commands.as_bytes())?;
        loop {
            let (line, arrived) =
                self.lines.recv_timeout(PATIENCE.saturating_sub(began.elapsed())).context("it ended or hung")?;
            if let Some(rest) = line.strip_prefix(word).filter(|rest| !rest.trim().contains(' ')) {
                self.used += arrived.saturating_duration_since(began);
                return Ok(rest.trim().into());
            }
        }
    }

    fn play(&mut self, position: &mut Position) -> Result<()> {
        let turn = |(turn, color): (&[_], Color)| format!("{color} {}\n", letters(turn).repeat(2 / turn.len()));
        let turns: String = position.turns().zip(Color::BOTH.into_iter().cycle()).map(turn).collect();
        position.play(&parse_letters(&self.ask(&format!("new xxx\n{turns}next\n"), "move ")?)?)
    }
}

/// Cloudict spins at the end of its input, so each is told to quit, and then ended.
impl Drop for Program {
    fn drop(&mut self) {
        self.child.stdin.as_mut().map(|input| input.write_all(b"quit\n"));
        wait_for_exit(&self.lines);
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// The first program's half points, each one's time, and any forfeit.
type GameReport = (usize, [Duration; 2], Option<String>);

impl Options {
    fn play(&self, mut position: Position, first: Color) -> Result<GameReport> {
        let mut programs = [Program::launch(&self.first, self.depth)?, Program::launch(&self.second, self.depth)?];
        let (winner, forfeit) = loop {
            let (mover, index) = (position.to_move(), usize::from(position.to_move() != first));
            if let Some(outcome) = position.outcome() {
                break (outcome.winner(), None);
            } else if let Err(cause) = programs[index].play(&mut position) {
                break (
                    Some(!mover),
                    Some(format!("the {} forfeits after {position}: {cause:#}", ["first", "second"][index])),
                );
            }
        };
        Ok((
            winner.map_or(1, |winner| 2 * usize::from(winner == first)),
            programs.each_ref().map(|program| program.used),
            forfeit,
        ))
    }
}

pub(super) fn run(options: &Options) -> Result<()> {
    let count = options.games.get().div_ceil(2);
    let (mut pairs, mut results, mut times, mut forfeits) = (Pairs::default(), [0; 3], [Duration::ZERO; 2], 0);
    let mut progress = ProgressLine::new(2 * count as u64, "games");
    let play_pair = |engine: &mut Engine, pair: usize| {
        let start = opening(engine, &mut Random::for_task(options.seed, pair as u64))?;
        Ok([options.play(start.clone(), Color::Black)?, options.play(start, Color::White)?])
    };
    share_out(count, options.jobs, play_pair, |games| {
        pairs.0[games[0].0 + games[1].0] += 1;
        for (points, used, forfeit) in games {
            results[points] += 1;
            times = [times[0] + used[0], times[1] + used[1]];
            forfeits += usize::from(forfeit.inspect(|forfeit| progress.note(forfeit)).is_some());
        }
        progress.advance(2, pairs.elo().to_string());
        Ok(ControlFlow::Continue(()))
    })?;
    drop(progress);
    let ([lost, drawn, won], [first, second]) = (results, times.map(|time| time.as_secs_f64()));
    writeln!(
        io::stdout(),
        "{forfeits} forfeits; won {won}, drawn {drawn}, lost {lost}; thinking time {first:.1} s and {second:.1} s"
    )?;
    Ok(writeln!(io::stdout(), "score {:.1}%, {}, {pairs}", 100.0 * pairs.score(), pairs.elo())?)
}
