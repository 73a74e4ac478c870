//! The arguments of the commands in Yixin-Board's dialect.

use anyhow::{Context, Result, bail, ensure};

use super::blocked::BlockedMove;
use super::command::{Command, Soosorv, parse_point, parse_stone};
use super::lines::InputLine;
use super::parser::Parser;
use super::verb::{DialectVerb, Payload};
use crate::game::{Color, Error, Point};

impl<L: Iterator<Item = InputLine>> Parser<L> {
    /// The command that begins with `word`, unless it is one to ignore.
    pub(super) fn parse_dialect(
        &mut self,
        verb: DialectVerb,
        line: &InputLine,
        word: &str,
        rest: &str,
    ) -> Result<Option<Command>> {
        let target = || if rest.is_empty() { Ok(0) } else { parse_number(word, rest) };
        Ok(Some(match verb {
            DialectVerb::ShowInfo => Command::ShowInfo,
            DialectVerb::Board => Command::SetBoard(self.list(word, rest, parse_stone)?),
            DialectVerb::Stop => Command::Stop,
            DialectVerb::ShowForbid => Command::ShowForbid,
            DialectVerb::NBest => Command::Analyze { lines: parse_count(word, rest)? },
            DialectVerb::SearchDefend => Command::Analyze { lines: usize::MAX },
            DialectVerb::BalanceOne => Command::Balance { moves: 1, target: target()? },
            DialectVerb::BalanceTwo => Command::Balance { moves: 2, target: target()? },
            DialectVerb::Block => Command::Block(BlockedMove::Points(self.list(word, rest, parse_point)?)),
            DialectVerb::BlockUndo => Command::Unblock(BlockedMove::Points(self.list(word, rest, parse_point)?)),
            DialectVerb::BlockReset => Command::UnblockPoints,
            DialectVerb::BlockPath => Command::Block(BlockedMove::Path(self.list(word, rest, parse_point)?)),
            DialectVerb::BlockPathUndo => Command::Unblock(BlockedMove::Path(self.list(word, rest, parse_point)?)),
            DialectVerb::BlockPathReset => Command::UnblockPaths,
            DialectVerb::Forbid => {
                parse_forbid(rest).context("write yxforbid add or del, a row, a column, and 0 or 1")?
            }
            DialectVerb::HashClear => Command::ClearHash,
            DialectVerb::Swap2(stones) => Command::Swap2Step { stones },
            DialectVerb::Soosorv(1) => Command::Soosorv(Soosorv::Open, Vec::new()),
            DialectVerb::Soosorv(step) => {
                let moves = self.list(word, "", parse_point)?;
                let (step, stones) = match step {
                    2 => (Soosorv::FirstSwap, 3..=3),
                    3 => (Soosorv::Fourth, 3..=3),
                    4 => (Soosorv::SecondSwap { offers: parse_count(word, rest)? }, 4..=4),
                    5 => (Soosorv::Offer { offers: parse_count(word, rest)? }, 4..=4),
                    _ => (Soosorv::Keep, 5..=usize::MAX),
                };
                ensure!(stones.contains(&moves.len()), "{word} needs {} stones, not {}", stones.start(), moves.len());
                Command::Soosorv(step, moves)
            }
            DialectVerb::Database(verb) => {
                Command::Database(self.parse_database(verb, line, word, rest).map_err(|cause| cause.to_string()))
            }
            DialectVerb::Ignored(payload) => {
                self.skip(payload);
                return Ok(None);
            }
        }))
    }

    pub(super) fn skip(&mut self, payload: Payload) {
        match payload {
            Payload::None => {}
            Payload::Path => _ = self.lines.next(),
            // Nothing is made of the list, so its faults do not matter.
            Payload::List => _ = self.list("", "", |_| Ok(())),
        }
    }
}

fn parse_number(word: &str, text: &str) -> Result<i32> {
    text.parse().ok().with_context(|| format!("{word} needs a whole number, not '{}'", Error::excerpt(text)))
}

fn parse_count(word: &str, text: &str) -> Result<usize> {
    match parse_number(word, text)? {
        count @ 1.. => Ok(count as usize),
        count => bail!("{word} needs a number from 1, not {count}"),
    }
}

/// Reads the `add 7 7 0` of `yxforbid add 7 7 0`.
fn parse_forbid(text: &str) -> Option<Command> {
    let [action, row, column, side] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let color = *Color::BOTH.get(side.parse::<usize>().ok()?)?;
    let block = BlockedMove::Side(color, Point::new(row.parse().ok()?, column.parse().ok()?));
    match action.to_ascii_lowercase().as_str() {
        "add" => Some(Command::Block(block)),
        "del" => Some(Command::Unblock(block)),
        _ => None,
    }
}
