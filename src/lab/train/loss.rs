//! How wrong a prediction is.

use std::fmt;
use std::ops::AddAssign;

use super::dense::FloatSignals;
use super::samples::Labels;
use crate::eval::layout::ValueOutput;

/// A search that moves the value further, as a proof does, counts as moving it by this many nats.
const MAX_CHANGE: f32 = 3.0;
/// A move this many nats under the best is taken to have no chance, which spares most of the policy's work.
const NEGLIGIBLE: f32 = 10.0;

/// How much each loss counts beside the value's.
#[derive(Clone, Copy)]
pub(super) struct LossWeights {
    pub(super) policy: f32,
    pub(super) uncertainty: f32,
    pub(super) draw: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mean {
    pub(super) sum: f64,
    count: u64,
}

impl Mean {
    #[inline(always)]
    fn add(&mut self, value: f32) {
        *self += Self { sum: value.into(), count: 1 };
    }

    fn get(self) -> f64 {
        self.sum / self.count.max(1) as f64
    }
}

impl AddAssign for Mean {
    fn add_assign(&mut self, other: Self) {
        (self.sum, self.count) = (self.sum + other.sum, self.count + other.count);
    }
}

/// Means over some positions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Loss {
    pub(super) value: Mean,
    pub(super) uncertainty: Mean,
    pub(super) draw: Mean,
    pub(super) policy: Mean,
    best_first: Mean,
}

impl Loss {
    /// Adds the losses of the value head's outputs, and sets their gradient.
    #[inline(always)]
    pub(super) fn add_outputs(
        &mut self,
        FloatSignals { values, gradient }: &mut FloatSignals,
        labels: &Labels,
        shares: LossWeights,
    ) {
        let value = values[ValueOutput::Value as usize];
        gradient[ValueOutput::Value as usize] = cross_entropy(value, labels.value, &mut self.value);
        if let Some(is_draw) = labels.is_draw {
            let draw = ValueOutput::Draw as usize;
            gradient[draw] = shares.draw * cross_entropy(values[draw], is_draw.into(), &mut self.draw);
        }
        // Poisson losses, which are least at the means. The value is taken as given: it must not move to fit them.
        let change = labels.score - value;
        for (output, change) in [(ValueOutput::Downside as usize, -change), (ValueOutput::Upside as usize, change)] {
            let (mean, change) = (values[output].min(MAX_CHANGE).exp(), change.clamp(0.0, MAX_CHANGE));
            self.uncertainty.add(mean - change * values[output]);
            gradient[output] = shares.uncertainty * (mean - change);
        }
    }

    /// Adds the cross-entropy of move scores that begin with those of the labels' moves, and turns them into its gradient.
    #[inline(always)]
    pub(super) fn add_policy(&mut self, logits: &mut [f32], labels: &Labels, shares: LossWeights) {
        let Some(&best) = logits.first() else { return };
        let highest = logits.iter().copied().fold(best, |highest, logit| if logit > highest { logit } else { highest });
        let expected: f32 = labels.policy.iter().zip(&*logits).map(|(&(_, chance), logit)| chance * logit).sum();
        let mut sum = 0.0;
        for logit in &mut *logits {
            *logit = if *logit > highest - NEGLIGIBLE { (*logit - highest).exp() } else { 0.0 };
            sum += *logit;
        }
        let share = shares.policy;
        logits.iter_mut().for_each(|logit| *logit *= share / sum);
        logits.iter_mut().zip(&labels.policy).for_each(|(logit, (_, chance))| *logit -= share * chance);
        self.policy.add(sum.ln() + highest - expected);
        self.best_first.add((best == highest).into());
    }
}

/// Adds the loss of a logit to `mean`, and returns its derivative.
#[inline(always)]
fn cross_entropy(logit: f32, target: f32, mean: &mut Mean) -> f32 {
    let chance = 1.0 / (1.0 + (-logit).exp());
    mean.add(logit * (1.0 - target) - chance.ln());
    chance - target
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.uncertainty += other.uncertainty;
        self.draw += other.draw;
        self.policy += other.policy;
        self.best_first += other.best_first;
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [value, uncertainty, draw, policy, best_first] =
            [self.value, self.uncertainty, self.draw, self.policy, self.best_first].map(Mean::get);
        write!(f, "value {value:.4}, uncertainty {uncertainty:.4}, draw {draw:.4}, policy {policy:.4}, ")?;
        write!(f, "best move first {:.1}%", 100.0 * best_first)
    }
}
