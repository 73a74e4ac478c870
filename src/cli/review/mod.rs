//! `tengen review`.

mod judge;
mod page;

use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::input;
use super::options::{InputOptions, Usage};
use super::output::{self, Output};
use super::score::{ScoreRecord, abridged, names, prospect, rounded};
use super::search::SearchOptions;
use super::standing;
use crate::atomic::{check_writable, write_whole};
use crate::game::Color;
use crate::record::{self, Game};
use judge::{Mark, Turn, Verdict};

const EXAMPLES: &str = "\
Examples:
  tengen review game.psq
  tengen review game.sgf --time 3s --html game.html
  tengen review h8i9i8g8j8k8j7h9 --rule renju --json | jq -c 'select(.marks != []) | {number, move, best}'";

/// Judge each move of a game
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(value_name = "INPUT", help = input::HELP)]
    input: Option<OsString>,
    /// Also write the review as one self-contained web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    reading: InputOptions,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    if let Some(page) = &args.html {
        check_destination(page, args.input.as_ref().map(Path::new))?;
    }
    let mut engine = args.search.engine()?;
    let mut reviewed = 0;
    for (index, (origin, game)) in input::playable_games(args.input.as_slice(), args.reading).enumerate() {
        if reviewed > 0 && args.html.is_some() {
            output::complain("note: a page holds one game, and --game picks another");
            break;
        }
        let (game, turns) = match game.and_then(with_turns) {
            Ok(read) => read,
            Err(error) => {
                output.refuse(&origin, &error, args.json)?;
                continue;
            }
        };
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} moves, {eta} left")?;
        let bar = ProgressBar::new(turns.len() as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        bar.tick();
        let verdicts = judge::judge(turns, &mut engine, &args.search.limits(), move || bar.inc(1))?;
        let review = Review { game, number: args.reading.game.map_or(index + 1, usize::from), verdicts };

        // Neither result is lost if the other cannot be written.
        let written = args.html.as_deref().map(|path| write_whole(path, |out| page::write(&review, out)));
        let printed = if args.json {
            review.records().try_for_each(|record| output.json(&record))
        } else {
            output.print(&format!("{}{}", if reviewed > 0 { "\n" } else { "" }, review.text()?))
        };
        written.transpose().and(printed)?;
        reviewed += 1;
    }
    ensure!(reviewed > 0 || output.has_refused(), "the input holds no game");
    Ok(())
}

/// Refuses a slip of the hand before the long search and not after it.
fn check_destination(page: &Path, input: Option<&Path>) -> Result<()> {
    if input.is_some_and(|input| input::is_same_file(input, page)) {
        return Err(Usage("--html names the game's own file").into());
    }
    check_writable(page)
}

fn with_turns(game: Game) -> Result<(Game, Vec<Turn>)> {
    let (turns, surplus) = judge::turns(&game)?;
    ensure!(!turns.is_empty(), "there is no move to review: `tengen analyze` takes a position");
    if surplus > 0 {
        let (rule, last) = (turns[0].before.rule(), turns.len());
        output::complain(&format!(
            "note: in {rule} the game ends at move {last} of {}, and --rule sets another rule",
            last + surplus
        ));
    }
    Ok((game, turns))
}

/// A game of at least one move, judged.
struct Review {
    game: Game,
    /// Its place in the input, from 1.
    number: usize,
    verdicts: Vec<Verdict>,
}

#[derive(Serialize)]
struct MoveRecord<'a> {
    game: usize,
    number: usize,
    position: String,
    rule: &'static str,
    size: String,
    to_move: String,
    r#move: String,
    played: ScoreRecord,
    best: String,
    #[serde(flatten)]
    score: ScoreRecord,
    pv: Vec<String>,
    loss: f64,
    marks: &'a [Mark],
}

impl Review {
    fn numbered(&self) -> impl Iterator<Item = (usize, &Verdict)> {
        (1..).zip(&self.verdicts)
    }

    fn last_turn(&self) -> &Turn {
        &self.verdicts[self.verdicts.len() - 1].turn
    }

    fn player(&self, color: Color) -> Option<String> {
        self.game.player(color).map(|name| name.replace('\n', " "))
    }

    /// The rule, the board, the opening and how the game stands at its end.
    fn facts(&self) -> Vec<String> {
        let end = &self.last_turn().after;
        let facts = [Some(end.rule().to_string()), Some(end.size().to_string()), standing::opening(end)];
        facts.into_iter().flatten().chain([standing::state(end)]).collect()
    }

    fn records(&self) -> impl Iterator<Item = MoveRecord<'_>> {
        self.numbered().map(|(number, verdict @ Verdict { turn, best, .. })| MoveRecord {
            game: self.number,
            number,
            position: record::position_string(&turn.before),
            rule: turn.before.rule().name(),
            size: turn.before.size().to_string(),
            to_move: turn.mover().to_string(),
            r#move: turn.name(),
            played: verdict.score.into(),
            best: best.moves[0].to_string(),
            score: best.score.into(),
            pv: names(&best.moves),
            loss: rounded(verdict.loss()),
            marks: &verdict.marks,
        })
    }

    /// A table of the moves and a summary. Its colours are dropped on the way to anything but a terminal.
    fn text(&self) -> Result<String> {
        let mut text = self.facts().join(", ") + "\n\n  # side  move     win rate  lost  best\n";
        for (number, verdict @ Verdict { turn, best, marks, .. }) in self.numbered() {
            let mut row = format!("{number:>3} {} {:<4} {:>12}", turn.mover(), turn.name(), prospect(verdict.score));
            if !verdict.is_best() {
                let words: Vec<_> = marks.iter().map(|mark| mark.words()).collect();
                write!(row, " {:>4.0}%  {:<3}", verdict.loss() * 100.0, best.moves[0].to_string())?;
                write!(row, " {:>12}  {}", prospect(best.score), words.join(", "))?;
            }
            let style = marks.last().map_or(Style::new(), |mark| match mark {
                Mark::Inaccuracy => AnsiColor::Yellow.on_default(),
                Mark::Mistake => AnsiColor::Red.on_default(),
                Mark::MissedWin => AnsiColor::Magenta.on_default(),
                Mark::LosingMove => AnsiColor::Red.on_default().bold(),
            });
            writeln!(text, "{style}{}{style:#}", row.trim_end())?;
        }
        text.push('\n');
        for color in Color::BOTH {
            let own = || self.verdicts.iter().filter(|verdict| verdict.turn.mover() == color);
            let count = |mark| own().filter(|verdict| verdict.marks.contains(&mark)).count();
            let [inaccuracies, mistakes, missed] = [Mark::Inaccuracy, Mark::Mistake, Mark::MissedWin].map(count);
            let name = self.player(color).map(|name| format!(" ({name})")).unwrap_or_default();
            writeln!(text, "{color}{name}: inaccuracies {inaccuracies}, mistakes {mistakes}, missed wins {missed}")?;
        }
        if let Some((number, Verdict { turn, best, .. })) =
            self.numbered().find(|(_, verdict)| verdict.marks.contains(&Mark::LosingMove))
        {
            let (mover, line) = (turn.mover(), abridged(&best.moves, 32));
            writeln!(text, "{mover} lost at move {number}, {}; better was {line}", turn.name())?;
        }
        Ok(text)
    }
}
