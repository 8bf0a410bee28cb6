//! A confirmed example's period is a parameter of its plan.

use jiff::civil::Date;
use rowcall_schema::SchemaContext;

use super::base_plan::lift_for_editing;
use crate::analysis::{QuestionAnalysis, list_periods};
use crate::build::{Evidence, build_plans};
use crate::entities::extract_entities;
use crate::plan::{Condition, Expr, QueryPlan};

#[derive(Debug, PartialEq)]
pub enum ExampleEdit {
    /// The two questions have the same absolute periods, or none.
    Unchanged,
    Edited(Box<QueryPlan>),
    /// The query is for another period, and cannot be moved to the question's.
    Inapplicable,
}

/// Moves `sql`, which was confirmed for `example_question`, to the period of `question`.
pub fn edit_example(
    schema: &SchemaContext,
    example_question: &str,
    sql: &str,
    question: &str,
    today: Date,
) -> ExampleEdit {
    let (old, new) = (list_periods(example_question, today), list_periods(question, today));
    let is_same = old.len() == new.len()
        && old.iter().zip(&new).all(|((_, old), (_, new))| old.period == new.period && !old.is_relative);
    if is_same {
        return ExampleEdit::Unchanged;
    }
    let edit = || {
        let mut plan = lift_for_editing(schema, sql).filter(|_| old.len() <= 1 && new.len() <= 1)?;
        let filter_count = plan.filters.len();
        plan.filters.retain(|filter| old.is_empty() || !matches!(filter, Condition::During(Expr::EventTime, _)));
        (filter_count - plan.filters.len() == old.len()).then_some(())?;
        let Some((phrase, mention)) = new.first() else { return Some(plan) };
        if !old.is_empty() {
            plan.filters.push(Condition::During(Expr::EventTime, mention.period));
            return Some(plan);
        }
        // The builder chooses the time column, as for the follow-up "in March".
        let analysis = QuestionAnalysis::new(schema, &extract_entities(schema, (*phrase).into()), &[], today);
        Some(build_plans(schema, &analysis, &Evidence::default(), Some(&plan)).into_iter().next()?.plan)
    };
    edit().map_or(ExampleEdit::Inapplicable, |plan| ExampleEdit::Edited(Box::new(plan)))
}
