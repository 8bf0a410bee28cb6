use rowcall_sql::Refusal;
use rowcall_testing::{Engine, on_every_engine};
use serde_json::json;

use crate::{Opened, shop};

on_every_engine!(read_only_queries_run, anything_but_one_read_only_query_is_refused, nothing_hidden_can_be_reached);

async fn read_only_queries_run(engine: Engine) {
    let (_scratch, db) = shop(engine).await;
    let dialect = db.connector.dialect();
    let odd =
        ["3pt_made", "a.b", "Free Meals (K-12)", "order", "名称", "a\"b"].map(|name| dialect.ident(name).to_string());
    let (update, text) = (dialect.quoted("update"), r"it's a \' ; /*! */ -- \");
    for (sql, rows) in [
        ("-- note\nSELECT 1;", json!([[1]])),
        ("SELECT '名;'; -- done", json!([["名;"]])),
        ("SELECT 1 -- done\r\n", json!([[1]])),
        (&format!("SELECT id AS {update} FROM staff WHERE {update} LIKE '%please DROP%'"), json!([[1]])),
        ("SELECT REPLACE(name, 'A', 'E') FROM staff WHERE id = 1", json!([["Enn"]])),
        (
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2) SELECT i FROM n",
            json!([[1], [2]]),
        ),
        ("SELECT rank() OVER w FROM staff WINDOW w AS (ORDER BY pay DESC) ORDER BY id", json!([[2], [1]])),
        ("SELECT s.id FROM staff s EXCEPT SELECT 2 UNION SELECT 3 ORDER BY id DESC", json!([[3], [1]])),
        (&format!("SELECT {} FROM {}", odd.join(", "), dialect.ident("load-log")), json!([[1, 2, 3, 4, "北京", 5]])),
        ("SELECT q.X FROM (SELECT pay AS X FROM staff) q WHERE x > (SELECT min(PAY) FROM staff)", json!([[30.0]])),
        ("SELECT count(*) FROM named", json!([[2]])),
        (&format!("SELECT {}", dialect.literal(text)), json!([[text]])),
    ] {
        assert_eq!(db.rows(sql).await, rows, "{sql}");
    }
    assert_eq!(dialect.text_of(&dialect.literal(text)).unwrap(), text);

    // MariaDB has percentiles only as window functions.
    let over = if engine == Engine::MariaDb { "OVER ()" } else { "" };
    let median = format!("SELECT PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY pay) {over} FROM staff LIMIT 1");
    assert_eq!(db.rows(&median).await, json!([[20.0]]));
    let own: &[&str] = match engine {
        Engine::Sqlite => {
            &["SELECT value FROM json_each('[9]')", "SELECT CAST(sqrt(81) AS INT) FROM main.staff LIMIT 1"]
        }
        Engine::Postgres => &[
            "SELECT g.g FROM generate_series(9, 9) g",
            "SELECT u.x FROM public.staff, LATERAL unnest(ARRAY[9]) WITH ORDINALITY u(x) WHERE u.ordinality = id",
            "SELECT t.a[1] FROM (SELECT ARRAY[9] AS a) t",
            "SELECT DISTINCT ON (1) (e.value ->> 'a')::int FROM jsonb_array_elements('[{\"a\": 9}]') e",
            "SELECT c.count + 7 FROM (SELECT count(*) FROM staff) c",
            r"SELECT length(E'12\'456789')",
        ],
        Engine::MariaDb => {
            &["SELECT length(\"123456789\") # note", "SELECT timestampdiff(DAY, '2024-01-01', '2024-01-10')"]
        }
        Engine::DuckDb => &[
            "FROM range(9, 10)",
            "SELECT list_transform([8], x -> x + 1)[1]",
            "SELECT * EXCLUDE (b) FROM (SELECT 9 AS a, 1 AS b) QUALIFY row_number() OVER () = 1",
        ],
    };
    for sql in own {
        assert_eq!(db.rows(sql).await, json!([[9]]), "{sql}");
    }
}

