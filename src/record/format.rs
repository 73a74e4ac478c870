//! The kinds of file that can be read, and the formats that can be written.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileKind {
    Db,
    Lib,
    List,
    Pos,
    Proof,
    Psq,
    Rec,
    Rif,
    Sav,
    Sgf,
}

impl FileKind {
    pub(super) fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "db" => Self::Db,
            "lib" => Self::Lib,
            "pos" => Self::Pos,
            "proof" => Self::Proof,
            "psq" => Self::Psq,
            "rec" => Self::Rec,
            "rif" => Self::Rif,
            "sav" => Self::Sav,
            "sgf" => Self::Sgf,
            _ => return None,
        })
    }
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The main line of each game, one game a line.
    Moves,
    /// Piskvork's: one game.
    Psq,
    /// Smart Game Format, which holds everything.
    Sgf,
    /// RenLib's library: variations, comments and labels, on 15x15.
    Lib,
    /// RenLib's position: one game on 15x15.
    Pos,
    /// The position database of Yixin and Rapfi: values, comments and labels, without the order of moves.
    Db,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::named(path.extension()?.to_str()?)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        let all = [Self::Moves, Self::Psq, Self::Sgf, Self::Lib, Self::Pos, Self::Db];
        all.into_iter().find(|format| format!("{format:?}").eq_ignore_ascii_case(name))
    }

    pub(super) fn kind(self) -> FileKind {
        match self {
            Self::Moves => FileKind::List,
            Self::Psq => FileKind::Psq,
            Self::Sgf => FileKind::Sgf,
            Self::Lib => FileKind::Lib,
            Self::Pos => FileKind::Pos,
            Self::Db => FileKind::Db,
        }
    }
}
