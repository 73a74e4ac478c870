//! The network in floating point, with its gradient.

use super::layers::{add_scaled, dot, rectify, through_rectifier};
use super::loss::Loss;
use super::samples::Sample;
use crate::board::Shapes;
use crate::eval::factors::{Factors, factors_of_shapes};
use crate::eval::layout::*;
use crate::eval::simd::{InstructionSet, Kernel, Simd};
use crate::game::{Color, Rule, Size};
use crate::random::Random;

const POOL_SCALE: f32 = 1.0 / (1 << POOL_SHIFT) as f32;
/// How much the doubts' loss counts beside the value's.
pub(super) const DOUBT_WEIGHT: f32 = 0.1;

/// Channels in Black's view, then in White's.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; VIEWS]);

impl Row {
    const ZERO: Self = Self([0.0; VIEWS]);
}

/// What an empty board of one size adds to the pool, and the slope of the loss by that.
struct Baseline {
    size: Size,
    points: Vec<[u16; 4]>,
    pool: Row,
    slopes: Row,
}

/// What the forward pass leaves for the backward one.
struct Forward {
    baseline: usize,
    inputs: [f32; INPUTS],
    trunk: [f32; HIDDEN],
    hidden: [f32; HIDDEN],
    value: f32,
    doubts: [f32; 2],
    /// The policy's vector, in the order of a [`Row`].
    wanted: [f32; VIEWS],
}

pub(super) struct Model {
    rule: Rule,
    policy_weight: f32,
    factors: Vec<[Factors; 2]>,
    rows: Vec<Row>,
    row_slopes: Vec<Row>,
    baselines: Vec<Baseline>,
    /// The channels of the current sample's points, and the scores of its moves.
    channels: Vec<Row>,
    logits: Vec<f32>,
}

impl Model {
    pub(super) fn new(rule: Rule, policy_weight: f32) -> Self {
        let factors: Vec<_> = factors_of_shapes(rule).collect();
        let rows = vec![Row::ZERO; factors.len()];
        let (baselines, channels, logits) = Default::default();
        Self { rule, policy_weight, factors, row_slopes: rows.clone(), rows, baselines, channels, logits }
    }

    pub(super) fn random_weights(random: &mut Random) -> Vec<f32> {
        let mut weights = vec![0.0; WEIGHT_COUNT];
        // Of the factors, only the two patterns start away from zero: the rarer ones must earn their weights.
        let patterns = 0..2 * crate::board::Pattern::ALL.len() * CHANNELS;
        let spreads =
            [(patterns, 0.2), (TRUNK.weights(), 0.08), (VALUE_HIDDEN.weights(), 0.25), (VALUE.weights(), 0.15)];
        for (range, spread) in spreads.into_iter().chain([(POLICY.weights(), 0.05), (POLICY.biases(), 0.3)]) {
            weights[range].fill_with(|| spread * (random.below(2001) as f32 / 1000.0 - 1.0));
        }
        weights
    }

    /// Adds the batch's losses to `loss`, and their slopes by each weight to `gradient`.
    pub(super) fn run(&mut self, weights: &[f32], batch: &[Sample], loss: &mut Loss, gradient: Option<&mut [f32]>) {
        InstructionSet::chosen().run(Pass { model: self, weights, batch, loss, gradient });
    }

    /// A sample's value, its doubts and its moves' scores, as logarithms.
    #[cfg(test)]
    pub(super) fn predict(&mut self, weights: &[f32], sample: &Sample) -> (f32, [f32; 2], Vec<f32>) {
        self.fold(weights);
        let Forward { value, doubts, .. } = self.forward(weights, sample);
        (value, doubts, self.logits.clone())
    }

    #[inline(always)]
    fn fold(&mut self, weights: &[f32]) {
        let factor_rows = weights[FACTOR_ROWS].as_chunks::<CHANNELS>().0;
        for (row, views) in self.rows.iter_mut().zip(&self.factors) {
            for (channels, factors) in row.0.as_chunks_mut().0.iter_mut().zip(views) {
                let mut sums = [0.0; CHANNELS];
                for &factor in factors {
                    add_scaled(&mut sums, 1.0, &factor_rows[usize::from(factor)]);
                }
                *channels = sums;
            }
        }
        self.baselines.clear();
    }

