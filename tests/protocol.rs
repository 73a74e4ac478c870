//! Whole conversations with the real `pbrain-tengen`.

mod brain;

use std::io::Write;

use brain::{Brain, answers, is_message, output_of, point, program, text_of};
use tengen::{Engine, Limits, Point, Position, Rule, Size};

/// A new game with searches that are short and repeatable.
const START: &str = "START 15/INFO max_node 2000";
/// A search that only an interruption will end.
const ENDLESS: &str = "START 15/INFO timeout_turn 100000000/BOARD/2,2,1/12,3,2/3,12,1/11,11,2/DONE";

/// The last message before each answer that has one, without its figures of time.
fn reports(script: &str) -> Vec<String> {
    let lines = output_of(text_of(script).as_bytes());
    let reports = lines.windows(2).filter(|pair| is_message(&pair[0]) && !is_message(&pair[1]));
    let without_time = |line: &str| line[..line.find(" n/ms").unwrap()].to_owned() + &line[line.find(" pv").unwrap()..];
    reports.map(|pair| without_time(&pair[0])).collect()
}

fn pair(name: &str) -> String {
    let point: Point = name.parse().unwrap();
    format!("{},{}", point.x, point.y)
}

/// A `BOARD` command from the engine's stones and the opponent's, such as `h8 i9`.
fn board(own: &str, opponent: &str) -> String {
    let lines = |names: &str, field| names.split_whitespace().map(|name| format!("{},{field}/", pair(name))).collect();
    let (own, opponent): (String, String) = (lines(own, 1), lines(opponent, 2));
    format!("BOARD/{own}{opponent}DONE")
}

#[test]
fn two_programs_play_a_legal_game_under_every_rule() {
    use Rule::*;
    for (number, rule) in [(0, Freestyle), (1, Standard), (4, Renju), (8, CaroOverline), (9, Caro)] {
        let mut brains = [Brain::launch(), Brain::launch()];
        for brain in &mut brains {
            assert_eq!(brain.ask(&format!("INFO rule {number}/INFO max_node 300/RECTSTART 11,8")), "OK");
        }
        let mut position = Position::new(rule, Size::new(11, 8).unwrap());
        let mut request = "BEGIN".to_owned();
        while position.outcome().is_none() {
            let answer = brains[position.to_move() as usize].ask(&request);
            let is_foul = |point| position.to_move() == tengen::Color::Black && position.foul_at(point).is_some();
            let is_forced = || position.size().points().filter(|&point| position.is_empty_at(point)).all(is_foul);
            assert!(!is_foul(point(&answer)) || is_forced(), "{answer} after {position}");
            position.play(point(&answer)).unwrap();
            request = format!("TURN {answer}");
        }
    }
}

