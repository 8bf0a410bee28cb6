//! What must hold of the repairer on any query, tried on seeded random ones.

use rowcall_testing::{QueryMaker, Shape};

use crate::repairs::repair_query;
use crate::{ZOO, learn};

/// With names that are nearly right, hidden, or in need of quotes.
const TABLES: [Shape; 6] = [
    ("keeper", "keeper_id keeper_name country sex"),
    ("pen", "pen_id zone_code keeper_id gate_code"),
    ("animal", "animal_id species weight born pen_id"),
    ("animal", "animal_id species weight born pen_id"),
    ("keepers", "keeper_id name Country"),
    ("load-log", "3pt_made \"order\""),
];
const LITERALS: [&str; 12] = [
    "1",
    "30",
    "2021",
    "0.5",
    "NULL",
    "'Wombat'",
    "'wombat'",
    "'Norway'",
    "\"Norway\"",
    "'NY'",
    "'2021-06-01'",
    "'名%'",
];
const FRAGMENTS: [&str; 12] =
    ["TOP 1", "YEAR(born)", "DISTINCT", "JOIN pen", "AS", "(", ")", ",", "'", "\"", "*", "é."];
const QUESTIONS: [&str; 4] = [
    "",
    "What is the average weight of each species?",
    "Which keeper_name from Norway has the heaviest wombat?",
    "What share of the animals was born in 2021, sorted by weight?",
];

#[tokio::test]
async fn the_compiler_never_panics_and_repairing_twice_is_repairing_once() {
    let ((zoo, _folder), mut maker) = (learn(ZOO).await, QueryMaker::new(&TABLES, &LITERALS));
    let mut repaired = 0;
    for (number, said) in QUESTIONS.iter().cycle().take(1_500).enumerate() {
        let sql = if number % 3 == 0 { maker.damaged(&FRAGMENTS) } else { maker.query() };
        let readings = repair_query(&zoo, said, &sql).await;
        assert!(!readings.is_empty(), "{sql}");
        for once in readings.iter().filter(|reading| reading.fault.is_none()) {
            let again = repair_query(&zoo, said, &once.sql).await;
            assert!(
                matches!(&again[..], [only] if only.sql == once.sql && only.repairs.is_empty()),
                "{sql}\n{once:#?}\n{again:#?}"
            );
            repaired += usize::from(!once.repairs.is_empty());
        }
    }
    assert!(repaired > 300, "{repaired}");
}
