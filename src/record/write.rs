//! From games to a file, with an account of what its format cannot hold.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::detect::Format;
use super::loss::{Loss, Losses};
use super::table::MOVE_TIME;
use super::tree::Note;
use super::{Game, moves, pos, psq, renlib, sgf};
use crate::game::{Rule, Size};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Target {
    /// The main line of each game, one game a line
    Moves,
    /// Piskvork: one game
    Psq,
    /// Smart Game Format: everything
    Sgf,
    /// RenLib: variations, comments and labels, on 15x15
    Lib,
    /// RenLib's position: one game on 15x15
    Pos,
}

impl Target {
    /// The format that a file's extension names.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        clap::ValueEnum::from_str(path.extension()?.to_str()?, true).ok()
    }

    pub(super) fn format(self) -> Format {
        match self {
            Self::Moves => Format::List,
            Self::Psq => Format::Psq,
            Self::Sgf => Format::Sgf,
            Self::Lib => Format::Lib,
            Self::Pos => Format::Pos,
        }
    }
}

/// Writes games one by one, as they come where the format allows it.
pub(crate) struct Writer {
    target: Target,
    /// Of the texts in a library: the one asked for, or else that of the first library with any. SGF is always UTF-8.
    encoding: Option<&'static Encoding>,
    /// The other encodings that files of this same format came in.
    former_encodings: Vec<&'static Encoding>,
    library: Vec<Game>,
    written: usize,
    losses: Losses,
}

impl Writer {
    pub(crate) fn new(target: Target, encoding: Option<&'static Encoding>) -> Self {
        let encoding = if target == Target::Lib { encoding } else { Some(UTF_8) };
        Self { target, encoding, former_encodings: Vec::new(), library: Vec::new(), written: 0, losses: Losses::new() }
    }

    /// Takes a game. The inner error refuses it, with nothing written; the outer one is a failure of `out`.
    pub(crate) fn add(&mut self, game: Game, out: &mut dyn Write) -> io::Result<Result<()>> {
        if matches!(self.target, Target::Psq | Target::Pos) && self.written > 0 {
            self.losses.insert(Loss::LaterGames);
            return Ok(Ok(()));
        }
        match self.render(&game) {
            Ok(bytes) => out.write_all(&bytes)?,
            Err(refusal) => return Ok(Err(refusal)),
        }
        self.note_losses(&game);
        self.written += 1;
        if let Some((_, encoding)) = game.source.filter(|&(format, _)| format == self.target)
            && *self.encoding.get_or_insert(encoding) != encoding
            && !self.former_encodings.contains(&encoding)
        {
            self.former_encodings.push(encoding);
        }
        match self.target {
            Target::Sgf => sgf::write(&game, out)?,
            Target::Lib => self.library.push(game),
            _ => {}
        }
        Ok(Ok(()))
    }

    /// Checks that the format can hold a game, and returns its bytes unless the format is a tree, which may be huge.
    fn render(&self, game: &Game) -> Result<Vec<u8>> {
        game.position()?;
        let mut bytes = Vec::new();
        match self.target {
            Target::Moves => writeln!(bytes, "{}", moves::move_string(game)?)?,
            Target::Psq => psq::write(game, &mut bytes)?,
            Target::Pos => pos::write(game, &mut bytes)?,
            Target::Sgf => {}
            Target::Lib => {
                ensure!(game.size == Size::default(), "lib holds only 15x15 games, and this one is on {}", game.size);
                ensure!(
                    game.plain_moves().is_some(),
                    "lib holds only alternating moves from an empty board: use --to sgf"
                );
            }
        }
        Ok(bytes)
    }

    fn note_losses(&mut self, game: &Game) {
        let (target, tree) = (self.target, &game.tree);
        if tree.has_lost_labels {
            self.losses.insert(Loss::SecondLabels);
        }
        if target == Target::Sgf {
            return;
        }
        let is_line = target != Target::Lib;
        let of_notes = tree.all_notes().filter_map(|(note, text)| match note {
            Note::Comment => is_line.then_some(Loss::Comments),
            Note::Label(_) => is_line.then_some(Loss::Labels),
            Note::Property => match text.split_once(' ')? {
                (MOVE_TIME, _) => (target != Target::Psq).then_some(Loss::Times),
                _ => Some(Loss::Facts),
            },
        });
        self.losses.extend(of_notes);
        let others = [
            (Loss::Variations, is_line && tree.has_variations()),
            (Loss::Marks, is_line && tree.has_marks()),
            (
                Loss::MoveOrder,
                game.plain_moves().is_none() && tree.main_line().any(|node| tree.move_at(node).is_some()),
            ),
            (Loss::Rule, game.rule().is_some_and(|rule| rule != Rule::default())),
            (Loss::Size, target == Target::Moves && game.size != Size::default()),
        ];
        self.losses.extend(others.into_iter().filter(|other| other.1).map(|other| other.0));
    }

    /// Says so if texts that came in this same format get another encoding.
    pub(crate) fn change_of_encoding(&self) -> Option<String> {
        let former: Vec<_> = self.former_encodings.iter().map(|encoding| encoding.name()).collect();
        let now = self.encoding.unwrap_or(UTF_8).name();
        (!former.is_empty()).then(|| format!("texts that were in {} are now in {now}", former.join(" and ")))
    }

    /// Ends the file, and names what it could not hold.
    pub(crate) fn finish(mut self, out: &mut dyn Write) -> io::Result<Vec<&'static str>> {
        if !self.library.is_empty() {
            renlib::write(&self.library, self.encoding.unwrap_or(UTF_8), &mut self.losses, out)?;
        }
        Ok(self.losses.into_iter().map(Loss::name).collect())
    }
}
