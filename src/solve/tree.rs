//! The open part of a proof with quiet moves, grown best first.
//!
//! Each position carries an estimate of the nodes that proving it will take: the least over the attacker's plans, and
//! the sum over the replies to a plan. The next job is always the hardest reply to the cheapest plan. A position that
//! is won leaves the tree, and only its strategy stays.

use std::collections::HashMap;

use super::k;
use super::strategy::{Answer, Strategy};
use super::worker::{Finding, Job, breadth, effort};
use crate::board::{Board, Cell, CellSet};
use crate::eval::Evaluator;
use crate::game::{Point, Position, Symmetry};
use crate::search::value::{Value, is_loss, is_win, plies_to_five};

pub(super) const HOPELESS: f32 = f32::INFINITY;

/// A move, or `None` for a pass.
pub(super) type Turn = Option<Cell>;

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
pub(super) struct Attack {
    hint: Option<Strategy>,
    plans: Vec<Plan>,
    /// How often it has been studied.
    level: u32,
    is_busy: bool,
    /// Whether every move worth a thought is among the plans.
    is_exhausted: bool,
    /// The nodes spent on it and below it.
    work: u64,
    pub(super) cost: f32,
}

/// A move of the attacker, and how far the answers to the replies have got.
pub(super) struct Plan {
    play: Turn,
    /// What the whole plan was expected to cost, by the value of its move.
    prior: f32,
    value: Value,
    guide: Option<Strategy>,
    otherwise: Option<Strategy>,
    answers: Vec<Answer>,
    /// The pass alone until it is answered. Then the other replies, the likeliest first.
    open: Vec<Reply>,
    replies: usize,
    work: u64,
    pub(super) cost: f32,
}

struct Reply {
    turn: Turn,
    is_four: bool,
    key: Option<u64>,
    attack: Attack,
}

/// A job, and the turns that lead to it.
pub(super) type Errand = (Vec<Turn>, Job);

pub(super) struct Won {
    pub(super) strategy: Strategy,
    critical: Option<CellSet>,
}

impl Attack {
    /// The next job below this position. `path` and `position` are left at that job.
    pub(super) fn next_job(&mut self, path: &mut Vec<Turn>, position: &Position) -> Option<Job> {
        if !self.is_busy && self.needs_study(path.is_empty()) {
            self.is_busy = true;
            return Some(Job { position: position.clone(), ply: path.len(), hint: self.hint.clone(), level: self.level });
        }
        let plan = self.plans.iter_mut().filter(|plan| plan.cost < HOPELESS).min_by(|a, b| a.rank().total_cmp(&b.rank()))?;
        path.push(plan.play);
        let job = plan.next_job(path, &after(position, plan.play));
        if job.is_none() {
            path.pop();
        }
        job
    }

    /// A position is studied again when the work below it has grown, since a better move would save the most there.
    fn needs_study(&self, is_root: bool) -> bool {
        let is_stuck = self.plans.iter().all(|plan| plan.cost == HOPELESS);
        let patience = if is_root { k(19) } else { k(18) * (k(20)).powi(self.level as i32) };
        self.level == 0 || (is_root || !self.is_exhausted) && !(self.is_exhausted && is_stuck) && (is_stuck || self.plans.iter().map(|plan| plan.work).sum::<u64>() as f32 + k(30) * self.cost.min(k(31) * effort(self.level) as f32) > patience * effort(self.level) as f32)
    }

    /// Takes in what the job at the end of `path` found.
    pub(super) fn report(&mut self, path: &[Turn], position: &Position, found: (Finding, u64), known: &mut Known) -> Option<Won> {
        self.work += found.1;
        let won = match (path, found.0) {
            ([], Finding::Win(strategy, critical)) => Some(Won { strategy, critical: critical.map(|cells| *cells) }),
            ([], Finding::Moves(moves)) => {
                self.adopt(&moves, position, known);
                None
            }
            ([play, rest @ ..], finding) => {
                let plan = self.plans.iter_mut().find(|plan| plan.play == *play)?;
                let won = plan.report(rest, &after(position, *play), (finding, found.1), known);
                if won.is_some() && k(29) > 0.0 {
                    eprintln!("PLAN {} {} {} {} {} {}", position, plan.value, plan.work, self.work, self.level, won.as_ref().unwrap().order());
                }
                won.map(|strategy| Won { strategy, critical: None })
            }
        };
        let cheapest = self.plans.iter().fold(HOPELESS, |least, plan| least.min(plan.cost));
        self.cost = if self.is_exhausted { cheapest } else { cheapest.min(1e6 * effort(self.level) as f32) };
        if let Some(Won { strategy, .. }) = &won
            && self.work >= 2 * effort(0)
            && known.wins.insert(Board::key_of(position), strategy.clone()).is_none()
        {
            known.fresh.push((position.clone(), strategy.clone()));
        }
        won
    }

