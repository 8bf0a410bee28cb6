//! What each release stored must open whole in this one. The files in `tests/formats` never change.

use serde_json::Value;

use crate::Place;

/// A later version may add fields.
fn has_all_of(actual: &Value, stored: &Value) -> bool {
    match (actual, stored) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(name, field)| has_all_of(&actual[name], field))
        }
        (Value::Array(own), Value::Array(items)) => {
            own.len() == items.len() && own.iter().zip(items).all(|(own, item)| has_all_of(own, item))
        }
        _ => actual == stored,
    }
}

#[test]
fn the_state_of_format_1_opens_whole() {
    let place = Place::new();
    place.configure("memory_name = 'pets'\nembeddings = false");
    std::fs::create_dir(place.path("home")).unwrap();
    std::fs::write(place.path("home/state.sqlite"), include_bytes!("../formats/1/state.sqlite")).unwrap();
    let shown: Value = serde_json::from_str(include_str!("../formats/1/shown.json")).unwrap();
    for (command, stored) in shown.as_object().unwrap() {
        let output = place.run(&[Vec::from_iter(command.split(' ')), vec!["--format", "json"]].concat());
        let actual = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        assert!(has_all_of(&actual, stored), "{command}: {actual}");
    }

    assert_eq!(place.json(&["ask", "How old is Kit?"])["source"], "template");
    let waiting =
        shown["review list"].as_array().unwrap().iter().find(|one| one["status"] == "awaiting_approval").unwrap();
    place.text(&["review", "approve", waiting["id"].as_str().unwrap(), "--sql", waiting["sql"].as_str().unwrap()]);
    // No command shows these.
    let state = rusqlite::Connection::open(place.path("home/state.sqlite")).unwrap();
    let rest = "SELECT (SELECT count(*) FROM rejections), (SELECT sum(usd) FROM spending)";
    assert_eq!(state.query_row(rest, [], |row| Ok((row.get(0)?, row.get(1)?))), Ok((2, 0.25)));
}
