//! The file of a library, for the subcommands that read or change one.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::options::{InputOptions, Usage};
use super::output::{Origin, Output};
use crate::atomic::{Stamp, check_writable, stamp, write_whole};
use crate::book::Book;
use crate::record::Format;

/// Opens what can be read of a library, and reports the rest as bad input.
pub(super) fn open(path: &Path, options: InputOptions, output: &mut Output) -> Result<Book> {
    let name = path.display().to_string();
    let book = Book::open(path, options.reading()).context(name.clone())?;
    let origin = Origin { file: Some(name), ..Origin::default() };
    book.faults().iter().try_for_each(|fault| output.refuse(&origin, fault, false))?;
    Ok(book)
}

/// Where a changed library goes back to.
pub(super) struct Home<'a> {
    path: &'a Path,
    stamp: Stamp,
}

impl<'a> Home<'a> {
    /// Opens a library that is to be changed, or starts one in the format of its name. It fails now, and not after hours
    /// of work, if that cannot be saved.
    pub(super) fn open(path: &'a Path, options: InputOptions, output: &mut Output) -> Result<(Self, Book)> {
        let stamp = stamp(path);
        let book = match stamp {
            Some((_, 1..)) => open(path, options, output)?,
            _ => Book::new(
                Format::of_path(path).ok_or(Usage("a new library is named .lib, .sgf or .db"))?,
                options.reading(),
            )?,
        };
        book.ensure_editable().with_context(|| path.display().to_string())?;
        check_writable(path)?;
        Ok((Self { path, stamp }, book))
    }

    pub(super) fn save(&mut self, book: &Book) -> Result<()> {
        write_whole(self.path, |out| {
            book.write(out)?;
            ensure!(stamp(self.path) == self.stamp, "another program has changed it meanwhile");
            Ok(())
        })?;
        self.stamp = stamp(self.path);
        Ok(())
    }
}
