//! The search, judged by the plain rules.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::board::tests::{after, loses_within, random_positions};
use crate::contempt::Contempt;
use crate::game::{Outcome, Rule, Size};
use crate::limits::Clock;
use crate::random::Random;

fn small_engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_hash_bytes(1 << 20);
    engine
}

fn position(rule: Rule, moves: &str) -> Position {
    Position::from_moves(rule, Size::default(), moves).unwrap()
}

#[test]
fn announced_wins_draw_nearer_with_each_move_against_the_engine_and_against_chance() {
    let (mut attacker, mut defender, mut random) = (small_engine(), small_engine(), Random::new(0));
    let mut long_wins = 0;
    for start in random_positions(150, 13).step_by(3) {
        let Score::Win(plies @ 5..) = attacker.analyze(&start, &Limits::nodes(2000)).unwrap().score() else { continue };
        long_wins += usize::from(plies >= 9);
        let (mut game, mut announced) = (start.clone(), plies + 2);
        while game.outcome().is_none() {
            let point = if game.to_move() == start.to_move() {
                let analysis = attacker.analyze(&game, &Limits::nodes(2000)).unwrap();
                let Score::Win(plies) = analysis.score() else { panic!("the win is gone in {game}") };
                assert!(
                    plies < announced,
                    "{plies} plies after {announced} in {game}, {} {}",
                    game.rule(),
                    game.size()
                );
                announced = plies;
                analysis.best()
            } else if game.stones().count() == start.stones().count() + 1 && random.below(2) == 0 {
                game.empty_points().nth(random.below(game.empty_points().count())).unwrap()
            } else {
                defender.analyze(&game, &Limits::nodes(5000)).unwrap().best()
            };
            game.play(point).unwrap();
        }
        assert_eq!(game.outcome().and_then(Outcome::winner), Some(start.to_move()), "{start} in {}", start.rule());
    }
    assert!(long_wins > 30, "only {long_wins} long wins were replayed");
}

#[test]
fn short_announcements_agree_with_brute_force() {
    let mut checked = 0;
    for start in random_positions(150, 8) {
        let analysis = small_engine().analyze(&start, &Limits::nodes(300)).unwrap();
        if let Score::Win(plies @ 3..=5) = analysis.score() {
            let next = after(&start, analysis.best());
            for point in next.empty_points() {
                let loses = loses_within(&next, point, plies as i32 - 1);
                assert!(loses, "{point} after {next} in {} on {}: {analysis:?}", next.rule(), next.size());
            }
            checked += 1;
        }
    }
    assert!(checked > 100, "only {checked} wins were checked");
}

#[test]
fn every_line_is_legal_and_starts_with_its_own_move() {
    let mut engine = small_engine();
    for (index, start) in random_positions(100, 22).step_by(7).enumerate() {
        let limits = Limits { lines: 1 + index % 4, ..Limits::nodes(index as u64 * 7 % 1500) };
        let lines = engine.analyze(&start, &limits).unwrap().lines;
        assert!(lines.is_sorted_by(|a, b| a.score.win_rate() >= b.score.win_rate()), "{lines:?}");
        let legal_moves = start.empty_points().filter(|&point| start.is_legal(point)).count();
        let first_moves: CellSet = lines.iter().map(|line| Cell::from(line.moves[0])).collect();
        assert_eq!(first_moves.iter().count(), limits.lines.min(legal_moves).max(1), "{start}");
        for line in lines.iter().filter(|_| legal_moves > 0) {
            let mut game = start.clone();
            for &point in &line.moves {
                assert!(game.is_legal(point), "{point} of {line:?} in {start}");
                game.play(point).unwrap();
            }
        }
    }
}

