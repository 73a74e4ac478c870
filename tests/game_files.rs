//! `tengen convert`, `show` and `openings`, run as a user runs them.
#![cfg(feature = "cli")]

mod command;

use std::fs;
use std::io::{BufRead, BufReader, Write};

use command::{GAMES, Run, records, start, tengen};
use serde_json::json;

/// The first game of every fixture.
const MAIN_LINE: &str = "h8h9i9g7j10k11i10";
const FIXTURES: [&str; 11] = [
    "board.sav",
    "database.rif",
    "early.rec",
    "gbk.sgf",
    "judge.psq",
    "line.pos",
    "offsets.txt",
    "positions.txt",
    "shift-jis.sgf",
    "study.sgf",
    "tree.lib",
];

/// Converts a file with this name and content.
fn convert(name: &str, content: impl AsRef<[u8]>, to: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, content).unwrap();
    tengen(&["convert", path.to_str().unwrap(), "--to", to], "")
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{GAMES}/{name}")).unwrap()
}

#[test]
fn every_format_is_told_by_its_content() {
    for name in FIXTURES {
        let piped = tengen(&["convert", "--to", "moves"], fixture(name));
        for run in [convert(name, fixture(name), "moves"), convert("wrong.sgf", fixture(name), "moves"), piped] {
            assert_eq!((run.status, run.out.lines().next()), (0, Some(MAIN_LINE)), "{name}: {}", run.err);
        }
    }
    assert_eq!(convert("headerless", &fixture("tree.lib")[20..], "moves").out.trim(), MAIN_LINE);
}

#[test]
fn text_saved_in_another_way_gives_the_same_games() {
    for name in ["board.sav", "database.rif", "early.rec", "judge.psq", "offsets.txt", "positions.txt", "study.sgf"] {
        let text = String::from_utf8(fixture(name)).unwrap().replace('\r', "");
        let title = if name.ends_with("txt") { "# Club night" } else { "Club night (spring)" };
        let marked = format!("\u{feff}{text}");
        let variants = [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\n{}", text.replace('\n', " \n\n")).into(),
            text.to_uppercase().into(),
            format!("{title}\n{text}").into(),
        ];
        let clean = convert(name, &text, "moves").out;
        for (index, variant) in variants.iter().enumerate() {
            let run = convert(name, variant, "moves");
            assert_eq!((run.status, &run.out), (0, &clean), "{name}, variant {index}: {}", run.err);
        }
    }
}

#[test]
fn names_rules_and_notes_are_read() {
    let cases = [
        ("judge.psq", "RU[renju]PB[north.zip]PW[south.zip];B[hh];W[hg];B[ig];W[gi]MT[250]"),
        ("board.sav", "SZ[20:15]"),
        ("database.rif", "PB[North Side]PW[South Side]EV[Spring & Autumn]RO[3]RE[B+]SW[R]C[White <resigned>]"),
        ("gbk.sgf", "开局研究的结论：乗];B[hh]"),
        ("shift-jis.sgf", "C[黒の勝ちです。予想の表];W[hg]"),
        ("study.sgf", "PW[[club\\]South]RE[B+]"),
        (
            "tree.lib",
            "LB[aa:x]C[天元\n中心]\n(;W[hg]LB[ig:A]\n(;B[ig]HO[1];W[gi]C[två];B[jf];W[ke];B[if])\n(;B[tt];W[gh]))",
        ),
    ];
    for (name, part) in cases {
        let sgf = tengen(&["convert", name, "--to", "sgf"], "").out;
        assert!(sgf.contains(part), "{name}: {sgf}");
    }
    assert!(convert("a.sgf", "(;C[root];C[first]B[hh])", "sgf").out.ends_with("C[root];B[hh]C[first])\n"));
    assert!(tengen(&["convert", "--to", "sgf", "--encoding", "koi8-r"], *b"(;C[\xc4\xc1])").out.contains("C[да]"));
}