    /// Passes the slopes of the baselines to the rows, and those of the rows to the factors.
    #[inline(always)]
    fn unfold(&mut self, gradient: &mut [f32]) {
        for baseline in &self.baselines {
            for &shapes in &baseline.points {
                spread(&mut self.row_slopes, shapes, &channels(&self.rows, shapes), baseline.slopes.0);
            }
        }
        let factor_slopes = gradient[FACTOR_ROWS].as_chunks_mut::<CHANNELS>().0;
        for (row, views) in self.row_slopes.iter_mut().zip(&self.factors) {
            let slopes = std::mem::replace(row, Row::ZERO);
            for (slopes, factors) in slopes.0.as_chunks().0.iter().zip(views) {
                for &factor in factors {
                    add_scaled(&mut factor_slopes[usize::from(factor)], 1.0, slopes);
                }
            }
        }
    }

    fn baseline(&mut self, size: Size) -> usize {
        self.baselines.iter().position(|baseline| baseline.size == size).unwrap_or_else(|| {
            let points: Vec<_> =
                size.points().map(|point| Shapes::of(self.rule).ids_on_empty_board(point, size)).collect();
            let mut pool = Row::ZERO;
            points.iter().for_each(|&shapes| add_scaled(&mut pool.0, 1.0, &channels(&self.rows, shapes).0));
            self.baselines.push(Baseline { size, points, pool, slopes: Row::ZERO });
            self.baselines.len() - 1
        })
    }

    #[inline(always)]
    fn forward(&mut self, weights: &[f32], sample: &Sample) -> Forward {
        let baseline = self.baseline(sample.size);
        let mut pool = [0.0; VIEWS];
        self.channels.resize(self.channels.len().max(sample.points.len()), Row::ZERO);
        for (kept, point) in self.channels.iter_mut().zip(&sample.points) {
            *kept = channels(&self.rows, point.shapes);
            add_scaled(&mut pool, 1.0, &kept.0);
        }
        add_scaled(&mut pool, -1.0, &self.baselines[baseline].pool.0);

        let mut inputs = [0.0; INPUTS];
        inputs[..VIEWS].copy_from_slice(&turned(pool, sample.mover).map(|sum| sum * POOL_SCALE));
        inputs[VIEWS..].copy_from_slice(&sample.inputs.map(f32::from));
        let trunk = rectify(TRUNK.forward(weights, &inputs));
        let hidden = rectify(VALUE_HIDDEN.forward(weights, &trunk));
        let [value] = VALUE.forward(weights, &hidden);
        let doubts = DOUBTS.forward(weights, &hidden);

        let wanted = turned(POLICY.forward(weights, &trunk), sample.mover);
        self.logits.clear();
        for (point, channels) in sample.points[..sample.moves].iter().zip(&self.channels) {
            let biases: f32 = point.biases.iter().map(|&bias| weights[POLICY_BIASES.start + usize::from(bias)]).sum();
            self.logits.push(dot(&wanted, &channels.0) + biases);
        }
        Forward { baseline, inputs, trunk, hidden, value, doubts, wanted }
    }

