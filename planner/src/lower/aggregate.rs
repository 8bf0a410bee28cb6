//! From rows to groups: aggregate calls, with the extra steps that duplicates and percentiles need.

use std::ops::ControlFlow;

use rowcall_sql::Dialect;
use sqlparser::ast::{Expr as Sql, visit_relations};

use super::select::{Select, get_column_name};
use super::value::{Kind, Value};
use super::windows::create_window;
use super::{LowerError, Lowerer, Result};
use crate::plan::Aggregation;

/// One aggregate over the rows of a SELECT.
pub struct Input {
    pub function: Aggregation,
    /// NULL for rows that do not count. `None` counts every row.
    pub argument: Option<Value>,
    pub name: String,
}

/// A SELECT with one row for each combination of `keys`.
pub struct Groups {
    pub select: Select,
    pub keys: Vec<Value>,
    pub values: Vec<Value>,
}

impl Input {
    pub fn new(dialect: &Dialect, function: Aggregation, argument: Option<Value>, name: String) -> Result<Self> {
        let argument = match (function, argument) {
            (Aggregation::Count | Aggregation::CountDistinct, None) => {
                return Ok(Self { function: Aggregation::Count, argument: None, name });
            }
            (Aggregation::Percentile(101..), _) => return Err(LowerError::InvalidPlan("a percentile is over 100")),
            (_, None) => return Err(LowerError::InvalidPlan("an aggregate other than a count has no argument")),
            (Aggregation::Count | Aggregation::CountDistinct, Some(value)) => value.nullify_placeholder(dialect),
            (Aggregation::Minimum | Aggregation::Maximum, Some(value)) if value.kind != Kind::Boolean => {
                value.into_sortable(dialect)
            }
            (_, Some(value)) => value.into_number(dialect),
        };
        Ok(Self { function, argument: Some(argument), name })
    }

    fn has_subquery(&self) -> bool {
        self.argument
            .as_ref()
            .is_some_and(|argument| visit_relations(&argument.sql, |_| ControlFlow::Break(())).is_break())
    }

    /// Keeps only the rows for which `condition` holds.
    pub fn narrow(&mut self, dialect: &Dialect, condition: &Sql) {
        let argument = self.argument.take().unwrap_or_else(|| Value::create_integer(1));
        let sql = dialect.fill_template("CASE WHEN $1 THEN $2 END", &[condition, &argument.sql]);
        self.argument = Some(Value { sql, is_nullable: true, ..argument });
    }
}

