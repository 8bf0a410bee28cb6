//! The FROM and WHERE clauses through which one table's rows reach the columns that a plan reads.
//!
//! The meaning is that of a LEFT JOIN along every path. A one-to-many step that only filters use becomes EXISTS.

use rowcall_sql::dialect::{create_binary, create_number};
use rowcall_sql::{ColumnId, TableId};
use sqlparser::ast::{BinaryOperator, Expr as Sql};

use super::expr::{Environment, Shift};
use super::references::{
    Node, Reference, extend_unique, list_conjuncts, list_references, propagates_null, rejects_null,
};
use super::select::Select;
use super::source::{Source, find_held_key, is_never_null, is_to_many, is_total, list_join_columns};
use super::value::{Kind, Value};
use super::{LowerError, Lowerer, Result, names};
use crate::plan::paths::Step;
use crate::plan::{ColumnRef, Condition, Expr};

#[derive(Clone)]
pub struct Scope<'a> {
    lowerer: &'a Lowerer<'a>,
    /// Where paths start.
    root: TableId,
    /// Each comes after the one that it is joined to.
    sources: Vec<Source<'a>>,
    /// The sources before this index belong to enclosing queries.
    first_own_index: usize,
    /// The table names of enclosing queries with another root.
    outer_names: Vec<String>,
    filters: Vec<Condition>,
    /// Filters that read a one-to-many path that is not joined, by that path.
    semi_joins: Vec<(Vec<Step<'a>>, Vec<Condition>)>,
    /// Columns whose rows must exist.
    required: Vec<ColumnRef>,
    /// Columns that may be tested for a missing row, which an unenforced foreign key allows.
    null_tested: Vec<ColumnRef>,
}

impl<'a> Scope<'a> {
    /// The rows of the table at the end of `steps`, whose columns are referred to as they are from `root`.
    pub fn new(lowerer: &'a Lowerer<'a>, root: TableId, steps: Vec<Step<'a>>, outer_names: Vec<String>) -> Self {
        let (sources, filters, semi_joins, required, null_tested) = Default::default();
        let mut scope = Self {
            lowerer,
            root,
            sources,
            first_own_index: 0,
            outer_names,
            filters,
            semi_joins,
            required,
            null_tested,
        };
        scope.push_source(steps, true);
        scope
    }

    pub fn list_names(&self) -> Vec<String> {
        self.outer_names.iter().chain(self.sources.iter().map(|source| &source.name)).cloned().collect()
    }

    pub fn join(&mut self, references: &[Reference]) -> Result<()> {
        for reference in references {
            let mut steps = self.lowerer.find_path(self.root, reference.column)?;
            if reference.is_null_tested {
                self.null_tested.push(reference.column.clone());
            } else if self.find_held_column(&steps, reference.column).is_some() {
                steps.pop();
            }
            self.join_path(&steps);
        }
        Ok(())
    }

    /// Joins `references`, and leaves out the rows whose paths to them end in no row.
    pub fn require(&mut self, references: &[Reference]) -> Result<()> {
        extend_unique(&mut self.required, references.iter().map(|reference| reference.column.clone()));
        self.join(references)
    }

    /// Call it after every [`Self::join`], since a filter on a joined table applies to the joined row.
    pub fn filter(&mut self, filters: &[Condition]) -> Result<()> {
        let conjuncts = list_conjuncts(filters);
        while let Some(condition) = self.find_condition_to_join(&conjuncts)? {
            self.join(&Node::Condition(condition).list_references())?;
        }
        for condition in conjuncts {
            let mut references = Node::Condition(condition).list_references();
            match self.list_branches(&references)?.pop() {
                None => extend_unique(&mut self.filters, [condition.clone()]),
                Some(branch) => {
                    references.retain(|reference| !self.is_reached_through(reference.column, &branch));
                    self.join_path(&branch[..branch.len() - 1]);
                    match self.semi_joins.iter_mut().find(|(steps, _)| *steps == branch) {
                        Some((_, conditions)) => conditions.push(condition.clone()),
                        None => self.semi_joins.push((branch, vec![condition.clone()])),
                    }
                }
            }
            self.join(&references)?;
        }
        self.mark_inner(|scope, steps| {
            let is_null = |column: &ColumnRef| scope.is_reached_through(column, steps);
            scope.required.iter().any(is_null)
                || scope.semi_joins.iter().any(|(branch, _)| branch.starts_with(steps))
                || scope.filters.iter().any(|filter| rejects_null(filter, &is_null))
        });
        Ok(())
    }

