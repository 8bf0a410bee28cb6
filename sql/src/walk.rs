//! Finding and changing parts of a syntax tree.

use std::ops::ControlFlow;

use sqlparser::ast::{
    BinaryOperator, DuplicateTreatment, Expr, Function, FunctionArg, FunctionArguments, JoinConstraint, Query, Select,
    SelectItem, SetExpr, TableFactor, VisitMut, VisitorMut,
};

use crate::syntax;

const AGGREGATES: &str = "count sum avg total median group_concat string_agg array_agg stddev stddev_samp stddev_pop std \
                          variance var_samp var_pop percentile_cont percentile_disc quantile_cont bool_and bool_or corr";

/// One visitor type serves every walk, because each further one compiles the whole grammar again.
struct Walker<'a> {
    depth: usize,
    on_query: &'a mut dyn FnMut(&mut Query),
    on_select: &'a mut dyn FnMut(&mut Select),
    on_expr: &'a mut dyn FnMut(&mut Expr, usize),
}

impl VisitorMut for Walker<'_> {
    type Break = ();

    fn pre_visit_query(&mut self, query: &mut Query) -> ControlFlow<()> {
        (self.on_query)(query);
        self.depth += 1;
        ControlFlow::Continue(())
    }

    fn post_visit_query(&mut self, _: &mut Query) -> ControlFlow<()> {
        self.depth -= 1;
        ControlFlow::Continue(())
    }

    fn pre_visit_select(&mut self, select: &mut Select) -> ControlFlow<()> {
        (self.on_select)(select);
        ControlFlow::Continue(())
    }

    fn post_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<()> {
        (self.on_expr)(expr, self.depth);
        ControlFlow::Continue(())
    }
}

pub fn each_query(node: &mut Query, on_query: &mut dyn FnMut(&mut Query)) {
    let _ = node.visit(&mut Walker { depth: 0, on_query, on_select: &mut |_| {}, on_expr: &mut |_, _| {} });
}

pub fn each_select(node: &mut Query, on_select: &mut dyn FnMut(&mut Select)) {
    let _ = node.visit(&mut Walker { depth: 0, on_query: &mut |_| {}, on_select, on_expr: &mut |_, _| {} });
}

/// Inner expressions first. The number says how many subqueries deep in `node` each one is.
pub fn each_expr(node: &mut impl VisitMut, on_expr: &mut dyn FnMut(&mut Expr, usize)) {
    let _ = node.visit(&mut Walker { depth: 0, on_query: &mut |_| {}, on_select: &mut |_| {}, on_expr });
}

/// Whether any expression in `node`, outside its subqueries, passes `test`.
pub fn any_expr(node: &(impl VisitMut + Clone), test: impl Fn(&Expr) -> bool) -> bool {
    let mut found = false;
    each_expr(&mut node.clone(), &mut |expr, depth| found |= depth == 0 && test(expr));
    found
}

pub fn is_aggregate(expr: &Expr) -> bool {
    let Expr::Function(call) = expr else { return false };
    call.over.is_none()
        && match syntax::function_name(call).as_str() {
            "min" | "max" => syntax::arguments(call).len() == 1,
            name => AGGREGATES.split_whitespace().any(|aggregate| aggregate == name),
        }
}

pub fn is_distinct_call(call: &Function) -> bool {
    matches!(&call.args, FunctionArguments::List(list) if list.duplicate_treatment == Some(DuplicateTreatment::Distinct))
}

/// The expression that an aggregate reads from each row. `None` for `COUNT(*)`.
pub fn get_aggregated_value(call: &Function) -> Option<&Expr> {
    match &call.within_group[..] {
        [key] if syntax::function_name(call).starts_with("percentile") => Some(&key.expr),
        _ => syntax::arguments(call).first().copied(),
    }
}

