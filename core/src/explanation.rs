//! Says in a sentence what a query does, from its text alone, so that a reader who knows no SQL can catch a wrong one.

use rowcall_planner::describe::{ColumnDescription, ResultRole, is_identifier_label, join_phrases, split_alias};
use rowcall_schema::SchemaContext;
use rowcall_sql::resolve::Resolution;
use rowcall_sql::{ResolvedQuery, syntax, walk};
use sqlparser::ast::{
    BinaryOperator, DuplicateTreatment, Expr, Function, FunctionArguments, GroupByExpr, InTarget, LimitClause,
    OrderByKind, OrderBySort, Query, Select, SelectItem, SetExpr, SetOperator, UnaryOperator,
};

/// Also says what each column of its result is, as far as the text tells.
pub(crate) fn explain_query(schema: &SchemaContext, resolved: &ResolvedQuery) -> (String, Vec<ColumnDescription>) {
    let explainer = Explainer { schema, names: &resolved.names };
    let select = resolved.query.body.as_select();
    let columns = select
        .and_then(|select| select.projection.iter().map(|item| explainer.describe_column(select, item)).collect());
    (format!("Shows {}.", explainer.query(&resolved.query)), columns.unwrap_or_default())
}

struct Explainer<'a> {
    schema: &'a SchemaContext,
    names: &'a Resolution,
}

fn listed(items: impl IntoIterator<Item = String>) -> String {
    join_phrases(items, "and")
}

/// The result column's expression, if `key` of GROUP BY or ORDER BY is its position.
fn resolve_position<'q>(select: Option<&'q Select>, key: &'q Expr) -> &'q Expr {
    let index = key.to_string().parse::<usize>().ok().and_then(|position| position.checked_sub(1));
    index.and_then(|index| walk::item_expr(select?.projection.get(index)?)).unwrap_or(key)
}

