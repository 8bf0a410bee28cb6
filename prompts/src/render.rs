//! The schema formats.

use rowcall_config::SchemaFormat;
use rowcall_schema::{ColumnProfile, Evidence, Format, Join, Naming, SchemaContext};
use rowcall_sql::{Catalog, ColumnId, TableId};

const MAX_COMMENT_CHARS: usize = 200;
const MAX_LABELS: usize = 8;

/// The tables and columns to show, in the catalogue's order.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SchemaView {
    pub tables: Vec<(TableId, Vec<ColumnId>)>,
}

impl SchemaView {
    pub fn whole(catalog: &Catalog) -> Self {
        Self { tables: catalog.table_ids().map(|table| (table, catalog.columns_of(table).collect())).collect() }
    }

    pub fn render(&self, schema: &SchemaContext, format: SchemaFormat, naming: &Naming) -> String {
        let renderer = Renderer { schema, view: self, naming, is_bare: false };
        match format {
            SchemaFormat::MSchema => renderer.m_schema(),
            SchemaFormat::CompactDdl => renderer.each_table(Renderer::compact_table, "\n"),
            SchemaFormat::List => renderer.each_table(Renderer::listed_table, "\n"),
            SchemaFormat::CommentedDdl => renderer.each_table(Renderer::commented_table, "\n\n"),
        }
    }

    pub fn shows(&self, column: ColumnId) -> bool {
        self.tables.iter().any(|(table, columns)| *table == column.table && columns.contains(&column))
    }
}

/// Compact DDL with only what the database declares, for the baseline.
pub fn bare_ddl(schema: &SchemaContext) -> String {
    let view = &SchemaView::whole(&schema.catalog);
    Renderer { schema, view, naming: &Naming::default(), is_bare: true }.each_table(Renderer::compact_table, "\n")
}

struct Renderer<'a> {
    schema: &'a SchemaContext,
    view: &'a SchemaView,
    naming: &'a Naming,
    is_bare: bool,
}

