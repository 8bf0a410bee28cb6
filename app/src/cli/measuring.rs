//! The arguments of `eval` and `bench`.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};

pub const QUESTIONS_AN_INTERFACE: u32 = 4;

#[derive(Args)]
pub struct EvalArgs {
    /// An analytics, Spider, BIRD, Defog, Gretel or BEAVER directory, or a .json, .jsonl, .yaml or .csv file of questions and SQL
    #[arg(required_unless_present_any = ["compare", "demo", "measure", "from"])]
    pub suite: Option<PathBuf>,
    /// Measure one part in place of the answers
    #[arg(long, conflicts_with_all = ["baseline", "report", "compare"])]
    pub measure: Option<Measure>,
    /// Fit the weights that say how well a query suits a question, and write them here; loads no model
    #[arg(long, value_name = "FILE", conflicts_with_all = ["baseline", "report", "compare", "measure"])]
    pub fit_weights: Option<PathBuf>,
    /// For --measure joins, the same databases with their keys declared; for --fit-weights, those to hold out
    #[arg(long, value_name = "SUITE")]
    pub against: Option<PathBuf>,
    /// Merge the suite's databases into one, and ask the questions of this half of them
    #[arg(long, value_name = "HALF")]
    pub merge: Option<Half>,
    /// Measure a plain prompt in place of the pipeline
    #[arg(long)]
    pub baseline: Option<Baseline>,
    /// Fit this model's confidence to these questions, and use that from now on
    #[arg(long, conflicts_with_all = ["baseline", "compare", "measure", "fit_weights"])]
    pub calibrate: bool,
    /// Calibrate on these reports of earlier --calibrate runs, and load no model
    #[arg(long, num_args = 1.., value_name = "REPORT", requires = "calibrate")]
    #[arg(conflicts_with_all = ["suite", "report", "record", "replay", "sample"])]
    pub from: Vec<PathBuf>,
    /// Confirm some of the questions first, and ask the others with that memory
    #[arg(long, value_name = "SPLIT", conflicts_with_all = ["calibrate", "measure", "fit_weights"])]
    pub remember: Option<Split>,
    /// Ask each question with neither memory nor its conversation, to compare
    #[arg(long)]
    pub alone: bool,
    /// Take this many questions, chosen by --seed
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..))]
    pub sample: Option<u32>,
    /// The JSON report; an interrupted run resumes from beside it [default: eval-METHOD.json]
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Reuse the model's outputs in this file, and add the missing ones; with --replay, copy those that are used
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Take the model's outputs from this file, and load no model
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Compare two reports question by question, and run nothing
    #[arg(long, num_args = 2, value_names = ["FIRST", "SECOND"], conflicts_with = "suite")]
    pub compare: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Baseline {
    /// One greedy query from compact DDL
    Direct,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Measure {
    /// Inferred joins against declared keys; takes a suite, or only --db
    Joins,
    /// Whether the prompt's schema has the tables that a question needs
    Linking,
    /// What the repairs alone make of a suite's predictions, or else of its references
    Compiler,
    /// What all stages make of the same queries, each given as an unknown model's only reply
    Selection,
    /// Valid queries that the guard refuses
    Guard,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Split {
    /// No question that is asked has the reference query of one in memory
    Others,
    /// Each question that is asked has a confirmed paraphrase
    Paraphrases,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Half {
    First,
    Second,
    Both,
}

#[derive(Args)]
pub struct LoadArgs {
    #[arg(long, default_value = "32", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub clients: u16,
    #[arg(long, default_value = "300", value_parser = clap::value_parser!(u32).range(1..=86_400))]
    pub seconds: u32,
    /// The server's. It is below the number of clients, so that some are refused
    #[arg(long, value_name = "COUNT", default_value = "8")]
    pub queue_length: u16,
    /// Keep the state in this PostgreSQL database, which should be a scratch one
    #[arg(long, value_name = "URL")]
    pub state_url: Option<String>,
}

#[derive(Subcommand)]
pub enum BenchCommand {
    /// Time each feature through the command line, REST and the WebSocket, and say where the time goes
    Interfaces {
        /// For each interface
        #[arg(long, default_value_t = QUESTIONS_AN_INTERFACE, value_parser = clap::value_parser!(u32).range(1..=1_000))]
        questions: u32,
    },
    /// Put a server under mixed load from many clients, some of which hang up
    Load(LoadArgs),
    /// Time fast and balanced beside two peers that use a llama-server with the same model
    Peers {
        /// Any suite that eval takes
        suite: PathBuf,
        /// Such as http://localhost:8080
        #[arg(long, value_name = "URL")]
        server: String,
        /// Take this many questions, chosen by --seed
        #[arg(long, value_name = "COUNT", default_value = "30", value_parser = clap::value_parser!(u32).range(1..))]
        sample: u32,
        /// Give the slow six-call peer only one question in so many
        #[arg(long, value_name = "COUNT", default_value = "1", value_parser = clap::value_parser!(u32).range(1..))]
        thin: u32,
    },
    /// Time the model's steps, and a long prompt with three replies
    Engine {
        /// Use random weights in the shape of arctic-7b, which take 4 GB of disk while it runs
        #[arg(long)]
        generated: bool,
        #[arg(long, default_value = "300", value_parser = clap::value_parser!(u32).range(10..=100_000))]
        prompt_tokens: u32,
        #[arg(long, default_value = "20", value_parser = clap::value_parser!(u32).range(1..=100_000))]
        reply_tokens: u32,
    },
    /// Time MinHash and the scoring of results, on the CPU and on any NVIDIA GPU
    Kernels {
        #[arg(long, default_value = "1000000", value_parser = clap::value_parser!(u32).range(1..=50_000_000))]
        count: u32,
    },
    /// Time finding the nearest among generated examples, and a repeat and a template on your database
    Memory {
        #[arg(long, default_value = "100000", value_parser = clap::value_parser!(u32).range(1..=2_000_000))]
        count: u32,
    },
    /// Time your database: opening its index, stages 1 and 2, and a first answer from nothing
    Schema,
    /// Time building an index of generated values, and finding mistyped ones in it
    Values {
        #[arg(long, default_value = "1000000", value_parser = clap::value_parser!(u32).range(1..=50_000_000))]
        count: u32,
        /// Run datasketch beside it, with this Python
        #[arg(long, value_name = "PYTHON", num_args = 0..=1, default_missing_value = "python3")]
        peer: Option<String>,
    },
    /// Ingest generated databases of these sizes, and of ten times these
    Scale {
        #[arg(long, default_value = "1000000", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
        values: u32,
        #[arg(long, default_value = "250", value_parser = clap::value_parser!(u32).range(1..=5_000))]
        tables: u32,
    },
    /// Print a SQL script that makes a large schema to time
    Script {
        #[arg(long, default_value = "2500", value_parser = clap::value_parser!(u32).range(1..=50_000))]
        tables: u32,
        /// In each table
        #[arg(long, default_value = "200", value_parser = clap::value_parser!(u32).range(40..=100_000))]
        rows: u32,
    },
}
