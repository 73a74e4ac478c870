//! Moving records between the open database and other files.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::command::FileTask;
use super::file::{self, DatabaseFile};
use crate::atomic::{is_same_file, write_whole};
use crate::game::{Color, Position};
use crate::record::{self, Database, Format, Graph, Key, ReadOptions};

/// Returns what to tell the user.
pub(super) fn carry_out(task: FileTask, path: &Path, file: &mut DatabaseFile, position: &Position) -> Result<String> {
    let is_own = path == file.path || is_same_file(path, &file.path);
    ensure!(!is_own, "{} is the open database", path.display());
    let game = (position.rule(), position.size());
    let (verb, records) = match task {
        FileTask::Open | FileTask::Merge => ("read from", file::read(path)?),
        FileTask::Import => ("read from", imported(path, position).with_context(|| path.display().to_string())?),
        FileTask::Split | FileTask::ExportLib => ("written to", branch(file.records(), position)?),
        FileTask::ExportCsv { is_whole } => {
            ("written to", file.records().part(|key| is_whole || key.game() == Some(game)))
        }
    };
    match task {
        FileTask::Open | FileTask::Merge | FileTask::Import => file.edit().merge(&records)?,
        FileTask::Split => {
            let mut other = DatabaseFile::open(path)?;
            other.edit().merge(&records)?;
            other.save()?;
        }
        FileTask::ExportLib => {
            write_whole(path, |out| record::write([records.to_game(game.0, game.1)?], Format::Lib, out).map(drop))?
        }
        FileTask::ExportCsv { .. } => write_whole(path, |out| write_csv(&records, out))?,
    }
    Ok(format!("{} positions were {verb} {}", records.records().count(), path.display()))
}

/// Any game file, under the rule in force.
fn imported(path: &Path, position: &Position) -> Result<Database> {
    let entries = record::open(path, ReadOptions { rule: Some(position.rule()), ..ReadOptions::default() });
    let (games, mut bytes) = (entries.map(|entry| entry.game).collect::<Result<Vec<_>>>()?, Vec::new());
    ensure!(games.iter().all(|game| !game.is_cut_off), record::CUT_OFF);
    record::write(games, Format::Db, &mut bytes)?;
    Database::read(&bytes, None)
}

/// The records on the way to a position, and all that it leads to.
fn branch(database: &Database, position: &Position) -> Result<Database> {
    let (graph, mut before, mut way) = (Graph::new(database, position)?, position.clone(), Vec::new());
    while let Some(point) = before.last_move() {
        before.take_back(point)?;
        way.push(Key::of(&before)?.0);
    }
    let below = graph.keys_from(position);
    Ok(database.part(|key| below.contains(key) || way.contains(key)))
}

fn write_csv(database: &Database, out: &mut dyn Write) -> Result<()> {
    // A spreadsheet would take such a text for a formula.
    let cell = |text: &str| {
        format!("\"{}{}\"", if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" }, text.replace('"', "\"\""))
    };
    writeln!(out, "index,key,label,value,depth,bound,text")?;
    for (index, (position, record)) in
        database.records().filter_map(|(key, record)| Some((key.position()?, record))).enumerate()
    {
        let (rule, size) = (&position.rule().name()[..1], position.size());
        let stones: String = position.stones().map(|(point, _)| format!("{point}-")).collect();
        let key = format!(
            "{rule}-{}-{}-{stones}{}",
            size.width(),
            size.height(),
            if position.to_move() == Color::Black { 'b' } else { 'w' }
        );
        let (label, text) =
            (record.letter().map(String::from).unwrap_or_default(), database.comment(record).unwrap_or_default());
        let bound = ["none", "upper", "lower", "exact"][record.bound() as usize];
        writeln!(out, "{index},{key},{},{},{},{bound},{}", cell(&label), record.value, record.depth(), cell(&text))?;
    }
    Ok(())
}
