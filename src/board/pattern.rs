//! What a stone makes along one line, derived from the rule.

use crate::game::{Color, Rule, row_ends};

/// What a stone on an empty point would make along one line, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Pattern {
    /// An overline or two fours, for Black in renju.
    Foul,
    /// No five through this point is possible.
    #[default]
    Dead,
    One,
    ClosedTwo,
    OpenTwo,
    ClosedThree,
    OpenThree,
    /// One stone from a five, and one opposing stone stops it.
    Four,
    /// One stone from a five, and no opposing stone stops it.
    OpenFour,
    Five,
}

impl Pattern {
    pub(crate) const ALL: [Self; 10] = {
        use Pattern::*;
        [Foul, Dead, One, ClosedTwo, OpenTwo, ClosedThree, OpenThree, Four, OpenFour, Five]
    };

    /// The pattern that is one stone short of this one.
    fn one_short(self) -> Self {
        match self {
            Self::Five => Self::Four,
            Self::OpenFour => Self::OpenThree,
            Self::Four => Self::ClosedThree,
            Self::OpenThree => Self::OpenTwo,
            Self::ClosedThree => Self::ClosedTwo,
            Self::OpenTwo | Self::ClosedTwo | Self::One => Self::One,
            Self::Dead | Self::Foul => Self::Dead,
        }
    }
}

/// What stands on a point of a line, for the side whose stone is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occupant {
    Empty,
    Own,
    Opposing,
    /// The edge, a dead stone, or anything past the last point that matters.
    Wall,
}

/// One side of a point, as far as it bears on one colour's fives through that point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arm {
    /// How many of the four neighbours are own or empty before something else comes.
    reach: u8,
    /// Own stones within reach; bit 0 is the nearest.
    stones: u8,
    /// What ends the reach. It is a wall unless the rule cares.
    end: Occupant,
}

impl Arm {
    pub(crate) const COUNT: usize = 32 * 3;

    /// Reads five neighbours, nearest first.
    pub(crate) fn new(marks: [Occupant; 5], rule: Rule, color: Color) -> Self {
        let open = marks[..4].iter().take_while(|mark| matches!(mark, Occupant::Empty | Occupant::Own));
        let reach = open.clone().count();
        let stones = open.enumerate().map(|(index, &mark)| u8::from(mark == Occupant::Own) << index).sum();
        let end = match marks[reach] {
            Occupant::Own if !rule.row_wins(color, 6, false) => Occupant::Own,
            Occupant::Opposing if !rule.row_wins(color, 5, true) => Occupant::Opposing,
            _ => Occupant::Wall,
        };
        Self { reach: reach as u8, stones, end }
    }

    /// A number below 32 that means the same under every rule.
    pub(crate) fn room_and_stones(self) -> usize {
        usize::from(1 << self.reach | self.stones)
    }

    pub(super) fn index(self) -> usize {
        self.room_and_stones() * 3 + self.end as usize % 3
    }

    fn mark(self, distance: u32) -> Occupant {
        let reach = u32::from(self.reach);
        match distance {
            _ if distance == reach + 1 => self.end,
            _ if distance > reach => Occupant::Wall,
            _ if self.stones >> (distance - 1) & 1 == 1 => Occupant::Own,
            _ => Occupant::Empty,
        }
    }
}

/// An own stone and its two arms. Offsets run from -5 to 5.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span(pub(crate) [Arm; 2]);

impl Span {
    pub(crate) const COUNT: usize = Arm::COUNT * Arm::COUNT;

    pub(crate) fn index(self) -> usize {
        Self::index_of(self.0.map(Arm::index))
    }

    /// From those of its arms.
    pub(super) fn index_of([before, after]: [usize; 2]) -> usize {
        before * Arm::COUNT + after
    }

    pub(crate) fn mark(self, offset: i32) -> Occupant {
        if offset == 0 { Occupant::Own } else { self.0[usize::from(offset > 0)].mark(offset.unsigned_abs()) }
    }

    fn empty_offsets(self) -> impl Iterator<Item = i32> {
        (-4..=4).filter(move |&offset| self.mark(offset) == Occupant::Empty)
    }

    fn with_stone(mut self, offset: i32) -> Self {
        self.0[usize::from(offset > 0)].stones |= 1 << (offset.abs() - 1);
        self
    }
}

