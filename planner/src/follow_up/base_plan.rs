//! Recovers the plan of the last turn from its question and its SQL.

use jiff::civil::Date;
use rowcall_schema::SchemaContext;
use rowcall_sql::ResolvedQuery;

use super::{TURN_SEPARATOR, Turn};
use crate::analysis::QuestionAnalysis;
use crate::build::{Evidence, build_plans};
use crate::entities::extract_entities;
use crate::lift::{is_join_filter, lift_query};
use crate::lower::lower_plan;
use crate::plan::{ColumnRef, Condition, Expr, QueryPlan};

/// How many plans of one turn are edited by the next.
const BEAM_WIDTH: usize = 3;
const MAX_COMPARED_PLANS: usize = 12;

impl Turn {
    /// The plan that a follow-up edits. `None` if the SQL neither is a built plan's nor lifts.
    pub fn recover_plan(&self, schema: &SchemaContext, today: Date) -> Option<QueryPlan> {
        self.rebuild_plan(schema, today).or_else(|| lift_for_editing(schema, &self.sql))
    }

    /// Plans the conversation again. Lifting cannot recover windows, several facts or the question's own labels.
    fn rebuild_plan(&self, schema: &SchemaContext, today: Date) -> Option<QueryPlan> {
        let (mut evidence, mut plans) = (Evidence::default(), Vec::<QueryPlan>::new());
        evidence.add_query(schema, &self.sql);
        for question in self.question.split(TURN_SEPARATOR) {
            let analysis = QuestionAnalysis::new(schema, &extract_entities(schema, question.into()), &[], today);
            let bases = plans.iter().take(BEAM_WIDTH).map(Some).chain([None]);
            let mut built: Vec<_> = bases.flat_map(|base| build_plans(schema, &analysis, &evidence, base)).collect();
            built.sort_by(|a, b| b.is_edit.cmp(&a.is_edit).then(a.cost.total_cmp(&b.cost)));
            plans = built.into_iter().map(|built| built.plan).collect();
        }
        let is_same = |plan: &QueryPlan| lower_plan(schema, plan).is_ok_and(|query| query.to_string() == self.sql);
        plans.into_iter().take(MAX_COMPARED_PLANS).find(is_same)
    }
}

/// The plan of `sql` as the builder would have written it: its period and its grain are of the event time.
pub(super) fn lift_for_editing(schema: &SchemaContext, sql: &str) -> Option<QueryPlan> {
    let mut plan = lift_query(schema, &ResolvedQuery::parse(&schema.catalog, schema.dialect(), sql).ok()?).ok()?;
    let table = plan.table;
    // The join for a breakdown must not outlive that breakdown as a filter.
    plan.filters.retain(|filter| !is_join_filter(schema, table, filter));
    if let Some(time) = find_time_column(&plan) {
        let replace = |expr: &mut Expr| {
            if matches!(expr, Expr::Column(own) if *own == time) {
                *expr = Expr::EventTime;
            }
        };
        for filter in &mut plan.filters {
            if let Condition::During(expr, _) = filter {
                replace(expr);
            }
        }
        plan.visit_mut(&mut |expr| match expr {
            Expr::Truncate(inner, _) => replace(inner),
            Expr::Aggregate(aggregate) => aggregate.time = Some(time.clone()),
            _ => {}
        });
        plan.time = (!plan.is_grouped()).then_some(time);
    }
    Some(plan)
}

/// That of the first period, or else of the first grain.
fn find_time_column(plan: &QueryPlan) -> Option<ColumnRef> {
    let periods = plan.filters.iter().filter_map(|filter| match filter {
        Condition::During(time, _) => Some(time),
        _ => None,
    });
    let grains = plan.outputs().filter_map(|output| match &output.expr {
        Expr::Truncate(time, _) => Some(&**time),
        _ => None,
    });
    periods.chain(grains).find_map(|time| if let Expr::Column(column) = time { Some(column.clone()) } else { None })
}
