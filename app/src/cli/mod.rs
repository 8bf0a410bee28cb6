mod measuring;
mod state;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use jiff::civil::Date;
use rowcall_config::{Effort, Layer, SchemaFormat};
use rowcall_models::Quantisation;

pub use measuring::*;
pub use state::*;

/// Ask a messy database a question in plain language, and get checked, read-only SQL and its result.
#[derive(Parser)]
#[command(name = "rowcall", version)]
#[command(after_help = "Exit codes: 0 answered, 1 refused or failed, 2 wrong usage, 3 a result that needs review, \
                        4 an unclear question, 5 a query that waits for approval.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Subcommand)]
pub enum Command {
    /// Ask the built-in messy database a question, or open a prompt
    Demo(AskArgs),
    /// Ask your database a question, or open a prompt
    Ask(AskArgs),
    /// Run your own SQL through the same guard and limits; loads no model
    Sql {
        /// One read-only query, or - to read it from standard input
        #[arg(allow_hyphen_values = true)]
        sql: String,
    },
    /// Serve the web page, REST, the WebSocket and MCP
    Serve {
        /// Anything but a loopback address needs an API key, in ROWCALL_API_KEY or ROWCALL_API_KEYS [default: 127.0.0.1]
        #[arg(long)]
        host: Option<String>,
        /// [default: 8000]
        #[arg(long)]
        port: Option<u16>,
        /// Questions that may be on the model or waiting for it; one more gets HTTP 429 [default: 64]
        #[arg(long, value_name = "COUNT")]
        queue_length: Option<u16>,
    },
    /// Serve MCP on standard input and output
    Mcp,
    /// Show questions that this database can answer
    Suggest,
    /// Approve, edit, clarify or judge an answer
    Review {
        /// [default: list]
        #[command(subcommand)]
        command: Option<ReviewCommand>,
    },
    /// Manage the queries that people have confirmed
    #[command(subcommand)]
    Memory(MemoryCommand),
    /// List, summarise or export past questions and statements
    History {
        /// [default: list]
        #[command(subcommand)]
        command: Option<HistoryCommand>,
    },
    /// Show the settings in force
    Config {
        /// Print a rowcall.toml to start from
        #[arg(long)]
        example: bool,
    },
    /// Bring the index up to date, reading the tables that have changed; this also happens by itself
    Ingest {
        /// Read every table again
        #[arg(long)]
        full: bool,
        /// Leave the schema's part of the prompt for the first question to compute
        #[arg(long)]
        no_model: bool,
    },
    /// Show the CPU, the GPU, and how the model would use them
    Doctor {
        /// Plan for a GPU with this much free memory
        #[arg(long, value_name = "GB")]
        gpu_gb: Option<f64>,
    },
    /// Show what was learned: tables, columns, and joins with their evidence
    Schema(SchemaArgs),
    /// Measure accuracy and speed on questions with reference SQL
    Eval(EvalArgs),
    /// Measure speed and memory
    Bench {
        /// [default: interfaces]
        #[command(subcommand)]
        command: Option<BenchCommand>,
    },
    /// List, fetch or import models
    #[command(subcommand)]
    Model(ModelCommand),
    /// Print a script that completes commands and flags in your shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct AskArgs {
    /// With none, it opens a prompt
    pub question: Vec<String>,
    /// Extra knowledge for this question, such as what a term means
    #[arg(long, value_name = "TEXT")]
    pub hint: Option<String>,
    /// Show the model only these tables
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    pub tables: Vec<String>,
    /// Write and check the SQL, and run nothing
    #[arg(long)]
    pub sql_only: bool,
    /// Run nothing until you approve the SQL
    #[arg(long, conflicts_with = "sql_only")]
    pub review: bool,
    /// Follow up the last question that had this name; by default, a conversation has its first answer's id
    #[arg(long, value_name = "NAME")]
    pub conversation: Option<String>,
}

#[derive(Args)]
pub struct SchemaArgs {
    /// Print a mappings file to start from
    #[arg(long, conflicts_with = "diagram")]
    pub starter_mappings: bool,
    /// Print an entity-relationship diagram, in Mermaid
    #[arg(long)]
    pub diagram: bool,
}

