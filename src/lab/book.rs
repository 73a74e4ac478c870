//! Files of openings: one move string a line.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::{Position, Rule, Size};
use crate::random::Random;

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub(super) struct Book {
    /// Openings, one move string such as h8i9j10 a line; '#' begins a comment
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
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let path = path.display();
    let mut openings = Vec::new();
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let moves = line.split_once('#').map_or(line, |(moves, _)| moves).trim();
        if !moves.is_empty() {
            let place = || format!("{path}, line {number}");
            let opening = Position::from_moves(rule, size, moves).with_context(place)?;
            ensure!(opening.outcome().is_none(), "{}: the game is already over", place());
            openings.push(opening);
        }
    }
    ensure!(!openings.is_empty(), "{path} holds no opening");
    Ok(openings)
}

/// The number of stones at which a game is drawn. Gomocup ends renju early, before Black has only fouls left.
pub(super) fn draw_after(rule: Rule, size: Size) -> usize {
    if rule == Rule::Renju { size.area().min(200) } else { size.area() }
}
