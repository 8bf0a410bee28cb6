use super::Learned;
use crate::output::text;

/// A JSON string is also a YAML one, whatever is in it.
fn quoted(name: &str) -> String {
    text::json(&serde_json::Value::from(name).to_string())
}

impl Learned<'_> {
    /// A mappings file to edit. As it stands it adds nothing that is not known: guesses are only comments.
    pub fn starter_mappings(&self) -> String {
        let entry = |description: Option<&str>, reading: &Option<String>| match (description, reading) {
            (Some(description), _) => format!(" {}", quoted(description)),
            (None, reading) => reading.as_ref().map(|guess| format!(" # {guess}?")).unwrap_or_default(),
        };
        let mut file = String::from("# Describe what a name does not say. Anything left blank is fine.\ntables:\n");
        for table in self.tables.iter().filter(|table| !table.is_copy) {
            file += &format!(
                "  {}:\n    description:{}\n    columns:\n",
                quoted(&table.name),
                entry(table.description, &table.reading)
            );
            for column in &table.columns {
                file += &format!("      {}:{}\n", quoted(column.name), entry(column.description, &column.reading));
            }
        }
        file += "\n# Inferred joins are in use already. Add any that were missed, or put a column's right one here.\njoins:\n";
        for join in self.joins.iter().filter(|join| join.evidence != "foreign_key") {
            file += &format!("  {}- {}\n", if join.reasons.is_some() { "# " } else { "" }, quoted(&join.on));
        }
        file += "\n# What your own terms mean.\nglossary:\n";
        file.extend(
            self.glossary.iter().map(|entry| format!("  {}: {}\n", quoted(&entry.term), quoted(&entry.meaning))),
        );
        file += "\n# What no query may read. Copy here any `hide` or `include` of a mappings file that this one replaces.\nhide:\n";
        for table in &self.tables {
            let secrets = table.columns.iter().filter(|column| column.looks_secret);
            file.extend(
                secrets.map(|column| format!("  # - {}\n", quoted(&format!("{}.{}", table.name, column.name)))),
            );
        }
        file
    }
}
