//! Which of a SELECT's sources have at most one row for a row of the others, by their keys and the join's equalities.

use rowcall_sql::derived_rows::list_group_keys;
use rowcall_sql::resolve::{Binding, ScopeId, Source};
use rowcall_sql::{TableId, syntax, walk};
use sqlparser::ast::{BinaryOperator, Expr, JoinConstraint, JoinOperator, Query, Select, SelectItem, TableFactor};

use crate::repair::Subject;

/// A source's index, and the name of one of its columns in lower case.
type SourceColumn = (usize, String);

pub(super) struct JoinedSources<'a> {
    subject: &'a Subject<'a>,
    pub scope: ScopeId,
    pub sources: &'a [Source],
    /// By source: its sets of columns that identify a row. An empty set means that there is one row at most.
    keys: Vec<Vec<Vec<String>>>,
    /// Each a column, with the columns that its value follows from.
    equalities: Vec<(SourceColumn, Vec<SourceColumn>)>,
}

impl<'a> JoinedSources<'a> {
    /// `None` for a SELECT with no join.
    pub fn new(subject: &'a Subject<'a>, select: &Select) -> Option<Self> {
        let scope = subject.names.scope_of(select)?;
        let sources = Some(&subject.names.scopes[scope].sources[..]).filter(|sources| sources.len() > 1)?;
        let find_keys = |source: &Source| match source.table {
            Some(table) => list_table_keys(subject, table),
            None => Vec::from_iter(
                find_definition(subject, select, &source.name).and_then(|query| find_query_key(subject, query, source)),
            ),
        };
        let mut joined =
            Self { subject, scope, sources, keys: sources.iter().map(find_keys).collect(), equalities: Vec::new() };
        for condition in [walk::on_conditions(select), walk::conjuncts(select.selection.as_ref())].concat() {
            let Expr::BinaryOp { left, op: BinaryOperator::Eq, right } = &condition else { continue };
            for (column, value) in [(left, right), (right, left)] {
                let equality = joined.find_column(column).map(|column| (column, joined.list_columns(value)));
                joined.equalities.extend(equality);
            }
        }
        let joins = select.from.iter().flat_map(|tables| &tables.joins);
        for operator in joins.map(|join| &join.join_operator) {
            joined.equate_shared_columns(operator);
        }
        Some(joined)
    }

    /// Those of `USING`.
    fn equate_shared_columns(&mut self, operator: &JoinOperator) {
        let Some(JoinConstraint::Using(names)) = syntax::join_constraint(operator) else { return };
        for name in names.iter().filter_map(|name| Some(syntax::name_of(name.0.last()?.as_ident()?).to_lowercase())) {
            let has_column = |index: &usize| {
                self.sources[*index].columns.iter().flatten().any(|column| column.name.eq_ignore_ascii_case(&name))
            };
            let owners: Vec<_> =
                (0..self.sources.len()).filter(has_column).map(|index| (index, name.clone())).collect();
            for pair in owners.windows(2) {
                self.equalities
                    .extend([(pair[0].clone(), vec![pair[1].clone()]), (pair[1].clone(), vec![pair[0].clone()])]);
            }
        }
    }

    pub fn get_name(&self, source: usize) -> String {
        let source = &self.sources[source];
        source.table.map_or_else(|| source.name.clone(), |table| self.subject.catalog()[table].full_name())
    }

    /// The sources that `exprs` read, in order.
    pub fn list_sources(&self, exprs: &[Expr]) -> Vec<usize> {
        let mut sources: Vec<_> =
            exprs.iter().flat_map(|expr| self.list_columns(expr)).map(|(source, _)| source).collect();
        sources.sort_unstable();
        sources.dedup();
        sources
    }

    /// The sources that have one row at most for a row of each of `fixed` and a value of each of `group_keys`.
    pub fn find_determined(&self, fixed: &[usize], group_keys: &[Expr]) -> Vec<usize> {
        let mut sources = fixed.to_vec();
        let mut columns: Vec<_> = group_keys.iter().filter_map(|key| self.find_column(key)).collect();
        loop {
            let is_known = |column: &SourceColumn| sources.contains(&column.0) || columns.contains(column);
            let has_known_key = |source: &usize| {
                self.keys[*source].iter().any(|key| key.iter().all(|name| is_known(&(*source, name.clone()))))
            };
            let column =
                self.equalities.iter().find(|(column, inputs)| !is_known(column) && inputs.iter().all(is_known));
            match (column, (0..self.sources.len()).filter(|source| !sources.contains(source)).find(has_known_key)) {
                (Some((column, _)), _) => columns.push(column.clone()),
                (_, Some(source)) => sources.push(source),
                _ => return sources,
            }
        }
    }

    pub fn is_determined_by_others(&self, source: usize, sources: &[usize]) -> bool {
        let others: Vec<_> = sources.iter().copied().filter(|other| *other != source).collect();
        self.find_determined(&others, &[]).contains(&source)
    }

