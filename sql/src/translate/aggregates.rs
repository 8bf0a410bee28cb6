//! Statistics, string aggregation and the `FILTER` clause.

use sqlparser::ast::{
    DuplicateTreatment, Expr, Function, FunctionArg, FunctionArgExpr, FunctionArgumentClause, FunctionArguments, Ident,
    ObjectName,
};

use super::{Translator, Type, Typed};
use crate::dialect::Engine;
use crate::{syntax, walk};

const POPULATION_VARIANCE: &str = "MAX(AVG(1.0 * $1 * $1) - AVG($1) * AVG($1), 0)";

impl Translator<'_> {
    pub(super) fn translate_aggregate(&self, name: &str, call: &Function) -> Option<Typed> {
        let translated = match name {
            "group_concat" | "string_agg" | "listagg" => self.translate_string_aggregate(name, call),
            "sum" | "avg" => self.translate_boolean_sum(call),
            _ => self.translate_percentile(call).or_else(|| self.translate_statistic(name, call)),
        };
        let current = match &translated {
            Some(Typed { expr: Expr::Function(call), .. }) => call,
            _ => call,
        };
        self.inline_filter(current).or(translated)
    }

    /// `SUM(x) FILTER (WHERE c)` as `SUM(CASE WHEN c THEN x END)`, for an engine without that clause.
    fn inline_filter(&self, call: &Function) -> Option<Typed> {
        let condition = call.filter.as_deref().filter(|_| self.engine == Engine::MySql)?;
        let mut call = Function { filter: None, ..call.clone() };
        let value = walk::get_aggregated_value(&call).cloned().unwrap_or_else(|| self.fill("1", &[]));
        walk::set_aggregated_value(&mut call, self.fill("CASE WHEN $1 THEN $2 END", &[condition, &value]));
        let call = Expr::Function(call);
        Some(self.infer_type(&call).attach(call))
    }

    /// `SUM(status = 'open')`, where a condition is no number.
    fn translate_boolean_sum(&self, call: &Function) -> Option<Typed> {
        let value = walk::get_aggregated_value(call).filter(|_| self.dialect.is_strict)?;
        let mut call = walk::is_condition(value).then(|| call.clone())?;
        walk::set_aggregated_value(&mut call, self.dialect.convert_boolean(value));
        Some(Type::Decimal.attach(Expr::Function(call)))
    }

    fn translate_statistic(&self, name: &str, call: &Function) -> Option<Typed> {
        let standard_name = match name {
            _ if self.has_function(name) => return None,
            "stddev" | "stddev_samp" | "stdev" => "STDDEV_SAMP",
            "stddev_pop" | "std" | "stdevp" => "STDDEV_POP",
            "variance" | "var_samp" | "var" => "VAR_SAMP",
            "var_pop" | "varp" => "VAR_POP",
            "average" | "mean" => "AVG",
            _ => return None,
        };
        if self.has_function(&standard_name.to_lowercase()) {
            let renamed = Expr::Function(rename_call(call, standard_name));
            return Some(self.infer_type(&renamed).attach(renamed));
        }
        let ([value], false) = (&syntax::arguments(call)[..], walk::is_distinct_call(call)) else { return None };
        let marker = Expr::Identifier(Ident::new("value"));
        let mut formula = match standard_name {
            "STDDEV_SAMP" => self.dialect.aggregate_standard_deviation(&marker),
            "STDDEV_POP" => self.fill(&format!("SQRT({POPULATION_VARIANCE})"), &[&marker]),
            "VAR_SAMP" => self.fill(&format!("{POPULATION_VARIANCE} * COUNT($1) / (COUNT($1) - 1)"), &[&marker]),
            _ => self.fill(POPULATION_VARIANCE, &[&marker]),
        };
        // Each aggregate of the formula takes over the call's clauses.
        walk::each_expr(&mut formula, &mut |expr, _| match expr {
            Expr::Function(inner) if matches!(&*syntax::function_name(inner), "avg" | "count") => {
                (inner.filter, inner.over) = (call.filter.clone(), call.over.clone());
            }
            _ if *expr == marker => *expr = (*value).clone(),
            _ => crate::dialect::parenthesize_operands(expr),
        });
        Some(Type::Float.attach(formula))
    }

    fn translate_string_aggregate(&self, name: &str, call: &Function) -> Option<Typed> {
        let FunctionArguments::List(list) = &call.args else { return None };
        let (mut order, mut separator_clause) = (call.within_group.clone(), None);
        for clause in &list.clauses {
            match clause {
                FunctionArgumentClause::OrderBy(keys) => order.clone_from(keys),
                FunctionArgumentClause::Separator(text) => separator_clause = Some(Expr::Value(text.clone())),
                _ => return None,
            }
        }
        let (arguments, comma) = (syntax::arguments(call), self.dialect.literal(","));
        let (value, separator) = match (&arguments[..], &separator_clause) {
            ([value], clause) => (*value, clause.as_ref().unwrap_or(&comma)),
            ([value, separator @ Expr::Value(_)], None) => (*value, *separator),
            _ => return None,
        };
        let is_distinct = list.duplicate_treatment == Some(DuplicateTreatment::Distinct);
        let needs_cast = self.engine == Engine::Postgres && self.infer_type(value) != Type::Text;
        let is_native = match self.engine {
            Engine::MySql => arguments.len() == 1,
            Engine::Sqlite => separator_clause.is_none() && !(is_distinct && arguments.len() == 2),
            Engine::Postgres => arguments.len() == 2 && (!needs_cast || self.infer_type(value) == Type::Unknown),
            Engine::DuckDb => separator_clause.is_none(),
        };
        if is_native && self.has_function(name) && call.within_group.is_empty() {
            return None;
        }
        let mut clauses = Vec::from_iter((!order.is_empty()).then_some(FunctionArgumentClause::OrderBy(order)));
        let value = if needs_cast { self.dialect.cast_text(value) } else { value.clone() };
        let (name, arguments) = match (self.engine, separator) {
            (Engine::MySql, Expr::Value(text)) => {
                clauses.push(FunctionArgumentClause::Separator(text.clone()));
                ("GROUP_CONCAT", vec![value])
            }
            // With DISTINCT, SQLite takes no separator.
            (Engine::Sqlite, _) if is_distinct => ("GROUP_CONCAT", (*separator == comma).then(|| vec![value])?),
            _ => ("STRING_AGG", vec![value, separator.clone()]),
        };
        let mut list = list.clone();
        list.args =
            arguments.into_iter().map(|argument| FunctionArg::Unnamed(FunctionArgExpr::Expr(argument))).collect();
        list.clauses = clauses;
        let call =
            Function { args: FunctionArguments::List(list), within_group: Vec::new(), ..rename_call(call, name) };
        Some(Type::Text.attach(Expr::Function(call)))
    }
}

fn rename_call(call: &Function, name: &str) -> Function {
    Function { name: ObjectName::from(vec![Ident::new(name)]), ..call.clone() }
}
