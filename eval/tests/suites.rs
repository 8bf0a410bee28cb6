use std::path::Path;

use rowcall_eval::{Half, Suite, Surroundings, measures};
use rowcall_schema::Source;

fn load(folder: &Path, name: &str, text: &str) -> Result<Suite, String> {
    std::fs::write(folder.join(name), text).unwrap();
    Suite::load(&folder.join(name), Surroundings { database: Some("postgres://db/shop"), home: folder })
        .map_err(|error| error.to_string())
}

#[test]
fn the_spider_and_bird_layouts_find_their_databases() {
    for (file, databases, entry) in [
        (
            "questions.json",
            "database",
            r#"{"db_id": "zoo", "question": "Q?", "query": "SELECT 1", "sql": {"from": []}}"#,
        ),
        ("dev.json", "dev_databases", r#"{"db_id": "zoo", "question": "Q?", "SQL": "SELECT 1", "evidence": "H"}"#),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let database = folder.path().join(databases).join("zoo/zoo.sqlite");
        std::fs::create_dir_all(database.parent().unwrap()).unwrap();
        std::fs::write(&database, "").unwrap();
        std::fs::write(folder.path().join(file), format!("[{entry}]")).unwrap();
        let case = Suite::load(folder.path(), Surroundings { database: Some("other.db"), home: folder.path() })
            .unwrap()
            .cases
            .remove(0);
        assert_eq!(
            (case.database.into(), &*case.references[0], case.hint.is_some()),
            (database, "SELECT 1", file == "dev.json")
        );
    }
}

#[test]
fn a_users_file_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("q.json", r#"[{"question": "Names, ages?", "sql": "SELECT a, b FROM t"}]"#),
        ("q.jsonl", "\n{\"question\": \"Names, ages?\", \"sql\": \"SELECT a, b FROM t\"}\r\n"),
        ("q.yaml", "- question: Names, ages?\n  sql: |\n    SELECT a, b FROM t\n"),
        ("q.csv", "question,sql\n\"Names, ages?\",\"SELECT a, b FROM t\"\n"),
        ("Q.CSV", "\u{feff}Our questions;\r\n;\r\n SQL ;Question\r\nSELECT a, b FROM t;Names, ages?\r\n;\r\n"),
        ("q.tsv", "question\tquery\nNames, ages?\tSELECT a, b FROM t"),
    ] {
        let cases = load(folder.path(), name, text).unwrap().cases;
        assert!(
            matches!(&cases[..], [one] if one.question == "Names, ages?" && one.references[0] == "SELECT a, b FROM t"),
            "{cases:?}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_names_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, cause) in [
        ("q.csv", "question,sql\nNames?,SELECT a, b FROM t", "line 2 has more cells"),
        ("q.csv", "ask,answer\na,b", "no row has the headings"),
        ("q.json", r#"[{"question": "Names?"}]"#, "question 1 has no sql"),
        ("q.json", "[]", "no questions"),
    ] {
        let message = load(folder.path(), name, text).err().unwrap();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_sample_depends_only_on_its_seed() {
    let folder = tempfile::tempdir().unwrap();
    let text: String = (0..50).map(|n| format!("Q{n},SELECT {n}\n")).collect();
    let sample = |seed| {
        let mut suite = load(folder.path(), "q.csv", &format!("question,sql\n{text}")).unwrap();
        suite.sample(10, seed);
        suite.cases
    };
    assert_eq!((sample(1).len(), sample(1)), (10, sample(1)));
    assert_ne!(sample(1), sample(2));
}

#[test]
fn defogs_layout_gives_a_database_on_the_server_and_questions_with_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("databases")).unwrap();
    let metadata = r#"{"table_metadata": {"pet": [{"column_name": "nm", "column_description": "Its name"}]}}"#;
    std::fs::write(folder.path().join("databases/zoo.json"), metadata).unwrap();
    let text = "db_name,question,query,instructions\nzoo,Who?,\"SELECT {id,nm} FROM pet\",Be brief\n";
    for (name, references, hint) in [("questions_postgres.csv", 3, Some("Be brief")), ("idk.csv", 0, None)] {
        let case = load(folder.path(), name, text).unwrap().cases.remove(0);
        assert_eq!(
            (&*case.database, case.references.len(), case.hint.as_deref()),
            ("postgres://db/zoo", references, hint)
        );
        assert!(std::fs::read_to_string(case.mappings.unwrap()).unwrap().contains("Its name"));
    }
}

#[tokio::test]
async fn gretels_scripts_become_databases_which_merge_with_their_keys_and_references() {
    let folder = tempfile::tempdir().unwrap();
    let context = |n| {
        format!(
            "CREATE TABLE pen (id INT PRIMARY KEY); CREATE TABLE pet (pen_id REFERENCES pen); INSERT INTO pen VALUES ({n}), (9); INSERT INTO pet VALUES ({n})"
        )
    };
    let line = |n| {
        serde_json::json!({"sql_prompt": "Pens?", "sql_context": context(n), "sql": "SELECT pet.pen_id FROM pet"})
            .to_string()
    };
    let mut suite = load(folder.path(), "test.jsonl", &(line(1) + &line(2))).unwrap();
    suite.merge(Half::Second, Surroundings { database: None, home: folder.path() }).await.unwrap();
    let [case] = &suite.cases[..] else { panic!("{:?}", suite.cases) };
    assert_eq!(case.references, ["SELECT pet.pen_id FROM pet_2 AS pet"]);

    let source = Source { home: folder.path().into(), ..Source::default() };
    let joins = measures::joins("", &[(case.database.clone(), case.database.clone())], &source).await.unwrap();
    assert_eq!(Vec::from_iter(joins.figures.iter().map(|figure| figure.value)), [2.0, 2.0, 100.0, 100.0]);
    assert_eq!(measures::guard(&suite, &source).await.unwrap().details, [""; 0]);
}

#[test]
fn beavers_layout_gives_each_questions_tables() {
    let folder = tempfile::tempdir().unwrap();
    let column =
        r#"{"name": "id", "type": "INTEGER", "primary_key": true, "foreign_keys": [], "value_samples": ["a"]}"#;
    std::fs::write(
        folder.path().join("schema.json"),
        format!(r#"{{"dw": {{"tables": {{"pet": {{"columns": [{column}]}}}}}}}}"#),
    )
    .unwrap();
    let text = r#"[{"question": "Pets?", "db_id": "dw", "sql": ["SELECT 1"], "gold_tables": ["dw#sep#PET"]}]"#;
    let case = load(folder.path(), "questions.json", text).unwrap().cases.remove(0);
    assert!(case.needed_tables.unwrap() == ["PET"] && Path::new(&case.database).exists());
}
