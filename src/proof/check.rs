//! Plays a proof against every defence.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::zone::{PointSet, Windows, Zone, index};
use super::{Answer, Claim, NodeId, Proof, Roots};
use crate::budget::{Budget, NEVER};
use crate::game::{Color, Error, Point, Position, Rule, Symmetry};
use crate::limits::Limits;
use crate::meter::Meter;

/// How many checked positions are remembered, at about a kilobyte each.
const MEMORY: usize = 400_000;
const STEPS_PER_REPORT: u64 = 1 << 18;

impl Proof {
    /// Plays the proof against every defence, and returns how many moves that took. An error names the first hole.
    pub fn verify(&self) -> Result<u64> {
        self.verify_with(&Limits::default(), &NEVER, drop)
    }

    /// As [`Self::verify`], but it reports the moves so far, and a limit or `stop` ends it with [`Error::Stopped`].
    pub fn verify_with(&self, limits: &Limits, stop: &AtomicBool, mut report: impl FnMut(u64)) -> Result<u64> {
        if let Some(winner) = self.variant.winner(&self.position) {
            bail!("the game is over already: {winner} has won");
        }
        let is_draw = self.claim() == Claim::Draw;
        ensure!(!is_draw || self.variant.rule == Rule::Freestyle, "a draw can be proved only under freestyle rules");
        if let Roots::Offers(winner, roots) = &self.roots {
            self.check_offers(*winner, roots)?;
        }
        let mut meter = Meter::new(Budget::start(limits, stop), None);
        for (prover, root) in self.roots.by_prover() {
            let mut checker = Checker::new(self, prover, meter, &mut report);
            if let Err(hole) = checker.start(root) {
                ensure!(!checker.meter.stopped, Error::Stopped);
                let line: Vec<_> =
                    checker.line.iter().map(|turn| turn.map_or("pass".into(), |at| at.to_string())).collect();
                let place = if line.is_empty() { "at the start".into() } else { format!("after {}", line.join(" ")) };
                bail!("node {}, {place}: {hole}", checker.node + 1);
            }
            meter = checker.meter;
        }
        Ok(meter.nodes())
    }
}

/// A position in which a node was found to hold.
struct Checked {
    stones: [PointSet; 2],
    zone: Zone,
    steps: u64,
}

/// After a hole, `line` and `node` are left where it is.
struct Checker<'a, 'b> {
    proof: &'a Proof,
    prover: Color,
    /// Whether the prover has only to avoid a loss.
    is_draw: bool,
    position: Position,
    points: Vec<Point>,
    stones: [PointSet; 2],
    windows: Windows,
    line: Vec<Option<Point>>,
    node: NodeId,
    checked: HashMap<(NodeId, [PointSet; 2]), Rc<Checked>>,
    /// For each node, a recent position with few stones, which later ones may add to.
    barest: HashMap<NodeId, Rc<Checked>>,
    meter: Meter<'b>,
    report: &'a mut dyn FnMut(u64),
}

impl<'a, 'b> Checker<'a, 'b> {
    fn new(proof: &'a Proof, prover: Color, meter: Meter<'b>, report: &'a mut dyn FnMut(u64)) -> Self {
        let (position, size) = (proof.position.clone(), proof.variant.size);
        let (mut stones, mut windows) = ([PointSet::default(); 2], Windows::new(proof.variant));
        for (point, color) in position.stones() {
            stones[color].insert(index(point, size));
            windows.add(index(point, size), color == prover);
        }
        let (points, line, checked, barest) = (size.points().collect(), Vec::new(), HashMap::new(), HashMap::new());
        Self {
            proof,
            prover,
            is_draw: proof.claim() == Claim::Draw,
            position,
            points,
            stones,
            windows,
            line,
            node: 0,
            checked,
            barest,
            meter,
            report,
        }
    }

    fn start(&mut self, root: NodeId) -> Result<Zone> {
        self.node = root;
        if self.position.to_move() == self.prover {
            return self.provers_turn(root);
        }
        ensure!(self.proof.nodes.get(root).play.is_none(), "{} is not to move", self.prover);
        self.opponents_turn(root)
    }

