use rowcall_core::counted;
use rowcall_sql::TableKind;

use super::{Learned, LearnedColumn, LearnedTable};
use crate::output::{table, text};

pub const COLUMN_HEADINGS: [&str; 6] = ["table", "column", "type", "description", "profile", "examples"];
const EXAMPLES_SHOWN: usize = 3;
const EXAMPLE_WIDTH: usize = 32;

impl Learned<'_> {
    pub fn as_text(&self) -> String {
        let mut page = String::new();
        let mut tables: Vec<_> = self.tables.iter().collect();
        tables.sort_by_cached_key(|table| table.name.to_lowercase());
        for table in tables {
            page += &text::one_line(&table.heading());
            page += &format!("\n{}\n", table::indented(table.columns.iter().map(LearnedColumn::cells)));
        }
        page += if self.joins.is_empty() { "No joins were found.\n" } else { "Joins\n" };
        page.extend(
            self.joins
                .iter()
                .map(|join| text::one_line(&format!("  {}  ({})", join.on, join.evidence_in_words)) + "\n"),
        );
        if !self.glossary.is_empty() {
            page += "\nGlossary\n";
            page += &table::indented(self.glossary.iter().map(|entry| vec![entry.term.clone(), entry.meaning.clone()]));
        }
        page
    }

    /// Under `COLUMN_HEADINGS`.
    pub fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        let of_table = |table: &LearnedTable| {
            Vec::from_iter(table.columns.iter().map(|column| [vec![table.name.clone()], column.cells()].concat()))
        };
        self.tables.iter().flat_map(of_table)
    }
}

impl LearnedTable<'_> {
    fn heading(&self) -> String {
        let kind = match self.kind {
            TableKind::Table => None,
            TableKind::View => Some("view"),
            TableKind::MaterialisedView => Some("materialised view"),
            TableKind::Foreign => Some("foreign table"),
        };
        let size = match (self.rows, self.sampled_rows) {
            _ if self.is_empty => Some("empty".into()),
            (_, rows) if self.is_fully_sampled => Some(counted(rows, "row")),
            (Some(all), sampled) => Some(format!("about {all} rows, {sampled} sampled")),
            (None, sampled) => (sampled > 0).then(|| format!("at least {sampled} rows")),
        };
        let facts: Vec<_> =
            [kind, size.as_deref(), self.is_copy.then_some("a copy of another table")].into_iter().flatten().collect();
        let about = self.description.or(self.reading.as_deref()).map(|about| format!(": {about}")).unwrap_or_default();
        format!("{} ({}){about}", self.name, facts.join(", "))
    }
}

impl LearnedColumn<'_> {
    fn cells(&self) -> Vec<String> {
        let facts = [
            self.looks_secret.then(|| "looks secret; not sampled".into()),
            self.format.clone(),
            self.distinct.map(|count| format!("{count} distinct")),
            self.null_share.filter(|share| *share > 0.0).map(|share| format!("{:.0}% null", (share * 100.0).max(1.0))),
        ];
        let common = if self.enum_values.is_empty() {
            &self.examples[..self.examples.len().min(EXAMPLES_SHOWN)]
        } else {
            self.enum_values
        };
        vec![
            self.name.to_owned(),
            format!("{}{}", self.r#type, if self.primary_key { " key" } else { "" }),
            self.description.or(self.reading.as_deref()).unwrap_or_default().to_owned(),
            facts.into_iter().flatten().collect::<Vec<_>>().join(", "),
            self.range.map_or_else(
                || Vec::from_iter(common.iter().map(|text| console::truncate_str(text, EXAMPLE_WIDTH, "…"))).join(", "),
                |[least, greatest]| format!("{least} to {greatest}"),
            ),
        ]
    }
}
