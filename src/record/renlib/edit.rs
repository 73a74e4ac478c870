//! Editing a library. A record that is not edited is copied, and only the flags that tie it into the tree may change.

use std::collections::BTreeSet;

use anyhow::Result;
use encoding_rs::Encoding;

use super::bytes::*;
use super::file::{LibFile, ROOT};
use super::record::{Record, titled};
use crate::game::Point;
use crate::record::walk::{Edits, NodeEdit, Place};
use crate::text;

/// A record that has been written, and may get more children.
struct Parent<'a> {
    /// Where its flags are in the output, and those of its last child so far.
    flags: usize,
    last_child: Option<usize>,
    edit: Option<&'a NodeEdit>,
    /// The points whose labels have not yet found a child to stand on.
    loose: BTreeSet<Point>,
}

struct Editor<'a> {
    out: Vec<u8>,
    encoding: &'static Encoding,
    path: Vec<Parent<'a>>,
}

impl LibFile {
    pub(in crate::record) fn edited(&self, edits: &Edits) -> Result<Self> {
        let mut editor =
            Editor { out: Vec::with_capacity(self.bytes.len() + 4096), encoding: self.encoding, path: Vec::new() };
        // The oldest files have no header, and are known by a first move that an edit may take away.
        editor.out.extend(self.bytes[..self.header_length].iter().chain(&header()[self.header_length..]));
        editor.copy(self.root().unwrap_or_default(), edits.get(&ROOT))?;

        let mut deleted_depth = usize::MAX;
        self.for_each(|record, _, depth| {
            if depth > deleted_depth {
                return Ok(());
            }
            editor.close_below(depth + 1)?;
            let edit = edits.get(&Place(record.start as u64));
            deleted_depth = if edit.is_some_and(|edit| edit.is_deleted) { depth } else { usize::MAX };
            if deleted_depth == usize::MAX { editor.copy(*record, edit) } else { Ok(()) }
        })?;
        editor.close_below(0)?;

        let mut bytes = editor.out;
        let is_bare_root = bytes[HEADER_BYTES + 1] & !IS_LEAF == 0 && bytes.get(HEADER_BYTES + 2) != Some(&NO_POINT);
        if is_bare_root && self.root().is_none() {
            bytes.drain(HEADER_BYTES..HEADER_BYTES + 2);
        }
        Self::new(bytes, Some(self.encoding))
    }
}

impl<'a> Editor<'a> {
    /// Writes a record as the next child of the last parent.
    fn copy(&mut self, record: Record, edit: Option<&'a NodeEdit>) -> Result<()> {
        let (comment, label);
        let mut record = record;
        if let Some(text) = edit.and_then(|edit| edit.comment.as_ref()) {
            comment = text::encode(&titled(text), self.encoding)?;
            record = record.with_comment(&comment);
        }
        if let Some(parent) = self.path.last_mut()
            && let Some(point) = point_of(record.point)
            && let Some(text) = parent.edit.and_then(|edit| edit.labels.get(&point))
            && (parent.loose.remove(&point) || !record.label.is_empty())
        {
            if text.is_empty() && record.flags & IS_LABEL != 0 && record.flags & IS_LEAF != 0 {
                return Ok(());
            }
            label = text::encode(text, self.encoding)?;
            record = record.with_label(&label);
        }

        let flags = self.out.len() + 1;
        record.flags = record.flags & !HAS_SIBLING | IS_LEAF;
        record.write(&mut self.out)?;
        if let Some(parent) = self.path.last_mut() {
            parent.last_child.replace(flags).inspect(|&sibling| self.out[sibling] |= HAS_SIBLING);
            self.out[parent.flags] &= !IS_LEAF;
        }
        let loose = edit.iter().flat_map(|edit| edit.labels.keys().copied()).collect();
        self.path.push(Parent { flags, last_child: None, edit, loose });
        Ok(())
    }

    /// Gives all but the first `depth` parents their new children and their loose labels.
    fn close_below(&mut self, depth: usize) -> Result<()> {
        while self.path.len() > depth {
            let (length, edit) = (self.path.len(), self.path.last().and_then(|parent| parent.edit));
            for (played, child) in edit.iter().flat_map(|edit| &edit.children) {
                self.copy(Record::new(played.point, 0), Some(child))?;
                self.close_below(length)?;
            }
            while let Some(&point) = self.path[length - 1].loose.first() {
                self.copy(Record::new(Some(point), IS_LABEL | IS_LEAF), None)?;
                self.path.truncate(length);
            }
            self.path.pop();
        }
        Ok(())
    }
}
