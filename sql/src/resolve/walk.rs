//! Walks a query clause by clause, opening a scope for each SELECT.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use sqlparser::ast::{
    AccessExpr, Expr, FunctionArg, FunctionArgExpr, FunctionArguments, InTarget, Query, Select, SelectItem,
    SelectItemQualifiedWildcardKind, SetExpr, Visit, Visitor, visit_expressions, visit_relations,
};
use sqlparser::tokenizer::Location;

use super::sources::renamed;
use super::{Clause, Output, Problem, Resolution, Scope, ScopeId, Source, column_parts};
use crate::syntax::function_name;
use crate::{Catalog, Dialect};

/// Each `SELECT * FROM a, a` doubles the columns, so a short query could name billions.
const MAX_OUTPUTS: usize = 2_000;

pub(super) type Outputs = Option<Vec<Output>>;

pub(super) struct Resolver<'a> {
    pub catalog: &'a Catalog,
    pub dialect: &'a Dialect,
    pub out: Resolution,
    /// The CTEs in sight, innermost last.
    pub ctes: Vec<Source>,
    pub seen: BTreeSet<Location>,
    pub source_count: usize,
}

impl<'a> Resolver<'a> {
    pub fn run(catalog: &'a Catalog, dialect: &'a Dialect, query: &Query) -> Resolution {
        let mut resolver = Self {
            catalog,
            dialect,
            out: Resolution::default(),
            ctes: Vec::new(),
            seen: BTreeSet::new(),
            source_count: 0,
        };
        resolver.out.outputs = resolver.query(query, None);
        resolver.report_unseen(query);
        resolver.out
    }

    pub fn query(&mut self, query: &Query, parent: Option<ScopeId>) -> Outputs {
        let outer_ctes = self.ctes.len();
        if let Some(with) = &query.with {
            if with.recursive || self.dialect.ctes_are_always_recursive {
                with.cte_tables.iter().for_each(|cte| self.refuse_shadowing(&cte.alias.name));
                self.ctes.extend(
                    with.cte_tables.iter().map(|cte| renamed(self.dialect, Source::default(), Some(&cte.alias))),
                );
            }
            for cte in &with.cte_tables {
                let columns = self.query(&cte.query, parent);
                self.ctes.push(renamed(self.dialect, Source { columns, ..Source::default() }, Some(&cte.alias)));
            }
        }
        let (outputs, scope) = self.body(&query.body, parent);
        self.expressions(&query.order_by, scope, Clause::OrderBy);
        self.expressions(&query.limit_clause, scope, Clause::Other);
        self.expressions(&query.fetch, scope, Clause::Other);
        self.ctes.truncate(outer_ctes);
        outputs
    }

    /// A body's columns, and the scope in which an ORDER BY after it is read.
    fn body(&mut self, body: &SetExpr, parent: Option<ScopeId>) -> (Outputs, ScopeId) {
        let outputs = match body {
            SetExpr::Select(select) => return self.select(select, parent),
            SetExpr::Query(query) => self.query(query, parent),
            SetExpr::SetOperation { left, right, .. } => {
                let (outputs, _) = self.body(left, parent);
                self.body(right, parent);
                outputs.map(|all| all.into_iter().map(|output| Output { origin: None, ..output }).collect())
            }
            SetExpr::Values(values) => {
                let scope = self.open(Scope { parent, ..Scope::default() });
                self.expressions(values, scope, Clause::Other);
                None
            }
            _ => {
                self.out.problems.push(Problem::Unsupported("a query that is not a SELECT or VALUES".into()));
                None
            }
        };
        (outputs, self.open(Scope { parent, sources: vec![Source::default()], ..Scope::default() }))
    }

    fn select(&mut self, select: &Select, parent: Option<ScopeId>) -> (Outputs, ScopeId) {
        let scope = self.open(Scope { at: Some(select.select_token.0.span.start), parent, ..Scope::default() });
        let mut conditions = Vec::new();
        select.from.iter().for_each(|tables| self.join_all(tables, scope, &mut conditions));

        // DuckDB reads a bare `FROM t` as `SELECT * FROM t`.
        let mut outputs = if select.projection.is_empty() { self.wildcard(scope, None) } else { Some(Vec::new()) };
        for item in &select.projection {
            let columns = self.select_item(item, scope);
            outputs = outputs.zip(columns).map(|(mut all, columns)| {
                all.extend(columns);
                all
            });
            if outputs.take_if(|all| all.len() > MAX_OUTPUTS).is_some() {
                self.out.problems.push(Problem::TooLarge);
            }
        }
        // Only now: the SELECT list cannot use its own aliases.
        for item in &select.projection {
            if let SelectItem::ExprWithAlias { alias, .. } = item {
                // `x ssn` is no alias where the database takes x for an operator that the parser does not know.
                self.refuse_hidden(std::slice::from_ref(alias), scope);
                self.out.scopes[scope].aliases.push(self.dialect.stored_column(alias));
            }
        }
        conditions.into_iter().for_each(|condition| self.expressions(condition, scope, Clause::From));
        self.expressions(&select.selection, scope, Clause::Where);
        self.expressions(&select.group_by, scope, Clause::GroupBy);
        self.expressions(&select.having, scope, Clause::Having);
        self.expressions(&select.distinct, scope, Clause::Other);
        self.expressions(&select.named_window, scope, Clause::Other);
        self.expressions(&select.qualify, scope, Clause::Other);
        (outputs, scope)
    }