#[test]
fn wherever_the_search_stops_a_line_has_four_moves_and_a_proven_one_ends_with_its_five() {
    let (mut engine, mut proven) = (small_engine(), 0);
    let real_game = position(Rule::Renju, "h8g9f9g8f8f7g7h9i10i9");
    let stops = (1..40).map(|step| (real_game.clone(), step * 773));
    for (index, (start, nodes)) in
        stops.chain(random_positions(150, 13).step_by(5).zip((1..3000).step_by(37).cycle())).enumerate()
    {
        engine.clear();
        for line in engine.analyze(&start, &Limits { lines: 1 + index % 3, ..Limits::nodes(nodes) }).unwrap().lines {
            let end = line.moves.iter().fold(start.clone(), |position, &point| after(&position, point));
            let winner = end.outcome().and_then(Outcome::winner);
            let is_stuck = end.empty_points().all(|point| !end.is_legal(point)) || winner.is_some();
            match line.score {
                Score::Estimate(_) => assert!(line.moves.len() >= 4 || is_stuck, "{line:?} in {start}"),
                Score::Win(plies) | Score::Loss(plies) => {
                    let is_ours = winner.map(|winner| winner == start.to_move());
                    let is_whole = is_ours == Some(matches!(line.score, Score::Win(_))) || is_stuck && winner.is_none();
                    assert!(
                        is_whole && line.moves.len() <= plies as usize,
                        "{line:?} in {start}, {} {}",
                        start.rule(),
                        start.size()
                    );
                    proven += 1;
                }
            }
        }
    }
    assert!(proven > 300, "only {proven} proven lines were replayed");
}

#[test]
fn a_win_in_three_is_never_missed() {
    let open_four =
        position(Rule::Freestyle, "h10k9l5h8m6j10f11h7f5l10l13g13f7l8m12h9j8e13j12e12j6g6l6l7i13f10l9g10m11f13h5e10");
    let mut found = 0;
    for start in random_positions(60, 9).chain([open_four]) {
        let wins_in_three = |&point: &Point| {
            let next = after(&start, point);
            start.is_legal(point)
                && next.empty_points().next().is_some()
                && next.empty_points().all(|reply| loses_within(&next, reply, 2))
        };
        let fours = Board::new(&start).forcing(start.to_move()).iter().map(Point::from).collect::<Vec<_>>();
        if fours.iter().any(wins_in_three) {
            let score = small_engine().analyze(&start, &Limits::nodes(1)).unwrap().score();
            assert!(matches!(score, Score::Win(1 | 3)), "{score} in {start}, {} {}", start.rule(), start.size());
            found += 1;
        }
    }
    assert!(found > 50, "only {found} positions had a win in three");
}

#[test]
fn a_game_that_is_won_already_is_scored_as_over() {
    let mut lost = position(Rule::Freestyle, "h8a1i8a2j8a3k8a4l8");
    assert_eq!(small_engine().analyze(&lost, &Limits::nodes(100)).unwrap().score(), Score::Loss(0));
    lost.set_to_move(crate::game::Color::Black);
    assert_eq!(small_engine().analyze(&lost, &Limits::nodes(100)).unwrap().score(), Score::Win(0));
}

#[test]
fn a_cleared_engine_answers_as_a_new_one() {
    let start = position(Rule::Freestyle, "h8i9j7");
    let answer =
        |engine: &mut Engine| engine.analyze(&start, &Limits::nodes(20_000)).map(|found| (found.lines, found.nodes));
    let mut used = small_engine();
    used.analyze(&position(Rule::Freestyle, "h8i9"), &Limits::nodes(50_000)).unwrap();
    used.clear();
    assert_eq!(answer(&mut used), answer(&mut small_engine()));
}

#[test]
fn black_plays_a_legal_move_when_the_only_block_is_forbidden() {
    let lost = position(Rule::Renju, "f8j10g8k11h6l12h7a15m13c15a1i9");
    let analysis = small_engine().analyze(&lost, &Limits::depth(3)).unwrap();
    assert!(lost.is_legal(analysis.best()));
    assert_eq!(analysis.score(), Score::Loss(2));
}

