//! The questions that puzzles ask: the quickest win, a win of one kind, and every move that wins.

use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::quickest::{QuickestSearch, WinKind};
use super::solution::{Progress, Solution};
use super::solver::Solver;
use super::study::{Worker, effort};
use crate::board::{Board, Cell};
use crate::budget::{Budget, NEVER};
use crate::engine::{Engine, Score};
use crate::game::{Point, Position};
use crate::limits::Limits;
use crate::meter::Meter;

/// Every move is tried for wins of up to this many plies. Beyond it there are too many quiet moves.
const ALL_MOVES_PLIES: u16 = 9;
/// No search of this kind is sure to end, so it has this limit unless it is given one.
const DEFAULT_NODES: u64 = 20_000_000;
/// A move that a search gives less than this is no longer tried for a win.
const PROMISING: f64 = 0.7;
const TABLE_BYTES: usize = 32 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub(crate) kind: WinKind,
    pub(crate) wants_shortest: bool,
    pub(crate) wants_all: bool,
}

/// What was found of the mover's wins.
#[derive(Default)]
pub(crate) struct Answer {
    /// It is empty if no win was found.
    pub(crate) line: Vec<Point>,
    /// Whether the line runs to the five against the longest defence, and no win of the kind is quicker.
    pub(crate) is_shortest: bool,
    /// Whether it is known that there is no win of the kind.
    pub(crate) is_refuted: bool,
    pub(crate) winning_moves: Vec<Point>,
    /// Moves that look as if they win, with no proof yet.
    pub(crate) undecided_moves: Vec<Point>,
    pub(crate) nodes: u64,
}

struct Inquiry<'a> {
    position: &'a Position,
    kind: WinKind,
    budget: Budget<'a>,
    search: QuickestSearch<'a>,
    answer: Answer,
}

impl Query {
    /// Asks, with the solver's help for a win of any kind or for a proof. The limits are for both together.
    pub(crate) fn ask_with(
        self,
        solver: &mut Solver,
        position: &Position,
        limits: &Limits,
        wants_proof: bool,
        report: impl FnMut(&Progress),
    ) -> Result<(Option<Solution>, Answer)> {
        let budget = Budget::start(limits, &NEVER);
        let left = |nodes: u64| Limits {
            nodes: limits.nodes.map(|all| all.saturating_sub(nodes).max(1)),
            time: limits.time.map(|all| all.saturating_sub(budget.elapsed())),
            ..limits.clone()
        };
        if self.kind != WinKind::Any {
            let answer = self.ask(position, Vec::new(), limits, &NEVER)?;
            let is_due = wants_proof && !answer.line.is_empty();
            let solution = is_due.then(|| solver.solve_with(position, &left(answer.nodes), &NEVER, report));
            return Ok((solution.transpose()?, answer));
        }
        let solution = solver.solve_with(position, limits, &NEVER, report)?;
        let answer = match solution.claim() {
            Some(claim) if claim.winner() != Some(position.to_move()) => {
                Answer { is_refuted: true, ..Answer::default() }
            }
            _ => self.ask(position, solution.main_line(), &left(solution.nodes), &NEVER)?,
        };
        Ok((Some(solution), answer))
    }

    /// `known` is the line of a win that the solver has proved, or is empty.
    pub(crate) fn ask(
        self,
        position: &Position,
        known: Vec<Point>,
        limits: &Limits,
        stop: &AtomicBool,
    ) -> Result<Answer> {
        position.size().ensure_playable()?;
        let nodes = limits.nodes.or(limits.time.is_none().then_some(DEFAULT_NODES));
        let budget = Budget::start(&Limits { nodes, ..limits.clone() }, stop);
        let search = QuickestSearch::new(Board::new(position), Meter::new(Budget { depth: None, ..budget }, None));
        let answer = Answer { line: known, ..Answer::default() };
        let mut inquiry = Inquiry { position, kind: self.kind, budget, search, answer };

        inquiry.find_quick_win(budget.share(0, if self.wants_all { 2 } else { 1 }));
        if inquiry.answer.line.is_empty() && self.kind == WinKind::Vct {
            inquiry.answer.line = inquiry.vct(&mut Worker::new(position, TABLE_BYTES), None, 2);
        }
        if self.wants_shortest && !inquiry.answer.is_shortest && !inquiry.answer.line.is_empty() {
            inquiry.shorten(budget.share(inquiry.nodes(), if self.wants_all { 2 } else { 1 }));
        }
        if self.wants_all && !inquiry.answer.line.is_empty() {
            inquiry.find_all(self.wants_shortest)?;
        }
        Ok(Answer { nodes: inquiry.nodes(), ..inquiry.answer })
    }
}

