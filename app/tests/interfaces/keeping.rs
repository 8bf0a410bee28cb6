//! Memory, review and history, from the command line and over HTTP.

use std::io::Write;
use std::process::Stdio;

use rowcall_testing::OtlpReceiver;
use serde_json::{Value, json};

use crate::Place;
use crate::server::Server;

const HOW_MANY: &str = "How many pets are there?";

#[test]
fn memory_finds_a_paraphrase_by_meaning_and_a_template_loads_no_model() {
    let place = Place::new();
    for (question, sql) in
        [("How old is Rex?", "SELECT age FROM pets WHERE name = 'Rex'"), (HOW_MANY, "SELECT count(*) FROM pets")]
    {
        place.text(&["memory", "add", "--question", question, "--sql", sql]);
    }
    let found = place.json(&["memory", "search", "Give the number of animals"]);
    assert!(found[0]["question"] == HOW_MANY && found[0]["likeness"].as_f64().unwrap() > 0.45, "{found}");
    let answer = place.json(&["ask", "How old is tom?", "--model", "none.gguf"]);
    assert_eq!((&answer["source"], &answer["summary"]), (&json!("template"), &json!("The age is 9.")));
    assert!(!place.run(&["ask", "How old is tom?", "--model", "none.gguf", "--no-memory"]).status.success());

    place.text(&["memory", "export", "team.toml"]);
    assert!(
        !place.run(&["memory", "export", "pets.db"]).status.success()
            && !place.run(&["memory", "reset"]).status.success()
    );
    place.text(&["memory", "reset", "--yes"]);
    place.text(&["memory", "import", "team.toml"]);
    place.text(&["memory", "remove", place.json(&["memory", "list"])[0]["id"].as_str().unwrap()]);
    assert_eq!(place.json(&["memory", "list"]).as_array().unwrap().len(), 1);
}

#[test]
fn the_glossary_may_be_matched_by_meaning() {
    let place = Place::new();
    std::fs::write(place.path("terms.yaml"), "glossary: {elderly: pets.age > 8}").unwrap();
    place.configure("glossary_by_meaning = true\nmappings = 'terms.yaml'");
    let detail =
        |question| place.json(&["ask", question, "--effort", "fast", "--sql-only"])["stages"][0]["detail"].to_string();
    assert!(detail("How many pets are seniors?").contains("1 term") && detail(HOW_MANY).contains("0 terms"));
}

