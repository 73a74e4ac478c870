//! The fast board and the search against the plain game.

use super::position::Position;
use super::threats::Threats;
use super::weights::Tables;
use super::{Board, Engine};
use crate::budget::NEVER;
use crate::engine::Score;
use crate::game::{Color, DIRECTIONS, Outcome, Point};
use crate::limits::Limits;
use crate::random::Random;

/// Whole turns at random in a square of this side, which may touch the edge, up to just before a six.
fn random_position(side: u8, turns: usize, random: &mut Random) -> Position {
    let corner = Point::new(random.below(20 - usize::from(side)) as u8, random.below(20 - usize::from(side)) as u8);
    let mut points: Vec<_> =
        (0..side * side).map(|index| Point::new(corner.x + index % side, corner.y + index / side)).collect();
    random.shuffle(&mut points);
    let positions = (0..turns).map(|turn| Position::of(&points[..2 * turn + 1]).ok());
    positions.map_while(|position| position.filter(|position| position.outcome().is_none())).last().unwrap()
}

/// The empty points of each window in which a colour can make six with two stones.
fn winning_gaps(position: &Position, color: Color) -> Vec<Vec<Point>> {
    let picture = position.picture();
    let windows = Position::size()
        .points()
        .flat_map(|start| DIRECTIONS.map(|direction| (0..6).map(move |steps| start.step(direction, steps))));
    let on_board = windows
        .filter_map(|window| window.map(|at| at.filter(|&at| picture.size().contains(at))).collect::<Option<Vec<_>>>());
    let gaps =
        on_board.map(|window| window.into_iter().filter(|&at| picture.stone_at(at) != Some(color)).collect::<Vec<_>>());
    gaps.filter(|gaps| gaps.len() <= 2 && gaps.iter().all(|&at| picture.is_empty_at(at))).collect()
}

/// Every pair of points, or one point twice, that leaves none of these windows open.
fn blocks(gaps: &[Vec<Point>]) -> Vec<[Point; 2]> {
    let mut points = gaps.concat();
    points.sort();
    points.dedup();
    let pairs = points
        .iter()
        .flat_map(|&one| points.iter().filter(move |&&other| one <= other).map(move |&other| [one, other]));
    pairs.filter(|pair| gaps.iter().all(|gaps| gaps.iter().any(|gap| pair.contains(gap)))).collect()
}

#[test]
fn the_threat_count_is_that_of_brute_force() {
    let (random, mut counts) = (&mut Random::new(1), [0; 4]);
    for round in 0..600 {
        let position = random_position(7 + round as u8 % 5, 4 + round % 18, random);
        for color in Color::BOTH {
            let (gaps, threats) = (
                winning_gaps(&position, color),
                Threats::of(&Board::new(&position, &Tables::embedded()).windows, color),
            );
            let fewest = blocks(&gaps).iter().map(|[one, other]| 1 + usize::from(one != other)).min();
            let count = if gaps.is_empty() { 0 } else { fewest.unwrap_or(3) };
            assert_eq!(threats.count(), count, "{position}");
            assert!(count != 2 || threats.double_blocks().len() == blocks(&gaps).len(), "{position}");
            counts[count] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 30), "{counts:?}");
}

#[test]
fn each_points_classes_rank_as_its_best_windows_do() {
    let random = &mut Random::new(2);
    for _ in 0..10 {
        let position = random_position(9, 14, random);
        let (picture, us) = (position.picture(), position.to_move());
        let tables = Tables::embedded();
        let board = Board::new(&position, &tables);
        for (cell, own) in board.empty_cells().map(|cell| (cell, board.code(cell))) {
            for (direction, class) in DIRECTIONS.into_iter().zip(super::shapes::classes(own)) {
                let at = |steps| Point::from(cell).step(direction, steps).filter(|&at| picture.size().contains(at));
                let stone = |steps| {
                    at(steps)
                        .map(|at| picture.stone_at(at))
                        .filter(|&stone| stone != Some(!us))
                        .map(|stone| usize::from(stone.is_some()))
                };
                let most = (-5..=0).filter_map(|start| (start..start + 6).map(stone).sum::<Option<usize>>()).max();
                assert_eq!([1, 3, 7, 11, 14, 15].iter().rposition(|&first| class >= first), most, "{position}");
            }
        }
    }
}

