//! `tengen-lab gauntlet`: one program against several, or all against all, kept in a folder.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::cross_table::{Pairing, cross_table};
use super::log::Log;
use super::player::{Contestant, Process};
use super::referee::Referee;
use super::saved::SavedGames;
use super::tally::Tally;
use super::terms::{Terms, setting};
use crate::atomic::write_whole;
use crate::game::Position;
use crate::lab::book::place;
use crate::lab::workers::share_out;
use crate::record::{self, Format, SavedGame};
use crate::text::printable;

const VERSION: u32 = 1;

const EXAMPLES: &str = "\
A value shown as N[,N] is for all programs, or for each in its order.
With no limit given, the clock is 250 ms a move and 6000 ms a game.

Example:
  tengen-lab gauntlet run ./new ./old ./pbrain-rapfi --openings book.txt --pause-ms 0,0,20 --jobs 2";

/// Play one Gomocup program against several others, and rate them all
///
/// The folder gets the games as SGF and each program's log. Run the same command again to carry on, or with more
/// --games or more programs to add to it.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::lab) struct Options {
    /// Where the games and the logs go
    folder: PathBuf,
    /// The program under test and then its opponents, each a path or a quoted command line
    #[arg(value_name = "PROGRAM", num_args = 2.., required = true)]
    programs: Vec<String>,
    /// Let the opponents play each other too
    #[arg(long)]
    round_robin: bool,
    #[command(flatten)]
    terms: Terms,
    /// An INFO setting for the Nth program alone; may be repeated
    #[arg(long, value_name = "N:KEY=VALUE", value_parser = own_setting, help_heading = "Players")]
    own_info: Vec<(usize, String)>,
}

fn own_setting(text: &str) -> Result<(usize, String), &'static str> {
    let parts = text.split_once(':').and_then(|(number, rest)| Some((number.parse().ok()?, rest)));
    let (number, rest) = parts.ok_or("give a program's number and its setting, such as 2:max_depth=6")?;
    Ok((number, setting(rest)?))
}

pub(in crate::lab) fn run(options: &Options) -> Result<()> {
    let (folder, terms, names) = (&options.folder, &options.terms, options.names());
    let (mut players, openings) = (options.players(&names)?, terms.book.read(terms.seed)?);
    // A mistyped program must not become one of the folder's terms.
    players.iter().try_for_each(|player| Process::launch(player).map(drop))?;
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let _lock = lock(folder)?;
    options.keep_terms(&players, &openings)?;
    for (number, player) in (1..).zip(&mut players) {
        player.log = Some(Log::open(&folder.join(format!("{number}.log")))?);
    }

    let (mut pairings, mut files, mut tasks, mut sgf) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for seats @ [first, second] in (0..names.len()).flat_map(|second| (0..second).map(move |first| [first, second])) {
        let (path, is_due) =
            (folder.join(format!("{}-{}.jsonl", first + 1, second + 1)), first == 0 || options.round_robin);
        if is_due || path.exists() {
            files.push(SavedGames::open(&path)?);
            let (played, mut tally) = (played_pairs(&path)?, Tally::default());
            for games in played.values() {
                tally.add(games);
                write_sgf(games, seats, &names, &mut sgf)?;
            }
            let missing = (0..terms.pairs(&openings)).filter(|pair| is_due && !played.contains_key(pair));
            tasks.extend(missing.map(|pair| (pair, pairings.len(), seats)));
            pairings.push(Pairing { players: seats, tally });
        }
    }
    // Opening by opening, so that a gauntlet that is cut short is still even.
    tasks.sort_unstable();
    let path = folder.join("games.sgf");
    write_whole(&path, |out| Ok(out.write_all(&sgf)?))?;
    let mut sgf = File::options().append(true).open(path)?;

    let mut progress = terms.progress(2 * tasks.len(), &openings);
    let result = share_out(
        tasks.len(),
        terms.jobs,
        |referee: &mut Referee, task| {
            let (pair, index, seats) = tasks[task];
            Ok((index, referee.play_pair(seats.map(|seat| &players[seat]), pair, &openings, terms)?))
        },
        |(index, played)| {
            played.forfeits.iter().for_each(|forfeit| progress.note(forfeit));
            files[index].add(&played.games)?;
            pairings[index].tally.add(&played.games);
            write_sgf(&played.games, pairings[index].players, &names, &mut sgf)?;
            progress.advance(2, String::new());
            Ok(ControlFlow::Continue(()))
        },
    );
    drop(progress);
    if pairings.iter().any(|pairing| pairing.tally.pairs.count() > 0) {
        let warning = |pairing: &Pairing| pairing.tally.warning(pairing.players.map(|seat| &*names[seat]));
        let warnings: String = pairings.iter().map(warning).collect();
        writeln!(io::stdout(), "{warnings}{}\n\n{}", cross_table(&names, &pairings), terms.describe(&players))?;
    }
    result
}

