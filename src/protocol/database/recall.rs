//! Searches that build on the database, and leave their results in it.
//!
//! A search stores the value of each move that it reports, and of its own position. A later search one move earlier then
//! takes that value for the move, if it is a result or comes from a deeper search.

use std::io::Write;

use anyhow::Result;

use crate::engine::level::Level;
use crate::engine::{Analysis, Engine, Line, Score};
use crate::game::{Point, Position};
use crate::limits::Limits;
use crate::protocol::session::Session;
use crate::record::{Database, MoveValue, Record};

/// An estimate from a shallower search, as for a forced move, is not worth keeping.
const LEAST_DEPTH: u32 = 6;

/// What the database has for the moves of one search.
pub(in crate::protocol) struct Recall {
    /// With the depth of the search after the move.
    known: Vec<(Point, MoveValue, u32)>,
    lines: usize,
    /// Whether no move was barred, so that the best one's value is the position's.
    is_complete: bool,
}

impl<W: Write> Session<W> {
    /// Keeps the search to the moves that are forced or win, or else from those that are barred or lose.
    pub(in crate::protocol) fn recall(&self, position: &Position, limits: &mut Limits) -> Option<Recall> {
        let database = self.database.file.as_ref()?.records();
        if self.settings.level() != Level::FULL || position.outcome().is_some() || !Database::can_hold(position) {
            return None;
        }
        let is_allowed = |point: &Point| limits.root_moves.is_empty() || limits.root_moves.contains(point);
        let mut moves: Vec<_> =
            position.legal_moves().filter(is_allowed).map(|point| (point, database.child(position, point))).collect();
        keep_if_any(&mut moves, |letter| letter == Some('!'));
        keep_if_any(&mut moves, |letter| letter != Some('x'));
        let known = moves
            .iter()
            .filter_map(|&(point, record)| Some((point, record?.move_value()?, record?.depth().max(0) as u32)));
        let (lines, count) = (limits.lines.max(1), position.legal_moves().count());
        let recall = Recall { known: known.collect(), lines, is_complete: moves.len() == count };

        keep_if_any(&mut moves, |letter| letter == Some('w') && lines == 1);
        keep_if_any(&mut moves, |letter| letter != Some('l'));
        if moves.len() < count {
            limits.root_moves = moves.iter().map(|known| known.0).collect();
        }
        // A deeper value may overturn the best move, and then the next best is needed. A forced move has none, and
        // the search would not hurry over it with two lines to find.
        let has_estimate = recall.known.iter().any(|known| !known.1.is_proved());
        limits.lines = lines + usize::from(has_estimate && Engine::rank_moves(position).len() > 1);
        Some(recall)
    }

    pub(in crate::protocol) fn remember(
        &mut self,
        position: &Position,
        recall: Option<Recall>,
        mut analysis: Analysis,
    ) -> Analysis {
        let is_read_only = self.is_read_only();
        let Some((file, recall)) = self.database.file.as_mut().zip(recall) else { return analysis };
        let is_deep = analysis.depth >= LEAST_DEPTH;
        let is_worth_keeping = |line: &&Line| !is_read_only && (is_deep || !matches!(line.score, Score::Estimate(_)));
        let found: Vec<_> =
            analysis.lines.iter().filter(is_worth_keeping).map(|line| (line.moves[0], line.score)).collect();
        recall.improve(&mut analysis);
        let best =
            analysis.lines.first().filter(|line| recall.is_complete && is_worth_keeping(line)).map(|line| line.score);
        if !found.is_empty() || best.is_some() {
            // A move must be answered whatever becomes of its record.
            store(file.edit(), position, &found, best, analysis.depth).unwrap_or_else(|cause| log::error!("{cause:#}"));
        }
        analysis
    }
}

fn keep_if_any(moves: &mut Vec<(Point, Option<&Record>)>, is_kept: impl Fn(Option<char>) -> bool) {
    let is_kept = |known: &(Point, Option<&Record>)| is_kept(known.1.and_then(Record::letter));
    if moves.iter().any(is_kept) {
        moves.retain(is_kept);
    }
}

impl Recall {
    fn improve(&self, analysis: &mut Analysis) {
        let others_lose = analysis.lines.last().is_some_and(|line| matches!(line.score, Score::Loss(_)));
        for &(point, value, _) in
            self.known.iter().filter(|(_, value, depth)| value.is_proved() || *depth >= analysis.depth)
        {
            match analysis.lines.iter_mut().find(|line| line.moves[0] == point) {
                Some(line) if matches!(line.score, Score::Estimate(_)) => line.score = value.score(),
                Some(_) => {}
                None if others_lose && !value.is_proved() => {}
                None => analysis.lines.push(Line { score: value.score(), moves: vec![point] }),
            }
        }
        analysis.lines.sort_by_key(|line| -line.score.as_number());
        analysis.lines.truncate(self.lines);
    }
}

fn store(
    database: &mut Database,
    position: &Position,
    found: &[(Point, Score)],
    best: Option<Score>,
    depth: u32,
) -> Result<()> {
    for &(point, score) in found {
        database.learn(&position.after(Some(point))?, score.into(), depth.saturating_sub(1))?;
    }
    let (Some(value), Some(last)) = (best.map(|score| MoveValue::from(score).one_ply_earlier()), position.last_move())
    else {
        return Ok(());
    };
    database.learn(position, value, depth)?;
    // One winning move settles the position before it too.
    let mut before = position.clone();
    before.take_back(last)?;
    if matches!(value, MoveValue::Win(_)) && before.last_move().is_some() {
        database.learn(&before, value.one_ply_earlier(), depth)?;
    }
    Ok(())
}