/// Plays the engine's turns against every defence that does not lose at once, and counts the sixes.
fn sixes(engine: &mut Engine, position: &Position, turns_left: u32) -> usize {
    let (mut next, us) = (position.clone(), position.to_move());
    let analysis = engine.analyze(position, &Limits::nodes(300_000), &NEVER, |_| {}).unwrap();
    assert!(matches!(analysis.lines[0].score, Score::Win(_)) && turns_left > 0, "{position}: {analysis:?}");
    next.play(analysis.best()).unwrap();
    if next.outcome() == Some(Outcome::Five(us)) {
        return 1;
    }
    let (gaps, answers) = (winning_gaps(&next, us), winning_gaps(&next, !us));
    let mut defences = blocks(&gaps);
    assert!(!gaps.is_empty() && answers.is_empty() && defences.iter().all(|[one, other]| one != other), "{next}");
    if defences.is_empty() {
        let spare = Position::size().points().find(|&point| point != gaps[0][0] && next.picture().is_empty_at(point));
        defences.push([gaps[0][0], spare.unwrap()]);
    }
    let sixes_after = |defence: &[Point; 2]| {
        let mut after = next.clone();
        after.play(defence).unwrap();
        sixes(engine, &after, turns_left - 1)
    };
    defences.iter().map(sixes_after).sum()
}

#[test]
fn each_announced_win_replays_to_six_against_every_defence() {
    let (random, engine, mut long_wins) = (&mut Random::new(3), &mut Engine::default(), 0);
    for round in 0..150 {
        let position = random_position(7 + round as u8 % 3, 5 + round % 5, random);
        if let Score::Win(plies) =
            engine.analyze(&position, &Limits::nodes(2000), &NEVER, |_| {}).unwrap().lines[0].score
        {
            assert!(sixes(engine, &position, plies.div_ceil(2) + 2) > 0);
            long_wins += usize::from(plies >= 7);
        }
    }
    assert!(long_wins > 10, "{long_wins}");
}

#[test]
fn every_turn_and_line_is_legal_up_to_a_full_board() {
    let engine = &mut Engine::default();
    // Rows of two stones of each colour in turn, each shifted by two, hold no six.
    let color = |point: &Point| (point.x / 2 + point.y) % 2;
    let [black, white] =
        [0, 1].map(|wanted| Position::size().points().filter(|point| color(point) == wanted).collect::<Vec<_>>());
    let stones: Vec<_> = black[..1]
        .iter()
        .chain(white.chunks(2).zip(black[1..].chunks(2)).flat_map(|(white, black)| white.iter().chain(black)))
        .copied()
        .collect();
    for count in [0, 2, 340, 351] {
        let mut position = Position::of(&stones[..count]).unwrap();
        while position.outcome().is_none() {
            let analysis =
                engine.analyze(&position, &Limits { lines: 2, ..Limits::nodes(200) }, &NEVER, |_| {}).unwrap();
            for line in &analysis.lines {
                line.turns.iter().fold(position.clone(), |mut after, turn| after.play(turn).map(|()| after).unwrap());
            }
            position.play(analysis.best()).unwrap();
        }
    }
}

#[test]
fn an_illegal_turn_is_named_and_changes_nothing() {
    let start = Position::of(&[Point::new(9, 9)]).unwrap();
    for (turn, cause) in [
        ("a1", "white plays two stones now, not 1"),
        ("a1 j10", "j10 is already taken"),
        ("a1 a1", "a1 is already taken"),
        ("a1 t1", "t1 is not on the board, which goes to s19"),
        ("a1 a2 a3", "white plays two stones now, not 3"),
    ] {
        let mut position = start.clone();
        assert_eq!(position.play(&Point::parse_list(turn).unwrap()).unwrap_err().to_string(), cause);
        assert_eq!(position, start);
    }
}
