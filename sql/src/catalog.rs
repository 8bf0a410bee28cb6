use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::ValueType;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TableId(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ColumnId {
    pub table: TableId,
    pub position: u32,
}

/// What a database holds. Of anything hidden only the name is kept, so that the guard can refuse it.
#[derive(Debug, Clone, Default)]
pub struct Catalog {
    pub tables: Vec<Table>,
    pub hidden_tables: Vec<Table>,
    /// The names of tables that cannot be read, each with the reason.
    pub left_out: Vec<(Table, String)>,
    /// Lower-case names that may or may not be called, whatever the dialect says of them.
    pub functions: BTreeMap<String, bool>,
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Table {
    pub schema: String,
    pub name: String,
    /// Whether the name alone would not find the table.
    pub needs_schema: bool,
    pub kind: TableKind,
    pub comment: Option<String>,
    pub columns: Vec<Column>,
    pub hidden_columns: Vec<String>,
    pub foreign_keys: Vec<ForeignKey>,
    /// A view's query, or its `CREATE VIEW` statement.
    pub view_definition: Option<String>,
    /// The database's own.
    pub row_estimate: Option<u64>,
    /// Changes when its rows may have.
    pub data_version: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TableKind {
    #[default]
    Table,
    View,
    MaterialisedView,
    /// Its rows are on another server.
    Foreign,
}

#[derive(Debug, Clone, Default)]
pub struct Column {
    pub name: String,
    pub declared_type: String,
    pub comment: Option<String>,
    pub in_primary_key: bool,
    /// Declared so, by itself and apart from the primary key.
    pub is_unique: bool,
    pub enum_values: Vec<String>,
}

/// By name, as declared: its target may be missing or hidden.
#[derive(Debug, Clone)]
pub struct ForeignKey {
    pub columns: Vec<String>,
    pub target_schema: String,
    pub target_table: String,
    /// Empty where the key refers to the target's primary key.
    pub target_columns: Vec<String>,
}

impl Column {
    pub fn value_type(&self) -> ValueType {
        ValueType::named(&self.declared_type)
    }
}

impl Table {
    pub fn qualifier(&self) -> Option<&str> {
        self.needs_schema.then_some(&self.schema)
    }

    pub fn full_name(&self) -> String {
        self.qualifier().map_or_else(|| self.name.clone(), |schema| format!("{schema}.{}", self.name))
    }

    /// False where reading it can be any amount of work.
    pub fn holds_rows(&self) -> bool {
        matches!(self.kind, TableKind::Table | TableKind::MaterialisedView)
    }

    /// A key counts only if all of it is in sight.
    pub fn add_key(&mut self, names: &[String], is_primary: bool) {
        let columns: Vec<_> = self.columns.iter_mut().filter(|column| names.contains(&column.name)).collect();
        let is_whole = columns.len() == names.len();
        for column in columns.into_iter().filter(|_| is_whole) {
            column.in_primary_key |= is_primary;
            column.is_unique |= !is_primary && names.len() == 1;
        }
    }

    pub(crate) fn into_name_only(self) -> Self {
        Self { schema: self.schema, name: self.name, needs_schema: self.needs_schema, ..Self::default() }
    }

    fn is_called(&self, name: &str, same: fn(&str, &str) -> bool) -> bool {
        let qualified =
            name.split_at_checked(self.schema.len()).and_then(|(schema, rest)| Some((schema, rest.strip_prefix('.')?)));
        !self.needs_schema && same(&self.name, name)
            || qualified.is_some_and(|(schema, own)| same(&self.schema, schema) && same(&self.name, own))
    }
}

impl Catalog {
    pub fn table_ids(&self) -> impl Iterator<Item = TableId> + use<> {
        (0..self.tables.len() as u32).map(TableId)
    }

    pub fn columns_of(&self, table: TableId) -> impl Iterator<Item = ColumnId> + use<> {
        (0..self[table].columns.len() as u32).map(move |position| ColumnId { table, position })
    }

    pub fn column_ids(&self) -> impl Iterator<Item = ColumnId> {
        self.table_ids().flat_map(|table| self.columns_of(table))
    }

    pub fn primary_key(&self, table: TableId) -> Vec<ColumnId> {
        self.columns_of(table).filter(|column| self[*column].in_primary_key).collect()
    }

    pub fn leave_note(&mut self, table: Table, why: &str) {
        self.left_out.push((table.into_name_only(), why.into()));
    }

    /// Finds a table as a person would name it: exactly, or in any case, or without the schema that only it has.
    pub fn find_table(&self, name: &str) -> Option<TableId> {
        let called = |same| self.table_ids().find(|id| self[*id].is_called(name, same));
        called(|a, b| a == b).or_else(|| called(str::eq_ignore_ascii_case)).or_else(|| {
            let mut namesakes = self.table_ids().filter(|id| self[*id].name.eq_ignore_ascii_case(name));
            namesakes.next().filter(|_| namesakes.next().is_none())
        })
    }

    pub fn find_column(&self, table: TableId, name: &str) -> Option<ColumnId> {
        let exact = self.columns_of(table).find(|id| self[*id].name == name);
        exact.or_else(|| self.columns_of(table).find(|id| self[*id].name.eq_ignore_ascii_case(name)))
    }

    /// Finds `table.column`, where either name may itself hold a dot.
    pub fn find_path(&self, path: &str) -> Option<ColumnId> {
        path.match_indices('.').find_map(|(dot, _)| self.find_column(self.find_table(&path[..dot])?, &path[dot + 1..]))
    }

    pub fn path_of(&self, column: ColumnId) -> String {
        format!("{}.{}", self[column.table].full_name(), self[column].name)
    }
}

impl Index<TableId> for Catalog {
    type Output = Table;
    fn index(&self, id: TableId) -> &Table {
        &self.tables[id.0 as usize]
    }
}

impl IndexMut<TableId> for Catalog {
    fn index_mut(&mut self, id: TableId) -> &mut Table {
        &mut self.tables[id.0 as usize]
    }
}

impl Index<ColumnId> for Catalog {
    type Output = Column;
    fn index(&self, id: ColumnId) -> &Column {
        &self[id.table].columns[id.position as usize]
    }
}

impl IndexMut<ColumnId> for Catalog {
    fn index_mut(&mut self, id: ColumnId) -> &mut Column {
        &mut self[id.table].columns[id.position as usize]
    }
}
