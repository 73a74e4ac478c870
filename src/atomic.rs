//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf, is_separator};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// Writes a temporary file beside `path`, and renames it only if `fill` succeeds.
pub(crate) fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    replace(path, fill).with_context(|| format!("{} was not written", path.display()))
}

/// Fails now, and not after hours of work, if [`write_whole`] could not begin. It leaves the file as it is.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    draft_for(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Whether two names lead to one file that exists.
pub(crate) fn is_same_file(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
}

/// What tells whether another program has written a file since it was read.
pub(crate) type Stamp = Option<(SystemTime, u64)>;

pub(crate) fn stamp(path: &Path) -> Stamp {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let fill_file = |file: &File| {
        let mut out = BufWriter::new(file);
        fill(&mut out)?;
        anyhow::Ok(out.flush()?)
    };
    let Some((draft, path)) = draft_for(path)? else { return fill_file(&File::options().write(true).open(path)?) };
    fill_file(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

/// An empty file and the name that it is to take, or `None` for a device or a pipe, which renaming would replace.
fn draft_for(path: &Path) -> Result<Option<(NamedTempFile, PathBuf)>> {
    ensure!(!path.is_dir() && !path.to_string_lossy().ends_with(is_separator), "it names a folder");
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Ok(None);
    }
    ensure!(!old.as_ref().is_some_and(|old| old.permissions().readonly()), "it is read-only");
    // A link stays a link, and its target changes.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().filter(|folder| folder.is_dir()).context("its folder does not exist")?;
    let draft = tempfile::Builder::new().prefix(".tengen-").make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(Some((draft, path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.sgf");
        write_whole(&path, |out| Ok(out.write_all(b"old")?)).unwrap();
        let failed = write_whole(&path, |out| {
            out.write_all(&[b'x'; 100_000])?;
            anyhow::bail!("no space left")
        });
        assert!(format!("{:#}", failed.unwrap_err()).ends_with("game.sgf was not written: no space left"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_check_names_what_is_wrong_and_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let check = |name| check_writable(&folder.path().join(name)).map_err(|error| error.root_cause().to_string());
        fs::write(folder.path().join("old"), "old").unwrap();
        assert_eq!([check("old"), check("new")], [Ok(()), Ok(())]);
        assert_eq!(check("nowhere/new").unwrap_err(), "its folder does not exist");
        assert_eq!([check(".").unwrap_err(), check("new/").unwrap_err()], ["it names a folder"; 2]);
        assert_eq!(fs::read(folder.path().join("old")).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