    /// Lets rows be dropped for which all of `exprs` are NULL because a joined row is missing.
    pub fn allow_dropping_nulls(&mut self, exprs: &[&Expr]) {
        self.mark_inner(|scope, steps| {
            exprs.iter().all(|expr| propagates_null(expr, &|column| scope.is_reached_through(column, steps)))
        });
    }

    /// Whether a joined one-to-many step is not on the path to any of `references`.
    pub fn repeats_rows(&self, references: &[Reference]) -> bool {
        self.sources[1..].iter().any(|source| self.is_many(source) && !self.is_read(source, references))
    }

    /// What tells apart the first table's rows, and those of each one-to-many step on the paths to `references`.
    pub fn identify_rows(&mut self, references: &[Reference]) -> Vec<Value> {
        let mut values = Vec::new();
        for index in 0..self.sources.len() {
            if index == 0 || self.is_many(&self.sources[index]) && self.is_read(&self.sources[index], references) {
                let columns = self.sources[index].identify_rows(self.lowerer);
                values.extend(
                    columns.into_iter().map(|(sql, name)| Value::new(sql, Kind::Unknown, false).with_name(name)),
                );
            }
        }
        values
    }

    pub fn read_column(&self, reference: &ColumnRef) -> Result<Value> {
        let (schema, steps) = (self.lowerer.schema, self.lowerer.find_path(self.root, reference)?);
        let held_column = self.find_held_column(&steps, reference);
        let source = self.find_source(&steps[..steps.len() - usize::from(held_column.is_some())]);
        let source = source.ok_or(LowerError::InvalidPlan("a column is read where its table is not joined"))?;
        let column = held_column.unwrap_or(reference.column);
        let is_filtered = held_column.is_some() && self.required.contains(reference)
            || self.filters.iter().any(|filter| rejects_null(filter, &|other| other == reference));
        let is_nullable = !(is_filtered || source.is_inner && is_never_null(schema, column));
        let value = Value::new(self.qualify(source, column), Kind::of_column(schema, reference.column), is_nullable);
        Ok(value.with_name(&schema.catalog[column].name))
    }

