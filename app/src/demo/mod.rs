//! The built-in database, with its mappings and questions.

mod rows;

use std::io;
use std::path::{Path, PathBuf};

use rowcall_config::write_atomically;

/// Raise it when the schema or the rows change, so that an older copy is replaced.
const VERSION: i32 = 1;
const SEED: u64 = 1998;

#[derive(Clone)]
pub struct Files {
    pub database: PathBuf,
    pub mappings: PathBuf,
    pub questions: PathBuf,
}

pub fn install(home: &Path) -> io::Result<Files> {
    let place = |name: &str| home.join("demo").join(name);
    let files = Files {
        database: place("wholesale.sqlite"),
        mappings: place("mappings.yaml"),
        questions: place("questions.yaml"),
    };
    if installed_version(&files.database).ok() != Some(VERSION) {
        write_atomically(&files.database, |draft| generate(draft).map_err(io::Error::other))?;
    }
    let texts = [
        (&files.mappings, include_str!("../../demo/mappings.yaml")),
        (&files.questions, include_str!("../../demo/questions.yaml")),
    ];
    for (path, text) in texts {
        if std::fs::read_to_string(path).ok().as_deref() != Some(text) {
            write_atomically(path, |draft| std::fs::write(draft, text))?;
        }
    }
    Ok(files)
}

fn installed_version(path: &Path) -> rusqlite::Result<i32> {
    let connection = rusqlite::Connection::open_with_flags(path, rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    connection.query_row("PRAGMA user_version", [], |row| row.get(0))
}

fn generate(path: &Path) -> rusqlite::Result<()> {
    let connection = rusqlite::Connection::open(path)?;
    connection
        .execute_batch(&format!("BEGIN; {} PRAGMA user_version = {VERSION};", include_str!("../../demo/schema.sql")))?;
    rows::fill(&connection, SEED)?;
    connection.execute_batch("COMMIT")
}
