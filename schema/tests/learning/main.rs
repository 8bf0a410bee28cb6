//! What is learned from real databases.

mod joins;
mod mappings;
mod profiles;
mod refreshing;
mod scope;

use rowcall_schema::{Refresh, SchemaContext, SchemaError, ScopedDatabase, Source};
use rowcall_testing::{Engine, Scratch};

const SHOP: &str = "
    CREATE TABLE rgn (rgn_cd VARCHAR(4) PRIMARY KEY, rgn_nm TEXT);
    INSERT INTO rgn VALUES ('NY  ', 'São Paulo'), ('CA', 'Northern Ireland');
    CREATE TABLE cust (id INTEGER PRIMARY KEY, rgn_cd VARCHAR(4), seg TEXT, since INTEGER, vip TEXT, user_password TEXT,
                       memo TEXT, FOREIGN KEY (rgn_cd) REFERENCES rgn (rgn_cd));
    INSERT INTO cust VALUES (1, 'CA', 'Wholesale', 20240131, 'Y', 'hunter2hunter2', '4111 1111 1111 1111'),
                            (2, 'CA', 'Order 1041', 20231201, 'N', NULL, '5500 0000 0000 0004'),
                            (3, NULL, 'Wholesale', 20231201, 'N', NULL, NULL);
    CREATE TABLE ord (id INTEGER PRIMARY KEY, buyer INTEGER);
    CREATE VIEW segments AS SELECT id, seg AS segment FROM cust;
";

fn shop(engine: Engine) -> Scratch {
    Scratch::new(engine, SHOP)
}

fn source(scratch: &Scratch) -> Source {
    Source { address: scratch.address(), home: scratch.path("home"), ..Source::default() }
}

/// With one mappings file of this name.
fn mapped(scratch: &Scratch, name: &str, text: &str) -> Source {
    std::fs::create_dir_all(scratch.path(name).parent().unwrap()).unwrap();
    std::fs::write(scratch.path(name), text).unwrap();
    Source { mappings: vec![scratch.path(name)], ..source(scratch) }
}

async fn try_learn(source: &Source) -> Result<SchemaContext, SchemaError> {
    SchemaContext::learn(ScopedDatabase::open(source).await?, Refresh::IfStale, &|_, _| {}).await
}

async fn learn(source: &Source) -> SchemaContext {
    try_learn(source).await.unwrap()
}

/// Whether any file that was derived from the database has this text in it.
fn state_holds(schema: &SchemaContext, text: &str) -> bool {
    let files = walkdir::WalkDir::new(schema.state_folder()).into_iter().flatten();
    files.flat_map(|file| std::fs::read(file.path())).any(|bytes| String::from_utf8_lossy(&bytes).contains(text))
}

fn joins(schema: &SchemaContext, kind: &str) -> Vec<String> {
    let of_kind = schema.joins.all().iter().filter(|join| join.evidence.kind() == kind);
    let mut written: Vec<_> = of_kind.map(|join| join.written(&schema.catalog)).collect();
    written.sort();
    written
}
