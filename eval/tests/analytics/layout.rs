use std::path::Path;

use jiff::civil::date;
use rowcall_db::{Limits, fetch};
use rowcall_eval::{ScoringRule, Suite, Surroundings};
use rowcall_schema::{ScopedDatabase, Source};

const QUESTIONS: &str = "
today: 2026-05-20
questions:
  - { kind: ratio, question: share, sql: SELECT 1, alternatives: [SELECT 2], percent: true }
  - { kind: unanswerable, question: nps, unanswerable: true, today: 2020-01-02 }
  - turns:
      - { question: by region, sql: SELECT 3 }
      - { question: top 2, sql: SELECT 4, ordered: true }
";

fn load_suite(path: &Path, home: &Path) -> Result<Suite, String> {
    Suite::load(path, Surroundings { database: Some("shop.db"), home }).map_err(|error| error.to_string())
}

fn write_database(directory: &Path, script: &str) {
    std::fs::create_dir_all(directory).unwrap();
    std::fs::write(directory.join("schema.sql"), script).unwrap();
    std::fs::write(directory.join("questions.yaml"), QUESTIONS).unwrap();
}

#[test]
fn directories_are_found_at_any_depth() {
    let (root, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    write_database(&root.path().join("first/shop"), "CREATE TABLE sale (id)");
    write_database(&root.path().join("second/nested/zoo"), "CREATE TABLE pet (id)");
    for (directory, database_count) in [("", 2), ("first", 1), ("second/nested/zoo", 1)] {
        let suite = load_suite(&root.path().join(directory), home.path()).unwrap();
        assert_eq!((suite.by_database().count(), suite.cases.len()), (database_count, 4 * database_count));
        assert!(suite.cases.iter().all(|case| Path::new(&case.database).exists()));
    }
    assert!(load_suite(home.path(), home.path()).err().unwrap().contains("schema.sql and questions.yaml"));
    write_database(&root.path().join("broken"), "CREATE TABLE");
    assert!(load_suite(root.path(), home.path()).err().unwrap().contains("broken/schema.sql"));
}

#[test]
fn a_users_file_takes_the_analytics_fields() {
    let home = tempfile::tempdir().unwrap();
    let load_text = |name: &str, text: &str| {
        std::fs::write(home.path().join(name), text).unwrap();
        load_suite(&home.path().join(name), home.path())
    };
    let suite = load_text("q.yaml", QUESTIONS).unwrap();
    let [ratio, unanswerable, opening, follow_up] = &suite.cases[..] else { panic!("{:?}", suite.cases) };
    assert_eq!(ratio.references, ["SELECT 1", "SELECT 2"]);
    assert_eq!((ratio.today, unanswerable.today), (Some(date(2026, 5, 20)), Some(date(2020, 1, 2))));
    assert_eq!((ratio.kind.as_deref(), follow_up.kind.as_deref()), (Some("ratio"), Some("follow_up")));
    assert!(ratio.match_options.is_percent && follow_up.match_options.is_ordered);
    assert!(opening.is_opening && unanswerable.references.is_empty());

    for (text, expected) in [
        (r#"{"questions": [{"question": "Q", "sql": "SELECT 1"}]}"#, ScoringRule::Analytics),
        (r#"[{"question": "Q", "sql": "SELECT 1", "percent": true}]"#, ScoringRule::Analytics),
        (r#"[{"question": "Q", "sql": "SELECT 1"}]"#, ScoringRule::Strict),
    ] {
        assert_eq!(load_text("q.json", text).unwrap().scoring_rule, expected, "{text}");
    }
    assert!(load_text("q.yaml", &QUESTIONS.replace("05-20", "02-30")).err().unwrap().contains("YYYY-MM-DD"));
}

/// A failure names only question numbers, so that it reveals nothing of the held-out databases.
#[tokio::test]
async fn every_committed_reference_runs_and_returns_rows() {
    let home = tempfile::tempdir().unwrap();
    let suite = load_suite(&Path::new(env!("CARGO_MANIFEST_DIR")).join("analytics"), home.path());
    let suite = suite.unwrap_or_else(|_| panic!("eval/analytics does not load; `rowcall eval` prints the cause"));
    let limits = Limits { max_rows: 1, timeout: std::time::Duration::from_secs(120) };
    let mut failures = Vec::new();
    for cases in suite.by_database() {
        let source = Source { address: cases[0].database.clone(), home: home.path().into(), ..Source::default() };
        let database = ScopedDatabase::open(&source).await.unwrap();
        for case in cases {
            assert!(case.today.is_some() && (case.is_opening || case.kind.is_some()), "question {}", case.number);
            for (index, sql) in case.references.iter().enumerate() {
                let problem = match database.guard().check(sql) {
                    Err(_) => "refused by the guard",
                    Ok(sql) => match fetch(&*database.connector, &sql, limits).await.unwrap() {
                        Err(_) => "failed",
                        Ok(result) if result.rows.is_empty() => "no rows",
                        Ok(_) => continue,
                    },
                };
                failures.push(format!("question {}, reference {index}: {problem}", case.number));
            }
        }
    }
    assert!(suite.cases.len() >= 400 && failures.is_empty(), "{} questions: {failures:#?}", suite.cases.len());
}
