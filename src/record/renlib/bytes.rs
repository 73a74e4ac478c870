//! What the bytes of a library mean.

use crate::game::{Point, Size};
use crate::record::row_from_top;

pub(in crate::record) const SIGNATURE: &[u8] = b"\xffRenLib\xff";
/// The point h8. A point is `16 * y + x + 1`.
pub(in crate::record) const CENTRE: u8 = 0x78;
/// In the place of a point: a pass, or in the first record the root.
pub(super) const NO_POINT: u8 = 0;

pub(super) const HEADER_BYTES: usize = 20;
pub(super) const VERSION: [u8; 2] = [3, 4];

pub(super) const HAS_SIBLING: u8 = 0x80;
pub(super) const IS_LEAF: u8 = 0x40;
pub(super) const HAS_OLD_COMMENT: u8 = 0x20;
pub(super) const IS_MARKED: u8 = 0x10;
pub(super) const HAS_COMMENT: u8 = 0x08;
/// The record is not a move, and only carries a board text.
pub(super) const IS_LABEL: u8 = 0x02;
pub(super) const HAS_EXTENSION: u8 = 0x01;
/// The extension that announces a board text.
pub(super) const BOARD_TEXT: [u8; 2] = [0, 1];

pub(super) fn byte_of(point: Option<Point>) -> u8 {
    point.map_or(NO_POINT, |point| 16 * row_from_top(point, Size::default()) + point.x + 1)
}

/// The point of a byte that [`is_point`] accepts.
pub(super) fn point_of(byte: u8) -> Option<Point> {
    (byte != NO_POINT).then(|| Point::new(byte % 16 - 1, 14 - byte / 16))
}

pub(super) fn is_point(byte: u8) -> bool {
    byte == NO_POINT || !byte.is_multiple_of(16) && byte / 16 < 15
}

pub(in crate::record) fn header() -> Vec<u8> {
    [SIGNATURE, &VERSION, &[0xff; 10]].concat()
}
