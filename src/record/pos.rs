//! The binary `.pos`: the number of moves, then a byte `15 * y + x` for each.

use std::io::Write;

use anyhow::{Context, Result, ensure};

use super::game::{Game, MainLine};
use super::{from_top, row_from_top};
use crate::game::Size;

const SIDE: u8 = 15;
const PASS: u8 = 0xf0;

/// Whether the count is right and no point comes twice. The format has no signature.
pub(super) fn fits(bytes: &[u8]) -> bool {
    bytes.split_first().is_some_and(|(&count, moves)| {
        let is_new = |(index, byte): (usize, &u8)| *byte >= SIDE * SIDE || !moves[..index].contains(byte);
        moves.len() == usize::from(count) && moves.iter().enumerate().all(is_new)
    })
}

pub(super) fn read(bytes: &[u8]) -> Result<Game> {
    let (&count, moves) = bytes.split_first().context("the file is empty")?;
    ensure!(moves.len() == usize::from(count), "byte 0: {count} moves are promised, but {} follow", moves.len());
    let size = Size::default();
    let mut game = MainLine::new(size);
    for (offset, &byte) in (1..).zip(moves) {
        let point = from_top((byte % SIDE).into(), (byte / SIDE).into(), size).ok();
        game.push(Ok(point)).with_context(|| format!("byte {offset}"))?;
    }
    Ok(game.game)
}

pub(super) fn write(game: &Game, out: &mut dyn Write) -> Result<()> {
    ensure!(game.size == Size::default(), "pos holds only 15x15 games, and this one is on {}", game.size);
    let moves =
        game.plain_moves().context("pos holds only alternating moves from an empty board, and sgf holds any game")?;
    let mut bytes = vec![u8::try_from(moves.len()).ok().context("pos holds at most 255 moves")?];
    bytes.extend(moves.iter().map(|(_, point)| point.map_or(PASS, |p| SIDE * row_from_top(p, game.size) + p.x)));
    Ok(out.write_all(&bytes)?)
}
