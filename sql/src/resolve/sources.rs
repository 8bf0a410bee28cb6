//! What a FROM clause brings into scope.

use sqlparser::ast::{Expr, Ident, JoinConstraint, ObjectName, TableAlias, TableFactor, TableWithJoins};

use super::walk::Resolver;
use super::{Clause, Output, Problem, ScopeId, Source};
use crate::syntax::{join_constraint, name_of};
use crate::{ColumnId, Dialect, Table};

const MAX_SOURCES: usize = 1_000;

impl Resolver<'_> {
    /// ON conditions are left in `conditions`, to be read once every source is known.
    pub fn join_all<'q>(&mut self, tables: &'q TableWithJoins, scope: ScopeId, conditions: &mut Vec<&'q Expr>) {
        self.factor(&tables.relation, scope, conditions);
        for join in &tables.joins {
            let first_new = self.out.scopes[scope].sources.len();
            self.factor(&join.relation, scope, conditions);
            match join_constraint(&join.join_operator) {
                Some(JoinConstraint::On(condition)) => conditions.push(condition),
                Some(JoinConstraint::Using(names) | JoinConstraint::UsingAlias(names, _)) => {
                    let names = names.iter().filter_map(|name| name.0.last()?.as_ident());
                    self.merge(scope, names.map(|name| self.dialect.stored_column(name)).collect());
                }
                Some(JoinConstraint::Natural) => {
                    let sources = self.out.scopes[scope].sources.clone();
                    // Columns that are not known may share a name with a hidden one.
                    if sources.iter().any(|source| source.columns.is_none()) {
                        sources.iter().for_each(|source| self.read_whole(source));
                    }
                    self.merge(scope, self.shared_names(scope, first_new));
                }
                Some(JoinConstraint::None) => {}
                None => self.out.problems.push(Problem::Unsupported("this kind of join".into())),
            }
        }
    }

    fn factor<'q>(&mut self, factor: &'q TableFactor, scope: ScopeId, conditions: &mut Vec<&'q Expr>) {
        self.source_count += 1;
        if self.source_count > MAX_SOURCES {
            return self.out.problems.push(Problem::TooLarge);
        }
        let source = match factor {
            TableFactor::Table { name, alias, args: None, sample, .. } => {
                self.expressions(sample, scope, Clause::Other);
                let source = self.named_source(name, false);
                // A list of new names could give one to a hidden column.
                if alias.as_ref().is_some_and(|alias| !alias.columns.is_empty()) {
                    self.read_whole(&source);
                }
                renamed(self.dialect, source, alias.as_ref())
            }
            TableFactor::Table { name, alias, args, with_ordinality, .. } => {
                self.expressions(args, scope, Clause::Other);
                self.call(name, alias.as_ref(), *with_ordinality)
            }
            TableFactor::Function { name, args, alias, with_ordinality, .. } => {
                self.expressions(args, scope, Clause::Other);
                self.call(name, alias.as_ref(), *with_ordinality)
            }
            TableFactor::UNNEST { alias, array_exprs, with_ordinality, .. } => {
                self.expressions(array_exprs, scope, Clause::Other);
                self.call(&ObjectName::from(vec![Ident::new("unnest")]), alias.as_ref(), *with_ordinality)
            }
            TableFactor::JsonTable { json_expr, alias, .. } => {
                self.expressions(json_expr, scope, Clause::Other);
                renamed(self.dialect, Source::default(), alias.as_ref())
            }
            TableFactor::Derived { lateral, subquery, alias, .. } => {
                let is_lateral = *lateral || self.dialect.subqueries_are_always_lateral;
                let parent = if is_lateral { Some(scope) } else { self.out.scopes[scope].parent };
                renamed(
                    self.dialect,
                    Source { columns: self.query(subquery, parent), ..Source::default() },
                    alias.as_ref(),
                )
            }
            TableFactor::NestedJoin { table_with_joins, alias } => {
                let first_new = self.out.scopes[scope].sources.len();
                self.join_all(table_with_joins, scope, conditions);
                let Some(alias) = alias else { return };
                // Under one name, its columns can no longer be traced to their tables.
                let inner = self.out.scopes[scope].sources[first_new..].to_vec();
                inner.iter().for_each(|source| self.read_whole(source));
                renamed(self.dialect, Source::default(), Some(alias))
            }
            _ => return self.out.problems.push(Problem::Unsupported(format!("FROM {factor}"))),
        };
        self.out.scopes[scope].sources.push(source);
    }

    fn call(&mut self, name: &ObjectName, alias: Option<&TableAlias>, is_numbered: bool) -> Source {
        let mut source = Source { is_call: true, ..self.named_source(name, true) };
        // Any name after its alias but a known column's could call a function on its value.
        if self.dialect.calls_functions_as_columns {
            source.columns.get_or_insert_default();
        }
        if let Some(columns) = &mut source.columns {
            let own = alias.map_or_else(|| source.name.clone(), |alias| self.dialect.stored_column(&alias.name));
            let added = columns.is_empty().then_some(own).into_iter().chain(is_numbered.then(|| "ordinality".into()));
            columns.extend(added.map(|name| Output { name, origin: None }));
        }
        renamed(self.dialect, source, alias)
    }

    pub fn named_source(&mut self, full_name: &ObjectName, is_call: bool) -> Source {
        let parts: Option<Vec<_>> = full_name.0.iter().map(|part| part.as_ident()).collect();
        let (schema, name) = match parts.as_deref() {
            Some(&[name]) => (None, name),
            Some(&[schema, name]) => (Some(schema), name),
            _ => {
                self.out.problems.push(Problem::Unsupported(format!("the table name {full_name}")));
                return Source::default();
            }
        };
        self.seen.insert(name.span.start);
        let written = schema.into_iter().chain([name]).map(name_of).collect::<Vec<_>>().join(".");
        let takes_arguments = |source: &Source| source.table.is_some() && self.dialect.tables_take_arguments;
        let found = self.look_up(schema, name).filter(|source| !is_call || takes_arguments(source));
        let found = found.or_else(|| self.built_in(&written.to_lowercase(), is_call));
        if found.is_none() {
            let is_hidden = self.catalog.hidden_tables.iter().any(|table| self.is_named(table, schema, name));
            self.out.problems.push(match () {
                () if is_hidden => Problem::Hidden(written),
                () if is_call => Problem::Function(written),
                () if self.dialect.is_system_name(&written.to_lowercase()) => {
                    Problem::Unsupported(format!("the system table {written}"))
                }
                () => Problem::UnknownTable { name: written, at: name.span.start },
            });
        }
        Source { name: self.dialect.stored_column(name), ..found.unwrap_or_default() }
    }

    /// Inside a recursive CTE, some engines take its name for whatever else it names.
    pub fn refuse_shadowing(&mut self, name: &Ident) {
        let partly_hidden = self.catalog.tables.iter().filter(|table| !table.hidden_columns.is_empty());
        let mut guarded = self.catalog.hidden_tables.iter().chain(partly_hidden);
        if guarded.any(|table| self.is_named(table, None, name)) {
            self.out.problems.push(Problem::Hidden(name_of(name)));
        } else if name.value.contains(['.', '/']) || self.dialect.is_system_name(&name.value.to_lowercase()) {
            self.out.problems.push(Problem::Unsupported(format!("a CTE named {name}")));
        }
    }

    fn is_named(&self, table: &Table, schema: Option<&Ident>, name: &Ident) -> bool {
        self.dialect.names_table(name, &table.name)
            && schema.map_or(!table.needs_schema, |schema| self.dialect.names_table(schema, &table.schema))
    }

    fn look_up(&self, schema: Option<&Ident>, name: &Ident) -> Option<Source> {
        let is_it = |cte: &&Source| schema.is_none() && self.dialect.names_table(name, &cte.name);
        if let Some(cte) = self.ctes.iter().rev().find(is_it) {
            return Some(cte.clone());
        }
        let table = self.catalog.table_ids().find(|id| self.is_named(&self.catalog[*id], schema, name))?;
        let output = |id: ColumnId| Output { name: self.catalog[id].name.clone(), origin: Some(id) };
        let columns = self.catalog.columns_of(table).map(output).collect();
        Some(Source { table: Some(table), columns: Some(columns), ..Source::default() })
    }

    fn built_in(&self, name: &str, is_call: bool) -> Option<Source> {
        if !is_call {
            // They would give hidden things' definitions away.
            return (self.dialect.system_tables.contains(&name) && !self.catalog.hides_anything())
                .then(Source::default);
        }
        let names = match self.catalog.functions.get(name) {
            Some(is_allowed) => return is_allowed.then(Source::default),
            None => self.dialect.table_functions.iter().find(|(known, _)| *known == name)?.1,
        };
        let columns = names.iter().map(|name| Output { name: (*name).into(), origin: None }).collect();
        Some(Source { columns: Some(columns), ..Source::default() })
    }

    /// The columns that NATURAL JOIN compares, hidden ones included.
    fn shared_names(&self, scope: ScopeId, first_new: usize) -> Vec<String> {
        let names = |sources: &[Source]| -> Vec<String> {
            let visible = sources.iter().flat_map(|source| source.columns.iter().flatten()).map(|output| &output.name);
            visible.chain(sources.iter().flat_map(|source| self.hidden_columns(source))).cloned().collect()
        };
        let (old, new) = self.out.scopes[scope].sources.split_at(first_new);
        let old = names(old);
        names(new).into_iter().filter(|name| old.iter().any(|other| other.eq_ignore_ascii_case(name))).collect()
    }

    fn merge(&mut self, scope: ScopeId, names: Vec<String>) {
        let hidden = self.out.scopes[scope].sources.iter().flat_map(|source| self.hidden_columns(source));
        let compared = hidden.filter(|hidden| names.iter().any(|name| name.to_uppercase() == hidden.to_uppercase()));
        let problems: Vec<_> = compared.cloned().map(Problem::Hidden).collect();
        self.out.problems.extend(problems);
        self.out.scopes[scope].merged.extend(names);
    }
}

pub(super) fn renamed(dialect: &Dialect, mut source: Source, alias: Option<&TableAlias>) -> Source {
    let Some(alias) = alias else { return source };
    source.name = dialect.stored_column(&alias.name);
    if !alias.columns.is_empty() {
        let mut old = source.columns.take().into_iter().flatten();
        let rename = |name| Output { name, origin: old.next().and_then(|output| output.origin) };
        let mut columns: Vec<_> =
            alias.columns.iter().map(|column| dialect.stored_column(&column.name)).map(rename).collect();
        columns.extend(old);
        source.columns = Some(columns);
    }
    source
}
