//! `tengen-lab`, run as a user runs it.
#![cfg(all(feature = "lab", unix))]

mod lab_command;

use std::fs;
use std::path::PathBuf;

use lab_command::{assert_refused, lab, succeed};
use serde_json::Value;

const SCRIPTED: &str = "sh player.sh";
/// Five along the first row.
const WINNING: &str = "0,0 1,0 2,0 3,0 4,0";
const AIMLESS: &str = "0,14 2,14 4,14 6,14 8,14 10,14";

/// An empty folder but for `book.txt` and the scripted player.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str, book: &str) -> Self {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("lab").join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        fs::write(path.join("book.txt"), book).unwrap();
        fs::write(path.join("player.sh"), include_str!("fixtures/scripted-player.sh")).unwrap();
        Self(path)
    }

    /// Runs a command line, with this folder's book.
    #[track_caller]
    fn succeed(&self, line: &str) -> String {
        succeed(&self.0, &format!("{line} --openings book.txt"))
    }

    #[track_caller]
    fn assert_refused(&self, line: &str, cause: &str) {
        assert_refused(lab(&self.0, &format!("{line} --openings book.txt"), &[]), cause);
    }

    /// The summary of a match between two scripts. The first player's input is kept in `log`.
    fn play(&self, first: &str, second: &str, options: &str) -> String {
        let scripts = format!("--first-info 'script={first}' --second-info 'script={second}'");
        self.succeed(&format!("match '{SCRIPTED} log' '{SCRIPTED}' {scripts} --save games {options}"))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    /// One key of every saved game.
    fn saved(&self, key: &str) -> Vec<Value> {
        self.read("games").lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[key].take()).collect()
    }
}

#[test]
fn each_opening_is_played_with_both_colours_and_saved() {
    let folder = Folder::new("pairs", "# two openings\nh8\n\nh8 i9 # White has moved too\n");
    let summary = folder.play(WINNING, "0,2 1,2 2,2 3,2 4,2", "--nodes 500");
    let closing = "freestyle 15x15, 500 nodes a move, book.txt\nElo 0.0 +- inf, 4 games, pairs [0, 0, 2, 0, 0]\n";
    assert!(summary.starts_with("Score +2 =0 -2, 50.0%") && summary.ends_with(closing), "{summary}");
    assert_eq!(folder.saved("opening"), ["h8", "h8", "h8i9", "h8i9"]);
    assert_eq!(folder.saved("black"), ["first", "second", "first", "second"]);
    assert_eq!(folder.saved("winner"), ["second", "first", "first", "second"]);
    assert_eq!(folder.saved("moves")[0], "h8a3a1b3b1c3c1d3d1e3");
}

#[test]
fn a_player_is_told_the_rule_its_own_limits_and_the_position() {
    let folder = Folder::new("transcript", "h8i9");
    folder.play(WINNING, AIMLESS, "--rule caro --size 20x15 --nodes 7,9 --match-ms 90000 --info max_depth=3");
    let log = folder.read("log");
    assert!(log.starts_with("launched\nRECTSTART 20,15\nINFO rule 9\n") && log.ends_with("END\n"), "{log}");
    for part in ["max_node 7\nINFO max_depth 3\n", "time_left 90000\nBOARD\n7,7,1\n8,8,2\nDONE\n", "TURN 0,14\n"] {
        assert!(log.contains(part), "{part} is not in {log}");
    }
}

#[test]
fn processes_are_reused_unless_fresh_ones_are_asked_for() {
    for (option, launches) in [("", 1), ("--fresh", 4)] {
        let folder = Folder::new("reuse", "h8\nh9");
        folder.play(WINNING, AIMLESS, &format!("--nodes 1 {option}"));
        assert_eq!(folder.read("log").matches("launched").count(), launches);
    }
}

