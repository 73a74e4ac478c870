//! Wins within a number of plies, by a search that tries every defence, the futile fours too.
//!
//! The other searches skip fours that do not build on the last one, so they cannot show that no win is quicker.

use std::collections::HashMap;

use super::vcf::VcfSearch;
use crate::board::{Board, Cell, CellSet, Pattern, Threat};
use crate::meter::Meter;

/// The most positions that are remembered. They take about 70 MB.
const MOST_ENTRIES: usize = 1_800_000;
/// The nodes for a look at which defences to try first.
const ORDERING_VCF: u64 = 80;

/// What the attacker's moves may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum WinKind {
    /// Only fours.
    Vcf,
    /// Fours, and moves that threaten a VCF.
    Vct,
    Any,
}

impl WinKind {
    pub(crate) fn name(self) -> &'static str {
        ["vcf", "vct", "quiet"][self as usize]
    }
}

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Known {
    /// There is no win within this many plies.
    fails_within: u16,
    /// The plies of the quickest win so far, and its first move.
    win: Option<(u16, Cell)>,
}

/// Once its meter has stopped, it finds no more wins, and remembers no failure.
pub(super) struct QuickestSearch<'a> {
    board: Board,
    pub(super) meter: Meter<'a>,
    known: HashMap<(u64, WinKind), Known>,
    /// By ply, the last move that won or that held.
    killers: HashMap<usize, Cell>,
}

impl<'a> QuickestSearch<'a> {
    /// The attacker is to move on `board`.
    pub(super) fn new(board: Board, meter: Meter<'a>) -> Self {
        Self { board, meter, known: HashMap::new(), killers: HashMap::new() }
    }

    /// The plies that the empty points leave room for.
    pub(super) fn room(&self) -> u16 {
        self.board.empty().len() as u16 | 1
    }

    /// The first move of a win within this many plies.
    pub(super) fn attack(&mut self, plies: u16, kind: WinKind) -> Option<Cell> {
        let (us, kind) = (self.board.to_move(), if plies <= 3 { WinKind::Vcf } else { kind });
        if self.board.counts(us).has(Threat::Five) {
            return self.board.cells_with(us, Threat::Five).next().filter(|_| plies >= 1);
        } else if plies < 3 || kind == WinKind::Vcf && !self.board.counts(us).has_at_least(Threat::Four) {
            return None;
        } else if plies == 3 {
            return self.try_moves(plies, kind);
        }
        let key = (self.board.key(), kind);
        let mut known = self.known.get(&key).copied().unwrap_or_default();
        match known.win {
            Some((needed, cell)) if needed <= plies => return Some(cell),
            _ if known.fails_within >= plies => return None,
            _ => {}
        }
        // A quicker or plainer win is cheaper to find, and `candidates` counts on there being none.
        let easier = match kind {
            WinKind::Vcf => None,
            _ => self.attack(plies, WinKind::Vcf).or_else(|| self.attack(plies - 2, kind)),
        };
        let found = easier.or_else(|| self.try_moves(plies, kind));
        match found {
            Some(cell) => known.win = Some((plies, cell)),
            None if self.meter.stopped => return None,
            None => known.fails_within = plies,
        }
        if self.known.len() >= MOST_ENTRIES {
            self.known.clear();
        }
        self.known.insert(key, known);
        found
    }

    fn try_moves(&mut self, plies: u16, kind: WinKind) -> Option<Cell> {
        let found = self
            .in_order(self.candidates(plies, kind), plies)
            .into_iter()
            .find(|&cell| self.wins_by(cell, plies, kind));
        found.inspect(|&cell| _ = self.killers.insert(self.board.ply(), cell))
    }

    /// The moves that can bring a win this much nearer. With few plies left, such a move must join the attacker's
    /// stones, or spoil a four with which the defender would gain time.
    fn candidates(&self, plies: u16, kind: WinKind) -> CellSet {
        let (board, us) = (&self.board, self.board.to_move());
        let makes = |color, cell, weakest| board.spot(cell).directions(color, weakest, Pattern::Five).next().is_some();
        let weakest = match (kind, plies) {
            _ if board.faces_four() => return board.blocks(),
            (WinKind::Vcf, _) => return *board.forcing(us),
            (_, ..=5) => Pattern::ClosedThree,
            (WinKind::Vct, _) | (_, ..=7) => Pattern::ClosedTwo,
            _ => return *board.empty(),
        };
        let is_useful = |&cell: &Cell| makes(us, cell, weakest) || plies > 5 && makes(!us, cell, Pattern::ClosedThree);
        board.empty().iter().filter(is_useful).collect()
    }

    /// The killer first, and then the moves that make the most.
    fn in_order(&self, cells: CellSet, plies: u16) -> Vec<Cell> {
        let (us, killer) = (self.board.to_move(), self.killers.get(&self.board.ply()).copied());
        let mut cells: Vec<_> = cells.iter().collect();
        if plies > 3 {
            let lines = |color, cell| self.board.spot(cell).directions(color, Pattern::OpenTwo, Pattern::Five).count();
            cells.sort_by_cached_key(|&cell| {
                let threats = self.board.threat(us, cell).max(self.board.threat(!us, cell));
                std::cmp::Reverse((Some(cell) == killer, threats, lines(us, cell) + lines(!us, cell)))
            });
        }
        cells
    }

