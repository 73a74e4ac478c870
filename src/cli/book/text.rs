//! A library's page for people.

use std::fmt::Write;

use anyhow::Result;
use indicatif::HumanCount;

use super::view::{Reached, View};
use crate::book::{BookMove, Tally};
use crate::cli::diagram::Diagram;
use crate::cli::score::move_name;
use crate::cli::standing;
use crate::game::Point;
use crate::text::printable;

/// The sign for a move whose label does not fit on a point.
const KNOWN: char = '*';
/// The rest of a move's comment is on the next page.
const COMMENT_COLUMNS: usize = 48;
const MOST_GAMES: usize = 50;

pub(super) fn page(view: &View, styled: bool) -> Result<String> {
    let (View { book, position, page, .. }, moves) = (view, view.moves());
    let labels = || page.iter().flat_map(|page| &page.labels);
    let signs = labels().filter_map(|(&point, label)| Some((point, sign(label)?)));
    let known = moves.iter().filter_map(|(known, _)| Some((known.point?, KNOWN)));
    let marks: Vec<(Point, char)> = signs.chain(known).collect();
    let board = Diagram { position, last_move: position.last_move(), marks: &marks, styled };
    let (rule, assumed) = (position.rule(), if book.is_rule_assumed { " (assumed)" } else { "" });
    let mut text = format!("{board}\n{rule}{assumed}, {}, {}\n", position.size(), standing::state(position));

    let comment =
        page.as_ref().map_or(Some("The library does not hold this position."), |page| page.comment.as_deref());
    comment.into_iter().flat_map(str::lines).try_for_each(|line| writeln!(text, "{}", printable(line)))?;
    if !moves.is_empty() {
        let played = if view.has_statistics() { "  games  score" } else { "" };
        writeln!(text, "\nmove  label     value        nodes{played}  comment")?;
        moves.iter().try_for_each(|(known, tally)| writeln!(text, "{}", printable(row(known, *tally).trim_end())))?;
    }
    let loose = labels().filter(|(point, _)| moves.iter().all(|(known, _)| known.point != Some(**point)));
    let loose: Vec<_> = loose.map(|(point, label)| format!("{point} {label}")).collect();
    if !loose.is_empty() {
        writeln!(text, "\nLabels without a move: {}", printable(&loose.join(", ")))?;
    }
    if view.has_statistics() {
        writeln!(text, "\nGames that reached this position: {}", HumanCount(view.games.len() as u64))?;
        view.games.iter().take(MOST_GAMES).try_for_each(|game| writeln!(text, "{}", printable(&game_line(game))))?;
        if view.games.len() > MOST_GAMES {
            writeln!(text, "These are the first {MOST_GAMES}, and --json lists them all.")?;
        }
    }
    Ok(text)
}

/// A label of one character, unless that could pass for a stone or an empty point.
fn sign(label: &str) -> Option<char> {
    label.parse().ok().filter(|sign: &char| sign.is_ascii_graphic() && !"XO.".contains(*sign))
}

fn row(known: &BookMove, tally: Option<Tally>) -> String {
    let value = known.value.map(|value| value.to_string()).unwrap_or_default();
    // A tree keeps a value at the end of the label.
    let label = known.label.as_deref().map_or("", |label| label.strip_suffix(&value).unwrap_or(label).trim_end());
    let padding = " ".repeat(8_usize.saturating_sub(console::measure_text_width(label)));
    let played = tally.map(|tally| {
        format!(
            " {:>6} {:>6}",
            tally.games,
            tally.score().map(|score| format!("{:.0}%", score * 100.0)).unwrap_or_default()
        )
    });
    let comment = known.comment.as_deref().unwrap_or_default().replace(['\n', '\t'], " ");
    let comment = console::truncate_str(&comment, COMMENT_COLUMNS, "...");
    let (name, nodes) = (move_name(known.point), HumanCount(known.nodes).to_string());
    format!("{name:<4}  {label}{padding}  {value:>5} {nodes:>12}{}  {comment}", played.unwrap_or_default())
}

fn game_line(Reached { file, game, black, white, event, date, result, r#move }: &Reached) -> String {
    let [black, white] = [black, white].map(|name| name.as_deref().unwrap_or("?"));
    let place =
        format!("{}{}", file.as_deref().unwrap_or("-"), game.map(|number| format!(" #{number}")).unwrap_or_default());
    let next = r#move.as_ref().map(|name| format!("went on with {name}"));
    let facts = [Some(format!("{black} - {white}")), result.clone(), event.clone(), date.clone(), next];
    format!("{place}: {}", facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
