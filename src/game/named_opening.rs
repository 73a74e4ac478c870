//! The 26 three-move openings of renju.

use super::symmetry::Symmetry;
use super::{Color, Point, Position, Size};

/// A step from the centre, to the right and up.
type Offset = (i32, i32);

const DIRECT: Offset = (0, 1);
const INDIRECT: Offset = (1, 1);

/// Japanese and traditional characters, with their simplified forms.
const SIMPLIFIED: [(char, char); 11] = [
    ('渓', '溪'),
    ('疎', '疏'),
    ('殘', '残'),
    ('遊', '游'),
    ('長', '长'),
    ('峽', '峡'),
    ('恆', '恒'),
    ('雲', '云'),
    ('嵐', '岚'),
    ('銀', '银'),
    ('谿', '溪'),
];

/// A black stone on the centre, a white one next to it, and a black one at most two points from the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NamedOpening {
    /// `D1` to `D13` are direct, `I1` to `I13` indirect.
    pub(crate) code: &'static str,
    pub(crate) japanese: &'static str,
    pub(crate) chinese: &'static str,
    offsets: [Offset; 3],
}

impl NamedOpening {
    pub(crate) const ALL: [Self; 26] = [
        Self::new("D1", "Kansei", "寒星", DIRECT, (0, 2)),
        Self::new("D2", "Keigetsu", "溪月", DIRECT, (1, 2)),
        Self::new("D3", "Sosei", "疏星", DIRECT, (2, 2)),
        Self::new("D4", "Kagetsu", "花月", DIRECT, (1, 1)),
        Self::new("D5", "Zangetsu", "残月", DIRECT, (2, 1)),
        Self::new("D6", "Ugetsu", "雨月", DIRECT, (1, 0)),
        Self::new("D7", "Kinsei", "金星", DIRECT, (2, 0)),
        Self::new("D8", "Shogetsu", "松月", DIRECT, (0, -1)),
        Self::new("D9", "Kyugetsu", "丘月", DIRECT, (1, -1)),
        Self::new("D10", "Shingetsu", "新月", DIRECT, (2, -1)),
        Self::new("D11", "Zuisei", "瑞星", DIRECT, (0, -2)),
        Self::new("D12", "Sangetsu", "山月", DIRECT, (1, -2)),
        Self::new("D13", "Yusei", "游星", DIRECT, (2, -2)),
        Self::new("I1", "Chosei", "长星", INDIRECT, (2, 2)),
        Self::new("I2", "Kyogetsu", "峡月", INDIRECT, (2, 1)),
        Self::new("I3", "Kosei", "恒星", INDIRECT, (2, 0)),
        Self::new("I4", "Suigetsu", "水月", INDIRECT, (2, -1)),
        Self::new("I5", "Ryusei", "流星", INDIRECT, (2, -2)),
        Self::new("I6", "Ungetsu", "云月", INDIRECT, (1, 0)),
        Self::new("I7", "Hogetsu", "浦月", INDIRECT, (1, -1)),
        Self::new("I8", "Rangetsu", "岚月", INDIRECT, (1, -2)),
        Self::new("I9", "Gingetsu", "银月", INDIRECT, (0, -1)),
        Self::new("I10", "Myojo", "明星", INDIRECT, (0, -2)),
        Self::new("I11", "Shagetsu", "斜月", INDIRECT, (-1, -1)),
        Self::new("I12", "Meigetsu", "名月", INDIRECT, (-1, -2)),
        Self::new("I13", "Suisei", "彗星", INDIRECT, (-2, -2)),
    ];

    const fn new(
        code: &'static str,
        japanese: &'static str,
        chinese: &'static str,
        white: Offset,
        black: Offset,
    ) -> Self {
        Self { code, japanese, chinese, offsets: [(0, 0), white, black] }
    }

    /// The opening with this name. Codes are not names, since `D4` is also a point.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let simplified = |c| SIMPLIFIED.iter().find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
        Self::ALL.into_iter().find(|opening| {
            opening.japanese.eq_ignore_ascii_case(name) || name.chars().map(simplified).eq(opening.chinese.chars())
        })
    }

    /// The opening that the first three stones make, under any rotation or reflection.
    pub(crate) fn of(position: &Position) -> Option<Self> {
        if position.size().is_narrow() {
            return None;
        }
        // A board of even size has no symmetry about its centre point, so compare within the 5x5 square around it.
        let square = Size::new(5, 5).ok()?;
        let centre = position.size().centre();
        let shift = (2 - i32::from(centre.x), 2 - i32::from(centre.y));
        let mut stones = position.stones();
        let mut next = |color| {
            let (point, _) = stones.next().filter(|stone| stone.1 == color)?;
            point.step(shift, 1).filter(|&point| square.contains(point))
        };
        let played = [next(Color::Black)?, next(Color::White)?, next(Color::Black)?];
        Symmetry::all(square).find_map(|symmetry| {
            let turned = played.map(|point| symmetry.apply(point, square));
            Self::ALL.into_iter().find(|opening| opening.moves(square) == turned)
        })
    }

    /// The three moves, from the centre of a board that is not narrow.
    pub(crate) fn moves(self, size: Size) -> [Point; 3] {
        self.offsets.map(|offset| size.centre().step(offset, 1).expect("the board is at least 5x5"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    #[test]
    fn every_legal_start_has_a_name_that_no_symmetry_changes() {
        let size = Size::default();
        let within = |reach| size.points().filter(move |p| p.distance(size.centre()) <= reach);
        let name = |moves: [Point; 3]| NamedOpening::of(&Position::from_points(Rule::Renju, size, &moves).ok()?);
        let mut named = 0;
        for moves in within(1).flat_map(|second| within(3).map(move |third| [size.centre(), second, third])) {
            named += usize::from(name(moves).is_some());
            for symmetry in Symmetry::all(size) {
                assert_eq!(name(moves.map(|point| symmetry.apply(point, size))), name(moves));
            }
        }
        assert_eq!(named, 8 * 23);
    }

    #[test]
    fn each_opening_is_found_by_its_names_and_by_its_moves_on_any_board() {
        for opening in NamedOpening::ALL {
            assert_eq!(NamedOpening::named(&opening.japanese.to_uppercase()), Some(opening));
            assert_eq!(NamedOpening::named(opening.chinese), Some(opening));
            for size in ["5", "15", "20x15"].map(|size| size.parse().unwrap()) {
                let position = Position::from_points(Rule::Renju, size, &opening.moves(size)).unwrap();
                assert_eq!(NamedOpening::of(&position), Some(opening));
            }
        }
        assert_eq!(NamedOpening::named("雲月").unwrap().japanese, "Ungetsu");
    }

    #[test]
    fn a_narrow_board_has_no_named_opening() {
        let position = Position::from_moves(Rule::Freestyle, Size::parse_mnk("4x3").unwrap(), "c2d2a2").unwrap();
        assert_eq!(NamedOpening::of(&position), None);
    }
}