impl Renderer<'_> {
    fn each_table(&self, render: fn(&Self, TableId, &[ColumnId]) -> String, separator: &str) -> String {
        self.view
            .tables
            .iter()
            .map(|(table, columns)| render(self, *table, columns))
            .collect::<Vec<_>>()
            .join(separator)
    }

    fn m_schema(&self) -> String {
        let tables = self.each_table(Self::m_schema_table, "\n");
        let mut text = format!("【DB_ID】 {}\n【Schema】\n{tables}", self.schema.connector.name());
        let path = |column| self.naming.path(self.schema, column);
        let pairs = self.view.tables.iter().flat_map(|(table, _)| self.joins_from(*table)).flat_map(|join| &join.pairs);
        let keys: String = pairs.map(|(from, to)| format!("\n{}={}", path(*from), path(*to))).collect();
        if !keys.is_empty() {
            text += &format!("\n【Foreign keys】{keys}");
        }
        text
    }

    fn m_schema_table(&self, table: TableId, columns: &[ColumnId]) -> String {
        let catalog = &self.schema.catalog;
        let line = |&id: &ColumnId| {
            let mut parts = vec![format!("{}:{}", self.name(id), self.type_name(id))];
            parts.extend(self.remark(id));
            parts.extend(catalog[id].in_primary_key.then(|| "Primary Key".to_owned()));
            let examples = self.examples(id);
            parts.extend((!examples.is_empty()).then(|| format!("Examples: [{}]", examples.join(", "))));
            format!("({})", parts.join(", "))
        };
        let comment = self.comment(&catalog[table].comment).map(|text| format!(", {text}")).unwrap_or_default();
        let lines: Vec<_> = columns.iter().map(line).collect();
        format!("# Table: {}{comment}\n[\n{}\n]", self.table_name(table), lines.join(",\n"))
    }

    fn compact_table(&self, table: TableId, columns: &[ColumnId]) -> String {
        let column = |&id: &ColumnId| self.definition(id) + &self.inline_remark(id);
        let parts: Vec<_> = columns.iter().map(column).chain(self.keys(table)).collect();
        format!("CREATE TABLE {} ({});{}", self.table_name(table), parts.join(", "), self.table_remark(table))
    }

    fn listed_table(&self, table: TableId, columns: &[ColumnId]) -> String {
        let column = |&id: &ColumnId| {
            let mut pairs = self.joins_from(table).flat_map(|join| &join.pairs);
            let key = pairs
                .find(|(from, _)| *from == id)
                .map(|(_, to)| format!(" -> {}", self.naming.path(self.schema, *to)));
            format!("{}{}{}", self.name(id), key.unwrap_or_default(), self.inline_remark(id))
        };
        let columns: Vec<_> = columns.iter().map(column).collect();
        format!("{}({}){}", self.table_name(table), columns.join(", "), self.table_remark(table))
    }

    fn inline_remark(&self, column: ColumnId) -> String {
        self.remark(column).map(|text| format!(" /* {} */", text.replace("*/", "* /"))).unwrap_or_default()
    }

    fn commented_table(&self, table: TableId, columns: &[ColumnId]) -> String {
        let column = |&id: &ColumnId| {
            let quote = |text: String| match self.schema.profile(id).holds_text() {
                true => self.schema.dialect().literal(&text).to_string(),
                false => text,
            };
            let examples: Vec<_> = self.examples(id).into_iter().take(2).map(quote).collect();
            let mut remarks = Vec::from_iter(self.remark(id));
            remarks.extend((!examples.is_empty()).then(|| format!("example: [{}]", examples.join(", "))));
            (
                self.definition(id),
                if remarks.is_empty() { String::new() } else { format!(" -- {}", remarks.join(", ")) },
            )
        };
        let lines: Vec<_> =
            columns.iter().map(column).chain(self.keys(table).map(|key| (key, String::new()))).collect();
        let comma = |index| if index + 1 < lines.len() { "," } else { "" };
        let body: String = lines
            .iter()
            .enumerate()
            .map(|(index, (code, remark))| format!("    {code}{}{remark}\n", comma(index)))
            .collect();
        format!("CREATE TABLE {} ({}\n{body});", self.table_name(table), self.table_remark(table))
    }

    fn keys(&self, table: TableId) -> impl Iterator<Item = String> {
        let list = |columns: Vec<ColumnId>| columns.into_iter().map(|id| self.name(id)).collect::<Vec<_>>().join(", ");
        let primary = Some(self.schema.catalog.primary_key(table)).filter(|key| !key.is_empty());
        let primary = primary.map(|key| format!("PRIMARY KEY ({})", list(key)));
        primary.into_iter().chain(self.joins_from(table).map(move |join| {
            let (from, to) = join.pairs.iter().copied().unzip();
            format!("FOREIGN KEY ({}) REFERENCES {}({})", list(from), self.table_name(join.to()), list(to))
        }))
    }

    fn joins_from(&self, table: TableId) -> impl Iterator<Item = &Join> {
        let joins = self.schema.joins.of(table).filter(move |join| join.from() == table);
        joins
            .filter(|join| !self.is_bare || join.evidence == Evidence::ForeignKey)
            .filter(|join| join.pairs.iter().all(|(from, to)| self.view.shows(*from) && self.view.shows(*to)))
    }

    fn definition(&self, column: ColumnId) -> String {
        format!("{} {}", self.name(column), self.type_name(column)).trim_end().to_owned()
    }

    fn table_name(&self, table: TableId) -> String {
        self.naming.table(self.schema, table)
    }

    fn table_remark(&self, table: TableId) -> String {
        self.comment(&self.schema.catalog[table].comment).map(|text| format!(" -- {text}")).unwrap_or_default()
    }

    fn name(&self, column: ColumnId) -> String {
        self.naming.column(self.schema, column)
    }

    fn type_name(&self, column: ColumnId) -> String {
        let declared = &self.schema.catalog[column].declared_type;
        let name = declared.split('(').next().unwrap_or_default().trim().to_uppercase();
        // PostgreSQL's long spellings cost tokens.
        let name = name.replace("CHARACTER VARYING", "VARCHAR").replace(" WITHOUT TIME ZONE", "");
        name.replace(" WITH TIME ZONE", "TZ")
    }

    /// A column's description, and how its values are written where a model would guess wrong.
    fn remark(&self, id: ColumnId) -> Option<String> {
        let (column, format) = (&self.schema.catalog[id], &self.schema.profile(id).format);
        let is_surprising =
            |format: &&Format| !format.is_iso_date() && !matches!(format, Format::NumberAsText | Format::SpacePadded);
        let labels = column.enum_values.iter().map(|label| self.schema.dialect().literal(label).to_string());
        let labels = labels
            .reduce(|all, next| format!("{all}, {next}"))
            .filter(|_| column.enum_values.len() <= MAX_LABELS && !self.naming.hides_values);
        let parts = [
            column.comment.clone(),
            labels.or_else(|| {
                format.as_ref().filter(is_surprising).filter(|_| !self.naming.hides_values).map(Format::to_string)
            }),
        ];
        parts.iter().filter_map(|part| self.comment(part)).reduce(|about, written| format!("{about}; {written}"))
    }

    fn comment(&self, comment: &Option<String>) -> Option<String> {
        let text: String = one_line(comment.as_ref()?).chars().take(MAX_COMMENT_CHARS).collect();
        (!self.is_bare && !text.is_empty()).then_some(text)
    }

    fn examples(&self, column: ColumnId) -> Vec<String> {
        if self.naming.hides_values {
            return Vec::new();
        }
        let type_name = self.type_name(column);
        shown_examples(self.schema.profile(column), type_name.contains("DATE") || type_name.contains("TIME"))
    }
}

/// A line break in stored text could pass for the start of another part of the prompt.
fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn shown_examples(profile: &ColumnProfile, has_date_type: bool) -> Vec<String> {
    let any = |holds: fn(&str) -> bool| profile.examples.iter().any(|example| holds(example));
    let is_address =
        |text: &str| text.contains("://") || text.starts_with("www.") || text.contains('@') && text.contains('.');
    let is_iso_date = |text: &str| matches!(text.as_bytes(), [b'1' | b'2', _, _, _, b'-', _, _, b'-', ..]);
    let count = if profile.has_long_text || any(|text| text.chars().count() > 50) || any(is_address) {
        0
    } else if has_date_type || any(is_iso_date) || any(|text| text.chars().count() > 20) {
        1
    } else {
        3
    };
    profile.examples.iter().take(count).map(|example| one_line(example)).collect()
}
