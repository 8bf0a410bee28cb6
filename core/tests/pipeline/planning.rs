//! Plans in the vote, beside a scripted model, under both built-in calibrations.

use jiff::civil::date;
use rowcall_config::Effort;
use rowcall_core::{Calibration, Question, RetrievedExample, Status};
use rowcall_planner::follow_up::{Reliance, Turn};
use serde_json::{Value, json};

use crate::asking::{Asked, Setup, question};
use crate::learn;

const SHOP: &str = "
    CREATE TABLE stores (id INTEGER PRIMARY KEY, name TEXT NOT NULL, city TEXT);
    INSERT INTO stores VALUES (1, 'Harbour', 'Oslo'), (2, 'Hillside', 'Bergen');
    CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, first_name TEXT, segment TEXT);
    INSERT INTO customers VALUES (1, 'Acme', 'June', 'enterprise'), (2, 'Bolt', 'Ida', 'retail'), (3, 'Crux', 'Per', 'retail');
    CREATE TABLE orders (id INTEGER PRIMARY KEY, store_id INTEGER NOT NULL REFERENCES stores,
        customer_id INTEGER NOT NULL REFERENCES customers, order_date DATE NOT NULL, amount REAL NOT NULL);
    INSERT INTO orders VALUES (1, 1, 1, '2024-11-03', 900), (2, 1, 2, '2025-03-31', 10), (3, 2, 2, '2025-04-01', 200),
        (4, 1, 3, '2025-06-10', 40), (5, 2, 1, '2025-06-30', 80), (6, 1, 2, '2025-07-01', 3), (7, 2, 3, '2026-01-15', 5),
        (8, 1, 1, '2026-02-20', 7);
    CREATE TABLE pen (pen_id INTEGER, gate_code TEXT);";
const TOTAL: &str = "SELECT SUM(amount) FROM orders";
const NO_QUERY: &str = "I cannot say…";
const BY_CUSTOMER: &str =
    "SELECT c.name, SUM(o.amount) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY c.id";

fn create_question(text: &str) -> Question {
    Question { today: Some(date(2026, 3, 10)), ..question(text, Effort::Balanced) }
}

async fn create_follow_up(earlier: (&str, &str), text: &str) -> Question {
    let mut follow_up = create_question(text);
    follow_up.memory.earlier = Turn::before(&learn(SHOP).await.0, text, earlier, false);
    follow_up
}

async fn ask_with(calibration: Option<Calibration>, question: Question, reply: &str) -> Asked {
    Setup { script: Some(SHOP), calibration, ..Setup::default() }.ask(question, &[reply]).await.unwrap()
}

async fn ask(question: Question, reply: &str) -> Asked {
    ask_with(None, question, reply).await
}

async fn assert_rows(question: Question, reply: &str, expected: Value) {
    for calibration in [None, Calibration::find("no such directory".as_ref(), "smollm2-1.7b").unwrap()] {
        let asked = ask_with(calibration, question.clone(), reply).await;
        assert_eq!(asked.rows(), expected, "{:#?}", asked.answer);
    }
}

#[tokio::test]
async fn a_plan_replaces_a_query_that_lacks_the_breakdown_or_the_sum() {
    assert_rows(create_question("total sales by store"), TOTAL, json!([["Harbour", 960.0], ["Hillside", 285.0]])).await;
    let without_sum = "SELECT order_date, amount FROM orders WHERE order_date >= '2026-01-01'";
    let expected = json!([["2026-01", 5.0], ["2026-02", 7.0]]);
    assert_rows(create_question("show me monthly revenue for 2026"), without_sum, expected).await;
}

#[tokio::test]
async fn a_view_named_like_the_question_does_not_hide_the_breakdown() {
    let script = format!(
        "{SHOP} CREATE VIEW sales_by_store AS SELECT s.name AS store, SUM(o.amount) AS total_sales
            FROM orders o JOIN stores s ON s.id = o.store_id GROUP BY s.id;"
    );
    let script: &str = script.leak();
    let ask_with_view = async |calibration| {
        let setup = Setup { script: Some(script), calibration, ..Setup::default() };
        let reply = "SELECT SUM(total_sales) FROM sales_by_store";
        setup.ask(create_question("total sales by store"), &[reply]).await.unwrap()
    };
    let asked = ask_with_view(Calibration::find("no such directory".as_ref(), "smollm2-1.7b").unwrap()).await;
    assert_eq!(asked.rows(), json!([["Harbour", 960.0], ["Hillside", 285.0]]), "{:#?}", asked.answer);
    assert_eq!(ask_with_view(None).await.answer.status, Status::NeedsReview);
}

