//! The lines that commands are read from.

use std::io::BufRead;

use crate::lines::{End, Lines};

/// The most bytes in a line.
pub(super) const MAX_LINE: usize = 4096;

/// A line that is not blank, without the space around it.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct InputLine {
    pub text: String,
    /// As it came, after a line break for each blank line before it. A quoted text needs that.
    pub raw: String,
    /// Whether this is only the start of a line that was too long.
    pub is_cut: bool,
}

/// A read error ends them.
pub(super) fn lines(reader: impl BufRead) -> impl Iterator<Item = InputLine> {
    let mut blank_lines = 0;
    Lines::new(reader, MAX_LINE).map_while(Result::ok).filter_map(move |line| {
        let (raw, is_cut) = (String::from_utf8_lossy(&line.bytes).replace('\0', ""), line.end == End::Limit);
        // These can only be padding: NULs, byte-order marks, and the Ctrl-Z of DOS.
        let text = raw.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{fffd}\u{1a}".contains(c)).to_owned();
        if text.is_empty() && !is_cut {
            blank_lines = MAX_LINE.min(blank_lines + 1);
            return None;
        }
        Some(InputLine { text, raw: "\n".repeat(std::mem::take(&mut blank_lines)) + &raw, is_cut })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_and_padding_are_skipped() {
        let texts: Vec<_> = lines(&b"\xef\xbb\xbfa\nb\0\r\n\r\n  c \t\rd\x1a"[..]).map(|line| line.text).collect();
        assert_eq!(texts, ["a", "b", "c", "d"]);
    }
}