    fn select_item(&mut self, item: &SelectItem, scope: ScopeId) -> Outputs {
        let (expr, alias) = match item {
            SelectItem::UnnamedExpr(expr) => (expr, None),
            SelectItem::ExprWithAlias { expr, alias } => (expr, Some(alias)),
            SelectItem::Wildcard(options) => {
                self.expressions(options, scope, Clause::Select);
                return self.wildcard(scope, None);
            }
            SelectItem::QualifiedWildcard(SelectItemQualifiedWildcardKind::ObjectName(name), _) => {
                return self.wildcard(scope, Some(name));
            }
            _ => return None,
        };
        self.expressions(expr, scope, Clause::Select);
        let name = match alias.or(column_parts(expr).and_then(<[_]>::last)) {
            Some(name) => self.dialect.stored_column(name),
            // Such an engine names the column itself, by rules of its own.
            None if self.dialect.calls_functions_as_columns => return None,
            None => expr.to_string(),
        };
        Some(vec![Output { name, origin: self.out.column(expr).and_then(|column| column.origin()) }])
    }

    pub fn expressions(&mut self, node: &impl Visit, scope: ScopeId, clause: Clause) {
        let _ = node.visit(&mut Expressions { resolver: self, scope, clause, depth: 0 });
    }

    fn open(&mut self, scope: Scope) -> ScopeId {
        self.out.scopes.push(scope);
        self.out.scopes.len() - 1
    }

    /// The parser knows many clauses that the walk above does not. A name in one must not pass unchecked.
    fn report_unseen(&mut self, query: &Query) {
        let unseen = |name: Option<&sqlparser::ast::Ident>| match name {
            Some(name) if !self.seen.contains(&name.span.start) => ControlFlow::Break(name.to_string()),
            _ => ControlFlow::Continue(()),
        };
        let table = visit_relations(query, |name| unseen(name.0.last().and_then(|part| part.as_ident())));
        let column = visit_expressions(query, |expr| unseen(column_parts(expr).and_then(<[_]>::last)));
        if let Some(name) = table.break_value().or(column.break_value()) {
            self.out.problems.push(Problem::Unsupported(format!("the clause that uses {name}")));
        }
    }
}

/// Resolves the columns directly in a clause, and hands each subquery back to the resolver.
struct Expressions<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    scope: ScopeId,
    clause: Clause,
    depth: usize,
}

impl Visitor for Expressions<'_, '_> {
    type Break = ();

    fn pre_visit_query(&mut self, query: &Query) -> ControlFlow<()> {
        if self.depth == 0 {
            self.resolver.query(query, Some(self.scope));
        }
        self.depth += 1;
        ControlFlow::Continue(())
    }

    fn post_visit_query(&mut self, _: &Query) -> ControlFlow<()> {
        self.depth -= 1;
        ControlFlow::Continue(())
    }

    fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<()> {
        match expr {
            _ if self.depth > 0 => {}
            Expr::In { target: InTarget::Table { name, args }, .. } => {
                let source = self.resolver.named_source(name, args.is_some());
                self.resolver.read_whole(&source);
            }
            Expr::QualifiedWildcard(name, _) => drop(self.resolver.wildcard(self.scope, Some(name))),
            Expr::Wildcard(_) => drop(self.resolver.wildcard(self.scope, None)),
            Expr::CompoundFieldAccess { root, access_chain } => {
                if let (Expr::Identifier(table), [AccessExpr::Dot(Expr::Identifier(name)), ..]) =
                    (&**root, &access_chain[..])
                {
                    self.resolver.seen.insert(table.span.start);
                    self.resolver.column(&[table.clone(), name.clone()], self.scope, self.clause);
                }
            }
            Expr::Identifier(name) if self.resolver.seen.contains(&name.span.start) => {}
            Expr::Function(function) => {
                let FunctionArguments::List(list) = &function.args else { return ControlFlow::Continue(()) };
                for argument in &list.args {
                    let (FunctionArg::Unnamed(arg)
                    | FunctionArg::Named { arg, .. }
                    | FunctionArg::ExprNamed { arg, .. }) = argument;
                    match arg {
                        FunctionArgExpr::Expr(_) => {}
                        FunctionArgExpr::QualifiedWildcard(name) => {
                            drop(self.resolver.wildcard(self.scope, Some(name)))
                        }
                        _ if function_name(function) == "count" => {}
                        _ => drop(self.resolver.wildcard(self.scope, None)),
                    }
                }
            }
            _ => column_parts(expr).into_iter().for_each(|parts| self.resolver.column(parts, self.scope, self.clause)),
        }
        ControlFlow::Continue(())
    }
}
