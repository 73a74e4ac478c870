//! The lines of a stream, for every reader that cannot wait for its end.

use std::io::{self, BufRead};

/// A line without its line break.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct RawLine {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) bytes: Vec<u8>,
    pub(crate) end: End,
}

/// Why a line goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// LF, CR LF or CR. The number is that of the stream's bytes so far.
    Break(u64),
    /// The stream has ended.
    Stream,
    /// The line is too long. It comes without waiting for its rest, which is skipped.
    Limit,
}

/// Each line comes as soon as its CR or LF does. A read error is the last item.
pub(crate) struct Lines<R> {
    reader: Option<R>,
    max_bytes: usize,
    number: usize,
    offset: u64,
    /// A CR ends its line at once, since waiting to see whether LF follows could block.
    is_after_cr: bool,
    is_in_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(reader: R, max_bytes: usize) -> Self {
        Self { reader: Some(reader), max_bytes, number: 0, offset: 0, is_after_cr: false, is_in_long_line: false }
    }

    fn read(&mut self, reader: &mut R, line: &mut Vec<u8>) -> io::Result<End> {
        loop {
            let buffer = match reader.fill_buf() {
                Ok([]) => return Ok(End::Stream),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            let start = usize::from(std::mem::take(&mut self.is_after_cr) && buffer[0] == b'\n');
            let line_break = buffer[start..].iter().position(|byte| b"\r\n".contains(byte)).map(|at| start + at);
            if !self.is_in_long_line {
                line.extend_from_slice(&buffer[start..line_break.unwrap_or(buffer.len())]);
            }
            self.is_after_cr = line_break.is_some_and(|at| buffer[at] == b'\r');
            let used = line_break.map_or(buffer.len(), |at| at + 1);
            reader.consume(used);
            self.offset += used as u64;
            if line.len() > self.max_bytes {
                line.truncate(self.max_bytes);
                self.is_in_long_line = line_break.is_none();
                return Ok(End::Limit);
            }
            if line_break.is_some() && !std::mem::take(&mut self.is_in_long_line) {
                return Ok(End::Break(self.offset));
            }
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<RawLine>;

    fn next(&mut self) -> Option<Self::Item> {
        // A terminal reports the end of input once, and would wait if it were asked again.
        let (mut reader, mut bytes) = (self.reader.take()?, Vec::new());
        let end = self.read(&mut reader, &mut bytes);
        match end {
            Ok(End::Stream) if bytes.is_empty() => return None,
            Ok(End::Break(_) | End::Limit) => self.reader = Some(reader),
            _ => {}
        }
        self.number += 1;
        Some(end.map(|end| RawLine { number: self.number, bytes, end }))
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;
    use crate::random::Random;

    #[test]
    fn lines_are_those_of_a_plain_split_however_the_bytes_arrive() {
        let random = &mut Random::new(1);
        for _ in 0..2000 {
            let text: String = (0..random.below(30)).map(|_| ['a', 'a', 'a', '\r', '\n'][random.below(5)]).collect();
            let plain = text.replace("\r\n", "\n").replace('\r', "\n");
            let expected: Vec<_> =
                (1..).zip(plain.lines()).map(|(n, line)| (n, line.len().min(4), line.len() > 4)).collect();
            let lines =
                Lines::new(BufReader::with_capacity(1 + random.below(8), text.as_bytes()), 4).map(Result::unwrap);
            let found: Vec<_> = lines.map(|line| (line.number, line.bytes.len(), line.end == End::Limit)).collect();
            assert_eq!(found, expected, "{text:?}");
        }
    }

    #[test]
    fn each_line_tells_how_it_ended() {
        let ends: Vec<_> = Lines::new(&b"a\nbb\r\nc\rd"[..], 9).map(|line| line.unwrap().end).collect();
        assert_eq!(ends, [End::Break(2), End::Break(5), End::Break(8), End::Stream]);
    }

    #[test]
    fn an_endless_line_comes_without_waiting_for_its_end() {
        assert_eq!(Lines::new(BufReader::new(io::repeat(b'a')), 100).next().unwrap().unwrap().end, End::Limit);
    }
}
