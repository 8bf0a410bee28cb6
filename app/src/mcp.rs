//! Four tools for an assistant. Only `ask` loads a model.

use std::sync::Arc;

use anyhow::Result;
use rmcp::handler::server::wrapper::Parameters;
use rmcp::model::{CallToolResult, ContentBlock, Implementation, ServerCapabilities, ServerConfig};
use rmcp::schemars::{self, JsonSchema};
use rmcp::service::RequestContext;
use rmcp::{RoleServer, ServerHandler, ServiceExt, tool, tool_handler, tool_router};
use rowcall_core::{QueryService, Question};
use rowcall_prompts::SchemaView;
use rowcall_schema::Naming;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use crate::learned::matching_tables;
use crate::services::{Caller, ServiceRegistry};
use crate::session::Session;

const TABLES_SHOWN: usize = 6;
const TABLES_NAMED: usize = 60;
const MAX_VALUES: usize = 20;
const LEAST_SIMILARITY: f32 = 0.75;
const MAX_TEXT_BYTES: usize = 4_000;
/// The rest of an answer is for people, and would only fill an assistant's context.
const OF_AN_ANSWER: [&str; 12] = [
    "id",
    "conversation",
    "status",
    "reason",
    "summary",
    "interpretation",
    "sql",
    "execution_result",
    "confidence",
    "filters",
    "choices",
    "follows",
];

#[derive(Clone)]
pub struct Tools {
    services: Arc<ServiceRegistry>,
    /// A client gives up on a server that is slow to start, so ingest waits for the first call.
    opened: Arc<OnceCell<()>>,
}

