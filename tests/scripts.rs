//! Requests in JSON, and several jobs at once.
#![cfg(feature = "cli")]

mod command;

use std::io::{BufRead, BufReader, Write};

use command::{records, start, tengen};
use serde_json::{Value, json};

#[test]
fn a_request_has_its_own_id_board_and_limits() {
    let lines = [
        json!({"id": "a", "position": "h8i9", "rule": "renju", "size": 19, "depth": 3, "multipv": 2}),
        json!({"id": 7, "moves": ["h8", "i9"]}),
        json!({"id": [1], "position": "h8h8"}),
        json!({"id": 9, "position": "h8", "time": "soon"}),
    ];
    let run =
        tengen(&["analyze", "--nodes", "1", "--json"], lines.map(|line| format!("{line}\n")).concat() + "h8\n{\"id\":");
    let answers = records(&run);
    let column = |key| answers.iter().map(|answer| answer[key].clone()).collect::<Value>();
    assert_eq!((run.status, column("id")), (1, json!(["a", 7, [1], 9, null, null])));
    assert_eq!(column("size"), json!(["19x19", "15x15", null, null, "15x15", null]));
    assert_eq!((&answers[0]["depth"], answers[0]["lines"].as_array().unwrap().len()), (&json!(3), 2));
    assert!(answers[3]["error"].as_str().unwrap().contains("500ms"));
}

#[test]
fn several_jobs_give_the_answers_of_one_in_the_same_order() {
    let input = "{\"id\":1,\"position\":\"h8i9j9g7\",\"nodes\":20000}\nh8h8\nh8a1i8a3j8o1\nh8i9\nh8a1i9b1h9o15\n";
    for command in ["analyze", "solve", "review"] {
        let answers = ["1", "3"].map(|jobs| {
            let run = tengen(&[command, "--nodes", "500", "--json", "--jobs", jobs], input);
            let mut answers = records(&run);
            answers.iter_mut().for_each(|answer| answer["time_ms"] = Value::Null);
            (run.status, answers)
        });
        assert!(answers[0].1.len() >= 5 && answers[0].1[0]["id"] == 1, "{command}");
        assert_eq!(answers[0], answers[1], "{command}");
    }
}

#[test]
fn jobs_answer_each_line_before_the_next_is_sent() {
    let mut child = start(&["analyze", "--nodes", "100", "--jobs", "2"]);
    let (mut input, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for position in ["h8", "h8i9", "h8i9j10"] {
        writeln!(input, "{position}").unwrap();
        assert!(lines.next().unwrap().unwrap().starts_with(&format!("{position} move ")));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_shortest_win_is_not_padded_and_a_kind_of_win_can_be_ruled_out() {
    let solve = |position, flags: &[&str]| {
        records(&tengen(&[&["solve", position, "--rule", "renju", "--json"], flags].concat(), "")).remove(0)
    };
    let answer = solve("h10i11j10k11g9h9i9f8k9j8h8i7", &["--shortest"]);
    assert_eq!(json!([answer["result"], answer["plies"], answer["shortest"]]), json!(["win", 7, true]));
    let twos = "h8i8j10j11/a1o1a15o15/w";
    assert_eq!(solve(twos, &["--by", "vcf"])["refuted"], true);
    let twos = "a1o1a15o15/h8i8j10j11/w";
    assert_eq!(
        json!([solve(twos, &["--by", "vcf"])["result"], solve(twos, &["--by", "vct"])["plies"]]),
        json!(["unknown", 5])
    );
    assert_eq!(solve("h8a1i8a3j8o1", &["--shortest", "--all"])["winning_moves"], json!(["g8", "k8"]));
}

#[test]
fn analysis_spends_no_line_on_a_mirror_image_and_knows_the_opening_rules() {
    let analyze = |flags: &[&str]| tengen(&[&["analyze", "--nodes", "3000", "--json"], flags].concat(), "");
    let lines = records(&analyze(&["h8", "--multipv", "99"])).remove(0)["lines"].clone();
    assert_eq!(lines.as_array().unwrap().len(), 35);
    let answer = records(&analyze(&["h8h9i9g7", "--opening-rule", "soosorv-8", "--offers", "3"])).remove(0);
    assert_eq!((&answer["rule"], answer["lines"].as_array().unwrap().len()), (&json!("renju"), 3));
    assert!(answer["steps"][1]["choice"].as_str().unwrap().starts_with("offer "), "{answer}");
    assert!(analyze(&["h8h9i9g7", "--opening-rule", "soosorv-8"]).out.contains("give --offers"));
}
