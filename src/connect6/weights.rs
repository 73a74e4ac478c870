//! The learned values. Each two lines through an empty point have a weight, by their classes, in each of six tables.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, ensure};

use super::shapes::{CLASSES, Code, FIRST_WITH_STONE, classes};

const HEADER: &str = "tengen-connect6-weights 1";
const PAIRS: usize = CLASSES * (CLASSES + 1) / 2;

/// What a table is for. Each comes twice: for the mover's code at a point, and then for the opponent's.
#[derive(Clone, Copy)]
pub(crate) enum Head {
    Value,
    FirstStone,
    SecondStone,
}

/// In parts of a score, since a value adds up hundreds of them. After the tables comes the worth of having the move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights(pub(crate) Vec<i16>);

impl Weights {
    pub(crate) const PER_SCORE: i32 = 8;
    /// How many places the value head has, which come first.
    pub(crate) const VALUES: usize = 2 * PAIRS;
    pub(crate) const TEMPO: usize = 6 * PAIRS;

    /// The places of the weights that a code adds up. Two lines without a stone have none.
    pub(crate) fn places(head: Head, is_mover: bool, code: Code) -> impl Iterator<Item = usize> {
        let (lines, table) = (classes(code), 2 * head as usize + usize::from(!is_mover));
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter().filter_map(move |(one, other)| {
            let (low, high) = (lines[one].min(lines[other]), lines[one].max(lines[other]));
            (high >= FIRST_WITH_STONE).then(|| table * PAIRS + high * (high + 1) / 2 + low)
        })
    }

    pub(crate) fn embedded() -> Self {
        include_str!("weights.txt").parse().expect("the embedded weights are whole")
    }
}

impl FromStr for Weights {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.strip_prefix(HEADER).with_context(|| format!("the file does not begin with '{HEADER}'"))?;
        let numbers: Vec<i16> = numbers.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        ensure!(numbers.len() == Self::TEMPO + 1, "the file has {} weights, not {}", numbers.len(), Self::TEMPO + 1);
        Ok(Self(numbers))
    }
}

/// A line for each table.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        self.0
            .chunks(PAIRS)
            .try_for_each(|table| writeln!(f, "{}", table.iter().map(i16::to_string).collect::<Vec<_>>().join(" ")))
    }
}

/// The weights, added up for every code.
pub(crate) struct Tables {
    /// By head, for the mover and for the opponent.
    sums: Box<[[[i16; 2]; 3]; 1 << 16]>,
    pub(super) tempo: i32,
}

impl Tables {
    pub(crate) fn new(weights: &Weights) -> Arc<Self> {
        let sum = |head, is_mover, code| {
            let sum: i32 = Weights::places(head, is_mover, code).map(|place| i32::from(weights.0[place])).sum();
            sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16
        };
        let row = |code| {
            [Head::Value, Head::FirstStone, Head::SecondStone]
                .map(|head| [true, false].map(|is_mover| sum(head, is_mover, code)))
        };
        let sums = (0..=Code::MAX).map(row).collect::<Vec<_>>().try_into().expect("there is a row for each code");
        Arc::new(Self { sums, tempo: weights.0[Weights::TEMPO].into() })
    }

    pub(super) fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Tables>> = LazyLock::new(|| Tables::new(&Weights::embedded()));
        EMBEDDED.clone()
    }

    /// What a point adds, where the mover and the opponent have these codes.
    #[inline]
    pub(super) fn get(&self, head: Head, own: Code, other: Code) -> i32 {
        i32::from(self.sums[usize::from(own)][head as usize][0])
            + i32::from(self.sums[usize::from(other)][head as usize][1])
    }
}
