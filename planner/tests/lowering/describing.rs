//! Plans in words.

use rowcall_planner::describe::{Interpretation, ResultFormat, ResultRole, describe_plan};
use rowcall_testing::Engine;

use crate::database::Database;
use crate::fixture::Shop;
use crate::generator::generate_plan;
use crate::round_trip::lift_sql;

fn describe_sql(database: &Database, sql: &str) -> Interpretation {
    describe_plan(&database.schema, &lift_sql(database, sql).unwrap().plan)
}

#[tokio::test]
async fn a_plan_reads_as_one_sentence() {
    let shop = Shop::create(Engine::Sqlite).await;
    let mut differences = Vec::new();
    for (sql, expected) in [
        (
            "SELECT c.name, SUM(i.quantity) FROM order_items i JOIN orders o ON o.id = i.order_id JOIN customers c ON c.id = o.customer_id
             WHERE o.status = 'paid' AND o.shipped_on BETWEEN '2024-04-01' AND '2024-06-30' GROUP BY c.id",
            "Total quantity by customer, where order status is paid, for Q2 2024 (order shipped on from 2024-04-01 to 2024-06-30)",
        ),
        (
            "SELECT strftime('%Y-%m', placed_at), AVG(total) AS basket FROM orders GROUP BY 1 ORDER BY 2 DESC LIMIT 3",
            "Basket (average total) by month, top 3 by basket",
        ),
        (
            "SELECT c.name, r.name FROM customers c JOIN customers r ON r.id = c.referrer_id WHERE c.signed_up >= '2024-02-01'",
            "Name and referrer name of customers, with signed up on or after 2024-02-01",
        ),
        (
            "SELECT COUNT(*) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.id IS NULL",
            "Number of customers, where the customer has no orders",
        ),
        (
            "SELECT AVG(n) FROM (SELECT SUM(quantity) AS n FROM order_items GROUP BY order_id)",
            "Average total quantity per order",
        ),
    ] {
        let text = describe_sql(&shop.database, sql).text;
        differences.extend((text != expected).then(|| format!("{text}\nexpected {expected}")));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[tokio::test]
async fn a_period_has_a_label_and_inclusive_dates() {
    let shop = Shop::create(Engine::Sqlite).await;
    for (start, end, label, last_date) in [
        ("2024-02-01", "2024-03-01", "February 2024", "2024-02-29"),
        ("2024-07-01", "2025-01-01", "H2 2024", "2024-12-31"),
        ("2023-11-01", "2024-02-01", "November 2023 to January 2024", "2024-01-31"),
        ("2024-03-09", "2024-03-10", "9 March 2024", "2024-03-09"),
        ("2024-03-09", "2024-03-12 10:00:00", "2024-03-09 to 2024-03-12 09:59:59", "2024-03-12 09:59:59"),
    ] {
        let sql = format!("SELECT id FROM orders WHERE placed_at >= '{start}' AND placed_at < '{end}'");
        let period = describe_sql(&shop.database, &sql).period.unwrap();
        assert_eq!(
            (&*period.label, period.first_date.as_deref(), period.last_date.as_deref()),
            (label, Some(start), Some(last_date))
        );
    }
}

#[tokio::test]
async fn keys_and_years_are_not_measures() {
    let shop = Shop::create(Engine::Sqlite).await;
    let sql =
        "SELECT customer_id, strftime('%Y', placed_at), 100.0 * COUNT(shipped_on) / COUNT(*) FROM orders GROUP BY 1, 2";
    let columns = describe_sql(&shop.database, sql).columns;
    let roles: Vec<_> = columns.iter().map(|column| (column.role, column.format)).collect();
    assert_eq!(
        roles,
        [(ResultRole::Dimension, None), (ResultRole::Time, None), (ResultRole::Measure, Some(ResultFormat::Percent))]
    );
}

#[tokio::test]
async fn every_output_of_a_random_plan_is_described() {
    let database = &Shop::create(Engine::Sqlite).await.database;
    for plan in (0..300).map(|seed| generate_plan(database, seed)) {
        let interpretation = describe_plan(&database.schema, &plan);
        let labelled = interpretation.columns.iter().filter(|column| !column.label.is_empty());
        assert_eq!(labelled.count(), plan.outputs().count(), "{}", interpretation.text);
    }
}
