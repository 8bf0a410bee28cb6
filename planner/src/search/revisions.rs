//! How well the model's queries suit the question, and which changes to them would suit it better.

use rowcall_schema::Naming;
use rustc_hash::FxHashMap;

use super::best_first::search;
use super::facts::Fact;
use super::inheritance::Inheritance;
use super::moves::Neighbourhood;
use super::{Gap, QueryShape, SearchContext, Weights};
use crate::follow_up::Turn;
use crate::repair::Repair;

/// What it is worth to a shape that every query of the model's made one of its decisions, or that none did.
const AGREEMENT_WEIGHT: f32 = 0.7;
const EXCLUSION_PENALTY: f32 = 100.0;
const SEARCH_WIDTH: usize = 3;
const MAX_PREDICTIONS: usize = 6;
const MAX_STARTS: usize = 4;
const MIN_LOG_PROBABILITY: f32 = -16.0;
/// A revision this far behind the best shape could not win the vote.
const REVISION_MARGIN: f32 = 4.0;

#[derive(Debug, Clone, Copy)]
pub struct ShapeScore {
    /// Among all the shapes that were considered, by the question's words alone.
    pub log_probability: f32,
    /// Columns that it uses and the question does not name.
    pub unsaid: usize,
    /// Its decisions that the model did not make, each by the share of the model's queries that lack it.
    pub novelty: f32,
    /// The same for the model's decisions that it lacks.
    pub omissions: f32,
    /// Parts of the query that its shape lacks.
    pub losses: usize,
    /// Names and values in the question that it has no use for.
    pub unused: usize,
}

pub struct Revision {
    pub sql: String,
    /// Which of the written queries it is nearest to.
    pub of: Option<usize>,
    /// Those with the very same shape. One that gives other rows does something that its shape hides.
    pub restates: Vec<usize>,
    pub changes: Vec<Repair>,
    pub shape_score: ShapeScore,
}

/// The queries that a survey starts from.
#[derive(Clone, Copy, Default)]
pub struct SearchSeeds<'a> {
    /// The model's, each with its share of the model's belief.
    pub written: &'a [(&'a str, f32)],
    /// Those confirmed for questions like this one.
    pub recalled: &'a [&'a str],
    /// The planner's. They are scored, and the search does not start from them.
    pub planned: &'a [&'a str],
    pub earlier: Option<&'a Turn>,
}

pub struct SearchResult {
    pub written: Vec<ShapeScore>,
    pub recalled: Vec<ShapeScore>,
    pub planned: Vec<ShapeScore>,
    pub revisions: Vec<Revision>,
    pub gaps: Vec<Gap>,
}

impl Default for ShapeScore {
    fn default() -> Self {
        Self { log_probability: MIN_LOG_PROBABILITY, unsaid: 0, novelty: 0.0, omissions: 0.0, losses: 1, unused: 0 }
    }
}

