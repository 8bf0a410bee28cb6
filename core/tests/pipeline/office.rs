//! A service on a small shop, with a scripted model.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use rowcall_core::{
    Answer, AskError, History, Models, Pipeline, PipelineOptions, QueryService, Question, ServiceOptions,
};
use rowcall_db::Limits;
use rowcall_inference::Embedder;
use rowcall_prompts::Profile;
use rowcall_schema::{SchemaContext, Source, Watched};
use rowcall_state::Store;
use serde_json::{Value, json};

use crate::scripted::Scripted;

const SHOP: &str = "
    CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT, region TEXT, blood TEXT);
    INSERT INTO customer VALUES (1, 'Ann', 'West', 'A+'), (2, 'Bo', 'East', 'A-'), (3, 'Cy', 'East', 'B+'), (4, 'O''Dee', 'North West', 'B+');
    CREATE TABLE sale (id INTEGER PRIMARY KEY, xq INTEGER, amount INTEGER, state TEXT, sold_on TEXT, ship_city TEXT, bill_city TEXT);
    INSERT INTO sale VALUES (1, 1, 10, 'paid', '2023-05-01', 'Oslo', 'Oslo'), (2, 2, 20, 'paid', '2024-02-01', 'Oslo', 'Bergen'),
        (3, 2, 40, 'void', '2024-03-01', 'Bergen', 'Bergen'), (4, 3, 80, 'paid', '2025-01-01', 'Oslo', 'Bergen');";
const LIMITS: Limits = Limits { max_rows: 3, timeout: Duration::from_secs(60) };

pub struct Office {
    pub folder: tempfile::TempDir,
    pub engine: Arc<Scripted>,
}

struct Script(Arc<Scripted>);

#[async_trait]
impl Models for Script {
    fn identity(&self) -> String {
        "scripted".into()
    }

    async fn pipeline(&self, schema: Arc<SchemaContext>) -> Result<Pipeline, AskError> {
        let options = PipelineOptions { limits: LIMITS, seed: 0, saves_prefix: false };
        let mut profile = Profile::choose("scripted", None).unwrap();
        (profile.replans_when_unsure, profile.decompose_from_complexity) = (false, 9);
        Ok(Pipeline::new(schema, self.0.clone(), profile, options))
    }

    async fn embedder(&self) -> Option<Arc<Embedder>> {
        None
    }
}

impl Office {
    pub fn new() -> Self {
        let this = Self { folder: tempfile::tempdir().unwrap(), engine: Arc::new(Scripted::new(&["SELECT 0"])) };
        this.execute(SHOP);
        this.write_mappings("glossary: {}");
        this
    }

    pub fn execute(&self, script: &str) {
        rusqlite::Connection::open(self.folder.path().join("shop.db")).unwrap().execute_batch(script).unwrap();
    }

    pub fn write_mappings(&self, text: &str) {
        std::fs::write(self.folder.path().join("mappings.yaml"), text).unwrap();
    }

    /// Each is as a new process's would be.
    pub async fn service(&self) -> QueryService {
        self.desk_on("shop.db", true).await
    }

    pub async fn desk_on(&self, file: &str, has_memory: bool) -> QueryService {
        let (home, path) = (self.folder.path().to_owned(), self.folder.path().join(file));
        let source = Source {
            address: path.to_string_lossy().into(),
            mappings: vec![home.join("mappings.yaml")],
            home,
            ..Source::default()
        };
        let (watched, schema) = Watched::open(&source, &|_, _| {}).await.unwrap();
        let ledger = Store::open(&source.home).await.unwrap().ledger(History::key_of(&schema));
        let options = ServiceOptions { has_memory, ..ServiceOptions::new(LIMITS) };
        QueryService::new(
            watched,
            History::new(ledger, "shop".into(), Arc::new(|_| {})),
            Arc::new(Script(self.engine.clone())),
            options,
        )
    }

    /// With a model that writes `reply`, if it is asked at all.
    pub async fn ask(&self, service: &QueryService, question: impl Into<Asked>, reply: &str) -> Answer {
        self.engine.replace(&[reply]);
        service.ask(question.into().0, &|_| {}).await.unwrap()
    }

    pub fn last_prompt(&self) -> String {
        self.engine.requests.lock().unwrap().last().unwrap().prompt.text()
    }
}

pub struct Asked(pub Question);

impl From<&str> for Asked {
    fn from(text: &str) -> Self {
        Self(Question { text: text.into(), ..Question::default() })
    }
}

pub fn with(text: &str, change: impl FnOnce(&mut Question)) -> Asked {
    let mut asked = Asked::from(text);
    change(&mut asked.0);
    asked
}

pub fn rows(answer: &Answer) -> Value {
    json!(answer.execution_result.as_ref().map(|result| &result.rows))
}
