//! Analytics suites and `--today`, with a stand-in for the model.

use std::process::Output;

use serde_json::{Value, json};

use crate::server::Server;
use crate::stand_in::{StandIn, Turn};
use crate::{PETS, Place};

const COUNT_PETS: &str = "SELECT count(*) FROM pets";
const QUESTIONS: &str = "
today: 2019-07-08
questions:
  - { kind: plain, question: how many pets are there today, sql: SELECT 0, alternatives: [SELECT count(id) FROM pets] }
  - { kind: computed, question: average age of pets, sql: SELECT avg(age) + 100 FROM pets }
  - { kind: unanswerable, question: number of pets insured, unanswerable: true }
  - turns:
      - { question: how many pets, sql: SELECT count(*) FROM pets }
      - { question: and with age above 3, sql: SELECT count(*) FROM pets WHERE age > 3 }
";

fn write_suite(place: &Place, questions: &str) {
    std::fs::create_dir_all(place.path("suite/pets")).unwrap();
    std::fs::write(place.path("suite/pets/schema.sql"), PETS).unwrap();
    std::fs::write(place.path("suite/pets/questions.yaml"), questions).unwrap();
}

fn run_command(place: &Place, model: &StandIn, arguments: &[&str]) -> Output {
    model.serve(&mut place.command(&[arguments, &["--model", "openai:stand-in"]].concat())).output().unwrap()
}

fn run_json(place: &Place, model: &StandIn, arguments: &[&str]) -> Value {
    let output = run_command(place, model, &[arguments, &["--format", "json"]].concat());
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn has_prompt_with(model: &StandIn, text: &str) -> bool {
    model.bodies().iter().any(|body| body.to_string().contains(text))
}

#[test]
fn today_comes_from_the_flag_or_the_setting_and_is_validated() {
    let (place, model) = (Place::new(), StandIn::start([Turn::Says(COUNT_PETS)]));
    place.configure("today = 2018-05-06");
    run_json(&place, &model, &["ask", "how many pets are there today"]);
    run_json(&place, &model, &["ask", "how many pets are there today", "--today", "2017-03-04"]);
    assert!(has_prompt_with(&model, "2018-05-06") && has_prompt_with(&model, "2017-03-04"));
    for date in ["2026-02-30", "31/03/2026", "20260331", "2026-03-31T10:00", "9999-12-31", ""] {
        let output = run_command(&place, &model, &["ask", "how many pets", "--today", date]);
        assert_eq!(output.status.code(), Some(2), "{date}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("YYYY-MM-DD, in the years"), "{output:?}");
    }
}

#[test]
fn a_request_overrides_the_servers_today() {
    let (place, model) = (Place::new(), StandIn::start([Turn::Says(COUNT_PETS)]));
    let flags = ["--model", "openai:stand-in", "--today", "2018-05-06"];
    let server = Server::start(&place, |command| model.serve(command).args(flags));
    let post_question =
        |today: Value| server.post("/query", json!({ "question": "how many pets are there today", "today": today }));
    assert_eq!([Value::Null, json!("2017-03-04")].map(|today| post_question(today).0), [200, 200]);
    assert!(has_prompt_with(&model, "2018-05-06") && has_prompt_with(&model, "2017-03-04"));
    let (status, body) = post_question(json!("2026-02-30"));
    assert!(status == 400 && body["error"]["message"].as_str().unwrap().contains("YYYY-MM-DD"), "{body}");
}

#[test]
fn a_report_counts_each_kind_and_a_replay_counts_unrecorded_follow_ups() {
    let (place, model) = (Place::new(), StandIn::start([Turn::Says(COUNT_PETS)]));
    write_suite(&place, QUESTIONS);
    let summary = run_json(&place, &model, &["eval", "suite", "--record", "full.jsonl"])["summary"].take();
    assert!(has_prompt_with(&model, "2019-07-08"));
    let counts = ["single", "follow_ups", "unanswerable"].map(|category| summary[category]["questions"].clone());
    assert_eq!(counts, [2, 1, 1], "{summary}");
    assert_eq!(["plain", "computed"].map(|kind| summary["kinds"][kind]["right"].clone()), [1, 0], "{summary}");

    write_suite(&place, &QUESTIONS.replace("and with age above 3", "and with age over 3"));
    let request_count = model.bodies().len();
    let output = run_command(&place, &model, &["eval", "suite", "--replay", "full.jsonl", "--record", "used.jsonl"]);
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(text.contains("not recorded      1") && text.contains("answered right"), "{output:?}");
    let [full_size, used_size] = ["full.jsonl", "used.jsonl"].map(|name| place.path(name).metadata().unwrap().len());
    assert!(used_size < full_size);
    let replayed = run_json(&place, &model, &["eval", "suite", "--replay", "used.jsonl"])["summary"].take();
    assert_eq!((&replayed["single"], &replayed["not_recorded"]), (&summary["single"], &json!(1)));
    assert_eq!(model.bodies().len(), request_count);
}

#[test]
fn selection_is_measured_without_a_model() {
    let place = Place::new();
    let predictions = "{ good: SELECT max(age) FROM pets, sloppy: SELECT max(age) FROM pet }";
    write_suite(&place, &format!("- {{ question: maximum age of pets, sql: SELECT 9, predictions: {predictions} }}"));
    let figures = place.json(&["eval", "suite", "--measure", "selection", "--model", "none.gguf"])["figures"].take();
    for (name, expected) in
        [("all: right as written", 50.0), ("all: right after selection", 100.0), ("good: answered", 100.0)]
    {
        let figure = figures.as_array().unwrap().iter().find(|figure| figure["name"] == name).unwrap();
        assert_eq!(figure["value"], expected, "{figures}");
    }
}

#[test]
fn one_calibration_is_fitted_to_several_reports() {
    let (place, model) = (Place::new(), StandIn::start([Turn::Says(COUNT_PETS)]));
    let build_entry = |age| format!("- {{ question: how many pets have age below {age}, sql: {COUNT_PETS} }}\n");
    write_suite(&place, &String::from_iter((20..40).map(build_entry)));
    run_json(&place, &model, &["eval", "suite", "--effort", "fast", "--calibrate", "--report", "a.json"]);
    run_json(&place, &model, &["eval", "suite", "--effort", "fast", "--sample", "1", "--report", "plain.json"]);
    std::fs::copy(place.path("a.json"), place.path("b.json")).unwrap();

    place.text(&["eval", "--calibrate", "--from", "a.json", "b.json", "--model", "none.gguf"]);
    let calibration = std::fs::read_to_string(place.path("home/calibrations/openai_stand-in.toml")).unwrap();
    assert!(calibration.contains("questions = 40"), "{calibration}");
    let output = place.run(&["eval", "--calibrate", "--from", "a.json", "plain.json"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("plain.json has no judged candidates"), "{output:?}");
}
