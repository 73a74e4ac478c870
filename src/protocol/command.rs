//! What a manager can ask for, and how its arguments are written.

use anyhow::{Context, Result, anyhow};

use super::blocked::BlockedMove;
use super::database::DatabaseCommand;
use super::settings::Key;
use crate::game::{Error, Point, Size};

/// A whole request: one line, or a list up to its `DONE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Start(Size),
    /// `START` from Yixin-Board, which no longer wants the moves that it asked for before.
    StartOver(Size),
    Restart,
    Begin,
    Turn(Point),
    Board(Vec<(Point, Owner)>),
    Swap2Board(Vec<Point>),
    TakeBack(Point),
    Play(Point),
    /// A setting and its number, or else the text that is no number.
    Info(Key, Result<i64, String>),
    About,
    Help,
    End,
    /// Switches the dialect on.
    ShowInfo,
    /// `BOARD` without a search.
    SetBoard(Vec<(Point, Owner)>),
    Stop,
    ShowForbid,
    Analyze {
        lines: usize,
    },
    Balance {
        moves: usize,
        target: i32,
    },
    Block(BlockedMove),
    Unblock(BlockedMove),
    UnblockPoints,
    UnblockPaths,
    ClearHash,
    Swap2Step {
        stones: usize,
    },
    Soosorv(Soosorv, Vec<Point>),
    /// With the database off, even a faulty one is not answered.
    Database(Result<DatabaseCommand, String>),
    /// A first word that names no command.
    Unknown(String),
    /// A command that cannot be read, and why.
    Malformed(String),
}

impl Command {
    /// Whether a manager means this to end the search in progress.
    pub fn interrupts(&self) -> bool {
        matches!(self, Self::End | Self::Info(Key::TimeoutTurn, Ok(0)))
    }
}

/// The decisions of a Soosorv opening, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Soosorv {
    Open,
    FirstSwap,
    Fourth,
    SecondSwap { offers: usize },
    Offer { offers: usize },
    Keep,
}

/// Whose stone a line of `BOARD` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Mover,
    Opponent,
    /// A dead stone of a continuous game.
    Nobody,
}

/// Exactly `N` small numbers with commas between them.
fn numbers<const N: usize>(text: &str) -> Option<[u8; N]> {
    let numbers: Option<Vec<u8>> = text.split(',').map(|field| field.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

/// Reads the `15` of `START 15`, or a width and a height as people type them: `15 15`, `20,15` or `20x15`.
pub(super) fn parse_size(text: &str) -> Result<Size> {
    let sides: Vec<_> = text.split([' ', '\t', ',']).filter(|side| !side.is_empty()).collect();
    Ok(sides.join("x").parse().or_else(|_| text.parse())?)
}

/// Reads Yixin-Board's `15`, or its `20 15` for 20 columns. Its pairs begin with the row, so x counts rows.
pub(super) fn parse_columns_and_rows(text: &str) -> Result<Size> {
    let Some((columns, rows)) = text.split_once(' ') else { return parse_size(text) };
    let size = numbers(&format!("{rows},{columns}")).and_then(|[rows, columns]| Size::new(rows, columns).ok());
    Ok(size.ok_or_else(|| Error::BadSize(Error::excerpt(text)))?)
}

/// Reads the `20,15` of `RECTSTART 20,15`.
pub(super) fn parse_rectangle(text: &str) -> Result<Size> {
    let size = parse_size(text).ok().filter(|_| text.parse::<u8>().is_err());
    size.ok_or_else(|| anyhow!("{}, as in RECTSTART 20,15", Error::BadSize(Error::excerpt(text))))
}

/// Reads `x,y`.
pub(super) fn parse_point(text: &str) -> Result<Point> {
    let point = numbers(text).map(|[x, y]| Point::new(x, y));
    point.with_context(|| format!("'{}' is not a point of the board: write x,y, both from 0", Error::excerpt(text)))
}

/// Reads `x,y,owner`.
pub(super) fn parse_stone(text: &str) -> Result<(Point, Owner)> {
    let stone = numbers(text).and_then(|[x, y, owner]| {
        let owners = [Owner::Mover, Owner::Opponent, Owner::Nobody];
        Some((Point::new(x, y), *owners.get(usize::from(owner).checked_sub(1)?)?))
    });
    stone.with_context(|| {
        format!("'{}' is not a stone: write x,y,f with f 1 (own), 2 (opponent's) or 3 (dead)", Error::excerpt(text))
    })
}

/// Reads an `INFO` value. A fraction is dropped, and a number beyond 64 bits saturates.
pub(super) fn parse_value(text: &str) -> Result<i64, String> {
    let inexact = || text.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number as i64);
    text.parse().ok().or_else(inexact).ok_or_else(|| Error::excerpt(text))
}
