//! A shape's row in the network is a sum of factors: traits that it shares with other shapes.
//!
//! So rare shapes get sensible rows, the stored weights stay small, and one rule's weights can start another's.

use arrayvec::ArrayVec;

use crate::board::{Half, Pattern, Shapes};
use crate::game::{Color, Rule};

const PATTERNS: usize = Pattern::ALL.len();
/// What one colour can use of a line: its stones and its room on either side.
const SPANS: usize = pairs(32);

/// The factors that tell the two colours' chances along a line.
const CHANCES: usize = PATTERNS * PATTERNS + 2 * SPANS;

pub(crate) const FACTORS: usize = 2 * PATTERNS + pairs(16) + 256 + 2 * CHANCES;

pub(crate) type Factors = ArrayVec<u16, 11>;

/// For each shape in the order of their ids, its factors in Black's view and in White's.
pub(crate) fn factors_of_shapes(rule: Rule) -> impl Iterator<Item = [Factors; 2]> {
    Shapes::of(rule).all().map(move |(patterns, halves)| Color::BOTH.map(|view| factors(patterns, halves, view, rule)))
}

fn factors(patterns: [Pattern; 2], halves: [Half; 2], view: Color, rule: Rule) -> Factors {
    let [ours, theirs] = [view, !view].map(|color| patterns[color] as usize);
    let [our_span, their_span] = [view, !view].map(|color| pair(halves.map(|half| half.arms[color].room_and_stones())));
    let sides = halves.map(|half| half.near[view].iter().rev().fold(0, |side, &mark| 4 * side + mark as usize));
    let inner = pair(sides.map(|side| side % 16));

    let mut factors = Factors::new();
    let mut start = 0;
    let mut add = |count: usize, values: &[usize]| {
        factors.extend(values.iter().map(|value| (start + value) as u16));
        start += count;
    };
    add(PATTERNS, &[ours]);
    add(PATTERNS, &[theirs]);
    add(pairs(16), &[inner]);
    add(256, &sides);
    // Renju's sides play different games, so Black's view has a second set on top.
    for _ in 0..if rule.has_fouls_for(view) { 2 } else { 1 } {
        add(PATTERNS * PATTERNS, &[ours * PATTERNS + theirs]);
        add(SPANS, &[our_span]);
        add(SPANS, &[their_span]);
    }
    factors
}

/// How many unordered pairs this many things form, twins included.
const fn pairs(things: usize) -> usize {
    things * (things + 1) / 2
}

/// The number of an unordered pair.
fn pair([first, second]: [usize; 2]) -> usize {
    pairs(first.max(second)) + first.min(second)
}
