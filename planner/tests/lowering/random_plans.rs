//! Random plans give the same rows in every engine as in the naive evaluator.

use rowcall_testing::{Engine, on_every_engine};

use crate::fixture::Shop;
use crate::generator::generate_plan;
use crate::joined_rows::Evaluator;

const PLAN_COUNT: u64 = 400;

on_every_engine!(random_plans_match_the_reference_evaluator);

async fn random_plans_match_the_reference_evaluator(engine: Engine) {
    let shop = Shop::create(engine).await;
    let (mut failures, mut nonempty_count) = (Vec::new(), 0);
    for seed in 0..PLAN_COUNT {
        let plan = generate_plan(&shop.database, seed);
        let (sql, expected) = (shop.database.lower(&plan), Evaluator::new(&shop).evaluate_plan(&plan));
        assert_eq!(sql, shop.database.lower(&plan), "lowering is deterministic");
        nonempty_count += u64::from(!expected.is_empty());
        let difference = match shop.database.run_sql(&sql).await {
            Err(error) => Some(error),
            Ok(rows) if rows.len() != expected.len() => {
                Some(format!("{} rows, expected {}", rows.len(), expected.len()))
            }
            Ok(rows) => (rows.iter().zip(&expected))
                .find(|(row, cells)| !cells.iter().zip(*row).all(|(cell, value)| cell.matches(value)))
                .map(|(row, cells)| format!("got {row:?}, expected {cells:?}")),
        };
        failures.extend(difference.map(|difference| format!("seed {seed}: {difference}\n{sql}")));
    }
    failures.sort_by_key(String::len);
    assert!(
        failures.is_empty(),
        "{} failures, the shortest:\n{}",
        failures.len(),
        failures[..failures.len().min(5)].join("\n\n")
    );
    assert!(2 * nonempty_count > PLAN_COUNT, "only {nonempty_count} plans give rows");
}