    /// A source that can have several rows for a row of each of `fixed`, preferably one that is joined to them.
    pub fn find_repeating(&self, fixed: &[usize], group_keys: &[Expr]) -> Option<usize> {
        let determined = self.find_determined(fixed, group_keys);
        let is_joined_to = |source: usize, others: &[usize]| {
            self.equalities
                .iter()
                .any(|((owner, _), inputs)| *owner == source && inputs.iter().any(|(other, _)| others.contains(other)))
        };
        let open = (0..self.sources.len()).filter(|source| !determined.contains(source));
        open.min_by_key(|source| (!is_joined_to(*source, fixed), !is_joined_to(*source, &determined)))
    }

    /// The columns that tell a source's rows apart, and whether they are a key and not just all of them.
    pub fn find_identity(&self, index: usize) -> Option<(Vec<Expr>, bool)> {
        let source = &self.sources[index];
        let read = |name: &String| self.subject.of_source(source, name);
        Some(match self.keys[index].first() {
            Some(key) => (Some(key).filter(|key| !key.is_empty())?.iter().map(read).collect(), true),
            None => (source.columns.as_ref()?.iter().map(|column| read(&column.name)).collect(), false),
        })
    }

    fn find_column(&self, expr: &Expr) -> Option<SourceColumn> {
        let column = self.subject.names.column(expr)?;
        let Binding::Column { scope, source, .. } = column.binding else { return None };
        (scope == self.scope).then(|| (source, syntax::name_of(&column.name).to_lowercase()))
    }

    fn list_columns(&self, expr: &Expr) -> Vec<SourceColumn> {
        let mut columns = Vec::new();
        walk::each_expr(&mut expr.clone(), &mut |inner, _| columns.extend(self.find_column(inner)));
        columns
    }
}

/// The primary key first. Without one, a column counts if the whole table shows it to be unique and joins use it.
fn list_table_keys(subject: &Subject, table: TableId) -> Vec<Vec<String>> {
    let (schema, catalog) = (subject.schema, subject.catalog());
    let primary_key = catalog.primary_key(table);
    let is_unique = |column: &_| {
        let is_referred_to =
            schema.joins.of(table).any(|join| matches!(join.pairs[..], [(_, target)] if target == *column));
        catalog[*column].is_unique || primary_key.is_empty() && is_referred_to && schema.profile(*column).is_unique
    };
    let unique: Vec<_> = catalog.columns_of(table).filter(is_unique).map(|column| vec![column]).collect();
    let keys = Some(primary_key).filter(|key| !key.is_empty()).into_iter().chain(unique);
    keys.map(|key| key.iter().map(|column| catalog[*column].name.to_lowercase()).collect()).collect()
}

/// The subquery or CTE that `select` reads as `source_name`.
fn find_definition(subject: &Subject, select: &Select, source_name: &str) -> Option<Query> {
    walk::factors(&mut select.clone()).find_map(|factor| match factor {
        TableFactor::Derived { subquery, alias: Some(alias), .. }
            if alias.name.value.eq_ignore_ascii_case(source_name) =>
        {
            Some((**subquery).clone())
        }
        TableFactor::Table { name, alias, .. } => {
            let own = name.0.last()?.as_ident()?;
            let is_source = alias.as_ref().map_or(own, |alias| &alias.name).value.eq_ignore_ascii_case(source_name);
            let mut ctes = subject.query.with.iter().flat_map(|with| &with.cte_tables);
            ctes.find(|cte| is_source && cte.alias.name.value.eq_ignore_ascii_case(&own.value))
                .map(|cte| (*cte.query).clone())
        }
        _ => None,
    })
}

/// The columns of `source` that identify a row of its `query`: those of GROUP BY or DISTINCT, or its table's key.
fn find_query_key(subject: &Subject, mut query: Query, source: &Source) -> Option<Vec<String>> {
    let select = walk::sole_select(&mut query)?;
    let outputs = source.columns.as_ref()?;
    let group_keys = list_group_keys(&subject.names, select)?;
    if select.distinct.is_some() {
        return Some(outputs.iter().map(|output| output.name.to_lowercase()).collect());
    }
    if group_keys.is_empty() && !select.from.is_empty() && !walk::any_expr(&select.projection, walk::is_aggregate) {
        let [only] = &subject.names.scopes[subject.names.scope_of(select)?].sources[..] else { return None };
        let primary_key = Some(subject.catalog().primary_key(only.table?)).filter(|key| !key.is_empty())?;
        let find_output = |column| outputs.iter().find(|output| output.origin == Some(column));
        return primary_key.into_iter().map(|column| Some(find_output(column)?.name.to_lowercase())).collect();
    }
    let find_output = |key: &Expr| {
        let is_key = |item: &SelectItem| {
            walk::item_expr(item).is_some_and(|expr| {
                expr == key || subject.origin(key).is_some() && subject.origin(expr) == subject.origin(key)
            })
        };
        Some(outputs.get(select.projection.iter().position(is_key)?)?.name.to_lowercase())
    };
    group_keys.iter().map(find_output).collect()
}
