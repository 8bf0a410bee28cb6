//! The stages and the repairer, on a real database and a scripted model.

mod asking;
mod engines;
mod layering;
mod office;
mod planning;
mod properties;
mod reference_date;
mod remembering;
mod repairs;
mod reviewing;
mod revisions;
mod scripted;
mod stages;
mod summaries;

use std::sync::Arc;

use rowcall_schema::{Refresh, SchemaContext, ScopedDatabase, Source};

const ZOO: &str = r#"
    CREATE TABLE keeper (keeper_id INTEGER PRIMARY KEY, keeper_name TEXT, country TEXT, sex TEXT, blood TEXT);
    INSERT INTO keeper VALUES (1, 'Ann', 'Australia', 'F', 'A+'), (2, 'Bo', 'Norway', 'M', 'B+'), (3, 'Cy', 'Norway', 'M', 'B+');
    CREATE TABLE pen (pen_id INTEGER PRIMARY KEY, zone_code TEXT, keeper_id INTEGER REFERENCES keeper, gate_code TEXT);
    INSERT INTO pen VALUES (10, 'NY  ', 1, '0451'), (20, 'CA', 2, '1138');
    CREATE TABLE animal (animal_id INTEGER PRIMARY KEY, species TEXT, weight INTEGER, born TEXT, pen_id INTEGER REFERENCES pen);
    INSERT INTO animal VALUES (1, 'Wombat', 30, '2020-05-01', 10), (2, 'Wombat', 25, '2021-06-01', 10), (3, 'Reindeer', 120, '2021-01-09', 20);
    CREATE TABLE "load-log" ("3pt_made" INTEGER, "Free Meals (K-12)" INTEGER, "order" INTEGER);
    INSERT INTO "load-log" VALUES (1, 2, 3);
"#;

async fn learn(script: &str) -> (Arc<SchemaContext>, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("zoo.db");
    rusqlite::Connection::open(&path).unwrap().execute_batch(script).unwrap();
    let (address, exclude) = (path.to_string_lossy().into(), vec!["pen.gate_code".into()]);
    let database = ScopedDatabase::open(&Source { address, exclude, home: folder.path().into(), ..Source::default() })
        .await
        .unwrap();
    (Arc::new(SchemaContext::learn(database, Refresh::IfStale, &|_, _| {}).await.unwrap()), folder)
}
