//! dbt's descriptions and relationship tests, from its property files or its manifest.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::{Mappings, TableMapping};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Properties {
    models: Option<Vec<Relation>>,
    seeds: Option<Vec<Relation>>,
    snapshots: Option<Vec<Relation>>,
    sources: Option<Vec<Source>>,
}

#[derive(Deserialize)]
struct Source {
    name: String,
    schema: Option<String>,
    tables: Option<Vec<Relation>>,
}

#[derive(Deserialize)]
struct Relation {
    name: String,
    /// The name in the database, where it differs.
    #[serde(alias = "identifier")]
    alias: Option<String>,
    description: Option<String>,
    columns: Option<Vec<Column>>,
}

#[derive(Deserialize)]
struct Column {
    name: String,
    description: Option<String>,
    #[serde(alias = "data_tests")]
    tests: Option<Vec<Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Manifest {
    nodes: BTreeMap<String, Node>,
    sources: BTreeMap<String, Node>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Node {
    name: String,
    resource_type: String,
    #[serde(alias = "identifier")]
    alias: Option<String>,
    description: Option<String>,
    columns: BTreeMap<String, Column>,
    test_metadata: Value,
}

/// A description that is a Jinja call is filled in only in the manifest.
fn described(description: Option<String>) -> Option<String> {
    description.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty() && !text.contains("{{"))
}

/// The last name in quotes in `ref('orders')` or `source('shop', 'orders')`.
fn referred(call: &Value) -> Option<&str> {
    call.as_str()?.split(['\'', '"']).skip(1).step_by(2).last()
}

fn join(table: &str, column: &str, target: &str, arguments: &Value) -> Option<String> {
    Some(format!("{table}.{column} = {target}.{}", arguments["field"].as_str()?))
}

impl Relation {
    fn into_mappings(self, schema: Option<&str>) -> Mappings {
        let own = self.alias.unwrap_or(self.name);
        let name = schema.map_or_else(|| own.clone(), |schema| format!("{schema}.{own}"));
        let (mut joins, mut columns) = (Vec::new(), BTreeMap::new());
        for column in self.columns.into_iter().flatten() {
            for test in column.tests.iter().flatten().filter_map(|test| test.get("relationships")) {
                let arguments = test.get("arguments").unwrap_or(test);
                joins
                    .extend(referred(&arguments["to"]).and_then(|target| join(&name, &column.name, target, arguments)));
            }
            columns.insert(column.name, described(column.description));
        }
        let table = TableMapping { description: described(self.description), columns: Some(columns) };
        Mappings { joins: Some(joins), ..Mappings::of_table(name, table) }
    }
}

impl From<Properties> for Mappings {
    fn from(properties: Properties) -> Self {
        let mut all = Self::default();
        let Properties { models, seeds, snapshots, sources } = properties;
        [models, seeds, snapshots].into_iter().flatten().flatten().for_each(|one| all.add(one.into_mappings(None)));
        for source in sources.into_iter().flatten() {
            let schema = Some(source.schema.unwrap_or(source.name)).filter(|schema| !schema.contains("{{"));
            source.tables.into_iter().flatten().for_each(|one| all.add(one.into_mappings(schema.as_deref())));
        }
        all
    }
}

impl From<Manifest> for Mappings {
    fn from(manifest: Manifest) -> Self {
        let (tests, nodes): (Vec<_>, Vec<_>) = manifest
            .nodes
            .into_values()
            .chain(manifest.sources.into_values())
            .partition(|node| node.resource_type == "test");
        let stored = |call: &Value| {
            let node = nodes.iter().find(|node| Some(&*node.name) == referred(call))?;
            Some(node.alias.as_ref().unwrap_or(&node.name))
        };
        let relationships = tests.iter().map(|test| &test.test_metadata).filter(|test| test["name"] == "relationships");
        let joins = relationships.map(|test| &test["kwargs"]).filter_map(|arguments| {
            join(stored(&arguments["model"])?, arguments["column_name"].as_str()?, stored(&arguments["to"])?, arguments)
        });
        let mut all = Self { joins: Some(joins.collect()), ..Self::default() };
        for Node { name, alias, description, columns, .. } in nodes {
            let is_described = description.iter().any(|text| !text.is_empty()) || !columns.is_empty();
            if is_described {
                all.add(
                    Relation { name, alias, description, columns: Some(columns.into_values().collect()) }
                        .into_mappings(None),
                );
            }
        }
        all
    }
}
