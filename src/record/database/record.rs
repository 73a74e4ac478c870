//! What a database holds for one position.

use crate::eval::SCORE_PER_NAT;
use crate::game::Point;
use crate::record::MoveValue;

/// The file does not name the scale of its estimates. This is that of Rapfi's classical model.
const VALUE_PER_NAT: i32 = 250;
const MAX_ESTIMATE: i32 = 6000;
/// A five in n plies is this less n.
const FIVE: i32 = 30_000;
const MAX_PLIES: i32 = 500;
const EXACT: i16 = 3;

/// A text that begins so has marks for the next moves, a line each, and then a backspace and the comment.
const MARKS: &[u8] = b"@BTXT@";
const BACKSPACE: u8 = 8;

/// Its label speaks for the side that has just moved, and its value for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    /// `w`, `l` or `d` for a result, `x` for a move that is barred, `!` for one that is forced, or a player's own tag.
    pub(crate) label: i8,
    pub(crate) value: i16,
    /// The depth times 4, plus the bound.
    pub(crate) depth_and_bound: i16,
    /// In the database's encoding.
    pub(super) text: Vec<u8>,
}

impl Record {
    /// The label of a record that has no verdict.
    pub(crate) const NO_LABEL: i8 = -1;

    pub(crate) fn blank() -> Self {
        Self { label: Self::NO_LABEL, ..Self::default() }
    }

    /// A field that a short body lacks is 0.
    pub(super) fn read(body: &[u8]) -> Self {
        let byte = |index: usize| body.get(index).copied().unwrap_or(0);
        let number = |index| i16::from_le_bytes([byte(index), byte(index + 1)]);
        let text = body.get(5..).unwrap_or_default().to_vec();
        Self { label: byte(0) as i8, value: number(1), depth_and_bound: number(3), text }
    }

    pub(super) fn body(&self) -> Vec<u8> {
        let fields =
            [&[self.label as u8][..], &self.value.to_le_bytes(), &self.depth_and_bound.to_le_bytes(), &self.text];
        if *self == Self::default() { Vec::new() } else { fields.concat() }
    }

    pub(crate) fn depth(&self) -> i16 {
        self.depth_and_bound >> 2
    }

    /// 0 for none, 1 for an upper bound, 2 for a lower one and 3 for an exact value.
    pub(crate) fn bound(&self) -> i16 {
        self.depth_and_bound & 3
    }

    pub(crate) fn set_exact_depth(&mut self, depth: i16) {
        self.depth_and_bound = depth << 2 | EXACT;
    }

    /// The label's character, in lower case.
    pub(crate) fn letter(&self) -> Option<char> {
        Some(char::from(self.label as u8).to_ascii_lowercase()).filter(char::is_ascii_graphic)
    }

    /// The worth of the move into its position.
    pub(crate) fn move_value(&self) -> Option<MoveValue> {
        let plies = |value: i32| (value > FIVE - MAX_PLIES && value <= FIVE).then(|| (FIVE + 1 - value) as u32);
        let value = i32::from(self.value);
        match self.letter() {
            Some('w') => Some(MoveValue::Win(plies(-value))),
            Some('l') => Some(MoveValue::Loss(plies(value))),
            Some('d') => Some(MoveValue::Draw),
            None if self.label == Self::NO_LABEL && self.bound() == EXACT => {
                Some(MoveValue::Estimate(-value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE) * SCORE_PER_NAT / VALUE_PER_NAT))
            }
            _ => None,
        }
    }

    pub(crate) fn set_move_value(&mut self, value: MoveValue, depth: u32) {
        let distance = |plies: Option<u32>| plies.map_or(0, |plies| FIVE + 1 - plies as i32);
        let (label, value) = match value {
            MoveValue::Estimate(score) => (Self::NO_LABEL, -score * VALUE_PER_NAT / SCORE_PER_NAT),
            MoveValue::Win(plies) => (b'w' as i8, -distance(plies)),
            MoveValue::Loss(plies) => (b'l' as i8, distance(plies)),
            MoveValue::Draw => (b'd' as i8, 0),
        };
        // A player's own tag stays.
        if self.letter().is_none_or(|letter| "wld".contains(letter)) {
            (self.label, self.value) = (label, value as i16);
            self.set_exact_depth(depth.min(1000) as i16);
        }
    }

    /// What Yixin-Board shows on the move into its position: `w17`, `l*`, `x` or `52%`.
    pub(crate) fn shown(&self) -> String {
        match (self.move_value(), self.letter()) {
            (Some(MoveValue::Estimate(_)), _) => {
                let rate = 1.0 / (1.0 + (f64::from(self.value) / f64::from(VALUE_PER_NAT)).exp());
                format!("{}%", ((rate * 100.0) as u8).min(99))
            }
            (Some(result @ (MoveValue::Win(_) | MoveValue::Loss(_))), _) => result.to_string().to_lowercase(),
            (_, letter) => letter.map(|_| char::from(self.label as u8).into()).unwrap_or_default(),
        }
    }

    /// Takes the other's label and value if it knows no less: a result beats an estimate, then the quicker result or
    /// the deeper search.
    pub(crate) fn learn_from(&mut self, other: &Self) {
        let rank = |record: &Self| match (record.move_value(), record.letter()) {
            (None, Some(_)) => (4, 0),
            (Some(MoveValue::Win(Some(plies)) | MoveValue::Loss(Some(plies))), _) => (3, -(plies as i16)),
            (Some(value), _) if value.is_proved() => (2, 0),
            _ => (i16::from(record.label != 0), record.depth_and_bound),
        };
        if rank(other) >= rank(self) {
            (self.label, self.value, self.depth_and_bound) = (other.label, other.value, other.depth_and_bound);
        }
    }

    /// The marks, with their points in the key's orientation, and the comment.
    pub(super) fn notes(&self) -> (Vec<(Point, Vec<u8>)>, Vec<u8>) {
        let Some(rest) = self.text.strip_prefix(MARKS) else { return (Vec::new(), self.text.clone()) };
        let mut parts = rest.splitn(2, |&byte| byte == BACKSPACE);
        let line = |digit: u8| char::from(digit).to_digit(36).map(|line| line as u8);
        let marks = parts.next().unwrap_or_default().split(|&byte| byte == b'\n').filter_map(|mark| {
            let (&[x, y], text) = mark.split_first_chunk()?;
            Some((Point::new(line(x)?, line(y)?), text.to_vec()))
        });
        (marks.collect(), parts.next().unwrap_or_default().to_vec())
    }

    pub(super) fn set_notes(&mut self, marks: &[(Point, Vec<u8>)], comment: &[u8]) {
        let digit = |line: u8| char::from_digit(line.into(), 36).map_or(b'0', |digit| digit.to_ascii_uppercase() as u8);
        let lines: Vec<_> = marks.iter().map(|(at, text)| [&[digit(at.x), digit(at.y)], &text[..]].concat()).collect();
        self.text = match marks.is_empty() && !comment.starts_with(MARKS) {
            true => comment.to_vec(),
            false => [MARKS, &lines.join(&b'\n'), &[BACKSPACE], comment].concat(),
        };
    }
}
