//! What a query contains, from its plan and from its syntax tree.

use rowcall_sql::resolve::Clause;
use rowcall_sql::{ColumnId, syntax, walk};
use sqlparser::ast::{self, BinaryOperator, GroupByExpr, SelectItem, SetExpr, SetOperator, UnaryOperator};

use crate::calendar::Period;
use crate::lower::references::{Node, extend_unique};
use crate::plan::{Aggregation, Condition, Expr, QueryPlan};
use crate::repair::Subject;

/// Every expression and condition of a plan, at any depth.
#[derive(Default)]
pub(super) struct PlanParts<'p> {
    pub exprs: Vec<&'p Expr>,
    pub conditions: Vec<&'p Condition>,
    /// The columns that [`Expr::EventTime`] stands for.
    time_columns: Vec<ColumnId>,
}

/// The aggregate functions and the columns of a sort key. Two keys with one signature rank rows alike.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct SortSignature(Vec<Aggregation>, Vec<ColumnId>);

#[derive(Default)]
pub(super) struct QueryFacts<'p> {
    pub plan: Option<&'p QueryPlan>,
    pub columns: Vec<ColumnId>,
    /// Those in any SELECT list.
    pub shown_columns: Vec<ColumnId>,
    pub texts: Vec<String>,
    pub numbers: Vec<f64>,
    /// In lower case.
    pub functions: Vec<String>,
    pub operators: Vec<BinaryOperator>,
    /// The most that any one SELECT has.
    pub group_key_count: usize,
    pub select_count: usize,
    pub has_wildcard: bool,
    pub has_window: bool,
    pub has_negation: bool,
    pub has_limit: bool,
    pub has_order: bool,
}

impl<'p> PlanParts<'p> {
    pub fn new(plan: &'p QueryPlan) -> Self {
        let mut parts = Self::default();
        parts.add_plan(plan);
        parts
    }

    fn add_plan(&mut self, plan: &'p QueryPlan) {
        self.time_columns.extend(plan.time.iter().map(|time| time.column));
        let keys = plan.dimensions.iter().flat_map(|dimension| &dimension.keys);
        let exprs = keys.chain(plan.outputs().map(|output| &output.expr)).chain(plan.order.iter().map(|key| &key.expr));
        self.add_nodes(exprs, plan.filters.iter().chain(&plan.having));
    }

    fn add_nodes(
        &mut self,
        exprs: impl IntoIterator<Item = &'p Expr>,
        conditions: impl IntoIterator<Item = &'p Condition>,
    ) {
        let nodes = exprs.into_iter().map(Node::Expr).chain(conditions.into_iter().map(Node::Condition));
        nodes.for_each(|node| self.add_node(node));
    }

    fn add_node(&mut self, node: Node<'p>) {
        match node {
            Node::Expr(expr) => self.exprs.push(expr),
            Node::Condition(condition) => self.conditions.push(condition),
        }
        node.list_children().into_iter().for_each(|child| self.add_node(child));
        match node {
            Node::Expr(Expr::Aggregate(aggregate)) => {
                self.time_columns.extend(aggregate.time.iter().map(|time| time.column));
                self.add_nodes(&aggregate.argument, &aggregate.filters);
            }
            Node::Expr(Expr::Rollup(rollup)) => {
                self.add_nodes(rollup.per.iter().chain([&rollup.measure]), &rollup.having)
            }
            Node::Expr(Expr::Scalar(plan)) | Node::Condition(Condition::In(_, plan)) => self.add_plan(plan),
            Node::Condition(Condition::Exists(related)) => self.add_nodes([], &related.filters),
            _ => {}
        }
    }

    pub fn list_periods(&self) -> Vec<Period> {
        let mut periods = Vec::new();
        for condition in &self.conditions {
            if let Condition::During(_, period) = condition {
                extend_unique(&mut periods, [*period]);
            }
        }
        periods
    }

    pub fn list_columns(&self) -> Vec<ColumnId> {
        let columns = self.exprs.iter().filter_map(|expr| get_column(expr));
        columns.chain(self.time_columns.iter().copied()).collect()
    }

    /// Those that a condition reads.
    pub fn list_tested_columns(&self) -> Vec<ColumnId> {
        let mut columns = Vec::new();
        self.conditions.iter().for_each(|condition| condition.visit(&mut |expr| columns.extend(get_column(expr))));
        columns
    }
}

