//! How well inferred joins match the keys that a database declares.

use std::collections::BTreeSet;

use rowcall_schema::{Evidence, Join, Refresh, SchemaContext, ScopedDatabase, Source};
use rowcall_sql::{Catalog, ColumnId};

use crate::{EvalError, Figures, bad_file};

/// Each pair is a database to infer joins in, and one with the true keys and the same columns in the same order.
/// Where the two are one, its keys are ignored while inferring, the primary ones too.
pub async fn joins(title: &str, pairs: &[(String, String)], source: &Source) -> Result<Figures, EvalError> {
    let (mut figures, mut counts) = (Figures::new(format!("{title}: inferred joins")), [0; 3]);
    for (address, keyed) in pairs {
        let at = |address: &String, ignores_keys| Source { address: address.clone(), ignores_keys, ..source.clone() };
        let (database, keyed) = (
            ScopedDatabase::open(&at(address, address == keyed)).await?,
            ScopedDatabase::open(&at(keyed, false)).await?,
        );
        let learned = SchemaContext::learn(database, Refresh::IfStale, &|_, _| {}).await?;
        let (catalog, name) = (&learned.catalog, learned.connector.name());
        if !catalog.column_ids().eq(keyed.catalog.column_ids()) {
            return Err(bad_file(name.as_ref(), "its tables and columns do not line up with the other database's"));
        }
        let inferred = column_pairs(catalog, learned.joins.all(), |evidence| matches!(evidence, Evidence::Inferred(_)));
        let declared = column_pairs(catalog, &keyed.known_joins, |evidence| *evidence == Evidence::ForeignKey);
        for (count, more) in
            counts.iter_mut().zip([inferred.intersection(&declared).count(), inferred.len(), declared.len()])
        {
            *count += more;
        }
        for (what, only) in
            [("not declared", inferred.difference(&declared)), ("missed", declared.difference(&inferred))]
        {
            figures.details.extend(
                only.map(|[a, b]| format!("{what} in {name}: {} = {}", catalog.path_of(*a), catalog.path_of(*b))),
            );
        }
    }
    let [right, inferred, declared] = counts;
    figures.count("declared", declared);
    figures.count("inferred", inferred);
    figures.share("precision", right, inferred);
    figures.share("recall", right, declared);
    Ok(figures)
}

/// Without direction, and without views, which declare no keys.
fn column_pairs(catalog: &Catalog, joins: &[Join], is_wanted: fn(&Evidence) -> bool) -> BTreeSet<[ColumnId; 2]> {
    let wanted =
        joins.iter().filter(|join| is_wanted(&join.evidence) && catalog[join.from()].view_definition.is_none());
    wanted.flat_map(|join| &join.pairs).map(|(a, b)| [*a.min(b), *a.max(b)]).collect()
}
