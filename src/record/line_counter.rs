//! The line numbers for errors in SGF and XML, whose readers know only offsets.

/// Turns offsets into line numbers, in linear time as long as the offsets only grow.
pub(super) struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    pub(super) fn line_at(&mut self, offset: usize) -> usize {
        let offset = offset.clamp(self.offset, self.text.len());
        let ends_line = |&at: &usize| match self.text[at] {
            b'\r' => self.text.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        self.line += (self.offset..offset).filter(ends_line).count();
        self.offset = offset;
        self.line
    }
}