#[test]
fn the_prompt_reviews_follows_up_and_takes_a_verdict() {
    let place = Place::new();
    let mut child = place
        .command(&["ask", "--review", "--format", "json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = format!(
        "{HOW_MANY}\n/approve\n/right\nOnly those older than 3\n/correct SELECT count(*) FROM pets WHERE age > 3\n"
    );
    child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let answers: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect();
    assert_eq!(
        (&answers[0]["status"], &answers[1]["execution_result"]["rows"]),
        (&json!("awaiting_approval"), &json!([[3]]))
    );
    assert_eq!((&answers[3]["follows"], &answers[4]["verdict"]), (&json!(HOW_MANY), &json!("corrected")));
    assert_eq!((output.status.code(), place.json(&["memory", "list"]).as_array().unwrap().len()), (Some(5), 2));
}

#[test]
fn what_was_acknowledged_survives_a_kill_and_the_command_line_shares_it() {
    let place = Place::new();
    let post = Server::post;
    let first = Server::start(&place, |command| command);
    let waiting = post(&first, "/query", json!({ "question": HOW_MANY, "review": true })).1;
    let (id, path) =
        (waiting["id"].as_str().unwrap(), |step: &str| format!("/query/{}{step}", waiting["id"].as_str().unwrap()));
    assert_eq!(post(&first, "/memory", json!({ "question": "Who is oldest?", "sql": "SELECT 'Tom'" })).0, 200);
    drop(first);

    let second = Server::start(&place, |command| command);
    assert_eq!(second.send(&path(""), &[], "").1, waiting);
    assert_eq!(post(&second, "/query", json!({ "question": "Who is oldest?" })).1["source"], "confirmed");
    assert_eq!(place.run(&["review", "edit", id, "--sql", "SELECT 30 / 10"]).status.code(), Some(5));
    assert_eq!(post(&second, &path("/approve"), json!({ "sql": waiting["sql"] })).0, 409);
    assert_eq!(post(&second, &path("/edit"), json!({ "sql": "DROP TABLE pets" })).0, 403);
    assert_eq!(
        post(&second, &path("/approve"), json!({ "sql": "SELECT 30 / 10" })).1["execution_result"]["rows"],
        json!([[3]])
    );
    place.text(&["review", "right", id]);
    assert_eq!(post(&second, "/query", json!({ "question": HOW_MANY })).1["sql"], "SELECT 30 / 10");
    let metrics = second.fetch("/metrics", &[], "").1;
    assert!(
        metrics.contains(
            r#"rowcall_requests_total{database="pets",kind="question",source="confirmed",outcome="answered"} 2"#
        ),
        "{metrics}"
    );
}

#[test]
fn several_databases_are_served_by_name_each_with_its_own_memory() {
    let place = Place::new();
    rusqlite::Connection::open(place.path("b.db"))
        .unwrap()
        .execute_batch("CREATE TABLE pets (name TEXT); INSERT INTO pets VALUES ('Al')")
        .unwrap();
    place.configure("embeddings = false\n[databases.farm]\ndatabase = 'b.db'");
    place.text(&["memory", "add", "--db", "farm", "--question", HOW_MANY, "--sql", "SELECT 100"]);
    let server = Server::start(&place, |command| command);
    assert_eq!(server.send("/databases", &[], "").1["databases"], json!(["pets", "farm"]));
    for (database, count) in [(None, 3), (Some("farm"), 100)] {
        let answer = server.send("/query", &[], &json!({ "question": HOW_MANY, "database": database }).to_string()).1;
        assert_eq!(answer["execution_result"]["rows"], json!([[count]]));
    }
    assert_eq!(server.send("/databases", &[], "{}").0, 403, "a configured server takes no set-up");
}

#[test]
#[cfg_attr(not(feature = "duckdb"), ignore = "needs --features duckdb")]
fn duckdb_reads_the_exported_history() {
    let place = Place::new();
    place.text(&["ask", HOW_MANY, "--effort", "fast"]);
    place.run(&["sql", "DROP TABLE pets"]);
    std::fs::write(place.path("history.jsonl"), place.text(&["history", "export"])).unwrap();
    let query = format!(
        "SELECT string_agg(outcome || ' ' || len(stages), ', ' ORDER BY at_us) FROM read_json('{}')",
        place.path("history.jsonl").display()
    );
    assert_eq!(rowcall_testing::duckdb_text(&query), "answered 6, refused 0");
    assert_eq!(place.json(&["history", "summary"])["outcomes"]["answered"], 1);
}

#[test]
fn spans_reach_a_real_receiver_and_logs_are_json_with_no_question_in_either() {
    let (place, mut receiver) = (Place::new(), OtlpReceiver::start());
    place.configure(&format!("otlp_endpoint = '{}'\nlog_format = 'json'", receiver.url()));
    let output = place.run(&["ask", HOW_MANY, "--effort", "fast"]);
    let spans = receiver.read_until("output_tokens");
    assert!(["invoke_agent", "candidate_generation"].iter().all(|text| spans.contains(text)), "{spans}");
    let logs: Vec<Value> = String::from_utf8_lossy(&output.stderr).lines().flat_map(serde_json::from_str).collect();
    assert!(logs.iter().any(|line| line["message"] == "question" && line["outcome"] == "answered"), "{output:?}");
    assert!(!spans.contains("How many") && !json!(logs).to_string().contains("How many"));
}

#[test]
fn config_shows_no_secret() {
    let output = Place::new()
        .command(&["config", "--db", "postgres://ann:s3cret@db/shop?password=s3cret"])
        .env("ROWCALL_API_KEY", "s3cret")
        .output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(text.contains("postgres://db/shop") && !text.contains("s3cret"), "{text}");
}
