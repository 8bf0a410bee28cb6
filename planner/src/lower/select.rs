//! One SELECT under construction, and its conversion to a syntax tree.

use std::ops::ControlFlow;

use rowcall_sql::Dialect;
use rowcall_sql::dialect::{create_binary, create_number};
use sqlparser::ast::helpers::attached_token::AttachedToken;
use sqlparser::ast::{
    self, BinaryOperator, Cte, Distinct, Expr as Sql, GroupByExpr, Ident, Join, JoinConstraint, JoinOperator,
    LimitClause, ObjectName, Offset, OffsetRows, OrderBy, OrderByKind, Query, SelectFlavor, SelectItem, SetExpr,
    SetOperator, SetQuantifier, TableAlias, TableFactor, TableWithJoins, VisitMut, VisitorMut, With,
};

use super::value::Value;

/// Its columns are qualified until [`Self::into_query`].
#[derive(Clone)]
pub struct Select {
    pub from: TableWithJoins,
    /// Of every table in `from`.
    pub column_names: Vec<String>,
    pub filters: Vec<Sql>,
    pub group_by: Vec<Sql>,
    pub having: Vec<Sql>,
    /// Each key with whether it is descending.
    pub order: Vec<(Value, bool)>,
    /// The row count and the offset.
    pub limit: Option<(u64, u64)>,
    pub is_distinct: bool,
    /// Whether it gives groups, even without GROUP BY.
    pub is_aggregate: bool,
    pub is_correlated: bool,
}

impl Select {
    pub fn new(relation: TableFactor, column_names: Vec<String>) -> Self {
        Self {
            from: TableWithJoins { relation, joins: Vec::new() },
            column_names,
            filters: Vec::new(),
            group_by: Vec::new(),
            having: Vec::new(),
            order: Vec::new(),
            limit: None,
            is_distinct: false,
            is_aggregate: false,
            is_correlated: false,
        }
    }

    pub fn from_cte(dialect: &Dialect, name: &str, column_names: Vec<String>) -> Self {
        Self::new(create_table(vec![dialect.ident(name)], None), column_names)
    }

    /// Joins the one table of `other`. With no conditions, it is a cross join.
    pub fn join(&mut self, other: Self, conditions: Vec<Sql>, is_inner: bool) {
        let join_operator = match conjoin(conditions).map(JoinConstraint::On) {
            None => JoinOperator::CrossJoin(JoinConstraint::None),
            Some(constraint) if is_inner => JoinOperator::Join(constraint),
            Some(constraint) => JoinOperator::Left(constraint),
        };
        self.from.joins.push(Join { relation: other.from.relation, global: false, join_operator });
        self.column_names.extend(other.column_names);
    }

    pub fn group(&mut self, keys: impl IntoIterator<Item = Sql>) {
        self.is_aggregate = true;
        for key in keys {
            if !self.group_by.contains(&key) {
                self.group_by.push(key);
            }
        }
    }

    /// `items` are the result columns with their unique names. An empty name adds no alias.
    pub fn into_query(self, dialect: &Dialect, items: Vec<(Sql, String)>) -> Query {
        let is_aliased =
            |(sql, name): &(Sql, String)| !name.is_empty() && get_column_name(sql) != Some(&dialect.ident(name));
        let aliases: Vec<_> = items.iter().filter(|item| is_aliased(item)).collect();
        let find_alias = |sql: &Sql| aliases.iter().find(|(item, _)| item == sql).map(|(_, name)| name);
        let is_column_name = |name: &&String| self.column_names.iter().any(|column| column.eq_ignore_ascii_case(name));
        let refer = |sql: &Sql, alias: Option<&String>| {
            alias.map_or_else(|| sql.clone(), |alias| Sql::Identifier(dialect.ident(alias)))
        };
        // In GROUP BY a source column hides an alias, and in ORDER BY an alias hides a source column.
        let group_by = self.group_by.iter().map(|key| {
            refer(key, find_alias(key).filter(|alias| get_column_name(key).is_none() && !is_column_name(alias)))
        });
        let order = self.order.iter().flat_map(|(key, is_descending)| {
            let nested = key.clone().nest(dialect).sql;
            let sql = refer(&nested, find_alias(&key.sql));
            dialect.order_nulls_last(sql, key.is_nullable.then_some(&nested), *is_descending)
        });
        let (group_by, order): (Vec<_>, Vec<_>) = (group_by.collect(), order.collect());
        let can_see_aliases = !group_by.is_empty() || !order.is_empty() || !self.having.is_empty();
        let ambiguous_names = aliases.iter().filter(|_| can_see_aliases).map(|(_, name)| dialect.ident(name)).collect();
        let needs_qualifiers = self.is_correlated || !self.from.joins.is_empty();

        let projection = items.into_iter().map(|item| match is_aliased(&item) {
            true => SelectItem::ExprWithAlias { expr: item.0, alias: dialect.ident(&item.1) },
            false => SelectItem::UnnamedExpr(item.0),
        });
        let mut query = create_query(SetExpr::Select(Box::new(ast::Select {
            select_token: AttachedToken::empty(),
            optimizer_hints: Vec::new(),
            distinct: self.is_distinct.then_some(Distinct::Distinct),
            select_modifiers: None,
            top: None,
            top_before_distinct: false,
            projection: projection.collect(),
            exclude: None,
            into: None,
            from: vec![self.from],
            lateral_views: Vec::new(),
            prewhere: None,
            selection: conjoin(self.filters),
            connect_by: Vec::new(),
            group_by: GroupByExpr::Expressions(group_by, Vec::new()),
            cluster_by: Vec::new(),
            distribute_by: Vec::new(),
            sort_by: Vec::new(),
            having: conjoin(self.having),
            named_window: Vec::new(),
            qualify: None,
            window_before_qualify: false,
            value_table_mode: None,
            flavor: SelectFlavor::Standard,
        })));
        query.order_by =
            (!order.is_empty()).then_some(OrderBy { kind: OrderByKind::Expressions(order), interpolate: None });
        query.limit_clause = self.limit.map(|(count, offset)| LimitClause::LimitOffset {
            limit: Some(create_number(count.min(i64::MAX.unsigned_abs()))),
            offset: (offset > 0).then(|| Offset { value: create_number(offset), rows: OffsetRows::None }),
            limit_by: Vec::new(),
        });
        if !needs_qualifiers {
            let _ = query.visit(&mut QualifierRemover { depth: 0, ambiguous_names });
        }
        query
    }
}

