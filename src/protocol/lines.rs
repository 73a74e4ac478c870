//! The lines that commands are read from.

use std::io::BufRead;

use crate::lines::{End, Lines};

/// The most bytes in a line.
pub(super) const MAX_LINE: usize = 4096;

/// A line that is not blank, without the space around it.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct InputLine {
    pub text: String,
    /// Whether this is only the start of a line that was too long.
    pub is_cut: bool,
}

/// A read error ends them.
pub(super) fn lines(reader: impl BufRead) -> impl Iterator<Item = InputLine> {
    let lines = Lines::new(reader, MAX_LINE).map_while(Result::ok).map(|line| {
        // Commands are ASCII, so these can only be padding: NULs, byte-order marks, and the Ctrl-Z of DOS.
        let text = String::from_utf8_lossy(&line.bytes).replace('\0', "");
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{fffd}\u{1a}".contains(c));
        InputLine { text: text.to_owned(), is_cut: line.end == End::Limit }
    });
    lines.filter(|line| !line.text.is_empty() || line.is_cut)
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
