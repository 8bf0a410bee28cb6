//! Memory as a text file that a team can keep in git.

use rowcall_state::{Decision, Rule};
use serde::{Deserialize, Serialize};

use super::{FilterState, Memory};
use crate::{AskError, standing_filters};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Document {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    example: Vec<Pair>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    filter: Vec<Filter>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pair {
    question: String,
    hint: Option<String>,
    sql: String,
    confirmed_on: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Filter {
    table: String,
    condition: String,
    approved: bool,
}

impl Memory<'_> {
    /// In a fixed order, so that a change shows as a small diff.
    pub async fn export(&self) -> Result<String, AskError> {
        let mut examples = self.examples(u32::MAX).await?;
        examples.sort_by(|a, b| (&a.question, &a.hint).cmp(&(&b.question, &b.hint)));
        let decided = self.filters().await?.into_iter().filter(|filter| filter.state != FilterState::Proposed);
        let document = Document {
            example: Vec::from_iter(examples.into_iter().map(|one| Pair {
                question: one.question,
                hint: one.hint,
                sql: one.sql,
                confirmed_on: Some(one.confirmed_on),
            })),
            filter: Vec::from_iter(decided.map(|one| Filter {
                table: one.table,
                condition: one.condition,
                approved: one.state == FilterState::Approved,
            })),
        };
        Ok(toml::to_string(&document).expect("memory is plain text"))
    }

    /// Takes all of it or none, and gives how many examples and filters that is.
    pub async fn import(&self, text: &str) -> Result<(usize, usize), AskError> {
        let document: Document = toml::from_str(text).map_err(|error| {
            let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
            AskError::BadQuestion(format!("line {line}: {}", error.message()))
        })?;
        let refused = |what: String, error: AskError| match error {
            AskError::Sql(_) | AskError::BadQuestion(_) => {
                AskError::BadQuestion(format!("nothing was imported, since {what} failed: {error}"))
            }
            other => other,
        };
        let mut checked = Vec::new();
        for Pair { question, hint, sql, confirmed_on } in &document.example {
            // A query with today's date in it must not pass for one that was confirmed today.
            let confirmed_on = confirmed_on.clone().unwrap_or_default();
            let prepared =
                self.try_out(sql).await.and_then(|()| self.prepare(question, hint.as_deref(), sql, confirmed_on));
            let (example, lessons) = prepared.map_err(|error| refused(format!("\"{question}\""), error))?;
            checked.push((example, lessons));
        }
        let mut decisions = Vec::new();
        for Filter { table, condition, approved } in document.filter {
            let (what, rule) = (format!("the filter {condition}"), Rule { subject: table, condition });
            let unfit = || {
                AskError::BadQuestion(format!(
                    "it must test columns of the table {}, by their bare names",
                    rule.subject
                ))
            };
            let (table, condition, _) =
                standing_filters::parse(&self.schema, &rule).ok_or_else(|| refused(what.clone(), unfit()))?;
            let trial = format!(
                "SELECT 1 FROM {} WHERE {condition}",
                self.schema.dialect().table_sql(&self.schema.catalog[table])
            );
            self.try_out(&trial).await.map_err(|error| refused(what, error))?;
            decisions.push(Decision { rule, is_approved: approved });
        }
        self.embed(checked.iter_mut().map(|(example, _)| example).collect()).await;
        let mut change = self.change().await?;
        for (example, lessons) in &checked {
            change.add(example, lessons).await?;
        }
        for decision in &decisions {
            change.decide(decision).await?;
        }
        change.commit().await?;
        Ok((checked.len(), decisions.len()))
    }
}
