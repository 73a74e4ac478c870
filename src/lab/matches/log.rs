//! A program's log: all that it was sent, what it answered, and its standard error.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::text::printable;

#[derive(Clone)]
pub(super) struct Log(Arc<File>);

impl Log {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path);
        Ok(Self(Arc::new(file.with_context(|| format!("cannot write {}", path.display()))?)))
    }

    pub(super) fn for_stderr(&self) -> io::Result<File> {
        self.0.try_clone()
    }

    /// Several processes of one program may share the log, so each line names its own. A full disk forfeits no game.
    pub(super) fn add(&self, process: u32, arrow: char, line: &str) {
        self.0.as_ref().write_all(format!("{process} {arrow} {}\n", printable(line)).as_bytes()).ok();
    }
}
