//! The formulas by which the search prunes and reduces. Their numbers are in `params.rs`.

use super::logarithm::ln;
use super::value::Value;
use super::{ONE_PLY, Search};
use crate::board::{Cell, Threat};
use crate::eval::{Estimate, NAT, SCORE_PER_NAT};

/// The signs of whether a node's later moves will matter.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// The node is expected to fail high.
    pub(super) cut: bool,
    /// The evaluation has risen since the mover's last turn.
    pub(super) improving: bool,
    /// The position is on the best line.
    pub(super) is_pv: bool,
    /// The position is, or once was, on a best line.
    pub(super) was_pv: bool,
    /// The mover must answer a three or a four-three.
    pub(super) is_defence: bool,
    /// How far the evaluation is under alpha.
    pub(super) behind: Value,
    /// How far the network expects a search to raise it.
    pub(super) upside: Value,
}

impl Search<'_> {
    /// How far over beta a node must stand to go unsearched.
    #[inline]
    pub(super) fn reverse_futility_margin(&self, estimate: Estimate, depth: i32) -> Value {
        let params = self.params;
        let per_ply = params.reverse_futility_per_ply()
            + params.reverse_futility_per_square() * (depth - 2 * ONE_PLY).clamp(0, 12 * ONE_PLY) / ONE_PLY;
        let factor = params.reverse_futility_base()
            + per_ply * depth / ONE_PLY
            + params.reverse_futility_threatened() * i32::from(self.is_threatened());
        factor.max(0) * (estimate.downside() + params.reverse_futility_extra_risk()) / 128
    }

    /// How far under alpha a node must stand to be taken for a leaf.
    #[inline]
    pub(super) fn razor_margin(&self, estimate: Estimate, depth: i32) -> Value {
        let params = self.params;
        let factor = params.razor_base() + params.razor_per_ply() * depth / ONE_PLY;
        factor * (estimate.upside() + params.razor_extra_promise()) / 128
    }

    /// The negative log policy that each move gains before it is pruned: in a defence, and off the best line in a node
    /// which is further behind alpha than it promises to rise.
    #[inline]
    pub(super) fn handicap(&self, outlook: Outlook) -> i32 {
        per_nat_behind(self.params.surprise_behind(), outlook.behind - outlook.upside) * i32::from(!outlook.is_pv)
            + self.params.surprise_defence() * i32::from(outlook.is_defence)
    }

    /// Whether a node's move number `count` is not worth trying, nor any after it.
    #[inline]
    pub(super) fn is_too_unlikely(&self, count: i32, neg_log_policy: i32, depth: i32, improving: bool) -> bool {
        let params = self.params;
        let sixteenths =
            (params.move_count_per_ply() + params.move_count_per_square() * depth / ONE_PLY) * depth / ONE_PLY;
        count > params.move_count_base() + sixteenths / if improving { 16 } else { 32 }
            || neg_log_policy > params.surprise_base() + params.surprise_per_ply() * depth / ONE_PLY
    }

    /// Whether a node that has run out of depth must still meet a threat, since its value hangs on the answer.
    #[inline]
    pub(super) fn must_answer(&self, depth: i32) -> bool {
        depth > -self.params.threat_horizon() && self.is_threatened()
    }

    #[inline]
    fn is_threatened(&self) -> bool {
        self.board.counts(!self.board.to_move()).has_at_least(Threat::FourThree)
    }

    /// The depth that a move uses up. Sharp lines are followed further than calm ones.
    #[inline]
    pub(super) fn move_cost(&self, estimate: Estimate, cell: Cell, is_defence: bool) -> i32 {
        let params = self.params;
        let cost = match self.board.threat(self.board.to_move(), cell) {
            _ if is_defence => params.defence_cost(),
            Threat::Foul | Threat::None => params.quiet_cost(),
            _ => params.attack_cost(),
        };
        // The first iteration cannot be stopped, so it stays small.
        let sharpness = if self.meter.may_stop { estimate.sharpness() } else { 0 };
        (cost - params.sharpness_discount() * sharpness / 8).max(params.least_cost())
    }

    /// The depth that a node's move number `count`, which has just been made, loses in its first search.
    #[inline]
    pub(super) fn reduction(&self, count: i32, neg_log_policy: i32, depth: i32, outlook: Outlook) -> i32 {
        let params = self.params;
        let four =
            if outlook.is_defence { params.reduction_defending_four() } else { params.reduction_attacking_four() };
        let reduction = params.reduction_base()
            + params.reduction_scale() * (ln(depth as u32) - ln(ONE_PLY as u32)) * ln(count as u32) / (NAT * NAT)
            + params.reduction_per_nat() * neg_log_policy / NAT
            + params.reduction_cut_node() * i32::from(outlook.cut)
            + params.reduction_not_improving() * i32::from(!outlook.improving)
            + per_nat_behind(params.reduction_behind(), outlook.behind)
            - params.reduction_upside() * outlook.upside.min(SCORE_PER_NAT) / 128
            - params.reduction_pv_per_ply() * depth / ONE_PLY * i32::from(outlook.is_pv)
            - params.reduction_was_pv() * i32::from(outlook.was_pv);
        let for_kind =
            params.reduction_defence() * i32::from(outlook.is_defence) + four * i32::from(self.board.faces_four());
        (reduction.max(0) + for_kind - params.reduction_root() * i32::from(self.ply() == 1)).max(0)
    }
}

#[inline]
fn per_nat_behind(amount: i32, behind: Value) -> i32 {
    amount * behind.clamp(-SCORE_PER_NAT, 2 * SCORE_PER_NAT) / SCORE_PER_NAT
}
