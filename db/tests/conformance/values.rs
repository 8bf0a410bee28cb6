use rowcall_db::{Failure, fetch};
use rowcall_testing::{Engine, on_every_engine};
use serde_json::json;

use crate::{LIMITS, shop};

on_every_engine!(values_survive_json, no_rows_still_have_columns, bad_sql_is_a_failure_and_not_an_error);

async fn values_survive_json(engine: Engine) {
    let (_scratch, db) = shop(engine).await;
    let result = db.run("SELECT 2033735037361704962, -5, NULL, 1 AS n, 2 AS n").await;
    assert_eq!(json!(result.rows), json!([["2033735037361704962", -5, null, 1, 2]]));
    assert_eq!(json!(result.columns[3..]), json!([{"name": "n", "type": "integer"}, {"name": "n", "type": "integer"}]));

    let uuid = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";
    let (sql, row, types) = match engine {
        Engine::Sqlite => (
            "SELECT 1.5, 1e999, x'00ff', CAST(x'61ff' AS TEXT)",
            json!([1.5, "Infinity", "\\x00ff", "a\u{fffd}"]),
            "real real blob text",
        ),
        Engine::Postgres => (
            &*format!(
                "SELECT 1.10::numeric, 'NaN'::float8, '-inf'::float4, true, '\\x00ff'::bytea, '{uuid}'::uuid, \
                 '[1]'::jsonb, ARRAY[1, 2], interval '1 day', '2024-01-31 00:00Z'::timestamptz"
            ),
            json!([
                "1.10",
                "NaN",
                "-Infinity",
                true,
                "\\x00ff",
                uuid,
                "[1]",
                "{1,2}",
                "1 day",
                "2024-01-31 09:00:00+09"
            ]),
            "decimal real real boolean blob uuid json array interval timestamp",
        ),
        Engine::MariaDb => (
            "SELECT 1.10, 1.5e0, 18446744073709551615, unhex('00ff'), '北京' COLLATE utf8mb4_bin, 0 || 1, \
             CAST('0000-00-00' AS DATE), from_unixtime(1706659200)",
            json!(["1.10", 1.5, "18446744073709551615", "\\x00ff", "北京", 1, "0000-00-00", "2024-01-31 09:00:00"]),
            "decimal real integer blob text integer date timestamp",
        ),
        Engine::DuckDb => (
            &*format!(
                "SELECT 1.10, 'nan'::DOUBLE, 10000000000000000000000, true, '{uuid}'::UUID, [1, 2], {{'a': 1}}, \
                 INTERVAL 1 DAY, TIMESTAMP '2024-01-31 09:00:00'"
            ),
            json!([
                "1.10",
                "NaN",
                "10000000000000000000000",
                true,
                uuid,
                "[1, 2]",
                "{'a': 1}",
                "1 day",
                "2024-01-31 09:00:00"
            ]),
            "decimal real integer boolean uuid array text interval timestamp",
        ),
    };
    let result = db.run(sql).await;
    assert_eq!(json!(result.rows[0]), row);
    let found: Vec<_> = result.columns.iter().map(|column| column.value_type).collect();
    assert_eq!(json!(found), json!(types.split(' ').collect::<Vec<_>>()));
}

async fn no_rows_still_have_columns(engine: Engine) {
    let (_scratch, db) = shop(engine).await;
    let result = db.run("SELECT name FROM staff WHERE id = 9").await;
    assert_eq!(json!(result), json!({"columns": [{"name": "name", "type": "text"}], "rows": [], "truncated": false}));
}

async fn bad_sql_is_a_failure_and_not_an_error(engine: Engine) {
    let (_scratch, db) = shop(engine).await;
    let failure = fetch(&*db.connector, &db.check("SELECT nmae FROM staff"), LIMITS).await.unwrap();
    assert!(matches!(&failure, Err(Failure::Rejected(why)) if why.contains("nmae")), "{failure:?}");
    assert_eq!(db.rows("SELECT 1").await, json!([[1]]));
}