/// A set of offsets along a line; bit 5 is the point itself.
pub(crate) type Offsets = u16;

/// All that is known of a span.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Facts {
    pub(crate) pattern: Pattern,
    /// Where one more own stone takes the pattern to its next stage.
    pub(crate) gains: Offsets,
    /// Where an opposing stone weakens an open three or better. It may name a taken point at the end of an arm.
    pub(crate) defence_mask: Offsets,
}

/// Works out the facts of spans for one colour, remembering each.
pub(crate) struct Classifier {
    rule: Rule,
    color: Color,
    patterns: Vec<Option<(Pattern, Offsets)>>,
}

impl Classifier {
    pub(crate) fn new(rule: Rule, color: Color) -> Self {
        Self { rule, color, patterns: vec![None; Span::COUNT] }
    }

    pub(crate) fn facts(&mut self, span: Span) -> Facts {
        let (pattern, gains) = self.classify(span);
        let mut defence_mask = 0;
        if pattern >= Pattern::OpenThree {
            for (offset, blocked) in self.blocks(span) {
                defence_mask |= Offsets::from(self.classify(blocked).0 < pattern) << (offset + 5);
            }
        }
        Facts { pattern, gains, defence_mask }
    }

    fn classify(&mut self, span: Span) -> (Pattern, Offsets) {
        let known = self.patterns[span.index()].unwrap_or_else(|| self.derive(span));
        self.patterns[span.index()] = Some(known);
        known
    }

    fn derive(&mut self, span: Span) -> (Pattern, Offsets) {
        let has_fouls = self.rule.has_fouls_for(self.color);
        let length = Self::row(span).0;
        if self.wins(span) {
            return (Pattern::Five, 0);
        } else if has_fouls && length > 5 {
            return (Pattern::Foul, 0);
        }

        let fives = self.five_offsets(span);
        if fives != 0 {
            let pattern = match self.blocks(span).any(|(_, blocked)| self.five_offsets(blocked) == 0) {
                true => Pattern::Four,
                false if has_fouls && length < 4 => Pattern::Foul,
                false => Pattern::OpenFour,
            };
            return (pattern, fives);
        }

        let mut best = (Pattern::Dead, 0);
        for offset in span.empty_offsets() {
            let pattern = self.classify(span.with_stone(offset)).0.one_short();
            if pattern > best.0 {
                best = (pattern, 0);
            }
            best.1 |= Offsets::from(pattern == best.0) << (offset + 5);
        }
        best
    }

    /// The length of the unbroken row through the middle, and whether it is shut in.
    fn row(span: Span) -> (i32, bool) {
        let (before, after) = row_ends(|offset| span.mark(offset) == Occupant::Own);
        (after - before - 1, span.mark(before) == Occupant::Opposing && span.mark(after) == Occupant::Opposing)
    }

    fn wins(&self, span: Span) -> bool {
        let (length, shut_in) = Self::row(span);
        self.rule.row_wins(self.color, length, shut_in)
    }

    fn five_offsets(&self, span: Span) -> Offsets {
        let (before, after) = row_ends(|offset| span.mark(offset) == Occupant::Own);
        let wins = |&offset: &i32| span.mark(offset) == Occupant::Empty && self.wins(span.with_stone(offset));
        [before, after].into_iter().filter(wins).map(|offset| 1 << (offset + 5)).sum()
    }

    /// Each offset that may be free for an opposing stone, with the span that the stone leaves.
    fn blocks(&self, span: Span) -> impl Iterator<Item = (i32, Span)> + use<> {
        let (rule, color) = (self.rule, self.color);
        let is_free = move |offset: &i32| match offset.abs() {
            5 => span.0[usize::from(*offset > 0)].reach == 4 && span.mark(*offset) == Occupant::Wall,
            _ => span.mark(*offset) == Occupant::Empty,
        };
        (-5..=5).filter(is_free).map(move |block: i32| {
            let mark = |offset| if offset == block { Occupant::Opposing } else { span.mark(offset) };
            let arm = |sign: i32| Arm::new([1, 2, 3, 4, 5].map(|distance| mark(sign * distance)), rule, color);
            (block, Span([arm(-1), arm(1)]))
        })
    }
}
