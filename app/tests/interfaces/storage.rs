//! A full disk, `kill -9` and files that are cut short.

use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use rowcall_testing::{SmallDisk, StandInHub};
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::server::Server;
use crate::{Place, eventually};

/// The stand-in serves another model's file under this name.
const FETCHED: &str = "qwen-coder-1.5b";
const TABLES: usize = 200;
const INGEST: [&str; 2] = ["ingest", "--no-model"];

fn hub(place: &Place) -> StandInHub {
    StandInHub {
        file: std::fs::read(place.text(&["model", "pull", "smollm2-135m"]).trim()).unwrap(),
        ..StandInHub::default()
    }
}

fn fetching(place: &Place, hub: &str, arguments: &[&str]) -> Command {
    let mut command = place.command(arguments);
    command.env("HF_ENDPOINT", hub).env("NO_PROXY", "127.0.0.1").env_remove("HF_TOKEN");
    command.env("ROWCALL_MODEL_CACHE", place.path("home/models")).env("LOCAL_MODEL_PATH", FETCHED);
    command
}

fn with_many_tables() -> Place {
    let (place, numbers) =
        (Place::new(), "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)");
    let table = |number| format!("CREATE TABLE t{number} AS {numbers} SELECT 'item {number} ' || i AS name FROM n;");
    place.execute(&format!("BEGIN; {} COMMIT", String::from_iter((1..TABLES).map(table))));
    place
}

fn assert_whole(ingested: &Value) {
    assert_eq!((&ingested["tables"], &ingested["values"]), (&json!(TABLES), &json!((TABLES - 1) * 1_000 + 3)));
}

fn files(place: &Place, part: &str) -> Vec<PathBuf> {
    let all = WalkDir::new(place.path("home")).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    all.map(|entry| entry.into_path()).filter(|path| path.to_string_lossy().contains(part)).collect()
}

fn length(path: &Path) -> u64 {
    path.metadata().map_or(0, |meta| meta.len())
}

fn cut(path: &Path, length: u64) {
    File::options().write(true).open(path).unwrap().set_len(length).unwrap();
}

fn complaint(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8_lossy(&output.stderr).lines().last().unwrap().into()
}

fn on_a_small_disk(mut place: Place) -> (Place, SmallDisk) {
    let disk = SmallDisk::over(&place.path("home"));
    place.launcher = disk.launcher(place.folder.path());
    (place, disk)
}

#[test]
#[ignore = "needs user namespaces; scripts/test runs it where it can"]
fn a_full_disk_stops_a_download_which_then_resumes() {
    let (place, disk) = on_a_small_disk(Place::new());
    let (address, hub) = hub(&place).serve();
    disk.fill(4 << 20);
    assert!(complaint(fetching(&place, &address, &["model", "pull"]).output().unwrap()).contains("No space left"));
    disk.make_room();
    assert!(fetching(&place, &address, &["model", "pull"]).output().unwrap().status.success());
    assert!(hub.lock().unwrap().requests.last().unwrap().contains("range: bytes=4"));
}

#[test]
#[ignore = "needs user namespaces; scripts/test runs it where it can"]
fn a_full_disk_stops_an_ingest_among_its_samples_or_in_its_index() {
    let (place, disk) = on_a_small_disk(with_many_tables());
    for bytes_left in [1 << 20, 10 << 20] {
        disk.fill(bytes_left);
        assert!(complaint(place.run(&INGEST)).contains("No space left"));
        disk.make_room();
    }
    let ingested = place.json(&INGEST);
    assert_whole(&ingested);
    assert_eq!(ingested["tables_read"], 0);
}

#[test]
#[ignore = "needs user namespaces; scripts/test runs it where it can"]
fn a_full_disk_refuses_a_state_write_and_keeps_the_others() {
    let (place, disk) = on_a_small_disk(Place::new());
    place.configure("embeddings = false");
    let server = Server::start(&place, |command| command.args(["--model", "smollm2-135m"]));
    let acknowledged = server.confirm_until(|| disk.fill(0));
    let confirm = || server.post("/memory", json!({ "question": "What now?", "sql": "SELECT 1" }));
    let (status, reply) = confirm();
    assert!(status == 503 && reply["error"]["message"].as_str().unwrap().contains("disk is full"), "{reply}");
    server.assert_remembers(&acknowledged);
    disk.make_room();
    assert_eq!(confirm().0, 200);
}