    fn provers_turn(&mut self, id: NodeId) -> Result<Zone> {
        self.node = id;
        if self.is_full() {
            return self.drawn();
        }
        let (node, steps_before) = (self.proof.nodes.get(id), self.meter.nodes());
        let is_worth_memory = node.answers.len() > 2;
        if is_worth_memory && let Some(zone) = self.recall(id) {
            return Ok(zone);
        }
        let point = node.play.with_context(|| format!("{} has no move", self.prover))?;
        ensure!(self.position.is_empty_at(point), "{}'s move {point} is on a taken point", self.prover);
        if let Some(foul) = self.position.foul_for(self.prover, point) {
            bail!("black's move {point} is forbidden: {foul}");
        }
        let is_fragile = self.prover == Color::Black && self.position.may_become_foul(point);

        self.put(point, self.prover)?;
        let mut zone = match self.position.winning_row(point, self.proof.variant.in_a_row) {
            Some(ends) => self.won(ends),
            None => self.opponents_turn(id)?,
        };
        self.lift(point, self.prover)?;

        zone.reserved.insert(self.index(point));
        if is_fragile || self.is_draw {
            zone.reserved = PointSet::ALL;
        }
        if is_worth_memory {
            self.remember(
                id,
                Checked { stones: self.stones, zone: zone.clone(), steps: self.meter.nodes() - steps_before },
            );
        }
        Ok(zone)
    }

    fn opponents_turn(&mut self, id: NodeId) -> Result<Zone> {
        if self.is_full() {
            return self.drawn();
        }
        let answers = self.proof.nodes.get(id).answers;
        if self.is_draw && answers.iter().all(|answer| matches!(answer, Answer::Pair(..))) {
            return self.pairing(answers);
        }
        let otherwise =
            answers.iter().find_map(|&answer| if let Answer::Otherwise(id) = answer { Some(id) } else { None });

        // What wins after a pass also wins after any move that is not critical to it.
        let (mut zone, mut unanswered) = (None, PointSet::ALL);
        if !self.is_draw {
            let next = otherwise.with_context(|| format!("{} has not won, and a pass has no answer", self.prover))?;
            self.line.push(None);
            let after_pass = zone.insert(self.provers_turn(next)?);
            self.line.pop();
            unanswered = after_pass.critical(&self.windows);
            after_pass.allow_for_a_stone();
        }
        let mut zone = zone.unwrap_or_else(|| self.windows.zone());
        for &answer in answers {
            self.node = id;
            match answer {
                Answer::Node(point, next) => {
                    unanswered.remove(self.index(point));
                    self.reply(point, Some(next), &mut zone)?;
                }
                Answer::Mirror(point, image) => {
                    let has_node = answers.iter().any(|other| matches!(*other, Answer::Node(at, _) if at == image));
                    ensure!(has_node, "{point} is to be answered like {image}, which has no node");
                    ensure!(Symmetry::equates(&self.position, point, image), "{point} is no mirror image of {image}");
                    unanswered.remove(self.index(point));
                    zone.reserved = PointSet::ALL;
                }
                Answer::Pair(..) => bail!("pairs stand only in a draw, and with no other answer"),
                Answer::Otherwise(_) => {}
            }
        }
        let area = self.points.len();
        for index in unanswered.without(self.stones[0].with(self.stones[1])).iter().take_while(|&index| index < area) {
            self.node = id;
            self.reply(self.points[index], otherwise, &mut zone)?;
        }
        Ok(zone)
    }

    /// Tries one move of the opponent, if it is legal, and widens the zone by what that takes.
    fn reply(&mut self, point: Point, next: Option<NodeId>, zone: &mut Zone) -> Result<()> {
        let opponent = !self.prover;
        if !self.position.is_empty_at(point) {
            return Ok(());
        }
        if self.position.foul_for(opponent, point).is_some() {
            // A black stone far away may make the move legal.
            zone.reserved = PointSet::ALL;
            return Ok(());
        }
        self.put(point, opponent)?;
        ensure!(self.position.winning_row(point, self.proof.variant.in_a_row).is_none(), "{opponent} has won");
        if !(self.is_draw && self.is_full()) {
            zone.include(&self.provers_turn(next.context("this move has no answer")?)?);
        }
        self.lift(point, opponent)
    }

