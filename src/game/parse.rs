//! The border at which text and numbers become points, sizes and rules, or else an error.

use std::str::FromStr;

use super::{Error, Point, Rule, Size};

impl Point {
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

impl Size {
    /// A board `width` columns wide and `height` rows high.
    pub fn new(width: u8, height: u8) -> Result<Self, Error> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(Error::BadSize(format!("{width}x{height}")))
        }
    }

    /// A board for an m,n,k game, whose sides may be as short as 3. The engine takes none with a side under 5.
    pub fn for_mnk(width: u8, height: u8) -> Result<Self, Error> {
        let is_allowed = [width, height].iter().all(|side| (3..=Self::MAX_SIDE).contains(side));
        is_allowed.then_some(Self { width, height }).ok_or_else(|| Error::BadSize(format!("{width}x{height}")))
    }

    pub(crate) fn parse_mnk(text: &str) -> Result<Self, String> {
        let size = Self::parse_sides(text).and_then(|Self { width, height }| Self::for_mnk(width, height).ok());
        size.ok_or_else(|| {
            format!("'{}' is not a board size: each side is 3 to {}", Error::excerpt(text), Self::MAX_SIDE)
        })
    }

    /// Refuses a board with a side under 5.
    pub(crate) fn ensure_playable(self) -> Result<(), Error> {
        if self.is_narrow() { Err(Error::TooSmall(self)) } else { Ok(()) }
    }

    fn parse_sides(text: &str) -> Option<Self> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        Some(Self { width: width.trim().parse().ok()?, height: height.trim().parse().ok()? })
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_sides(text)
            .and_then(|Self { width, height }| Self::new(width, height).ok())
            .ok_or_else(|| Error::BadSize(Error::excerpt(text)))
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| Error::BadRule(Error::excerpt(text)))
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
