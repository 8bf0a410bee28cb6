use rowcall_db::{Failure, fetch};
use rowcall_testing::Engine;
use serde_json::json;

use crate::{LIMITS, shop};

#[tokio::test]
async fn mathematics_and_percentiles_are_as_sqlite_defines_them() {
    let (_scratch, db) = shop(Engine::Sqlite).await;
    for (sql, rows) in [
        ("SELECT floor(-1.5), ceil(2), trunc('3.7'), floor('x'), floor(NULL)", json!([[-2.0, 2, 3.0, null, null]])),
        ("SELECT sqrt(9), sqrt(-1), power(2, '10'), mod(7, 4), mod(1, 0)", json!([[3.0, null, 1024.0, 3.0, null]])),
        ("SELECT log(100), log(2, 8), log(1, 8), ln(0), round(degrees(pi()))", json!([[2.0, 3.0, null, null, 180.0]])),
        (
            "SELECT median(d), percentile(d, 25), percentile_cont(d, 1), percentile_disc(d, 0.5) FROM digits",
            json!([[4.5, 2.25, 9.0, 4.0]]),
        ),
        ("SELECT median(nullif(d, d)), median(nullif(d, 0)) FROM digits", json!([[null, 5.0]])),
        (
            "SELECT median(d * d) OVER (ORDER BY d DESC ROWS 1 PRECEDING) FROM digits WHERE d < 4",
            json!([[9.0], [6.5], [2.5], [0.5]]),
        ),
    ] {
        assert_eq!(db.rows(sql).await, rows, "{sql}");
    }
    for sql in [
        "SELECT median(name) FROM staff",
        "SELECT percentile(d, 101) FROM digits",
        "SELECT percentile(d, d) FROM digits",
    ] {
        assert!(matches!(fetch(&*db.connector, &db.check(sql), LIMITS).await, Ok(Err(Failure::Rejected(_)))), "{sql}");
    }
}
