//! Analysis, proofs, and the judging of a move that a player has tried.

use anyhow::Result;
use serde_json::{Value, json};

use super::board::name;
use crate::budget::NEVER;
use crate::engine::{Analysis, Engine, Score, Variation};
use crate::game::Position;
use crate::limits::Limits;
use crate::proof::Proof;
use crate::solve::Solver;

/// A move that a search gives this much may win by a line that only the solver finds.
const PROMISING: f64 = 0.75;

pub(super) fn line(Variation { score, moves }: &Variation) -> Value {
    json!({ "moves": moves.iter().copied().map(name).collect::<Value>(), "winRate": score.win_rate(), "winIn": score.win_in() })
}

pub(super) fn analyze(
    position: &Position,
    engine: &mut Engine,
    limits: Limits,
    mut report: impl FnMut(Value),
) -> Result<Value> {
    let record = |analysis: &Analysis| {
        let lines: Value = Variation::all(position, analysis).iter().map(line).collect();
        json!({ "depth": analysis.depth, "nodes": analysis.nodes, "lines": lines })
    };
    let limits = limits.without_mirror_images(position);
    Ok(record(&engine.analyze_or_pass(position, &limits, &NEVER, |progress| report(record(progress)))?))
}

/// What the move into a position is worth to the side that made it, and the best answer.
pub(super) fn judge(position: &Position, engine: &mut Engine, limits: &Limits) -> Result<Value> {
    let mover = !position.to_move();
    if let Some(outcome) = position.outcome() {
        let rate = outcome.winner().map_or(0.5, |winner| f64::from(winner == mover));
        return Ok(json!({ "winRate": rate, "wins": outcome.winner() == Some(mover), "reply": null }));
    }
    let analysis = engine.analyze_or_pass(position, limits, &NEVER, |_| {})?;
    let best = Variation::all(position, &analysis).swap_remove(0);
    let score = best.score.one_ply_earlier();
    let wins = match score {
        Score::Estimate(_) if score.win_rate() >= PROMISING => Solver::new(position.into())
            .solve(position, limits)?
            .claim()
            .is_some_and(|claim| claim.winner() == Some(mover)),
        _ => matches!(score, Score::Win(_)),
    };
    Ok(json!({ "winRate": score.win_rate(), "wins": wins, "reply": name(best.moves[0]) }))
}

/// A proof is checked before the page hears of it.
pub(super) fn prove(position: &Position, limits: &Limits, mut report: impl FnMut(Value)) -> Result<Value> {
    let solution =
        Solver::new(position.into()).solve_with(position, limits, &NEVER, |progress| report(progress.nodes.into()))?;
    let Some(claim) = solution.claim() else { return Ok(Value::Null) };
    let mut text = Vec::new();
    let nodes = solution.write_proof(&mut text)?;
    Proof::read(&text[..])?.verify()?;
    let moves: Value = solution.main_line().iter().map(ToString::to_string).collect();
    Ok(
        json!({ "winner": claim.winner().map(|winner| winner.to_string()), "moves": moves, "nodes": nodes, "text": String::from_utf8(text)? }),
    )
}