#[test]
fn a_bad_file_is_named_with_its_line_or_byte_and_move() {
    let library = |records: &[u8]| [&fixture("tree.lib")[..20], records].concat();
    let cases: [(&str, Vec<u8>, &str); 16] = [
        ("a.psq", "Piskvorky 15x15\n8,8,0\n8,8,0\n".into(), "line 3: move 2: h8 is already taken"),
        ("a.psq", "Piskvorky 15x15\n8,8,0\n16,1,0\n".into(), "line 3: move 2: '16,1,0' is off the 15x15 board"),
        ("a.psq", "Piskvorky 15x15\n8,8,0\noops\n9,9,0\n".into(), "line 3: move 2: 'oops' is not a move"),
        ("a.psq", "Piskvorky 15x15\n8,8,0\n9,".into(), "line 3: move 2: '9' is not a move"),
        ("a.psq", "Piskvorky 99x99\n".into(), "line 1: '99x99' is not a board size"),
        ("a.sav", "15\n15\n2\n7 7\n".into(), "line 3: 2 moves are promised, but 1 follow"),
        ("a.sgf", "(;B[hh]\n;W[zz])".into(), "line 2: move 2: [zz] is off the 15x15 board"),
        ("a.sgf", "(;B[hh]\n;W[ig]".into(), "line 2: the file ends before the game's closing ')'"),
        ("a.sgf", "(;B[hh])\n(;B[hh];W[hh])".into(), "line 2: game 2: move 2: h8 is already taken"),
        ("a.sgf", "(;".repeat(100_000).into(), "line 1: a line of play is over the limit of 10000 nodes"),
        ("a.rif", "<database>\n<game><move>h8 h8</move></game></database>".into(), "line 2: move 2: h8 is already"),
        ("a.lib", library(b"\x78\x00\x10\x00"), "byte 22: move 2: 0x10 is not a point"),
        ("a.lib", library(b"\x78\x08cut"), "byte 20: the file ends inside the text of a move"),
        ("a.pos", b"\x02\x70\x70".into(), "byte 2: move 2: h8 is already taken"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\r".into(), "byte 0: this is neither text nor a known kind of game file"),
        ("a.txt", Vec::new(), "the file holds no game"),
    ];
    for (name, content, message) in cases {
        let run = convert(name, content, "moves");
        assert!(run.status == 1 && run.err.contains(&format!("{name}: {message}")), "{message}: {}", run.err);
    }
}

#[test]
fn a_bad_line_gets_its_own_record_and_the_run_goes_on() {
    let run = tengen(&["show", "--json"], format!("<b>\0\r\nh8h8\r\n\r\n{}\nh8\n", "h8 ".repeat(100_000)));
    let records = records(&run);
    assert_eq!(records[1], json!({"position": "h8h8", "line": 2, "error": "move 2: h8 is already taken"}));
    assert_eq!(records[2], json!({"position": null, "line": 4, "error": "the line is over the limit of 64 KiB"}));
    assert_eq!((&records[3]["position"], records.len(), run.status), (&json!("h8"), 4, 1));
}

#[test]
fn a_line_is_answered_before_the_next_comes_and_a_closed_pipe_ends_the_run_quietly() {
    for args in [&["show", "--json"][..], &["convert", "--to", "moves"]] {
        let mut child = start(args);
        let (mut stdin, mut answer) = (child.stdin.take().unwrap(), String::new());
        stdin.write_all(b"h8\n").unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
        assert!(answer.contains("h8"));
        while stdin.write_all(b"h8i9\n").is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn a_format_says_what_it_drops_and_refuses_what_would_become_another_game() {
    let run = tengen(&["convert", "study.sgf", "--to", "psq"], "");
    assert!(run.out.starts_with("Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n8,7,0\r\n") && run.out.ends_with("\r\n-1\r\n"));
    assert!(
        run.status == 0 && run.err.contains("every game but the first (--game picks another), variations, comments")
    );
    for (position, to, cause) in [("h8--i9", "psq", "a pass"), ("h8i9/g7/b", "lib", "only alternating moves")] {
        let run = tengen(&["convert", position, "--to", to], "");
        assert!(run.status == 1 && run.out.is_empty() && run.err.contains(cause), "{}", run.err);
    }
    assert!(
        convert("a.sgf", "(;B[hh](;W[ig])(;B[aa]))", "lib").err.contains("variations that set up stones or repeat")
    );
}

#[test]
fn a_file_is_replaced_only_by_all_of_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.lib");
    let path = path.to_str().unwrap();
    assert_eq!(tengen(&["convert", "-o", path], "h8i9\nh8h9\n").status, 0);
    assert_eq!(tengen(&["convert", "-o", path], "a1\nh8h8\n").status, 1);
    assert!(tengen(&["convert", path, "--to", "sgf"], "").out.ends_with(";B[hh]\n(;W[ig])\n(;W[hg]))\n"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    for (name, part) in [("all.sgf", ["--game", "2"]), ("all.db", ["--rule", "renju"])] {
        let path = folder.path().join(name);
        let path = path.to_str().unwrap();
        assert_eq!(tengen(&["convert", "-o", path], "(;RU[renju];B[hh])(;RU[standard];B[aa])").status, 0);
        let whole = fs::read(path).unwrap();
        let run = tengen(&["convert", path, "-o", path, part[0], part[1]], "");
        assert!(run.status == 1 && run.err.contains("a part of itself"), "{}", run.err);
        assert_eq!(fs::read(path).unwrap(), whole);
    }
}

#[test]
fn an_illegal_game_is_not_merged() {
    let run = tengen(&["convert", "--merge", "--to", "sgf"], "(;B[hh];W[hg])(;B[hh];W[ii];B[ii])");
    assert!(run.status == 1 && run.out.ends_with(";B[hh];W[hg])\n"), "{}{}", run.out, run.err);
}

#[test]
fn no_file_can_send_an_escape_code() {
    let game = "(;PB[\u{1b}[2J\u{9b}x]C[\u{7}];B[hh])";
    let runs = [
        tengen(&["show"], game),
        tengen(&["convert", "--to", "sgf"], game),
        tengen(&["show", "--json", "\u{1b}[2J\u{9b}"], ""),
        tengen(&["show", "\u{1b}[2J.sgf"], ""),
    ];
    for text in runs.map(|run| run.out + &run.err) {
        assert!(text.contains("2J") && !text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
}

#[test]
fn show_tells_the_opening_threats_forbidden_points_and_outcome() {
    let records =
        records(&tengen(&["show", "--json", "--rule", "renju"], "h8g8g7\nh8i8g9g10/a1a2a3/b\nh8a1i8a2j8a3k8a4l8"));
    assert_eq!(records[0]["opening"]["name"], "Kagetsu");
    assert_eq!(records[1]["forbidden"], json!([{"point": "g8", "reason": "double-three"}]));
    assert_eq!(records[1]["threats"][0], json!({"point": "a4", "side": "white", "makes": "four"}));
    assert_eq!(records[2]["outcome"], json!({"winner": "black", "reason": "five"}));
    let board = tengen(&["show", "c3d4", "--size", "5"], "").out;
    assert!(board.contains("  4 . . .(O). 4\n  3 . . X . . 3\n"), "{board}");
}

#[test]
fn options_overrule_the_file() {
    let shown = |args: &[&str]| records(&tengen(&[&["show", "--json"], args].concat(), "")).remove(0);
    assert_eq!(shown(&["judge.psq"])["rule"], "renju");
    assert_eq!(shown(&["judge.psq", "--rule", "Caro"])["rule"], "caro");
    assert_eq!(shown(&["board.sav", "--size", "15"])["position"], MAIN_LINE);
    assert!(shown(&["board.sav", "--size", "9"])["error"].as_str().unwrap().starts_with("j10 is off the 9x9 board"));
    assert_eq!(shown(&["study.sgf", "--game", "2"])["position"], "h12i12a19/g11/w");
    assert_eq!(shown(&["study.sgf", "--game", "3"])["error"], "there is no game 3, only 2");
}

#[test]
fn the_26_openings_are_listed() {
    let records = records(&tengen(&["openings", "--json"], ""));
    assert_eq!(records.len(), 26);
    assert_eq!(records[19], json!({"code": "I7", "name": "Hogetsu", "chinese": "浦月", "position": "h8i9i7"}));
}

#[test]
fn wrong_usage_is_status_2_and_a_missing_file_status_1() {
    for args in [&["convert", "h8"][..], &["convert", "h8", "-o", "a.txt"], &["show", "--size", "23"], &[]] {
        assert_eq!(tengen(args, "").status, 2, "{args:?}");
    }
    let run = tengen(&["show", "missing.sgf"], "");
    assert!(run.status == 1 && run.err.starts_with("tengen: missing.sgf: "));
    assert!(tengen(&["completions", "bash"], "").out.contains("--lib-encoding"));
}

#[test]
fn no_option_is_offered_that_would_do_nothing() {
    let run = tengen(&["convert", "h8", "--to", "lib", "--lib-encoding", "utf-16"], "");
    assert!(run.status == 2 && run.err.contains("cannot hold UTF-16"), "{}", run.err);
    assert!(!tengen(&["openings", "--help"], "").out.contains("--rule <RULE>"));
    assert_eq!(tengen(&["openings", "--rule", "renju"], "").out, tengen(&["openings"], "").out);
}

#[test]
fn text_is_in_the_encoding_that_the_file_names_or_else_the_likeliest() {
    let comment = "흑이 먼저 두어서 이기는 문제입니다";
    let cases = [
        (encoding_rs::EUC_KR, format!("(;C[{comment}])"), comment),
        (encoding_rs::EUC_JP, "(;C[黒の勝ちです。白は止められません])".into(), "白は止められません"),
        // These bytes are good UTF-8 too.
        (encoding_rs::GBK, "(;CA[gb2312]PB[谢伟])".into(), "PB[谢伟]"),
        (encoding_rs::GBK, "(;CA[UTF-8]C[黑棋必胜，白棋无法防守])".into(), "白棋无法防守"),
        (encoding_rs::UTF_8, "(;CA[gb2312]C[黑棋胜。。 ])".into(), "黑棋胜"),
    ];
    for (encoding, file, text) in cases {
        let run = convert("a.sgf", encoding.encode(&file).0, "sgf");
        assert!(run.out.contains(text), "{file}: {}{}", run.out, run.err);
        assert_eq!(run.err.contains("now in UTF-8"), encoding != encoding_rs::UTF_8, "{}", run.err);
    }
}

#[test]
fn adding_to_a_library_keeps_its_encoding_and_one_label_on_a_point() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.lib");
    let file = path.to_str().unwrap();
    let (comment, study) =
        ("黑棋必胜，白棋无法防守", |label, comment| format!("(;B[hh]C[{comment}]LB[hg:{label}];W[hg])"));
    tengen(&["convert", "-o", file, "--lib-encoding", "gbk"], study("a\\:1", comment));
    let run = tengen(&["convert", file, "h8h9h6", "-", "-o", file], study("b", comment));
    assert!(run.status == 0 && run.err.contains("all but the first label"), "{}", run.err);
    let gbk = encoding_rs::GBK.encode(comment).0;
    assert_eq!(fs::read(&path).unwrap().windows(gbk.len()).filter(|&bytes| bytes == &gbk[..]).count(), 1);
    let sgf = tengen(&["convert", file, "--to", "sgf"], "").out;
    assert!(sgf.ends_with(&format!(";B[hh]LB[hg:a\\:1]C[{comment}];W[hg];B[hj])\n")), "{sgf}");
}

#[test]
fn equal_moves_of_an_unmerged_library_become_one() {
    let records = b"\x78\x80\x68\x41\0\x01A\0\x78\x80\x69\x40\x78\x00\x68\x01\0\x01B\0\x58\x40";
    let sgf = convert("a.lib", [&fixture("tree.lib")[..20], records].concat(), "sgf").out;
    assert!(sgf.ends_with(";B[hh]LB[hg:A]\n(;W[hg];B[hf])\n(;W[ig]))\n"), "{sgf}");
}

#[test]
fn a_pass_is_written_so_that_renlib_reads_it() {
    let sgf = |size| tengen(&["convert", "h8 pass i9", "--to", "sgf", "--size", size], "").out;
    assert!(sgf("19").contains(";W[tt];") && sgf("20").contains(";W[];"));
}

#[test]
fn a_rec_may_end_with_the_code_that_piskvork_adds() {
    for code in ["", "-1", "-1\r\n", "0\n", "15"] {
        assert_eq!(convert("a.rec", format!("a\nb\n10,10,0\n11,11,15\n{code}"), "moves").out, "k10l9\n", "{code}");
    }
    assert_eq!(convert("a.rec", "a\nb\n10,10,0\n11", "moves").status, 1);
}

#[test]
fn the_rule_is_taken_from_its_signs_and_called_assumed() {
    let cases = [
        ("5A[]", "renju", true),
        ("SW[False]", "renju", true),
        ("RU[Swap2]", "standard", false),
        ("", "freestyle", true),
    ];
    for (root, rule, is_assumed) in cases {
        let game = format!("(;{root};B[hh])");
        let shown = records(&tengen(&["show", "--json"], game.clone())).remove(0);
        assert_eq!(json!([shown["rule"], shown["rule_assumed"]]), json!([rule, is_assumed]), "{root}");
        assert_eq!(tengen(&["show"], game).out.contains("(assumed)"), is_assumed);
    }
}
