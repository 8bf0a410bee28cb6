//! Made-up data. Names repeat their parts as real ones do, which is what makes a look-up among them hard.

use std::collections::HashSet;
use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const COLUMNS_OF_A_TABLE: usize = 36;
const MODULES: &str = "crm fin hr inv mfg ops pur sls svc whs mkt qa law it edu med ins tax fleet web";
const THINGS: &str = "account address agent asset batch branch budget campaign carrier claim contact contract course \
    customer delivery department device discount employee event expense invoice item lease licence loan machine \
    meeting order patient payment permit plan policy product project quote receipt refund region request route \
    shipment site store supplier survey task ticket vehicle";
const PARTS: &str = "detail history note status audit line summary approval";
const QUALITIES: &str = "first last gross net planned actual primary billing shipping local annual open";
const TEXTS: &str = "name title city country label category status type owner channel grade source";
const NUMBERS: &str = "amount price cost weight qty score rate balance tax margin hours limit";

pub(super) struct Names {
    pub random: ChaCha8Rng,
    given: Vec<String>,
    family: Vec<String>,
}

fn pick<'a>(random: &mut ChaCha8Rng, words: &'a str) -> &'a str {
    words.split_whitespace().collect::<Vec<_>>().choose(random).copied().unwrap_or_default()
}

fn word(random: &mut ChaCha8Rng, syllables: usize) -> String {
    const STARTS: [&str; 24] = [
        "b", "br", "c", "ch", "d", "f", "g", "h", "j", "k", "l", "l", "m", "m", "n", "p", "r", "r", "s", "sh", "st",
        "t", "v", "w",
    ];
    const VOWELS: [&str; 10] = ["a", "a", "e", "e", "i", "o", "o", "u", "ia", "ee"];
    const ENDS: [&str; 10] = ["", "", "", "", "n", "n", "r", "l", "s", "rd"];
    let parts =
        (0..syllables).flat_map(|_| [&STARTS[..], &VOWELS, &ENDS]).filter_map(|parts| parts.choose(random).copied());
    let mut word: String = parts.collect();
    word[..1].make_ascii_uppercase();
    word
}

impl Names {
    pub fn new(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut pool = |count: usize| (0..count).map(|index| word(&mut random, 2 + index % 3 / 2)).collect();
        Self { given: pool(2_000), family: pool(100_000), random }
    }

    /// People, firms, streets and places.
    pub fn distinct(&mut self, count: usize) -> Vec<String> {
        let (mut seen, mut values) = (HashSet::new(), Vec::new());
        while values.len() < count {
            // Cubed, so that a few names are far commoner than the rest.
            let [given, family] = [&self.given, &self.family]
                .map(|pool| &pool[(self.random.random::<f64>().powi(3) * pool.len() as f64) as usize]);
            let value = match self.random.random_range(0..10) {
                0..5 => format!("{given} {family}"),
                5..7 => format!(
                    "{family} {} {}",
                    pick(&mut self.random, "Trading Logistics Foods Systems Partners"),
                    pick(&mut self.random, "Ltd Inc GmbH")
                ),
                7..9 => format!(
                    "{} {family} {}",
                    self.random.random_range(1..400),
                    pick(&mut self.random, "Street Road Avenue")
                ),
                _ => word(&mut self.random, 3),
            };
            if seen.insert(xxhash_rust::xxh3::xxh3_64(value.as_bytes())) {
                values.push(value);
            }
        }
        values
    }
}

/// A script for SQLite, PostgreSQL or DuckDB: tables of 36 columns, with references and no foreign keys.
pub fn schema_script(tables: usize, rows: usize) -> String {
    let mut names = Names::new(0);
    let seeds = names.distinct(20 * rows).into_iter().zip(0..).map(|(text, number)| format!("({number}, '{text}')"));
    let mut script = format!(
        "CREATE TABLE seed (n INTEGER PRIMARY KEY, text TEXT);\nINSERT INTO seed VALUES {};\nANALYZE seed;\n",
        seeds.collect::<Vec<_>>().join(", ")
    );
    let (random, mut made) = (&mut names.random, Vec::<String>::new());
    while made.len() < tables {
        let part = if made.len() < 500 { String::new() } else { format!("_{}", pick(random, PARTS)) };
        let round = if made.len() < 5_000 { String::new() } else { format!("_{}", pick(random, THINGS)) };
        let name = format!("{}_{}{round}{part}", pick(random, MODULES), pick(random, THINGS));
        if made.contains(&name) {
            continue;
        }
        let mut columns = vec![(format!("{name}_id"), "INTEGER PRIMARY KEY", "n + 1".to_owned())];
        while columns.len() < COLUMNS_OF_A_TABLE {
            let lead = if random.random_bool(0.5) { pick(random, QUALITIES) } else { pick(random, THINGS) };
            let (step, spread) = (random.random_range(1..97), [5, 40, rows][random.random_range(0..3)]);
            let column = match (columns.len(), made.choose(random)) {
                (place @ 1..4, Some(target)) if place <= made.len() => {
                    (format!("{target}_id"), "INTEGER", format!("n * {step} % {rows} + 1"))
                }
                (place, _) if place % 6 == 0 => {
                    (format!("{lead}_dt"), "INTEGER", format!("20240101 + n % 12 * 100 + n * {step} % 28"))
                }
                (place, _) if place % 2 == 0 => {
                    (format!("{lead}_{}", pick(random, NUMBERS)), "NUMERIC", format!("n * {step} % 1000 * 0.25"))
                }
                _ => {
                    let text = format!(
                        "(SELECT text FROM seed AS s WHERE s.n = seed.n % {spread} + {})",
                        random.random_range(0..19 * rows)
                    );
                    (format!("{lead}_{}", pick(random, TEXTS)), "TEXT", text)
                }
            };
            if columns.iter().all(|(taken, ..)| *taken != column.0) {
                columns.push(column);
            }
        }
        let definitions: Vec<_> = columns.iter().map(|(name, kind, _)| format!("{name} {kind}")).collect();
        let values: Vec<_> = columns.into_iter().map(|(.., value)| value).collect();
        script += &format!("CREATE TABLE {name} ({});\n", definitions.join(", "));
        script += &format!("INSERT INTO {name} SELECT {} FROM seed WHERE n < {rows};\n", values.join(", "));
        made.push(name);
    }
    script + "DROP TABLE seed;\n"
}

fn write_sqlite(path: &Path, fill: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<()>) -> rusqlite::Result<()> {
    let connection = rusqlite::Connection::open(path)?;
    connection.execute_batch("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; BEGIN")?;
    fill(&connection)?;
    connection.execute_batch("COMMIT")
}

pub fn write_schema_database(path: &Path, tables: usize, rows: usize) -> rusqlite::Result<()> {
    write_sqlite(path, |connection| {
        schema_script(tables, rows).lines().try_for_each(|line| connection.execute_batch(line))
    })
}

/// Distinct values, in tables of a million rows.
pub fn write_values_database(path: &Path, values: usize) -> rusqlite::Result<()> {
    write_sqlite(path, |connection| {
        for (number, values) in Names::new(0).distinct(values).chunks(1_000_000).enumerate() {
            connection.execute_batch(&format!("CREATE TABLE party{number} (id INTEGER PRIMARY KEY, name TEXT)"))?;
            let mut insert = connection.prepare(&format!("INSERT INTO party{number} (name) VALUES (?)"))?;
            values.iter().try_for_each(|value| insert.execute([value]).map(drop))?;
        }
        Ok(())
    })
}
