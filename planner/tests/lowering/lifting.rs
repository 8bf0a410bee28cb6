//! Which queries are lifted, and to what.

use jiff::civil::date;
use rowcall_planner::calendar::{Period, TimeUnit};
use rowcall_planner::lift::LiftError;
use rowcall_planner::plan::{Condition, Expr};
use rowcall_testing::{Engine, on_every_engine};

use crate::fixture::Shop;
use crate::round_trip::{Tally, lift_sql};

on_every_engine!(
    usual_queries_are_lifted_exactly,
    time_idioms_are_lifted_exactly,
    fan_out_gives_the_plan_that_counts_each_row_once
);

const USUAL_QUERIES: &str = "
SELECT * FROM orders WHERE status IN ('paid', 'open') AND NOT (total > 5 OR total IS NULL)
SELECT COUNT(*) FROM customers c JOIN orders o ON o.customer_id = c.id
SELECT COUNT(*) FROM regions r, orders o, customers c WHERE c.id = o.customer_id AND r.id = c.region_id AND r.name = 'bob'
SELECT SUM(total) AS revenue, c.name FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY c.id, c.name ORDER BY revenue DESC, c.id LIMIT 3
SELECT c.name, r.name FROM customers c JOIN customers r ON r.id = c.referrer_id
SELECT c.name, r.name FROM customers c LEFT JOIN customers r ON r.id = c.referrer_id
SELECT r.id, COUNT(*) FROM customers r JOIN customers c ON r.id = c.referrer_id GROUP BY 1 HAVING COUNT(*) > 1
SELECT c.id, COUNT(o.id), SUM(o.total) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.status = 'paid' WHERE c.id > 2 GROUP BY c.id
SELECT c.name, COUNT(DISTINCT c.id), COUNT(o.id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name
SELECT SUM(o.total) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id
SELECT c.id, COUNT(c.id) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.id
SELECT c.id, o.id FROM customers c LEFT JOIN orders o ON o.customer_id = c.id
SELECT c.id FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.status = 'void' WHERE o.id IS NULL
SELECT c.id FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.status = 'void'
SELECT DISTINCT c.name FROM customers c JOIN orders o ON o.customer_id = c.id WHERE o.total > 5
SELECT c.name FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.id, c.name
SELECT i.id, p.amount FROM orders o JOIN order_items i ON i.order_id = o.id JOIN payments p ON p.order_id = i.order_id
SELECT t.name, COUNT(DISTINCT p.id), MAX(p.price) FROM tags t JOIN product_tags pt ON pt.tag_id = t.id JOIN products p ON p.id = pt.product_id GROUP BY t.name
SELECT SUM(i.quantity * p.price) FROM products p JOIN order_items i ON i.product_id = p.id JOIN orders o ON o.id = i.order_id WHERE o.status <> 'void'
SELECT id FROM customers WHERE id NOT IN (SELECT customer_id FROM orders WHERE status = 'paid')
SELECT id FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders o JOIN payments p ON p.order_id = o.id WHERE o.customer_id = c.id AND p.amount > 2)
SELECT id FROM orders WHERE total > (SELECT AVG(total) FROM orders)
SELECT status, SUM(CASE WHEN total > 5 THEN 1 ELSE 0 END), AVG(CASE WHEN id > 9 THEN total END) FROM orders GROUP BY status
SELECT SUM(CASE WHEN total > 5 THEN 1 ELSE 0 END) FROM orders WHERE id < 0
SELECT ROUND(100.0 * COUNT(shipped_on) / NULLIF(COUNT(*), 0), 1) FROM orders
SELECT status, 100.0 * COUNT(*) / SUM(COUNT(*)) OVER () FROM orders GROUP BY status
SELECT id FROM orders ORDER BY total, id LIMIT 6
SELECT id FROM orders ORDER BY total DESC, id LIMIT 4 OFFSET 1
SELECT AVG(n) FROM (SELECT order_id, SUM(quantity) AS n FROM order_items GROUP BY order_id) AS per_order
SELECT COUNT(*) FROM (SELECT c.id FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY c.id HAVING COUNT(*) > 2) AS regulars
WITH sold AS (SELECT product_id, order_id, SUM(quantity) AS n FROM order_items GROUP BY 1, 2) SELECT product_id, MAX(n) FROM sold WHERE n < 9 GROUP BY product_id
WITH totals AS (SELECT status, SUM(total) AS revenue FROM orders GROUP BY status) SELECT status FROM totals WHERE revenue > 20
WITH ranked AS (SELECT product_id, order_id, SUM(quantity) AS n, ROW_NUMBER() OVER (PARTITION BY product_id ORDER BY SUM(quantity) DESC, order_id) AS position FROM order_items GROUP BY product_id, order_id) SELECT order_id, product_id, n FROM ranked WHERE position <= 2 ORDER BY product_id, position
SELECT SUM(p.price) FROM order_items i JOIN products p ON p.id = i.product_id
SELECT name FROM customers WHERE LOWER(name) LIKE '%n%'
SELECT id FROM orders WHERE placed_at BETWEEN '2024-01-01' AND '2024-01-31'
SELECT id FROM orders WHERE placed_at > '2024-01-01' AND placed_at <= '2024-03-31 23:59:59'
SELECT id FROM orders WHERE shipped_on NOT BETWEEN '2024-01-02' AND '2024-02-28'
SELECT COUNT(*) FROM payments WHERE paid_ts >= 1704067200";

