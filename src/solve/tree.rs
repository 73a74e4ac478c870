//! The AND/OR tree: the open part of a proof with quiet moves, grown best first.
//!
//! Each node carries an estimate of the nodes that proving it will take: in an [`OrNode`] the least over the attacker's
//! moves, and in an [`AndNode`] the sum over the replies. The next job is always the hardest reply to the cheapest move.
//! A position that is won leaves the tree, and only its strategy stays.

use std::collections::HashMap;

use super::offers::Offered;
use super::strategy::{Response, Strategy, order};
use super::study::{Finding, Job, breadth, effort};
use super::table::HOPELESS;
use crate::board::{Board, Cell, CellSet};
use crate::eval::Evaluator;
use crate::game::{Point, Position, Symmetry};
use crate::search::value::{Value, is_loss, is_win, plies_to_five};

/// A position is studied again once the work below it, done and expected, is this many times what the study takes.
const PATIENCE: f32 = 15.0;
/// Each round of study is less likely than the last to find a better move.
const PATIENCE_GROWTH: f32 = 1.3;
/// The position that was asked about has less patience, up to the round at which puzzles are solved.
const ROOT_PATIENCE: f32 = 2.0;
const PUZZLE_ROUND: u32 = 4;
/// Each move deeper makes an estimate this much dearer, or the search would follow a spent attack to the board's edge.
const DEPTH_FACTOR: f32 = 1.3;
/// The share of its cost that is expected of a move that won next door.
const GUIDED_COST: f32 = 0.2;

/// Proving a move takes at least this many times what its answer to a pass takes.
const PASS_FACTOR: f32 = 50.0;
/// The least that a reply takes.
const REPLY_COST: f32 = 100.0;

/// A move, or `None` for a pass.
pub(super) type MoveOrPass = Option<Cell>;

/// The won positions that were hard enough to remember, by their keys.
pub(super) struct Known<'a> {
    pub(super) wins: &'a mut HashMap<u64, Strategy>,
    /// Whether some came from a file, and so may lie under any move.
    pub(super) has_loaded: bool,
    /// Those that are still to be saved.
    pub(super) fresh: Vec<(Position, Strategy)>,
}

/// A position in which the attacker is to move.
#[derive(Default)]
pub(super) struct OrNode {
    pub(super) hint: Option<Strategy>,
    /// The moves that may not be played here, since they have been offered.
    barred: Option<Box<CellSet>>,
    children: Vec<AndNode>,
    /// How often it has been studied.
    pub(super) round: u32,
    pub(super) is_busy: bool,
    /// Whether every move worth a thought is among the moves tried.
    is_exhausted: bool,
    /// The nodes spent on it and below it.
    pub(super) work: u64,
    /// The best that the last study found.
    pub(super) value: Value,
    pub(super) cost: f32,
}

pub(super) struct Won {
    pub(super) strategy: Strategy,
    /// After a pass, the replies that need answers of their own, if that is known.
    pub(super) critical: Option<CellSet>,
}

impl OrNode {
    fn new(hint: Option<&Strategy>, barred: CellSet) -> Self {
        let hint = hint.filter(|hint| hint.play().is_none_or(|cell| !barred.contains(cell))).cloned();
        Self { hint, barred: (!barred.is_empty()).then(|| Box::new(barred)), ..Self::default() }
    }

    fn barred(&self) -> CellSet {
        self.barred.as_deref().copied().unwrap_or_default()
    }

    /// The next job below this position. `path` is left at that job.
    pub(super) fn next_job(&mut self, path: &mut Vec<MoveOrPass>, position: &Position) -> Option<Job> {
        if !self.is_busy && self.needs_study(path.is_empty()) {
            self.is_busy = true;
            return Some(Job {
                position: position.clone(),
                ply: path.len(),
                hint: self.hint.clone(),
                barred: self.barred(),
                round: self.round,
            });
        }
        let child = self
            .children
            .iter_mut()
            .filter(|child| child.cost < HOPELESS)
            .min_by(|a, b| a.rank().total_cmp(&b.rank()))?;
        path.push(child.play);
        let job = child.next_job(path, &after(position, child.play));
        if job.is_none() {
            path.pop();
        }
        job
    }

