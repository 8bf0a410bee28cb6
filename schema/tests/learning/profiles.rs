use rowcall_schema::Source;
use rowcall_testing::{Engine, Scratch, on_every_engine};
use serde_json::json;

use crate::{learn, shop, source, state_holds};

on_every_engine!(
    values_are_found_in_any_case_accent_padding_or_with_a_typo,
    columns_are_profiled,
    secrets_and_views_are_sampled_only_when_asked,
    sampling_goes_on_past_odd_cells,
);

async fn values_are_found_in_any_case_accent_padding_or_with_a_typo(engine: Engine) {
    let scratch = shop(engine);
    let schema = learn(&source(&scratch)).await;
    assert_eq!(schema.values().exact("ny")[0].value, "NY  ");
    assert_eq!(schema.values().exact("SAO PAULO")[0].value, "São Paulo");
    let near = &schema.values().similar("northen irland", 0.8)[0];
    assert_eq!((schema.catalog.path_of(near.column), &*near.value), ("rgn.rgn_nm".into(), "Northern Ireland"));
    assert_eq!(schema.values().similar("order 1014", 0.8), []);
}

async fn columns_are_profiled(engine: Engine) {
    let scratch = shop(engine);
    let schema = learn(&source(&scratch)).await;
    let profile = |path| {
        let found = schema.profile(schema.catalog.find_path(path).unwrap());
        let format = found.format.as_ref().map(ToString::to_string);
        json!([(found.null_share * 3.0).round(), found.distinct, found.range, found.examples[0], format])
    };
    assert_eq!(profile("cust.since"), json!([0.0, 2, ["20231201", "20240131"], "20231201", "date as YYYYMMDD"]));
    assert_eq!(profile("cust.vip"), json!([0.0, 2, null, "N", "'Y' or 'N'"]));
    assert_eq!(profile("cust.rgn_cd"), json!([1.0, 1, null, "CA", null]));
    assert_eq!(profile("segments.segment"), profile("cust.seg"));
    assert!(schema.table_profile(schema.catalog.find_table("ord").unwrap()).is_empty());
}

async fn secrets_and_views_are_sampled_only_when_asked(engine: Engine) {
    let scratch = shop(engine);
    for also_sample in [vec![], vec!["segments".to_owned(), "cust.user_password".into(), "cust.memo".into()]] {
        let is_asked = !also_sample.is_empty();
        let schema = learn(&Source { also_sample, ..source(&scratch) }).await;
        let view = schema.table_profile(schema.catalog.find_table("segments").unwrap());
        assert_eq!(
            [state_holds(&schema, "hunter2"), state_holds(&schema, "4111"), view.sampled_rows > 0],
            [is_asked; 3]
        );
    }
}

async fn sampling_goes_on_past_odd_cells(engine: Engine) {
    let (types, odd) = match engine {
        Engine::Sqlite => {
            ("TEXT, b BLOB", "'04/12/2005 09:30', hex(zeroblob(5000000)), x'61ff'), (7, CAST(x'61ff' AS TEXT), NULL")
        }
        Engine::Postgres => ("JSON, b BYTEA", "'infinity', to_json(repeat('x', 10000000)), '\\x61ff'"),
        Engine::MariaDb => ("LONGTEXT, b BLOB", "'0000-00-00', repeat('x', 10000000), x'61ff'"),
        Engine::DuckDb => ("TEXT[], b BLOB", "'infinity', [repeat('x', 10000000)], '\\xff'"),
    };
    let script = format!(
        r#"CREATE TABLE "load-log" (d DATE, big {types}, "名称" TEXT); INSERT INTO "load-log" (d, big, b) VALUES ({odd});
           INSERT INTO "load-log" ("名称") VALUES ('北京');"#
    );
    let scratch = Scratch::new(engine, &script);
    let schema = learn(&source(&scratch)).await;
    assert_eq!((schema.notes(), schema.values().exact("北京").len()), (vec![], 1));
}

#[tokio::test]
async fn a_large_table_is_known_from_its_statistics_and_a_bounded_sample() {
    let script = "CREATE TABLE big AS SELECT n, CASE WHEN n > 20000 THEN 'Late' END AS kind, 'k' || n % 3 AS api_token
                  FROM generate_series(1, 25000) n; CREATE MATERIALIZED VIEW keys AS SELECT api_token AS t FROM big; ANALYZE";
    let scratch = Scratch::new(Engine::Postgres, script);
    let schema = learn(&Source { sample_rows: Some(500), ..source(&scratch) }).await;
    let (table, profile) =
        (schema.table_profile(rowcall_sql::TableId(0)), |path| schema.profile(schema.catalog.find_path(path).unwrap()));
    assert!(table.sampled_rows <= 501 && !table.is_complete);
    assert_eq!((profile("big.n").distinct, json!(profile("big.n").range)), (25_000, json!(["1", "25000"])));
    assert_eq!((profile("big.kind").null_share, schema.values().exact("late").len()), (0.8, 1));
    assert!(profile("big.api_token").examples.is_empty() && profile("keys.t").examples.is_empty());
}

#[tokio::test]
async fn copies_are_marked_by_their_names_and_schemas() {
    let script = "CREATE SCHEMA archive; CREATE TABLE sale (id INT, amt INT); CREATE TABLE old_stock (id INT);
                  CREATE TABLE sale_bak_2019 (LIKE sale); CREATE TABLE sale_20230101 (LIKE sale);
                  CREATE TABLE archive.sale (LIKE sale); CREATE TABLE sale_stage (step TEXT);";
    let scratch = Scratch::new(Engine::Postgres, script);
    let schema = learn(&source(&scratch)).await;
    let copies = schema.catalog.table_ids().filter(|id| schema.copies.contains(id));
    assert_eq!(
        Vec::from_iter(copies.map(|id| schema.catalog[id].full_name())),
        ["sale_bak_2019", "sale_20230101", "archive.sale"]
    );
}
