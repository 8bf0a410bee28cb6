//! REST and the WebSocket.

use serde_json::{Value, json};

use crate::server::Server;
use crate::{ENDLESS, Place, STAGES, stage_names};

#[test]
fn rest_answers_questions_and_runs_sql() {
    let place = Place::new();
    let server = Server::start(&place, |command| command);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert_eq!(server.send("/health", &[], "").0, 200);
    assert_eq!(server.send("/schema", &[], "").1["tables"][0]["name"], "pets");

    let (status, answer) = server.send("/query", &[], r#"{"question": "How many pets are there?", "review": false}"#);
    assert_eq!((status, &answer["execution_result"]["rows"]), (200, &json!([[3]])), "{answer}");
    assert_eq!(answer["stages"][1]["prompt_tokens"], 0, "the prefix is computed before the server is ready");

    let sql = format!("{ENDLESS} SELECT i FROM n");
    let (status, body) = server.send("/sql", &[], &json!({ "sql": sql }).to_string());
    assert_eq!((status, &body["execution_result"]["truncated"]), (200, &json!(true)));
    assert_eq!(body, place.json(&["sql", &sql]));

    let script = "CREATE TABLE vets (name TEXT); INSERT INTO vets VALUES ('Ann'), ('Bo')";
    place.execute(script);
    let answer = server.send("/query", &[], r#"{"question": "How many vets are there?", "tables": ["vets"]}"#).1;
    assert_eq!(answer["execution_result"]["rows"], json!([[2]]), "a new table is noticed: {answer}");
}

#[test]
fn bad_requests_get_a_4xx_and_a_coded_error() {
    let place = Place::new();
    let server = Server::start(&place, |command| command.args(["--timeout", "0.2"]));
    for (path, body, status, code) in [
        ("/query", "{".to_owned(), 400, "bad_request"),
        ("/query", json!({ "question": "" }).to_string(), 400, "bad_request"),
        ("/query", json!({ "question": "Why?", "effort": "great" }).to_string(), 400, "bad_request"),
        ("/query/none/approve", json!({ "sql": "SELECT 1" }).to_string(), 404, "not_found"),
        ("/history?limit=many", String::new(), 400, "bad_request"),
        ("/sql/csv", json!({ "sql": format!("{ENDLESS} SELECT i FROM n WHERE i < 5") }).to_string(), 422, "timeout"),
        ("/query", json!({ "question": "Why?", "database": "other" }).to_string(), 404, "not_found"),
        ("/query", json!({ "question": "𒀀".repeat(3000) }).to_string(), 413, "too_large"),
        ("/query", String::new(), 405, "wrong_method"),
        ("/sql", json!({ "sql": "DROP TABLE pets" }).to_string(), 403, "refused"),
        ("/sql", json!({ "sql": "SELECT FROM" }).to_string(), 400, "invalid_sql"),
        ("/sql", json!({ "sql": format!("SELECT 1{}", "+1".repeat(4990)) }).to_string(), 400, "invalid_sql"),
        ("/sql", json!({ "sql": format!("{ENDLESS} SELECT count(*) FROM n") }).to_string(), 422, "timeout"),
        ("/nowhere", String::new(), 404, "not_found"),
    ] {
        let (actual, reply) = server.send(path, &[], &body);
        assert_eq!((actual, reply["error"]["code"].as_str()), (status, Some(code)), "{reply}");
    }
}

#[test]
fn the_socket_reports_each_stage_and_outlives_an_error() {
    let place = Place::new();
    let server = Server::start(&place, |command| command);
    let mut socket = server.socket(&[]).unwrap();
    socket.send("not JSON".into()).unwrap();
    socket.send(r#"{"question": "How many pets are there?"}"#.into()).unwrap();
    let (mut messages, mut written) = (Vec::<Value>::new(), String::new());
    while messages.len() < 9 {
        let message: Value = serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap();
        if message["type"] == "token" { written += message["text"].as_str().unwrap() } else { messages.push(message) }
    }
    assert!(written.starts_with("SELECT COUNT(*) FROM pets"), "{written}");
    let types: Vec<_> = messages.iter().map(|message| message["type"].as_str().unwrap()).collect();
    assert_eq!(types, [&["error", "started"][..], &["stage_complete"; 6], &["complete"]].concat());
    assert_eq!(stage_names(&messages[2..8]), STAGES);
    assert_eq!(messages[8]["execution_result"]["rows"], json!([[3]]));
}

#[test]
fn a_page_elsewhere_cannot_query_the_server() {
    let place = Place::new();
    let server = Server::start(&place, |command| command);
    let own_origin = format!("http://{}", server.address);
    for (headers, is_allowed) in [
        (&[("origin", own_origin.as_str())][..], true),
        (&[("host", "localhost:8000")], true),
        (&[("origin", "https://example.com")], false),
        (&[("origin", "http://127.0.0.1:1")], false),
        (&[("origin", "null")], false),
        (&[("host", "example.com"), ("origin", "http://example.com")], false),
        (&[("host", "localhost.example.com")], false),
    ] {
        assert_eq!(
            server.send("/sql", headers, r#"{"sql": "SELECT 1"}"#).0,
            if is_allowed { 200 } else { 403 },
            "{headers:?}"
        );
        assert_eq!(server.socket(headers).is_some(), is_allowed, "{headers:?}");
    }
}
