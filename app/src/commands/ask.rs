use std::process::ExitCode;

use anyhow::Result;
use rowcall_core::{Answer, QueryService, Question};

use crate::cli::{AskArgs, Format};
use crate::output::progress::Bar;
use crate::output::{self, answer, table};
use crate::session::Session;

const SUGGESTIONS: usize = 8;

pub async fn run(session: &Session, arguments: AskArgs) -> Result<ExitCode> {
    let AskArgs { question, hint, tables, sql_only, review, conversation } = arguments;
    let (is_interactive, text, effort) = (question.is_empty(), question.join(" "), session.settings.effort);
    let today = session.settings.today;
    let question =
        Question { text, hint, effort, tables, sql_only, review, conversation, today, ..Question::default() };
    if is_interactive {
        return super::prompt::run(session, &session.service().await?, question).await;
    }
    question.validate()?;
    let service = session.service().await?;
    super::until_interrupted(async { answer::show(session, &service, &ask(&service, question).await?, false).await })
        .await
}

pub async fn ask(service: &QueryService, question: Question) -> Result<Answer> {
    let bar = Bar::default();
    Ok(service.ask(question, &|event| bar.follow(&event)).await?)
}

pub async fn suggest(session: &Session, service: &QueryService) -> Result<()> {
    let questions = service.suggestions(SUGGESTIONS).await?;
    match session.format {
        Format::Json => output::print_json(&questions),
        _ => output::print(&table::indented(questions.into_iter().map(|question| vec![question]))),
    }
}
