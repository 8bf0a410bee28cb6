use std::time::Duration;

use rowcall_db::Limits;
use rowcall_planner::repair::FaultClass::{self, Aggregation, Filter, Join, Logic, Schema, Syntax};
use rowcall_planner::repair::{RepairedSql, Repairer};
use rowcall_schema::SchemaContext;
use rowcall_sql::ColumnId;

use crate::{ZOO, learn};

pub const LIMITS: Limits = Limits { max_rows: 100, timeout: Duration::from_secs(60) };

pub async fn repair_query(schema: &SchemaContext, said: &str, sql: &str) -> Vec<RepairedSql> {
    let is_named = |id: &ColumnId| said.contains(&schema.catalog[*id].name);
    let named = &schema.catalog.column_ids().filter(is_named).collect::<Vec<_>>();
    let (question_terms, excluded_tables) = (&schema.names().search(said, |_| true).said, &schema.copies);
    Repairer { schema, said, question_terms, excluded_tables, named, values: &[], limits: Some(LIMITS), today: None }
        .repair_query(sql)
        .await
        .unwrap()
}

/// Each case is a question, the model's query, and the rows that a repaired reading must give.
async fn repairs(class: FaultClass, cases: &[(&str, &str, &str)]) {
    let (zoo, _folder) = learn(ZOO).await;
    for (said, sql, rows) in cases {
        let readings = repair_query(&zoo, said, sql).await;
        let sound =
            readings.iter().find(|reading| reading.fault.is_none()).unwrap_or_else(|| panic!("{sql}: {readings:#?}"));
        assert_eq!(sound.repairs.first().map(|repair| repair.class), Some(class), "{sound:#?}");
        let result = rowcall_core::run_sql(&zoo, &sound.sql, LIMITS).await.unwrap().execution_result;
        assert_eq!(serde_json::to_string(&result.rows).unwrap(), *rows, "{sound:#?}");

        let again = repair_query(&zoo, said, &sound.sql).await;
        assert!(matches!(&again[..], [only] if only.sql == sound.sql), "repaired twice: {again:#?}");
    }
}

