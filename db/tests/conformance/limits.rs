use std::time::{Duration, Instant};

use rowcall_db::{Failure, Limits, RowSink, fetch, fetch_and_fingerprint};
use rowcall_sql::Value;
use rowcall_testing::{Engine, Scratch, on_every_engine};

use crate::{LIMITS, counting, shop};

on_every_engine!(
    rows_past_the_cap_are_cut_off_and_marked,
    results_that_differ_only_past_the_cap_have_other_fingerprints,
    a_cell_past_the_limit_is_refused,
    a_cross_join_costs_more_than_a_look_up,
    a_query_stops_in_the_database_when_it_times_out_or_its_caller_leaves,
    an_export_has_every_row_however_slowly_it_is_read,
);

async fn rows_past_the_cap_are_cut_off_and_marked(engine: Engine) {
    let (_scratch, db) = shop(engine).await;
    for (limit, truncated) in [("", true), ("LIMIT 100000000", true), ("LIMIT 101", true), ("LIMIT 100", false)] {
        let result = db.run(&format!("WITH one AS (SELECT 1) {} {limit}", counting(10))).await;
        assert_eq!((result.rows.len(), result.truncated), (100, truncated));
    }
}

async fn results_that_differ_only_past_the_cap_have_other_fingerprints(engine: Engine) {
    let (_scratch, db) = shop(engine).await;
    let fingerprint = async |limit| {
        let sql = db.check(&format!("{} ORDER BY n LIMIT {limit}", counting(3)));
        fetch_and_fingerprint(&*db.connector, &sql, LIMITS).await.unwrap().unwrap().fingerprinter.finish(false)
    };
    assert_ne!(fingerprint(500).await, fingerprint(501).await);
}

async fn a_cell_past_the_limit_is_refused(engine: Engine) {
    let (_scratch, db) = shop(engine).await;
    let cells = |bytes: usize| match engine {
        Engine::Sqlite => format!("SELECT hex(zeroblob({}))", bytes / 2),
        // The server itself makes no text of over 16 MiB.
        Engine::MariaDb => format!("SELECT {}", vec![format!("repeat('x', {})", bytes / 5); 5].join(", ")),
        _ => format!("SELECT repeat('x', {bytes})"),
    };
    assert_eq!(
        fetch(&*db.connector, &db.check(&cells(70 << 20)), LIMITS).await.unwrap().map(drop),
        Err(Failure::TooLarge)
    );
    assert_eq!(db.run(&cells(10 << 20)).await.rows.len(), 1);
}

async fn a_cross_join_costs_more_than_a_look_up(engine: Engine) {
    let (_scratch, db) = shop(engine).await;
    let cost = async |sql: &str| db.connector.explain(&db.check(sql), LIMITS.timeout).await.unwrap().unwrap().cost;
    let (product, look_up) = (cost(&counting(6)).await, cost("SELECT name FROM staff WHERE id = 1").await);
    assert!(product > 100.0 * look_up, "{product} against {look_up}");
}

async fn wait_until_none_runs(scratch: &Scratch, text: &str) {
    let since = Instant::now();
    while matches!(scratch.engine, Engine::Postgres | Engine::MariaDb) && scratch.running(text) > 0 {
        assert!(since.elapsed() < LIMITS.timeout / 2, "the query is still running");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

/// An embedded engine's query that did not stop would keep this test's runtime from ever ending.
async fn a_query_stops_in_the_database_when_it_times_out_or_its_caller_leaves(engine: Engine) {
    let (scratch, db) = shop(engine).await;
    let endless = db.check(&counting(14).replacen("SELECT ", "SELECT sum(", 1).replace(" AS n", ") AS endless"));
    let brief = Duration::from_millis(300);
    for max_rows in [1, usize::MAX] {
        let outcome = fetch(&*db.connector, &endless, Limits { max_rows, timeout: brief }).await;
        assert_eq!(outcome.unwrap(), Err(Failure::Timeout(brief)));
        wait_until_none_runs(&scratch, "endless").await;
    }
    assert!(tokio::time::timeout(brief, fetch(&*db.connector, &endless, LIMITS)).await.is_err());
    wait_until_none_runs(&scratch, "endless").await;
    assert_eq!(db.run("SELECT 1").await.rows.len(), 1);
}

async fn an_export_has_every_row_however_slowly_it_is_read(engine: Engine) {
    const TIMEOUT: Duration = Duration::from_secs(4);
    struct Slow(usize);
    impl RowSink for Slow {
        fn row(&mut self, _: Vec<Value>) -> std::ops::ControlFlow<()> {
            std::thread::sleep(if self.0 == 0 { TIMEOUT } else { Duration::ZERO });
            self.0 += 1;
            std::ops::ControlFlow::Continue(())
        }
    }
    let ((_scratch, db), mut sink) = (shop(engine).await, Slow(0));
    db.connector.run(&db.check(&counting(5)), TIMEOUT, usize::MAX, &mut sink).await.unwrap().unwrap();
    assert_eq!(sink.0, 100_000);
}
