//! Files of self-play games. `docs/training.md` describes the format.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::atomic::write_whole;
use crate::game::{Color, Point, Position, Rule, Size};

const MAGIC: &[u8; 11] = b"tengen-play";
const VERSION: u8 = 2;
const HEADER_BYTES: usize = 23;
const TURN_BYTES: usize = 6;

/// The rules by their numbers in a header.
const RULES: [Rule; 5] = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroOverline];
const WINNERS: [Option<Color>; 3] = [None, Some(Color::Black), Some(Color::White)];

/// What all games of a shard share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) rule: Rule,
    pub(super) size: Size,
    pub(super) seed: u64,
}

/// A searched position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ShardTurn {
    pub(super) best: Point,
    /// As `Score::as_number` gives it.
    pub(super) score: i16,
    /// Not the best move when the line explored.
    pub(super) played: Point,
}

/// A short line that leaves the game by another move than the best.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ShardVariation {
    /// The index of the turn that it starts from.
    pub(super) turn: u16,
    pub(super) first: Point,
    /// The positions from the one after `first`: at least one.
    pub(super) turns: Box<[ShardTurn]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ShardGame {
    pub(super) opening: Vec<Point>,
    pub(super) turns: Vec<ShardTurn>,
    /// In the order of the turns that they start from.
    pub(super) variations: Vec<ShardVariation>,
    pub(super) winner: Option<Color>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Shard {
    pub(super) header: Header,
    pub(super) games: Vec<ShardGame>,
}

impl Shard {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self::decode(&bytes).with_context(|| path.display().to_string())?.0)
    }

    /// Also gives the length of the whole games: a killed run may have left part of another.
    fn decode(bytes: &[u8]) -> Result<(Self, usize)> {
        let (header, mut rest) = bytes.split_first_chunk().context("it is too short for a self-play shard")?;
        let (header, version) = Header::decode(header)?;
        let mut games = Vec::new();
        while let Some((game, after)) = ShardGame::decode(rest, header, version)
            .with_context(|| format!("game {}, at byte {}", games.len() + 1, bytes.len() - rest.len()))?
        {
            games.push(game);
            rest = after;
        }
        Ok((Self { header, games }, bytes.len() - rest.len()))
    }

    fn encode(&self) -> Vec<u8> {
        self.header.encode().into_iter().chain(self.games.iter().flat_map(ShardGame::encode)).collect()
    }
}

impl Header {
    fn encode(self) -> Vec<u8> {
        let rule = RULES.iter().position(|&rule| rule == self.rule).expect("every rule has a number") as u8;
        [&MAGIC[..], &[VERSION, rule, self.size.width(), self.size.height()], &self.seed.to_le_bytes()].concat()
    }

    /// Also gives the format's version.
    fn decode(bytes: &[u8; HEADER_BYTES]) -> Result<(Self, u8)> {
        let Some(&[version, rule, width, height, ref seed @ ..]) = bytes.strip_prefix(MAGIC) else {
            bail!("it is not a self-play shard")
        };
        ensure!(
            (1..=VERSION).contains(&version),
            "it has format version {version}, and this program reads 1 to {VERSION}"
        );
        let rule = *RULES.get(usize::from(rule)).with_context(|| format!("it has an unknown rule, number {rule}"))?;
        Ok((Self { rule, size: Size::new(width, height)?, seed: u64::from_le_bytes(seed.try_into()?) }, version))
    }
}

impl ShardTurn {
    fn encode(&self) -> [u8; TURN_BYTES] {
        let [low, high] = self.score.to_le_bytes();
        [self.best.x, self.best.y, self.played.x, self.played.y, low, high]
    }

    /// Takes `count` turns off the front of `bytes`, unless they end too soon.
    fn take(bytes: &mut &[u8], count: usize) -> Option<Vec<Self>> {
        let turns = bytes.split_off(..TURN_BYTES * count)?.as_chunks().0.iter();
        let decode = |&[best_x, best_y, x, y, low, high]: &[u8; TURN_BYTES]| Self {
            best: Point::new(best_x, best_y),
            score: i16::from_le_bytes([low, high]),
            played: Point::new(x, y),
        };
        Some(turns.map(decode).collect())
    }

