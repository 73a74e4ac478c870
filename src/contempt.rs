//! Contempt: one side takes a draw for worse than an even fight, and so keeps the game alive.

use crate::game::Color;

const MAX_AMOUNT: i64 = 1000;

/// The score of a sure draw to Black. To White it is the opposite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contempt(i32);

impl Contempt {
    /// `side` scores a sure draw this far under an even fight.
    pub(crate) fn of(side: Color, amount: i64) -> Self {
        let own_draw_score = -amount.clamp(-MAX_AMOUNT, MAX_AMOUNT) as i32;
        // The change of view from Black to this side is its own inverse.
        Self(Self(own_draw_score).draw_score(side))
    }

    #[inline]
    pub(crate) fn draw_score(self, side: Color) -> i32 {
        if side == Color::Black { self.0 } else { -self.0 }
    }
}
