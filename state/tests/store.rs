use rowcall_state::{Decision, Entry, Example, Lesson, Measure, Rule, StateError, Store};
use rowcall_testing::{Engine, Scratch, postgres};

fn url(scratch: &Scratch) -> String {
    format!(
        "postgres://postgres@localhost:{}/{}?host={}",
        postgres().port(),
        scratch.name,
        postgres().folder().display()
    )
}

fn example(id: &str, question_key: &str) -> Example {
    Example { id: id.into(), question_key: question_key.into(), sql: format!("SELECT '{id}'"), ..Example::default() }
}

async fn keeps_what_it_is_given(store: Store) {
    let (ledger, other) = (store.ledger("shop".into()), store.ledger("zoo".into()));
    let measure =
        Measure { at_us: 5, outcome: "needs_review".into(), cost_usd: 0.5, was_corrected: true, ..Measure::default() };
    let mut entry = Entry {
        id: "1".into(),
        conversation: Some("c".into()),
        repeat_key: Some("k".into()),
        measure,
        record: 7,
        revision: 0,
    };
    assert!(ledger.save(&mut entry).await.unwrap());
    let mut rival = entry.clone();
    assert!(
        ledger.save(&mut entry).await.unwrap() && !ledger.save(&mut rival).await.unwrap(),
        "the later of two changes fails"
    );
    assert_eq!(ledger.repeated::<u8>("k").await.unwrap().unwrap().record, 7);
    assert!(ledger.last_turn::<u8>("c").await.unwrap().is_some() && other.entry::<u8>("1").await.unwrap().is_none());
    assert_eq!((ledger.queue::<u8>(9).await.unwrap().len(), ledger.before::<u8>(5, 9).await.unwrap().len()), (1, 0));
    assert!(ledger.measures_since(0).await.unwrap()[0].was_corrected);
    assert_eq!(ledger.remove_entries_before(6).await.unwrap(), 1);

    let rule = Rule { subject: "sale".into(), condition: "x <> 1".into() };
    let mut change = ledger.change_memory().await.unwrap();
    change.add(&example("a", "q"), &[Lesson { kind: "join".into(), rule: rule.clone() }]).await.unwrap();
    change.add(&Example { vector: Some(vec![0, 255]), ..example("b", "q") }, &[]).await.unwrap();
    change.reject("q", "SELECT 0").await.unwrap();
    change.decide(&Decision { rule, is_approved: true }).await.unwrap();
    change.commit().await.unwrap();
    ledger.change_memory().await.unwrap().reset().await.unwrap();
    assert_eq!(ledger.memory_version().await.unwrap(), 1, "a change that is not committed is no change");
    assert_eq!(ledger.example_for("q").await.unwrap().unwrap().vector, Some(vec![0, 255]));
    assert!(ledger.lessons().await.unwrap().is_empty() && ledger.decisions().await.unwrap()[0].is_approved);
    assert_eq!((ledger.rejections("q").await.unwrap().len(), other.examples(9).await.unwrap().len()), (1, 0));
    assert_eq!((store.spend("d", 0.25).await.unwrap(), store.spend("d", 1.0).await.unwrap()), (0.25, 1.25));
}

#[tokio::test]
async fn the_file_keeps_what_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    keeps_what_it_is_given(Store::open(&folder.path().join("my state?#%")).await.unwrap()).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_same_queries_run_on_postgres_which_many_may_set_up_at_once() {
    let url = url(&Scratch::new(Engine::Postgres, "SELECT 1"));
    let stores = futures_util::future::try_join_all((0..6).map(|_| Store::connect(&url))).await.unwrap();
    keeps_what_it_is_given(stores[0].clone()).await;
    assert!(matches!(stores[1].ledger("shop".into()).entry::<u8>("a\0").await, Err(StateError::Nul)));
}

#[tokio::test]
async fn a_database_with_other_tables_is_not_written() {
    let scratch = Scratch::new(Engine::Postgres, "CREATE SCHEMA shop; CREATE TABLE shop.migrations (version INT)");
    assert!(matches!(Store::connect(&url(&scratch)).await, Err(StateError::NotOurs)));
    assert_eq!(scratch.execute("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), "0");
}

#[tokio::test(flavor = "multi_thread")]
async fn many_may_open_and_write_it_at_once_and_only_its_owner_may_read_it() {
    let folder = tempfile::tempdir().unwrap();
    let write = async |number: usize| {
        let ledger = Store::open(folder.path()).await.unwrap().ledger("shop".into());
        let mut change = ledger.change_memory().await.unwrap();
        change.add(&example(&number.to_string(), &number.to_string()), &[]).await.unwrap();
        change.commit().await.unwrap();
        ledger
    };
    let ledgers = futures_util::future::join_all((0..12).map(write)).await;
    assert_eq!(ledgers[0].examples(99).await.unwrap().len(), 12);
    for file in std::fs::read_dir(folder.path()).unwrap().flatten() {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0, "{file:?}");
    }
}

#[tokio::test]
async fn a_later_format_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    drop(Store::open(folder.path()).await.unwrap());
    let file = rusqlite::Connection::open(folder.path().join("state.sqlite")).unwrap();
    file.execute("INSERT INTO migrations VALUES (99)", []).unwrap();
    assert!(matches!(Store::open(folder.path()).await, Err(StateError::TooNew(_))));
}
