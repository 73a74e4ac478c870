//! `tengen prepare`.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use serde::Serialize;

use super::library::Home;
use super::options::{self, BoardOptions, InputOptions};
use super::output::Output;
use super::score::{ScoreRecord, rounded};
use super::search::SearchOptions;
use super::status::Status;
use super::{input, standing};
use crate::budget::NEVER;
use crate::game::OpeningRule;
use crate::limits::Limits;
use crate::opening::{Fifth, Fourth, Table};

const EXAMPLES: &str = "\
Examples:
  tengen prepare kagetsu --opening-rule soosorv-8 --time 2m
  tengen prepare kagetsu --opening-rule yamaguchi --time 10m -o kagetsu.lib
  tengen prepare h8h9i9g7 --opening-rule taraguchi-10 --time 30s --json";

const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// Within this of an even game, neither side is said to stand better.
const LEVEL: f64 = 0.03;

/// Make an opening's table: the fourth moves, the fifth moves after each, and when to swap
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time", |arg| arg.help("The time for the whole table, as 30s or 10m [default: 1m, unless there is another limit]")))]
#[command(mut_arg("nodes", |arg| arg.help("The most nodes for the whole table")))]
#[command(mut_arg("rule", |arg| arg.help("The rule [default: renju]")))]
pub(super) struct Args {
    /// An opening's name or its three moves. With a fourth move, only that row is made
    opening: OsString,
    /// The tournament's rule, which must be one with fifth moves on offer
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = options::opening_rule_parser())]
    opening_rule: OpeningRule,
    /// Also add the table to this .lib, .sgf or .db library, or start one
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    reading: InputOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    let rule = args.reading.board.rule.or(Some(args.opening_rule.usual_rule()));
    let position = input::position(
        &args.opening,
        InputOptions { board: BoardOptions { rule, ..args.reading.board }, ..args.reading },
    )?;
    let reading = InputOptions { board: BoardOptions { rule, size: Some(position.size()) }, ..args.reading };
    let library = args.output.as_ref().map(|path| Home::open(path, reading, output)).transpose()?;
    if let Some((_, book)) = &library {
        ensure!(!book.is_overruled(), "the library is for another rule than {}", position.rule());
        ensure!(book.start().stones().next().is_none(), "the library does not start from the empty board");
    }

    let (mut engine, limits, status) =
        (args.search.engine()?, args.search.limits_or(Limits::time(DEFAULT_TIME)), Status::new());
    let report = move |nodes| status.show(|| format!("{} nodes", HumanCount(nodes)));
    let table = Table::new(&mut engine, args.opening_rule, &position, &limits, &NEVER, report)?;
    // No result is lost because the other cannot be written.
    let saved = library.map_or(Ok(()), |(mut home, mut book)| book.add_table(&table).and_then(|()| home.save(&book)));
    let record = TableRecord::new(&table, args.opening_rule);
    saved.and(if args.json { output.json(&record) } else { output.print(&record.plain(&table)?) })
}

#[derive(Serialize)]
struct TableRecord {
    position: String,
    rule: &'static str,
    size: String,
    opening_rule: &'static str,
    /// Who has the last chance to swap.
    swap_by: &'static str,
    /// After White's best fourth move against each number.
    offers: Vec<OffersRecord>,
    fourths: Vec<FourthRecord>,
}

#[derive(Serialize)]
struct FourthRecord {
    r#move: String,
    playable: usize,
    fifths: Vec<FifthRecord>,
    offers: Vec<OffersRecord>,
}

#[derive(Serialize)]
struct FifthRecord {
    r#move: String,
    #[serde(flatten)]
    score: ScoreRecord,
    draw_rate: f64,
    playable: bool,
}

#[derive(Serialize)]
struct OffersRecord {
    offers: usize,
    fourth: String,
    /// The one that White keeps.
    fifth: String,
    win_rate: f64,
    better: Option<&'static str>,
    swap: bool,
}

