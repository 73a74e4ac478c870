//! `tengen connect6 play`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::input::{self, Reading};
use super::screen::{draw, state};
use super::search::SearchOptions;
use crate::atomic::{is_same_file, write_whole};
use crate::budget::NEVER;
use crate::cli::options::Usage;
use crate::cli::output::Output;
use crate::cli::play::{CLEAR, Side, is_taken};
use crate::cli::score::prospect;
use crate::connect6::live::LiveGame;
use crate::connect6::{Engine, Position, turn_name};
use crate::game::{Error, Point};
use crate::limits::Limits;
use crate::lines::Lines;
use crate::random::Random;
use crate::record::Request;
use crate::text;
use crate::text::printable;

const HELP: &str = "Type your turn's points, such as j9 l11, or undo, hint, resign, save FILE or quit.";
const MAX_LINE_BYTES: usize = 4096;

/// Play in the terminal, against the engine or another person
#[derive(clap::Args)]
pub(super) struct Args {
    /// A position or a record to go on from [default: the game in --save, else the empty board]
    #[arg(value_name = "INPUT")]
    input: Option<OsString>,
    /// The engine's strength, from 1 to 10 [default: the saved game's, else 3]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=10))]
    level: Option<u8>,
    /// The side that you play [default: the saved game's, else black]
    #[arg(long = "as", value_name = "SIDE", ignore_case = true)]
    side: Option<Side>,
    /// Keep the game in this SGF file, and resume it if the file exists
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    /// A file that saving would replace must hold no more than saving puts back.
    fn game(&self) -> Result<LiveGame> {
        let old_save = self.save.as_deref().filter(|path| is_taken(path));
        let source =
            self.input.clone().or(old_save.map(|path| Path::new(".").join(path).into())).unwrap_or("empty".into());
        if source == "-" {
            return Err(Usage("play reads your turns from standard input: give the game as an argument").into());
        }
        let (name, sources) = (source.to_string_lossy().into_owned(), [source]);
        let mut games = input::games(&sources, self.reading);
        let game = games.next().context("the input holds no game")?.1.context(name)?;
        let resumed = LiveGame::resume(&game);
        if let Some(path) = old_save {
            let (file, is_alone) = (path.display(), self.reading.game.is_none() && games.next().is_none());
            ensure!(
                is_same_file(sources[0].as_ref(), path),
                "{file} exists: leave out the INPUT to resume it, or --save another file"
            );
            ensure!(
                resumed.is_some() && is_alone,
                "{file} holds more than saving would keep: give it as the INPUT, and --save another file"
            );
        }
        let players =
            Side::players(self.side, self.level, resumed.as_ref().map_or([None; 2], |game| game.players.map(Some)));
        let mut live = resumed.unwrap_or_else(|| LiveGame::new(game.position, players));
        live.players = players;
        Ok(live)
    }
}

struct Terminal {
    game: LiveGame,
    engine: Engine,
    limits: Limits,
    file: Option<PathBuf>,
    hint: Vec<Point>,
    /// What to say under the next board.
    news: Vec<String>,
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    let (game, limits, file) = (args.game()?, args.search.limits(&Request::default())?.in_a_game(), args.save.clone());
    let mut terminal =
        Terminal { game, engine: Engine::default(), limits, file, hint: Vec::new(), news: vec![HELP.into()] };
    terminal.save()?;
    let farewell = terminal.converse(output)?;
    // The turns are printed, so that no game is lost for want of a file.
    output.print(&format!("{farewell}Position: {}\n", terminal.game.position))?;
    terminal.save()
}

impl Terminal {
    fn converse(&mut self, output: &mut Output) -> Result<String> {
        let (mut lines, mut random) =
            (Lines::new(text::transcoded(io::stdin(), None), MAX_LINE_BYTES), Random::from_clock());
        loop {
            self.news.extend(self.save().err().map(|failure| format!("{failure:#}")));
            if let Some(level) = self.game.level() {
                let analysis =
                    self.engine.choose(&self.game.position, &self.limits, level, random.next_u64(), &NEVER)?;
                self.game.play(analysis.best())?;
                self.news.push(format!("tengen plays {}", turn_name(analysis.best())));
                continue;
            }
            let (position, styled): (&Position, _) = (&self.game.position, output.is_styled());
            let news: String = self.news.drain(..).map(|line| printable(&line) + "\n").collect();
            output.print(&format!(
                "{}{}{news}{}> ",
                if styled { CLEAR } else { "\n" },
                draw(position, &self.hint, styled),
                state(position)
            ))?;
            let Some(line) = lines.next().transpose()? else { return Ok("\n".into()) };
            let (line, mover) = (text::decode(&line.bytes, None).0.trim().to_owned(), position.to_move());
            if !io::stdin().is_terminal() {
                output.print(&format!("{}\n", printable(&line)))?;
            }
            self.hint.clear();
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let obeyed = match (word.to_lowercase().as_str(), rest.trim()) {
                ("quit" | "q" | "exit", "") => return Ok(String::new()),
                ("undo" | "u", "") => self.game.undo(),
                ("hint", "") => self.give_hint(),
                ("resign", "") => match self.game.resign() {
                    Ok(()) => return Ok(format!("{mover} resigns: {} has won\n", !mover)),
                    refusal => refusal,
                },
                ("save", name) => self.save_as(name),
                ("" | "help" | "?", _) => Err(anyhow!(HELP)),
                _ => match Point::parse_list(&line) {
                    Ok(turn) => self.game.play(&turn),
                    Err(_) => Err(anyhow!("'{}' is no turn or command. {HELP}", Error::excerpt(&line))),
                },
            };
            self.news.extend(obeyed.err().map(|refusal| format!("{refusal:#}")));
        }
    }

    fn give_hint(&mut self) -> Result<()> {
        let analysis = self.engine.analyze(&self.game.position, &self.limits, &NEVER, |_| {})?;
        self.hint = analysis.best().to_vec();
        self.news.push(format!("Hint: {} ({})", turn_name(&self.hint), prospect(analysis.lines[0].score)));
        Ok(())
    }

    fn save_as(&mut self, name: &str) -> Result<()> {
        let path = (!name.is_empty())
            .then(|| PathBuf::from(name))
            .or(self.file.clone())
            .context("name a file, as in: save game.sgf")?;
        let is_ours = self.file.as_ref().is_some_and(|file| is_same_file(file, &path));
        ensure!(is_ours || !is_taken(&path), "{} exists: name another file", path.display());
        self.write(&path)?;
        self.news.push(format!("The game is kept in {}.", path.display()));
        self.file = Some(path);
        Ok(())
    }

    fn save(&self) -> Result<()> {
        self.file.as_ref().map_or(Ok(()), |path| self.write(path))
    }

    fn write(&self, path: &Path) -> Result<()> {
        write_whole(path, |out| Ok(out.write_all(self.game.record().sgf().as_bytes())?))
    }
}
