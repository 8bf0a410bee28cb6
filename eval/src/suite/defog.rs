//! Defog's layout: CSV files of questions on PostgreSQL databases, which the user has loaded from its dumps.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;

use super::{Case, ScoringRule, Suite, Surroundings, given};
use crate::{EvalError, bad_file};

/// Its questions cannot be answered from the data.
const UNANSWERABLE_FILE: &str = "idk.csv";
const MAX_CHOICES: usize = 8;

#[derive(Deserialize)]
struct Metadata {
    table_metadata: BTreeMap<String, Vec<Described>>,
}

#[derive(Deserialize)]
struct Described {
    column_name: String,
    column_description: String,
}

fn question_files(path: &Path) -> Vec<PathBuf> {
    let is_answerable = |file: &PathBuf| file.to_string_lossy().ends_with("_postgres.csv");
    let mut files: Vec<_> = std::fs::read_dir(path)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(is_answerable)
        .collect();
    files.sort();
    if path.is_dir() { files } else { vec![path.to_owned()] }
}

pub(super) fn is_at(path: &Path, folder: &Path) -> bool {
    let is_csv = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "csv");
    folder.join("databases").is_dir() && question_files(path).first().is_some_and(is_csv)
}

pub(super) fn load(path: &Path, folder: &Path, surroundings: Surroundings) -> Result<Suite, EvalError> {
    let mut cases = Vec::new();
    for file in question_files(path) {
        let rows =
            rowcall_config::read_table(&rowcall_config::read_text(&file)?, &[&["question"], &["query"], &["db_name"]]);
        let is_answerable = !file.ends_with(UNANSWERABLE_FILE);
        for mut row in rows.map_err(|problem| bad_file(&file, problem))? {
            let [name, question, query] =
                ["db_name", "question", "query"].map(|cell| row.remove(cell).unwrap_or_default());
            let advice =
                "load each dump in its databases folder into a database of that name, and give the server with --db";
            let database = surroundings.database.and_then(|server| rowcall_db::with_database(server, &name));
            cases.push(Case {
                database: database.ok_or_else(|| bad_file(path, advice))?,
                mappings: Some(descriptions(&folder.join("databases").join(format!("{name}.json")), surroundings)?),
                question,
                // Those of an unanswerable question only say how to give up.
                hint: given(row.remove("instructions")).filter(|_| is_answerable),
                references: if is_answerable { alternatives(&query) } else { Vec::new() },
                ..Case::default()
            });
        }
    }
    Ok(Suite { cases, scoring_rule: ScoringRule::ExtraColumns, ..Suite::default() })
}

fn descriptions(file: &Path, surroundings: Surroundings) -> Result<PathBuf, EvalError> {
    let text = rowcall_config::read_text(file)?;
    surroundings.derived("mappings.json", &text, |draft| {
        let columns = |all: Vec<Described>| {
            let pairs = all.into_iter().map(|one| (one.column_name, given(Some(one.column_description))));
            json!({ "columns": pairs.collect::<BTreeMap<_, _>>() })
        };
        let tables = serde_json::from_str::<Metadata>(&text)?.table_metadata.into_iter();
        let tables: BTreeMap<_, _> = tables.map(|(name, all)| (name, columns(all))).collect();
        Ok(std::fs::write(draft, json!({ "tables": tables }).to_string())?)
    })
}

/// `;` parts alternatives. `{a, b}` takes any of those columns that is not none, and `{}` repeats the choice.
fn alternatives(query: &str) -> Vec<String> {
    let (mut is_in_string, mut all) = (false, Vec::new());
    let is_divider = |c: char| {
        is_in_string ^= c == '\'';
        c == ';' && !is_in_string
    };
    for query in query.split(is_divider).map(str::trim).filter(|query| !query.is_empty()) {
        let parts = query.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
        let Some((before, (choices, after))) = parts.filter(|(before, _)| before.matches('\'').count() % 2 == 0) else {
            all.push(query.to_owned());
            continue;
        };
        let choices: Vec<_> = choices.split(',').map(str::trim).take(MAX_CHOICES).collect();
        for subset in 1..1usize << choices.len() {
            let chosen = choices.iter().enumerate().filter(|(place, _)| subset >> place & 1 == 1);
            let chosen = chosen.map(|(_, column)| *column).collect::<Vec<_>>().join(", ");
            all.push(format!("{before}{chosen}{}", after.replace("{}", &chosen)));
        }
    }
    all
}

#[cfg(test)]
mod tests {
    #[test]
    fn braces_and_semicolons_give_every_accepted_query() {
        assert_eq!(
            super::alternatives("SELECT {a,b} FROM t GROUP BY {};SELECT '{;}';"),
            [
                "SELECT a FROM t GROUP BY a",
                "SELECT b FROM t GROUP BY b",
                "SELECT a, b FROM t GROUP BY a, b",
                "SELECT '{;}'"
            ]
        );
    }
}
