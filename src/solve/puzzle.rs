//! Puzzles: positions in which one move wins, and no other is seen to.

use anyhow::Result;

use super::query::Query;
use super::quickest::{QuickestSearch, WinKind};
use crate::board::Board;
use crate::budget::{Budget, NEVER};
use crate::engine::{Engine, Score};
use crate::game::{Point, Position, Symmetry};
use crate::limits::Limits;
use crate::meter::Meter;

/// A win in three plies is an open four, which is no puzzle.
const FEWEST_PLIES: u32 = 5;
/// The look for a win gets one part in this many of the limits. The look for a second one gets them whole.
const GLANCE_PARTS: u32 = 10;
/// If the next best move keeps more than this, it may well win too.
const RIVAL: f64 = 0.85;
/// The nodes for finding the quickest line, and its kind.
const LINE_NODES: u64 = 1_500_000;

pub(crate) struct Puzzle {
    /// The win, to the five.
    pub(crate) line: Vec<Point>,
    pub(crate) kind: WinKind,
    /// From 1, the easiest, to 5.
    pub(crate) grade: u8,
}

impl Puzzle {
    /// The win is proved. That no other move wins is the judgement of a search within these limits.
    pub(crate) fn at(engine: &mut Engine, position: &Position, limits: &Limits) -> Result<Option<Self>> {
        let board = Board::new(position);
        if position.outcome().is_some() || position.must_pass() || board.faces_four() {
            return Ok(None);
        }
        engine.clear();
        let (time, nodes) =
            (limits.time.map(|time| time / GLANCE_PARTS), limits.nodes.map(|nodes| nodes / u64::from(GLANCE_PARTS)));
        let glance = engine.analyze(position, &Limits { time, nodes, ..limits.clone() })?;
        let (Score::Win(FEWEST_PLIES..), first) = (glance.score(), glance.best()) else { return Ok(None) };
        let root_moves: Vec<_> = position.legal_moves().filter(|&point| point != first).collect();
        if root_moves.iter().any(|&other| Symmetry::equates(position, first, other))
            || engine.analyze(position, &Limits { root_moves, ..limits.clone() })?.score().win_rate() > RIVAL
        {
            return Ok(None);
        }

        // The engine prunes, so the other fours and the short wins get a full search.
        let line_limits = Limits::nodes(LINE_NODES);
        let mut search = QuickestSearch::new(board, Meter::new(Budget::start(&line_limits, &NEVER), None));
        let vcfs: Vec<_> =
            position.legal_moves().filter(|&point| search.wins_by(point.into(), search.room(), WinKind::Vcf)).collect();
        let ask = |kind| {
            Query { kind, wants_shortest: true, wants_all: false }.ask(position, Vec::new(), &line_limits, &NEVER)
        };
        let mut kind = if vcfs.is_empty() { WinKind::Vct } else { WinKind::Vcf };
        let answer = ask(kind)?;
        if vcfs.iter().chain(answer.line.first()).any(|&other| other != first) {
            return Ok(None);
        }
        kind = if answer.line.is_empty() { WinKind::Any } else { kind };
        let line = if answer.is_shortest { answer.line } else { glance.lines[0].moves.clone() };
        let is_obvious = Engine::rank_moves(position).iter().take(2).any(|ranked| ranked.0 == first);
        Ok(Some(Self { grade: grade(line.len(), kind, is_obvious), line, kind }))
    }
}

/// A longer win is harder, and so is one with threes or quiet moves, or with a first move that does not catch the eye.
fn grade(plies: usize, kind: WinKind, is_obvious: bool) -> u8 {
    let length = [7, 11, 17].into_iter().filter(|&least| plies >= least).count();
    (1 + length + if plies > 5 { kind as usize } else { 0 } + usize::from(!is_obvious)).min(5) as u8
}
