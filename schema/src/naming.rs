//! The names by which a model is shown tables and columns.

use std::collections::HashMap;

use rowcall_sql::{ColumnId, TableId, syntax};

use crate::{SchemaContext, words};

/// Readable names, such as `customer_segment_code` for `CustSegCd`. Anything else is shown as it is stored.
#[derive(Debug, Clone, Default)]
pub struct Naming {
    pub tables: HashMap<TableId, String>,
    pub columns: HashMap<ColumnId, String>,
    /// Whether values from the database are kept out of sight.
    pub hides_values: bool,
}

impl Naming {
    pub fn readable(schema: &SchemaContext, shown_tables: &[(TableId, Vec<ColumnId>)]) -> Self {
        let (catalog, mut naming) = (&schema.catalog, Self::default());
        let plain_tables = shown_tables.iter().map(|(table, _)| *table).filter(|table| !catalog[*table].needs_schema);
        naming.tables =
            renamed(schema, plain_tables.map(|id| (id, &*catalog[id].name)), |name| catalog.find_table(name));
        for (table, columns) in shown_tables {
            let names = columns.iter().map(|id| (*id, &*catalog[*id].name));
            naming.columns.extend(renamed(schema, names, |name| catalog.find_column(*table, name)));
        }
        naming
    }

    pub fn table(&self, schema: &SchemaContext, table: TableId) -> String {
        self.tables.get(&table).cloned().unwrap_or_else(|| schema.dialect().table_sql(&schema.catalog[table]))
    }

    pub fn column(&self, schema: &SchemaContext, column: ColumnId) -> String {
        let stored = || schema.dialect().ident(&schema.catalog[column].name).to_string();
        self.columns.get(&column).cloned().unwrap_or_else(stored)
    }

    pub fn path(&self, schema: &SchemaContext, column: ColumnId) -> String {
        format!("{}.{}", self.table(schema, column.table), self.column(schema, column))
    }

    /// A query that answered `question`, on one line, as the model would write it.
    pub fn query(&self, schema: &SchemaContext, sql: &str, question: &str) -> Option<String> {
        let (dialect, said) = (schema.dialect(), format!(" {} ", words::fold(question)));
        let stored = self.tables.iter().map(|(id, shown)| (&schema.catalog[*id].name, shown));
        let stored: Vec<_> =
            stored.chain(self.columns.iter().map(|(id, shown)| (&schema.catalog[*id].name, shown))).collect();
        let show = |token: String| {
            let is_text = token.ends_with(['\'', '$']) || token.ends_with('"') && !is_a_name(schema, &token);
            if is_text && self.hides_values {
                let folded = words::fold(&token);
                if !said.contains(&format!(" {folded} ")) {
                    return "'…'".to_owned();
                }
                // A repair may have replaced the question's spelling with the stored one.
                if !question.contains(token.trim_matches(['\'', '"'])) {
                    return format!("'{folded}'");
                }
            }
            let named = stored.iter().filter(|(name, _)| name.eq_ignore_ascii_case(token.trim_matches(['"', '`'])));
            named.map(|(_, shown)| (*shown).clone()).min().unwrap_or(token)
        };
        let tokens = syntax::tokenize(dialect, &syntax::parse(dialect, sql).ok()?.to_string()).ok()?;
        Some(tokens.iter().map(ToString::to_string).map(show).collect())
    }

    /// A hint or a glossary entry, with the stored names in it as they are shown.
    pub fn reword(&self, schema: &SchemaContext, text: &str) -> String {
        let catalog = &schema.catalog;
        let tables = self.tables.iter().map(|(id, shown)| (&catalog[*id].name, shown));
        let names: Vec<_> = tables.chain(self.columns.iter().map(|(id, shown)| (&catalog[*id].name, shown))).collect();
        let is_outside_a_name = |c: char| !c.is_alphanumeric() && c != '_';
        let mut is_quoted = false;
        let reword = |piece: &str| {
            let word = piece.trim_end_matches(is_outside_a_name);
            // A plain word may be meant as one.
            let is_a_name = !is_quoted && words::split(word).len() > 1;
            is_quoted ^= piece.ends_with('\'') && (is_quoted || word.is_empty());
            let shown = names.iter().filter(|(stored, _)| is_a_name && *stored == word).map(|(_, shown)| shown).min();
            format!("{}{}", shown.map_or(word, |shown| shown.as_str()), &piece[word.len()..])
        };
        text.split_inclusive(is_outside_a_name).map(reword).collect()
    }
}

/// A name stays as it is where its reading would need quotes, or could be taken for another's.
fn renamed<'a, Id: Copy + Eq + std::hash::Hash>(
    schema: &SchemaContext,
    names: impl Iterator<Item = (Id, &'a str)>,
    stored_as: impl Fn(&str) -> Option<Id>,
) -> HashMap<Id, String> {
    let readings: Vec<_> = names.map(|(id, name)| (id, name, schema.names().reading(name).replace(' ', "_"))).collect();
    let is_clear = |(id, name, reading): &&(Id, &str, String)| {
        reading != name
            && !schema.dialect().needs_quotes(reading)
            && stored_as(reading).is_none_or(|other| other == *id)
            && readings.iter().filter(|(.., other)| other == reading).count() == 1
    };
    readings.iter().filter(is_clear).map(|(id, _, reading)| (*id, reading.clone())).collect()
}

/// MySQL takes any other text in double quotes for a string.
fn is_a_name(schema: &SchemaContext, quoted: &str) -> bool {
    let mut names = schema
        .catalog
        .tables
        .iter()
        .flat_map(|table| table.columns.iter().map(|column| &column.name).chain([&table.name, &table.schema]));
    names.any(|name| name == quoted.trim_matches('"'))
}
