//! Connect6's protocol, analysis, records and terminal game, through the real programs.
#![cfg(feature = "cli")]

mod command;

use std::io::Write;
use std::process::{Command, Stdio};

use command::{end, records, tengen};
use serde_json::json;

/// Black has four in a row, and White is to move.
const FOUR: &str = "j10 a1a3 k10l10 a5a7 m10s19";

fn engine(script: &str) -> Vec<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tengen-connect6"));
    let mut child = command.args(["--nodes", "300"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(script.replace('/', "\r\n").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(Into::into).collect()
}

#[test]
fn both_protocols_are_spoken_without_a_setting() {
    assert_eq!(engine("name/depth 4/vcf/new xxx/next/quit/name"), ["name tengen", "move JJ"]);
    assert_eq!(engine("name?/new black/end/"), ["name tengen", "move JJ@@"]);
    let answers =
        ["name?/new white/move JJ@@", "name/new xxx/black JJJJ/next", "NAME/new xxx/BLACK jj/next"].map(engine);
    assert!(answers.iter().all(|lines| *lines == answers[0] && lines[1].len() == "move JKKJ".len()), "{answers:?}");
    assert_eq!(engine("black JJ/white AAAC/black KJLJ/white AEAG/black MJNJ/white IJSS/next")[0][..7], *"move OJ");
}

#[test]
fn an_illegal_turn_gets_an_error_and_leaves_the_game_as_it_was() {
    let faults = [
        ("move KK", "two stones now, not 1"),
        ("move KKKK", "two stones now, not 1"),
        ("white KKJJ", "j10 is already taken"),
        ("black KKLL", "white's turn"),
        ("move KKZZ", "is no turn"),
        ("go", "not a command"),
    ];
    for (command, cause) in faults {
        let lines = engine(&format!("black JJ/{command}/next"));
        assert!(lines[0].starts_with("error: ") && lines[0].contains(cause), "{lines:?}");
        assert_eq!(lines[1..], engine("black JJ/next"));
    }
}

#[test]
fn analysis_blocks_wins_and_knows_when_the_game_is_over() {
    let input = format!(
        "{FOUR}\n{FOUR} a9a11\n{FOUR} a9a11 n10o10\nj10 j10a1\n{{\"id\":5,\"position\":\"j10 k11\",\"multipv\":2}}\n"
    );
    let run = tengen(&["connect6", "analyze", "--nodes", "500", "--json"], input);
    let answers = records(&run);
    let best = answers[0]["best"].as_str().unwrap();
    assert!((best.contains("i10") || best.contains("h10")) && (best.contains("n10") || best.contains("o10")), "{best}");
    assert_eq!(
        (&answers[1]["win_in"], &answers[2]["outcome"]),
        (&json!(1), &json!({"winner": "black", "reason": "six"}))
    );
    assert_eq!((run.status, &answers[3]["error"]), (1, &json!("turn 2: j10 is already taken")));
    assert_eq!(
        json!([answers[4]["id"], answers[4]["stones_due"], answers[4]["lines"].as_array().unwrap().len()]),
        json!([5, 1, 2])
    );
}

#[test]
fn records_are_read_as_people_save_them_and_written_as_sgf() {
    let convert = |bytes: &[u8]| tengen(&["connect6", "convert"], bytes);
    let expected = "(;FF[4]CA[UTF-8]SZ[19]PB[北京大学]PW[东北大学]RE[B+];B[j10];W[i11i9];B[k10])\n";
    let record = "{[C6][北京大学][东北大学][先手胜];B(J,10)MARK[1];\r\n W(I,11); w(i, 9)MARK[-2];B(K,10);}";
    for bytes in [
        record.as_bytes(),
        &encoding_rs::GBK.encode(record).0,
        format!("\u{feff}{record}").as_bytes(),
        expected.as_bytes(),
    ] {
        assert_eq!(convert(bytes).out, expected);
    }
    let run = convert(b"(;EV[null];B[j10];W[j9])(;B[j10];W[j9];B[a1a2])(;B[j10];B[a1a2])(;B[j10]");
    assert_eq!(run.out, "(;FF[4]CA[UTF-8]SZ[19];B[j10];W[j9])\n");
    for cause in [
        "game 2: turn 2: white plays two stones now, not 1",
        "game 3: turn 2: it is white's turn",
        "game 4: the file ends",
    ] {
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn a_game_in_the_terminal_refuses_half_a_turn_and_is_resumed_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    let play = |flags: &[&str], input| {
        tengen(&[&["connect6", "play", "--save", path.to_str().unwrap()], flags].concat(), input)
    };
    let run = play(&["--as", "both"], "j10\na1\na1 a2\nb1 b2\nundo\n");
    assert!(run.out.contains("white plays two stones now, not 1"), "{}", run.out);
    assert_eq!([end(&run), end(&play(&[], "c1c2\nresign\n"))], ["j10 a1a2", "j10 a1a2 c1c2"]);
    assert!(std::fs::read_to_string(&path).unwrap().contains("RE[B+R]"));
    assert_eq!(end(&play(&["--as", "black", "--level", "2"], "")).split(' ').count(), 4);

    std::fs::write(&path, "(;PB[Ann];B[j10])").unwrap();
    assert!(play(&[], "").err.contains("holds more than saving would keep"));
}

#[cfg(feature = "lab")]
#[test]
fn the_lab_learns_weights_and_referees_a_match() {
    let lab = |args: &[&str]| {
        String::from_utf8(
            Command::new(env!("CARGO_BIN_EXE_tengen-lab")).arg("connect6").args(args).output().unwrap().stdout,
        )
        .unwrap()
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights.txt");
    let log =
        lab(&["learn", path.to_str().unwrap(), "--generations", "1", "--games", "8", "--nodes", "50", "--seed", "1"]);
    assert!(
        log.starts_with("generation 1: ")
            && std::fs::read_to_string(path).unwrap().starts_with("tengen-connect6-weights 2\n"),
        "{log}"
    );
    let program = |nodes| format!("'{}' --nodes {nodes}", env!("CARGO_BIN_EXE_tengen-connect6"));
    let summary = lab(&["match", &program(100), &program(100), "--games", "2"]);
    assert!(summary.starts_with("0 forfeits") && summary.contains("score 50.0%"), "{summary}");
}
