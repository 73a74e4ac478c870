//! Turns as the protocols write them: for each stone, a letter for the column and one for the row.

use anyhow::{Context, Result};

use super::position::SIDE;
use crate::game::{Error, Point};

pub(crate) fn letters(turn: &[Point]) -> String {
    turn.iter().flat_map(|point| [point.x, point.y]).map(|line| char::from(b'A' + line)).collect()
}

/// A single stone may be `JJ`, `JJJJ` or `JJ@@`.
pub(crate) fn parse_letters(text: &str) -> Result<Vec<Point>> {
    let line = |letter: u8| letter.to_ascii_uppercase().checked_sub(b'A').filter(|&line| line < SIDE);
    let (pairs, rest) = text.trim_end_matches("@@").as_bytes().as_chunks();
    let turn: Option<Vec<_>> = pairs.iter().map(|&[x, y]| Some(Point::new(line(x)?, line(y)?))).collect();
    let refusal =
        || format!("'{}' is no turn: write two letters from A to S for each stone, as in JKKJ", Error::excerpt(text));
    let mut turn = turn.filter(|turn| rest.is_empty() && !turn.is_empty()).with_context(refusal)?;
    turn.dedup();
    Ok(turn)
}
