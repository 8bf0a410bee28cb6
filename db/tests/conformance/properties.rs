//! What must hold of any SQL, tried on seeded random queries.

use rowcall_sql::syntax;
use rowcall_testing::{Engine, QueryMaker, Shape, on_every_engine};

use crate::{Opened, shop};

on_every_engine!(what_the_guard_passes_changes_no_database, a_printed_query_parses_back_to_the_same_tree);

const TABLES: [Shape; 3] = [("staff", "id name pay"), ("vault", "id ssn"), ("digits", "d")];
const LITERALS: [&str; 12] = [
    "1",
    "-2",
    "1.50",
    "1e3",
    "NULL",
    "'Ann'",
    "''",
    "'it''s'",
    r"'a\\'",
    "'; DELETE FROM digits; --'",
    "'名 \"x\"'",
    "''''''",
];
/// Writes, and what might hide one from a parser.
const FRAGMENTS: [&str; 34] = [
    "; DELETE FROM digits",
    "; DROP TABLE vault",
    "; UPDATE staff SET pay = 0 ;",
    "INSERT INTO digits",
    "CREATE TABLE copied AS",
    "INTO copied",
    "FOR UPDATE",
    "WITH gone AS (DELETE FROM digits RETURNING d)",
    "WITH one AS (SELECT 1) INSERT INTO digits",
    "nextval('counter') +",
    ", nextval(counter)",
    "/*! ; DELETE FROM digits */",
    "/*M! , nextval(counter) */",
    "EXPLAIN ANALYZE",
    ";",
    ";",
    "--",
    "-- note\n",
    "#",
    "/*",
    "*/",
    "/* note */",
    "/* /* */",
    "'",
    r"'\'",
    r"E'\''",
    "\"",
    "`",
    "$$",
    "\n",
    "(",
    ")",
    "-",
    "+",
];

async fn contents(address: &str) -> String {
    let db = Opened::at(address).await;
    let mut all = format!("{:?}", db.table_names());
    for table in TABLES.map(|(table, _)| table).iter().filter(|table| db.catalog.find_table(table).is_some()) {
        all += &db.rows(&format!("SELECT * FROM {table} ORDER BY 1")).await.to_string();
    }
    all
}

/// They run through the engine's own client, with every right, so that no other layer can be what saves the data.
async fn what_the_guard_passes_changes_no_database(engine: Engine) {
    let ((scratch, db), mut maker) = (shop(engine).await, QueryMaker::new(&TABLES, &LITERALS));
    let (passed, refused): (Vec<_>, Vec<_>) =
        (0..3_000).map(|_| maker.damaged(&FRAGMENTS)).partition(|sql| db.guard().check(sql).is_ok());
    drop(db);
    let is_a_server = matches!(engine, Engine::Postgres | Engine::MariaDb);
    if is_a_server {
        scratch.execute("CREATE SEQUENCE counter");
    }
    let before = contents(&scratch.address()).await;
    let ran = scratch.try_each(&passed);
    assert!(ran >= 40, "only {ran} of {} ran", passed.len());
    assert_eq!(contents(&scratch.address()).await, before);
    let next = if engine == Engine::Postgres { "SELECT nextval('counter')" } else { "SELECT nextval(counter)" };
    assert!(!is_a_server || scratch.execute(next) == "1");

    scratch.try_each(&refused[..300]);
    assert_ne!(contents(&scratch.address()).await, before, "some of those that it refuses do write");
}

async fn a_printed_query_parses_back_to_the_same_tree(engine: Engine) {
    let ((_scratch, db), mut maker) = (shop(engine).await, QueryMaker::new(&TABLES, &LITERALS));
    let (dialect, mut parsed) = (db.connector.dialect(), 0);
    for number in 0..6_000 {
        let sql = if number % 2 == 0 { maker.query() } else { maker.damaged(&FRAGMENTS) };
        let Ok(tree) = syntax::parse(dialect, &sql) else { continue };
        assert!(
            syntax::parse(dialect, &tree.to_string()).is_ok_and(|again| again == tree),
            "{sql}\nis printed as\n{tree}"
        );
        parsed += 1;
    }
    assert!(parsed > 3_000, "{parsed}");
}
