//! The file that `--save` adds each game to.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::lines::{End, Lines};
use crate::record::SavedGame;

pub(super) struct SavedGames(File);

impl SavedGames {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut file = File::options().create(true).append(true).open(path)?;
            if file.metadata()?.is_file() {
                end_last_line(path, &mut file)?;
            }
            anyhow::Ok(Self(file))
        };
        open().with_context(|| format!("cannot write {}", path.display()))
    }

    pub(super) fn add(&mut self, games: &[SavedGame]) -> Result<()> {
        let lines = games.iter().map(|game| Ok(serde_json::to_string(game)? + "\n")).collect::<Result<String>>()?;
        self.0.write_all(lines.as_bytes()).context("cannot save the games")
    }
}

/// Drops the part of a game that a kill has left at the end, and gives any other last line its line break.
fn end_last_line(path: &Path, file: &mut File) -> Result<()> {
    let mut whole = 0;
    for line in Lines::new(BufReader::new(File::open(path)?), usize::MAX) {
        let line = line?;
        let is_cut_short =
            || serde_json::from_slice::<serde_json::Value>(&line.bytes).is_err_and(|error| error.is_eof());
        match line.end {
            End::Break(offset) => whole = offset,
            _ if line.bytes.starts_with(b"{") && is_cut_short() => {
                eprintln!("note: line {} of {} was cut short, and is dropped", line.number, path.display());
                // A file that is open for appending cannot be shortened on Windows.
                File::options().write(true).open(path)?.set_len(whole)?;
            }
            _ => file.write_all(b"\n")?,
        }
    }
    Ok(())
}
