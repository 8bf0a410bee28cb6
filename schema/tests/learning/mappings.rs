use rowcall_schema::{SchemaContext, SchemaError, Source};
use rowcall_testing::Engine;

use crate::{joins, learn, mapped, shop, source, try_learn};

fn description<'a>(schema: &'a SchemaContext, path: &str) -> Option<&'a str> {
    schema.catalog[schema.catalog.find_path(path).unwrap()].comment.as_deref()
}

#[tokio::test]
async fn joins_and_descriptions_come_from_the_mappings_and_are_searched() {
    let scratch = shop(Engine::Sqlite);
    let text = "\u{feff}joins:\r\n  - CUST.id = ord.buyer\r\nglossary:\r\ntables:\r\n  cust:\r\n    columns:\r\n      since: Day of signing up";
    let schema = learn(&mapped(&scratch, "mappings.yaml", text)).await;
    assert_eq!(joins(&schema, "mappings"), ["ord.buyer = cust.id"]);
    assert_eq!(joins(&schema, "foreign_key"), ["cust.rgn_cd = rgn.rgn_cd"]);
    for (text, path) in [("names", "rgn.rgn_nm"), ("when did they sign up", "cust.since")] {
        let hits = schema.names().search(text, |_| true).words;
        assert_eq!(schema.catalog.path_of(hits[0].columns[0].0), path);
    }
}

#[tokio::test]
async fn a_wrong_name_is_reported_with_the_nearest() {
    let scratch = shop(Engine::Sqlite);
    let schema = learn(&mapped(&scratch, "m.yaml", "tables:\n  cust:\n    columns:\n      sg: Segment")).await;
    assert_eq!(schema.notes(), ["mappings: the database has no cust.sg; the nearest name is cust.seg"]);
    for text in ["hidden: [cust.seg]", "hide: [cust.seg]\nhide: []", "models: []\nhide: [cust.seg]"] {
        assert!(
            matches!(try_learn(&mapped(&scratch, "m.yaml", text)).await, Err(SchemaError::Mappings { .. })),
            "{text}"
        );
    }
}

#[tokio::test]
async fn birds_description_files_are_found_beside_the_database() {
    let scratch = shop(Engine::Sqlite);
    for text in [
        "original_column_name,column_name,column_description,value_description\nseg,seg,Segment,\"Retail\nor not\"\n",
        "\u{feff}Customers;;\r\noriginal_column_name;column_description;value_description\r\nseg ;Segment;Retail or not\r\n",
    ] {
        mapped(&scratch, "database_description/cust.csv", text);
        assert_eq!(description(&learn(&source(&scratch)).await, "cust.seg"), Some("Segment; Retail or not"));
    }
}

#[tokio::test]
async fn dbts_descriptions_and_relationship_tests_are_read_from_a_project_or_its_manifest() {
    let scratch = shop(Engine::Sqlite);
    let properties = "version: 2\nmodels:\n  - name: ord\n    config: {tags: [x]}\n    columns:\n      - name: buyer
        description: Who bought\n        data_tests:\n          - not_null
          - relationships:\n              arguments: {to: \"source('shop', 'cust')\", field: id}\n";
    mapped(&scratch, "dbt/dbt_project.yml", "name: shop\nmodels:\n  shop: {}");
    let file = mapped(&scratch, "dbt/models/marts/schema.yml", properties);
    let manifest = r#"{"nodes": {
        "a": {"name": "orders", "alias": "ord", "columns": {"buyer": {"name": "buyer", "description": "Who bought"}}},
        "b": {"name": "t", "resource_type": "test", "test_metadata": {"name": "relationships", "kwargs": {
            "to": "ref('cust')", "field": "id", "column_name": "buyer", "model": "{{ get_where_subquery(ref('orders')) }}"}}},
        "c": {"name": "cust"}}}"#;
    let project = Source { mappings: vec![scratch.path("dbt")], ..source(&scratch) };
    for source in [file, mapped(&scratch, "dbt/target/manifest.json", manifest), project] {
        let schema = learn(&source).await;
        assert_eq!(description(&schema, "ord.buyer"), Some("Who bought"));
        assert_eq!((joins(&schema, "mappings"), schema.notes()), (vec!["ord.buyer = cust.id".into()], vec![]));
    }
}
