//! Learned weights as they are stored: a version, the network's sizes, then the weights, all as 16-bit integers.

use anyhow::{Context, Result, bail, ensure};

use super::layout::{Layout, NORM_LIMIT, Sizes};
use crate::game::Rule;

const HEADER: &[u8] = b"tengen-weights\x04\x00";

/// A weight of 1 is stored as 2 to this power.
pub(super) const WEIGHT_BITS: u32 = 11;

/// Weights with which no sum of the network can overflow.
#[derive(Clone)]
pub(crate) struct Weights {
    layout: Layout,
    numbers: Vec<i16>,
}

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

    pub(super) fn new(layout: Layout, numbers: Vec<i16>) -> Result<Self> {
        ensure!(numbers.len() == layout.len, "it has {} weights, not {}", numbers.len(), layout.len);
        let norm = |neuron: &[i16]| neuron.iter().map(|&weight| i32::from(weight).abs()).sum::<i32>();
        ensure!(
            layout.neurons().all(|neuron| norm(&numbers[neuron]) <= NORM_LIMIT << WEIGHT_BITS),
            "a neuron's weights add up to more than {NORM_LIMIT}, so its sum could overflow"
        );
        Ok(Self { layout, numbers })
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let pairs = bytes.strip_prefix(HEADER).context("it is not a file of weights of this version")?.as_chunks().0;
        let Some((sizes, numbers)) = pairs.split_first_chunk() else { bail!("it ends before its sizes") };
        let [channels, line_channels, width, depth] = sizes.map(|size| u16::from_le_bytes(size).into());
        let layout = Layout::new(Sizes { channels, line_channels, width, depth })?;
        Self::new(layout, numbers.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(super) fn numbers(&self) -> &[i16] {
        &self.numbers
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

    pub(crate) fn write(&self, path: &std::path::Path) -> Result<()> {
        let Sizes { channels, line_channels, width, depth } = self.layout.sizes;
        let sizes = [channels, line_channels, width, depth].map(|size| size as i16);
        let numbers = sizes.iter().chain(&self.numbers).flat_map(|number| number.to_le_bytes());
        let bytes: Vec<u8> = HEADER.iter().copied().chain(numbers).collect();
        crate::atomic::write_whole(path, |out| Ok(out.write_all(&bytes)?))
    }

    pub(crate) fn from_floats(layout: Layout, weights: impl Iterator<Item = f32>) -> Result<Self> {
        Self::new(layout, weights.map(|weight| (weight * (1 << WEIGHT_BITS) as f32).round() as i16).collect())
    }

    pub(crate) fn float(&self, index: usize) -> f32 {
        f32::from(self.numbers[index]) / (1 << WEIGHT_BITS) as f32
    }
}
