//! Seeded random values, from a database through JSON and CSV and back.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rusqlite::types::Value as Stored;
use serde_json::Value;

use crate::Place;

const PIECES: [&str; 24] = [
    "a",
    "NULL",
    "5",
    "-5",
    "1e3",
    ",",
    ";",
    "\"",
    "'",
    "\n",
    "\r",
    "\r\n",
    "\t",
    " ",
    "=",
    "+",
    "@",
    "\\",
    "\0",
    "\u{1b}[0m",
    "\u{202e}",
    "\u{feff}",
    "名",
    "🦀",
];

fn random_value(random: &mut ChaCha8Rng) -> Stored {
    match random.random_range(0..10) {
        0 => Stored::Null,
        1 => Stored::Integer(*[i64::MIN, i64::MAX, 1 << 53, (1 << 53) - 1, 0].choose(random).unwrap()),
        2 => Stored::Integer(random.random::<i64>() >> random.random_range(0..64)),
        3 => Stored::Real(*[f64::INFINITY, f64::MIN, 5e-324, 0.1 + 0.2, 3.0].choose(random).unwrap()),
        4 => Stored::Real(Some(f64::from_bits(random.random())).filter(|number| !number.is_nan()).unwrap_or_default()),
        5 => Stored::Blob((0..random.random_range(0..5)).map(|_| random.random()).collect()),
        _ => Stored::Text((0..random.random_range(0..5)).map(|_| *PIECES.choose(random).unwrap()).collect()),
    }
}

fn is_spelt(value: &Stored, text: &str) -> bool {
    match value {
        Stored::Null => text.is_empty(),
        Stored::Integer(number) => text.parse() == Ok(*number),
        Stored::Real(number) => text.parse() == Ok(*number),
        Stored::Text(own) => own == text,
        Stored::Blob(bytes) => {
            text.strip_prefix("\\x") == Some(&String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}"))))
        }
    }
}

fn is_a_formula(text: &str) -> bool {
    (text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']))
        && !(text.starts_with('-') && text.parse::<f64>().is_ok())
}

#[test]
fn every_value_survives_json_and_csv() {
    let (place, mut random) = (Place::new(), ChaCha8Rng::seed_from_u64(0));
    let values: Vec<_> = (0..5_000).map(|_| random_value(&mut random)).collect();
    let database = rusqlite::Connection::open(place.path("pets.db")).unwrap();
    database.execute_batch("BEGIN; CREATE TABLE things (thing)").unwrap();
    values.iter().for_each(|value| _ = database.execute("INSERT INTO things VALUES (?)", [value]).unwrap());
    database.execute_batch("COMMIT").unwrap();
    let sql = "SELECT thing, rowid FROM things ORDER BY rowid";
    let rows = place.json(&["sql", sql, "--max-rows", "5000"])["execution_result"]["rows"].take();
    let text = place.text(&["sql", sql, "--format", "csv"]);
    let records: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!((rows.as_array().unwrap().len(), records.len()), (values.len(), values.len()));

    for ((value, row), record) in values.iter().zip(rows.as_array().unwrap()).zip(records) {
        let in_json = match (value, &row[0]) {
            (Stored::Null, cell) => cell.is_null(),
            // As JavaScript reads it.
            (Stored::Integer(own), Value::Number(number)) => number.as_f64().unwrap() as i128 == i128::from(*own),
            (Stored::Real(own), Value::Number(number)) => number.as_f64() == Some(*own),
            (_, cell) => cell.as_str().is_some_and(|text| is_spelt(value, text)),
        };
        assert!(in_json, "{value:?} became {row}");
        let (cell, is_bare) = (&record[0], text[record.position().unwrap().byte() as usize..].starts_with(','));
        let unguarded =
            cell.strip_prefix('\'').filter(|rest| is_a_formula(rest.trim_start_matches('\''))).unwrap_or(cell);
        assert!(
            is_spelt(value, unguarded) && !is_a_formula(cell) && is_bare == (*value == Stored::Null),
            "{value:?} became {cell:?}"
        );
    }
}
