//! A model's habits from one engine, mended for each of the four.

use rowcall_schema::{Refresh, SchemaContext, ScopedDatabase, Source};
use rowcall_sql::Value;
use rowcall_testing::{Engine, Scratch, on_every_engine};

use crate::repairs::{LIMITS, repair_query};

on_every_engine!(
    queries_that_the_stored_data_would_spoil_are_mended,
    literals_are_written_as_their_columns_store_them,
    queries_are_mended_for_the_engine,
    a_value_that_was_not_sampled_is_looked_up_in_any_case
);

const RISKS: &str = r#"
    CREATE TABLE "Owners" ("OwnerId" INT, "FullName" TEXT);
    INSERT INTO "Owners" VALUES (1, 'Ann'), (2, 'Bo'), (3, 'Cy'), (4, 'Di ');
    CREATE TABLE "RiskItems" ("OwnerId" INT, "Score" INT, "3pt_made" INT, due DATE);
    INSERT INTO "RiskItems" VALUES (1, 2, 7, '2024-01-31'), (1, 3, 7, '2023-01-31');
"#;

async fn learn(scratch: &Scratch, sample_rows: Option<usize>) -> SchemaContext {
    let source = Source { address: scratch.address(), home: scratch.path("home"), sample_rows, ..Source::default() };
    SchemaContext::learn(ScopedDatabase::open(&source).await.unwrap(), Refresh::IfStale, &|_, _| {}).await.unwrap()
}

async fn first_cell(schema: &SchemaContext, sql: &str) -> Value {
    let readings = repair_query(schema, "owners", sql).await;
    let sound = readings.iter().find(|one| one.fault.is_none()).unwrap_or_else(|| panic!("{sql}: {readings:#?}"));
    let result =
        rowcall_core::run_sql(schema, &sound.sql, LIMITS).await.unwrap_or_else(|why| panic!("{}: {why}", sound.sql));
    result.execution_result.rows[0][0].clone()
}

async fn queries_are_mended_for_the_engine(engine: Engine) {
    let scratch = Scratch::new(engine, RISKS);
    let schema = learn(&scratch, None).await;
    for (sql, expected) in [
        ("SELECT max(Score) FROM RiskItems", 3.0),
        ("SELECT max(riskitems.score) FROM riskitems JOIN Owners O ON o.ownerid = RiskItems.OwnerId", 3.0),
        ("SELECT max(\"Score\") FROM RiskItems", 3.0),
        ("SELECT 3pt_made FROM RiskItems", 7.0),
        ("SELECT sum(Score) / count(*) FROM RiskItems WHERE FullName = 'Ann'", 2.5),
        ("SELECT nvl(Score, 0) FROM RiskItems WHERE YEAR(due) = 2024", 2.0),
    ] {
        assert_eq!(first_cell(&schema, sql).await.as_f64(), Some(expected), "{sql}");
    }
}

async fn queries_that_the_stored_data_would_spoil_are_mended(engine: Engine) {
    let script = "CREATE TABLE ord (id INT PRIMARY KEY, made INT, due TEXT, qty TEXT, code TEXT, total INT, note TEXT);
                  INSERT INTO ord VALUES (1, 20240131, '12/31/2023', '9', '9', 10, 'a'), (2, 20231201, '01/15/2024', '10', '10', 20, 'b'),
                                         (3, 20220101, NULL, NULL, 'x1', 40, 'c');
                  CREATE TABLE line (ord_id INT, size INT); INSERT INTO line VALUES (1, 5), (1, 6), (2, 1), (NULL, 7);";
    let scratch = Scratch::new(engine, script);
    let schema = learn(&scratch, None).await;
    for (sql, expected) in [
        ("SELECT count(*) FROM ord WHERE made >= '2023-12-01'", 2.0),
        ("SELECT id FROM ord WHERE YEAR(made) = 2023", 2.0),
        ("SELECT id FROM ord WHERE due > '2024-01-01'", 2.0),
        ("SELECT id FROM ord WHERE due IS NOT NULL ORDER BY due DESC LIMIT 1", 2.0),
        ("SELECT max(qty) FROM ord", 10.0),
        ("SELECT id FROM ord WHERE qty > 9", 2.0),
        ("SELECT id FROM ord WHERE id NOT IN (SELECT ord_id FROM line)", 3.0),
        ("SELECT sum(o.total) FROM ord o JOIN line l ON l.ord_id = o.id WHERE l.size > 2", 10.0),
        ("SELECT id, count(*) FROM ord WHERE id = 3 GROUP BY note", 3.0),
    ] {
        assert_eq!(first_cell(&schema, sql).await.as_f64(), Some(expected), "{sql}");
    }

    // The sample sees only numbers in `code`, and the table has more.
    let readings = repair_query(&learn(&scratch, Some(1)).await, "", "SELECT max(code) FROM ord").await;
    assert!(matches!(&readings[..], [only] if only.repairs.is_empty()), "{readings:#?}");
}

async fn a_value_that_was_not_sampled_is_looked_up_in_any_case(engine: Engine) {
    let scratch = Scratch::new(engine, RISKS);
    let schema = learn(&scratch, Some(1)).await;
    assert!(schema.values().exact("di").is_empty());
    assert_eq!(first_cell(&schema, "SELECT OwnerId FROM Owners WHERE FullName = 'di'").await, Value::Integer(4));
}

#[tokio::test]
async fn a_table_is_qualified_with_its_schema_and_never_taken_for_its_archive() {
    let script = "CREATE SCHEMA archive; CREATE TABLE archive.orders AS SELECT 2 AS total;
                  CREATE SCHEMA sales; CREATE TABLE sales.orders AS SELECT 1 AS total;";
    let scratch = Scratch::new(Engine::Postgres, script);
    let schema = learn(&scratch, None).await;
    assert_eq!(first_cell(&schema, "SELECT orders.total FROM orders").await, Value::Integer(1));
}

async fn literals_are_written_as_their_columns_store_them(engine: Engine) {
    let scratch = Scratch::new(engine, "CREATE TABLE visit (code VARCHAR(8), seen TIMESTAMP, paid DATE);
        INSERT INTO visit VALUES ('00042', '2024-01-31 09:30:00', '2024-01-31'), ('00107', '2024-02-01 00:00:00', '2024-03-04'), ('01000', '2025-06-07 08:00:00', '2025-01-01');");
    let schema = learn(&scratch, None).await;
    for (condition, expected) in [
        ("code IN (42, '107')", 2.0),
        ("paid = '31/01/2024'", 1.0),
        ("paid > 'February 2, 2024'", 2.0),
        ("seen = '2024-01-31'", 1.0),
        ("seen BETWEEN '2024-01-01' AND '2024-01-31'", 1.0),
        ("paid = 2024", 2.0),
        ("seen > 2024", 1.0),
        ("paid <> '2024-03'", 2.0),
    ] {
        assert_eq!(
            first_cell(&schema, &format!("SELECT count(*) FROM visit WHERE {condition}")).await.as_f64(),
            Some(expected),
            "{condition}"
        );
    }
    let ambiguous = repair_query(&schema, "03/04/2024", "SELECT count(*) FROM visit WHERE paid > '03/04/2024'").await;
    assert!(ambiguous.iter().all(|one| one.repairs.is_empty()), "{ambiguous:#?}");
}
