//! `tengen review`.

mod annotated;
mod json;
mod page;
mod text;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::input;
use super::jobs::Jobs;
use super::options::{InputOptions, Usage};
use super::output::{self, Origin, Output};
use super::search::SearchOptions;
use crate::atomic::{check_writable, is_same_file, write_whole};
use crate::budget::NEVER;
use crate::engine::Engine;
use crate::game::Color;
use crate::record::{Game, Request};
use crate::review::{Review, Totals, review_with};
use annotated::AnnotatedFile;

const EXAMPLES: &str = "\
Examples:
  tengen review game.psq
  tengen review game.sgf --time 3s --html game.html
  tengen review tournament.sgf --html game.html --annotate reviewed.sgf
  tengen review h8i9i8g8j8k8j7h9 --rule renju --json | jq -c 'select(.marks != []) | {number, move, best}'";

/// Judge each move of a game, or of every game in a collection
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(value_name = "INPUT", help = input::HELP)]
    input: Option<OsString>,
    /// Also write the review as one self-contained web page. After game.html come game-2.html and so on
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the games with comments and better lines, to an .sgf or .lib file
    #[arg(long, value_name = "FILE")]
    annotate: Option<PathBuf>,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    reading: InputOptions,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
    /// End with each player's totals, in JSON too [default: in text, after several games]
    #[arg(long)]
    totals: bool,
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    args.html.iter().chain(&args.annotate).try_for_each(|path| args.check_destination(path))?;
    let mut annotated = args.annotate.as_deref().map(AnnotatedFile::new).transpose()?;
    let reviewed = review_all(args, annotated.as_mut(), output);
    // What has been judged is kept, whatever ended the run.
    annotated.map_or(Ok(()), AnnotatedFile::write).and(reviewed)
}

fn review_all(args: &Args, mut annotated: Option<&mut AnnotatedFile>, output: &mut Output) -> Result<()> {
    let (mut reviewed, mut totals) = (0, BTreeMap::<String, Totals>::new());
    let work = |engine: &mut Engine, (index, (origin, game)): (usize, (Origin, Result<Game>))| {
        let review = game.and_then(|game| args.judge(game, engine, &origin.request));
        (index, origin, review)
    };
    let collect = |(index, origin, review): (usize, Origin, Result<Review>)| {
        let review = match review {
            Ok(review) => review,
            Err(error) => return output.refuse(&origin, &error, args.json),
        };
        note_surplus(&review);
        let number = args.reading.game.map_or(index + 1, usize::from);
        for color in Color::BOTH {
            totals.entry(review.player(color).unwrap_or(color.to_string())).or_default().add(&review, color);
        }

        // No result is lost because another cannot be written.
        let written = args.write_page(&review, number, reviewed == 0);
        let added = annotated.as_mut().map_or(Ok(()), |file| file.add(&review));
        if args.json {
            json::moves(&review, number).try_for_each(|record| output.answer(&origin, &record))?;
        } else {
            let title = origin.game.map(|_| format!("game {number}: ")).unwrap_or_default();
            output.print(&format!("{}{title}{}", if reviewed > 0 { "\n" } else { "" }, text::review(&review)?))?;
        }
        written?;
        reviewed += 1;
        added.or_else(|error| output.refuse(&origin, &error, false))
    };
    let reading = InputOptions { wants_variations: args.annotate.is_some(), ..args.reading };
    args.jobs.run(input::games(args.input.as_slice(), reading).enumerate(), || args.search.engine(), work, collect)?;
    ensure!(reviewed > 0 || output.has_refused(), "the input holds no game");
    match args.json {
        true if args.totals => totals.iter().try_for_each(|(name, totals)| output.json(&json::player(name, totals))),
        false if args.totals || reviewed > 1 => output.print(&text::totals(&totals)?),
        _ => Ok(()),
    }
}

fn note_surplus(review: &Review) {
    if review.surplus > 0 {
        let (rule, count) = (review.end().rule(), review.verdicts.len());
        let all = count + review.surplus;
        output::complain(&format!(
            "note: in {rule} the game ends at move {count} of {all}, and --rule sets another rule"
        ));
    }
}

impl Args {
    /// Refuses a slip of the hand before the long search and not after it.
    fn check_destination(&self, path: &Path) -> Result<()> {
        if self.input.as_ref().is_some_and(|input| is_same_file(Path::new(input), path)) {
            return Err(Usage("--html and --annotate must not name the game's own file").into());
        }
        if self.html.is_some() && self.html == self.annotate {
            return Err(Usage("--html and --annotate name the same file").into());
        }
        check_writable(path)
    }

    fn judge(&self, game: Game, engine: &mut Engine, request: &Request) -> Result<Review> {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} moves, {eta} left")?;
        let bar = if self.jobs.is_single() { ProgressBar::no_length() } else { ProgressBar::hidden() };
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        review_with(
            game,
            engine,
            &self.search.for_request(request, self.search.limits())?,
            &NEVER,
            move |done, count| {
                bar.set_length(count as u64);
                bar.set_position(done as u64);
            },
        )
    }

    fn write_page(&self, review: &Review, number: usize, is_first: bool) -> Result<()> {
        let Some(first) = &self.html else { return Ok(()) };
        let mut path = first.clone();
        if !is_first {
            let mut name = first.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}."));
            name.push(first.extension().unwrap_or("html".as_ref()));
            path.set_file_name(name);
            self.check_destination(&path)?;
            output::complain(&format!("note: the page for game {number} is {}", path.display()));
        }
        write_whole(&path, |out| page::write(review, number, out))
    }
}
