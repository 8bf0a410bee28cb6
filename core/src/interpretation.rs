//! The interpretation of an answer's query.

use rowcall_planner::describe::{Interpretation, describe_plan};
use rowcall_planner::lift::lift_with_column_order;
use rowcall_planner::plan::QueryPlan;
use rowcall_schema::SchemaContext;
use rowcall_sql::ResolvedQuery;

/// From `plan`, or else from the plan that `query` lifts to. `query` is `plan` lowered, or what it was lifted from.
pub(crate) fn interpret_query(
    schema: &SchemaContext,
    query: &ResolvedQuery,
    plan: Option<&QueryPlan>,
) -> Option<Interpretation> {
    let lifted = lift_with_column_order(schema, query).ok();
    let Some(lifted) = lifted.filter(|lifted| plan.is_none_or(|plan| *plan == lifted.plan)) else {
        return plan.map(|plan| describe_plan(schema, plan));
    };
    let interpretation = describe_plan(schema, &lifted.plan);
    let columns = lifted.output_indexes.iter().map(|index| interpretation.columns[*index].clone()).collect();
    Some(Interpretation { columns, ..interpretation })
}
