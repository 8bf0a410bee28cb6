//! Two readings of a word, where the question does not choose and the results differ.

use rowcall_db::DbError;
use rowcall_planner::entities::Mention;
use rowcall_planner::repair::{ProbeCache, Subject};
use rowcall_schema::{SchemaContext, words};
use rowcall_sql::resolve::Clause;
use rowcall_sql::{ColumnId, walk};

use crate::stages::QueryContext;
use crate::stages::scoring::CandidateSet;
use crate::stages::scoring::execution::{self, Substance};
use crate::{Choice, Question};

const MAX_RIVALS: usize = 3;
/// "Flights from Oslo" has chosen between two columns without naming either.
const WORDS_OF_DIRECTION: [&str; 5] = ["from", "to", "by", "into", "towards"];
/// In a column's name, these tell it from no other.
const EMPTY_WORDS: &str = "code flag amount number value name id count total average";

/// What is unclear, and its readings.
pub(crate) type Ambiguity = (String, Vec<Choice>);

/// "Revenue", where the glossary has only "gross revenue" and "net revenue".
pub(crate) fn find_ambiguous_term(schema: &SchemaContext, question: &Question) -> Option<Ambiguity> {
    let said = words::terms(&question.text);
    said.iter().filter(|_| question.hint.is_none()).find_map(|word| {
        let twins: Vec<_> =
            schema.glossary.iter().filter(|entry| words::terms(&entry.term).last() == Some(word)).collect();
        let is_chosen = |term: &str| words::terms(term).iter().rev().skip(1).all(|other| said.contains(other));
        // "Customers" is a table, whatever kinds of customer the glossary defines.
        let is_a_name = || schema.names().search(word, |_| true).words.iter().any(|hit| hit.is_in_a_name);
        let noun = twins.first()?.term.split_whitespace().next_back()?;
        let choice = |entry: &&rowcall_schema::Term| Choice {
            label: format!("{noun} is {}: {}", entry.term, entry.meaning),
            sql: None,
        };
        (twins.len() > 1 && !twins.iter().any(|entry| is_chosen(&entry.term)) && !is_a_name())
            .then(|| (format!("the glossary has more than one kind of \"{noun}\""), twins.iter().map(choice).collect()))
    })
}

/// A value that two columns hold, or a word that names two, in the table that the winner reads.
pub(crate) async fn find_ambiguous_column(
    context: &QueryContext<'_>,
    candidate_set: &CandidateSet,
) -> Result<Option<Ambiguity>, DbError> {
    let memory = &context.question.memory;
    let is_settled = context.question.hint.is_some() || memory.earlier.is_some() || context.recalled().next().is_some();
    let Some(winner) = candidate_set.get_winner().filter(|_| !is_settled && candidate_set.get_absent_words().is_none())
    else {
        return Ok(None);
    };
    let Some((span, readings)) = readings(context, &winner.repaired.sql) else { return Ok(None) };
    let queries: Vec<_> = readings.iter().map(|(_, sql)| sql.clone()).collect();
    let (runs, mut results, mut choices) = (execution::run_all(context, &queries).await?, Vec::new(), Vec::new());
    for ((column, sql), run) in readings.into_iter().zip(runs) {
        let schema = &context.resources.schema;
        let result =
            run.group(&sql).filter(|result| run.substance() == Substance::Something && !results.contains(result));
        if let Some(result) = result {
            let about = schema.names().reading(&schema.catalog[column].name);
            results.push(result);
            choices.push(Choice { label: format!("{about} ({})", schema.catalog.path_of(column)), sql: Some(sql) });
        }
    }
    Ok((choices.len() > 1).then(|| (format!("\"{span}\" could mean more than one column"), choices)))
}

/// The words in doubt, and the query with each column that they could mean. Its own comes first.
fn readings(context: &QueryContext, sql: &str) -> Option<(String, Vec<(ColumnId, String)>)> {
    let probes = ProbeCache::default();
    let subject = Subject::parse(&context.create_repairer(), sql, &probes).ok()?;
    let (schema, catalog, empty) = (subject.schema, subject.catalog(), words::terms(EMPTY_WORDS));
    let used: Vec<_> = subject.names.columns.iter().filter_map(|one| one.origin()).collect();
    let said_of = |id: ColumnId| {
        let (of_table, mut terms) =
            (words::terms(&catalog[id.table].name), words::described(&catalog[id].name, &catalog[id].comment));
        terms.retain(|term| subject.has_question_term(term) && !of_table.contains(term));
        terms.sort();
        terms.dedup();
        terms
    };
    let is_partly_said = |id: ColumnId| {
        let of_table = words::terms(&catalog[id.table].name);
        words::terms(&catalog[id].name)
            .iter()
            .any(|term| !subject.has_question_term(term) && !empty.contains(term) && !of_table.contains(term))
    };
    let is_measure = |id: ColumnId| !schema.profile(id).holds_text() || schema.profile(id).range.is_some();
    subject.names.columns.iter().find_map(|one| {
        let own = one.origin().filter(|id| !subject.is_key(*id) && is_partly_said(*id))?;
        let holds =
            |id: ColumnId, mention: &Mention| mention.hits.iter().any(|hit| hit.column == id && hit.similarity == 1.0);
        let value = context.entities.mentions.iter().find(|mention| one.clause == Clause::Where && holds(own, mention));
        let before = words::split(value.map_or("", |value| &context.entities.enriched[..value.at.start]));
        let is_rival = |other: &ColumnId| {
            let could_be_meant = match value {
                Some(value) => {
                    holds(*other, value)
                        && !before.iter().rev().take(3).any(|word| WORDS_OF_DIRECTION.contains(&&**word))
                }
                None => {
                    is_measure(own)
                        && is_measure(*other)
                        && schema.profile(own).holds_text() == schema.profile(*other).holds_text()
                        && said_of(own).iter().any(|term| !empty.contains(term))
                }
            };
            could_be_meant
                && !used.contains(other)
                && !subject.is_key(*other)
                && is_partly_said(*other)
                && said_of(*other) == said_of(own)
        };
        let rivals: Vec<_> = catalog.columns_of(own.table).filter(is_rival).take(MAX_RIVALS).collect();
        let with = |column: ColumnId| {
            let mut query = subject.query.clone();
            walk::each_expr(&mut query, &mut |expr, _| {
                if let Some(found) = subject.names.column(expr).filter(|found| found.origin() == Some(own)) {
                    let parts = found.qualifier.iter().cloned().chain([subject.dialect().ident(&catalog[column].name)]);
                    *expr = sqlparser::ast::Expr::CompoundIdentifier(parts.collect());
                }
            });
            (column, query.to_string())
        };
        let typed = words::split(&context.question.text)
            .into_iter()
            .filter(|word| words::terms(word).iter().any(|term| said_of(own).contains(term)));
        let span = value.map_or_else(|| typed.collect::<Vec<_>>().join(" "), |value| value.span.clone());
        (!rivals.is_empty() && !span.is_empty()).then(|| (span, [own].into_iter().chain(rivals).map(with).collect()))
    })
}
