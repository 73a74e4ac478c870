//! The one door to a library, whatever its format.

use std::cell::OnceCell;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::change::{Change, Changes};
use super::page::Page;
use super::{database, proof, tree};
use crate::game::{Error, Point, Position};
use crate::record::{Format, Game, Graph, Library, READ_ONLY, ReadOptions, Record, TreeFile};
use crate::text;

/// A library in memory. An edit keeps all that it does not touch, the encoding too.
pub struct Book {
    library: Library,
    start: Position,
    pub(crate) is_rule_assumed: bool,
    faults: Vec<anyhow::Error>,
    /// The links of a database, which the first look-up after a change works out.
    graph: OnceCell<Option<Graph>>,
}

impl Book {
    /// An empty library, which can be a [`Format::Lib`], a [`Format::Sgf`] or a [`Format::Db`].
    pub fn new(format: Format, options: ReadOptions) -> Result<Self> {
        Self::of((Library::new(format, options)?, Vec::new()), &options)
    }

    /// Opens any file that [`record::open`](crate::record::open) reads.
    pub fn open(path: &Path, options: ReadOptions) -> Result<Self> {
        Self::of(Library::open(path, options)?, &options)
    }

    /// The same from a file's bytes.
    pub fn read(bytes: Vec<u8>, options: ReadOptions) -> Result<Self> {
        Self::read_named(bytes, Path::new(""), options)
    }

    pub(crate) fn read_named(bytes: Vec<u8>, name: &Path, options: ReadOptions) -> Result<Self> {
        Self::of(Library::read(bytes, name, options)?, &options)
    }

    fn of((library, faults): (Library, Vec<anyhow::Error>), options: &ReadOptions) -> Result<Self> {
        let (start, is_rule_assumed) = library.start(options)?;
        Ok(Self { library, start, is_rule_assumed, faults, graph: OnceCell::new() })
    }

    /// The position that it starts from, which is mostly the empty board. It has the library's rule and size.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// What is wrong with the parts of the file that could not be read. A library with any fault cannot be edited.
    pub fn faults(&self) -> &[anyhow::Error] {
        &self.faults
    }

    /// What it says of a position, if it holds that.
    pub fn look_up(&self, position: &Position) -> Option<Page> {
        match &self.library {
            Library::Tree(file) => tree::look_up(file, position),
            Library::Proof(file) => proof::look_up(file, position),
            Library::Database(file) => {
                let empty = Position::new(self.start.rule(), self.start.size());
                match (position.rule(), position.size()) == (empty.rule(), empty.size()) {
                    true => database::look_up(
                        file,
                        self.graph.get_or_init(|| Graph::new(file, &empty).ok()).as_ref()?,
                        position,
                    ),
                    false => database::look_up(file, &Graph::new(file, position).ok()?, position),
                }
            }
        }
    }

    /// A position's own record, if this is a database.
    pub(crate) fn record(&self, position: &Position) -> Option<&Record> {
        if let Library::Database(file) = &self.library { file.get(position) } else { None }
    }

    /// Whether the file names another rule than the one that it is read under.
    pub(crate) fn is_overruled(&self) -> bool {
        matches!(&self.library, Library::Tree(file) if file.is_foreign_to(self.start.rule()))
    }

    /// The games of the file, if it is a collection.
    pub(crate) fn games(&self) -> &[Game] {
        match &self.library {
            Library::Tree(TreeFile::Games(games, _)) if games.len() > 1 => games,
            _ => &[],
        }
    }

    /// Adds these moves after a position, and the moves that led to it if it is new. `None` is a pass.
    pub fn add_line(&mut self, position: &Position, moves: &[Option<Point>]) -> Result<()> {
        let is_new = position.alternates() && self.look_up(position).is_none();
        let lead = position.stones().filter(|_| is_new).map(|(point, _)| Some(point));
        let mut reached = if is_new { Position::new(position.rule(), position.size()) } else { position.clone() };
        let mut changes = Vec::new();
        for played in lead.chain(moves.iter().copied()) {
            let next = reached.after(played)?;
            changes.push((std::mem::replace(&mut reached, next), Change::Add(played)));
        }
        self.change(&changes)
    }

    /// Removes a position wherever it comes, with all that follows it and the labels on the moves into it.
    pub fn delete(&mut self, position: &Position) -> Result<()> {
        ensure!(position.stones().count() > self.start.stones().count(), "the start of a library cannot be deleted");
        self.ensure_holds(position)?;
        match self.editable()? {
            Library::Tree(file) => tree::delete(file, position),
            Library::Database(file) => file.prune(position, false, |_| true).and_then(|()| file.remove(position)),
            Library::Proof(_) => bail!(READ_ONLY),
        }
    }

    /// Replaces the comment on a position. An empty one removes it.
    pub fn set_comment(&mut self, position: &Position, comment: &str) -> Result<()> {
        self.ensure_holds(position)?;
        self.change(&[(position.clone(), Change::Comment(text::cleaned(comment)))])
    }

    /// Replaces the label on a point of a position. An empty one removes it.
    pub fn set_label(&mut self, position: &Position, point: Point, label: &str) -> Result<()> {
        self.ensure_holds(position)?;
        ensure!(position.size().contains(point), Error::OffBoard(point, position.size()));
        let label = text::cleaned(label).replace(char::is_whitespace, " ");
        ensure!(position.is_empty_at(point) || label.is_empty(), Error::Taken(point));
        self.change(&[(position.clone(), Change::Label(point, label))])
    }

    /// Each position must be in the library, or come into it by one of the changes.
    pub(crate) fn change(&mut self, changes: &Changes) -> Result<()> {
        match self.editable()? {
            Library::Tree(file) => tree::change(file, changes),
            Library::Database(file) => database::change(file, changes),
            Library::Proof(_) => bail!(READ_ONLY),
        }
    }

    /// Writes it in the format that it was read in.
    pub fn write(&self, mut out: impl Write) -> Result<()> {
        self.library.write(&mut out)
    }

    pub(crate) fn ensure_editable(&self) -> Result<()> {
        ensure!(self.faults.is_empty(), "a damaged library is not edited: convert what can be read to a new file");
        ensure!(!matches!(self.library, Library::Proof(_) | Library::Tree(TreeFile::Games(_, None))), READ_ONLY);
        Ok(())
    }

    fn editable(&mut self) -> Result<&mut Library> {
        self.ensure_editable()?;
        self.graph.take();
        Ok(&mut self.library)
    }

    fn ensure_holds(&self, position: &Position) -> Result<()> {
        ensure!(self.look_up(position).is_some(), "the library does not hold {position}");
        Ok(())
    }
}
