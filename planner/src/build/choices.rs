//! Best-first search over the decisions of a procedure that is written as straight-line code.
//!
//! A run takes the cheapest option at each decision after a given prefix. Every option that it passes over becomes
//! the prefix of a later run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Bounds the time that one question takes.
const MAX_RUNS: usize = 900;
/// An outcome this much dearer than the best is of no interest.
pub(super) const COST_WINDOW: f32 = 1.6;
/// How much of a run's own penalties its neighbours are expected to share.
const INHERITED_PENALTY: f32 = 0.6;
const FAILURE_PENALTY: f32 = 1.5;

#[derive(Default)]
pub(super) struct Chooser {
    prefix: Vec<u8>,
    taken: Vec<u8>,
    /// For each option passed over: its decision, its rank, and how much dearer it is.
    alternatives: Vec<(usize, u8, f32)>,
    pub cost: f32,
    /// The part of the cost that the search could not foresee.
    penalty: f32,
}

impl Chooser {
    /// `None` if there is no option.
    pub fn choose<T>(&mut self, options: impl IntoIterator<Item = (T, f32)>) -> Option<T> {
        let mut options: Vec<_> = options.into_iter().collect();
        options.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (decision, cheapest) = (self.taken.len(), options.first()?.1);
        let rank = self.prefix.get(decision).copied().unwrap_or(0);
        if decision >= self.prefix.len() {
            let others = options.iter().zip(0..=u8::MAX).skip(1);
            self.alternatives.extend(others.map(|((_, cost), rank)| (decision, rank, cost - cheapest)));
        }
        self.taken.push(rank);
        let (option, cost) = options.into_iter().nth(rank.into())?;
        self.cost += cost;
        Some(option)
    }

    pub fn decide(&mut self, yes_cost: f32, no_cost: f32) -> bool {
        self.choose([(true, yes_cost), (false, no_cost)]).unwrap_or_default()
    }

    pub fn penalize(&mut self, cost: f32) {
        self.cost += cost;
        self.penalty += cost;
    }
}

/// The outcomes within [`COST_WINDOW`] of the best, cheapest first.
pub(super) fn search<T>(mut run: impl FnMut(&mut Chooser) -> Option<T>) -> Vec<(T, f32)> {
    let (mut queue, mut outcomes, mut best) = (BinaryHeap::from([Reverse((0, 0, Vec::new()))]), Vec::new(), f32::MAX);
    let to_key = |cost: f32| (cost * 1000.0) as i32;
    for _ in 0..MAX_RUNS {
        let Some(Reverse((priority, _, prefix))) = queue.pop() else { break };
        if priority as f32 / 1000.0 > best + COST_WINDOW {
            break;
        }
        let mut chooser = Chooser { prefix, ..Chooser::default() };
        let outcome = run(&mut chooser);
        let penalty = chooser.penalty + if outcome.is_none() { FAILURE_PENALTY } else { 0.0 };
        let expected = chooser.cost - chooser.penalty + INHERITED_PENALTY * penalty;
        if let Some(outcome) = outcome {
            best = best.min(chooser.cost);
            outcomes.push((outcome, chooser.cost));
        }
        for (decision, rank, extra) in chooser.alternatives {
            // Another first decision has nothing in common with this run.
            let expected = if decision == 0 { extra } else { expected + extra };
            if expected <= best + COST_WINDOW {
                queue.push(Reverse((to_key(expected), decision, [&chooser.taken[..decision], &[rank]].concat())));
            }
        }
    }
    outcomes.retain(|(_, cost)| *cost <= best + COST_WINDOW);
    outcomes.sort_by(|a, b| a.1.total_cmp(&b.1));
    outcomes
}
