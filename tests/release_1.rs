//! The promises to the first release: a program written against it compiles, and the files that it wrote open whole.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tengen::proof::{Claim, Proof};
use tengen::solve::Solver;
use tengen::{Analysis, Color, Engine, Error, Foul, Limits, Line, Outcome, Point, Position, Rule, Score, Size};

#[cfg(feature = "lab")]
#[allow(dead_code, reason = "nothing is refused here")]
mod lab_command;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// Compiles only if each type has the traits.
macro_rules! have {
    ($($kind:ty),+: $($bounds:tt)+) => {{
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static + $($bounds)+>() {}
        $(has::<$kind>();)+
    }};
}

#[test]
fn its_whole_api_compiles_and_means_the_same() -> Result<(), Error> {
    have!(Engine, Limits, Rule, Size: Default);
    have!(Analysis, Limits, Position: Clone + Debug);
    have!(Error, Line: Clone + Debug + Eq);
    have!(Color, Foul, Outcome, Point, Rule, Score, Size: Copy + Debug + Eq);
    have!(Color, Foul, Point, Position, Rule, Score, Size: Display);
    have!(Color, Point, Rule, Size: Hash);
    have!(Point, Rule, Size: FromStr<Err = Error>);
    have!(Point: Ord);
    have!(Error: std::error::Error);

    const H8: Point = Point::new(7, 7);
    let (size, point): (Size, Point) = (Size::new(20_u8, 15_u8)?, Point { x: 0_u8, y: 0_u8 });
    assert_eq!((size.width(), size.height(), size.contains(H8), size.points().next()), (20, 15, true, Some(point)));
    let mut by_color = [1, 2];
    by_color[!Color::Black] += by_color[Color::White];
    assert_eq!(by_color, [1, 4]);
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroOverline];
    assert_eq!(rules.map(|rule| rule as u8), [0, 1, 2, 3, 4]);
    assert_eq!([Foul::DoubleFour, Foul::DoubleThree, Foul::Overline].map(|foul| foul as u8), [0, 1, 2]);
    let outcomes = [Outcome::Five(Color::Black), Outcome::Foul(Foul::Overline), Outcome::Draw];
    assert_eq!(outcomes.map(Outcome::winner), [Some(Color::Black), Some(Color::White), None]);
    assert_eq!([Score::Estimate(0_i32), Score::Win(1_u32), Score::Loss(2_u32)].map(Score::win_rate), [0.5, 1.0, 0.0]);

    let mut position = Position::new(Rule::Renju, size);
    position.play(H8)?;
    position.place(point, Color::White)?;
    position.set_to_move(Color::Black);
    assert_eq!((position.rule(), position.size(), position.to_move()), (Rule::Renju, size, Color::Black));
    assert_eq!(
        (position.stone_at(H8), position.stones().next_back()),
        (Some(Color::Black), Some((point, Color::White)))
    );
    position.take_back(point)?;
    assert!(position.is_empty_at(point) && position.is_legal(point));
    assert_eq!((position.foul_at(point), position.outcome()), (None::<Foul>, None::<Outcome>));

    let far = Point::new(30, 0);
    assert_eq!("?".parse::<Point>(), Err(Error::BadPoint("?".to_owned())));
    assert_eq!("4".parse::<Size>(), Err(Error::BadSize("4".to_owned())));
    assert_eq!("?".parse::<Rule>(), Err(Error::BadRule("?".to_owned())));
    assert_eq!(
        (position.play(far), position.take_back(point)),
        (Err(Error::OffBoard(far, size)), Err(Error::Vacant(point)))
    );
    let taken = Position::from_moves(Rule::Renju, size, "h8h8").err();
    assert_eq!(taken, Some(Error::InMove(2_usize, Box::new(Error::Taken(H8)))));
    assert_eq!(Error::NoMove.to_string(), "there is no empty point to play");

    let (mut engine, mut limits) = (Engine::new(), Limits::depth(2_u32));
    engine.set_hash_bytes(1_usize << 20);
    engine.set_threads(1_usize);
    engine.clear();
    let hour = Some(Duration::from_secs(3600));
    (limits.nodes, limits.time) = (Limits::nodes(9999_u64).nodes, Limits::time(Duration::MAX).time);
    (limits.turn_time, limits.time_left, limits.lines) = (hour, hour, 2_usize);
    let mut depths = Vec::<Option<u32>>::new();
    engine.analyze_with(&position, &limits, &AtomicBool::new(false), |so_far: &Analysis| {
        depths.push(Some(so_far.depth))
    })?;
    assert_eq!(depths, [Some(1), limits.depth]);
    let analysis: Analysis = engine.analyze(&position, &limits)?;
    let (lines, _, _, _): (&Vec<Line>, u32, u64, Duration) =
        (&analysis.lines, analysis.selective_depth, analysis.nodes, analysis.elapsed);
    let (score, moves): (Score, &Vec<Point>) = (lines[0].score, &lines[0].moves);
    assert_eq!((lines.len(), analysis.score(), analysis.best()), (2, score, moves[0]));
    Ok(())
}

#[test]
fn its_proof_verifies_and_its_saved_work_needs_no_new_search() -> anyhow::Result<()> {
    let read = |name| std::fs::read(format!("{FIXTURES}/{name}"));
    let (proof, work) = (Proof::read(&read("version-1.proof")?[..])?, read("version-1.work")?);
    proof.verify()?;
    assert_eq!((proof.claim(), proof.node_count()), (Claim::Win(Color::Black), 5));

    let mut solver = Solver::new(proof.variant());
    assert_eq!(solver.resume(&work[..])?, work.len() as u64);
    let solution = solver.solve(proof.position(), &Limits::default())?;
    assert_eq!((solution.claim(), solution.nodes), (Some(proof.claim()), 0));
    Ok(())
}

#[cfg(feature = "records")]
#[test]
fn its_saved_match_opens_with_every_move_and_winner() {
    let path = format!("{FIXTURES}/version-1.match");
    let games: Vec<_> =
        tengen::record::open(path.as_ref(), Default::default()).map(|entry| entry.game.unwrap()).collect();
    let text = std::fs::read_to_string(path).unwrap();
    assert_eq!((games.len(), text.lines().count()), (4, 4));
    for (game, line) in games.iter().zip(text.lines()) {
        let saved: serde_json::Value = serde_json::from_str(line).unwrap();
        let (position, winner) = (game.position().unwrap(), game.result().unwrap().winner());
        assert_eq!((saved["moves"].as_str(), position.rule()), (Some(&*position.to_string()), Rule::Renju));
        assert_eq!(saved["winner"].as_str(), winner.and_then(|winner| game.player(winner)));
    }
}

#[cfg(feature = "lab")]
#[test]
fn its_shard_trains_with_every_position() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        lab_command::lab(folder.path(), &format!("train '{FIXTURES}/version-1.shard' --epochs 1 -o weights"), &[]);
    let log = String::from_utf8(run.stderr).unwrap();
    assert!(run.status.success() && log.contains("on 4 games with 180 positions"), "{log}");
}

#[cfg(feature = "tune")]
#[test]
fn every_value_that_it_could_tune_is_still_read() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("book"), "h8i9").unwrap();
    let tune = format!("tune --from '{FIXTURES}/version-1.tuning' --openings book --pairs 1 --nodes 10");
    assert!(lab_command::succeed(folder.path(), &tune).contains("razor_extra_promise = "));
}
