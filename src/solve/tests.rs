//! The solver against brute force and against the checker.

use std::collections::HashMap;

use super::query::Query;
use super::quickest::WinKind;
use super::strategy::{Response, Strategy};
use crate::board::Cell;
use crate::board::tests::random_positions;
use crate::budget::NEVER;
use crate::game::{Color, Point, Position, Rule, Size};
use crate::limits::Limits;
use crate::proof::tests::{parsed, solved};
use crate::random::Random;

/// The winner that the solver names, once its proof has been checked. `Some(None)` is a draw.
fn proved_winner(position: &Position, in_a_row: u8, nodes: u64) -> Option<Option<Color>> {
    let text = solved(position, in_a_row, nodes)?;
    let proof = parsed(&text);
    proof.verify().unwrap_or_else(|hole| panic!("{hole} in\n{text}"));
    Some(proof.claim().winner())
}

type Winners = HashMap<Vec<Option<Color>>, Option<Color>>;

/// Black may pass where every move is forbidden.
fn brute_force(position: &mut Position, mover: Color, in_a_row: u8, known: &mut Winners) -> Option<Color> {
    let key: Vec<_> = position.size().points().map(|point| position.stone_at(point)).chain([Some(mover)]).collect();
    if let Some(&winner) = known.get(&key) {
        return winner;
    }
    let empty: Vec<_> = position.empty_points().collect();
    let legal: Vec<_> = empty.iter().filter(|&&at| mover == Color::White || position.foul_at(at).is_none()).collect();
    let mut best = match (empty.is_empty(), legal.is_empty()) {
        (true, _) => None,
        (_, true) => brute_force(position, !mover, in_a_row, known),
        _ => Some(!mover),
    };
    for &point in legal {
        position.place(point, mover).unwrap();
        let has_won = position.winning_row(point, in_a_row).is_some();
        let winner = if has_won { Some(mover) } else { brute_force(position, !mover, in_a_row, known) };
        position.take_back(point).unwrap();
        if winner != Some(!mover) {
            best = winner;
        }
        if winner == Some(mover) {
            break;
        }
    }
    known.insert(key, best);
    best
}

/// Random stones without a winning row, until this many points are left.
fn crowded(rule: Rule, size: &str, in_a_row: u8, empty: usize, random: &mut Random) -> Position {
    let mut position = Position::new(rule, Size::parse_mnk(size).unwrap());
    let mut points: Vec<_> = position.empty_points().collect();
    random.shuffle(&mut points);
    for &point in &points[empty..] {
        position.place(point, Color::BOTH[random.below(2)]).unwrap();
        if position.winning_row(point, in_a_row).is_some() {
            position.take_back(point).unwrap();
        }
    }
    position.set_to_move(Color::BOTH[random.below(2)]);
    position
}

#[test]
fn tiny_boards_agree_with_brute_force() {
    let (mut random, mut results) = (Random::new(1), HashMap::new());
    for (size, in_a_row, empty) in
        [("3", 3, 9), ("3", 3, 7), ("4x3", 3, 10), ("4", 3, 9), ("4", 4, 9), ("5x4", 4, 9), ("6", 5, 9)]
    {
        for _ in 0..12 {
            let position = crowded(Rule::Freestyle, size, in_a_row, empty, &mut random);
            let winner = brute_force(&mut position.clone(), position.to_move(), in_a_row, &mut Winners::new());
            assert_eq!(proved_winner(&position, in_a_row, 1_000_000), Some(winner), "{position:?}");
            *results.entry(winner.map(|winner| winner == position.to_move())).or_insert(0) += 1;
        }
    }
    assert_eq!(results.len(), 3, "{results:?}");
}

#[test]
fn the_main_solver_finds_the_wins_that_brute_force_does_and_no_others() {
    let (mut random, mut wins) = (Random::new(2), 0);
    for round in 0..200 {
        let position = crowded(Rule::ALL[1 + round % 4], "7", 5, 8, &mut random);
        let winner = brute_force(&mut position.clone(), position.to_move(), 5, &mut Winners::new());
        assert_eq!(proved_winner(&position, 5, 20_000).flatten(), winner, "{position:?}");
        wins += usize::from(winner.is_some());
    }
    assert!(wins > 50, "{wins}");
}