    /// A position is studied again when the work below it has grown, since a better move would save the most there.
    fn needs_study(&self, is_root: bool) -> bool {
        let is_stuck = self.children.iter().all(|child| child.cost == HOPELESS);
        if self.round == 0 || is_stuck {
            return !self.is_exhausted;
        }
        let patience = match is_root && self.round <= PUZZLE_ROUND {
            true => ROOT_PATIENCE,
            false => PATIENCE * PATIENCE_GROWTH.powi(self.round as i32),
        };
        let work = self.children.iter().map(|child| child.work).sum::<u64>() as f32 + self.cost;
        (is_root || !self.is_exhausted) && work > patience * effort(self.round) as f32
    }

    /// Takes in what the job at the end of `path` found.
    pub(super) fn take_in(
        &mut self,
        path: &[MoveOrPass],
        position: &Position,
        found: (Finding, u64),
        known: &mut Known,
    ) -> Option<Won> {
        self.work += found.1;
        let won = match (path, found.0) {
            ([], Finding::Win(strategy, critical)) => Some(Won { strategy, critical: critical.map(|cells| *cells) }),
            ([], Finding::Moves(moves)) => {
                self.adopt(&moves, position, known);
                None
            }
            ([play, rest @ ..], finding) => {
                let child = self.children.iter_mut().find(|child| child.play == *play)?;
                let won = child.take_in(rest, &after(position, *play), (finding, found.1), known);
                won.map(|strategy| Won { strategy, critical: None })
            }
        };
        let cheapest = DEPTH_FACTOR * self.children.iter().fold(HOPELESS, |least, child| least.min(child.cost));
        // A move that is not among the moves tried yet may still win.
        self.cost = if self.is_exhausted { cheapest } else { cheapest.min(1e6 * effort(self.round) as f32) };
        if let Some(Won { strategy, .. }) = &won
            && self.barred.is_none()
            && self.work >= 2 * effort(0)
            && known.wins.insert(Board::key_of(position), strategy.clone()).is_none()
        {
            known.fresh.push((position.clone(), strategy.clone()));
        }
        won
    }

    fn adopt(&mut self, moves: &[(Cell, Value)], position: &Position, known: &Known) {
        self.is_exhausted = moves.len() < breadth(self.round) || moves.iter().any(|&(_, value)| is_loss(value));
        (self.is_busy, self.round) = (false, self.round + 1);
        self.value = moves.iter().map(|&(_, value)| value).max().unwrap_or(0);
        // A move that has dropped out of the list is no better than the last one in it.
        let worst = moves.iter().map(|&(_, value)| prior(value)).fold(0.0, f32::max);
        self.children.iter_mut().for_each(|child| child.prior = child.prior.max(worst));
        for &(cell, value) in moves {
            let guide = self.hint.clone().filter(|hint| hint.play() == Some(cell) && hint.order() > order::VCT);
            let prior = prior(value) * if guide.is_some() { GUIDED_COST } else { 1.0 };
            match self
                .children
                .iter_mut()
                .find(|child| child.play.is_some_and(|play| Symmetry::equates(position, play.into(), cell.into())))
            {
                Some(child) => child.prior = prior,
                None => self.children.push(AndNode::new(Some(cell), prior, guide)),
            }
        }
        if known.has_loaded
            && self.round == 1
            && let Some(cell) = most_worked_on(position, self.barred(), known)
        {
            self.children.retain(|child| child.play != Some(cell));
            self.children.push(AndNode::new(Some(cell), 1.0, None));
        }
        self.children.iter_mut().for_each(AndNode::reckon);
    }

    pub(super) fn cheapest_move(&self) -> Option<&AndNode> {
        self.children.iter().min_by(|a, b| a.rank().total_cmp(&b.rank()))
    }
}

