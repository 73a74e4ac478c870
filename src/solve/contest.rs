//! The root of the open proof.

use anyhow::Result;

use super::archive::Archive;
use super::attack::{Attack, Known};
use super::budget::Account;
use super::plan::{HOPELESS, Plan, Turn, after};
use super::worker::{Finding, Job};
use super::{Progress, Step, Verdict};
use crate::board::Board;
use crate::game::{Point, Position};

/// The two theses about one position, which compete for the threads.
pub(super) struct Contest<'a> {
    pub(super) position: &'a Position,
    pub(super) archive: &'a mut Archive,
    has_loaded: bool,
    /// That the mover wins.
    win: Attack,
    /// That the mover loses. It waits until the first study has given the position a value.
    loss: Plan,
    pub(super) jobs_in_hand: usize,
    pub(super) ending: Option<Result<Verdict>>,
}

impl<'a> Contest<'a> {
    pub(super) fn new(position: &'a Position, archive: &'a mut Archive) -> Self {
        let (key, mover, has_loaded) = (Board::key_of(position), position.to_move(), !archive.wins.is_empty());
        let known = [(archive.wins.get(&key), mover), (archive.losses.get(&key), !mover)];
        let ending = known.into_iter().find_map(|(strategy, winner)| Some(Ok(Verdict::Win(winner, strategy?.clone()))));
        let (win, loss) = (Attack::default(), Plan::new(None, HOPELESS, None));
        Self { position, archive, has_loaded, win, loss, jobs_in_hand: 0, ending }
    }

    /// The next job, and the turns that lead to it.
    pub(super) fn next_job(&mut self) -> Option<(Thesis, Vec<Turn>, Job)> {
        let mut path = Vec::new();
        let thesis = self.likelier();
        let job = match thesis {
            Thesis::Win if self.win.cost == HOPELESS => None,
            Thesis::Win => self.win.next_job(&mut path, self.position),
            Thesis::Loss => self.loss.next_job(&mut path, self.position),
        };
        Some((thesis, path, job?))
    }

    fn likelier(&self) -> Thesis {
        if self.loss.cost < self.win.cost { Thesis::Loss } else { Thesis::Win }
    }

    pub(super) fn take_in(&mut self, thesis: Thesis, path: &[Turn], found: (Finding, u64)) -> Result<Option<Verdict>> {
        let mut known = Known { wins: &mut self.archive.wins, has_loaded: self.has_loaded, fresh: Vec::new() };
        let (winner, won) = match thesis {
            Thesis::Win => {
                let won = self.win.take_in(path, self.position, found, &mut known);
                self.loss.set_prior(-self.win.value);
                (self.position.to_move(), won.map(|won| won.strategy))
            }
            Thesis::Loss => (!self.position.to_move(), self.loss.take_in(path, self.position, found, &mut known)),
        };
        for (position, strategy) in known.fresh {
            self.archive.save(&position, winner, &strategy)?;
        }
        if let (Thesis::Loss, Some(strategy)) = (thesis, &won) {
            self.archive.save(self.position, winner, strategy)?;
        }
        Ok(won.map(|strategy| Verdict::Win(winner, strategy)))
    }

    fn main_plan(&self) -> Option<&Plan> {
        match self.likelier() {
            Thesis::Win => self.win.cheapest_plan(),
            Thesis::Loss => Some(&self.loss),
        }
    }

    pub(super) fn progress(&self, account: &Account) -> Progress {
        let (mut line, mut plan) = (Vec::new(), self.main_plan());
        while let Some(current) = plan {
            let open = current.open();
            let reply = open.first().and_then(|reply| reply.0).map(Point::from);
            line.push(Step { play: current.play.map(Point::from), reply, open: open.len() });
            plan = open.first().and_then(|reply| reply.1.cheapest_plan());
        }
        Progress { nodes: account.nodes(), wins: self.archive.wins.len(), line }
    }

    /// The positions that the likeliest proof still needs, the hardest first.
    pub(super) fn open_positions(&self) -> Vec<Position> {
        let Some(plan) = self.main_plan() else { return Vec::new() };
        let position = plan.play.map_or_else(|| self.position.clone(), |cell| after(self.position, Some(cell)));
        plan.open().into_iter().map(|(turn, _)| after(&position, turn)).collect()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Thesis {
    Win,
    Loss,
}
