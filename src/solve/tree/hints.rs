//! The strategies that won in positions like one that is still open.

use crate::solve::strategy::Strategy;

/// The most that wait to be tried, besides those that are sure to win.
const MAX_WAITING: usize = 3;

#[derive(Default)]
pub(super) struct Hints {
    /// The one from the most similar position. If it fails, its first move is still worth a try.
    pub(super) first: Option<Strategy>,
    /// Those that have not been tried here, the likeliest first.
    pub(super) waiting: Vec<Strategy>,
}

/// How likely a strategy that won against one reply is to win against another.
#[derive(Clone, Copy)]
pub(super) enum Promise {
    /// The other reply lies outside its zone.
    Sure,
    /// It does not need the other reply's point, and the first hint does.
    BetterThanFirst,
    Fair,
}

impl Hints {
    pub(super) fn new(first: Option<Strategy>) -> Self {
        Self { waiting: first.iter().cloned().collect(), first }
    }

    pub(super) fn add(&mut self, strategy: &Strategy, promise: Promise) {
        let place = match promise {
            Promise::Sure => {
                self.waiting.retain(|other| other != strategy);
                Some(0)
            }
            _ if self.waiting.len() >= MAX_WAITING || self.waiting.contains(strategy) => return,
            Promise::BetterThanFirst => self.waiting.iter().position(|other| Some(other) == self.first.as_ref()),
            Promise::Fair => None,
        };
        self.waiting.insert(place.unwrap_or(self.waiting.len()), strategy.clone());
    }
}