const INEXACT_QUERIES: &str = "
SELECT SUM(quantity) / COUNT(*) FROM order_items
SELECT SUM(DISTINCT total) FROM orders
SELECT status, total FROM orders GROUP BY status
SELECT id FROM orders WHERE strftime('%Y', placed_at) = 2024
SELECT id FROM orders WHERE placed_at = '2024-01-31'
SELECT id FROM orders WHERE placed_at > date('now')
SELECT COUNT(*) FROM orders o JOIN products p ON p.id = o.id
SELECT c.id, COUNT(*) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id
SELECT c.name, COUNT(*) FROM orders o LEFT JOIN customers c ON o.customer_id = c.id GROUP BY c.name
SELECT AVG(n) FROM (SELECT customer_id, COUNT(*) AS n FROM orders GROUP BY customer_id)
SELECT id FROM orders o WHERE total > (SELECT AVG(total) FROM orders WHERE status = o.status)
SELECT status, COUNT(*), ROW_NUMBER() OVER (PARTITION BY status ORDER BY COUNT(*)) AS position FROM orders GROUP BY 1
SELECT id FROM orders UNION SELECT id FROM customers";

async fn assert_lifted_exactly(engine: Engine, queries: impl Iterator<Item = String>) {
    let (shop, mut tally) = (Shop::create(engine).await, Tally::default());
    for sql in queries {
        assert!(tally.check_query(&shop.database, &sql).await, "{sql} does not run");
    }
    tally.assert_exact(1.0);
}

async fn usual_queries_are_lifted_exactly(engine: Engine) {
    assert_lifted_exactly(engine, USUAL_QUERIES.trim().lines().map(String::from)).await;
}

async fn time_idioms_are_lifted_exactly(engine: Engine) {
    let (keys, filters): (&[&str], &[&str]) = match engine {
        Engine::Sqlite => (
            &[
                "strftime('%Y-%m', placed_at)",
                "date(placed_at, 'start of month')",
                "strftime('%w', placed_at)",
                "substr(placed_at, 1, 4)",
                "julianday(shipped_on) - julianday(date(placed_at))",
                "ROUND((julianday(shipped_on) - julianday(placed_at)) * 24, 1)",
            ],
            &[
                "placed_at LIKE '2024-03%'",
                "strftime('%Y', placed_at) = '2024' AND strftime('%m', placed_at) = '02'",
                "date(placed_at) <= '2024-01-31'",
            ],
        ),
        Engine::MariaDb => (
            &[
                "DATE_FORMAT(placed_at, '%Y-%m')",
                "YEAR(placed_at)",
                "QUARTER(placed_at)",
                "DATEDIFF(shipped_on, placed_at)",
                "TIMESTAMPDIFF(HOUR, placed_at, shipped_on)",
            ],
            &[
                "placed_at LIKE '2024-03%'",
                "YEAR(placed_at) = 2024 AND MONTH(placed_at) = 2",
                "DATE(placed_at) = '2024-01-31'",
            ],
        ),
        Engine::Postgres | Engine::DuckDb => (
            &[
                "date_trunc('month', placed_at)",
                "DATE_TRUNC('quarter', placed_at)::date",
                "EXTRACT(DOW FROM placed_at)",
                "shipped_on - placed_at::date",
                "EXTRACT(EPOCH FROM (shipped_on - placed_at)) / 3600",
            ],
            &[
                "EXTRACT(YEAR FROM placed_at) IN (2023, 2024)",
                "date_trunc('month', placed_at) = DATE '2024-02-01'",
                "placed_at::date > '2024-01-31'",
            ],
        ),
    };
    let grouped = keys.iter().map(|key| format!("SELECT {key}, COUNT(*) FROM orders GROUP BY 1"));
    assert_lifted_exactly(
        engine,
        grouped.chain(filters.iter().map(|filter| format!("SELECT id FROM orders WHERE {filter}"))),
    )
    .await;
}

