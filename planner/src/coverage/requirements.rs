//! What a right query must have: the parts that the question's best plans share.

use rowcall_schema::SchemaContext;
use rowcall_sql::{ColumnId, TableId};

use super::facts::{PlanParts, SortSignature};
use crate::analysis::QuestionAnalysis;
use crate::analysis::cue::{Cue, Keyword};
use crate::analysis::term::Term;
use crate::build::BuiltPlan;
use crate::calendar::{Period, TimeUnit};
use crate::lower::references::extend_unique;
use crate::plan::{Aggregation, Comparison, Condition, Expr, Operator, QueryPlan, Window};

/// A plan within this cost of the best is as fair a reading, so what it lacks is not required.
const RIVAL_COST: f32 = 0.3;
/// A column is named outright by a phrase that costs less than this.
const NAMED_COST: f32 = 0.8;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Requirement {
    Periods(Vec<Period>),
    Grain(TimeUnit),
    /// The labels of the dimensions, which is empty for one overall row.
    Breakdown(Vec<String>),
    /// The rows themselves, not an aggregate of them.
    Listing,
    Limit(Option<u64>),
    Direction {
        key: SortSignature,
        is_descending: bool,
    },
    Order,
    ShownMeasure,
    ShownColumn(ColumnId),
    Aggregate {
        function: Aggregation,
        is_stated: bool,
    },
    Column(ColumnId),
    Value(String),
    Ratio,
    Window,
    Duration,
    Negation,
    UnitConversion,
}

#[derive(Debug, Clone, Default)]
pub struct Requirements {
    pub(super) items: Vec<Requirement>,
    /// Every column that some plan filters on.
    pub(super) filtered_columns: Vec<ColumnId>,
    /// What the best plan reads.
    pub(super) columns: Vec<ColumnId>,
    pub(super) tables: Vec<TableId>,
    /// Whether the best plan explains every phrase of the question without a guess.
    pub is_certain: bool,
    /// Whether the question asks for one row, lists rows, or names the columns to show. Extra columns then add little.
    pub prefers_narrow_result: bool,
}

impl Requirements {
    /// `plans` are in order of cost.
    pub fn derive(schema: &SchemaContext, analysis: &QuestionAnalysis, plans: &[BuiltPlan]) -> Self {
        let Some(best) = plans.first() else { return Self::default() };
        let mut items = list_requirements(schema, analysis, &best.plan);
        for rival in plans[1..].iter().take_while(|rival| rival.cost <= best.cost + RIVAL_COST) {
            let others = list_requirements(schema, analysis, &rival.plan);
            // A rival that does not sort, as one that takes a minimum, says nothing against the direction.
            let is_undisputed =
                |item: &Requirement| matches!(item, Requirement::Direction { .. }) && rival.plan.order.is_empty();
            items.retain(|item| is_undisputed(item) || others.iter().any(|other| item.is_equivalent_to(other)));
        }
        let is_top_one = best.plan.limit.as_ref().is_some_and(|limit| limit.count == 1 && limit.partition.is_empty());
        let columns = PlanParts::new(&best.plan).list_columns();
        let facts = best.plan.list_aggregates().into_iter().map(|aggregate| aggregate.table);
        Self {
            items,
            tables: columns.iter().map(|column| column.table).chain(facts).chain([best.plan.table]).collect(),
            columns,
            filtered_columns: plans
                .iter()
                .flat_map(|built| PlanParts::new(&built.plan).list_tested_columns())
                .collect(),
            is_certain: best.unexplained.is_empty() && best.guessed.is_empty(),
            prefers_narrow_result: is_top_one || !best.plan.is_grouped() || names_outputs(schema, analysis, &best.plan),
        }
    }

    /// Keeps only what holds however the question's terms are defined.
    pub fn discard_bindings(&mut self) {
        self.is_certain = false;
        self.items.retain(|item| {
            matches!(item, Requirement::Periods(_) | Requirement::Grain(_) | Requirement::Limit(Some(_)))
        });
    }

    /// Whether the question needs something that the fitted search cannot express.
    pub fn is_beyond_search(&self) -> bool {
        self.items.iter().any(|item| match item {
            Requirement::Periods(_) | Requirement::Grain(_) | Requirement::ShownMeasure => true,
            Requirement::Ratio | Requirement::Window | Requirement::Duration | Requirement::UnitConversion => {
                self.is_certain
            }
            Requirement::Aggregate { function, .. } => {
                matches!(function, Aggregation::Percentile(_) | Aggregation::StandardDeviation)
            }
            _ => false,
        })
    }

    pub fn has_ratio(&self) -> bool {
        self.items.contains(&Requirement::Ratio)
    }
}

impl Requirement {
    fn is_equivalent_to(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Breakdown(own), Self::Breakdown(other)) => own.len() == other.len(),
            _ => self == other,
        }
    }
}

/// "The names of the top 3 stores" says what to show.
fn names_outputs(schema: &SchemaContext, analysis: &QuestionAnalysis, plan: &QueryPlan) -> bool {
    let is_shown_identifier = |column: ColumnId| {
        let semantics = schema.get_table_semantics(column.table);
        let is_name = schema.get_column_semantics(column).words.iter().any(|word| word.meant == "name");
        (is_name || semantics.key.contains(&column))
            && plan.outputs().any(|output| matches!(&output.expr, Expr::Column(own) if own.column == column))
    };
    let mut edges = analysis.edges.iter().flatten().filter(|edge| edge.cost < NAMED_COST);
    edges.any(|edge| matches!(edge.term, Term::Attribute(column) if is_shown_identifier(column)))
}

