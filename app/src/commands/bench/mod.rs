mod engine;
mod interfaces;
mod load;
mod rerun;
mod server;

use std::cell::Cell;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rowcall_eval::{Figures, Method, bench};
use rowcall_schema::Refresh;

use super::eval;
use crate::cli::{BenchCommand, QUESTIONS_AN_INTERFACE};
use crate::output::{self, progress::Bar};
use crate::session::Session;
use rerun::Rerun;
use server::Server;

const ROWS_WHEN_SCALING: usize = 200;

pub async fn run(session: &Session, command: Option<BenchCommand>) -> Result<()> {
    // Under the home folder, since the system's temporary one may be held in memory.
    rowcall_config::create_private_folder(&session.settings.home)?;
    let (folder, bar, seed) = (tempfile::tempdir_in(&session.settings.home)?, Bar::default(), session.settings.seed);
    bar.spin("Measuring");
    let figures = match command.unwrap_or(BenchCommand::Interfaces { questions: QUESTIONS_AN_INTERFACE }) {
        BenchCommand::Script { tables, rows } => {
            return output::print(&bench::schema_script(tables as usize, rows as usize));
        }
        BenchCommand::Interfaces { questions: rounds } => {
            let questions = questions(session, interfaces::questions_needed(rounds as usize)).await?;
            let rerun = Rerun::like(session, folder.path());
            tokio::task::block_in_place(|| interfaces::run(&rerun, &questions, rounds as usize))?
        }
        BenchCommand::Load(arguments) => {
            let (questions, rerun) =
                (questions(session, load::QUESTIONS).await?, Rerun::like(session, folder.path()).with_memory());
            tokio::task::block_in_place(|| load::run(&rerun, &questions, &arguments, seed))?
        }
        BenchCommand::Peers { suite, server, sample, thin } => {
            let mut suite = eval::open(session, &suite)?;
            suite.sample(sample as usize, seed);
            let (runner, done) = (eval::runner(session, Method::Direct, session.engine().await?)?, Cell::new(0));
            let on_case = || bar.count("Measuring", done.replace(done.get() + 1), suite.cases.len());
            bench::peers(&runner, &suite, &server, thin as usize, &on_case).await?
        }
        BenchCommand::Engine { generated, prompt_tokens, reply_tokens } => {
            engine::run(session, generated, [prompt_tokens as usize, reply_tokens as usize], folder.path()).await?
        }
        BenchCommand::Kernels { count } => bench::kernels(count as usize, seed)?,
        BenchCommand::Values { count, peer } => bench::values(count as usize, seed, peer.as_deref(), folder.path())?,
        BenchCommand::Memory { count } => {
            bench::memory(&session.with_state_in(folder.path()).service().await?, count as usize, seed).await?
        }
        BenchCommand::Schema => schema(session, folder.path()).await?,
        BenchCommand::Scale { values, tables } => scale(values as usize, tables as usize, folder.path())?,
    };
    drop(bar);
    output::show(session.format, &figures)
}

async fn questions(session: &Session, count: usize) -> Result<Vec<String>> {
    let questions = bench::questions_about(&*session.get_schema(Refresh::IfStale).await?, count, session.settings.seed);
    ensure!(questions.len() == count, "the database has no table with both texts and numbers to ask about");
    Ok(questions)
}

async fn schema(session: &Session, folder: &Path) -> Result<Figures> {
    let schema = session.get_schema(Refresh::IfStale).await?;
    let mut figures = Figures::new(format!("{} on {}", schema.connector.name(), schema.dialect().name));
    figures.count("tables", schema.catalog.tables.len());
    figures.count("columns", schema.catalog.column_ids().count());
    let question = questions(session, 1).await?.pop().context("there is no question")?;
    bench::schema(&session.pipeline(schema).await?, session.settings.seed, &mut figures).await?;

    figures.add(
        "ingest, from nothing",
        Rerun::like(session, &folder.join("ingest")).json(&["ingest", "--no-model"])?.1,
        "s",
    );
    let (answer, seconds) = Rerun::like(session, &folder.join("ask")).json(&["ask", &question])?;
    figures.add("first answer, from nothing", seconds, "s");
    figures.add("of which the six stages", answer["latency_ms"].as_f64().unwrap_or_default() / 1000.0, "s");
    figures.details.push(format!("{question}\n{}: {}", answer["status"], answer["sql"]));
    Ok(figures)
}

fn scale(values: usize, tables: usize, folder: &Path) -> Result<Figures> {
    let mut figures = Figures::new("Ingest, at one size and at ten times that");
    for (noun, size) in [("values", values), ("values", 10 * values), ("tables", tables), ("tables", 10 * tables)] {
        let place = tempfile::tempdir_in(folder)?;
        let file = place.path().join("generated.sqlite");
        match noun {
            "values" => bench::write_values_database(&file, size)?,
            _ => bench::write_schema_database(&file, size, ROWS_WHEN_SCALING)?,
        }
        let (ingested, seconds) = Rerun::on(&file, place.path()).json(&["ingest", "--no-model"])?;
        ensure!(ingested[noun] == size, "ingest took in only {} of {size} {noun}", ingested[noun]);
        figures.add(format!("{size} {noun}: time"), seconds, "s");
        if let Some(bytes) = ingested["peak_memory_bytes"].as_f64() {
            figures.add(format!("{size} {noun}: peak memory"), bytes / 1e6, "MB");
        }
    }
    Ok(figures)
}