    /// `self.logits` must hold the policy's slopes.
    #[inline(always)]
    fn backward(
        &mut self,
        weights: &[f32],
        gradient: &mut [f32],
        sample: &Sample,
        forward: &Forward,
        value_slope: f32,
        doubt_slopes: [f32; 2],
    ) {
        let Forward { baseline, inputs, trunk, hidden, wanted, .. } = forward;
        let mut wanted_slopes = [0.0; VIEWS];
        for ((slope, point), channels) in self.logits.iter_mut().zip(&sample.points).zip(&self.channels) {
            *slope *= self.policy_weight;
            add_scaled(&mut wanted_slopes, *slope, &channels.0);
            point.biases.iter().for_each(|&bias| gradient[POLICY_BIASES.start + usize::from(bias)] += *slope);
        }

        let mut hidden_slopes = VALUE.backward(weights, gradient, hidden, &[value_slope]);
        let doubt_slopes = doubt_slopes.map(|slope| slope * DOUBT_WEIGHT);
        add_scaled(&mut hidden_slopes, 1.0, &DOUBTS.backward(weights, gradient, hidden, &doubt_slopes));
        let hidden_slopes = through_rectifier(hidden_slopes, hidden);
        let mut trunk_slopes = VALUE_HIDDEN.backward(weights, gradient, trunk, &hidden_slopes);
        add_scaled(
            &mut trunk_slopes,
            1.0,
            &POLICY.backward(weights, gradient, trunk, &turned(wanted_slopes, sample.mover)),
        );
        let input_slopes = TRUNK.backward(weights, gradient, inputs, &through_rectifier(trunk_slopes, trunk));
        let pool_slopes = turned(std::array::from_fn(|index| input_slopes[index] * POOL_SCALE), sample.mover);

        add_scaled(&mut self.baselines[*baseline].slopes.0, -1.0, &pool_slopes);
        for (index, (point, channels)) in sample.points.iter().zip(&self.channels).enumerate() {
            let mut slopes = pool_slopes;
            add_scaled(&mut slopes, self.logits.get(index).copied().unwrap_or(0.0), wanted);
            spread(&mut self.row_slopes, point.shapes, channels, slopes);
        }
    }
}

/// One batch, as a kernel so that its loops get the widest registers.
struct Pass<'a> {
    model: &'a mut Model,
    weights: &'a [f32],
    batch: &'a [Sample],
    loss: &'a mut Loss,
    gradient: Option<&'a mut [f32]>,
}

impl Kernel for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Self { model, weights, batch, loss, mut gradient } = self;
        model.fold(weights);
        for sample in batch {
            let forward = model.forward(weights, sample);
            let value_slope = loss.add_value(forward.value, sample.target);
            // The value is taken as given here: it must not move to make the doubts come true.
            let doubt_slopes = loss.add_doubts(forward.doubts, sample.score - forward.value);
            loss.add_policy(&mut model.logits);
            if let Some(gradient) = &mut gradient {
                model.backward(weights, gradient, sample, &forward, value_slope, doubt_slopes);
            }
        }
        if let Some(gradient) = gradient {
            model.unfold(gradient);
        }
    }
}

/// Black's view first becomes the mover's view first, and the other way round.
#[inline(always)]
fn turned(mut views: [f32; VIEWS], mover: Color) -> [f32; VIEWS] {
    let (first, second) = views.split_at_mut(CHANNELS);
    if mover == Color::White {
        first.swap_with_slice(second);
    }
    views
}

#[inline(always)]
fn channels(rows: &[Row], [a, b, c, d]: [u16; 4]) -> Row {
    let [a, b, c, d] = [&rows[usize::from(a)], &rows[usize::from(b)], &rows[usize::from(c)], &rows[usize::from(d)]];
    let mut channels = Row::ZERO;
    for (index, channel) in channels.0.iter_mut().enumerate() {
        *channel = ((a.0[index] + b.0[index]) + (c.0[index] + d.0[index])).clamp(0.0, CEILING.into());
    }
    channels
}

/// Passes the slopes of a point's channels back through the clamp to its four rows.
#[inline(always)]
fn spread(row_slopes: &mut [Row], shapes: [u16; 4], channels: &Row, mut slopes: [f32; VIEWS]) {
    for (index, slope) in slopes.iter_mut().enumerate() {
        let is_free = (channels.0[index] > 0.0) & (channels.0[index] < CEILING.into());
        *slope = f32::from_bits(slope.to_bits() & u32::from(is_free).wrapping_neg());
    }
    for shape in shapes {
        add_scaled(&mut row_slopes[usize::from(shape)].0, 1.0, &slopes);
    }
}
