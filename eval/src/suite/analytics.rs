//! The analytics layout: directories, at any depth, that each hold `schema.sql` and `questions.yaml`.

use std::path::{Path, PathBuf};

use super::{QUESTION_FILES, ScoringRule, Suite, Surroundings, build_sqlite, files, get_file_name};
use crate::{EvalError, bad_file};

const SCHEMA_FILE: &str = "schema.sql";
const QUESTIONS_FILE: &str = "questions.yaml";

/// Sorted by path, so that question numbers are stable. Symbolic links are not followed.
fn find_directories(root: &Path) -> Result<Vec<PathBuf>, EvalError> {
    if root.join(SCHEMA_FILE).is_file() && root.join(QUESTIONS_FILE).is_file() {
        return Ok(vec![root.to_owned()]);
    }
    let mut directories = Vec::new();
    for entry in root.read_dir().map_err(|error| bad_file(root, error))? {
        let entry = entry.map_err(|error| bad_file(root, error))?;
        if entry.file_type().is_ok_and(|file_type| file_type.is_dir()) {
            directories.extend(find_directories(&entry.path())?);
        }
    }
    directories.sort();
    Ok(directories)
}

pub(super) fn load(root: &Path, surroundings: Surroundings) -> Result<Suite, EvalError> {
    let directories = find_directories(root)?;
    if directories.is_empty() {
        let names = QUESTION_FILES.join(", ");
        let problem = format!("it has none of {names}, and no directory with {SCHEMA_FILE} and {QUESTIONS_FILE}");
        return Err(bad_file(root, problem));
    }
    let mut cases = Vec::new();
    for directory in &directories {
        let (schema_file, questions_file) = (directory.join(SCHEMA_FILE), directory.join(QUESTIONS_FILE));
        let script = rowcall_config::read_text(&schema_file)?;
        let build = |path: &Path| {
            Ok(build_sqlite(path, &script).map(drop).map_err(|error| bad_file(&schema_file, error).to_string())?)
        };
        let database = surroundings.derived(&format!("{}.sqlite", get_file_name(directory)), &script, build)?;
        let database = database.to_string_lossy();
        let text = rowcall_config::read_text(&questions_file)?;
        cases.extend(
            files::load(&questions_file, &text, Surroundings { database: Some(&database), ..surroundings })?.cases,
        );
    }
    Ok(Suite { cases, scoring_rule: ScoringRule::Analytics, ..Suite::default() })
}
