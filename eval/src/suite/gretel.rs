//! Gretel's layout: each line has a question and the script of its own database.

use std::path::Path;

use serde::Deserialize;

use super::{Case, Suite, Surroundings, build_sqlite, files};
use crate::{EvalError, bad_file};

#[derive(Deserialize)]
struct Entry {
    sql_prompt: String,
    sql_context: String,
    sql: String,
}

pub(super) fn load(file: &Path, text: &str, surroundings: Surroundings) -> Result<Suite, EvalError> {
    let case = |(entry, number): (Entry, usize)| {
        let build = |draft: &Path| Ok(build_sqlite(draft, &entry.sql_context).map(drop)?);
        let database = surroundings.derived(&format!("question{number}.sqlite"), &entry.sql_context, build)?;
        let database = database.to_string_lossy().into();
        Ok(Case { database, question: entry.sql_prompt, references: vec![entry.sql], ..Case::default() })
    };
    let entries = files::json_lines(text).map_err(|problem| bad_file(file, problem))?;
    Ok(Suite { cases: entries.into_iter().zip(1..).map(case).collect::<Result<_, EvalError>>()?, ..Suite::default() })
}
