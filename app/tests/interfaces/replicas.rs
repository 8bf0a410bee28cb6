//! Two servers with nothing in common but PostgreSQL, Redis and a pool of model servers.

use rowcall_testing::{Engine, LlamaServer, Redis, Scratch};
use serde_json::json;

use crate::server::Server;
use crate::{MODEL, PETS, Place};

#[test]
fn replicas_share_memory_reviews_and_models_and_killing_one_loses_nothing() {
    let (place, redis) = (Place::new(), Redis::start());
    let (shop, state) = (Scratch::new(Engine::Postgres, PETS), Scratch::new(Engine::Postgres, "SELECT 1"));
    let model = place.text(&["model", "pull"]);
    let [first_model, second_model] = [(); 2].map(|()| LlamaServer::start(model.trim(), MODEL));
    let pool = format!("{}, {}", first_model.url(), second_model.url());
    place.configure("embeddings = false\neffort = 'fast'\nuse_redis = true");
    let replica = |home: &str| {
        Server::start(&place, |command| {
            command
                .env("ROWCALL_HOME", place.path(home))
                .env("DATABASE_URL", shop.address())
                .env("REDIS_URL", redis.url());
            command
                .env("ROWCALL_STATE_URL", state.address())
                .env("INFERENCE_BACKEND", "llamacpp")
                .env("LLAMACPP_URL", &pool)
        })
    };
    let (one, other) = (replica("one"), replica("other"));
    assert!(redis.holds("Rex") && !place.path("one/state.sqlite").exists());

    let ask = |server: &Server, question: &str| server.post("/query", json!({ "question": question })).1;
    assert_eq!(other.send("/memory", &[], "").1["examples"], json!([]));
    one.post("/memory", json!({ "question": "How old is Rex?", "sql": "SELECT age FROM pets WHERE name = 'Rex'" }));
    let answer = ask(&other, "How old is Tom?");
    assert_eq!((&answer["source"], &answer["execution_result"]["rows"]), (&json!("template"), &json!([[9]])));

    let waiting = one.post("/query", json!({ "question": "How many pets are there?", "review": true })).1;
    let step = |name: &str| format!("/query/{}/{name}", waiting["id"].as_str().unwrap());
    let acknowledged = one.confirm_until_killed();
    other.assert_remembers(&acknowledged);
    let approved = other.post(&step("approve"), json!({ "sql": waiting["sql"] })).1;
    assert_eq!(approved["execution_result"]["rows"], json!([[3]]), "{approved}");
    assert_eq!(other.post(&step("feedback"), json!({ "verdict": "right" })).0, 200);
    assert_eq!(ask(&replica("new"), "How many pets are there?")["source"], "confirmed");

    drop(first_model);
    let answer = ask(&other, "What is the highest age?");
    assert_eq!(answer["source"], "model", "the other model server takes over: {answer}");
    drop(second_model);
    assert_eq!(ask(&other, "What is the lowest age?")["error"]["code"], "model_unavailable");
}

#[test]
fn the_users_database_is_never_taken_for_the_state() {
    let (place, shop) = (Place::new(), Scratch::new(Engine::Postgres, PETS));
    for (address, cause) in
        [(shop.address(), "has other tables"), (shop.address().replace("owner", "nobody"), "authentication failed")]
    {
        let output = place.command(&["sql", "SELECT 1"]).env("ROWCALL_STATE_URL", address).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause) && !message.contains("s3cr"), "{message}");
    }
    assert_eq!(shop.execute("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), "1");
}