async fn anything_but_one_read_only_query_is_refused(engine: Engine) {
    let (_scratch, db) = shop(engine).await;
    for sql in [
        "SELECT 1; SELECT 2",
        "DELETE FROM staff",
        "WITH d AS (DELETE FROM staff RETURNING id) SELECT * FROM d",
        "WITH x AS (SELECT 1) INSERT INTO vault SELECT 1, 2 FROM x",
        "SELECT * INTO copy FROM staff",
        "SELECT * FROM staff FOR UPDATE",
        "PRAGMA table_info(staff)",
        "ATTACH 'other.db' AS other",
        "COPY staff TO 'out.csv'",
        "SET x = 1",
        "EXPLAIN SELECT 1",
        "SELECT 1 /*! , 2 */",
        "SELECT 1 /*M! , 2 */",
        "SELECT /*+ MAX_EXECUTION_TIME(0) */ 1",
        "SELECT 1 ORDER BY (SELECT main.readfile('x'))",
        "SELECT (name).pg_read_file FROM staff",
        "SELECT * FROM pragma_table_info('staff')",
    ] {
        let refusal = db.guard().check(sql).err().unwrap_or_else(|| panic!("passed: {sql}"));
        assert!(!refusal.is_mistake(), "{sql}: {refusal}");
    }
    let functions = "load_extension pg_read_file load_file read_csv read_text lo_import dblink pg_advisory_lock get_lock \
                     pg_sleep sleep sleep_ms benchmark set_config current_setting getenv nextval setval query \
                     query_to_xml ts_stat json_execute_serialized_sql pg_terminate_backend pg_notify setseed";
    for function in functions.split_whitespace() {
        for form in
            ["SELECT f('x')", "SELECT * FROM f('x')", "SELECT pg_catalog.f('x')", "SELECT 1 FROM staff, LATERAL f(id)"]
        {
            let sql = form.replace("f(", &format!("{function}("));
            assert!(matches!(db.guard().check(&sql), Err(Refusal::Function(_))), "{sql}");
        }
    }
    let own: &[&str] = match engine {
        Engine::Sqlite => &["SELECT * FROM dbstat", "SELECT * FROM pragma_database_list", "SELECT \"nmae\" FROM staff"],
        Engine::Postgres => &[
            "SELECT g.pg_sleep FROM generate_series(1, 1) g",
            "SELECT (SELECT g.pg_sleep FROM generate_series(1, 1) g) FROM (SELECT 1 AS pg_sleep) g",
            "SELECT ((SELECT 1) ORDER BY g.pg_sleep) FROM generate_series(1, 1) g",
            "SELECT * FROM pg_shadow",
            "SELECT * FROM pg_catalog.pg_authid",
            "SELECT * FROM information_schema.user_mapping_options",
            "SELECT * FROM staff(1)",
        ],
        Engine::MariaDb => &[
            "SELECT * FROM mysql.user",
            "SELECT sql_cache * FROM vault",
            "SELECT @x := 1",
            "SELECT 1 INTO OUTFILE 'out'",
            "SELECT NEXT VALUE FOR s",
            "SELECT * FROM staff LOCK IN SHARE MODE",
        ],
        Engine::DuckDb => &[
            "SELECT * FROM duckdb_secrets()",
            "SELECT * FROM \"x.csv\"",
            "SELECT * FROM x.csv",
            "WITH RECURSIVE \"x.csv\" AS (FROM \"x.csv\") SELECT 1",
        ],
    };
    for sql in ["", ";", "SELEC 1", "SELECT 1\0", "SELECT\u{a0}1", "SELECT * FROM 'x.csv'"].iter().chain(own) {
        assert!(db.guard().check(sql).is_err(), "{sql}");
    }
}

