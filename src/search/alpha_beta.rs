//! Principal-variation search.
//!
//! A win that it returns is real: no move is pruned until one is found that does not lose.

use arrayvec::ArrayVec;

use super::picker::{Pick, Picker};
use super::selectivity::Outlook;
use super::transposition::{Bound, TableEntry};
use super::value::{INFINITY, MAX_PLY, Value, is_loss, is_proven, is_win, win_in};
use super::{Frame, ONE_PLY, Search};
use crate::board::Cell;
use crate::board::tactics::Replies;
use crate::game::Rule;

/// With more empty points than this, some move is as harmless as a pass.
const ZUGZWANG_POINTS: u32 = 12;

/// Under this depth, a move is searched sooner than the threads could tell each other of it.
const SHARED_DEPTH: i32 = 3 * ONE_PLY;

/// A node's kind, known at compile time.
pub(super) trait NodeType {
    const IS_PV: bool;
    const IS_ROOT: bool = false;
}

pub(super) struct RootNode;
struct Pv;
struct NonPv;

impl NodeType for RootNode {
    const IS_PV: bool = true;
    const IS_ROOT: bool = true;
}

impl NodeType for Pv {
    const IS_PV: bool = true;
}

impl NodeType for NonPv {
    const IS_PV: bool = false;
}

