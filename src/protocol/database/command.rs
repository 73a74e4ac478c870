//! The commands for the database.

use std::path::PathBuf;

use crate::game::Point;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::protocol) enum DatabaseCommand {
    Save,
    File(FileTask, PathBuf),
    /// The moves replace the engine's position.
    At(Vec<Point>, Task),
    Unsupported(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::protocol) enum FileTask {
    Open,
    Merge,
    Split,
    Import,
    ExportLib,
    ExportCsv { is_whole: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::protocol) enum Query {
    Moves,
    MovesAndComment,
    Record,
    Comment,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::protocol) enum Task {
    Query(Query),
    /// The mask has 1 for the label, 2 for the value and 4 for the depth.
    EditRecord {
        mask: i16,
        label: i8,
        value: i16,
        depth: i16,
    },
    EditComment(String),
    EditMark(Point, String),
    DeleteOne,
    DeleteAll(Option<Filter>),
}

/// Which moves to delete.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::protocol) struct Filter {
    /// The labels: `w`, `l` or both.
    pub(super) letters: String,
    pub(super) is_inverted: bool,
    pub(super) distance: Distance,
    pub(super) is_recursive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Distance {
    Any,
    Unknown,
    Within(u32),
}
