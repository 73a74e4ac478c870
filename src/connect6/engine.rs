//! The door to Connect6's search: a position and limits in, an analysis out.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};

use super::analysis::Analysis;
use super::history::History;
use super::position::Position;
use super::root::Root;
use super::search::{Entry, Search};
use super::vcdt::Vcdt;
use super::weights::Tables;
use crate::budget::{Budget, NEVER};
use crate::game::Point;
use crate::limits::Limits;
use crate::meter::Meter;
use crate::random::Random;

const ENTRIES: usize = 1 << 19;
const MAX_DEPTH: u32 = 30;
/// For levels 1 to 9: the nodes, and the most that chance adds to an estimate.
const LEVELS: [(u64, usize); 9] =
    [(1, 900), (20, 700), (60, 500), (200, 350), (600, 250), (2000, 150), (6000, 100), (20_000, 60), (60_000, 30)];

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
        let (budget, lines) = (Budget::start(limits, stop), limits.lines.max(1));
        let mut root = self.root(position, budget);
        if let Some(line) = root.at_once(budget).filter(|line| lines == 1 || line.turns.len() <= 2) {
            return Ok(root.analysis(vec![line], 0));
        }

        root.widen(lines, 0);
        let mut analysis = root.analysis(root.lines(lines), 0);
        let is_game = budget.soft_time.is_some();
        for depth in 1..=budget.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH) {
            root.deepen(depth as i32, lines);
            analysis = root.analysis(root.lines(lines), depth - u32::from(root.search.meter.stopped));
            report(&analysis);
            // In a game, an iteration that begins so late would seldom end.
            let is_late = is_game && (root.is_only_turn() || budget.elapsed() > budget.time / 2);
            if root.search.meter.stopped || root.is_settled(lines) || is_late {
                break;
            }
        }
        Ok(analysis)
    }

    /// A turn that is drawn by the policy. The mover must be able to block all threats with its two stones.
    pub(crate) fn likely_turn(&mut self, position: &Position, random: &mut Random) -> Vec<Point> {
        self.root(position, Budget::start(&Limits::default(), &NEVER)).likely_turn(random)
    }

    fn root<'a>(&'a mut self, position: &'a Position, budget: Budget<'a>) -> Root<'a> {
        let Self { tables, entries, vcdt, blur } = self;
        let search = Search { entries, vcdt, history: History::new(), meter: Meter::new(budget, None), blur: *blur };
        Root::new(search, position, tables)
    }
}
