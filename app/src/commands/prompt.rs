//! The interactive prompt: one conversation, and commands on its last answer.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use rowcall_core::{Answer, QueryService, Question, Status};
use rustyline::error::ReadlineError;

use super::{ask, review};
use crate::cli::ReviewCommand;
use crate::output::{self, answer, text};
use crate::session::Session;

const COMMANDS: &str = "/right, /wrong, /correct SQL, /approve, /edit SQL, /again, /new, /suggest";

struct Prompt<'a> {
    session: &'a Session,
    service: &'a QueryService,
    /// All but its text.
    question: Question,
    last: Option<Answer>,
}

/// Lines may also be piped in. The exit code is then that of the last one not `answered`.
pub async fn run(session: &Session, service: &QueryService, question: Question) -> Result<ExitCode> {
    let is_terminal = io::stdin().is_terminal();
    if is_terminal {
        eprintln!(
            "Ask {} a question, and follow it up. Ctrl-C stops one, and Ctrl-D leaves.",
            text::one_line(&service.history.name)
        );
        eprintln!("Commands: {COMMANDS}");
    }
    let (mut editor, mut code) = (rustyline::DefaultEditor::new()?, None);
    let mut prompt = Prompt { session, service, question, last: None };
    loop {
        let line = match tokio::task::block_in_place(|| editor.readline(if is_terminal { "? " } else { "" })) {
            Ok(line) if line.trim().is_empty() => continue,
            Ok(line) if matches!(line.trim(), "exit" | "quit") => break,
            Ok(line) => line,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => break,
            Err(error) => return Err(error.into()),
        };
        editor.add_history_entry(&line)?;
        let outcome = tokio::select! {
            outcome = prompt.take(line.trim()) => outcome,
            _ = tokio::signal::ctrl_c(), if is_terminal => continue,
        };
        let this = outcome.inspect_err(output::report_error).unwrap_or(ExitCode::FAILURE);
        code = code.filter(|_| this == ExitCode::SUCCESS).or(Some(this));
    }
    if is_terminal { Ok(ExitCode::SUCCESS) } else { code.context("no question was given") }
}

impl Prompt<'_> {
    async fn take(&mut self, line: &str) -> Result<ExitCode> {
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let last = || self.last.as_ref().context("ask a question first");
        let id = || last().map(|answer| answer.id.clone());
        let is_a_choice =
            last().is_ok_and(|answer| answer.status == Status::NeedsClarification) && line.parse::<usize>().is_ok();
        let command = match word {
            "/right" => ReviewCommand::Right { id: id()? },
            "/wrong" => ReviewCommand::Wrong { id: id()? },
            "/correct" => ReviewCommand::Correct { id: id()?, sql: rest.into() },
            "/approve" => ReviewCommand::Approve { id: id()?, sql: Some(last()?.sql.clone().unwrap_or_default()) },
            "/edit" => ReviewCommand::Edit { id: id()?, sql: rest.into() },
            "/again" => ReviewCommand::Regenerate { id: id()? },
            "/suggest" => return ask::suggest(self.session, self.service).await.map(|()| ExitCode::SUCCESS),
            "/new" => {
                (self.question.conversation, self.last) = (None, None);
                return Ok(ExitCode::SUCCESS);
            }
            _ if word.starts_with('/') => bail!("the commands are {COMMANDS}"),
            _ if is_a_choice => ReviewCommand::Clarify { id: id()?, reading: line.into() },
            _ => {
                // A verdict after a failure must not fall on the answer before it.
                self.last = None;
                let answer = ask::ask(self.service, Question { text: line.into(), ..self.question.clone() }).await?;
                self.question.conversation = Some(answer.conversation.clone());
                return answer::show(self.session, self.service, self.last.insert(answer), true).await;
            }
        };
        let is_a_verdict = review::is_a_verdict(&command);
        let answer = self.last.insert(review::apply(self.service, command).await?);
        if is_a_verdict {
            answer::acknowledge(self.session, self.service, answer).await
        } else {
            answer::show(self.session, self.service, answer, true).await
        }
    }
}
