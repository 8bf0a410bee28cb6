//! Values that are stored as another type than the one that they are used as, and names that need care.

use rowcall_planner::calendar::TimeUnit;
use rowcall_planner::lower::{LowerError, lower_plan};
use rowcall_planner::plan::{Aggregation, Comparison, Condition, Expr, Function, Operator, QueryPlan, SortKey};
use rowcall_testing::{Engine, on_every_engine};

use crate::database::Database;

const SCRIPT: &str = r#"
    CREATE TABLE calls (id INTEGER PRIMARY KEY, duration TIME, wait {interval}, score VARCHAR(9), fee VARCHAR(9),
                        zip VARCHAR(5), tier {enum}, is_solved BOOLEAN, is_urgent CHAR(1), note VARCHAR(20),
                        period VARCHAR(7), "Order" INTEGER, "group size" INTEGER);
    INSERT INTO calls VALUES (1, '00:00:30', '00:01:00', '9', '$1,200.50', '00042', 'Free', TRUE, 'Y', 'it''s', '2024-01', 3, 0),
                             (2, '00:01:30', '02:00:00', '10', '$3', '10001', 'Pro', FALSE, 'N', 'a{backslash}b', '2024-04', 4, 2),
                             (3, NULL, NULL, '', NULL, NULL, 'Pro', TRUE, 'N', NULL, NULL, 4, 5);
    CREATE TABLE calls_totals (label VARCHAR(9));
"#;

on_every_engine!(stored_types_are_converted_where_they_are_used, names_never_change_the_meaning);

async fn create_calls(engine: Engine) -> Database {
    let (prelude, interval, enum_type, backslash) = match engine {
        Engine::Postgres | Engine::DuckDb => ("CREATE TYPE tier AS ENUM ('Free', 'Pro');", "INTERVAL", "tier", r"\"),
        Engine::MariaDb => ("", "TIME", "ENUM('Free', 'Pro')", r"\\"),
        Engine::Sqlite => ("", "TIME", "TEXT", r"\"),
    };
    let script = SCRIPT.replace("{interval}", interval).replace("{enum}", enum_type).replace("{backslash}", backslash);
    Database::create(engine, &format!("{prelude}{script}")).await
}

async fn stored_types_are_converted_where_they_are_used(engine: Engine) {
    let database = create_calls(engine).await;
    let read = |name: &str| database.read(&format!("calls.{name}"));
    let measure = |function, name: &str| Expr::from(database.aggregate(function, &format!("calls.{name}")));
    let divide = |left: Expr, right| left.combine(Operator::Divide, right);
    for (expr, expected) in [
        (measure(Aggregation::Average, "duration"), "60"),
        (divide(measure(Aggregation::Maximum, "wait"), Expr::number(60)), "120"),
        (measure(Aggregation::Maximum, "score"), "10"),
        (measure(Aggregation::Average, "score"), "9.5"),
        (measure(Aggregation::Sum, "fee"), "1203.5"),
        (measure(Aggregation::Minimum, "zip"), "00042"),
        (measure(Aggregation::Sum, "is_solved"), "2"),
        (measure(Aggregation::Average, "is_urgent"), "0.333"),
        (Expr::Call(Function::Round, vec![measure(Aggregation::StandardDeviation, "id"), Expr::number(1)]), "1"),
        (divide(measure(Aggregation::Sum, "id"), measure(Aggregation::Maximum, "Order")), "1.5"),
        (divide(measure(Aggregation::Sum, "id"), measure(Aggregation::Minimum, "group size")), "NULL"),
    ] {
        database.assert_rows(&database.create_plan("calls", &[], &[expr]), expected).await;
    }
    let text = |text: &str| Expr::Text(text.into());
    let equal = |left, right| Condition::Compare(left, Comparison::Equal, right);
    for (filter, expected) in [
        (Condition::Compare(read("duration"), Comparison::Greater, Expr::number(60)), "2"),
        (Condition::Compare(read("score"), Comparison::Greater, Expr::number(9)), "2"),
        (equal(read("zip"), Expr::number(42)), "1"),
        (equal(read("tier"), text("Pro")), "2; 3"),
        (Condition::OneOf(read("tier"), vec![text("Free"), text("Gold")]), "1"),
        (equal(Expr::Call(Function::Lower, vec![read("tier")]), text("free")), "1"),
        (Condition::Like(read("tier"), "pr%".into()), "2; 3"),
        (equal(read("is_solved"), Expr::Boolean(false)), "2"),
        (equal(read("is_solved"), Expr::number(1)), "1; 3"),
        (equal(read("is_urgent"), Expr::Boolean(true)), "1"),
        (equal(read("note"), text("it's")), "1"),
        (equal(read("note"), text(r"\' OR 1 = 1 -- $1")), ""),
        (Condition::Like(read("note"), r"A\%".into()), "2"),
        (equal(Expr::Truncate(Box::new(read("period")), TimeUnit::Quarter), text("2024-Q2")), "2"),
    ] {
        let plan = QueryPlan { filters: vec![filter], ..database.create_plan("calls", &[read("id")], &[]) };
        database.assert_rows(&plan, expected).await;
    }
    let mut plan = database.create_plan("calls", &[], &[read("id")]);
    plan.order.push(SortKey { expr: read("score"), is_descending: true });
    database.assert_rows(&plan, "2; 1; 3").await;
}

async fn names_never_change_the_meaning(engine: Engine) {
    let database = create_calls(engine).await;
    let size = database.read("calls.group size");
    let is_large = Expr::Call(Function::Floor, vec![size.combine(Operator::Divide, Expr::number(5))]);
    let id_sum = Expr::from(database.aggregate(Aggregation::Sum, "calls.Order"));
    let mut plan = database.create_plan("calls", &[is_large], std::slice::from_ref(&id_sum));
    plan.dimensions[0].outputs[0].label = "id".into();
    plan.measures[0].label = "order".into();
    plan.having.push(Condition::Compare(id_sum, Comparison::Greater, Expr::number(3)));
    database.assert_rows(&plan, "0, 7; 1, 4").await;

    let mut plan = database.create_plan(
        "calls",
        &[],
        &[database.read("calls.group size").combine(Operator::Subtract, Expr::number(-1))],
    );
    plan.measures[0].label = "id".into();
    plan.order.push(SortKey { expr: database.read("calls.id"), is_descending: true });
    plan.measures[0].expr = Expr::number(0).combine(Operator::Subtract, plan.measures[0].expr.clone());
    database.assert_rows(&plan, "-6; -3; -1").await;

    // The first fact's CTE would otherwise hide the second's table.
    let counts = [database.count_rows("calls").into(), database.count_rows("calls_totals").into()];
    database.assert_rows(&database.create_plan("calls", &[], &counts), "3, 0").await;
}

#[tokio::test]
async fn a_plan_that_cannot_be_lowered_says_why() {
    let database = create_calls(Engine::Sqlite).await;
    let lower = |expr| lower_plan(&database.schema, &database.create_plan("calls", &[], &[expr])).unwrap_err();
    let no_path = LowerError::NoPath { table: "calls".into(), column: "calls_totals.label".into() };
    assert_eq!(lower(database.read("calls_totals.label")), no_path);
    assert_eq!(lower(Expr::EventTime), LowerError::MissingTimeColumn("calls".into()));
    let month = Expr::Truncate(Box::new(database.read("calls.note")), TimeUnit::Month);
    assert_eq!(lower(month), LowerError::NotATime("calls.note".into()));
    assert_eq!(lower(Expr::number("1 OR 1")), LowerError::InvalidPlan("a number is not a decimal numeral"));
}