/// Leaves subqueries alone.
struct QualifierRemover {
    depth: usize,
    ambiguous_names: Vec<Ident>,
}

impl VisitorMut for QualifierRemover {
    type Break = ();

    fn pre_visit_query(&mut self, _: &mut Query) -> ControlFlow<()> {
        self.depth += 1;
        ControlFlow::Continue(())
    }

    fn post_visit_query(&mut self, _: &mut Query) -> ControlFlow<()> {
        self.depth -= 1;
        ControlFlow::Continue(())
    }

    fn post_visit_expr(&mut self, sql: &mut Sql) -> ControlFlow<()> {
        if let Some(name) = get_column_name(sql).filter(|_| self.depth == 1)
            && !self.ambiguous_names.iter().any(|alias| alias.value.eq_ignore_ascii_case(&name.value))
        {
            *sql = Sql::Identifier(name.clone());
        }
        ControlFlow::Continue(())
    }
}

pub fn get_column_name(sql: &Sql) -> Option<&Ident> {
    if let Sql::CompoundIdentifier(parts) = sql { parts.last() } else { None }
}

pub fn conjoin(conditions: Vec<Sql>) -> Option<Sql> {
    conditions.into_iter().reduce(|left, right| create_binary(left, BinaryOperator::And, right))
}

pub fn create_alias(name: Ident, explicit: bool) -> TableAlias {
    TableAlias { explicit, name, columns: Vec::new(), at: None }
}

pub fn create_table(name: Vec<Ident>, alias: Option<Ident>) -> TableFactor {
    TableFactor::Table {
        name: ObjectName::from(name),
        alias: alias.map(|alias| create_alias(alias, true)),
        args: None,
        with_hints: Vec::new(),
        version: None,
        with_ordinality: false,
        partitions: Vec::new(),
        json_path: None,
        sample: None,
        index_directives: Vec::new(),
        inheritance: None,
    }
}

pub fn create_union(left: Query, right: Query) -> Query {
    let (left, right) = (left.body, right.body);
    create_query(SetExpr::SetOperation { left, op: SetOperator::Union, set_quantifier: SetQuantifier::None, right })
}

pub fn prepend_ctes(dialect: &Dialect, query: Query, ctes: Vec<(String, Query)>) -> Query {
    let create_cte = |(name, query): (String, Query)| Cte {
        alias: create_alias(dialect.ident(&name), false),
        query: Box::new(query),
        from: None,
        materialized: None,
        closing_paren_token: AttachedToken::empty(),
    };
    let cte_tables: Vec<_> = ctes.into_iter().map(create_cte).collect();
    let with = With { with_token: AttachedToken::empty(), recursive: false, cte_tables };
    Query { with: (!with.cte_tables.is_empty()).then_some(with), ..query }
}

fn create_query(body: SetExpr) -> Query {
    Query {
        with: None,
        body: Box::new(body),
        order_by: None,
        limit_clause: None,
        fetch: None,
        locks: Vec::new(),
        for_clause: None,
        settings: None,
        format_clause: None,
        pipe_operators: Vec::new(),
    }
}
