//! Opening rules, played in `tengen play` and measured in `tengen-lab`.
#![cfg(feature = "cli")]

#[allow(dead_code, reason = "other test programs use the rest")]
mod command;

use std::fs;

use command::{Run, end, tengen};

const RULES: [&str; 6] = ["swap1", "swap2", "rif", "yamaguchi", "soosorv-8", "taraguchi-10"];
const TARAGUCHI_FOUR: &str = "h8,stay,h9,stay,i9,stay,g7";

/// Plays a script whose lines are divided by commas.
fn play(rule: &str, options: &[&str], script: &str) -> Run {
    tengen(&[&["play", "--nodes", "500", "--opening-rule", rule], options].concat(), script.replace(',', "\n"))
}

#[test]
fn two_people_play_through_each_rule_and_on() {
    let games = [
        ("swap1", "b2,swap,h8", "b2h8"),
        ("swap2", "a1 b2 c3,stay,h8", "a1b2c3h8"),
        ("swap2", "a1 b2 c3,d4 e5,swap,h8", "a1b2c3d4e5h8"),
        ("rif", "h8 h9 i9,swap,g7,i7 i8,i8,a1", "h8h9i9g7i8a1"),
        ("yamaguchi", "H8H9I9 3,stay,g7,offer i7 i8 a2,keep a2,a1", "h8h9i9g7a2a1"),
        ("soosorv-8", "h8 h9 i9,swap,g7 1,swap,i7,i7,a1", "h8h9i9g7i7a1"),
        ("taraguchi-10", &format!("{TARAGUCHI_FOUR},swap,l12,swap,a1"), "h8h9i9g7l12a1"),
        ("taraguchi-10", &format!("{TARAGUCHI_FOUR},b1b2b3b4b5b6b7b8b9b10,b4,a1"), "h8h9i9g7b4a1"),
    ];
    for (rule, script, position) in games {
        assert_eq!(end(&play(rule, &["--as", "both"], script)), position, "{rule}");
    }
}

#[test]
fn an_opening_rule_brings_its_rule_of_play_unless_one_is_stated() {
    for (options, rule) in [(&[][..], "renju"), (&["empty"], "renju"), (&["empty", "--rule", "caro"], "caro")] {
        assert!(play("rif", options, "").out.contains(&format!("{rule}, 15x15, rif")), "{options:?}");
    }
}

#[test]
fn an_illegal_step_is_refused_with_the_rule_that_it_breaks_and_changes_nothing() {
    let cases = [
        ("swap1", "", "swap", "black must now place move 1 anywhere"),
        ("swap1", "h8", "i9", "white must now swap or stay"),
        ("swap2", "", "h8 i9 h8", "move 3 needs an empty point: h8 is already taken"),
        ("swap2", "a1 b2 c3", "d4", "white must now swap, stay, or place move 4 anywhere, move 5 anywhere"),
        ("rif", "", "g8 h9 i9", "move 1 goes on the centre, and g8 is not"),
        ("rif", "", "h8 h9 k9", "move 3 goes inside the central 5x5 square, and k9 is not"),
        ("rif", "", "h8 h9 i9 2", "no number is declared at this step"),
        ("rif", "h8 h9 h10,stay,h7", "g8 i8", "offers must differ, and g8 and i8 are symmetrical"),
        ("rif", "h8 h9 i9,stay,g7", "i8 i8", "offers must differ, and i8 comes twice"),
        ("rif", "h8 h9 i9,stay,g7", "i8 z9", "an offer needs an empty point: z9 is off the 15x15 board"),
        ("rif", "h8 h9 i9,stay,g7,i7 i8", "a1", "white must now keep one of i7 i8"),
        ("yamaguchi", "", "h8 h9 i9", "a number of fifth moves from 1 to 16 is declared"),
        ("yamaguchi", "h8 h9 i9 3,stay,g7", "i7 i8", "black offers 3 fifth moves, not 2"),
        ("soosorv-8", "h8 h9 i9,stay", "g7 9", "a number of fifth moves from 1 to 8 is declared"),
        ("taraguchi-10", "h8,stay", "h10", "move 2 goes inside the central 3x3 square"),
        ("taraguchi-10", &format!("{TARAGUCHI_FOUR},stay"), "m8", "move 5 goes inside the central 9x9 square"),
        ("taraguchi-10", &format!("{TARAGUCHI_FOUR},swap"), "offer a1 a2", "black must now place move 5"),
    ];
    for (rule, before, step, cause) in cases {
        let run = play(rule, &["--as", "both"], &format!("{before},{step}"));
        assert!(run.out.contains(&format!("under {rule}, {cause}")), "{rule}, {step}: {}", run.out);
        assert_eq!(end(&run), end(&play(rule, &["--as", "both"], before)));
    }
}