    pub fn create_environment<'e>(&'e self, shift: Option<&'e Shift>) -> Environment<'a, 'e> {
        Environment { scope: Some(self), shift, ..Environment::new(self.lowerer) }
    }

    pub fn create_select(&self, shift: Option<&Shift>) -> Result<Select> {
        let (schema, dialect) = (self.lowerer.schema, self.lowerer.dialect);
        let first = &self.sources[self.first_own_index];
        let mut select = first.create_select(self.lowerer);
        select.filters = self.equate_join_columns(first);
        for source in &self.sources[self.first_own_index + 1..] {
            select.join(source.create_select(self.lowerer), self.equate_join_columns(source), source.is_inner);
        }
        for filter in &self.filters {
            select.filters.push(self.create_environment(shift).lower_condition(filter)?);
        }
        for reference in &self.required {
            let held_column = self.find_held_column(&self.lowerer.find_path(self.root, reference)?, reference);
            if held_column.is_some_and(|column| !is_never_null(schema, column)) {
                select.filters.push(dialect.fill_template("$1 IS NOT NULL", &[&self.read_column(reference)?.sql]));
            }
        }
        for (steps, conditions) in &self.semi_joins {
            let mut inner = Self { first_own_index: self.sources.len(), ..self.clone() };
            (inner.filters, inner.semi_joins, inner.required) = Default::default();
            inner.push_source(steps.clone(), true);
            inner.join(&list_references([], conditions))?;
            inner.filter(conditions)?;
            select.filters.push(create_exists(self.lowerer, inner.create_select(shift)?));
        }
        Ok(select)
    }

    /// A condition that EXISTS cannot express: it reads two one-to-many paths, or may hold where there is no row.
    fn find_condition_to_join<'p>(&self, conjuncts: &[&'p Condition]) -> Result<Option<&'p Condition>> {
        for &condition in conjuncts {
            let is_semi_join = match &self.list_branches(&Node::Condition(condition).list_references())?[..] {
                [] => true,
                [branch] => {
                    conjuncts.iter().any(|other| rejects_null(other, &|column| self.is_reached_through(column, branch)))
                }
                _ => false,
            };
            if !is_semi_join {
                return Ok(Some(condition));
            }
        }
        Ok(None)
    }

    /// The paths to `references`, each up to its first one-to-many step that is not joined.
    fn list_branches(&self, references: &[Reference]) -> Result<Vec<Vec<Step<'a>>>> {
        let mut branches = Vec::new();
        for reference in references {
            let steps = self.lowerer.find_path(self.root, reference.column)?;
            let is_branch = |length: &usize| is_to_many(self.lowerer.schema, steps[length - 1]);
            let length = (self.count_joined_steps(&steps) + 1..=steps.len()).find(is_branch);
            extend_unique(&mut branches, length.map(|length| steps[..length].to_vec()));
        }
        Ok(branches)
    }

    fn mark_inner(&mut self, is_required: impl Fn(&Self, &[Step]) -> bool) {
        for index in self.first_own_index + 1..self.sources.len() {
            let steps = &self.sources[index].steps;
            let is_always_matched = steps.split_last().is_some_and(|(last, before)| {
                is_total(self.lowerer.schema, *last) && self.find_source(before).is_some_and(|source| source.is_inner)
            }) && !self.null_tested.iter().any(|column| self.is_reached_through(column, steps));
            let is_inner = is_always_matched || is_required(self, steps);
            self.sources[index].is_inner |= is_inner;
        }
    }

    fn join_path(&mut self, steps: &[Step<'a>]) {
        for length in self.count_joined_steps(steps) + 1..=steps.len() {
            self.push_source(steps[..length].to_vec(), false);
        }
    }

    fn push_source(&mut self, steps: Vec<Step<'a>>, is_inner: bool) {
        let (catalog, taken_names) = (&self.lowerer.schema.catalog, self.list_names());
        let table = steps.last().map_or(self.root, |step| step.target());
        let is_taken = |candidate: &str| taken_names.iter().any(|name| name.eq_ignore_ascii_case(candidate));
        let role = steps.last().filter(|step| step.is_to_parent && is_taken(&catalog[table].name));
        let name =
            role.map_or(catalog[table].name.as_str(), |step| names::get_role_name(catalog, step.referring_column()));
        let name = names::make_unique(name, is_taken);
        self.sources.push(Source { steps, table, name, is_inner, row_number_name: None });
    }

    fn count_joined_steps(&self, steps: &[Step]) -> usize {
        let prefixes = self.sources.iter().filter(|source| steps.starts_with(&source.steps));
        prefixes.map(|source| source.steps.len()).max().unwrap_or(0)
    }

    fn find_source(&self, steps: &[Step]) -> Option<&Source<'a>> {
        self.sources.iter().find(|source| source.steps == steps)
    }

    fn find_held_column(&self, steps: &[Step], reference: &ColumnRef) -> Option<ColumnId> {
        let last = steps.last().filter(|_| self.find_source(steps).is_none())?;
        find_held_key(self.lowerer.schema, *last, reference.column)
    }

    fn is_reached_through(&self, column: &ColumnRef, steps: &[Step]) -> bool {
        self.lowerer.find_path(self.root, column).is_ok_and(|path| path.starts_with(steps))
    }

    fn is_many(&self, source: &Source) -> bool {
        source.steps.last().is_some_and(|step| is_to_many(self.lowerer.schema, *step))
    }

    fn is_read(&self, source: &Source, references: &[Reference]) -> bool {
        references.iter().any(|reference| self.is_reached_through(reference.column, &source.steps))
    }

    /// Empty for a source that is joined to none.
    fn equate_join_columns(&self, source: &Source) -> Vec<Sql> {
        let Some((last, before)) = source.steps.split_last() else { return Vec::new() };
        let Some(previous) = self.find_source(before) else { return Vec::new() };
        let read = |source, column| {
            Value::new(self.qualify(source, column), Kind::of_column(self.lowerer.schema, column), true)
        };
        let equate = |(near, far)| {
            let (far, near) = self.lowerer.unify_keys(read(source, far), read(previous, near));
            create_binary(far, BinaryOperator::Eq, near)
        };
        list_join_columns(*last).into_iter().map(equate).collect()
    }

    fn qualify(&self, source: &Source, column: ColumnId) -> Sql {
        self.lowerer.qualify(&source.name, &self.lowerer.schema.catalog[column].name)
    }
}

pub fn create_exists(lowerer: &Lowerer, select: Select) -> Sql {
    let items = vec![(create_number(1), String::new())];
    let subquery = Box::new(Select { is_correlated: true, ..select }.into_query(lowerer.dialect, items));
    Sql::Exists { subquery, negated: false }
}
