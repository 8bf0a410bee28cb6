//! Questions with reference SQL, from any of several layouts.

mod analytics;
mod beaver;
mod defog;
mod files;
mod gretel;
mod merge;
mod splitting;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rowcall_core::MatchOptions;
use rowcall_core::Question;
use rowcall_schema::{Refresh, SchemaContext, ScopedDatabase, Source};
use rowcall_sql::Dialect;
use xxhash_rust::xxh3::xxh3_64;

use crate::{EvalError, bad_file};
pub use merge::Half;
pub use splitting::Split;

const QUESTION_FILES: [&str; 3] = ["questions.json", "dev.json", "test.jsonl"];
/// The kind of every turn of a conversation after its first.
pub(crate) const FOLLOW_UP_KIND: &str = "follow_up";

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum ScoringRule {
    /// The same rows and columns, in order if the reference has ORDER BY.
    #[default]
    Strict,
    /// `Strict`, except that the result may have more columns.
    ExtraColumns,
    /// `ResultTable::accepts`.
    Analytics,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Case {
    /// Its place in the suite, from 1.
    pub number: usize,
    /// A path or a URL, which may hold a password.
    pub database: String,
    /// Descriptions that the suite has of that database.
    pub mappings: Option<PathBuf>,
    pub question: String,
    pub hint: Option<String>,
    /// The report groups questions by it.
    pub kind: Option<String>,
    /// The date that the references count relative periods from.
    pub today: Option<Date>,
    pub match_options: MatchOptions,
    /// Matching any one is right. With none, the data cannot answer the question.
    pub references: Vec<String>,
    /// Where the suite names them. Otherwise they are the first reference's.
    pub needed_tables: Option<Vec<String>>,
    /// What other systems wrote, by their names.
    pub predictions: BTreeMap<String, String>,
    /// How many turns of its conversation come before it.
    pub turn: usize,
    /// It opens a conversation, and is asked only for the later turns to build on.
    pub is_opening: bool,
}

#[derive(Default)]
pub struct Suite {
    pub name: String,
    /// Grouped by database.
    pub cases: Vec<Case>,
    /// Confirmed before any question is asked.
    pub remembered: Vec<Case>,
    pub scoring_rule: ScoringRule,
    /// Of the references, where it is not the databases' own.
    pub dialect: Option<&'static Dialect>,
}

/// What a layout needs beside its files.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// Serves each question that has no database beside its file.
    pub database: Option<&'a str>,
    /// Databases that a suite gives as scripts are built under here.
    pub home: &'a Path,
}

impl Surroundings<'_> {
    /// A file named after what it is made from, which `make` writes if it is not there yet.
    fn derived(
        &self,
        name: &str,
        made_from: &str,
        make: impl FnOnce(&Path) -> Result<(), Box<dyn std::error::Error + Send + Sync>>,
    ) -> Result<PathBuf, EvalError> {
        let name = name.replace(['/', '\\'], "_");
        let path = self.home.join("suites").join(format!("{:016x}", xxh3_64(made_from.as_bytes()))).join(name);
        if !path.exists() {
            let written = rowcall_config::write_atomically(&path, |draft| make(draft).map_err(std::io::Error::other));
            written.map_err(|error| bad_file(&path, error))?;
        }
        Ok(path)
    }
}

impl Case {
    pub(crate) fn asked(&self) -> Question {
        Question { text: self.question.clone(), hint: self.hint.clone(), today: self.today, ..Question::default() }
    }

    pub(crate) async fn learn(&self, configured: &Source) -> Result<SchemaContext, EvalError> {
        let database = ScopedDatabase::open(&self.source(configured)).await?;
        Ok(SchemaContext::learn(database, Refresh::IfStale, &|_, _| {}).await?)
    }

    /// `configured`, for this question's database.
    pub(crate) fn source(&self, configured: &Source) -> Source {
        let mappings = self.mappings.iter().chain(&configured.mappings).cloned().collect();
        Source { address: self.database.clone(), mappings, ..configured.clone() }
    }
}

impl Suite {
    pub fn load(path: &Path, surroundings: Surroundings) -> Result<Self, EvalError> {
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let question_file = match path.is_dir() {
            false => Some(path.to_owned()),
            true => QUESTION_FILES.iter().map(|name| path.join(name)).find(|file| file.exists()),
        };
        let mut suite = if defog::is_at(path, folder) {
            defog::load(path, folder, surroundings)?
        } else if let Some(file) = question_file {
            let text = rowcall_config::read_text(&file)?;
            match () {
                () if text.contains("\"sql_context\"") => gretel::load(&file, &text, surroundings)?,
                () if text.contains("\"gold_tables\"") => beaver::load(&file, &text, surroundings)?,
                () => files::load(&file, &text, surroundings)?,
            }
        } else {
            analytics::load(path, surroundings)?
        };
        if suite.cases.is_empty() {
            return Err(bad_file(path, "there are no questions in it"));
        }
        suite.cases.iter_mut().zip(1..).for_each(|(case, number)| case.number = number);
        suite.put_in_order();
        suite.name = get_file_name(path);
        Ok(suite)
    }

    /// Asks every question of one database, whichever it names. A suite of several on one server stays as it is.
    pub fn move_to(&mut self, database: &str) {
        for case in self.cases.iter_mut().chain(&mut self.remembered).filter(|case| case.mappings.is_none()) {
            case.database = database.into();
        }
    }

    /// The same `count` questions for the same seed. A conversation is taken from its start.
    pub fn sample(&mut self, count: usize, seed: u64) {
        use rand::seq::SliceRandom;
        self.cases.sort_by_key(|case| case.number);
        let mut conversations: Vec<_> = self.cases.chunk_by(|_, next| next.turn > 0).collect();
        conversations.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        let mut scored = 0;
        let is_wanted = |case: &&Case| {
            let has_room = scored < count;
            scored += usize::from(!case.is_opening);
            has_room
        };
        self.cases = conversations.into_iter().flatten().take_while(is_wanted).cloned().collect();
        self.put_in_order();
    }

    /// Leaves each question to itself.
    pub fn isolate(&mut self) {
        self.cases.retain(|case| !case.is_opening);
        self.cases.iter_mut().for_each(|case| case.turn = 0);
        self.remembered.clear();
        self.name += ", alone";
    }

    fn put_in_order(&mut self) {
        self.cases.sort_by(|a, b| (&a.database, a.number).cmp(&(&b.database, b.number)));
    }

    pub fn by_database(&self) -> impl Iterator<Item = &[Case]> {
        self.cases.chunk_by(|a, b| a.database == b.database)
    }
}

fn get_file_name(path: &Path) -> String {
    std::fs::canonicalize(path).unwrap_or_default().file_name().unwrap_or_default().to_string_lossy().into()
}

fn given(text: Option<String>) -> Option<String> {
    text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// Runs a suite's own script on a new SQLite file. The script may reach no other file.
fn build_sqlite(path: &Path, script: &str) -> rusqlite::Result<rusqlite::Connection> {
    let connection = rusqlite::Connection::open(path)?;
    connection.set_limit(rusqlite::limits::Limit::SQLITE_LIMIT_ATTACHED, 0)?;
    connection.execute_batch("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA foreign_keys = OFF")?;
    connection.execute_batch(script).map(|()| connection)
}
