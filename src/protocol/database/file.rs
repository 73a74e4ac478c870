//! The open database and its file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::atomic::{Stamp, stamp, write_whole};
use crate::record::Database;

pub(super) struct DatabaseFile {
    pub(super) path: PathBuf,
    stamp: Stamp,
    records: Database,
    pub(super) is_changed: bool,
}

impl DatabaseFile {
    /// A file that is missing or empty starts a new database.
    pub(super) fn open(path: &Path) -> Result<Self> {
        let stamp = stamp(path);
        let records = match stamp {
            Some((_, 1..)) => read(path)?,
            _ => Database::default(),
        };
        Ok(Self { path: path.into(), stamp, records, is_changed: false })
    }

    pub(super) fn records(&self) -> &Database {
        &self.records
    }

    pub(super) fn edit(&mut self) -> &mut Database {
        self.is_changed = true;
        &mut self.records
    }

    /// What another program has saved meanwhile is merged in, and not lost.
    pub(super) fn save(&mut self) -> Result<()> {
        if stamp(&self.path) != self.stamp {
            self.records.merge(&Self::open(&self.path)?.records)?;
        }
        write_whole(&self.path, |out| self.records.write(out))?;
        (self.stamp, self.is_changed) = (stamp(&self.path), false);
        Ok(())
    }
}

pub(super) fn read(path: &Path) -> Result<Database> {
    fs::read(path)
        .map_err(Into::into)
        .and_then(|bytes| Database::read(&bytes, None))
        .with_context(|| path.display().to_string())
}
