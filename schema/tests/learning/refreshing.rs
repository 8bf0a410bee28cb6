use std::time::Duration;

use rowcall_schema::{Refresh, SchemaContext, ScopedDatabase, Source, Watched};
use rowcall_testing::{Engine, Redis, on_every_engine};

use crate::{learn, mapped, shop, source};

on_every_engine!(a_changed_schema_is_noticed_without_a_restart);

async fn a_changed_schema_is_noticed_without_a_restart(engine: Engine) {
    let scratch = shop(engine);
    let (watched, _) = Watched::open(&source(&scratch), &|_, _| {}).await.unwrap();
    scratch.execute("CREATE TABLE depot (city TEXT); INSERT INTO depot VALUES ('Oslo')");
    assert_eq!(watched.current(&|_, _| {}).await.unwrap().values().exact("oslo").len(), 1);
}

#[tokio::test]
async fn nothing_is_served_once_what_was_hidden_has_been_renamed() {
    let scratch = shop(Engine::Sqlite);
    let (watched, _) = Watched::open(&mapped(&scratch, "m.yaml", "hide: [cust.vip]"), &|_, _| {}).await.unwrap();
    scratch.execute("ALTER TABLE cust RENAME vip TO is_vip");
    for _ in 0..2 {
        assert!(watched.current(&|_, _| {}).await.is_err());
    }
}

#[tokio::test]
async fn only_what_changed_is_read_again() {
    let scratch = shop(Engine::MariaDb);
    let tables_read = async || learn(&source(&scratch)).await.report.tables_read;
    assert_eq!([tables_read().await, tables_read().await], [3, 0]);
    scratch.execute("ALTER TABLE ord ADD COLUMN sts TEXT");
    assert_eq!(tables_read().await, 1);

    let index = learn(&source(&scratch)).await.state_folder().join("index");
    let whole = std::fs::read(&index).unwrap();
    std::fs::write(&index, &whole[..whole.len() / 2]).unwrap();
    assert_eq!((tables_read().await, index.metadata().unwrap().len()), (0, whole.len() as u64));
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&index.metadata().unwrap().permissions()) & 0o777, 0o600);
}

#[tokio::test]
async fn an_ingest_that_was_stopped_resumes() {
    let scratch = shop(Engine::Sqlite);
    scratch.execute(&(0..17).map(|n| format!("CREATE TABLE t{n} (x INT);")).collect::<String>());
    let database = ScopedDatabase::open(&source(&scratch)).await.unwrap();
    let stopped = tokio::spawn(async {
        SchemaContext::learn(database, Refresh::Everything, &|done, _| assert!(done < 10)).await
    });
    assert!(stopped.await.is_err());
    assert!((1..=11).contains(&learn(&source(&scratch)).await.report.tables_read));
}

#[tokio::test]
async fn replicas_share_samples_through_redis_and_do_without_a_dead_one() {
    let (scratch, redis) = (shop(Engine::Sqlite), Redis::start());
    let redis_url = Some(redis.url());
    let replica = async |home| {
        learn(&Source { home: scratch.path(home), redis_url: redis_url.clone(), ..source(&scratch) }).await
    };
    let (first, second) = (replica("first").await, replica("second").await);
    assert_eq!((first.report.tables_read, second.report.tables_read), (3, 0));
    assert_eq!(second.values().exact("wholesale").len(), 1);

    drop(redis);
    let third = tokio::time::timeout(Duration::from_secs(60), replica("third")).await.unwrap();
    assert!(third.report.tables_read == 3 && third.notes()[0].starts_with("Redis was passed over"));
}
