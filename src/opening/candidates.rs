//! The stones that are worth a search.

use crate::engine::Engine;
use crate::game::{Area, Color, Error, Negotiation, Point, Position, Size, Symmetry};
use crate::random::Random;

/// How many openings are drawn where the rule leaves all three stones free.
const DRAWN_OPENINGS: usize = 64;
/// How far their second and third stones may lie from the first, along each axis.
const SPREAD: u8 = 3;
/// Places in a list of moves, best first, that sample it from the best move to the idle ones.
const SAMPLED_RANKS: [usize; 12] = [0, 1, 2, 3, 5, 8, 12, 18, 27, 45, 80, 140];

/// The legal ones among the `allowed` moves, or all legal moves if that leaves none. The likeliest come first.
pub(super) fn ranked(position: &Position, allowed: &[Point]) -> Vec<Point> {
    let mut moves: Vec<_> = Engine::rank_moves(position).into_iter().map(|(point, _)| point).collect();
    let hopeless: Vec<_> = position.legal_moves().filter(|point| !moves.contains(point)).collect();
    moves.extend(hopeless);
    if moves.iter().any(|point| allowed.contains(point)) {
        moves.retain(|point| allowed.contains(point));
    }
    moves
}

/// The likeliest moves that make different shapes.
///
/// Shapes that differ only in their distance from the edge count as the same, so that no referee can object.
pub(super) fn likeliest(position: &Position, count: usize) -> Vec<Point> {
    let mut shapes = Vec::new();
    let is_new = |&point: &Point| {
        let shape = shape(position.stones().chain([(point, position.to_move())]).collect());
        let is_new = !shapes.contains(&shape);
        shapes.push(shape);
        is_new
    };
    ranked(position, &[]).into_iter().filter(is_new).take(count).collect()
}

/// A form of these stones that no shift, rotation or reflection changes.
fn shape(stones: Vec<(Point, Color)>) -> Option<Vec<(u8, u8, bool)>> {
    let square = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).ok()?;
    let form = |symmetry: Symmetry| {
        let turned = stones.iter().map(|&(point, color)| (symmetry.apply(point, square), color));
        let (left, bottom) = turned.clone().fold((u8::MAX, u8::MAX), |(x, y), (at, _)| (x.min(at.x), y.min(at.y)));
        let mut form: Vec<_> = turned.map(|(at, color)| (at.x - left, at.y - bottom, color == Color::Black)).collect();
        form.sort_unstable();
        form
    };
    Symmetry::all(square).map(form).min()
}

/// Pairs of a move and a reply, with each from strong to idle. A move that ends the game stands alone.
pub(super) fn pairs(position: &Position, allowed: &[Point]) -> Result<Vec<Vec<Point>>, Error> {
    let sample = |position: &Position, allowed: &[Point]| -> Vec<Point> {
        let moves = ranked(position, allowed);
        if moves.len() <= SAMPLED_RANKS.len() {
            return moves;
        }
        SAMPLED_RANKS.iter().filter_map(|&rank| moves.get(rank).copied()).collect()
    };
    let mut pairs = Vec::new();
    for first in sample(position, allowed) {
        let next = position.after(Some(first))?;
        let replies = if next.outcome().is_none() { sample(&next, &[]) } else { Vec::new() };
        if replies.is_empty() {
            pairs.push(vec![first]);
        }
        pairs.extend(replies.into_iter().map(|reply| vec![first, reply]));
    }
    // A small budget reaches only the start of the list, which should then hold some of every kind.
    Random::new(0).shuffle(&mut pairs);
    Ok(pairs)
}

/// Ways to put a stone in each area, in random order.
pub(super) fn placements(
    negotiation: &Negotiation,
    areas: &[Area],
    random: &mut Random,
) -> Result<Vec<Vec<Point>>, Error> {
    let position = negotiation.position();
    let mut placements = vec![Vec::new()];
    match areas {
        [Area::Anywhere, _, _] => placements = (0..DRAWN_OPENINGS).map(|_| cluster(position.size(), random)).collect(),
        [Area::Anywhere, _] => placements = pairs(position, &[])?,
        _ => {
            for &area in areas {
                for stones in std::mem::take(&mut placements) {
                    let mut points = negotiation.points_in(area);
                    points.retain(|point| !stones.contains(point));
                    random.shuffle(&mut points);
                    let points = Symmetry::distinct(&position.after_all(&stones)?, points);
                    placements.extend(points.into_iter().map(|point| [&stones[..], &[point]].concat()));
                }
            }
        }
    }
    random.shuffle(&mut placements);
    Ok(placements)
}

/// Three stones close together, anywhere: it is mostly the edge that takes Black's advantage away.
fn cluster(size: Size, random: &mut Random) -> Vec<Point> {
    let mut points: Vec<_> = size.points().collect();
    let first = points.swap_remove(random.below(points.len()));
    points.retain(|point| point.distance(first) <= SPREAD);
    let mut draw = || points.swap_remove(random.below(points.len()));
    vec![first, draw(), draw()]
}
