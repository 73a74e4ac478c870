//! Files of openings: the end of each game or line, in any format that `tengen` reads.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::{Position, Rule, Size};
use crate::random::Random;
use crate::record::{self, ReadOptions};

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub(super) struct Book {
    /// Openings: one a line, as moves such as h8i9j10 or as offsets from the centre, or any file of games
    #[arg(long = "openings", value_name = "FILE")]
    path: PathBuf,
    /// freestyle, standard, renju, caro or caro-overline
    #[arg(long, default_value_t)]
    pub(super) rule: Rule,
    /// The board, such as 15 or 20x15
    #[arg(long, default_value_t)]
    pub(super) size: Size,
}

impl Book {
    /// A seed shuffles them.
    pub(super) fn read(&self, seed: Option<u64>) -> Result<Vec<Position>> {
        let mut openings = read_openings(&self.path, self.rule, self.size)?;
        if let Some(mut random) = seed.map(Random::new) {
            random.shuffle(&mut openings);
        }
        Ok(openings)
    }

    /// The file's name, without its folder.
    pub(super) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn draw_after(&self) -> usize {
        draw_after(self.rule, self.size)
    }
}

/// At least one position, none of them decided.
fn read_openings(path: &Path, rule: Rule, size: Size) -> Result<Vec<Position>> {
    let mut openings = Vec::new();
    for entry in record::open(path, ReadOptions { rule: Some(rule), size: Some(size), ..ReadOptions::default() }) {
        let opening = entry.game.and_then(|game| {
            let opening = game.position()?;
            ensure!(opening.outcome().is_none(), "the game is already over");
            ensure!(opening.alternates(), "an opening is moves by each side in turn");
            Ok(opening)
        });
        openings.push(opening.with_context(|| place(path, entry.line))?);
    }
    Ok(openings)
}

/// Where in a file something is wrong.
pub(super) fn place(path: &Path, line: Option<usize>) -> String {
    line.map_or(path.display().to_string(), |line| format!("{}, line {line}", path.display()))
}

/// The number of stones at which a game is drawn. Gomocup ends renju early, before Black has only fouls left.
pub(super) fn draw_after(rule: Rule, size: Size) -> usize {
    if rule == Rule::Renju { size.area().min(200) } else { size.area() }
}