    /// Whether this move begins a win within this many plies.
    pub(super) fn wins_by(&mut self, cell: Cell, plies: u16, kind: WinKind) -> bool {
        let us = self.board.to_move();
        if self.board.threat(us, cell) == Threat::Five {
            return true;
        }
        // No plain four wins at once, unless its block is forbidden.
        let is_too_slow =
            plies < 5 && self.board.threat(us, cell) < Threat::OpenFour && !self.board.rule().has_fouls_for(!us);
        plies >= 3
            && !is_too_slow
            && !self.meter.must_stop()
            && !self.board.is_foul(us, cell)
            && self.after(cell, |search| search.loses(plies - 1, kind))
    }

    /// Whether the defender, who is to move, meets a five within this many plies whatever it does.
    fn loses(&mut self, plies: u16, kind: WinKind) -> bool {
        let Some([likely, others]) = self.defences(plies, kind) else { return false };
        let holding = [likely, others].into_iter().find_map(|cells| {
            let cells = self.in_order(self.board.legal(cells), plies);
            cells.into_iter().find(|&cell| self.after(cell, |search| search.attack(plies - 1, kind)).is_none())
        });
        holding.inspect(|&cell| _ = self.killers.insert(self.board.ply(), cell)).is_none()
    }

    /// The replies that may hold out for longer than this, the likely ones first, or `None` if there is no threat.
    fn defences(&mut self, plies: u16, kind: WinKind) -> Option<[CellSet; 2]> {
        if self.board.counts(self.board.to_move()).has(Threat::Five) || self.board.empty().is_empty() {
            return None;
        } else if self.board.faces_four() {
            return Some([self.board.blocks(), CellSet::default()]);
        } else if kind == WinKind::Vcf {
            return None;
        }
        let replies = self.board.replies();
        if replies.others_lose_in.is_some_and(|others| others <= plies.into()) {
            return Some([replies.cells, CellSet::default()]);
        }
        self.board.pass();
        let threat = self.attack(plies - 1, if kind == WinKind::Vct { WinKind::Vcf } else { kind });
        let vcf = threat.and_then(|_| VcfSearch::find(&mut self.board, &mut self.meter, ORDERING_VCF, None));
        self.board.pass();
        let likely = vcf.map_or(threat.into_iter().collect(), |vcf| vcf.defences & *self.board.empty());
        threat.map(|_| [likely, *self.board.empty() - likely])
    }

    /// The play of a win within this many plies, against a defence that takes all of them if any does.
    pub(super) fn line(&mut self, plies: u16, kind: WinKind) -> Option<Vec<Cell>> {
        let cell = self.attack(plies, kind)?;
        if self.board.threat(self.board.to_move(), cell) == Threat::Five {
            return Some(vec![cell]);
        }
        self.after(cell, |search| {
            let [likely, others] = search.defences(plies - 1, kind)?;
            let anywhere = *search.board.empty() - likely - others;
            let fives: CellSet = search.board.cells_with(!search.board.to_move(), Threat::Five).collect();
            let groups =
                [likely, others, fives, anywhere].map(|cells| search.in_order(search.board.legal(cells), u16::MAX));
            let replies = groups.concat();
            let holds_out = |search: &mut Self, reply| {
                search.after(reply, |search| search.attack(plies.saturating_sub(4), kind)).is_none()
            };
            let reply = replies.iter().copied().find(|&reply| holds_out(search, reply));
            let reply = reply.or(replies.first().copied())?;
            let rest = search.after(reply, |search| search.line(plies - 2, kind))?;
            Some([&[cell, reply], &rest[..]].concat())
        })
    }

    /// The play of any VCF within this many plies, which is far cheaper than that of the quickest.
    pub(super) fn first_line(&mut self, plies: u16) -> Option<Vec<Cell>> {
        let cell = self.attack(plies, WinKind::Vcf)?;
        if self.board.threat(self.board.to_move(), cell) == Threat::Five {
            return Some(vec![cell]);
        }
        self.after(cell, |search| {
            let (board, them) = (&search.board, !search.board.to_move());
            let replies = [board.blocks(), board.cells_with(them, Threat::Five).collect(), *board.empty()];
            let reply = replies.into_iter().find_map(|cells| board.legal(cells).iter().next())?;
            let rest = search.after(reply, |search| search.first_line(plies - 2))?;
            Some([&[cell, reply], &rest[..]].concat())
        })
    }

    fn after<T>(&mut self, cell: Cell, task: impl FnOnce(&mut Self) -> T) -> T {
        self.meter.add(1);
        self.board.make(cell);
        let result = task(self);
        self.board.undo();
        result
    }
}