impl Explainer<'_> {
    /// A column is taken for a measure unless it is a key.
    fn describe_column(&self, select: &Select, item: &SelectItem) -> Option<ColumnDescription> {
        let expr = walk::item_expr(item)?;
        let label = match item {
            SelectItem::ExprWithAlias { alias, .. } => split_alias(&syntax::name_of(alias)),
            _ if walk::calls(expr, &["count"]) => "count".into(),
            _ => self.expr(expr).trim_start_matches("the ").to_owned(),
        };
        let is_grouped = !matches!(&select.group_by, GroupByExpr::Expressions(keys, _) if keys.is_empty());
        let origin = self.names.column(expr).and_then(|column| column.origin());
        let is_key = is_grouped
            || is_identifier_label(&label)
            || origin.is_some_and(|id| self.schema.catalog[id].in_primary_key || self.schema.joins.takes_part(id));
        let is_computed = walk::any_expr(expr, |inner| walk::is_aggregate(inner) || matches!(inner, Expr::Subquery(_)));
        let role = if is_key && !is_computed { ResultRole::Dimension } else { ResultRole::Measure };
        Some(ColumnDescription { label, role, format: None })
    }

    fn query(&self, query: &Query) -> String {
        let mut text = self.body(&query.body);
        if let Some(OrderByKind::Expressions(keys)) = query.order_by.as_ref().map(|by| &by.kind) {
            let direction = |sort| if matches!(sort, &Some(OrderBySort::Desc)) { "high to low" } else { "low to high" };
            text += &format!(
                ", sorted by {}",
                listed(keys.iter().map(|key| format!(
                    "{} from {}",
                    self.expr(resolve_position(query.body.as_select(), &key.expr)),
                    direction(&key.options.sort)
                )))
            );
        }
        if let Some(LimitClause::LimitOffset { limit: Some(limit), .. } | LimitClause::OffsetCommaLimit { limit, .. }) =
            &query.limit_clause
        {
            text += &format!(", keeping {limit}");
        }
        let named = query.with.iter().flat_map(|with| &with.cte_tables);
        named.fold(text, |text, cte| format!("{text}; {} is {}", cte.alias.name, self.query(&cte.query)))
    }

    fn body(&self, body: &SetExpr) -> String {
        match body {
            SetExpr::Select(select) => self.select(select),
            SetExpr::Query(query) => self.query(query),
            SetExpr::SetOperation { op, left, right, .. } => {
                let link = match op {
                    SetOperator::Union => "together with",
                    SetOperator::Intersect => "if also among",
                    _ => "unless among",
                };
                format!("{}; {link} {}", self.body(left), self.body(right))
            }
            other => other.to_string(),
        }
    }

    fn select(&self, select: &Select) -> String {
        let item = |item| walk::item_expr(item).map_or_else(|| "everything".into(), |expr| self.expr(expr));
        let mut text = format!(
            "{}{}",
            if select.distinct.is_some() { "each different " } else { "" },
            listed(select.projection.iter().map(item))
        );
        let factors = select
            .from
            .iter()
            .flat_map(|tables| [&tables.relation].into_iter().chain(tables.joins.iter().map(|join| &join.relation)));
        let sources = self.names.scope_of(select).map_or(&[][..], |scope| &self.names.scopes[scope].sources);
        let source = |(factor, source): (&_, &rowcall_sql::resolve::Source)| match (factor, source.table) {
            (_, Some(table)) => self.schema.catalog[table].full_name(),
            (sqlparser::ast::TableFactor::Derived { subquery, .. }, _) => format!("({})", self.query(subquery)),
            _ => source.name.clone(),
        };
        if !sources.is_empty() {
            text += &format!(" from {}", listed(factors.zip(sources).map(source)));
        }
        // What only ties the tables together says nothing of which rows are kept.
        let is_link = |condition: &Expr| matches!(condition, Expr::BinaryOp { left, op: BinaryOperator::Eq, right } if self.names.column(left).and(self.names.column(right)).is_some());
        let in_joins = walk::on_conditions(select).into_iter().filter(|condition| !is_link(condition));
        if let Some(filter) = walk::all_of(in_joins.chain(walk::conjuncts(select.selection.as_ref())).collect()) {
            text += &format!(" where {}", self.expr(&filter));
        }
        if let GroupByExpr::Expressions(keys, _) = &select.group_by
            && !keys.is_empty()
        {
            text += &format!(
                ", for each {}",
                listed(keys.iter().map(|key| self.expr(resolve_position(Some(select), key))))
            );
        }
        select.having.iter().fold(text, |text, having| format!("{text} where {}", self.expr(having)))
    }

    fn expr(&self, expr: &Expr) -> String {
        let not = |negated: &bool| if *negated { "not " } else { "" };
        if let Some(column) = self.names.column(expr) {
            let stored = column.origin().map(|id| self.schema.names().reading(&self.schema.catalog[id].name));
            return stored.filter(|words| !words.is_empty()).unwrap_or_else(|| syntax::name_of(&column.name));
        }
        match expr {
            Expr::BinaryOp { left, op, right } => format!("{} {} {}", self.expr(left), in_words(op), self.expr(right)),
            Expr::UnaryOp { op: UnaryOperator::Not, expr } => format!("not ({})", self.expr(expr)),
            Expr::Nested(inner) => format!("({})", self.expr(inner)),
            Expr::Cast { expr, .. } => self.expr(expr),
            Expr::IsNull(inner) => format!("{} is missing", self.expr(inner)),
            Expr::IsNotNull(inner) => format!("{} is given", self.expr(inner)),
            Expr::Between { expr, negated, low, high } => {
                format!("{} is {}from {} to {}", self.expr(expr), not(negated), self.expr(low), self.expr(high))
            }
            Expr::Like { negated, expr, pattern, .. } | Expr::ILike { negated, expr, pattern, .. } => {
                format!("{} is {}like {}", self.expr(expr), not(negated), self.expr(pattern))
            }
            Expr::In { expr, negated, target: InTarget::List(items), .. } => {
                format!(
                    "{} is {}one of {}",
                    self.expr(expr),
                    not(negated),
                    listed(items.iter().map(|item| self.expr(item)))
                )
            }
            Expr::In { expr, negated, target: InTarget::Subquery(query), .. } => {
                format!("{} is {}among ({})", self.expr(expr), not(negated), self.query(query))
            }
            Expr::Exists { subquery, negated } => format!("there is {}any of ({})", not(negated), self.query(subquery)),
            Expr::Subquery(query) => format!("({})", self.query(query)),
            Expr::Function(call) if walk::is_aggregate(expr) => self.aggregate(call),
            other => other.to_string(),
        }
    }

    fn aggregate(&self, call: &Function) -> String {
        let is_distinct = matches!(&call.args, FunctionArguments::List(list) if list.duplicate_treatment == Some(DuplicateTreatment::Distinct));
        let (what, different) =
            (syntax::arguments(call).first().map(|one| self.expr(one)), if is_distinct { "different " } else { "" });
        match (&*syntax::function_name(call), what) {
            _ if call.filter.is_some() => call.to_string(),
            ("count", None) => "the number of rows".into(),
            ("count", Some(what)) => format!("the number of {different}{what} values"),
            ("sum", Some(what)) if what == "total" && !is_distinct => "the total".into(),
            ("sum", Some(what)) => format!("the total {different}{}", what.trim_start_matches("total ")),
            ("avg", Some(what)) => format!("the average {different}{what}"),
            ("min", Some(what)) => format!("the lowest {what}"),
            ("max", Some(what)) => format!("the highest {what}"),
            _ => call.to_string(),
        }
    }
}

fn in_words(operator: &BinaryOperator) -> String {
    match operator {
        BinaryOperator::Eq => "is".into(),
        BinaryOperator::NotEq => "is not".into(),
        BinaryOperator::Gt => "is above".into(),
        BinaryOperator::GtEq => "is at least".into(),
        BinaryOperator::Lt => "is below".into(),
        BinaryOperator::LtEq => "is at most".into(),
        other => other.to_string().to_lowercase(),
    }
}