#[tokio::test]
async fn a_plan_replaces_a_query_that_misreads_the_period() {
    let march_to_april = format!("{TOTAL} WHERE order_date >= '2025-03-01' AND order_date < '2025-05-01'");
    for (text, reply, total) in [
        ("revenue in Q2 2025", &*march_to_april, 320.0),
        ("revenue in the second quarter of 2025", TOTAL, 320.0),
        ("revenue year to date", TOTAL, 12.0),
        ("revenue in the prior month", TOTAL, 7.0),
    ] {
        assert_rows(create_question(text), reply, json!([[total]])).await;
    }
}

#[tokio::test]
async fn a_right_query_is_unchanged_and_answered() {
    let joined = "FROM orders AS o JOIN customers AS c ON c.id = o.customer_id";
    let in_2025 = "o.order_date >= '2025-01-01' AND o.order_date < '2026-01-01'";
    for (text, sql) in [
        (
            "Which customer brought in the most revenue in 2025?",
            format!("SELECT c.name {joined} WHERE {in_2025} GROUP BY c.id ORDER BY SUM(o.amount) DESC LIMIT 1"),
        ),
        (
            "top 2 customers by orders",
            format!("SELECT c.name, COUNT(*) {joined} GROUP BY c.id ORDER BY COUNT(*) DESC, c.name LIMIT 2"),
        ),
        (
            "monthly revenue last year",
            format!(
                "SELECT strftime('%Y-%m', o.order_date), SUM(o.amount) FROM orders AS o WHERE {in_2025} GROUP BY 1"
            ),
        ),
        (
            "average order value by segment",
            format!("SELECT c.segment, ROUND(AVG(o.amount), 1) {joined} GROUP BY c.segment"),
        ),
    ] {
        let answer = ask(create_question(text), &sql).await.answer;
        assert_eq!((answer.status, answer.sql.as_ref()), (Status::Answered, Some(&sql)), "{answer:#?}");
    }
}

#[tokio::test]
async fn a_ranking_shows_its_measure_even_if_the_model_hides_it() {
    let reply = "SELECT c.name FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY c.id ORDER BY SUM(o.amount) DESC LIMIT 2";
    assert_rows(create_question("top 2 customers by revenue"), reply, json!([["Acme", 987.0], ["Bolt", 213.0]])).await;
}

#[tokio::test]
async fn a_follow_up_edits_the_last_plan() {
    let top = format!("{BY_CUSTOMER} ORDER BY 2 DESC LIMIT 2");
    let bottom = create_follow_up(("top 2 customers by revenue", &top), "and the bottom 2?").await;
    assert_rows(bottom, &top, json!([["Crux", 45.0], ["Bolt", 213.0]])).await;

    let in_2026 = format!("{TOTAL} WHERE order_date >= '2026-01-01' AND order_date < '2027-01-01'");
    let by_name = "SELECT SUM(amount) FROM orders o JOIN customers c ON c.id = o.customer_id WHERE first_name = 'June'";
    assert_rows(create_follow_up(("revenue in 2026", &in_2026), "only for June 2025").await, by_name, json!([[120.0]]))
        .await;
    let enterprise = create_follow_up(("revenue in 2026", &in_2026), "for enterprise customers").await;
    assert_rows(enterprise, NO_QUERY, json!([[7.0]])).await;
}

#[tokio::test]
async fn a_follow_up_edits_a_plan_that_does_not_lift() {
    let text = "running total of revenue by month in 2025";
    let sql = ask(create_question(text), NO_QUERY).await.answer.sql.unwrap();
    let rows = ask(create_follow_up((text, &sql), "and in 2026?").await, NO_QUERY).await.rows();
    assert_eq!(rows[1].as_array().and_then(|row| row.last()), Some(&json!(12.0)), "{rows}");
}

