//! Conversations in the style of Yixin-Board, with the real `pbrain-tengen`.

mod brain;

use std::collections::BTreeSet;

use brain::{Brain, answers, is_message, output_of, point, text_of};

/// How the fork and the original begin, each with a small node limit.
const FORK: &str = "info show_detail 3/yxshowinfo/START 15/INFO max_node 3000/INFO timeout_match 100000000/\
    INFO time_left 100000000/INFO timeout_turn 2000000/INFO max_depth 225/INFO time_increment 0/\
    INFO caution_factor 3/INFO thread_num 1/INFO hash_size 4096/INFO pondering 0/info usedatabase 0/INFO rule 2";
const ORIGINAL: &str = "info show_detail 1/yxshowinfo/START 15 15/INFO max_node 3000/INFO max_depth 225/\
    INFO thread_split_depth 6/INFO hash_size 0/INFO rule 2";
/// Nothing is forced here.
const QUIET: &str = "2,2 12,3 3,12 11,11";
/// Black is to move, and 7,7 would make two threes.
const FORK_POINT: &str = "7,5 0,0 7,6 0,14 5,7 14,0 6,7 14,14";
/// White is to move against an open three.
const THREE: &str = "7,6 0,0 7,7 0,14 7,8";

/// The lines that give these moves, in which the side to move is 1.
fn stones(moves: &str) -> String {
    let count = moves.split_whitespace().count();
    let line = |(index, pair)| format!("{pair},{}/", 1 + (count - index) % 2);
    moves.split_whitespace().enumerate().map(line).collect::<String>() + "done"
}

fn yxboard(moves: &str) -> String {
    format!("yxboard/{}", stones(moves))
}

fn lines_of(script: &str) -> Vec<String> {
    output_of(text_of(script).as_bytes())
}

fn values<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

/// The last line of a conversation with the original.
fn last_answer(script: &str) -> String {
    answers(&format!("{ORIGINAL}/{script}")).pop().unwrap()
}

#[test]
fn the_gui_is_told_the_ranges_of_its_settings() {
    let lines = lines_of(FORK);
    assert_eq!(lines[0], "MESSAGE INFO MAX_THREAD_NUM 256");
    assert!(lines[1].starts_with("MESSAGE INFO MAX_HASH_SIZE 2"));
    assert_eq!(lines[2..], ["OK"]);
}

#[test]
fn rule_two_is_renju_only_in_the_dialect() {
    let request = format!("{}/yxshowforbid", yxboard(FORK_POINT));
    assert_eq!(last_answer(&request), "FORBID 0707.");
    assert_eq!(answers(&format!("START 15/INFO rule 2/{request}")), ["OK", "FORBID ."]);
    assert_eq!(answers(&format!("START 15/INFO rule 4/{request}")), ["OK", "FORBID 0707."]);
}

#[test]
fn forbidden_points_are_shown_for_black_also_after_the_engines_own_move() {
    // White must block a four at 12,5.
    let moves = "7,5 0,0 7,6 0,14 5,7 14,0 6,7 14,14 12,1 12,0 12,2 0,4 12,3 0,9 12,4";
    let script = format!("{ORIGINAL}/{}/yxshowforbid/board/{}/yxshowforbid", yxboard(moves), stones(moves));
    assert_eq!(answers(&script), ["OK", "FORBID .", "12,5", "FORBID 0707."]);
}

#[test]
fn a_turn_after_yxboard_is_the_move_of_the_side_that_was_to_move() {
    assert_eq!(last_answer(&format!("{}/turn 7,8", yxboard("7,5 7,4 7,6 0,0 7,7 0,14"))), "7,9");
}

#[test]
fn letters_are_those_that_the_gui_draws_also_on_a_rectangle() {
    // 20 columns and 10 rows: row 1 from the top has the number 9.
    let request = format!("start 20 10/board/{}", stones("1,15 1,14 1,16 9,0 1,17 9,2 1,18 9,4"));
    let lines = lines_of(&format!("{ORIGINAL}/{request}"));
    assert_eq!(values(&lines, "MESSAGE REALTIME PV ").pop(), Some("t9"));
    assert!(lines[lines.len() - 2].ends_with(" pv t9"));
    assert_eq!(lines.last().unwrap(), "1,19");
}