impl Lowerer<'_> {
    /// With `identity`, the rows of `select` that agree on it and on the keys count once.
    pub(super) fn aggregate_rows(
        &self,
        name: &str,
        mut select: Select,
        mut keys: Vec<Value>,
        mut inputs: Vec<Input>,
        identity: Option<Vec<Value>>,
    ) -> Groups {
        if let Some(identity) = identity {
            select.is_distinct = true;
            (select, _) = self.materialize_rows(&format!("distinct_{name}"), select, &mut keys, &mut inputs, identity);
        } else if !self.dialect.can_aggregate_subqueries() && inputs.iter().any(Input::has_subquery) {
            (select, _) = self.materialize_rows(&format!("{name}_rows"), select, &mut keys, &mut inputs, Vec::new());
        }
        let is_ranked = |input: &Input| {
            matches!(input.function, Aggregation::Percentile(_)) && !self.dialect.has_percentile_aggregate()
        };
        let ranked = inputs.iter().filter(|input| is_ranked(input)).filter_map(|input| input.argument.as_ref());
        let mut ranks: Vec<_> = ranked.flat_map(|argument| self.rank_values(argument, &keys)).collect();
        if !ranks.is_empty() {
            (select, ranks) = self.materialize_rows(&format!("ranked_{name}"), select, &mut keys, &mut inputs, ranks);
        }
        let mut ranks = ranks.chunks(2);
        let call = |input: &Input| {
            let rank = if is_ranked(input) { ranks.next() } else { None };
            self.call_aggregate(input, rank, keys.is_empty()).with_name(&input.name)
        };
        let values = inputs.iter().map(call).collect();
        select.group(keys.iter().map(|key| key.sql.clone()));
        keys.iter_mut().for_each(|key| key.is_group_expression = get_column_name(&key.sql).is_none());
        Groups { select, keys, values }
    }

    /// Redirects `keys` and `inputs` to a new CTE, and returns its columns for `extras`.
    fn materialize_rows(
        &self,
        name: &str,
        select: Select,
        keys: &mut [Value],
        inputs: &mut [Input],
        extras: Vec<Value>,
    ) -> (Select, Vec<Value>) {
        let slots: Vec<_> =
            keys.iter_mut().chain(inputs.iter_mut().filter_map(|input| input.argument.as_mut())).collect();
        let values = slots.iter().map(|slot| Value::clone(slot)).chain(extras).collect();
        let (select, mut columns) = self.materialize(name, select, values);
        let extras = columns.split_off(slots.len());
        slots.into_iter().zip(columns).for_each(|(slot, column)| *slot = column);
        (select, extras)
    }

    /// Each value's rank in its group, and the group's count of values.
    fn rank_values(&self, argument: &Value, keys: &[Value]) -> [Value; 2] {
        let order = [(argument.clone(), false)];
        let rank = create_window(self.dialect, "ROW_NUMBER() OVER ()", &[], keys, &order);
        let count = create_window(self.dialect, "COUNT($1) OVER ()", &[&argument.sql], keys, &[]);
        [(rank, "value_rank"), (count, "value_count")]
            .map(|(sql, name)| Value::new(sql, Kind::INTEGER, false).with_name(name))
    }

    fn call_aggregate(&self, input: &Input, rank: Option<&[Value]>, may_have_no_rows: bool) -> Value {
        let dialect = self.dialect;
        let Some(argument) = &input.argument else {
            return Value::new(dialect.fill_template("COUNT(*)", &[]), Kind::INTEGER, false);
        };
        let call = |template| dialect.fill_template(template, &[&argument.sql]);
        let create = |sql, kind| Value::new(sql, kind, may_have_no_rows || argument.is_nullable);
        let (may_be_integer, may_be_float) = (argument.kind.may_be_integer(), argument.kind.may_be_float());
        match input.function {
            Aggregation::Count => Value::new(call("COUNT($1)"), Kind::INTEGER, false),
            Aggregation::CountDistinct => Value::new(call("COUNT(DISTINCT $1)"), Kind::INTEGER, false),
            Aggregation::Sum => create(call("SUM($1)"), Kind::Number { may_be_integer, may_be_float }),
            Aggregation::Average => create(call("AVG($1)"), Kind::Number { may_be_integer: false, may_be_float }),
            Aggregation::Minimum | Aggregation::Maximum => {
                let template = if input.function == Aggregation::Minimum { "MIN($1)" } else { "MAX($1)" };
                let extreme = create(call(template), argument.kind.clone());
                let is_encoded = matches!(&extreme.kind, Kind::Time(storage) if !storage.is_iso());
                if is_encoded { extreme.decode_time(dialect) } else { extreme }
            }
            Aggregation::Percentile(percent) => {
                let fraction = f64::from(percent) / 100.0;
                let sql = match rank {
                    Some([rank, count]) => {
                        Some(dialect.aggregate_ranked_percentile(&argument.sql, &rank.sql, &count.sql, fraction))
                    }
                    _ => dialect.aggregate_percentile(&argument.sql, fraction),
                };
                create(sql.expect("values are ranked where the dialect has no percentile aggregate"), Kind::FLOAT)
            }
            Aggregation::StandardDeviation => {
                Value::new(dialect.aggregate_standard_deviation(&argument.sql), Kind::FLOAT, true)
            }
        }
    }
}
