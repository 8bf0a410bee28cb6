//! API keys and their roles.

use serde_json::{Value, json};

use crate::Place;
use crate::server::{Server, last_message};

const KEYS: &str = "ann:admin:ann-s3cret, bo:ask:bo-s3cret, cy:ask:cy-s3cret";
const ANN: [(&str, &str); 1] = [("authorization", "Bearer ann-s3cret")];
const BO: [(&str, &str); 1] = [("authorization", "Bearer bo-s3cret")];
const CY: [(&str, &str); 1] = [("authorization", "Bearer cy-s3cret")];

fn serve(place: &Place) -> Server {
    place.configure("embeddings = false");
    Server::start(place, |command| command.env("ROWCALL_API_KEYS", KEYS))
}

#[test]
fn every_route_but_health_takes_a_key_and_those_that_change_memory_or_set_up_take_an_admins() {
    let place = Place::new();
    let server = serve(&place);
    let paths = server.send("/openapi.json", &BO, "").1["paths"].take();
    let documented = paths.as_object().unwrap().iter().flat_map(|(path, item)| {
        item.as_object().unwrap().keys().map(move |method| format!("{} {path}", method.to_uppercase()))
    });
    let mut for_admins = Vec::new();
    for route in documented.chain(["GET /ws/query", "POST /mcp", "GET /openapi.json"].map(String::from)) {
        let (method, path) = route.split_once(' ').unwrap();
        let status = |headers: &[_]| server.request(method, &path.replace("{id}", "none"), headers, "").0;
        for stranger in [
            &[][..],
            &[("authorization", "Bearer ann-s3cre")],
            &[("authorization", "Bearer ")],
            &[("authorization", "Basic ann-s3cret")],
        ] {
            assert_eq!(status(stranger), if path == "/health" { 200 } else { 401 }, "{route}");
        }
        assert!(![401, 403].contains(&status(&ANN)), "{route}");
        for_admins.extend((status(&BO) == 403).then_some(route));
    }
    for_admins.sort();
    assert_eq!(
        for_admins.join(", "),
        "DELETE /memory, DELETE /memory/examples/{id}, POST /databases, POST /databases/test, POST /memory, \
         POST /memory/filters/{id}, POST /memory/import, POST /query/{id}/feedback"
    );
    assert_eq!(
        server.send("/schema", &[BO[0], ("host", "rowcall.example")], "").0,
        200,
        "a proxy may pass its name on"
    );
}

#[test]
fn history_names_the_key_on_every_interface_and_only_it_or_an_admin_changes_its_answer() {
    let place = Place::new();
    let server = serve(&place);
    let question = json!({ "question": "How many pets are there?", "review": true }).to_string();
    let id = server.send("/query", &BO, &question).1["id"].take();
    let mut socket = server.socket(&CY).unwrap();
    socket.send(question.into()).unwrap();
    assert_eq!(last_message(&mut socket)["type"], "complete");
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": "run_sql", "arguments": { "sql": "SELECT 1" } } });
    assert_eq!(
        server.fetch("/mcp", &[ANN[0], ("accept", "application/json, text/event-stream")], &call.to_string()).0,
        200
    );
    assert_eq!(server.send("/sql", &BO, r#"{"sql": "DROP TABLE pets"}"#).0, 403);
    place.text(&["sql", "SELECT 2"]);
    let entries = place.json(&["history"]);
    assert_eq!(
        Value::from_iter(entries.as_array().unwrap().iter().map(|entry| entry["key"].clone())),
        json!([null, "bo", "ann", "cy", "bo"])
    );
    assert!(!entries.to_string().contains("s3cret"));

    let edit =
        |key: &[_]| server.send(&format!("/query/{}/edit", id.as_str().unwrap()), key, r#"{"sql": "SELECT 3"}"#).0;
    assert_eq!([edit(&CY), edit(&BO), edit(&ANN)], [403, 200, 200]);
}

#[test]
fn a_conversation_belongs_to_its_key() {
    let place = Place::new();
    let server = serve(&place);
    let ask = |key: &[_], question: &str| {
        server.send("/query", key, &json!({ "question": question, "conversation": "1" }).to_string()).1
    };
    ask(&BO, "How many pets are there?");
    assert_eq!(ask(&CY, "Only those older than 3")["follows"], Value::Null);
    assert_eq!(ask(&BO, "Only those older than 3")["follows"], "How many pets are there?");
    assert_eq!(place.json(&["history"])[0]["conversation"], "1");
}
