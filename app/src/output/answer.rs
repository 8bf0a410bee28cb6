//! An answer in the terminal, and its exit code.

use std::process::ExitCode;

use anyhow::{Result, bail};
use console::style;
use rowcall_core::{Answer, FilterState, Origin, QueryService, Status, Verdict};

use super::{csv, sql_layout, table, text};
use crate::cli::Format;
use crate::session::Session;

const NEEDS_REVIEW: u8 = 3;
const NEEDS_CLARIFICATION: u8 = 4;
const AWAITING_APPROVAL: u8 = 5;

pub async fn show(
    session: &Session,
    service: &QueryService,
    answer: &Answer,
    is_at_the_prompt: bool,
) -> Result<ExitCode> {
    let schema = service.get_schema(&|_, _| {}).await?;
    match (session.format, &answer.sql) {
        (Format::Json, _) => super::print_json(answer)?,
        (_, None) => {}
        (Format::Csv, Some(sql)) if answer.execution_result.is_some() => {
            eprintln!("{}", text::many_lines(sql));
            csv::export(&service.history, &schema, sql, session.settings.timeout).await?;
        }
        (Format::Csv, Some(sql)) if answer.status == Status::NoAnswer => eprintln!("{}", text::many_lines(sql)),
        // It is shown as it must be given back.
        (_, Some(sql)) if answer.status == Status::AwaitingApproval => super::print(&(text::many_lines(sql) + "\n"))?,
        (_, Some(sql)) => {
            let rows = answer.execution_result.as_ref().map(|result| format!("\n{}", table::render(result)));
            super::print(&format!("{}\n{}", sql_layout::wrap(schema.dialect(), sql), rows.unwrap_or_default()))?;
        }
    }
    // A CSV export has the rows that the summary says were cut off.
    let summary = answer.summary.iter().filter(|_| session.format != Format::Csv);
    let explanation = answer.explanation.iter().filter(|_| answer.interpretation.is_none());
    summary.chain(explanation).for_each(|sentence| eprintln!("{}", text::one_line(sentence)));
    let note = |label: &str, text: &String| eprintln!("{} {}", style(label).for_stderr().cyan(), text::one_line(text));
    answer.interpretation.iter().for_each(|interpretation| note("understood as:", &interpretation.text));
    answer.follows.iter().for_each(|earlier| note("follows:", earlier));
    answer.repairs.iter().for_each(|repair| note("repaired:", &repair.description));
    answer.filters.iter().for_each(|filter| note("standing filter:", filter));
    if answer.verdict == Some(Verdict::Corrected) {
        mention_proposals(service).await?;
    }
    conclude(answer, is_at_the_prompt)
}

/// After a verdict.
pub async fn acknowledge(session: &Session, service: &QueryService, answer: &Answer) -> Result<ExitCode> {
    if session.format == Format::Json {
        super::print_json(answer)?;
    }
    eprintln!(
        "{}",
        match answer.verdict {
            _ if !service.options.has_memory => "Noted in the history. Memory is turned off.",
            Some(Verdict::Wrong) => "That query will not be given for this question again.",
            _ => "Remembered.",
        }
    );
    mention_proposals(service).await.map(|()| ExitCode::SUCCESS)
}

pub async fn mention_proposals(service: &QueryService) -> Result<()> {
    let filters = if service.options.has_memory { service.memory().await?.filters().await? } else { Vec::new() };
    for filter in filters.iter().filter(|filter| filter.state == FilterState::Proposed) {
        let rule = text::one_line(&format!("{} where {}", filter.table, filter.condition));
        eprintln!("To always count only {rule}, run `rowcall memory approve {}`.", filter.id);
    }
    Ok(())
}

fn conclude(answer: &Answer, is_at_the_prompt: bool) -> Result<ExitCode> {
    let (reason, id) = (text::one_line(answer.reason.as_deref().unwrap_or_default()), &answer.id);
    let basis = match answer.source {
        Origin::Model => format!("confidence {:.2}", answer.confidence),
        Origin::Repeat => "as asked before".into(),
        Origin::Confirmed | Origin::Template => "from a confirmed query".into(),
        Origin::User => "your query".into(),
    };
    let figures = format!(
        "{basis}, {:.1} s{}",
        answer.latency_ms as f64 / 1000.0,
        if is_at_the_prompt { String::new() } else { format!(", id {id}") }
    );
    let flagged = |label: &'static str| style(label).for_stderr().yellow().bold();
    let advise = |at_the_prompt: &str, command: String| {
        eprintln!(
            "{}",
            if is_at_the_prompt { at_the_prompt.into() } else { format!("Go on with `rowcall review {command}`.") }
        )
    };
    match answer.status {
        Status::Answered => {
            eprintln!("{} ({figures})", style("answered").for_stderr().green());
            Ok(ExitCode::SUCCESS)
        }
        Status::NeedsReview => {
            eprintln!("{} {reason} ({figures})", flagged("needs review:"));
            Ok(NEEDS_REVIEW.into())
        }
        Status::NeedsClarification => {
            eprintln!("{} {reason}", flagged("unclear:"));
            answer
                .choices
                .iter()
                .zip(1..)
                .for_each(|(choice, number)| eprintln!("  {number}. {}", text::one_line(&choice.label)));
            advise("Type a number, or ask again.", format!("clarify {id} NUMBER"));
            Ok(NEEDS_CLARIFICATION.into())
        }
        Status::AwaitingApproval => {
            eprintln!(
                "{} {}",
                flagged("not run yet:"),
                if reason.is_empty() { basis } else { format!("{reason} ({basis})") }
            );
            advise("Go on with /approve, /edit SQL or /again.", format!("approve {id}"));
            Ok(AWAITING_APPROVAL.into())
        }
        Status::NoAnswer => bail!("no answer: {reason}"),
        Status::Refused => bail!("refused: {reason}"),
    }
}
