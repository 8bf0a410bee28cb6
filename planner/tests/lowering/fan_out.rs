//! No join makes a row count twice, and no group is lost where facts are combined.

use rowcall_planner::plan::{Aggregate, Aggregation, Comparison, Condition, Expr, Related, Rollup};
use rowcall_testing::{Engine, on_every_engine};

use crate::database::Database;

const SCRIPT: &str = "
    CREATE TABLE clients (id INTEGER PRIMARY KEY, name VARCHAR(20), city VARCHAR(20));
    INSERT INTO clients VALUES (1, 'Ann', 'Oslo'), (2, 'Ann', NULL), (3, 'Bo', 'Rome'), (4, 'Cy', 'Oslo');
    CREATE TABLE invoices (id INTEGER PRIMARY KEY, client_id INTEGER, total INTEGER,
                           FOREIGN KEY (client_id) REFERENCES clients (id));
    INSERT INTO invoices VALUES (1, 1, 100), (2, 1, 100), (3, 2, 10), (4, NULL, 1);
    CREATE TABLE positions (id INTEGER PRIMARY KEY, invoice_id INTEGER, kind VARCHAR(20), quantity INTEGER,
                            FOREIGN KEY (invoice_id) REFERENCES invoices (id));
    INSERT INTO positions VALUES (1, 1, 'tool', 2), (2, 1, 'tool', 2), (3, 1, 'toy', 5), (4, 2, 'tool', 1), (5, 3, 'toy', 1);
    CREATE TABLE refunds (client_id INTEGER, amount INTEGER, FOREIGN KEY (client_id) REFERENCES clients (id));
    INSERT INTO refunds VALUES (1, 7), (1, 7), (2, 3), (3, 4);
";

on_every_engine!(each_row_counts_once_through_one_to_many_steps, combined_facts_keep_every_group);

fn equal_text(database: &Database, path: &str, text: &str) -> Condition {
    Condition::Compare(database.read(path), Comparison::Equal, Expr::Text(text.into()))
}

async fn each_row_counts_once_through_one_to_many_steps(engine: Engine) {
    let database = Database::create(engine, SCRIPT).await;
    let measure = |function, path| Expr::from(database.aggregate(function, path));
    let measures = [
        measure(Aggregation::Sum, "invoices.total"),
        measure(Aggregation::Average, "invoices.total"),
        measure(Aggregation::Percentile(50), "invoices.total"),
        database.count_rows("invoices").into(),
    ];
    let kind = [database.read("positions.kind")];
    database
        .assert_rows(&database.create_plan("invoices", &kind, &measures), "tool, 200, 100, 100, 2; toy, 110, 55, 55, 2")
        .await;

    let mut plan = database.create_plan("invoices", &[], &measures);
    plan.filters.push(Condition::Like(database.read("positions.kind"), "TO%".into()));
    database.assert_rows(&plan, "210, 70, 100, 3").await;

    // Its two equal rows have no key to tell them apart.
    let plan = database.create_plan("refunds", &kind, &[measure(Aggregation::Sum, "refunds.amount")]);
    database.assert_rows(&plan, "tool, 14; toy, 17").await;

    let mut plan = database.create_plan("clients", &[database.read("clients.name")], &[]);
    plan.filters.push(Condition::Any(vec![
        equal_text(&database, "positions.kind", "tool"),
        equal_text(&database, "clients.city", "Rome"),
    ]));
    database.assert_rows(&plan, "Ann; Bo").await;

    let (inner, outer) = (database.find_reference("invoices.client_id"), database.find_reference("clients.id"));
    plan.filters = vec![
        Condition::Exists(Box::new(Related { table: inner.column.table, inner, outer, filters: Vec::new() })).negate(),
    ];
    database.assert_rows(&plan, "Bo; Cy").await;
}

async fn combined_facts_keep_every_group(engine: Engine) {
    let database = Database::create(engine, SCRIPT).await;
    let sum = |path| Expr::from(database.aggregate(Aggregation::Sum, path));
    let measures = [
        sum("invoices.total"),
        sum("positions.quantity"),
        sum("refunds.amount"),
        database.count_rows("invoices").into(),
    ];
    database.assert_rows(&database.create_plan("invoices", &[], &measures), "211, 11, 21, 4").await;

    let plan = database.create_plan("invoices", &[database.read("clients.city")], &measures);
    database.assert_rows(&plan, "Oslo, 200, 10, 14, 2; Rome, NULL, NULL, 4, 0; NULL, 10, 1, 3, 1").await;

    let large = Condition::Compare(database.read("invoices.total"), Comparison::Greater, Expr::number(50));
    let large_count = Aggregate { filters: vec![large], ..database.count_rows("invoices") };
    let mut plan = database.create_plan("invoices", &[database.read("clients.id")], &[large_count.into()]);
    database.assert_rows(&plan, "1, 2; 2, 0").await;

    plan.includes_empty_groups = true;
    plan.filters.push(equal_text(&database, "clients.city", "Oslo"));
    database.assert_rows(&plan, "1, 2; 4, 0").await;

    let per = vec![database.read("clients.id")];
    let rollup = Rollup { function: Aggregation::Average, measure: sum("invoices.total"), per, having: Vec::new() };
    database.assert_rows(&database.create_plan("invoices", &[], &[Expr::Rollup(Box::new(rollup))]), "105").await;
}

#[tokio::test]
async fn a_missing_parent_is_found_where_a_foreign_key_is_not_enforced() {
    let script = format!("{SCRIPT} PRAGMA foreign_keys = OFF; INSERT INTO refunds VALUES (9, 50);");
    let database = Database::create(Engine::Sqlite, &script).await;
    let mut plan = database.create_plan("refunds", &[], &[database.read("refunds.amount")]);
    plan.filters.push(Condition::IsNull(database.read("clients.id")));
    database.assert_rows(&plan, "50").await;
}