fn get_column(expr: &Expr) -> Option<ColumnId> {
    if let Expr::Column(reference) = expr { Some(reference.column) } else { None }
}

impl SortSignature {
    pub fn new(key: &Expr) -> Self {
        let (mut functions, mut columns) = (Vec::new(), Vec::new());
        key.visit(&mut |expr| {
            columns.extend(get_column(expr));
            if let Expr::Aggregate(aggregate) = expr {
                functions.push(aggregate.function);
            }
        });
        // A count of rows and a count of their key are the same.
        columns.retain(|_| functions != [Aggregation::Count]);
        columns.sort_unstable();
        Self(functions, columns)
    }
}

impl<'p> QueryFacts<'p> {
    pub fn read(subject: &Subject, plan: Option<&'p QueryPlan>) -> Self {
        let (mut query, mut facts) = (subject.query.clone(), Self { plan, ..Self::default() });
        for used in &subject.names.columns {
            extend_unique(&mut facts.columns, used.origin());
            extend_unique(&mut facts.shown_columns, used.origin().filter(|_| used.clause == Clause::Select));
        }
        walk::each_query(&mut query, &mut |query| {
            facts.has_limit |= query.limit_clause.is_some() || query.fetch.is_some();
            facts.has_order |= query.order_by.is_some();
            facts.has_negation |= matches!(*query.body, SetExpr::SetOperation { op: SetOperator::Except, .. });
        });
        walk::each_select(&mut query, &mut |select| {
            let key_count = match &select.group_by {
                GroupByExpr::Expressions(keys, _) => keys.len(),
                GroupByExpr::All(_) => select.projection.len(),
            };
            facts.select_count += 1;
            facts.group_key_count = facts.group_key_count.max(key_count);
            facts.has_wildcard |= select
                .projection
                .iter()
                .any(|item| matches!(item, SelectItem::Wildcard(_) | SelectItem::QualifiedWildcard(..)));
        });
        walk::each_expr(&mut query, &mut |expr, _| {
            facts.texts.extend(subject.dialect().text_of(expr));
            facts.add_expr(expr);
        });
        facts
    }

    fn add_expr(&mut self, expr: &ast::Expr) {
        match expr {
            ast::Expr::Value(literal) => match &literal.value {
                ast::Value::Number(digits, _) => self.numbers.extend(digits.parse::<f64>().ok()),
                ast::Value::Boolean(false) => self.has_negation = true,
                _ => {}
            },
            ast::Expr::TypedString(typed) => self.texts.extend(typed.value.value.clone().into_string()),
            ast::Expr::Function(call) => {
                self.functions.push(syntax::function_name(call));
                self.has_window |= call.over.is_some();
            }
            ast::Expr::Extract { .. } => self.functions.push("extract".into()),
            ast::Expr::Substring { .. } => self.functions.push("substring".into()),
            ast::Expr::BinaryOp { op, .. } => self.operators.push(op.clone()),
            ast::Expr::UnaryOp { op: UnaryOperator::Not, .. }
            | ast::Expr::IsNull(_)
            | ast::Expr::IsNotNull(_)
            | ast::Expr::IsFalse(_)
            | ast::Expr::IsNotTrue(_)
            | ast::Expr::IsDistinctFrom(..) => self.has_negation = true,
            ast::Expr::In { negated, .. }
            | ast::Expr::Exists { negated, .. }
            | ast::Expr::Between { negated, .. }
            | ast::Expr::Like { negated, .. }
            | ast::Expr::ILike { negated, .. } => self.has_negation |= negated,
            _ => {}
        }
    }

    /// Whether the name of some function that it calls contains one of `parts`.
    pub fn calls(&self, parts: &[&str]) -> bool {
        self.functions.iter().any(|name| parts.iter().any(|part| name.contains(part)))
    }

    pub fn has_operator(&self, operators: &[BinaryOperator]) -> bool {
        self.operators.iter().any(|operator| operators.contains(operator))
    }

    /// Whether it has a subquery or a window function, with which nearly anything can be computed.
    pub fn is_compound(&self) -> bool {
        self.select_count > 1 || self.has_window
    }
}
