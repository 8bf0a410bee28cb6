use rowcall_db::{DbError, connect};
use rowcall_sql::TableKind;
use rowcall_testing::{Engine, Scratch, on_every_engine};
use serde_json::json;

use crate::{Opened, shop};

on_every_engine!(
    tables_keys_and_views_are_listed,
    a_broken_view_is_left_out_with_a_note,
    a_new_column_changes_the_version
);

async fn tables_keys_and_views_are_listed(engine: Engine) {
    let (_scratch, db) = shop(engine).await;
    assert_eq!(db.table_names(), ["digits", "load-log", "named", "numbers", "numbers_again", "staff", "vault"]);
    let (catalog, table) = (&db.catalog, |name| db.catalog.find_table(name).unwrap());
    assert_eq!(catalog.primary_key(table("staff")), [catalog.find_path("staff.id").unwrap()]);
    let key = &catalog[table("vault")].foreign_keys[0];
    assert_eq!(json!([key.columns, key.target_table, key.target_columns]), json!([["id"], "staff", ["id"]]));
    assert_eq!(catalog[table("named")].kind, TableKind::View);
    let origins = catalog.view_facts(db.connector.dialect(), table("numbers")).unwrap().origins;
    assert_eq!(origins, [catalog.find_path("staff.ssn")]);
}

async fn a_broken_view_is_left_out_with_a_note(engine: Engine) {
    let script = match engine {
        Engine::Postgres => "CREATE MATERIALIZED VIEW broken AS SELECT 1 WITH NO DATA;",
        _ => "CREATE TABLE gone (x INT); CREATE VIEW broken AS SELECT x FROM gone; DROP TABLE gone;",
    };
    let scratch = Scratch::new(engine, &format!("{script} CREATE TABLE kept (x INT);"));
    let db = Opened::at(&scratch.address()).await;
    assert_eq!((db.table_names(), &*db.catalog.left_out[0].0.name), (vec!["kept".into()], "broken"));
}

async fn a_new_column_changes_the_version(engine: Engine) {
    let (scratch, db) = shop(engine).await;
    let before = db.connector.schema_version().await.unwrap();
    assert_eq!(db.connector.schema_version().await.unwrap(), before);
    scratch.execute("ALTER TABLE digits ADD COLUMN word TEXT");
    assert_ne!(db.connector.schema_version().await.unwrap(), before);
    assert!(db.connector.catalog().await.unwrap().find_path("digits.word").is_some());
}

#[tokio::test]
async fn comments_and_enums_are_read() {
    let commented = "CREATE TYPE mood AS ENUM ('sad', 'it''s ok'); CREATE TABLE t (m mood UNIQUE);
                     COMMENT ON TABLE t IS 'People'; COMMENT ON COLUMN t.m IS 'Mood';";
    let inline = "CREATE TABLE t (m ENUM('sad', 'it''s ok') UNIQUE COMMENT 'Mood') COMMENT 'People'";
    let duckdb = cfg!(feature = "duckdb").then_some((Engine::DuckDb, commented));
    for (engine, script) in [(Engine::Postgres, commented), (Engine::MariaDb, inline)].into_iter().chain(duckdb) {
        let scratch = Scratch::new(engine, &format!("{script}; INSERT INTO t VALUES ('sad')"));
        let db = Opened::at(&scratch.address()).await;
        let (table, column) = (&db.catalog.tables[0], &db.catalog.tables[0].columns[0]);
        let found = json!([table.comment, column.comment, column.enum_values, column.is_unique]);
        assert_eq!(found, json!(["People", "Mood", ["sad", "it's ok"], true]), "{engine:?}");
        assert_eq!(db.rows("SELECT m FROM t").await, json!([["sad"]]));
    }
}

#[tokio::test]
async fn schemas_are_never_confused_and_a_partitioned_table_shows_once() {
    let script = "
        CREATE SCHEMA sales; CREATE SCHEMA archive;
        CREATE TABLE sales.orders (id INT) PARTITION BY RANGE (id);
        CREATE TABLE sales.orders_low PARTITION OF sales.orders DEFAULT; INSERT INTO sales.orders VALUES (1);
        CREATE TABLE archive.orders AS SELECT 2 AS id;
        CREATE MATERIALIZED VIEW sales.totals AS SELECT 3 AS id;";
    let scratch = Scratch::new(Engine::Postgres, script);
    let db = Opened::at(&scratch.address()).await;
    assert_eq!(db.table_names(), ["archive.orders", "sales.orders", "sales.totals"]);
    assert!(db.guard().check("SELECT id FROM orders").is_err());

    let db = Opened::at(&format!("{}?options=-csearch_path%3Darchive,sales", scratch.address())).await;
    assert_eq!(db.table_names(), ["orders", "sales.orders", "totals"]);
    assert_eq!(db.rows("SELECT a.id, b.id, totals.id FROM orders a, sales.orders b, totals").await, json!([[2, 1, 3]]));
}

#[tokio::test]
async fn what_the_role_may_not_read_is_left_out() {
    for engine in [Engine::Postgres, Engine::MariaDb] {
        let (scratch, _) = shop(engine).await;
        scratch.execute("GRANT SELECT (id, name) ON staff TO reader; GRANT INSERT ON vault TO reader");
        let db = Opened::at(&scratch.address().replace("owner", "reader")).await;
        assert_eq!((db.table_names(), db.catalog.tables[0].columns.len()), (vec!["staff".into()], 2));
        assert!(db.catalog.left_out.iter().any(|(table, why)| table.name == "vault" && why.contains("may not read")));
    }
}

#[tokio::test]
async fn sqlite_searches_its_full_text_tables() {
    let scratch =
        Scratch::new(Engine::Sqlite, "CREATE VIRTUAL TABLE notes USING fts5(body); INSERT INTO notes VALUES ('a b')");
    let db = Opened::at(&scratch.address()).await;
    assert_eq!(db.table_names(), ["notes"]);
    assert_eq!(db.rows("SELECT body FROM notes('a') WHERE notes MATCH 'b'").await, json!([["a b"]]));
}

#[tokio::test]
async fn a_missing_file_is_never_created_and_a_corrupt_one_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("none.db");
    for scheme in ["sqlite", "duckdb"] {
        let opened = connect(&format!("{scheme}:///{}?mode=rwc", path.display())).await;
        assert!(matches!(opened, Err(DbError::Missing(_))) && !path.exists());
    }
    std::fs::write(&path, "name,pay\n".repeat(100)).unwrap();
    assert!(matches!(connect(path.to_str().unwrap()).await, Err(DbError::Unavailable { .. })));
}
