//! How many valid queries the guard refuses.

use rowcall_schema::{ScopedDatabase, Source};
use rowcall_sql::Guard;

use crate::{EvalError, Figures, Suite};

/// References are taken to be valid. Another system's query counts if SQLite can prepare it.
pub async fn guard(suite: &Suite, source: &Source) -> Result<Figures, EvalError> {
    let (mut figures, mut valid) = (Figures::new(format!("{}: the guard", suite.name)), 0);
    for cases in suite.by_database() {
        let database = ScopedDatabase::open(&cases[0].source(source)).await?;
        let guard =
            Guard::new(&database.catalog, suite.dialect.unwrap_or(database.dialect())).with_double_quoted_strings();
        let judge = database.connector.file().and_then(|file| {
            rusqlite::Connection::open_with_flags(file, rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY).ok()
        });
        let is_a_query = |sql: &&String| {
            let statement = judge.as_ref().and_then(|judge| judge.prepare(sql).ok());
            statement.is_some_and(|statement| statement.readonly() && statement.column_count() > 0)
        };
        for (case, sql) in cases.iter().flat_map(|case| {
            case.references.iter().chain(case.predictions.values().filter(is_a_query)).map(move |sql| (case, sql))
        }) {
            valid += 1;
            if let Err(refusal) = guard.check(sql) {
                let sql = sql.split_whitespace().collect::<Vec<_>>().join(" ");
                figures.details.push(format!("question {}: {refusal}: {sql}", case.number));
            }
        }
    }
    figures.count("valid queries", valid);
    figures.count("refused", figures.details.len());
    figures.share("share refused", figures.details.len(), valid);
    Ok(figures)
}