#[test]
fn commands_without_a_search_get_one_line_each() {
    let script = "ABOUT/START 20/PLAY 19,19/TAKEBACK 19,19/PLAY 19,19/RESTART/PLAY 19,19/INFO folder C:\\a b/xyzzy 1";
    let about = format!(r#"name="tengen", version="{}", author="the tengen authors""#, env!("CARGO_PKG_VERSION"));
    let unknown = "UNKNOWN 'xyzzy' is not a command: type HELP for a list";
    assert_eq!(output_of(text_of(script).as_bytes()), [&about, "OK", "19,19", "OK", "19,19", "OK", "19,19", unknown]);
}

#[test]
fn a_bad_command_gets_one_error_that_names_the_cause_and_changes_nothing() {
    let mut brain = Brain::launch();
    assert_eq!(brain.ask("TURN 7,7"), "ERROR there is no board yet: send START 15 first");
    assert_eq!(brain.ask(START), "OK");
    for name in ["d8", "e8", "f8", "g8"] {
        assert_eq!(brain.ask(&format!("PLAY {}", pair(name))), pair(name));
    }
    let long = format!("TURN {}", "7".repeat(100_000));
    for (command, cause) in [
        ("START 23", "'23' is not a board size: each side is 5 to 22"),
        ("RECTSTART 15", "RECTSTART 20,15"),
        ("TURN 3,7", "3,7 is already taken"),
        ("TURN 15,0", "15,0 is off the 15x15 board"),
        ("TURN \u{e9}\u{1b}", "'\\u{e9}\\u{1b}' is not a point"),
        ("TAKEBACK 0,0", "there is no stone on 0,0"),
        ("BOARD/1,1,1/1,1,2/DONE", "1,1 is already taken"),
        ("BOARD/1,1,1/2,2,4/DONE", "stone 2: '2,2,4' is not a stone"),
        ("SWAP2BOARD/1,1/DONE", "0, 3 or 5 stones, not 1"),
        ("INFO rule 16/TURN 7,7/INFO rule 0", "INFO rule 16 is no rule"),
        ("INFO timeout_turn 5s/TURN 7,7/INFO timeout_turn 100000", "INFO timeout_turn needs a number, not '5s'"),
        ("INFO max_memory 350/TURN 7,7/INFO max_memory 0", "INFO max_memory 350 is too little"),
        (&long, "longer than 4096 bytes"),
    ] {
        let answer = brain.ask(command);
        assert!(answer.starts_with("ERROR ") && answer.contains(cause), "{answer}");
    }
    assert_eq!(brain.ask("TURN 2,7"), "7,7");
}

#[test]
fn a_turn_that_fills_the_board_is_refused_and_not_kept() {
    let dead: String = (1..25).map(|index| format!("{},{},3/", index % 5, index / 5)).collect();
    let script = format!("START 5/INFO max_depth 2/BOARD/{dead}DONE/TAKEBACK 0,0/TURN 0,0/BEGIN");
    assert_eq!(answers(&script), ["OK", "0,0", "OK", "ERROR there is no empty point to play", "0,0"]);
}

#[test]
fn the_rule_may_change_in_mid_game() {
    let six = board("c8 d8 e8 g8 h8 a2", "b2 c2 d2 e2 n14 l14");
    assert_eq!(answers(&format!("{START}/{six}/TAKEBACK 5,7/INFO rule 1/BEGIN")), ["OK", "5,7", "OK", "5,1"]);
}

#[test]
fn in_renju_the_engine_knows_its_colour() {
    // Six in a row win for White alone, so Black must block instead.
    let (own, opponent) = ("c8 d8 e8 g8 h8 a2", "b2 c2 d2 e2 n14 l14");
    let with_dead = |board: String| board.replace("DONE", "14,0,3/DONE");
    for (board, answer) in [
        (board(own, opponent), "f2"),
        (board(own, &format!("{opponent} j14")), "f8"),
        (with_dead(board(own, opponent)), "f8"),
        (board(&format!("{own} a15"), opponent), "f2"),
    ] {
        assert_eq!(answers(&format!("{START}/INFO rule 4/{board}")), ["OK", &pair(answer)], "{board}");
    }
}

#[test]
fn a_lost_or_finished_game_still_gets_a_legal_move() {
    let only_block_is_a_foul = ("f8 g8 h6 h7 m13", "i9 j10 k11 l12 a1");
    let already_won = ("a1 b1 c1 d1 e1", "a2 b2 c2 d2 e2");
    for (own, opponent) in [only_block_is_a_foul, already_won] {
        let answer = point(&answers(&format!("{START}/INFO rule 4/{}", board(own, opponent)))[1]).to_string();
        assert!(!format!("{own} {opponent} h8").split(' ').any(|taken| taken == answer), "{answer}");
    }
}

#[test]
fn a_forced_move_too_is_reported_just_before_it_is_played() {
    let lines = output_of(text_of(&format!("{START}/{}", board("d8 e8 f8 g8", "c8 a1 c1 e1"))).as_bytes());
    let [.., report, answer] = &lines[..] else { panic!("{lines:?}") };
    assert!(report.starts_with("MESSAGE depth ") && report.contains(" ev +M1 n ") && report.ends_with(" pv h8"));
    assert_eq!(answer, "7,7");
}

#[test]
fn under_a_node_or_depth_limit_a_position_always_gets_the_same_search() {
    let position = board("h8 i9", "h9 g7");
    for limit in ["max_node 5000", "max_depth 4"] {
        let alone = reports(&format!("START 15/INFO {limit}/{position}")).remove(0);
        // More commands than the queue holds, and an END that must cut none of them.
        let many = reports(&format!(
            "START 15/INFO {limit}/{}END",
            format!("{}{position}/", "INFO rule 0/".repeat(20)).repeat(70)
        ));
        assert_eq!(many, vec![alone; 70]);
    }
}

#[test]
fn end_in_mid_search_exits_without_a_move() {
    let mut brain = Brain::launch();
    assert_eq!(brain.ask(ENDLESS), "OK");
    assert!(is_message(&brain.line().unwrap()));
    brain.send("INFO evaluate 3,4/END");
    assert!(brain.rest().iter().all(|line| is_message(line)));
}

#[test]
fn a_turn_time_of_zero_in_mid_search_brings_one_move() {
    let mut brain = Brain::launch();
    assert_eq!(brain.ask(ENDLESS), "OK");
    assert!(is_message(&brain.line().unwrap()));
    let answer = brain.ask("INFO timeout_turn 0");
    assert_eq!(brain.ask(&format!("TAKEBACK {answer}")), "OK");
}

#[test]
fn swap2_takes_the_stronger_side_and_play_goes_on() {
    // One side has the centre, and the other only corners.
    let mut brain = Brain::launch();
    assert_eq!(brain.ask(&format!("{START}/INFO rule 1")), "OK");
    assert_eq!(brain.ask("SWAP2BOARD/7,7/0,0/8,8/DONE"), "SWAP");
    assert_eq!(brain.ask("SWAP2BOARD/7,7/0,0/8,8/14,0/6,8/DONE"), "SWAP");
    for stones in ["0,0/7,7/14,0", "0,0/7,7/14,0/8,8/0,14"] {
        let answer = brain.ask(&format!("SWAP2BOARD/{stones}/DONE"));
        assert_eq!(brain.ask(&format!("TAKEBACK {answer}")), "OK");
    }
}

#[test]
fn a_swap2_opening_is_more_level_than_the_usual_one() {
    let lead = |moves: &[Point]| {
        let moves: String = moves.iter().map(Point::to_string).collect();
        let position = Position::from_moves(Rule::Standard, Size::default(), &moves).unwrap();
        (Engine::new().analyze(&position, &Limits::nodes(20_000)).unwrap().score().win_rate() - 0.5).abs()
    };
    let answer = answers("START 15/INFO rule 1/INFO max_node 200000/SWAP2BOARD/DONE").remove(1);
    let opening: Vec<_> = answer.split(' ').map(point).collect();
    assert_eq!(opening.len(), 3);
    assert!(lead(&opening) < lead(&["7,7", "7,8", "8,8"].map(point)), "{answer}");
}

#[test]
fn a_script_saved_by_powershell_is_understood() {
    let script = text_of(&format!("\u{feff}{START}/{}", board("d8 e8 f8 g8", "c8")));
    let utf16: Vec<_> = script.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(output_of(&utf16).last().unwrap(), "7,7");
}

#[test]
fn a_person_who_asks_for_help_is_told_what_to_type() {
    let typed = output_of(b"help\n");
    assert!(typed.iter().all(|line| is_message(line)) && typed.concat().contains("TURN 7,7"));
    for (argument, status, text) in [("--help", 0, "TURN 7,7"), ("game.txt", 2, "'game.txt' is not an option")] {
        let output = program().arg(argument).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8(output.stdout).unwrap().contains(text));
    }
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut child = program().stdout(writer).spawn().unwrap();
    let mut open_input = child.stdin.take().unwrap();
    open_input.write_all(text_of(ENDLESS).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn rust_log_turns_on_a_log_of_the_conversation() {
    let mut child = program().env("RUST_LOG", "debug").spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"START 15\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.stdout, b"OK\n");
    assert!(String::from_utf8(output.stderr).unwrap().contains("reply: OK"));
}

#[test]
fn strength_holds_the_search_back_and_a_hundred_is_full_strength() {
    let request = board("h8", "i9");
    let report = |setting: &str| reports(&format!("{START}/{setting}{request}")).remove(0);
    let nodes = |strength: i32| -> u64 {
        let report = report(&format!("INFO strength {strength}/"));
        report.split(" n ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
    };
    assert!(nodes(0) < nodes(50) && nodes(50) < nodes(100));
    assert_eq!([nodes(-5), nodes(19), nodes(1000)], [nodes(10), nodes(10), nodes(100)]);
    assert_eq!(report("INFO strength 0/INFO strength 100/"), report(""));
}

#[test]
fn contempt_changes_the_search_and_zero_is_none() {
    let report = |setting: &str| reports(&format!("{START}/{setting}{}", board("h8 i9", "h9 g7"))).remove(0);
    assert_ne!(report("INFO contempt 800/"), report(""));
    assert_eq!(report("INFO contempt 800/INFO contempt 0/"), report(""));
}

#[test]
fn a_board_that_holds_a_five_is_reported_as_lost_and_still_gets_a_move() {
    let report = &reports(&format!("{START}/{}", board("a1 a2 a3 a4", "h8 i8 j8 k8 l8")))[0];
    assert!(report.contains(" ev -M0 "), "{report}");
}

#[test]
fn black_avoids_a_five_that_also_makes_an_overline_if_it_has_another_win() {
    let reply = |own: &str, opponent: &str| {
        let stones =
            board(&format!("a8 b8 c8 e8 f8 d4 d5 d6 d7 {own}"), &format!("a1 a3 a5 o1 o3 o5 o7 o9 {opponent}"));
        point(&answers(&format!("{START}/INFO rule 4/{stones}"))[1]).to_string()
    };
    assert_eq!(reply("", "o11"), "d3");
    assert_eq!(reply("i12 j12 k12", "d3 a13 a15 o15").replace("h12", "l12"), "l12");
    // With no other win, the five that the rules allow has to do. White has a four.
    assert_eq!(reply("o15 n13 m15", "d3 o2 a13 a15"), "d8");
}

#[test]
fn start_takes_two_sides_too() {
    assert_eq!(answers("START 15 15/INFO max_node 1/BEGIN/START 20,11/BEGIN"), ["OK", "7,7", "OK", "10,5"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_limit_holds_after_every_rule_has_been_played() {
    let mut brain = Brain::launch();
    brain.ask("INFO max_memory 20000000/START 20");
    for rule in [0, 1, 4, 8, 9, 0] {
        brain.ask(&format!("INFO rule {rule}/INFO max_node 100000/{}", board("k10", "l11")));
    }
    assert!(brain.peak_memory() < 20_000_000, "{}", brain.peak_memory());
}
