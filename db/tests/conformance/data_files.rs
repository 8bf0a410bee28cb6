use rowcall_db::connect;
use rowcall_testing::{Engine, Scratch};
use serde_json::json;

use crate::Opened;

const CLEAN: &str = "name,pay,zip\nZoë,1.5,01234\n\"Bo, Jr\",20.25,99999\n";

#[tokio::test]
#[cfg_attr(not(feature = "duckdb"), ignore = "needs --features duckdb")]
async fn a_csv_file_as_people_save_it_reads_as_the_clean_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Pay [2024].csv");
    for text in [
        CLEAN.into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        "name;pay;zip\nZoë;1.5;01234\nBo, Jr;20.25;99999".into(),
        "name;pay;zip\nZoë;1,5;01234\nBo, Jr;20,25;99999\n".into(),
        "name, pay, zip,\nZoë, $1.50, 01234,\n\"Bo, Jr\", $20.25, 99999,\n,,,\n".into(),
        format!("{CLEAN}Total,21.75,\n"),
        format!("Pay report\n{CLEAN}"),
        format!("Pay report,,\n,,\n{CLEAN}\n"),
    ] {
        std::fs::write(&path, &text).unwrap();
        let db = Opened::at(path.to_str().unwrap()).await;
        let rows = db.rows("SELECT * FROM \"Pay [2024]\"").await;
        assert_eq!(rows, json!([["Zoë", 1.5, "01234"], ["Bo, Jr", 20.25, "99999"]]), "{text}");
    }
    std::fs::write(&path, b"name,pay\nZo\xeb,1\n").unwrap();
    assert!(connect(path.to_str().unwrap()).await.err().unwrap().to_string().contains("not UTF-8"));
}

#[tokio::test]
#[cfg_attr(not(feature = "duckdb"), ignore = "needs --features duckdb")]
async fn a_folder_gives_a_table_for_each_file_and_follows_changes() {
    let scratch = Scratch::new(Engine::DuckDb, "");
    let folder = scratch.path("");
    let (write, place) = (|name, text: &[u8]| std::fs::write(folder.join(name), text).unwrap(), folder.display());
    scratch.execute(&format!(
        "COPY (SELECT 1 AS id) TO '{place}/one.parquet';
         COPY (SELECT range AS id, range % 2 AS half FROM range(4)) TO '{place}/parts' (FORMAT parquet, PARTITION_BY half)"
    ));
    write("days.csv", b"day\n01/02/2024\n03/04/2024\n");
    write("bad.csv", b"name\nZo\xeb\n");
    ["days.xlsx", "plan.xlsx"].into_iter().for_each(|name| write(name, b"PK"));
    let db = Opened::at(folder.to_str().unwrap()).await;
    assert_eq!(db.table_names(), ["days", "one", "parts"]);
    assert_eq!(Vec::from_iter(db.catalog.left_out.iter().map(|(table, _)| &table.name)), ["bad", "plan"]);
    assert!(db.catalog.notes[0].contains("day first or month first"));
    assert_eq!(
        db.rows("SELECT sum(parts.id), min(day) FROM parts, one, days WHERE half = 1").await,
        json!([[8, "01/02/2024"]])
    );

    write("days.csv", b"day\n31/01/2024\n");
    assert_eq!(db.rows("SELECT day FROM days").await, json!([["2024-01-31"]]));
}

#[tokio::test]
#[cfg(not(feature = "duckdb"))]
async fn a_build_without_duckdb_names_the_flag() {
    let folder = tempfile::tempdir().unwrap();
    assert!(connect(folder.path().to_str().unwrap()).await.err().unwrap().to_string().contains("--features duckdb"));
}
