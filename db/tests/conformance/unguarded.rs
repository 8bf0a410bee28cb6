//! The sessions' own protection, with the guard out of the way and a role that may write.

use std::time::Duration;

use rowcall_db::{Connector, Failure, Limits, ResultSet, connect, fetch};
use rowcall_sql::{CheckedSql, Value};
use rowcall_testing::{Engine, Scratch, on_every_engine};

on_every_engine!(writes_fail_without_the_guard);

async fn unguarded(database: &dyn Connector, sql: &str) -> Result<ResultSet, Failure> {
    let limits = Limits { max_rows: 10, timeout: Duration::from_secs(60) };
    fetch(database, &CheckedSql::unchecked(sql.into()), limits).await.unwrap()
}

async fn writes_fail_without_the_guard(engine: Engine) {
    let scratch = Scratch::new(engine, "CREATE TABLE staff (id INT PRIMARY KEY); INSERT INTO staff VALUES (1);");
    let other = scratch.path("other").display().to_string();
    let (set_up, own): (_, &[&str]) = match engine {
        Engine::Sqlite => {
            ("", &["PRAGMA query_only = OFF", "PRAGMA user_version = 7", &format!("VACUUM INTO '{other}'")])
        }
        Engine::Postgres => (
            "CREATE SEQUENCE s; CREATE FUNCTION wipe() RETURNS int AS 'DELETE FROM staff RETURNING id' LANGUAGE sql",
            &[
                "SELECT wipe()",
                "SELECT nextval('s')",
                "SELECT set_config('transaction_read_only', 'off', true), wipe()",
                "SET TRANSACTION READ WRITE",
                "EXPLAIN ANALYZE DELETE FROM staff",
                "SELECT 1) a; COMMIT; DELETE FROM staff; SELECT * FROM (SELECT 1",
            ],
        ),
        Engine::MariaDb => (
            "CREATE SEQUENCE s;\nDELIMITER //\nCREATE FUNCTION wipe() RETURNS int BEGIN DELETE FROM staff; RETURN 1; END",
            &[
                "SELECT wipe()",
                "SELECT nextval(s)",
                "SET SESSION TRANSACTION READ WRITE",
                "SET STATEMENT tx_read_only = 0 FOR DROP TABLE staff",
                "SELECT 1 INTO OUTFILE 'written'",
            ],
        ),
        Engine::DuckDb => (
            "CREATE SEQUENCE s",
            &["SELECT nextval('s')", "SET enable_external_access = true", &format!("SELECT * FROM glob('{other}*')")],
        ),
    };
    scratch.execute(set_up);
    let database = connect(&scratch.address()).await.unwrap();
    let everywhere = [
        "DELETE FROM staff",
        "DELETE FROM staff RETURNING id",
        "WITH d AS (DELETE FROM staff RETURNING id) SELECT * FROM d",
        "DROP TABLE staff",
        "CREATE TEMPORARY TABLE copy AS SELECT * FROM staff",
        "SELECT 1; DELETE FROM staff",
        "COMMIT; DELETE FROM staff",
        "BEGIN",
        &format!("ATTACH '{other}' AS other"),
        &format!("COPY staff TO '{other}'"),
    ];
    for sql in own.iter().chain(&everywhere) {
        assert!(unguarded(&*database, sql).await.is_err(), "{sql}");
        let _ = database.explain(&CheckedSql::unchecked((*sql).into()), Duration::from_secs(60)).await.unwrap();
    }
    assert_eq!(unguarded(&*database, "SELECT id FROM staff").await.unwrap().rows, [[Value::Integer(1)]]);
    assert!(!scratch.path("other").exists());
}

#[tokio::test]
#[cfg_attr(not(feature = "duckdb"), ignore = "needs --features duckdb")]
async fn a_csv_file_cannot_be_overwritten_nor_its_neighbour_read_without_the_guard() {
    let folder = tempfile::tempdir().unwrap();
    let [own, other] = ["own.csv", "other.csv"].map(|name| folder.path().join(name).display().to_string());
    [&own, &other].iter().for_each(|file| std::fs::write(file, "id\n1\n").unwrap());
    let database = connect(&own).await.unwrap();
    for sql in [format!("COPY (SELECT 2) TO '{own}'; SELECT 1"), "DROP VIEW own".into(), format!("FROM '{other}'")] {
        assert!(unguarded(&*database, &sql).await.is_err(), "{sql}");
    }
    assert_eq!(unguarded(&*database, "FROM own").await.unwrap().rows, [[Value::Integer(1)]]);
}

#[tokio::test]
async fn sqlite_will_not_read_hidden_columns_without_the_guard() {
    let script = "CREATE TABLE staff (id INT, pay INT); CREATE VIEW wages AS SELECT pay AS amount FROM staff;";
    let scratch = Scratch::new(Engine::Sqlite, script);
    let database = connect(&scratch.address()).await.unwrap();
    let mut catalog = database.catalog().await.unwrap();
    catalog.hide(database.dialect(), &[].into(), &[catalog.find_path("staff.pay").unwrap()].into());
    database.enforce_scope(&catalog);
    for sql in ["SELECT pay FROM staff", "SELECT * FROM staff", "SELECT amount FROM wages"] {
        assert!(unguarded(&*database, sql).await.is_err(), "{sql}");
    }
    assert!(unguarded(&*database, "SELECT id FROM staff").await.is_ok());
}
