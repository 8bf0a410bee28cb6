//! Lifting a query and lowering its plan keeps its result.

use std::collections::BTreeMap;

use jiff::civil::DateTime;
use rowcall_planner::calendar::TimeUnit;
use rowcall_planner::lift::{LiftError, LiftedQuery, lift_with_column_order};
use rowcall_planner::lower::lower_plan;
use rowcall_planner::plan::Expr;
use rowcall_sql::{ResolvedQuery, Value};
use rowcall_testing::{Engine, on_every_engine};
use rowcall_testing::{QueryMaker, Shape};

use crate::database::Database;
use crate::fixture::Shop;
use crate::generator::generate_plan;

const TABLES: [Shape; 3] = [
    ("orders", "id customer_id customer_id status total placed_at shipped_on"),
    ("customers", "id id name region_id referrer_id signed_up"),
    ("order_items", "id order_id order_id quantity"),
];
const LITERALS: [&str; 10] =
    ["0", "1", "3", "2.5", "'paid'", "'ann'", "'a%'", "'2024-01-31'", "'2024-02%'", "'2024-02-01 09:30:00'"];

on_every_engine!(random_queries_keep_their_results, lowered_random_plans_keep_their_results);

pub fn lift_sql(database: &Database, sql: &str) -> Result<LiftedQuery, LiftError> {
    let schema = &database.schema;
    lift_with_column_order(schema, &ResolvedQuery::parse(&schema.catalog, schema.dialect(), sql).unwrap())
}

/// What became of the queries that run.
#[derive(Default)]
pub struct Tally {
    pub lifted_count: usize,
    pub rejections: BTreeMap<String, Vec<String>>,
    failures: Vec<String>,
}

impl Tally {
    /// Returns whether `sql` runs.
    pub async fn check_query(&mut self, database: &Database, sql: &str) -> bool {
        let Ok(expected) = database.run_sql(sql).await else { return false };
        let LiftedQuery { plan, output_indexes } = match lift_sql(database, sql) {
            Ok(lifted) => lifted,
            Err(error) => {
                self.rejections.entry(error.to_string()).or_default().push(sql.into());
                return true;
            }
        };
        self.lifted_count += 1;
        let lowered =
            lower_plan(&database.schema, &plan).map_or_else(|error| error.to_string(), |query| query.to_string());
        let outputs: Vec<_> = plan.outputs().collect();
        let normalize = |rows: Vec<Vec<Value>>, is_lowered: bool| {
            let normalize_row = |row: &Vec<Value>| {
                let cells = output_indexes.iter().enumerate();
                cells
                    .map(|(column, index)| {
                        format_cell(&row[if is_lowered { *index } else { column }], &outputs[*index].expr)
                    })
                    .collect()
            };
            let mut rows: Vec<Vec<String>> = rows.iter().map(normalize_row).collect();
            rows.sort();
            rows
        };
        let (expected, actual) =
            (normalize(expected, false), database.run_sql(&lowered).await.map(|rows| normalize(rows, true)));
        if actual.as_ref() != Ok(&expected) {
            self.failures.push(format!(
                "{sql}\n{lowered}\n{:.300}\n{:.300}",
                format!("{expected:?}"),
                format!("{actual:?}")
            ));
        }
        true
    }

    pub fn assert_exact(mut self, minimum_share: f64) {
        let total_count = self.lifted_count + self.rejections.values().map(Vec::len).sum::<usize>();
        println!("{} of {total_count} queries were lifted", self.lifted_count);
        for (reason, queries) in &self.rejections {
            println!("{} {reason}, such as {}", queries.len(), queries.iter().min_by_key(|sql| sql.len()).unwrap());
        }
        self.failures.sort_by_key(String::len);
        let shortest = self.failures[..self.failures.len().min(6)].join("\n\n");
        assert!(self.failures.is_empty(), "{} failures, the shortest:\n{shortest}", self.failures.len());
        assert!(self.lifted_count as f64 >= minimum_share * total_count as f64, "too few queries were lifted");
    }
}

/// Equal for the spellings of one number, or of one unit of time.
fn format_cell(value: &Value, expr: &Expr) -> String {
    let text = value.to_string();
    match (expr, text.parse::<f64>()) {
        (Expr::Truncate(_, unit), _) if let Some(time) = parse_label(&text, *unit) => unit.truncate(time).to_string(),
        (_, Ok(number)) if !number.is_finite() => Value::Null.to_string(),
        (_, Ok(number)) => format!("{:.3}", number + 1e-7),
        _ if let Value::Boolean(truth) = value => format!("{:.3}", f64::from(*truth)),
        _ => text,
    }
}

fn parse_label(label: &str, unit: TimeUnit) -> Option<DateTime> {
    let (year, rest) = label.split_at_checked(4)?;
    match rest.trim_start_matches(['-', 'Q', 'H']) {
        index if index.len() <= 2 => {
            let index: i64 = if index.is_empty() { 1 } else { index.parse().ok()? };
            Some(unit.add(format!("{year}-01-01").parse().ok()?, index - 1))
        }
        _ => label.parse().ok(),
    }
}

async fn random_queries_keep_their_results(engine: Engine) {
    let (shop, mut maker, mut tally) =
        (Shop::create(engine).await, QueryMaker::new(&TABLES, &LITERALS), Tally::default());
    for _ in 0..3_000 {
        // Ties at a limit, and the first of a scalar subquery's rows, are the engine's choice.
        let sql = maker.query().replace(" LIMIT 3", "");
        if !sql.contains("= (SELECT") && lift_sql(&shop.database, &sql).is_ok() {
            tally.check_query(&shop.database, &sql).await;
        }
    }
    assert!(tally.lifted_count > 200, "only {} queries were lifted", tally.lifted_count);
    tally.assert_exact(1.0);
}

async fn lowered_random_plans_keep_their_results(engine: Engine) {
    let (shop, mut tally) = (Shop::create(engine).await, Tally::default());
    for seed in 0..600 {
        let sql = shop.database.lower(&generate_plan(&shop.database, seed));
        assert!(tally.check_query(&shop.database, &sql).await, "{sql}");
    }
    tally.assert_exact(0.3);
}

#[tokio::test]
async fn analytics_references_keep_their_results() {
    #[derive(serde::Deserialize)]
    struct Suite {
        questions: Vec<Question>,
    }
    #[derive(serde::Deserialize)]
    struct Question {
        sql: Option<String>,
    }
    let mut tally = Tally::default();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../eval/analytics/tuning")).unwrap() {
        let directory = entry.unwrap().path();
        let read = |name| std::fs::read_to_string(directory.join(name)).unwrap();
        let database =
            Database::create(Engine::Sqlite, &format!("PRAGMA foreign_keys = OFF; {}", read("schema.sql"))).await;
        let suite: Suite = serde_saphyr::from_str(&read("questions.yaml")).unwrap();
        for sql in suite.questions.iter().filter_map(|question| question.sql.as_deref()) {
            tally.check_query(&database, sql).await;
        }
    }
    tally.assert_exact(0.5);
}
