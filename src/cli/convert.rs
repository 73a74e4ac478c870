//! `tengen convert`.

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use super::input;
use super::options::{self, InputOptions, Usage};
use super::output::{self, Origin, Output};
use crate::atomic::{is_same_file, write_whole};
use crate::record::{Format, Game, Writer};

const EXAMPLES: &str = "\
Examples:
  tengen convert game.psq --to moves
  tengen convert study.lib -o study.sgf
  tengen convert study.sgf -o study.lib --lib-encoding gbk
  tengen convert kagetsu.proof -o kagetsu.lib
  tengen convert study.lib -o study.db --rule renju
  tengen convert old.lib new.lib --merge -o both.lib
  tengen convert collection.sgf --game 3 -o third.psq
  tengen convert h8i9j10 --to sgf --rule renju";

/// Write games in another format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(value_name = "INPUT", help = input::HELP)]
    inputs: Vec<OsString>,
    /// The format to write [default: by the extension of --output]
    #[arg(long, value_name = "FORMAT", ignore_case = true, required_unless_present = "output", value_parser = format_parser())]
    to: Option<Format>,
    /// The file to write, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The encoding of the texts in a written lib; RenLib expects its computer's code page
    /// [default: that of the first lib among the inputs, else utf-8]
    #[arg(long, value_name = "NAME", value_parser = lib_encoding)]
    lib_encoding: Option<&'static Encoding>,
    /// Write one tree in which each position comes once, however it is turned and in whatever order it is reached
    #[arg(long)]
    merge: bool,
    #[command(flatten)]
    reading: InputOptions,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let formats = [
        ("moves", "The main line of each game, one game a line"),
        ("psq", "Piskvork: one game"),
        ("sgf", "Smart Game Format: everything"),
        ("lib", "RenLib: variations, comments and labels, on 15x15"),
        ("pos", "RenLib's position: one game on 15x15"),
        ("db", "The database of Yixin and Rapfi: values, comments and labels"),
    ];
    PossibleValuesParser::new(formats.map(|(name, help)| PossibleValue::new(name).help(help)))
        .try_map(|name| Format::named(&name).ok_or("it is not a format"))
}

fn lib_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    // Asked for UTF-16, the encoder would write UTF-8.
    let writable = options::encoding(name).ok().filter(|&encoding| encoding.output_encoding() == encoding);
    writable.ok_or("use a name such as utf-8, gbk, shift_jis, big5 or windows-1251; a lib cannot hold UTF-16")
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    let path = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let by_extension = || Format::of_path(path?);
    let target = args.to.or_else(by_extension).ok_or(Usage("the file's name shows no format: give --to"))?;
    let mut writer = Writer::new(target, args.lib_encoding);
    if args.merge {
        writer.merge_transpositions();
    }
    let (mut dropped, mut recoded, mut is_rule_assumed) = (Vec::new(), None, false);
    let reading = InputOptions { wants_variations: true, ..args.reading };
    let convert = |out: &mut dyn Write| {
        let mut count = 0;
        for (origin, game) in input::games(&args.inputs, reading) {
            count += 1;
            let added = match game {
                Ok(game) if game.is_cut_off && is_replaced(&origin, path) => {
                    Err(anyhow!("a cut-off library is not overwritten"))
                }
                Ok(game) if reads_part(&game, reading) && is_replaced(&origin, path) => {
                    Err(anyhow!("a file is not overwritten with a part of itself: give -o another name"))
                }
                Ok(game) => {
                    is_rule_assumed |= game.is_rule_assumed();
                    writer.add(game, out)?
                }
                Err(error) => Err(error),
            };
            if let Err(error) = added {
                output.refuse(&origin, &error, false)?;
            }
            if path.is_none() {
                out.flush()?;
            }
        }
        // The file may be the input itself, so it is never replaced by less than all of it.
        if path.is_some() {
            ensure!(count > 0, "the input holds no game");
            ensure!(!output.has_refused(), "some input was bad; without -o, the good games go to standard output");
        }
        writer.flush_merged(out)?;
        recoded = writer.change_of_encoding().filter(|_| args.lib_encoding.is_none());
        dropped = writer.finish(out)?;
        Ok(out.flush()?)
    };
    match path {
        Some(path) => write_whole(path, convert)?,
        None if matches!(target, Format::Lib | Format::Pos | Format::Db) && io::stdout().is_terminal() => {
            return Err(Usage("this format is binary: give -o FILE").into());
        }
        None => convert(&mut BufWriter::new(io::stdout().lock()))?,
    }
    if is_rule_assumed && target == Format::Db {
        output::complain("note: a database keeps each position under one rule, which was assumed: --rule names it");
    }
    if let Some(change) = recoded {
        output::complain(&format!("note: {change}"));
    }
    if !dropped.is_empty() {
        output::complain(&format!(
            "note: this format drops {}",
            dropped.iter().map(|part| output::with_hint(part)).collect::<Vec<_>>().join(", ")
        ));
    }
    Ok(())
}

/// `--game` picks from a collection, and `--rule` or `--size` from a database.
fn reads_part(game: &Game, reading: InputOptions) -> bool {
    let is_database = matches!(game.source, Some((Format::Db, _)));
    reading.game.is_some() || is_database && (reading.board.rule.is_some() || reading.board.size.is_some())
}

fn is_replaced(origin: &Origin, by: Option<&Path>) -> bool {
    origin.file.as_ref().zip(by).is_some_and(|(file, path)| is_same_file(Path::new(file), path))
}
