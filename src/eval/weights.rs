//! Learned weights as they are stored: a version, then 16-bit integers.

use anyhow::{Context, Result, ensure};

use super::layout::WEIGHT_COUNT;
use crate::game::Rule;

const HEADER: &[u8] = b"tengen-weights\x02\x00";

/// A weight of 1 is stored as 2 to this power.
pub(super) const WEIGHT_BITS: u32 = 11;

pub(crate) struct Weights(pub(super) Vec<i16>);

impl Weights {
    /// The weights that the rule is played with.
    pub(crate) fn of(rule: Rule) -> Self {
        #[cfg(feature = "lab")]
        if let Ok(Some(weights)) = Self::on_trial() {
            return weights;
        }
        let bytes: &[u8] = match rule {
            Rule::Freestyle | Rule::Standard => include_bytes!("weights/freestyle.bin"),
            Rule::Renju => include_bytes!("weights/renju.bin"),
            Rule::Caro | Rule::CaroOverline => include_bytes!("weights/caro.bin"),
        };
        Self::from_bytes(bytes).expect("the embedded weights are whole")
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let numbers = bytes.strip_prefix(HEADER).context("it is not a file of weights of this version")?;
        ensure!(
            numbers.len() == 2 * WEIGHT_COUNT,
            "it has {} bytes of weights, not {}",
            numbers.len(),
            2 * WEIGHT_COUNT
        );
        Ok(Self(numbers.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()))
    }
}

#[cfg(feature = "lab")]
impl Weights {
    /// The file named by `TENGEN_WEIGHTS`, which lets new weights play without a new build.
    pub(crate) fn on_trial() -> Result<Option<Self>> {
        std::env::var_os("TENGEN_WEIGHTS").map(|path| Self::read(path.as_ref()).context("TENGEN_WEIGHTS")).transpose()
    }

    pub(crate) fn read(path: &std::path::Path) -> Result<Self> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::from_bytes(&bytes).with_context(|| path.display().to_string())
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        HEADER.iter().copied().chain(self.0.iter().flat_map(|weight| weight.to_le_bytes())).collect()
    }

    pub(crate) fn from_floats(weights: &[f32]) -> Self {
        Self(weights.iter().map(|weight| (weight * (1 << WEIGHT_BITS) as f32).round() as i16).collect())
    }

    pub(crate) fn to_floats(&self) -> Vec<f32> {
        self.0.iter().map(|&weight| f32::from(weight) / (1 << WEIGHT_BITS) as f32).collect()
    }
}