    fn adopt(&mut self, moves: &[(Cell, Value)], position: &Position, known: &Known) {
        self.is_exhausted = moves.len() < breadth(self.level) || moves.iter().any(|&(_, value)| is_loss(value));
        (self.is_busy, self.level) = (false, self.level + 1);
        // A move that has dropped out of the list is no better than the last one in it.
        let worst = moves.iter().map(|&(_, value)| prior(value)).fold(0.0, f32::max);
        self.plans.iter_mut().for_each(|plan| plan.prior = plan.prior.max(worst));
        for &(cell, value) in moves {
            let guide = self.hint.clone().filter(|hint| hint.play() == Some(cell) && hint.order() > 2);
            let prior = prior(value) * if guide.is_some() { k(21) } else { 1.0 };
            match self.plans.iter_mut().find(|plan| plan.play.is_some_and(|play| is_same(position, play, cell))) {
                Some(plan) => plan.prior = prior,
                None => self.plans.push(Plan { value, ..Plan::new(Some(cell), prior, guide) }),
            }
        }
        if known.has_loaded
            && self.level == 1
            && let Some(cell) = most_worked_on(position, known)
        {
            self.plans.retain(|plan| plan.play != Some(cell));
            self.plans.push(Plan::new(Some(cell), 1.0, None));
        }
        self.plans.iter_mut().for_each(Plan::reckon);
    }

    /// The best value that the last study found.
    pub(super) fn value(&self) -> Option<Value> {
        self.plans.iter().map(|plan| plan.value).max()
    }

    pub(super) fn cheapest_plan(&self) -> Option<&Plan> {
        self.plans.iter().min_by(|a, b| a.rank().total_cmp(&b.rank()))
    }
}

impl Plan {
    pub(super) fn new(play: Turn, prior: f32, guide: Option<Strategy>) -> Self {
        let attack = Attack { hint: guide.as_ref().and_then(Strategy::otherwise).cloned(), ..Attack::default() };
        let open = vec![Reply { turn: None, is_four: false, key: None, attack }];
        Self { play, prior, value: 0, guide, otherwise: None, answers: Vec::new(), open, replies: 0, work: 0, cost: prior }
    }

    /// What plans are chosen by. Work already done on one counts in its favour.
    fn rank(&self) -> f32 {
        self.cost / (1.0 + k(22) * (self.work as f32 / effort(0) as f32).powf(k(23)))
    }

    pub(super) fn next_job(&mut self, path: &mut Vec<Turn>, position: &Position) -> Option<Job> {
        // Fours wait for the other answers, which mostly still hold after the block.
        let urgency = |reply: &Reply| match reply.attack.level {
            0 if reply.is_four => 0.0,
            0 => HOPELESS,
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
    pub(super) fn report(&mut self, path: &[Turn], position: &Position, found: (Finding, u64), known: &mut Known) -> Option<Strategy> {
        self.work += found.1;
        let (&turn, rest) = path.split_first()?;
        let index = self.open.iter().position(|reply| reply.turn == turn)?;
        if let Some(Won { strategy, critical }) = self.open[index].attack.report(rest, &after(position, turn), found, known) {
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
        let legal: CellSet = critical.unwrap_or(*board.empty()).iter().filter(|&cell| !board.is_foul(us, cell)).collect();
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
                    let attack = Attack { hint: named.or((!is_four).then_some(&otherwise)).cloned(), ..Attack::default() };
                    self.open.push(Reply { turn: Some(cell), is_four, key: Some(board.key_after(cell)), attack });
                }
            }
        }
        (self.replies, self.otherwise) = (self.open.len(), Some(otherwise));
    }

    fn reckon(&mut self) {
        let studied: f32 = self.open.iter().map(|reply| reply.attack.cost).sum();
        let unstudied = self.open.iter().filter(|reply| reply.attack.level == 0).count() as f32;
        self.cost = match self.otherwise {
            None => self.prior.max(k(24) * studied),
            Some(_) => studied + self.prior * (unstudied / self.replies.max(1) as f32).powi(4) + unstudied * k(25),
        };
    }

    pub(super) fn play(&self) -> Turn {
        self.play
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
fn prior(value: Value) -> f32 {
    match value {
        _ if is_loss(value) => HOPELESS,
        _ if is_win(value) => 200.0 * plies_to_five(value) as f32,
        _ => k(26) * (((k(27) - value as f32) / k(28)).max(-3.0)).exp(),
    }
}

/// The move under which the most replies are known to lose.
fn most_worked_on(position: &Position, known: &Known) -> Option<Cell> {
    let mut board = Board::new(position);
    let counts = (*board.empty()).iter().collect::<Vec<_>>().into_iter().map(|cell| {
        board.make(cell);
        let count = board.empty().iter().filter(|&reply| known.wins.contains_key(&board.key_after(reply))).count();
        board.undo();
        (count, cell)
    });
    counts.filter(|&(count, cell)| count > 0 && position.is_legal(cell.into())).max_by_key(|&(count, _)| count).map(|best| best.1)
}

fn is_same(position: &Position, one: Cell, other: Cell) -> bool {
    Symmetry::equates(position, one.into(), other.into())
}

pub(super) fn after(position: &Position, turn: Turn) -> Position {
    let mut next = position.clone();
    if let Some(cell) = turn {
        next.place(Point::from(cell), position.to_move()).expect("the tree plays on empty points");
    }
    next.set_to_move(!position.to_move());
    next
}
