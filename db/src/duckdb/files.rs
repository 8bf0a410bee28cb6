//! CSV and Parquet files as tables.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use duckdb::Connection;
use rowcall_sql::dialect::DUCKDB;

use super::{csv, first_line};
use crate::address::{DATA_FILE_ENDINGS, is_data_file};
use crate::embedded::file_version;

#[derive(Clone)]
pub(super) struct DataFile {
    pub table: String,
    /// Several for a folder of Parquet parts.
    paths: Vec<PathBuf>,
    pub version: u64,
    /// What to select from, or why it cannot be read.
    pub reader: Result<String, String>,
    pub notes: Vec<String>,
}

impl DataFile {
    /// DuckDB checks both the pattern that it is given and the file that it finds.
    pub fn allowed_paths(&self) -> impl Iterator<Item = String> {
        self.paths.iter().flat_map(|path| [path.to_string_lossy().into_owned(), as_pattern(path)])
    }
}

pub(super) fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let ending = DATA_FILE_ENDINGS.iter().find(|ending| name.to_ascii_lowercase().ends_with(**ending));
    let stem = ending.map_or_else(
        || path.file_stem().unwrap_or_default().to_string_lossy(),
        |ending| name[..name.len() - ending.len()].into(),
    );
    stem.into_owned()
}

/// Each file is a table, and so is each folder of Parquet parts.
pub(super) fn list(path: &Path) -> Vec<DataFile> {
    let mut taken = HashSet::new();
    let table = |entry: PathBuf| {
        let paths = if entry.is_dir() {
            parquet_parts(&entry)
        } else {
            Vec::from_iter((is_data_file(&entry) || is_lone_workbook(&entry)).then(|| entry.clone()))
        };
        paths.first()?;
        let whole_name = entry.file_name()?.to_string_lossy().into_owned();
        let table = [stem(&entry), whole_name].into_iter().find(|name| taken.insert(name.to_lowercase()))?;
        let named = xxhash_rust::xxh3::xxh3_64(table.as_bytes());
        let version = paths.iter().fold(named, |all, path| all.rotate_left(7) ^ file_version(path, ""));
        Some(DataFile { table, paths, version, reader: Err(String::new()), notes: Vec::new() })
    };
    (if path.is_dir() { entries(path) } else { vec![path.to_owned()] }).into_iter().filter_map(table).collect()
}

/// Makes a view of each file that can be read. What was found of `known` files is used again.
pub(super) fn attach(connection: &Connection, path: &Path, known: &[DataFile]) -> Vec<DataFile> {
    let attach = |new: DataFile| {
        let old = known.iter().find(|old| old.version == new.version).cloned();
        let mut file = old.unwrap_or_else(|| examine(connection, new));
        file.reader = file.reader.and_then(|reader| {
            let view = format!("CREATE VIEW {} AS SELECT * FROM {reader}", DUCKDB.quoted(&file.table));
            connection.execute_batch(&view).map(|()| reader).map_err(first_line)
        });
        file
    };
    list(path).into_iter().map(attach).collect()
}

/// Listed only so that a note can say what to do with it.
fn is_lone_workbook(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    ["xlsx", "xls", "ods"].iter().any(|known| ending == *known) && !path.with_extension("csv").exists()
}

fn examine(connection: &Connection, file: DataFile) -> DataFile {
    if is_lone_workbook(&file.paths[0]) {
        return DataFile { reader: Err("it is a spreadsheet; save each sheet as CSV UTF-8".into()), ..file };
    }
    let paths: Vec<_> = file.paths.iter().map(|path| DUCKDB.literal(&as_pattern(path)).to_string()).collect();
    if is_parquet(&file.paths[0]) {
        let options = if paths.len() > 1 { "union_by_name = true" } else { "hive_partitioning = false" };
        return DataFile { reader: Ok(format!("read_parquet([{}], {options})", paths.join(", "))), ..file };
    }
    match csv::reader(connection, &paths[0]) {
        Ok((reader, notes)) => DataFile { reader: Ok(reader), notes, ..file },
        Err(problem) => DataFile { reader: Err(problem), ..file },
    }
}

/// DuckDB reads every path as a pattern, in which `report [1].csv` would be another file.
fn as_pattern(path: &Path) -> String {
    path.to_string_lossy().chars().map(|c| if "[*?".contains(c) { format!("[{c}]") } else { c.into() }).collect()
}

fn is_parquet(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("parquet"))
}

/// In order, and without the hidden files that other programs leave.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let all = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = all.filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '~']));
    let mut paths: Vec<_> = shown.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Goes down only through Hive's `key=value` folders.
fn parquet_parts(folder: &Path) -> Vec<PathBuf> {
    let is_partition =
        |path: &Path| path.is_dir() && path.file_name().is_some_and(|name| name.to_string_lossy().contains('='));
    let parts = |path: PathBuf| {
        if is_partition(&path) { parquet_parts(&path) } else { Vec::from_iter(is_parquet(&path).then_some(path)) }
    };
    entries(folder).into_iter().flat_map(parts).collect()
}