#[test]
fn the_engine_takes_either_seat_under_every_rule() {
    // Whatever is due, one of these lines is legal, and the others are refused.
    let round = "stay,h8 h9 i9,h8 h9 i9 2,h8,h9,g8,f6,f7,e5,e5 2,a2,a2 a3,a2 a3 a4,a2 a3 a4 a5,a2 a3 a4 a5 a6,\
                 a2 a3 a4 a5 a6 a7,a2 a3 a4 a5 a6 a7 a9,a2 a3 a4 a5 a6 a7 a9 a10,";
    let near_centre = ('d'..='l').flat_map(|x| (4..=12).map(move |y| format!("keep {x}{y},"))).collect::<String>();
    for rule in RULES {
        for side in ["black", "white"] {
            let run = play(rule, &["--as", side], &format!("{round}{round}{round}{near_centre}{round}"));
            let said: Vec<_> =
                run.out.lines().filter_map(|line| line.strip_prefix("tengen ")?.split(' ').next()).collect();
            let first = match (rule, side) {
                (_, "white") => &["places"][..],
                ("swap2", _) => &["swaps", "stays", "places"],
                _ => &["swaps", "stays"],
            };
            assert!(first.contains(&said[0]) && said.contains(&"plays"), "{rule} as {side}: {said:?}");
            // Every stone that the engine names is on the board, and its moves are all of one colour.
            let stones = tengen::Position::from_moves(tengen::Rule::Renju, Default::default(), end(&run)).unwrap();
            let played = run.out.lines().filter_map(|line| line.strip_prefix("tengen plays "));
            let colors: Vec<_> = played.map(|point| stones.stone_at(point.parse().unwrap()).unwrap()).collect();
            assert!(colors.iter().all(|&color| color == colors[0]), "{rule} as {side}: {stones}");
        }
    }
}

#[test]
fn a_swap_changes_sides_and_undo_changes_them_back() {
    let run = play("swap1", &[], "h8,undo,undo");
    let (_, swapped) = run.out.split_once("> h8").unwrap();
    let (swapped, undone) = swapped.split_once("> undo").unwrap();
    assert!(swapped.contains("tengen swaps colours") && swapped.contains("> O Player"), "{swapped}");
    assert!(undone.contains("> X Player") && undone.contains("there is no move to undo") && end(&run) == "empty");
    assert_eq!(end(&play("rif", &["--as", "both"], "h8 h9 i9,swap,g7,i7 i8,i8,a1,undo,undo,i7")), "h8h9i9g7i7");
}

#[test]
fn a_game_that_is_left_at_any_step_resumes_whole() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, stepwise] = ["whole.sgf", "stepwise.sgf"].map(|name| folder.path().join(name).display().to_string());
    let script = "h8 h9 i9,swap,g7 3,stay,i7 i8 a2,i8,a1,undo,undo,i7,b2";
    play("soosorv-8", &["--as", "both", "--save", &whole], script);
    play("soosorv-8", &["--as", "both", "--save", &stepwise], "");
    for line in script.split(',') {
        assert_eq!(tengen(&["play", "--save", &stepwise], line).status, 0);
    }
    let saved = fs::read_to_string(stepwise).unwrap();
    assert_eq!(saved, fs::read_to_string(whole).unwrap());
    assert!(saved.contains("[1; soosorv-8; h8 h9 i9; swap; g7 3; stay; offer i7 i8 a2; keep i7]"), "{saved}");
    assert!(saved.contains("RU[renju]"));
}

#[test]
fn the_same_command_resumes_with_the_colours_as_they_were_swapped() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf").display().to_string();
    play("swap1", &["--as", "black", "--save", &file], "h8");
    for run in [play("swap1", &["--as", "black", "--save", &file], ""), tengen(&["play", "--save", &file], "")] {
        assert!(end(&run) == "h8" && run.out.contains("> O Player"), "{}", run.out);
    }
}

#[test]
fn an_opening_that_cannot_be_played_or_kept_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [sgf, psq] = ["game.sgf", "game.psq"].map(|name| folder.path().join(name).display().to_string());
    let assert_refused = |run: Run, cause| assert!(run.status != 0 && run.err.contains(cause), "{}", run.err);
    assert_refused(play("pie", &[], ""), "taraguchi-10");
    assert_refused(play("rif", &["--size", "7"], ""), "under rif, the board is at least 9x9");
    assert_refused(play("rif", &["h8"], ""), "starts from the empty board");
    assert_refused(play("rif", &["--save", &psq], ""), "only SGF keeps");
    for (steps, cause) in [("1; swap1; h8", "is under swap1"), ("1; rif", "differ from the moves"), ("2", "version 1")]
    {
        let content = format!("(;GM[4]TGOPENING[{steps}];B[hh])");
        fs::write(&sgf, &content).unwrap();
        assert_refused(play("rif", &["--save", &sgf], ""), cause);
        assert_eq!(fs::read_to_string(&sgf).unwrap(), content);
    }
}

#[cfg(feature = "lab")]
#[test]
fn the_lab_plays_the_same_games_under_every_rule_whatever_the_number_of_jobs() {
    for rule in RULES {
        let [one, two] = ["1", "2"].map(|jobs| {
            let mut lab = std::process::Command::new(env!("CARGO_BIN_EXE_tengen-lab"));
            lab.args([
                "opening-rule",
                rule,
                "--games=4",
                "--size=9",
                "--nodes=50",
                "--choice-nodes=500",
                "--jobs",
                jobs,
            ]);
            String::from_utf8(lab.output().unwrap().stdout).unwrap()
        });
        assert!(one == two && one.contains(rule) && one.contains("4 games, pairs"), "{one}{two}");
    }
}
