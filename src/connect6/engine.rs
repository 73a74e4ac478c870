//! The door to Connect6's search: a position and limits in, an analysis out.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::board::Board;
use super::position::Position;
use super::search::{Entry, INFINITY, LIKELY_WIN, Search, reduction, unproved};
use super::threats::{Threats, Turn};
use super::turns::Beam;
use super::vcdt::Vcdt;
use super::weights::Tables;
use crate::budget::Budget;
use crate::engine::Score;
use crate::game::Point;
use crate::limits::Limits;
use crate::meter::Meter;
use crate::search::value::{Value, is_loss, is_win, plies_to_five, win_in};

const ENTRIES: usize = 1 << 19;
const MAX_DEPTH: u32 = 30;
/// The root has as many turns as a node of this depth.
const ROOT_WIDTH: i32 = 7;
/// The root's VCDT gets one part in this many of the limits, and no more than these nodes.
const VCDT_SHARE: (usize, u64) = (4, 200_000);
/// For levels 1 to 9: the nodes, and the most that chance adds to an estimate.
const LEVELS: [(u64, usize); 9] =
    [(1, 900), (20, 700), (60, 500), (200, 350), (600, 250), (2000, 150), (6000, 100), (20_000, 60), (60_000, 30)];

/// A turn and the play that is expected after it. The plies of its score are turns.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) score: Score,
    /// Never empty.
    pub(crate) turns: Vec<Vec<Point>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    /// Best first; never empty.
    pub(crate) lines: Vec<Line>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl Analysis {
    pub(crate) fn best(&self) -> &[Point] {
        &self.lines[0].turns[0]
    }
}

pub(crate) struct Engine {
    tables: Arc<Tables>,
    entries: Vec<Entry>,
    vcdt: Vcdt,
    blur: (u64, usize),
}

impl Default for Engine {
    fn default() -> Self {
        Self::with(Tables::embedded(), ENTRIES)
    }
}

impl Engine {
    pub(crate) fn with(tables: Arc<Tables>, entries: usize) -> Self {
        Self { tables, entries: vec![Entry::default(); entries], vcdt: Vcdt::new(), blur: (0, 0) }
    }

    pub(crate) fn clear(&mut self) {
        self.entries.fill(Entry::default());
        self.vcdt = Vcdt::new();
    }

    /// The best turn at a level from 1 to 10.
    pub(crate) fn choose(
        &mut self,
        position: &Position,
        limits: &Limits,
        level: u8,
        seed: u64,
        stop: &AtomicBool,
    ) -> Result<Analysis> {
        let Some(&(nodes, blur)) = LEVELS.get(usize::from(level).saturating_sub(1)) else {
            return self.analyze(position, limits, stop, |_| {});
        };
        self.clear();
        self.blur = (seed, blur);
        let analysis = self.analyze(
            position,
            &Limits { nodes: Some(limits.nodes.map_or(nodes, |most| most.min(nodes))), ..limits.clone() },
            stop,
            |_| {},
        );
        self.blur = (0, 0);
        self.clear();
        analysis
    }

    /// It fails only if the game is over. With one line, a forced turn or a proved win ends it at once.
    pub(crate) fn analyze(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        mut report: impl FnMut(&Analysis),
    ) -> Result<Analysis> {
        ensure!(position.outcome().is_none(), "the game is over");
        let (budget, board, lines) = (Budget::start(limits, stop), Board::new(position), limits.lines.max(1));
        let Self { tables, entries, vcdt, blur } = self;
        let search = Search { tables, entries, vcdt, meter: Meter::new(budget, None), blur: *blur, danger: Vec::new() };
        let mut root =
            Root { search, position, threats: Threats::of(&board.windows, !board.mover), board, turns: Vec::new() };
        if let Some(line) = root.at_once(budget).filter(|line| lines == 1 || line.turns.len() <= 2) {
            return Ok(root.analysis(vec![line], 0));
        }

        root.widen(&[]);
        let mut analysis = root.analysis(root.lines(lines), 0);
        let is_game = budget.soft_time.is_some();
        for depth in 1..=budget.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH) {
            root.deepen(depth as i32, lines);
            analysis = root.analysis(root.lines(lines), depth - u32::from(root.search.meter.stopped));
            report(&analysis);
            let is_settled =
                root.turns.iter().take(lines).all(|&(value, _)| is_win(value) || value < -LIKELY_WIN / 2 && depth > 4);
            // In a game, an iteration that begins so late would seldom end.
            let is_late = is_game && (root.turns.len() == 1 || budget.elapsed() > budget.time / 2);
            if root.search.meter.stopped || is_settled || is_late {
                break;
            }
        }
        Ok(analysis)
    }
}

struct Root<'a> {
    search: Search<'a>,
    position: &'a Position,
    board: Board,
    threats: Threats,
    /// Best first.
    turns: Vec<(Value, Turn)>,
}

fn points([first, second]: Turn) -> Vec<Point> {
    if first == second { vec![first.into()] } else { vec![first.into(), second.into()] }
}

