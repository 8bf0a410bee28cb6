//! The command line and the server: thin callers of a service.

mod cli;
mod commands;
mod demo;
mod factory;
mod learned;
mod mcp;
mod output;
mod process;
mod saved;
mod server;
mod services;
mod session;
mod signals;
mod telemetry;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser};

use cli::{Cli, Command};
use session::Session;

/// Syntax trees nest as deep as the guard allows, and are walked and freed by recursion.
const STACK_BYTES: usize = 32 << 20;

pub fn run(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let cli = Cli::parse_from(arguments);
    let main = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| execute(cli));
    match main.map_err(anyhow::Error::from).and_then(|main| main.join().unwrap_or(Ok(ExitCode::FAILURE))) {
        Ok(code) => code,
        // The reader of a pipe, such as `head`, has seen enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            output::report_error(&error);
            ExitCode::FAILURE
        }
    }
}

fn execute(cli: Cli) -> anyhow::Result<ExitCode> {
    // A shell runs this at each start, in any folder, so it reads no settings.
    if let Command::Completions { shell } = cli.command {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "rowcall", &mut script);
        return output::print(&String::from_utf8_lossy(&script)).map(|()| ExitCode::SUCCESS);
    }
    let session = Session::new(&cli)?;
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime.enable_all().thread_stack_size(STACK_BYTES).build().context("cannot start")?;
    let outcome = runtime.block_on(commands::dispatch(cli.command, &session));
    session.telemetry.finish();
    // A statement that was given up on must not hold up the exit.
    runtime.shutdown_background();
    outcome
}
