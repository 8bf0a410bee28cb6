//! One use of a table in a FROM clause, and what the schema says about keys and NULLs.

use rowcall_schema::{Evidence, SchemaContext};
use rowcall_sql::{ColumnId, TableId};
use sqlparser::ast::{Expr as Sql, TableFactor};

use super::select::{Select, create_alias, create_table};
use super::{Lowerer, names};
use crate::plan::paths::Step;

#[derive(Clone)]
pub struct Source<'a> {
    /// From the scope's root table.
    pub steps: Vec<Step<'a>>,
    pub table: TableId,
    pub name: String,
    /// Whether every row that the scope keeps has a row of this table.
    pub is_inner: bool,
    /// The column that numbers the rows of a table without a key.
    pub row_number_name: Option<String>,
}

impl Source<'_> {
    pub(super) fn create_select(&self, lowerer: &Lowerer) -> Select {
        let (dialect, table) = (lowerer.dialect, &lowerer.schema.catalog[self.table]);
        let column_names: Vec<_> = table.columns.iter().map(|column| column.name.clone()).collect();
        let alias = dialect.ident(&self.name);
        let Some(row_number_name) = &self.row_number_name else {
            let alias = (self.name != table.name).then_some(alias);
            return Select::new(create_table(dialect.table_name(table), alias), column_names);
        };
        let columns = column_names.iter().map(|name| (lowerer.qualify(&table.name, name), name.clone()));
        let items = columns.chain([(dialect.fill_template("ROW_NUMBER() OVER ()", &[]), row_number_name.clone())]);
        let query =
            Select::new(create_table(dialect.table_name(table), None), Vec::new()).into_query(dialect, items.collect());
        let alias = Some(create_alias(alias, true));
        Select::new(
            TableFactor::Derived { lateral: false, subquery: Box::new(query), alias, sample: None },
            column_names,
        )
    }

    /// Expressions that tell its rows apart.
    pub(super) fn identify_rows(&mut self, lowerer: &Lowerer) -> Vec<(Sql, String)> {
        let catalog = &lowerer.schema.catalog;
        let mut key_names: Vec<_> =
            find_key(lowerer.schema, self.table).iter().map(|id| catalog[*id].name.clone()).collect();
        if key_names.is_empty() {
            key_names.push(names::make_unique("row_id", |name| catalog.find_column(self.table, name).is_some()));
            self.row_number_name = key_names.first().cloned();
        }
        key_names.into_iter().map(|name| (lowerer.qualify(&self.name, &name), name)).collect()
    }
}

/// The primary key, or else a unique column that other tables refer to. Empty if there is neither.
pub fn find_key(schema: &SchemaContext, table: TableId) -> Vec<ColumnId> {
    let primary_key = schema.catalog.primary_key(table);
    if !primary_key.is_empty() {
        return primary_key;
    }
    let referred = schema.joins.of(table).filter(|join| join.to() == table).map(|join| join.pairs[0].1);
    let is_key = |column: &ColumnId| schema.profile(*column).is_unique && schema.profile(*column).null_share == 0.0;
    referred.filter(is_key).take(1).collect()
}

pub fn is_never_null(schema: &SchemaContext, column: ColumnId) -> bool {
    let table_profile = schema.table_profile(column.table);
    schema.catalog[column].in_primary_key
        || table_profile.is_complete && schema.profile(column).has_values() && schema.profile(column).null_share == 0.0
}

/// Whether a row can have several rows at the end of `step`.
pub fn is_to_many(schema: &SchemaContext, step: Step) -> bool {
    let is_referring = |column: &ColumnId| step.join.pairs.iter().any(|(from, _)| from == column);
    let is_one_to_one = || {
        let key = schema.catalog.primary_key(step.target());
        schema.catalog[step.referring_column()].is_unique || !key.is_empty() && key.iter().all(is_referring)
    };
    !step.is_to_parent && !is_one_to_one()
}

/// Whether every row has a row at the end of `step`.
pub fn is_total(schema: &SchemaContext, step: Step) -> bool {
    step.is_to_parent
        && step.join.evidence == Evidence::ForeignKey
        && step.join.pairs.iter().all(|(from, _)| is_never_null(schema, *from))
}

/// The referring column that holds the value of the parent's `column`, so that `step` need not be joined.
pub fn find_held_key(schema: &SchemaContext, step: Step, column: ColumnId) -> Option<ColumnId> {
    let &[(from, to)] = &step.join.pairs[..] else { return None };
    let is_same_type = schema.catalog[from].value_type() == schema.catalog[to].value_type();
    (step.is_to_parent && to == column && is_same_type).then_some(from)
}

/// Each column of the table before `step` with its counterpart in the table after it.
pub fn list_join_columns(step: Step) -> Vec<(ColumnId, ColumnId)> {
    step.join.pairs.iter().map(|&(from, to)| if step.is_to_parent { (from, to) } else { (to, from) }).collect()
}
