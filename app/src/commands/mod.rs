mod ask;
mod bench;
mod config;
mod doctor;
mod eval;
mod history;
mod ingest;
mod memory;
mod model;
mod prompt;
mod review;
mod schema;
mod sql;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::cli::Command;
use crate::session::Session;
use crate::{mcp, server, signals};

const TIME_TO_CANCEL: Duration = Duration::from_millis(300);

pub async fn dispatch(command: Command, session: &Session) -> Result<ExitCode> {
    match command {
        Command::Demo(arguments) | Command::Ask(arguments) => return ask::run(session, arguments).await,
        Command::Sql { sql } => sql::run(session, sql).await?,
        Command::Serve { .. } => server::run(session).await?,
        Command::Mcp => mcp::serve_stdio(session).await?,
        Command::Suggest => ask::suggest(session, &session.service().await?).await?,
        Command::Review { command } => return review::run(session, command).await,
        Command::Memory(command) => memory::run(session, command).await?,
        Command::History { command } => history::run(session, command).await?,
        Command::Config { example } => config::run(session, example)?,
        Command::Ingest { full, no_model } => ingest::run(session, full, !no_model).await?,
        Command::Doctor { gpu_gb } => doctor::run(session, gpu_gb)?,
        Command::Schema(arguments) => schema::run(session, arguments).await?,
        Command::Bench { command } => bench::run(session, command).await?,
        Command::Eval(arguments) => eval::run(session, arguments).await?,
        Command::Completions { .. } => bail!("completions need no session"),
        Command::Model(command) => model::run(session, command)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// On Ctrl-C or SIGTERM, lives long enough to cancel the statement. MySQL would otherwise run it on to its time limit.
async fn until_interrupted<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::select! {
        biased;
        () = signals::stop_requested() => {}
        outcome = work => return outcome,
    }
    tokio::time::sleep(TIME_TO_CANCEL).await;
    bail!("interrupted")
}