#[test]
fn five_best_moves_are_five_blocks_and_one_move() {
    let lines = lines_of(&format!("{FORK}/INFO max_node -1/INFO max_depth 3/{}/yxnbest 5", yxboard(QUIET)));
    let blocks: Vec<_> = values(&lines, "INFO ").chunks(7).rev().take(5).rev().map(<[_]>::to_vec).collect();
    let mut moves = Vec::new();
    for (rank, block) in blocks.iter().enumerate() {
        assert_eq!(block[..3], [&format!("PV {rank}"), "NUMPV 5", "DEPTH 3"]);
        let score: f64 = block[3].strip_prefix("EVAL ").unwrap().parse().unwrap();
        assert_eq!(block[4], format!("WINRATE {:.4}", 1.0 / (1.0 + (-score / 400.0).exp())));
        moves.push(block[5].split(' ').nth(1).unwrap());
        assert_eq!(block[6], "PV DONE");
    }
    assert_eq!(moves.iter().map(|pair| point(pair)).collect::<BTreeSet<_>>().len(), 5);
    assert_eq!(values(&lines, "MESSAGE REALTIME BEST ").pop(), Some(moves[0]));
    let [.., report, answer] = &lines[..] else { panic!() };
    assert!(report.contains(" multipv 1 ") && answer == moves[0], "{report}");
}

#[test]
fn marks_and_blocks_go_only_to_those_who_ask() {
    for (launch, has_marks, has_blocks) in
        [(FORK, true, true), (ORIGINAL, true, false), ("START 15/INFO max_node 500", false, false)]
    {
        let lines = lines_of(&format!("{launch}/board/{}", stones(QUIET)));
        let has = |prefix| !values(&lines, prefix).is_empty();
        assert_eq!((has("MESSAGE REALTIME "), has("INFO ")), (has_marks, has_blocks));
    }
}

#[test]
fn a_search_for_defences_marks_every_move_that_loses() {
    let script = format!("{ORIGINAL}/INFO max_node -1/INFO max_depth 2/{}/yxsearchdefend", yxboard(THREE));
    let lines = lines_of(&script);
    let losing = values(&lines, "MESSAGE REALTIME LOSE ");
    let board = (0..225).map(|index| format!("{},{}", index / 15, index % 15));
    let is_open = |pair: &String| !losing.contains(&&**pair) && !THREE.split(' ').any(|stone| stone == pair);
    assert_eq!(board.filter(is_open).collect::<Vec<_>>(), ["7,5", "7,9"]);
}

#[test]
fn bars_hold_until_they_are_lifted_and_the_other_moves_are_searched() {
    let answer = |bars: &str| last_answer(&format!("{bars}/start 15 15/board/{}", stones(THREE)));
    let path = THREE.replace(' ', "/");
    for (barred, other) in [("7,5", "7,9"), ("7,9", "7,5")] {
        let forbid = barred.replace(',', " ");
        for (bar, lifts) in [
            (format!("yxblock/{barred}/done"), vec![format!("yxblockundo/{barred}/done"), "yxblockreset".into()]),
            (
                format!("yxblockpath/{path}/{barred}/done"),
                vec![format!("yxblockpathundo/{path}/{barred}/done"), "yxblockpathreset".into()],
            ),
            (format!("yxforbid add {forbid} 1"), vec![format!("yxforbid del {forbid} 1")]),
        ] {
            assert_eq!(answer(&bar), other, "{bar}");
            for lift in lifts {
                assert_eq!(answer(&format!("{bar}/{lift}/yxblock/{other}/done")), barred, "{lift}");
            }
        }
        let elsewhere = format!("yxforbid add {forbid} 0/yxblockpath/7,6/{barred}/done");
        assert_eq!(answer(&format!("{elsewhere}/yxblock/{other}/done")), barred);
        assert_eq!(answer(&format!("INFO strength 10/yxblock/{barred}/done")), other);
    }
}

#[test]
fn balancing_comes_near_the_score_asked_for_and_keeps_its_moves_on_the_board() {
    let setup = format!("{ORIGINAL}/INFO max_node 80000/{}", yxboard("7,7 7,8"));
    let score = |request: &str| {
        let lines = lines_of(&format!("{setup}/{request}"));
        values(&lines, "MESSAGE REALTIME VAL ").pop().unwrap().parse::<i32>().unwrap()
    };
    for command in ["yxbalanceone", "yxbalancetwo"] {
        assert!(score(&format!("{command} -400")) < 0 && score(&format!("{command} 400")) > 0, "{command}");
    }

    let mut brain = Brain::launch();
    assert_eq!(brain.ask(&setup), "OK");
    let pair = brain.ask("yxbalancetwo 0");
    let (first, second) = pair.split_once(' ').unwrap();
    assert_eq!([second, first].map(|pair| brain.ask(&format!("TAKEBACK {pair}"))), ["OK", "OK"]);
}

