//! Each stated limit, from one side and from the other.

use std::net::TcpStream;

use serde_json::json;

use crate::server::{Server, last_message, reply_on};
use crate::{ENDLESS, Place, eventually};

#[test]
fn input_past_a_limit_is_refused_with_the_limit() {
    let place = Place::new();
    let server = Server::start(&place, |command| command.args(["--timeout", "60"]));
    let sql = |sql: String| ("/sql", json!({ "sql": sql }));
    let nested = |depth| sql(format!("SELECT {}1{}", "(".repeat(depth), ")".repeat(depth)));
    let long = |bytes| sql(format!("SELECT length('{}')", "x".repeat(bytes)));
    for (route, body) in [nested(50), long(1_000_000), sql("SELECT length(zeroblob(60000000))".into())] {
        assert_eq!(server.post(route, body).0, 200);
    }
    for ((route, body), status, limit) in [
        (("/query", json!({ "question": "x".repeat(4_001) })), 400, "4000 characters"),
        (("/query", json!({ "question": "Why?", "tables": vec!["pets"; 1_001] })), 400, "1000 tables"),
        (nested(100_000), 413, "levels of nesting"),
        (long(1 << 20), 413, "1 MiB"),
        (long(2 << 20), 413, "2 MiB"),
        (long(30 << 20), 413, "2 MiB"),
        (("/mcp", json!("x".repeat(3 << 20))), 413, "2 MiB"),
        (sql("SELECT zeroblob(70000000)".into()), 413, "64 MiB"),
        (sql(format!("SELECT {}", ["hex(zeroblob(30000000 + id))"; 100].join(", ")) + " FROM pets"), 400, "1 GiB"),
    ] {
        let (actual, reply) = server.post(route, body);
        assert!(actual == status && reply["error"]["message"].as_str().unwrap().contains(limit), "{limit}: {reply}");
    }

    let mut socket = server.socket(&[]).unwrap();
    for bytes in [300 << 10, (2 << 20) + 1] {
        // The server may stop reading before the larger one is all sent.
        let _ = socket.send("x".repeat(bytes).into());
        assert_eq!(last_message(&mut socket)["error"]["code"], "too_large");
    }
    assert!(socket.read().unwrap().is_close());
}

#[test]
fn a_full_queue_refuses_at_once_and_empties_when_its_clients_leave() {
    let place = Place::new();
    place.configure("embeddings = false\nclient_timeout_seconds = 600\ntimeout_seconds = 600");
    place.text(&["memory", "add", "--question", "Is it up?", "--sql", "SELECT 1"]);
    let server = Server::start(&place, |command| command.args(["--queue-length", "1", "--effort", "thorough"]));
    let ask = |question: &str| server.post("/query", json!({ "question": question }));
    let waiting = server.begin("/query", r#"{"question": "Which pets are older than the average, and by how much?"}"#);
    eventually(|| server.gauge("queued_questions") == 1);
    assert_eq!((ask("How many pets are there?").0, ask("Is it up?").0), (429, 200), "memory needs no place");
    drop(waiting);
    eventually(|| server.gauge("queued_questions") == 0);

    let endless = json!({ "sql": format!("{ENDLESS} SELECT count(*) FROM n") }).to_string();
    let statements: Vec<_> = (0..64).map(|_| server.begin("/sql", &endless)).collect();
    eventually(|| server.fetch("/history?limit=100", &[], "").1.matches("RECURSIVE").count() == 64);
    assert_eq!(server.post("/sql", json!({ "sql": "SELECT 1" })).0, 429);
    drop(statements);
    eventually(|| server.gauge("connections") == 1);

    let idle: Vec<_> = (0..512).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    eventually(|| reply_on(server.begin("/sql", "{}")).contains("retry-after: 1"));
    drop(idle);
    eventually(|| server.post("/sql", json!({ "sql": "SELECT 1" })).0 == 200);
}

#[test]
fn large_replies_that_nobody_reads_take_only_so_much_memory() {
    let place = Place::new();
    place.configure("client_timeout_seconds = 600\ntimeout_seconds = 600");
    let server = Server::start(&place, |command| command.args(["--model", "smollm2-135m"]));
    let large = json!({ "sql": "SELECT hex(zeroblob(30000000)) FROM pets" }).to_string();
    let begin = || {
        let (stream, mut start) = (server.begin("/sql", &large), [0; 12]);
        stream.peek(&mut start).unwrap();
        (start.ends_with(b"200"), stream)
    };
    let unread = [begin(), begin(), begin()];
    assert!(unread[0].0 && unread[1].0);
    assert!(reply_on(begin().1).contains("too many large results"));
    assert_eq!(server.post("/sql", json!({ "sql": "SELECT 1" })).0, 200);
    drop(unread);
    eventually(|| begin().0);
}
