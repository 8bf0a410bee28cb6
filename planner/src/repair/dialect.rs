//! Another engine's SQL.

use rowcall_sql::dialect::{MYSQL, POSTGRES};
use rowcall_sql::resolve::{Resolution, resolve};
use rowcall_sql::translate::{Translation, TranslationTarget, rank_percentiles, translate_query};
use rowcall_sql::{syntax, walk};
use sqlparser::ast::{LimitClause, Query, TopQuantity};

use super::{Diagnosis, FaultClass, Fix, Repairer, Subject};

pub(super) fn foreign_syntax(subject: &Subject) -> Option<Diagnosis> {
    let Translation { query, replaced } =
        translate(&subject.repairer, &subject.query, &subject.names).or_else(|| top_as_limit(subject))?;
    Some(diagnose(&subject.repairer, &query, &replaced))
}

/// It moves the joins into a subquery, so it comes after the passes that judge them.
pub(super) fn missing_percentile(subject: &Subject) -> Option<Diagnosis> {
    let Translation { query, replaced } = rank_percentiles(subject.dialect(), &subject.query, &subject.names)?;
    Some(diagnose(&subject.repairer, &query, &replaced))
}

/// For a query that the engine's own grammar rejects, such as one with `FILTER` or `INTERVAL '1 day'` on MySQL.
pub(super) fn foreign_grammar(repairer: &Repairer, sql: &str) -> Option<Diagnosis> {
    let (catalog, dialect) = (&repairer.schema.catalog, repairer.schema.dialect());
    let parsed = [&POSTGRES, &MYSQL].into_iter().find_map(|other| syntax::parse(other, sql).ok())?;
    let Translation { query, replaced } = translate(repairer, &parsed, &resolve(catalog, dialect, &parsed))?;
    syntax::parse(dialect, &query.to_string()).is_ok().then(|| diagnose(repairer, &query, &replaced))
}

fn translate(repairer: &Repairer, query: &Query, names: &Resolution) -> Option<Translation> {
    let Repairer { schema, today, .. } = *repairer;
    let get_time_storage = &|column| schema.get_time_storage(column);
    let target = TranslationTarget { dialect: schema.dialect(), catalog: &schema.catalog, get_time_storage, today };
    translate_query(target, query, names)
}

/// A translation keeps the meaning, so it costs no trust.
fn diagnose(repairer: &Repairer, query: &Query, replaced: &[String]) -> Diagnosis {
    let (engine, replaced) = (repairer.schema.dialect().name, replaced.join(", "));
    let date = repairer.today.map(|today| format!(", as of {today}")).unwrap_or_default();
    let fix = Fix::new(query, FaultClass::Syntax, 1.0, format!("Translated {replaced} for {engine}{date}"));
    Diagnosis::certain(FaultClass::Syntax, format!("{replaced} must be translated for {engine}"), vec![fix])
}

fn top_as_limit(subject: &Subject) -> Option<Translation> {
    let (mut whole, mut change) = (subject.query.clone(), None);
    walk::each_query(&mut whole, &mut |query| {
        let has_limit = query.limit_clause.is_some();
        let top = walk::sole_select(query)
            .and_then(|select| select.top.take_if(|top| !top.percent && !top.with_ties && !has_limit));
        let Some(top) = top else { return };
        let limit = match &top.quantity {
            Some(TopQuantity::Expr(count)) => Some(count.clone()),
            Some(TopQuantity::Constant(count)) => subject.expression(&count.to_string()),
            None => None,
        };
        change = Some(top.to_string());
        query.limit_clause = Some(LimitClause::LimitOffset { limit, offset: None, limit_by: Vec::new() });
    });
    Some(Translation { query: whole, replaced: vec![change?] })
}