#[test]
fn a_game_answers_a_four_without_thinking() {
    let limits = Limits { turn_time: Some(Duration::from_secs(60)), ..Limits::default() };
    let analysis = small_engine().analyze(&position(Rule::Standard, "h8g8i8a1j8a3k8"), &limits).unwrap();
    assert_eq!(analysis.best().to_string(), "l8");
    assert!(analysis.nodes < 31_000, "{analysis:?}");
}

#[test]
fn a_panic_in_the_search_leaves_the_best_move_so_far() {
    let start = position(Rule::Freestyle, "h8i9");
    let report = |analysis: &Analysis| assert!(analysis.depth < 3, "a fault, on purpose");
    let analysis = small_engine().analyze_with(&start, &Limits::depth(9), &AtomicBool::new(false), report).unwrap();
    assert_eq!(analysis.lines, small_engine().analyze(&start, &Limits::depth(3)).unwrap().lines);
}

#[test]
fn several_threads_keep_the_node_limit_and_find_the_same_wins() {
    let mut pool = small_engine();
    pool.set_threads(3);
    for start in random_positions(20, 15).step_by(11) {
        let analysis = pool.analyze(&start, &Limits::nodes(3000)).unwrap();
        assert!(start.is_legal(analysis.best()) && analysis.nodes < 6000, "{analysis:?} in {start}");
        if let Score::Win(..=5) = small_engine().analyze(&start, &Limits::depth(1)).unwrap().score() {
            assert!(matches!(analysis.score(), Score::Win(_)), "{analysis:?} in {start}");
        }
    }
}

#[test]
fn a_helper_searches_on_while_the_leader_waits_and_its_deeper_result_is_taken() {
    static POLLS: AtomicU64 = AtomicU64::new(0);
    let clock = Clock::new(|| Duration::from_nanos(POLLS.fetch_add(1, Relaxed)));
    let (mut engine, stop) = (Engine { threads: 2, ..small_engine() }, AtomicBool::new(false));
    let wait = |_: &Analysis| {
        // An idle helper fails the test after a minute.
        (0..60_000)
            .take_while(|_| POLLS.load(Relaxed) < 500)
            .for_each(|_| std::thread::sleep(Duration::from_millis(1)));
        stop.store(true, Relaxed);
    };
    let limits = Limits { clock, ..Limits::default() };
    let analysis = engine.analyze_with(&position(Rule::Standard, "c3d4e3m12"), &limits, &stop, wait).unwrap();
    assert!(analysis.depth > 5 && analysis.nodes > 20_000, "{analysis:?}");
}

#[test]
fn contempt_steers_away_from_draws_and_leaves_no_trace_in_scores_or_later_analysis() {
    let (mut draw_rates, mut scores, mut compared) = ([0.0; 2], [0; 2], 0);
    // One game is too few: the search's own noise can outweigh contempt.
    for opening in ["h8h9i10f8", "c3d4e3m12", "h8g7k5", "b8c9d7e9"] {
        let (mut game, mut engine) = (position(Rule::Caro, opening), small_engine());
        while game.outcome().is_none() && game.stones().count() < 36 {
            let plain = small_engine().analyze(&game, &Limits::nodes(1500)).unwrap();
            for (index, amount) in [600, -600].into_iter().enumerate() {
                let limits = Limits { contempt: Contempt::of(game.to_move(), amount), ..Limits::nodes(1500) };
                let analysis = engine.analyze(&game, &limits).unwrap();
                let board = Board::new(&after(&game, analysis.best()));
                draw_rates[index] += Evaluator::new(&board).draw_rate(&board);
                scores[index] += (analysis.score().as_number() - plain.score().as_number()).clamp(-600, 600);
            }
            assert_eq!(engine.analyze(&game, &Limits::nodes(1500)).unwrap().lines, plain.lines);
            game.play(plain.best()).unwrap();
            compared += 1;
        }
    }
    assert!(compared > 90 && draw_rates[0] + 0.5 < draw_rates[1], "{draw_rates:?} in {compared} positions");
    assert!(scores.iter().all(|sum| sum.abs() < 60 * compared), "{scores:?}");
}