/// The words after `MESSAGE` and a rule's name in the answer to a step, which has no move line.
fn step(name: &str, script: &str) -> Vec<Vec<String>> {
    let lines = lines_of(&format!("{FORK}/{script}"));
    assert!(lines[3..].iter().all(|line| is_message(line)), "{lines:?}");
    let words = |text: &str| text.split(' ').map(str::to_owned).collect();
    values(&lines, &format!("MESSAGE {name} ")).into_iter().map(words).collect()
}

fn pair_in(words: &[String]) -> String {
    format!("{},{}", words[1], words[2])
}

#[test]
fn the_steps_of_swap2_open_and_take_the_stronger_side() {
    let opening = step("SWAP2", "INFO rule 1/yxswap2step1");
    assert_eq!(opening.iter().map(|words| &*words[0]).collect::<Vec<_>>(), ["MOVE1", "MOVE2", "MOVE3"]);
    assert_eq!(opening.iter().map(|words| point(&pair_in(words))).collect::<BTreeSet<_>>().len(), 3);
    for (moves, number, answer) in [
        ("7,7 0,0 8,8", 2, ["SWAP1", "YES"]),
        ("0,0 7,7 14,0", 2, ["SWAP1", "NO"]),
        ("7,7 0,0 8,8 14,0 6,8", 3, ["SWAP2", "YES"]),
        ("0,0 7,7 14,0 8,8 0,14", 3, ["SWAP2", "NO"]),
    ] {
        assert_eq!(step("SWAP2", &format!("INFO rule 1/{}/yxswap2step{number}", yxboard(moves))), [answer]);
    }
}

#[test]
fn the_steps_of_soosorv_make_a_whole_opening() {
    let ask =
        |request: &str, moves: &[String]| step("SOOSORV", &format!("yxsoosorvstep{request}/{}/done", moves.join("/")));
    let mut moves: Vec<_> = step("SOOSORV", "yxsoosorvstep1").iter().map(|words| pair_in(words)).collect();
    assert_eq!((moves.len(), &*moves[0]), (3, "7,7"));
    assert_eq!(ask("2", &moves)[0][0], "SWAP1");
    let fourth = ask("3", &moves).remove(0);
    assert!(fourth[0] == "MOVE4" && (1..=8).contains(&fourth[3].parse().unwrap()));
    moves.push(pair_in(&fourth));
    assert_eq!(ask("4 3", &moves)[0][0], "SWAP2");
    let offers = ask("5 3", &moves);
    assert!(offers.len() == 5 && offers[0] == ["MOVE5", "REFRESH"] && offers[4] == ["MOVE5", "DONE"]);
    moves.extend(offers[1..4].iter().map(|words| pair_in(words)));
    let kept = ask("6", &moves).remove(0);
    assert!(kept[0] == "MOVE5C" && moves[4..].contains(&pair_in(&kept)));
}

#[test]
fn white_keeps_the_worst_offer_even_among_symmetrical_ones() {
    assert_eq!(step("SOOSORV", "yxsoosorvstep6/7,7/6,7/8,7/5,7/7,6/7,8/0,0/done"), [["MOVE5C", "0", "0"]]);
}

