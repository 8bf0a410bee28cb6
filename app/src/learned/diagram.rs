use rowcall_schema::{Evidence, SchemaContext};
use rowcall_sql::TableId;

/// In Mermaid, with dotted lines for inferred joins. Names are cut down to what its syntax takes.
pub fn diagram(schema: &SchemaContext) -> String {
    let catalog = &schema.catalog;
    let word = |text: &str| {
        let word = text.replace(|c: char| !c.is_alphanumeric(), "_");
        if word.starts_with(char::is_alphabetic) && !["pk", "fk", "uk"].contains(&&*word.to_lowercase()) {
            word
        } else {
            format!("_{word}")
        }
    };
    let label = |text: &str| text.replace(|c: char| !c.is_alphanumeric() && !" ._-()".contains(c), "_");
    let is_drawn = |table: &TableId| !schema.copies.contains(table);
    let mut page = String::from("erDiagram\n");
    for table in catalog.table_ids().filter(is_drawn) {
        page += &format!("  t{}[\"{}\"] {{\n", table.0, label(&catalog[table].full_name()));
        for id in catalog.columns_of(table) {
            let keys = [catalog[id].in_primary_key.then_some(" PK"), schema.joins.referred(id).map(|_| " FK")];
            let keys = keys.into_iter().flatten().collect::<Vec<_>>().join(",");
            let kind = catalog[id].declared_type.split('(').next().filter(|kind| !kind.is_empty()).unwrap_or("any");
            page += &format!("    {} {}{keys}\n", word(kind.trim()), word(&catalog[id].name));
        }
        page += "  }\n";
    }
    for join in schema.joins.all().iter().filter(|join| is_drawn(&join.from()) && is_drawn(&join.to())) {
        let line = if matches!(join.evidence, Evidence::Inferred(_)) { ".." } else { "--" };
        let columns: Vec<_> = join.pairs.iter().map(|(from, _)| label(&catalog[*from].name)).collect();
        page += &format!("  t{} }}o{line}|| t{} : \"{}\"\n", join.from().0, join.to().0, columns.join(", "));
    }
    page
}
