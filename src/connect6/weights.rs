//! The learned values: a small network for the value, and tables for the policy.
//!
//! Their inputs are the pairs of classes that two lines through an empty point have, for the mover and for the opponent.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, ensure};

use super::shapes::{PAIRS, SHAPES, pairs};
use crate::eval::{NAT, SCORE_PER_NAT};

const HEADER: &str = "tengen-connect6-weights 2";
/// The neurons of the value's hidden layer.
pub(crate) const HIDDEN: usize = 16;
/// The mixes of four classes, rounded up so that a mask keeps an index inside a table.
pub(super) const MIXES: usize = 1 << 12;
/// A weight lies within this of zero, so that the sum over a whole board fits in 32 bits.
const LIMIT: i32 = 16 * Weights::ONE;

/// What the policy is asked: for a turn's first stone, or for its second after the first has made so many threats.
#[derive(Clone, Copy)]
pub(crate) enum Head {
    FirstStone,
    AfterNoThreat,
    AfterOneThreat,
    AfterTwoThreats,
}

impl Head {
    pub(crate) const COUNT: usize = 4;
}

/// For each input of the mover and then of the opponent, its weights to the hidden layer; that layer's biases; its
/// weights to the value; and for each [`Head`], the same inputs' weights to a stone's logit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights(pub(crate) Vec<i32>);

impl Weights {
    pub(crate) const ONE: i32 = 1 << 14;
    pub(crate) const INPUTS: usize = 2 * PAIRS;
    pub(crate) const BIASES: usize = Self::INPUTS * HIDDEN;
    pub(crate) const OUTPUTS: usize = Self::BIASES + HIDDEN;
    pub(crate) const POLICY: usize = Self::OUTPUTS + HIDDEN;
    const LEN: usize = Self::POLICY + Head::COUNT * Self::INPUTS;

    pub(crate) fn embedded() -> Self {
        include_str!("weights.txt").parse().expect("the embedded weights are whole")
    }

    pub(crate) fn from_floats(floats: &[f32]) -> Self {
        Self(floats.iter().map(|weight| ((weight * Self::ONE as f32).round() as i32).clamp(-LIMIT, LIMIT)).collect())
    }
}

impl FromStr for Weights {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.strip_prefix(HEADER).with_context(|| format!("the file does not begin with '{HEADER}'"))?;
        let numbers: Vec<i32> = numbers.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        ensure!(numbers.len() == Self::LEN, "the file has {} weights, not {}", numbers.len(), Self::LEN);
        ensure!(numbers.iter().all(|number| (-LIMIT..=LIMIT).contains(number)), "a weight is beyond {LIMIT}");
        Ok(Self(numbers))
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        let line = |row: &[i32]| row.iter().map(i32::to_string).collect::<Vec<_>>().join(" ");
        self.0.chunks(HIDDEN).try_for_each(|row| writeln!(f, "{}", line(row)))
    }
}

/// What a colour's points add to the hidden layer: when it is to move, and then when it is not.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Accumulator(pub(super) [i32; 2 * HIDDEN]);

/// The weights, added up for each mix of four classes.
pub(crate) struct Tables {
    pub(super) rows: Vec<Accumulator>,
    /// By head, for the mover and for the opponent, and by mix.
    pub(super) logits: Vec<[[i32; MIXES]; 2]>,
    biases: [i32; HIDDEN],
    outputs: [i32; HIDDEN],
}

impl Tables {
    pub(crate) fn new(Weights(weights): &Weights) -> Arc<Self> {
        let row = |&mix| {
            let weight = |pair, lane: usize| weights[(lane / HIDDEN * PAIRS + pair) * HIDDEN + lane % HIDDEN];
            Accumulator(std::array::from_fn(|lane| pairs(mix).map(|pair| weight(pair, lane)).sum()))
        };
        let logits = |head: usize| {
            let table = &weights[Weights::POLICY + head * Weights::INPUTS..];
            let logit =
                |mix, first: usize| pairs(mix).map(|pair| table[first + pair]).sum::<i32>() / (Weights::ONE / NAT);
            [0, PAIRS].map(|first| std::array::from_fn(|mix| SHAPES.mixes.get(mix).map_or(0, |&mix| logit(mix, first))))
        };
        let [biases, outputs] =
            [Weights::BIASES, Weights::OUTPUTS].map(|first| std::array::from_fn(|lane| weights[first + lane]));
        Arc::new(Self {
            rows: SHAPES.mixes.iter().map(row).collect(),
            logits: (0..Head::COUNT).map(logits).collect(),
            biases,
            outputs,
        })
    }

    pub(super) fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Tables>> = LazyLock::new(|| Tables::new(&Weights::embedded()));
        EMBEDDED.clone()
    }

    /// The mover's score.
    #[inline]
    pub(super) fn value(&self, own: &Accumulator, other: &Accumulator) -> i64 {
        let neuron = |lane: usize| (own.0[lane] + other.0[HIDDEN + lane] + self.biases[lane]).max(0);
        let sum: i64 = (0..HIDDEN).map(|lane| i64::from(neuron(lane)) * i64::from(self.outputs[lane])).sum();
        sum * i64::from(SCORE_PER_NAT) / i64::from(Weights::ONE).pow(2)
    }
}