#[test]
fn forfeits_are_counted_by_cause_and_the_match_goes_on() {
    let faults =
        [("exit", "crash"), ("7,7", "illegal"), ("15,0", "illegal"), ("-1,900", "illegal"), ("ERROR", "error")];
    for (answer, cause) in faults {
        let folder = Folder::new("forfeits", "h8");
        let summary = folder.play(AIMLESS, answer, "--nodes 1");
        assert!(summary.contains("+2 =0 -0") && summary.contains(&format!("first none; second 2 {cause}\n")));
        assert_eq!(folder.saved("ending"), [cause; 2]);
    }
}

#[test]
fn either_clock_forfeits_once_the_grace_is_spent() {
    let slow = WINNING.replace(' ', " slowly ");
    for (script, clock) in [("silence", "--turn-ms 20,60000"), (&slow, "--match-ms 100,60000 --grace-ms 250")] {
        let summary = Folder::new("clocks", "h8").play(script, AIMLESS, clock);
        assert!(summary.contains("Forfeits: first 2 time; second none"), "{summary}");
    }
    let summary =
        Folder::new("grace", "h8").play(&format!("slowly {WINNING}"), AIMLESS, "--turn-ms 1 --grace-ms 60000");
    assert!(summary.contains("+2 =0 -0") && summary.contains("1 ms a move (grace 60000 ms)"), "{summary}");
}

#[test]
fn a_foul_loses_in_renju_and_a_long_game_is_drawn() {
    let folder = Folder::new("endings", "h8o1");
    folder.play("0,0 1,0 2,0 4,0 5,0 3,0", AIMLESS, "--nodes 1 --rule renju");
    assert_eq!(folder.saved("winner"), ["second", "first"]);
    folder.play(WINNING, AIMLESS, "--nodes 1 --draw-after 6");
    assert_eq!(folder.saved("ending"), ["foul", "five", "draw", "draw"]);
}

#[test]
fn the_sprt_stops_the_match_with_its_verdict() {
    // Each won pair adds ln(0.640 / 0.5) and each lost one ln(0.360 / 0.5), and the bound is ln(19).
    for (first, second, verdict, result) in [
        (WINNING, AIMLESS, "SPRT passed", "LLR 2.96 [0, 100], 24 games, pairs [0, 0, 0, 0, 12]\n"),
        (AIMLESS, WINNING, "SPRT failed", "LLR -2.96 [0, 100], 18 games, pairs [9, 0, 0, 0, 0]\n"),
    ] {
        let summary = Folder::new("sprt", "h8").play(first, second, "--nodes 1 --sprt 0,100 --games 1000 --jobs 2");
        assert!(summary.contains(verdict) && summary.ends_with(result), "{summary}");
    }
}

#[test]
fn tengen_draws_level_with_itself_under_every_rule() {
    let tengen = shlex::try_quote(env!("CARGO_BIN_EXE_pbrain-tengen")).unwrap();
    for rule in ["freestyle", "standard", "renju", "caro", "caro-overline"] {
        let folder = Folder::new("tengen", "e5a1\nd4f6c6");
        let summary = folder.succeed(&format!("match {tengen} --rule {rule} --size 11x9 --nodes 300 --jobs 2"));
        // A node limit makes the second game of a pair the same as the first.
        assert!(summary.contains("first none; second none") && summary.contains("[0, 0, 2, 0, 0]"), "{summary}");
    }
}

#[test]
fn a_match_that_cannot_be_played_names_the_cause() {
    for (book, cause) in [
        ("h8\nh8h8", "book.txt, line 2: move 2: h8 is already taken"),
        ("a1a2b1b2c1c2d1d2e1", "line 1: the game is already over"),
        ("# nothing", "book.txt: the file holds no game"),
    ] {
        Folder::new("books", book).assert_refused("match true", cause);
    }
    let folder = Folder::new("refusals", "c3");
    folder.assert_refused("match ./missing", "cannot start the first player (./missing)");
    folder.assert_refused("match ''", "is not a command");
    folder.assert_refused("match true", "cannot begin a game: the program ended");
    folder.assert_refused(&format!("match '{SCRIPTED}' --size 5"), "it answered 'ERROR too small'");
    folder.assert_refused("match true --save missing/games", "cannot write missing/games");
    folder.assert_refused("match true --sprt 5,0", "two rising Elo values");
    folder.assert_refused("match true --info depth", "a key and its value");
    folder.assert_refused("match true --nodes 5,0", "--nodes");
}