#[tokio::test]
async fn syntax_faults_are_repaired() {
    repairs(
        Syntax,
        &[
            ("", "SELECT 3pt_made, Free Meals (K-12), order FROM load-log ORDER BY order", "[[1,2,3]]"),
            ("", r#"SELECT keeper_name FROM keeper WHERE country = "Australia""#, r#"[["Ann"]]"#),
            ("", "SELECT count(*) FROM animal WHERE YEAR(born) = 2021 AND EXTRACT(MONTH FROM born) = 6", "[[1]]"),
            ("", "SELECT TOP 1 weight FROM animal WHERE species ILIKE 'w%' ORDER BY weight", "[[25]]"),
        ],
    )
    .await;
}

#[tokio::test]
async fn schema_faults_are_repaired() {
    repairs(Schema, &[
        ("", "SELECT max(animals.weight) FROM animals", "[[120]]"),
("", "SELECT * FROM pen WHERE pen_id = 20", r#"[[20,"CA",2]]"#),
        ("", "SELECT name FROM keeper WHERE keeper_id = 2", r#"[["Bo"]]"#),
        ("", "SELECT p.species FROM pen p JOIN animal a ON a.pen_id = p.pen_id WHERE p.zone_code = 'CA'", r#"[["Reindeer"]]"#),
        ("", "SELECT pen_id FROM pen JOIN animal ON animal.pen_id = pen.pen_id WHERE weight > 99 AND zone_code = 'CA'", "[[20]]"),
    ])
    .await;
}

#[tokio::test]
async fn join_faults_are_repaired() {
    repairs(Join, &[
        ("", "SELECT pen_id, keeper_name FROM animal WHERE weight > 99", r#"[[20,"Bo"]]"#),
                    ("", "SELECT keeper_name FROM keeper, animal WHERE weight = 25", r#"[["Ann"]]"#),
            ("", "SELECT * FROM keeper WHERE zone_code = 'CA'", r#"[[2,"Bo","Norway","M","B+"]]"#),
        ("", "SELECT k.keeper_name FROM keeper k JOIN animal a ON k.keeper_id = a.animal_id WHERE a.weight = 25", r#"[["Ann"]]"#),
        ("", "SELECT k.keeper_name FROM keeper k JOIN animal a ON k.keeper_id = a.keeper_id AND a.weight = 25", r#"[["Ann"]]"#),
        ("", "SELECT keeper_name FROM keeper WHERE keeper_id IN (SELECT animal_id FROM animal WHERE weight = 25)", r#"[["Ann"]]"#),
        ("", "SELECT weight FROM animal WHERE pen_id = 20 AND animal_id IN (SELECT animal_id FROM pen WHERE zone_code = 'CA')", "[[120]]"),
        ("", "SELECT count(*) FROM keeper k JOIN animal a ON a.keeper_id = k.keeper_id GROUP BY k.keeper_id", "[[2],[1]]"),
        ("How many keepers?", "SELECT count(k.keeper_id) FROM keeper k JOIN pen p ON p.keeper_id = k.keeper_id", "[[3]]"),
    ])
    .await;
}

#[tokio::test]
async fn filter_faults_are_repaired() {
    repairs(
        Filter,
        &[
            ("", "SELECT count(*) FROM animal WHERE species IN ('wombats', 'Reindeer')", "[[3]]"),
            ("", "SELECT pen_id FROM pen WHERE zone_code = 'NY'", "[[10]]"),
            ("", "SELECT keeper_name FROM keeper WHERE country = 'Austrailia' AND sex = 'Female'", r#"[["Ann"]]"#),
            ("Who is from Norway?", "SELECT count(keeper_name) FROM keeper WHERE keeper_name = 'Norway'", "[[2]]"),
            ("How many keepers?", "SELECT count(*) FROM keeper WHERE country = 'Unknown'", "[[3]]"),
        ],
    )
    .await;
}

#[tokio::test]
async fn aggregation_faults_are_repaired() {
    repairs(
        Aggregation,
        &[
            ("", "SELECT species FROM animal WHERE COUNT(*) > 1", r#"[["Wombat"]]"#),
            ("", "SELECT species FROM animal WHERE weight = MAX(weight)", r#"[["Reindeer"]]"#),
            ("", "SELECT country FROM keeper ORDER BY count(*) DESC LIMIT 1", r#"[["Norway"]]"#),
            (
                "How many in each country?",
                "SELECT count(DISTINCT country) FROM keeper",
                r#"[["Australia",1],["Norway",2]]"#,
            ),
            ("", "SELECT species, count(*) FROM animal", r#"[["Reindeer",1],["Wombat",2]]"#),
            ("", "SELECT sum(weight) / count(*) FROM animal WHERE species = 'Wombat'", "[[27.5]]"),
        ],
    )
    .await;
}

#[tokio::test]
async fn logic_faults_are_repaired() {
    repairs(
        Logic,
        &[
            ("", "SELECT count(*) FROM animal WHERE pen_id = (SELECT pen_id FROM pen)", "[[3]]"),
            ("The species over 99 kg", "SELECT animal_id, species FROM animal WHERE weight > 99", r#"[["Reindeer"]]"#),
            ("List species alphabetically", "SELECT DISTINCT species FROM animal", r#"[["Reindeer"],["Wombat"]]"#),
            ("How many different species?", "SELECT count(DISTINCT animal_id) FROM animal", "[[2]]"),
            (
                "Which species is commonest?",
                "SELECT species, count(*) n FROM animal GROUP BY species ORDER BY n DESC LIMIT 1",
                r#"[["Wombat"]]"#,
            ),
        ],
    )
    .await;
}

#[tokio::test]
async fn sound_queries_and_values_that_the_user_named_are_left_alone() {
    let (zoo, _folder) = learn(ZOO).await;
    for (said, sql) in [
        ("Keepers from Austria", "SELECT keeper_name FROM keeper WHERE country = 'Austria'"),
        ("Keepers with A- blood", "SELECT keeper_name FROM keeper WHERE blood = 'A-'"),
        ("", r"SELECT 'it''s', '\' FROM keeper WHERE keeper_name LIKE '%load-log%' ORDER BY 1"),
        ("", "SELECT species, max(weight) FROM animal"),
        ("", "SELECT weight / 10 FROM animal"),
        ("", "WITH big AS (SELECT * FROM animal WHERE weight > 99) SELECT b.species FROM big b JOIN pen USING(pen_id)"),
        ("", "SELECT a.species FROM animal a JOIN animal b ON a.pen_id = b.pen_id WHERE b.weight < a.weight"),
        ("", "SELECT k.keeper_name FROM keeper k LEFT JOIN pen p ON p.keeper_id = k.keeper_id WHERE p.pen_id IS NULL"),
    ] {
        let readings = repair_query(&zoo, said, sql).await;
        assert!(matches!(&readings[..], [only] if only.repairs.is_empty() && only.sql == sql), "{sql}: {readings:#?}");
    }
}

#[tokio::test]
async fn a_value_that_came_after_the_sample_is_not_repaired_away() {
    let (zoo, folder) = learn(ZOO).await;
    let writer = rusqlite::Connection::open(folder.path().join("zoo.db")).unwrap();
    writer.execute_batch("INSERT INTO keeper (country) VALUES ('NORWAY')").unwrap();
    let readings = repair_query(&zoo, "", "SELECT count(*) FROM keeper WHERE country = 'NORWAY'").await;
    assert!(matches!(&readings[..], [only] if only.repairs.is_empty()), "{readings:#?}");
}
