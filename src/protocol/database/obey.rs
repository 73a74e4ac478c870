//! Carrying out the commands for the database.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use super::command::{DatabaseCommand, Distance, FileTask, Filter, Query, Task};
use super::exchange;
use super::file::DatabaseFile;
use crate::game::{Point, Position};
use crate::protocol::game::ManagedGame;
use crate::protocol::reply::{Pair, Reply};
use crate::protocol::session::Session;
use crate::protocol::settings::Key;
use crate::record::{Database, MoveValue, Record};

const DEFAULT_FILE: &str = "tengen.db";

impl<W: Write> Session<W> {
    /// Follows `INFO usedatabase`.
    pub(in crate::protocol) fn switch_database(&mut self) -> Result<()> {
        if self.settings.limit(Key::UseDatabase).is_none() {
            self.close_database()?;
        } else if self.database.file.is_none() {
            self.database.file = Some(DatabaseFile::open(Path::new(DEFAULT_FILE))?);
        }
        Ok(())
    }

    /// A database that cannot be saved stays open.
    pub(in crate::protocol) fn close_database(&mut self) -> Result<()> {
        self.database.file.iter_mut().filter(|file| file.is_changed).try_for_each(DatabaseFile::save)?;
        self.database.file = None;
        Ok(())
    }

    pub(super) fn is_read_only(&self) -> bool {
        self.settings.limit(Key::DatabaseReadOnly).is_some()
    }

    pub(in crate::protocol) fn obey_database(&mut self, command: Result<DatabaseCommand, String>) -> Result<()> {
        if let Ok(DatabaseCommand::File(FileTask::Open, path)) = &command {
            self.close_database()?;
            let open = || DatabaseFile::open(path);
            self.database.file = Some(if path.exists() { self.announced("LOAD", path, open) } else { open() }?);
            return Ok(());
        }
        let Some(mut file) = self.database.file.take() else { return Ok(()) };
        let obeyed = command.map_err(|cause| anyhow!(cause)).and_then(|command| self.obey_with(&mut file, command));
        self.database.file = Some(file);
        obeyed
    }

    fn obey_with(&mut self, file: &mut DatabaseFile, command: DatabaseCommand) -> Result<()> {
        match command {
            DatabaseCommand::Save if file.is_changed => self.announced("SAVE", &file.path.clone(), || file.save())?,
            DatabaseCommand::Save => {}
            DatabaseCommand::File(task, path) => {
                ensure!(
                    !self.is_read_only() || !matches!(task, FileTask::Merge | FileTask::Import),
                    "the database is read-only"
                );
                let position = self.game()?.as_it_stands(self.settings.rule()?);
                let summary = exchange::carry_out(task, &path, file, &position)?;
                self.output.send(Reply::Message(&summary));
            }
            DatabaseCommand::At(moves, task) => {
                let game = ManagedGame::from_moves(self.game()?.size(), &moves)?;
                let position = game.as_it_stands(self.settings.rule()?);
                if !self.is_read_only() {
                    edit(file, &position, &task)?;
                }
                self.game = Some(game);
                self.answer(file.records(), &position, &task);
            }
            DatabaseCommand::Unsupported(word) => {
                self.output.send(Reply::Message(&format!("tengen does not have {word}")))
            }
        }
        Ok(())
    }

    /// The fork shows a dialog from `START` to `DONE`. The original would take either for a move.
    fn announced<T>(&mut self, name: &str, path: &Path, task: impl FnOnce() -> Result<T>) -> Result<T> {
        let is_fork = self.database.is_fork.unwrap_or(self.settings.limit(Key::ShowDetail) != Some(1));
        let mut say = |text: String| {
            if is_fork {
                self.output.send(Reply::Database(&text));
            }
        };
        say(format!("{name} START {}", path.display()));
        let result = task();
        say(format!("{name} DONE"));
        result
    }

