//! With the built-in weights and calibration, on a database that they were not fitted to.

use rowcall_config::Effort;
use rowcall_core::{Calibration, Features, Judged, Status, Trial, Voter};
use rowcall_planner::search::Weights;
use rowcall_planner::search::training::{self, Example};
use serde_json::json;

use crate::asking::{Asked, Setup, question};
use crate::repairs::LIMITS;
use crate::{ZOO, learn};

fn built_in() -> Calibration {
    Calibration::find("no such folder".as_ref(), "smollm2-1.7b").unwrap().unwrap()
}

async fn ask(text: &str, reply: &str) -> Asked {
    let setup = Setup { calibration: Some(built_in()), ..Setup::default() };
    setup.ask(question(text, Effort::Fast), &[reply]).await.unwrap()
}

#[tokio::test]
async fn a_query_that_does_not_fit_its_question_is_revised_and_the_change_is_told() {
    for (text, reply, rows, change) in [
        (
            "What is the average and the total weight of the animals?",
            "SELECT AVG(weight) FROM animal",
            json!([[175.0 / 3.0, 175]]),
            "Showed SUM(weight)",
        ),
        (
            "Which species has the lowest weight?",
            "SELECT species FROM animal ORDER BY weight DESC LIMIT 1",
            json!([["Wombat"]]),
            "Sorted by weight",
        ),
        (
            "How many animals have a weight of at least 25?",
            "SELECT count(*) FROM animal WHERE weight > 25",
            json!([[3]]),
            "Tested weight >= 25",
        ),
        ("How many animals were born in 2021?", "SELECT count(*) FROM animal", json!([[2]]), "Tested born"),
        (
            "List the names of keepers who do not have any pen.",
            "SELECT keeper_name FROM keeper",
            json!([["Cy"]]),
            "Looked in pen",
        ),
    ] {
        let asked = ask(text, reply).await;
        assert_eq!(asked.rows(), rows, "{:#?}", asked.answer);
        // A plan with the same result may be shown in its place.
        let mut changes = asked.answer.candidates.iter().flat_map(|candidate| &candidate.repairs);
        let is_plan = asked.answer.plan.is_some();
        assert!(is_plan || changes.any(|repair| repair.description.starts_with(change)), "{:#?}", asked.answer);
        let as_written = ask(text, asked.answer.sql.as_ref().unwrap()).await.answer;
        assert!(as_written.repairs.is_empty() && as_written.confidence >= asked.answer.confidence, "{as_written:#?}");
    }
}

#[tokio::test]
async fn a_model_with_no_calibration_of_its_own_is_overruled_where_it_contradicts_the_question() {
    let question = question("Which animal has the lowest weight?", Effort::Fast);
    let asked =
        Setup::default().ask(question, &["SELECT species FROM animal ORDER BY weight DESC LIMIT 1"]).await.unwrap();
    let is_ascending = asked.answer.sql.as_ref().is_some_and(|sql| !sql.contains("DESC"));
    assert!(is_ascending && !asked.answer.calibrated, "{:#?}", asked.answer);
}

#[test]
fn a_calibration_file_that_lacks_newer_features_takes_their_default_weights() {
    let home = tempfile::tempdir().unwrap();
    let text = "model = 'mine'\nquestions = 200\nanswered_from = 0.8\n[weights]\ncandidate = 5.2\nunused_words = -0.9";
    rowcall_config::write_atomically(&Calibration::file(home.path(), "mine"), |path| std::fs::write(path, text))
        .unwrap();
    let voter =
        Voter { features: Features { plan: 1.0, plan_distance: 0.5, ..Features::default() }, ..Voter::default() };
    let trial = Trial { candidates: vec![Judged { sql: String::new(), voter, is_right: true }], ..Trial::default() };
    let get_confidence = |calibration: Calibration| calibration.choose(&trial).unwrap().1.confidence;
    let own = Calibration::find(home.path(), "mine").unwrap().unwrap();
    assert_eq!(get_confidence(own), get_confidence(Calibration::default()));
}

#[tokio::test]
async fn a_revision_keeps_formulas_and_the_value_that_was_named() {
    let share = "SELECT 100.0 * SUM(CASE WHEN country = 'Norway' THEN 1 ELSE 0 END) / COUNT(*) FROM keeper";
    assert_eq!(ask("What percentage of keepers are from Norway?", share).await.answer.sql.unwrap(), share);
    let asked =
        ask("How many keepers are from Austria?", "SELECT count(*) FROM keeper WHERE country = 'Austria'").await;
    assert_eq!(asked.rows(), json!([[0]]), "{:#?}", asked.answer);
}

