//! Fitting the weights: a logistic regression for the value, and a softmax for each of a turn's stones.

use crate::connect6::shapes::Code;
use crate::connect6::weights::{Head, Weights};
use crate::connect6::{Board, Cell, Position};
use crate::eval::SCORE_PER_NAT;
use crate::game::Point;
use crate::random::Random;

const PER_NAT: f32 = (SCORE_PER_NAT * Weights::PER_SCORE) as f32;
const EPOCHS: usize = 4;
const BATCH: usize = 64;
/// The first steps of Adam, in nats. A value's weight is added up over many points, so it must move less.
const RATES: [f32; 2] = [0.0006, 0.01];
/// Where all turns lose, the slowest is seldom a good one.
const HOPELESS: f32 = 0.03;

pub(super) struct Sample {
    pub(super) position: Position,
    /// The search's best.
    pub(super) turn: Vec<Point>,
    /// The mover's result, by TD(λ).
    pub(super) target: f32,
}

fn places(head: Head, (_, own, other): (Cell, Code, Code)) -> impl Iterator<Item = usize> {
    Weights::places(head, true, own).chain(Weights::places(head, false, other))
}

pub(super) fn train<'a>(start: &Weights, samples: impl Iterator<Item = &'a Sample>, random: &mut Random) -> Weights {
    let mut weights: Vec<_> = start.0.iter().map(|&weight| f32::from(weight) / PER_NAT).collect();
    let (mut samples, mut moments) = (samples.collect::<Vec<_>>(), vec![(0.0_f32, 0.0_f32); weights.len()]);
    let (steps, mut step) = (EPOCHS * samples.len().div_ceil(BATCH), 0);
    for _ in 0..EPOCHS {
        random.shuffle(&mut samples);
        for batch in samples.chunks(BATCH) {
            let mut gradient = vec![0.0; weights.len()];
            batch.iter().for_each(|sample| add_gradient(sample, &weights, &mut gradient, random));
            step += 1;
            let pace = (step as f32 / 100.0).min(1.0) * (1.0 - step as f32 / steps as f32);
            for (place, ((weight, slope), (mean, square))) in
                weights.iter_mut().zip(gradient).zip(&mut moments).enumerate()
            {
                (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
                *weight -= pace * RATES[usize::from(place >= Weights::VALUES)] * *mean / (square.sqrt() + 0.05);
            }
        }
    }
    Weights(weights.iter().map(|weight| (weight * PER_NAT).round() as i16).collect())
}

fn add_gradient(sample: &Sample, weights: &[f32], gradient: &mut [f32], random: &mut Random) {
    let mut board = Board::new(&sample.position);
    if board.is_leaf() {
        let active: Vec<_> =
            board.points().flat_map(|point| places(Head::Value, point)).chain([Weights::TEMPO]).collect();
        let error = 1.0 / (1.0 + (-active.iter().map(|&place| weights[place]).sum::<f32>()).exp()) - sample.target;
        active.into_iter().for_each(|place| gradient[place] += error);
    }
    // Either stone may have come first, unless one was forced.
    let mut turn = sample.turn.clone();
    if !board.is_threatened() {
        random.shuffle(&mut turn);
    }
    for (head, point) in
        [Head::FirstStone, Head::SecondStone].into_iter().zip(turn).filter(|_| sample.target > HOPELESS)
    {
        if !board.is_threatened() {
            let odds: Vec<_> = board
                .points()
                .map(|point| places(head, point).map(|place| weights[place]).sum::<f32>().min(60.0).exp())
                .collect();
            let sum: f32 = odds.iter().sum();
            for (each, odds) in board.points().zip(odds) {
                let error = odds / sum - f32::from(each.0 == point.into());
                places(head, each).for_each(|place| gradient[place] += error);
            }
        }
        board.place(point.into(), sample.position.to_move());
    }
}
