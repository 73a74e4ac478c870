//! The tables that turn the ten neighbours of a point along one line into a shape and its patterns.

use std::sync::OnceLock;

use super::lines::Window;
use super::pattern::{Arm, Classifier, Facts, Occupant, Pattern, Span};
use super::threat::ThreatTable;
use crate::game::{Color, DIRECTIONS, Point, Rule, Size};

/// Above any rule's number of halves, and odd, so that common shapes do not crowd into a few sets of the cache.
const PAIR_STRIDE: usize = 185;

/// One side of a point, with everything that bears on neither colour left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Half {
    /// The four nearest points, as each colour sees them.
    pub(crate) near: [[Occupant; 4]; 2],
    pub(crate) arms: [Arm; 2],
}

impl Half {
    /// Reads five points, nearest first. Each is two bits: one for Black, one for White, both for a wall.
    fn new(mut points: [usize; 5], rule: Rule) -> Self {
        use Occupant::*;
        if let Some(wall) = points.iter().position(|&point| point == 3) {
            points[wall..].fill(3);
        }
        let marks =
            [[Empty, Own, Opposing, Wall], [Empty, Opposing, Own, Wall]].map(|view| points.map(|point| view[point]));
        let near = marks.map(|[near @ .., _]| near);
        Self { near, arms: Color::BOTH.map(|color| Arm::new(marks[color], rule, color)) }
    }

    /// The fewer stones a half has, the more common it is.
    fn rarity(self) -> usize {
        let is_stone = |mark: &&Occupant| matches!(mark, Occupant::Own | Occupant::Opposing);
        self.near[0].iter().filter(is_stone).count()
    }
}

/// A line through an empty point.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    /// The same for a line and its mirror image.
    pub(crate) id: u16,
    /// Black's in the low four bits, and White's in the high ones. All that are weaker than an open two count as dead:
    /// they bear on no threat, and the fewer kinds there are, the less of the [`ThreatTable`] must stay in the cache.
    pub(super) patterns: u8,
    /// Whether either pattern is a threat or a foul by itself. A point without such a shape has none.
    pub(super) has_threat: bool,
}

impl Shape {
    fn new(id: u16, patterns: [Pattern; 2]) -> Self {
        use Pattern::*;
        let [black, white] =
            patterns.map(|pattern| if matches!(pattern, One | ClosedTwo) { Dead } else { pattern } as u8);
        let has_threat = patterns.iter().any(|&pattern| pattern == Foul || pattern >= OpenThree);
        Self { id, patterns: black | white << 4, has_threat }
    }
}

/// The tables of one rule.
pub(crate) struct Shapes {
    /// The common ones first, so that the common shapes lie together in every table.
    halves: Vec<Half>,
    /// For each colour, the [`Arm::index`] of each half.
    arm_indices: [[u8; 256]; 2],
    /// From the raw bits before and after a point to an index into `halves`.
    half_indices: [[u8; Window::HALF_KEYS]; 2],
    /// By [`pair_index`].
    shapes: Box<[Shape; 256 * PAIR_STRIDE + 256]>,
    /// For each colour, by span.
    facts: [Vec<Facts>; 2],
    pub(super) threats: [&'static ThreatTable; 2],
    /// How far along a line a stone has a bearing.
    pub(super) reach: u32,
}

impl Shapes {
    /// No rule has more shapes.
    pub(crate) const MOST: usize = PAIR_STRIDE * (PAIR_STRIDE - 1) / 2;

    /// The rule's tables, derived on first use.
    pub(crate) fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Box<Shapes>>; Rule::ALL.len()] = [const { OnceLock::new() }; Rule::ALL.len()];
        TABLES[rule as usize].get_or_init(|| Box::new(Self::derive(rule)))
    }

    fn derive(rule: Rule) -> Self {
        let by_key = [[4, 3, 2, 1, 0], [0, 1, 2, 3, 4]]
            .map(|places| std::array::from_fn(|key| Half::new(places.map(|place| key >> (2 * place) & 3), rule)));
        let mut halves = Vec::new();
        for half in by_key[0] {
            if !halves.contains(&half) {
                halves.push(half);
            }
        }
        halves.sort_by_key(|half| half.rarity());
        let index = |half| halves.iter().position(|&known| known == half).expect("both sides have the same halves");
        let half_indices = by_key.map(|side| side.map(|half| index(half) as u8));
        let arm_indices = Color::BOTH
            .map(|color| std::array::from_fn(|half| halves.get(half).map_or(0, |half| half.arms[color].index() as u8)));

        let facts = Color::BOTH.map(|color| {
            let mut arms: Vec<Arm> = halves.iter().map(|half| half.arms[color]).collect();
            arms.sort_by_key(|arm| arm.index());
            arms.dedup();
            let mut classifier = Classifier::new(rule, color);
            let mut facts = vec![Facts::default(); Span::COUNT];
            for span in arms.iter().flat_map(|&before| arms.iter().map(move |&after| Span([before, after]))) {
                facts[span.index()] = classifier.facts(span);
            }
            facts
        });

        let mut shapes = Box::new([Shape::default(); 256 * PAIR_STRIDE + 256]);
        for (id, (first, second)) in unordered_pairs(halves.len()).enumerate() {
            let shape = Shape::new(id as u16, patterns(&facts, [halves[first], halves[second]]));
            shapes[pair_index([first, second])] = shape;
            shapes[pair_index([second, first])] = shape;
        }

        let threats = Color::BOTH.map(|color| ThreatTable::of(rule.has_fouls_for(color)));
        let reach = if rule == Rule::Freestyle { 4 } else { 5 };
        Self { halves, arm_indices, half_indices, shapes, facts, threats, reach }
    }

    #[inline(always)]
    pub(crate) fn shape(&self, window: Window) -> &Shape {
        &self.shapes[pair_index(self.half_indices(window))]
    }

    /// The ids of a point's four shapes on an empty board.
    pub(crate) fn ids_on_empty_board(&self, point: Point, size: Size) -> [u16; 4] {
        DIRECTIONS.map(|direction| self.shape(Window::on_empty_board(point, direction, size)).id)
    }

    #[inline]
    pub(crate) fn facts(&self, window: Window, color: Color) -> Facts {
        self.facts[color][Span::index_of(self.half_indices(window).map(|half| self.arm_indices[color][half].into()))]
    }

    /// Every shape's patterns and halves, in the order of their ids.
    pub(crate) fn all(&self) -> impl Iterator<Item = ([Pattern; 2], [Half; 2])> {
        let halves =
            unordered_pairs(self.halves.len()).map(|(first, second)| [self.halves[first], self.halves[second]]);
        halves.map(|halves| (patterns(&self.facts, halves), halves))
    }

    #[inline]
    fn half_indices(&self, window: Window) -> [usize; 2] {
        let [before, after] = window.half_keys();
        [self.half_indices[0][before].into(), self.half_indices[1][after].into()]
    }
}

fn patterns(facts: &[Vec<Facts>; 2], halves: [Half; 2]) -> [Pattern; 2] {
    Color::BOTH.map(|color| facts[color][Span(halves.map(|half| half.arms[color])).index()].pattern)
}

fn unordered_pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|first| (0..=first).map(move |second| (first, second)))
}

#[inline]
fn pair_index([first, second]: [usize; 2]) -> usize {
    first * PAIR_STRIDE + second
}
