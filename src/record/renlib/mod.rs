//! RenLib's `.lib`: a tree of moves on 15x15 in depth-first order, two bytes a node, with comments and board texts.

mod edit;
mod file;
mod read;
mod record;
mod write;

pub(crate) use file::LibFile;
pub(super) use read::read;
pub(super) use write::write;

use super::row_from_top;
use crate::game::{Point, Size};

pub(super) const SIGNATURE: &[u8] = b"\xffRenLib\xff";
/// The point h8. A point is `16 * y + x + 1`.
pub(super) const CENTRE: u8 = 0x78;
/// In the place of a point: a pass, or in the first record the root.
const NO_POINT: u8 = 0;

const HEADER_BYTES: usize = 20;
const VERSION: [u8; 2] = [3, 4];

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
/// The record is not a move, and only carries a board text.
const IS_LABEL: u8 = 0x02;
const HAS_EXTENSION: u8 = 0x01;
/// The extension that announces a board text.
const BOARD_TEXT: [u8; 2] = [0, 1];

fn byte_of(point: Option<Point>) -> u8 {
    point.map_or(NO_POINT, |point| 16 * row_from_top(point, Size::default()) + point.x + 1)
}

/// The point of a byte that [`is_point`] accepts.
fn point_of(byte: u8) -> Option<Point> {
    (byte != NO_POINT).then(|| Point::new(byte % 16 - 1, 14 - byte / 16))
}

fn is_point(byte: u8) -> bool {
    byte == NO_POINT || !byte.is_multiple_of(16) && byte / 16 < 15
}

pub(super) fn header() -> Vec<u8> {
    [SIGNATURE, &VERSION, &[0xff; 10]].concat()
}
