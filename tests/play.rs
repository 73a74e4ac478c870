//! `tengen play`, run as a user runs it.
#![cfg(feature = "cli")]

mod command;

use std::fs;

use command::{Run, end, records, tengen};

/// Plays a script whose lines are divided by commas.
fn play(options: &[&str], script: &str) -> Run {
    tengen(&[&["play", "--nodes", "500"], options].concat(), script.replace(',', "\n"))
}

fn move_count(run: &Run) -> usize {
    end(run).matches(char::is_alphabetic).count()
}

#[test]
fn two_people_play_to_a_five_on_any_board() {
    let run = play(&["--as", "both", "--size", "19"], "S19,a1,s18,a2,s17,a3,s16,a4,s15,a5");
    assert_eq!(end(&run), "s19a1s18a2s17a3s16a4s15");
    assert!(run.out.contains("black has won") && run.out.contains("the game is over") && !run.out.contains('\x1b'));
}

#[test]
fn the_engine_takes_the_other_side_and_blocks_a_four_even_at_level_one() {
    assert_eq!(end(&play(&["--as", "white", "--level", "10"], "quit")), "h8");
    assert_eq!(end(&play(&["h8g8i8a1j8a3", "--level", "1"], "k8")), "h8g8i8a1j8a3k8l8");
}

#[test]
fn undo_takes_back_ones_own_move_and_the_answer_but_no_setup() {
    assert_eq!(end(&play(&[], "h8,a1,undo,undo,undo")), "empty");
    assert_eq!(end(&play(&["--as", "white"], "a1,undo,undo")), "h8");
    assert_eq!(end(&play(&["--as", "both"], "h8,i9,undo")), "h8");
    assert_eq!(end(&play(&["h8i9//b"], "a1,undo,undo")), "h8i9//b");
}

#[test]
fn a_refused_line_is_explained_and_changes_nothing() {
    let start = "h8a1i8a3g9a5g10a7";
    let run = play(&[start, "--rule", "renju"], &format!("g8,h8,z9,\x1b[2J,{},save", "x".repeat(9000)));
    for cause in
        ["g8 is forbidden: double-three", "h8 is already taken", "z9 is off the", "no point or command", "name a file"]
    {
        assert!(run.out.contains(cause), "{cause}");
    }
    assert!(end(&run) == start && !run.out.contains('\x1b'));
}

#[test]
fn the_opening_is_named_and_a_hint_finds_the_win() {
    assert!(play(&["--as", "both"], "h8,h9,i9").out.contains("Kagetsu 花月"));
    assert!(play(&["h8g8i8a1j8a3k8a5"], "hint").out.contains("Hint: l8 (wins in 1)"));
}

#[test]
fn a_saved_game_resumes_with_its_rule_side_and_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    let file = path.to_str().unwrap();
    let first = play(&["--save", file, "--as", "white", "--level", "2", "--rule", "renju", "--size", "19"], "a1");
    let second = play(&["--save", file], "s1,resign");
    assert!(end(&second).starts_with(&format!("{}s1", end(&first))) && move_count(&second) == 5);
    assert!(second.out.contains("X tengen level 2") && second.out.contains("white resigns: black has won"));
    let shown = &records(&tengen(&["show", file, "--json"], ""))[0];
    assert_eq!([&shown["position"], &shown["rule"], &shown["size"]], [end(&second), "renju", "19x19"]);
    assert!(fs::read_to_string(path).unwrap().contains("RE[B+R]"));
}

#[test]
fn a_game_is_saved_in_the_format_that_its_name_shows() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.psq", "game.lib", "game.pos", "game"] {
        let path = folder.path().join(name);
        let file = path.to_str().unwrap();
        play(&["--as", "both"], &format!("save {file},h8,i9"));
        assert_eq!(end(&play(&["--as", "both", "--save", file], "j10")), "h8i9j10", "{name}");
        assert_eq!(fs::read(path).unwrap().starts_with(b"(;"), name == "game");
    }
}

#[test]
fn saving_never_replaces_what_it_would_not_put_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("study.sgf");
    let file = path.to_str().unwrap();
    for content in [
        "(;GM[4];B[hh]C[a note])",
        "(;GM[4](;B[hh])(;B[aa]))",
        "(;GM[4]PB[Ann];B[hh])",
        "(;GM[4]RE[W+R];B[hh])",
        "(;GM[4]PB[Player]PW[Player]RE[B+T];B[hh])",
        "(;GM[4]RU[Soosyrv-8];B[hh])",
        "h8\ni9",
        "Dear Ann",
    ] {
        fs::write(&path, content).unwrap();
        for options in [&["--save", file][..], &["h8", "--save", file]] {
            let run = play(options, "a1");
            assert!(run.status == 1 && run.err.contains("study.sgf"), "{content}: {}", run.err);
        }
        assert!(play(&[], &format!("save {file},a1")).out.contains("exists: name another file"));
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn saving_never_changes_the_format_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in [("b.sav", "15\n15\n1\n7 7\n"), ("l.txt", "h8i9\n"), ("g.psq", "(;GM[4];B[hh])")] {
        let path = folder.path().join(name);
        fs::write(&path, content).unwrap();
        let run = play(&["--save", path.to_str().unwrap()], "a1");
        assert!(run.status == 1 && run.err.contains("would change the format"), "{name}: {}", run.err);
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn a_resumed_game_keeps_its_result_until_it_changes() {
    let folder = tempfile::tempdir().unwrap();
    for (name, script, result) in
        [("resigned", "h8,resign", "RE[B+R]"), ("won", "a1,b1,a2,b2,a3,b3,a4,b4,a5", "RE[B+]")]
    {
        let path = folder.path().join(name);
        let saved_after = |script| {
            end(&play(&["--as", "both", "--save", path.to_str().unwrap()], script));
            fs::read_to_string(&path).unwrap()
        };
        let saved = saved_after(script);
        assert!(saved.contains(result), "{saved}");
        assert_eq!(saved_after("quit"), saved);
        assert!(!saved_after("undo").contains("RE["));
    }
}

#[test]
fn renju_lets_a_player_pass_and_two_passes_draw() {
    assert!(play(&["--as", "both"], "h8,pass").out.contains("only renju lets a player pass"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    let options = ["--as", "both", "--rule", "renju", "--save", path.to_str().unwrap()];
    let run = play(&options, "h8,pass,i9,pass,pass,a1");
    assert!(end(&run) == "h8--i9----" && run.out.contains("drawn") && run.out.contains("the game is over"));
    assert!(fs::read_to_string(&path).unwrap().contains("RE[0]"));
    assert_eq!(end(&play(&options, "undo,a1")), "h8--i9--a1");
}

#[test]
fn the_engine_passes_when_every_point_is_forbidden() {
    let run = play(&[command::ONLY_FOULS, "--rule", "renju", "--size", "6x5", "--as", "white"], "pass");
    assert!(run.out.contains("tengen passes") && run.out.contains("drawn"), "{}", run.out);
}

#[test]
fn commands_may_end_in_cr_alone() {
    assert_eq!(end(&play(&["--as", "both"], "h8\ri9\r")), "h8i9");
}
