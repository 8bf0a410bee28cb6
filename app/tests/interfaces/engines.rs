//! The commands, on each engine.

use rowcall_testing::{Engine, PASSWORD, Scratch, on_every_engine, postgres};
use serde_json::json;

use crate::Place;

on_every_engine!(a_question_is_answered_and_the_schema_shown);

const PETS: &str = "
    CREATE TABLE owner (id INT, name TEXT); INSERT INTO owner VALUES (1, 'Ann'), (2, 'Bo'), (3, 'Cy');
    CREATE TABLE pets (name TEXT, owner_id INT); INSERT INTO pets VALUES ('Rex', 1), ('Tom', 3), ('Kit', 2);";

async fn a_question_is_answered_and_the_schema_shown(engine: Engine) {
    let (place, scratch) = (Place::new(), Scratch::new(engine, PETS));
    let address = scratch.address();
    let on = |arguments: &[&'static str]| [arguments, &["--db", &address]].concat();
    assert_eq!(
        place.json(&on(&["ask", "How many pets are there?", "--tables", "pets"]))["execution_result"]["rows"],
        json!([[3]])
    );
    assert_eq!(place.json(&on(&["schema"]))["joins"][0]["on"], "pets.owner_id = owner.id");
    assert!(place.text(&on(&["schema", "--diagram"])).contains("t1 }o..|| t0 : \"owner_id\""));

    let starter = place.text(&on(&["schema", "--starter-mappings"])).replace("# - ", "- ");
    std::fs::write(place.path("starter.yaml"), starter).unwrap();
    let learned = place.json(&on(&["schema", "--mappings", "starter.yaml"]));
    assert_eq!((&learned["joins"][0]["evidence"], &learned["notes"]), (&json!("mappings"), &json!([])));
}

#[test]
fn the_password_file_and_the_pg_variables_are_honoured() {
    let (place, scratch) = (Place::new(), Scratch::new(Engine::Postgres, PETS));
    std::fs::write(place.path("pgpass"), format!("127.0.0.1:*:*:owner:{PASSWORD}\n")).unwrap();
    std::fs::set_permissions(place.path("pgpass"), std::os::unix::fs::PermissionsExt::from_mode(0o600)).unwrap();
    let mut command = place.command(&[
        "sql",
        "SELECT timestamptz '2024-01-31 00:00Z' AS t",
        "--db",
        "postgres://",
        "--format",
        "csv",
    ]);
    command.envs([
        ("PGHOST", "127.0.0.1"),
        ("PGUSER", "owner"),
        ("PGDATABASE", &scratch.name),
        ("PGTZ", "Europe/Oslo"),
    ]);
    let output =
        command.env("PGPORT", postgres().port().to_string()).env("PGPASSFILE", place.path("pgpass")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "t\n2024-01-31 01:00:00+01\n", "{output:?}");
}

#[test]
fn an_interrupted_command_stops_its_query_in_the_server() {
    let (place, scratch) = (Place::new(), Scratch::new(Engine::MariaDb, PETS));
    let tables: String = (0..30).map(|number| format!(", pets p{number}")).collect();
    let sql = format!("SELECT max(concat(pets.name, p29.name)) AS unending FROM pets{tables}");
    let mut child = place.command(&["sql", &sql, "--db", &scratch.address(), "--timeout", "600"]).spawn().unwrap();
    let comes_to = |count| (0..2000).any(|_| scratch.running("unending") == count);
    assert!(comes_to(1));
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert!(!child.wait().unwrap().success() && comes_to(0));
}

#[test]
fn redis_is_used_only_once_it_is_turned_on() {
    let (place, redis) = (Place::new(), rowcall_testing::Redis::start());
    for (switch, is_used) in [("", false), ("1", true)] {
        let mut command = place.command(&["ingest"]);
        assert!(
            command.env("REDIS_URL", redis.url()).env("ROWCALL_USE_REDIS", switch).output().unwrap().status.success()
        );
        assert_eq!(redis.holds("Rex"), is_used);
    }
}

#[test]
fn each_benchmark_gives_its_figures() {
    let place = Place::new();
    let script = place.text(&["bench", "script", "--tables", "3", "--rows", "40"]);
    let scratch = Scratch::new(Engine::Postgres, &script);
    for (arguments, name, least) in [
        (&["bench", "values", "--count", "2000"][..], "in the top 5", 95.0),
        (&["bench", "scale", "--values", "100", "--tables", "2"], "20 tables: time", 0.0),
        (
            &["bench", "schema", "--db", &scratch.address(), "--effort", "fast", "--schema-tokens", "300"],
            "columns",
            108.0,
        ),
    ] {
        let figures = place.json(arguments)["figures"].take();
        let figure = figures.as_array().unwrap().iter().find(|figure| figure["name"] == name).unwrap();
        assert!(figure["value"].as_f64().unwrap() >= least, "{figure}");
    }
}
