//! The reviewed games as a file for a board editor.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use super::text;
use crate::atomic::write_whole;
use crate::cli::options::Usage;
use crate::cli::output;
use crate::cli::score::{move_name, prospect};
use crate::record::{Annotation, Format, Writer};
use crate::review::{Review, Verdict};

pub(super) struct AnnotatedFile<'a> {
    path: &'a Path,
    writer: Writer,
    bytes: Vec<u8>,
    games: usize,
}

impl<'a> AnnotatedFile<'a> {
    pub(super) fn new(path: &'a Path) -> Result<Self> {
        let target = Format::of_path(path).filter(|target| matches!(target, Format::Sgf | Format::Lib));
        let target = target.ok_or(Usage("--annotate needs a file that ends in .sgf or .lib"))?;
        Ok(Self { path, writer: Writer::new(target, None), bytes: Vec::new(), games: 0 })
    }

    pub(super) fn add(&mut self, review: &Review) -> Result<()> {
        let mut game = review.game.clone();
        let annotations: Vec<_> = review.verdicts.iter().enumerate().filter_map(annotation).collect();
        game.annotate(&text::summary(review), &annotations)?;
        self.writer.add(game, &mut self.bytes)??;
        self.games += 1;
        Ok(())
    }

    /// With no game, it leaves the file as it is.
    pub(super) fn write(mut self) -> Result<()> {
        if self.games > 0 {
            let dropped = self.writer.finish(&mut self.bytes)?;
            write_whole(self.path, |out| Ok(Write::write_all(out, &self.bytes)?))?;
            if !dropped.is_empty() {
                output::complain(&format!("note: {} drops {}", self.path.display(), dropped.join(", ")));
            }
        }
        Ok(())
    }
}

fn annotation((index, verdict): (usize, &Verdict)) -> Option<Annotation> {
    let Verdict { best, judgement, choices, .. } = verdict;
    let marked = choices.iter().filter(|choice| !choice.judgement.marks.is_empty());
    let mut lines: Vec<_> = marked.map(text::choice_note).collect();
    let mut better = Vec::new();
    if let Some(marks) = text::mark_words(judgement) {
        let role = text::role_note(verdict).map(|note| note + ": ").unwrap_or_default();
        lines.push(format!("{role}{marks}, {:.0}% lost ({})", judgement.loss * 100.0, prospect(verdict.score)));
        if !verdict.is_best() {
            lines.push(format!("better was {} ({})", move_name(best.moves[0]), prospect(best.score)));
            better.clone_from(&best.moves);
        }
    }
    (!lines.is_empty()).then(|| Annotation { index, comment: lines.join("\n"), better })
}
