//! A review in words. Its colours are dropped on the way to anything but a terminal.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use anyhow::Result;

use crate::cli::score::{abridged, move_name, names, prospect};
use crate::cli::standing;
use crate::game::{Action, Color};
use crate::record::typed;
use crate::review::{ChoiceVerdict, Judgement, Mark, Review, Role, Totals, Verdict};

/// The rules, the board, the opening and how the game ended.
pub(super) fn facts(review: &Review) -> Vec<String> {
    let end = review.end();
    let facts = [
        Some(standing::rule(&review.game, end)),
        review.opening_rule.map(|rule| rule.to_string()),
        Some(end.size().to_string()),
        standing::opening(end),
        Some(standing::ending(end, review.game.result())),
    ];
    facts.into_iter().flatten().collect()
}

/// A table of the moves, and a summary.
pub(super) fn review(review: &Review) -> Result<String> {
    let mut text = facts(review).join(", ") + "\n\n  # side  move     win rate  lost  best\n";
    for (number, verdict @ Verdict { turn, best, judgement, .. }) in (1..).zip(&review.verdicts) {
        for choice in &verdict.choices {
            let style = style(&choice.judgement);
            writeln!(text, "{style}    {}{style:#}", choice_note(choice))?;
        }
        let mut row =
            format!("{number:>3} {} {:<4} {:>12}", turn.mover(), move_name(turn.point), prospect(verdict.score));
        if !verdict.is_best() {
            write!(
                row,
                " {:>4.0}%  {:<3} {:>12}",
                judgement.loss * 100.0,
                move_name(best.moves[0]),
                prospect(best.score)
            )?;
        } else if !judgement.marks.is_empty() {
            write!(row, " {:>4.0}%{:18}", judgement.loss * 100.0, "")?;
        }
        let remarks: Vec<_> = role_note(verdict).into_iter().chain(mark_words(judgement)).collect();
        let style = style(judgement);
        writeln!(text, "{style}{}{style:#}", format!("{row}  {}", remarks.join(": ")).trim_end())?;
    }
    Ok(text + "\n" + &summary(review))
}

/// Each player's errors, and where the game was lost.
pub(super) fn summary(review: &Review) -> String {
    let errors = Color::BOTH.map(|color| {
        let mut totals = Totals::default();
        totals.add(review, color);
        let Totals { inaccuracies, mistakes, missed_wins, .. } = totals;
        let name = review.player(color).map(|name| format!(" ({name})")).unwrap_or_default();
        format!("{color}{name}: inaccuracies {inaccuracies}, mistakes {mistakes}, missed wins {missed_wins}\n")
    });
    let loser = |judgement: &Judgement| judgement.by.filter(|_| judgement.marks.contains(&Mark::LosingMove));
    let by_choice = |number: usize, ChoiceVerdict { action, best, judgement }: &ChoiceVerdict| {
        Some(format!(
            "{} lost before move {number}, by '{}'; better was '{}'\n",
            loser(judgement)?,
            typed(action),
            typed(best)
        ))
    };
    let by_move = |number: usize, verdict: &Verdict| {
        let better = match verdict.role {
            Role::Balance => "a balanced position".to_owned(),
            _ => abridged(&verdict.best.moves, 32),
        };
        Some(format!(
            "{} lost at move {number}, {}; better was {better}\n",
            loser(&verdict.judgement)?,
            move_name(verdict.turn.point)
        ))
    };
    let losing = (1..).zip(&review.verdicts).find_map(|(number, verdict)| {
        verdict.choices.iter().find_map(|choice| by_choice(number, choice)).or_else(|| by_move(number, verdict))
    });
    errors.concat() + &losing.unwrap_or_default()
}

pub(super) fn totals(players: &BTreeMap<String, Totals>) -> Result<String> {
    let mut text = "\ngames  won drawn lost  inaccuracies mistakes missed wins  mean loss  player\n".to_owned();
    for (name, totals @ Totals { games, wins, draws, losses, inaccuracies, mistakes, missed_wins, .. }) in players {
        write!(
            text,
            "{games:>5} {wins:>4} {draws:>5} {losses:>4}  {inaccuracies:>12} {mistakes:>8} {missed_wins:>11}"
        )?;
        writeln!(text, "  {:>8.1}%  {name}", totals.mean_loss() * 100.0)?;
    }
    Ok(text)
}

/// Who chose a stone of the opening, and to what end.
pub(super) fn role_note(verdict: &Verdict) -> Option<String> {
    let by = verdict.judgement.by.map(|color| format!(" by {color}")).unwrap_or_default();
    match &verdict.role {
        Role::Move | Role::Fourth(_) => None,
        Role::Opening => Some(format!("opening{by}")),
        Role::Balance => Some(format!("placed for balance{by}")),
        Role::Kept { offers, .. } if offers.len() > 1 => Some(format!("kept{by}")),
        Role::Kept { .. } => Some(format!("kept{by}, from offers that are not recorded")),
    }
}

pub(super) fn choice_note(ChoiceVerdict { action, best, judgement }: &ChoiceVerdict) -> String {
    let who = judgement.by.map_or("a player".to_owned(), |color| color.to_string());
    let what = match action {
        Action::Offer(offers) => format!("offers {}", names(offers).join(" ")),
        Action::Swap => "swaps".to_owned(),
        _ => "does not swap".to_owned(),
    };
    let blame = mark_words(judgement)
        .map(|marks| format!(": {marks}, {:.0}% lost; better was '{}'", judgement.loss * 100.0, typed(best)));
    format!("{who} {what}{}", blame.unwrap_or_default())
}

pub(super) fn mark_words(judgement: &Judgement) -> Option<String> {
    let words: Vec<_> = judgement.marks.iter().map(|mark| mark.words()).collect();
    (!words.is_empty()).then(|| words.join(", "))
}

fn style(judgement: &Judgement) -> Style {
    judgement.marks.last().map_or(Style::new(), |mark| match mark {
        Mark::Inaccuracy => AnsiColor::Yellow.on_default(),
        Mark::Mistake => AnsiColor::Red.on_default(),
        Mark::MissedWin => AnsiColor::Magenta.on_default(),
        Mark::LosingMove => AnsiColor::Red.on_default().bold(),
    })
}
