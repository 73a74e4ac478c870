//! What a library says that a move is worth, and how a label spells that.

use std::fmt;

use crate::engine::Score;
use crate::eval::SCORE_PER_NAT;

/// A move's worth to the side that makes it. It prints as a library's label: `52%`, `W7`, `L*` or `Draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveValue {
    /// An estimate, on the scale of [`Score::Estimate`].
    Estimate(i32),
    /// A proved win, within this many plies if the library says so. The move itself is the first.
    Win(Option<u32>),
    /// A proved loss, likewise.
    Loss(Option<u32>),
    /// A proved draw.
    Draw,
}

impl MoveValue {
    /// More plies than any game has.
    const FAR: u32 = 499;

    /// The mover's expected result, from 0 to 1.
    pub fn win_rate(self) -> f64 {
        self.score().win_rate()
    }

    /// Whether it is a result and not an estimate.
    pub fn is_proved(self) -> bool {
        !matches!(self, Self::Estimate(_))
    }

    /// An estimate never takes the place of a result.
    pub(crate) fn may_replace(self, old: Option<Self>) -> bool {
        self.is_proved() || !old.is_some_and(Self::is_proved)
    }

    pub(crate) fn score(self) -> Score {
        match self {
            Self::Estimate(score) => Score::Estimate(score),
            Self::Win(plies) => Score::Win(plies.unwrap_or(Self::FAR)),
            Self::Loss(plies) => Score::Loss(plies.unwrap_or(Self::FAR)),
            Self::Draw => Score::Estimate(0),
        }
    }

    /// The worth of the move before, if this is the best answer to it.
    pub(crate) fn one_ply_earlier(self) -> Self {
        match self {
            Self::Estimate(score) => Self::Estimate(-score),
            Self::Win(plies) => Self::Loss(plies.map(|plies| plies + 1)),
            Self::Loss(plies) => Self::Win(plies.map(|plies| plies + 1)),
            Self::Draw => Self::Draw,
        }
    }

    /// Splits a label into the player's own mark and the value that its last word may be.
    pub(crate) fn split_label(label: &str) -> (&str, Option<Self>) {
        let (mark, word) = label.rsplit_once(' ').unwrap_or(("", label));
        Self::of_word(word).map_or((label, None), |value| (mark, Some(value)))
    }

    /// The label with this value in place of any that it had.
    pub(crate) fn in_label(self, label: &str) -> String {
        format!("{} {self}", Self::split_label(label).0).trim_start().to_owned()
    }

    /// A lone `W` or `L` is no value, since players also number their variations with letters.
    fn of_word(word: &str) -> Option<Self> {
        let plies = |text: &str, parity| match text {
            "*" => Some(None),
            _ => text.parse::<u32>().ok().filter(|&plies| plies < Self::FAR && plies % 2 == parity).map(Some),
        };
        match word.split_at_checked(1)? {
            ("D", "raw") => Some(Self::Draw),
            ("W", rest) => plies(rest, 1).map(Self::Win),
            ("L", rest) => plies(rest, 0).map(Self::Loss),
            _ => {
                let percent = word.strip_suffix('%')?.parse::<u8>().ok().filter(|&percent| percent <= 100)?;
                let rate = (f64::from(percent) / 100.0).clamp(0.004, 0.996);
                Some(Self::Estimate(((rate / (1.0 - rate)).ln() * f64::from(SCORE_PER_NAT)).round() as i32))
            }
        }
    }
}

impl From<Score> for MoveValue {
    fn from(score: Score) -> Self {
        match score {
            Score::Estimate(score) => Self::Estimate(score),
            Score::Win(plies) => Self::Win((plies < Self::FAR).then_some(plies)),
            Score::Loss(plies) => Self::Loss((plies < Self::FAR).then_some(plies)),
        }
    }
}

impl fmt::Display for MoveValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let distance = |plies: Option<u32>| plies.map_or("*".to_owned(), |plies| plies.to_string());
        f.pad(&match *self {
            Self::Estimate(_) => format!("{:.0}%", (self.win_rate() * 100.0).clamp(1.0, 99.0)),
            Self::Win(plies) => format!("W{}", distance(plies)),
            Self::Loss(plies) => format!("L{}", distance(plies)),
            Self::Draw => "Draw".to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_labels_last_word_can_be_a_value() {
        for label in ["1%", "52%", "99%", "W7", "W*", "L12", "Draw"] {
            assert_eq!(MoveValue::split_label(label).1.unwrap().to_string(), label);
        }
        for mark in ["", "A", "W", "L", "D", "D*", "W8", "52", "200%", "妙", "52% sure"] {
            assert_eq!(MoveValue::split_label(mark), (mark, None));
        }
        assert_eq!(MoveValue::Win(Some(9)).in_label("best move 60%"), "best move W9");
    }
}