/// The move under which the most replies are known to lose.
fn most_worked_on(position: &Position, barred: CellSet, known: &Known) -> Option<Cell> {
    let mut board = Board::new(position);
    let counts = (*board.empty() - barred).iter().collect::<Vec<_>>().into_iter().map(|cell| {
        board.make(cell);
        let count = board.empty().iter().filter(|&reply| known.wins.contains_key(&board.key_after(reply))).count();
        board.undo();
        (count, cell)
    });
    counts
        .filter(|&(count, cell)| count > 0 && position.is_legal(cell.into()))
        .max_by_key(|&(count, _)| count)
        .map(|best| best.1)
}

/// One move of the attacker, and how far the answers to its replies have got.
pub(super) struct AndNode {
    pub(super) play: MoveOrPass,
    /// What proving the move was expected to cost, by its value.
    pub(super) prior: f32,
    /// A strategy that began with this move in a position like this one.
    guide: Option<Strategy>,
    offered: Offered,
    otherwise: Option<Strategy>,
    answers: Vec<Response>,
    /// The pass alone until it is answered. Then the other replies, the likeliest first.
    open: Vec<Defence>,
    replies: usize,
    pub(super) work: u64,
    pub(super) cost: f32,
}

struct Defence {
    turn: MoveOrPass,
    is_four: bool,
    key: Option<u64>,
    node: OrNode,
}

impl AndNode {
    pub(super) fn new(play: MoveOrPass, prior: f32, guide: Option<Strategy>) -> Self {
        Self { play, prior, cost: prior, ..Self::offering(guide, Offered::default()) }
    }

    /// A position that is to be won again, by other moves than those that were offered.
    pub(super) fn offering(guide: Option<Strategy>, offered: Offered) -> Self {
        let node = OrNode::new(guide.as_ref().and_then(Strategy::otherwise), offered.against(None));
        let (open, answers) = (vec![Defence { turn: None, is_four: false, key: None, node }], Vec::new());
        Self { play: None, prior: 0.0, guide, offered, otherwise: None, answers, open, replies: 0, work: 0, cost: 0.0 }
    }

    /// What moves are chosen by. Work already done on one counts in its favour.
    pub(super) fn rank(&self) -> f32 {
        self.cost / (1.0 + 0.5 * (self.work as f32 / effort(0) as f32).sqrt().sqrt())
    }

    pub(super) fn next_job(&mut self, path: &mut Vec<MoveOrPass>, position: &Position) -> Option<Job> {
        // Fours wait for the other answers, which mostly still hold after the block.
        let urgency = |reply: &Defence| match reply.node.round {
            0 if reply.is_four => 0.0,
            0 => f32::INFINITY,
            _ => reply.node.cost,
        };
        let mut order: Vec<_> = (0..self.open.len()).collect();
        order.sort_by(|&a, &b| urgency(&self.open[b]).total_cmp(&urgency(&self.open[a])));
        for index in order {
            let Defence { turn, is_four, node, .. } = &mut self.open[index];
            if node.is_busy && node.round == 0 {
                continue;
            }
            let position = after(position, *turn);
            if *is_four && node.round == 0 && node.hint.is_none() {
                let block = Board::new(&position).blocks().iter().next();
                node.hint = Some(Strategy::new(block, self.answers.clone(), self.otherwise.clone()));
            }
            path.push(*turn);
            if let Some(job) = node.next_job(path, &position) {
                return Some(job);
            }
            path.pop();
        }
        None
    }