async fn fan_out_gives_the_plan_that_counts_each_row_once(engine: Engine) {
    let database = &Shop::create(engine).await.database;
    let (items, payments) = ("JOIN order_items i ON i.order_id = o.id", "JOIN payments p ON p.order_id = o.id");
    for (sql, expected) in [
        (
            format!("SELECT SUM(o.total), COUNT(o.id) FROM orders o {items} WHERE i.quantity > 2"),
            "SELECT SUM(total), COUNT(*) FROM orders WHERE id IN (SELECT order_id FROM order_items WHERE quantity > 2)",
        ),
        (format!("SELECT AVG(o.total) FROM orders o LEFT {items}"), "SELECT AVG(total) FROM orders"),
        (
            format!("SELECT SUM(i.quantity), SUM(p.amount) FROM orders o LEFT {items} LEFT {payments}"),
            "SELECT (SELECT SUM(quantity) FROM order_items), (SELECT SUM(amount) FROM payments WHERE order_id IS NOT NULL)",
        ),
    ] {
        let Err(LiftError::FanOut(plan)) = lift_sql(database, &sql) else { panic!("{sql} has no fan-out") };
        let list_numbers =
            |rows: Vec<Vec<rowcall_sql::Value>>| rows[0].iter().map(|cell| cell.as_f64()).collect::<Vec<_>>();
        let actual = list_numbers(database.run_sql(&database.lower(&plan)).await.unwrap());
        assert_eq!(actual, list_numbers(database.run_sql(expected).await.unwrap()), "{sql}");
    }
}

#[tokio::test]
async fn a_query_that_no_plan_equals_is_not_lifted() {
    let shop = Shop::create(Engine::Sqlite).await;
    for sql in INEXACT_QUERIES.trim().lines() {
        assert!(matches!(lift_sql(&shop.database, sql), Err(LiftError::Unsupported(_))), "{sql}");
    }
}

#[tokio::test]
async fn every_spelling_of_a_month_is_one_period() {
    let database = &Shop::create(Engine::Sqlite).await.database;
    let march = Period::of_unit(TimeUnit::Month, date(2024, 3, 1), 0);
    for filter in [
        "shipped_on >= '2024-03-01' AND '2024-04-01' > shipped_on",
        "shipped_on BETWEEN '2024-03-01' AND '2024-03-31'",
        "shipped_on LIKE '2024-03-%'",
        "strftime('%Y-%m', shipped_on) = '2024-03'",
        "strftime('%m', shipped_on) = '03' AND CAST(strftime('%Y', shipped_on) AS INTEGER) = 2024",
    ] {
        let plan = lift_sql(database, &format!("SELECT id FROM orders WHERE {filter}")).unwrap().plan;
        assert_eq!(plan.filters, [Condition::During(database.read("orders.shipped_on"), march)], "{filter}");
    }
}

#[tokio::test]
async fn result_columns_are_mapped_to_the_outputs_of_the_plan() {
    let database = &Shop::create(Engine::Sqlite).await.database;
    let lifted = lift_sql(database, "SELECT COUNT(*) AS n, status, SUM(total) FROM orders GROUP BY 2").unwrap();
    assert_eq!(lifted.output_indexes, [1, 0, 2]);
    assert_eq!(lifted.plan.measures[0].expr, Expr::from(database.count_rows("orders")));
}
