//! The library, through its public API alone.

use std::cell::Cell;
use std::collections::HashSet;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use tengen::opening::{Negotiation, OpeningRule, choose, choose_with};
use tengen::proof::{Claim, Proof, Variant};
use tengen::solve::Solver;
use tengen::{Clock, Color, Engine, Error, Limits, Point, Position, Rule, Score, Size, Symmetry};

/// Each reading is a millisecond later than the last, however fast the machine is.
const FAKE: Clock = Clock::new(|| {
    thread_local!(static READINGS: Cell<u64> = const { Cell::new(0) });
    Duration::from_millis(READINGS.replace(READINGS.get() + 1))
});

fn after(rule: Rule, moves: &str) -> Position {
    Position::from_moves(rule, Size::default(), moves).unwrap()
}

/// The time to analyse for, the turn's limit and the time left, in ms.
fn timed(times: [Option<u64>; 3]) -> Limits {
    let mut limits = Limits::default();
    [limits.time, limits.turn_time, limits.time_left] = times.map(|ms| ms.map(Duration::from_millis));
    limits.clock = FAKE;
    limits
}

fn proof_of(position: &Position) -> Proof {
    let mut text = Vec::new();
    let solution = Solver::new(position.into()).solve(position, &Limits::nodes(20_000_000)).unwrap();
    solution.write_proof(&mut text).unwrap_or_else(|error| panic!("{position}: {error}"));
    Proof::read(&text[..]).unwrap()
}

#[test]
fn a_search_uses_its_time_and_keeps_its_deadline() {
    let position = after(Rule::Standard, "c3d4e3m12");
    for (times, allowed) in [
        ([Some(200), None, None], 200..210),
        ([None, Some(300), None], 284..300),
        ([None, Some(300), Some(650)], 10..105),
        ([None, None, Some(5550)], 120..1090),
    ] {
        let taken = Engine::new().analyze(&position, &timed(times)).unwrap().elapsed.as_millis();
        assert!(allowed.contains(&taken), "{taken} ms of {times:?}");
    }
}

#[test]
fn the_solver_and_the_opening_choices_keep_their_deadlines() {
    let (empty, mut reports) = (after(Rule::Renju, ""), 0);
    let (limits, stop) = (timed([Some(700), None, None]), AtomicBool::new(false));
    let solution = Solver::new((&empty).into()).solve_with(&empty, &limits, &stop, |_| reports += 1).unwrap();
    assert!((700..740).contains(&solution.elapsed.as_millis()) && reports > 0, "{:?}, {reports}", solution.elapsed);
    assert!(solution.claim().is_none() && !solution.open.is_empty() && solution.write_proof(io::sink()).is_err());

    let opening = Negotiation::new(OpeningRule::SWAP2, Rule::Standard, Size::default()).unwrap();
    let taken = choose(&mut Engine::new(), &opening, &timed([None, Some(1000), None]), 1).unwrap().analysis.elapsed;
    assert!((600..1000).contains(&taken.as_millis()), "{taken:?}");
}

#[test]
fn every_long_call_without_a_limit_ends_when_its_first_report_stops_it() {
    let (empty, mut limits, flag) = (after(Rule::Renju, ""), Limits::default(), AtomicBool::new(false));
    limits.clock = FAKE;
    let (stop, was_stopped) = (|| flag.store(true, Relaxed), || flag.swap(false, Relaxed));

    let analysis = Engine::new().analyze_with(&after(Rule::Renju, "h8"), &limits, &flag, |_| stop()).unwrap();
    assert!(was_stopped() && analysis.depth == 1);
    let open = Position::new(Rule::Freestyle, Size::for_mnk(7, 7).unwrap());
    for position in [empty, open] {
        let solution = Solver::new((&position).into()).solve_with(&position, &limits, &flag, |_| stop()).unwrap();
        assert!(was_stopped() && solution.claim().is_none(), "{}", position.size());
    }
    let mut opening = Negotiation::new(OpeningRule::RIF, Rule::Renju, Size::default()).unwrap();
    let choice = choose_with(&mut Engine::new(), &opening, &limits, 1, &flag, |_| stop()).unwrap();
    assert!(was_stopped() && opening.act(&choice.action).is_ok());

    #[cfg(feature = "records")]
    {
        let game = tengen::record::Game::from_position(&after(Rule::Renju, "h8i9j10"));
        let stopped = tengen::review::review_with(game, &mut Engine::new(), &limits, &flag, |_, _| stop());
        assert_eq!(stopped.unwrap_err().downcast_ref(), Some(&Error::Stopped));
    }
}

#[test]
fn a_check_that_is_cut_short_says_so_and_names_no_hole() {
    let proof = proof_of(&after(Rule::Freestyle, "h8a1i8a3"));
    let moves = proof.verify().unwrap();
    let cut = |nodes, stop| {
        let checked = proof.verify_with(&Limits::nodes(nodes), &AtomicBool::new(stop), drop);
        checked.map_err(|error| error.downcast::<Error>().unwrap())
    };
    assert_eq!([cut(moves + 1, false), cut(moves / 2, false)], [Ok(moves), Err(Error::Stopped)]);
    assert_eq!(cut(u64::MAX, true), Err(Error::Stopped));
}