    fn replay(&self, position: &mut Position) -> Result<()> {
        ensure!(position.is_empty_at(self.best), "its best move {} is not free", self.best);
        Ok(position.place(self.played, Color::Black)?)
    }
}

impl ShardGame {
    /// How many positions were searched.
    pub(super) fn positions(&self) -> usize {
        self.turns.len() + self.variations.iter().map(|variation| variation.turns.len()).sum::<usize>()
    }

    fn encode(&self) -> Vec<u8> {
        let winner = self.winner.map_or(0, |color| color as u8 + 1);
        let mut bytes = vec![winner, self.opening.len() as u8];
        bytes.extend((self.turns.len() as u16).to_le_bytes());
        bytes.extend(self.opening.iter().flat_map(|point| [point.x, point.y]));
        bytes.extend(self.turns.iter().flat_map(ShardTurn::encode));
        bytes.extend((self.variations.len() as u16).to_le_bytes());
        for ShardVariation { turn, first, turns } in &self.variations {
            bytes.extend(turn.to_le_bytes().into_iter().chain([first.x, first.y, turns.len() as u8]));
            bytes.extend(turns.iter().flat_map(ShardTurn::encode));
        }
        bytes
    }

    /// The first game and the bytes after it, or `None` if they end too soon.
    fn decode(bytes: &[u8], header: Header, version: u8) -> Result<Option<(Self, &[u8])>> {
        let Some((&[winner, stones, low, high], mut rest)) = bytes.split_first_chunk() else { return Ok(None) };
        let (stones, turns) = (usize::from(stones), usize::from(u16::from_le_bytes([low, high])));
        let winner = *WINNERS.get(usize::from(winner)).context("its result is damaged")?;
        ensure!(stones + turns <= header.size.area(), "it has more moves than the board has points");
        let mut take = || {
            let opening = rest.split_off(..2 * stones)?.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect();
            let turns = ShardTurn::take(&mut rest, turns)?;
            let count = if version == 1 { 0 } else { u16::from_le_bytes(*rest.split_off(..2)?.first_chunk()?) };
            let variation = |_| {
                let &[low, high, x, y, turns] = rest.split_off(..5)?.first_chunk()?;
                let turns = ShardTurn::take(&mut rest, turns.into())?.into();
                Some(ShardVariation { turn: u16::from_le_bytes([low, high]), first: Point::new(x, y), turns })
            };
            Some(Self { opening, turns, variations: (0..count).map(variation).collect::<Option<_>>()?, winner })
        };
        let Some(game) = take() else { return Ok(None) };
        game.check(header)?;
        Ok(Some((game, rest)))
    }

    /// Fails unless every move is on a free point, so that the trainer can trust them.
    fn check(&self, header: Header) -> Result<()> {
        let mut position = Position::from_points(header.rule, header.size, &self.opening)?;
        let mut variations = self.variations.iter().peekable();
        for (index, turn) in (0..).zip(&self.turns) {
            while let Some(ShardVariation { first, turns, .. }) =
                variations.next_if(|variation| variation.turn == index)
            {
                ensure!(!turns.is_empty(), "a variation has no position");
                let mut position = position.clone();
                position.place(*first, Color::Black)?;
                turns.iter().try_for_each(|turn| turn.replay(&mut position))?;
            }
            turn.replay(&mut position)?;
        }
        ensure!(variations.next().is_none(), "a variation starts from no turn of the game");
        Ok(())
    }
}

/// A shard that is being written, one whole game at a time.
pub(super) struct ShardWriter {
    file: File,
    pub(super) games: u64,
    pub(super) positions: u64,
}