#[tokio::test]
async fn a_fragment_is_a_follow_up_and_a_complete_question_is_not() {
    let (schema, _directory) = learn(SHOP).await;
    let get_reliance = |text| Turn::before(&schema, text, ("total sales", TOTAL), false).map(|turn| turn.reliance);
    for fragment in ["for enterprise customers", "last year?", "top 3"] {
        assert_eq!(get_reliance(fragment), Some(Reliance::Query), "{fragment}");
    }
    for complete in ["revenue by month", "For each store, how many orders are there?"] {
        assert_eq!(get_reliance(complete), None, "{complete}");
    }
}

#[tokio::test]
async fn a_confirmed_example_is_moved_to_the_period_of_the_question() {
    let sql = format!("{TOTAL} WHERE store_id = 2 AND order_date >= '2026-01-01' AND order_date < '2026-04-01'");
    let mut asked = create_question("core revenue in Q2 2025");
    let example = RetrievedExample {
        question: "core revenue in Q1 2026".into(),
        sql: sql.clone(),
        similarity: 0.9,
        adapted: Some(sql),
    };
    asked.memory.examples.push(example);
    assert_rows(asked, NO_QUERY, json!([[280.0]])).await;
}

#[tokio::test]
async fn a_plan_answers_where_the_model_gives_no_query_and_nothing_is_sampled_again() {
    let asked = ask(create_question("revenue last year"), NO_QUERY).await;
    assert_eq!((asked.rows(), asked.requests.len()), (json!([[333.0]]), 1));
    assert!(asked.answer.stages[2].detail.starts_with("the planner built"), "{:?}", asked.answer.stages);
    assert_eq!(asked.answer.interpretation.unwrap().period.unwrap().label, "2025");
}

#[tokio::test]
async fn pinned_tables_and_rejections_hold_for_plans() {
    let pinned = Question { tables: vec!["orders".into()], ..create_question("revenue by store name") };
    let candidates = ask(pinned, NO_QUERY).await.answer.candidates;
    assert!(
        candidates.iter().filter_map(|candidate| candidate.sql.as_ref()).all(|sql| !sql.contains("stores")),
        "{candidates:#?}"
    );

    let mut again = create_question("revenue last year");
    again.memory.rejected.extend(ask(again.clone(), NO_QUERY).await.answer.sql);
    assert_ne!(ask(again, NO_QUERY).await.rows(), json!([[333.0]]));
}

#[tokio::test]
async fn a_plan_that_ignores_the_hint_does_not_win_alone() {
    let hinted =
        Question { hint: Some("revenue counts only orders above 50".into()), ..create_question("revenue last year") };
    let reply = format!("{TOTAL} WHERE amount > 50 AND order_date >= '2025-01-01' AND order_date < '2026-01-01'");
    assert_rows(hinted.clone(), &reply, json!([[280.0]])).await;
    let answer = ask(hinted, NO_QUERY).await.answer;
    assert!(answer.reason.as_ref().is_some_and(|reason| reason.contains("may not follow the hint")), "{answer:#?}");
}

#[tokio::test]
async fn a_word_that_no_query_accounts_for_is_named_in_the_reason() {
    let answer = ask(create_question("total revenue of refurbished orders"), TOTAL).await.answer;
    assert_ne!(answer.status, Status::Answered);
    assert!(answer.reason.as_ref().is_some_and(|reason| reason.contains("\"refurbished\"")), "{answer:#?}");
}

#[tokio::test]
async fn a_doubt_says_which_period_the_query_reads() {
    let hinted = Question { hint: Some("revenue is in kroner".into()), ..create_question("revenue in Q2 2025") };
    let reply = format!("{TOTAL} WHERE order_date >= '2025-03-01' AND order_date < '2025-05-01'");
    let answer = ask(hinted, &reply).await.answer;
    let expected = "it reads rows from March to April 2025, and the question asks for those in Q2 2025";
    assert!(answer.reason.as_ref().is_some_and(|reason| reason.ends_with(expected)), "{answer:#?}");
}
