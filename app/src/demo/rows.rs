//! The demo's rows, the same for the same seed. Every name is made up.

use jiff::ToSpan;
use jiff::civil::{Date, date};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rusqlite::{Connection, Result, params};

const CUSTOMERS: u32 = 240;
/// The newest customers have not ordered yet.
const CUSTOMERS_WITH_ORDERS: u32 = 225;
const ORDERS: u32 = 1200;

const REGIONS: [(&str, &str, [&str; 3]); 4] = [
    ("R1", "North", ["Leeds", "Manchester", "Newcastle"]),
    ("R2", "Midlands", ["Birmingham", "Leicester", "Nottingham"]),
    ("R3", "South", ["London", "Bristol", "Southampton"]),
    ("R4", "Scotland", ["Glasgow", "Edinburgh", "Aberdeen"]),
];
const REPS: [&str; 8] = ["A. Alder", "B. Birch", "C. Cedar", "E. Elm", "H. Hazel", "L. Larch", "R. Rowan", "W. Willow"];
const FIRM_NAMES: [&str; 24] = [
    "Abbey", "Anchor", "Beacon", "Bridge", "Castle", "Crown", "Dale", "Eagle", "Falcon", "Forge", "Granite", "Harbour",
    "Heath", "Kestrel", "Lantern", "Meadow", "Oakfield", "Orchard", "Quarry", "Ridge", "Summit", "Thistle", "Vale",
    "Wharf",
];
const TRADES: [&str; 10] =
    ["Builders", "Joinery", "Roofing", "Interiors", "Homes", "Supplies", "Fitters", "Estates", "Workshop", "Trading"];
const MATERIALS: [&str; 3] = ["Brass", "Steel", "Copper"];
const CATEGORIES: [(&str, [&str; 4]); 4] = [
    ("Fasteners", ["Screw", "Bolt", "Rivet", "Washer"]),
    ("Plumbing", ["Pipe", "Valve", "Tap", "Elbow"]),
    ("Door Fittings", ["Hinge", "Handle", "Latch", "Lock"]),
    ("Hand Tools", ["Hammer", "Chisel", "Clamp", "Spanner"]),
];

pub(super) fn fill(db: &Connection, seed: u64) -> Result<()> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    for (code, name, _) in REGIONS {
        db.execute("INSERT INTO rgn_lkp VALUES (?, ?)", [code, name])?;
    }
    for (name, (region, ..)) in REPS.iter().zip(REGIONS.iter().cycle()) {
        let hired = day_after(date(2012, 1, 1), 3600, random).to_string();
        db.execute("INSERT INTO sls_rep VALUES (NULL, ?, ?, ?)", params![name, region, hired])?;
    }
    customers(db, random)?;
    let prices = items(db, random)?;
    (0..ORDERS).try_for_each(|number| order(db, 50_001 + number, &prices, random))
}

fn customers(db: &Connection, random: &mut ChaCha8Rng) -> Result<()> {
    let names = TRADES.iter().flat_map(|trade| FIRM_NAMES.map(|firm| format!("{firm} {trade}")));
    for (id, name) in (1..=CUSTOMERS).zip(names) {
        let (region, _, cities) = pick(&REGIONS, random);
        let segment = pick(&["RETAIL", "RETAIL", "SMB", "SMB", "SMB", "CORP"], random);
        let limit = random.random_range(2..40) * if segment == "CORP" { 2500 } else { 500 };
        let active = if random.random_bool(0.88) { "Y" } else { "N" };
        let row =
            params![1000 + id, name, segment, pick(&cities, random), region, limit, active, format!("DEMO-{id:06}")];
        db.execute("INSERT INTO cust_mstr VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)?;
    }
    db.execute_batch("INSERT INTO cust_mstr_bak_2019 SELECT cust_id, cust_nm, cust_seg_cd FROM cust_mstr LIMIT 150")
}

/// Returns each item's price in pence.
fn items(db: &Connection, random: &mut ChaCha8Rng) -> Result<Vec<u32>> {
    let mut prices = Vec::new();
    for (category, things) in CATEGORIES {
        for name in things.iter().flat_map(|thing| MATERIALS.map(|material| format!("{material} {thing}"))) {
            let price = random.random_range(150..9000);
            prices.push(price);
            let row = params![name, category, pounds(price), random.random_range(0..600)];
            db.execute("INSERT INTO itm_mstr VALUES (NULL, ?, ?, ?, ?)", row)?;
        }
    }
    Ok(prices)
}

fn order(db: &Connection, id: u32, prices: &[u32], random: &mut ChaCha8Rng) -> Result<()> {
    let mut total = 0;
    for line in 1..=random.random_range(1..=4) {
        let (item, quantity) = (random.random_range(0..prices.len() as u32), random.random_range(1..=40));
        let amount = prices[item as usize] * quantity;
        total += amount;
        db.execute(
            "INSERT INTO ord_dtl VALUES (?, ?, ?, ?, ?)",
            params![id, line, item + 1, quantity, pounds(amount)],
        )?;
    }
    let placed = day_after(date(2023, 1, 1), 1095, random);
    let status = pick(&["S", "S", "S", "S", "S", "S", "S", "O", "O", "X"], random);
    let (customer, rep) =
        (1000 + random.random_range(1..=CUSTOMERS_WITH_ORDERS), random.random_range(1..=REPS.len() as u32));
    db.execute(
        "INSERT INTO ord_hdr VALUES (?, ?, ?, ?, ?, ?)",
        params![id, customer, rep, placed.to_string(), status, pounds(total)],
    )?;
    if status == "S" && random.random_bool(0.9) {
        let (paid, method) =
            (day_after(placed, 45, random).to_string(), pick(&["BT", "BT", "BT", "CC", "CC", "CHK"], random));
        db.execute("INSERT INTO pymt_txn VALUES (NULL, ?, ?, ?, ?)", params![id, paid, method, pounds(total)])?;
    }
    Ok(())
}

fn pick<T: Copy>(choices: &[T], random: &mut ChaCha8Rng) -> T {
    choices[random.random_range(0..choices.len() as u32) as usize]
}

fn day_after(start: Date, within_days: i32, random: &mut ChaCha8Rng) -> Date {
    start.saturating_add(random.random_range(0..within_days).days())
}

fn pounds(pence: u32) -> f64 {
    f64::from(pence) / 100.0
}
