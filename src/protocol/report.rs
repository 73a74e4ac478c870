//! What is said about a search: lines for a log, and marks for Yixin-Board's board.

use std::io::Write;
use std::time::Duration;

use super::reply::{Notation, Realtime, Reply, ReplyWriter};
use super::settings::{Key, Settings};
use crate::engine::{Analysis, Line, Score};
use crate::game::{Point, Size};

/// The least time before a search's first progress line, and between two of them.
const LOG_INTERVAL: Duration = Duration::from_millis(500);
/// The same for marks, each of which makes the GUI draw.
const MARK_INTERVAL: Duration = Duration::from_millis(100);
/// The most lines of play that are logged before a search ends.
const PROGRESS_LINES: usize = 10;

/// How much a client wants to see.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub notation: Notation,
    /// The `MESSAGE REALTIME` lines.
    pub has_marks: bool,
    /// The `INFO PV` blocks, which the original Yixin-Board would take for moves.
    pub has_blocks: bool,
}

impl Style {
    pub fn of(settings: &Settings, size: Size) -> Self {
        let detail = settings.limit(Key::ShowDetail).unwrap_or(0);
        let notation = if settings.is_dialect { Notation::Yixin(size) } else { Notation::Plain };
        Self { notation, has_marks: detail & 1 != 0, has_blocks: detail & 2 != 0 }
    }

    pub fn without_marks(self) -> Self {
        Self { has_marks: false, has_blocks: false, ..self }
    }
}

/// The reporting of one search.
pub(super) struct Report {
    style: Style,
    logged: Duration,
    /// The database may change them after the last iteration.
    logged_lines: Vec<Line>,
    marked: Duration,
    /// Moves that are already marked as losing.
    losing: Vec<Point>,
}

impl Report {
    pub fn new(style: Style) -> Self {
        Self { style, logged: Duration::ZERO, logged_lines: Vec::new(), marked: Duration::ZERO, losing: Vec::new() }
    }

    /// Tells of an iteration, unless the last one was told a moment ago.
    pub fn progress(&mut self, output: &mut ReplyWriter<impl Write>, analysis: &Analysis) {
        let is_log_due = analysis.elapsed >= self.logged + LOG_INTERVAL;
        if is_log_due || analysis.elapsed >= self.marked + MARK_INTERVAL {
            self.marked = analysis.elapsed;
            self.mark(output, analysis);
        }
        if is_log_due {
            (self.logged, self.logged_lines) = (analysis.elapsed, analysis.lines.clone());
            self.log(output, analysis, PROGRESS_LINES);
        }
    }

    /// Tells of the result, unless it has just been told in full as the last iteration.
    pub fn finish(mut self, output: &mut ReplyWriter<impl Write>, analysis: &Analysis) {
        let is_told = self.logged == analysis.elapsed && self.logged_lines == analysis.lines;
        if !is_told || analysis.lines.len() > PROGRESS_LINES {
            self.mark(output, analysis);
            self.log(output, analysis, usize::MAX);
        }
    }

    /// The best line comes last, since pygomo-lib takes the last message for the result.
    fn log(&self, output: &mut ReplyWriter<impl Write>, analysis: &Analysis, most: usize) {
        for rank in (0..analysis.lines.len().min(most)).rev() {
            output.send(Reply::Search { analysis, rank, notation: self.style.notation });
        }
    }

    fn mark(&mut self, output: &mut ReplyWriter<impl Write>, analysis: &Analysis) {
        if self.style.has_marks {
            output.send(Reply::Realtime(Realtime::Refresh));
            for line in &analysis.lines {
                if matches!(line.score, Score::Loss(_)) && !self.losing.contains(&line.moves[0]) {
                    self.losing.push(line.moves[0]);
                    output.send(Reply::Realtime(Realtime::Lose(line.moves[0])));
                }
            }
            output.send(Reply::Realtime(Realtime::Best(analysis.best())));
            output.send(Reply::Realtime(Realtime::Value(analysis.score().as_number())));
            output.send(Reply::Realtime(Realtime::Line(&analysis.lines[0].moves, self.style.notation)));
        }
        if self.style.has_blocks {
            (0..analysis.lines.len()).for_each(|rank| output.send(Reply::Block { analysis, rank }));
        }
    }
}
