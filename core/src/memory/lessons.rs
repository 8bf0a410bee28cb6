//! What a confirmed query teaches beyond its own question: how tables join, and which rows are always left out.

use rowcall_schema::{SchemaContext, words};
use rowcall_sql::resolve::Resolution;
use rowcall_sql::{ColumnId, ResolvedQuery, walk};
use rowcall_state::{Lesson, Rule};
use sqlparser::ast::{BinaryOperator, Expr};

pub(super) const JOIN: &str = "join";
/// A filter that names the rows to leave out, and one that names those to keep.
pub(super) const EXCLUSION: &str = "exclusion";
pub(super) const RESTRICTION: &str = "restriction";
/// A longer one is no rule for other questions, and would not fit an index of PostgreSQL.
const MAX_RULE_BYTES: usize = 2_000;

/// `said` is the question with its hint and glossary.
pub(super) fn of(schema: &SchemaContext, said: &str, sql: &str) -> Vec<Lesson> {
    let Ok(ResolvedQuery { mut query, names }) = ResolvedQuery::parse(&schema.catalog, schema.dialect(), sql) else {
        return Vec::new();
    };
    let mut lessons = Vec::new();
    walk::each_select(&mut query, &mut |select| {
        let conditions = [walk::on_conditions(select), walk::conjuncts(select.selection.as_ref())].concat();
        let joins: Vec<_> = conditions.iter().filter_map(|one| joined(schema, &names, one)).collect();
        // Columns that join two tables together make one key.
        let of_joins = joins
            .chunk_by(|a, b| (a.0.table, a.1.table) == (b.0.table, b.1.table))
            .filter_map(|pairs| join(schema, pairs));
        for lesson in of_joins.chain(conditions.iter().filter_map(|one| filter(schema, &names, said, one))) {
            if lesson.rule.condition.len() <= MAX_RULE_BYTES && !lessons.contains(&lesson) {
                lessons.push(lesson);
            }
        }
    });
    lessons
}

fn is_unique(schema: &SchemaContext, column: ColumnId) -> bool {
    schema.profile(column).is_unique || schema.catalog.primary_key(column.table) == [column]
}

/// The column that refers, and the one that it refers to.
fn joined(schema: &SchemaContext, names: &Resolution, condition: &Expr) -> Option<(ColumnId, ColumnId)> {
    let Expr::BinaryOp { left, op: BinaryOperator::Eq, right } = condition else { return None };
    let mut pair = [names.column(left)?.origin()?, names.column(right)?.origin()?];
    pair.sort_by_key(|id| (is_unique(schema, *id), schema.catalog[*id].in_primary_key, *id));
    (pair[0].table != pair[1].table).then_some(pair.into())
}

/// Only a key can be joined on for other questions without multiplying their rows.
fn join(schema: &SchemaContext, pairs: &[(ColumnId, ColumnId)]) -> Option<Lesson> {
    let (catalog, key) = (&schema.catalog, schema.catalog.primary_key(pairs[0].1.table));
    let is_a_key = pairs.iter().any(|(_, to)| is_unique(schema, *to))
        || !key.is_empty() && key.iter().all(|part| pairs.iter().any(|(_, to)| to == part));
    let written: Vec<_> =
        pairs.iter().map(|(from, to)| format!("{} = {}", catalog.path_of(*from), catalog.path_of(*to))).collect();
    let rule = Rule { subject: catalog[pairs[0].0.table].full_name(), condition: written.join(" AND ") };
    is_a_key.then(|| Lesson { kind: JOIN.into(), rule })
}

/// A test of one column against constants, which nothing in the question asks for.
fn filter(schema: &SchemaContext, names: &Resolution, said: &str, condition: &Expr) -> Option<Lesson> {
    let (catalog, dialect) = (&schema.catalog, schema.dialect());
    let is_exclusion = match condition {
        Expr::BinaryOp { op: BinaryOperator::NotEq, .. } | Expr::In { negated: true, .. } | Expr::IsNull(_) => true,
        Expr::UnaryOp { .. } | Expr::IsFalse(_) | Expr::IsNotTrue(_) | Expr::IsDistinctFrom(..) => true,
        Expr::BinaryOp { op: BinaryOperator::Eq, .. } | Expr::In { .. } | Expr::IsNotNull(_) | Expr::IsTrue(_) => false,
        Expr::Identifier(_) | Expr::CompoundIdentifier(_) => false,
        _ => return None,
    };
    let (mut bare, mut columns, mut telling, mut is_plain) = (condition.clone(), Vec::new(), Vec::new(), true);
    walk::each_expr(&mut bare, &mut |expr, depth| {
        is_plain &= depth == 0 && !matches!(expr, Expr::Function(_));
        if let Expr::Value(value) = expr {
            telling.extend(words::split(&value.to_string()).iter().map(|word| words::stem(word)));
        }
        if let Some(column) = names.column(expr) {
            columns.push(column.origin());
            *expr = Expr::Identifier(dialect.ident(column.origin().map_or("", |id| &catalog[id].name)));
        }
    });
    let [Some(column)] = columns[..] else { return None };
    let of_table = words::described(&catalog[column.table].name, &catalog[column.table].comment);
    telling.extend(
        words::described(&catalog[column].name, &catalog[column].comment)
            .into_iter()
            .filter(|term| !of_table.contains(term)),
    );
    let heard: Vec<_> =
        words::terms(said).into_iter().chain(words::split(said).iter().map(|word| words::stem(word))).collect();
    let is_asked_for = telling.iter().any(|term| heard.contains(term) && !words::is_stop_word(term));
    let rule = Rule { subject: catalog[column.table].full_name(), condition: bare.to_string() };
    (is_plain && !is_asked_for)
        .then(|| Lesson { kind: if is_exclusion { EXCLUSION } else { RESTRICTION }.into(), rule })
}