fn list_requirements(schema: &SchemaContext, analysis: &QuestionAnalysis, plan: &QueryPlan) -> Vec<Requirement> {
    let (parts, mut items) = (PlanParts::new(plan), Vec::new());
    let periods = parts.list_periods();
    items.extend((!periods.is_empty()).then_some(Requirement::Periods(periods)));
    items.push(match plan.is_grouped() {
        true => Requirement::Breakdown(plan.dimensions.iter().map(|dimension| dimension.label.clone()).collect()),
        false => Requirement::Listing,
    });
    items.extend(list_ranking_requirements(analysis, plan));
    if plan.is_grouped() && !names_outputs(schema, analysis, plan) {
        let is_top_n = plan.limit.as_ref().is_some_and(|limit| limit.count > 1 && analysis.states_number(limit.count))
            && !plan.measures.is_empty();
        items.extend(is_top_n.then_some(Requirement::ShownMeasure));
        items.extend(plan.dimensions.iter().filter_map(|dimension| match &dimension.outputs.first()?.expr {
            Expr::Column(shown) if schema.get_table_semantics(shown.column.table).display.contains(&shown.column) => {
                Some(Requirement::ShownColumn(shown.column))
            }
            _ => None,
        }));
    }
    extend_unique(&mut items, parts.exprs.iter().filter_map(|expr| read_expr(analysis, expr)));
    for condition in &parts.conditions {
        let is_negative = matches!(condition, Condition::Not(_) | Condition::Compare(_, Comparison::NotEqual, _));
        extend_unique(&mut items, (is_negative && analysis.has_negation()).then_some(Requirement::Negation));
        let values = match condition {
            Condition::Compare(Expr::Column(_), Comparison::Equal, value) => std::slice::from_ref(value),
            Condition::OneOf(Expr::Column(_), values) if values.len() == 1 => values,
            _ => &[],
        };
        let texts = values.iter().filter_map(|value| if let Expr::Text(text) = value { Some(text) } else { None });
        extend_unique(&mut items, texts.cloned().map(Requirement::Value));
    }
    // What is only shown, or only identifies a row, can be chosen in several ways.
    let is_only_shown = |column: ColumnId| {
        schema.get_table_semantics(column.table).display.contains(&column)
            || !plan.is_grouped() && plan.outputs().any(|output| output.expr == Expr::from(column))
    };
    let is_key = |column: ColumnId| schema.catalog[column].in_primary_key || schema.joins.takes_part(column);
    let (tested, mut columns) = (parts.list_tested_columns(), parts.list_columns());
    columns.retain(|column| !is_key(*column) && (tested.contains(column) || !is_only_shown(*column)));
    extend_unique(&mut items, columns.into_iter().map(Requirement::Column));
    items
}

fn list_ranking_requirements(analysis: &QuestionAnalysis, plan: &QueryPlan) -> Vec<Requirement> {
    let has_superlative = analysis.has_term(|term| matches!(term, Term::Cue(Cue::Superlative { .. })));
    let mut items = Vec::new();
    if plan.limit.is_some() || !has_superlative {
        items.push(Requirement::Limit(plan.limit.as_ref().map(|limit| limit.count)));
    }
    if let Some(key) = plan.order.first().filter(|_| plan.limit.is_some() || analysis.asks_for_order()) {
        items.extend(plan.limit.is_none().then_some(Requirement::Order));
        if plan.limit.is_some() || analysis.has_keyword(&[Keyword::Ascending, Keyword::Descending]) {
            items.push(Requirement::Direction { key: SortSignature::new(&key.expr), is_descending: key.is_descending });
        }
    }
    items.extend(plan.limit.as_ref().filter(|limit| !limit.partition.is_empty()).map(|_| Requirement::Window));
    items
}

fn read_expr(analysis: &QuestionAnalysis, expr: &Expr) -> Option<Requirement> {
    let require_function = |function| {
        let keywords: &[_] = match function {
            Aggregation::Count | Aggregation::CountDistinct => &[Keyword::Count],
            Aggregation::Sum => &[Keyword::Sum],
            Aggregation::Average => &[Keyword::Average],
            Aggregation::Percentile(_) => &[Keyword::Median, Keyword::Percentile],
            Aggregation::StandardDeviation => &[Keyword::StandardDeviation],
            Aggregation::Minimum | Aggregation::Maximum => &[],
        };
        Requirement::Aggregate { function, is_stated: analysis.has_keyword(keywords) }
    };
    match expr {
        Expr::Truncate(_, unit) => Some(Requirement::Grain(*unit)),
        Expr::Elapsed(_) => Some(Requirement::Duration),
        Expr::Window(_, Window::RunningTotal | Window::MovingAverage(_)) => Some(Requirement::Window),
        Expr::Aggregate(aggregate) if aggregate.shift.is_some() => Some(Requirement::Window),
        Expr::Aggregate(aggregate) => Some(require_function(aggregate.function)),
        Expr::Rollup(rollup) if rollup.function != Aggregation::Count => Some(require_function(rollup.function)),
        Expr::Arithmetic(_, Operator::Divide | Operator::Multiply, right) if matches!(**right, Expr::Number(_)) => {
            analysis.has_term(|term| matches!(term, Term::Unit(_))).then_some(Requirement::UnitConversion)
        }
        Expr::Arithmetic(_, Operator::Divide, _) => Some(Requirement::Ratio),
        _ => None,
    }
}
