//! From games to a file, with an account of what its format cannot hold.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::merge::Mergers;
use super::omission::{Omission, Omissions};
use super::table::MOVE_TIME;
use super::tree::Note;
use super::{Database, Format, Game, moves, pos, psq, renlib, sgf};
use crate::game::{Rule, Size};

/// Writes games, and names what the format left out of them. It fails on a game that the format cannot hold at all.
pub fn write(games: impl IntoIterator<Item = Game>, format: Format, mut out: impl Write) -> Result<Vec<&'static str>> {
    let mut writer = Writer::new(format, None);
    games.into_iter().try_for_each(|game| writer.add(game, &mut out)?)?;
    writer.finish(&mut out)
}

/// Writes games one by one, as they come where the format allows it.
pub(crate) struct Writer {
    target: Format,
    /// Of the texts in a library: the one asked for, or else that of the first library with any. SGF is always UTF-8.
    encoding: Option<&'static Encoding>,
    /// The other encodings that files of this same format came in.
    former_encodings: Vec<&'static Encoding>,
    library: Vec<Game>,
    database: Option<Database>,
    /// If transpositions and mirror images are to be merged, the games wait here until the end.
    mergers: Option<Mergers>,
    written: usize,
    omissions: Omissions,
}

impl Writer {
    pub(crate) fn new(target: Format, encoding: Option<&'static Encoding>) -> Self {
        let encoding = if target == Format::Lib { encoding } else { Some(UTF_8) };
        Self {
            target,
            encoding,
            former_encodings: Vec::new(),
            library: Vec::new(),
            database: None,
            mergers: None,
            written: 0,
            omissions: Omissions::new(),
        }
    }

    /// Writes one tree for all games that start alike, with each position once.
    pub(crate) fn merge_transpositions(&mut self) {
        self.mergers = (self.target != Format::Db).then(Mergers::default);
    }

    /// Takes a game. The inner error refuses it, with nothing written; the outer one is a failure of `out`.
    pub(crate) fn add(&mut self, game: Game, out: &mut dyn Write) -> io::Result<Result<()>> {
        if let Err(refusal) = game.position() {
            return Ok(Err(refusal.into()));
        }
        if let Some(mergers) = &mut self.mergers {
            return Ok(mergers.add(&game, &mut self.omissions));
        }
        if self.target == Format::Db {
            // The first database among the inputs gives the file its form and its encoding.
            let like = || game.records.as_ref().map_or_else(Database::default, |records| records.part(|_| false));
            if let Err(refusal) = self.database.get_or_insert_with(like).add_game(&game, &mut self.omissions) {
                return Ok(Err(refusal));
            }
        } else if matches!(self.target, Format::Psq | Format::Pos) && self.written > 0 {
            self.omissions.insert(Omission::LaterGames);
            return Ok(Ok(()));
        }
        match self.render(&game) {
            Ok(bytes) => out.write_all(&bytes)?,
            Err(refusal) => return Ok(Err(refusal)),
        }
        self.note_omissions(&game);
        self.written += 1;
        if let Some((_, encoding)) = game.source.filter(|&(format, _)| format == self.target && format != Format::Db)
            && *self.encoding.get_or_insert(encoding) != encoding
            && !self.former_encodings.contains(&encoding)
        {
            self.former_encodings.push(encoding);
        }
        match self.target {
            Format::Sgf => sgf::write(&game, out)?,
            Format::Lib => self.library.push(game),
            _ => {}
        }
        Ok(Ok(()))
    }

    /// Checks that the format can hold a game, and returns its bytes unless the format is a tree, which may be huge.
    fn render(&self, game: &Game) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self.target {
            Format::Moves => writeln!(bytes, "{}", moves::move_string(game)?)?,
            Format::Psq => psq::write(game, &mut bytes)?,
            Format::Pos => pos::write(game, &mut bytes)?,
            Format::Sgf | Format::Db => {}
            Format::Lib => {
                ensure!(game.size == Size::default(), "lib holds only 15x15 games, and this one is on {}", game.size);
                ensure!(
                    game.plain_moves().is_some(),
                    "lib holds only alternating moves from an empty board, and sgf holds any game"
                );
            }
        }
        Ok(bytes)
    }

    fn note_omissions(&mut self, game: &Game) {
        let (target, tree) = (self.target, &game.tree);
        if tree.has_lost_labels {
            self.omissions.insert(Omission::SecondLabels);
        }
        if game.records.is_some() && target != Format::Db {
            self.omissions.insert(Omission::Depths);
        }
        if target == Format::Sgf || target == Format::Db && game.records.is_some() {
            return;
        }
        let is_line = !matches!(target, Format::Lib | Format::Db);
        let of_notes = tree.all_notes().filter_map(|(note, text)| match note {
            Note::Comment => is_line.then_some(Omission::Comments),
            Note::Label(_) => is_line.then_some(Omission::Labels),
            Note::Property => match text.split_once(' ')? {
                (MOVE_TIME, _) => (target != Format::Psq).then_some(Omission::Times),
                _ => Some(Omission::Facts),
            },
        });
        self.omissions.extend(of_notes);
        let others = [
            (Omission::Variations, is_line && tree.has_variations()),
            (Omission::Marks, target != Format::Lib && tree.has_marks()),
            (
                Omission::MoveOrder,
                game.plain_moves().is_none() && tree.main_line().any(|node| tree.move_at(node).is_some()),
            ),
            (Omission::Rule, target != Format::Db && game.rule().is_some_and(|rule| rule != Rule::default())),
            (Omission::Size, target == Format::Moves && game.size != Size::default()),
        ];
        self.omissions.extend(others.into_iter().filter(|other| other.1).map(|other| other.0));
    }

    /// Writes the games that were held back for merging.
    pub(crate) fn flush_merged(&mut self, out: &mut dyn Write) -> Result<()> {
        self.mergers.take().into_iter().flat_map(Mergers::finish).try_for_each(|game| self.add(game, out)?)
    }

    /// Says so if texts that came in this same format get another encoding.
    pub(crate) fn change_of_encoding(&self) -> Option<String> {
        let former: Vec<_> = self.former_encodings.iter().map(|encoding| encoding.name()).collect();
        let now = self.encoding.unwrap_or(UTF_8).name();
        (!former.is_empty()).then(|| format!("texts that were in {} are now in {now}", former.join(" and ")))
    }

    /// Ends the file, and names what it could not hold.
    pub(crate) fn finish(mut self, out: &mut dyn Write) -> Result<Vec<&'static str>> {
        self.database.iter().try_for_each(|database| database.write(out))?;
        if !self.library.is_empty() {
            renlib::write(&self.library, self.encoding.unwrap_or(UTF_8), &mut self.omissions, out)?;
        }
        Ok(self.omissions.into_iter().map(Omission::name).collect())
    }
}