#[cfg(not(feature = "tune"))]
#[test]
fn tune_names_the_feature_that_it_needs() {
    Folder::new("untunable", "h8").assert_refused("tune --pairs 1", "--features tune");
}

#[cfg(feature = "tune")]
mod tune {
    use super::*;

    const QUICK: &str = "tune --size 9 --nodes 60";

    fn values(folder: &Folder, file: &str) -> serde_json::Map<String, Value> {
        serde_json::from_str::<Value>(&folder.read(file)).unwrap()["values"].as_object().unwrap().clone()
    }

    #[test]
    fn a_run_moves_the_values_repeatably_and_another_can_go_on_from_it() {
        let folder = Folder::new("tune", "e5a1\nd4f6c6\ne5f6g3\nc3e4\nb5e5f2\ng7d5");
        let run = format!("{QUICK} --pairs 12 --spread 0.5 --rate 0.3 --save first.json");
        let printed = folder.succeed(&run);
        assert_eq!(folder.succeed(&run), printed);
        let first = values(&folder, "first.json");
        assert!(first.iter().all(|(name, value)| printed.contains(&format!("{name} = {value}, "))), "{printed}");
        let has_moved = |line: &str| !line.contains(&format!("= {},", line.rsplit(' ').next().unwrap()));
        assert!(printed.lines().any(has_moved), "{printed}");

        let name = first.keys().next().unwrap();
        let printed = folder.succeed(&format!("{QUICK} --pairs 4 -j 2 --only {name} --from first.json --save next"));
        assert_eq!(printed.lines().count(), 1);
        assert!(values(&folder, "next").iter().skip(1).eq(first.iter().skip(1)));

        for (text, cause) in [
            (format!(r#"{{"version": 1, "values": {{"{name}": 2000000000}}}}"#), "must be an integer from"),
            (r#"{"version": 1, "values": {"luck": 1}}"#.into(), "the search has no value 'luck'"),
            ("[]".into(), "cannot read bad.json: its version is not 1"),
        ] {
            fs::write(folder.0.join("bad.json"), text).unwrap();
            folder.assert_refused("tune --from bad.json", cause);
        }
    }

    #[test]
    fn nothing_is_saved_before_a_pair_is_played() {
        let printed = Folder::new("tune-saves", "e5a1").succeed(&format!("{QUICK} --pairs 1 --save /dev/stdout"));
        assert!(printed.contains(r#""pairs": 1,"#) && !printed.contains(r#""pairs": 0"#), "{printed}");
    }

    #[test]
    fn bad_options_are_refused_before_any_game() {
        let folder = Folder::new("tune-refusals", "h8");
        folder.assert_refused("tune --only luck", "the search has no value 'luck'");
        folder.assert_refused("tune --rate NaN", "above 0 and at most 1");
        folder.assert_refused("tune --save missing/values.json", "cannot write missing/values.json");
    }
}

#[test]
fn a_book_is_read_as_tengen_reads_it() {
    for book in ["h8\rh8i9\r", "\u{feff}0,0\r\n0,0, 1,-1", "(;B[hh])(;B[hh];W[ig])"] {
        let folder = Folder::new("readers", book);
        folder.play(WINNING, AIMLESS, "--nodes 5");
        assert_eq!(folder.saved("opening"), ["h8", "h8", "h8i9", "h8i9"], "{book}");
    }
}

#[test]
fn saved_games_survive_a_torn_last_line_and_tengen_reads_them() {
    let folder = Folder::new("torn", "h8");
    let play = || folder.play(WINNING, AIMLESS, "--nodes 5 --rule renju");
    play();
    let whole = folder.read("games");
    for (kept, games) in [(whole.len() - 1, 4), (whole.len() - 30, 3)] {
        fs::write(folder.0.join("games"), &whole[..kept]).unwrap();
        play();
        assert_eq!(folder.saved("rule"), vec!["renju"; games]);
    }
    let mut convert = std::process::Command::new(env!("CARGO_BIN_EXE_tengen"));
    let sgf = convert.args(["convert", "games", "--to", "sgf"]).current_dir(&folder.0).output().unwrap().stdout;
    let sgf = String::from_utf8(sgf).unwrap();
    assert!(sgf.lines().count() == 3 && sgf.contains("RU[renju]PB[second]PW[first]RE[W+];B[hh];W[ao]"), "{sgf}");
}

#[test]
fn a_match_that_forfeits_decided_says_so_first_and_names_the_remedy() {
    let summary = Folder::new("remedy", "h8").play(AIMLESS, "silence", "--turn-ms 10000,1 --grace-ms 0");
    let lines: Vec<_> = summary.lines().collect();
    assert!(lines[0].starts_with("Forfeits decided this match") && lines[0].ends_with("2 of 2 games."), "{summary}");
    assert!(lines[1].starts_with("In 2, the second player gave no move in time. Try --pause-ms 20"), "{summary}");
}

#[test]
fn a_gauntlet_rates_its_programs_keeps_their_games_and_logs_and_carries_on() {
    let folder = Folder::new("gauntlet", "h8\nh9");
    let scripts = format!("--nodes 1 --own-info '1:script={AIMLESS}' --own-info '2:script={WINNING}'");
    let two = format!("gauntlet run '{SCRIPTED}' '{SCRIPTED}' {scripts}");
    folder.assert_refused(&format!("gauntlet run '{SCRIPTED}' ./mistyped"), "cannot start");
    folder.succeed(&format!("{two} --games 2"));
    // A kill leaves one game of a pair, and part of the other.
    let saved = folder.read("run/1-2.jsonl");
    fs::write(
        folder.0.join("run/1-2.jsonl"),
        saved.clone() + &saved.replace("\"game\":1", "\"game\":3")[..saved.len() - 9],
    )
    .unwrap();

    let three = format!("gauntlet run '{SCRIPTED}' '{SCRIPTED}' '{SCRIPTED} log' {scripts} --own-info 3:script=exit");
    let table = folder.succeed(&format!("{three} --round-robin --jobs 2"));
    let rows: Vec<_> = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert!(rows[0].starts_with("Forfeits decided") && rows[1].contains("sh player.sh log ended"), "{table}");
    assert!(
        rows.iter().any(|row| row.starts_with("2 sh player.sh #1 0 ") && row.ends_with(" 8 50.0% 0.0% - 100.0%")),
        "{table}"
    );
    assert!(
        rows.iter().any(|row| row.starts_with("1 sh player.sh #2 ") && row.ends_with(" 8 100.0% - 100.0% 100.0%")),
        "{table}"
    );
    let sgf = folder.read("run/games.sgf");
    assert_eq!((sgf.matches("(;").count(), sgf.matches("PB[sh player.sh log]").count()), (12, 4));
    let log = folder.read("run/2.log");
    assert!(log.contains(" > START 15\n") && log.contains(" < MESSAGE 1,1\n"), "{log}");

    assert_eq!(folder.succeed(&three), table);
    assert_eq!(folder.read("run/2.log"), log);
    folder.assert_refused(&format!("{three} --rule renju"), "'rule' in run/gauntlet.json differs");
    folder.assert_refused(&two, "'programs' in run/gauntlet.json differs");
    folder.assert_refused(&format!("{three} --pause-ms 0,20"), "--pause-ms has 2 values for 3 players");
    folder.assert_refused(&two.replace("run", "."), "holds other files");
}
