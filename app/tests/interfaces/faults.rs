//! Other servers that die, clients that stall, and being told to stop.

use std::io::Write;
use std::net::TcpStream;

use rowcall_testing::{Engine, Redis, Scratch};
use serde_json::json;

use crate::server::{Server, last_message, reply_on};
use crate::{PETS, Place, eventually};

const COUNT: &str = "SELECT count(*) FROM pets";

fn unending() -> String {
    let tables: String = (0..30).map(|number| format!(", pets p{number}")).collect();
    format!("SELECT max(concat(pets.name, p29.name)) AS unending FROM pets{tables}")
}

fn count_on(server: &Server) -> (u16, serde_json::Value) {
    let (status, reply) = server.post("/sql", json!({ "sql": COUNT }));
    (
        status,
        if status == 200 { reply["execution_result"]["rows"][0][0].clone() } else { reply["error"]["code"].clone() },
    )
}

#[test]
fn a_database_that_restarts_in_mid_query_is_reported_and_then_used_again() {
    for engine in [Engine::Postgres, Engine::MariaDb] {
        let (place, shop) = (Place::new(), Scratch::on_its_own_server(engine, PETS));
        let server = Server::start(&place, |command| command.args(["--db", &shop.address(), "--timeout", "600"]));
        let running = server.begin("/sql", &json!({ "sql": unending() }).to_string());
        eventually(|| shop.running("unending") == 1);
        shop.server().stop();
        let reply = reply_on(running);
        assert!(reply.starts_with("HTTP/1.1 503") && reply.contains("cannot read the database"), "{reply}");
        assert_eq!(
            server.post("/query", json!({ "question": "How many pets?" })).1["error"]["code"],
            "database_unavailable"
        );
        shop.server().resume();
        eventually(|| count_on(&server) == (200, json!(3)));
        assert_eq!(
            server.post("/query", json!({ "question": "How many pets are there?" })).1["execution_result"]["rows"],
            json!([[3]])
        );
        assert!(server.send("/history", &[], "").1.to_string().contains("unending"));
    }
}

#[test]
fn a_state_database_that_restarts_keeps_all_that_was_acknowledged() {
    let (place, state) = (Place::new(), Scratch::on_its_own_server(Engine::Postgres, "SELECT 1"));
    place.configure("embeddings = false");
    let server = Server::start(&place, |command| command.env("ROWCALL_STATE_URL", state.address()));
    let acknowledged = server.confirm_until(|| state.server().stop());
    assert_eq!(count_on(&server), (503, json!("state_unavailable")));
    state.server().resume();
    eventually(|| count_on(&server) == (200, json!(3)));
    server.assert_remembers(&acknowledged);
}

#[test]
fn a_server_does_without_a_dead_redis_and_uses_it_again_once_it_is_back() {
    let (place, redis) = (Place::new(), Redis::start());
    let server = Server::start(&place, |command| command.env("ROWCALL_USE_REDIS", "1").env("REDIS_URL", redis.url()));
    let learned_after_adding = |table: &str| {
        place.execute(&format!("CREATE TABLE {table} (name TEXT); INSERT INTO {table} VALUES ('one of the {table}')"));
        eventually(|| server.fetch("/schema", &[], "").1.contains(&format!("one of the {table}")));
        server.send("/schema", &[], "").1["notes"].to_string()
    };
    redis.stop();
    assert!(learned_after_adding("vets").contains("Redis was passed over"));
    redis.resume();
    assert!(learned_after_adding("kennels") == "[]" && redis.holds("one of the vets"));
}

#[test]
fn clients_that_stall_hold_up_nobody_and_are_dropped() {
    const LARGE: &str = "SELECT zeroblob(20000000)";
    let place = Place::new();
    place.configure("embeddings = false\nclient_timeout_seconds = 2");
    place.text(&["memory", "add", "--question", "What is large?", "--sql", LARGE]);
    let server = Server::start(&place, |command| command);
    let mut socket = server.socket(&[]).unwrap();
    (0..3).for_each(|_| socket.send(r#"{"question": "What is large?"}"#.into()).unwrap());
    let _unread = ["/sql", "/sql/csv"].map(|route| server.begin(route, &json!({ "sql": LARGE }).to_string()));
    let [_silent, _half_a_head, half_a_body] =
        ["", "POST /sql HTTP/1.1\r\n", "POST /sql HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9\r\n\r\n{"].map(
            |text| {
                let mut stream = TcpStream::connect(&server.address).unwrap();
                stream.write_all(text.as_bytes()).map(|()| stream).unwrap()
            },
        );
    assert_eq!(count_on(&server), (200, json!(3)));
    assert!(reply_on(half_a_body).starts_with("HTTP/1.1 408"));
    eventually(|| server.gauge("connections") == 1);
}

#[test]
fn on_sigterm_the_questions_in_flight_are_answered_and_no_other_is_taken() {
    let place = Place::new();
    place.configure("drain_seconds = 600");
    let mut server = Server::start(&place, |command| command.args(["--effort", "thorough"]));
    let question = r#"{"question": "How many pets are there?"}"#;
    let (mut idle, mut busy) = (server.socket(&[]).unwrap(), server.socket(&[]).unwrap());
    let by_rest = server.begin("/query", question);
    busy.send(question.into()).unwrap();
    eventually(|| server.gauge("queued_questions") == 2);
    server.signal("TERM");
    assert_eq!(last_message(&mut idle)["error"]["code"], "stopping");
    eventually(|| TcpStream::connect(&server.address).is_err());
    assert_eq!(last_message(&mut busy)["execution_result"]["rows"], json!([[3]]));
    assert!(reply_on(by_rest).contains(r#""rows":[[3]]"#));
    assert!(server.wait().success());
    assert!(!place.text(&["history"]).contains("unfinished"));
}

#[test]
fn what_outlasts_the_drain_is_told_so_and_stopped_in_the_database() {
    let (place, shop) = (Place::new(), Scratch::new(Engine::MariaDb, PETS));
    place.configure("drain_seconds = 0");
    let mut server = Server::start(&place, |command| command.args(["--db", &shop.address(), "--timeout", "600"]));
    let running = server.begin("/sql", &json!({ "sql": unending() }).to_string());
    eventually(|| shop.running("unending") == 1);
    server.signal("TERM");
    let reply = reply_on(running);
    assert!(reply.starts_with("HTTP/1.1 503") && reply.contains("stopping"), "{reply}");
    assert!(server.wait().success());
    eventually(|| shop.running("unending") == 0);
}

#[test]
fn mixed_load_from_32_clients_gives_only_answers_and_429s_and_leaves_nothing_open() {
    let (place, shop) = (Place::new(), Scratch::new(Engine::Postgres, PETS));
    place.configure("embeddings = false\ntimeout_seconds = 120");
    let report = place.json(&[
        "bench",
        "load",
        "--db",
        &shop.address(),
        "--seconds",
        "15",
        "--queue-length",
        "2",
        "--effort",
        "fast",
    ]);
    let figure = |name: &str| {
        report["figures"].as_array().unwrap().iter().find(|one| one["name"] == name).unwrap()["value"].as_f64()
    };
    for name in ["answers by the model", "other answers", "refused with 429", "hung up"] {
        assert!(figure(name) > Some(0.0), "{name}: {report}");
    }
    for name in ["anything else", "connections left open", "questions left in the queue"] {
        assert_eq!(figure(name), Some(0.0), "{name}: {report}");
    }
}