#[derive(Subcommand)]
pub enum ModelCommand {
    /// Show the known models, and which are on this machine
    List,
    /// Fetch a model now, and print its path
    Pull {
        /// [default: the configured model]
        name: Option<String>,
    },
    /// Turn a Llama, Qwen2 or SmolLM3 safetensors model into a quantised GGUF
    Import {
        /// A folder, or a hub name such as owner/model
        source: String,
        /// What to call it in --model [default: the source's last part, in lower case]
        #[arg(long)]
        name: Option<String>,
        /// q4_k_m, q4_0, q5_k_m, q6_k, q8_0 or f16
        #[arg(long, alias = "quantization", default_value = "q4_k_m")]
        quantisation: Quantisation,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// A postgres:// or mysql:// URL; a SQLite, DuckDB, CSV or Parquet file; a folder of the last two; or a configured name [env: DATABASE_URL]
    #[arg(long, global = true, visible_alias = "db-url", value_name = "URL|PATH")]
    pub db: Option<String>,
    /// Use the built-in demo database
    #[arg(long, global = true, conflicts_with = "db")]
    pub demo: bool,
    /// Descriptions, joins, a glossary and things to hide; also dbt's and BIRD's files. May be repeated
    #[arg(long, global = true, value_name = "FILE|FOLDER")]
    pub mappings: Vec<PathBuf>,
    /// Use only these schemas, tables or table.columns; * stands for any text
    #[arg(long, global = true, value_delimiter = ',', value_name = "A,B")]
    pub include: Vec<String>,
    /// Hide these schemas, tables or table.columns, and the views on them
    #[arg(long, global = true, value_delimiter = ',', value_name = "A,B")]
    pub exclude: Vec<String>,
    /// Neither read nor write memory, and never reuse an earlier answer's SQL
    #[arg(long, global = true)]
    pub no_memory: bool,
    /// Or a model on another server, such as openai:gpt-5 or llamacpp: [default: auto] [env: LOCAL_MODEL_PATH]
    #[arg(long, global = true, value_name = "NAME|FILE.gguf")]
    pub model: Option<String>,
    /// How to prompt the model: arctic, smollm2 or general [default: by the model's name]
    #[arg(long, global = true)]
    pub profile: Option<String>,
    /// fast, balanced or thorough [default: balanced]
    #[arg(long, global = true)]
    pub effort: Option<Effort>,
    /// m-schema, compact-ddl, commented-ddl or list [default: the profile's]
    #[arg(long, global = true)]
    pub schema_format: Option<SchemaFormat>,
    /// The most tokens that a prompt spends on the schema [default: the profile's]
    #[arg(long, global = true, value_name = "COUNT")]
    pub schema_tokens: Option<u32>,
    #[arg(long, global = true, default_value = "table")]
    pub format: Format,
    /// Rows to show; CSV always has all of them [default: 100]
    #[arg(long, global = true, value_name = "COUNT")]
    pub max_rows: Option<usize>,
    /// The time limit for each statement [default: 5]
    #[arg(long, global = true, value_name = "SECONDS")]
    pub timeout: Option<f64>,
    /// For the model's sampling, and for eval's --sample [default: 0]
    #[arg(long, global = true)]
    pub seed: Option<u64>,
    /// The date that relative periods, such as "last month", count from [default: the database's]
    #[arg(long, global = true, value_name = "YYYY-MM-DD", value_parser = rowcall_config::parse_today)]
    pub today: Option<Date>,
    /// CPU threads for the model [default: all cores]
    #[arg(long, global = true, value_name = "COUNT")]
    pub threads: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Csv,
}

impl Shared {
    /// Without the format, and without the database, which may hold a password.
    pub fn as_flags(&self) -> Vec<OsString> {
        let text = |value: Option<&dyn ToString>| value.map(|value| value.to_string().into());
        macro_rules! given {
            ($($field:ident),*) => { [$((stringify!($field), text(self.$field.as_ref().map(|one| one as _)))),*] };
        }
        let single =
            given!(model, profile, effort, schema_format, schema_tokens, max_rows, timeout, seed, today, threads);
        let lists = [("include", &self.include), ("exclude", &self.exclude)];
        let lists = lists.into_iter().flat_map(|(name, all)| all.iter().map(move |one| (name, Some(one.into()))));
        let mappings = self.mappings.iter().map(|path| ("mappings", Some(OsString::from(path))));
        let pairs = single.into_iter().chain(lists).chain(mappings);
        let pairs = pairs.filter_map(|(name, value)| Some([format!("--{}", name.replace('_', "-")).into(), value?]));
        pairs.flatten().chain(self.demo.then(|| "--demo".into())).collect()
    }
}

impl Cli {
    pub fn layer(&self) -> Layer {
        let flags = &self.shared;
        let (host, port, queue_length) = match &self.command {
            Command::Serve { host, port, queue_length } => (host.clone(), *port, *queue_length),
            _ => (None, None, None),
        };
        Layer {
            database: flags.db.clone(),
            mappings: Some(flags.mappings.clone()).filter(|given| !given.is_empty()),
            include: Some(flags.include.clone()).filter(|given| !given.is_empty()),
            exclude: Some(flags.exclude.clone()),
            schema_tokens: flags.schema_tokens,
            model: flags.model.clone(),
            profile: flags.profile.clone(),
            effort: flags.effort,
            schema_format: flags.schema_format,
            max_rows: flags.max_rows,
            timeout_seconds: flags.timeout,
            seed: flags.seed,
            today: flags.today,
            threads: flags.threads,
            memory: flags.no_memory.then_some(false),
            host,
            port,
            queue_length,
            ..Layer::default()
        }
    }
}
