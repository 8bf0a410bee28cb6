//! Taking tables and columns out of a catalogue.

use std::collections::HashSet;

use crate::{Catalog, ColumnId, Dialect, Guard, Table, TableId, syntax};

/// Ids from before either call mean nothing after it.
impl Catalog {
    /// Also hides every view that is built on these, or that cannot be shown not to be.
    pub fn hide(&mut self, dialect: &Dialect, tables: &HashSet<TableId>, columns: &HashSet<ColumnId>) {
        self.leave_out(tables, columns);
        let before = self.tables.len();
        while self.hides_anything() {
            let going: HashSet<_> = self.table_ids().filter(|id| self.may_show_hidden(dialect, &self[*id])).collect();
            if going.is_empty() {
                break;
            }
            self.leave_out(&going, &HashSet::new());
        }
        if let views @ 1.. = before - self.tables.len() {
            self.notes.push(format!("views that may show something hidden are hidden too: {views} in all"));
        }
    }

    /// Views built on these stay.
    pub fn leave_out(&mut self, tables: &HashSet<TableId>, columns: &HashSet<ColumnId>) {
        for (id, mut table) in self.table_ids().zip(std::mem::take(&mut self.tables)) {
            let mut ids = (0..).map(|position| ColumnId { table: id, position });
            let is_hidden = |_: &mut _| ids.next().is_some_and(|column| columns.contains(&column));
            let hidden: Vec<_> = table.columns.extract_if(.., is_hidden).collect();
            // Part of a key is not a key.
            if hidden.iter().any(|column| column.in_primary_key) {
                table.columns.iter_mut().for_each(|column| column.in_primary_key = false);
            }
            table.hidden_columns.extend(hidden.into_iter().map(|column| column.name));
            if tables.contains(&id) || table.columns.is_empty() {
                self.hidden_tables.push(table.into_name_only());
            } else {
                self.tables.push(table);
            }
        }
    }

    pub fn hides_anything(&self) -> bool {
        !self.hidden_tables.is_empty() || self.tables.iter().any(|table| !table.hidden_columns.is_empty())
    }

    fn may_show_hidden(&self, dialect: &Dialect, table: &Table) -> bool {
        let guard = Guard::new(self, dialect).with_double_quoted_strings();
        table.view_definition.as_ref().is_some_and(|definition| {
            syntax::parse_view(dialect, definition).is_none_or(|query| guard.examine(&query).is_err())
        })
    }
}
