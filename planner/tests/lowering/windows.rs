//! Windows where random plans have none: in listings, in conditions on groups and in sort keys.

use rowcall_planner::plan::{Aggregation, Comparison, Condition, Expr, Limit, Operator, SortKey, Window};
use rowcall_testing::{Engine, on_every_engine};

use crate::database::Database;

const SCRIPT: &str = "
    CREATE TABLE sales (id INTEGER PRIMARY KEY, region VARCHAR(9), seller VARCHAR(9), amount INTEGER);
    INSERT INTO sales VALUES (1, 'north', 'ann', 10), (2, 'north', 'bob', 30), (3, 'south', 'cyd', 55), (4, 'west', 'dee', 5);
";

on_every_engine!(windows_work_in_listings_conditions_and_sort_keys);

async fn windows_work_in_listings_conditions_and_sort_keys(engine: Engine) {
    let database = Database::create(engine, SCRIPT).await;
    let running_total = Expr::Window(Box::new(database.read("sales.amount")), Window::RunningTotal);
    let plan = database.create_plan("sales", &[database.read("sales.id")], &[running_total]);
    database.assert_rows(&plan, "1, 10; 2, 40; 3, 95; 4, 100").await;

    let sum = Expr::from(database.aggregate(Aggregation::Sum, "sales.amount"));
    let share = sum.clone().combine(Operator::Divide, Expr::Window(Box::new(sum.clone()), Window::Total(Vec::new())));
    let mut plan = database.create_plan("sales", &[database.read("sales.region")], std::slice::from_ref(&share));
    plan.having.push(Condition::Compare(share.clone(), Comparison::Greater, Expr::number(0.1)));
    database.assert_rows(&plan, "north, 0.4; south, 0.55").await;

    let mut plan =
        database.create_plan("sales", &[database.read("sales.region"), database.read("sales.seller")], &[sum]);
    plan.order = vec![SortKey { expr: share, is_descending: true }];
    plan.limit = Some(Limit { count: 1, offset: 0, partition: vec![0] });
    database.assert_rows(&plan, "south, cyd, 55; north, bob, 30; west, dee, 5").await;

    // A sort key that is not grouped by does not split the groups.
    let mut plan =
        database.create_plan("sales", &[database.read("sales.region")], &[database.count_rows("sales").into()]);
    plan.order = vec![SortKey { expr: database.read("sales.amount"), is_descending: true }];
    database.assert_rows(&plan, "south, 1; north, 2; west, 1").await;
}