/// Notes which threads save a win, and stops the solver once two have.
struct Savers(Arc<Mutex<HashSet<ThreadId>>>, Arc<AtomicBool>);

impl io::Write for Savers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut savers = self.0.lock().unwrap();
        savers.insert(thread::current().id());
        self.1.store(savers.len() == 2, Relaxed);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn each_of_the_solvers_threads_proves_something() {
    let (position, savers, stop) = (after(Rule::Freestyle, "h8h9i9"), Arc::default(), Arc::default());
    let mut solver = Solver::new((&position).into());
    solver.set_threads(2);
    solver.save_to(Savers(Arc::clone(&savers), Arc::clone(&stop))).unwrap();
    savers.lock().unwrap().clear();
    solver.solve_with(&position, &Limits::nodes(100_000_000), &stop, |_| {}).unwrap();
    assert_eq!(savers.lock().unwrap().len(), 2);
}

#[test]
fn a_board_for_an_mnk_game_is_solved_but_not_searched() {
    let size = Size::for_mnk(3, 3).unwrap();
    let (position, variant) = (Position::new(Rule::Freestyle, size), Variant::new(Rule::Freestyle, size, 3).unwrap());
    assert_eq!(Solver::new(variant).solve(&position, &Limits::default()).unwrap().claim(), Some(Claim::Draw));
    assert_eq!(Engine::new().analyze(&position, &Limits::nodes(1)).err(), Some(Error::TooSmall(size)));
    assert!(Variant::new(Rule::Renju, size, 3).is_err() && Size::for_mnk(2, 9).is_err());
    assert!(Solver::new(variant).solve(&after(Rule::Freestyle, "h8"), &Limits::nodes(1)).is_err());
}

#[test]
fn the_engine_finds_each_win_of_the_tactical_suite_and_the_checker_agrees() {
    for line in include_str!("fixtures/tactics.txt").lines().filter(|line| !line.starts_with('#')) {
        let (rule, moves) = line.split_once(' ').unwrap();
        let mut position = after(rule.parse().unwrap(), moves);
        let (mover, analysis) =
            (position.to_move(), Engine::new().analyze(&position, &Limits::nodes(500_000)).unwrap());
        assert!(matches!(analysis.score(), Score::Win(9..)), "{line}: {analysis:?}");
        position.play(analysis.best()).unwrap();
        let proof = proof_of(&position);
        assert_eq!(proof.verify().map(|_| proof.claim()).unwrap(), Claim::Win(mover), "{line}");
    }
}

#[test]
fn positions_are_equal_by_their_stones_and_side_and_not_by_their_order() {
    let mut passed = after(Rule::Renju, "h8i9j10");
    assert_eq!(passed.last_move(), Some(Point::new(9, 9)));
    passed.pass();
    assert_eq!((passed.last_move(), passed.to_move()), (None, Color::Black));
    let others =
        [after(Rule::Renju, "h8i9j10"), after(Rule::Renju, "j10i9h8"), after(Rule::Standard, "h8i9j10"), passed];
    assert!(others[0] == others[1] && others[0] != after(Rule::Renju, "i9h8j10"));
    assert_eq!(HashSet::from(others).len(), 3);
}

#[test]
fn legal_moves_leave_out_stones_and_blacks_forbidden_points() {
    let mut position = after(Rule::Renju, "f8a1g8a3h6a5h7a7");
    assert_eq!(position.forbidden_points().iter().map(|(point, _)| point.to_string()).collect::<Vec<_>>(), ["h8"]);
    assert_eq!(position.legal_moves().count(), 225 - 8 - 1);
    position.pass();
    assert_eq!(position.legal_moves().count(), 225 - 8);
}

#[test]
fn all_images_of_a_position_and_no_other_share_its_canonical_form() {
    for size in ["15", "20", "9x12"].map(|size| size.parse::<Size>().unwrap()) {
        let image = |moves: &str, symmetry: Symmetry| {
            let moved = moves.split(' ').map(|point| symmetry.apply(point.parse().unwrap(), size).to_string());
            Position::from_moves(Rule::Renju, size, &moved.collect::<String>()).unwrap()
        };
        let mut forms = HashSet::new();
        for moves in ["a1", "c2 d5 e2", "d5 c2 e2", "e2 d5 c2", "h8 h9 i9 b7"] {
            for position in Symmetry::all(size).map(|symmetry| image(moves, symmetry)) {
                let (form, symmetry) = position.canonical();
                let back = form.stones().map(|(point, color)| (symmetry.inverse().apply(point, size), color));
                assert!(back.eq(position.stones()) && form.to_move() == position.to_move(), "{position}");
                forms.insert(form);
            }
        }
        assert_eq!(forms.len(), 4, "{size}");
    }
}
