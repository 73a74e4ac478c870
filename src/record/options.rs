//! How to read.

use anyhow::{Context, Result};
use encoding_rs::Encoding;

use crate::game::{Error, Rule, Size};
use crate::text;

/// What the user knows better than the file.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Without it, a file that shows no rule is taken for freestyle.
    pub rule: Option<Rule>,
    /// Without it, a file that shows no size is taken for 15x15.
    pub size: Option<Size>,
    pub(crate) encoding: Option<&'static Encoding>,
    /// Whether the reader may leave out variations, which spares it the unfolding of a proof.
    pub(crate) is_main_line_enough: bool,
}

impl ReadOptions {
    /// Whether the user has named no other rule and no other size.
    pub(crate) fn admits(&self, (rule, size): (Rule, Size)) -> bool {
        self.rule.is_none_or(|named| named == rule) && self.size.is_none_or(|named| named == size)
    }

    /// Reads text in this encoding, such as `gbk`, and not in the one that the file names or seems to have.
    pub fn set_encoding(&mut self, name: &str) -> Result<()> {
        let encoding = text::encoding_named(name);
        self.encoding = Some(encoding.with_context(|| format!("'{}' is not an encoding", Error::excerpt(name)))?);
        Ok(())
    }
}
