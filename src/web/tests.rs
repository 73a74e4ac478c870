//! What the browser's tests would be slow to reach: every opening rule to its end, and every stored puzzle.

use serde_json::{Value, json};

use super::PageSession;
use crate::game::OpeningRule;
use crate::limits::Clock;

fn ask(session: &mut PageSession, request: Value) -> Value {
    serde_json::from_str(&session.answer(&request.to_string(), Vec::new(), |_| {}).unwrap()).unwrap()
}

#[test]
fn a_game_lives_through_its_sgf_under_every_opening_rule() {
    let session = &mut PageSession::new(Clock::default());
    for rule in OpeningRule::ALL {
        let board = json!({ "rule": rule.usual_rule().name(), "size": "15", "start": "empty", "moves": [] });
        let mut game =
            ask(session, json!({ "ask": "newGame", "board": board, "openingRule": rule.name, "levels": [null, 2] }));
        while game["board"]["moves"].as_array().unwrap().len() < 7 {
            let action = ask(session, json!({ "ask": "advise", "sgf": game["sgf"], "hint": true, "seed": 1, "ms": 1 }));
            let levels = game["levels"].clone();
            game = ask(session, json!({ "ask": "act", "sgf": game["sgf"], "action": action }));
            assert_eq!(game["levels"] != levels, action == "swap", "{rule}");
        }
        assert_eq!((&game["step"], &game["openingRule"]), (&Value::Null, &json!(rule.name)));
        let resigned = ask(session, json!({ "ask": "act", "sgf": game["sgf"], "action": "resign" }));
        let reloaded = ask(session, json!({ "ask": "act", "sgf": resigned["sgf"] }));
        assert_eq!(reloaded["result"], json!({ "winner": "black", "resigned": true }));
    }
}

#[test]
fn each_puzzles_line_ends_in_a_win_for_the_side_to_move() {
    let session = &mut PageSession::new(Clock::default());
    let puzzles: Vec<Value> = serde_json::from_str(include_str!("../../web/src/learn/puzzles.json")).unwrap();
    assert!(puzzles.len() >= 80);
    for puzzle in puzzles {
        let mut view = |moves: &Value| {
            let board = json!({ "rule": puzzle["rule"], "size": "15", "start": puzzle["position"], "moves": moves });
            ask(session, json!({ "ask": "view", "board": board }))
        };
        assert_eq!(view(&puzzle["pv"])["outcome"]["winner"], view(&json!([]))["toMove"], "{puzzle}");
    }
}