impl Search<'_> {
    /// The position's value, or a bound on it outside `alpha..beta`. Once stopped, it returns nothing of meaning.
    /// A `cut` node is expected to fail high.
    pub(super) fn search<N: NodeType>(
        &mut self,
        mut alpha: Value,
        mut beta: Value,
        mut depth: i32,
        cut: bool,
    ) -> Value {
        let (ply, params) = (self.board.ply(), self.params);
        let excluded = self.stack[ply].excluded;
        if N::IS_PV {
            self.stack[ply].line.clear();
        }

        if !N::IS_ROOT {
            if let Some(plies) = self.board.static_win() {
                return win_in(self.ply() + plies);
            }
            if self.meter.must_stop() || ply >= MAX_PLY || self.board.empty().is_empty() {
                return self.draw_score();
            }

            // Mate-distance pruning: nothing here beats a quicker win found elsewhere.
            alpha = alpha.max(-win_in(self.ply() + 2));
            beta = beta.min(win_in(self.ply() + 3));
            if alpha >= beta {
                return alpha;
            }

            if self.board.faces_four() {
                return if N::IS_PV {
                    self.block::<Pv>(alpha, beta, depth, cut)
                } else {
                    self.block::<NonPv>(alpha, beta, depth, cut)
                };
            }
        }

        // The transposition table. A proof holds at any depth. Otherwise a search that was nearly as deep will do:
        // depths are finely graded, and the very same one seldom comes up twice.
        let entry = if excluded.is_none() { self.probe() } else { None };
        let enough = (depth - params.table_slack()).max(depth.min(1));
        if let Some(entry) = entry
            && (!N::IS_PV && entry.settles(beta, enough) || entry.is_proof() && depth <= 0)
        {
            return entry.value;
        }
        if depth <= 0 {
            if !self.must_answer(depth) {
                return self.leaf(beta, entry);
            }
            depth = 1;
        }

        // The table keeps the network's own value, since the corrections go on changing.
        if excluded.is_none() {
            self.stack[ply].estimate = self.estimate(entry);
            self.stack[ply].eval = self.corrected(self.stack[ply].estimate);
        }
        let Frame { estimate, eval, .. } = self.stack[ply];
        let improving = ply < 2 || eval > self.stack[ply - 2].eval;
        let was_pv = N::IS_PV || entry.is_some_and(|entry| entry.was_pv);
        let hash_move = if N::IS_ROOT { self.root.first_move } else { entry.and_then(|entry| entry.best) };

        if !N::IS_PV && excluded.is_none() && !is_proven(beta) {
            let sharper =
                entry.filter(|entry| if entry.value > eval { entry.bound.is_lower } else { entry.bound.is_upper });
            let guess = sharper.map_or(eval, |entry| entry.value);

            // Reverse futility: this far above beta, some move will hold.
            if guess - self.reverse_futility_margin(estimate, depth) >= beta && !is_proven(guess) {
                if entry.is_none() {
                    self.store(TableEntry::unsearched(estimate));
                }
                return (guess + beta) / 2;
            }

            // Razoring: this far below alpha, only a VCF can save the node.
            if depth < params.razor_depth() && guess + self.razor_margin(estimate, depth) < alpha {
                return self.leaf(beta, entry);
            }
        }

        // A VCF needs no search, and is cheap to look for once.
        if !N::IS_ROOT
            && entry.is_none_or(|entry| !entry.bound.is_upper && entry.depth == 0)
            && excluded.is_none()
            && let Some((value, cell)) = self.vcf()
            && value >= beta
        {
            let bound = Bound { is_lower: true, is_upper: false };
            self.store(TableEntry { value, bound, estimate, depth, best: Some(cell), was_pv });
            return value;
        }

        // A node that no earlier iteration searched is seldom an important one.
        if hash_move.is_none() && !N::IS_ROOT && depth > 3 * ONE_PLY {
            depth -= params.no_hash_move_reduction();
        }

        let Replies { cells, others_lose_in } = if N::IS_ROOT { self.root.moves } else { self.board.replies() };
        let mut picker = Picker::new(cells, hash_move, excluded);
        let mut has_far_moves = others_lose_in.is_none() && excluded.is_none() && !N::IS_ROOT;
        let mut best = -win_in(self.ply() + others_lose_in.unwrap_or(2));
        let mut best_move = None;
        let mut tried = ArrayVec::<Cell, 16>::new();
        let stored_depth = depth;
        let busy = self.busy.filter(|_| depth >= SHARED_DEPTH);

        loop {
            let Some(pick @ Pick { cell, neg_log_policy, count, .. }) = picker.next(self) else {
                // Before a loss is claimed, even the far corners get their turn.
                if is_loss(best) && std::mem::take(&mut has_far_moves) {
                    picker.widen(*self.board.empty() - cells);
                    continue;
                }
                break;
            };

            let is_defence = others_lose_in.is_some();
            let (behind, upside) = (alpha - eval, estimate.upside());
            let outlook = Outlook { cut, improving, is_pv: N::IS_PV, was_pv, is_defence, behind, upside };

            // Move-count and policy pruning: the moves left are too unlikely for the depth left.
            if count > 1 && !is_loss(best) && !pick.was_put_off {
                let width = if N::IS_ROOT { depth + 2 * ONE_PLY } else { depth };
                let neg_log_policy = neg_log_policy + self.handicap(outlook);
                if self.is_too_unlikely(count, neg_log_policy, width, improving || N::IS_PV) {
                    if N::IS_ROOT {
                        self.root.safe_moves += 1;
                    }
                    picker.prune();
                    continue;
                }
            }

            // A move that another thread is searching comes last, when its result may be in the table.
            let key = self.board.key_after(cell);
            if count > 1 && busy.is_some_and(|busy| busy.contains(key)) && picker.put_off(pick) {
                continue;
            }
            let _visit = busy.map(|busy| busy.enter(key));

            // Singular extension: look deeper at a move that is much better than all others.
            let mut next_depth = depth - self.move_cost(estimate, cell, is_defence);
            if let Some(entry) = entry.filter(|entry| entry.best == Some(cell) && entry.bound.is_lower)
                && !N::IS_ROOT
                && depth >= params.singular_depth()
                && entry.depth >= depth - 3 * ONE_PLY
                && !is_proven(entry.value)
            {
                let bar = entry.value - params.singular_margin() * depth / ONE_PLY;
                self.stack[ply].excluded = Some(cell);
                let others = self.search::<NonPv>(bar - 1, bar, depth / 2, cut);
                self.stack[ply].excluded = None;
                if others < bar {
                    next_depth += params.singular_extension();
                } else if bar >= beta {
                    return bar;
                } else if entry.value >= beta {
                    next_depth -= ONE_PLY;
                }
            }

            self.table.prefetch(key);
            if next_depth > 0 {
                self.shortlists.prefetch(key);
            }
            self.make(cell);
            let mut value = INFINITY;
            if count > 1 || !N::IS_PV {
                // Late-move reduction: unlikely moves get a shallow search, and a full one only if they surprise.
                let reduction = match count > 1 && next_depth > 0 {
                    true => self.reduction(count, neg_log_policy, depth, outlook),
                    false => 0,
                };
                // A move that is the last hope against a loss must be searched well enough to be refuted.
                let least_depth = if is_loss(best) { next_depth / 2 } else { 0 };
                let reduced = (next_depth - reduction).max(least_depth).min(next_depth);
                value = -self.search::<NonPv>(-alpha - 1, -alpha, reduced, reduced < next_depth || !cut);
                if value > alpha && reduced < next_depth && !is_win(value) {
                    value = -self.search::<NonPv>(-alpha - 1, -alpha, next_depth, !cut);
                }
            }
            if N::IS_PV && value > alpha {
                value = -self.search::<Pv>(-beta, -alpha, next_depth, false);
            }
            self.board.undo();
            if self.meter.stopped {
                return 0;
            }

            best = best.max(value);
            if N::IS_ROOT {
                self.root.safe_moves += u32::from(!is_loss(value));
            }
            if value > alpha {
                best_move = Some(cell);
                if N::IS_PV {
                    self.extend_line(cell);
                }
                if N::IS_ROOT {
                    self.root.value = value;
                }
                if value >= beta {
                    break;
                }
                alpha = value;
                // With one good move in hand, the others need less proof.
                if depth > 3 * ONE_PLY && !is_proven(value) && !N::IS_ROOT {
                    depth -= params.alpha_raised_reduction();
                }
            } else {
                let _ = tried.try_push(cell);
            }
        }

        // Zugzwang: where every stone loses without a threat to meet, renju lets the mover pass.
        let may_pass =
            || self.board.rule() == Rule::Renju && (picker.count == 0 || self.board.empty().len() <= ZUGZWANG_POINTS);
        if is_loss(best) && others_lose_in.is_none() && !N::IS_ROOT && excluded.is_none() && may_pass() {
            return self.draw_score();
        }

        if best_move.is_some() || excluded.is_none() {
            self.histories.history.learn(&self.board, best_move, &tried, depth);
        }
        if excluded.is_none() && !N::IS_ROOT {
            let bound = Bound { is_lower: best >= beta || best_move.is_some(), is_upper: best < beta };
            let shows_error = if best > eval { bound.is_lower } else { bound.is_upper };
            if shows_error && !is_proven(best) {
                self.histories.corrections.learn(&self.board, (best - eval) * stored_depth / params.correction_depth());
            }
            self.store(TableEntry { value: best, bound, estimate, depth: stored_depth, best: best_move, was_pv });
        }
        best
    }

    /// Answers a four. With no choice to make, it costs no depth and is not worth a place in the table.
    fn block<N: NodeType>(&mut self, mut alpha: Value, beta: Value, depth: i32, cut: bool) -> Value {
        let ply = self.board.ply();
        self.stack[ply].eval = -self.stack[ply - 1].eval;
        let mut best = -win_in(self.ply() + 2);
        for cell in self.board.blocks().iter() {
            if best >= beta || self.board.is_foul(self.board.to_move(), cell) {
                continue;
            }
            self.table.prefetch(self.board.key_after(cell));
            self.make(cell);
            let value = -self.search::<N>(-beta, -alpha, depth + self.params.block_extension(), !N::IS_PV && !cut);
            self.board.undo();
            best = best.max(value);
            if N::IS_PV && value > alpha {
                alpha = value;
                self.extend_line(cell);
            }
        }
        best
    }
}
