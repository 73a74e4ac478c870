//! The board with the state of the game beside it.

use std::fmt::Write;

use anstyle::Style;
use anyhow::Result;

use crate::cli::diagram::Diagram;
use crate::cli::standing;
use crate::game::{Color, Negotiation, Point, Position};
use crate::play::LiveGame;

const HINT: char = '*';
const OFFER: char = '?';
/// Moves the cursor to the top left and erases all below it.
pub(in crate::cli) const CLEAR: &str = "\x1b[H\x1b[J";

/// On a terminal that takes styles, this replaces the last picture. Elsewhere it follows it.
pub(super) fn draw(game: &LiveGame, hint: Option<Point>, styled: bool) -> Result<String> {
    let LiveGame { position, opening, players, .. } = game;
    let forbidden = position.forbidden_points().into_iter().map(|(point, _)| (point, Diagram::FORBIDDEN));
    let pending = game.pending().map(|opening| &opening.negotiation);
    let offers = pending.into_iter().flat_map(Negotiation::offers).map(|&point| (point, OFFER));
    let marks: Vec<_> = forbidden.chain(hint.map(|point| (point, HINT))).chain(offers).collect();
    let diagram = Diagram { position, last_move: position.last_move(), marks: &marks, styled };
    let board = diagram.to_string();

    let opening_rule = opening.as_ref().map(|opening| format!(", {}", opening.rule)).unwrap_or_default();
    let mut panel = vec![String::new(), format!("{}, {}{opening_rule}", position.rule(), position.size())];
    panel.extend([standing::opening(position).unwrap_or_default(), String::new()]);
    for color in Color::BOTH {
        let is_on_move = color == game.actor() && position.outcome().is_none();
        let (style, pointer) = if is_on_move { (Style::new().bold(), '>') } else { (Style::new(), ' ') };
        let stone = diagram.sample(color);
        panel.push(format!("{pointer} {stone} {style}{}{style:#}", players[color].name()));
    }
    panel.push(String::new());
    panel.extend(recent_moves(position));

    // Plain rows differ in length, and styled ones do not.
    let width = if styled { 0 } else { board.lines().map(str::len).max().unwrap_or(0) };
    let mut text = if styled { CLEAR } else { "\n" }.to_owned();
    let mut panel = panel.iter().map(String::as_str);
    for row in board.lines() {
        writeln!(text, "{}", format!("{row:<width$}   {}", panel.next().unwrap_or_default()).trim_end())?;
    }
    Ok(text)
}

/// The last moves, two to a row, in as many rows as fit beside the board.
fn recent_moves(position: &Position) -> Vec<String> {
    let moves: Vec<_> =
        (1..).zip(position.stones()).map(|(n, (point, _))| format!("{n:>3}. {:<3}", point.to_string())).collect();
    let rows: Vec<_> = moves.chunks(2).map(|pair| pair.join(" ")).collect();
    let room = usize::from(position.size().height()).saturating_sub(6);
    rows[rows.len().saturating_sub(room)..].to_vec()
}
