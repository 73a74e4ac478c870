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
}

/// A line through an empty point.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    /// The same for a line and its mirror image.
    pub(crate) id: u16,
    pub(crate) patterns: [Pattern; 2],
}

/// The tables of one rule.
pub(crate) struct Shapes {
    halves: Vec<Half>,
    /// From the raw bits before and after a point to an index into `halves`.
    half_indices: [[u8; Window::HALF_KEYS]; 2],
    /// By [`pair_index`].
    shapes: Box<[Shape; 256 * PAIR_STRIDE + 256]>,
    /// For each colour, by span.
    facts: [Vec<Facts>; 2],
    pub(super) threats: [&'static ThreatTable; 2],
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
        let mut halves = Vec::new();
        let half_indices = [[4, 3, 2, 1, 0], [0, 1, 2, 3, 4]].map(|places| {
            std::array::from_fn(|key| {
                let half = Half::new(places.map(|place| key >> (2 * place) & 3), rule);
                let index = halves.iter().position(|&known| known == half).unwrap_or(halves.len());
                if index == halves.len() {
                    halves.push(half);
                }
                index as u8
            })
        });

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
            let pattern = |color: Color| facts[color][span([halves[first], halves[second]], color).index()].pattern;
            let shape = Shape { id: id as u16, patterns: Color::BOTH.map(pattern) };
            shapes[pair_index([first, second])] = shape;
            shapes[pair_index([second, first])] = shape;
        }

        let threats = Color::BOTH.map(|color| ThreatTable::of(rule.has_fouls_for(color)));
        Self { halves, half_indices, shapes, facts, threats }
    }

    #[inline]
    pub(crate) fn shape(&self, window: Window) -> Shape {
        self.shapes[pair_index(self.half_indices(window))]
    }

    /// The ids of a point's four shapes on an empty board.
    pub(crate) fn ids_on_empty_board(&self, point: Point, size: Size) -> [u16; 4] {
        DIRECTIONS.map(|direction| self.shape(Window::on_empty_board(point, direction, size)).id)
    }

    pub(crate) fn facts(&self, window: Window, color: Color) -> Facts {
        self.facts[color][span(self.half_indices(window).map(|index| self.halves[index]), color).index()]
    }

    /// Every shape with its halves, in the order of their ids.
    pub(crate) fn all(&self) -> impl Iterator<Item = (Shape, [Half; 2])> {
        unordered_pairs(self.halves.len()).map(|(first, second)| {
            (self.shapes[pair_index([first, second])], [self.halves[first], self.halves[second]])
        })
    }

    #[inline]
    fn half_indices(&self, window: Window) -> [usize; 2] {
        let [before, after] = window.half_keys();
        [self.half_indices[0][before].into(), self.half_indices[1][after].into()]
    }
}

fn span(halves: [Half; 2], color: Color) -> Span {
    Span(halves.map(|half| half.arms[color]))
}

fn unordered_pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|first| (0..=first).map(move |second| (first, second)))
}

#[inline]
fn pair_index([first, second]: [usize; 2]) -> usize {
    first * PAIR_STRIDE + second
}
