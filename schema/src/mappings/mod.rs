//! Mappings: what a person knows about a database that it does not say itself.

mod bird;
mod dbt;
mod files;

use std::collections::BTreeMap;

use rowcall_sql::{Catalog, ColumnId};
use serde::Deserialize;

use crate::patterns::not_found;
use crate::words::split;
use crate::{Evidence, Join};

/// Every section is optional, and may be left with nothing under it.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mappings {
    tables: Option<BTreeMap<String, Option<TableMapping>>>,
    joins: Option<Vec<String>>,
    glossary: Option<BTreeMap<String, String>>,
    include: Option<Vec<String>>,
    hide: Option<Vec<String>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct TableMapping {
    description: Option<String>,
    columns: Option<BTreeMap<String, Option<String>>>,
}

#[derive(Debug, Clone, PartialEq, serde::Serialize, utoipa::ToSchema)]
pub struct Term {
    pub term: String,
    pub meaning: String,
}

impl Mappings {
    fn of_table(name: String, table: TableMapping) -> Self {
        Self { tables: Some([(name, Some(table))].into()), ..Self::default() }
    }

    fn add(&mut self, later: Self) {
        for (name, table) in later.tables.into_iter().flatten() {
            let own = self.tables.get_or_insert_default().entry(name).or_default().get_or_insert_default();
            let TableMapping { description, columns } = table.unwrap_or_default();
            own.description = description.or(own.description.take());
            for (column, description) in columns.into_iter().flatten() {
                let own = own.columns.get_or_insert_default().entry(column).or_default();
                *own = description.or(own.take());
            }
        }
        self.glossary.get_or_insert_default().extend(later.glossary.into_iter().flatten());
        for (own, later) in
            [(&mut self.joins, later.joins), (&mut self.include, later.include), (&mut self.hide, later.hide)]
        {
            own.get_or_insert_default().extend(later.into_iter().flatten());
        }
    }

    pub fn include(&self) -> impl Iterator<Item = &String> {
        self.include.iter().flatten()
    }

    pub fn hide(&self) -> impl Iterator<Item = &String> {
        self.hide.iter().flatten()
    }

    /// Adds descriptions to the catalogue, and notes on names that it lacks. Comes before `hide`.
    pub fn describe(&self, catalog: &mut Catalog) {
        for (name, mapping) in self.tables.iter().flatten() {
            let Some(table) = catalog.find_table(name) else {
                catalog.notes.push(format!("mappings: {}", not_found(catalog, name)));
                continue;
            };
            let Some(mapping) = mapping else { continue };
            catalog[table].comment = mapping.description.clone().or(catalog[table].comment.take());
            for (column, description) in mapping.columns.iter().flatten() {
                match catalog.find_column(table, column) {
                    Some(id) => catalog[id].comment = description.clone().or(catalog[id].comment.take()),
                    None => {
                        catalog.notes.push(format!("mappings: {}", not_found(catalog, &format!("{name}.{column}"))))
                    }
                }
            }
        }
        let problems: Vec<_> = self.joins.iter().flatten().filter_map(|join| parse_join(catalog, join).err()).collect();
        catalog.notes.extend(problems.into_iter().map(|problem| format!("mappings: {problem}")));
    }

    pub fn joins(&self, catalog: &Catalog) -> Vec<Join> {
        self.joins.iter().flatten().filter_map(|join| parse_join(catalog, join).ok()).collect()
    }

    /// Without the terms that name something hidden.
    pub fn glossary(&self, catalog: &Catalog) -> Vec<Term> {
        let columns = catalog
            .tables
            .iter()
            .flat_map(|table| table.hidden_columns.iter().map(|name| format!("{}.{name}", table.name)));
        let hidden: Vec<_> = columns
            .chain(catalog.hidden_tables.iter().map(|table| table.full_name()))
            .map(|name| split(&name))
            .collect();
        let names_hidden = |meaning: &str| {
            let words = split(meaning);
            hidden.iter().any(|name| !name.is_empty() && words.windows(name.len()).any(|window| window == name))
        };
        let shown = self.glossary.iter().flatten().filter(|(_, meaning)| !names_hidden(meaning));
        shown.map(|(term, meaning)| Term { term: term.clone(), meaning: meaning.clone() }).collect()
    }
}

/// `a.x = b.y`, with `AND` between the pairs of a composite key.
pub(crate) fn parse_join(catalog: &Catalog, text: &str) -> Result<Join, String> {
    let column = |path: &str| catalog.find_path(path.trim()).ok_or_else(|| not_found(catalog, path.trim()));
    let malformed = || format!("write the join '{text}' as table.column = table.column");
    let pair = |pair: &str| {
        let (from, to) = pair.split_once('=').ok_or_else(malformed)?;
        Ok((column(from)?, column(to)?))
    };
    let pairs = text.split(" AND ").flat_map(|part| part.split(" and ")).map(pair);
    let pairs: Vec<(ColumnId, ColumnId)> = pairs.collect::<Result<_, String>>()?;
    if pairs.iter().any(|(from, to)| (from.table, to.table) != (pairs[0].0.table, pairs[0].1.table)) {
        return Err(format!("in the join '{text}', every pair must name the same two tables in the same order"));
    }
    Ok(Join { pairs, evidence: Evidence::Mappings })
}
