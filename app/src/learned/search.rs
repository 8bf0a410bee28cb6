//! Finding tables by words.

use std::collections::HashMap;

use rowcall_schema::SchemaContext;
use rowcall_sql::TableId;

const IN_ITS_OWN_NAME: f32 = 3.0;
const AS_ITS_NAME: f32 = 100.0;

/// The best first: by what their names and descriptions mean, and by a name that is partly typed.
pub fn matching_tables(schema: &SchemaContext, text: &str) -> Vec<TableId> {
    let (catalog, typed) = (&schema.catalog, text.trim().to_lowercase());
    if typed.is_empty() {
        return catalog.table_ids().collect();
    }
    let mut scores = HashMap::<TableId, f32>::new();
    for word in schema.names().search(text, |_| true).words {
        let mut best = HashMap::<TableId, f32>::new();
        let own = word.tables.iter().map(|(table, strength)| (*table, IN_ITS_OWN_NAME * strength));
        for (table, strength) in own.chain(word.columns.iter().map(|(column, strength)| (column.table, *strength))) {
            best.entry(table).and_modify(|known| *known = known.max(strength)).or_insert(strength);
        }
        best.into_iter()
            .for_each(|(table, strength)| *scores.entry(table).or_default() += (1.0 + word.rarity) * strength);
    }
    for table in catalog.table_ids() {
        let name = catalog[table].full_name().to_lowercase();
        let score = match () {
            () if name == typed => AS_ITS_NAME,
            () if name.contains(&typed) => IN_ITS_OWN_NAME,
            () if catalog[table].columns.iter().any(|column| column.name.to_lowercase().contains(&typed)) => 1.0,
            () => continue,
        };
        *scores.entry(table).or_default() += score;
    }
    let mut ranked: Vec<_> = scores.into_iter().collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    ranked.into_iter().map(|(table, _)| table).collect()
}
