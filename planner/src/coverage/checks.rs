//! Whether a query meets one requirement. Where its facts cannot tell, it does.

use jiff::civil::DateTime;
use rowcall_schema::words;
use rowcall_sql::ColumnId;
use sqlparser::ast::BinaryOperator;

use super::facts::{PlanParts, QueryFacts, SortSignature};
use super::requirements::Requirement;
use super::{CoverageChecker, Flaw, FlawKind};
use crate::analysis::cue::Keyword;
use crate::calendar::{Period, TimeUnit};
use crate::describe::{PeriodDescription, join_phrases};
use crate::plan::{Aggregation, Expr};

const TIME_FUNCTIONS: [&str; 11] =
    ["date", "time", "extract", "substr", "left", "to_char", "year", "quarter", "month", "week", "day"];
const CLOCK_FUNCTIONS: [&str; 5] = ["now", "current_", "curdate", "today", "sysdate"];
/// A trailing period may or may not count today.
const TRAILING_TOLERANCE_SECONDS: i64 = 24 * 60 * 60;
const MIN_EPOCH_SECONDS: f64 = 1e8;

impl CoverageChecker<'_> {
    pub(super) fn check_requirement(&self, requirement: &Requirement, facts: &QueryFacts) -> Option<Flaw> {
        let catalog = &self.repairer.schema.catalog;
        let require = |is_met: bool, kind, description: &str| (!is_met).then(|| Flaw::new(kind, description));
        // These follow from how the plan reads the whole question, so a plan with a guess in it proves little.
        let structural = |kind| if self.requirements.is_certain { kind } else { FlawKind::Binding };
        let has_division = facts.has_operator(&[BinaryOperator::Divide]);
        match requirement {
            Requirement::Periods(periods) => self.check_periods(periods, facts),
            Requirement::Grain(unit) => {
                let kind = if self.analysis.names_grain(*unit) { FlawKind::Operation } else { FlawKind::Binding };
                require(has_grain(facts, *unit), kind, &format!("it does not group by {}", unit.name()))
            }
            Requirement::Breakdown(labels) if labels.is_empty() => {
                let has_groups = facts.plan.is_some_and(|plan| plan.is_grouped() && !plan.dimensions.is_empty());
                // Two values can be compared in two rows or in two columns.
                let is_comparison = self.analysis.has_keyword(&[Keyword::Versus]);
                let is_met = !has_groups || facts.has_limit || is_comparison;
                require(is_met, structural(FlawKind::UnaskedShape), "it has a breakdown that was not asked for")
            }
            Requirement::Breakdown(labels) => {
                let is_pivoted = facts.plan.is_some_and(|plan| plan.measures.len() > 1)
                    && facts.group_key_count + 1 == labels.len()
                    && !facts.texts.is_empty();
                let is_met = facts.group_key_count >= labels.len() || facts.is_compound() || is_pivoted;
                let description = format!("it is not broken down by {}", join_phrases(labels.iter().cloned(), "and"));
                let is_total = facts.plan.is_some_and(|plan| plan.is_grouped() && plan.dimensions.is_empty());
                let kind = match (self.analysis.asks_for_breakdown(), is_total) {
                    (true, true) if !self.analysis.has_passive_agent() => FlawKind::SingleTotal,
                    (true, _) => structural(FlawKind::Breakdown),
                    (false, _) => FlawKind::Binding,
                };
                require(is_met, kind, &description)
            }
            Requirement::Listing => {
                let is_total = facts.plan.is_some_and(|plan| plan.is_grouped() && plan.dimensions.is_empty());
                require(!is_total, FlawKind::Binding, "it gives one total, where the question may ask for a list")
            }
            Requirement::Limit(None) => {
                let is_met = facts.plan.is_none_or(|plan| plan.limit.is_none());
                require(is_met, structural(FlawKind::UnaskedShape), "it has a limit that was not asked for")
            }
            Requirement::Limit(Some(count)) => self.check_limit(*count, facts),
            Requirement::Direction { key, is_descending } => {
                let own = facts.plan?.order.first()?;
                let is_met = own.is_descending == *is_descending || SortSignature::new(&own.expr) != *key;
                let first = if own.is_descending { "highest" } else { "lowest" };
                require(is_met, FlawKind::Ranking, &format!("it puts the {first} first"))
            }
            Requirement::Order => require(facts.has_order, FlawKind::Ranking, "it does not sort its rows"),
            Requirement::ShownMeasure => {
                let is_met = facts.plan?.outputs().any(|output| output.expr.has_aggregate());
                require(is_met, FlawKind::Presentation, "it does not show the measure that it ranks by")
            }
            Requirement::ShownColumn(column) => {
                let schema = self.repairer.schema;
                let is_id = |shown: &ColumnId| schema.joins.key_of(*shown).table == column.table;
                let is_name = |shown: &ColumnId| shown.table == column.table && !schema.joins.takes_part(*shown);
                let is_met = facts.shown_columns.iter().any(is_name) || !facts.shown_columns.iter().any(is_id);
                let description = format!("it shows an id in place of {}", catalog.path_of(*column));
                require(is_met, FlawKind::Presentation, &description)
            }
            Requirement::Aggregate { function, is_stated } => {
                let (is_met, name) = check_function(*function, facts);
                let kind = if *is_stated { structural(FlawKind::Aggregate) } else { FlawKind::Binding };
                require(is_met, kind, &format!("it computes no {name}"))
            }
            Requirement::Column(column) => {
                let description = format!("it does not use {}", catalog.path_of(*column));
                require(facts.columns.contains(column), FlawKind::Binding, &description)
            }
            Requirement::Value(value) => {
                let is_met = facts.texts.iter().any(|text| words::fold(text).contains(&words::fold(value)));
                require(is_met, FlawKind::Binding, &format!("it does not test for '{value}'"))
            }
            Requirement::Ratio => {
                let is_met = has_division || facts.calls(&["avg"]);
                require(is_met, structural(FlawKind::Operation), "it computes no ratio")
            }
            Requirement::Window => {
                require(facts.is_compound(), FlawKind::Operation, "it does not compare or accumulate across rows")
            }
            Requirement::Duration => {
                let is_met =
                    facts.has_operator(&[BinaryOperator::Minus]) || facts.calls(&["diff", "age", "date", "day"]);
                require(is_met, structural(FlawKind::Operation), "it computes no time between two dates")
            }
            Requirement::Negation => {
                use BinaryOperator::{Gt, GtEq, Lt, LtEq, NotEq};
                let is_met = facts.has_negation
                    || facts.has_operator(&[NotEq, Lt, LtEq, Gt, GtEq])
                    || facts.numbers.contains(&0.0);
                // The opposite of one stored value can be another.
                let kind = if facts.texts.is_empty() { FlawKind::Operation } else { FlawKind::Binding };
                require(is_met, kind, "it excludes nothing, and the question has a negation")
            }
            Requirement::UnitConversion => {
                let is_met = has_division || facts.has_operator(&[BinaryOperator::Multiply]);
                require(is_met, structural(FlawKind::Operation), "it does not convert the unit")
            }
        }
    }

    fn check_limit(&self, count: u64, facts: &QueryFacts) -> Option<Flaw> {
        let is_stated = self.analysis.states_number(count);
        let is_ranked = facts.has_limit || facts.has_window || facts.calls(&["max", "min"]) || facts.select_count > 1;
        let own_count = facts.plan.and_then(|plan| plan.limit.as_ref()).map(|limit| limit.count);
        let is_met = is_ranked && (!is_stated || own_count.is_none_or(|own| own == count));
        // "Top customers" may well be all of them, in order.
        let is_sorted_in_full = !is_stated && count > 1 && facts.has_order;
        let kind = if is_stated || !facts.has_order { FlawKind::Ranking } else { FlawKind::Binding };
        let description = if count == 1 { "the first row".into() } else { format!("the first {count} rows") };
        (!is_met && !is_sorted_in_full).then(|| Flaw::new(kind, format!("it does not rank and keep {description}")))
    }

    fn check_periods(&self, periods: &[Period], facts: &QueryFacts) -> Option<Flaw> {
        let own = facts.plan.map(|plan| PlanParts::new(plan).list_periods()).unwrap_or_default();
        let hull = Period {
            start: periods.iter().map(|period| period.start).min().flatten(),
            end: periods.iter().map(|period| period.end).reduce(|a, b| Some(a?.max(b?))).flatten(),
        };
        let is_covered = |required: &Period| match own.is_empty() {
            true => self.has_period_literal(*required, facts),
            false => own.iter().any(|own| self.is_same_period(*own, *required)),
        };
        let missing = periods.iter().find(|period| !is_covered(period)).filter(|_| !is_covered(&hull))?;
        let name = |period: Period| PeriodDescription::new(period, String::new()).write_phrase();
        // A change against an earlier period reads that period too.
        if facts.is_compound() && own.iter().any(|own| own.start <= hull.start) {
            return None;
        }
        let description = match own.first() {
            Some(own) => format!("it reads rows {}, and the question asks for those {}", name(*own), name(*missing)),
            None => format!("it is not limited to rows {}", name(*missing)),
        };
        Some(Flaw::new(FlawKind::Period, description))
    }

    fn is_same_period(&self, own: Period, required: Period) -> bool {
        let today = DateTime::from(self.analysis.today);
        let is_calendar_period = required.find_unit().is_some_and(|unit| unit != TimeUnit::Day)
            || required.end.is_some_and(|end| end < today && TimeUnit::Month.truncate(end) == end);
        let tolerance = if is_calendar_period { 1 } else { TRAILING_TOLERANCE_SECONDS };
        let is_close = |own: Option<DateTime>, required: Option<DateTime>| match own.zip(required) {
            Some((own, required)) => own.duration_since(required).as_secs().abs() <= tolerance,
            None => own == required,
        };
        let reaches_today = |period: Period| period.end.is_none_or(|end| end >= today);
        // "The last 6 months" may be counted from today or in whole months.
        let is_trailing = !is_calendar_period && required.end.is_some() && reaches_today(required);
        let is_in_whole_months = |start: DateTime| {
            let first = required.start.map(|start| TimeUnit::Month.truncate(start));
            is_trailing
                && first != required.start
                && [first, first.map(|first| TimeUnit::Month.add(first, 1))].contains(&Some(start))
        };
        own.start.is_some_and(is_in_whole_months)
            || is_close(own.start, required.start)
                && (is_close(own.end, required.end) || reaches_today(own) && reaches_today(required))
    }

    /// For a query whose periods cannot be read exactly: whether it has anything that could be this one.
    fn has_period_literal(&self, period: Period, facts: &QueryFacts) -> bool {
        let reads_clock = facts.calls(&CLOCK_FUNCTIONS) || facts.texts.iter().any(|text| text == "now");
        let last_day = period.end.map(|end| TimeUnit::Day.add(end, -1));
        let years: Vec<_> = [period.start, last_day, period.end].into_iter().flatten().map(DateTime::year).collect();
        let has_year = |year: &i16| {
            facts.texts.iter().any(|text| text.contains(&year.to_string()))
                || facts.numbers.iter().any(|number| number.to_string().starts_with(&year.to_string()))
        };
        let has_epoch = facts.numbers.iter().any(|number| *number > MIN_EPOCH_SECONDS);
        reads_clock || has_epoch || years.iter().any(has_year)
    }
}

