use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use rowcall_core::{Answer, Clarification, QueryService, spelt};

use crate::cli::ReviewCommand;
use crate::output::{self, answer, text};
use crate::session::Session;

const QUEUE_SHOWN: u32 = 200;

pub async fn run(session: &Session, command: Option<ReviewCommand>) -> Result<ExitCode> {
    let service = session.service().await?;
    let command = match command {
        None | Some(ReviewCommand::List) => {
            let cells = |one: &Answer| {
                vec![one.id.clone(), spelt(one.status), one.question.clone(), one.sql.clone().unwrap_or_default()]
            };
            output::list(
                session.format,
                &service.queue(QUEUE_SHOWN).await?,
                &["id", "status", "question", "sql"],
                cells,
            )?;
            return Ok(ExitCode::SUCCESS);
        }
        Some(ReviewCommand::Approve { id, sql: None }) => {
            let sql = service.stored(&id).await?.sql.unwrap_or_default();
            let is_approved = output::confirm(
                &format!("{}\nRun this?", text::many_lines(&sql)),
                "--sql with the query as you read it",
            )?;
            ensure!(is_approved, "it was not approved");
            ReviewCommand::Approve { id, sql: Some(sql) }
        }
        Some(command) => command,
    };
    let is_a_verdict = is_a_verdict(&command);
    let answer = super::until_interrupted(apply(&service, command)).await?;
    if is_a_verdict {
        answer::acknowledge(session, &service, &answer).await
    } else {
        answer::show(session, &service, &answer, false).await
    }
}

pub fn is_a_verdict(command: &ReviewCommand) -> bool {
    matches!(command, ReviewCommand::Right { .. } | ReviewCommand::Wrong { .. })
}

pub async fn apply(service: &QueryService, command: ReviewCommand) -> Result<Answer> {
    Ok(match command {
        ReviewCommand::List => bail!("that is not done to one answer"),
        ReviewCommand::Show { id } => service.stored(&id).await?,
        ReviewCommand::Approve { id, sql } => service.approve(&id, &sql.unwrap_or_default()).await?,
        ReviewCommand::Edit { id, sql } => service.edit(&id, &sql).await?,
        ReviewCommand::Regenerate { id } => service.regenerate(&id).await?,
        ReviewCommand::Clarify { id, reading } => {
            let choice = reading.trim().parse::<usize>().map(|number| Clarification::Choice(number.wrapping_sub(1)));
            service.clarify(&id, choice.unwrap_or(Clarification::Text(reading))).await?
        }
        ReviewCommand::Right { id } => service.judge(&id, true).await?,
        ReviewCommand::Wrong { id } => service.judge(&id, false).await?,
        ReviewCommand::Correct { id, sql } => service.correct(&id, &sql).await?,
    })
}
