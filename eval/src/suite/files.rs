//! The Spider and BIRD layouts, and a user's own file of questions.

use std::collections::BTreeMap;
use std::path::Path;

use jiff::civil::Date;
use rowcall_core::MatchOptions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Case, FOLLOW_UP_KIND, ScoringRule, Suite, Surroundings, given};
use crate::{EvalError, bad_file};

const DATABASE_FOLDERS: [&str; 3] = ["database", "dev_databases", "train_databases"];
const SQL_COLUMNS: [&str; 2] = ["sql", "query"];

/// A file is either this or the bare list of questions.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(default, deserialize_with = "rowcall_config::deserialize_today")]
    today: Option<Date>,
    questions: Vec<Entry>,
}

/// Spider has both `query` and a parsed `sql`; BIRD has `SQL` and `evidence`.
#[derive(Default, Deserialize)]
struct Entry {
    #[serde(default)]
    question: String,
    db_id: Option<String>,
    query: Option<String>,
    #[serde(alias = "SQL")]
    sql: Option<serde_json::Value>,
    #[serde(alias = "evidence")]
    hint: Option<String>,
    kind: Option<String>,
    /// Overrides the document's.
    #[serde(default, deserialize_with = "rowcall_config::deserialize_today")]
    today: Option<Date>,
    /// Other right queries.
    #[serde(default)]
    alternatives: Vec<String>,
    #[serde(default)]
    ordered: bool,
    #[serde(default)]
    percent: bool,
    /// The data cannot answer it, so only `no_answer` is right.
    #[serde(default)]
    unanswerable: bool,
    #[serde(default)]
    predictions: BTreeMap<String, String>,
    /// In place of a question: a conversation.
    #[serde(default)]
    turns: Vec<Entry>,
}

pub(super) fn load(file: &Path, text: &str, surroundings: Surroundings) -> Result<Suite, EvalError> {
    let (document, is_bare_list) = parse(file, text).map_err(|problem| bad_file(file, problem))?;
    let case = |((entry, turn), number): ((Entry, Option<usize>), usize)| {
        let problem = |what: &str| bad_file(file, format!("question {number} {what}"));
        let sql = entry.query.or(entry.sql.and_then(|sql| sql.as_str().map(str::to_owned)));
        let beside = entry.db_id.as_ref().and_then(|id| {
            let place = |folder| file.with_file_name(folder).join(id).join(format!("{id}.sqlite"));
            DATABASE_FOLDERS.iter().map(place).find(|place| place.exists())
        });
        Ok(Case {
            question: given(Some(entry.question)).ok_or_else(|| problem("is empty"))?,
            references: match (given(sql), entry.unanswerable) {
                (None, false) => return Err(problem("has no sql")),
                (Some(_), true) => return Err(problem("is marked unanswerable, and has sql")),
                (None, true) if !entry.alternatives.is_empty() => {
                    return Err(problem("is marked unanswerable, and has alternatives"));
                }
                (sql, _) => sql.into_iter().chain(entry.alternatives).collect(),
            },
            kind: if turn > Some(0) { Some(FOLLOW_UP_KIND.into()) } else { given(entry.kind) },
            today: entry.today.or(document.today),
            match_options: MatchOptions { is_ordered: entry.ordered, is_percent: entry.percent },
            hint: given(entry.hint),
            database: (beside.map(|path| path.to_string_lossy().into()).or(surroundings.database.map(String::from)))
                .ok_or_else(|| problem("has no database beside the file; give one with --db"))?,
            predictions: entry.predictions,
            turn: turn.unwrap_or(0),
            is_opening: turn == Some(0),
            ..Case::default()
        })
    };
    let entries = document.questions.into_iter().flat_map(|entry| match entry.turns.is_empty() {
        true => vec![(entry, None)],
        false => entry
            .turns
            .into_iter()
            .zip(0..)
            .map(|(one, turn)| {
                (Entry { db_id: entry.db_id.clone(), today: one.today.or(entry.today), ..one }, Some(turn))
            })
            .collect(),
    });
    let cases: Vec<_> = entries.zip(1..).map(case).collect::<Result<_, EvalError>>()?;
    let is_strict = is_bare_list && cases.iter().all(|case| case.match_options == MatchOptions::default());
    let scoring_rule = if is_strict { ScoringRule::Strict } else { ScoringRule::Analytics };
    Ok(Suite { cases, scoring_rule, ..Suite::default() })
}

/// Also returns whether the file is a bare list.
fn parse(file: &Path, text: &str) -> Result<(Document, bool), String> {
    let of_row = |mut cells: rowcall_config::TableRow| Entry {
        question: cells.remove("question").unwrap_or_default(),
        query: SQL_COLUMNS.iter().find_map(|name| cells.remove(*name)),
        hint: cells.remove("hint").or(cells.remove("evidence")),
        db_id: cells.remove("db_id"),
        ..Entry::default()
    };
    let questions = match file.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "json" if text.trim_start().starts_with('{') => return Ok((parse_json(text)?, false)),
        "json" => parse_json(text)?,
        "jsonl" => json_lines(text)?,
        "yaml" | "yml" if parse_yaml::<serde_json::Value>(text)?.is_object() => return Ok((parse_yaml(text)?, false)),
        "yaml" | "yml" => parse_yaml(text)?,
        "csv" | "tsv" => {
            rowcall_config::read_table(text, &[&["question"], &SQL_COLUMNS])?.into_iter().map(of_row).collect()
        }
        _ => return Err("give a .json, .jsonl, .yaml, .csv or .tsv file".into()),
    };
    Ok((Document { today: None, questions }, true))
}

fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

fn parse_yaml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_saphyr::from_str(text).map_err(|error| error.without_snippet().to_string())
}

pub(super) fn json_lines<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, String> {
    serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>().map_err(|error| error.to_string())
}
