//! How wrong a prediction is.

/// A search that moves the value further, as a proof does, counts as moving it by this many nats.
const MAX_CHANGE: f32 = 3.0;

/// Sums over some positions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Loss {
    pub(super) value: f64,
    pub(super) policy: f64,
    pub(super) doubts: f64,
    positions: u32,
    choices: u32,
    best_first: u32,
}

impl Loss {
    /// Adds the cross-entropy of a value, and returns its derivative by the logit.
    pub(super) fn add_value(&mut self, logit: f32, target: f32) -> f32 {
        self.value += f64::from(logit.max(0.0) - logit * target + (-logit.abs()).exp().ln_1p());
        self.positions += 1;
        1.0 / (1.0 + (-logit).exp()) - target
    }

    /// Adds the Poisson losses of a risk and a promise, which are least at the means, and returns their derivatives by
    /// the logarithms. `change` is what the search added to the value.
    pub(super) fn add_doubts(&mut self, [risk, promise]: [f32; 2], change: f32) -> [f32; 2] {
        [(risk, -change), (promise, change)].map(|(logarithm, change)| {
            let (doubt, change) = (logarithm.min(MAX_CHANGE).exp(), change.clamp(0.0, MAX_CHANGE));
            self.doubts += f64::from(doubt - change * logarithm);
            doubt - change
        })
    }

    /// Adds the cross-entropy of move scores whose first is the best move, and turns them into its derivatives.
    #[inline(always)]
    pub(super) fn add_policy(&mut self, logits: &mut [f32]) {
        let Some(&best) = logits.first() else { return };
        let highest = logits.iter().copied().fold(best, f32::max);
        logits.iter_mut().for_each(|logit| *logit = (*logit - highest).max(-30.0).exp());
        let sum: f32 = logits.iter().sum();
        logits.iter_mut().for_each(|logit| *logit /= sum);
        logits[0] -= 1.0;
        self.policy += f64::from(sum.ln() + highest - best);
        self.choices += 1;
        self.best_first += u32::from(best == highest);
    }
}

impl std::fmt::Display for Loss {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (positions, choices) = (f64::from(self.positions.max(1)), f64::from(self.choices.max(1)));
        let (value, policy, best_first) =
            (self.value / positions, self.policy / choices, f64::from(self.best_first) / choices);
        let doubts = self.doubts / positions;
        write!(
            f,
            "value {value:.4}, doubts {doubts:.4}, policy {policy:.4}, best move first {:.1}%",
            100.0 * best_first
        )
    }
}