impl OffersRecord {
    fn new(table: &Table, fourth: &Fourth, offers: usize) -> Self {
        let Fifth { point, score, .. } = fourth.kept(offers);
        let lead = score.win_rate() - 0.5;
        Self {
            offers,
            fourth: fourth.point.to_string(),
            fifth: point.to_string(),
            win_rate: rounded(score.win_rate()),
            better: (lead.abs() > LEVEL).then_some(if lead > 0.0 { "black" } else { "white" }),
            swap: if table.swaps_after_fourth { lead < 0.0 } else { lead > 0.0 },
        }
    }

    fn verdict(&self) -> String {
        format!("{} {}", self.better.unwrap_or("level"), if self.swap { "swap" } else { "stay" })
    }
}

impl TableRecord {
    fn new(table: &Table, rule: OpeningRule) -> Self {
        let fifth_record = |fifth: &Fifth| FifthRecord {
            r#move: fifth.point.to_string(),
            score: fifth.score.into(),
            draw_rate: rounded(fifth.draw_rate),
            playable: fifth.is_playable(),
        };
        let fourth_record = |fourth: &Fourth| FourthRecord {
            r#move: fourth.point.to_string(),
            playable: fourth.playable(),
            fifths: fourth.fifths.iter().map(fifth_record).collect(),
            offers: table.offers.clone().map(|offers| OffersRecord::new(table, fourth, offers)).collect(),
        };
        Self {
            position: table.opening.to_string(),
            rule: table.opening.rule().name(),
            size: table.opening.size().to_string(),
            opening_rule: rule.name,
            swap_by: if table.swaps_after_fourth { "black" } else { "white" },
            offers: table
                .offers
                .clone()
                .map(|offers| OffersRecord::new(table, table.strongest(offers), offers))
                .collect(),
            fourths: table.fourths.iter().map(fourth_record).collect(),
        }
    }

    fn plain(&self, table: &Table) -> Result<String> {
        let Self { position, rule, opening_rule, swap_by, .. } = self;
        let name = standing::opening(&table.opening).map(|name| name + ", ").unwrap_or_default();
        let mut text = format!("{name}{position}, {rule}, {opening_rule}\n");
        writeln!(
            text,
            "Rates are in percent, for black, with a draw as half a win. The choice to swap is {swap_by}'s."
        )?;
        writeln!(text, "\noffers  best 4th  5th kept  win  better, and choice")?;
        for each @ OffersRecord { offers, fourth, fifth, win_rate, .. } in &self.offers {
            writeln!(text, "{offers:>6}  {fourth:<8}  {fifth:<8}  {:>3.0}  {}", win_rate * 100.0, each.verdict())?;
        }

        writeln!(
            text,
            "\nEach fourth move, its number of playable fifth moves, and the best ones with win/draw rates."
        )?;
        writeln!(text, "Under the nth is who stands better with n offers, and the choice.\n")?;
        let row = |start: String, cells: Vec<String>| {
            cells.iter().fold(format!("{start:<8}"), |row, cell| format!("{row}{cell:<12}")).trim_end().to_owned()
                + "\n"
        };
        text += &row("4th".into(), (1..=*table.offers.end()).map(|number| number.to_string()).collect());
        for (fourth, record) in table.fourths.iter().zip(&self.fourths) {
            let cell = |fifth: &Fifth| {
                format!("{} {:.0}/{:.0}", fifth.point, fifth.score.win_rate() * 100.0, fifth.draw_rate * 100.0)
            };
            text +=
                &row(format!("{:<3} {:>2}", record.r#move, record.playable), fourth.fifths.iter().map(cell).collect());
            let skipped = (1..*table.offers.start()).map(|_| String::new());
            text += &row(String::new(), skipped.chain(record.offers.iter().map(OffersRecord::verdict)).collect());
        }
        Ok(text)
    }
}
