//! Points, and the move strings that name them.

use std::fmt;
use std::str::FromStr;

use super::Error;

/// An intersection. It prints and parses as `h8`: the letter is x (a = 0) and the number is y + 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The column, from 0 at the left.
    pub x: u8,
    /// The row, from 0 at the bottom.
    pub y: u8,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The point `steps` along `direction`, unless a coordinate would leave its range.
    pub(crate) fn step(self, (dx, dy): (i32, i32), steps: i32) -> Option<Self> {
        let x = u8::try_from(i32::from(self.x) + dx * steps).ok()?;
        let y = u8::try_from(i32::from(self.y) + dy * steps).ok()?;
        Some(Self::new(x, y))
    }

    /// The steps to another point, where a diagonal step is one.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// Reads `h8i9`, `H8 I9`, `h8,i9`, `h8_i9`, `h8-i9` or `1. h8 i9 2. j10`.
    pub(crate) fn parse_list(text: &str) -> Result<Vec<Self>, Error> {
        let is_separator = |c: char| c.is_whitespace() || ",_-".contains(c);
        let after_digits = |text: &str| text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        let mut points = Vec::new();
        let mut rest = text.trim_start_matches(is_separator);
        while let Some(first) = rest.chars().next() {
            let mut end = first.len_utf8() + after_digits(&rest[first.len_utf8()..]);
            if first.is_ascii_digit() && rest[end..].starts_with('.') {
                end += 1;
            } else {
                let word = || Error::excerpt(rest.split(is_separator).next().unwrap_or(rest));
                let refusal = |_| Error::InMove(points.len() + 1, Box::new(Error::BadPoint(word())));
                let point = rest[..end].parse().map_err(refusal)?;
                points.push(point);
            }
            rest = rest[end..].trim_start_matches(is_separator);
        }
        Ok(points)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (b'a'..=b'z').nth(self.x.into()) {
            Some(letter) => write!(f, "{}{}", char::from(letter), u32::from(self.y) + 1),
            None => write!(f, "{},{}", self.x, self.y),
        }
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let point = match text.as_bytes() {
            [letter, digit, ..] if letter.is_ascii_alphabetic() && digit.is_ascii_digit() => {
                let y = text[1..].parse::<u8>().ok().and_then(|number| number.checked_sub(1));
                y.map(|y| Self::new(letter.to_ascii_lowercase() - b'a', y))
            }
            _ => None,
        };
        point.ok_or_else(|| Error::BadPoint(Error::excerpt(text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pasted_form_gives_the_same_moves() {
        let moves = [Point::new(7, 7), Point::new(8, 8), Point::new(9, 9)];
        for text in
            ["h8i9j10", "H8 I9 J10", "h8,i9, j10", "h8_i9_j10", "h8-i9-j10", "1. h8 i9 2. j10", "1.h8 2.i9 3.j10\r\n"]
        {
            assert_eq!(Point::parse_list(text).unwrap(), moves, "{text}");
        }
    }

    #[test]
    fn a_bad_move_is_named_by_its_number_and_text() {
        for (text, word) in [("h8 i0", "i0"), ("h8 hello", "hello"), ("h8 7,7", "7"), ("h8 \u{1b}[2J", "\\u{1b}[2J")] {
            let message = Point::parse_list(text).unwrap_err().to_string();
            assert_eq!(message, format!("move 2: '{word}' is not a point such as h8"));
        }
    }
}
