//! An answer's interpretation, and the sentence about its rows.

use rowcall_core::Origin;
use serde_json::json;

use crate::office::Office;

const PAYMENTS: &str = "
    CREATE TABLE store (store_id INTEGER PRIMARY KEY, name TEXT);
    INSERT INTO store VALUES (1, 'North'), (2, 'South'), (3, 'East');
    CREATE TABLE payment (id INTEGER PRIMARY KEY, store_id INTEGER REFERENCES store, amount REAL, units INTEGER, payment_date DATE);
    INSERT INTO payment VALUES (1, 1, 0.1, 1200, '2022-04-03'), (2, 1, 0.2, 5, '2022-04-20'), (3, 2, 700000.31, 7, '2022-05-01'),
        (4, 3, 3412.2, 9, '2022-06-30');";
const STORES: &str = "FROM payment JOIN store USING (store_id) GROUP BY store.store_id";

async fn assert_summaries(cases: &[(&str, &str)], has_interpretation: bool) {
    let office = Office::new();
    office.execute(PAYMENTS);
    let service = office.service().await;
    let (id, mut differences) = (office.ask(&service, "Who?", "SELECT count(*) FROM store").await.id, Vec::new());
    for (sql, expected) in cases {
        let answer = service.correct(&id, &sql.replace("STORES", STORES)).await.unwrap();
        assert_eq!(answer.interpretation.is_some(), has_interpretation, "{sql}");
        differences.extend(
            answer
                .summary
                .filter(|summary| summary != expected)
                .map(|summary| format!("{summary}\nexpected {expected}")),
        );
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[tokio::test]
async fn each_shape_of_result_has_its_own_sentence() {
    let cases = [
        (
            "SELECT sum(amount) AS revenue FROM payment WHERE payment_date BETWEEN '2022-04-01' AND '2022-06-30'",
            "Revenue in Q2 2022 was 703,412.81.",
        ),
        ("SELECT count(*), sum(units) FROM payment", "The number of payments is 4 and the total units are 1,221."),
        (
            "SELECT sum(amount) AS sales, name STORES",
            "Across 3 stores, sales are highest for South (700,000.31) and lowest for North (0.30).",
        ),
        (
            "SELECT name, count(*), sum(amount) AS revenue STORES ORDER BY 3 DESC LIMIT 2",
            "South ranks highest by revenue, with 700,000.31, followed by East (3,412.20).",
        ),
        (
            "SELECT strftime('%Y-%m', payment_date), sum(amount) FROM payment GROUP BY 1",
            "The total amount rose from 0.30 in April 2022 to 3,412.20 in June 2022, with a peak of 700,000.31 in May 2022.",
        ),
        (
            "SELECT store_id, count(*) FROM payment WHERE store_id < 3 GROUP BY 1",
            "The number of payments is 2 for store id 1, against 1 for store id 2.",
        ),
        ("SELECT 100.0 * sum(units > 5) / count(*) AS bulk_share FROM payment", "The bulk share is 75%."),
        ("SELECT name, store_id FROM store", "There are 3 rows: North, South and East."),
        ("SELECT CAST(strftime('%Y', payment_date) AS INTEGER) FROM payment WHERE id = 1", "The year is 2022."),
    ];
    assert_summaries(&cases, true).await;
}

#[tokio::test]
async fn a_query_without_a_plan_still_has_a_readable_sentence() {
    let cases = [
        ("SELECT total(amount) AS revenue FROM payment", "The revenue is 703,412.81."),
        ("SELECT total(units) AS 数量 FROM payment", "数量 is 1,221."),
        ("SELECT total(amount) / 7e6 FROM payment", "The value is 0.1."),
        (
            "SELECT name, total(amount) AS sales STORES",
            "Across 3 rows, sales are highest for South (700,000.31) and lowest for North (0.3).",
        ),
        ("SELECT 2022 AS year, 10001 AS store_id UNION SELECT 2023, 10002", "There are 2 rows: 2022 and 2023."),
    ];
    assert_summaries(&cases, false).await;
}

#[tokio::test]
async fn the_interpretation_follows_the_order_of_the_result_columns_and_is_stored() {
    let office = Office::new();
    let (service, question) = (office.service().await, "How many sales are there in each state?");
    let answer = office.ask(&service, question, "SELECT count(*), state FROM sale GROUP BY 2").await;
    assert!(answer.explanation.unwrap().ends_with("for each state."));
    let interpretation = json!(answer.interpretation);
    assert_eq!(interpretation["text"], "Number of sales by state");
    assert_eq!(
        [&interpretation["columns"][0]["role"], &interpretation["columns"][1]["role"]],
        ["measure", "dimension"]
    );
    assert_eq!(service.stored(&answer.id).await.unwrap().interpretation, answer.interpretation);
    let repeated = office.ask(&service, question, "SELECT 0").await;
    assert_eq!((repeated.source, repeated.interpretation), (Origin::Repeat, answer.interpretation));
}