#[test]
fn a_download_that_is_killed_resumes() {
    let place = Place::new();
    let (address, hub) = StandInHub { stops_at: Some(70_000), stalls: true, ..hub(&place) }.serve();
    let mut child = fetching(&place, &address, &["model", "pull"]).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| files(&place, ".part").iter().any(|path| length(path) == 70_000));
    child.kill().and_then(|()| child.wait()).unwrap();
    hub.lock().unwrap().stops_at = None;
    let output = fetching(&place, &address, &["model", "pull"]).output().unwrap();
    let hub = hub.lock().unwrap();
    assert!(std::fs::read(String::from_utf8_lossy(&output.stdout).trim()).unwrap() == hub.file);
    assert!(hub.requests.last().unwrap().contains("range: bytes=70000-"));
}

#[test]
fn an_ingest_that_is_killed_among_its_samples_or_in_its_index_resumes_and_leaves_no_draft() {
    let place = with_many_tables();
    for (part, count) in [("/samples/", 10), ("draft", 1)] {
        let mut child = place.command(&INGEST).spawn().unwrap();
        eventually(|| files(&place, part).len() >= count);
        assert_eq!(child.kill().and_then(|()| child.wait()).unwrap().signal(), Some(9));
    }
    let ingested = place.json(&INGEST);
    assert_whole(&ingested);
    assert_eq!((&ingested["tables_read"], files(&place, "draft").len()), (&json!(0), 0));
}

#[test]
fn a_kill_among_state_writes_loses_none_that_was_acknowledged() {
    let place = Place::new();
    place.configure("embeddings = false");
    let acknowledged = Server::start(&place, |command| command).confirm_until_killed();
    Server::start(&place, |command| command).assert_remembers(&acknowledged);
}

#[test]
fn two_processes_may_ingest_at_once() {
    let place = with_many_tables();
    std::thread::scope(|scope| (0..2).for_each(|_| _ = scope.spawn(|| assert_whole(&place.json(&INGEST)))));
    assert_eq!(place.json(&INGEST)["tables_read"], 0);
}

#[test]
fn an_index_a_prefix_or_a_model_that_is_cut_short_is_made_again() {
    let place = Place::new();
    let (address, _hub) = hub(&place).serve();
    let ask = || {
        let question =
            ["ask", "How old is rex?", "--effort", "fast", "--no-memory", "--profile", "smollm2", "--format", "json"];
        let output = fetching(&place, &address, &question).output().unwrap();
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        assert_eq!(answer["matches"][0]["value"], "Rex");
        answer["sql"].as_str().unwrap().to_owned()
    };
    let first = ask();
    for part in ["/index", ".kv", ".gguf"] {
        let path = files(&place, part).pop().unwrap();
        let whole = length(&path);
        for left in [whole - 1, whole / 2, 0] {
            cut(&path, left);
            assert_eq!(ask(), first, "{part}, cut to {left}");
            // An index holds the time, in as few bytes as that takes.
            assert!(length(&path).abs_diff(whole) < 8, "{part}, cut to {left}");
        }
    }
}

#[test]
fn a_running_server_outlives_its_files_and_a_model_of_ones_own_is_named_and_left_alone() {
    let place = Place::new();
    let own = place.path("own.gguf");
    std::fs::copy(place.text(&["model", "pull"]).trim(), &own).unwrap();
    let server = Server::start(&place, |command| command.args(["--model", "own.gguf", "--profile", "smollm2"]));
    [files(&place, "/index"), files(&place, ".kv")].concat().iter().for_each(|path| cut(path, 0));
    cut(&own, 5 << 20);
    let answer = server.post("/query", json!({ "question": "How many pets are there?" })).1;
    assert_eq!(answer["execution_result"]["rows"], json!([[3]]), "{answer}");
    let message = complaint(place.run(&["ask", "How old is Rex?", "--model", "own.gguf"]));
    assert!(message.contains("own.gguf") && message.contains("incomplete") && length(&own) == 5 << 20, "{message}");
}