impl<'a> Inquiry<'a> {
    fn nodes(&self) -> u64 {
        self.search.meter.nodes()
    }

    fn limit(&mut self, budget: Budget<'a>) {
        (self.search.meter.budget, self.search.meter.stopped) = (Budget { depth: None, ..budget }, false);
    }

    fn longest(&self) -> u16 {
        self.budget.depth.map_or(u16::MAX, |depth| (depth.min(1000) as u16 - 1) | 1).min(self.search.room())
    }

    /// Takes the first win of a kind among these lengths, if it is the only one so far or the quicker.
    fn deepen(&mut self, plies: impl Iterator<Item = u16>, kind: WinKind) -> bool {
        let found = plies.into_iter().find_map(|plies| self.search.line(plies, kind));
        found.map(|line| self.answer.line = line.into_iter().map(Point::from).collect()).is_some()
    }

    /// Looks for a short win, which is then the shortest, or else for a VCF.
    fn find_quick_win(&mut self, budget: Budget<'a>) {
        self.limit(budget);
        let longest = self.longest();
        self.answer.is_shortest = self.deepen((1..=longest.min(ALL_MOVES_PLIES)).step_by(2), self.kind);
        if self.answer.line.is_empty() {
            let vcf = self.search.first_line(longest);
            self.answer.line = vcf.into_iter().flatten().map(Point::from).collect();
            let is_exhausted = self.kind == WinKind::Vcf || longest <= ALL_MOVES_PLIES;
            self.answer.is_refuted = self.answer.line.is_empty() && is_exhausted && !self.search.meter.stopped;
        }
    }

    /// The VCFs are cheap to search, and bound the search for a VCT.
    fn shorten(&mut self, budget: Budget<'a>) {
        let (first, longest) = (ALL_MOVES_PLIES + 2, self.longest());
        self.limit(budget.share(self.nodes(), if self.kind == WinKind::Vcf { 1 } else { 2 }));
        let old = self.answer.line.clone();
        let has_vcf = self.search.attack(longest, WinKind::Vcf).is_some()
            && self.deepen((first..=longest).step_by(2), WinKind::Vcf);
        let last = if has_vcf { self.answer.line.len() as u16 } else { longest };
        let mut is_quickest = has_vcf;
        if self.kind != WinKind::Vcf {
            self.limit(budget);
            is_quickest = self.deepen((first..=last).step_by(2), WinKind::Vct);
        }
        self.answer.is_shortest =
            is_quickest && (self.kind != WinKind::Any || self.answer.line.len() == usize::from(first));
        if !is_quickest && old.len() < self.answer.line.len() {
            self.answer.line = old;
        }
    }

    /// The line of a VCT, if one part in so many of what is left finds one.
    fn vct(&mut self, worker: &mut Worker, first: Option<Cell>, parts: usize) -> Vec<Point> {
        let budget = self.budget.share(self.nodes(), parts);
        for round in 0.. {
            let left = Budget { nodes: budget.nodes.saturating_sub(self.nodes()), ..budget };
            let (strategy, nodes) = worker.vct(self.position, first, effort(round), left);
            self.search.meter.add(nodes);
            if let Some(strategy) = strategy {
                return strategy.main_line(|point| !self.position.is_empty_at(point));
            } else if nodes < effort(round) || budget.is_spent(self.nodes()) {
                // The search has run out of threats, or else out of time.
                let is_cut = budget.is_spent(self.nodes()) || nodes >= left.nodes;
                self.answer.undecided_moves.extend(first.filter(|_| is_cut).map(Point::from));
                break;
            }
        }
        Vec::new()
    }

