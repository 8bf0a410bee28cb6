//! One attempt to read a question as a plan: the passes, in order.

use std::ops::Range;

use rowcall_schema::SchemaContext;
use rowcall_sql::{ColumnId, TableId};

use super::binding::PathCache;
use super::choices::Chooser;
use super::items::Item;
use super::lattice::Evidence;
use super::ranking::Ranking;
use crate::analysis::QuestionAnalysis;
use crate::analysis::term::Quantity;
use crate::calendar::TimeUnit;
use crate::plan::{ColumnRef, Condition, Expr, QueryPlan};

/// A pass that gives `None` ends the attempt: the meanings that it chose do not go together.
pub(super) struct Builder<'a, 'c> {
    pub schema: &'a SchemaContext,
    pub analysis: &'a QuestionAnalysis,
    pub evidence: &'a Evidence,
    pub paths: &'a PathCache<'a>,
    pub chooser: &'c mut Chooser,
    /// The plan that a follow-up edits.
    pub base: Option<&'a QueryPlan>,
    /// The table whose rows are listed, or read by the first measure.
    pub root: TableId,
    pub items: Vec<Item<'a>>,
    pub unexplained: Vec<Range<usize>>,
    pub plan: QueryPlan,
    /// The tables that the plan passes through, so that naming one needs no other explanation.
    pub visited: Vec<TableId>,
    /// The quantities that filters test. A listing shows them.
    pub compared: Vec<Quantity>,
    /// Each list of values that is to be compared, by its item and its column.
    pub contrasts: Vec<(usize, ColumnId)>,
    /// Of the last condition on related rows, which "but not in May" refers to again.
    pub related_table: Option<TableId>,
    pub counts_by_default: bool,
    pub ranking: Option<Ranking>,
    /// For each of the plan's dimensions, where it came from.
    pub dimension_sources: Vec<DimensionSource>,
    /// For each of the plan's measures, the item that it came from.
    pub measure_items: Vec<usize>,
    /// The time column that the question names for its periods and grains.
    pub named_time: Option<ColumnRef>,
    /// Its cue's item, its width, and the unit of that.
    pub moving_average: Option<(usize, u32, Option<TimeUnit>)>,
    /// The positions of measures that only a condition on groups needed.
    pub hidden_measures: Vec<usize>,
    /// Of what a listing is sorted by.
    pub order_label: String,
    /// Of a weighted average.
    pub weight: Option<Expr>,
    /// Of the measures' quantities, with the table of each.
    pub implied_filters: Vec<(TableId, Condition)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct DimensionSource {
    pub item: usize,
    pub kind: DimensionKind,
    pub entity: Option<TableId>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum DimensionKind {
    /// What the question asks about: "which store".
    Subject,
    By,
    /// "Per", or an adjective such as "monthly", which an average may be taken over.
    Per,
}

impl<'a, 'c> Builder<'a, 'c> {
    pub fn new(
        (schema, analysis, evidence, paths): (&'a SchemaContext, &'a QuestionAnalysis, &'a Evidence, &'a PathCache<'a>),
        chooser: &'c mut Chooser,
        base: Option<&'a QueryPlan>,
        root: TableId,
        items: Vec<Item<'a>>,
        unexplained: Vec<Range<usize>>,
    ) -> Self {
        Self {
            schema,
            analysis,
            evidence,
            paths,
            chooser,
            base,
            root,
            items,
            unexplained,
            plan: QueryPlan::new(root),
            visited: Vec::new(),
            compared: Vec::new(),
            contrasts: Vec::new(),
            related_table: None,
            counts_by_default: false,
            ranking: None,
            dimension_sources: Vec::new(),
            measure_items: Vec::new(),
            named_time: None,
            moving_average: None,
            hidden_measures: Vec::new(),
            order_label: String::new(),
            weight: None,
            implied_filters: Vec::new(),
        }
    }

    pub fn build(&mut self) -> Option<()> {
        self.drop_discourse();
        self.read_moving_average();
        self.attach_owners();
        self.read_simple_predicates()?;
        self.read_durations()?;
        self.combine_quantities();
        self.merge_quantities();
        self.read_buckets();
        self.read_comparisons()?;
        self.convert_units();
        self.read_lateness()?;
        self.merge_value_lists()?;
        self.read_existence()?;
        self.read_negations()?;
        self.merge_value_lists()?;
        self.read_presence()?;
        self.read_ranking()?;
        self.read_dimensions()?;
        if let Some(base) = self.base {
            self.edit(base)?;
        } else if self.decide_listing() {
            self.build_listing()?;
        } else {
            self.build_aggregation()?;
        }
        self.charge_leftovers();
        Some(())
    }

    fn build_aggregation(&mut self) -> Option<()> {
        self.read_share()?;
        self.read_measures()?;
        self.complete_aggregation()
    }

    /// All that follows once the measures are known.
    pub fn complete_aggregation(&mut self) -> Option<()> {
        self.read_subjects()?;
        self.split_measures_by_predicate()?;
        self.read_periods()?;
        self.bind_filters()?;
        self.add_implied_filters();
        self.read_ratio();
        self.read_share_of_total()?;
        self.read_windows()?;
        self.apply_order()?;
        self.bind_times()?;
        self.check_facts()
    }
}
