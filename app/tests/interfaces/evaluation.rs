use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use crate::Place;

fn place_with_questions() -> Place {
    let place = Place::new();
    let questions = "question,sql
How many pets are there?,SELECT count(*) FROM pets
What is the maximum age of the pets?,SELECT 'not what the question asks'
What is the minimum age of the pets?,SELECT min(age) FROM pets
Is this left out?,SELECT broken FROM pets";
    std::fs::write(place.path("questions.csv"), questions).unwrap();
    place
}

fn column(report: &Value, name: &str) -> Value {
    report["outcomes"].as_array().unwrap().iter().map(|outcome| outcome[name].clone()).collect()
}

#[test]
fn a_recorded_run_replays_with_no_model_and_compares_with_the_baseline() {
    let place = place_with_questions();
    let live = place.json(&["eval", "questions.csv", "--record", "outputs.jsonl"]);
    assert_eq!(column(&live, "right"), json!([true, false, true, null]), "{live}");
    assert_eq!((&live["summary"]["questions"], &live["summary"]["left_out"]), (&json!(3), &json!(1)));

    let replayed = place.json(&[
        "eval",
        "questions.csv",
        "--replay",
        "outputs.jsonl",
        "--model",
        "none.gguf",
        "--report",
        "again.json",
    ]);
    assert_eq!((column(&replayed, "sql"), &replayed["setup"]["replayed"]), (column(&live, "sql"), &json!(true)));

    assert!(place.text(&["eval", "questions.csv", "--baseline", "direct"]).contains("95% interval"));
    let comparison = place.json(&["eval", "--compare", "eval-direct.json", "eval-balanced.json"]);
    assert_eq!((&comparison["shared_questions"], &comparison["right_in_second"]), (&json!(3), &json!(2)));
}

#[test]
fn a_killed_run_resumes_where_it_stopped() {
    let place = place_with_questions();
    let (arguments, journal) = (["eval", "questions.csv", "--effort", "fast"], place.path("eval-fast.json.partial"));
    let mut child = place.command(&arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let first_entry = || serde_json::from_str::<Value>(std::fs::read_to_string(&journal).ok()?.lines().nth(1)?).ok();
    while first_entry().is_none() {
        assert!(child.try_wait().unwrap().is_none(), "the run ended before it could be killed");
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let saved = first_entry().unwrap();
    let report = place.json(&arguments);
    assert_eq!((&report["outcomes"][0], column(&report, "number")), (&saved[1], json!([1, 2, 3, 4])));
    assert!(!journal.exists());
}

#[test]
fn linking_and_the_compiler_are_measured_alone() {
    let place = Place::new();
    let predictions = r#""predictions": {"good": "SELECT max(age) FROM pets", "sloppy": "SELECT max(age) FROM pet"}"#;
    let suite = format!(
        r#"[{{"question": "The age of the oldest pet?", "sql": "SELECT 9 FROM pets LIMIT 1", {predictions}}}]"#
    );
    std::fs::write(place.path("suite.json"), suite).unwrap();
    for (measure, name, value) in [
        ("linking", "every needed table shown", 100.0),
        ("compiler", "all: right as written", 50.0),
        ("compiler", "all: right once compiled", 100.0),
    ] {
        let figures = place.json(&["eval", "suite.json", "--measure", measure])["figures"].take();
        assert_eq!(figures.as_array().unwrap().iter().find(|figure| figure["name"] == name).unwrap()["value"], value);
    }
}

#[test]
fn a_calibration_is_fitted_and_then_used() {
    let place = Place::new();
    assert_eq!(place.json(&["ask", "How many pets are there?"])["calibrated"], false);
    let answerable = (0..20).map(|age| json!({ "question": format!("How many pets have age above {age}?"), "sql": format!("SELECT count(*) FROM pets WHERE age > {age}") }));
    let suite: Value =
        answerable.chain([json!({ "question": "What is the price of each pet?", "unanswerable": true })]).collect();
    std::fs::write(place.path("suite.json"), suite.to_string()).unwrap();
    assert!(!place.run(&["eval", "suite.json", "--calibrate", "--sample", "5"]).status.success());
    assert!(
        place
            .text(&["eval", "suite.json", "--calibrate", "--effort", "fast"])
            .contains("no_answer, where there is none")
    );
    let answer = place.json(&["ask", "How many pets have age above 3?"]);
    assert_eq!((&answer["calibrated"], &answer["execution_result"]["rows"]), (&json!(true), &json!([[2]])), "{answer}");
}
