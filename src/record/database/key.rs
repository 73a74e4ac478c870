//! The bytes by which a database knows a position.

use std::cmp::Ordering;

use anyhow::{Context, Result, ensure};

use crate::game::{Color, Point, Position, Rule, Size, SymmetricKey, Symmetry};

const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// In the place of a stone, where a side has passed.
const PASS: [u8; 2] = [0xff; 2];

/// The rule, the width, the height, then Black's points and White's, in the orientation that makes these bytes least.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Key(pub(super) Box<[u8]>);

impl Key {
    /// That of the entry which names the encoding.
    pub(super) const CHARSET: [u8; 3] = [0; 3];

    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let (&[rule, width, height], stones) = bytes.split_first_chunk().context("a key is too short")?;
        let (pairs, rest) = stones.as_chunks();
        ensure!(usize::from(rule) < RULES.len(), "{rule} is not a rule");
        ensure!(bytes == Self::CHARSET || Size::new(width, height).is_ok(), "{width}x{height} is not a board size");
        let is_point = |&pair @ [x, y]: &[u8; 2]| x < width && y < height || pair == PASS;
        ensure!(rest.is_empty() && pairs.iter().all(is_point), "a stone is off the board");
        ensure!(pairs.len() <= Size::MAX_AREA, "a key has more stones than any board holds");
        Ok(Self(bytes.into()))
    }

    /// A position's key, and the symmetry that takes its points to the key's.
    pub(crate) fn of(position: &Position) -> Result<(Self, Symmetry)> {
        let (rule, size) = (position.rule(), position.size());
        let number = RULES.iter().position(|&known| known == rule);
        let number =
            number.with_context(|| format!("a database holds freestyle, standard and renju, but not {rule}"))?;
        let [black, white] = Color::BOTH.map(|side| position.stones().filter(|stone| stone.1 == side).count());
        ensure!(black == white + position.to_move() as usize, "a database holds no position with a pass");
        let form = |symmetry: Symmetry| {
            let mut stones: Vec<_> =
                position.stones().map(|(at, color)| (color as u8, symmetry.apply(at, size))).collect();
            stones.sort_unstable();
            let pairs = stones.into_iter().flat_map(|(_, Point { x, y })| [x, y]);
            (Self([number as u8, size.width(), size.height()].into_iter().chain(pairs).collect()), symmetry)
        };
        Symmetry::all(size).map(form).min_by(|one, other| one.0.cmp(&other.0)).context("a board has no symmetry")
    }

    /// `None` for the entry that names the encoding.
    pub(crate) fn game(&self) -> Option<(Rule, Size)> {
        Some((RULES[usize::from(self.0[0])], Size::new(self.0[1], self.0[2]).ok()?))
    }

    /// Black's points and White's, unless a side has passed.
    fn stones(&self) -> Option<[impl Iterator<Item = Point> + Clone; 2]> {
        let pairs = Some(self.0[3..].as_chunks().0).filter(|pairs| !pairs.contains(&PASS))?;
        let groups: [&[_]; 2] = pairs.split_at(pairs.len().div_ceil(2)).into();
        Some(groups.map(|group| group.iter().map(|&[x, y]| Point::new(x, y))))
    }

    /// The position, played from the centre outwards.
    pub(crate) fn position(&self) -> Option<Position> {
        let (rule, size) = self.game()?;
        let groups = self.stones()?.map(|group| {
            let mut points: Vec<_> = group.collect();
            points.sort_by_key(|point| point.distance(size.centre()));
            points
        });
        let mut position = Position::new(rule, size);
        for index in 0..groups[0].len() + groups[1].len() {
            position.place(groups[index % 2][index / 2], Color::BOTH[index % 2]).ok()?;
            position.set_to_move(!Color::BOTH[index % 2]);
        }
        Some(position)
    }

    /// Its hash, and the points that the last move may have been on.
    pub(super) fn hashed(&self) -> Option<(SymmetricKey, impl Iterator<Item = Point>)> {
        let [black, white] = self.stones()?;
        let stones = black.clone().map(|at| (Color::Black, at)).chain(white.clone().map(|at| (Color::White, at)));
        let mut key = stones.fold(SymmetricKey::empty(self.game()?.1), |key, (color, at)| key.after(color, Some(at)));
        key.to_move = Color::BOTH[usize::from(key.stones % 2)];
        Some((key, if key.to_move == Color::White { black } else { white }))
    }
}

/// The order in which Rapfi writes them.
impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.0[..3], self.0.len(), &self.0).cmp(&(&other.0[..3], other.0.len(), &other.0))
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
