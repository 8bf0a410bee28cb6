//! Finds and reads the files that describe a database: rowcall's own, dbt's and BIRD's.

use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, IgnoredAny};
use walkdir::{DirEntry, WalkDir};

use super::{Mappings, bird, dbt};
use crate::SchemaError;

const BIRD_FOLDER: &str = "database_description";
/// In a dbt project these hold other projects' models, or data.
const SKIPPED_FOLDERS: [&str; 6] = ["target", "dbt_packages", "dbt_modules", "logs", "venv", "node_modules"];

impl Mappings {
    /// Later files win. BIRD's descriptions are found beside the database's file, and a fault in them is only noted.
    pub fn read(paths: &[PathBuf], database_file: Option<&Path>, notes: &mut Vec<String>) -> Result<Self, SchemaError> {
        let mut all = Self::default();
        let beside = database_file.map(|file| file.with_file_name(BIRD_FOLDER)).filter(|folder| folder.is_dir());
        for file in beside.iter().flat_map(|folder| files_in(folder, &["csv"])) {
            read_file(&file).map(|one| all.add(one)).unwrap_or_else(|error| notes.push(error.to_string()));
        }
        for path in paths {
            let files = match path.is_dir() {
                true if path.ends_with(BIRD_FOLDER) || files_in(path, &["yml", "yaml"]).is_empty() => {
                    files_in(path, &["csv"])
                }
                true => files_in(path, &["yml", "yaml"]),
                false => vec![path.clone()],
            };
            if files.is_empty() {
                return Err(fault(path, "this folder has no .yml, .yaml or .csv file"));
            }
            let is_dbt_project = path.join("dbt_project.yml").exists();
            for file in files.iter().filter(|file| !(is_dbt_project && file.parent() == Some(path))) {
                all.add(if is_dbt_project { parse::<dbt::Properties>(file)?.into() } else { read_file(file)? });
            }
        }
        Ok(all)
    }
}

fn fault(path: &Path, problem: impl ToString) -> SchemaError {
    SchemaError::Mappings { path: path.into(), problem: problem.to_string() }
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn files_in(folder: &Path, endings: &[&str]) -> Vec<PathBuf> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && !SKIPPED_FOLDERS.contains(&&*name)
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted).flatten();
    entries.map(DirEntry::into_path).filter(|path| endings.contains(&&*ending(path))).collect()
}

fn read_file(path: &Path) -> Result<Mappings, SchemaError> {
    if ending(path) == "csv" {
        let table = path.file_stem().unwrap_or_default().to_string_lossy();
        return bird::read(&table, &rowcall_config::read_text(path)?).map_err(|problem| fault(path, problem));
    }
    let keys: std::collections::HashMap<String, IgnoredAny> = parse(path)?;
    let has_any = |names: &[&str]| names.iter().any(|name| keys.contains_key(*name));
    // A file with any of our own sections is held to our rules, so that no `hide` is ever passed over.
    Ok(match () {
        () if has_any(&["tables", "joins", "glossary", "hide", "include"]) => parse(path)?,
        () if has_any(&["nodes"]) => parse::<dbt::Manifest>(path)?.into(),
        () if has_any(&["models", "sources", "seeds", "snapshots"]) => parse::<dbt::Properties>(path)?.into(),
        () => parse(path)?,
    })
}

fn parse<T: DeserializeOwned + Default>(path: &Path) -> Result<T, SchemaError> {
    let text = rowcall_config::read_text(path)?;
    let parsed: Result<Option<T>, _> = match &*ending(path) {
        "json" => serde_json::from_str(&text).map_err(|error| error.to_string()),
        _ => serde_saphyr::from_str(&text).map_err(|error| error.without_snippet().to_string()),
    };
    Ok(parsed.map_err(|problem| fault(path, problem))?.unwrap_or_default())
}