#[tokio::test]
async fn what_the_database_lacks_gets_no_answer_and_a_synonym_does() {
    let absent = ask("What is the average salary of the keepers?", "SELECT AVG(salary) FROM keeper").await.answer;
    assert_eq!((absent.status, &absent.sql), (Status::NoAnswer, &None), "{absent:#?}");
    assert!(absent.reason.unwrap().contains("\"salary\""));
    let reworded = ask("What is the maximum mass of the animals?", "SELECT MAX(weight) FROM animal").await;
    assert_eq!((reworded.rows(), reworded.answer.calibrated), (json!([[120]]), true), "{:#?}", reworded.answer);
}

#[tokio::test]
async fn a_shape_says_what_its_query_says() {
    let (zoo, _folder) = learn(ZOO).await;
    for sql in [
        "SELECT species FROM animal WHERE weight = (SELECT max(weight) FROM animal)",
        "SELECT k.keeper_name, count(*) FROM keeper k JOIN pen p USING (keeper_id) JOIN animal a ON a.pen_id = p.pen_id GROUP BY 1 HAVING count(*) > 1",
        "SELECT keeper_name FROM keeper WHERE keeper_id IN (SELECT keeper_id FROM pen WHERE zone_code = 'CA')",
        "SELECT count(*) FROM keeper k WHERE NOT EXISTS (SELECT 1 FROM pen WHERE pen.keeper_id = k.keeper_id)",
        "SELECT sex FROM keeper EXCEPT SELECT sex FROM keeper WHERE country = 'Norway'",
        "SELECT species FROM animal WHERE weight > 26 INTERSECT SELECT species FROM animal WHERE weight < 26",
        "SELECT species FROM animal WHERE weight > (SELECT avg(weight) FROM animal WHERE species LIKE 'Wom%')",
        "SELECT DISTINCT sex FROM keeper WHERE keeper_name IN ('Bo', 'Cy', 'O''Hara') ORDER BY sex",
        r#"SELECT "order" FROM "load-log" WHERE "3pt_made" BETWEEN 1 AND 2"#,
    ] {
        let round_trip_sql = Example { schema: &zoo, question: "Which?".into(), sql }.round_trip_sql().unwrap();
        let rows = async |sql| rowcall_core::run_sql(&zoo, sql, LIMITS).await.unwrap().execution_result.rows;
        assert_eq!(rows(&round_trip_sql).await, rows(sql).await, "{round_trip_sql}");
    }
}

#[tokio::test]
async fn weights_are_learned_only_from_what_several_databases_share() {
    let mut zoos = Vec::new();
    for _ in 0..8 {
        zoos.push(learn(ZOO).await);
    }
    let lessons =
        [("blorp weight", "SELECT max(weight) FROM animal"), ("zing weight", "SELECT min(weight) FROM animal")];
    let examples = |count: usize| -> Vec<_> {
        let of = |zoo| {
            lessons.iter().cycle().take(20).map(move |&(text, sql)| Example { schema: zoo, question: text.into(), sql })
        };
        zoos[..count].iter().flat_map(|(zoo, _)| of(zoo)).collect()
    };
    assert_eq!(training::fit(&examples(7), &|_, _| {}), "");
    let weights = Weights::parse(&training::fit(&examples(8), &|_, _| {}));
    let predict_queries =
        examples(1).iter().take(2).map(|example| example.predict_sql(&weights).unwrap()).collect::<Vec<_>>();
    assert_eq!(predict_queries, ["SELECT MAX(weight) FROM animal", "SELECT MIN(weight) FROM animal"]);
}

#[test]
fn a_fitted_confidence_is_the_share_that_is_right_and_a_damaged_file_is_named() {
    let trial = |is_repaired: bool, is_right| {
        let features = Features { candidate: 1.0, repair_trust: -f32::from(is_repaired), ..Features::default() };
        let voter = Voter { features, ..Voter::default() };
        Trial { candidates: vec![Judged { sql: String::new(), voter, is_right }], ..Trial::default() }
    };
    let trials: Vec<_> = (0..400).map(|n| if n < 200 { trial(false, n < 190) } else { trial(true, n < 260) }).collect();
    let fitted = Calibration::create_initial("mine").fit_to_trials(&Vec::from_iter(&trials));
    let [sound, repaired] = [0, 399].map(|index| fitted.choose(&trials[index]).unwrap().1.confidence);
    assert!((sound - 0.95).abs() < 0.03 && (repaired - 0.3).abs() < 0.03, "{sound} {repaired}");
    assert!(fitted.answered_from > 0.9, "{fitted:?}");

    let home = tempfile::tempdir().unwrap();
    let save = |text: String| {
        rowcall_config::write_atomically(&Calibration::file(home.path(), "mine"), |draft| std::fs::write(draft, text))
            .unwrap()
    };
    save(fitted.to_toml());
    assert_eq!(Calibration::find(home.path(), "mine").unwrap(), Some(fitted.clone()));
    save(fitted.to_toml().replace("novelty", "novelt"));
    assert!(
        Calibration::find(home.path(), "mine").unwrap_err().to_string().contains("mine.toml: novelt is not a feature")
    );
}
