//! A service with a suite's confirmed questions, and with state of its own, so that the user's memory is left alone.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use rowcall_core::{AskError, History, QueryService, ServiceOptions};
use rowcall_schema::{SchemaContext, Watched};
use rowcall_sql::resolve::Binding;
use rowcall_sql::{ResolvedQuery, syntax};
use rowcall_state::Store;
use sqlparser::ast::visit_expressions_mut;

use crate::{Case, EvalError, Runner};

impl Runner {
    /// For the database of `case`. A reference that does not run is left out, as a person could not confirm it.
    pub(crate) async fn service(
        &self,
        case: &Case,
        remembered: &[Case],
        folder: &Path,
    ) -> Result<QueryService, EvalError> {
        let (watched, schema) = Watched::open(&case.source(&self.source), &|_, _| {}).await?;
        let ledger = Store::open(folder).await.map_err(AskError::from)?.ledger(History::key_of(&schema));
        let history = History::new(ledger, schema.connector.name().into(), Arc::new(|_| {}));
        let options = ServiceOptions::new(self.options.limits);
        let service = QueryService::new(watched, history, Arc::clone(&self.models), options);
        for known in remembered.iter().filter(|known| known.database == case.database) {
            let Some(sql) = known.references.first().and_then(|sql| with_plain_strings(&schema, sql)) else {
                continue;
            };
            match service.memory().await?.add(&known.question, known.hint.as_deref(), &sql).await {
                Ok(_) | Err(AskError::Sql(_) | AskError::BadQuestion(_)) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(service)
    }
}

/// References may write strings in double quotes, which the guard takes from no user.
fn with_plain_strings(schema: &SchemaContext, sql: &str) -> Option<String> {
    let ResolvedQuery { mut query, names } = ResolvedQuery::parse(&schema.catalog, schema.dialect(), sql).ok()?;
    let _ = visit_expressions_mut(&mut query, |expr| {
        let unknown = names.column(expr).filter(|column| column.binding == Binding::Unknown);
        if let Some(column) = unknown.filter(|column| column.name.quote_style == Some('"')) {
            *expr = schema.dialect().literal(&syntax::name_of(&column.name));
        }
        ControlFlow::<()>::Continue(())
    });
    Some(query.to_string())
}