#[test]
fn analysis_carries_over_until_the_table_is_cleared() {
    let mut brain = Brain::launch();
    brain.send(&format!("{ORIGINAL}/INFO max_node -1/INFO max_depth 6"));
    let mut nodes = |before: &str| -> u64 {
        brain.send(&format!("{before}start 15 15/{}/yxnbest 1", yxboard("7,7 6,8 8,8 6,6")));
        let lines = std::iter::from_fn(|| brain.line()).take_while(|line| is_message(line) || line == "OK");
        lines.last().unwrap().split(" n ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
    };
    let first = nodes("");
    assert_ne!(nodes(""), first);
    assert_eq!(nodes("yxhashclear/"), first);
}

#[test]
fn commands_for_hash_files_and_for_a_closed_database_are_swallowed_with_their_payload() {
    let script = "yxsavedatabase/yxhashdump/end/yxdbmerge/a b.db/yxquerydatabaseallt/7,7/8,8/done/\
        yxdeletedatabaseall wlinstep 5/done/yxeditlabeldatabase 7,7 a/7,7/done/yxedittextdatabase \"\"done/\
        yxedittextdatabase \"a \\\"/end/done//b \\\\\"7,7/8,8/done/yxdraw/yxstop/yxshowforbid";
    assert_eq!(lines_of(&format!("{FORK}/{script}"))[2..], ["OK", "FORBID ."]);
}

#[test]
fn a_bad_command_of_the_dialect_gets_one_error() {
    for (command, cause) in [
        ("yxnbest 0", "yxnbest needs a number from 1, not 0"),
        ("yxbalanceone x", "yxbalanceone needs a whole number, not 'x'"),
        ("yxforbid add 7 7 2", "write yxforbid add or del"),
        ("yxboard/7,7,1/7,7,2/done", "7,7 is already taken"),
        ("yxsoosorvstep2/7,7/done", "yxsoosorvstep2 needs 3 stones, not 1"),
        ("yxsoosorvstep6/7,7/6,7/8,7/5,7/20,20/7,6/done", "20,20 is off the 15x15 board"),
        ("yxsoosorvstep6/7,7/6,7/8,7/5,7/7,6/8,7/done", "8,7 is already taken"),
        ("yxswap2step2", "3 stones"),
        ("start 15 23", "'15 23' is not a board size"),
    ] {
        let lines = answers(&format!("{ORIGINAL}/{command}"));
        assert!(lines.len() == 2 && lines[1].starts_with("ERROR ") && lines[1].contains(cause), "{lines:?}");
    }
}

#[test]
fn a_stop_or_a_new_game_ends_an_endless_search_with_one_move() {
    for ending in ["yxstop", "STOP", "INFO time_left 5000/yxblockreset/yxstop/yxstop", "start 15 15"] {
        let mut brain = Brain::launch();
        assert_eq!(brain.ask(&format!("{ORIGINAL}/INFO max_node -1/{}/yxnbest 2", yxboard(QUIET))), "OK");
        assert!(is_message(&brain.line().unwrap()));
        point(&brain.ask(ending));
        brain.send("END");
        assert!(brain.rest().iter().all(|line| line == "OK"), "{ending}");
    }
}

#[test]
fn pondering_happens_only_when_asked_is_silent_and_ends_with_the_input() {
    use std::io::{BufRead, BufReader, Write};
    for (setting, ponders) in [("INFO pondering 1", true), ("INFO pondering 0", false)] {
        let mut child = brain::program().env("RUST_LOG", "debug").spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        input.write_all(text_of(&format!("{ORIGINAL}/{setting}/board/{}", stones(QUIET))).as_bytes()).unwrap();
        let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let expected = if ponders { "] pondering" } else { "reply: MESSAGE depth" };
        assert!(log.any(|line| line.contains(expected)));
        drop(input);
        assert!(!log.any(|line| line.contains("] pondering")));
        let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        point(output.lines().last().unwrap());
    }
}

/// `TENGEN_INTERLEAVINGS` sets how many rounds are played.
#[test]
fn stops_new_games_and_searches_in_any_order_give_one_move_for_each_search() {
    let rounds = std::env::var("TENGEN_INTERLEAVINGS").map_or(300, |rounds| rounds.parse().unwrap());
    let mut state = 1_u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % bound
    };
    let mut brain = Brain::launch();
    assert_eq!(brain.ask(&format!("{ORIGINAL}/INFO hash_size 1024")), "OK");
    for round in 0..rounds {
        // The answers that are due, with `None` for a move.
        let mut due = Vec::new();
        let mut is_endless = false;
        brain.send(&format!("INFO thread_num {}/INFO pondering {}", 1 + below(2), below(2)));
        for _ in 0..2 + below(4) {
            match below(4) {
                0 => {
                    brain.send(["yxstop", "STOP"][below(2) as usize]);
                    is_endless = false;
                }
                1 => {
                    brain.send("start 15 15");
                    due.push(Some("OK"));
                    is_endless = false;
                }
                kind => {
                    let nodes = [-1, 1, 200][below(3) as usize];
                    let moves = [QUIET, THREE, FORK_POINT][below(3) as usize];
                    let [command, request] = if kind == 2 { ["board", ""] } else { ["yxboard", "yxnbest 2"] };
                    brain.send(&format!("INFO max_node {nodes}/{command}/{}/{request}", stones(moves)));
                    due.push(None);
                    is_endless |= nodes < 0;
                }
            }
            // Sometimes the next command finds a search or pondering under way, and sometimes still queued.
            if below(2) == 0 {
                std::thread::sleep(std::time::Duration::from_micros(below(1000)));
            }
        }
        if is_endless {
            brain.send("yxstop");
        }
        for expected in due {
            let answer = std::iter::from_fn(|| brain.line()).find(|line| !is_message(line)).unwrap();
            match expected {
                Some(expected) => assert_eq!(answer, expected, "round {round}"),
                None => _ = point(&answer),
            }
        }
        assert!(brain.ask("ABOUT").starts_with("name="), "round {round} has an answer too many");
    }
    brain.send("END");
    assert_eq!(brain.rest(), [""; 0]);
}
