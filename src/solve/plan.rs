//! One move of the attacker in the open part of a proof, and how far the answers to its replies have got.

use super::attack::{Attack, Known, Won};
use super::strategy::{Answer, Strategy};
use super::worker::{Finding, Job, effort};
use crate::board::{Board, Cell, CellSet};
use crate::eval::Evaluator;
use crate::game::{Point, Position, Symmetry};
use crate::search::value::{Value, is_loss, is_win, plies_to_five};

pub(super) const HOPELESS: f32 = f32::INFINITY;
/// A whole plan takes at least this many times what its answer to a pass takes.
const PASS_FACTOR: f32 = 50.0;
/// The least that a reply takes.
const REPLY_COST: f32 = 100.0;

/// A move, or `None` for a pass.
pub(super) type Turn = Option<Cell>;

pub(super) struct Plan {
    pub(super) play: Turn,
    /// What the whole plan was expected to cost, by the value of its move.
    pub(super) prior: f32,
    /// A strategy that began with this move in a position like this one.
    guide: Option<Strategy>,
    otherwise: Option<Strategy>,
    answers: Vec<Answer>,
    /// The pass alone until it is answered. Then the other replies, the likeliest first.
    open: Vec<Reply>,
    replies: usize,
    pub(super) work: u64,
    pub(super) cost: f32,
}

struct Reply {
    turn: Turn,
    is_four: bool,
    key: Option<u64>,
    attack: Attack,
}

impl Plan {
    pub(super) fn new(play: Turn, prior: f32, guide: Option<Strategy>) -> Self {
        let attack = Attack::new(guide.as_ref().and_then(Strategy::otherwise));
        let open = vec![Reply { turn: None, is_four: false, key: None, attack }];
        Self { play, prior, guide, otherwise: None, answers: Vec::new(), open, replies: 0, work: 0, cost: prior }
    }

    /// What plans are chosen by. Work already done on one counts in its favour.
    pub(super) fn rank(&self) -> f32 {
        self.cost / (1.0 + 0.5 * (self.work as f32 / effort(0) as f32).sqrt().sqrt())
    }

    pub(super) fn next_job(&mut self, path: &mut Vec<Turn>, position: &Position) -> Option<Job> {
        // Fours wait for the other answers, which mostly still hold after the block.
        let urgency = |reply: &Reply| match reply.attack.level {
            0 if reply.is_four => 0.0,
            0 => f32::INFINITY,
            _ => reply.attack.cost,
        };
        let mut order: Vec<_> = (0..self.open.len()).collect();
        order.sort_by(|&a, &b| urgency(&self.open[b]).total_cmp(&urgency(&self.open[a])));
        for index in order {
            let Reply { turn, is_four, attack, .. } = &mut self.open[index];
            if attack.is_busy && attack.level == 0 {
                continue;
            }
            let position = after(position, *turn);
            if *is_four && attack.level == 0 && attack.hint.is_none() {
                let block = Board::new(&position).blocks().iter().next();
                attack.hint = Some(Strategy::new(block, self.answers.clone(), self.otherwise.clone()));
            }
            path.push(*turn);
            if let Some(job) = attack.next_job(path, &position) {
                return Some(job);
            }
            path.pop();
        }
        None
    }

    /// Takes in what a job found, and returns the strategy once every reply has its answer.
    pub(super) fn take_in(
        &mut self,
        path: &[Turn],
        position: &Position,
        found: (Finding, u64),
        known: &mut Known,
    ) -> Option<Strategy> {
        self.work += found.1;
        let (&turn, rest) = path.split_first()?;
        let index = self.open.iter().position(|reply| reply.turn == turn)?;
        if let Some(Won { strategy, critical }) =
            self.open[index].attack.take_in(rest, &after(position, turn), found, known)
        {
            self.open.remove(index);
            match turn {
                Some(cell) => self.answers.push(Answer::Strategy(cell, strategy)),
                None => self.open_replies(position, strategy, critical),
            }
        }
        self.open.retain(|reply| {
            let won = reply.turn.zip(reply.key.and_then(|key| known.wins.get(&key)));
            self.answers.extend(won.map(|(cell, strategy)| Answer::Strategy(cell, strategy.clone())));
            won.is_none()
        });
        self.reckon();
        self.open.is_empty().then(|| Strategy::new(self.play, std::mem::take(&mut self.answers), self.otherwise.take()))
    }

    fn open_replies(&mut self, position: &Position, otherwise: Strategy, critical: Option<CellSet>) {
        let (board, us) = (Board::new(position), position.to_move());
        let legal = board.legal(critical.unwrap_or(*board.empty()));
        let mut replies = Vec::new();
        Evaluator::new(&board).score_moves(&board, &legal, |cell, score| replies.push((score, cell)));
        replies.sort_by_key(|&(score, _)| -score);

        let (size, symmetries) = (position.size(), Symmetry::keeping(position).collect::<Vec<_>>());
        for (_, cell) in replies {
            let images = symmetries.iter().map(|symmetry| Cell::from(symmetry.apply(cell.into(), size)));
            match images.filter(|&image| legal.contains(image)).max_by_key(|image| image.bits()) {
                Some(image) if image != cell => self.answers.push(Answer::Mirror(cell, image)),
                _ => {
                    let is_four = board.forcing(us).contains(cell);
                    let named = self.guide.as_ref().and_then(|guide| Answer::to(guide.answers(), cell));
                    let attack = Attack::new(named.or((!is_four).then_some(&otherwise)));
                    self.open.push(Reply { turn: Some(cell), is_four, key: Some(board.key_after(cell)), attack });
                }
            }
        }
        (self.replies, self.otherwise) = (self.open.len(), Some(otherwise));
    }

    pub(super) fn reckon(&mut self) {
        let studied: f32 = self.open.iter().map(|reply| reply.attack.cost).sum();
        let unstudied = self.open.iter().filter(|reply| reply.attack.level == 0).count() as f32;
        self.cost = match self.otherwise {
            None => self.prior.max(PASS_FACTOR * studied),
            Some(_) => studied + self.prior * (unstudied / self.replies.max(1) as f32).powi(4) + unstudied * REPLY_COST,
        };
        // A reply that has taken long will take as long again, however near its end it looks.
        self.cost = self.cost.max(self.open.iter().map(|reply| reply.attack.work as f32).sum());
    }

    pub(super) fn set_prior(&mut self, value: Value) {
        self.prior = prior(value);
        self.reckon();
    }

    /// The replies that have no answer yet, the hardest first. Until the pass has one, the rest are not listed.
    pub(super) fn open(&self) -> Vec<(Turn, &Attack)> {
        let mut open: Vec<_> = self.open.iter().map(|reply| (reply.turn, &reply.attack)).collect();
        open.sort_by(|a, b| b.1.cost.total_cmp(&a.1.cost));
        open
    }
}

/// The nodes that a plan usually takes when its move has this value.
pub(super) fn prior(value: Value) -> f32 {
    match value {
        _ if is_loss(value) => HOPELESS,
        _ if is_win(value) => 200.0 * plies_to_five(value) as f32,
        _ => 200_000.0 * ((1800 - value) as f32 / 200.0).max(-3.0).exp(),
    }
}

pub(super) fn after(position: &Position, turn: Turn) -> Position {
    let mut next = position.clone();
    if let Some(cell) = turn {
        next.place(Point::from(cell), position.to_move()).expect("the tree plays on empty points");
    }
    next.set_to_move(!position.to_move());
    next
}
