//! Builds plans from a question's analysis.
//!
//! Structure comes from the words. What they leave open (which table is the fact, which column a word means, which
//! path and which date) is a decision with a cost, and a search finds the cheapest sets of decisions.

mod binding;
mod builder;
mod choices;
mod comparisons;
mod completion;
mod conditions;
mod dimensions;
mod durations;
mod edit;
mod items;
mod lattice;
mod listing;
mod measures;
mod phrases;
mod ranking;
mod ratios;
mod time;

use rowcall_schema::SchemaContext;
use rowcall_sql::TableId;

use crate::analysis::QuestionAnalysis;
use crate::analysis::term::Term;
use crate::plan::QueryPlan;
use binding::PathCache;
use builder::Builder;
pub use lattice::Evidence;
use lattice::RootLattice;

const MAX_ROOTS: usize = 16;
/// A base table is preferred to a report view.
const VIEW_COST: f32 = 1.0;
/// For a follow-up that reads another table than the last plan did.
const NEW_ROOT_COST: f32 = 0.5;

#[derive(Debug, Clone)]
pub struct BuiltPlan {
    pub plan: QueryPlan,
    /// Of all its decisions. It orders the plans of one question.
    pub cost: f32,
    /// The part of that which is beyond what plain words, read in their first meaning, would cost.
    pub excess_cost: f32,
    /// The phrases that it has no use for, as typed.
    pub unexplained: Vec<String>,
    /// The phrases that it takes for something that they only resemble.
    pub guessed: Vec<String>,
    pub is_edit: bool,
}

/// The likeliest plans, best first. With `base`, they are edits of that plan.
pub fn build_plans(
    schema: &SchemaContext,
    analysis: &QuestionAnalysis,
    evidence: &Evidence,
    base: Option<&QueryPlan>,
) -> Vec<BuiltPlan> {
    if analysis.edges.is_empty() {
        return Vec::new();
    }
    let (paths, suggested) = (PathCache::new(schema), evidence.suggest_edges(schema, analysis));
    let mut lattices: Vec<_> = (analysis
        .tables
        .iter()
        .copied()
        .chain(base.map(|base| base.table).filter(|table| !analysis.tables.contains(table))))
    .map(|root| {
        let lattice = RootLattice::new(root, &paths.get(root), analysis, evidence, &suggested);
        let cost = lattice.best_cost + compute_root_cost(schema, root, evidence, base);
        (lattice, cost)
    })
    .collect();
    lattices.sort_by(|a, b| a.1.total_cmp(&b.1));
    lattices.truncate(MAX_ROOTS);

    let outcomes = choices::search(|chooser| {
        let lattice = chooser.choose(lattices.iter().map(|(lattice, cost)| (lattice, *cost)))?;
        let (items, unexplained) = lattice.choose_items(chooser)?;
        let mut builder =
            Builder::new((schema, analysis, evidence, &paths), chooser, base, lattice.root, items, unexplained);
        builder.build()?;
        let get_text = |tokens: &std::ops::Range<usize>| analysis.get_text(tokens.clone()).to_owned();
        let is_guess = |item: &&items::Item| item.cost > 1.15 && !matches!(*item.term, Term::Cue(_));
        builder.unexplained.sort_by_key(|tokens| tokens.start);
        let runs = builder
            .unexplained
            .chunk_by(|first, next| first.end == next.start)
            .map(|run| run[0].start..run[run.len() - 1].end);
        Some(BuiltPlan {
            cost: 0.0,
            excess_cost: -0.25 * analysis.tokens.len() as f32,
            unexplained: runs.map(|run| get_text(&run)).collect(),
            guessed: builder.items.iter().filter(is_guess).map(|item| get_text(&item.tokens)).collect(),
            is_edit: base.is_some(),
            plan: builder.plan,
        })
    });
    let mut plans: Vec<BuiltPlan> = Vec::new();
    for (built, cost) in outcomes {
        if plans.iter().all(|known| known.plan != built.plan) {
            plans.push(BuiltPlan { cost, excess_cost: built.excess_cost + cost, ..built });
        }
    }
    plans
}

/// Of two tables that fit the words, the one with more rows is more often the fact.
fn compute_root_cost(schema: &SchemaContext, root: TableId, evidence: &Evidence, base: Option<&QueryPlan>) -> f32 {
    let is_view = schema.catalog[root].view_definition.is_some();
    let row_count = schema.table_profile(root).sampled_rows as f32;
    let child_count = schema.joins.of(root).filter(|join| join.to() == root).count().min(3) as f32;
    let is_dated = !schema.get_table_semantics(root).times.is_empty();
    let is_code_list = !is_dated
        && schema.joins.of(root).next().is_none()
        && !schema.joins.all().is_empty()
        && schema.get_table_semantics(root).amounts.is_empty();
    let size_cost = if is_code_list { 0.7 } else { 0.0 }
        + if is_dated { -0.02 * child_count } else { 0.0 }
        + if schema.table_profile(root).is_empty() { 1.0 } else { 0.02 * (4.0 - (1.0 + row_count).log10()).max(0.0) };
    let change_cost = if base.is_some_and(|base| base.table != root) { NEW_ROOT_COST } else { 0.0 };
    size_cost + change_cost + if is_view { VIEW_COST } else { 0.0 } - evidence.get_table_bonus(root)
}