#[derive(Deserialize, JsonSchema)]
struct Ask {
    question: String,
    /// What a term means, or which of an answer's `choices` was meant.
    hint: Option<String>,
    /// From an earlier answer, to follow it up.
    conversation: Option<String>,
    /// The date that relative periods count from, as YYYY-MM-DD. The default is the database's.
    today: Option<String>,
    /// Needed only where the server has several.
    database: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct LookUp {
    text: String,
    /// Needed only where the server has several.
    database: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct RunSql {
    sql: String,
    /// Needed only where the server has several.
    database: Option<String>,
}

pub async fn serve_stdio(session: &Session) -> Result<()> {
    let tools = Tools { services: Arc::new(ServiceRegistry::new(session)), opened: Arc::default() };
    tools.serve(rmcp::transport::stdio()).await?.waiting().await?;
    Ok(())
}

/// A failure is a result too, so that the assistant can read it and try again.
async fn outcome(context: &RequestContext<RoleServer>, work: impl Future<Output = Result<String>>) -> CallToolResult {
    match context.ct.run_until_cancelled(work).await.unwrap_or_else(|| Err(anyhow::anyhow!("cancelled"))) {
        Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
        Err(error) => CallToolResult::error(vec![ContentBlock::text(format!("{error:#}"))]),
    }
}

#[tool_router]
impl Tools {
    /// For databases that are open already.
    pub fn over(services: Arc<ServiceRegistry>) -> Self {
        Self { services, opened: Arc::new(OnceCell::new_with(Some(()))) }
    }

    /// Answers a plain-language question about the database with checked, read-only SQL and its rows.
    /// Trust the result only if its status is `answered`.
    #[tool(annotations(read_only_hint = true))]
    async fn ask(&self, Parameters(ask): Parameters<Ask>, context: RequestContext<RoleServer>) -> CallToolResult {
        let asking = async {
            let (Ask { question: text, hint, conversation, today, database }, effort) =
                (ask, self.services.session.settings.effort);
            let today = today.as_deref().map(rowcall_config::parse_today).transpose().map_err(anyhow::Error::msg)?;
            let question = Question { text, hint, conversation, today, effort, ..Question::default() };
            let answer = json!(self.service(database, &context).await?.ask(question, &|_| {}).await?);
            let given = OF_AN_ANSWER.iter().filter(|name| !answer[name].is_null() && answer[name] != json!([]));
            Ok(Value::from_iter(given.map(|name| (*name, answer[name].clone()))).to_string())
        };
        outcome(&context, asking).await
    }

    /// Finds the tables that some words are about, with their columns, sample values and joins, and the glossary.
    /// It reads cryptic names. An empty text lists the tables.
    #[tool(annotations(read_only_hint = true))]
    async fn search_schema(
        &self,
        Parameters(search): Parameters<LookUp>,
        context: RequestContext<RoleServer>,
    ) -> CallToolResult {
        let searching = async {
            let schema = self.service(search.database, &context).await?.get_schema(&|_, _| {}).await?;
            let (catalog, found) = (&schema.catalog, matching_tables(&schema, bounded(&search.text)?));
            let (shown, others) = found.split_at(found.len().min(TABLES_SHOWN));
            let view = SchemaView {
                tables: shown.iter().map(|table| (*table, catalog.columns_of(*table).collect())).collect(),
            };
            let mut lines = vec![
                format!("Engine: {}", schema.dialect().name),
                view.render(&schema, Default::default(), &Naming::default()),
            ];
            let joins = shown.iter().flat_map(|table| schema.joins.of(*table));
            let outward = joins.filter(|join| !shown.contains(&join.from()) || !shown.contains(&join.to()));
            lines.extend(outward.take(TABLES_NAMED).map(|join| format!("Also joins: {}", join.written(catalog))));
            let names: Vec<_> = others.iter().take(TABLES_NAMED).map(|table| catalog[*table].full_name()).collect();
            lines.extend(
                (!others.is_empty()).then(|| format!("{} more match, such as: {}", others.len(), names.join(", "))),
            );
            lines.extend(found.is_empty().then(|| "No table matches; an empty text lists them.".into()));
            lines.extend(
                schema
                    .glossary
                    .iter()
                    .take(TABLES_NAMED)
                    .map(|entry| format!("\"{}\" means {}", entry.term, entry.meaning)),
            );
            Ok(lines.join("\n"))
        };
        outcome(&context, searching).await
    }

    /// Finds which columns hold a text, and how it is spelt there, despite case, accents or a typo.
    /// Large tables are only sampled, so a value that is not found may still exist.
    #[tool(annotations(read_only_hint = true))]
    async fn find_value(
        &self,
        Parameters(search): Parameters<LookUp>,
        context: RequestContext<RoleServer>,
    ) -> CallToolResult {
        let finding = async {
            let schema = self.service(search.database, &context).await?.get_schema(&|_, _| {}).await?;
            let hits = schema.values().similar(bounded(&search.text)?, LEAST_SIMILARITY).into_iter().take(MAX_VALUES);
            Ok(Value::from_iter(
                hits.map(|hit| json!({ "column": schema.catalog.path_of(hit.column), "value": hit.value })),
            )
            .to_string())
        };
        outcome(&context, finding).await
    }

    /// Runs one read-only SQL query, under a row cap and a time limit.
    #[tool(annotations(read_only_hint = true))]
    async fn run_sql(
        &self,
        Parameters(run): Parameters<RunSql>,
        context: RequestContext<RoleServer>,
    ) -> CallToolResult {
        let running = async {
            let service = self.service(run.database, &context).await?;
            let answer = service
                .history
                .run_sql(&*service.get_schema(&|_, _| {}).await?, &run.sql, service.options.limits)
                .await?;
            Ok(serde_json::to_string(&answer.execution_result)?)
        };
        outcome(&context, running).await
    }

    async fn service(&self, name: Option<String>, context: &RequestContext<RoleServer>) -> Result<QueryService> {
        self.opened.get_or_try_init(|| self.services.open_configured()).await?;
        let caller =
            context.extensions.get::<axum::http::request::Parts>().and_then(|request| request.extensions.get());
        Ok(self.services.get(name.as_deref(), caller.unwrap_or(&Caller::OWNER))?)
    }
}

fn bounded(text: &str) -> Result<&str> {
    anyhow::ensure!(text.len() <= MAX_TEXT_BYTES, "the text may have {MAX_TEXT_BYTES} bytes");
    Ok(text)
}

#[tool_handler]
impl ServerHandler for Tools {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("rowcall", env!("CARGO_PKG_VERSION")))
            .with_instructions("Read-only access to a SQL database. Use ask, or write SQL with the help of search_schema and find_value.")
    }
}
