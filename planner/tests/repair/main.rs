//! Repairs by their results, on every engine. The cases are in the `.txt` files beside this one.
//!
//! A line `SQL => ROWS` gives a model's reply and the rows of its first reading with no fault, with `; ` between rows.
//! `SQL => unchanged: ROWS` allows no repair, and `SQL => fault: TEXT` no reading without a fault that contains TEXT.
//! The lines `question:`, `today:`, `engines:` and `template:` apply up to the next blank line.
//! A template puts SQL in the place of its `{}`.

use std::time::Duration;

use jiff::civil::Date;
use rowcall_db::{Limits, fetch};
use rowcall_planner::entities::extract_entities;
use rowcall_planner::linking::{find_named_columns, match_values};
use rowcall_planner::repair::{RepairedSql, Repairer};
use rowcall_schema::{Refresh, SchemaContext, ScopedDatabase, Source};
use rowcall_sql::Value;
use rowcall_testing::{Engine, Scratch, on_every_engine};

const LIMITS: Limits = Limits { max_rows: 100, timeout: Duration::from_secs(60) };

on_every_engine!(
    translations_keep_their_meaning_and_cost_no_trust,
    aggregates_read_each_row_once,
    repairs_keep_the_meaning_of_the_question
);

async fn translations_keep_their_meaning_and_cost_no_trust(engine: Engine) {
    let repaired = check_cases(engine, include_str!("translation.txt")).await;
    let distrusted = repaired.iter().find(|reading| reading.repairs.iter().any(|repair| repair.trust < 1.0));
    assert!(distrusted.is_none(), "{distrusted:#?}");
}

async fn aggregates_read_each_row_once(engine: Engine) {
    check_cases(engine, include_str!("fan_out.txt")).await;
}

async fn repairs_keep_the_meaning_of_the_question(engine: Engine) {
    check_cases(engine, include_str!("meaning.txt")).await;
}

/// Returns the reading that each case was judged by.
async fn check_cases(engine: Engine, cases: &str) -> Vec<RepairedSql> {
    let script = match engine {
        Engine::Postgres => [include_str!("shop.sql"), include_str!("shop.postgres.sql")].concat(),
        Engine::MariaDb => include_str!("shop.sql").replace("TIMESTAMP", "DATETIME"),
        _ => include_str!("shop.sql").to_owned(),
    };
    let scratch = Scratch::new(engine, &script);
    let source = Source { address: scratch.address(), home: scratch.path("home"), ..Source::default() };
    let database = ScopedDatabase::open(&source).await.unwrap();
    let schema = SchemaContext::learn(database, Refresh::IfStale, &|_, _| {}).await.unwrap();

    let (mut judged, mut failures) = (Vec::new(), Vec::new());
    for block in cases.split("\n\n") {
        let get_setting = |name: &str| block.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        if get_setting("engines").is_some_and(|engines| !engines.contains(&format!("{engine:?}"))) {
            continue;
        }
        let (question, today) =
            (get_setting("question").unwrap_or_default(), get_setting("today").map(|date| date.parse().unwrap()));
        for (reply, expected) in block.lines().filter_map(|line| line.split_once(" => ")) {
            let sql = get_setting("template").unwrap_or("{}").replace("{}", reply);
            let readings = repair_reply(&schema, question, today, &sql).await;
            let reading = readings.iter().find(|reading| reading.fault.is_none()).unwrap_or(&readings[0]);
            let actual = match &reading.fault {
                Some(fault) => format!("fault: {}", fault.problem),
                None if expected.starts_with("unchanged") && readings.len() == 1 && reading.repairs.is_empty() => {
                    format!("unchanged: {}", run_sql(&schema, &reading.sql).await)
                }
                None => run_sql(&schema, &reading.sql).await,
            };
            let is_expected_fault = expected.strip_prefix("fault: ").is_some_and(|text| actual.contains(text));
            if actual != expected && !is_expected_fault {
                failures.push(format!("{reply}\n  ran {}\n  expected {expected}, got {actual}", reading.sql));
            }
            judged.push(reading.clone());
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    judged
}

async fn repair_reply(schema: &SchemaContext, question: &str, today: Option<Date>, sql: &str) -> Vec<RepairedSql> {
    let entities = extract_entities(schema, question.into());
    let tables: Vec<_> = schema.catalog.table_ids().collect();
    let shown: Vec<_> = tables.iter().map(|table| (*table, schema.catalog.columns_of(*table).collect())).collect();
    let repairer = Repairer {
        schema,
        said: question,
        question_terms: &entities.names.said,
        excluded_tables: &entities.excluded_tables,
        named: &find_named_columns(schema, &entities, &tables),
        values: &match_values(schema, &entities, &shown, &tables),
        limits: Some(LIMITS),
        today,
    };
    repairer.repair_query(sql).await.unwrap()
}

/// Numbers are rounded to 3 decimals, and a timestamp at midnight is shown as its date.
async fn run_sql(schema: &SchemaContext, sql: &str) -> String {
    let format_cell = |value: &Value| match value {
        Value::Text(text) => text.replace(" 00:00:00", ""),
        _ => {
            value.as_f64().map_or_else(|| value.to_string(), |number| ((number * 1e3).round() / 1e3 + 0.0).to_string())
        }
    };
    let format_row = |row: &Vec<Value>| row.iter().map(format_cell).collect::<Vec<_>>().join(", ");
    match schema.guard().check(sql) {
        Err(refusal) => refusal.to_string(),
        Ok(checked) => match fetch(&*schema.connector, &checked, LIMITS).await.unwrap() {
            Ok(result) => result.rows.iter().map(format_row).collect::<Vec<_>>().join("; "),
            Err(failure) => failure.to_string(),
        },
    }
}