fn has_grain(facts: &QueryFacts, unit: TimeUnit) -> bool {
    let Some(plan) = facts.plan else {
        return facts.group_key_count > 0 && (unit == TimeUnit::Day || facts.calls(&TIME_FUNCTIONS))
            || facts.is_compound();
    };
    let parts = PlanParts::new(plan);
    let is_grain = |expr: &&Expr| match expr {
        Expr::Truncate(_, own) => *own == unit,
        Expr::Part(..) => true,
        _ => false,
    };
    // A column can hold the days or the months already.
    let is_stored = facts.group_key_count > 0 && unit == TimeUnit::Day;
    parts.exprs.iter().any(is_grain) || is_stored || facts.calls(&["substr"])
}

/// Whether the query could compute `function`, and that function's name.
fn check_function(function: Aggregation, facts: &QueryFacts) -> (bool, &'static str) {
    let has_division = facts.has_operator(&[BinaryOperator::Divide]);
    let is_ranked = facts.has_limit || facts.has_window;
    // A share of rows is also the average of a flag, and an average is also a quotient.
    let is_average = facts.calls(&["avg"]);
    match function {
        Aggregation::Count | Aggregation::CountDistinct => (facts.calls(&["count", "sum"]) || is_average, "count"),
        Aggregation::Sum => (facts.calls(&["sum", "total"]) || is_average && facts.is_compound(), "sum"),
        Aggregation::Average => (is_average || has_division, "average"),
        Aggregation::Minimum => (facts.calls(&["min"]) || is_ranked, "minimum"),
        Aggregation::Maximum => (facts.calls(&["max"]) || is_ranked, "maximum"),
        Aggregation::Percentile(_) => {
            (facts.calls(&["median", "percentile", "quantile"]) || facts.is_compound(), "median or percentile")
        }
        Aggregation::StandardDeviation => (facts.calls(&["std", "sqrt"]), "standard deviation"),
    }
}
