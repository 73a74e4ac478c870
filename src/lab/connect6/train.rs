//! Fitting the weights: a network with one hidden layer for the value, and a softmax for each of a turn's stones.

use std::array::from_fn;

use crate::connect6::shapes::{PAIRS, SHAPES, pairs};
use crate::connect6::weights::{HIDDEN, Head, Tables, Weights};
use crate::connect6::{Board, Cell, Position};
use crate::game::Point;
use crate::random::Random;

const EPOCHS: usize = 2;
const BATCH: usize = 256;
/// The first steps of Adam, for the value and for the policy.
const RATES: [f32; 2] = [0.004, 0.01];
/// Where all turns lose, the slowest is seldom a good one.
const HOPELESS: f32 = 0.02;

pub(super) struct Sample {
    pub(super) position: Position,
    /// The search's best.
    pub(super) turn: Vec<Point>,
    /// The mover's result, by TD(λ).
    pub(super) target: f32,
}

/// The weights in floating point, and their gradient over a batch.
struct Model {
    weights: Vec<f32>,
    gradient: Vec<f32>,
    /// By mix, the inputs that it has for the mover.
    inputs: Vec<Vec<usize>>,
}

pub(super) fn train<'a>(start: &Weights, samples: impl Iterator<Item = &'a Sample>, random: &mut Random) -> Weights {
    let (tables, mut samples, mut model) = (Tables::new(start), samples.collect::<Vec<_>>(), Model::new(start));
    random.shuffle(&mut samples);
    let rates = model.rates(samples.iter().take(BATCH).map(|sample| Board::new(&sample.position, &tables)));
    let (steps, mut step) = (EPOCHS * samples.len().div_ceil(BATCH), 0);
    let mut moments = vec![(0.0_f32, 0.0_f32); rates.len()];
    for _ in 0..EPOCHS {
        random.shuffle(&mut samples);
        for batch in samples.chunks(BATCH) {
            batch.iter().for_each(|sample| model.learn(sample, &tables));
            step += 1;
            let pace = (step as f32 / 100.0).min(1.0) * (1.0 - step as f32 / steps as f32);
            for (place, (mean, square)) in moments.iter_mut().enumerate() {
                let slope = std::mem::take(&mut model.gradient[place]);
                (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
                model.weights[place] -= pace * rates[place] * *mean / (square.sqrt() + 0.01);
            }
        }
    }
    Weights::from_floats(&model.weights)
}

impl Model {
    fn new(Weights(start): &Weights) -> Self {
        Self {
            weights: start.iter().map(|&weight| weight as f32 / Weights::ONE as f32).collect(),
            gradient: vec![0.0; start.len()],
            inputs: SHAPES.mixes.iter().map(|&mix| pairs(mix).collect()).collect(),
        }
    }

    /// A point's inputs.
    fn inputs(inputs: &[Vec<usize>], [own, other]: [usize; 2]) -> impl Iterator<Item = usize> {
        inputs[own].iter().copied().chain(inputs[other].iter().map(|pair| PAIRS + pair))
    }

    /// How many points have each input.
    fn counts(&self, board: &Board) -> [f32; Weights::INPUTS] {
        let mut counts = [0_u16; Weights::INPUTS];
        board
            .empty_cells()
            .for_each(|cell| Self::inputs(&self.inputs, board.mixes(cell)).for_each(|input| counts[input] += 1));
        counts.map(f32::from)
    }

    /// Each weight's learning rate. One that is added up over many points must move less.
    fn rates<'a>(&self, boards: impl Iterator<Item = Board<'a>>) -> Vec<f32> {
        let counts: Vec<_> = boards.map(|board| self.counts(&board)).collect();
        let mean = |input: usize| counts.iter().map(|counts| counts[input]).sum::<f32>() / counts.len().max(1) as f32;
        let rate = |place: usize| match place {
            ..Weights::BIASES => RATES[0] / (1.0 + mean(place / HIDDEN)),
            _ => RATES[usize::from(place >= Weights::POLICY)],
        };
        (0..self.weights.len()).map(rate).collect()
    }

    fn learn(&mut self, sample: &Sample, tables: &Tables) {
        let mut board = Board::new(&sample.position, tables);
        // The search scores no position in which both stones must block.
        if board.threats_faced() < 2 {
            self.learn_value(&board, sample.target);
        }
        for (index, &point) in sample.turn.iter().enumerate().filter(|_| sample.target > HOPELESS) {
            if board.threats_faced() == 0 {
                self.learn_stone(&board, if index == 0 { Head::FirstStone } else { board.second_head() }, point.into());
            }
            board.place(point.into(), sample.position.to_move());
        }
    }

    fn learn_value(&mut self, board: &Board, target: f32) {
        // The biases follow the inputs' rows, as those of an input that is always 1.
        let counts: Vec<_> =
            self.counts(board).into_iter().chain([1.0]).enumerate().filter(|count| count.1 > 0.0).collect();
        let rows = self.weights.as_chunks::<HIDDEN>().0;
        let sums = counts
            .iter()
            .fold([0.0; HIDDEN], |sums, &(input, count)| from_fn(|lane| sums[lane] + count * rows[input][lane]));
        let (hidden, outputs) = (sums.map(|sum: f32| sum.max(0.0)), rows[Weights::OUTPUTS / HIDDEN]);
        let logit: f32 = hidden.iter().zip(outputs).map(|(neuron, weight)| neuron * weight).sum();
        let error = 1.0 / (1.0 + (-logit).exp()) - target;
        let slopes = from_fn(|lane| if hidden[lane] > 0.0 { outputs[lane] } else { 0.0 });
        let gradient = self.gradient.as_chunks_mut::<HIDDEN>().0;
        let mut add = |row: usize, scale: f32, slopes: [f32; HIDDEN]| {
            gradient[row] = from_fn(|lane| gradient[row][lane] + scale * slopes[lane])
        };
        add(Weights::OUTPUTS / HIDDEN, error, hidden);
        counts.into_iter().for_each(|(input, count)| add(input, error * count, slopes));
    }

    fn learn_stone(&mut self, board: &Board, head: Head, best: Cell) {
        let first = Weights::POLICY + head as usize * Weights::INPUTS;
        let places = |cell| Self::inputs(&self.inputs, board.mixes(cell)).map(|input| first + input);
        let odds = |cell| places(cell).map(|place| self.weights[place]).sum::<f32>().min(60.0).exp();
        let odds: Vec<_> = board.empty_cells().map(|cell| (cell, odds(cell))).collect();
        let sum: f32 = odds.iter().map(|(_, odds)| odds).sum();
        for (cell, odds) in odds {
            let error = odds / sum - f32::from(cell == best);
            if error.abs() > 1e-4 {
                places(cell).for_each(|place| self.gradient[place] += error);
            }
        }
    }
}
