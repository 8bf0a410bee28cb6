//! Best-first search among shapes.

use rustc_hash::FxHashSet;

use super::QueryShape;
use super::context::SearchContext;
use super::moves::Neighbourhood;

const MAX_EXPANSIONS: usize = 24;
/// A shape this far behind the best is not worth keeping.
const PRUNING_MARGIN: f32 = 14.0;

/// Goes on until the `width` best have no better neighbour. Each of `starts` is looked around, however poor.
pub(super) fn search(
    context: &SearchContext,
    parts: &Neighbourhood,
    starts: &[QueryShape],
    width: usize,
    score: &mut dyn FnMut(&QueryShape) -> f32,
) -> Vec<(QueryShape, f32)> {
    let (mut seen, mut found, mut best) = (FxHashSet::default(), Vec::<(QueryShape, f32)>::new(), f32::MIN);
    let mut consider = |mut shape: QueryShape, found: &mut Vec<_>| {
        if context.normalize(&mut shape) && !seen.contains(&shape) {
            let value = score(&shape);
            best = best.max(value);
            seen.insert(shape.clone());
            found.extend((value > best - PRUNING_MARGIN).then_some((shape, value)));
        }
    };
    parts.seeds().chain(starts.iter().cloned()).for_each(|seed| consider(seed, &mut found));
    let mut expanded = Vec::new();
    for round in 0..MAX_EXPANSIONS {
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        let leader = || found.iter().take(width).map(|(shape, _)| shape).find(|one| !expanded.contains(*one));
        let Some(next) = starts.get(round).or_else(leader).cloned() else { break };
        parts.around(context, &next, &mut |neighbour| consider(neighbour, &mut found));
        expanded.push(next);
    }
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    found
}
