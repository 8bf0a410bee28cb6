//! A plan in plain words, so that a reader who knows no SQL can check what was understood.

mod conditions;
mod exprs;
mod names;
mod periods;
mod roles;

use rowcall_schema::SchemaContext;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::lift::is_join_filter;
use crate::lower::references::list_conjuncts;
use crate::plan::{Condition, Dimension, Expr, Output, QueryPlan, SortKey};
use names::Describer;
pub use names::{capitalize, join_phrases, pluralize, split_alias};
pub use periods::PeriodDescription;
pub use roles::{ColumnDescription, ResultFormat, ResultRole, is_identifier_label};

/// What an answer's query computes, in words.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Interpretation {
    /// All of it in one sentence.
    pub text: String,
    pub measures: Vec<MeasureDescription>,
    pub breakdowns: Vec<String>,
    /// The conditions on rows and on groups, other than `period`.
    pub filters: Vec<String>,
    pub period: Option<PeriodDescription>,
    pub order: Vec<SortDescription>,
    pub limit: Option<LimitDescription>,
    /// One for each result column, in order.
    pub columns: Vec<ColumnDescription>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct MeasureDescription {
    pub label: String,
    pub definition: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SortDescription {
    pub label: String,
    pub descending: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct LimitDescription {
    pub count: u64,
    pub offset: u64,
    /// The breakdowns within each of whose groups it applies.
    pub within: Vec<String>,
}

pub fn describe_plan(schema: &SchemaContext, plan: &QueryPlan) -> Interpretation {
    let describer = Describer::new(schema, plan.table, plan.time.as_ref());
    let describer = Describer {
        time: describer.time.or(plan.list_aggregates().iter().find_map(|one| one.time.as_ref())),
        ..describer
    };
    let is_grouped = plan.is_grouped();
    let mut conditions = list_conjuncts(&plan.filters);
    conditions.retain(|condition| !is_join_filter(schema, plan.table, condition));
    let period_index = conditions.iter().position(|condition| matches!(condition, Condition::During(..)));
    let period = match period_index.map(|index| conditions.remove(index)) {
        Some(Condition::During(time, period)) => Some(PeriodDescription::new(*period, describer.describe_expr(time))),
        _ => None,
    };
    conditions.extend(list_conjuncts(&plan.having));
    let describe_measure = |output: &Output| MeasureDescription {
        label: describer.name_output(output),
        definition: describer.describe_expr(&output.expr),
    };
    let describe_key = |key: &SortKey| {
        let output = plan.outputs().find(|output| output.expr == key.expr);
        let label = output.map_or_else(|| describer.describe_expr(&key.expr), |output| describer.name_output(output));
        SortDescription { label, descending: key.is_descending }
    };
    let name = |dimension: &Dimension| match dimension.label.is_empty() {
        true => describer.name_dimension(dimension),
        false => dimension.label.clone(),
    };
    let mut interpretation = Interpretation {
        text: String::new(),
        measures: plan.measures.iter().filter(|_| is_grouped).map(describe_measure).collect(),
        breakdowns: plan.dimensions.iter().filter(|_| is_grouped).map(name).collect(),
        filters: conditions.into_iter().map(|condition| describer.describe_condition(condition)).collect(),
        period,
        order: plan.order.iter().filter(|key| !is_null_placement(key)).map(describe_key).collect(),
        limit: plan.limit.as_ref().map(|limit| LimitDescription {
            count: limit.count,
            offset: limit.offset,
            within: limit.partition.iter().filter_map(|index| plan.dimensions.get(*index)).map(name).collect(),
        }),
        columns: describer.describe_columns(plan),
    };
    interpretation.text = write_sentence(&describer, plan, &interpretation);
    interpretation
}

/// What a dimension's groups are, such as "customer" or "month".
pub fn name_dimension(schema: &SchemaContext, plan: &QueryPlan, dimension: &Dimension) -> String {
    Describer::new(schema, plan.table, plan.time.as_ref()).name_dimension(dimension)
}

/// Whether `key` only sorts NULL first.
fn is_null_placement(key: &SortKey) -> bool {
    matches!(&key.expr, Expr::Case(branches, Some(_)) if matches!(branches[..], [(Condition::IsNull(_), Expr::Number(_))]))
}

fn write_sentence(describer: &Describer, plan: &QueryPlan, parts: &Interpretation) -> String {
    let write_measure = |measure: &MeasureDescription| match measure.definition.contains(&measure.label) {
        true => measure.definition.clone(),
        false => format!("{} ({})", measure.label, measure.definition),
    };
    let mut text = match (plan.is_grouped(), parts.measures.is_empty()) {
        (true, false) if parts.breakdowns.is_empty() => join_phrases(parts.measures.iter().map(write_measure), "and"),
        (true, false) => {
            let measures = join_phrases(parts.measures.iter().map(write_measure), "and");
            format!("{measures} by {}", join_phrases(parts.breakdowns.iter().cloned(), "and"))
        }
        (true, true) => format!("each {}", join_phrases(parts.breakdowns.iter().cloned(), "and")),
        (false, _) => {
            let columns = match plan.outputs().count() > 6 {
                true => "details".to_owned(),
                false => join_phrases(plan.outputs().map(|output| describer.describe_expr(&output.expr)), "and"),
            };
            let distinct = if plan.is_distinct { "distinct " } else { "" };
            format!("{distinct}{columns} of {}", pluralize(&describer.name_table(plan.table)))
        }
    };
    if plan.includes_empty_groups {
        text += ", including those with none";
    }
    if !parts.filters.is_empty() {
        text += &format!(", where {}", join_phrases(parts.filters.iter().cloned(), "and"));
    }
    if let Some(period) = &parts.period {
        text += &format!(", {}", period.write_in_full());
    }
    let write_key =
        |key: &SortDescription| format!("{} {}", key.label, if key.descending { "descending" } else { "ascending" });
    let order = join_phrases(parts.order.iter().map(write_key), "then");
    match (&parts.limit, parts.order.first()) {
        (None, None) => {}
        (None, Some(_)) => text += &format!(", sorted by {order}"),
        (Some(limit), first) => {
            text += &match first {
                Some(key) => {
                    format!(", {} {} by {}", if key.descending { "top" } else { "bottom" }, limit.count, key.label)
                }
                None => format!(", limited to {}", limit.count),
            };
            if !limit.within.is_empty() {
                text += &format!(" within each {}", join_phrases(limit.within.iter().cloned(), "and"));
            }
            if limit.offset > 0 {
                text += &format!(" after the first {}", limit.offset);
            }
        }
    }
    capitalize(&text)
}
