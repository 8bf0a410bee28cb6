//! What was learned comes from a sample, so the database has the last word on anything that a repair rests on.

use std::collections::HashMap;

use rowcall_db::{DbError, Limits, fetch};
use rowcall_sql::{ColumnId, Value};

use super::{Diagnosis, Repairer};

/// What is known of a column and a text that the index lacks.
#[derive(Clone, PartialEq)]
pub(super) enum Presence {
    /// Or the database could not say.
    Present,
    /// Only in this other case or padding.
    SpeltAs(String),
    Absent,
}

#[derive(Default)]
pub struct ProbeCache {
    pub(super) texts: HashMap<(ColumnId, String), Presence>,
    /// Whether a query gives rows. `None` where the database could not say.
    pub(super) queries: HashMap<String, Option<bool>>,
}

impl Repairer<'_> {
    /// False if the diagnosis rests on nothing that has not been asked already.
    pub(super) async fn run_probe(&self, diagnosis: &Diagnosis, known: &mut ProbeCache) -> Result<bool, DbError> {
        if let Some(asked) = diagnosis.assumes_absent.as_ref().filter(|asked| !known.texts.contains_key(*asked)) {
            known.texts.insert(asked.clone(), self.look_up(asked.0, &asked.1).await?);
        } else if let Some(query) = diagnosis.check.as_ref().filter(|query| !known.queries.contains_key(*query)) {
            known.queries.insert(query.clone(), self.first_row(query).await?.map(|row| !row.is_empty()));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// `None` if it cannot or may not be run.
    async fn first_row(&self, query: &str) -> Result<Option<Vec<Value>>, DbError> {
        let (Ok(probe), Some(limits)) = (self.schema.guard().check(&format!("{query} LIMIT 1")), self.limits) else {
            return Ok(None);
        };
        Ok(fetch(&*self.schema.connector, &probe, Limits { max_rows: 1, ..limits })
            .await?
            .ok()
            .map(|found| found.rows.concat()))
    }

    async fn look_up(&self, column: ColumnId, text: &str) -> Result<Presence, DbError> {
        let (catalog, dialect, profile) = (&self.schema.catalog, self.schema.dialect(), self.schema.profile(column));
        if self.limits.is_none() {
            return Ok(if profile.is_fully_indexed { Presence::Absent } else { Presence::Present });
        }
        let (table, name) = (dialect.table_sql(&catalog[column.table]), dialect.ident(&catalog[column].name));
        let rows =
            async |condition: String| self.first_row(&format!("SELECT {name} FROM {table} WHERE {condition}")).await;
        // Compared with a label that it lacks, PostgreSQL's enum is an error.
        let labels = &catalog[column].enum_values;
        let is_no_label = !labels.is_empty() && !labels.iter().any(|label| label == text);
        if !is_no_label
            && rows(format!("{name} = {}", dialect.literal(text))).await?.is_none_or(|found| !found.is_empty())
        {
            return Ok(Presence::Present);
        }
        if profile.is_fully_indexed || profile.is_secret {
            return Ok(Presence::Absent);
        }
        let loosely =
            format!("lower(trim(CAST({name} AS {}))) = lower({})", dialect.text_type, dialect.literal(text.trim()));
        Ok(match rows(loosely).await?.as_deref() {
            Some([Value::Text(stored)]) => Presence::SpeltAs(stored.clone()),
            _ => Presence::Absent,
        })
    }
}