pub fn set_aggregated_value(call: &mut Function, value: Expr) {
    let is_percentile = syntax::function_name(call).starts_with("percentile");
    match (&mut call.within_group[..], &mut call.args) {
        ([key], _) if is_percentile => key.expr = value,
        (_, FunctionArguments::List(list)) if !list.args.is_empty() => {
            list.args[0] = FunctionArg::Unnamed(value.into())
        }
        _ => {}
    }
}

pub fn is_comparison(expr: &Expr) -> bool {
    use BinaryOperator::{Eq, Gt, GtEq, Lt, LtEq, NotEq};
    matches!(expr, Expr::BinaryOp { op: Eq | NotEq | Lt | LtEq | Gt | GtEq, .. })
}

/// Whether `expr` is true or false, by its form.
pub fn is_condition(expr: &Expr) -> bool {
    match expr {
        Expr::Nested(inner) => is_condition(inner),
        Expr::IsNull(_) | Expr::IsNotNull(_) | Expr::Like { .. } | Expr::In { .. } | Expr::Between { .. } => true,
        Expr::BinaryOp { op: BinaryOperator::And | BinaryOperator::Or, .. } => true,
        other => is_comparison(other),
    }
}

pub fn calls(expr: &Expr, names: &[&str]) -> bool {
    matches!(expr, Expr::Function(call) if names.contains(&syntax::function_name(call).as_str()))
}

pub fn conjuncts(condition: Option<&Expr>) -> Vec<Expr> {
    match condition {
        None => Vec::new(),
        Some(Expr::BinaryOp { left, op: BinaryOperator::And, right }) => {
            [conjuncts(Some(left)), conjuncts(Some(right))].concat()
        }
        Some(Expr::Nested(inner)) if matches!(**inner, Expr::BinaryOp { op: BinaryOperator::And, .. }) => {
            conjuncts(Some(inner))
        }
        Some(other) => vec![other.clone()],
    }
}

pub fn all_of(conditions: Vec<Expr>) -> Option<Expr> {
    let several = conditions.len() > 1;
    let enclosed = conditions.into_iter().map(|condition| match condition {
        Expr::BinaryOp { op: BinaryOperator::Or, .. } if several => Expr::Nested(Box::new(condition)),
        other => other,
    });
    enclosed.reduce(|left, right| binary(left, BinaryOperator::And, right))
}

pub fn binary(left: Expr, op: BinaryOperator, right: Expr) -> Expr {
    Expr::BinaryOp { left: Box::new(left), op, right: Box::new(right) }
}

pub fn item_expr(item: &SelectItem) -> Option<&Expr> {
    match item {
        SelectItem::UnnamedExpr(expr) | SelectItem::ExprWithAlias { expr, .. } => Some(expr),
        _ => None,
    }
}

pub fn sole_select(query: &mut Query) -> Option<&mut Select> {
    match &mut *query.body {
        SetExpr::Select(select) => Some(select),
        _ => None,
    }
}

/// The SELECTs that set operations combine, without those in parentheses.
pub fn list_arms(body: &SetExpr) -> Vec<&Select> {
    match body {
        SetExpr::Select(select) => vec![select],
        SetExpr::SetOperation { left, right, .. } => [list_arms(left), list_arms(right)].concat(),
        _ => Vec::new(),
    }
}

pub fn factors(select: &mut Select) -> impl Iterator<Item = &mut TableFactor> {
    select.from.iter_mut().flat_map(|tables| {
        std::iter::once(&mut tables.relation).chain(tables.joins.iter_mut().map(|join| &mut join.relation))
    })
}

pub fn on_conditions(select: &Select) -> Vec<Expr> {
    let joins = select.from.iter().flat_map(|tables| &tables.joins);
    let conditions = joins.map(|join| match syntax::join_constraint(&join.join_operator) {
        Some(JoinConstraint::On(condition)) => Some(condition),
        _ => None,
    });
    conditions.flat_map(conjuncts).collect()
}
