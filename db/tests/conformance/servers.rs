use std::time::Duration;

use futures_util::future::join_all;
use rowcall_db::{Failure, Limits, connect, fetch};
use rowcall_testing::{Engine, PASSWORD, SERVER_TIME_ZONE, mariadb, pgbouncer, postgres};
use serde_json::json;

use crate::{LIMITS, Opened, counting, shop};

async fn own_settings(mut db: Opened) -> serde_json::Value {
    db.catalog.functions.insert("current_setting".into(), true);
    let names = ["TimeZone", "application_name", "transaction_read_only", "statement_timeout", "lock_timeout"];
    db.rows(&format!("SELECT {}", names.map(|name| format!("current_setting('{name}')")).join(", "))).await
}

#[tokio::test]
async fn a_role_with_no_rights_gets_the_servers_time_zone_and_our_limits() {
    let (scratch, _) = shop(Engine::Postgres).await;
    let db = Opened::at(&scratch.address().replace("owner", "reader")).await;
    assert_eq!(own_settings(db).await, json!([[SERVER_TIME_ZONE, "rowcall", "on", "1min", "3s"]]));
}

#[tokio::test]
async fn the_current_date_is_that_of_the_sessions_time_zone() {
    // The two zones are 26 hours apart, so they never have the same date.
    let (scratch, _) = shop(Engine::Postgres).await;
    let (database, mut dates) = (scratch.execute("SELECT current_database()"), Vec::new());
    for zone in ["Etc/GMT+12", "Etc/GMT-14"] {
        scratch.execute(&format!("ALTER DATABASE {database} SET TimeZone = '{zone}'"));
        dates.push(connect(&scratch.address()).await.unwrap().get_current_date().await.unwrap());
    }
    assert!(dates[0] < dates[1], "{dates:?}");

    let (scratch, db) = shop(Engine::MariaDb).await;
    let date_before = scratch.execute("SELECT CURRENT_DATE");
    let date = db.connector.get_current_date().await.unwrap().to_string();
    assert!([date_before, scratch.execute("SELECT CURRENT_DATE")].contains(&date), "{date}");
}

#[tokio::test]
async fn clients_share_pgbouncers_sessions_and_leave_nothing_in_them() {
    let (scratch, _) = shop(Engine::Postgres).await;
    let pooled = scratch.address().replace(&postgres().port().to_string(), &pgbouncer().port().to_string());
    let clients = join_all((0..4).map(|_| Opened::at(&pooled))).await;
    let answers = join_all(clients.iter().cycle().take(16).map(|db| db.rows("SELECT count(*) FROM staff"))).await;
    assert!(answers.iter().all(|rows| *rows == json!([[2]])));

    let (db, timeout) = (Opened::at(&pooled).await, Duration::from_millis(200));
    let slow = db.check(&format!("{} ORDER BY n", counting(12)));
    let outcome = fetch(&*db.connector, &slow, Limits { timeout, ..LIMITS }).await;
    assert_eq!(outcome.unwrap(), Err(Failure::Timeout(timeout)));
    assert_eq!(own_settings(db).await, json!([[SERVER_TIME_ZONE, "rowcall", "on", "1min", "3s"]]));
    let left_open =
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND state ~ 'transaction'";
    assert_eq!(scratch.execute(left_open), "0");
}

#[tokio::test]
async fn tls_is_verified_when_asked_and_sockets_work() {
    for (engine, server, socket) in
        [(Engine::Postgres, postgres(), "host={}"), (Engine::MariaDb, mariadb(), "unix_socket={}/socket")]
    {
        let (scratch, _) = shop(engine).await;
        let (by_number, authority) = (scratch.address(), server.authority().display().to_string());
        let by_name = by_number.replace("127.0.0.1", "localhost");
        for (address, opens) in [
            (format!("{by_number}?sslmode=disable"), true),
            (format!("{by_number}?sslmode=require"), true),
            (format!("{by_name}?sslmode=verify-full&sslrootcert={authority}"), true),
            (format!("{by_name}?sslmode=verify-full"), false),
            (format!("{by_number}?sslmode=verify-full&sslrootcert={authority}"), false),
            (format!("{by_number}?{}", socket.replace("{}", server.folder().to_str().unwrap())), true),
        ] {
            let outcome = async { connect(&address).await?.catalog().await }.await;
            assert_eq!(outcome.is_ok(), opens, "{address}: {:?}", outcome.err());
        }
    }
}

#[tokio::test]
async fn a_wrong_password_is_named_and_never_repeated() {
    for (engine, cause) in [(Engine::Postgres, "password authentication failed"), (Engine::MariaDb, "Access denied")] {
        let (scratch, db) = shop(engine).await;
        let message = connect(&scratch.address().replace(PASSWORD, "wr0ng#")).await.err().unwrap().to_string();
        assert!(message.contains(cause) && !message.contains("wr0ng"), "{message}");
        assert!(!db.connector.identity().contains("s3cr"));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_locked_table_is_given_up_on_and_a_closed_connection_is_replaced() {
    let (scratch, db) = shop(Engine::Postgres).await;
    let scratch = std::sync::Arc::new(scratch);
    let (locker, end_sessions) = (scratch.clone(), "SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity");
    let others = "datname = current_database() AND pid <> pg_backend_pid()";
    // Its client fails when the session is ended below.
    std::thread::spawn(move || locker.execute("BEGIN; LOCK staff; SELECT pg_sleep(60) AS holding"));
    while scratch
        .execute(&format!("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND {others}"))
        .is_empty()
    {}
    let outcome = fetch(&*db.connector, &db.check("SELECT id FROM staff"), LIMITS).await;
    assert_eq!(outcome.unwrap(), Err(Failure::Locked));

    scratch.execute(&format!("{end_sessions} WHERE {others}"));
    assert_eq!(db.rows("SELECT count(*) FROM staff").await, json!([[2]]));
}