    /// With `are_shortest`, only the moves that win as quickly as the line does.
    fn find_all(&mut self, are_shortest: bool) -> Result<()> {
        self.limit(self.budget);
        let (first, length) = (self.answer.line[0], self.answer.line.len() as u16);
        let (plies, kind) = match are_shortest {
            true => (length | 1, if length > ALL_MOVES_PLIES { self.kind.min(WinKind::Vct) } else { self.kind }),
            false => (self.longest(), WinKind::Vcf),
        };
        let (mut others, mut wins) = (Vec::new(), vec![first]);
        for point in self.position.legal_moves().filter(|&point| point != first) {
            match self.search.wins_by(point.into(), plies, kind) {
                true => wins.push(point),
                false if self.search.meter.stopped => self.answer.undecided_moves.push(point),
                false => others.push(point),
            }
        }
        self.answer.winning_moves = wins;
        match self.kind {
            WinKind::Vct if !are_shortest => self.find_all_vcts(others),
            WinKind::Any if !are_shortest => self.solve_each(others)?,
            _ => {}
        }
        self.answer.winning_moves.sort();
        Ok(())
    }

    fn find_all_vcts(&mut self, mut moves: Vec<Point>) {
        let mut worker = Worker::new(self.position, TABLE_BYTES);
        // Most moves are settled at a glance, which leaves the more for the others.
        for parts in [moves.len(), 0] {
            let count = moves.len();
            for (index, point) in std::mem::take(&mut moves).into_iter().enumerate() {
                if !self.vct(&mut worker, Some(point.into()), parts + count - index).is_empty() {
                    self.answer.winning_moves.push(point);
                }
            }
            if parts > 0 {
                moves = std::mem::take(&mut self.answer.undecided_moves);
            }
        }
    }

    /// A glance with the engine at each move, and then the solver on those that promise.
    fn solve_each(&mut self, moves: Vec<Point>) -> Result<()> {
        let (mut engine, mut promising) = (Engine::new(), Vec::new());
        let (glances, count) = (self.budget.share(self.nodes(), 4), moves.len());
        for (index, point) in moves.into_iter().enumerate() {
            let next = self.position.after(Some(point))?;
            if next.outcome().is_none() {
                let limits = self.limits(glances.share(self.nodes(), count - index)).without_lines();
                let analysis = engine.analyze_with(&next, &limits, self.budget.stop, |_| {})?;
                self.search.meter.add(analysis.nodes);
                match analysis.score().one_ply_earlier() {
                    Score::Win(plies) if plies <= self.longest().into() => self.answer.winning_moves.push(point),
                    score if score.win_rate() >= PROMISING => promising.push((point, next)),
                    _ => {}
                }
            }
        }
        let count = promising.len();
        for (index, (point, next)) in promising.into_iter().enumerate() {
            let mut limits = self.limits(self.budget.share(self.nodes(), count - index));
            limits.depth = self.budget.depth.map(|depth| depth - 1);
            let solution = Solver::new((&next).into()).solve_with(&next, &limits, self.budget.stop, |_| {})?;
            self.search.meter.add(solution.nodes);
            match solution.claim() {
                Some(claim) if claim.winner() == Some(self.position.to_move()) => self.answer.winning_moves.push(point),
                Some(_) => {}
                None => self.answer.undecided_moves.push(point),
            }
        }
        Ok(())
    }

    fn limits(&self, budget: Budget) -> Limits {
        let (nodes, time) =
            (budget.nodes.saturating_sub(self.nodes()).max(1), budget.time.saturating_sub(budget.elapsed()));
        Limits { nodes: Some(nodes), time: Some(time), clock: budget.clock, ..Limits::default() }
    }
}