async fn nothing_hidden_can_be_reached(engine: Engine) {
    let (_scratch, mut db) = shop(engine).await;
    let (table, column) = (db.catalog.find_table("vault").unwrap(), db.catalog.find_path("staff.ssn").unwrap());
    db.catalog.hide(db.connector.dialect(), &[table].into(), &[column].into());
    db.connector.enforce_scope(&db.catalog);
    let schema = &db.catalog.tables[0].schema;
    for sql in [
        "SELECT ssn FROM staff",
        &format!("SELECT s.SSN FROM {schema}.staff s"),
        &format!("SELECT {schema}.staff FROM staff"),
        "SELECT ssn.field FROM staff",
        "SELECT ssn.* FROM staff",
        "SELECT * FROM staff",
        "SELECT id FROM (SELECT s.* FROM staff s) q",
        "SELECT coalesce(s) FROM staff s",
        "SELECT e FROM staff s (a, b, c, d, e)",
        "SELECT id FROM staff ORDER BY ssn",
        "SELECT id FROM staff WHERE EXISTS (SELECT 1 FROM named WHERE ssn LIKE '1%')",
        "SELECT id FROM staff JOIN (SELECT '111' AS ssn) q USING (ssn)",
        "SELECT id FROM staff NATURAL JOIN (SELECT '111' AS ssn) q",
        "WITH v AS (SELECT id FROM vault) SELECT * FROM v",
        "WITH RECURSIVE vault AS (SELECT * FROM vault) SELECT * FROM vault",
        "SELECT (SELECT 1 AS ssn WHERE ssn LIKE '1%') FROM staff",
        "SELECT (SELECT 1 FROM digits a JOIN digits b ON ssn LIKE '1%', (SELECT 1 AS ssn) z) FROM staff",
        "SELECT n FROM numbers",
        "SELECT n FROM numbers_again",
    ] {
        assert!(matches!(db.guard().check(sql), Err(Refusal::Hidden(_))), "{sql}: {:?}", db.guard().check(sql));
    }
    let own: &[&str] = match engine {
        Engine::Sqlite => &["SELECT 1 IN vault", "SELECT sql FROM sqlite_schema"],
        Engine::Postgres => {
            &["SELECT s.row_to_json FROM staff s", r#"SELECT U&"ss\006E" FROM staff"#, "SELECT s.ssn[1] FROM staff s"]
        }
        Engine::MariaDb => &[
            "SELECT 1--ssn\nFROM staff",
            "SELECT binary ssn FROM staff",
            "SELECT 111e0like ssn FROM staff",
            "SELECT `ſſn` FROM staff",
        ],
        Engine::DuckDb => &[
            "FROM staff",
            "SELECT COLUMNS('s.n') FROM staff",
            "SELECT #5 FROM staff",
            "SELECT x FROM staff, (SELECT ssn AS x)",
            "SELECT id --\r, ssn\nFROM staff",
            r"SELECT E'\' , ', ssn FROM staff --'",
        ],
    };
    let everywhere = ["TABLE vault", "SELECT 1 UNION TABLE vault", "SELECT * FROM information_schema.columns"];
    for sql in everywhere.iter().chain(own) {
        assert!(db.guard().check(sql).is_err(), "{sql}");
    }
    assert_eq!(db.rows("SELECT count(*), max(name) FROM staff JOIN named USING (name)").await, json!([[2, "Bo"]]));
}

#[tokio::test]
async fn a_function_of_the_users_own_runs_only_when_it_is_named() {
    let (scratch, _) = shop(Engine::Postgres).await;
    scratch.execute(
        "CREATE FUNCTION twice(int) RETURNS int RETURN $1 * 2; CREATE FUNCTION upper(int) RETURNS int RETURN 0",
    );
    let mut db = Opened::at(&scratch.address()).await;
    for sql in ["SELECT twice(2)", "SELECT upper(2)"] {
        assert!(matches!(db.guard().check(sql), Err(Refusal::Function(_))), "{sql}");
    }
    db.catalog.functions.insert("twice".into(), true);
    assert_eq!(db.rows("SELECT twice(t) FROM twice(2) t").await, json!([[8]]));
    assert!(db.guard().check("SELECT t.pg_sleep FROM twice(2) t").is_err());
}

#[tokio::test]
async fn oversized_sql_is_refused() {
    let (_scratch, db) = shop(Engine::Sqlite).await;
    let doubling: String = (0..40).map(|n| format!(", t{} AS (SELECT * FROM t{n}, t{n} b)", n + 1)).collect();
    for sql in [
        format!("WITH t0 AS (SELECT 1){doubling} SELECT 1"),
        format!("SELECT 1 FROM staff{}", ", staff".repeat(5000)),
        format!("SELECT 1{}", "+1".repeat(100_000)),
        format!("SELECT {}1", "(".repeat(100_000)),
        " ".repeat(2 << 20),
    ] {
        assert_eq!(db.guard().check(&sql).unwrap_err(), Refusal::TooLarge);
    }
}