    /// Takes in what a job found, and returns the strategy once every reply has its answer.
    pub(super) fn take_in(
        &mut self,
        path: &[MoveOrPass],
        position: &Position,
        found: (Finding, u64),
        known: &mut Known,
    ) -> Option<Strategy> {
        self.work += found.1;
        let (&turn, rest) = path.split_first()?;
        let index = self.open.iter().position(|reply| reply.turn == turn)?;
        if let Some(Won { strategy, critical }) =
            self.open[index].node.take_in(rest, &after(position, turn), found, known)
        {
            self.open.remove(index);
            match turn {
                Some(cell) => self.answers.push(Response::Strategy(cell, strategy)),
                None => self.open_replies(position, strategy, critical),
            }
        }
        self.open.retain(|reply| {
            let won = reply.turn.zip(reply.key.and_then(|key| known.wins.get(&key)));
            self.answers.extend(won.map(|(cell, strategy)| Response::Strategy(cell, strategy.clone())));
            won.is_none()
        });
        self.reckon();
        self.open.is_empty().then(|| Strategy::new(self.play, std::mem::take(&mut self.answers), self.otherwise.take()))
    }

    fn open_replies(&mut self, position: &Position, otherwise: Strategy, critical: Option<CellSet>) {
        let (board, us) = (Board::new(position), position.to_move());
        let legal = board.legal(critical.unwrap_or(*board.empty()) | self.offered.replies_with(otherwise.play()));
        let mut replies = Vec::new();
        Evaluator::new(&board).score_moves(&board, &legal, |cell, score| replies.push((score, cell)));
        replies.sort_by_key(|&(score, _)| -score);

        let (size, symmetries) = (position.size(), Symmetry::keeping(position).collect::<Vec<_>>());
        for (_, cell) in replies {
            let images = symmetries.iter().map(|symmetry| Cell::from(symmetry.apply(cell.into(), size)));
            match images.filter(|&image| legal.contains(image)).max_by_key(|image| image.bits()) {
                Some(image) if image != cell => self.answers.push(Response::Mirror(cell, image)),
                _ => {
                    let is_four = board.forcing(us).contains(cell);
                    let named = self.guide.as_ref().and_then(|guide| Response::to(guide.answers(), cell));
                    let node =
                        OrNode::new(named.or((!is_four).then_some(&otherwise)), self.offered.against(Some(cell)));
                    let key = node.barred.is_none().then(|| board.key_after(cell));
                    self.open.push(Defence { turn: Some(cell), is_four, key, node });
                }
            }
        }
        (self.replies, self.otherwise) = (self.open.len(), Some(otherwise));
    }

    pub(super) fn reckon(&mut self) {
        let studied: f32 = self.open.iter().map(|reply| reply.node.cost).sum();
        let unstudied = self.open.iter().filter(|reply| reply.node.round == 0).count() as f32;
        self.cost = match self.otherwise {
            None => self.prior.max(PASS_FACTOR * studied),
            Some(_) => studied + self.prior * (unstudied / self.replies.max(1) as f32).powi(4) + unstudied * REPLY_COST,
        };
        // A reply that has taken long will take as long again, however near its end it looks.
        self.cost = self.cost.max(self.open.iter().map(|reply| reply.node.work as f32).sum());
    }

    pub(super) fn set_prior(&mut self, value: Value) {
        self.prior = prior(value);
        self.reckon();
    }

    /// The replies that have no answer yet, the hardest first. Until the pass has one, the rest are not listed.
    pub(super) fn open(&self) -> Vec<(MoveOrPass, &OrNode)> {
        let mut open: Vec<_> = self.open.iter().map(|reply| (reply.turn, &reply.node)).collect();
        open.sort_by(|a, b| b.1.cost.total_cmp(&a.1.cost));
        open
    }
}

/// The nodes that a move usually takes when it has this value.
pub(super) fn prior(value: Value) -> f32 {
    match value {
        _ if is_loss(value) => HOPELESS,
        _ if is_win(value) => 200.0 * plies_to_five(value) as f32,
        _ => 200_000.0 * ((1800 - value) as f32 / 200.0).max(-3.0).exp(),
    }
}

pub(super) fn after(position: &Position, turn: MoveOrPass) -> Position {
    let mut next = position.clone();
    if let Some(cell) = turn {
        next.place(Point::from(cell), position.to_move()).expect("the tree plays on empty points");
    }
    next.set_to_move(!position.to_move());
    next
}
