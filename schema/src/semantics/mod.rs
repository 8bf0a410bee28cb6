//! The semantic model: what each table's rows are, and what each column means.
//!
//! It follows from the catalogue and the profiles, and is inferred for a table when that is first asked about.

mod column;
mod table;
mod terms;
mod time;

use rowcall_sql::{ColumnId, TableId};

use crate::SchemaContext;
pub use column::{ColumnRole, ColumnSemantics, FlagValues, NumberSemantics, TimeRole};
pub use table::TableSemantics;
pub use terms::{Unit, UnitDimension, is_generic_word};
pub use time::{TimeEncoding, TimeStorage};

impl SchemaContext {
    pub fn get_table_semantics(&self, table: TableId) -> &TableSemantics {
        self.semantics[table.0 as usize].get_or_init(|| TableSemantics::infer(self, table))
    }

    pub fn get_column_semantics(&self, column: ColumnId) -> &ColumnSemantics {
        &self.get_table_semantics(column.table).columns[column.position as usize]
    }

    /// Whether a table only relates two others, many to many.
    pub fn is_bridge(&self, table: TableId) -> bool {
        let reference_count = self.joins.of(table).filter(|join| join.from() == table).count();
        reference_count == 2 && self.catalog[table].columns.len() <= 3
    }
}