#[test]
fn every_proof_from_random_games_verifies() {
    let positions = random_positions(60, 15).step_by(7);
    let whole = positions
        .filter(|position| position.stones().count() + position.empty_points().count() == position.size().area());
    let proved = whole.filter(|position| proved_winner(position, 5, 3000).is_some()).count();
    assert!(proved > 100, "{proved}");
}

#[test]
fn a_mirror_keeps_the_answer_that_it_refers_to() {
    let [first, second, third] = [0, 1, 2].map(|x| Cell::from(Point::new(x, 0)));
    let five = Strategy::new(Some(third), Vec::new(), None);
    let kept = |answers| Strategy::new(None, answers, Some(five.clone())).answers().len();
    assert_eq!(kept(vec![Response::Strategy(first, five.clone())]), 0);
    assert_eq!(kept(vec![Response::Strategy(first, five.clone()), Response::Mirror(second, first)]), 2);
}

/// Whether the mover makes five within this many plies, by trying every move of both sides.
fn wins_within(position: &Position, plies: usize, known: &mut HashMap<(Position, usize), bool>) -> bool {
    if let Some(&wins) = known.get(&(position.clone(), plies)) {
        return wins;
    }
    let wins = position.legal_moves().any(|point| wins_by(position, point, plies, known));
    known.insert((position.clone(), plies), wins);
    wins
}

fn wins_by(position: &Position, point: Point, plies: usize, known: &mut HashMap<(Position, usize), bool>) -> bool {
    let next = position.after(Some(point)).unwrap();
    if next.outcome().is_some() || plies < 3 {
        return next.outcome().is_some_and(|outcome| outcome.winner().is_some());
    }
    let mut replies = next.legal_moves().map(Some).chain(next.must_pass().then_some(None));
    replies.all(|reply| {
        let after = next.after(reply).unwrap();
        after.outcome().is_none() && wins_within(&after, plies - 2, known)
    })
}

/// A crowded board on which nobody has a four, and where the mover has more stones and so more to win by.
fn quiet(rule: Rule, random: &mut Random) -> Position {
    let mut position = Position::new(rule, "7".parse().unwrap());
    let (mut points, mover) = (position.empty_points().collect::<Vec<_>>(), Color::BOTH[random.below(2)]);
    random.shuffle(&mut points);
    let (free, taken) = points.split_at(12);
    for &point in taken {
        let first = if random.below(5) == 0 { !mover } else { mover };
        for color in [first, !first] {
            position.place(point, color).unwrap();
            let makes_five = |&other: &Point| {
                let mut trial = position.clone();
                trial.place(other, color).is_ok() && trial.winning_row(other, 5).is_some()
            };
            if position.winning_row(point, 5).is_none() && !free.iter().any(makes_five) {
                break;
            }
            position.take_back(point).unwrap();
        }
    }
    position.set_to_move(mover);
    position
}

#[test]
fn the_quickest_win_and_all_its_first_moves_are_those_of_brute_force() {
    let (mut random, mut lengths) = (Random::new(3), [0; 10]);
    for round in 0..1500 {
        let position = quiet(Rule::ALL[round % 5], &mut random);
        if position.outcome().is_some() || position.stones().any(|(point, _)| position.winning_row(point, 5).is_some())
        {
            continue;
        }
        let query = Query { kind: WinKind::Any, wants_shortest: true, wants_all: true };
        let answer = query.ask(&position, Vec::new(), &Limits::depth(9), &NEVER).unwrap();
        // Brute force is slow, and long wins are rare.
        if lengths[answer.line.len()] >= if answer.line.is_empty() { 60 } else { 15 } {
            continue;
        }
        lengths[answer.line.len()] += 1;
        let known = &mut HashMap::new();
        let plies = (1..=9).step_by(2).find(|&plies| wins_within(&position, plies, known));
        assert_eq!((answer.line.len(), answer.is_refuted), (plies.unwrap_or(0), plies.is_none()), "{position:?}");
        if let Some(plies) = plies {
            let mut moves: Vec<_> =
                position.legal_moves().filter(|&point| wins_by(&position, point, plies, known)).collect();
            moves.sort();
            assert_eq!(answer.winning_moves, moves, "{position:?}");
            let end =
                answer.line.iter().fold(position.clone(), |position, &point| position.after(Some(point)).unwrap());
            assert_eq!(end.outcome().and_then(|outcome| outcome.winner()), Some(position.to_move()));
        }
    }
    assert!([3, 5, 7, 9].iter().all(|&plies| lengths[plies] > 0), "{lengths:?}");
}
