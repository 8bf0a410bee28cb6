use anyhow::Result;
use rowcall_core::{Activity, Logged, counted, spelt};
use rowcall_eval::Figures;

use crate::cli::{Format, HistoryCommand, LATEST_ENTRIES};
use crate::output;
use crate::session::Session;

const PAGE: u32 = 2_000;
const HEADINGS: [&str; 9] = ["at", "id", "key", "outcome", "verdict", "ms", "tokens", "question", "sql"];

pub async fn run(session: &Session, command: Option<HistoryCommand>) -> Result<()> {
    let history = session.history(&session.database().await?).await?;
    match command.unwrap_or(HistoryCommand::List { limit: LATEST_ENTRIES }) {
        HistoryCommand::List { limit } => {
            output::list(session.format, &history.before(None, limit).await?, &HEADINGS, cells)
        }
        HistoryCommand::Summary { days } => match (session.format, history.activity(days).await?) {
            (Format::Json, activity) => output::print_json(&activity),
            (format, activity) => output::show(
                format,
                &figures(format!("{}, in the last {}", history.name, counted(days as usize, "day")), &activity),
            ),
        },
        HistoryCommand::Export => {
            let mut page = history.before(None, PAGE).await?;
            while let Some(last) = page.last() {
                page.iter().try_for_each(output::print_json)?;
                page = history.before(Some(last.at_us), PAGE).await?;
            }
            Ok(())
        }
        HistoryCommand::Clear { older_than } => {
            eprintln!("Entries deleted: {}", history.clear(older_than).await?);
            Ok(())
        }
    }
}

fn cells(one: &Logged) -> Vec<String> {
    vec![
        format!("{}Z", one.at.split(['.', 'Z']).next().unwrap_or_default()),
        one.id.clone(),
        one.key.clone().unwrap_or_default(),
        one.outcome.clone(),
        one.verdict.map(spelt).unwrap_or_default(),
        one.latency_ms.to_string(),
        (one.prompt_tokens + one.generated_tokens).to_string(),
        one.question.clone().unwrap_or_default(),
        one.sql.clone().unwrap_or_default(),
    ]
}

fn figures(title: String, activity: &Activity) -> Figures {
    let (mut figures, latency) = (Figures::new(title), &activity.latency_ms);
    figures.count("statements", activity.statements);
    figures.count("questions", activity.questions);
    activity.outcomes.iter().for_each(|(outcome, count)| figures.count(&format!("  {outcome}"), *count));
    activity.verdicts.iter().for_each(|(verdict, count)| figures.count(&format!("  marked {verdict}"), *count));
    for (name, time) in [("p50", latency.p50), ("p95", latency.p95), ("p99", latency.p99)] {
        figures.add(format!("latency, {name}"), time as f64, "ms");
    }
    figures.add("correction rate", 100.0 * activity.correction_rate, "%");
    figures.add("tokens a question", activity.tokens_per_question, "");
    figures.add("cost", activity.cost_usd, "USD");
    figures
}