impl ShardWriter {
    /// Starts a shard, or carries on after the last whole game of one with the same header. A shard of an older
    /// version is first rewritten in this one.
    pub(super) fn open(path: &Path, header: Header) -> Result<Self> {
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        ensure!(!matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)), "another run is writing it");
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            file.write_all(&header.encode())?;
            return Ok(Self { file, games: 0, positions: 0 });
        }
        let (shard, length) = Shard::decode(&bytes)?;
        let Header { rule, size, seed } = shard.header;
        ensure!(shard.header == header, "it holds other games: {rule} on {size} with seed {seed}");
        if !bytes.starts_with(&header.encode()) {
            drop(file);
            write_whole(path, |out| Ok(out.write_all(&shard.encode())?))?;
            return Self::open(path, header);
        }
        OpenOptions::new().write(true).open(path)?.set_len(length as u64)?;
        let positions = shard.games.iter().map(|game| game.positions() as u64).sum();
        Ok(Self { file, games: shard.games.len() as u64, positions })
    }

    pub(super) fn append(&mut self, game: &ShardGame) -> Result<()> {
        self.file.write_all(&game.encode())?;
        self.games += 1;
        self.positions += game.positions() as u64;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The released versions, byte by byte: every later release must read them.
    const VERSION_1: &[u8] = b"tengen-play\x01\x02\x0f\x14\x07\0\0\0\0\0\0\0\
        \x02\x01\x02\x00\x07\x07\x08\x08\x08\x08\x9c\xff\x06\x08\x05\x13\x2b\x75";
    const VERSION_2: &[u8] = b"tengen-play\x02\x02\x0f\x14\x07\0\0\0\0\0\0\0\
        \x02\x01\x02\x00\x07\x07\x08\x08\x08\x08\x9c\xff\x06\x08\x05\x13\x2b\x75\
        \x01\x00\x01\x00\x00\x01\x01\x06\x08\x06\x08\x2c\x01";

    fn stored(version: u8) -> Shard {
        let point = |text: &str| text.parse().unwrap();
        let turn = |best, score, played| ShardTurn { best: point(best), score, played: point(played) };
        let turns = vec![turn("i9", -100, "i9"), turn("g9", 29_995, "f20")];
        let variation = ShardVariation { turn: 1, first: point("a2"), turns: [turn("g9", 300, "g9")].into() };
        let variations = if version == 1 { Vec::new() } else { vec![variation] };
        let header = Header { rule: Rule::Renju, size: Size::new(15, 20).unwrap(), seed: 7 };
        Shard {
            header,
            games: vec![ShardGame { opening: vec![point("h8")], turns, variations, winner: Some(Color::White) }],
        }
    }

    #[test]
    fn both_versions_read_as_documented_and_the_second_is_written() {
        assert_eq!(Shard::decode(VERSION_1).unwrap(), (stored(1), VERSION_1.len()));
        assert_eq!(Shard::decode(VERSION_2).unwrap(), (stored(2), VERSION_2.len()));
        assert_eq!(stored(2).encode(), VERSION_2);
    }

    #[test]
    fn a_shard_of_version_one_is_carried_on_with_all_its_games() {
        let folder = tempfile::tempdir().unwrap();
        let (path, [old, new]) = (folder.path().join("shard"), [1, 2].map(stored));
        std::fs::write(&path, VERSION_1).unwrap();
        ShardWriter::open(&path, old.header).unwrap().append(&new.games[0]).unwrap();
        assert_eq!(Shard::read(&path).unwrap().games, [old.games, new.games].concat());
    }

    #[test]
    fn a_cut_shard_loses_only_its_last_game() {
        for (version, bytes) in [(1, VERSION_1), (2, VERSION_2)] {
            let two_games = [bytes, &bytes[HEADER_BYTES..]].concat();
            for length in bytes.len()..two_games.len() {
                assert_eq!(Shard::decode(&two_games[..length]).unwrap(), (stored(version), bytes.len()));
            }
        }
    }

    #[test]
    fn damage_is_named() {
        for (byte, value, cause) in [
            (0, b'T', "not a self-play shard"),
            (11, 3, "format version 3"),
            (12, 9, "unknown rule"),
            (23, 3, "game 1, at byte 23: its result is damaged"),
            (27, 15, "p8 is off the 15x20 board"),
            (43, 2, "a variation starts from no turn"),
            (45, 15, "p2 is off the 15x20 board"),
            (47, 0, "a variation has no position"),
        ] {
            let mut bytes = VERSION_2.to_vec();
            bytes[byte] = value;
            let message = format!("{:#}", Shard::decode(&bytes).unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }
}
