//! A review as JSON records.

use serde::Serialize;

use crate::cli::score::{ScoreRecord, move_name, rounded};
use crate::record::{self, typed};
use crate::review::{ChoiceVerdict, Judgement, Mark, Review, Totals, Verdict};

#[derive(Serialize)]
pub(super) struct MoveRecord<'a> {
    game: usize,
    number: usize,
    position: String,
    rule: &'static str,
    rule_assumed: bool,
    opening_rule: Option<&'static str>,
    size: String,
    result: Option<String>,
    to_move: String,
    r#move: String,
    role: &'static str,
    played: ScoreRecord,
    best: String,
    #[serde(flatten)]
    score: ScoreRecord,
    pv: Vec<String>,
    #[serde(flatten)]
    judgement: JudgementRecord<'a>,
    choices: Vec<ChoiceRecord<'a>>,
}

#[derive(Serialize)]
struct JudgementRecord<'a> {
    decided_by: Option<String>,
    player: Option<String>,
    loss: f64,
    marks: &'a [Mark],
}

#[derive(Serialize)]
struct ChoiceRecord<'a> {
    choice: String,
    best: String,
    #[serde(flatten)]
    judgement: JudgementRecord<'a>,
}

#[derive(Serialize)]
pub(super) struct PlayerRecord<'a> {
    player: &'a str,
    #[serde(flatten)]
    totals: &'a Totals,
    mean_loss: f64,
}

/// `game` is the game's place in the input, from 1.
pub(super) fn moves<'a>(review: &'a Review, game: usize) -> impl Iterator<Item = MoveRecord<'a>> {
    let judged = |judgement: &'a Judgement| JudgementRecord {
        decided_by: judgement.by.map(|color| color.to_string()),
        player: judgement.by.and_then(|color| review.player(color)),
        loss: rounded(judgement.loss),
        marks: &judgement.marks,
    };
    let choice = move |ChoiceVerdict { action, best, judgement }: &'a ChoiceVerdict| ChoiceRecord {
        choice: typed(action),
        best: typed(best),
        judgement: judged(judgement),
    };
    (1..).zip(&review.verdicts).map(move |(number, verdict @ Verdict { turn, best, .. })| MoveRecord {
        game,
        number,
        position: record::position_string(&turn.before),
        rule: turn.before.rule().name(),
        rule_assumed: review.game.is_rule_assumed(),
        opening_rule: review.opening_rule.map(|rule| rule.name),
        size: turn.before.size().to_string(),
        result: review.result().map(|result| result.to_string()),
        to_move: turn.mover().to_string(),
        r#move: move_name(turn.point),
        role: verdict.role.name(),
        played: verdict.score.into(),
        best: move_name(best.moves[0]),
        score: best.score.into(),
        pv: best.moves.iter().copied().map(move_name).collect(),
        judgement: judged(&verdict.judgement),
        choices: verdict.choices.iter().map(choice).collect(),
    })
}

pub(super) fn player<'a>(name: &'a str, totals: &'a Totals) -> PlayerRecord<'a> {
    PlayerRecord { player: name, totals, mean_loss: rounded(totals.mean_loss()) }
}
