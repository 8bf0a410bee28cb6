use anyhow::{Context, Result, ensure};
use rowcall_core::{Found, StandingFilter, counted, spelt};
use rowcall_state::Example;

use crate::cli::MemoryCommand;
use crate::output::{self, answer, text};
use crate::session::Session;

pub async fn run(session: &Session, command: MemoryCommand) -> Result<()> {
    let (service, format) = (session.service().await?, session.format);
    let (memory, name) = (service.memory().await?, text::one_line(&service.history.name));
    let list = |examples: &[Example]| {
        let cells =
            |one: &Example| vec![one.id.clone(), one.confirmed_on.clone(), one.question.clone(), one.sql.clone()];
        output::list(format, examples, &["id", "confirmed", "question", "sql"], cells)
    };
    let list_filters = |filters: &[StandingFilter]| {
        let cells = |one: &StandingFilter| {
            vec![one.id.clone(), spelt(one.state), one.table.clone(), one.condition.clone(), one.examples.to_string()]
        };
        output::list(format, filters, &["id", "state", "table", "condition", "examples"], cells)
    };
    match command {
        MemoryCommand::Add { question, sql, hint } => {
            let (example, is_new) = memory.add(&question, hint.as_deref(), &sql).await?;
            eprintln!("{}", if is_new { "Remembered." } else { "It was remembered already." });
            list(&[example])?;
            answer::mention_proposals(&service).await?;
        }
        MemoryCommand::List { limit } => list(&memory.examples(limit.unwrap_or(u32::MAX)).await?)?,
        MemoryCommand::Search { question, limit } => {
            let cells = |Found { example, similarity }: &Found| {
                vec![example.id.clone(), format!("{similarity:.2}"), example.question.clone(), example.sql.clone()]
            };
            output::list(
                format,
                &memory.search(&question, limit.into()).await?,
                &["id", "likeness", "question", "sql"],
                cells,
            )?;
        }
        MemoryCommand::Remove { id } => memory.remove(&id).await?,
        MemoryCommand::Reset { yes } => {
            ensure!(
                yes || output::confirm(&format!("Forget all that was confirmed for {name}?"), "--yes")?,
                "nothing was forgotten"
            );
            eprintln!("Forgot {}.", counted(memory.reset().await? as usize, "example"));
        }
        MemoryCommand::Export { file: None } => output::print_file(&memory.export().await?)?,
        MemoryCommand::Export { file: Some(file) } => {
            let text = memory.export().await?;
            let is_ours =
                |old: String| old.trim().is_empty() || old.contains("[[example]]") || old.contains("[[filter]]");
            ensure!(
                !file.exists() || rowcall_config::read_text(&file).is_ok_and(is_ours),
                "{} exists, and is not an export",
                file.display()
            );
            rowcall_config::write_atomically(&file, |draft| std::fs::write(draft, text))
                .with_context(|| format!("cannot write {}", file.display()))?;
        }
        MemoryCommand::Import { file } => {
            let (examples, filters) =
                memory.import(&rowcall_config::read_text(&file)?).await.with_context(|| file.display().to_string())?;
            eprintln!("Imported {} and {}.", counted(examples, "example"), counted(filters, "filter"));
        }
        MemoryCommand::Filters => list_filters(&memory.filters().await?)?,
        MemoryCommand::Approve { filter } => list_filters(&[memory.decide(&filter, true).await?])?,
        MemoryCommand::Decline { filter } => list_filters(&[memory.decide(&filter, false).await?])?,
    }
    Ok(())
}