impl Options {
    /// Each program's command, with its number where two have the same.
    fn names(&self) -> Vec<String> {
        let is_twin = |line| self.programs.iter().filter(|&other| other == line).count() > 1;
        let name =
            |(number, line)| printable(&if is_twin(line) { format!("{line} #{number}") } else { String::clone(line) });
        (1..).zip(&self.programs).map(name).collect()
    }

    fn players(&self, names: &[String]) -> Result<Vec<Contestant>> {
        self.terms.check_count(names.len())?;
        for (number, _) in &self.own_info {
            ensure!((1..=names.len()).contains(number), "--own-info names program {number} of {}", names.len());
        }
        let player = |seat: usize| {
            let own: Vec<_> = self.own_info.iter().filter(|own| own.0 == seat + 1).map(|own| own.1.clone()).collect();
            self.terms.player(seat, format!("program {}", names[seat]), &self.programs[seat], &own)
        };
        (0..names.len()).map(player).collect()
    }

    /// Notes what the games are played under. Games under other terms must not be mixed with those in the folder.
    fn keep_terms(&self, players: &[Contestant], openings: &[Position]) -> Result<()> {
        let (path, book) = (self.folder.join("gauntlet.json"), &self.terms.book);
        let program = |player: &Contestant| json!({ "command": player.command, "limits": player.control.to_string(), "settings": player.settings });
        let programs: Vec<_> = players.iter().map(program).collect();
        let now = json!({
            "version": VERSION,
            "rule": book.rule.to_string(),
            "size": book.size.to_string(),
            "draw_after": self.terms.draw_after(),
            "openings": openings.iter().map(Position::to_string).collect::<Value>(),
            "programs": programs,
        });
        if path.exists() {
            let read = || anyhow::Ok(serde_json::from_slice::<Value>(&fs::read(&path)?)?);
            let old = read().with_context(|| format!("cannot read {}", path.display()))?;
            for key in ["version", "rule", "size", "draw_after", "openings", "programs"] {
                let is_added_to = key == "programs" && old[key].as_array().is_some_and(|old| programs.starts_with(old));
                ensure!(
                    is_added_to || old[key] == now[key],
                    "'{key}' in {} differs from this command's: use a new folder",
                    path.display()
                );
            }
        } else {
            let has_files = fs::read_dir(&self.folder)?.flatten().any(|entry| entry.file_name() != "lock");
            ensure!(!has_files, "{} holds other files: use a new folder", self.folder.display());
        }
        write_whole(&path, |out| Ok(writeln!(out, "{now:#}")?))
    }
}

fn lock(folder: &Path) -> Result<File> {
    let file = File::options().create(true).append(true).open(folder.join("lock"))?;
    ensure!(
        !matches!(file.try_lock(), Err(TryLockError::WouldBlock)),
        "another gauntlet is running in {}",
        folder.display()
    );
    Ok(file)
}

/// By number, the pairs that a file has both games of.
fn played_pairs(path: &Path) -> Result<BTreeMap<usize, [SavedGame; 2]>> {
    let (mut games, text) = (BTreeMap::new(), fs::read_to_string(path).with_context(|| place(path, None))?);
    for (number, line) in
        (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|line| !line.1.trim().is_empty())
    {
        let game = SavedGame::parse(line).with_context(|| place(path, Some(number)))?;
        games.insert(game.game, game);
    }
    let seconds: Vec<_> = games.keys().copied().filter(|number| *number > 0 && number % 2 == 0).collect();
    let pair = |second: usize| Some((second / 2 - 1, [games.remove(&(second - 1))?, games.remove(&second)?]));
    Ok(seconds.into_iter().filter_map(pair).collect())
}

fn write_sgf(games: &[SavedGame], seats: [usize; 2], names: &[String], out: &mut impl Write) -> Result<()> {
    let (games, mut text) = (games.iter().map(|game| game.game(seats.map(|seat| &*names[seat]))), Vec::new());
    record::write(games.collect::<Result<Vec<_>>>()?, Format::Sgf, &mut text)?;
    out.write_all(&text).context("cannot write games.sgf")
}
