//! Yixin-Board's database, through the real `pbrain-tengen`.
#![cfg(feature = "database")]

#[allow(dead_code, reason = "these tests need only the program")]
mod brain;

use std::fs;
use std::io::Write;

use tempfile::TempDir;

/// What the engine says to a script, in a folder of its own and without the words `MESSAGE DATABASE`.
fn session(folder: &TempDir, script: &str) -> Vec<String> {
    let mut child = brain::program().current_dir(folder).spawn().unwrap();
    let script = format!("START 15/INFO max_depth 8/info usedatabase 1/{script}");
    child.stdin.take().unwrap().write_all(brain::text_of(&script).as_bytes()).unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    output.lines().skip(1).map(|line| line.trim_start_matches("MESSAGE DATABASE ").to_owned()).collect()
}

fn moves(lines: Vec<String>) -> Vec<String> {
    lines.into_iter().filter(|line| !line.starts_with("MESSAGE")).collect()
}

#[test]
fn edits_are_saved_at_the_end_and_shown_in_any_orientation() {
    let folder = &TempDir::new().unwrap();
    let edits = "yxedittvddatabase 7 119 -29996 9/7,7/6,7/5,9/done/yxeditlabeldatabase 5,9 妙/7,7/6,7/done/\
        yxedittextdatabase \"花月 \\\"a\\\"//  end/done \\\\\"7,7/6,7/done";
    assert_eq!(session(folder, edits), ["ONE 119 -29996 9 3 w5"]);
    let shown = session(folder, "yxquerydatabaseallt/7,7/7,8/done/yxquerydatabaseone/0,0/done");
    let marked = ["5 9 30517 -29996 9 3 0 妙", "9 9 30517 -29996 9 3 0 妙"];
    assert_eq!(
        shown,
        ["REFRESH", marked[0], marked[1], "DONE", "TEXT \"花月 \\\"a\\\"", "", "  end", "done \\\\\"", "ONE 0 0 0 0"]
    );

    let deleted = session(
        folder,
        "yxdeletedatabaseall l/7,7/6,7/done/yxdeletedatabaseall wlinstep 5/7,7/6,7/done/yxsavedatabase",
    );
    assert_eq!(deleted[4..], ["REFRESH", "DONE", "SAVE START tengen.db", "SAVE DONE"]);
}

#[test]
fn a_search_is_stored_and_reused_one_move_earlier() {
    let folder = &TempDir::new().unwrap();
    session(folder, "BOARD/7,7,1/0,0,2/7,8,1/0,14,2/7,9,1/14,0,2/DONE");
    let before = "7,7/0,0/7,8/0,14/7,9";
    assert!(session(folder, &format!("yxquerydatabaseone/{before}/14,0/done"))[0].ends_with(" l4"));
    let lines = session(folder, &format!("yxquerydatabaseone/{before}/done/yxnbest 225"));
    assert!(lines.iter().any(|line| line.contains("ev -M4") && line.ends_with("pv o1")), "{lines:?}");

    let ask = |label: u8, value: i32, point: &str| {
        let script = format!(
            "yxedittvddatabase 7 {} {value} 40/7,7/6,8/5,7/{point}/done/BOARD/7,7,2/6,8,1/5,7,2/DONE",
            label as i8
        );
        moves(session(&TempDir::new().unwrap(), &script)).pop().unwrap()
    };
    assert_eq!([ask(b'!', 0, "0,1"), ask(b'w', 0, "0,2"), ask(255, -2000, "0,3")], ["0,1", "0,2", "0,3"]);
    let usual = ask(255, 2000, "0,1");
    assert!([ask(b'x', 0, &usual), ask(b'l', 0, &usual), ask(255, 5000, &usual)].iter().all(|other| *other != usual));
}

#[test]
fn a_stored_estimate_does_not_hide_that_every_move_loses() {
    let estimate = "yxedittvddatabase 7 -1 -2000 40/7,7/0,0/7,8/0,14/7,9/14,0/7,10/3,3/done";
    let board = "BOARD/7,7,2/0,0,1/7,8,2/0,14,1/7,9,2/14,0,1/7,10,2/DONE";
    let lines = session(&TempDir::new().unwrap(), &format!("{estimate}/{board}"));
    assert!(lines[lines.len() - 2].contains("ev -M2"), "{lines:?}");
}

#[test]
fn a_refused_edit_leaves_the_game_as_it_was() {
    let lines = session(&TempDir::new().unwrap(), "yxeditlabeldatabase 7,7 a/7,7/6,7/done/PLAY 6,7");
    assert!(lines[0].starts_with("ERROR") && lines[1..] == ["6,7"], "{lines:?}");
}

#[test]
fn nothing_is_written_when_read_only_or_when_the_file_is_damaged() {
    let folder = &TempDir::new().unwrap();
    session(folder, "info database_readonly 1/yxquerydatabaseallt/7,7/done/yxedittextdatabase \"a\"done/TURN 7,7");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);

    fs::write(folder.path().join("cut.db"), b"\x09\0\0\0\x03").unwrap();
    let lines = session(folder, "yxsetdatabase/cut.db/yxquerydatabaseallt/7,7/done/yxsavedatabase");
    assert_eq!(lines, ["LOAD START cut.db", "LOAD DONE", "ERROR cut.db: the database is cut off in record 1 of 9"]);
    assert_eq!(fs::read(folder.path().join("cut.db")).unwrap(), b"\x09\0\0\0\x03");
}

#[test]
fn the_original_gui_hears_only_what_it_knows() {
    let lines = session(&TempDir::new().unwrap(), "yxquerydatabaseall/7,7/done/yxsavedatabase/yxsetdatabase/tengen.db");
    assert_eq!(lines, ["REFRESH", "DONE"]);
}

#[test]
fn records_go_out_to_other_files_and_come_back() {
    let folder = &TempDir::new().unwrap();
    let edits = "yxedittvddatabase 7 108 29991 5/7,7/6,7/done/yxedittextdatabase \"=1\"7,7/done/yxedittextdatabase \"far\"0,0/done";
    session(
        folder,
        &format!("{edits}/yxquerydatabaseone/7,7/done/yxdbsplit/part.db/yxdbtolib/part.lib/yxdbtotxt/all.csv"),
    );
    for import in ["yxsetdatabase/a.db/yxdbmerge/part.db", "yxsetdatabase/b.db/yxlibtodb/part.lib"] {
        let script = format!("{import}/yxquerydatabasetext/7,7/done/yxquerydatabasetext/0,0/done");
        assert_eq!(moves(session(folder, &script)), ["TEXT \"=1\"", "TEXT \"\""]);
    }
    assert!(
        fs::read_to_string(folder.path().join("all.csv")).unwrap().contains(",f-15-15-h8-w,\"\",0,0,none,\"'=1\"\n")
    );
    assert!(session(folder, "yxdbtolib/tengen.db")[0].contains("is the open database"));
}
