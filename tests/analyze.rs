//! `tengen analyze`, run as a user runs it.
#![cfg(feature = "cli")]

mod command;

use std::io::{BufRead, BufReader, Write};

use command::{records, start, tengen};
use serde_json::{Value, json};

/// The records for these lines of standard input, without their times.
fn analyze(options: &[&str], input: &str) -> Vec<Value> {
    let mut records = records(&tengen(&[&["analyze", "--json"], options].concat(), input));
    records.iter_mut().for_each(|record| record["time_ms"] = Value::Null);
    records
}

#[test]
fn the_best_lines_differ_and_come_best_first() {
    let record = &analyze(&["--depth", "4", "--multipv", "3", "--rule", "renju"], "H8 I9")[0];
    let facts = ["position", "rule", "to_move", "depth", "win_in", "outcome"].map(|key| &record[key]);
    assert_eq!(json!(facts), json!(["h8i9", "renju", "black", 4, null, null]));
    let lines = record["lines"].as_array().unwrap();
    assert_eq!((lines.len(), &lines[0]["move"], &lines[0]["score"]), (3, &record["best"], &record["score"]));
    assert!(lines.iter().all(|line| line["move"] == line["pv"][0]));
    assert!(lines.windows(2).all(|pair| pair[0]["move"] != pair[1]["move"]));
    assert!(lines.is_sorted_by_key(|line| -line["score"].as_i64().unwrap()));
    let rate = 1.0 / (1.0 + (-record["score"].as_f64().unwrap() / 400.0).exp());
    assert!((record["win_rate"].as_f64().unwrap() - rate).abs() < 0.001);
}

#[test]
fn a_forced_five_is_counted_in_plies_for_the_mover() {
    let records = analyze(&["--nodes", "5000"], "h8i8j8k8/a1/b\nh8i8j8k8/a1/w\nh8i8j8/a1/b");
    let found: Vec<_> =
        records.iter().map(|record| [&record["win_in"], &record["win_rate"], &record["score"]]).collect();
    assert_eq!(json!(found), json!([[1, 1.0, 29999], [-2, 0.0, -29998], [3, 1.0, 29997]]));
}

#[test]
fn forbidden_points_come_with_their_reasons() {
    let (options, position) = (["--nodes", "500", "--rule", "renju"], "h8a1i8a3g9a5g10a7");
    assert_eq!(analyze(&options, position)[0]["forbidden"], json!([{"point": "g8", "reason": "double-three"}]));
    let plain = tengen(&[&["analyze", position], &options[..]].concat(), "").out;
    assert!(
        plain.starts_with(&format!("{position} move ")) && plain.ends_with(" forbidden g8 double-three\n"),
        "{plain}"
    );
}

#[test]
fn a_finished_game_is_reported_as_finished() {
    let game = "h8a1i8a2j8a3k8a4l8";
    let record = &analyze(&[], game)[0];
    assert_eq!(record["outcome"], json!({"winner": "black", "reason": "five"}));
    assert_eq!(json!([record["best"], record["score"], record["lines"]]), json!([null, null, []]));
    assert_eq!(tengen(&["analyze", game], "").out, format!("{game} finished: black has won\n"));
}

#[test]
fn an_answer_does_not_depend_on_what_came_before() {
    for limit in [["--nodes", "3000"], ["--depth", "4"]] {
        let alone = analyze(&limit, "h8i9j8");
        assert_eq!(analyze(&limit, "h8i9\nh8i9j8i8\nh8i9j8\nh8i9j8")[2..], [alone[0].clone(), alone[0].clone()]);
    }
}

#[test]
fn a_bad_line_gets_its_own_record_and_the_run_goes_on() {
    let run = tengen(&["analyze", "--nodes", "100", "--json"], "empty\nh8h8\nkagetsu\n");
    let records = records(&run);
    assert_eq!((run.status, &records[0]["best"], &records[2]["position"]), (1, &json!("h8"), &json!("h8h9i9")));
    assert_eq!(records[1], json!({"position": "h8h8", "line": 2, "error": "move 2: h8 is already taken"}));
}

#[test]
fn each_line_is_answered_before_the_next_and_a_closed_pipe_ends_the_run_quietly() {
    let mut child = start(&["analyze", "--time", "10ms"]);
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for position in ["h8", "h8i9"] {
        let mut answer = String::new();
        writeln!(stdin, "{position}").unwrap();
        stdout.read_line(&mut answer).unwrap();
        assert!(answer.starts_with(&format!("{position} move ")), "{answer}");
    }
    drop(stdout);
    while writeln!(stdin, "h8").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_senseless_limit_is_wrong_usage() {
    for [flag, value] in [["--time", "5"], ["--time", "soon"], ["--nodes", "0"], ["--multipv", "0"], ["--hash", "0"]] {
        let run = tengen(&["analyze", "h8", flag, value], "");
        assert!(run.status == 2 && run.err.contains(flag), "{flag} {value}: {}", run.err);
    }
}

#[test]
fn black_passes_where_every_point_is_forbidden() {
    let record = &analyze(&["--nodes", "100", "--rule", "renju", "--size", "6x5"], command::ONLY_FOULS)[0];
    assert_eq!(json!([record["best"], record["win_in"], record["score"]]), json!(["pass", null, 0]));
    let drawn = &analyze(&["--nodes", "100", "--rule", "renju"], "h8----")[0];
    assert_eq!(drawn["outcome"], json!({"winner": null, "reason": "two-passes"}));
}