impl SearchContext<'_> {
    pub fn search_revisions(mut self, weights: &Weights, known: SearchSeeds, max_revisions: usize) -> SearchResult {
        let (SearchSeeds { written, recalled, planned, earlier }, gaps) = (known, self.gaps(weights));
        let inheritance = earlier.and_then(|turn| Inheritance::of(&mut self, turn));
        let recalled: Vec<_> = recalled.iter().map(|sql| self.lift(sql)).collect();
        let lifted: Vec<_> = written.iter().map(|(sql, _)| self.lift(sql)).collect();
        let planned: Vec<_> = planned.iter().map(|sql| self.lift(sql)).collect();
        let shapes = || lifted.iter().enumerate().filter_map(|(index, one)| Some((index, &one.as_ref()?.0)));
        let mut shares = FxHashMap::<Fact, f32>::default();
        for (index, shape) in shapes() {
            self.decisions(shape).into_iter().for_each(|fact| *shares.entry(fact).or_default() += written[index].1);
        }
        let mut scores = FxHashMap::<Fact, (f32, f32)>::default();
        // By the question's words, and by what the model wrote.
        let mut score = |shape: &QueryShape| {
            let mut sums = (0.0, 0.0);
            self.facts(shape, &mut |fact| {
                let (own, agreement) = *scores.entry(fact).or_insert_with(|| {
                    let is_weighed = fact.is_decision() && !shares.is_empty();
                    let agreement = if is_weighed {
                        AGREEMENT_WEIGHT * (2.0 * shares.get(&fact).unwrap_or(&0.0) - 1.0)
                    } else {
                        0.0
                    };
                    let own = weights.sum(|add| self.features(fact, add));
                    (inheritance.as_ref().map_or(own, |inheritance| inheritance.score(fact, own)), agreement)
                });
                sums = (sums.0 + own, sums.1 + agreement);
            });
            sums
        };

        let others =
            || inheritance.iter().map(|one| &one.shape).chain(recalled.iter().flatten().map(|(shape, _)| shape));
        let parts = Neighbourhood::new(&self, shapes().map(|(_, shape)| shape).chain(others()));
        let mut starts: Vec<_> = shapes().map(|(_, shape)| shape.clone()).collect();
        starts.dedup();
        starts.truncate(MAX_STARTS);
        // No rows can be the right answer, so a value that the user named and the model tested must stay.
        let named = starts
            .first()
            .iter()
            .flat_map(|first| &first.predicates)
            .map(|predicate| self.insisted_on(predicate))
            .collect::<Vec<_>>();
        // So must an order that the user asked for.
        let is_sorted = starts.first().is_some_and(|first| first.order.is_some())
            && self.words.iter().any(|word| matches!(&*word.plain, "UP" | "DOWN"));
        let keeps_values = |shape: &QueryShape| {
            named.iter().all(|words| *words == 0 || words & self.values_used(shape) != 0)
                && (shape.order.is_some() || !is_sorted)
        };
        starts.extend(others().cloned());
        let mut plain_scores = Vec::new();
        let found = search(&self, &parts, &starts, SEARCH_WIDTH, &mut |shape| {
            let (own, agreement) = score(shape);
            let own = if keeps_values(shape) { own } else { own - EXCLUSION_PENALTY };
            plain_scores.push(own);
            own + agreement
        });
        let top = plain_scores.iter().copied().fold(f32::MIN, f32::max);
        let log_total = top + plain_scores.iter().map(|score| (score - top).exp()).sum::<f32>().ln();

        let mut score_shape = |shape: &QueryShape, losses: usize| {
            let (decisions, mut unused, mut unsaid) = (self.decisions(shape), 0, 0);
            self.facts(shape, &mut |fact| match fact {
                Fact::UnusedWord(_) | Fact::UnusedConstant(_) => unused += 1,
                Fact::Unsaid(count) => unsaid = count,
                _ => {}
            });
            ShapeScore {
                log_probability: (score(shape).0 - log_total).clamp(MIN_LOG_PROBABILITY, 0.0),
                unsaid,
                novelty: decisions.iter().map(|fact| 1.0 - shares.get(fact).unwrap_or(&0.0)).sum(),
                omissions: shares.iter().filter(|(fact, _)| !decisions.contains(fact)).map(|(_, share)| share).sum(),
                losses,
                unused,
            }
        };
        // The model may know of a join that the graph lacks, and no revision could keep it.
        let unjoined = shapes().filter(|(_, shape)| self.main_from(shape).is_none() && !shape.also_from.is_empty());
        let max_revisions =
            if unjoined.map(|(index, _)| written[index].1).sum::<f32>() > 0.5 { 0 } else { max_revisions };
        let promising = found.iter().take_while(|(_, score)| *score > found[0].1 - REVISION_MARGIN).take(max_revisions);
        let revisions = promising.filter(|(shape, _)| keeps_values(shape)).filter_map(|(shape, _)| {
            let changes = shapes().map(|(index, base)| (index, self.changes(base, shape)));
            let nearest = changes.min_by_key(|(_, changes)| changes.len());
            let (of, changes) = nearest.map_or_else(
                || (None, self.changes(&QueryShape::default(), shape)),
                |(of, changes)| (Some(of), changes),
            );
            let restates = shapes().filter(|(_, own)| *own == shape).map(|(index, _)| index).collect();
            Some(Revision { sql: self.render(shape)?, of, restates, changes, shape_score: score_shape(shape, 0) })
        });
        let revisions = revisions.collect();
        let [written, recalled, planned] = [&lifted, &recalled, &planned].map(|all| {
            let each = all.iter().map(|one| one.as_ref().map(|(shape, losses)| score_shape(shape, *losses)));
            each.map(Option::unwrap_or_default).collect()
        });
        SearchResult { written, recalled, planned, revisions, gaps }
    }

    /// The likeliest queries by the question's words alone, each with its probability.
    pub fn predict_queries(
        mut self,
        weights: &Weights,
        display_names: &Naming,
        earlier: Option<&Turn>,
    ) -> Vec<(String, f32)> {
        self.display_names = display_names.clone();
        let revisions = self
            .search_revisions(weights, SearchSeeds { earlier, ..SearchSeeds::default() }, MAX_PREDICTIONS)
            .revisions;
        revisions.into_iter().map(|one| (one.sql + ";", one.shape_score.log_probability.exp())).collect()
    }

    fn decisions(&self, shape: &QueryShape) -> Vec<Fact> {
        let mut decisions = Vec::new();
        self.facts(shape, &mut |fact| {
            if fact.is_decision() && !decisions.contains(&fact) {
                decisions.push(fact);
            }
        });
        decisions
    }
}
