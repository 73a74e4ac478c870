//! One node of a library, as its bytes.

use std::io::{self, Write};

use encoding_rs::Encoding;

use super::bytes::*;
use crate::game::Point;
use crate::text;

/// RenLib's editor takes a title of this many characters.
const MAX_TITLE_CHARS: usize = 80;

#[derive(Clone, Copy, Default)]
pub(super) struct Record<'a> {
    pub(super) point: u8,
    pub(super) flags: u8,
    extension: [u8; 2],
    /// An old comment includes the byte that ends it.
    pub(super) comment: &'a [u8],
    pub(super) label: &'a [u8],
    /// Its place in the file.
    pub(super) start: usize,
    pub(super) end: usize,
}

impl<'a> Record<'a> {
    pub(super) fn new(point: Option<Point>, flags: u8) -> Self {
        Self { point: byte_of(point), flags, ..Self::default() }
    }

    /// The record that starts here, unless the file ends inside it.
    #[inline]
    pub(super) fn at(bytes: &'a [u8], start: usize) -> Option<Self> {
        let [point, flags] = *bytes.get(start..)?.first_chunk()?;
        let mut record = Self { point, flags, start, end: start + 2, ..Self::default() };
        if flags & HAS_EXTENSION != 0 {
            (record.extension, record.end) = (*bytes.get(record.end..)?.first_chunk()?, record.end + 2);
        }
        if flags & HAS_COMMENT != 0 {
            record.comment = record.take_through(bytes, |byte| byte == 0)?.split_last()?.1;
        } else if flags & HAS_OLD_COMMENT != 0 {
            record.comment = record.take_through(bytes, |byte| !byte.is_ascii())?;
        }
        if record.extension[1] & BOARD_TEXT[1] != 0 {
            record.label = record.take_through(bytes, |byte| byte == 0)?.split_last()?.1;
        }
        Some(record)
    }

    /// A text with its last byte. It is padded to an even length.
    fn take_through(&mut self, bytes: &'a [u8], is_last: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
        let rest = bytes.get(self.end..)?;
        let length = rest.iter().position(|&byte| is_last(byte))? + 1;
        self.end += length.next_multiple_of(2);
        Some(&rest[..length])
    }

    pub(super) fn has_old_comment(&self) -> bool {
        self.flags & (HAS_COMMENT | HAS_OLD_COMMENT) == HAS_OLD_COMMENT
    }

    pub(super) fn comment(&self, encoding: &'static Encoding) -> Option<String> {
        let text = match self.comment {
            [] => return None,
            old if self.has_old_comment() => text::cleaned(&old.iter().map(swedish).collect::<String>()),
            bytes => text::cleaned(&encoding.decode_without_bom_handling(bytes).0),
        };
        Some(text).filter(|text| !text.is_empty())
    }

    /// The label belongs to the board before the move.
    pub(super) fn label(&self, encoding: &'static Encoding) -> Option<(Point, String)> {
        let point = point_of(self.point).filter(|_| !self.label.is_empty())?;
        Some((point, text::cleaned(&encoding.decode_without_bom_handling(self.label).0)))
            .filter(|label| !label.1.is_empty())
    }

    /// An empty one is none.
    pub(super) fn with_comment(self, comment: &'a [u8]) -> Self {
        let flags = self.flags & !(HAS_COMMENT | HAS_OLD_COMMENT) | if comment.is_empty() { 0 } else { HAS_COMMENT };
        Self { flags, comment, ..self }
    }

    pub(super) fn with_label(self, label: &'a [u8]) -> Self {
        let extension = [self.extension[0], self.extension[1] & !BOARD_TEXT[1] | u8::from(!label.is_empty())];
        let flags = self.flags & !HAS_EXTENSION | if extension == [0; 2] { 0 } else { HAS_EXTENSION };
        Self { flags, extension, label, ..self }
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let ending = |text: &[u8]| &[0, 0][text.len() % 2..];
        out.write_all(&[self.point, self.flags])?;
        if self.flags & HAS_EXTENSION != 0 {
            out.write_all(&self.extension)?;
        }
        if self.has_old_comment() {
            out.write_all(&[self.comment, &[0][..self.comment.len() % 2]].concat())?;
        } else if self.flags & HAS_COMMENT != 0 {
            out.write_all(&[self.comment, ending(self.comment)].concat())?;
        }
        if self.extension[1] & BOARD_TEXT[1] != 0 {
            out.write_all(&[self.label, ending(self.label)].concat())?;
        }
        Ok(())
    }
}

/// A comment as RenLib holds it: a title, a backspace, and the rest.
pub(super) fn titled(comment: &str) -> String {
    let (title, rest) = comment.split_once('\n').unwrap_or((comment, ""));
    let (title, rest) = if title.chars().count() <= MAX_TITLE_CHARS { (title, rest) } else { ("", comment) };
    let divider = if rest.is_empty() { "" } else { "\u{8}" };
    format!("{title}{divider}{}", rest.replace('\n', "\r\n"))
}

/// Old comments are in seven-bit Swedish.
fn swedish(byte: &u8) -> char {
    match char::from(byte & 0x7f) {
        '}' => 'å',
        '{' => 'ä',
        '|' => 'ö',
        ']' => 'Å',
        '[' => 'Ä',
        '\\' => 'Ö',
        other => other,
    }
}
