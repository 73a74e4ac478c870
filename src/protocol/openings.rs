//! The requests that are answered by the choices of [`crate::opening`].

use std::io::Write;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::command::Soosorv;
use super::game::ManagedGame;
use super::reply::Reply;
use super::report::{Report, Style};
use super::session::Session;
use crate::engine::Analysis;
use crate::game::{Action, Negotiation, OpeningRule, Point, Symmetry};
use crate::limits::Limits;
use crate::opening::{self, Choice};

/// The stones that begin a Swap2 or Soosorv game.
const FIRST_STONES: usize = 3;

impl<W: Write> Session<W> {
    /// `SWAP2BOARD`, to which staying White is answered with a move.
    pub(super) fn swap2_board(&mut self, moves: &[Point], began: Instant) -> Result<()> {
        ensure!(matches!(moves.len(), 0 | 3 | 5), "SWAP2BOARD takes 0, 3 or 5 stones, not {}", moves.len());
        let (Choice { action, analysis }, mut game) = self.choose(OpeningRule::SWAP2, moves, &swap2(moves), began)?;
        let best = [analysis.best()];
        let reply = match &action {
            Action::Place(stones, _) => Reply::Moves(stones),
            Action::Swap => Reply::Swap,
            _ => {
                game.play_own(analysis.best())?;
                Reply::Moves(&best)
            }
        };
        self.announce(game, &analysis, [reply], began);
        Ok(())
    }

    /// A step of the dialect's Swap2, on a board that holds this many stones.
    pub(super) fn swap2_step(&mut self, stones: usize, began: Instant) -> Result<()> {
        let position = self.game()?.position(self.settings.rule()?);
        let moves: Vec<_> = position.stones().map(|(point, _)| point).filter(|_| stones > 0).collect();
        ensure!(moves.len() == stones, "this step of Swap2 needs {stones} stones on the board, not {}", moves.len());
        self.step("SWAP2", OpeningRule::SWAP2, &moves, &swap2(&moves), began)
    }

    /// A step of Soosorv. `points` are the moves so far, and after four of them the offers.
    pub(super) fn soosorv_step(&mut self, step: Soosorv, points: &[Point], began: Instant) -> Result<()> {
        let (moves, offers) = points.split_at(points.len().min(FIRST_STONES + 1));
        let (first, fourth) = moves.split_at(moves.len().min(FIRST_STONES));
        let game = ManagedGame::from_moves(self.game()?.size(), moves)?;
        offers.iter().try_for_each(|&offer| game.clone().play_own(offer))?;
        // Yixin-Board lets a player offer moves that are symmetrical, and would wait for ever after a refusal.
        let distinct = Symmetry::distinct(&game.position(self.settings.rule()?), offers.to_vec());
        let (steps_done, declared) = match step {
            Soosorv::Open => (0, 0),
            Soosorv::FirstSwap => (1, 0),
            Soosorv::Fourth => (2, 0),
            Soosorv::SecondSwap { offers } => (3, offers),
            Soosorv::Offer { offers } => (4, offers),
            Soosorv::Keep => (5, distinct.len()),
        };
        // Who swapped makes no difference to what is due.
        let history = [
            Action::Place(first.to_vec(), None),
            Action::Stay,
            Action::Place(fourth.to_vec(), Some(declared)),
            Action::Stay,
            Action::Offer(distinct),
        ];
        self.step("SOOSORV", OpeningRule::SOOSORV_8, moves, &history[..steps_done], began)
    }

    /// Plays the move, or the move and reply, whose score for the side to move is nearest to `target`.
    pub(super) fn balance(&mut self, moves: usize, target: i32, began: Instant) -> Result<()> {
        let mut game = self.game()?.with_open_sides();
        let (rule, limits) = self.prepare(began)?;
        let position = game.position(rule);
        let limits = Limits { root_moves: self.blocked.root_moves(&position), ..limits };
        let (engine, stop) = (&mut self.engine, self.inbox.stop());
        let (points, analysis) = if moves == 1 {
            let analysis = opening::nearest_move(engine, &position, target, &limits, stop)?;
            (vec![analysis.best()], analysis)
        } else {
            opening::nearest_pair(engine, &position, target, &limits, stop)?
        };
        for &point in &points {
            game = game.with_open_sides();
            game.play_own(point)?;
        }
        let report = Report::new(Style::of(&self.settings, game.size()));
        self.conclude(game, report, &analysis, [Reply::Moves(&points)], began);
        Ok(())
    }

    /// Makes the choice that is due, and words it as Yixin-Board reads it.
    fn step(
        &mut self,
        name: &str,
        rule: OpeningRule,
        moves: &[Point],
        history: &[Action],
        began: Instant,
    ) -> Result<()> {
        let (Choice { action, analysis }, game) = self.choose(rule, moves, history, began)?;
        let spaced = |point: &Point| format!("{} {}", point.x, point.y);
        let swap = if moves.len() == FIRST_STONES { "SWAP1" } else { "SWAP2" };
        let words = match action {
            Action::Place(stones, declared) => {
                let declared = declared.map(|count| format!(" {count}")).unwrap_or_default();
                let numbered = stones.iter().zip(moves.len() + 1..);
                numbered.map(|(point, number)| format!("MOVE{number} {}{declared}", spaced(point))).collect()
            }
            Action::Swap => vec![format!("{swap} YES")],
            Action::Stay => vec![format!("{swap} NO")],
            Action::Offer(offers) => {
                let items = ["REFRESH".into()].into_iter().chain(offers.iter().map(spaced)).chain(["DONE".into()]);
                items.map(|item| format!("MOVE5 {item}")).collect()
            }
            Action::Keep(point) => vec![format!("MOVE5C {}", spaced(&point))],
        };
        let lines: Vec<_> = words.iter().map(|words| format!("{name} {words}")).collect();
        self.announce(game, &analysis, lines.iter().map(|line| Reply::Message(line)), began);
        Ok(())
    }

    /// The engine's choice after this `history`, which put down these `moves`, and the game that it leads to.
    fn choose(
        &mut self,
        opening: OpeningRule,
        moves: &[Point],
        history: &[Action],
        began: Instant,
    ) -> Result<(Choice, ManagedGame)> {
        // The game words a bad point as the client wrote it.
        let size = ManagedGame::from_moves(self.game()?.size(), moves)?.size();
        let (rule, limits) = self.prepare(began)?;
        let mut negotiation = Negotiation::new(opening, rule, size)?;
        history.iter().try_for_each(|action| negotiation.act(action))?;
        let seed = self.settings.random().next_u64();
        let choice = opening::choose_with(&mut self.engine, &negotiation, &limits, seed, self.inbox.stop(), drop)?;
        negotiation.act(&choice.action)?;
        let moves: Vec<_> = negotiation.position().stones().map(|(point, _)| point).collect();
        Ok((choice, ManagedGame::from_moves(size, &moves)?))
    }

    /// Answers with a choice. Its search may be of another position than the board shows, so it leaves no marks.
    fn announce<'a>(
        &mut self,
        game: ManagedGame,
        analysis: &Analysis,
        replies: impl IntoIterator<Item = Reply<'a>>,
        began: Instant,
    ) {
        let report = Report::new(Style::of(&self.settings, game.size()).without_marks());
        self.conclude(game, report, analysis, replies, began);
    }
}

/// The steps of Swap2 that put down 0, 3 or 5 stones.
fn swap2(moves: &[Point]) -> Vec<Action> {
    moves.chunks(FIRST_STONES).map(|stones| Action::Place(stones.to_vec(), None)).collect()
}
