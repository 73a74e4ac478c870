//! One thread's part of a batch.

use super::lanes::{Floats, Lanes};
use super::loss::{Loss, LossWeights};
use super::model::Model;
use super::samples::{Labeller, for_each_sample};
use crate::eval::layout::Layout;
use crate::eval::simd::InstructionSet;
use crate::game::Rule;
use crate::lab::shard::{Header, ShardGame};

pub(super) struct BatchWorker<'a> {
    layout: &'a Layout,
    targets: Labeller,
    shares: LossWeights,
    rounds: bool,
    /// Made when a game of the rule first comes up.
    models: [Option<Model>; Rule::ALL.len()],
    /// Of the last run.
    pub(super) gradient: Floats,
}

impl<'a> BatchWorker<'a> {
    pub(super) fn new(layout: &'a Layout, targets: Labeller, shares: LossWeights, rounds: bool) -> Self {
        Self { layout, targets, shares, rounds, models: Default::default(), gradient: Floats::zeros(layout.len) }
    }

    /// The losses on some games. If it `learns`, it also works out their gradient.
    pub(super) fn run<'g>(
        &mut self,
        weights: &Floats,
        games: impl Iterator<Item = &'g (&'g ShardGame, Header)>,
        learns: bool,
    ) -> Loss {
        let mut loss = Loss::default();
        let instructions = InstructionSet::chosen();
        self.gradient.0.fill(Lanes::ZERO);
        for &(game, header) in games {
            let model = self.models[header.rule as usize]
                .get_or_insert_with(|| Model::new(header.rule, self.layout, self.rounds));
            instructions.compile(
                #[inline(always)]
                || model.points.begin_game(weights, header.size),
            );
            for_each_sample(game, header, self.targets, |board, labels| {
                instructions.compile(
                    #[inline(always)]
                    || {
                        model.forward(weights, board, labels);
                        model.measure(labels, self.shares, &mut loss);
                        if learns {
                            model.backward(weights, &mut self.gradient, board);
                        }
                    },
                );
            });
            instructions.compile(
                #[inline(always)]
                || model.points.end_game(weights, &mut self.gradient),
            );
        }
        for model in self.models.iter_mut().flatten() {
            instructions.compile(
                #[inline(always)]
                || model.points.end_batch(&mut self.gradient),
            );
        }
        loss
    }
}
