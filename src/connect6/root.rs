//! The root of the search: the turns that need none, the list of the others, and their lines.

use super::analysis::{Analysis, Line};
use super::board::Board;
use super::position::Position;
use super::search::{INFINITY, Node, Search, looks_won, unproved};
use super::selectivity::{ROOT_WIDTH, width};
use super::threats::{Threats, Turn};
use super::turns::{Stones, Turns};
use super::weights::Tables;
use crate::budget::Budget;
use crate::engine::Score;
use crate::eval::NAT;
use crate::game::Point;
use crate::random::Random;
use crate::search::value::{ONE_PLY, Value, is_loss, is_win, win_in};

/// The root's VCDT gets one part in this many of the limits, and no more than these nodes.
const VCDT_SHARE: (usize, u64) = (5, 50_000);
/// How often an iteration in which all turns lose looks further, by a nat each time.
const WIDENINGS: i32 = 3;
/// A likely loss is believed from this depth on.
const SETTLED_DEPTH: i32 = 12;

struct RootTurn {
    turn: Turn,
    neg_log_policy: i32,
    value: Value,
}

pub(super) struct Root<'a> {
    pub(super) search: Search<'a>,
    position: &'a Position,
    board: Board<'a>,
    threats: Threats,
    /// Best first.
    turns: Vec<RootTurn>,
    /// Of the last iteration.
    depth: i32,
}

fn points([first, second]: Turn) -> Vec<Point> {
    if first == second { vec![first.into()] } else { vec![first.into(), second.into()] }
}

impl<'a> Root<'a> {
    pub(super) fn new(search: Search<'a>, position: &'a Position, tables: &'a Tables) -> Self {
        let board = Board::new(position, tables);
        Self {
            search,
            position,
            threats: Threats::of(&board.windows, !board.mover),
            board,
            turns: Vec::new(),
            depth: 0,
        }
    }

    pub(super) fn analysis(&self, lines: Vec<Line>, depth: u32) -> Analysis {
        Analysis { lines, depth, nodes: self.search.meter.nodes(), elapsed: self.search.meter.budget.elapsed() }
    }

    /// Whether every stone that is due must block.
    fn is_forced(&self) -> bool {
        self.threats.count() == self.position.due()
    }

    pub(super) fn is_only_turn(&self) -> bool {
        self.is_forced() && self.turns.len() == 1
    }

    /// Whether more depth would change nothing in the best lines.
    pub(super) fn is_settled(&self, lines: usize) -> bool {
        let is_lost =
            |value: Value| is_loss(value) && self.is_forced() || looks_won(-value) && self.depth >= SETTLED_DEPTH;
        self.turns.iter().take(lines).all(|known| is_win(known.value) || is_lost(known.value))
    }

    /// The first stone, a six, a lost cause or a VCDT.
    pub(super) fn at_once(&mut self, budget: Budget<'a>) -> Option<Line> {
        let (board, due) = (&self.board, self.position.due());
        // GUIs expect every stone that is due, even where fewer would do.
        let whole = |mut turn: Vec<Point>| {
            turn.extend(board.empty_cells().map(Point::from).find(|spare| !turn.contains(spare)));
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

    /// Adds the turns that this iteration should try with `extra` width, or as many as the lines need.
    pub(super) fn widen(&mut self, lines: usize, extra: i32) {
        let (history, known) = (&self.search.history, self.turns.len());
        let first = if self.is_forced() { INFINITY } else { width(self.depth * ONE_PLY, false) + ROOT_WIDTH + extra };
        for most in (first..=INFINITY).step_by(NAT as usize).take(30) {
            let found: Vec<_> = if self.position.due() == 1 {
                let (head, blocks) = (self.board.second_head(), self.threats.single_blocks());
                let mut stones = Stones::rank(&self.board, head, history, self.is_forced().then_some(&blocks));
                std::iter::from_fn(|| stones.next(most)).map(|(cell, unlikely)| ([cell; 2], unlikely)).collect()
            } else {
                let mut turns = Turns::new(&self.board, &self.threats, history);
                std::iter::from_fn(|| turns.next(history, most)).collect()
            };
            for (turn @ [first, second], neg_log_policy) in found {
                if self.turns.iter().all(|known| known.turn != turn && known.turn != [second, first]) {
                    self.turns.push(RootTurn {
                        turn,
                        neg_log_policy,
                        value: self.turns.last().map_or(0, |last| last.value),
                    });
                }
            }
            if self.turns.len() >= lines {
                break;
            }
        }
        self.turns[known..].sort_by_key(|turn| turn.neg_log_policy);
    }

    /// Drawn more evenly than the policy has it, since the search also tries unlikely turns.
    pub(super) fn likely_turn(&mut self, random: &mut Random) -> Vec<Point> {
        self.widen(8, NAT);
        // The Gumbel-max trick draws from a softmax without summing it.
        let noisy = |known: &RootTurn| {
            (known.neg_log_policy + ((-random.fraction().ln()).ln() * 1.5 * NAT as f32) as i32, known.turn)
        };
        self.turns.iter().map(noisy).min().map(|(_, turn)| points(turn)).unwrap_or_default()
    }

    /// One iteration. If it is cut short, the turns that it has shown to be better still count.
    pub(super) fn deepen(&mut self, depth: i32, lines: usize) {
        self.depth = depth;
        self.widen(lines, 0);
        let is_forced = self.is_forced();
        let node = Node {
            depth: (depth - i32::from(is_forced)) * ONE_PLY,
            ply: 0,
            alpha: -INFINITY,
            beta: INFINITY,
            is_forced,
        };
        let (mut index, mut widenings) = (0, 0);
        while let Some(&RootTurn { turn, neg_log_policy, .. }) = self.turns.get(index) {
            let best = if index < lines { -INFINITY } else { self.turns[lines - 1].value };
            // The best of earlier iterations stay near the top, and are not reduced.
            let neg_log_policy = neg_log_policy.min(index as i32 * NAT);
            let value = self.search.try_turn(&self.board, turn, &node, best, neg_log_policy);
            if self.search.meter.stopped {
                return;
            } else if value > best {
                self.turns[index].value = value;
                let place = self.turns[..index.min(lines)].partition_point(|known| known.value >= value);
                self.turns[place..=index].rotate_right(1);
            }
            index += 1;
            while index == self.turns.len() && looks_won(-self.turns[0].value) && widenings < WIDENINGS {
                widenings += 1;
                self.widen(lines, widenings * NAT);
            }
        }
    }

    pub(super) fn lines(&self, count: usize) -> Vec<Line> {
        let line = |(rank, &RootTurn { value, turn, .. }): (usize, &RootTurn)| {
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
            self.line(if rank == 0 && is_loss(value) && !self.is_forced() { unproved(value) } else { value }, turns)
        };
        self.turns.iter().take(count).enumerate().map(line).collect()
    }

    /// A line goes on to the six, where one is left to make.
    fn line(&self, value: Value, mut turns: Vec<Turn>) -> Line {
        let end = turns.iter().fold(self.board, |board, &turn| board.after(turn));
        turns.extend(Threats::of(&end.windows, end.mover).six());
        Line { score: Score::of(value), turns: turns.into_iter().map(points).collect() }
    }
}