impl<'a> Root<'a> {
    fn analysis(&self, lines: Vec<Line>, depth: u32) -> Analysis {
        Analysis { lines, depth, nodes: self.search.meter.nodes(), elapsed: self.search.meter.budget.elapsed() }
    }

    /// The first stone, a six, a lost cause or a VCDT.
    fn at_once(&mut self, budget: Budget<'a>) -> Option<Line> {
        let (board, due) = (&self.board, self.position.due());
        // GUIs expect every stone that is due, even where fewer would do.
        let whole = |mut turn: Vec<Point>| {
            turn.extend(board.points().map(|(cell, ..)| cell.into()).find(|spare| !turn.contains(spare)));
            turn.truncate(due);
            turn
        };
        if self.position.stones().next().is_none() {
            return Some(Line { score: Score::Estimate(0), turns: vec![vec![Position::size().centre()]] });
        } else if let Some(six) =
            Threats::of(&board.windows, board.mover).six().map(points).filter(|six| six.len() <= due)
        {
            return Some(Line { score: Score::Win(1), turns: vec![whole(six)] });
        } else if self.threats.count() > due {
            let blocks = &points(self.threats.futile_block())[..due];
            let left = blocks.iter().fold(self.threats.clone(), |left, &block| left.after(block.into()));
            return Some(Line {
                score: Score::Loss(2),
                turns: [blocks.to_vec()].into_iter().chain(left.six().map(points)).collect(),
            });
        } else if due == 1 {
            return None;
        }
        self.search.meter.budget = budget.share(0, VCDT_SHARE.0);
        let win = self.search.vcdt.find(&board.windows, board.mover, VCDT_SHARE.1, 1, &mut self.search.meter);
        (self.search.meter.budget, self.search.meter.stopped) = (budget, false);
        win.map(|win| self.line(win_in(2 * win.len() as i32 + 1), win.into_iter().rev().flatten().collect()))
    }

    /// Adds the turns that it does not have yet, and tells whether there were any.
    fn widen(&mut self, urgent: &[super::Cell]) -> bool {
        let (tables, count) = (self.search.tables, self.turns.len());
        let found = match self.position.due() {
            1 => Beam { firsts: 30, seconds: 0, urgent }.single_stones(&self.board, tables, &self.threats),
            _ => self.search.turns(&self.board, &self.threats, ROOT_WIDTH, urgent),
        };
        for turn @ [first, second] in found {
            if self.turns.iter().all(|known| known.1 != turn && known.1 != [second, first]) {
                self.turns.push((if count == 0 { 0 } else { -INFINITY }, turn));
            }
        }
        self.turns.len() > count
    }

    /// One iteration. If it is cut short, the turns that it has shown to be better still count.
    fn deepen(&mut self, depth: i32, lines: usize) {
        let (mut index, mut widenings) = (0, 0);
        while index < self.turns.len() {
            let (next, is_first) = (self.board.after(self.turns[index].1), index < lines);
            let alpha = if is_first { -INFINITY } else { self.turns[lines - 1].0 };
            let reduced = if alpha > -LIKELY_WIN / 2 { reduction(index.saturating_sub(lines)) } else { 0 };
            let value = self.search.try_turn(&next, [depth - 1, reduced], 0, [alpha, INFINITY], is_first);
            if self.search.meter.stopped {
                return;
            } else if value > alpha {
                self.turns[index].0 = value;
                let place = self.turns[..index.min(lines)].partition_point(|known| known.0 >= value);
                self.turns[place..=index].rotate_right(1);
            }
            index += 1;
            if index == self.turns.len() && self.turns[0].0 < -LIKELY_WIN / 2 && widenings < 3 {
                widenings += usize::from(self.widen(&self.search.danger.clone()));
            }
        }
    }

    fn lines(&self, count: usize) -> Vec<Line> {
        let is_complete = self.threats.count() == self.position.due();
        let line = |(rank, &(value, turn)): (usize, &(Value, Turn))| {
            let (mut turns, mut board) = (vec![turn], self.board.after(turn));
            while let Some(turn) = self
                .search
                .entry(&board)
                .and_then(|entry| entry.turn)
                .filter(|turn| turn.iter().all(|&cell| board.is_empty_at(cell)))
            {
                board = board.after(turn);
                turns.push(turn);
            }
            self.line(if rank == 0 && is_loss(value) && !is_complete { unproved(value) } else { value }, turns)
        };
        self.turns.iter().take(count).enumerate().map(line).collect()
    }

    /// A line goes on to the six, where one is left to make.
    fn line(&self, value: Value, mut turns: Vec<Turn>) -> Line {
        let end = turns.iter().fold(self.board.clone(), |board, &turn| board.after(turn));
        turns.extend(Threats::of(&end.windows, end.mover).six());
        let score = match value {
            _ if is_win(value) => Score::Win(plies_to_five(value)),
            _ if is_loss(value) => Score::Loss(plies_to_five(value)),
            _ => Score::Estimate(value),
        };
        Line { score, turns: turns.into_iter().map(points).collect() }
    }
}