    fn answer(&mut self, database: &Database, position: &Position, task: &Task) {
        let query = match task {
            Task::Query(query) => *query,
            Task::EditRecord { .. } => Query::Record,
            Task::DeleteAll(_) => Query::Moves,
            _ => return,
        };
        match task {
            Task::Query(Query::MovesAndComment) => self.database.is_fork = Some(true),
            Task::Query(Query::Moves) => _ = self.database.is_fork.get_or_insert(false),
            _ => {}
        }
        let own = database.get(position).cloned().unwrap_or_default();
        let comment = database.comment(&own).unwrap_or_default().replace('\\', "\\\\").replace('"', "\\\"");
        let text = format!("TEXT \"{comment}\"");
        let lines = match query {
            Query::Moves => move_lines(database, position),
            Query::MovesAndComment => [move_lines(database, position), vec![text]].concat(),
            Query::Record => vec![
                format!("ONE {} {} {} {} {}", own.label, own.value, own.depth(), own.bound(), own.shown())
                    .trim_end()
                    .into(),
            ],
            Query::Comment => vec![text],
        };
        lines.iter().for_each(|line| self.output.send(Reply::Database(line)));
    }
}

fn edit(file: &mut DatabaseFile, position: &Position, task: &Task) -> Result<()> {
    let is_new = file.records().get(position).is_none();
    match *task {
        // Browsing is what builds the tree. Under caro there is simply nothing to show.
        Task::Query(Query::Moves | Query::MovesAndComment)
            if is_new && position.last_move().is_some() && Database::can_hold(position) =>
        {
            file.edit().entry(position)?;
        }
        Task::Query(_) => {}
        Task::EditRecord { mask, label, value, depth } => {
            let (record, is_set) = (file.edit().entry(position)?, |bit: i16| is_new || mask & bit != 0);
            record.label = if is_set(1) { label } else { record.label };
            record.value = if is_set(2) { value } else { record.value };
            if is_set(4) {
                record.set_exact_depth(depth);
            }
        }
        Task::EditComment(ref comment) => file.edit().set_comment(position, comment)?,
        Task::EditMark(point, ref mark) => {
            let next = position.after(Some(point)).map_err(|_| anyhow!("{} is no empty point", Pair(point)))?;
            file.edit().set_mark(position, point, mark)?;
            if !mark.is_empty() {
                file.edit().entry(&next)?;
            }
        }
        Task::DeleteOne => file.edit().remove(position)?,
        Task::DeleteAll(Some(ref filter)) => {
            file.edit().prune(position, filter.is_recursive, |record| filter.picks(record))?
        }
        Task::DeleteAll(None) => {
            file.edit().prune(position, false, |_| true)?;
            if !is_new {
                file.edit().clear_marks(position)?;
            }
        }
    }
    Ok(())
}

impl Filter {
    fn picks(&self, record: &Record) -> bool {
        let plies =
            if let Some(MoveValue::Win(plies) | MoveValue::Loss(plies)) = record.move_value() { plies } else { None };
        let is_near = match self.distance {
            Distance::Any => true,
            Distance::Unknown => plies.is_none(),
            Distance::Within(most) => plies.is_some_and(|plies| plies <= most),
        };
        self.is_inverted != (is_near && record.letter().is_some_and(|letter| self.letters.contains(letter)))
    }
}

/// A line for each move with a record or a mark. The GUI needs all seven numbers.
fn move_lines(database: &Database, position: &Position) -> Vec<String> {
    let marks = database.marks(position);
    let line = |point: Point| {
        let (record, mark) = (database.child(position, point), marks.get(&point));
        let known = record.cloned().or(mark.map(|_| Record::blank()))?;
        let tag = known.shown().bytes().take(4).map(i32::from).reduce(|tag, byte| tag << 8 | byte).unwrap_or(-1);
        let (has_comment, mark) = (u8::from(database.comment(&known).is_some()), mark.map_or("", String::as_str));
        let line = format!(
            "{} {} {tag} {} {} {} {has_comment} {mark}",
            point.x,
            point.y,
            known.value,
            known.depth(),
            known.bound()
        );
        Some(line.replace('\n', " ").trim_end().to_owned())
    };
    ["REFRESH".to_owned()]
        .into_iter()
        .chain(position.legal_moves().filter_map(line))
        .chain(["DONE".to_owned()])
        .collect()
}
