//! A simple plan gives the SQL that a person would write.

use jiff::civil::date;
use rowcall_planner::calendar::{Period, TimeUnit};
use rowcall_planner::plan::{Aggregate, Aggregation, Comparison, Condition, Expr, Limit, Operator, SortKey};
use rowcall_testing::{Engine, on_every_engine};

use crate::fixture::Shop;

on_every_engine!(a_sum_over_a_period_reads_the_same_on_every_engine);

async fn a_sum_over_a_period_reads_the_same_on_every_engine(engine: Engine) {
    let database = Shop::create(engine).await.database;
    let filters = vec![Condition::During(Expr::EventTime, Period::of_unit(TimeUnit::Quarter, date(2026, 2, 1), 0))];
    let time = Some(database.find_reference("orders.placed_at"));
    let revenue = Aggregate { filters, time, ..database.aggregate(Aggregation::Sum, "orders.total") };
    let mut plan = database.create_plan("orders", &[], &[revenue.into()]);
    plan.measures[0].label = "Revenue".into();
    let expected =
        "SELECT SUM(total) AS revenue FROM orders WHERE placed_at >= '2026-01-01' AND placed_at < '2026-04-01'";
    assert_eq!(database.lower(&plan), expected);
}

#[tokio::test]
async fn joins_and_aliases_appear_only_where_they_are_needed() {
    let database = Shop::create(Engine::Sqlite).await.database;
    let count = [Expr::from(database.count_rows("orders"))];

    let mut plan = database.create_plan("orders", &[database.read("customers.name")], &count);
    plan.dimensions[0].keys.push(database.read("customers.id"));
    plan.order = vec![SortKey { expr: count[0].clone(), is_descending: true }];
    plan.limit = Some(Limit { count: 5, offset: 0, partition: Vec::new() });
    assert_eq!(
        database.lower(&plan),
        "SELECT customers.name, COUNT(*) AS orders_count FROM orders JOIN customers ON customers.id = orders.customer_id \
         GROUP BY customers.id, customers.name ORDER BY orders_count DESC LIMIT 5"
    );

    let month = Expr::Truncate(Box::new(database.read("customers.signed_up")), TimeUnit::Month);
    assert_eq!(
        database.lower(&database.create_plan("customers", &[month], &[database.count_rows("customers").into()])),
        "SELECT STRFTIME('%Y-%m', signed_up) AS month, COUNT(*) AS customers_count FROM customers \
         GROUP BY month ORDER BY month"
    );

    let mut plan = database.create_plan("orders", &[], &count);
    plan.filters.push(Condition::Compare(database.read("customers.id"), Comparison::Equal, Expr::number(7)));
    assert_eq!(database.lower(&plan), "SELECT COUNT(*) AS orders_count FROM orders WHERE customer_id = 7");

    plan.filters =
        vec![Condition::Compare(database.read("order_items.quantity"), Comparison::Greater, Expr::number(2))];
    assert_eq!(
        database.lower(&plan),
        "SELECT COUNT(*) AS orders_count FROM orders WHERE EXISTS (SELECT 1 FROM order_items \
         WHERE order_items.order_id = orders.id AND order_items.quantity > 2)"
    );

    let names = [database.read("customers.name"), database.read("customers.referrer_id>customers.name")];
    assert_eq!(
        database.lower(&database.create_plan("customers", &[], &names)),
        "SELECT customers.name AS customers_name, referrer.name AS referrer_name FROM customers \
         LEFT JOIN customers AS referrer ON referrer.id = customers.referrer_id"
    );

    let amount = database.read("order_items.quantity").combine(Operator::Multiply, database.read("products.price"));
    let revenue = Aggregate::new(Aggregation::Sum, database.find_table("order_items"), Some(amount));
    let mut plan = database.create_plan("order_items", &[], &[revenue.into()]);
    plan.measures[0].label = "net revenue".into();
    assert_eq!(
        database.lower(&plan),
        "SELECT SUM(order_items.quantity * products.price) AS net_revenue FROM order_items \
         JOIN products ON products.id = order_items.product_id"
    );
}
