//! What every connector must do, through the guard and on a real database.

mod catalogue;
mod data_files;
mod guard;
mod limits;
mod properties;
mod servers;
mod sqlite_functions;
mod unguarded;
mod values;

use std::sync::Arc;
use std::time::Duration;

use rowcall_db::{Connector, Limits, ResultSet, connect, fetch};
use rowcall_sql::{Catalog, CheckedSql, Guard};
use rowcall_testing::{Engine, Scratch};

const SCRIPT: &str = r#"
    CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT, pay DOUBLE PRECISION, "update" TEXT, ssn TEXT);
    INSERT INTO staff VALUES (1, 'Ann', 10, 'please DROP it', '111'), (2, 'Bo', 30, NULL, '222');
    CREATE TABLE "load-log" ("3pt_made" INT, "a.b" INT, "Free Meals (K-12)" INT, "order" INT, "名称" TEXT, "a""b" INT);
    INSERT INTO "load-log" VALUES (1, 2, 3, 4, '北京', 5);
    CREATE TABLE vault (id INTEGER, ssn TEXT, FOREIGN KEY (id) REFERENCES staff (id));
    CREATE VIEW named AS SELECT id, name FROM staff WHERE name <> 'Nobody';
    CREATE VIEW numbers AS SELECT ssn AS n FROM staff;
    CREATE VIEW numbers_again AS SELECT * FROM numbers;
    CREATE TABLE digits (d INT);
    INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
"#;
const LIMITS: Limits = Limits { max_rows: 100, timeout: Duration::from_secs(60) };

struct Opened {
    connector: Arc<dyn Connector>,
    catalog: Catalog,
}

async fn shop(engine: Engine) -> (Scratch, Opened) {
    let scratch = Scratch::new(engine, SCRIPT);
    let opened = Opened::at(&scratch.address()).await;
    (scratch, opened)
}

/// A query that counts ten to the given power of rows, one by one.
fn counting(power: usize) -> String {
    let (sum, tables): (Vec<_>, Vec<_>) = (0..power).map(|n| (format!("t{n}.d"), format!("digits t{n}"))).unzip();
    format!("SELECT {} AS n FROM {}", sum.join(" + "), tables.join(", "))
}

impl Opened {
    async fn at(address: &str) -> Self {
        let connector = connect(address).await.unwrap();
        Self { catalog: connector.catalog().await.unwrap(), connector }
    }

    fn guard(&self) -> Guard<'_> {
        Guard::new(&self.catalog, self.connector.dialect())
    }

    fn check(&self, sql: &str) -> CheckedSql {
        self.guard().check(sql).unwrap_or_else(|refusal| panic!("{sql}: {refusal}"))
    }

    async fn run(&self, sql: &str) -> ResultSet {
        let checked = self.check(sql);
        let plan = self.connector.explain(&checked, LIMITS.timeout).await.unwrap();
        plan.unwrap_or_else(|failure| panic!("{sql}: {failure}"));
        fetch(&*self.connector, &checked, LIMITS).await.unwrap().unwrap()
    }

    async fn rows(&self, sql: &str) -> serde_json::Value {
        serde_json::json!(self.run(sql).await.rows)
    }

    fn table_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.catalog.tables.iter().map(|table| table.full_name()).collect();
        names.sort();
        names
    }
}
