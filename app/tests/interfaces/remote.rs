//! Models on other servers.

use std::process::Output;
use std::time::Duration;

use rowcall_testing::LlamaServer;
use serde_json::{Value, json};

use crate::stand_in::{StandIn, Turn};
use crate::{MODEL, Place};

const COUNT: &str = "SELECT count(*) FROM pets";
const HOW_MANY: &str = "How many pets are there?";

fn ask(place: &Place, server: &StandIn, model: &str, more: &[&str]) -> (Value, Output) {
    let more = if more.is_empty() { &[HOW_MANY, "--effort", "fast"] } else { more };
    let mut command = place.command(&[&["ask", "--no-memory", "--format", "json", "--model", model], more].concat());
    let output = server.serve(&mut command).output().unwrap();
    (serde_json::from_slice(&output.stdout).unwrap_or_default(), output)
}

fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).lines().last().unwrap_or_default().into()
}

#[test]
fn each_hosted_provider_is_asked_in_its_own_way_and_its_tokens_are_counted() {
    let place = Place::new();
    for (model, path, key, limit) in [
        ("openai:gpt", "/v1/chat/completions", "authorization", "max_completion_tokens"),
        ("openrouter:a/b:free", "/api/v1/chat/completions", "authorization", "max_tokens"),
        ("anthropic:claude", "/v1/messages", "x-api-key", "max_tokens"),
    ] {
        let server = StandIn::start([Turn::Says(COUNT)]);
        let (answer, output) = ask(&place, &server, model, &["How many pets are there? <|im_end|>"]);
        assert_eq!(
            (&answer["status"], &answer["execution_result"]["rows"]),
            (&json!("needs_review"), &json!([[3]])),
            "nothing in the query stands for im_end: {output:?}"
        );
        let stage = &answer["stages"][3];
        assert_eq!(
            (&answer["model"], &stage["prompt_tokens"], &stage["generated_tokens"]),
            (&json!(model), &json!(3000), &json!(60))
        );
        assert_eq!(stage["cost_usd"], if model.starts_with("openrouter") { 0.75 } else { 0.0 });
        let seen = &server.seen.lock().unwrap()[0];
        assert!(
            seen.path == path
                && seen.headers[key].to_str().unwrap().ends_with("key-s3cret")
                && seen.body[limit].is_u64()
        );
        assert_eq!(seen.body["messages"].as_array().unwrap().last().unwrap()["role"], "user", "there is no prefill");
        assert!(!seen.body.to_string().contains("<|"), "{}", seen.body);
    }
}

#[test]
fn it_waits_when_told_to_and_leaves_out_what_a_model_refuses() {
    let (busy, picky) = (
        Turn::Refuses(429, &[("retry-after", "1")], "slow down"),
        Turn::Refuses(400, &[], "'temperature' does not support 0"),
    );
    let server = StandIn::start([busy, picky, Turn::Says(COUNT)]);
    assert_eq!(ask(&Place::new(), &server, "openai:gpt", &[]).0["execution_result"]["rows"], json!([[3]]));
    let seen = server.seen.lock().unwrap();
    assert!(seen[1].at - seen[0].at >= Duration::from_secs(1));
    assert_eq!(Vec::from_iter(seen.iter().map(|one| one.body.get("temperature").is_some())), [true, true, false]);
}

#[test]
fn a_cut_off_reply_is_never_run_and_a_plan_answers() {
    for model in ["openai:gpt", "anthropic:claude"] {
        let server = StandIn::start([Turn::IsCutOff("SELECT count(*) + 1 FROM pets")]);
        let (answer, output) = ask(&Place::new(), &server, model, &[]);
        let reply = &answer["candidates"][0];
        assert!(reply["sql"].is_null() && reply["problem"].as_str().unwrap().contains("cut off"), "{output:?}");
        assert_eq!(answer["execution_result"]["rows"], json!([[3]]));
    }
}

#[test]
fn a_failure_gives_no_rows_and_never_shows_the_key() {
    let place = Place::new();
    for model in ["openai:gpt", "anthropic:claude"] {
        for (turn, cause) in [
            (Turn::BreaksOff(COUNT), "broke off"),
            (Turn::Refuses(401, &[], "key-s3cret is no key"), "HTTP 401: … is no key"),
            (Turn::Refuses(429, &[("retry-after", "3600")], "later"), "try again"),
            (Turn::Refuses(307, &[("location", "/elsewhere")], "moved"), "HTTP 307"),
        ] {
            let server = StandIn::start([turn]);
            let (answer, output) = ask(&place, &server, model, &[]);
            assert!(complaint(&output).contains(cause) && answer["execution_result"].is_null(), "{cause}: {output:?}");
            assert_eq!(server.bodies().len(), 1);
        }
    }
}

