//! A shop with seeded rows, kept both in a database and in memory.
//!
//! It has NULL references, a self-reference, a bridge, a table without a key, namesakes and a month without orders.

use jiff::civil::{DateTime, date};
use jiff::tz::Offset;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rowcall_planner::calendar::TimeUnit;
use rowcall_sql::TableId;
use rowcall_testing::Engine;

use crate::database::Database;
use crate::scalar::Cell;

const TABLES: [(&str, &str); 8] = [
    ("regions", "id INTEGER PRIMARY KEY, name VARCHAR(20)"),
    (
        "customers",
        "id INTEGER PRIMARY KEY, name VARCHAR(20), region_id INTEGER, referrer_id INTEGER, signed_up DATE,
         FOREIGN KEY (region_id) REFERENCES regions (id), FOREIGN KEY (referrer_id) REFERENCES customers (id)",
    ),
    (
        "orders",
        "id INTEGER PRIMARY KEY, customer_id INTEGER, status VARCHAR(20), total DECIMAL(10, 2), placed_at TIMESTAMP,
         shipped_on DATE, FOREIGN KEY (customer_id) REFERENCES customers (id)",
    ),
    ("products", "id INTEGER PRIMARY KEY, name VARCHAR(20), price DOUBLE PRECISION"),
    (
        "order_items",
        "id INTEGER PRIMARY KEY, order_id INTEGER, product_id INTEGER, quantity INTEGER,
         FOREIGN KEY (order_id) REFERENCES orders (id), FOREIGN KEY (product_id) REFERENCES products (id)",
    ),
    ("tags", "id INTEGER PRIMARY KEY, name VARCHAR(20)"),
    (
        "product_tags",
        "product_id INTEGER, tag_id INTEGER, PRIMARY KEY (product_id, tag_id),
         FOREIGN KEY (product_id) REFERENCES products (id), FOREIGN KEY (tag_id) REFERENCES tags (id)",
    ),
    ("payments", "order_id INTEGER, amount INTEGER, paid_ts BIGINT, FOREIGN KEY (order_id) REFERENCES orders (id)"),
];
pub const NAMES: [&str; 4] = ["ann", "bob", "cyd", "dee"];
pub const STATUSES: [&str; 3] = ["open", "paid", "void"];

pub struct Shop {
    pub database: Database,
    /// In the order of `TABLES`.
    rows: Vec<Vec<Vec<Cell>>>,
}

impl Shop {
    pub async fn create(engine: Engine) -> Self {
        let rows = generate_rows(&mut ChaCha8Rng::seed_from_u64(1));
        let mut script = String::new();
        for ((name, columns), rows) in TABLES.iter().zip(&rows) {
            let write_cell = |cell: &Cell| match cell {
                Cell::Null => "NULL".into(),
                Cell::Number(number) => number.to_string(),
                Cell::Time(time, _) if *name == "payments" => {
                    Offset::UTC.to_timestamp(*time).unwrap().as_second().to_string()
                }
                _ => format!("'{}'", cell.format_text()),
            };
            let rows: Vec<_> =
                rows.iter().map(|row| row.iter().map(write_cell).collect::<Vec<_>>().join(", ")).collect();
            script += &format!("CREATE TABLE {name} ({columns});");
            // DuckDB checks a self-reference only against the rows of earlier statements.
            script.extend(rows.iter().map(|row| format!("INSERT INTO {name} VALUES ({row});")));
        }
        Self { database: Database::create(engine, &script).await, rows }
    }

    pub fn get_rows(&self, table: TableId) -> &[Vec<Cell>] {
        &self.rows[TABLES.iter().position(|(name, _)| *name == self.database.schema.catalog[table].name).unwrap()]
    }
}

/// Mostly at the edges of days, months and years.
pub fn generate_time(random: &mut ChaCha8Rng) -> DateTime {
    let (year, month) = *[(2023, 1), (2023, 2), (2023, 12), (2024, 1), (2024, 2), (2024, 3), (2024, 5), (2024, 7)]
        .choose(random)
        .unwrap();
    let day = (*[1, 2, 15, 28, 30, 31].choose(random).unwrap()).min(date(year, month, 1).days_in_month());
    let (hour, minute, second) = *[(0, 0, 0), (9, 30, 0), (12, 0, 1), (23, 59, 59)].choose(random).unwrap();
    date(year, month, day).at(hour, minute, second, 0)
}

fn generate_rows(random: &mut ChaCha8Rng) -> Vec<Vec<Vec<Cell>>> {
    type Random = ChaCha8Rng;
    let number = |value: i32| Cell::Number(value.into());
    let up_to = |random: &mut Random, maximum: i32| number(random.random_range(1..=maximum));
    // Quarters add up exactly in floating point.
    let money = |random: &mut Random| Cell::Number(f64::from(random.random_range(0..40)) / 4.0);
    let text = |random: &mut Random, texts: &[&str]| Cell::Text((*texts.choose(random).unwrap()).into());
    let day = |random: &mut Random| Cell::Time(TimeUnit::Day.truncate(generate_time(random)), false);
    let time = |random: &mut Random| Cell::Time(generate_time(random), true);
    let mut generate = |count: i32, nullable: &[usize], create_row: &dyn Fn(&mut Random, i32) -> Vec<Cell>| {
        let create = |id| {
            let mut row = create_row(random, id);
            nullable.iter().filter(|_| random.random_bool(0.15)).for_each(|index| row[*index] = Cell::Null);
            row
        };
        (1..=count).map(create).collect::<Vec<_>>()
    };
    vec![
        generate(3, &[], &|_, id| vec![number(id), Cell::Text(NAMES[id as usize].into())]),
        generate(9, &[1, 2, 3], &|random, id| {
            let referrer = if id == 1 { Cell::Null } else { up_to(random, id - 1) };
            vec![number(id), text(random, &NAMES), up_to(random, 2), referrer, day(random)]
        }),
        generate(24, &[1, 2, 3, 4, 5], &|random, id| {
            vec![number(id), up_to(random, 7), text(random, &STATUSES), money(random), time(random), day(random)]
        }),
        generate(6, &[2], &|random, id| vec![number(id), text(random, &NAMES), money(random)]),
        generate(36, &[], &|random, id| vec![number(id), up_to(random, 20), up_to(random, 5), up_to(random, 6)]),
        generate(4, &[], &|_, id| vec![number(id), Cell::Text(NAMES[id as usize % 3].into())]),
        generate(8, &[], &|_, id| vec![number(1 + id / 3 + id / 7), number(1 + (id + id / 6) % 4)]),
        generate(28, &[0, 1], &|random, _| vec![up_to(random, 14), up_to(random, 3), time(random)]),
    ]
}
