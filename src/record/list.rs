//! Lists with one position a line, read as they arrive and in constant memory.

use std::io::{self, BufRead};

use anyhow::anyhow;

use super::{Entry, MAX_LINE_BYTES, ReadOptions, encoding, moves, table};

pub(super) struct List<R> {
    reader: R,
    options: ReadOptions,
    number: usize,
    /// A CR ends its line at once, since waiting to see whether LF follows could block.
    after_cr: bool,
    /// The last line was refused as too long before its end came.
    in_long_line: bool,
    failed: bool,
}

impl<R: BufRead> List<R> {
    pub(super) fn new(reader: R, options: ReadOptions) -> Self {
        Self { reader, options, number: 0, after_cr: false, in_long_line: false, failed: false }
    }

    /// The next line, or as much of it as shows that it is too long.
    fn next_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            let Some(&first) = buffer.first() else { return Ok((!line.is_empty()).then_some(line)) };
            if std::mem::take(&mut self.after_cr) && first == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
            let length = end.unwrap_or(buffer.len());
            if !self.in_long_line {
                line.extend_from_slice(&buffer[..length]);
            }
            self.after_cr = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() && !std::mem::take(&mut self.in_long_line) {
                return Ok(Some(line));
            }
            if line.len() > MAX_LINE_BYTES {
                self.in_long_line = true;
                return Ok(Some(line));
            }
        }
    }
}

impl<R: BufRead> Iterator for List<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while !self.failed {
            self.number += 1;
            let (text, game) = match self.next_line().transpose()? {
                Err(error) => {
                    self.failed = true;
                    (None, Err(error.into()))
                }
                Ok(bytes) if bytes.len() > MAX_LINE_BYTES => {
                    (None, Err(anyhow!("the line is over the limit of {} KiB", MAX_LINE_BYTES >> 10)))
                }
                Ok(bytes) => {
                    let line = encoding::decode(&bytes, self.options.encoding);
                    let text = line.trim_matches(table::is_padding);
                    if text.is_empty() || text.starts_with('#') && !text.starts_with("#/") {
                        continue;
                    }
                    let game = moves::parse_position(text, &self.options).map_err(|error| {
                        let is_title =
                            self.number == 1 && text.contains(' ') && text.chars().take(2).all(char::is_alphabetic);
                        if is_title { anyhow!("{error:#}; if this is a title, begin it with #") } else { error }
                    });
                    (Some(text.to_owned()), game)
                }
            };
            return Some(Entry { line: Some(self.number), number: None, text, game });
        }
        None
    }
}