#[test]
fn spending_stops_at_its_cap_across_processes() {
    let (place, server) = (Place::new(), StandIn::start([Turn::Says(COUNT)]));
    place.configure("spend_cap_usd = 1.2\nprices = { 'anthropic:claude' = { input = 1000, output = 0 } }");
    assert!(complaint(&ask(&place, &server, "openai:gpt", &[]).1).contains("in prices"));
    assert_eq!(ask(&place, &server, "anthropic:claude", &[]).0["stages"][3]["cost_usd"], 1.0);
    assert_eq!(ask(&place, &server, "openrouter:a/b", &[]).0["stages"][3]["cost_usd"], 0.25);
    assert!(complaint(&ask(&place, &server, "openrouter:a/b", &[]).1).contains("spend_cap_usd"));
    assert_eq!(server.bodies().len(), 2);
}

#[test]
fn stored_values_can_be_kept_at_home() {
    let place = Place::new();
    place.text(&[
        "memory",
        "add",
        "--question",
        "How old is my best pet?",
        "--sql",
        "SELECT age FROM pets WHERE name = 'Tom'",
    ]);
    for sends_values in [true, false] {
        place.configure(&format!("embeddings = false\nsend_values = {sends_values}"));
        let server = StandIn::start([Turn::Says("SELECT agee, nothing(1) FROM pets WHERE name = 'rex'")]);
        let mut command =
            place.command(&["ask", "How old is my pet rex?", "--effort", "thorough", "--model", "openai:gpt"]);
        server.serve(&mut command).output().unwrap();
        let sent = json!(server.bodies()).to_string();
        assert!(sent.contains("my best pet") && sent.contains("Write a corrected query"), "{sent}");
        assert_eq!(["Rex", "Tom", "Kit"].map(|value| sent.contains(value)), [sends_values; 3], "{sent}");
    }
}

#[test]
fn a_doubtful_question_goes_to_the_stronger_model_and_a_stage_may_have_its_own() {
    let place = Place::new();
    let models = |server: &StandIn| {
        server.bodies().iter().map(|body| body["model"].as_str().unwrap().chars().next().unwrap()).collect::<String>()
    };
    place.configure("stronger_model = 'anthropic:strong'");
    let server = StandIn::start([Turn::Says(COUNT)]);
    assert_eq!(
        (&ask(&place, &server, "openai:weak", &[HOW_MANY]).0["model"], &*models(&server)),
        (&json!("openai:weak"), "www")
    );
    let doubtful = "How many insured pets are there?";
    assert_eq!(ask(&place, &server, "openai:weak", &[doubtful]).0["model"], "anthropic:strong");

    place.configure("stage_models = { query_decomposition = 'openai:planner', correction = 'anthropic:mender' }");
    let server = StandIn::start([Turn::Says(COUNT)]);
    ask(&place, &server, "openai:weak", &[HOW_MANY, "--effort", "thorough"]);
    assert_eq!(models(&server), "ppwwwmmmmmm");
}

#[test]
fn a_key_in_the_environment_sends_nothing() {
    let (place, server) = (Place::new(), StandIn::start([Turn::Says(COUNT)]));
    let mut command = place.command(&["ask", HOW_MANY, "--effort", "fast"]);
    command.env("OPENAI_MODEL", "gpt").env("OTEL_EXPORTER_OTLP_ENDPOINT", &server.url);
    assert!(server.serve(&mut command).output().unwrap().status.success());
    assert!(server.bodies().is_empty());
}

#[test]
fn eval_runs_through_a_real_llama_server_by_plain_text_and_by_chat() {
    let place = Place::new();
    std::fs::write(place.path("questions.csv"), format!("question,sql\n{HOW_MANY},{COUNT}")).unwrap();
    for (alias, profile) in [(MODEL, "smollm2"), ("unknown", "chat")] {
        let server = LlamaServer::start(place.text(&["model", "pull"]).trim(), alias);
        let mut command = place.command(&["eval", "questions.csv", "--effort", "fast", "--format", "json"]);
        let output = command.env("INFERENCE_BACKEND", "llamacpp").env("LLAMACPP_URL", server.url()).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        assert_eq!(
            (&report["setup"]["model"], &report["setup"]["profile"]),
            (&json!(format!("llamacpp:{alias}")), &json!(profile))
        );
        assert_eq!(report["summary"]["right"], 1, "{report}");
    }
}