    /// Holds if each row that the opponent could still make needs both points of a pair.
    fn pairing(&self, answers: &[Answer]) -> Result<Zone> {
        let pairs = answers.iter().filter_map(|&answer| match answer {
            Answer::Pair(first, second) => Some([first, second]),
            _ => None,
        });
        let free = pairs.filter(|pair| pair.iter().all(|&point| self.position.is_empty_at(point)));
        for (number, window) in self.windows.points.iter().enumerate() {
            let is_paired = free.clone().any(|pair| pair.iter().all(|&point| window.contains(self.index(point))));
            if !is_paired && !self.windows.is_blocked(number) {
                let row: Vec<_> = window.iter().map(|index| self.points[index].to_string()).collect();
                bail!("no pair keeps {} from the row {}", !self.prover, row.join(" "));
            }
        }
        Ok(self.windows.zone())
    }

    fn won(&self, ends: [Option<Point>; 2]) -> Zone {
        let mut zone = self.windows.zone();
        if self.proof.variant.rule.is_caro() {
            let free = ends.into_iter().flatten().filter(|&end| self.position.is_empty_at(end));
            free.for_each(|end| zone.reserved.insert(self.index(end)));
        }
        zone
    }

    fn drawn(&self) -> Result<Zone> {
        self.is_draw.then(|| self.windows.zone()).ok_or_else(|| anyhow!("the board is full"))
    }

    /// The node's zone, if it was checked here, or with fewer stones and can bear the rest.
    fn recall(&self, id: NodeId) -> Option<Zone> {
        let with_more = self.barest.get(&id).filter(|checked| self.has_all(checked.stones)).and_then(|checked| {
            let [ours, theirs] =
                [self.prover, !self.prover].map(|side| self.stones[side].without(checked.stones[side]));
            // Under the other rules, a stone can harm its owner.
            let is_harmless = ours.is_empty() || self.proof.variant.rule == Rule::Freestyle;
            is_harmless.then(|| checked.zone.with_stones(ours, theirs, &self.windows))?
        });
        with_more.or_else(|| Some(self.checked.get(&(id, self.stones))?.zone.clone()))
    }

    fn remember(&mut self, id: NodeId, checked: Checked) {
        if self.checked.len() >= MEMORY {
            let mut costs: Vec<_> = self.checked.values().map(|checked| checked.steps).collect();
            let bar = *costs.select_nth_unstable(MEMORY * 3 / 4).1;
            self.checked.retain(|_, checked| checked.steps > bar);
            self.barest.retain(|_, checked| checked.steps > bar);
        }
        let checked = Rc::new(checked);
        if !self.barest.get(&id).is_some_and(|barest| self.has_all(barest.stones)) {
            self.barest.insert(id, checked.clone());
        }
        self.checked.insert((id, self.stones), checked);
    }

    fn has_all(&self, stones: [PointSet; 2]) -> bool {
        Color::BOTH.into_iter().all(|side| stones[side].without(self.stones[side]).is_empty())
    }

    fn put(&mut self, point: Point, color: Color) -> Result<()> {
        let index = self.index(point);
        self.stones[color].insert(index);
        self.windows.add(index, color == self.prover);
        self.line.push(Some(point));
        self.meter.add(1);
        ensure!(!self.meter.must_stop(), Error::Stopped);
        if self.meter.nodes().is_multiple_of(STEPS_PER_REPORT) {
            (self.report)(self.meter.nodes());
        }
        Ok(self.position.place(point, color)?)
    }

    fn lift(&mut self, point: Point, color: Color) -> Result<()> {
        let index = self.index(point);
        self.stones[color].remove(index);
        self.windows.remove(index, color == self.prover);
        self.line.pop();
        Ok(self.position.take_back(point)?)
    }

    fn is_full(&self) -> bool {
        self.points.iter().all(|&point| !self.position.is_empty_at(point))
    }

    fn index(&self, point: Point) -> usize {
        index(point, self.proof.variant.size)
    }
}
