use std::sync::atomic::AtomicBool;

use super::*;
use crate::budget::NEVER;
use crate::engine::{Engine, Score};
use crate::game::{Point, Position, Rule, Size};
use crate::limits::Limits;

fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_hash_bytes(1 << 20);
    engine
}

fn points(text: &str) -> Vec<Point> {
    Point::parse_list(text).unwrap()
}

fn place(text: &str, declared: Option<usize>) -> Action {
    Action::Place(points(text), declared)
}

fn choice_after(rule: OpeningRule, actions: &[Action]) -> Action {
    let mut negotiation = Negotiation::new(rule, Rule::Renju, Size::default()).unwrap();
    actions.iter().for_each(|action| negotiation.act(action).unwrap());
    let choice = choose(&mut engine(), &negotiation, &Limits::nodes(20_000), 1).unwrap();
    assert!(choice.analysis.nodes < 22_000, "{} nodes", choice.analysis.nodes);
    negotiation.act(&choice.action).unwrap();
    choice.action
}

#[test]
fn every_choice_is_legal_on_any_board_even_when_stopped_at_once() {
    for (seed, size, stopped) in [(1, "15", false), (2, "9", false), (3, "20x15", true), (4, "10", true)] {
        for rule in OpeningRule::ALL {
            let (mut engine, stop) = (engine(), AtomicBool::new(stopped));
            let limits = if stopped { Limits::default() } else { Limits::nodes(2000) };
            let mut negotiation = Negotiation::new(rule, Rule::Renju, size.parse().unwrap()).unwrap();
            while !negotiation.steps().is_empty() {
                let choice = choose_with(&mut engine, &negotiation, &limits, seed, &stop, drop).unwrap();
                assert_eq!(negotiation.act(&choice.action), Ok(()));
            }
        }
    }
}

#[test]
fn a_swap_takes_the_stronger_colour() {
    assert_eq!(choice_after(OpeningRule::SWAP1, &[place("h8", None)]), Action::Swap);
    assert_eq!(choice_after(OpeningRule::SWAP2, &[place("a1 h8 o1", None)]), Action::Stay);
    assert_eq!(choice_after(OpeningRule::SWAP2, &[place("h8 a1 i9", None)]), Action::Swap);
    let idle_fourth = [place("h8 h9 i9", None), Action::Stay, place("a1", Some(2))];
    assert_eq!(choice_after(OpeningRule::SOOSORV_8, &idle_fourth), Action::Stay);
}

#[test]
fn white_keeps_the_offer_that_is_worst_for_black() {
    let actions = [place("h8 h9 i9", Some(3)), Action::Stay, place("g7", None), Action::Offer(points("i8 a15 i7"))];
    assert_eq!(choice_after(OpeningRule::YAMAGUCHI, &actions), Action::Keep(points("a15")[0]));
}

#[test]
fn ten_moves_are_offered_when_all_ten_are_good() {
    let mut actions: Vec<_> = ["h8", "h9", "i9"].iter().flat_map(|at| [place(at, None), Action::Stay]).collect();
    actions.push(place("e11", None));
    assert!(matches!(choice_after(OpeningRule::TARAGUCHI_10, &actions), Action::Offer(_)));
}

#[test]
fn offers_differ_in_shape_even_where_the_mirror_misses_the_centre() {
    // These stones are their own image in the line between columns h and i.
    let position = Position::from_moves(Rule::Renju, Size::default(), "h8 h9 i8 i9").unwrap();
    let offers = candidates::likeliest(&position, 20);
    assert_eq!(offers.len(), 20);
    assert!(offers.iter().all(|offer| !offers.contains(&Point::new(15 - offer.x, offer.y))), "{offers:?}");
}

#[test]
fn a_higher_target_gets_moves_with_a_higher_score() {
    let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8 h9 j10 i9").unwrap();
    let limits = Limits::nodes(60_000);
    let of_move = |target| nearest_move(&mut engine(), &position, target, &limits, &NEVER).unwrap().score().as_number();
    let of_pair =
        |target| nearest_pair(&mut engine(), &position, target, &limits, &NEVER).unwrap().1.score().as_number();
    assert!(of_move(-600) < of_move(300));
    assert!(of_pair(-400) < of_pair(400));
}

#[test]
fn a_balancing_move_is_one_of_the_given_points_and_may_end_the_game() {
    let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8 g8 i8 a1 j8 a3 k8 a5").unwrap();
    let limits = Limits { root_moves: points("l8 o15"), ..Limits::nodes(5000) };
    let won = nearest_move(&mut engine(), &position, i32::MAX, &limits, &NEVER).unwrap();
    assert_eq!((won.best(), won.score()), (points("l8")[0], Score::Win(1)));
    assert_eq!(nearest_move(&mut engine(), &position, 0, &limits, &NEVER).unwrap().best(), points("o15")[0]);
    assert_eq!(nearest_pair(&mut engine(), &position, i32::MAX, &limits, &NEVER).unwrap().0, points("l8"));
    assert_eq!(nearest_pair(&mut engine(), &position, 0, &limits, &NEVER).unwrap().0, points("o15 l8"));
}
